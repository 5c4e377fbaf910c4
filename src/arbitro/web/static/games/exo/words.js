// The words that the server's forms take, and how to show them.
import { capital, html, Segmented, Select, t, valueName } from "../../kit.js";

export const DISTANCES = ["zero", "short", "medium", "long", "very_long"];
export const SITUATIONS = ["very_favourable", "favourable", "even", "unfavourable"];
export const LOCATIONS = ["cabin", "structure", "weapons", "cargo", "engines"];
export const WEAPONS = ["antipersonnel", "light", "heavy", "torpedo"];
export const SYSTEMS = ["weapons", "armour", "engines", "life_support"];
export const POSTS = ["pilot", "quarters", "captain", "navigator", "sensors", "medic", "engineer", "technician"];
export const BODY = ["head", "chest", "abdomen", "arms", "legs"];
export const CONDITIONS = ["debris", "radiation", "planet"];
export const SKILLS = [
  ...["pilot", "weapons_operator", "sensors", "command", "tactics", "astrography", "drives_operator", "armament"],
  ...["drives", "robotics", "auxiliary_systems", "sensors_technician", "auxiliary_operator", "run", "jump", "zero_g"],
  ...["support_weapons", "medicine"],
];

export { capital };
export const word = (value) => capital(valueName("exo", value));
export const field = (name) => t(`exo.field.${name}`);
export const deedName = (deed) => t(`exo.deed.${deed}`);
export const skillName = (skill) => t(`exo.skill.${skill}`);
export const signed = (value) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));

/** A control's props for each field of a record, which errors place at `path`. One left `undefined` is dropped. */
export const binder = (record, onChange, path) => (name, usual) => ({
  field: path && `${path}.${name}`,
  value: record[name] ?? usual,
  onChange: (value) => onChange(without({ ...record, [name]: value }, value === undefined && name)),
});

export const without = (record, name) => Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
export const toggled = (list, item, on) => [...list.filter((each) => each !== item), ...(on ? [item] : [])];
export const replaced = (list, at, item) => list.flatMap((each, place) => (place === at ? (item ?? []) : [each]));

/** A list of `words` to choose from, after the option `none` if there is one. */
export function Pick({ words, name = word, none, ...rest }) {
  const options = words.map((value) => ({ value, label: name(value) }));
  return html`<${Select} options=${none ? [{ value: undefined, label: none }, ...options] : options} ...${rest} />`;
}

export function Switch({ words, name = word, ...rest }) {
  return html`<${Segmented} options=${words.map((value) => ({ value, label: name(value) }))} ...${rest} />`;
}
