// A field keeps what is being typed to itself, and hands it over whole.
import { useLayoutEffect, useRef, useState } from "../base/preact.js";

// The one field that holds text not yet handed over: `{input, finish}`.
let unfinished = null;
let edits = 0;

/** A number that stays the same throughout one tap, drag or typed value. */
export const currentEdit = () => edits;

export function finishTyping() {
  unfinished?.finish();
}

for (const start of ["pointerdown", "click", "keydown", "input", "change", "drop"]) {
  addEventListener(start, () => edits++, true);
}
// Safari leaves the focus in a field when a button or a board is tapped.
addEventListener("pointerup", ({ target }) => target !== unfinished?.input && finishTyping(), true);
addEventListener("pagehide", finishTyping);
document.addEventListener("visibilitychange", finishTyping);

/**
 * `accept(text)` takes the whole text, or returns why it cannot. Refused text stays in the field, beside that
 * `complaint`, until it is typed over or `value` changes. `handlers` are for the input.
 */
export function useTyping(value, accept) {
  const [{ text, complaint }, show] = useState({});
  const { current: field } = useRef({});
  field.accept = accept;
  const forget = () => {
    if (unfinished === field) unfinished = null;
    show({});
  };
  field.finish = () => {
    if (unfinished !== field) return;
    unfinished = null;
    edits++;
    const refusal = field.accept(field.input.value);
    edits++;
    show(refusal ? { text: field.input.value, complaint: refusal } : {});
  };
  useLayoutEffect(() => {
    if (complaint) forget();
  }, [value]);
  useLayoutEffect(() => () => unfinished === field && forget(), []);
  const handlers = {
    onInput: ({ target }) => {
      field.input = target;
      unfinished = field;
      show({ text: target.value });
    },
    onBlur: field.finish,
    onKeyDown: ({ key, target }) => key === "Enter" && target.tagName === "INPUT" && field.finish(),
    "data-refused": complaint && "",
  };
  return { text, complaint, forget, handlers };
}

/** Takes the player to a field, however folded away it is. */
export function goTo(field) {
  for (let fold = field?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  field?.scrollIntoView({ block: "center" });
  field?.focus({ preventScroll: true });
}

/** Whether a field near `element` holds text that it refused. If so the player is taken to it. */
export function heldUp(element) {
  const field = element.closest("dialog, main")?.querySelector("[data-refused]");
  goTo(field);
  return Boolean(field);
}
