// A quick ruling: a unit's move or charge, on open ground or on a table, or a combat or a volley.
import {
  Button,
  Card,
  html,
  Readings,
  Segmented,
  StartGame,
  UndoRedo,
  useEffect,
  useLinked,
  useUndo,
} from "../../kit.js";
import { Charge } from "./charge.js";
import { Fight } from "./dice/fight.js";
import { Shooting } from "./dice/shooting.js";
import { freeName, LengthUnits, TableEditor, UnitFields } from "./editors.js";
import { profile, useFigures } from "./figures.js";
import { Manoeuvre, MODES, Modes, NO_MOVE, tab } from "./manoeuvre.js";
import { Regiment, sideClass } from "./scenery.js";
import { say } from "./words.js";

// Each example has its own Movement in both editions.
const EXAMPLES = {
  infantry: { models: 20, frontage: 5, command: 3, base: [20, 20], move: { cm: 10, in: 4 } },
  knights: { models: 8, frontage: 4, command: 3, base: [25, 50], move: { cm: 18, in: 7 } },
  lance: { models: 9, frontage: 3, command: 3, base: [25, 50], lance: true, move: { cm: 20, in: 8 } },
  monsters: { models: 3, frontage: 3, base: [40, 40], move: { cm: 15, in: 6 } },
};
const example = (name, units) => ({ ...EXAMPLES[name], move: EXAMPLES[name].move[units] });

function firstTable(units) {
  const step = units === "in" ? 4 : 10;
  const terrain = [{ kind: "impassable", circle: [6.5 * step, 4.2 * step, 0.5 * step] }];
  return { at: [6 * step, 3 * step], table: { size: [12 * step, 9 * step], terrain, units: [] } };
}

/** The setup of a saved game on this table, in which every unit has a name and the player's side starts. */
function asSetup(table, units, readings) {
  const named = [];
  for (const [at, unit] of table.units.entries()) {
    const name = unit.name ?? freeName([...table.units, ...named], at + 1);
    named.push({ ...unit, name, side: say("side_number", { number: unit.side === "friend" ? 1 : 2 }) });
  }
  return { units, readings, table: { ...table, units: named } };
}

/** `scene` is the player's `unit`, and the `table` of everything else. */
function TableTab({ scene, units, readings, onChange }) {
  const { unit, table } = scene;
  const history = useUndo(scene, onChange);
  const lay = ({ at, table: next }) => history.set({ unit: { ...unit, at, facing: 0 }, table: next });
  if (!table) {
    return html`<${Card} tools=${history.canUndo && html`<${UndoRedo} history=${history} />`}>
      <p>${say("no_table")}</p>
      <${Button} kind="primary" icon="plus" onClick=${() => lay(firstTable(units))}>${say("lay_table")}<//>
    <//>`;
  }
  const whole = { ...table, units: [{ ...unit, side: "friend" }, ...table.units] };
  const edit = ({ units: [{ side, ...own }, ...rest], ...next }) =>
    history.set({ unit: own, table: { ...next, units: rest } });
  const sides = ["friend", "enemy"].map((value) => ({ value, label: say(`side.${value}`) }));
  return html`<${TableEditor} units=${units} sides=${sides} kept=${1} table=${whole} onChange=${edit}
    tools=${html`<${UndoRedo} history=${history} />`}>
    <${StartGame} setup=${asSetup(whole, units, readings)} />
    <${Button} onClick=${() => lay({ at: [0, 0], table: null })}>${say("open_ground")}<//>
  <//>`;
}

/** The screen opens on the charge. A link with a unit or a move and no tab opens on Orders, so ours name their tab. */
function useMode() {
  const kept = ["unit", "units", "table", "move", "readings"].map((name) => useLinked(name)[0]);
  const entered = kept.some((each) => each !== undefined);
  const [mode, setMode] = useLinked("mode", entered ? "orders" : "charge");
  useEffect(() => {
    if (entered) setMode(mode);
  }, [entered]);
  return [mode, setMode];
}

export function Quick() {
  const [unit, setUnit] = useLinked("unit", example("infantry", "cm"));
  const [units, setUnits] = useLinked("units", "cm");
  const [table, setTable] = useLinked("table", null);
  const [move, setMove] = useLinked("move", NO_MOVE);
  const [mode, setMode] = useMode();
  const [readings, setReadings] = useLinked("readings", {});
  const { figures } = useFigures(table?.units.length && mode !== "table" ? table : null, units);

  const setScene = (scene) => {
    // A goal on open ground is no place on a table, nor the other way round.
    if (!scene.table !== !table) setMove({ ...move, goal: null });
    setUnit(scene.unit);
    setTable(scene.table);
  };
  const become = (name) => {
    setUnit({ name: unit.name, at: unit.at, facing: unit.facing, ...example(name, units) });
    setMove({ ...move, goal: move.goal && { ...move.goal, frontage: EXAMPLES[name].frontage } });
  };
  const convert = (converted) => {
    setUnits(converted.units);
    setUnit(converted.unit);
    setTable(converted.table ?? null);
    setMove({ ...move, orders: converted.orders, goal: converted.goal ?? move.goal });
  };
  const lengths = { units, unit, table, orders: move.orders, goal: move.goal?.at ? move.goal : null };
  const others = table?.units.map(
    (each, at) =>
      figures[at] &&
      html`<${Regiment} figure=${figures[at]} name=${each.name} class=${sideClass(each.side === "enemy" ? 1 : 2)} />`,
  );
  const moving = MODES.includes(mode);
  const tabs = [
    ...["charge", "fight", "shoot"].map(tab),
    { ...tab("move"), value: moving ? mode : MODES[0] },
    tab("table"),
  ];
  const yours = html`<${Card} title=${say("yours")}>
    <div class="row">
      ${Object.keys(EXAMPLES).map((name) => html`<${Button} onClick=${() => become(name)}>${say(`example.${name}`)}<//>`)}
    </div>
    <div class="fields">
      <${UnitFields} path="unit" unit=${unit} units=${units} onChange=${setUnit} />
      <${LengthUnits} lengths=${lengths} onChange=${convert} />
    </div>
  <//>`;
  const withDice = { fight: Fight, shoot: Shooting }[mode];
  const screens = {
    table: html`<${TableTab} scene=${{ unit, table }} units=${units} readings=${readings} onChange=${setScene} />`,
    charge: html`<${Charge} ...${{ unit, units, table, readings, others }} onUnit=${setUnit}>${yours}<//>`,
  };
  return html`<div class="stack whfb">
    <${Segmented} label=${say("tabs")} hideLabel value=${mode} options=${tabs} onChange=${setMode} />
    ${moving && html`<${Modes} mode=${mode} onMode=${setMode} />`}
    ${
      (withDice ? html`<${withDice} />` : screens[mode]) ??
      html`<${Manoeuvre} question=${{ unit: profile(unit), units, table, readings }} size=${table?.size} others=${others}
        mode=${mode} onMode=${setMode} move=${move} onChange=${setMove}>${yours}<//>`
    }
    ${!withDice && html`<${Readings} value=${readings} onChange=${setReadings} />`}
  </div>`;
}
