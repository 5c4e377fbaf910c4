// Controls for any form, from its JSON Schema.
import { Button, Fold, html, Select, Stepper, TextField, Toggle, t, useState, valueName } from "../kit.js";
import { useContext } from "../shell/base/preact.js";
import { GameContext, labelOf } from "../shell/base/words.js";

/** The id of a list of names that text fields suggest. */
export const NAMES = "names-in-play";

// The shell fills these in, or has controls of its own for them.
const COMMON = ["ask", "do", "lang", "mode", "seed", "dice", "choices", "effort", "readings", "picture"];
const LARGEST = 1e6;
const MOST_UNFOLDED = 4;

export const ownFields = (form) => Object.keys(form.properties).filter((name) => !COMMON.includes(name));

/** A field's schema with references followed, and as the first of its shapes if it may have several. */
function resolved({ $ref, anyOf, oneOf, ...rest }, form) {
  const inner = $ref ? form.$defs[$ref.split("/").at(-1)] : (anyOf ?? oneOf)?.find((each) => each.type !== "null");
  return inner ? { ...resolved(inner, form), ...rest } : { ...rest, type: [rest.type].flat()[0] };
}

/** The least that fills in what a schema requires. Text is left for the player. */
export function starting(given, form = given) {
  const schema = resolved(given, form);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "boolean") return false;
  if (schema.type === "integer" || schema.type === "number")
    return Math.min(Math.max(schema.minimum ?? 0, 0), schema.maximum ?? LARGEST);
  if (schema.type === "array") {
    return (schema.prefixItems ?? Array(schema.minItems ?? 0).fill(schema.items ?? {})).map((each) =>
      starting(each, form),
    );
  }
  if (schema.type !== "object") return undefined;
  return Object.fromEntries((schema.required ?? []).map((name) => [name, starting(schema.properties[name], form)]));
}

function Group({ label, onRemove, children }) {
  return html`<fieldset class="group wide">
    <legend>${label}</legend>
    ${children}
    ${onRemove && html`<${Button} kind="quiet" icon="trash" onClick=${onRemove}>${t("web.plain.remove", { what: label })}<//>`}
  </fieldset>`;
}

const Add = ({ label, onClick }) =>
  html`<${Button} class="wide" icon="plus" onClick=${onClick}>${t("web.plain.add", { what: label })}<//>`;

function Record({ schema, names = Object.keys(schema.properties), form, field, value, onChange }) {
  const { game } = useContext(GameContext);
  return html`<div class="fields">
    ${names.map(
      (name) => html`<${Control} key=${name} given=${schema.properties[name]} form=${form} label=${labelOf(game, name)}
        field=${field ? `${field}.${name}` : name} optional=${!schema.required?.includes(name)}
        value=${value?.[name]} onChange=${(each) => onChange({ ...value, [name]: each })} />`,
    )}
  </div>`;
}

function List({ schema, form, label, field, value, onChange }) {
  const items = value ?? [];
  // A list within another, or a long one, would bury the rest of the form.
  const [open] = useState(items.length <= MOST_UNFOLDED && !/\.\d/.test(field));
  const fixed = schema.prefixItems ?? (schema.minItems > 0 && schema.minItems === schema.maxItems ? [] : null);
  const item = (each, at) => {
    const given = fixed?.[at] ?? schema.items ?? {};
    const called = `${label} ${at + 1}`;
    const onRemove = fixed ? null : () => onChange(items.filter((_, other) => other !== at));
    return html`<${Control} given=${given} form=${form} label=${called} field=${`${field}.${at}`} value=${each}
        onChange=${(next) => onChange(items.with(at, next))} />
      ${onRemove && html`<div><${Button} kind="quiet" icon="trash" label=${t("web.plain.remove", { what: called })} onClick=${onRemove} /></div>`}`;
  };
  const add = () => onChange(fixed ? starting(schema, form) : [...items, starting(schema.items ?? {}, form)]);
  const full = fixed ? items.length > 0 : items.length >= schema.maxItems;
  const all = html`${items.map(item)}${!full && html`<${Add} label=${label} onClick=${add} />`}`;
  if (fixed) return all;
  return html`<div class="wide"><${Fold} lazy open=${open} title=${`${label} (${items.length})`}>${all}<//></div>`;
}

/** Fields that the schema does not name, such as a correction's, as lines of `name: value`. */
function Pairs({ value, onChange, ...control }) {
  const text = Object.entries(value ?? {}).map(([name, each]) => `${name}: ${each}`.trim());
  const pair = (line) => line.split(/[:=](.*)/, 2).map((part) => part.trim());
  const read = (typed) =>
    typed &&
    Object.fromEntries(
      typed
        .split("\n")
        .map(pair)
        .filter(([name]) => name)
        .map(([name, each = ""]) => [name, each]),
    );
  return html`<${TextField} ...${control} wide rows="3" optional hint=${t("web.plain.pairs")} value=${text.join("\n")}
    onChange=${(typed) => onChange(read(typed))} />`;
}

function Control({ given, form, optional, ...control }) {
  const { game } = useContext(GameContext);
  const schema = resolved(given, form);
  const { label, value, onChange } = control;
  const shown = value ?? schema.default ?? undefined;
  const canBeEmpty = optional && schema.default == null;
  const choices = schema.enum ?? (schema.type === "boolean" && canBeEmpty && [true, false]);
  if (choices) {
    const options = choices.map((each) => ({ value: each, label: valueName(game, each) }));
    const none = canBeEmpty || shown === undefined ? [{ value: undefined, label: "–" }] : [];
    return html`<${Select} ...${control} value=${shown} options=${[...none, ...options]} />`;
  }
  if (schema.type === "boolean") return html`<${Toggle} ...${control} value=${shown} />`;
  if ((schema.type === "integer" || schema.type === "number") && typeof (shown ?? 0) === "number") {
    return html`<${Stepper} ...${control} value=${shown} optional=${canBeEmpty} decimal=${schema.type === "number"}
      min=${schema.minimum ?? -LARGEST} max=${schema.maximum ?? LARGEST} />`;
  }
  if (schema.type === "array") return html`<${List} ...${control} schema=${schema} form=${form} value=${shown} />`;
  if (schema.properties) {
    if (optional && value == null)
      return html`<${Add} label=${label} onClick=${() => onChange(starting(given, form))} />`;
    return html`<${Group} label=${label} onRemove=${optional && (() => onChange(undefined))}>
      <${Record} ...${control} schema=${schema} form=${form} />
    <//>`;
  }
  if (schema.type === "object") return html`<${Pairs} ...${control} />`;
  return html`<${TextField} ...${control} optional list=${NAMES} placeholder=${schema.default} />`;
}

export function Fields({ form, value, onChange }) {
  return html`<${Record} schema=${form} names=${ownFields(form)} form=${form} value=${value} onChange=${onChange} />`;
}
