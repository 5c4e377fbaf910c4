// A unit's profile, and a table on which terrain and units are placed.
import {
  ask,
  Board,
  Button,
  Card,
  Draggable,
  Fold,
  html,
  Label,
  number,
  Problem,
  Segmented,
  Select,
  Stepper,
  TextField,
  Toggle,
  t,
  useBoard,
  useRef,
  useState,
  Working,
} from "../../kit.js";
import { TRAITS, useFigures } from "./figures.js";
import { apart, bearing, between, carry, minus, pieceCentre, plus, tidy } from "./plane.js";
import { BaseField, UnitEditor } from "./profiles.js";
import { Ground, Letters, Piece, pieceName, Regiment, sideClass, TERRAIN } from "./scenery.js";
import { degrees, field, length, say } from "./words.js";

const swap = (list, at, ...items) => [...list.slice(0, at), ...items, ...list.slice(at + 1)];

/** `path` is the unit's place in an error's field. */
export function UnitFields({ unit, path, units, onChange, fewest = 1 }) {
  const set = (name) => (value) => onChange({ ...unit, [name]: value });
  const stepper = (name, props) =>
    html`<${Stepper} label=${field(name)} field=${`${path}.${name}`} value=${unit[name] ?? 0} onChange=${set(name)} ...${props} />`;
  const resize = (models) => onChange({ ...unit, models, frontage: Math.min(unit.frontage, models) || 1 });
  return html`${stepper("models", { min: fewest, max: 1000, onChange: resize })}
    ${stepper("frontage", { min: 1, max: unit.models })}
    ${stepper("move", { min: 1, max: 100, decimal: true, format: (amount) => length(amount, units) })}
    <${BaseField} value=${unit.base} onChange=${set("base")} />
    ${stepper("command", { max: unit.models })} ${stepper("characters", { max: unit.models })}
    ${TRAITS.map((name) => html`<${Toggle} label=${field(name)} value=${unit[name]} onChange=${set(name)} />`)}`;
}

/** What the dice need to know of a unit in a saved game. */
export function ProfileFold(props) {
  return html`<${Fold} lazy title=${say("turn.profile")}><${UnitEditor} bare ...${props} /><//>`;
}

/** `lengths` are the fields of a `whfb.convert` question, and `onChange` gets them converted. */
export function LengthUnits({ lengths, onChange }) {
  const [{ to, error }, setProgress] = useState({});
  const latest = useRef(null);
  latest.current = { lengths, onChange };
  const convert = async (next) => {
    const asked = latest.current.lengths;
    setProgress({ to: next });
    try {
      const { converted } = await ask({ ask: "whfb.convert", to: next, ...asked });
      // An edit made meanwhile must be converted too.
      if (JSON.stringify(asked) !== JSON.stringify(latest.current.lengths)) return convert(next);
      latest.current.onChange(converted);
      return setProgress({});
    } catch (error) {
      return setProgress({ error });
    }
  };
  const options = ["cm", "in"].map((each) => ({ value: each, label: t(`whfb.value.${each}`) }));
  return html`<div class="wide stack" aria-busy=${Boolean(to)}>
    <${Segmented} label=${say("units")} value=${to ?? lengths.units} options=${options} disabled=${Boolean(to)} onChange=${convert} />
    <${Problem} error=${error} />
  </div>`;
}

export function Coordinates({ at, path, onChange }) {
  return [0, 1].map(
    (axis) => html`<${Stepper} label=${"xy"[axis]} value=${at[axis]} min=${-10000} max=${10000} step=${0.5}
      field=${axis ? undefined : path} format=${(amount) => number(amount, 2)} onChange=${(value) => onChange(swap(at, axis, value))} />`,
  );
}

function moved(piece, to) {
  const shift = minus(to, pieceCentre(piece));
  return piece.circle
    ? { ...piece, circle: [...to, piece.circle[2]] }
    : {
        ...piece,
        polygon: piece.polygon.map((corner) => plus(corner, shift).map((each) => Number(each.toFixed(6)))),
      };
}

function newPiece(kind, round, centre, span) {
  const [wide, deep] = [span, kind === "obstacle" ? span / 16 : 0.7 * span];
  const corner = ([x, y]) => tidy(plus(centre, [x * wide, y * deep]));
  if (round) return { kind, circle: [...tidy(centre), Math.round(span)] };
  return {
    kind,
    polygon: [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(corner),
  };
}

/** A polygon's corners can be dragged, and a tap between two of them adds one. */
function Corners({ polygon, onChange }) {
  const { pixel } = useBoard();
  const knob = ([cx, cy], size) => html`<circle class="knob" cx=${cx} cy=${cy} r=${size * pixel} />`;
  const middle = (corner, at) => {
    const next = polygon[(at + 1) % polygon.length];
    const point = tidy(between(corner, next, 0.5));
    if (apart(next, corner) < 60 * pixel) return null;
    return html`<${Draggable} at=${point} label=${say("add_corner", { number: at + 1 })} class="handle faint"
      onTap=${() => onChange(swap(polygon, at, corner, point))}>${knob(point, 4)}<//>`;
  };
  return html`${polygon.map(middle)}
    ${polygon.map(
      (corner, at) => html`<${Draggable} at=${corner} label=${say("corner", { number: at + 1 })} class="handle"
        onMove=${(to) => onChange(swap(polygon, at, tidy(to)))}>${knob(corner, 6)}<//>`,
    )}`;
}

function PieceFields({ piece, units, span, onChange }) {
  const kinds = TERRAIN.map((value) => ({ value, label: t(`whfb.value.${value}`) }));
  const covers = ["", "none", "soft", "hard"].map((value) => ({
    value,
    label: say(`charge.cover.${value || "usual"}`),
  }));
  const reshape = (round) =>
    onChange({ ...piece, polygon: null, circle: null, ...newPiece(piece.kind, round, pieceCentre(piece), span) });
  return html`<${Select} label=${say("kind")} value=${piece.kind} options=${kinds} onChange=${(kind) => onChange({ ...piece, kind })} />
    <${Toggle} label=${say("round")} value=${Boolean(piece.circle)} onChange=${reshape} />
    <${Toggle} label=${field("blocks_sight")} value=${piece.blocks_sight} onChange=${(on) => onChange({ ...piece, blocks_sight: on })} />
    <${Select} label=${say("charge.cover")} value=${piece.cover ?? ""} options=${covers} onChange=${(cover) => onChange({ ...piece, cover: cover || null })} />
    <${Coordinates} at=${pieceCentre(piece)} onChange=${(to) => onChange(moved(piece, to))} />
    ${
      piece.circle &&
      html`<${Stepper} label=${say("radius")} value=${piece.circle[2]} min=${0.5} max=${1000} step=${0.5}
        format=${(amount) => length(amount, units)} onChange=${(radius) => onChange({ ...piece, circle: swap(piece.circle, 2, radius) })} />`
    }`;
}

/** "Unit 3", or the next such name that no unit has. */
export function freeName(units, from) {
  const name = say("new_unit", { number: from });
  return units.some((unit) => unit.name === name) ? freeName(units, from + 1) : name;
}

/** Where to put something new: near the middle of the table, and away from what is there. */
function roomiest(table, size) {
  const shares = [0.5, 0.65, 0.35, 0.8, 0.2];
  const spots = shares.flatMap((y) => shares.map((x) => tidy([x * size[0], y * size[1]])));
  const taken = [...table.units.map((unit) => unit.at), ...(table.terrain ?? []).map(pieceCentre)];
  const room = (spot) => Math.min(size[0] / 6, ...taken.map((at) => apart(at, spot)));
  return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
}

/**
 * `sides` lists those that a unit can belong to, as options. The first `kept` units cannot be removed or change side.
 * `moreFields(unit, onChange)` adds controls to a unit's own. Where units must be `named`, a cleared name becomes a number.
 */
export function TableEditor({ table, units, sides, named, kept = 0, moreFields, tools, onChange, children }) {
  const [picked, setPicked] = useState({});
  const { figures, misplaced, faults, answer, error } = useFigures(table, units);
  const size = table.size ?? answer?.size ?? [180, 120];
  const lists = { terrain: table.terrain ?? [], units: table.units };
  const nameOf = (unit, at) => unit.name || say(at < kept ? "yours" : "unit");
  const item = lists[picked.list]?.[picked.at];
  const put = (list, at, ...items) => onChange({ ...table, [list]: swap(lists[list], at, ...items) });
  const change = (next) => put(picked.list, picked.at, next);
  const add = (list, added) => {
    put(list, lists[list].length, added);
    setPicked({ list, at: lists[list].length });
  };
  const span = size[0] / 16;
  const addUnit = () => {
    const idle = sides.find(({ value }) => table.units.every((unit) => unit.side !== value));
    const side = (picked.at >= kept && item?.side) || (idle ?? sides.at(-1)).value;
    const like = { models: 20, frontage: 5, move: units === "in" ? 4 : 10 };
    add("units", {
      name: freeName(table.units, table.units.length + 1),
      side,
      ...like,
      at: roomiest(table, size),
      facing: side === sides[0].value ? 0 : 180,
    });
  };
  const piece = (list, at, label, point, onMove, drawing) => html`<${Draggable} at=${point} label=${label}
    selected=${picked.list === list && picked.at === at} onTap=${() => setPicked({ list, at })}
    onMove=${(to) => [setPicked({ list, at }), put(list, at, onMove(to))]}>${drawing}<//>`;
  const regiment = (unit, at) => {
    const figure = figures[at];
    const side = sideClass(
      Math.max(
        0,
        sides.findIndex(({ value }) => value === unit.side),
      ),
    );
    const faulty = faults.some((fault) => fault.list === "units" && fault.at === at);
    const drawing = faulty
      ? html`<${Label} at=${unit.at} size=${22} class="cross">✕<//><${Label} at=${unit.at} size=${11} below=${20}>${nameOf(unit, at)}<//>`
      : figure &&
        html`<g transform=${carry(figure, unit.at)}>
      <${Regiment} figure=${figure} name=${nameOf(unit, at)} lettered=${false} class=${`${side} ${misplaced.includes(at) ? "misplaced" : ""}`} />
    </g>`;
    if (!drawing) return null;
    return html`${piece("units", at, nameOf(unit, at), unit.at, (to) => ({ ...unit, at: tidy(to) }), drawing)}
      ${!faulty && html`<g transform=${carry(figure, unit.at)}><${Letters} figure=${figure} /></g>`}`;
  };
  const everything = [
    { value: "", label: say("pick") },
    ...lists.units.map((unit, at) => ({ value: `units ${at}`, label: nameOf(unit, at) })),
    ...lists.terrain.map((each, at) => ({ value: `terrain ${at}`, label: pieceName(each) })),
  ];
  const fixed = picked.list === "units" && picked.at < kept;
  const path = `${picked.list}.${picked.at}`;
  const rename = (name) => {
    const others = table.units.filter((unit) => unit !== item);
    change({ ...item, name: name ?? (named && picked.list === "units" ? freeName(others, picked.at + 1) : null) });
  };
  const mend = ({ list, at, error }) => {
    const name = everything.find(({ value }) => value === `${list} ${at}`).label;
    return html`<${Problem} error=${error} />
      ${item !== lists[list][at] && html`<${Button} icon="edit" onClick=${() => setPicked({ list, at })}>${say("mend", { name })}<//>`}`;
  };
  return html`<div class="columns wide-first">
    <${Card} class="field-card">
      <${Board} label=${say("board")} box=${[0, 0, ...size]} tools=${tools} onTap=${() => setPicked({})}>
        <${Ground} size=${size} units=${units} />
        ${lists.terrain.map((each, at) =>
          piece(
            "terrain",
            at,
            pieceName(each),
            pieceCentre(each),
            (to) => moved(each, plus(pieceCentre(each), tidy(minus(to, pieceCentre(each))))),
            html`<${Piece} piece=${each} />`,
          ),
        )}
        ${lists.units.map(regiment)}
        ${item?.polygon && html`<${Corners} polygon=${item.polygon} onChange=${(polygon) => change({ ...item, polygon })} />`}
      <//>
      <${Problem} error=${error} />${faults.map(mend)}
      ${answer?.legal === false && html`<${Working} answer=${answer} />`}
    <//>
    <${Card}>
      <div class="row fill">
        <${Button} icon="plus" onClick=${addUnit}>${say("unit")}<//>
        <${Button} icon="plus" onClick=${() => add("terrain", newPiece("impassable", false, roomiest(table, size), span))}>${say("terrain")}<//>
      </div>
      <${Select} label=${say("editing")} value=${item ? `${picked.list} ${picked.at}` : ""} options=${everything}
        onChange=${(value) => setPicked({ list: value.split(" ")[0], at: Number(value.split(" ")[1]) })} />
      ${
        item &&
        html`<div class="fields">
          <${TextField} optional key=${path} field=${`${path}.name`} label=${field("name")} value=${item.name} maxlength="200" wide=${fixed || picked.list === "terrain"}
            onChange=${rename} />
          ${
            picked.list === "terrain"
              ? html`<${PieceFields} piece=${item} units=${units} span=${span} onChange=${change} />`
              : html`${!fixed && html`<${Select} label=${field("side")} value=${item.side} options=${sides} onChange=${(side) => change({ ...item, side })} />`}
                <${Coordinates} path=${`${path}.at`} at=${item.at} onChange=${(at) => change({ ...item, at })} />
                <${Stepper} label=${field("facing")} value=${item.facing ?? 0} min=${-360} max=${720} step=${15}
                  format=${degrees} onChange=${(facing) => change({ ...item, facing: bearing(facing) })} />
                <${UnitFields} path=${path} unit=${item} units=${units} fewest=${moreFields ? 0 : 1} onChange=${change} />
                ${moreFields?.(item, change)}
                ${named && html`<div class="wide"><${ProfileFold} path=${path} unit=${item} units=${units} onChange=${change} /></div>`}`
          }
          ${!fixed && html`<${Button} kind="danger" icon="trash" onClick=${() => [put(picked.list, picked.at), setPicked({})]}>${say("remove")}<//>`}
        </div>`
      }
      <h3>${field("size")}</h3>
      <div class="fields">
        ${["width", "depth"].map(
          (
            name,
            axis,
          ) => html`<${Stepper} label=${say(name)} value=${size[axis]} min=${10} max=${1000} step=${units === "in" ? 6 : 10}
            format=${(amount) => length(amount, units)} onChange=${(value) => onChange({ ...table, size: swap(size, axis, value) })} />`,
        )}
      </div>
      ${children}
    <//>
  </div>`;
}
