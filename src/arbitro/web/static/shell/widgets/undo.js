// Undo for an editor. A saved game's own undo is the server's.

import { same } from "../base/drafts.js";
import { html, useRef } from "../base/preact.js";
import { t } from "../base/words.js";
import { Button } from "./controls.js";
import { currentEdit } from "./typing.js";

/** `set` is `onChange` with a memory: all that one tap, drag or typed value does is one step. */
export function useUndo(value, onChange) {
  const { current: history } = useRef({ past: [], future: [] });
  Object.assign(history, { value, onChange });
  const become = (next, edit) => {
    Object.assign(history, { value: next, edit });
    history.onChange(next);
  };
  const set = (given) => {
    const next = typeof given === "function" ? given(history.value) : given;
    if (same(next, history.value)) return;
    if (history.edit !== currentEdit()) history.past.push(history.value);
    history.future = [];
    become(next, currentEdit());
  };
  const step = (from, to) => () => {
    if (!history[from].length) return;
    history[to].push(history.value);
    become(history[from].pop());
  };
  return {
    set,
    undo: step("past", "future"),
    redo: step("future", "past"),
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
  };
}

export function UndoRedo({ history }) {
  return html`<div class="row undo-redo">
    <${Button} icon="undo" label=${t("web.edit.undo")} disabled=${!history.canUndo} onClick=${history.undo} />
    <${Button} icon="redo" label=${t("web.edit.redo")} disabled=${!history.canRedo} onClick=${history.redo} />
  </div>`;
}
