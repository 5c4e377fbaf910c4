// Giving orders on a table. A quick ruling and a saved game differ only in what `commit` does with one.
import {
  Button,
  Card,
  Fold,
  html,
  Meter,
  Notice,
  Problem,
  Segmented,
  Steps,
  Toggle,
  t,
  useAnswer,
  useEffect,
  Verdict,
} from "../../kit.js";
import { OtherTests, PassOrFail } from "./attacks.js";
import { isMoving, orderOf, useModelRoute } from "./drafts.js";
import { AttackPanel, BuildingPanel, ChargePanel, LossesPanel, MovePanel, Roster } from "./panels.js";
import { strength } from "./plane.js";
import { Legend } from "./scenery.js";
import { Stage } from "./stage.js";
import { field, inContact, inches, say } from "./words.js";

const PANELS = {
  move: MovePanel,
  double: MovePanel,
  charge: ChargePanel,
  shoot: AttackPanel,
  fight: AttackPanel,
  losses: LossesPanel,
};
const NO_HARM = { count: 0, models: [], suppression: 0 };

function modesOf(unit, status) {
  const orders = unit.inside ? ["leave"] : ["move", "double", "charge"];
  const option = (value, allowed) => ({ value, label: say(`mode.${value}`), disabled: allowed === false });
  return [
    ...orders.map((value) => option(value, status?.may_move)),
    option("shoot", status?.may_shoot),
    ...(unit.hit && status?.allowances && !unit.inside ? [option("fight")] : []),
    option("losses"),
  ];
}

/** What taps and drags do to the draft. Each fresh start has a new `serial`. */
function handsOf(unit, draft, setDraft, statusOf) {
  const begin = (next) => setDraft({ ...next, serial: (draft.serial ?? 0) + 1 });
  const change = (fields) => setDraft({ ...draft, ...fields });
  const restart = (fields) =>
    begin({ unit: draft.unit, mode: draft.mode, single: draft.single, jump: draft.jump, ...fields });
  const aiming = ["charge", "shoot", "fight"].includes(draft.mode);
  const pick = (picked) => {
    const status = statusOf(picked);
    const { value: mode } = modesOf(picked, status).find(
      ({ value, disabled }) => !disabled && (value !== "fight" || status.foe),
    );
    begin({ unit: picked.name, mode, target: mode === "fight" ? status.foe : undefined });
  };
  const drag = (dragged, to) => {
    if (dragged === unit && (isMoving(draft.mode) || unit.inside))
      change({ to, paths: undefined, building: undefined });
    else begin({ unit: dragged.name, mode: "move", to });
  };
  return {
    change,
    restart,
    pick,
    drag,
    clear: () => begin({}),
    tapUnit(tapped) {
      if (aiming && tapped.side !== unit.side) restart({ target: tapped.name });
      else if (tapped !== unit) pick(tapped);
    },
    tapBuilding(name) {
      if (aiming) restart({ target: name });
      else if (isMoving(draft.mode)) restart({ building: name });
      else begin({ building: name });
    },
    tapGround: (to) => ((isMoving(draft.mode) && !draft.single) || draft.mode === "leave") && drag(unit, to),
  };
}

function Summary({ order, answer }) {
  const { costs, allowance, distance, in_contact: count, penalty } = answer.result ?? {};
  if (!answer.legal) {
    return html`<${Verdict} answer=${answer} /><${Steps} steps=${[...(answer.warnings ?? []), ...(answer.faults?.slice(0, 3) ?? answer.steps)]} />`;
  }
  if (!costs) return html`<${Steps} steps=${answer.steps.slice(order.ask === "enter" ? -1 : 0)} />`;
  const spent = distance ?? Math.max(...costs);
  const text = t("web.part_of", { value: inches(spent), of: inches(allowance) });
  return html`${answer.warnings && html`<${Notice} tone=${answer.stops_short ? "warning" : "info"}><${Steps} steps=${answer.warnings} /><//>`}
    <${Meter} label=${field(count ? "distance" : "cost")} value=${spent} of=${allowance} text=${text} />
    ${count && html`<${Notice} tone=${penalty ? "warning" : "good"}>${inContact(answer.result)} · ${say(penalty ? "penalty" : "no_penalty")}<//>`}`;
}

/** A move that will not get where it was sent does not look like one that will. */
function Confirm({ order, short, ...rest }) {
  return html`<${Button} kind=${short ? undefined : "primary"} icon=${short ? "warning" : "check"} ...${rest}>
    ${say(short ? "stop_short" : `do.${order.do}`)}
  <//>`;
}

/** `statusOf(unit)` says whether it may move and shoot, if anyone keeps count. `more` adds to the order's question.
 * In a saved `game`, the units that have a Hit roll their dice. */
export function Battlefield({
  game,
  table,
  readings,
  draft: kept,
  setDraft,
  commit,
  busy,
  statusOf,
  halt,
  more,
  children,
}) {
  const unit = table.units.find((each) => each.name === kept.unit);
  const modes = unit && modesOf(unit, statusOf(unit));
  // Another phone may have moved or removed what this one had picked.
  const stale = kept.unit ? !modes?.some((mode) => mode.value === kept.mode && !mode.disabled) : false;
  const harmed = kept.mode === "shoot" ? table.units.find((each) => each.name === kept.target) : unit;
  // Losses count against the unit as the player saw it: both players may have entered the same ones.
  const seen = harmed && `${strength(harmed)} ${harmed.suppression ?? 0}`;
  const overtaken = Boolean(kept.count || kept.suppression) && kept.seen !== seen;
  const draft = stale ? { serial: kept.serial } : { ...kept, seen, ...(overtaken && NO_HARM) };
  useEffect(() => {
    if (stale) setDraft(draft);
  }, [stale]);
  const picked = stale ? undefined : unit;
  const hands = handsOf(picked, draft, setDraft, statusOf);
  const route = useModelRoute(table, picked, draft, setDraft);
  const survey = useAnswer({ ask: "warpath.table", table });
  const rolls = Boolean(game && picked?.hit && !draft.entered && (draft.mode === "shoot" || draft.mode === "fight"));
  const order = rolls ? null : orderOf(draft);
  const ruling = useAnswer(
    order && { ask: `warpath.${order.ask}`, table, readings, ...order.fields, ...more?.(order) },
  );
  const current = order && ruling.asked?.ask === `warpath.${order.ask}` && ruling.asked.unit === draft.unit;
  const answer = current ? ruling.answer : null;
  const waiting = ruling.busy || route.busy;
  const ready =
    answer?.legal &&
    answer.result.visible !== false &&
    !(order.do === "shoot" && answer.result.in_range === false) &&
    !waiting &&
    !busy;
  const confirm = async () => {
    if (!(await commit(order, answer, draft))) return;
    // A unit that can go on to fight or to shoot stays in hand.
    const armed = game && picked?.hit;
    if (armed && order.do === "charge") hands.restart({ mode: "fight", target: draft.target });
    else if (armed && answer.result.may_shoot && statusOf(picked).bands.length) hands.restart({ mode: "shoot" });
    else hands.clear();
  };
  const Panel = picked ? PANELS[draft.mode] : draft.building && BuildingPanel;
  const shown = { table, readings, survey: survey.answer?.result, unit: picked };
  const hint = draft.single && isMoving(draft.mode) ? "single" : (draft.mode ?? "start");

  return html`<div class="columns wide-first">
    <${Card} class="stage" busy=${waiting || survey.busy}>
      <${Stage} ...${shown} draft=${draft} answer=${answer} route=${route} hands=${hands} statusOf=${statusOf} />
      <${Problem} error=${survey.error ?? ruling.error} />
    <//>
    <div class="stack">
      <${Card} class="orders">
        ${
          (picked || draft.building) &&
          html`<div class="row spread picked">
            <h3 aria-level="2">${picked?.name ?? draft.building}</h3>
            <div class="row">
              ${halt && picked && !order && statusOf(picked).may_move && html`<${Button} disabled=${busy} onClick=${async () => (await halt(picked)) && hands.clear()}>${say("halt")}<//>`}
              ${order && (halt || order.do !== "shoot") && html`<${Confirm} order=${order} short=${answer?.stops_short} disabled=${!ready} onClick=${confirm} />`}
              <${Button} kind="quiet" icon="close" label=${say("drop")} onClick=${hands.clear} />
            </div>
          </div>`
        }
        ${
          picked &&
          html`<${Segmented} label=${say("order")} hideLabel value=${draft.mode} options=${modes}
            onChange=${(mode) => (isMoving(mode) && isMoving(draft.mode) ? hands.change({ mode }) : hands.restart({ mode, target: (mode === "fight" && statusOf(picked).foe) || undefined }))} />`
        }
        ${game && picked?.suppression > 0 && statusOf(picked).may_move && html`<${PassOrFail} game=${game} unit=${picked} kind="recover" />`}
        ${
          picked?.rules?.includes("jump_troops") &&
          (isMoving(draft.mode) || draft.mode === "charge") &&
          html`<${Toggle} label=${say("jump")} value=${draft.jump} onChange=${(jump) => hands.change({ jump })} />`
        }
        ${overtaken && harmed && !stale && !busy && html`<${Notice} tone="warning">${say("overtaken", { name: harmed.name, count: strength(harmed) })}<//>`}
        ${answer ? html`<${Summary} order=${order} answer=${answer} />` : (picked || !draft.building) && !(rolls && draft.target) && html`<p class="muted">${say(`hint.${hint}`)}</p>`}
        ${Panel && html`<${Panel} ...${shown} ...${hands} draft=${{ ...draft, reached: answer?.result?.floor }} game=${game} rolls=${rolls} />`}
        ${answer && html`<${Fold} title=${t("web.working")}><${Steps} steps=${answer.steps} /><//>`}
        ${game && picked && html`<${OtherTests} game=${game} unit=${picked} status=${statusOf(picked)} />`}
      <//>
      ${children}
      <${Card}>
        <${Roster} table=${table} picked=${picked} pick=${hands.pick} statusOf=${statusOf} />
        <${Legend} table=${table} />
      <//>
    </div>
  </div>`;
}
