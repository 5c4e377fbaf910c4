// A quick charge: two units placed by a tape measure or a drag, or a target on the table.
import {
  Board,
  Button,
  Card,
  Draggable,
  Fold,
  html,
  Label,
  Needs,
  Notice,
  Problem,
  RuleLink,
  Select,
  Stepper,
  Steps,
  Tag,
  Toggle,
  t,
  useBoard,
  useLinked,
  useRef,
  useRuling,
} from "../../kit.js";
import { troopOf, useArmy } from "./armies.js";
import { asOther, profile } from "./figures.js";
import { carry, centreOf, facingTo, minus, outlines, plus, shorterWay, tidy, turned } from "./plane.js";
import { BaseField } from "./profiles.js";
import { figureAt, useReplay } from "./replay.js";
import { Bases, Ground, Piece, Regiment } from "./scenery.js";
import { degrees, field, length, say } from "./words.js";

const TAPES = { cm: { distance: 16, offset: 4, angle: 15 }, in: { distance: 6.5, offset: 1.5, angle: 15 } };
const ENEMY = { models: 20, frontage: 5, base: [20, 20] };
// In pixels: how far the handle stands from the target's rear.
const HANDLE = 18;

/** A view of some figures, in steps, so that a small change leaves the board still. */
function around(figures, step) {
  const corners = figures.flatMap(({ outline }) => outline);
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const along = corners.map((corner) => corner[axis] / step);
    return [Math.floor(Math.min(...along) - 0.3) * step, Math.ceil(Math.max(...along) + 1.4) * step];
  });
  const spare = Math.max(0, 1.4 * (top - bottom) - (right - left));
  return [left - spare / 2, bottom, right - left + spare, top - bottom];
}

/** The target as the answer to the tape `asked` has it, carried to where `tape` now puts it. */
function Taped({ figure, asked, tape, onChange, onDrag }) {
  const { pixel } = useBoard();
  const shift = [tape.offset - asked.offset, tape.distance - asked.distance];
  const [at, centre] = [figure.at, centreOf(figure.outline)].map((point) => plus(point, shift));
  const depth = figure.ranks * figure.base[1];
  const handle = plus(centre, turned([0, depth / 2 + HANDLE * pixel], tape.angle));
  const place = (to) => {
    const [offset, distance] = tidy(plus([tape.offset, tape.distance], minus(to, at)));
    onDrag(true);
    onChange({ ...tape, offset, distance });
  };
  const turn = (to) => {
    onDrag(true);
    onChange({ ...tape, angle: shorterWay(0, 5 * Math.round(facingTo(minus(to, centre)) / 5)) });
  };
  const onDrop = () => onDrag(false);
  return html`<${Draggable} at=${at} label=${say("charge.drag")} step=${0.5} onMove=${place} onDrop=${onDrop}>
      <g transform=${carry(figure, at)}><${Regiment} figure=${figure} class="side-1" /></g>
    <//>
    <${Draggable} at=${handle} label=${say("charge.turn")} class="handle" step=${6 * pixel} onMove=${turn} onDrop=${onDrop}>
      <circle class="knob" cx=${handle[0]} cy=${handle[1]} r=${11 * pixel} />
      <${Label} at=${handle} size=${14} class="letter">↻<//>
    <//>`;
}

function Verdict({ answer, units }) {
  const { result, legal, steps } = answer;
  if (!legal) return html`<${Notice} tone="bad"><${RuleLink} id=${steps[0].rule} /> ${steps[0].text}<//>`;
  if (!result) return html`<${Notice} tone="warning">${say("charge.tie")}<//>`;
  const { reaches, fled, short_by: short } = result;
  const zone = say(`charge.zone.${result.zone}`);
  const failure =
    short === null
      ? say("charge.no_way", { zone })
      : say("charge.short", { short: length(Math.max(short, 0.01), units) });
  const success = fled
    ? say("charge.caught")
    : say("charge.reaches", { zone, spare: length(result.spare ?? 0, units) });
  return html`<${Notice} tone=${reaches ? "good" : "bad"}>
    <b>${fled?.left_table ? say("charge.left_table") : reaches ? success : failure}</b>
    <p>${reaches ? say("charge.orders", { orders: result.text }) : say("charge.failed", { orders: result.failed.text })}</p>
  <//>`;
}

function Consequences({ result }) {
  const tag = (good, text) => html`<${Tag} tone=${good ? "info" : "warning"}>${text}<//>`;
  const contact = ({ reaches, in_contact: count }) =>
    say(!reaches ? "charge.misses" : result.fled ? "charge.caught" : "charge.in_contact", { count });
  return html`<div class="row outcome">
    ${result.reaches && !result.fled && tag(true, contact(result))}
    ${result.flush === false && tag(false, say("charge.cramped"))}
    ${!result.fled && tag(result.stand_and_shoot, say(result.stand_and_shoot ? "charge.may_shoot" : "charge.too_close"))}
    ${result.chargers?.map((each) => tag(each.reaches, `${each.name}: ${contact(each)}`))}
    ${result.redirect?.map((name) => tag(true, say("charge.redirect", { name })))}
  </div>`;
}

/** Takes a unit's shape and Movement from one of the two armies that the browser remembers. */
function FromArmy({ at, label, units, onPick }) {
  const [army] = useArmy(at);
  const options = (army?.units ?? []).map(({ name }, place) => ({ value: String(place), label: name }));
  const pick = (place) => onPick({ ...troopOf(army, place, units), ...army.details[place].on_table });
  return html`<${Select} label=${label} value="" options=${[{ value: "", label: army?.name ?? "" }, ...options]}
    onChange=${(place) => place && pick(Number(place))} />`;
}

function EnemyFields({ enemy, units, onChange }) {
  const set = (name) => (value) => onChange({ ...enemy, [name]: value });
  const resize = (models) => onChange({ ...enemy, models, frontage: Math.min(enemy.frontage, models) });
  return html`<div class="fields">
    <${Stepper} label=${field("models")} field="enemy.models" value=${enemy.models} min=${1} max=${1000} onChange=${resize} />
    <${Stepper} label=${field("frontage")} field="enemy.frontage" value=${enemy.frontage} min=${1} max=${enemy.models} onChange=${set("frontage")} />
    <${BaseField} value=${enemy.base} onChange=${set("base")} />
    <${Toggle} label=${field("skirmishers")} value=${enemy.skirmishers} onChange=${set("skirmishers")} />
    <${FromArmy} at=${1} label=${say("charge.enemy_from_army")} units=${units}
      onPick=${({ models, frontage, base, skirmishers }) => onChange({ models, frontage, base, skirmishers })} />
  </div>`;
}

/** `table` has the other units, which `others` draws. The children edit the charger. */
export function Charge({ unit, units, table, readings, others, onUnit, children }) {
  const [charge, setCharge] = useLinked("charge", { tapes: TAPES, enemy: ENEMY, chargers: [] });
  const change = (fields) => setCharge({ ...charge, ...fields });
  const standing = (table?.units ?? []).map((each, at) => ({
    ...asOther(each, each.side === "friend"),
    name: each.name ?? say("new_unit", { number: at + 2 }),
  }));
  const [friends, enemies] = ["friend", "enemy"].map((side) =>
    standing.filter((each) => each.side === side).map(({ name }) => name),
  );
  const target = charge.target === "" ? undefined : (enemies.find((name) => name === charge.target) ?? enemies[0]);
  const chargers = charge.chargers.filter((name) => friends.includes(name));
  const tape = charge.tapes[units];
  const setTape = (next) => change({ tapes: { ...charge.tapes, [units]: next } });
  const placed = target
    ? { unit: profile(unit), table: { ...table, units: standing }, target, chargers, over_units: charge.overUnits }
    : { unit: { ...profile(unit), at: [0, 0], facing: 0 }, enemy: charge.enemy, tape };
  const question = { ask: "whfb.charge", units, readings, flees: charge.flees, places: true, ...placed };
  const { answer, asked, error, busy, supply } = useRuling(question, "zone");

  // While a field is bad, the board keeps what it last showed.
  const last = useRef({});
  if (answer) last.current = { ...answer, tape: asked.tape };
  const { scene, frames, after } = last.current;
  const { progress, playing, replay } = useReplay(frames, false);
  const view = useRef({ box: [-20, -10, 40, 40] });
  const onDrag = (dragging) => Object.assign(view.current, { dragging });
  if (scene && !view.current.dragging) {
    const shown = [scene.charger, scene.target, ...(after ? [after.charger, after.target, ...after.others] : [])];
    view.current.box = around(shown, units === "in" ? 2 : 5);
  }
  const inLengths = { decimal: true, step: 0.5, min: -500, max: 500, format: (amount) => length(amount, units) };
  const measure = (name, props) => html`<${Stepper} label=${say(`charge.${name}`)} field=${`tape.${name}`}
    value=${tape[name]} onChange=${(value) => setTape({ ...tape, [name]: value })} ...${props} />`;
  const join = (name) => html`<${Toggle} label=${say("charge.joins", { name })} value=${chargers.includes(name)}
    onChange=${(on) => change({ chargers: on ? [...chargers, name] : chargers.filter((each) => each !== name) })} />`;
  const targets = [...enemies.map((value) => ({ value, label: value })), { value: "", label: say("charge.by_tape") }];
  const moved = after && (answer?.result?.fled || after.target.facing !== scene.target.facing);
  const tools = html`<${Button} kind="quiet" icon="play" label=${say("replay")} disabled=${!(frames?.length > 1)} onClick=${replay} />`;

  return html`<div class="columns wide-first manoeuvre charge" data-playing=${playing}>
    <${Card} class=${error ? "field-card outdated" : "field-card"}>
      <${Board} label=${say("board")} tools=${tools} box=${view.current.box}>
        <${Ground} size=${target && table.size} units=${units} />
        ${target && html`${table.terrain?.map((piece) => html`<${Piece} piece=${piece} />`)} ${others}`}
        ${
          scene &&
          html`${answer?.legal === false && html`<path class="reach" d=${outlines([scene.arc])} />`}
          <path class="zones" d=${scene.zones.map((line) => `M${line.join("L")}`).join("")} />
          ${after?.others.map((figure) => html`<${Regiment} figure=${figure} class="side-2" />`)}
          <g class="side-0">
            <${Bases} figure=${scene.charger} class=${after ? "ghost" : ""} />
            ${frames?.slice(1, Math.ceil(progress) + 1).map((frame) => html`<path class="swept" d=${outlines(frame.swept)} />`)}
            ${after && html`<${Bases} figure=${playing ? figureAt(frames, progress) : after.charger} class="moving" />`}
          </g>
          ${moved && html`<${Regiment} figure=${after.target} class="side-1" />`}
          <g class=${moved ? "left-behind" : ""}>
            ${last.current.tape && html`<${Taped} figure=${scene.target} asked=${last.current.tape} tape=${tape} onChange=${setTape} onDrag=${onDrag} />`}
          </g>`
        }
      <//>
    <//>
    <div class="stack">
      <${Card} class="controls" busy=${busy}>
        <div class="verdict-room" aria-live="polite">
          ${answer && html`<${Verdict} answer=${answer} units=${units} />`}
          ${answer?.result && html`<${Consequences} result=${answer.result} />`}
          <${Problem} error=${error} />
        </div>
        ${answer?.needs && html`<${Needs} needs=${answer.needs} disabled=${busy} onSupply=${supply} />`}
        <div class="fields paired">
          ${!target && html`${measure("distance", inLengths)} ${measure("offset", inLengths)} ${measure("angle", { step: 15, min: -360, max: 360, format: degrees })}`}
          <${Stepper} label=${say("charge.move")} value=${unit.move} min=${1} max=${100} decimal format=${inLengths.format}
            onChange=${(move) => onUnit({ ...unit, move })} />
          ${enemies.length > 0 && html`<${Select} label=${say("charge.target")} value=${target ?? ""} options=${targets} onChange=${(name) => change({ target: name })} />`}
          <${Stepper} optional label=${say("charge.flees")} field="flees" value=${charge.flees} max=${500} format=${inLengths.format}
            placeholder=${say("charge.holds")} onChange=${(flees) => change({ flees })} />
          <${FromArmy} at=${0} label=${say("charge.from_army")} units=${units}
            onPick=${(troop) => onUnit({ name: unit.name, at: unit.at, facing: unit.facing, ...profile(troop) })} />
          ${target && html`<${Toggle} label=${say("charge.over_units")} value=${charge.overUnits} onChange=${(overUnits) => change({ overUnits })} /> ${friends.map(join)}`}
        </div>
        ${!target && html`<p class="muted">${say("charge.hint")}</p>`}
        ${answer && html`<${Fold} title=${t("web.working")}><${Steps} steps=${answer.steps} /><//>`}
      <//>
      ${children}
      ${!target && html`<${Card} title=${say("charge.enemy")}><${EnemyFields} enemy=${charge.enemy} units=${units} onChange=${(enemy) => change({ enemy })} /><//>`}
    </div>
  </div>`;
}
