// A round of combat: two units or more, its odds, and its dice.
import {
  Button,
  Card,
  capital,
  chance,
  Dialog,
  Fold,
  html,
  Odds,
  Problem,
  percent,
  Segmented,
  Select,
  Steps,
  Toggle,
  t,
  useState,
} from "../../../kit.js";
import { troopOf, UnitPicker, useArmy } from "../armies.js";
import { say } from "../words.js";
import { Advice } from "./advice.js";
import { Challenge, Circumstances, groupsOf, Suffered, SWITCHES, weaponsOf, zoneOptions } from "./circumstances.js";
import { isRegiment, Lengths, Pad, Unapplied, usePlay, useSides, word } from "./play.js";

const SIDES = ["a", "b"];
const ENEMY = { a: "b", b: "a" };
const PERSONAL = ["fighting", "challenger", "assign", "suffered"];

const without = (unit, names) => Object.fromEntries(Object.entries(unit).filter(([name]) => !names.includes(name)));
const only = (unit, names) => Object.fromEntries(Object.entries(unit).filter(([name]) => names.includes(name)));

/** Drops what names a champion or a hero who is no longer there. */
function mended(fight) {
  const has = (unit, who) => groupsOf(unit).some(({ value }) => value === who);
  const duel = SIDES.every((side) => has(fight[side], fight[side].challenger));
  const mend = (unit, enemy) => ({
    ...unit,
    fighting: unit.fighting > unit.models ? undefined : unit.fighting,
    challenger: duel ? unit.challenger : undefined,
    assign: unit.assign?.filter(({ by, at }) => has(unit, by) && has(enemy, at)),
    suffered:
      unit.suffered &&
      only(
        unit.suffered,
        groupsOf(unit).map(({ value }) => value),
      ),
  });
  const others = fight.others?.map((each) => ({ ...each, unit: mend(each.unit, fight[ENEMY[each.side]]) }));
  return { ...fight, a: mend(fight.a, fight.b), b: mend(fight.b, fight.a), others };
}

/** Each of the `others` has its front on some `zone` of the enemy's first unit. */
function questionOf({ a, b, others = [], entered, ...rest }) {
  const wounds = (unit) => ({ ...unit, suffered: entered ? (unit.suffered ?? {}) : undefined });
  if (!others.length) return { ask: "whfb.fight", a: wounds(a), b: wounds(b), ...rest };
  const all = [{ side: "a", unit: a }, { side: "b", unit: b }, ...others];
  const names = all.map(({ unit: { name = word("unit") } }, at) =>
    all.slice(0, at).some(({ unit }) => (unit.name ?? word("unit")) === name) ? `${name} (${at + 1})` : name,
  );
  const troops = (side) =>
    all.flatMap((each, at) =>
      each.side === side ? { ...without(wounds(each.unit), ["fighting"]), name: names[at] } : [],
    );
  const contacts = [
    { unit: names[0], enemy: names[1], side: rest.side, fighting: a.fighting, enemy_fighting: b.fighting },
    ...others.map(({ side, zone, unit }, at) => ({
      unit: names[at + 2],
      enemy: names[side === "a" ? 1 : 0],
      side: zone,
      fighting: unit.fighting,
    })),
  ];
  return {
    ask: "whfb.combat",
    a: troops("a"),
    b: troops("b"),
    contacts,
    ...only(rest, ["units", "first_round", "brief"]),
  };
}

/** Who wins, and who is broken or wiped out, in one line. */
function Outlook({ forecast: { answer, error, busy } }) {
  if (!answer?.odds || error) return null;
  const { winner, ending } = answer.odds;
  const beaten = (side) => chance(ending[`${side}_breaks`]) + chance(ending[`${side}_wiped_out`]);
  const cell = (side) => html`<div>
    <span>${word("wins", { side: side.toUpperCase() })} <b>${percent(winner[side])}</b></span>
    ${ending && html`<span>${word("breaks", { side: ENEMY[side].toUpperCase() })} <b>${percent(beaten(ENEMY[side]))}</b></span>`}
  </div>`;
  return html`<div class="outlook" role="group" aria-label=${t("web.odds")} aria-busy=${busy}>${SIDES.map(cell)}</div>`;
}

/** A round's result, and the last word on the break tests, which says why if none is rolled. */
export function Scores({ answer }) {
  const nerve = answer?.needs?.roll !== "break" && answer?.steps.findLast(({ rule }) => rule === "WH-27");
  const side = ({ units, total, lines }) => html`<dl>
    <div><dt><b>${units.join(", ")}</b></dt><dd><b>${total}</b></dd></div>
    ${lines.map(({ text, points }) => html`<div><dt>${capital(text)}</dt><dd>${points}</dd></div>`)}
  </dl>`;
  return (
    answer?.scores &&
    html`<div class="scores">${nerve && html`<p class="muted">${nerve.text}</p>`}${answer.scores.map(side)}</div>`
  );
}

function Others({ fight, onChange }) {
  const { others = [], units } = fight;
  const armies = { a: useArmy(0)[0], b: useArmy(1)[0] };
  const put = (at, change) => onChange(others.map((each, place) => (place === at ? { ...each, ...change } : each)));
  const add = (side) => {
    const unit = troopOf(armies[side], Math.max(0, armies[side].units.findLastIndex(isRegiment)), units);
    onChange([...others, { side, zone: "flank", unit: { ...unit, charged: true } }]);
  };
  const one = (
    { side, zone, unit },
    at,
  ) => html`<${Fold} open title=${`${side.toUpperCase()}: ${unit.name ?? word("unit")}`}>
    <${UnitPicker} at=${SIDES.indexOf(side)} label=${word("unit")} unit=${unit} units=${units} path=${side}
      onChange=${(next) => put(at, { unit: { ...only(unit, SWITCHES), ...next } })} />
    <${Segmented} label=${word("against", { unit: fight[ENEMY[side]].name ?? ENEMY[side].toUpperCase() })} value=${zone}
      options=${zoneOptions()} onChange=${(next) => put(at, { zone: next })} />
    <${Circumstances} unit=${unit} enemy=${fight[ENEMY[side]]} onChange=${(next) => put(at, { unit: next })} />
    <${Button} icon="trash" onClick=${() => onChange(others.filter((_, place) => place !== at))}>${word("remove")}<//>
  <//>`;
  return html`${others.map(one)}
    <div class="row fill">
      ${SIDES.map((side) => html`<${Button} icon="plus" disabled=${!armies[side]} onClick=${() => add(side)}>${word("add", { side: side.toUpperCase() })}<//>`)}
    </div>`;
}

function Details({ fight, set, onClose }) {
  const { a, b, others = [], units } = fight;
  const convert = (to, moved) =>
    set({ units: to, a: moved(a), b: moved(b), others: others.map((each) => ({ ...each, unit: moved(each.unit) })) });
  const side = (name) => html`<${Fold} title=${`${name.toUpperCase()}: ${fight[name].name ?? word("unit")}`}>
    <${Circumstances} unit=${fight[name]} enemy=${fight[ENEMY[name]]} onChange=${(unit) => set({ [name]: unit })} />
  <//>`;
  return html`<${Dialog} light title=${word("details")} onClose=${onClose}>
    <${Toggle} label=${word("first_round")} value=${fight.first_round ?? true} onChange=${(first_round) => set({ first_round })} />
    <${Challenge} a=${a} b=${b} onChange=${set} />
    ${SIDES.map(side)}
    <${Others} fight=${fight} onChange=${(next) => set({ others: next })} />
    <${Lengths} units=${units} troops=${[a, b, ...others.map(({ unit }) => unit)]} onChange=${convert} />
    <${Button} kind="primary" onClick=${onClose}>${say("army.done")}<//>
  <//>`;
}

export function Fight() {
  const [fight, keep] = useSides("fight", [isRegiment, isRegiment]);
  const [detailed, setDetailed] = useState(false);
  const question = fight && questionOf(fight);
  const play = usePlay(question, "blows");
  if (!fight) return html`<p class="loading">${t("web.loading")}</p>`;
  const { a, b, others = [], units, entered, brief } = fight;
  const { ruling, forecast } = play;
  const { answer } = ruling;
  const set = (change) => keep(mended({ ...fight, ...change }));
  const picker = (
    side,
    at,
  ) => html`<${UnitPicker} at=${at} label=${side.toUpperCase()} unit=${fight[side]} units=${units} path=${side}
    onChange=${(unit) => set({ [side]: { ...only(fight[side], SWITCHES), ...unit } })} />`;
  const charges = (side) => html`<${Button} pressed=${Boolean(fight[side].charged)}
    onClick=${() => set({ [side]: { ...fight[side], charged: !fight[side].charged } })}>${word("charges", { side: side.toUpperCase() })}<//>`;
  const wounds = html`<div class="fields">
    ${SIDES.map((side) => html`<${Suffered} unit=${fight[side]} label=${fight[side].name ?? side.toUpperCase()} onChange=${(unit) => set({ [side]: unit })} />`)}
    ${others.map(
      (each, at) => html`<${Suffered} unit=${each.unit} label=${each.unit.name ?? word("unit")}
        onChange=${(unit) => set({ others: others.with(at, { ...each, unit }) })} />`,
    )}
  </div>`;
  const other = html`<${Button} kind="quiet" onClick=${() => set({ entered: !entered })}>${word(entered ? "roll_blows" : "wounds_only")}<//>
    ${!entered && html`<${Button} kind="quiet" pressed=${Boolean(brief)} onClick=${() => set({ brief: !brief })}>${say("turn.fight_briefly")}<//>`}`;
  const onward = () => {
    ruling.reset();
    set({ ...answer.next_round, first_round: false });
  };
  const pair = {
    a: without(a, ["suffered"]),
    b: without(b, ["suffered"]),
    ...only(fight, ["units", "side", "first_round"]),
  };
  const troops = Object.fromEntries(SIDES.map((side) => [side, without(fight[side], [...SWITCHES, ...PERSONAL])]));
  return html`<div class="columns with-dice">
    <${Card} class="rolling">
      ${SIDES.map(picker)}
      <div class="chips">
        ${SIDES.map(charges)}
        <${Select} label=${word("side")} value=${fight.side ?? "front"} options=${zoneOptions()} onChange=${(side) => set({ side })} />
        <${Button} icon="more" label=${word("details")} onClick=${() => setDetailed(true)} />
      </div>
      ${entered ? wounds : !answer?.result && html`<${Outlook} forecast=${forecast} />`}
      <${Pad} play=${play} other=${other} onStart=${() => keep(fight)}>
        <${Scores} answer=${answer} />
        ${answer?.next_round && html`<${Button} kind="primary" onClick=${onward}>${word("next_round")}<//>`}
      <//>
      ${answer?.needs && html`<${Scores} answer=${answer} />`}
      <${Unapplied} answer=${answer} />
    <//>
    <${Card} title=${word("more")}>
      <${Fold} title=${t("web.working")}><${Steps} steps=${answer?.steps} /><//>
      <${Fold} title=${word("all_odds")}>
        <${Problem} error=${!ruling.error && forecast.error} />
        ${forecast.answer?.odds && html`<${Odds} odds=${forecast.answer.odds} /><${Steps} steps=${forecast.answer.steps} />`}
      <//>
      ${!others.length && html`<${Advice} pair=${pair} troops=${troops} onChange=${(side, change) => set({ [side]: { ...fight[side], weapons: weaponsOf(fight[side]), ...change } })} />`}
    <//>
    ${detailed && html`<${Details} fight=${fight} set=${set} onClose=${() => setDetailed(false)} />`}
  </div>`;
}
