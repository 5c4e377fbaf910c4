// A tap means what the player saw when they made it. One that comes too soon is not applied, and the page says so.
import { t } from "./words.js";

// In milliseconds: the gap of a double tap, and how long it takes to notice that the screen has changed.
const DOUBLE = 650;
const NOTICING = 400;
const NOTE_STAYS = 4000;
// In pixels.
const SAME_PLACE = 28;

const controlOf = (element) => element?.closest(".surface, button, a, label, summary, input, select, textarea");

// The latest tap or key, and the one before it if this one is its echo.
let tap = {};
let changedAt = -Infinity;

/** Notes that what is under the finger may have changed. */
export function screenChanged() {
  changedAt = performance.now();
}

function lifted({ clientX: x, clientY: y, target }) {
  const [at, control] = [performance.now(), controlOf(target)];
  if (control?.disabled) return;
  const soon = at - tap.at < DOUBLE || (tap.acted && at - changedAt < NOTICING);
  const echoes = soon && Math.hypot(x - tap.x, y - tap.y) < SAME_PLACE ? { ...tap, echoes: null } : null;
  const onAnother = echoes && control !== tap.control && control === controlOf(document.elementFromPoint(tap.x, tap.y));
  tap = { at, x, y, control, echoes, onAnother };
}

/** Says why a tap was not applied, above any dialog. */
export function passOver(why) {
  document.querySelector(".passed-over")?.remove();
  const note = Object.assign(document.createElement("p"), { className: "passed-over", textContent: why });
  note.setAttribute("role", "alert");
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), NOTE_STAYS);
}

function passOverEcho() {
  tap = tap.echoes;
  passOver(t("web.tap.twice"));
  return true;
}

/** Whether this tap is the second of two, on something that has appeared since the first. It is then passed over. */
export const missedItsMark = () => Boolean(tap.onAnother) && passOverEcho();

/** Whether this tap is the second of two, and the first has already been acted on. It is then passed over. */
export function wouldActTwice() {
  if (!tap.acted && tap.echoes?.acted && !tap.control?.closest(".stepper")) return passOverEcho();
  tap.acted = true;
  return false;
}

function clicked(event) {
  if (!event.detail || !missedItsMark()) return;
  event.preventDefault();
  event.stopPropagation();
}

// A key that is held down echoes like a double tap.
function pressed({ repeat }) {
  tap = { echoes: repeat ? (tap.echoes ?? tap) : null };
}

addEventListener("pointerup", lifted, true);
addEventListener("click", clicked, true);
addEventListener("keydown", pressed, true);
