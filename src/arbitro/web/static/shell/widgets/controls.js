// Form controls. Each has a `label`, a `value` and an `onChange` that gets the new value.

import { classes, html, useId, useState } from "../base/preact.js";
import { number, t } from "../base/words.js";
import { Icon } from "./icons.js";
import { useProblem } from "./problems.js";
import { heldUp, useTyping } from "./typing.js";

/** `kind` is `primary`, `quiet` or `danger`. With `label` and no children, only the icon shows. */
export function Button({ kind, icon, label, pressed, children, href, class: extra, onClick, ...rest }) {
  // The main button must not go ahead with an old value while its field shows another.
  const careful = (event) => heldUp(event.currentTarget) || onClick(event);
  return html`<${href ? "a" : "button"}
    class=${classes("button", kind, children === undefined && "square", extra)}
    type=${href ? undefined : "button"} href=${href} aria-label=${label} title=${label} aria-pressed=${pressed}
    onClick=${kind === "primary" && onClick ? careful : onClick}
    ...${rest}>${icon && html`<${Icon} name=${icon} />`}${children}<//>`;
}

/** A control's id, the words that go beside it if something is wrong, and the attributes that tie the two. */
function useControl(field, complaint) {
  const id = useId();
  const problem = useProblem(field);
  const wrong = complaint ?? problem;
  return {
    id,
    fault: wrong && html`<small class="fault" id=${`${id}-fault`} role=${complaint && "alert"}>${wrong}</small>`,
    marks: wrong ? { "aria-invalid": true, "aria-describedby": `${id}-fault` } : {},
  };
}

function Field({ id, label, hint, fault, wide, children }) {
  return html`<div class=${classes("field", wide && "wide")}>
    <label for=${id}>${label}</label>${children}${fault}${hint && html`<small>${hint}</small>`}
  </div>`;
}

const exactly = (value) => number(value, 6);

/** The number in `text`, or NaN. A sign such as `+` or `°` may follow it, or the unit that `format` gives it. */
function readNumber(text, format) {
  const [, digits, unit] =
    /^([+-]?(?:\d+\.?\d*|\.\d+))(\D*)$/.exec(text.replaceAll(" ", "").replace(",", ".").replace(/[−–]/, "-")) ?? [];
  const given = Number(digits);
  return digits && (!/\p{L}/u.test(unit) || String(format(given)).endsWith(unit.toLowerCase())) ? given : Number.NaN;
}

/** A number, typed or stepped. `format` words it, as in `4+`. An `optional` one is undefined when cleared. */
export function Stepper({ label, hint, value, onChange, field, optional, placeholder, disabled, ...scale }) {
  const { min = 0, max = 99, step = 1, format = exactly } = scale;
  const { decimal = step !== 1 || !Number.isInteger(min) || !Number.isInteger(value ?? 0) } = scale;
  const shown = value == null ? "" : String(format(value));
  const accept = (typed) => {
    const text = typed.trim();
    if (text === shown) return undefined;
    if (!text && optional) return void onChange(undefined);
    const given = [min, max].find((end) => String(format(end)) === text) ?? readNumber(text, format);
    if (!(given >= min && given <= max)) return t("web.number.between", { min, max });
    if (!decimal && !Number.isInteger(given)) return t("web.number.whole");
    if (given !== value) onChange(given);
    return undefined;
  };
  const { text, complaint, forget, handlers } = useTyping(value, accept);
  const { id, fault, marks } = useControl(field, complaint);
  const move = (direction) => {
    forget();
    if (optional && direction < 0 && value <= min) return onChange(undefined);
    const next = Math.min(max, Math.max(min, Number(((value ?? 0) + direction * step).toFixed(6))));
    return next !== value && onChange(next);
  };
  const onKeyDown = (event) => {
    handlers.onKeyDown(event);
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    move(direction);
  };
  const lowest = value == null ? min >= 0 : value <= min && !optional;
  return html`<${Field} id=${id} label=${label} hint=${hint} fault=${fault}>
    <div class="stepper">
      <${Button} icon="minus" label=${t("web.less", { what: label })} tabindex="-1"
        disabled=${disabled || lowest} onClick=${() => move(-1)} />
      <input id=${id} role="spinbutton" inputmode=${min < 0 ? "text" : "decimal"} autocomplete="off" size="3"
        aria-valuenow=${value} aria-valuemin=${min} aria-valuemax=${max} aria-valuetext=${shown || undefined}
        value=${text ?? shown} placeholder=${placeholder ?? (optional && "–")} disabled=${disabled}
        ...${marks} ...${handlers} onFocus=${({ target }) => target.select()} onKeyDown=${onKeyDown} />
      <${Button} icon="plus" label=${t("web.more", { what: label })} tabindex="-1"
        disabled=${disabled || (value != null && value >= max)} onClick=${() => move(1)} />
    </div>
  <//>`;
}

export function Toggle({ label, hint, value, onChange, field, disabled }) {
  const { fault, marks } = useControl(field);
  return html`<label class="toggle">
    <input type="checkbox" checked=${Boolean(value)} disabled=${disabled} ...${marks}
      onChange=${({ target }) => onChange(target.checked)} />
    <span class="tick"><${Icon} name="check" /></span>
    <span>${label}${hint && html`<small>${hint}</small>`}${fault}</span>
  </label>`;
}

const asOption = (option) => (typeof option === "object" ? option : { value: option, label: String(option) });

/** One of a few `options`, each `{value, label, icon, disabled}` or a bare value. `stacked` suits long ones. */
export function Segmented({ label, hideLabel, value, options, onChange, stacked, field, disabled }) {
  const { id, fault } = useControl(field);
  return html`<fieldset class="field wide" disabled=${disabled}>
    <legend class=${classes(hideLabel && "unseen")}>${label}</legend>
    <div class=${classes("segmented", stacked && "stacked")}>
      ${options.map(asOption).map(
        (option) => html`<label>
          <input type="radio" name=${id} checked=${option.value === value} disabled=${option.disabled}
            onChange=${() => onChange(option.value)} />
          ${option.icon && html`<${Icon} name=${option.icon} />`}<span>${option.label}</span>
        </label>`,
      )}
    </div>
    ${fault}
  </fieldset>`;
}

/** One of many `options`, as in `Segmented`. */
export function Select({ label, hint, value, options, onChange, field, disabled, wide }) {
  const { id, fault, marks } = useControl(field);
  const all = options.map(asOption);
  return html`<${Field} id=${id} label=${label} hint=${hint} fault=${fault} wide=${wide}>
    <select id=${id} ...${marks} disabled=${disabled} value=${all.findIndex((option) => option.value === value)}
      onChange=${({ target }) => onChange(all[target.value].value)}>
      ${all.map((option, at) => html`<option value=${at} disabled=${option.disabled}>${option.label}</option>`)}
    </select>
  <//>`;
}

/** Text; several lines of it with `rows`. A `live` one tells of each key. An `optional` one is undefined when empty. */
export function TextField({ label, hint, value, onChange, field, optional, live, wide, ...rest }) {
  const accept = (text) => {
    if (text !== String(value ?? "")) onChange(optional && !text.trim() ? undefined : text);
  };
  const { text, handlers } = useTyping(value, accept);
  const { id, fault, marks } = useControl(field);
  return html`<${Field} id=${id} label=${label} hint=${hint} fault=${fault} wide=${wide}>
    <${rest.rows ? "textarea" : "input"} id=${id} value=${text ?? value ?? ""} autocomplete="off" spellcheck=${false}
      ...${marks} ...${live ? { onInput: ({ target }) => accept(target.value) } : handlers} ...${rest} />
  <//>`;
}

/** Files, picked or dropped. `onFiles` gets a list of them. */
export function FileDrop({ label, hint, onFiles, multiple, disabled }) {
  const [over, setOver] = useState(false);
  const hover = (isOver) => (event) => {
    event.preventDefault();
    setOver(isOver);
  };
  const take = (files) => files.length && onFiles([...files]);
  const onDrop = (event) => {
    hover(false)(event);
    take(event.dataTransfer.files);
  };
  const onChange = ({ target }) => {
    take(target.files);
    target.value = "";
  };
  return html`<label class=${classes("drop", over && "over")}
    onDragOver=${hover(true)} onDragLeave=${hover(false)} onDrop=${onDrop}>
    <input type="file" class="unseen" multiple=${multiple} disabled=${disabled} onChange=${onChange} />
    <${Icon} name="upload" /><span>${label}${hint && html`<small>${hint}</small>`}</span>
  </label>`;
}
