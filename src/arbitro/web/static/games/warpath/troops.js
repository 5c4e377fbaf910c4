// The form for a unit's figures, special rules and weapons, wherever it stands.
import { Button, Fold, html, Stepper, TextField, Toggle } from "../../kit.js";
import { replaced } from "./plane.js";
import { choices, field, inches, say } from "./words.js";

export const UNIT_KINDS = ["infantry", "hero", "ordnance", "armour"];
const MOVING = ["fast", "lumbering", "immobile", "jump_troops", "hoverer"];
const UNIT_RULES = [...MOVING, "bulky", "open_top", "stealthy", "elite", "vicious"];
const WEAPON_RULES = ["saturation", "sniper", "reload"];
const NEW = { weapons: { range: 24 }, melee: { crushing: 1 } };
const toRoll = (need) => `${need}+`;

function Rules({ among, value = [], onChange }) {
  const flip = (rule) => onChange(value.includes(rule) ? value.filter((each) => each !== rule) : [...value, rule]);
  return html`<div class="row chips">
    ${choices(among).map(
      (rule) =>
        html`<${Button} pressed=${value.includes(rule.value)} onClick=${() => flip(rule.value)}>${rule.label}<//>`,
    )}
  </div>`;
}

function WeaponFields({ weapon, list, path, onChange, onRemove }) {
  const set = (fields) => onChange({ ...weapon, ...fields });
  const stat = (name, fallback, limits) =>
    html`<${Stepper} label=${field(name)} field=${`${path}.${name}`} value=${weapon[name] ?? fallback} ...${limits} onChange=${(value) => set({ [name]: value })} />`;
  const figures =
    list === "melee"
      ? html`${stat("extra", 0)}${stat("crushing", 0)}
        <${Toggle} label=${choices(["vicious"])[0].label} value=${weapon.vicious} onChange=${(vicious) => set({ vicious })} />`
      : html`${stat("fire", 1, { min: 1 })}${stat("range", 24, { min: 1, max: 2000, step: 6, format: inches })}${stat("piercing", 0)}
        <${TextField} label=${field("blast")} field=${`${path}.blast`} value=${weapon.blast} optional placeholder="D6" onChange=${(blast) => set({ blast })} />`;
  return html`<${Fold} lazy title=${weapon.name}>
    <div class="fields">
      <${TextField} label=${field("name")} field=${`${path}.name`} value=${weapon.name} maxlength="200" onChange=${(name) => set({ name })} />
      ${figures}
      <${Toggle} label=${say("for_the_rest")} value=${weapon.models == null} onChange=${(all) => set({ models: all ? undefined : 1 })} />
    </div>
    ${list === "weapons" && html`<${Rules} among=${WEAPON_RULES} value=${weapon.rules} onChange=${(rules) => set({ rules })} />`}
    <${Button} kind="danger" icon="trash" onClick=${onRemove}>${say("remove")}<//>
  <//>`;
}

/** How many carry each weapon. A catalogue's options are there already, with nobody. */
function Carriers({ unit, onChange }) {
  const carriers = (list) =>
    (unit[list] ?? []).map(
      (
        weapon,
        at,
      ) => html`<${Stepper} key=${`${list} ${at}`} label=${list === "melee" ? say("in_melee", weapon) : weapon.name} value=${weapon.models ?? undefined}
        optional=${weapon.models == null} max=${300} placeholder=${say("the_rest")}
        onChange=${(models) => onChange({ ...unit, [list]: replaced(unit[list], at, { ...weapon, models }) })} />`,
    );
  const steppers = [...carriers("weapons"), ...carriers("melee")];
  return steppers.length > 0 && html`<h3>${say("carriers")}</h3><div class="fields">${steppers}</div>`;
}

export function TroopFields({ unit, path, onChange }) {
  const set = (fields) => onChange({ ...unit, ...fields });
  const stat = (name, fallback, limits) =>
    html`<${Stepper} label=${field(name)} field=${`${path}.${name}`} value=${unit[name] ?? fallback} ...${limits} onChange=${(value) => set({ [name]: value })} />`;
  const arms = (list) => {
    const some = unit[list] ?? [];
    const name = say(`new_${list}`, { number: some.length + 1 });
    const add = () =>
      set({ [list]: [...some, { name, ...NEW[list], models: some.length ? 1 : undefined }], hit: unit.hit ?? 4 });
    return html`${some.map(
      (weapon, at) => html`<${WeaponFields} key=${at} weapon=${weapon} list=${list} path=${`${path}.${list}.${at}`}
        onChange=${(next) => set({ [list]: replaced(some, at, next) })} onRemove=${() => set({ [list]: some.toSpliced(at, 1) })} />`,
    )}
    <${Button} onClick=${add}>${say(`add_${list}`)}<//>`;
  };
  return html`<${Carriers} unit=${unit} onChange=${onChange} />
    <h3>${say("figures")}</h3>
    <div class="fields">
      ${stat("speed", 5, { decimal: true })}${stat("hit", undefined, { min: 1, optional: true, format: toRoll })}
      <${TextField} label=${field("attacks")} field=${`${path}.attacks`} value=${String(unit.attacks ?? 1)} onChange=${(attacks) => set({ attacks })} />
      ${stat("defence", 4, { min: 1 })}${stat("crushing", 0)}${stat("tough", 1, { min: 1 })}
      ${(unit.tough > 1 || unit.damage > 0) && stat("damage", 0)}
      ${(unit.kind === "armour" || unit.capacity > 0) && stat("capacity", 0, { max: 2000 })}
    </div>
    <${Fold} lazy title=${field("weapons")}>${arms("weapons")}${arms("melee")}<//>
    <${Fold} lazy title=${[field("rules"), ...choices(unit.rules ?? []).map(({ label }) => label)].join(" · ")}>
      <${Rules} among=${UNIT_RULES} value=${unit.rules} onChange=${(rules) => set({ rules })} />
    <//>
    ${unit.unapplied?.length > 0 && html`<small>${field("unapplied")}: ${unit.unapplied.join(", ")}</small>`}`;
}
