// The panels beside the teams in a saved game, with their odds. An attack's is in attack.js.
import {
  Button,
  Card,
  Fold,
  html,
  Problem,
  Stepper,
  Toggle,
  useDraft,
  usePreview,
  useState,
  Working,
} from "../../../kit.js";
import { WoundOdds } from "../aiming.js";
import { Showing } from "../cards.js";
import { Friends, friendsOf, MoraleOdds, nearby } from "../morale.js";
import { binder, inUse, say, toggled } from "../profiles.js";
import { MortalFields } from "../wounds.js";

/** The button that starts an action, and what it would do. */
export function Preview({ game, action, stale, showOdds, label, onDone }) {
  const { answer, error, busy } = usePreview(game, game.waiting ? null : action);
  const start = async () => (await game.act(action))?.legal && onDone?.();
  return html`<div class="stack preview" aria-busy=${busy}>
    <${Button} kind="primary" icon="dice" onClick=${start}
      disabled=${!action || stale || game.busy || game.waiting || answer?.legal === false}>${label}<//>
    <${Problem} error=${error} />
    ${answer?.odds && showOdds(answer)}
    <${Working} answer=${answer} folded=${Boolean(answer?.odds)} />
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
  const close = target && html`<${Button} kind="quiet" icon="close" label=${say("other_models")} onClick=${onDone} />`;
  return html`<${Card} title=${target ? say("mortals_on", { name: target.name }) : say("mortal_wounds")} tools=${close} class="panel">
    <div class="fields">
      <${MortalFields} value=${blow} onChange=${onBlow} />
      ${blow.source === "psychic" && html`<${Toggle} ...${binder(blow, onBlow)("out_of_phase")} />`}
    </div>
    <${Preview} game=${game} action=${action} label=${say("roll")} onDone=${onDone}
      showOdds=${(answer) => html`<${WoundOdds} answer=${answer} />`} />
  <//>`;
}

export function Morale({ game, team, rerolls }) {
  const { round } = game.state;
  const [draft, setDraft] = useDraft(`morale ${team.name}`);
  // Models move, so what was said in another round no longer holds.
  const said = draft?.round === round ? draft : { round, pairs: [], fearless: [], modifiers: {} };
  const set = (fields) => setDraft({ ...said, ...fields });
  const { models } = team;
  if (team.morale_tested) return html`<${Card} title=${team.name}><p class="muted">${say("morale_done")}</p><//>`;
  const names = models.map((model) => model.name);
  const byName = (value) => Object.fromEntries(names.map((name) => [name, value(name)]));
  const near = byName((name) => friendsOf(said.pairs, names, name));
  const fearless = names.filter((name) => said.fearless.includes(name));
  const modifiers = byName((name) => said.modifiers[name] ?? 0);
  const action = { do: "morale", team: team.name, near, fearless, modifiers, rerolls };
  const member = ({ name, out_of_action }) => {
    const passes = {
      label: say("field.fearless"),
      value: fearless.includes(name),
      onChange: () => set({ fearless: toggled(fearless, name) }),
    };
    const modifier = {
      label: say("field.nerve_modifier"),
      value: modifiers[name],
      min: -9,
      onChange: (value) => set({ modifiers: { ...modifiers, [name]: value } }),
    };
    const words = [...nearby(near[name]), ...inUse([passes, modifier])];
    return (
      !out_of_action &&
      html`<${Fold} lazy key=${name} title=${html`<${Showing} title=${name} words=${words} />`}>
        <${Friends} models=${models} ids=${names} id=${name} pairs=${said.pairs} onChange=${(pairs) => set({ pairs })} />
        <div class="fields"><${Toggle} ...${passes} /><${Stepper} ...${modifier} max=${9} /></div>
      <//>`
    );
  };
  return html`<${Card} title=${say("morale_of", { name: team.name })}>
    <small>${say("near_hint")}</small>
    <div>${models.map(member)}</div>
    <${Preview} game=${game} action=${action} label=${say("test_morale")}
      showOdds=${(answer) => html`<${MoraleOdds} odds=${answer.odds} names=${answer.models} />`} />
  <//>`;
}
