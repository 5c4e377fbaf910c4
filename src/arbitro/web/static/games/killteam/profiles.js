// Datasheets as the API spells them, and as players read them.
import { t } from "../../kit.js";

export const say = (id, values) => t(`web-killteam.${id}`, values);

export const KINDS = {
  rapid_fire: "Rapid Fire",
  assault: "Assault",
  heavy: "Heavy",
  pistol: "Pistol",
  grenade: "Grenade",
  melee: "Melee",
};
// The server has limits of time and memory of its own, so the page may ask for more than the usual work.
export const EFFORT = 10;
// What a roll that cannot be made needs.
export const NEVER = 7;

export const need = (value) => Number.parseInt(value ?? NEVER, 10);
export const needText = (value) => (need(value) >= NEVER ? "–" : `${need(value)}+`);

export function typeOf(weapon) {
  const kind = Object.keys(KINDS).find((each) => weapon.type.startsWith(KINDS[each]));
  return { kind, shots: weapon.type.slice(KINDS[kind].length).trim() };
}

export const isMelee = (weapon) => typeOf(weapon).kind === "melee";
const typeText = (weapon) => t(`killteam.type.${typeOf(weapon).kind}`, typeOf(weapon));
export const weaponName = (weapon) => weapon.name || typeText(weapon);
export const strengthText = (strength) => (strength === "User" ? say("user") : strength);

export function weaponLine(weapon) {
  const { ap = 0, damage = 1 } = weapon;
  const strength = weapon.wounds_on ? "*" : strengthText(weapon.strength);
  return say("weapon_line", { type: typeText(weapon), strength, ap, damage });
}

export function profileLine(model) {
  return say("profile_line", {
    ws: needText(model.weapon_skill ?? model.skill),
    bs: needText(model.ballistic_skill ?? model.skill),
    toughness: model.toughness,
    save: needText(model.save) + (need(model.invulnerable) < NEVER ? ` ${needText(model.invulnerable)}+` : ""),
  });
}

/** The weapons that it has as standard, which tell namesakes apart; grenades seldom do. */
export function gearLine({ carried, weapons = [] }) {
  const grenades = weapons.filter((each) => typeOf(each).kind === "grenade").map((each) => each.name);
  const names = carried
    ?.filter((each) => !each.optional && !grenades.includes(each.name))
    .map((each) => each.part_of ?? each.name);
  return [...new Set(names ?? weapons.map(weaponName))].join(", ");
}

export const newWeapon = () => ({ type: "Rapid Fire 1", strength: 4 });

export function newModel() {
  const characteristics = { skill: 4, strength: 3, toughness: 3, wounds: 1, leadership: 6, save: 5 };
  return { name: say("new_model"), ...characteristics, weapons: [newWeapon()] };
}

export const replaced = (list, at, item) => list.map((each, place) => (place === at ? item : each));
export const without = (list, at) => list.filter((_, place) => place !== at);
export const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The props that tie a control to one field of a record. */
export function binder(record, onChange) {
  return (field, otherwise) => ({
    label: say(`field.${field}`),
    value: record[field] ?? otherwise,
    onChange: (value) => onChange({ ...record, [field]: value }),
  });
}
