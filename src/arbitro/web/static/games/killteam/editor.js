// Typing in a model's datasheet.
import { Button, Fold, html, Select, Stepper, TextField, Toggle, t } from "../../kit.js";
import {
  binder,
  KINDS,
  NEVER,
  need,
  needText,
  newWeapon,
  replaced,
  say,
  strengthText,
  typeOf,
  weaponName,
  without,
} from "./profiles.js";

const optionsOf = (field, values) => values.map((value) => ({ value, label: say(`${field}.${value ?? "none"}`) }));

/** A number to roll, up to "none". */
function Need({ label, value, onChange }) {
  return html`<${Stepper} label=${label} value=${need(value)} min=${2} max=${NEVER} format=${needText}
    onChange=${(next) => onChange(next === NEVER ? null : next)} />`;
}

function WeaponAbilities({ weapon, onChange }) {
  const bind = binder(weapon, onChange);
  const rerolls = optionsOf("rerolls", [null, "ones", "failed"]);
  const { mortals } = weapon;
  const setMortals = (next) => onChange({ ...weapon, mortals: next });
  const bindMortals = binder(mortals ?? {}, setMortals);
  return html`<div class="fields">
    <${Select} ...${bind("reroll_hits", null)} options=${rerolls} />
    <${Select} ...${bind("reroll_wounds", null)} options=${rerolls} />
    <${Stepper} ...${bind("hit_modifier", 0)} min=${-6} max=${6} />
    <${Need} ...${bind("wounds_on")} />
    <${Select} wide ...${bind("overheats", null)} options=${optionsOf("overheats", [null, "out_of_action", "mortal_wound"])} />
    <${Toggle} ...${bind("auto_hit")} />
    <${Toggle} ...${bind("ignores_obscured")} />
    <${Toggle} label=${say("field.mortals", { on: `${mortals?.on ?? 6}${mortals?.unmodified ? "" : "+"}` })}
      value=${mortals} onChange=${(on) => setMortals(on ? { on: 6 } : null)} />
    ${
      mortals &&
      html`<${TextField} ...${bindMortals("count", 1)} />
        <${Toggle} ...${bindMortals("instead")} /><${Toggle} ...${bindMortals("unmodified")} />`
    }
  </div>`;
}

function WeaponEditor({ weapon, onChange, onRemove }) {
  const bind = binder(weapon, onChange);
  const { kind, shots } = typeOf(weapon);
  const kinds = Object.keys(KINDS).map((value) => ({
    value,
    label: t(`killteam.type.${value}`, { shots: "" }).trim(),
  }));
  const setKind = (next) =>
    onChange({ ...weapon, type: next === "melee" ? KINDS.melee : `${KINDS[next]} ${shots || 1}` });
  const ap = bind("ap", 0);
  return html`<div class="weapon-editor stack" role="group" aria-label=${weaponName(weapon)}>
    <div class="fields">
      <${TextField} label=${say("field.weapon")} value=${weapon.name} onChange=${(name) => onChange({ ...weapon, name: name || null })} />
      <${Select} label=${say("field.type")} value=${kind} options=${kinds} onChange=${setKind} />
      ${
        kind !== "melee" &&
        html`<${TextField} label=${say("field.shots")} value=${shots} placeholder="1, D6"
          onChange=${(next) => onChange({ ...weapon, type: `${KINDS[kind]} ${next}` })} />`
      }
      <${TextField} ...${bind("strength")} value=${strengthText(weapon.strength)} placeholder=${`4, +1, x2, ${say("user")}`} />
      ${typeof ap.value === "number" ? html`<${Stepper} ...${ap} min=${-6} max=${0} />` : html`<${TextField} ...${ap} />`}
      <${TextField} ...${bind("damage", 1)} placeholder="1, D3" />
    </div>
    <${Fold} title=${say("weapon_abilities")}><${WeaponAbilities} weapon=${weapon} onChange=${onChange} /><//>
    <${Button} kind="quiet" icon="trash" onClick=${onRemove}>${say("remove_weapon")}<//>
  </div>`;
}

export function ModelEditor({ model, onChange }) {
  const bind = binder(model, onChange);
  const weapons = model.weapons ?? [];
  const setWeapons = (next) => onChange({ ...model, weapons: next });
  // `skill` stands for both skills, so editing either parts them.
  const skills = {
    weapon_skill: model.weapon_skill ?? model.skill,
    ballistic_skill: model.ballistic_skill ?? model.skill,
  };
  const bindSkill = binder({ ...model, ...skills, skill: null }, onChange);
  const attacks = bind("attacks", 1);
  const editor = (weapon, at) => html`<${WeaponEditor} weapon=${weapon}
    onChange=${(next) => setWeapons(replaced(weapons, at, next))} onRemove=${() => setWeapons(without(weapons, at))} />`;
  return html`
    <div class="fields">
      <${TextField} wide ...${bind("name")} maxlength="200" />
      <${Need} ...${bindSkill("weapon_skill")} />
      <${Need} ...${bindSkill("ballistic_skill")} />
      <${Stepper} ...${bind("strength", 1)} min=${1} />
      <${Stepper} ...${bind("toughness")} min=${1} />
      <${Stepper} ...${bind("wounds")} min=${1} />
      ${typeof attacks.value === "number" ? html`<${Stepper} ...${attacks} />` : html`<${TextField} ...${attacks} />`}
      <${Stepper} ...${bind("leadership", 0)} />
      <${Need} ...${bind("save")} />
      <${Need} ...${bind("invulnerable")} />
      <${Need} ...${bind("ignore_wounds")} />
      ${["reanimation", "all_is_dust", "transhuman", "drone"].map((field) => html`<${Toggle} ...${bind(field)} />`)}
    </div>
    ${weapons.map(editor)}
    <${Button} icon="plus" onClick=${() => setWeapons([...weapons, newWeapon()])}>${say("add_weapon")}<//>`;
}
