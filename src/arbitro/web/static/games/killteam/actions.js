// The panels beside the teams in a saved game, with their odds. An attack's is in attack.js.
import { Button, Card, Fold, html, Problem, Stepper, Tag, Toggle, usePreview, useState, Working } from "../../kit.js";
import { WoundOdds } from "./aiming.js";
import { Friends, friendsOf, MoraleOdds } from "./morale.js";
import { binder, say, toggled } from "./profiles.js";
import { MortalFields } from "./wounds.js";

/** What an action would do, and the button that does it. */
export function Preview({ game, action, stale, showOdds, label, onDone }) {
  const { answer, error, busy } = usePreview(game, game.waiting ? null : action);
  const start = async () => (await game.act(action))?.legal && onDone?.();
  return html`<div class="stack preview" aria-busy=${busy}>
    <${Problem} error=${error} />
    ${answer?.odds && showOdds(answer)}
    <${Working} answer=${answer} folded=${Boolean(answer?.odds)} />
    <${Button} kind="primary" icon="dice" onClick=${start}
      disabled=${!action || stale || game.busy || game.waiting || answer?.legal === false}>${label}<//>
  </div>`;
}

export function Move({ game, names, onDone }) {
  const [out_of_phase, setOutOfPhase] = useState(false);
  const move = async (advance) =>
    (await game.act({ do: "move", models: names, advance, out_of_phase }))?.legal && onDone();
  const disabled = game.busy || game.waiting;
  return html`<${Card} class="moving">
    <div class="row fill">
      <${Button} kind="primary" disabled=${disabled} onClick=${() => move(false)}>${say("moves", { count: names.length })}<//>
      <${Button} disabled=${disabled} onClick=${() => move(true)}>${say("advances", { count: names.length })}<//>
    </div>
    ${game.state.phase !== "movement" && html`<${Toggle} label=${say("field.out_of_phase")} value=${out_of_phase} onChange=${setOutOfPhase} />`}
  <//>`;
}

export function Mortals({ game, blow, onBlow, attacker, target, rerolls, onDone }) {
  const action = target && { ...blow, do: "mortals", attacker: attacker?.name, target: target.name, rerolls };
  return html`<${Card} title=${say("mortal_wounds")}>
    <div class="fields">
      <${MortalFields} value=${blow} onChange=${onBlow} />
      ${blow.source === "psychic" && html`<${Toggle} ...${binder(blow, onBlow)("out_of_phase")} />`}
    </div>
    <${Preview} game=${game} action=${action} label=${say("roll")} onDone=${onDone}
      showOdds=${(answer) => html`<${WoundOdds} answer=${answer} />`} />
  <//>`;
}

export function Morale({ game, team, rerolls }) {
  const [pairs, setPairs] = useState([]);
  const [fearless, setFearless] = useState([]);
  const [modifiers, setModifiers] = useState({});
  const { models } = team;
  if (team.morale_tested) return html`<${Card} title=${team.name}><p class="muted">${say("morale_done")}</p><//>`;
  const near = models.map(({ name }, at) => [name, friendsOf(pairs, models, at).map((other) => models[other].name)]);
  const action = { do: "morale", team: team.name, near: Object.fromEntries(near), fearless, modifiers, rerolls };
  const nearby = (count) => count > 0 && html`<${Tag}>${say("near_count", { count })}<//>`;
  const member = ({ name, out_of_action }, at) =>
    !out_of_action &&
    html`<${Fold} title=${html`<span>${name}</span>${nearby(near[at][1].length)}`}>
      <${Friends} models=${models} at=${at} pairs=${pairs} onChange=${setPairs} />
      <div class="fields">
        <${Toggle} label=${say("field.fearless")} value=${fearless.includes(name)} onChange=${() => setFearless(toggled(fearless, name))} />
        <${Stepper} label=${say("field.nerve_modifier")} value=${modifiers[name] ?? 0} min=${-9} max=${9}
          onChange=${(value) => setModifiers({ ...modifiers, [name]: value })} />
      </div>
    <//>`;
  return html`<${Card} title=${say("morale_of", { name: team.name })}>
    <small>${say("near_hint")}</small>
    <div>${models.map(member)}</div>
    <${Preview} game=${game} action=${action} label=${say("test_morale")}
      showOdds=${(answer) => html`<${MoraleOdds} odds=${answer.odds} names=${answer.models} />`} />
  <//>`;
}
