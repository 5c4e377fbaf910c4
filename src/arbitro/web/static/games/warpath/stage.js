// The board on which orders are given.
import { Board, Button, Draggable, html, useAnswer, useState } from "../../kit.js";
import { isMoving, tracksOf } from "./drafts.js";
import { baseSize, boxAround, centres, pieceCentre, tableSize, tidy } from "./plane.js";
import { useRuler } from "./ruler.js";
import { Area, Base, Bases, Grip, Hatches, Links, layered, Names, Piece, sideClass, Tracks } from "./scenery.js";
import { say } from "./words.js";

const AREAS = { move: ["double", "move"], double: ["double"], charge: ["charge"] };
// How much ground a close-up shows round a unit, in multiples of its Speed.
const CLOSE_UPS = { losses: 0, move: 1 };
const modelName = (unit, model) => say(model ? "model" : "leader", { name: unit.name, model });

/** Where the order puts each model. */
function endsOf(unit, answer, tracks) {
  const moved = centres(unit).map((start, model) => tracks.find((each) => each.model === model)?.path.at(-1) ?? start);
  return (answer?.result?.models ?? moved).map(([x, y]) => [x, y]);
}

function Models({ unit, ends, draft, change, route }) {
  const struck = draft.models ?? [];
  const strike = (model) => {
    const models = struck.includes(model) ? struck.filter((each) => each !== model) : [...struck, model];
    change({ models, count: models.length });
  };
  return ends.map((end, model) => {
    const at = route.held?.model === model ? route.held.to : end;
    const gestures =
      draft.mode === "losses" ? { onTap: () => strike(model) } : { onMove: (to) => route.drag(model, tidy(to)) };
    return html`<${Draggable} key=${model} at=${at} step=${0.25} label=${modelName(unit, model)} ...${gestures}>
      <${Base} unit=${unit} at=${at} leader=${!model && ends.length > 1} struck=${struck.includes(model)} />
    <//>`;
  });
}

export function Stage({ table, readings, survey, unit, draft, answer, route, hands, statusOf }) {
  const ruler = useRuler(table);
  const measuring = { tapUnit: ({ name }) => ruler.touch(name), tapBuilding: ruler.touch, tapGround: ruler.touch };
  const { change, drag, tapUnit, tapBuilding, tapGround } = { ...hands, ...(ruler.out && measuring) };
  const [view, setView] = useState({});
  const kinds = (unit && !unit.inside && AREAS[draft.mode]) || [];
  const floor = draft.floor ?? 0;
  const reach = useAnswer(
    kinds.length ? { ask: "warpath.reach", table, readings, unit: unit.name, floor, jump: draft.jump } : null,
  );
  const areas = reach.asked?.unit === unit?.name ? reach.answer?.result : null;
  const tracks = unit && !unit.inside ? tracksOf(answer) : [];
  const ends = unit && endsOf(unit, answer, tracks);
  const turned = unit && { ...unit, facing: draft.facing ?? unit.facing };
  const oneByOne = draft.mode === "losses" || (draft.single && isMoving(draft.mode));
  const zoomed = Boolean(unit && !unit.inside && (view.of === unit.name ? view.close : oneByOne));
  const margin = zoomed && (CLOSE_UPS[draft.mode] ?? 2) * (unit.speed ?? 5) + baseSize(unit)[1] + 1;
  const box = zoomed ? boxAround(table, unit.models, margin) : [0, 0, ...tableSize(table)];

  const piece = ([at, each]) =>
    each.openings?.length
      ? html`<${Draggable} key=${at} at=${pieceCentre(each)} label=${say("on_table", each)} onTap=${() => tapBuilding(each.name)}
          selected=${[draft.building, draft.target].includes(each.name)}><${Piece} piece=${each} /><//>`
      : html`<${Piece} key=${at} piece=${each} />`;
  const figure = (each) => {
    const [mine, side] = [each === unit, sideClass(table, each)];
    const at = mine ? ends : centres(each);
    if (!at.length) return null;
    if (mine && oneByOne) {
      return html`<g key=${each.name} class=${side}>
        <${Models} unit=${turned} ends=${ends} draft=${draft} change=${change} route=${route} />
      </g>`;
    }
    // Picking another unit ends a close-up, which would pull the board from under the finger.
    const fixed = ruler.out || statusOf(each)?.may_move === false || (zoomed && !mine);
    const onMove = fixed ? undefined : (to) => drag(each, tidy(to));
    return html`<${Draggable} key=${each.name} at=${at[0]} step=${0.5} class=${side} label=${say("on_table", each)}
      selected=${mine} onTap=${() => tapUnit(each)} onMove=${onMove}>
      <${Grip} unit=${each} at=${at} loose=${mine} /><${Bases} unit=${mine ? turned : each} at=${at} />
    <//>`;
  };
  const still = (survey?.units ?? []).filter((each) => each.unit !== unit?.name || !tracks.length);
  const tools = html`<${Button} kind="quiet" icon="killteam" pressed=${zoomed} disabled=${!unit || Boolean(unit.inside)}
    onClick=${() => setView({ of: unit.name, close: !zoomed })}>${say("close_up")}<//>${ruler.button}`;
  const upwards = [...table.units].sort((one, other) => (one.floor ?? 0) - (other.floor ?? 0));
  return html`<${Board} key=${zoomed ? `near ${unit.name}` : "whole"} label=${say("board")} box=${box} grid=${6} tools=${tools}
    onTap=${(point) => tapGround(tidy(point))}>
    <${Hatches} />
    <rect class="felt" width=${tableSize(table)[0]} height=${tableSize(table)[1]} />
    ${layered(table).map(piece)}
    <g aria-busy=${reach.busy}>${kinds.map((kind) => html`<${Area} kind=${kind} area=${areas?.[kind]} />`)}</g>
    <g class=${unit && `before ${sideClass(table, unit)}`}>${tracks.length > 0 && html`<${Bases} unit=${unit} />`}</g>
    <g>${upwards.map(figure)}</g>
    <${Links} links=${still.flatMap((each) => each.links)} />
    <${Links} links=${answer?.result?.lines ?? []} kind="sight" />
    <${Names} table=${table} except=${tracks.length > 0 && unit} statusOf=${statusOf} />
    <${Tracks} unit=${unit} tracks=${tracks} faults=${answer?.faults} chosen=${route.held?.model ?? answer?.result?.first} />
    ${ruler.marks}
  <//>
  ${ruler.reading}`;
}
