// A quick ruling on one model's attack on another.
import {
  Button,
  Card,
  Dialog,
  Fold,
  html,
  Ruling,
  Segmented,
  Stepper,
  Toggle,
  useEffect,
  useLinked,
  useState,
} from "../../../kit.js";
import { ChargeOrShoot, Rounds, SplitAdvice } from "../advice.js";
import { Armoury, Modifiers, NoWeapon, Situation, useArmoury, WoundOdds, weaponsOf } from "../aiming.js";
import { ArmyDrop } from "../armies.js";
import { Lineup, ModelCard } from "../cards.js";
import { ModelEditor } from "../editor.js";
import { binder, distinct, isMelee, newModel, replaced, say, sheetsOf } from "../profiles.js";
import { Switches } from "../switches.js";
import { Outcome } from "../wounds.js";

/** Both teams, for a tap on the attacker and another on its target. Each is given as its `team` and its place `from`. */
function Picker({ teams, attacker: given, onPick, onClose }) {
  const [attacker, setAttacker] = useState(given);
  const tap = (model) => (attacker && attacker.team !== model.team ? onPick(attacker, model) : setAttacker(model));
  const kinds = teams.map((team) => distinct(team.models));
  const card = (team) => (model) => {
    const from = teams[team].models.indexOf(model);
    const role = attacker?.team === team && attacker.from === from && say("attacker");
    return html`<${ModelCard} name=${model.name} sheet=${model} role=${role} onTap=${() => tap({ team, from })} />`;
  };
  return html`<${Dialog} light title=${say(attacker ? "tap.target" : "tap.attacker")} onClose=${onClose}>
    <${Lineup} sizes=${kinds.map((models) => models.length)}>
      ${teams.map((team, at) => html`<h3>${team.name}</h3><div class="models">${kinds[at].map(card(at))}</div>`)}
    <//>
  <//>`;
}

/** One side's model: how it stands, its datasheet, and the team that it comes from. */
function Side({ role, at, model, bind, example, onEdit, onType, onArmies }) {
  const [editing, setEditing] = useState(false);
  const type = () => {
    onType();
    setEditing(true);
  };
  return html`<${Card} title=${say(role)}>
    <div class="fields">
      <${Stepper} ...${bind("flesh_wounds", 0)} max=${3} />
      ${role === "target" && model.wounds > 1 && html`<${Stepper} ...${bind("wounds_left", model.wounds)} min=${1} max=${model.wounds} />`}
      <${Toggle} ...${bind("reroll")} />
    </div>
    <div class="row fill">
      <${Button} icon="edit" pressed=${editing} onClick=${() => setEditing(!editing)}>${say("datasheet")}<//>
      <${Button} icon="plus" onClick=${type}>${say("type_profile")}<//>
    </div>
    ${editing && html`<${ModelEditor} model=${model} path=${role} onChange=${onEdit} />`}
    <${Fold} title=${say("load_team")}>
      <${ArmyDrop} packed at=${at} onArmies=${onArmies} />
      ${example && html`<${Button} kind="quiet" onClick=${() => onArmies([example])}>${say("use_example")}<//>`}
    <//>
  <//>`;
}

/** For each team, the `model` in play, its place `from` in the team and its `state`. A link carries them whole. */
export function useSides(teams) {
  const [kept, setSides] = useLinked("sides", null);
  return [kept ?? teams.map((team) => ({ from: 0, model: team.models[0] })), setSides];
}

export function Duel({ teams, examples, onArmies, onEdit, readings, children }) {
  const [sides, setSides] = useSides(teams);
  const [attacking, setAttacking] = useLinked("attacking", 0);
  const [fighting, setFighting] = useLinked("melee", false);
  const [picked, setPicked] = useLinked("weapons", null);
  const [situation, setSituation] = useLinked("situation", {});
  const [others, setOthers] = useLinked("others", []);
  const [, setDice] = useLinked("dice", null);
  const [picking, setPicking] = useState(null);
  // They may come from teams that only this browser has, so the link needs them from the start.
  useEffect(() => setSides(sides), []);
  const roles = { attacker: attacking, target: 1 - attacking };
  const [attacker, target] = Object.entries(roles).map(([role, at]) => {
    const { count: _, ...sheet } = sides[at].model;
    return { ...sheet, ...sides[at].state, name: sheet.name ?? say(role) };
  });
  // A model that has only melee weapons is there to fight.
  const melee = fighting || Boolean(attacker.weapons?.length && attacker.weapons.every(isMelee));

  const begin = (by, next) => {
    setSides(next);
    if (by !== attacking) setOthers([]);
    if (by !== attacking || next[by].from !== sides[by].from) setPicked(null);
    setAttacking(by);
    setDice(null);
    setPicking(null);
  };
  const taking = (at, from, model = teams[at].models[from]) => {
    // The re-roll and being broken are the team's, whichever model is in play.
    const { reroll, broken } = sides[at].state ?? {};
    return { from, model, state: from === sides[at].from ? sides[at].state : { reroll, broken } };
  };
  const pick = (...pair) =>
    begin(
      pair[0].team,
      sides.map((_, at) => taking(at, pair.find(({ team }) => team === at).from)),
    );
  const edit = (at, model) => {
    const { from, model: was, state } = sides[at];
    const healed = model.wounds !== was.wounds && { wounds_left: undefined };
    const renamed = model.abilities !== was.abilities && { using: undefined };
    setSides(replaced(sides, at, { from, model, state: { ...state, ...healed, ...renamed } }));
    onEdit(at, from, model);
    if (at === attacking && model.weapons?.length !== was.weapons?.length) setPicked(null);
  };
  const type = (at) => {
    const side = taking(at, teams[at].models.length, newModel());
    onEdit(at, side.from, side.model);
    begin(attacking, replaced(sides, at, side));
  };
  const setMode = (next) => {
    setFighting(next);
    setPicked(null);
    setSituation({});
  };
  const bindOf = (at) =>
    binder(sides[at].state ?? {}, (state) => setSides(replaced(sides, at, { ...sides[at], state })));

  const use = (by, state) => {
    const at = roles[by === "attacker" ? by : "target"];
    setSides(replaced(sides, at, { ...sides[at], state: { ...sides[at].state, ...state } }));
  };

  const armoury = useArmoury({ attacker, target, situation, melee, readings }, picked);
  const { asked, uses } = armoury;
  const attack = uses && { ...asked, weapons: weaponsOf(uses, asked.attacker) };
  const card = (role, model, gear, onTap) => html`<${ModelCard} name=${model.name} sheet=${model} gear=${gear}
    left=${model.wounds_left ?? model.wounds} flesh=${model.flesh_wounds} role=${say(role)}
    marks=${model.reroll ? [say("field.reroll")] : []} onTap=${onTap} />`;
  const side = ([role, at]) => html`<${Side} key=${at} role=${role} at=${at} model=${sides[at].model} bind=${bindOf(at)}
    example=${examples?.[at]} onEdit=${(model) => edit(at, model)} onType=${() => type(at)}
    onArmies=${(...dropped) => onArmies(at, ...dropped)} />`;
  const modes = [false, true].map((value) => ({ value, label: say(value ? "do.fight" : "do.shoot") }));
  const flags = melee ? [] : ["moved", "advanced", "overwatch"].map((flag) => binder(situation, setSituation)(flag));
  const more = [...flags, bindOf(roles.attacker)("broken"), { ...bindOf(roles.target)("drones", 0), min: 0, max: 99 }];
  return html`<div class="columns duel">
    <${Card} class="matchup">
      <div class="pair compact">
        ${card("attacker", attacker, armoury.text, () => setPicking({}))}
        <${Button} kind="quiet" icon="swap" label=${say("swap")} onClick=${() => begin(roles.target, sides)} />
        ${card("target", target, undefined, () => setPicking({ attacker: { team: attacking, from: sides[attacking].from } }))}
      </div>
      <${Situation} melee=${melee} value=${situation} onChange=${setSituation} />
    <//>
    <div class="stack answer">
      <${NoWeapon} armoury=${armoury} />
      ${
        attack &&
        html`<${Ruling} question=${{ ...attack, ask: "killteam.duel", funnel: true }}
          showOdds=${(answer) => html`<${WoundOdds} answer=${answer} />`} showResult=${Outcome} />`
      }
    </div>
    <div class="stack">
      <${Card} busy=${armoury.busy}>
        <${Segmented} hideLabel label=${say("kind_of_attack")} value=${melee} options=${modes} onChange=${setMode} />
        ${attack && html`<${Switches} attack=${{ ...attack, situation }} onUse=${use} onSituation=${setSituation} />`}
        <${Modifiers} value=${situation} onChange=${setSituation} more=${more} />
        <${Armoury} armoury=${armoury} model=${attacker} melee=${melee} onPick=${setPicked} />
        ${
          attack &&
          html`<${ChargeOrShoot} attack=${attack} />
            <${Rounds} attack=${attack} />
            <${SplitAdvice} attack=${attack} models=${sheetsOf(teams[roles.target].models)} others=${others} onOthers=${setOthers} />`
        }
      <//>
      ${Object.entries(roles).map(side)}
      ${children}
    </div>
    ${picking && html`<${Picker} teams=${teams} ...${picking} onPick=${pick} onClose=${() => setPicking(null)} />`}
  </div>`;
}
