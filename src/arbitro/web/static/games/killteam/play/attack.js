// The panel for an attack in a saved game: its situation, weapons and targets, with advice and odds.
import { Bar, Button, Card, Fold, html, Stepper, Toggle, useState } from "../../../kit.js";
import { BestSplits, Rounds } from "../advice.js";
import { Armoury, Modifiers, NoWeapon, Situation, useArmoury, WoundOdds, weaponsOf } from "../aiming.js";
import { Showing } from "../cards.js";
import { replaced, say, toggled, weaponName } from "../profiles.js";
import { Preview } from "./actions.js";

/** A model of the game, with the `drones` that shield it, as the questions on datasheets take it. */
function asItStands({ datasheet, name, wounds_left, flesh_wounds, team }, rerolls, drones = []) {
  const [drone_flesh_wounds, ...later_drones] = drones.map((drone) => drone.flesh_wounds);
  const state = { name, wounds_left, flesh_wounds, broken: team.broken, reroll: rerolls && team.may_reroll };
  return { ...datasheet, ...state, drones: drones.length, drone_flesh_wounds, later_drones };
}

function Names({ title, models, value, onChange }) {
  if (!models.length) return null;
  return html`<h3>${title}</h3>
    <div class="fields">
      ${models.map(
        ({ name }) =>
          html`<${Toggle} label=${name} value=${value.includes(name)} onChange=${() => onChange(toggled(value, name))} />`,
      )}
    </div>`;
}

/** How many of each weapon's attacks go to each target. `value` has a list of counts for each weapon. */
function Split({ weapons, targets, value, onChange }) {
  const stepper = (at) => (name, place) =>
    html`<${Stepper} label=${name} value=${value[at][place]}
      onChange=${(count) => onChange(replaced(value, at, replaced(value[at], place, count)))} />`;
  return weapons.map(
    (weapon, at) => html`<h3>${say("split_of", { weapon: weaponName(weapon) })}</h3>
      <div class="fields">${targets.map(stepper(at))}</div>`,
  );
}

export function Attack({ game, kind, attacker, target, enemies, rerolls, onDone }) {
  const [situation, setSituation] = useState({});
  const [picked, setPicked] = useState(null);
  const [shields, setShields] = useState([]);
  const [others, setOthers] = useState([]);
  const [kept, keep] = useState({});
  const [outOfPhase, setOutOfPhase] = useState(false);
  const melee = kind === "fight";
  const friends = enemies.filter((model) => model.team.name === target.team.name && model.name !== target.name);
  const among = (names) => names.flatMap((name) => friends.filter((model) => model.name === name));
  const drones = among(shields).map((model) => model.name);
  const targets = [target, ...among(others)].map((model) => model.name);
  const marks = { moved: attacker.moved, advanced: attacker.advanced, overwatch: kind === "overwatch" };
  const armoury = useArmoury(
    {
      attacker: asItStands(attacker, rerolls),
      target: asItStands(target, rerolls, among(shields)),
      situation: { ...situation, ...marks },
      readings: game.state.readings,
      melee,
    },
    picked,
  );
  const { uses, asked } = armoury;
  const attack = uses && { ...asked, weapons: weaponsOf(uses, asked.attacker) };
  const several = targets.length > 1;
  // A split holds only for the weapons and targets that it was made for.
  const splitFor = JSON.stringify([uses, targets]);
  const split = kept.splitFor === splitFor ? kept.split : uses?.map(() => targets.map(() => 0));
  const setSplit = (next) => keep({ splitFor, split: next });
  const action = uses && {
    do: kind,
    attacker: attacker.name,
    targets: replaced(targets, 0, { name: target.name, drones }),
    weapons: uses.map(({ at, attacks }, place) => ({
      name: String(at),
      attacks,
      split: split[place].some(Boolean) ? split[place] : null,
    })),
    situation,
    rerolls,
    out_of_phase: outOfPhase,
  };
  const showOdds = (answer) =>
    answer.odds.targets
      ? targets.map(
          (name, at) =>
            html`<${Bar} strong label=${say("out_of", { name })} of=${answer.odds.targets[at]?.out_of_action.true} />`,
        )
      : html`<${WoundOdds} answer=${answer} />`;
  const close = html`<${Button} kind="quiet" icon="close" label=${say("other_models")} onClick=${onDone} />`;
  const phase = { label: say("field.out_of_phase"), value: outOfPhase, onChange: setOutOfPhase };
  const title = say("versus", { attackers: attacker.name, targets: target.name });
  const label = armoury.text ? say("roll_with", { weapon: armoury.text }) : say("roll");
  return html`<${Card} title=${title} tools=${close} busy=${armoury.busy} class="panel">
    <${Situation} melee=${melee} value=${situation} onChange=${setSituation} />
    <${Names} title=${say("drones_near")} models=${friends.filter((model) => model.datasheet.drone)} value=${drones} onChange=${setShields} />
    <${NoWeapon} armoury=${armoury} />
    <${Preview} game=${game} action=${action} stale=${armoury.busy} showOdds=${showOdds} label=${label} onDone=${onDone} />
    <${Modifiers} value=${situation} onChange=${setSituation} more=${[phase]} />
    <${Armoury} armoury=${armoury} model=${attacker.datasheet} melee=${melee} onPick=${setPicked} />
    ${
      friends.length > 0 &&
      uses?.length > 0 &&
      html`<${Fold} title=${html`<${Showing} title=${say("split")} words=${targets.slice(1)} />`}>
        <${Names} title=${say("other_targets")} models=${friends} value=${others} onChange=${setOthers} />
        ${
          several &&
          html`<${BestSplits} attack=${attack} picked=${split} onPick=${setSplit}
              targets=${[asked.target, ...among(others).map((model) => asItStands(model, rerolls))]} />
            <${Split} weapons=${attack.weapons} targets=${targets} value=${split} onChange=${setSplit} />`
        }
      <//>`
    }
    ${attack && kind !== "overwatch" && html`<${Rounds} attack=${attack} />`}
  <//>`;
}
