// Drawing terrain and placing units.
import {
  Board,
  Button,
  Card,
  Draggable,
  Fold,
  html,
  Problem,
  Segmented,
  Select,
  Stepper,
  Toggle,
  useAnswer,
  useBoard,
  useState,
} from "../../kit.js";
import { ArmyPicker, Guesses } from "./armies.js";
import { asKind, freeName, KINDS, PieceFields, SideNames, sideOptions, UnitFields } from "./fields.js";
import { Roster } from "./panels.js";
import {
  apart,
  centres,
  inRows,
  minus,
  onOutline,
  PENS,
  pieceCentre,
  plus,
  replaced,
  reshaped,
  shifted,
  tableSize,
  tidy,
  withUnits,
} from "./plane.js";
import { useRuler } from "./ruler.js";
import { Base, Bases, Grip, Hatches, Legend, Links, layered, Names, Piece, pieceName, sideClass } from "./scenery.js";
import { choices, field, inches, say } from "./words.js";

const options = (prefix, values) => values.map((value) => ({ value, label: say(`${prefix}.${value}`) }));
// A tap draws what a stroke through these offsets would, so that a keyboard can draw too.
const TAP_STROKE = [
  [0, 0],
  [4, 0],
  [4, 3],
  [0, 3],
];

function Handles({ piece, onChange }) {
  const radius = 5 * useBoard().pixel;
  const centre = pieceCentre(piece);
  const corners = piece.polygon ?? [plus(centre, [piece.circle[2], 0])];
  const outline = (at, to) =>
    piece.circle ? PENS.circle([centre, to]) : { polygon: replaced(piece.polygon, at, tidy(to)) };
  return corners.map(
    (corner, at) => html`<${Draggable} key=${at} at=${corner} step=${0.25} label=${say("corner", { number: at + 1 })}
      onMove=${(to) => onChange(reshaped(piece, outline(at, to)))}>
      <circle class="handle" cx=${corner[0]} cy=${corner[1]} r=${radius} />
    <//>`,
  );
}

function Figure({ table, unit, selected, single, onPick, onChange }) {
  const side = sideClass(table, unit);
  if (selected && single) {
    const move = (model, to) => onChange({ ...unit, models: replaced(unit.models, model, tidy(to)) });
    return unit.models.map(
      (
        at,
        model,
      ) => html`<${Draggable} key=${model} at=${at} step=${0.25} class=${side} onMove=${(to) => move(model, to)}
        label=${say(model ? "model" : "leader", { name: unit.name, model })}>
        <${Base} unit=${unit} at=${at} leader=${!model} />
      <//>`,
    );
  }
  const by = (to) => tidy(minus(to, unit.models[0]));
  const move = (to) => onChange({ ...unit, models: unit.models.map(([x, y]) => [x + by(to)[0], y + by(to)[1]]) });
  return html`<${Draggable} at=${unit.models[0]} step=${0.5} class=${side} label=${say("on_table", unit)} selected=${selected}
    onTap=${onPick} onMove=${move}><${Grip} unit=${unit} at=${unit.models} /><${Bases} unit=${unit} /><//>`;
}

function TableFields({ table, onChange }) {
  const size = tableSize(table);
  return html`<div class="fields">
    ${["table_width", "table_depth"].map(
      (
        name,
        axis,
      ) => html`<${Stepper} label=${say(name)} value=${size[axis]} min=${6} max=${600} step=${6} format=${inches} field=${`size.${axis}`}
        onChange=${(length) => onChange({ ...table, size: replaced(size, axis, length) })} />`,
    )}
    <${SideNames} table=${table} onChange=${onChange} />
    <${Button} kind="danger" icon="erase" onClick=${() => onChange({ size, terrain: [], units: [] })}>${say("clear")}<//>
  </div>`;
}

/** What is wrong with the table, and a way to the piece or the unit at fault. */
function Trouble({ table, error, picked, pick }) {
  const [, list, at] = /(terrain|units)\.(\d+)/.exec(error?.field) ?? [];
  const thing = table[list]?.[at];
  return html`<${Problem} error=${error} />
    ${
      thing &&
      thing !== picked &&
      html`<${Button} icon="edit" onClick=${() => pick(list, Number(at))}>${say("mend", { name: pieceName(thing) })}<//>`
    }`;
}

export function Editor({ table: given, onChange }) {
  const table = { ...given, terrain: given.terrain ?? [] };
  const [tool, setTool] = useState("pick");
  const [pen, setPen] = useState({ kind: "difficult", shape: "box", count: 5 });
  const [stroke, setStroke] = useState([]);
  const [held, setPicked] = useState({});
  // Another phone may take a unit off the list, so the one in hand is followed by its name.
  const strayed = held.list === "units" && table.units[held.at]?.name !== held.name;
  const picked = strayed ? { ...held, at: table.units.findIndex(({ name }) => name === held.name) } : held;
  const { answer, error, busy } = useAnswer({ ask: "warpath.table", table });
  const ruler = useRuler(table);
  const thing = table[picked.list]?.[picked.at];
  const sides = [...new Set([...sideOptions(table), ...(pen.troop ? [pen.army] : [])])];
  const side = sides.includes(pen.side) ? pen.side : sides[0];
  // An army keeps to the side that it was last put on, and at first has one of its own name.
  const takeTroop = ([{ troop, notes }], army) =>
    setPen({ ...pen, troop, notes, army, side: pen.sideOf?.[army] ?? army, count: troop.models });

  const pick = (list, at, { name } = table[list][at]) => {
    setPicked({ ...(list === picked.list && at === picked.at && picked), list, at, name });
    setTool("pick");
  };
  const put = (list, at, next) => {
    const { name } = table[list][at] ?? {};
    // Those inside a building or a transport follow its name.
    const follow = (unit) => (name && next.name && unit.inside === name ? { ...unit, inside: next.name } : unit);
    const things = table[list].toSpliced(at, 1, next);
    onChange(
      list === "units"
        ? withUnits(table, things.map(follow))
        : { ...table, terrain: things, units: table.units.map(follow) },
    );
    pick(list, at, next);
  };
  const edit = (next) => put(picked.list, picked.at, next);
  const remove = () => {
    const things = table[picked.list].toSpliced(picked.at, 1);
    onChange(picked.list === "units" ? withUnits(table, things) : { ...table, terrain: things });
    setPicked({});
  };
  const onDraw = (points, ended) => {
    setStroke(ended ? [] : points);
    const outline = ended && points.length > 1 && PENS[pen.shape](points);
    if (outline) put("terrain", table.terrain.length, asKind(table, outline, pen.kind));
  };
  const addOpening = (point) => {
    const [spot, openings] = [onOutline(thing, point), thing.openings ?? []];
    const others = openings.filter((each) => Array.isArray(each[0]) || apart(each, spot) > 0.6);
    edit({ ...thing, openings: others.length < openings.length ? others : [...openings, spot] });
  };
  const onTap = (point) => {
    if (ruler.out) ruler.touch(point);
    else if (tool === "terrain") {
      const corners = TAP_STROKE.map((offset) => plus(point, offset));
      onDraw(pen.shape === "freehand" ? corners : [corners[0], corners[pen.shape === "box" ? 2 : 1]], true);
    } else if (tool === "unit") {
      const name = pen.troop ? freeName(table, pen.troop.name, true) : freeName(table, say("new_unit"));
      const unit = { ...pen.troop, name, side, ...(pen.troop?.kind === "armour" && { base: [60, 100] }) };
      put("units", table.units.length, { ...unit, models: inRows(unit, pen.count, point) });
      const sideOf = { ...pen.sideOf, ...(pen.troop && { [pen.army]: side }) };
      setPen({ ...pen, sideOf, troop: undefined, notes: undefined });
    } else if (picked.openings) addOpening(point);
    else setPicked({});
  };

  const sketch = stroke.length > 1 && PENS[pen.shape](stroke);
  const piece = ([
    at,
    each,
  ]) => html`<${Draggable} key=${at} at=${pieceCentre(each)} step=${0.5} selected=${each === thing}
    label=${say("on_table", { name: pieceName(each) })} onTap=${() => pick("terrain", at)}
    onMove=${(to) => put("terrain", at, shifted(each, minus(to, pieceCentre(each))))}><${Piece} piece=${each} /><//>`;
  const figure = (unit, at) =>
    centres(unit).length > 0 &&
    html`<${Figure} key=${at} table=${table} unit=${unit} selected=${unit === thing} single=${picked.single}
      onPick=${() => (ruler.out ? ruler.touch(unit.name) : pick("units", at))} onChange=${(next) => put("units", at, next)} />`;
  const toggle = (name, label) =>
    html`<${Toggle} label=${label} value=${picked[name]} onChange=${(value) => setPicked({ ...picked, [name]: value })} />`;
  const takeTool = (next) => {
    setTool(next);
    setPicked({});
  };
  return html`<div class="columns wide-first">
    <${Card} class="stage" busy=${busy}>
      <${Segmented} label=${say("tool")} hideLabel value=${tool} options=${options("tool", ["pick", "terrain", "unit"])} onChange=${takeTool} />
      <${Board} label=${say("board")} box=${[0, 0, ...tableSize(table)]} grid=${6} onTap=${onTap} onDraw=${tool === "terrain" && !ruler.out ? onDraw : undefined}
        tools=${ruler.button}>
        <${Hatches} />
        <g class=${tool !== "pick" || picked.openings ? "marks" : undefined}>
          <g class=${ruler.out ? "marks" : undefined}>${layered(table).map(piece)}</g>
          <g>${table.units.map(figure)}</g>
          ${picked.list === "terrain" && thing && !picked.openings && html`<${Handles} piece=${thing} onChange=${edit} />`}
        </g>
        ${sketch && html`<${Piece} piece=${{ ...sketch, kind: pen.kind }} />`}
        <${Links} links=${answer?.result.units.flatMap((unit) => unit.links) ?? []} />
        <${Names} table=${table} />
        ${ruler.marks}
      <//>
      ${ruler.reading}
      <${Trouble} table=${table} error=${error} picked=${thing} pick=${pick} />
    <//>
    <div class="stack">
      <${Card} class="orders">
        ${!thing && html`<p class="muted">${say(`hint.${tool}`)}</p>`}
        ${
          tool === "terrain" &&
          html`<${Select} label=${field("kind")} value=${pen.kind} options=${choices(KINDS)} onChange=${(kind) => setPen({ ...pen, kind })} />
            <${Segmented} label=${say("pen")} value=${pen.shape} options=${options("pen", Object.keys(PENS))} onChange=${(shape) => setPen({ ...pen, shape })} />`
        }
        ${
          tool === "unit" &&
          html`<div class="fields">
            <${Select} label=${field("side")} value=${side} options=${sides} onChange=${(next) => setPen({ ...pen, side: next })} />
            <${Stepper} label=${field("left")} value=${pen.count} min=${1} max=${60} onChange=${(count) => setPen({ ...pen, count })} />
          </div>
          ${pen.troop && html`<b>${pen.troop.name}</b><${Guesses} notes=${pen.notes} />`}
          <${Fold} title=${say("from_a_file")} open=${Boolean(pen.army)}>
            <${ArmyPicker} onPick=${takeTroop} />
          <//>`
        }
        ${tool === "pick" && !thing && html`<${TableFields} table=${table} onChange=${onChange} />`}
        ${
          thing &&
          html`<div class="row spread picked">
              <h3 aria-level="2">${picked.list === "units" ? thing.name : pieceName(thing)}</h3>
              <div class="row">
                <${Button} kind="danger" icon="trash" label=${say("remove")} onClick=${remove} />
                <${Button} kind="quiet" icon="close" label=${say("drop")} onClick=${() => setPicked({})} />
              </div>
            </div>
            ${thing.kind === "building" && toggle("openings", say("add_openings"))}
            ${picked.list === "units" && toggle("single", say("single"))}
            <${picked.list === "units" ? UnitFields : PieceFields} table=${table} unit=${thing} piece=${thing} survey=${answer?.result}
              path=${`${picked.list}.${picked.at}`} onChange=${edit} />`
        }
      <//>
      <${Card}>
        <${Roster} table=${table} picked=${thing} pick=${(unit) => pick("units", table.units.indexOf(unit))} statusOf=${() => undefined} />
        <${Legend} table=${table} />
      <//>
    </div>
  </div>`;
}
