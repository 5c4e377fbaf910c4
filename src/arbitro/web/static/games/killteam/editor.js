// Typing in a model's datasheet.
import { Button, Fold, html, Select, Stepper, TextField, t } from "../../kit.js";
import { Abilities, Control, useAbilities } from "./abilities.js";
import { OwnAbilities } from "./own.js";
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

/** A number to roll. Stepping past 6+, or clearing it, leaves none. */
export function Need({ value, onChange, ...rest }) {
  return html`<${Stepper} optional ...${rest} value=${need(value)} min=${2} max=${NEVER} format=${needText}
    onChange=${(next) => onChange(next === NEVER ? undefined : next)} />`;
}

function WeaponEditor({ weapon, copies, path, listed, onChange, onCopies, onRemove }) {
  const bind = binder(weapon, onChange, path);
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
      <${TextField} optional ...${bind("name")} label=${say("field.weapon")} />
      <${Select} label=${say("field.type")} value=${kind} options=${kinds} onChange=${setKind} />
      ${
        kind !== "melee" &&
        html`<${TextField} ...${bind("type")} label=${say("field.shots")} value=${shots} placeholder="1, D6"
          onChange=${(next) => onChange({ ...weapon, type: `${KINDS[kind]} ${next}` })} />`
      }
      <${TextField} ...${bind("strength")} value=${strengthText(weapon.strength)} placeholder=${`4, +1, x2, ${say("user")}`} />
      ${typeof ap.value === "number" ? html`<${Stepper} ...${ap} min=${-6} max=${0} />` : html`<${TextField} optional ...${ap} />`}
      <${TextField} optional ...${bind("damage", 1)} placeholder="1, D3" />
      ${weapon.name && onCopies && html`<${Stepper} label=${say("copies")} value=${copies} min=${1} max=${50} onChange=${onCopies} />`}
    </div>
    <${Abilities} listed=${listed} title=${say("weapon_abilities")} owners=${["weapon"]} record=${weapon} path=${path}
      onChange=${onChange} />
    <${Button} kind="quiet" icon="trash" onClick=${onRemove}>${say("remove_weapon")}<//>
  </div>`;
}

/** Weapons besides those that a file gives a model. */
export function AddedWeapons({ listed, weapons = [], path, onChange }) {
  const editor = (weapon, at) => html`<${WeaponEditor} weapon=${weapon} path=${`${path}.${at}`} listed=${listed}
    onChange=${(next) => onChange(replaced(weapons, at, next))} onRemove=${() => onChange(without(weapons, at))} />`;
  return html`${weapons.map(editor)}
    <${Button} icon="plus" onClick=${() => onChange([...weapons, newWeapon()])}>${say("add_weapon")}<//>`;
}

/** As the options of a list. */
export function specialismsIn({ answer }) {
  const all = answer?.result.ability.find(({ field }) => field === "specialism").schema.oneOf ?? [];
  return all.map(({ const: value, title: label }) => ({ value, label }));
}

function InTheTeam({ listed, model, bind }) {
  return html`<${Fold} lazy title=${say("in_the_team")}>
    <div class="fields">
      <${Select} ...${bind("specialism", null)} options=${[{ value: null, label: "–" }, ...specialismsIn(listed)]} />
      ${model.specialism && html`<${Stepper} ...${bind("level", 1)} min=${1} max=${4} />`}
      <${Stepper} optional ...${bind("points")} label=${say("field.cost")} max=${10000} />
      <${Stepper} optional ...${bind("max")} min=${1} />
      <${Control} ...${bind("keywords")} schema=${{ items: {} }} />
    </div>
  <//>`;
}

/**
 * `path` is the model's place in the question, setup or action, by which an error finds its field.
 * A model that is picked `fromFile` gets its name, and new weapons and abilities, elsewhere.
 */
export function ModelEditor({ model, path, fromFile, onChange }) {
  const listed = useAbilities();
  const bind = binder(model, onChange, path);
  const { weapons = [], carried = [] } = model;
  // `skill` stands for both skills, so editing either parts them.
  const skills = {
    weapon_skill: model.weapon_skill ?? model.skill,
    ballistic_skill: model.ballistic_skill ?? model.skill,
  };
  const bindSkill = binder({ ...model, ...skills, skill: undefined }, onChange, path);
  const attacks = bind("attacks", 1);
  const editor = (weapon, at) => {
    // How a weapon is carried goes by its name, so it follows a new one.
    const place = carried.findIndex((each) => each.name === weapon.name);
    const carrying = (fields) => {
      if (!fields.name) return without(carried, place);
      return place < 0 ? [...carried, fields] : replaced(carried, place, { ...carried[place], ...fields });
    };
    const edit = (next) => {
      const renamed = place >= 0 && { carried: carrying({ name: next.name }) };
      onChange({ ...model, ...renamed, weapons: replaced(weapons, at, next) });
    };
    return html`<${WeaponEditor} weapon=${weapon} copies=${carried[place]?.copies ?? 1} path=${`${path}.weapons.${at}`}
      listed=${listed} onChange=${edit} onCopies=${(copies) => onChange({ ...model, carried: carrying({ name: weapon.name, copies }) })}
      onRemove=${() => onChange({ ...model, weapons: without(weapons, at), carried: without(carried, place) })} />`;
  };
  return html`<div class="stack" aria-busy=${listed.busy}>
    <div class="fields">
      ${!fromFile && html`<${TextField} wide optional ...${bind("name")} maxlength="200" />`}
      <${Stepper} optional ...${bind("move")} />
      <${Need} ...${bindSkill("weapon_skill")} />
      <${Need} ...${bindSkill("ballistic_skill")} />
      <${Stepper} optional ...${bind("strength")} min=${1} />
      <${Stepper} ...${bind("toughness")} min=${1} />
      <${Stepper} ...${bind("wounds")} min=${1} />
      ${typeof attacks.value === "number" ? html`<${Stepper} ...${attacks} />` : html`<${TextField} optional ...${attacks} />`}
      <${Stepper} optional ...${bind("leadership")} />
      <${Need} ...${bind("save")} />
    </div>
    <${Abilities} listed=${listed} title=${say("model_abilities")} owners=${["attacker", "target"]} record=${model}
      path=${path} onChange=${onChange} />
    ${
      !fromFile &&
      html`<${OwnAbilities} tactics listed=${listed} title=${say("other_abilities")} abilities=${model.abilities}
        path=${`${path}.abilities`} onChange=${(abilities) => onChange({ ...model, abilities })} />`
    }
    <${InTheTeam} listed=${listed} model=${model} bind=${bind} />
    ${weapons.map(editor)}
    ${!fromFile && html`<${Button} icon="plus" onClick=${() => onChange({ ...model, weapons: [...weapons, newWeapon()] })}>${say("add_weapon")}<//>`}
  </div>`;
}
