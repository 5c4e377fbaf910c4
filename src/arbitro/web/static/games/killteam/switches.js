// The Tactics, auras and choices of one attack, ranked by what each adds to it.
import { Bar, chance, Fold, html, number, Problem, Stepper, Tag, Toggle, t, useAnswer } from "../../kit.js";
import { Showing } from "./cards.js";

const say = (id, values) => t(`web-killteam.advice.${id}`, values);
const NUMBERS = { markerlights: { max: 4 }, round: { min: 1, max: 9 }, distance: { max: 99, optional: true } };

function Option({ option: { label, does, cost, given_by, on, out_of_action, adds }, onClick }) {
  const points = chance(adds.replace("-", "")) * 100;
  return html`<button type="button" class="option" aria-pressed=${on} onClick=${onClick}>
    <${Bar} strong label=${label} of=${out_of_action} />
    <span class="row">
      <b>${say("adds", { sign: adds.startsWith("-") ? "−" : "+", points: number(points, 1) })}</b>
      ${cost !== null && html`<${Tag} tone="warning">${say("cost", { cost })}<//>`}
      ${given_by.length > 0 && html`<${Tag}>${given_by.join(", ")}<//>`}
      <small>${does.join(". ")}</small>
    </span>
  </button>`;
}

/**
 * `attack` is as `killteam.tactics` takes it. `onUse(by, {using, reroll})` gets the new state of that side's model.
 * With `onSituation`, it also shows the parts of the situation that these two models' abilities heed.
 * What a game has `kept` on for a side is left out if it does nothing here.
 */
export function Switches({ attack, kept, onUse, onSituation }) {
  const { answer, error, busy } = useAnswer({ ...attack, ask: "killteam.tactics" });
  const { options: all = [], switches = [] } = answer?.result ?? {};
  const options = all.filter(({ by, name, adds }) => adds !== "0" || !kept?.[by].includes(name));
  const { situation = {} } = attack;
  const control = (field) => html`<${NUMBERS[field] ? Stepper : Toggle} key=${field} label=${say(`switch.${field}`)}
    ...${NUMBERS[field]} value=${situation[field] ?? (field === "distance" ? undefined : (NUMBERS[field]?.min ?? 0))}
    onChange=${(value) => onSituation({ ...situation, [field]: value })} />`;
  const side = (by) => {
    const own = options.filter((each) => each.by === by);
    const row = (each) => html`<${Option} key=${each.name} option=${each} onClick=${() => onUse(by, each.then)} />`;
    return (
      own.length > 0 &&
      html`<div class="options" role="group" aria-label=${say(by)}><h3>${say(by)}</h3>${own.map(row)}</div>`
    );
  };
  const flags = onSituation ? switches.filter((field) => !NUMBERS[field]) : [];
  const numbers = onSituation ? switches.filter((field) => NUMBERS[field]) : [];
  const inUse = options.filter((each) => each.on).map((each) => each.label);
  return html`<div class="stack" aria-busy=${busy}>
    <${Problem} error=${error} repeated />
    ${flags.length > 0 && html`<div class="situation">${flags.map(control)}</div>`}
    ${numbers.length > 0 && html`<div class="fields">${numbers.map(control)}</div>`}
    ${
      options.length > 0 &&
      html`<${Fold} title=${html`<${Showing} title=${say("title", { count: options.length })} words=${inUse} />`}>
        ${side("attacker")}${side("defender")}
      <//>`
    }
  </div>`;
}
