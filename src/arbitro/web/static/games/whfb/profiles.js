// A unit's profile, equipment and rules, as players edit them.
import { Button, Fold, html, Notice, Select, Stepper, Tag, TextField, Toggle, t } from "../../kit.js";
import { length, say } from "./words.js";

const BASES = ["20×20", "25×25", "25×50", "40×40", "50×50", "50×100"];
const WEAPONS = ["hand", "two_hands", "halberd", "great", "flail", "morning_star", "lance", "spear", "pistol"];
const MISSILES = [
  ...["short_bow", "bow", "long_bow", "crossbow", "handgun", "pistol"],
  ...["sling", "javelin", "throwing_axe", "bolt_thrower"],
];
const BLOWS = ["weapon_skill", "strength", "initiative", "attacks"];
const CHARACTERISTICS = [
  ...["weapon_skill", "ballistic_skill", "strength", "toughness"],
  ...["wounds", "initiative", "attacks", "leadership"],
];
const MODEL_RULES = [
  ...["poison", "killing_blow", "armour_piercing", "flaming"],
  ...["always_first", "regeneration", "frenzy", "hatred", "fear", "terror"],
];
const TEMPERS = ["stubborn", "unbreakable", "undead", "cold_blooded", "immune_to_psychology", "stupidity"];
const UNIT_RULES = [...TEMPERS, "lance", "fast_cavalry", "skirmishers", "chariot", "scythes", "large_target"];
const BONUSES = ["hit", "shoot", "wound", "strength", "attacks", "save", "leadership", "result"];
const BOONS = ["reroll_hits", "reroll_wounds", "no_armour_save"];
// These are 1 unless given, and this is the least that each can be.
const LEAST = { wounds: 1, attacks: 0 };

const named = (name) => t(`whfb.troop.${name}`);
const option = (value) => ({ value, label: t(`whfb.gear.${value}`) });
const signed = (amount) => (amount > 0 ? `+${amount}` : String(amount));
const toRoll = (need) => (need > 6 ? t("whfb.gear.none") : `${need}+`);

const OF_A_HERO = [
  ...[
    ...CHARACTERISTICS,
    ...MODEL_RULES,
    ...TEMPERS,
    "name",
    "general",
    "size",
    "unit_strength",
    "mount",
    "save",
    "ward",
  ],
  ...["armour", "shield", "barding", "weapon", "weapons", "missile", "modifiers", "unapplied", "bears_on"],
];

/** A character who is a unit alone, as one of another unit's `heroes`. */
export const asHero = (unit) => ({
  ...Object.fromEntries(OF_A_HERO.filter((name) => name in unit).map((name) => [name, unit[name]])),
  battle_standard: Boolean(unit.bears_battle_standard),
});

/** Controls for the fields of `of`. A field that is switched off or cleared is left out. */
function controls(of, path, onChange) {
  const set = (name) => (value) => {
    const { [name]: _, ...rest } = of;
    onChange(value === undefined || value === false || value === "" ? rest : { ...rest, [name]: value });
  };
  const common = (name, label = name) => ({
    label: named(label),
    field: `${path}.${name}`,
    value: of[name],
    onChange: set(name),
  });
  return {
    set,
    common,
    characteristic: (name) =>
      name in LEAST
        ? html`<${Stepper} ...${common(name)} value=${of[name] ?? 1} min=${LEAST[name]} max=${100} />`
        : html`<${Stepper} optional max=${100} ...${common(name)} />`,
    roll: (name, needs, blank) => html`<${Select} ...${common(name)} value=${String(of[name] ?? "")}
      options=${[{ value: "", label: blank }, ...needs.map((need) => ({ value: String(need), label: toRoll(need) }))]}
      onChange=${(need) => set(name)(need && Number(need))} />`,
    stepper: (name, props) => html`<${Stepper} optional max=${100} ...${common(name)} ...${props} />`,
    toggle: (name, props) => html`<${Toggle} ...${common(name)} ...${props} />`,
    select: (name, values, usual, props) =>
      html`<${Select} ...${common(name)} value=${of[name] ?? usual} options=${values.map(option)} wide ...${props} />`,
  };
}

export function BaseField({ value = [20, 20], onChange }) {
  const base = value.join("×");
  return html`<${Select} label=${say("base")} value=${base} options=${[...new Set([...BASES, base])]}
    onChange=${(size) => onChange(size.split("×").map(Number))} />`;
}

/** A closed section says what is on inside it. */
function Section({ title, on = [], children }) {
  const heading = html`<span>${say(`army.${title}`)} ${on.map((name) => html`<${Tag}>${name}<//> `)}</span>`;
  return html`<${Fold} lazy title=${heading}>${children}<//>`;
}

function Steed({ mount, path, onChange }) {
  const { characteristic, toggle } = controls(mount, path, onChange);
  return html`<div class="fields">${BLOWS.map((name) => characteristic(name))}${toggle("poison")}</div>`;
}

function Effects({ modifiers, path, onChange }) {
  const { common, toggle, set } = controls(modifiers, path, onChange);
  const bonus = (name) => html`<${Stepper} ...${common(name, `bonus.${name}`)} min=${-10} max=${10} format=${signed}
    value=${modifiers[name] ?? 0} onChange=${(amount) => set(name)(amount || undefined)} />`;
  return html`<div class="fields">${BONUSES.map(bonus)}${BOONS.map((name) => toggle(name))}</div>`;
}

/** What a unit's rank and file and a character have alike. `rules` are the switches to offer. */
function Fighter({ fighter, rules, path, onChange }) {
  const { characteristic, roll, stepper, toggle, select, set } = controls(fighter, path, onChange);
  const { mount, modifiers = {}, unapplied = [], bears_on: topics = {} } = fighter;
  const arm = (weapon) =>
    onChange({ ...fighter, weapon, ...(fighter.weapons && { weapons: [...new Set([...fighter.weapons, weapon])] }) });
  const settle = (name) => {
    const { [name]: _, ...others } = topics;
    onChange({ ...fighter, unapplied: unapplied.filter((each) => each !== name), bears_on: others });
  };
  const worn = [fighter.weapon, fighter.missile, fighter.armour].filter((each) => each && each !== "none");
  const waiting = unapplied.filter((name) => topics[name]?.length !== 0);
  return html`<${Section} title="profile">
      <div class="fields">
        ${CHARACTERISTICS.map((name) => characteristic(name))}
        ${select("size", ["man", "ogre", "monster", "war_machine"], "man")}
        ${stepper("unit_strength", { min: 1, hint: say("army.worked_out") })}
      </div>
    <//>
    <${Section} title="equipment" on=${[...worn.map((each) => option(each).label), ...(fighter.shield ? [named("shield")] : [])]}>
      <div class="fields">
        ${select("weapon", WEAPONS, "hand", { onChange: arm })}
        ${select("missile", ["none", ...MISSILES], "none", { onChange: (missile) => set("missile")(missile === "none" ? "" : missile) })}
        ${select("armour", ["none", "light", "heavy"], "none")} ${toggle("shield")} ${toggle("barding")}
        ${roll("save", [7, 6, 5, 4, 3, 2, 1], say("army.by_equipment"))}
        ${roll("ward", [6, 5, 4, 3, 2], "–")}
        ${toggle("mount", { onChange: (on) => set("mount")(on && { weapon_skill: 3, strength: 3, initiative: 3 }) })}
      </div>
      ${mount && html`<h3>${mount.name ?? named("mount")}</h3><${Steed} mount=${mount} path=${`${path}.mount`} onChange=${set("mount")} />`}
    <//>
    <${Section} title="rules" on=${rules.filter((name) => fighter[name]).map(named)}>
      <div class="fields">${rules.map((name) => toggle(name))}</div>
    <//>
    <${Section} title="effects" on=${waiting}>
      <p class="muted">${say("army.effects_hint")}</p>
      ${waiting.map(
        (name) => html`<div class="row spread"><span>${name}</span>
          <${Button} icon="check" label=${say("army.entered", { name })} onClick=${() => settle(name)} /></div>`,
      )}
      <${Effects} modifiers=${modifiers} path=${`${path}.modifiers`} onChange=${set("modifiers")} />
    <//>`;
}

const resized = (unit, models) => ({ ...unit, models, ...(unit.frontage > models && { frontage: models }) });

/** A character is one of its unit's models, so the count follows. */
export const withHeroes = (unit, heroes) =>
  resized({ ...unit, heroes }, Math.max(1, unit.models + heroes.length - (unit.heroes?.length ?? 0)));

/** Those of the `characters` who are not yet in the unit. */
export const mayJoin = (unit, characters) =>
  characters.filter((hero) => hero && [unit, ...(unit.heroes ?? [])].every(({ name }) => name !== hero.name));

function Heroes({ unit, characters, path, onChange }) {
  const heroes = unit.heroes ?? [];
  const put = (next) => onChange(withHeroes(unit, next));
  const free = mayJoin(unit, characters);
  const alike = Object.fromEntries(CHARACTERISTICS.filter((name) => name in unit).map((name) => [name, unit[name]]));
  const offered = [...free, { name: say("army.new_hero", { number: heroes.length + 1 }), ...alike }];
  const options = [{ value: "", label: "–" }, ...offered.map(({ name }) => ({ value: name, label: name }))];
  return html`${heroes.map(
    (hero, at) => html`<${Fold} lazy title=${hero.name ?? say("army.new_hero", { number: at + 1 })}>
        <${Fighter} fighter=${hero} rules=${["general", "battle_standard", ...MODEL_RULES]} path=${`${path}.heroes.${at}`}
          onChange=${(next) => put(heroes.with(at, next))} />
        <${Button} kind="danger" icon="trash" onClick=${() => put(heroes.toSpliced(at, 1))}>${say("army.leave")}<//>
      <//>`,
  )}
    <${Select} wide label=${say("army.join")} value="" options=${options}
      onChange=${(name) => name && put([...heroes, offered.find((hero) => hero.name === name)])} />`;
}

/**
 * All of a troop. `army` says what its file left in doubt, and offers its characters unless `characters` does.
 * With `bare`, the name, models, frontage, Movement and base are left to the caller.
 */
export function UnitEditor({ unit, army, characters, units, path, bare, onChange }) {
  const { stepper, toggle, set } = controls(unit, path, onChange);
  const champion = controls(unit.champion === true ? {} : (unit.champion ?? {}), `${path}.champion`, set("champion"));
  const notes = army?.details[army.units.findIndex(({ name }) => name === unit.name)]?.notes ?? [];
  const resize = (models) => onChange(resized(unit, models));
  const command = ["standard", "musician", "champion"].filter((name) => unit[name]).map(named);
  const roles = unit.character ? ["general", "bears_battle_standard"] : [];
  return html`<div class="stack">
    ${notes.length > 0 && html`<${Notice}>${notes.map((note) => html`<p>${note}</p>`)}<//>`}
    ${
      !bare &&
      html`<div class="fields">
        <${TextField} optional wide label=${named("name")} field=${`${path}.name`} value=${unit.name} maxlength="200" onChange=${set("name")} />
        ${stepper("models", { optional: false, min: 1, max: 1000, onChange: resize })}
        ${stepper("frontage", { min: 1, max: unit.models })}
        ${stepper("move", { min: 1, decimal: true, format: (amount) => length(amount, units) })}
        <${BaseField} value=${unit.base} onChange=${set("base")} />
      </div>`
    }
    <${Fighter} fighter=${unit} rules=${[...roles, ...MODEL_RULES, ...UNIT_RULES]} path=${path} onChange=${onChange} />
    <${Section} title="leaders" on=${[...command, ...(unit.heroes ?? []).map(({ name }) => name ?? named("character"))]}>
      <div class="fields">
        ${toggle("standard")} ${toggle("musician")} ${toggle("champion", { onChange: (on) => set("champion")(on && {}) })}
        ${toggle("character")}
      </div>
      ${
        unit.champion &&
        html`<h3>${unit.champion.name ?? named("champion")}</h3>
        <div class="fields">${BLOWS.map((name) => champion.stepper(name))}</div>`
      }
      <${Heroes} unit=${unit} characters=${characters ?? army?.details.map(({ hero }) => hero) ?? []} path=${path} onChange=${onChange} />
    <//>
  </div>`;
}
