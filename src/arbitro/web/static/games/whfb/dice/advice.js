// Advice on a combat between two units, and the small rulings that go with one.
import {
  Bar,
  Button,
  capital,
  Fold,
  html,
  Problem,
  percent,
  Segmented,
  Select,
  Stepper,
  Table,
  Tag,
  t,
  useAnswer,
  useLinked,
  Working,
} from "../../../kit.js";
import { field, length } from "../words.js";
import { Pad, Unapplied, usePlay, word } from "./play.js";

const TESTS = ["panic", "fear", "terror", "rally", "restraint", "stupidity", "break"];

/** Asks only once its fold is open. `show` gets the result. */
export function Advised({ question, show }) {
  const { answer, error, busy } = useAnswer(question);
  return html`<div class="stack" aria-busy=${busy}>
    <${Problem} error=${error} />
    ${busy && !answer && html`<p class="muted">${t("web.loading")}</p>`}
    ${!error && answer?.result && show(answer.result)} ${!error && html`<${Working} folded answer=${answer} />`}
  </div>`;
}

function overRounds({ rounds }) {
  const row = (name) => [capital(t(`whfb.value.${name}`)), ...rounds.map((each) => percent(each[name]))];
  const possible = Object.keys(rounds[0]).filter((name) => rounds.some((each) => each[name] !== "0"));
  return html`<${Table} title=${word("rounds")} columns=${[word("by_round"), ...rounds.map((_, at) => at + 1)]} rows=${possible.map(row)} />`;
}

export function Options({ result: { options, best, safest, rounds }, onPick }) {
  const shown = Object.keys(options[0].chances).filter((name) => options.some(({ chances }) => chances[name] !== "0"));
  const one = ({ option, text, chances }) => html`<div class="bars" role="group" aria-label=${text}>
    <div class="row spread">
      <h3>${text}</h3>
      ${option === best && html`<${Tag} tone="good">${t("web.best")}<//>`}
      ${option === safest && html`<${Tag}>${word("safest")}<//>`}
      ${onPick && html`<${Button} kind="quiet" onClick=${() => onPick(option)}>${word("use")}<//>`}
    </div>
    ${shown.map((name) => html`<${Bar} label=${capital(field(name))} of=${chances[name]} />`)}
  </div>`;
  return html`<p class="muted">${word("within", { count: rounds })}</p>${options.map(one)}`;
}

/** A Leadership test or a pursuit: the chance of its one `outcome`, and its dice. */
export function YesOrNo({ question, name, outcome }) {
  const play = usePlay(question, name);
  const odds = play.forecast.answer?.odds?.[outcome];
  return html`${odds && html`<${Bar} label=${capital(field(outcome))} of=${odds.true} />`}
    <${Pad} play=${play} /><${Unapplied} answer=${play.ruling.answer} />`;
}

/** `pair` is a fight's fields, and `troops` its two units without their circumstances. `onChange(side, fields)` takes advice. */
export function Advice({ pair, troops, onChange }) {
  const [asked, setAsked] = useLinked("advice", {});
  const { unit = "a", test = "panic", distance = Math.round(1.5 * (pair.a.move ?? 1)), margin = 1, rounds } = asked;
  const set = (name) => (value) => setAsked({ ...asked, [name]: value });
  const sides = ["a", "b"].map((value) => ({ value, label: pair[value].name ?? value.toUpperCase() }));
  const whose = html`<${Segmented} label=${word("whose")} hideLabel value=${unit} options=${sides} onChange=${set("unit")} />`;
  const ahead = html`<${Stepper} optional label=${word("ahead")} placeholder=${word("automatic")} min=${1} max=${6} value=${rounds} onChange=${set("rounds")} />`;
  const choice = (name) => html`<${Fold} lazy title=${word(name)}>
    ${whose}<div class="fields">${ahead}</div>
    <${Advised} question=${{ ...pair, ask: `whfb.${name}`, unit, rounds }}
      show=${(result) => html`<${Options} result=${result} onPick=${(option) => onChange(unit, { [name]: option })} />`} />
  <//>`;
  const tests = TESTS.map((value) => ({ value, label: word(`test.${value}`) }));
  const chase = {
    ask: "whfb.pursuit",
    units: pair.units,
    fleeing: pair[unit].move,
    pursuing: pair[unit === "a" ? "b" : "a"].move,
  };
  return html`<${Fold} lazy title=${word("rounds")}>
      <div class="fields">${ahead}</div>
      <${Advised} question=${{ ...pair, ask: "whfb.rounds", rounds }} show=${overRounds} />
    <//>
    <${Fold} lazy title=${word("response")}>
      <div class="fields">
        <${Stepper} decimal label=${word("charge_distance")} max=${200} value=${distance} format=${(amount) => length(amount, pair.units)} onChange=${set("distance")} />
        ${ahead}
      </div>
      <${Advised} question=${{ ...pair, b: { ...pair.b, charged: false }, ask: "whfb.response", distance, rounds }}
        show=${(result) => html`<${Options} result=${result} />`} />
    <//>
    ${choice("weapon")} ${choice("frontage")}
    <${Fold} lazy title=${word("test")}>
      ${whose}
      <div class="fields">
        <${Select} label=${word("test.kind")} value=${test} options=${tests} onChange=${set("test")} />
        ${test === "break" && html`<${Stepper} label=${word("margin")} value=${margin} onChange=${set("margin")} />`}
      </div>
      <${YesOrNo} name="test" outcome="passed" question=${{ ask: "whfb.test", unit: troops[unit], test, margin }} />
    <//>
    <${Fold} lazy title=${word("pursuit")}>
      <${Segmented} label=${word("who_flees")} value=${unit} options=${sides} onChange=${set("unit")} />
      <${YesOrNo} name="chase" outcome="caught" question=${chase} />
    <//>`;
}
