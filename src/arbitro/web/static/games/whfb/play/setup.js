// A new game: its armies, whether it has a map, and who starts.
import {
  Button,
  Card,
  Dialog,
  html,
  Problem,
  Readings,
  Segmented,
  Select,
  Stepper,
  TextField,
  Toggle,
  useState,
} from "../../../kit.js";
import { ArmyLoader, regimentsOf, useArmy } from "../armies.js";
import { LengthUnits, TableEditor } from "../editors.js";
import { asOther } from "../figures.js";
import { tidy } from "../plane.js";
import { asOptions, field, mark, say } from "../words.js";
import { UnitList } from "./lists.js";

const MILLIMETRES = { cm: 10, in: 25.4 };
const USUAL_SIZE = { cm: [180, 120], in: [72, 48] };

const sideName = (at) => say("side_number", { number: at + 1 });
const isAmong = (names, name) => names.some((each) => each.toLowerCase() === name.toLowerCase());
const unlike = (names, name, number = 1) => {
  const tried = number > 1 ? `${name} (${number})` : name;
  return isAmong(names, tried) ? unlike(names, name, number + 1) : tried;
};
const hasMap = ({ table }) => Boolean(table.units[0]?.at ?? (!table.units.length && table.size));

export const blank = ({ units, readings, last_turn, table }) => ({
  units,
  readings,
  last_turn,
  table: { size: table.size, terrain: [], units: [] },
});

/** Units that have no place yet are lined up along their side's edge, to be dragged from there. */
function deployed({ size, ...table }, sides, units) {
  const [width, depth] = size ?? USUAL_SIZE[units];
  const gap = 20 / MILLIMETRES[units];
  const lines = sides.map(() => ({ x: gap, back: gap, deepest: 0 }));
  const place = (unit) => {
    const side = Math.max(0, sides.indexOf(unit.side));
    const line = lines[side];
    const [each, rank] = (unit.base ?? [20, 20]).map((length) => length / MILLIMETRES[units]);
    const [wide, deep] = [each * unit.frontage, rank * Math.ceil(unit.models / unit.frontage)];
    if (line.x + wide > width) Object.assign(line, { x: gap, back: line.back + line.deepest + gap, deepest: 0 });
    const [x, y] = [line.x + wide / 2, line.back + deep];
    Object.assign(line, { x: line.x + wide + gap, deepest: Math.max(line.deepest, deep) });
    return { ...unit, at: tidy([x, side % 2 ? depth - y : y]), facing: side % 2 ? 180 : 0 };
  };
  return { ...table, size: [width, depth], units: table.units.map((unit) => (unit.at ? unit : place(unit))) };
}

/** One side: its name, the army that it takes its units from, and with no map the units themselves. */
function Army({ at, side, setup, onRename, onMuster, onTable }) {
  const { table, units = "cm" } = setup;
  const [army, setArmy] = useArmy(at);
  const [loading, setLoading] = useState(false);
  const take = (next, notes) => {
    setArmy(next);
    if (!next.catalogue) onMuster(regimentsOf(next, units), next.name);
    if (notes.length === 0) setLoading(false);
  };
  const listed = (army?.units ?? []).map(({ name }, place) => ({ value: String(place), label: name }));
  return html`<${Card} class="army">
    <${TextField} optional label=${sideName(at)} field=${`sides.${at}`} value=${side} maxlength="200" onChange=${onRename} />
    <div class="row fill">
      <${Button} icon="upload" onClick=${() => setLoading(true)}>${say("turn.load")}<//>
      ${army && !army.catalogue && html`<${Button} onClick=${() => take(army, [])}>${say("turn.use", { name: army.name })}<//>`}
    </div>
    ${!hasMap(setup) && html`<${UnitList} table=${table} side=${side} units=${units} army=${army} onChange=${onTable} />`}
    ${
      army &&
      html`<${Select} label=${say("turn.add_from", { name: army.name })} value="" options=${[{ value: "", label: "–" }, ...listed]}
        onChange=${(place) => place && onMuster([regimentsOf(army, units)[place]])} />`
    }
    ${loading && html`<${Dialog} light title=${side} onClose=${() => setLoading(false)}><${ArmyLoader} at=${at} onArmy=${take} /><//>`}
  <//>`;
}

export function Setup({ setup, onChange }) {
  const { table, units = "cm" } = setup;
  const mapped = hasMap(setup);
  const listed = [...new Set([...(setup.sides ?? []), ...table.units.map((unit) => unit.side)])];
  const sides = [...listed, ...[0, 1].slice(listed.length).map(sideName)];
  const [clash, setClash] = useState(null);
  // With `sides` written down, a side outlives its last unit and keeps its place in the order.
  const set = (fields) => onChange({ ...setup, sides, ...fields });
  const setTable = (next) => set({ table: next });
  const rename = (at, name = sideName(at)) => {
    const taken = isAmong(sides.toSpliced(at, 1), name);
    setClash(taken ? { field: `sides.${at}`, message: say("side_twice", { name }) } : null);
    if (taken) return;
    set({
      sides: sides.with(at, name),
      table: { ...table, units: table.units.map((unit) => (unit.side === sides[at] ? { ...unit, side: name } : unit)) },
    });
  };
  // A whole army, which has a `name`, takes the place of the side's units.
  const muster = (at, regiments, name) => {
    const side = name ? unlike(sides.toSpliced(at, 1), name) : sides[at];
    const all = table.units.filter((unit) => !name || unit.side !== sides[at]);
    const names = () => all.map((unit) => unit.name);
    for (const unit of regiments) all.push({ ...unit, side, name: unlike(names(), unit.name) });
    const [order, next] = [sides.with(at, side), { ...table, units: all }];
    set({ sides: order, table: mapped ? deployed(next, order, units) : next });
  };
  const switchMap = (on) =>
    setTable(on ? deployed(table, sides, units) : { units: table.units.map(({ at, facing, ...unit }) => unit) });
  const convert = (converted) => {
    const placed = ({ at, move }, index) => ({ ...table.units[index], move, ...(mapped && { at }) });
    set({
      units: converted.units,
      table: { ...(mapped && converted.table), units: converted.table.units.map(placed) },
    });
  };
  const lengths = { units, table: { ...table, units: table.units.map((unit) => asOther({ at: [0, 0], ...unit })) } };
  const ways = [false, true].map((value) => ({ value, label: say(value ? "turn.with_map" : "turn.no_map") }));
  return html`<div class="stack whfb">
    <${Card}>
      <${Segmented} label=${say("turn.map")} hideLabel value=${mapped} options=${ways} onChange=${switchMap} />
      <p class="muted">${say(mapped ? "turn.with_map_hint" : "turn.no_map_hint")}</p>
      <${LengthUnits} lengths=${lengths} onChange=${convert} />
    <//>
    <div class="columns">
      ${sides.map(
        (side, at) => html`<${Army} ...${{ at, side, setup }} onRename=${(name) => rename(at, name)}
          onMuster=${(regiments, name) => muster(at, regiments, name)} onTable=${setTable} />`,
      )}
    </div>
    <${Problem} error=${clash} />
    ${mapped && html`<${TableEditor} named table=${table} units=${units} sides=${asOptions(sides)} onChange=${setTable} />`}
    <${Card}>
      <div class="fields">
        <${Segmented} label=${say("goes_first")} value=${sides[0]} options=${asOptions([...sides].sort())}
          onChange=${(first) => set({ sides: [...new Set([first, ...sides])] })} />
        <${Stepper} optional label=${field("last_turn")} field="last_turn" value=${setup.last_turn} min=${1} max=${1000}
          onChange=${(turn) => set({ last_turn: turn })} />
        ${mapped && html`<${Toggle} label=${mark("measure_first")} value=${setup.measure_first} onChange=${(on) => set({ measure_first: on })} />`}
      </div>
    <//>
    <${Readings} value=${setup.readings} onChange=${(readings) => set({ readings })} />
  </div>`;
}
