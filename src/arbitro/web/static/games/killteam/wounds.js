// Quick rulings that need no attack: the injury roll, and mortal wounds.
import { Card, html, Result, Ruling, Segmented, Stepper, TextField, Toggle, useLinked } from "../../kit.js";
import { WoundOdds } from "./aiming.js";
import { Need } from "./editor.js";
import { binder, say } from "./profiles.js";

/** What the headlines leave unsaid: how a model that is still in play stands. */
export const Outcome = ({ result }) =>
  !result.out_of_action && html`<${Result} result=${result} fields=${["wounds_left", "flesh_wounds"]} />`;

function Wounding({ title, question, name, children }) {
  return html`<div class="columns">
    <${Card} title=${title}><div class="fields">${children}</div><//>
    <div class="stack">
      <${Ruling} question=${question} name=${name} showOdds=${(answer) => html`<${WoundOdds} answer=${answer} />`}
        showResult=${Outcome} />
    </div>
  </div>`;
}

export function Injury() {
  const [roll, setRoll] = useLinked("injury", {});
  const bind = binder(roll, setRoll);
  return html`<${Wounding} title=${say("injury_roll")} name="injury_dice" question=${{ ...roll, ask: "killteam.injury" }}>
    <${Stepper} ...${bind("damage", 1)} label=${say("last_damage")} min=${1} />
    <${Stepper} ...${bind("flesh_wounds", 0)} max=${3} />
    <${Toggle} ...${bind("cover")} /><${Toggle} ...${bind("reanimation")} /><${Toggle} ...${bind("reroll")} />
    <${Stepper} ...${bind("modifier", 0)} min=${-9} max=${9} />
  <//>`;
}

/** How many mortal wounds, from what, and whether the target has cover from a power. */
export function MortalFields({ value, onChange }) {
  const bind = binder(value, onChange);
  const bindCover = binder(value.situation ?? {}, (situation) => onChange({ ...value, situation }));
  const sources = ["psychic", "fall", "terrain"].map((source) => ({ value: source, label: say(`source.${source}`) }));
  return html`<${Segmented} ...${bind("source")} options=${sources} />
    <${TextField} wide ...${bind("count")} field="count" placeholder="1, D3" />
    ${value.source === "psychic" && html`<${Toggle} ...${bindCover("obscured")} /><${Toggle} ...${bindCover("near_cover")} />`}`;
}

export const SOME_MORTALS = { source: "psychic", count: 1 };

export function Mortals() {
  const [blow, setBlow] = useLinked("mortals", SOME_MORTALS);
  const [{ reroll, ...target }, setTarget] = useLinked("victim", { wounds: 1 });
  const bind = binder({ reroll, ...target }, setTarget);
  // The server knows which of the two players rolls.
  const attacker = blow.source === "psychic" ? { reroll } : undefined;
  const question = { ...blow, ask: "killteam.mortals", target: { ...target, reroll }, attacker };
  return html`<${Wounding} title=${say("mortal_wounds")} name="mortal_dice" question=${question}>
    <${MortalFields} value=${blow} onChange=${setBlow} />
    <${Stepper} ...${bind("wounds")} label=${say("field.wounds_left")} min=${1} />
    <${Stepper} ...${bind("flesh_wounds", 0)} max=${3} />
    <${Need} ...${bind("ignore_wounds")} />
    <${Toggle} ...${bind("reanimation")} /><${Toggle} ...${bind("reroll")} />
  <//>`;
}
