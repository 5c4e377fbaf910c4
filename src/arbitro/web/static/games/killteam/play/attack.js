// The panel for an attack in a saved game: its situation, weapons and targets, with advice and odds.
import { Bar, Fold, html, Stepper, useState } from "../../../kit.js";
import { BestSplits, Rounds } from "../advice.js";
import { Armoury, Modifiers, NoWeapon, Situation, useArmoury, WoundOdds, weaponsOf } from "../aiming.js";
import { Showing } from "../cards.js";
import { replaced, say, weaponName } from "../profiles.js";
import { Switches } from "../switches.js";
import { Names, Panel, Preview } from "./preview.js";

/** A model of the game, with the `drones` that shield it, as the questions on datasheets take it. */
export function asItStands({ datasheet, name, wounds_left, flesh_wounds, team, in_attack }, rerolls, drones = []) {
  const shields = drones.map((drone) => {
    const { wounds, ignore_wounds } = drone.datasheet;
    return {
      name: drone.name,
      wounds,
      ignore_wounds,
      wounds_left: drone.wounds_left,
      flesh_wounds: drone.flesh_wounds,
    };
  });
  // A Martyr attacks with no wounds left.
  const state = { name, wounds_left: wounds_left || 1, flesh_wounds, broken: team.broken };
  return { ...datasheet, ...state, ...in_attack.model, reroll: rerolls && team.may_reroll, shields };
}

/** The Tactics and abilities that each side has on: what the game keeps in force, and what is `added` for this attack. */
function useSwitches(attacker, target) {
  const [chosen, setChosen] = useState({});
  const inForce = (model, enemy) => model.in_attack.using_against[enemy.name] ?? model.in_attack.model.using;
  const kept = { attacker: inForce(attacker, target), defender: inForce(target, attacker) };
  const using = { ...kept, ...chosen };
  // What is paid for stays on, unless another option of its choice takes its place.
  const onUse = (by, next) => {
    const fewer = next.using.length < using[by].length;
    setChosen({ ...chosen, [by]: fewer ? [...new Set([...kept[by], ...next.using])] : next.using });
  };
  const added = Object.keys(kept).flatMap((by) => using[by].filter((name) => !kept[by].includes(name)));
  return { using, inGame: kept, added, onUse };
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
  const { charge } = game.state;
  const nearest = kind === "overwatch" && charge?.model === target.name && charge.targets[0] === attacker.name;
  const [situation, setSituation] = useState(nearest ? { distance: charge.distance } : {});
  const { using, inGame, added, onUse } = useSwitches(attacker, target);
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
  const marks = { ...attacker.in_attack.attacking, ...target.in_attack.attacked, overwatch: kind === "overwatch" };
  const armoury = useArmoury(
    {
      attacker: { ...asItStands(attacker, rerolls), using: using.attacker },
      target: { ...asItStands(target, rerolls, among(shields)), using: using.defender },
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
    situation: { ...situation, using: added },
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
  const affordable = {
    available: attacker.tactics,
    target_available: target.tactics,
    command_points: attacker.team.command_points,
    target_command_points: target.team.command_points,
  };
  const distance = (inches) => setSituation({ ...situation, distance: inches, long_range: undefined });
  const phase = { label: say("field.out_of_phase"), value: outOfPhase, onChange: setOutOfPhase };
  const title = say("versus", { attackers: attacker.name, targets: target.name });
  const label = armoury.text ? say("roll_with", { weapon: armoury.text }) : say("roll");
  return html`<${Panel} title=${title} busy=${armoury.busy} onClose=${onDone}>
    <${Situation} melee=${melee} value=${situation} onChange=${setSituation} />
    ${!melee && html`<div class="distance"><${Stepper} optional decimal label=${say("field.distance")} value=${situation.distance} onChange=${distance} /></div>`}
    <${Names} small title=${say("drones_near")} models=${friends.filter((model) => model.datasheet.drone)} value=${drones} onChange=${setShields} />
    <${NoWeapon} armoury=${armoury} />
    <${Preview} game=${game} action=${action} stale=${armoury.busy} showOdds=${showOdds} label=${label} onDone=${onDone} />
    ${attack && html`<${Switches} attack=${{ ...attack, ...affordable }} kept=${inGame} onUse=${onUse} />`}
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
