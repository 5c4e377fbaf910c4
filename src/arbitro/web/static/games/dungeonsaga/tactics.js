// Pick a model, see where it can go and whom it can attack or see, and settle on an order.
import {
  Button,
  Card,
  Fold,
  html,
  Icon,
  Notice,
  Problem,
  percent,
  RuleLink,
  Segmented,
  Steps,
  Tag,
  Toggle,
  t,
  useAnswer,
  useEffect,
  useRef,
  useState,
  Working,
} from "../../kit.js";
import { Floor } from "./floor.js";
import { ARROWS, isInside, nameOf, placeOf, sameDoor, say, word } from "./notation.js";
import { Account } from "./overlord.js";
import { FacingField, field } from "./profile.js";
import { ModelList, Summary } from "./roll.js";

const NOTES = {
  cover: "warning",
  from_rear: "good",
  target_outnumbered: "good",
  outnumbered: "bad",
  enemies_behind: "warning",
};
const FIRST_OPTIONS = 5;

const planOf = ({ at, facing, target, action, spell }) => ({
  to: at,
  facing,
  target,
  action,
  spell: spell ?? undefined,
});

const FACINGS = Object.keys(ARROWS);
const turned = (facing) => FACINGS[(FACINGS.indexOf(facing) + 1) % FACINGS.length];

const wayOf = ({ action, spell }) => `${action} ${spell ?? ""}`;
const wayName = ({ action, spell }) => spell ?? word(action);
const firsts = (items, key) => {
  const seen = new Set();
  return items.filter((each) => !seen.has(key(each)) && seen.add(key(each)));
};

const standsOn = ({ status, at, size }, place) =>
  status === "standing" && placeOf(at).every((corner, axis) => place[axis] >= corner && place[axis] < corner + size);

function Option({ option, board, onPick }) {
  const { harm, out, own_harm: risk } = option.odds;
  return html`<button type="button" class=${option.rank === 1 ? "option best" : "option"} onClick=${onPick}>
    <span class="line">
      <i class="rank">${option.rank}</i>
      <span>
        <b>${option.at} <span aria-hidden="true">${ARROWS[option.facing]}</span><span class="unseen">${word(option.facing)}</span></b>
        ${` ${board.models[option.target].label}`}
      </span>
      <b>${percent(harm)}</b>
    </span>
    <span class="row">
      ${option.action !== "fight" && html`<${Tag} tone="info">${wayName(option)}<//>`}
      ${out !== "0" && out !== harm && html`<${Tag} tone="good">${say("out", { chance: percent(out) })}<//>`}
      ${Object.entries(NOTES).map(([name, tone]) => Boolean(option[name]) && html`<${Tag} tone=${tone}>${t(`dungeonsaga.note.${name}`)}<//>`)}
      ${
        option.free_strikes.length > 0 &&
        html`<${Tag} tone="bad"><${Icon} name="warning" />
          ${say("strikes", { count: option.free_strikes.length, enemies: option.free_strikes.join(", "), risk: percent(risk) })}
        <//>`
      }
    </span>
  </button>`;
}

function Strikes({ strikers, board, risk }) {
  const values = { count: strikers.length, enemies: strikers.map((mark) => board.models[mark]?.label).join(", ") };
  return html`<${Notice} tone="warning">
    <${RuleLink} id="DS-10" /> ${say("draws_strikes", values)} ${risk && say("risk", { risk: percent(risk) })}
  <//>`;
}

function Options({ advice, board, busy, onPick }) {
  const [all, setAll] = useState(false);
  // A shot is much the same from many squares. The map shows them all, and the list the nearest.
  const options = firsts(advice.options, (each) =>
    [each.target, wayOf(each), each.action === "fight" ? each.at : each.rank].join(),
  );
  return html`<${Card} title=${say("attacks")} busy=${busy} class="attacks">
    ${options.length > 0 && html`<small>${say("attacks_key")}</small>`}
    <div class="options">
      ${(all ? options : options.slice(0, FIRST_OPTIONS)).map(
        (option) => html`<${Option} option=${option} board=${board} onPick=${() => onPick(option)} />`,
      )}
    </div>
    ${!all && options.length > FIRST_OPTIONS && html`<${Button} kind="quiet" onClick=${() => setAll(true)}>${say("all", { count: options.length })}<//>`}
    <${Working} answer=${advice} folded=${options.length > 0} />
  <//>`;
}

function Plan({ plan, options, board, fixed, onChange }) {
  const here = options.filter((option) => option.at === plan.to);
  const against = (target) => here.filter((option) => option.target === target);
  const aimed = (target) => against(target).find((each) => wayOf(each) === wayOf(plan)) ?? against(target)[0];
  const targets = firsts(here, (each) => each.target).map(({ target }) => ({
    value: target,
    label: board.models[target].label,
  }));
  const aim = (target) => onChange(target ? planOf(aimed(target)) : { to: plan.to, facing: plan.facing });
  return html`
    ${!fixed && html`<${FacingField} value=${plan.facing} only=${aimed(plan.target)?.facings} onChange=${(facing) => onChange({ ...plan, facing })} />`}
    ${
      targets.length > (fixed ? 1 : 0) &&
      html`<${Segmented} label=${field("target")} value=${plan.target ?? null} onChange=${aim} stacked=${targets.length > 2}
        options=${fixed ? targets : [...targets, { value: null, label: say("no_fight") }]} />`
    }`;
}

/** The ways in which a plan's target can be attacked from its square, if there are several. */
function Ways({ plan, options, onChange }) {
  const ways = options.filter(({ at, target }) => at === plan.to && target === plan.target);
  if (ways.length < 2) return null;
  return html`<${Segmented} label=${field("action")} hideLabel value=${wayOf(plan)}
    options=${ways.map((each) => ({ value: wayOf(each), label: `${wayName(each)} ${percent(each.odds.harm)}` }))}
    onChange=${(way) => onChange(planOf(ways.find((each) => wayOf(each) === way)))} />`;
}

/** Handlers whose tap waits while the page is `busy`, since what it means depends on the advice to come. */
function usePatient(busy, handlers) {
  const [held, hold] = useState(null);
  useEffect(() => {
    if (!held || busy) return;
    hold(null);
    handlers[held.name](held.what);
  }, [held, busy]);
  const patient = (name) => (what) => (busy ? hold({ name, what }) : handlers[name](what));
  return [Object.fromEntries(Object.keys(handlers).map((name) => [name, patient(name)])), busy || Boolean(held)];
}

/**
 * `choice` is `{mark, plan}`; a plan with a `door` opens it. `left` is what each model may still do, if not everything.
 * `stance(model)` is `free`, `moved` or `spent`. `path` is the plan's, once known.
 * `settle` has a `button` for under the map, and what shows `within` the plan's card and `after` it.
 * `beneath` goes right under the map, as does the automatic Overlord's `account`.
 */
export function Tactics({
  board,
  dungeon,
  choice,
  onChoice,
  stance,
  path,
  settle,
  beneath,
  account,
  over,
  left,
  goal,
  tools,
  steps,
  children,
  ...on
}) {
  const stage = useRef(null);
  const model = board.models[choice?.mark];
  const standing = model?.status === "standing";
  const [mode, plan] = standing ? [stance(model), choice.plan] : [];
  const asking = standing && mode !== "spent";
  const { answer, asked, error, busy } = useAnswer(
    asking && {
      ask: "dungeonsaga.advice",
      ...dungeon,
      model: model.model,
      moved: mode === "moved",
      ...left?.[model.model],
    },
  );
  const [looking, setLooking] = useState(false);
  const [unreached, setUnreached] = useState(null);
  // What it would see from where the plan leaves it.
  const placed = plan && { [model.model]: { ...dungeon.models[model.model], at: plan.to, facing: plan.facing } };
  const sighted = standing && (looking || model.range > 0) && (!plan || answer?.reach?.[plan.to]);
  const seen = useAnswer(
    sighted && {
      ask: "dungeonsaga.sight",
      ...dungeon,
      models: { ...dungeon.models, ...placed },
      model: model.model,
      within: model.range || undefined,
    },
  );
  const sight = sighted && seen.asked?.model === model.model && seen.answer?.squares;
  const current =
    answer?.legal &&
    asking &&
    asked.model === model?.model &&
    answer.options.every(({ target }) => board.models[target]);
  const advice = current ? answer : null;
  const options = advice?.options ?? [];
  const propose = (next) => onChoice({ mark: model.model, plan: next });
  const goTo = (at) => {
    const option = options.find((each) => each.at === at);
    if (plan?.to === at && !plan.target) propose({ ...plan, facing: turned(plan.facing) });
    else propose(option ? planOf(option) : { to: at, facing: model.facing });
  };
  const onDoor = (door) => {
    const way = advice?.doors.find((each) => sameDoor(each, door));
    if (model && !way) setUnreached({ choice, rule: "DS-15", why: "door.unreached", at: door.at });
    if (way) propose({ to: way.to, facing: model.facing, door });
    else if (!model) on.onDoor(door);
  };
  const onTap = (point) => {
    const place = point.map(Math.floor);
    const there = Object.values(board.models).find((each) => each !== model && standsOn(each, place));
    if (there) onModel(there);
    else if (mode === "free" && isInside(board.squares, place)) goTo(nameOf(place));
    else onChoice(null);
  };
  const onModel = (tapped) => {
    const against = options.filter(({ target }) => target === tapped.model);
    const from = (square) => against.find(({ at }) => at === square);
    // It fights from the square chosen or from its own. Only failing those does it walk, by a safe way if there is one.
    const safe = against.find((each) => !each.free_strikes.length);
    // A shot that is better from another square is worth the walk.
    const own = from(model?.at);
    const worthWalking = own && own.action !== "fight" && safe?.rank < own.rank;
    const option = from(plan?.to) ?? (worthWalking ? safe : own) ?? safe ?? against[0];
    const aside = plan?.to !== model?.at || plan?.target;
    const foe = advice && tapped.status === "standing" && tapped.side !== model.side && stance(tapped) === "spent";
    if (option) propose(planOf(option));
    else if (foe) setUnreached({ choice, rule: "DS-11", why: "no_attack", target: tapped.label });
    else if (tapped.model === model?.model) mode === "free" && !(plan && aside) ? goTo(model.at) : onChoice(null);
    else if (tapped.status === "bones" && advice?.reach[tapped.at]) goTo(tapped.at);
    else onChoice({ mark: tapped.model });
  };
  const [taps, thinking] = usePatient(busy, { onTap, onModel, onDoor });
  const planned = options.find(
    (each) => each.at === plan?.to && each.target === plan.target && wayOf(each) === wayOf(plan),
  );
  const opening = plan?.door && advice?.doors.find((each) => sameDoor(each, plan.door));
  const prospect = planned
    ? `${planned.target} · ${percent(planned.odds.harm)}`
    : opening && `${opening.at} · ${percent(opening.chance)}`;
  const gist = plan && `${plan.to} ${ARROWS[plan.facing]} ${prospect || ""}`;
  const missed = model && unreached?.choice === choice && unreached;
  const strikers = (plan && advice?.reach[plan.to]) ?? [];
  // On a phone the lists are below the map, where the effect of a pick would go unseen.
  const pickFromList = (next) => {
    onChoice(next);
    stage.current.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const spent = Object.keys(board.models).filter(
    (mark) =>
      board.models[mark].status === "standing" &&
      stance(board.models[mark]) === "spent" &&
      board.models[mark].side === on.turn,
  );
  return html`<div class="columns wide-first">
    <${Card} class="table">
      <div class="stage" ref=${stage} aria-busy=${thinking}>
        <${Floor} board=${board} chosen=${model?.model} advice=${advice} plan=${plan} path=${path} spent=${spent}
          sight=${sight} goal=${goal} tools=${tools} account=${account} ...${taps} />
      </div>
      <div class=${(plan && settle?.button) || missed ? "order ready" : "order"}>
      ${plan && html`<${Ways} plan=${plan} options=${options} onChange=${propose} />`}
      ${
        model
          ? html`<${Summary} model=${model} entry=${board.dungeon.models[model.model]} plan=${plan && gist}>
              ${plan && settle?.button}
              <${Button} kind="quiet" icon="close" label=${say("put_down")} onClick=${() => onChoice(null)} />
            <//>`
          : !over && !account && html`<small>${say("hint.pick")}</small>`
      }
      ${strikers.length > 0 && html`<${Strikes} strikers=${strikers} board=${board} risk=${planned?.odds.own_harm} />`}
      ${missed && html`<${Notice} tone="warning"><${RuleLink} id=${missed.rule} /> ${say(missed.why, { ...missed, who: model.label })}<//>`}
      </div>
      ${account?.length > 0 && html`<${Account} account=${account} />`}
      ${beneath}
      ${mode === "spent" && html`<small>${say("cannot_act", { who: model.label })}</small>`}
      ${mode === "free" && !plan && html`<small>${say("hint.go")}</small>`}
      ${mode === "free" && plan && !plan.target && html`<small>${say("hint.turn")}</small>`}
      ${sight && html`<small>${say("hint.sight")}</small>`}
      ${standing && !model.range && html`<${Toggle} label=${say("show_sight")} value=${looking} onChange=${setLooking} />`}
      ${model?.status === "bones" && (on.canRise?.includes(model.model) ?? true) && html`<${Raise} key=${model.model} model=${model} onRaise=${on.onRaise} />`}
      <${Problem} error=${error ?? on.error} />
    <//>
    <div class="stack">
      ${
        plan &&
        html`<${Card} title=${say(plan.to === model.at ? "plan_here" : "plan", { at: plan.to })} class="plan">
          ${!plan.door && html`<${Plan} plan=${plan} options=${options} board=${board} fixed=${mode === "moved"} onChange=${propose} />`}
          ${settle?.within}
        <//>
        ${settle?.after}`
      }
      ${advice && html`<${Options} key=${model.model} advice=${advice} board=${board} busy=${busy} onPick=${(option) => pickFromList({ mark: model.model, plan: planOf(option) })} />`}
      ${!advice && html`<${ModelList} board=${board} spent=${spent} onPick=${({ model: mark }) => pickFromList({ mark })} />`}
      ${steps && !model && html`<${Card} class="slim"><${Fold} title=${say("how_things_stand")}><${Steps} steps=${steps} /><//><//>`}
      ${children}
    </div>
  </div>`;
}

function Raise({ model, onRaise }) {
  const [facing, setFacing] = useState(model.facing);
  return html`<${FacingField} value=${facing} onChange=${setFacing} />
    <${Button} kind="primary" icon="up" onClick=${() => onRaise(model.model, facing)}>${say("raise")}<//>`;
}
