// The forms for a piece of terrain and for a unit.
import { Button, html, number, Segmented, Select, Stepper, TextField, Toggle } from "../../kit.js";
import {
  centres,
  enterable,
  extent,
  inRows,
  isOblong,
  minus,
  replaced,
  resized,
  shifted,
  sides,
  strength,
  tableSize,
  tidy,
  transports,
} from "./plane.js";
import { TroopFields, UNIT_KINDS } from "./troops.js";
import { choices, field, inches, say } from "./words.js";

export const KINDS = ["difficult", "impassable", "obstacle", "decorative", "ruin", "building"];
const MATERIALS = ["hut", "cabin", "brick", "concrete", "bunker"];
const STOREY = 3;

/** A name that nothing on the table has yet: the stem with a number, or if it may be `bare`, alone. */
export function freeName(table, stem, bare) {
  const taken = [...(table.terrain ?? []), ...table.units].map((each) => each.name);
  const names = Array.from({ length: taken.length + 1 }, (_, at) => (bare && !at ? stem : `${stem} ${at + 1}`));
  return names.find((name) => !taken.includes(name));
}

/** A piece of some kind, with only the fields that the kind has. */
export function asKind(table, { name, polygon, circle }, kind) {
  const piece = { name, kind, polygon, circle };
  if (kind === "building") return { ...piece, name: name ?? freeName(table, say("new_building")) };
  return kind === "ruin" ? { ...piece, floors: [STOREY] } : piece;
}

function RuinFields({ piece, set }) {
  const floors = piece.floors ?? [];
  const stack = (count, height) => set({ floors: Array.from({ length: count }, (_, at) => height * (at + 1)) });
  return html`
    <${Stepper} label=${say("floors")} value=${floors.length} max=${10} onChange=${(count) => stack(count, floors[0] ?? STOREY)} />
    <${Stepper} label=${say("storey")} value=${floors[0] ?? STOREY} min=${0.5} max=${20} step=${0.5} format=${inches}
      disabled=${!floors.length} onChange=${(height) => stack(floors.length, height)} />
    <${Toggle} label=${say("is_difficult")} value=${piece.difficult ?? true} onChange=${(difficult) => set({ difficult })} />`;
}

function BuildingFields({ piece, set, about }) {
  if (!piece.openings?.length) return null;
  return html`
    <${Select} label=${say("material")} value=${piece.material ?? "brick"} options=${choices(MATERIALS)}
      onChange=${(material) => set({ material, defence: undefined })} />
    <${Stepper} label=${field("defence")} value=${piece.defence ?? about?.defence ?? 1} min=${1} onChange=${(defence) => set({ defence })} />
    <${Stepper} label=${field("capacity")} value=${piece.capacity ?? about?.capacity ?? 1} min=${1} max=${2000}
      onChange=${(capacity) => set({ capacity })} />
    <${Button} onClick=${() => set({ openings: [] })}>${say("no_openings")}<//>`;
}

/** Where something is, in inches from the bottom left corner. */
function Place({ at, onChange }) {
  return ["from_left", "from_bottom"].map(
    (name, axis) =>
      html`<${Stepper} label=${say(name)} value=${at[axis]} min=${-600} max=${2000} decimal onChange=${(value) => onChange(replaced(at, axis, value))} />`,
  );
}

function Measures({ piece, onChange }) {
  const { at, size } = extent(piece);
  const length = (name, axis) => html`<${Stepper} label=${say(name)} value=${size[axis]} min=${0.1} max=${600} decimal
    onChange=${(value) => onChange(resized(piece, piece.circle ? [value, value] : replaced(size, axis, value)))} />`;
  return html`${(piece.circle ? ["diameter"] : ["across", "deep"]).map(length)}
    <${Place} at=${at} onChange=${(to) => onChange(shifted(piece, minus(to, at)))} />`;
}

export function PieceFields({ table, piece, survey, path, onChange }) {
  const set = (fields) => onChange({ ...piece, ...fields });
  const about = survey?.buildings.find((each) => each.building === piece.name);
  return html`<div class="fields">
    <${TextField} label=${field("name")} field=${`${path}.name`} value=${piece.name} optional maxlength="200" onChange=${(name) => set({ name })} />
    <${Select} label=${field("kind")} value=${piece.kind} options=${choices(KINDS)} onChange=${(kind) => onChange(asKind(table, piece, kind))} />
    <${Measures} piece=${piece} onChange=${onChange} />
    ${piece.kind === "ruin" && html`<${RuinFields} piece=${piece} set=${set} />`}
    ${piece.kind === "building" && html`<${BuildingFields} piece=${piece} set=${set} about=${about} />`}
  </div>`;
}

export function sideOptions(table) {
  const names = sides(table);
  return [...new Set([...names, say("side", { number: names.length + 1 }), say("side", { number: 2 })])].slice(
    0,
    names.length + (names.length ? 1 : 2),
  );
}

export function SideNames({ table, onChange }) {
  const rename = (from, to) => {
    const renamed = (side) => (side === from ? to : side);
    const units = table.units.map((unit) => ({ ...unit, side: renamed(unit.side) }));
    if (to.trim() && !sides(table).includes(to)) onChange({ ...table, sides: table.sides?.map(renamed), units });
  };
  return sides(table).map(
    (side, at) =>
      html`<${TextField} label=${say("side", { number: at + 1 })} value=${side} maxlength="200" onChange=${(name) => rename(side, name)} />`,
  );
}

/** The building or the transport that a unit is in. */
export function Whereabouts({ table, unit, path, onChange }) {
  const names = [...enterable(table), ...transports(table, unit)].map(({ name }) => name);
  const places = [{ value: null, label: say("outdoors") }, ...new Set([...names, unit.inside].filter(Boolean))];
  return (
    places.length > 1 &&
    html`<${Select} label=${field("inside")} field=${`${path}.inside`} value=${unit.inside ?? null} options=${places} onChange=${onChange} />`
  );
}

export function UnitFields({ table, unit, path, onChange }) {
  const set = (fields) => onChange({ ...unit, ...fields });
  const leader = unit.inside ? tableSize(table).map((size) => size / 2) : unit.models[0];
  const relaid = (fields, count = strength(unit)) => {
    const next = { ...unit, ...fields };
    onChange({ ...next, models: next.inside ? count : inRows(next, count, leader) });
  };
  // The models that are left stay where they were put.
  const resize = (count) =>
    count < centres(unit).length ? set({ models: unit.models.slice(0, count) }) : relaid({}, count);
  const stat = (name, fallback, limits) =>
    html`<${Stepper} label=${field(name)} field=${`${path}.${name}`} value=${unit[name] ?? fallback} ...${limits} onChange=${(value) => set({ [name]: value })} />`;
  const size = (label, value, base) =>
    html`<${Stepper} label=${label} value=${value} min=${5} max=${500} step=${5} onChange=${(mm) => relaid({ base: base(mm) })} />`;
  const become = (kind) =>
    kind === "armour" ? relaid({ kind, base: [60, 100] }, 1) : set({ kind, base: isOblong(unit) ? 25 : unit.base });
  const moveTo = (to) => set({ models: unit.models.map((model) => tidy(minus(model, minus(leader, to)))) });
  const shapes = [false, true].map((value) => ({ value, label: say(value ? "pen.box" : "pen.circle") }));
  return html`<div class="fields">
    <${TextField} label=${field("name")} field=${`${path}.name`} value=${unit.name} maxlength="200" onChange=${(name) => set({ name })} />
    <${Select} label=${field("side")} value=${unit.side} options=${sideOptions(table)} onChange=${(side) => set({ side })} />
    <${Select} label=${field("kind")} value=${unit.kind ?? "infantry"} options=${choices(UNIT_KINDS)} onChange=${become} />
    <${Stepper} label=${field("left")} value=${strength(unit)} min=${1} max=${60} onChange=${resize} />
    ${
      unit.kind === "armour" &&
      html`<${Segmented} label=${say("base_shape")} value=${isOblong(unit)} options=${shapes}
        onChange=${(oblong) => relaid({ base: oblong ? [60, 100] : 75 })} />`
    }
    ${
      isOblong(unit)
        ? [
            size(say("width"), unit.base[0], (mm) => [mm, unit.base[1]]),
            size(say("length"), unit.base[1], (mm) => [unit.base[0], mm]),
          ]
        : size(field("base"), unit.base ?? 25, (mm) => mm)
    }
    ${!unit.inside && html`<${Place} at=${tidy(leader)} onChange=${moveTo} />`}
    ${stat("suppression", 0)}${stat("floor", 0, { max: 10 })}
    ${stat("facing", 0, { min: -360, max: 720, step: 15, format: (degrees) => `${number(degrees)}°` })}
    ${stat("arc", 360, { min: 15, max: 360, step: 15, format: (degrees) => `${number(degrees)}°` })}
    <${Whereabouts} table=${table} unit=${unit} path=${path} onChange=${(inside) => relaid({ inside, floor: 0 })} />
  </div>
  <${TroopFields} unit=${unit} path=${path} onChange=${onChange} />`;
}
