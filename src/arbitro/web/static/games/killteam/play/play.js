// A saved game: the round, the teams' cards, and the panel for whatever the players tap them for.
import {
  Button,
  Card,
  changed,
  html,
  Notice,
  Readings,
  Select,
  Tag,
  Toggle,
  useEffect,
  useState,
} from "../../../kit.js";
import { Corner, Lineup, ModelCard } from "../cards.js";
import { HeatMap } from "../heatmap.js";
import { say, toggled } from "../profiles.js";
import { SOME_MORTALS } from "../wounds.js";
import { Morale, Mortals, Move } from "./actions.js";
import { Attack } from "./attack.js";
import { CorrectClock, CorrectModel, CorrectTeam } from "./corrections.js";

const KINDS = ["move", "overwatch", "mortals", "shoot", "fight", "morale", "map"];
// Which panel opens first in each phase. The server says what is allowed.
const USUAL = { movement: "move", psychic: "mortals", fight: "fight", morale: "morale" };

/** The teams and their models, each with what the state and the view say of it. */
function teamsOf({ state, view }) {
  return state.teams.map((stored, number) => {
    const { models: shown, ...more } = view.teams[number];
    const team = { ...stored, ...more };
    return { ...team, models: stored.models.map((model, at) => ({ ...shown[at], ...model, team })) };
  });
}

function Clock({ game, onEdit }) {
  const { state, view } = game;
  const now = view.phases.findIndex((each) => each.phase === state.phase);
  return html`<${Card} title=${view.heading} class="clock"
    tools=${html`<${Button} kind="quiet" icon="edit" label=${say("correct_clock")} disabled=${game.waiting} onClick=${onEdit} />
      <${Button} disabled=${game.waiting} onClick=${() => game.act({ do: "next_phase" })}>${say("next_phase")}<//>`}>
    <ol class="phases">
      ${view.phases.map((each, at) => html`<li class=${at < now ? "past" : ""} aria-current=${at === now ? "step" : undefined}>${each.text}</li>`)}
    </ol>
  <//>`;
}

function Team({ team, roleOf, onTap, onEdit }) {
  const tools = html`${team.broken && html`<${Tag} tone="bad">${say("broken")}<//>`}
    <${Button} kind="quiet" icon="edit" disabled=${!onEdit} onClick=${() => onEdit({ team: team.name })}>
      ${say("points", { count: team.command_points })}
    <//>`;
  const card = (model) => {
    const edit = onEdit && (() => onEdit({ model: model.name }));
    const tap = onTap && !model.out_of_action ? () => onTap(model) : edit;
    return html`<${ModelCard} key=${model.name} name=${model.name} sheet=${model.datasheet} left=${model.wounds_left}
      flesh=${model.flesh_wounds} acted=${model.acted} marks=${model.marks} role=${roleOf(model)} onTap=${tap}>
      ${edit && html`<${Corner} icon="edit" label=${say("edit", { name: model.name })} onClick=${edit} />`}
    <//>`;
  };
  return html`<${Card} title=${team.name} tools=${tools}><div class="models">${team.models.map(card)}</div><//>`;
}

function Correction({ game, teams, about, onClose }) {
  if (about.clock) return html`<${CorrectClock} game=${game} onClose=${onClose} />`;
  const team = game.state.teams.find((each) => each.name === about.team);
  if (team) return html`<${CorrectTeam} game=${game} team=${team} onClose=${onClose} />`;
  const model = teams.flatMap((each) => each.models).find((each) => each.name === about.model);
  return model ? html`<${CorrectModel} game=${game} model=${model} onClose=${onClose} />` : null;
}

function Matchups({ game, teams }) {
  const [situation, setSituation] = useState({});
  const [turn, setTurn] = useState(0);
  const standing = (models) => models.filter((model) => !model.out_of_action);
  const armies = teams
    .map(({ name, models }) => ({
      name,
      models: standing(models).map((model) => ({ ...model.datasheet, name: model.name })),
    }))
    .filter((army) => army.models.length);
  const pairs = armies.flatMap((one) => armies.filter((other) => other !== one).map((other) => [one, other]));
  if (!pairs.length) return null;
  const [attackers, targets] = pairs[turn % pairs.length];
  return html`<${HeatMap} attackers=${attackers} targets=${targets} readings=${game.state.readings} situation=${situation}
    onSituation=${setSituation} onSwap=${() => setTurn(turn + 1)} />`;
}

/** The models that the player has tapped: any number to move, one to suffer a fall, or an attacker and its target. */
function useTapped(teams, kind, blow) {
  const [names, setNames] = useState([]);
  const standing = teams.flatMap((team) => team.models).filter((model) => !model.out_of_action);
  const models = names.map((name) => standing.find((model) => model.name === name));
  const alone = kind === "mortals" && blow.source !== "psychic";
  const [attacker, target] = alone ? [undefined, models[0]] : [models[0], models[0] && models[1]];
  const tap = (model) => {
    if (kind === "move") return setNames(toggled(names, model.name));
    if (model === attacker) return setNames([]);
    const aimed = attacker && attacker.team.name !== model.team.name;
    return setNames(aimed ? [attacker.name, model.name] : [model.name]);
  };
  const roleOf = (model) => {
    if (kind === "move") return names.includes(model.name) && say("chosen");
    return (model === attacker && say("attacker")) || (model === target && say("target"));
  };
  const awaited = (kind === "move" && "movers") || (!target && (attacker || alone ? "target" : "attacker"));
  const movers = models.filter(Boolean).map((model) => model.name);
  return { standing, movers, attacker, target, awaited, tap, roleOf, clear: () => setNames([]) };
}

function Panel({ game, teams, kind, tapped, blow, onBlow, rerolls }) {
  const { attacker, target, standing, clear } = tapped;
  const shared = { game, rerolls, onDone: clear };
  if (kind === "morale")
    return teams.map((team) => html`<${Morale} key=${`${game.state.round} ${team.name}`} team=${team} ...${shared} />`);
  if (kind === "mortals")
    return html`<${Mortals} blow=${blow} onBlow=${onBlow} attacker=${attacker} target=${target} ...${shared} />`;
  if (kind === "move" || !target) return null;
  return html`<${Attack} key=${`${kind} ${attacker.name}`} kind=${kind} attacker=${attacker} target=${target} enemies=${standing} ...${shared} />`;
}

export function Play({ game }) {
  const { round, phase, readings } = game.state;
  const [chosen, setChosen] = useState({});
  const [blow, setBlow] = useState(SOME_MORTALS);
  const [rerolls, setRerolls] = useState(true);
  const [correcting, setCorrecting] = useState(null);
  const [pencil, setPencil] = useState(false);
  const kind = chosen.when === `${round} ${phase}` ? chosen.kind : (USUAL[phase] ?? "shoot");
  const teams = teamsOf(game);
  const tapped = useTapped(teams, kind, blow);
  useEffect(tapped.clear, [kind, blow.source === "psychic"]);

  const tappable = kind !== "morale" && !pencil && !game.waiting;
  // On a phone, the panel takes the teams' place once it has all its models.
  const panelled = !pencil && (kind === "morale" || (kind !== "move" && tapped.target));
  useEffect(() => {
    if (panelled) scrollTo(0, 0);
  }, [Boolean(panelled)]);
  const correct = (about) => {
    setCorrecting(about);
    setPencil(false);
  };
  const prompt = pencil ? "correct" : tappable && kind !== "map" && tapped.awaited;
  const table = html`<div class=${`columns${panelled ? " panelled" : ""}`}>
    <${Lineup} sizes=${teams.map((team) => team.models.length)}>
      ${teams.map(
        (team) => html`<${Team} key=${team.name} team=${team} roleOf=${tapped.roleOf} onTap=${tappable && tapped.tap}
          onEdit=${!game.waiting && correct} />`,
      )}
      ${kind === "move" && tapped.movers.length > 0 && html`<${Move} game=${game} names=${tapped.movers} onDone=${tapped.clear} />`}
    <//>
    <div class="stack">
      <${Panel} game=${game} teams=${teams} kind=${kind} tapped=${tapped} blow=${blow} onBlow=${setBlow} rerolls=${rerolls} />
      <${Toggle} label=${say("offer_rerolls")} value=${rerolls} onChange=${setRerolls} />
      <${Readings} value=${readings} onChange=${(next) => game.act({ do: "correct", readings: changed(readings, next) })} />
    </div>
  </div>`;
  return html`<div class="stack match">
    <${Clock} game=${game} onEdit=${() => setCorrecting({ clock: true })} />
    ${game.view.over && html`<${Notice} tone="good">${say("over")}<//>`}
    <div class="doing">
      <${Select} label=${say("what_to_do")} value=${kind} options=${KINDS.map((value) => ({ value, label: say(`do.${value}`) }))}
        onChange=${(next) => setChosen({ when: `${round} ${phase}`, kind: next })} />
      <p class="prompt" role="status">${prompt && say(`tap.${prompt}`)}</p>
      <${Button} kind="quiet" icon="edit" label=${say("correct_model")} pressed=${pencil} disabled=${game.waiting}
        onClick=${() => setPencil(!pencil)} />
    </div>
    ${kind === "map" && !pencil ? html`<${Matchups} game=${game} teams=${teams} />` : table}
    ${correcting && html`<${Correction} game=${game} teams=${teams} about=${correcting} onClose=${() => setCorrecting(null)} />`}
  </div>`;
}
