// Paints the room, and places and faces its models. Every change is a correction, which the server checks.
import { Button, Card, Fold, html, Problem, Stepper, TextField, useDraft, useState } from "../../kit.js";
import { Floor } from "./floor.js";
import { EDGES, isInside, mapText, nameOf, resized, say, withEdge, withGround } from "./notation.js";
import { FacingField, Profile } from "./profile.js";
import { Locks } from "./quest.js";
import { ModelList, Summary } from "./roll.js";

const GROUNDS = { wall: "#", door: "+", furniture: "*", low: "~", floor: "." };
const THIN = { thin_wall: "wall", thin_door: "door" };
// What the dialog for a new model starts from, when the map has none of its side to copy.
const BLANKS = {
  heroes: { kind: "hero", dice: 4, armour: 2, move: 6, facing: "east" },
  overlord: { kind: "skeleton", dice: 2, armour: 2, move: 4, facing: "west" },
};
const TOOLS = [...Object.keys(GROUNDS), ...Object.keys(THIN), ...Object.keys(BLANKS)];
const LONGEST_SIDE = 100;

/** Points a quarter of a square apart, so that a quick stroke skips nothing. */
const dense = (points) =>
  points.flatMap(([x, y], at) => {
    const [nextX, nextY] = points[at + 1] ?? [x, y];
    const count = Math.ceil(4 * Math.hypot(nextX - x, nextY - y)) || 1;
    return Array.from({ length: count }, (_, k) => [x + ((nextX - x) * k) / count, y + ((nextY - y) * k) / count]);
  });

function nearestEdge([x, y]) {
  const [lineX, lineY] = [Math.round(x), Math.round(y)];
  return Math.abs(x - lineX) < Math.abs(y - lineY)
    ? { place: [lineX - 1, Math.floor(y)], side: "east" }
    : { place: [Math.floor(x), lineY - 1], side: "south" };
}

/** The edges between the grid's corners that a stroke passes. */
function edgesAlong(points) {
  const corners = dense(points).map((point) => point.map(Math.round));
  return corners.slice(1).flatMap(([x, y], at) => {
    const [lastX, lastY] = corners[at];
    return Math.abs(x - lastX) + Math.abs(y - lastY) === 1 ? [nearestEdge([(x + lastX) / 2, (y + lastY) / 2])] : [];
  });
}

function painted(squares, tool, points) {
  if (tool in THIN) return edgesAlong(points).reduce((all, edge) => withEdge(all, edge, THIN[tool]), squares);
  return dense(points).reduce((all, point) => withGround(all, point.map(Math.floor), GROUNDS[tool]), squares);
}

/** A tap paints one square or edge, or clears it if it is painted so already. */
function tapped(squares, tool, point) {
  if (tool in THIN) {
    const edge = nearestEdge(point);
    const [x, y] = edge.place;
    return withEdge(squares, edge, squares[y]?.[x]?.includes(EDGES[edge.side][THIN[tool]]) ? null : THIN[tool]);
  }
  const [x, y] = point.map(Math.floor);
  return withGround(squares, [x, y], squares[y]?.[x]?.[0] === GROUNDS[tool] ? "." : GROUNDS[tool]);
}

function newModel(entries, taken, side, at) {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const numbered = Array.from({ length: 999 }, (_, number) => `${side === "heroes" ? "H" : "m"}${number + 1}`);
  const mark = [...(side === "heroes" ? letters : []), ...numbered].find((each) => !Object.hasOwn(taken, each));
  const like = Object.values(entries).findLast((entry) => entry.side === side && !entry.name) ?? BLANKS[side];
  return { mark, isNew: true, entry: { size: 1, ...like, side, at, wounds: 0, state: "standing" } };
}

function AsText({ text, onUse }) {
  const [typed = text, setTyped] = useDraft("ground");
  const use = async () => (await onUse(typed)) || setTyped(undefined);
  return html`<${TextField} label=${say("as_text")} hint=${say("as_text_hint")} field="map" live rows="7" wrap="off" value=${typed}
      onChange=${(next) => setTyped(next === text ? undefined : next)} />
    <${Button} disabled=${typed === text} onClick=${use}>${say("use_text")}<//>`;
}

/** `edit(change)` takes the fields of the action `correct`, and resolves to its error if it has one. `taken` has every mark. */
export function Editor({ board, kinds, edit, tools, goal, taken = board.models, children }) {
  const [tool, setTool] = useState("wall");
  const [draft, setDraft] = useState(null);
  const [dragged, setDragged] = useState(null);
  const [chosen, setChosen] = useState(null);
  const [opened, setOpened] = useDraft("profile");
  const [error, setError] = useState(null);
  const { squares, dungeon } = board;
  const change = async (fields) => {
    const fault = await edit(fields);
    setError(fault);
    return fault;
  };
  const redraw = async (next) => {
    setDraft(next);
    if (mapText(next) !== mapText(draft ?? squares) || draft) await change({ map: mapText(next) });
    setDraft((last) => (last === next ? null : last));
  };
  const [stroke, setStroke] = useState([]);
  const onDraw = (points, ended) => {
    setStroke(ended ? [] : points);
    if (ended) redraw(painted(draft ?? squares, tool, points));
  };
  const onTap = (point) => {
    const place = point.map(Math.floor);
    if (!(tool in BLANKS)) redraw(tapped(draft ?? squares, tool, point));
    else if (isInside(squares, place)) setOpened(newModel(dungeon.models, taken, tool, nameOf(place)));
  };
  const onDrag = async (model, place, dropped) => {
    const at = isInside(squares, place) ? nameOf(place) : model.at;
    setDragged({ mark: model.model, at });
    if (!dropped) return;
    if (at !== model.at) await change({ models: { [model.model]: { at } } });
    setDragged(null);
  };
  const open = (mark) => setOpened({ mark, entry: dungeon.models[mark] });
  const fill = (fields) => setOpened((last) => ({ ...last, draft: { ...(last.draft ?? last.entry), ...fields } }));
  const shown = stroke.length ? painted(draft ?? squares, tool, stroke) : (draft ?? squares);
  const [width, height] = [shown[0].length, shown.length];
  const model = board.models[chosen];
  return html`<div class="columns wide-first">
    <${Card} class="table">
      <div class="palette" role="group" aria-label=${say("tools")}>
        ${TOOLS.map(
          (each) => html`<${Button} pressed=${each === tool} onClick=${() => setTool(each)}>
            <i class=${`swatch ${each}`} />${say(`tool.${each}`)}
          <//>`,
        )}
      </div>
      <${Floor} board=${board} squares=${shown} chosen=${chosen} dragged=${dragged} goal=${goal} tools=${tools} onTap=${onTap}
        onDraw=${tool in BLANKS ? undefined : onDraw} onDrag=${onDrag}
        onModel=${({ model: mark }) => setChosen(mark === chosen ? null : mark)} />
      <${Problem} error=${error} />
      ${
        model
          ? html`<${Summary} model=${model} entry=${dungeon.models[chosen]}>
              <${Button} icon="edit" onClick=${() => open(chosen)}>${say("profile")}<//>
            <//>
            <${FacingField} value=${model.facing} onChange=${(facing) => change({ models: { [chosen]: { facing } } })} />`
          : html`<small>${say(tool in BLANKS ? "hint.place" : tool in THIN ? "hint.edges" : "hint.paint")}</small>`
      }
    <//>
    <div class="stack">
      <${Card} title=${say("room")}>
        <div class="fields">
          <${Stepper} label=${say("columns")} value=${width} min=${1} max=${LONGEST_SIDE}
            onChange=${(value) => redraw(resized(shown, value, height))} />
          <${Stepper} label=${say("rows")} value=${height} min=${1} max=${LONGEST_SIDE}
            onChange=${(value) => redraw(resized(shown, width, value))} />
        </div>
        <${Fold} title=${say("more")}>
          <${AsText} text=${dungeon.map} onUse=${(map) => change({ map })} />
          <${Button} kind="danger" icon="erase"
            onClick=${() => change({ map: mapText(resized([], width, height)), remove: Object.keys(dungeon.models) })}>
            ${say("clear")}
          <//>
        <//>
      <//>
      <${Locks} board=${board} onChange=${(doors) => change({ doors })} />
      <${ModelList} board=${board} onPick=${({ model: mark }) => open(mark)} />
      ${children}
    </div>
    ${opened && html`<${Profile} ...${opened} kinds=${kinds} onChange=${fill} onSave=${edit} onClose=${() => setOpened(undefined)} />`}
  </div>`;
}
