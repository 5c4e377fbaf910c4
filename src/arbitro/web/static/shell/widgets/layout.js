import { classes, createContext, html, useContext, useId, useLayoutEffect, useRef, useState } from "../base/preact.js";
import { useShared } from "../base/shared.js";
import { GameContext, knownLabel, labelOf, t } from "../base/words.js";
import { longCalls, stopLongCalls } from "../calls/api.js";
import { Button } from "./controls.js";
import { Icon } from "./icons.js";
import { useShowing } from "./problems.js";

/** A titled panel. `tools` stand beside the title. */
export function Card({ title, tools, busy, class: extra, children }) {
  const id = useId();
  return html`<section class=${classes("card", extra)} aria-labelledby=${title ? id : undefined} aria-busy=${busy}>
    ${(title || tools) && html`<header><h2 id=${id}>${title}</h2><div class="row">${tools}</div></header>`}
    ${children}
  </section>`;
}

/** What most players will not need, folded away. A `lazy` one has its children only while it is open. */
export function Fold({ title, open, lazy, children }) {
  const [unfolded, setUnfolded] = useState(open);
  return html`<details class="fold" open=${open} onToggle=${lazy && (({ target }) => setUnfolded(target.open))}>
    <summary><${Icon} name="next" />${title}</summary>
    <div class="stack">${(!lazy || unfolded) && children}</div>
  </details>`;
}

export const Calculating = () =>
  html`${t("web.calculating")}<${Button} icon="close" onClick=${stopLongCalls}>${t("web.stop")}<//>`;

/** Closes the dialog that a component is in. */
export const CloseContext = createContext(null);

/** A modal sheet, open for as long as it is rendered. Only a `light` one, with nothing to lose, closes on a tap outside. */
export function Dialog({ title, onClose, light, children }) {
  const dialog = useRef(null);
  const id = useId();
  // The page's own Stop button is out of reach behind a dialog.
  const calculating = useShared(longCalls).length > 0;
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    return () => setTimeout(() => document.activeElement === document.body && opener.focus({ preventScroll: true }));
  }, []);
  return html`<dialog ref=${dialog} aria-labelledby=${id} onClose=${onClose}
    onClick=${({ target }) => light && target === dialog.current && onClose()}>
    <div class="stack">
      <header>
        <h2 id=${id}>${title}</h2>
        <${Button} kind="quiet" icon="close" label=${t("web.close")} onClick=${onClose} />
      </header>
      ${calculating && html`<div class="row spread" role="status"><${Calculating} /></div>`}
      <${CloseContext.Provider} value=${() => onClose()}>${children}<//>
    </div>
  </dialog>`;
}

const ICONS = { info: "info", good: "check", warning: "warning", bad: "forbidden" };

/** `tone` is `info`, `good`, `warning` or `bad`; each has its own icon. */
export function Notice({ tone = "info", children }) {
  return html`<div class=${`notice ${tone}`} role=${tone === "bad" ? "alert" : "status"}>
    <${Icon} name=${ICONS[tone]} /><div>${children}</div>
  </div>`;
}

/** Where an error is, in the screen's words: `units.2.size` as the third unit's name and the label of its size. */
function placeOf({ field = "", sent }, label) {
  const file = sent?.files?.find(({ name }) => field.startsWith(name));
  if (file) return file.name;
  const parts = field.split(".");
  let data = sent;
  const words = parts.map((part, at) => {
    data = data?.[part];
    if (!/^\d+$/.test(part)) return at === parts.length - 1 && !OF_THE_REQUEST.test(field) && label(part);
    const list = at > 0 && label(parts[at - 1]);
    return data?.name || (list && `${list} ${Number(part) + 1}`);
  });
  return words.filter(Boolean).join(" · ");
}

// No control shows these, and their messages say it all.
const OF_THE_REQUEST = /^(body|cancel|do|effort|id|key|mode|path|redo|revision|undo)?$/;

/** An error from the server, or nothing. */
export function Problem({ error, repeated }) {
  const { game, plain } = useContext(GameContext) ?? {};
  useShowing(repeated ? null : error);
  if (!error) return null;
  const place = placeOf(error, (name) => (plain ? labelOf : knownLabel)(game, name));
  return html`<${Notice} tone="bad">${place && html`<b>${place}:</b> `}${error.message}<//>`;
}

export function Tag({ tone, children }) {
  return html`<span class=${classes("tag", tone)}>${children}</span>`;
}

const MOST_PIPS = 12;

/** `value` out of `of`, as filled and hollow marks, or as figures if there are many. */
export function Pips({ label, value, of, tone }) {
  const marks = Array.from({ length: of }, (_, at) => html`<i class=${classes(at < value && "full")} />`);
  return html`<span class=${classes("pips", tone)} role="img" aria-label=${t("web.out_of", { label, value, of })}>
    ${of > MOST_PIPS ? `${value}/${of}` : marks}
  </span>`;
}

/** How much of something is left. */
export function Meter({ label, value, of, text = `${t("web.part_of", { value, of })}` }) {
  const width = `${of > 0 ? Math.min(100, Math.max(0, (100 * value) / of)) : 0}%`;
  return html`<div class="meter" role="meter" aria-label=${label} aria-valuenow=${value} aria-valuemin="0"
    aria-valuemax=${of} aria-valuetext=${text}>
    <span>${label}</span><b>${text}</b><span class="track"><i style=${{ width }} /></span>
  </div>`;
}

/** The first cell of each row is its heading. */
export function Table({ title, columns, rows }) {
  return html`<div class="scroller" tabindex="0" role="group" aria-label=${title}>
    <table>
      <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
      <tbody>
        ${rows.map(
          ([first, ...rest]) =>
            html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
