// One unit's move: by orders, by dragging it to a goal, or by comparing the ways to face. Quick rulings and saved games share it.
import {
  Board,
  Button,
  Card,
  Fold,
  html,
  Label,
  Meter,
  Notice,
  Problem,
  RuleLink,
  Segmented,
  Steps,
  Tag,
  Toggle,
  t,
  useAnswer,
  useBoard,
  useRef,
  useState,
} from "../../kit.js";
import { Ghost, GoalFields, PlanVerdict, snapped } from "./goal.js";
import { OrderList, Pad } from "./orders.js";
import { centreOf, outlines, plus, turned } from "./plane.js";
import { figureAt, useReplay } from "./replay.js";
import { Bases, Ground, Piece } from "./scenery.js";
import { Ways } from "./ways.js";
import { field, formation, length, say } from "./words.js";

export const MODES = ["orders", "goal", "compare"];
export const NO_MOVE = { orders: [], march: false, goal: null };
export const tab = (value) => ({ value, label: say(`tab.${value}`) });

export function Modes({ mode, onMode }) {
  return html`<${Segmented} label=${say("tab.move")} hideLabel value=${mode} options=${MODES.map(tab)} onChange=${onMode} />`;
}

/** A square that holds the unit and its allowance in any direction, a little more of it ahead. */
function around({ outline, at, allowance, facing }) {
  const centre = centreOf(outline);
  const half = Math.hypot(outline[0][0] - centre[0], outline[0][1] - centre[1]);
  const reach = Math.max(half + 0.8 * allowance, 1.5 * half);
  const [x, y] = plus(centreOf([centre, at]), turned([0, allowance / 8], facing));
  return [x - 1.1 * reach, y - reach, 2.2 * reach, 2 * reach];
}

function Trail({ frames, progress, playing, side }) {
  const last = frames.at(-1);
  const failed = last.fails_after !== undefined && !playing;
  const turnEnds = frames.filter((frame, at) => frames[at + 1]?.turn > frame.turn);
  return html`<g class=${side}>
    <${Bases} figure=${frames[0]} class="ghost" />
    ${frames.slice(1, Math.ceil(progress) + 1).map((frame) => html`<path class="swept" d=${outlines(frame.swept)} />`)}
    ${turnEnds.map(
      (frame) => html`<path class="pause" d=${outlines([frame.outline])} />
        <${Label} at=${centreOf(frame.outline)}>${frame.turn}<//>`,
    )}
    ${failed && html`<path class="refused" d=${outlines([last.outline])} />`}
    <${Bases} figure=${figureAt(frames, progress)} class="moving" />
    ${failed && html`<${Label} at=${last.at} size=${22} class="cross">✕<//>`}
  </g>`;
}

// The board's scale, for its own tap handler.
function Scale({ into }) {
  into.current = useBoard().pixel;
  return null;
}

function Outcome({ result, unit }) {
  return html`<div class="row outcome">
    <${Tag} tone="info">${formation(result)}<//>
    <${Tag} tone=${result.may_shoot ? "good" : "warning"}>${say(result.may_shoot ? "may_shoot" : "cannot_shoot")}<//>
    ${unit.lance && html`<${Tag} tone=${result.lance ? "good" : "warning"}>${say(result.lance ? "lance_kept" : "lance_lost")}<//>`}
  </div>`;
}

function Refusal({ answer, onUse }) {
  return html`<${Notice} tone="bad">
      ${answer.refusal.reasons.map(({ rule, text }) => html`<p><${RuleLink} id=${rule} /> ${text}</p>`)}
    <//>
    ${answer.alternatives.map(
      (move) =>
        html`<${Button} class="instead" onClick=${() => onUse(move)}>${say("instead", { orders: move.text })}<//>`,
    )}`;
}

/**
 * `question` has the unit, the table and the readings; `others` draws the other units. `move` is what the player has
 * entered: `orders`, `march`, a `goal`, and `hurry` if the plan is to march. With `onCommit(move, arrives)`, the move
 * that is drawn can be carried out, unless it is a march and `noMarch` gives a reason.
 */
export function Manoeuvre({
  question,
  size,
  others,
  side = "side-0",
  mode,
  onMode,
  move,
  onChange,
  onCommit,
  noMarch,
  busy: saving,
  children,
}) {
  const { unit, units } = question;
  const planning = mode === "goal";
  const { orders, hurry = move.march } = move;
  const march = planning ? hurry && !noMarch : move.march;
  const [whole, setWhole] = useState(false);
  const pixel = useRef(0);
  const checked = useAnswer({ ...question, ask: "whfb.move", orders: planning ? [] : orders, march, places: true });
  // While a field is bad, the board keeps what it last showed.
  const lastDrawn = useRef(null);
  lastDrawn.current = checked.answer?.frames ?? lastDrawn.current;
  const start = lastDrawn.current?.[0];
  const ahead = start && plus(start.at, turned([0, unit.move / 2], start.facing));
  const goal = move.goal ?? { at: ahead, facing: null, frontage: unit.frontage };
  const aimed = planning && start && Object.values(goal).some((value) => value !== null);
  const planned = useAnswer(aimed ? { ...question, ask: "whfb.plan", goal, march, places: true } : null);
  const reach = useAnswer(planning ? { ...question, ask: "whfb.reach", march } : null);
  const shown = planned.answer ? planned : checked;
  const frames = planned.answer?.frames ?? lastDrawn.current;
  const { progress, playing, replay } = useReplay(frames, !planning);

  const change = (fields) => onChange({ ...move, ...fields });
  const setGoal = (next) => change({ goal: next });
  const pick = (chosen) => change({ orders: chosen.orders, march: chosen.march });
  const tryOut = (chosen) => {
    change({ orders: chosen.orders, march: chosen.march, goal, hurry });
    onMode("orders");
  };
  const usePlan = (chosen) => (onCommit ? onCommit(chosen, true) : tryOut(chosen));
  const barred = march && noMarch;
  const now = frames && figureAt(frames, progress);
  const meter = now && say("left_of", { left: length(now.left, units), allowance: length(now.allowance, units) });
  const { answer } = checked;
  const stopped = orders.length > 0 && answer?.onward?.distance === 0 && answer.onward.stopped;
  const tools = html`
    <${Button} kind="quiet" icon="play" label=${say("replay")} disabled=${!(frames?.length > 1)} onClick=${replay} />
    ${size && html`<${Button} kind="quiet" label=${say("whole_table")} pressed=${whole} onClick=${() => setWhole(!whole)}>${say("tab.table")}<//>`}`;
  const onTap =
    planning && start ? (point) => setGoal({ ...goal, at: snapped(point, start, pixel.current) }) : undefined;

  return html`<div class="columns wide-first manoeuvre" data-playing=${playing}>
    <${Card} class=${checked.error ? "field-card outdated" : "field-card"}>
      ${now && html`<${Meter} label=${now.turn > 1 ? say("left_in_turn", { turn: now.turn }) : field("left")} value=${Math.max(0, now.left)} of=${now.allowance} text=${meter} />`}
      <${Board} key=${whole} label=${say("board")} tools=${tools} onTap=${onTap}
        box=${size && (whole || !start) ? [0, 0, ...size] : start ? around(start) : [-20, -20, 44, 40]}>
        <${Scale} into=${pixel} />
        <${Ground} size=${size} units=${units} />
        ${reach.answer?.area && html`<path class="reach" d=${outlines(reach.answer.area)} />`}
        ${question.table?.terrain?.map((piece) => html`<${Piece} piece=${piece} />`)}
        ${others}
        ${frames && html`<${Trail} frames=${frames} progress=${progress} playing=${playing} side=${side} />`}
        ${planning && start && html`<${Ghost} goal=${goal} start=${start} shape=${frames.at(-1)} onChange=${setGoal} />`}
      <//>
    <//>
    <div class="stack"><${Card} class="controls" busy=${shown.busy || planned.busy}>
      ${
        mode === "orders" &&
        html`<${Pad} orders=${orders} march=${march} now=${answer?.frames.at(-1)} room=${answer?.onward?.distance} busy=${checked.busy}
          onChange=${(next) => change({ orders: next })} onMarch=${(next) => change({ march: next, hurry: undefined })} />`
      }
      ${mode === "compare" && html`<${Ways} question=${question} chosen=${move} onPick=${pick} />`}
      <${Problem} error=${checked.error ?? planned.error} />
      ${
        planning
          ? html`${planned.answer && html`<${PlanVerdict} answer=${planned.answer} busy=${planned.busy || saving} onUse=${usePlan} onTry=${tryOut} />`}
            ${!move.goal && html`<p class="muted">${say("drag_hint")}</p>`}
            <${Toggle} label=${say("key.march")} value=${march} disabled=${Boolean(noMarch)} hint=${noMarch?.text} onChange=${(next) => change({ hurry: next })} />
            ${start && html`<${GoalFields} goal=${goal} start=${start} models=${unit.models} onChange=${setGoal} />`}`
          : html`${answer?.refusal && html`<${Refusal} answer=${answer} onUse=${pick} />`}
            ${barred && html`<${Notice} tone="bad"><${RuleLink} id=${barred.rule} /> ${barred.text}<//>`}
            ${
              onCommit &&
              html`<${Button} kind="primary" icon="check" onClick=${() => onCommit(move)}
                disabled=${saving || checked.busy || !answer?.legal || !orders.length || Boolean(barred)}>${say("commit")}<//>`
            }
            ${stopped && html`<${Notice} tone="warning"><${RuleLink} id=${stopped.rule} /> ${stopped.text}<//>`}
            ${answer?.legal && !barred && html`<${Outcome} result=${answer.result} unit=${unit} />`}
            ${
              mode === "orders" &&
              html`<${OrderList} orders=${orders} frames=${answer?.frames} models=${unit.models} units=${units}
                onChange=${(next) => change({ orders: next })} />`
            }`
      }
      ${
        shown.answer &&
        shown.answer.result?.reachable !== false &&
        html`<${Fold} title=${t("web.working")} open=${!onCommit}><${Steps} steps=${shown.answer.steps} /><//>`
      }
    <//>${children}</div>
  </div>`;
}
