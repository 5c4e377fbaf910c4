// The abilities of a model or a weapon. The server lists them, each with the schema that its control is drawn from.
import { Button, Fold, html, Problem, Select, Stepper, TextField, Toggle, useAnswer } from "../../kit.js";
import { Showing } from "./cards.js";
import { need, say, toggled } from "./profiles.js";

export const useAbilities = () => useAnswer({ ask: "killteam.abilities" });

/** What a field starts as when it is added. */
export function firstValue({ type, oneOf, items, properties, required, examples, minimum: min, maximum: max }) {
  if (oneOf) return oneOf[0].const;
  if (items) return items.oneOf ? [firstValue(items)] : [];
  if (properties) return Object.fromEntries(required.map((name) => [name, firstValue(properties[name])]));
  if (type === "boolean") return true;
  if (type === "string") return "?";
  if (Array.isArray(type) && min > 0 && !examples) return Math.min(max, 6);
  return max <= 0 ? -1 : Math.max(min ?? 1, 1);
}

function Several({ label, items, value = [], field, onChange }) {
  if (!items.oneOf) {
    const split = (text) => text.split(",").flatMap((each) => each.trim() || []);
    return html`<${TextField} wide label=${label} hint=${say("with_commas")} field=${field} value=${value.join(", ")}
      onChange=${(text) => onChange(split(text))} />`;
  }
  const option = ({ const: each, title }) =>
    html`<${Toggle} label=${title} value=${value.includes(each)} onChange=${() => onChange(toggled(value, each))} />`;
  return html`<fieldset class="loadout wide"><legend>${label}</legend><div class="fields">${items.oneOf.map(option)}</div></fieldset>`;
}

export function Control({ label, schema, value, field, onChange }) {
  const { type, oneOf, items, properties, examples, minimum: min, maximum: max } = schema;
  const bound = { label, field, onChange, value: value ?? schema.default };
  if (type === "boolean") return html`<${Toggle} ...${bound} />`;
  if (type === "integer" || type === "number") {
    return html`<${Stepper} optional ...${bound} min=${min} max=${max} decimal=${type === "number"} />`;
  }
  if (items) return html`<${Several} ...${bound} items=${items} />`;
  if (oneOf) {
    const options = oneOf.map((each) => ({ value: each.const, label: each.title }));
    return html`<${Select} wide ...${bound} value=${value ?? null} options=${[{ value: null, label: "–" }, ...options]} />`;
  }
  if (properties) {
    const part = ([name, inner]) => html`<${Control} label=${inner.title} schema=${inner} value=${value[name]}
      field=${`${field}.${name}`} onChange=${(next) => onChange({ ...value, [name]: next })} />`;
    return html`<div class="fields wide" role="group" aria-label=${label}>
      <${Toggle} label=${label} value=${value} onChange=${(on) => onChange(on ? firstValue(schema) : undefined)} />
      ${value && Object.entries(properties).map(part)}
    </div>`;
  }
  // What is left is a number to roll, or what may be dice or a name.
  if (min > 0 && !examples) {
    return html`<${Stepper} optional ...${bound} value=${bound.value && need(bound.value)} min=${min} max=${max}
      format=${(face) => `${face}+`} />`;
  }
  return html`<${TextField} optional ...${bound} placeholder=${examples?.join(", ")} />`;
}

const valueIn = (record, { field, part }) => (part ? record[field]?.[part] : record[field]);

function withValue(record, { field, part }, value) {
  return { ...record, [field]: part ? { ...record[field], [part]: value } : value };
}

/** An ability in words, if the record has it. */
function inWords(record, ability) {
  const [value, { label, schema }] = [valueIn(record, ability), ability];
  if (value == null || value === schema.default) return [];
  if (value === true || schema.properties) return [label];
  if (value === false) return [say("ability_off", { label })];
  return [`${label}: ${schema.oneOf?.find((each) => each.const === value)?.title ?? value}`];
}

/** `owners` says whose abilities the record takes. Those that it has show without opening anything. */
export function Abilities({ listed: { answer, error }, title, owners, record, path, onChange }) {
  const rolls = (answer?.result.rolls ?? [])
    .map((roll) => ({ ...roll, abilities: roll.abilities.filter((each) => owners.includes(each.owner)) }))
    .filter((roll) => roll.abilities.length);
  const every = rolls.flatMap((roll) => roll.abilities);
  const words = (abilities) => abilities.flatMap((ability) => inWords(record, ability));
  const control = (ability) => html`<${Control} label=${ability.label} schema=${ability.schema}
    value=${valueIn(record, ability)} field=${[path, ability.field, ability.part].filter(Boolean).join(".")}
    onChange=${(value) => onChange(withValue(record, ability, value))} />`;
  const group = ({
    label,
    abilities,
  }) => html`<${Fold} lazy title=${html`<${Showing} title=${label} words=${words(abilities)} />`}>
    <div class="fields abilities">${abilities.map(control)}</div>
  <//>`;
  const strip = () => {
    const fields = [...every.map((each) => each.field), "abilities", "applied", "unapplied", "auras"];
    onChange(Object.fromEntries(Object.entries(record).filter(([field]) => !fields.includes(field))));
  };
  return html`<${Problem} error=${error} />
    <${Fold} lazy title=${html`<${Showing} title=${title} words=${words(every)} />`}>
      <div class="rolls">${rolls.map(group)}</div>
      ${words(every).length > 0 && html`<${Button} icon="erase" onClick=${strip}>${say("remove_abilities")}<//>`}
    <//>`;
}
