// A volley or a melee in a saved game, with its odds; the tests that players roll; and the values that stand in.
import {
  Bar,
  Bars,
  Button,
  Chance,
  chance,
  Fold,
  html,
  Notice,
  Problem,
  RuleLink,
  Stepper,
  Steps,
  Toggle,
  t,
  useEffect,
  usePreview,
  useRef,
  Verdict,
} from "../../kit.js";
import { strength } from "./plane.js";
import { field, inches, say } from "./words.js";

const STAND_INS = { long_range: [-20, 0], long_beyond: [1, 100], cover: [-20, 0] };

export function StandIns({ value = {}, onChange }) {
  return html`<div class="fields">
    ${Object.entries(STAND_INS).map(
      ([
        name,
        [min, max],
      ]) => html`<${Stepper} label=${field(name)} value=${value[name] ?? undefined} min=${min} max=${max} optional
        placeholder=${say("stand_in")} onChange=${(next) => onChange({ ...value, [name]: next })} />`,
    )}
  </div>`;
}

export function Forecast({ odds }) {
  const outcomes = ["destroyed", "nerve_test"].filter((name) => odds[name].true);
  return html`<${Chance} label=${say("does_damage")} of=${1 - chance(odds.damage[0] ?? "0")} />
    ${outcomes.map((name) => html`<${Bar} label=${field(name)} of=${odds[name].true} />`)}
    <${Bars} label=${field("damage")} odds=${odds.damage} />`;
}

/** A tap for each distance that makes a difference, or the distance itself. */
export function Distance({ label, bands, value, onChange }) {
  return html`<div class="row chips" role="group" aria-label=${label}>
      ${bands.map((most) => html`<${Button} pressed=${value === most} onClick=${() => onChange(most)}>${`≤ ${inches(most)}`}<//>`)}
    </div>
    <${Stepper} label=${label} value=${value} optional decimal max=${3000} onChange=${onChange} />`;
}

function Adjustments({ unit, shooting, answer, draft, change }) {
  const usual = Object.fromEntries((answer?.handfuls ?? []).map(({ weapon, models }) => [weapon, models]));
  const firing = draft.weapons ?? usual;
  const weapon = ({ name }) => html`<${Stepper} label=${name} value=${firing[name] ?? 0} max=${300}
    onChange=${(count) => change({ weapons: { ...firing, [name]: count } })} />`;
  return html`<div class="fields">
    <${Stepper} label=${say("taking_part")} value=${draft.taking ?? strength(unit)} min=${1} max=${strength(unit)} onChange=${(taking) => change({ taking })} />
    <${Stepper} label=${say("modifier")} value=${draft.modifier ?? 0} min=${-20} max=${20} onChange=${(modifier) => change({ modifier })} />
    ${shooting && unit.weapons.filter(({ models }) => models !== 0).map(weapon)}
  </div>`;
}

/** The attack that a draft describes, once it is `complete`: what it needs, its odds, and the button that rolls it. */
export function Attack({ game, unit, draft, change, complete, onDone }) {
  const shooting = draft.mode === "shoot";
  const { target, distance, cover, weapons, taking: models, modifier } = draft;
  const action = {
    do: draft.mode,
    unit: unit.name,
    target,
    models,
    modifier,
    ...(shooting && { distance, cover, weapons }),
  };
  const { answer: found, error, busy } = usePreview(game, complete ? action : null);
  const answer = complete ? found : null;
  const roll = async () => (await game.act(action))?.legal && onDone();
  const handful = ({ weapon, dice, hit, damage }) =>
    html`<li><b>${weapon}</b> ${say(Math.max(hit, damage) > 6 ? "harmless" : "handful", { dice, hit, damage })}</li>`;
  return html`
    <div class="row fill in-reach">
      ${shooting && html`<${Toggle} label=${say("in_cover")} value=${cover} onChange=${(next) => change({ cover: next })} />`}
      ${answer?.odds && html`<${Button} kind="primary" icon="dice" disabled=${busy || game.busy || Boolean(game.waiting)} onClick=${roll}>${say("roll")}<//>`}
    </div>
    <${Problem} error=${error} />
    ${answer?.legal === false && html`<${Verdict} answer=${answer} /><${Steps} steps=${answer.steps.filter(({ rule }) => answer.broken.includes(rule))} />`}
    ${
      answer?.odds &&
      html`<ul class="handfuls" aria-busy=${busy}>${answer.handfuls.map(handful)}</ul>
        <${Verdict} answer=${answer} />
        <${Forecast} odds=${answer.odds} />
        ${answer.unapplied.length > 0 && html`<small>${field("unapplied")}: ${answer.unapplied.join(", ")}</small>`}`
    }
    ${complete && html`<${Fold} lazy title=${say("adjust")}><${Adjustments} unit=${unit} shooting=${shooting} answer=${answer} draft=${draft} change=${change} /><//>`}
    ${answer?.odds && html`<${Fold} title=${t("web.working")}><${Steps} steps=${answer.steps} /><//>`}`;
}

function Test({ game, question, outcomes }) {
  const busy = game.busy || Boolean(game.waiting);
  return html`<${Notice} tone="warning"><${RuleLink} id="WP-26" /> ${question}<//>
    <div class="row fill">
      ${outcomes.map(([label, action]) => html`<${Button} disabled=${busy} onClick=${() => game.act(action)}>${say(label)}<//>`)}
    </div>`;
}

export function NerveTest({ game, unit }) {
  const outcomes = ["steady", "suppressed", "destroyed"].map((result) => [
    `nerve.${result}`,
    { do: "nerve", unit: unit.name, result },
  ]);
  return html`<${Test} game=${game} question=${say(unit.nerve ? "nerve_on" : "nerve_of", unit)} outcomes=${outcomes} />`;
}

/** `kind` is `recover` or `activate`. */
export function PassOrFail({ game, unit, kind }) {
  const outcomes = [true, false].map((passed) => [
    `${kind}.${passed ? "passed" : "failed"}`,
    { do: kind, unit: unit.name, passed },
  ]);
  return html`<${Test} game=${game} question=${say(kind === "recover" ? kind : "activate_test", unit)} outcomes=${outcomes} />`;
}

/** The tests that nothing has called for, but that players may have rolled. */
export function OtherTests({ game, unit, status }) {
  return html`<${Fold} lazy title=${say("tests")}>
    ${status.may_move && html`<${PassOrFail} game=${game} unit=${unit} kind="activate" />`}
    ${!unit.nerve_due && html`<${NerveTest} game=${game} unit=${unit} />`}
  <//>`;
}

export function TestsDue({ game }) {
  const due = game.state.table.units.filter((unit) => unit.nerve_due);
  const place = useRef(null);
  useEffect(() => place.current?.scrollIntoView({ block: "nearest" }), [due.length]);
  const tests = due.map((unit) => html`<${NerveTest} key=${unit.name} game=${game} unit=${unit} />`);
  return due.length > 0 && html`<div class="stack" ref=${place}>${tests}</div>`;
}
