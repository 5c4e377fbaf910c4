// The dice pad: a handful is told by its outcomes, entered face by face, or rolled.

import { classes, html, useState } from "../base/preact.js";
import { capital, t } from "../base/words.js";
import { Button } from "../widgets/controls.js";

// Each face's pips, as cells of a three by three grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_EMPTY_SLOTS = 30;

export const randomWord = () => crypto.getRandomValues(new Uint32Array(1))[0];
export const randomFaces = (count, sides) =>
  Array.from({ length: count }, () => 1 + Math.floor((randomWord() / 2 ** 32) * sides));

/** A die showing `face`, or an empty place for one. `odd` marks a die of another colour. */
export function Die({ face, sides = 6, odd }) {
  const pips = (PIPS[face] ?? []).map(
    (cell) => html`<circle cx=${11 + (cell % 3) * 9} cy=${11 + Math.floor(cell / 3) * 9} r="3.4" />`,
  );
  return html`<svg class=${classes("die", !face && "empty", odd && "odd")} viewBox="0 0 40 40"
    role="img" aria-label=${face} aria-hidden=${!face}>
    ${sides === 6 ? html`<rect x="1" y="1" width="38" height="38" rx="9" />` : html`<path d="M20 1l19 14-6 23H7L1 15z" />`}
    ${sides === 6 ? pips : html`<text x="20" y="28">${face}</text>`}
  </svg>`;
}

/** Takes up to `count` faces by touch or keyboard, or rolls the rest. `onThrow` gets them once the last is in. */
export function DicePad({ count, sides = 6, faces, setFaces, oddFirst, disabled, onThrow, children }) {
  const missing = count - faces.length;
  const send = (thrown) => !disabled && thrown.length && onThrow(thrown);
  const add = (face) => {
    if (!missing || disabled) return;
    setFaces([...faces, face]);
    if (missing === 1) send([...faces, face]);
  };
  const erase = () => setFaces(faces.slice(0, -1));
  const onKeyDown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const face = /^\d$/.test(event.key) && (Number(event.key) || 10);
    if (face && face <= sides) add(face);
    else if (event.key === "Backspace") erase();
    else if (event.key === "Enter" && event.target.matches(".tray")) send(faces);
    else return;
    event.preventDefault();
    event.currentTarget.querySelector(".tray").focus({ preventScroll: true });
  };
  const key = (
    face,
  ) => html`<button type="button" aria-label=${face} aria-disabled=${!missing || disabled} onClick=${() => add(face)}>
    <${Die} face=${face} sides=${sides} />
  </button>`;
  const slots = [...faces, ...Array(Math.min(missing, MOST_EMPTY_SLOTS)).fill(0)];
  return html`<div class="pad" role="group" aria-label=${t("web.pad")} onKeyDown=${onKeyDown}>
    <div class="tray" tabindex="0" role="group" aria-label=${t("web.pad.tray", { given: faces.length, count })}>
      <div>${slots.map((face, at) => html`<${Die} face=${face} sides=${sides} odd=${oddFirst && at === 0} />`)}</div>
      <${Button} kind="quiet" icon="erase" label=${t("web.pad.erase")} disabled=${!faces.length} onClick=${erase} />
      <${Button} kind="quiet" icon="check" label=${t("web.pad.confirm")} disabled=${disabled || !faces.length}
        onClick=${() => send(faces)} />
    </div>
    <div class=${classes("faces", sides === 6 && "six")}>${Array.from({ length: sides }, (_, at) => key(at + 1))}</div>
    <div class="row fill">
      <${Button} icon="dice" disabled=${disabled || !missing}
        onClick=${() => send([...faces, ...randomFaces(missing, sides)])}>${t("web.pad.roll")}<//>
      ${children}
    </div>
  </div>`;
}

function Numbers({ label, most, disabled, onPick }) {
  const key = (_, count) => html`<${Button} disabled=${disabled} onClick=${() => onPick(count)}>${count}<//>`;
  return html`<div class="counts" role="group" aria-label=${label}>${Array.from({ length: most + 1 }, key)}</div>`;
}

const Roll = ({ disabled, onRoll, children }) => html`<div class="row fill">
  <${Button} icon="dice" disabled=${disabled} onClick=${onRoll}>${t("web.pad.roll")}<//>${children}
</div>`;

/** How many of `throws` had each outcome, asked from the highest down. The lowest takes what is left. */
function Counts({ outcomes, throws, disabled, onTell }) {
  // The outcomes told so far, from the lowest up.
  const [told, setTold] = useState([]);
  const [asked, setAsked] = useState(outcomes.length - 1);
  const left = throws - told.length;
  const answer = (count) => {
    const known = [...Array(count).fill(outcomes[asked]), ...told];
    if (asked === 1 || count === left) return onTell([...Array(left - count).fill(outcomes[0]), ...known]);
    setTold(known);
    return setAsked(asked - 1);
  };
  const startAgain = () => {
    setTold([]);
    setAsked(outcomes.length - 1);
  };
  const question = t("web.pad.how_many", { outcome: capital(outcomes[asked].text) });
  return html`<div class="row spread asked">
      <b role="status">${question}</b>
      ${asked < outcomes.length - 1 && html`<${Button} kind="quiet" icon="erase" label=${t("web.pad.recount")} onClick=${startAgain} />`}
    </div>
    <${Numbers} key=${asked} label=${question} most=${left} disabled=${disabled} onPick=${answer} />`;
}

/** Takes the outcome of each of `throws`. `onTell` gets them from the lowest up. */
export function OutcomePad({ outcomes, throws, disabled, onTell, onRoll, children }) {
  const key = (outcome) =>
    html`<${Button} disabled=${disabled} onClick=${() => onTell(Array(throws).fill(outcome))}>${capital(outcome.text)}<//>`;
  return html`<div class="pad" role="group" aria-label=${t("web.pad")}>
    ${
      throws > 1 && outcomes.length > 1
        ? html`<${Counts} outcomes=${outcomes} throws=${throws} disabled=${disabled} onTell=${onTell} />`
        : html`<div class=${outcomes.every(({ text }) => /^\d+$/.test(text)) ? "counts" : "outcomes"}>${outcomes.map(key)}</div>`
    }
    <${Roll} disabled=${disabled} onRoll=${onRoll}>${children}<//>
  </div>`;
}

/** Takes how many of `dice` passed. Each of `counts` asks among the dice of the one before. `onTell` gets the told dice. */
export function CountPad({ counts, dice, disabled, onTell, onRoll, children }) {
  const [given, setGiven] = useState([]);
  const answer = (count) => {
    const known = [...given, count];
    if (count && known.length < counts.length) return setGiven(known);
    const die = (at) => counts[known.findLastIndex((each) => at < each)]?.die ?? "~1";
    return onTell(Array.from({ length: dice }, (_, at) => die(at)));
  };
  const { text } = counts[given.length];
  return html`<div class="pad" role="group" aria-label=${t("web.pad")}>
    <div class="row spread asked">
      <b role="status">${text}</b>
      ${given.length > 0 && html`<${Button} kind="quiet" icon="erase" label=${t("web.pad.recount")} onClick=${() => setGiven([])} />`}
    </div>
    <${Numbers} key=${given.length} label=${text} most=${given.at(-1) ?? dice} disabled=${disabled} onPick=${answer} />
    <${Roll} disabled=${disabled} onRoll=${onRoll}>${children}<//>
  </div>`;
}
