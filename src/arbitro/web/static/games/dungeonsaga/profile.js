// The controls for a model's facing, its kind and its whole profile.
import {
  Button,
  changed,
  Dialog,
  html,
  Problem,
  Segmented,
  Select,
  Stepper,
  TextField,
  Toggle,
  t,
  useState,
} from "../../kit.js";
import { ARROWS, say, word } from "./notation.js";

const KINDS = ["plain", "skeleton", "zombie", "hero", "boss"];
const FIRST_TABLE = "0, 1, 2";
export const MOST_DICE = 120;

export const field = (name) => t(`dungeonsaga.field.${name}`);

/** A kind that is typed here is named after its table, so that the name is all there is to keep. */
export const tablesFor = (kind, known = {}) =>
  KINDS.includes(kind) || Object.hasOwn(known, kind)
    ? {}
    : { [kind]: kind.split(/[,;]/).filter((each) => each.trim()) };

export function KindField({ value, onChange, known = {} }) {
  const named = [...new Set([...KINDS, ...Object.keys(known)])];
  const [typing, setTyping] = useState(!named.includes(value));
  const options = named.map((kind) => ({ value: kind, label: KINDS.includes(kind) ? word(kind) : kind }));
  const pick = (kind) => {
    setTyping(kind === null);
    onChange(kind ?? FIRST_TABLE);
  };
  return html`<${Select} wide label=${field("kind")} value=${typing ? null : value} onChange=${pick}
      options=${[...options, { value: null, label: say("own_table") }]} />
    ${typing && html`<${TextField} wide label=${say("table")} hint=${say("table_hint")} field="kinds" value=${value} onChange=${onChange} />`}`;
}

/** `only` lists the facings that can be picked. */
export function FacingField({ value, onChange, only, disabled }) {
  const options = Object.entries(ARROWS).map(([facing, arrow]) => ({
    value: facing,
    label: html`<span class="arrow" aria-hidden="true">${arrow}</span><span class="unseen">${word(facing)}</span>`,
    disabled: only && !only.includes(facing),
  }));
  return html`<${Segmented} label=${field("facing")} value=${value} options=${options} onChange=${onChange} disabled=${disabled} />`;
}

function Spells({ spells = [], onChange }) {
  const set = (at, name) => (value) =>
    onChange(spells.map((each, index) => (index === at ? { ...each, [name]: value } : each)));
  const add = () => onChange([...spells, { name: say("spell.new", { number: spells.length + 1 }), attack: true }]);
  const drop = (at) => onChange(spells.length > 1 ? spells.filter((_, index) => index !== at) : undefined);
  return html`${spells.map(
    (spell, at) => html`<div class="fields spell">
      <${TextField} label=${field("spell")} value=${spell.name} onChange=${set(at, "name")} maxlength="200" />
      <${Button} kind="quiet" icon="trash" label=${say("spell.remove", spell)} onClick=${() => drop(at)} />
      <${Toggle} label=${say("spell.major")} value=${spell.major} onChange=${set(at, "major")} />
      <${Toggle} label=${say("spell.attack")} value=${spell.attack} onChange=${set(at, "attack")} />
      <${Stepper} label=${say("spell.dice")} optional min=${1} max=${MOST_DICE} value=${spell.dice} onChange=${set(at, "dice")} />
      <${Stepper} label=${field("range")} optional min=${1} max=${100} value=${spell.range} onChange=${set(at, "range")} />
    </div>`,
  )}
    <${Button} icon="plus" onClick=${add}>${say("spell.add")}<//>`;
}

/** `draft` is what the player has made of `entry`. `onSave` gets a correction, and resolves to its error if it has one. */
export function Profile({ mark, entry, draft = entry, kinds, isNew, onChange, onSave, onClose }) {
  const [error, setError] = useState(null);
  const set = (name) => (value) => onChange({ [name]: value });
  const bound = (name) => ({ label: field(name), field: `${mark}.${name}`, value: draft[name], onChange: set(name) });
  const send = async (change) => {
    const fault = await onSave(change);
    return fault ? setError(fault) : onClose();
  };
  const save = () => {
    const fields = changed(isNew ? {} : entry, draft);
    const cleared = Object.keys(fields).filter((name) => fields[name] === null);
    const clear = cleared.length ? { [mark]: cleared } : undefined;
    return send({ models: { [mark]: fields }, clear, kinds: tablesFor(draft.kind, kinds) });
  };
  const number = (name, min, max) => html`<${Stepper} ...${bound(name)} min=${min} max=${max} />`;
  const optional = (name, max) => html`<${Stepper} ...${bound(name)} optional min=${1} max=${max} />`;
  const choice = (name, values) =>
    html`<${Segmented} ...${bound(name)}
      options=${values.map((value) => ({ value, label: word(value) }))} />`;
  return html`<${Dialog} title=${say(isNew ? "new_model" : "profile_of", { mark })} onClose=${onClose}>
    ${isNew && html`<small>${say("copy_the_card")}</small>`}
    <div class="fields">
      ${number("dice", 1, MOST_DICE)}${number("armour", 1, 100)}${number("move", 0, 100)}${number("size", 1, 10)}
      <${KindField} value=${draft.kind} onChange=${set("kind")} known=${kinds} />
      <${FacingField} value=${draft.facing} onChange=${set("facing")} />
      <${TextField} ...${bound("name")} optional maxlength="200" />
      ${number("wounds", 0, 1000)}${optional("injured_at", 1000)}${optional("crippled_at", 1000)}
      ${optional("shoot", MOST_DICE)}${optional("range", 100)}${optional("magic", MOST_DICE)}
      ${choice("side", ["heroes", "overlord"])}${choice("state", ["standing", "bones", "destroyed"])}
    </div>
    ${(draft.magic || draft.spells) && html`<${Spells} spells=${draft.spells} onChange=${set("spells")} />`}
    <div class="stack closing-row">
      <${Problem} error=${error} />
      <div class="row fill">
        ${!isNew && html`<${Button} kind="danger" icon="trash" onClick=${() => send({ remove: [mark] })}>${say("remove")}<//>`}
        <${Button} kind="primary" icon="check" onClick=${save}>${say(isNew ? "place" : "save")}<//>
      </div>
    </div>
  <//>`;
}
