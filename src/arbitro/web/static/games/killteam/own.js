// Abilities and Tactics as data. The server lists every effect, condition and limit that one can have.
import { Button, Fold, html, Select, TextField, t, useState } from "../../kit.js";
import { Control, firstValue } from "./abilities.js";
import { Showing } from "./cards.js";
import { replaced, say, without } from "./profiles.js";

const NONE = { value: null, label: "…" };

/** A control for each of `fields` that the record has, and a list of those `offered` that it lacks. */
function Some({ label, fields, offered = fields, record = {}, path, onChange, children }) {
  const has = ({ field }) => record[field] != null;
  const set = (field, value) => onChange({ ...record, [field]: value === false ? undefined : value });
  const control = ({ field, label: name, schema }) => html`<div class="some" key=${field}>
    <${Control} label=${name} schema=${schema} value=${record[field]} field=${`${path}.${field}`}
      onChange=${(value) => set(field, value)} />
    <${Button} kind="quiet" icon="close" label=${say("remove_target", { name })} onClick=${() => set(field, undefined)} />
  </div>`;
  const lacking = offered.filter((each) => !has(each)).map((each) => ({ value: each, label: each.label }));
  return html`${fields.filter(has).map(control)}${children}
    <${Select} wide label=${label} value=${null} options=${[NONE, ...lacking]}
      onChange=${(each) => each && set(each.field, firstValue(each.schema))} />`;
}

function Effect({ lists, effect, path, onChange, onRemove }) {
  const [step, setStep] = useState(1);
  const steps = lists.effects.map(({ side_label, label }, value) => ({ value, label: `${side_label}: ${label}` }));
  return html`<div class="stack own-effect" role="group" aria-label=${say("own.effect")}>
    <${Some} label=${say("own.add_change")} fields=${lists.effects.flatMap(({ changes }) => changes)}
      offered=${lists.effects[step].changes} record=${effect} path=${path} onChange=${onChange}>
      <${Select} wide label=${say("own.step")} value=${step} options=${steps} onChange=${setStep} />
    <//>
    <${Some} label=${say("own.add_condition")} fields=${lists.when} record=${effect.when} path=${`${path}.when`}
      onChange=${(when) => onChange({ ...effect, when })} />
    ${onRemove && html`<${Button} kind="quiet" icon="trash" onClick=${onRemove}>${say("own.remove_effect")}<//>`}
  </div>`;
}

function Ability({ lists, ability, path, onChange, onRemove }) {
  const { effects = [] } = ability;
  const setEffects = (next) => onChange({ ...ability, effects: next });
  const effect = (each, at) => html`<${Effect} lists=${lists} effect=${each} path=${`${path}.effects.${at}`}
    onChange=${(next) => setEffects(replaced(effects, at, next))}
    onRemove=${effects.length > 1 && (() => setEffects(without(effects, at)))} />`;
  return html`<${TextField} wide label=${say("own.name")} field=${`${path}.name`} value=${ability.name} maxlength="200"
      onChange=${(name) => onChange({ ...ability, name })} />
    ${effects.map(effect)}
    <${Button} kind="quiet" icon="plus" onClick=${() => setEffects([...effects, {}])}>${say("own.add_effect")}<//>
    <${Some} label=${say("own.add_limit")} fields=${lists.ability.filter(({ field }) => field !== "name")}
      record=${ability} path=${path} onChange=${onChange} />
    <${Button} kind="quiet" icon="trash" onClick=${onRemove}>${t("web.remove")}<//>`;
}

/** `listed` is what `useAbilities` gives. With `tactics`, a new one may be a Tactic. */
export function OwnAbilities({ listed: { answer }, title, abilities = [], tactics, path, onChange }) {
  const [newest, setNewest] = useState(null);
  const add = (kind, more) => {
    setNewest(abilities.length);
    onChange([...abilities, { name: `${say(`own.new_${kind}`)} ${abilities.length + 1}`, effects: [{}], ...more }]);
  };
  const editor = (ability, at) => html`<${Fold} lazy key=${at} open=${at === newest} title=${ability.name}>
    <${Ability} lists=${answer.result} ability=${ability} path=${`${path}.${at}`}
      onChange=${(next) => onChange(replaced(abilities, at, next))} onRemove=${() => onChange(without(abilities, at))} />
  <//>`;
  const names = [...new Set(abilities.map(({ name }) => name))];
  return html`<${Fold} lazy title=${html`<${Showing} title=${title} words=${names} />`}>
    <div class="rolls">${answer && abilities.map(editor)}</div>
    <div class="row fill">
      <${Button} icon="plus" onClick=${() => add("ability")}>${say("own.add_ability")}<//>
      ${tactics && html`<${Button} icon="plus" onClick=${() => add("tactic", { chosen: true, cost: 1 })}>${say("own.add_tactic")}<//>`}
    </div>
  <//>`;
}
