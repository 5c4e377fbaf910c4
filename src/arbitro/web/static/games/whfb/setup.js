// The table of a new game, its sides and who starts.
import { Card, html, Problem, Readings, Segmented, Stepper, TextField, useState } from "../../kit.js";
import { LengthUnits, TableEditor } from "./editors.js";
import { asOther } from "./figures.js";
import { asOptions, field, say } from "./words.js";

const sideName = (at) => say("side_number", { number: at + 1 });

export const blank = ({ units, readings, last_turn, table }) => ({
  units,
  readings,
  last_turn,
  table: { size: table.size, terrain: [], units: [] },
});

export function Setup({ setup, onChange }) {
  const { table, units = "cm" } = setup;
  const listed = [...new Set([...(setup.sides ?? []), ...table.units.map((unit) => unit.side)])];
  const sides = [...listed, ...[0, 1].slice(listed.length).map(sideName)];
  const [clash, setClash] = useState(null);
  // With `sides` written down, a side outlives its last unit and keeps its place in the order.
  const set = (fields) => onChange({ ...setup, sides, ...fields });
  const rename = (at, name = sideName(at)) => {
    const taken = sides.some((side, each) => each !== at && side.toLowerCase() === name.toLowerCase());
    setClash(taken ? { field: `sides.${at}`, message: say("side_twice", { name }) } : null);
    if (taken) return;
    set({
      sides: sides.map((side, each) => (each === at ? name : side)),
      table: { ...table, units: table.units.map((unit) => (unit.side === sides[at] ? { ...unit, side: name } : unit)) },
    });
  };
  const convert = (converted) => {
    const placed = ({ at, move }, index) => ({ ...table.units[index], at, move });
    set({ units: converted.units, table: { ...converted.table, units: converted.table.units.map(placed) } });
  };
  return html`<div class="stack whfb">
    <${TableEditor} named table=${table} units=${units} sides=${asOptions(sides)} onChange=${(next) => set({ table: next })} />
    <${Card}>
      <div class="fields">
        ${sides.map(
          (
            side,
            at,
          ) => html`<${TextField} optional label=${sideName(at)} field=${`sides.${at}`} value=${side} maxlength="200"
            onChange=${(name) => rename(at, name)} />`,
        )}
        <${Segmented} label=${say("goes_first")} value=${sides[0]} options=${asOptions([...sides].sort())}
          onChange=${(first) => set({ sides: [...new Set([first, ...sides])] })} />
        <${Stepper} optional label=${field("last_turn")} field="last_turn" value=${setup.last_turn} min=${1} max=${1000}
          onChange=${(turn) => set({ last_turn: turn })} />
        <${LengthUnits} lengths=${{ units, table: { ...table, units: table.units.map((unit) => asOther(unit)) } }} onChange=${convert} />
      </div>
      <${Problem} error=${clash} />
    <//>
    <${Readings} value=${setup.readings} onChange=${(readings) => set({ readings })} />
  </div>`;
}
