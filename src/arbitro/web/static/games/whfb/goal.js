// Dragging a ghost of the unit to where it is wanted, and the plan that gets it there.
import { Button, Draggable, html, Label, Notice, Stepper, Steps, Toggle, useBoard, useRef } from "../../kit.js";
import { Coordinates } from "./editors.js";
import { bearing, carry, facingTo, minus, outlines, plus, shorterWay, tidy, turned } from "./plane.js";
import { degrees, field, say } from "./words.js";

// In pixels: how far the handle stands from the ghost, and how near to straight ahead counts as straight.
const HANDLE = 40;
const SNAP = 5;

/** A point that is nearly in line with the unit's front or flanks is put exactly in line. */
export function snapped(point, start, pixel) {
  const own = turned(minus(point, start.at), -start.facing);
  const lined = tidy(own).map((offset, axis) => (Math.abs(own[axis]) < SNAP * pixel ? 0 : offset));
  return plus(start.at, turned(lined, start.facing)).map((each) => Number(each.toFixed(4)));
}

/** `shape` is the unit as the plan leaves it, or as it starts. */
export function Ghost({ goal, start, shape, onChange }) {
  const { pixel, toBoard } = useBoard();
  const touched = useRef(null);
  const at = goal.at ?? shape.at;
  const facing = goal.facing ?? shape.facing;
  const handle = plus(at, turned([0, HANDLE * pixel], facing));
  const face = (point) => {
    const swerve = shorterWay(start.facing, facingTo(minus(point, at)));
    onChange({ ...goal, facing: bearing(start.facing + 5 * Math.round(swerve / 5)) });
  };
  const place = (point) => onChange({ ...goal, at: snapped(point, start, pixel) });
  // A tap on the ghost or its handle means the ground beneath, as a tap anywhere else does.
  const touch = (event) => {
    touched.current = event.type === "pointerdown" && toBoard([event.clientX, event.clientY]);
  };
  const onTap = () => touched.current && place(touched.current);
  return html`<g onPointerDownCapture=${touch} onKeyDownCapture=${touch}>
    <${Draggable} at=${at} label=${say("ghost")} class="wanted" step=${Math.max(0.5, 8 * pixel)}
      onMove=${place} onTap=${onTap}>
      <path d=${outlines([shape.outline])} transform=${carry(shape, at, facing)} />
      <path class="stalk" d=${`M${at}L${handle}`} /><circle class="spot" cx=${at[0]} cy=${at[1]} r=${4 * pixel} />
    <//>
    <${Draggable} at=${handle} label=${say("ghost_facing")} class="handle" step=${6 * pixel} onMove=${face} onTap=${onTap}>
      <circle class="knob" cx=${handle[0]} cy=${handle[1]} r=${12 * pixel} />
      <${Label} at=${handle} size=${15} class="letter">↻<//>
    <//>
  </g>`;
}

export function GoalFields({ goal, start, models, onChange }) {
  const wanted = (name, value) => html`<${Toggle} label=${field(name)} value=${goal[name] !== null}
    onChange=${(on) => onChange({ ...goal, [name]: on ? value : null })} />`;
  return html`<div class="fields paired">
    ${wanted("facing", start.facing)}
    <${Stepper} label=${say("wanted_facing")} value=${goal.facing ?? start.facing} min=${-360} max=${720} step=${15}
      format=${(angle) => (goal.facing === null ? say("any") : degrees(angle))}
      onChange=${(facing) => onChange({ ...goal, facing: bearing(facing) })} />
    ${wanted("frontage", start.frontage)}
    <${Stepper} label=${say("wanted_frontage")} field="goal.frontage" value=${goal.frontage ?? start.frontage} min=${1} max=${models}
      format=${(value) => (goal.frontage === null ? say("any") : value)}
      onChange=${(frontage) => onChange({ ...goal, frontage })} />
    <div class="wide">${wanted("at", start.at)}</div>
    ${goal.at && html`<${Coordinates} at=${goal.at} onChange=${(at) => onChange({ ...goal, at })} />`}
  </div>`;
}

/** `onUse` gets the plan that is drawn. `onTry` gets a move that has yet to be drawn alone. */
export function PlanVerdict({ answer, busy, onUse, onTry }) {
  const { result, steps } = answer;
  const offer = (move, words, onPick, kind) =>
    move?.orders.length > 0 &&
    html`<${Button} kind=${kind} disabled=${busy} onClick=${() => onPick(move)}>${say(words)}<//>`;
  // With one turn, it is out of a march's reach but an ordinary move gets there.
  if (result.reachable || result.turns.length === 1) {
    return html`<${Notice} tone=${result.reachable ? "good" : "warning"}>${steps.at(-1).text}<//>
      ${offer(result.reachable ? result : result.turns[0], "use_plan", onUse, "primary")}`;
  }
  const title = result.turns.length ? say("takes_turns", { count: result.turns.length }) : say("unreachable");
  return html`<${Notice} tone="warning"><b>${title}</b><//>
    <div class="row fill offers">
      ${offer(result.turns[0], "use_first_turn", onTry, "primary")}${offer(result.closest, "use_closest", onTry)}
    </div>
    <${Steps} steps=${steps} />`;
}
