// Advice: how to split an attack, how it fares round after round, and whether to charge.
import {
  Bar,
  Button,
  chance,
  Fold,
  html,
  number,
  Problem,
  Select,
  Stepper,
  Steps,
  Tag,
  Toggle,
  t,
  useAnswer,
  useLinked,
  Verdict,
} from "../../kit.js";
import { Unapplied } from "./cards.js";
import { EFFORT, same, say, without } from "./profiles.js";

const FEW_SPLITS = 3;
export const advice = (id, values) => t(`web-killteam.advice.${id}`, values);

/** Asks, and shows the result with `show`, or why there is none. */
export function Advice({ question, show }) {
  const { answer, asked, error, busy } = useAnswer({ ...question, effort: EFFORT });
  return html`<div class="stack" aria-busy=${busy}>
    <${Problem} error=${error} /><${Verdict} answer=${answer} />
    ${answer?.result ? show(answer, asked) : html`<${Steps} steps=${answer?.steps} />`}
  </div>`;
}

/** `attack` has the attacker, its weapons, the target, the situation and the readings. */
export function Rounds({ attack }) {
  const show = ({ result: { rounds }, steps }) => {
    const risk = rounds.at(-1).attacker_out_of_action;
    return html`<div class="bars" role="group" aria-label=${say("out_by")}>
        <h3>${say("out_by")}</h3>
        ${rounds.map((each) => html`<${Bar} label=${say("round_n", { number: each.round })} of=${each.out_of_action} />`)}
      </div>
      ${chance(risk) > 0 && html`<${Bar} strong label=${t("killteam.field.attacker_out_of_action")} of=${risk} />`}
      <${Steps} steps=${steps.slice(-2)} />`;
  };
  return html`<${Fold} lazy title=${say("rounds")}>
    <${Advice} question=${{ ...attack, ask: "killteam.duel_rounds" }} show=${show} />
  <//>`;
}

/** The best ways to share the attack between `targets`. `onPick` gets one, as a list of counts for each weapon. */
export function BestSplits({ attack: { target: _, ...attack }, targets, picked, onPick }) {
  const show = ({ result: { options }, unapplied }, asked) => {
    // A random number of attacks has one best split for each result, which can only be used once it is rolled.
    const random = options[0].rolled !== null;
    const usable = onPick && !random;
    const option = ({ rolled, split, out_of_action, expected_out }, place) => {
      const share = ({ name }, at) => say("share", { name, attacks: split.map((counts) => counts[at]).join(" + ") });
      return html`<${usable ? "button" : "div"} class="option" type=${usable ? "button" : undefined}
        aria-pressed=${usable ? same(split, picked) : undefined} onClick=${usable ? () => onPick(split) : undefined}>
        ${random && html`<b>${say("if_rolled", { rolled })}</b>`}
        ${asked.targets.map((target, at) => html`<${Bar} label=${share(target, at)} of=${out_of_action[at]} />`)}
        <span class="row">
          <small>${say("expected_out", { mean: number(chance(expected_out), 3) })}</small>
          ${!random && place === 0 && html`<${Tag} tone="good">${say("best_split")}<//>`}
        </span>
      <//>`;
    };
    return html`<div class="options splits" role="group" aria-label=${say("best_splits")}>
        <h3>${say("best_splits")}</h3>${options.slice(0, random ? undefined : FEW_SPLITS).map(option)}
      </div>
      <${Unapplied} names=${unapplied} />`;
  };
  return html`<${Advice} question=${{ ...attack, targets, ask: "killteam.duel_split" }} show=${show} />`;
}

/** In a quick ruling, the other targets are any of `models`, unhurt. */
export function SplitAdvice({ attack, models, others, onOthers }) {
  const offered = [{ value: -1, label: "…" }, ...models.map((model, value) => ({ value, label: model.name }))];
  const other = (model, at) => html`<${Button} kind="quiet" icon="close" label=${say("remove_target", model)}
    onClick=${() => onOthers(without(others, at))}>${model.name}<//>`;
  return html`<${Fold} lazy title=${say("split")}>
    <${Select} label=${say("add_target")} value=${-1} options=${offered}
      onChange=${(at) => at >= 0 && onOthers([...others, models[at]])} />
    ${
      others.length > 0 &&
      html`<div class="row">${others.map(other)}</div>
        <${BestSplits} attack=${attack} targets=${[attack.target, ...others]} />`
    }
  <//>`;
}

export function ChargeOrShoot({ attack: { attacker, target, situation, readings } }) {
  const [distance, setDistance] = useLinked("charge_distance", 7);
  const [overwatch, setOverwatch] = useLinked("charge_overwatch", true);
  const show = ({ result, steps }) => {
    const plan = (name) => html`<div class="option">
      <span class="row">
        <b>${advice(name)}</b><small>${result[name].weapons}</small>
        ${result.best === name && html`<${Tag} tone="good">${t("web.best")}<//>`}
      </span>
      <${Bar} strong label=${advice("target_falls")} of=${result[name].out_of_action} />
      <${Bar} label=${advice("attacker_falls")} of=${result[name].attacker_out_of_action} />
    </div>`;
    return html`<div class="options">${plan("charge")}${plan("shoot")}</div><${Steps} steps=${steps} />`;
  };
  const question = { ask: "killteam.charge_or_shoot", attacker, target, situation, readings, distance, overwatch };
  return html`<${Fold} lazy title=${advice("charge_or_shoot")}>
    <div class="fields">
      <${Stepper} label=${advice("switch.distance")} value=${distance} min=${1} max=${24} onChange=${setDistance} />
      <${Toggle} label=${advice("overwatch")} value=${overwatch} onChange=${setOverwatch} />
    </div>
    <${Advice} question=${question} show=${show} />
  <//>`;
}
