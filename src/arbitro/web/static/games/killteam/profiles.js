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
  if (weapon.markerlight || weapon.afflicts) return typeText(weapon);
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

/** The weapons that it has as standard, which tell namesakes apart. Pistols seldom do, and grenades never. */
export function gearLine({ carried = [], weapons = [] }) {
  const carrying = (weapon) => carried.find((each) => each.name === weapon.name) ?? {};
  const is = (kind) => (weapon) => typeOf(weapon).kind === kind;
  const standard = weapons.filter(
    (each) => (each.name || !carried.length) && !carrying(each).optional && !is("grenade")(each),
  );
  standard.sort((a, b) => is("pistol")(a) - is("pistol")(b));
  return [...new Set(standard.map((each) => carrying(each).part_of ?? weaponName(each)))].join(", ");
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

const uncounted = ({ count: _, ...model }) => model;
/** The first model with each datasheet. */
export function distinct(models) {
  const sheets = models.map((model) => JSON.stringify(uncounted(model)));
  return models.filter((_, at) => sheets.indexOf(sheets[at]) === at);
}
export const sheetsOf = (models) => distinct(models).map(uncounted);

/** Those of these controls that are on or not 0, in words. */
export function inUse(controls) {
  const worded = ({ label, value, min }) =>
    typeof value === "number" ? `${label}: ${min < 0 && value > 0 ? "+" : ""}${value}` : label;
  return controls.filter((each) => each.value).map(worded);
}

/** The props that tie a control to one field of a record. With the record's `path`, an error shows beside it. */
export function binder(record, onChange, path) {
  return (field, otherwise) => ({
    label: say(`field.${field}`),
    value: record[field] ?? otherwise,
    field: path && `${path}.${field}`,
    onChange: (value) => onChange({ ...record, [field]: value }),
  });
}
