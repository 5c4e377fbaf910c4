// A quick ruling on one model's attack on another.
import {
  Button,
  Card,
  Fold,
  html,
  Ruling,
  Segmented,
  Select,
  Stepper,
  Toggle,
  useEffect,
  useLinked,
} from "../../kit.js";
import { Rounds, SplitAdvice } from "./advice.js";
import { Armoury, Situation, useArmoury, WoundOdds, weaponsOf } from "./aiming.js";
import { ArmyDrop, ModelCard } from "./cards.js";
import { ModelEditor } from "./editor.js";
import { binder, gearLine, isMelee, say } from "./profiles.js";
import { Outcome } from "./wounds.js";

const MOST_CARDS = 12;

/** One side: its team's cards, and the chosen model as it stands. `from` is its place in the team, if it has one. */
function Side({ role, team, value: { from, model }, onChange, onPick, example, onArmy, tools }) {
  const setModel = (next) => onChange({ from, model: next });
  const bind = binder(model, setModel);
  const pick = (at) => onPick({ from: at, model: team.models[at] });
  const chosen = team.models[from]?.name === model.name ? from : -1;
  const own = html`<${ModelCard} name=${model.name} sheet=${model} left=${model.wounds_left ?? model.wounds}
    flesh=${model.flesh_wounds} role=${say(role)} onTap=${() => {}} />`;
  const cards = team.models.map((each, at) =>
    at === chosen ? own : html`<${ModelCard} name=${each.name} sheet=${each} onTap=${() => pick(at)} />`,
  );
  const many = cards.length > MOST_CARDS;
  const listed = team.models.map((each, value) => ({
    value,
    label: [each.name, gearLine(each)].filter(Boolean).join(" · "),
  }));
  return html`<${Card} title=${say(role)} tools=${tools}>
    ${many && html`<${Select} label=${team.name} value=${chosen} options=${listed} onChange=${pick} />`}
    <div class="models">${(many || chosen < 0) && own}${!many && cards}</div>
    <div class="fields">
      <${Stepper} ...${bind("flesh_wounds", 0)} max=${3} />
      ${role === "target" && model.wounds > 1 && html`<${Stepper} ...${bind("wounds_left", model.wounds)} min=${1} max=${model.wounds} />`}
      <${Toggle} ...${bind("reroll")} />
    </div>
    <div>
      <${Fold} title=${say("type_profile")}>
        <${ModelEditor} model=${model}
          onChange=${(next) => onChange({ from, model: next.wounds === model.wounds ? next : { ...next, wounds_left: null } }, true)} />
      <//>
      <${Fold} title=${say("load_team")}>
        <${ArmyDrop} onArmy=${onArmy} />
        ${example && html`<${Button} kind="quiet" onClick=${() => onArmy(example)}>${say("use_example")}<//>`}
      <//>
    </div>
  <//>`;
}

export function Duel({ teams, examples, onArmy, onSwap, readings, children }) {
  const [kept, setSides] = useLinked("sides", null);
  const [melee, setMelee] = useLinked("melee", false);
  const [picked, setPicked] = useLinked("weapons", null);
  const [situation, setSituation] = useLinked("situation", {});
  const [others, setOthers] = useLinked("others", []);
  const sides = kept ?? teams.map((team) => ({ from: 0, model: team.models[0] }));
  // They may come from teams that only this browser has, so the link needs them from the start.
  useEffect(() => setSides(sides), []);
  const [attacker, target] = sides.map((side) => side.model);
  const setSide = (at, side, rearmed) => {
    setSides(at ? [sides[0], side] : [side, sides[1]]);
    if (rearmed && !at) setPicked(null);
  };
  const pick = (at, side) => {
    setSide(at, side, true);
    // A model that has only melee weapons is there to fight.
    if (!at && !melee && side.model.weapons?.length && side.model.weapons.every(isMelee)) setMode(true);
  };
  const swap = () => {
    onSwap();
    setSides([sides[1], sides[0]]);
    setOthers([]);
    setPicked(null);
  };
  const setMode = (next) => {
    setMelee(next);
    setPicked(null);
    setSituation({});
  };
  const armoury = useArmoury({ attacker, target, situation, melee, readings }, picked);
  const { asked, uses } = armoury;
  const attack = uses && { ...asked, weapons: weaponsOf(uses, asked.attacker) };
  const question = attack && { ...attack, ask: "killteam.duel", funnel: true };
  const side = (at, role, tools) => html`<${Side} role=${role} team=${teams[at]} value=${sides[at]} tools=${tools}
    example=${examples?.[at]} onChange=${(next, rearmed) => setSide(at, next, rearmed)} onPick=${(next) => pick(at, next)}
    onArmy=${(army) => pick(at, { from: 0, model: onArmy(at, army).models[0] })} />`;
  const modes = [false, true].map((value) => ({ value, label: say(value ? "do.fight" : "do.shoot") }));
  const bindOf = (at) => binder(sides[at].model, (model) => setSide(at, { ...sides[at], model }));
  return html`<div class="columns">
    <div class="stack">
      ${side(0, "attacker", html`<${Button} kind="quiet" icon="swap" label=${say("swap")} onClick=${swap} />`)}
      ${side(1, "target")}
    </div>
    <div class="stack">
      <${Card} busy=${armoury.busy}>
        <${Segmented} hideLabel label=${say("kind_of_attack")} value=${melee} options=${modes} onChange=${setMode} />
        <${Situation} melee=${melee} value=${situation} onChange=${setSituation} more=${melee ? [] : ["moved", "advanced", "overwatch"]}>
          <${Toggle} ...${bindOf(0)("broken")} /><${Stepper} ...${bindOf(1)("drones", 0)} />
        <//>
        <${Armoury} armoury=${armoury} model=${attacker} melee=${melee} onPick=${setPicked} />
        ${
          attack &&
          html`<${Rounds} attack=${attack} />
            <${SplitAdvice} attack=${attack} models=${teams[1].models} others=${others} onOthers=${setOthers} />`
        }
      <//>
      ${
        question &&
        html`<${Ruling} question=${question} showOdds=${(answer) => html`<${WoundOdds} answer=${answer} />`}
          showResult=${(answer) => html`<${Outcome} result=${answer.result} />`} />`
      }
      ${children}
    </div>
  </div>`;
}
