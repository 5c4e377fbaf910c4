// The combat in hand: what each player says first, its odds, and the button that starts its dice.
import {
  Button,
  chance,
  Dialog,
  Form,
  html,
  Problem,
  percent,
  Select,
  t,
  useDraft,
  usePreview,
  useState,
} from "../../../kit.js";
import { Assignments, Suffered } from "../dice/circumstances.js";
import { Scores } from "../dice/fight.js";
import { Unapplied } from "../dice/play.js";
import { sideClass } from "../scenery.js";
import { mark, say } from "../words.js";

const OFFICES = ["general", "battle_standard"];

/** What the action says of a unit. A draft that names what the unit no longer has is passed over. */
function stanceOf(able, { weapon, challenger, assign, ...near } = {}) {
  return {
    unit: able.unit,
    weapon: able.weapons.includes(weapon) ? weapon : able.weapons[0],
    challenger: able.duellists.some(({ value }) => value === challenger) ? challenger : undefined,
    assign,
    ...Object.fromEntries(
      OFFICES.flatMap((office) => (able[office] ? [[`near_${office}`, Boolean(near[office])]] : [])),
    ),
  };
}

function Side({ game, able, stance, odds, at, onChange }) {
  const place = game.state.table.units.findIndex(({ name }) => name === able.unit);
  const [unit, seen] = [game.state.table.units[place], game.view.units[place]];
  const outcome = odds?.units[at].outcome;
  const weapons = able.weapons.map((value) => ({ value, label: t(`whfb.gear.${value}`) }));
  const near = (
    office,
  ) => html`<${Button} pressed=${stance[`near_${office}`]} icon=${stance[`near_${office}`] ? "check" : "close"}
    onClick=${() => onChange({ [office]: !stance[`near_${office}`] })}>${able[office]}<//>`;
  return html`<div class=${`fighter ${sideClass(seen.side)}`} role="group" aria-label=${able.unit}>
    <b>${able.unit} <span class="muted">×${unit.models}</span></b>
    <span class="row spread">${say("turn.wins")} <b>${outcome ? percent(outcome.wins) : "–"}</b></span>
    <span class="row spread">${say("turn.beaten")} <b>${outcome ? percent(chance(outcome.breaks) + chance(outcome.wiped_out)) : "–"}</b></span>
    ${weapons.length > 1 && html`<${Select} label=${t("whfb.troop.weapon")} value=${stance.weapon} options=${weapons} onChange=${(weapon) => onChange({ weapon })} />`}
    ${OFFICES.filter((office) => able[office]).map(near)}
  </div>`;
}

/** Challenges, and attacks on champions and characters. */
function Leaders({ combat, units, stances, onChange, onClose }) {
  const one = (able, at) => {
    const enemy = units.find(({ side }) => side !== units[at].side);
    const options = [{ value: "", label: "–" }, ...able.duellists.map(({ value, text }) => ({ value, label: text }))];
    const aim = (assign) => onChange(able.unit, { assign: assign.map((each) => ({ ...each, unit: enemy.name })) });
    const rivals = combat.filter((each, place) => units[place].side !== units[at].side && each.duellists.length);
    // A challenge takes one from each side, so naming one names the other too, and withdrawing withdraws both.
    const challenge = (challenger) => {
      const rival = stances.find((each) => each.challenger && rivals.some(({ unit }) => unit === each.unit));
      for (const each of combat) onChange(each.unit, { challenger: undefined });
      if (!challenger) return;
      onChange(able.unit, { challenger });
      onChange((rival ?? rivals[0]).unit, { challenger: rival?.challenger ?? rivals[0].duellists.at(-1).value });
    };
    return html`<h3>${able.unit}</h3>
      ${
        able.duellists.length > 0 &&
        rivals.length > 0 &&
        html`<${Select} label=${mark("challenger")} value=${stances[at].challenger ?? units[at].challenger ?? ""}
          options=${options} disabled=${units.some((unit) => unit.challenger)} onChange=${challenge} />`
      }
      <${Assignments} unit=${{ ...units[at], assign: stances[at].assign }} enemy=${enemy} onChange=${aim} />`;
  };
  return html`<${Dialog} light title=${say("turn.leaders")} onClose=${onClose}>
    ${combat.map(one)}
    <${Button} kind="primary" onClick=${onClose}>${say("army.done")}<//>
  <//>`;
}

function WoundsAlone({ units, onFight, onClose }) {
  const [suffered, setSuffered] = useState({});
  const one = (unit) => html`<${Suffered} unit=${{ ...unit, suffered: suffered[unit.name] }} label=${unit.name}
    onChange=${(next) => setSuffered({ ...suffered, [unit.name]: next.suffered })} />`;
  return html`<${Dialog} title=${say("turn.wounds_alone")} onClose=${onClose}>
    <${Form} submit=${say("turn.settle")} onSubmit=${() => onFight(suffered)}><div class="fields">${units.map(one)}</div><//>
  <//>`;
}

/** `offers` has one for each combat that waits. */
export function Combat({ game, offers, skip }) {
  const { state, view } = game;
  const turn = `${state.turn} ${state.side}`;
  const [kept, keep] = useDraft("combat", {});
  const [open, setOpen] = useState(null);
  const draft = kept.turn === turn ? kept : { turn, said: {} };
  const first = game.waiting?.action.unit ?? draft.first;
  const offer = offers.find(({ action }) => action.unit === first) ?? offers[0];
  const combat = view.combats.find(([{ unit }]) => unit === offer.action.unit);
  const units = combat.map((able) => state.table.units.find(({ name }) => name === able.unit));
  const stances = combat.map((able) => stanceOf(able, draft.said[able.unit]));
  const change = (name, fields) =>
    keep((last = {}) => {
      const { said, ...rest } = last.turn === turn ? last : draft;
      return { ...rest, said: { ...said, [name]: { ...said[name], ...fields } } };
    });
  const action = { ...offer.action, stances };
  // Where units share a side, the odds cannot wait for the players to count who touches whom.
  const uncounted = { fighting: state.engagements.map(() => "-") };
  const { answer, error, busy } = usePreview(game, game.waiting ? null : { ...action, choices: uncounted });
  const odds = answer?.odds?.units?.length === combat.length && !error ? answer.odds : undefined;
  const idle = !(game.busy || game.waiting);
  const settle = (suffered) =>
    game.act({ ...action, stances: stances.map((each) => ({ ...each, suffered: suffered[each.unit] ?? {} })) });
  const combats = offers.map(({ action: { unit }, text }) => ({ value: unit, label: text }));
  const close = () => setOpen(null);
  const waiting = game.waiting?.answer;
  if (waiting) return waiting.scores ? html`<${Scores} answer=${waiting} />` : html`<p>${offer.text}</p>`;
  return html`
    ${offers.length > 1 && html`<${Select} label=${say("turn.which_combat")} value=${offer.action.unit} options=${combats} onChange=${(unit) => keep({ ...draft, first: unit })} />`}
    <div class="fighters" aria-busy=${busy}>
      ${combat.map(
        (able, at) =>
          html`<${Side} ...${{ game, able, odds, at }} stance=${stances[at]} onChange=${(fields) => change(able.unit, fields)} />`,
      )}
    </div>
    <${Problem} error=${error} />
    <div class="row fill">
      <${Button} kind="primary" icon="dice" disabled=${!idle} onClick=${() => game.act(action)}>${say("turn.fight")}<//>
      <${Button} disabled=${!idle} onClick=${() => game.act({ ...action, brief: true })}>${say("turn.fight_briefly")}<//>
    </div>
    <div class="row fill lesser">
      <${Button} disabled=${!idle} onClick=${() => setOpen("wounds")}>${say("turn.wounds_alone")}<//>
      <${Button} disabled=${!idle} onClick=${() => setOpen("leaders")}>${say("turn.leaders")}<//>
      <${Button} kind="quiet" disabled=${!idle} onClick=${() => game.act({ ...skip.action, unit: action.unit })}>${skip.text}<//>
    </div>
    <${Unapplied} answer=${answer} />
    ${open === "leaders" && html`<${Leaders} ...${{ combat, units, stances }} onChange=${change} onClose=${close} />`}
    ${open === "wounds" && html`<${WoundsAlone} units=${units} onFight=${settle} onClose=${close} />`}`;
}
