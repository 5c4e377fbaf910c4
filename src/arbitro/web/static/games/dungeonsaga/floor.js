// Draws a board: the ground, arcs, models, and what advice says about each square.
import { Board, Draggable, html, Label, percent, useBoard } from "../../kit.js";
import { ANGLES, centreOf, columnName, edgesOf, nameOf, placeOf, placesOf, sameDoor, say } from "./notation.js";

// In squares: the room for the names of the columns and rows.
const RIM = 0.45;
// In pixels: a smaller square has no room for a percentage, and a much smaller one for its column's name.
const ROOMY = 44;
const TINY = 14;

const blocks = (places, inset = 0) =>
  places.map(([x, y]) => `M${x + inset} ${y + inset}h${1 - 2 * inset}v${1 - 2 * inset}h${2 * inset - 1}z`).join("");

const line = ({ place: [x, y], side }) => (side === "east" ? `M${x + 1} ${y}v1` : `M${x} ${y + 1}h1`);

/** The corners of all that is not hidden, so that a phone's screen goes to the rooms in play. */
function explored(squares) {
  const known = squares.flatMap((row, y) => row.flatMap((symbol, x) => (symbol[0] === "?" ? [] : [[x, y]])));
  const along = (axis) => (known.length ? known.map((place) => place[axis]) : [0]);
  return [Math.min(...along(0)), Math.min(...along(1)), Math.max(...along(0)) + 1, Math.max(...along(1)) + 1];
}

function Ground({ squares }) {
  const [width, height] = [squares[0].length, squares.length];
  const lines = [...squares[0].map((_, x) => `M${x} 0v${height}`), ...squares.map((_, y) => `M0 ${y}h${width}`)];
  return html`<g aria-hidden="true">
    <rect class="flagstones" width=${width} height=${height} />
    <path class="joints" d=${lines.join("")} />
  </g>`;
}

function Rim({ corners: [left, top, right, bottom] }) {
  const every = Math.ceil(TINY * useBoard().pixel);
  const from = (first, end) =>
    Array.from({ length: end - first }, (_, at) => first + at).filter((at) => at % every === 0);
  return html`<g aria-hidden="true">
    <path class="margin" d=${`M${left - RIM} ${top - RIM}H${right}V${top}H${left}V${bottom}H${left - RIM}z`} />
    ${from(left, right).map((x) => html`<${Label} class="rim" size=${10} at=${[x + 0.5, top - RIM / 2]}>${columnName(x)}<//>`)}
    ${from(top, bottom).map((y) => html`<${Label} class="rim" size=${10} at=${[left - RIM / 2, y + 0.5]}>${y + 1}<//>`)}
  </g>`;
}

// A keyhole, and a star.
const LOCKS = {
  locked: "M0-.2a.11 .11 0 0 1 .06 .2l.05 .2h-.22l.05-.2a.11 .11 0 0 1 .06-.2z",
  warded: "M0-.28l.07 .21 .21 .07-.21 .07-.07 .21-.07-.21-.21-.07 .21-.07z",
};

function Masonry({ squares, locks, onDoor }) {
  const filling = placesOf(squares, "+").map((place) => ({ place }));
  const doors = [...filling, ...edgesOf(squares, "door")].map((door) => {
    const [x, y] = door.place;
    const at = [x + (door.side === "east" ? 1 : 0.5), y + (door.side === "south" ? 1 : 0.5)];
    const named = { at: nameOf(door.place), side: door.side };
    const lock = locks.find((each) => sameDoor(each, named))?.lock;
    const leaf = door.side
      ? html`<path class="thin door" d=${line(door)} />`
      : html`<path class="door" d=${`${blocks([door.place], 0.08)}M${x + 0.36} ${y + 0.08}v.84m.28 0v-.84`} />`;
    const drawn = html`${leaf}${lock && html`<path class=${`lock ${lock}`} d=${LOCKS[lock]} transform=${`translate(${at}) scale(1.4)`} />`}`;
    const label = say(`door.${lock ?? "plain"}`, named);
    return onDoor ? html`<${Draggable} at=${at} label=${label} onTap=${() => onDoor(named)}>${drawn}<//>` : drawn;
  });
  return html`<path class="wall" d=${blocks(placesOf(squares, "#"))} />
    <path class="unexplored" d=${blocks(placesOf(squares, "?"))} />
    <path class="furniture" d=${blocks(placesOf(squares, "*"), 0.14)} />
    <path class="furniture low" d=${blocks(placesOf(squares, "~"), 0.22)} />
    <path class="thin wall" d=${edgesOf(squares, "wall").map(line).join("")} />
    ${doors}`;
}

/** Front arcs are hatched, each side its own way. A rear arc is dotted. */
function Arcs({ models, rear }) {
  const hatch = ([x, y], flip) =>
    [0.5, 1, 1.5]
      .map((sum) => [Math.max(0, sum - 1), Math.min(1, sum)])
      .map(([low, high]) => `M${x + (flip ? 1 - low : low)} ${y + high}L${x + (flip ? 1 - high : high)} ${y + low}`)
      .join("");
  return html`<g class="arcs">
    ${["heroes", "overlord"].map((side) => {
      const front = [...new Set(models.flatMap((model) => (model.side === side ? model.front : [])))].map(placeOf);
      return html`<g class=${side}>
        <path class="front" d=${blocks(front)} />
        <path class="hatch" d=${front.map((place) => hatch(place, side === "heroes")).join("")} />
      </g>`;
    })}
    <path class="rear" d=${blocks((rear ?? []).map(placeOf), 0.1)} />
  </g>`;
}

export function Figure({ model, at = model.at, facing = model.facing, ghost }) {
  const [x, y] = centreOf(at, model.size);
  const body = model.size / 2 - 0.14;
  const text = Math.min(22, (model.model.length > 2 ? 0.27 : 0.38) / useBoard().pixel);
  if (model.status === "bones") {
    return html`<g class="figure bones" transform=${`translate(${x} ${y})`}>
      <path d="M-.27-.2l.54.4M-.27.2l.54-.4" /><path d="M-.27-.2l.54.4M-.27.2l.54-.4" />
    </g>`;
  }
  return html`<g class=${`figure ${model.side} ${ghost ? "ghost" : ""}`} transform=${`translate(${x} ${y})`}>
    <path class="nose" transform=${`rotate(${ANGLES[facing]})`} d=${`M0 ${-body - 0.19}l.24 .26h-.48z`} />
    <rect class="base" x=${-body} y=${-body} width=${2 * body} height=${2 * body} rx=${model.side === "heroes" ? body : 0.1} />
    <${Label} class="mark" at=${[0, 0]} size=${text}>${model.model}<//>
  </g>`;
}

/** Drawn apart from its figure, whose only text is then the mark that its label has. */
function Wounds({ model, at }) {
  const [x, y] = centreOf(at, model.size).map((each) => each + model.size / 2 - 0.18);
  return html`<g class="route" aria-hidden="true">
    <circle class="wounds" cx=${x} cy=${y} r="0.19" />
    <${Label} class="count" at=${[x, y]} size=${Math.min(16, 0.28 / useBoard().pixel)}>${model.wounds}<//>
  </g>`;
}

/** The squares that a model sees. Those with cover are half filled. */
function Sight({ squares }) {
  const where = (seen) =>
    Object.keys(squares)
      .filter((at) => squares[at] === seen)
      .map(placeOf);
  return html`<g class="route sight">
    <path class="clear" d=${blocks(where("clear"), 0.03)} />
    <path class="covered" d=${where("cover")
      .map(([x, y]) => `M${x + 0.03} ${y + 0.97}h.94v-.94z`)
      .join("")} />
  </g>`;
}

function Advice({ advice, size }) {
  const cell = 1 / useBoard().pixel;
  const best = new Map();
  for (const option of advice.options) if (!best.has(option.at)) best.set(option.at, option);
  const dots = Object.keys(advice.reach).filter((at) => !best.has(at));
  return html`${dots.map((at) => {
    const [x, y] = centreOf(at);
    return html`<circle class=${advice.reach[at].length ? "reach risky" : "reach"} cx=${x} cy=${y} r="0.08" />`;
  })}
    ${[...best.values()].map((option) => {
      const at = centreOf(option.at);
      if (option.action !== "fight") {
        return html`<circle class=${option.rank === 1 ? "vantage best" : "vantage"} cx=${at[0]} cy=${at[1]} r="0.17" />`;
      }
      const roomy = cell >= ROOMY && size === 1;
      return html`<g class=${option.rank === 1 ? "spot best" : "spot"}>
        <path d=${blocks([placeOf(option.at)], 0.07)} />
        <${Label} at=${at} size=${Math.min(20, cell * 0.42)} below=${roomy ? -cell * 0.12 : 0}>
          ${option.rank}${option.free_strikes.length ? "!" : ""}
        <//>
        ${roomy && html`<${Label} at=${at} size=${10} below=${cell * 0.24}>${percent(option.odds.harm)}<//>`}
      </g>`;
    })}`;
}

function Trail({ model, path = [] }) {
  return html`<polyline class="trail" points=${[model.at, ...path].map((at) => centreOf(at, model.size)).join(" ")} />`;
}

/** Where each of the automatic Overlord's models went, and whom it attacked. */
function Deeds({ account, models }) {
  const deed = ({ model, squares, target }) => {
    const way = squares.map((at) => centreOf(at, models[model].size));
    const aim = target && centreOf(models[target].at, models[target].size);
    return html`<circle class="start" cx=${way[0][0]} cy=${way[0][1]} r="0.09" />
      <polyline points=${way.join(" ")} />
      ${aim && html`<polyline class="blow" points=${[way.at(-1), aim].join(" ")} /><circle cx=${aim[0]} cy=${aim[1]} r=${models[target].size * 0.5} />`}`;
  };
  return html`<g class="route deeds">${account.filter(({ squares }) => squares).map(deed)}</g>`;
}

function Ghost({ model, plan, target }) {
  const [x, y] = target ? centreOf(target.at, target.size) : [];
  const [fromX, fromY] = centreOf(plan.to, model.size);
  return html`<g class="route">
    ${target && plan.action !== "fight" && html`<path class="aim" d=${`M${fromX} ${fromY}L${x} ${y}`} />`}
    <${Figure} model=${model} at=${plan.to} facing=${plan.facing} ghost />
    ${target && html`<circle class="aim" cx=${x} cy=${y} r=${target.size * 0.56} />`}
  </g>`;
}

/**
 * `squares` may be a draft of the board's own. `dragged` is `{mark, at}` for a model that is being carried.
 * `sight` is the squares in sight, and `goal` those that the heroes must reach. `account` is the automatic Overlord's.
 * `onDrag(model, place, dropped)` makes the models movable.
 */
export function Floor({ board, squares = board.squares, chosen, advice, plan, path, dragged, spent = [], ...on }) {
  const { sight, goal = [] } = on;
  const models = Object.values(board.models);
  const standing = models.filter((model) => model.status === "standing");
  const bones = models.filter((model) => model.status === "bones");
  const mine = board.models[chosen];
  const watching = advice && mine ? standing.filter((model) => model.side !== mine.side) : mine ? [mine] : standing;
  const squareOf = (model) => (dragged?.mark === model.model ? dragged.at : model.at);
  const piece = (model) => {
    const at = squareOf(model);
    const carry = (dropped) =>
      on.onDrag &&
      ((centre) =>
        on.onDrag(
          model,
          centre.map((each) => Math.round(each - model.size / 2)),
          dropped,
        ));
    return html`<${Draggable} key=${model.model} at=${centreOf(at, model.size)} selected=${model === mine}
      class=${spent.includes(model.model) && "spent"} label=${[model.label, ...model.place, ...model.notes].join(", ")}
      onTap=${() => on.onModel(model)} onMove=${carry(false)} onDrop=${carry(true)}>
      <${Figure} model=${model} at=${at} />
    <//>`;
  };
  const corners = explored(squares);
  const [left, top, right, bottom] = corners;
  const box = [left - RIM, top - RIM, right - left + RIM, bottom - top + RIM];
  return html`<${Board} label=${say("map")} box=${box} yDown onTap=${on.onTap} onDraw=${on.onDraw} tools=${on.tools}>
    <${Ground} squares=${squares} />
    <${Arcs} models=${watching} rear=${!advice && mine?.rear ? mine.rear : null} />
    ${sight && html`<${Sight} squares=${sight} />`}
    <${Masonry} squares=${squares} locks=${board.dungeon.doors} onDoor=${on.onDoor} />
    <${Rim} corners=${corners} />
    <path class="goal route" d=${blocks(goal.map(placeOf), 0.08)} />
    ${advice && mine && html`<${Advice} advice=${advice} size=${mine.size} />`}
    ${plan && mine && html`<${Trail} model=${mine} path=${path} />`}
    ${on.account && html`<${Deeds} account=${on.account} models=${board.models} />`}
    ${bones.map(piece)}${standing.map(piece)}
    ${standing.map((model) => model.wounds > 0 && html`<${Wounds} model=${model} at=${squareOf(model)} />`)}
    ${plan && mine && html`<${Ghost} model=${mine} plan=${plan} target=${board.models[plan.target]} />`}
  <//>`;
}
