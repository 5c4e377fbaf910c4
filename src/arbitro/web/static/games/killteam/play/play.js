// A saved game: the round, the teams' cards, and the panel for whatever the players tap them for.
import { Button, Card, changed, html, Readings, Select, Tag, Toggle, useEffect, useState } from "../../../kit.js";
import { Corner, Lineup, ModelCard } from "../cards.js";
import { HeatMap } from "../heatmap.js";
import { say, toggled } from "../profiles.js";
import { SOME_MORTALS } from "../wounds.js";
import { Attack } from "./attack.js";
import { CorrectClock, CorrectModel, CorrectTeam } from "./corrections.js";
import { Guide } from "./guide.js";
import { Morale } from "./morale.js";
import { Charge, Move, Reactions } from "./moves.js";
import { send } from "./preview.js";
import { Score, UseOffer } from "./tactics.js";
import { Blast, Fall, Mortals, Power } from "./wounds.js";

const KINDS = ["move", "charge", "overwatch", "psychic", "shoot", "fight", "morale", "fall", "mortals", "map"];
// Which panel opens first: for a step that is half done, or else in each phase. The server says what is allowed.
const USUAL = {
  react: "react",
  blast: "blast",
  initiative: "move",
  movement: "move",
  psychic: "psychic",
  shooting: "shoot",
  fight: "fight",
  morale: "morale",
};
// For several models at once, and the panel for an attacker and its target where that is not an attack's.
const BARS = { move: Move, blast: Blast };
const PANELS = { charge: Charge, psychic: Power, fall: Fall };

/** The teams and their models, each with what the state and the view say of it. */
function teamsOf({ state, view }) {
  return state.teams.map((stored, number) => {
    const { models: shown, ...more } = view.teams[number];
    const team = { ...stored, ...more };
    return { ...team, models: stored.models.map((model, at) => ({ ...shown[at], ...model, team })) };
  });
}

function Team({ team, due, roleOf, canTap, onTap, onOpen }) {
  const tools = html`${team.broken && html`<${Tag} tone="bad">${say("broken")}<//>`}
    <${Button} kind="quiet" disabled=${!onOpen} onClick=${() => onOpen({ score: true })}>
      ${say("round.victory_points", { points: team.victory_points })}
    <//>
    <${Button} kind="quiet" icon="star" disabled=${!onOpen} onClick=${() => onOpen({ team: team.name })}>
      ${say("round.cost", { cost: team.command_points })}
    <//>`;
  const card = (model) => {
    const edit = onOpen && (() => onOpen({ model: model.name }));
    const tap = onTap && canTap(model) ? () => onTap(model) : edit;
    return html`<${ModelCard} key=${model.name} name=${model.name} sheet=${model.datasheet} left=${model.wounds_left}
      flesh=${model.flesh_wounds} acted=${model.acted} marks=${model.marks} due=${due && model.name in due} role=${roleOf(model)} onTap=${tap}>
      ${edit && html`<${Corner} icon="edit" label=${say("edit", { name: model.name })} onClick=${edit} />`}
    <//>`;
  };
  return html`<${Card} title=${team.name} tools=${tools}><div class="models">${team.models.map(card)}</div><//>`;
}

/** The dialog that is open, for whatever it is `about`. */
function Opened({ game, teams, about, rerolls, onOpen, onOffer }) {
  const shared = { game, onClose: () => onOpen(null) };
  const everyone = teams.flatMap((each) => each.models);
  const enemiesOf = (name) => everyone.filter((each) => each.team.name !== name && !each.out_of_action);
  if (about.clock) return html`<${CorrectClock} ...${shared} />`;
  if (about.score) return html`<${Score} ...${shared} />`;
  if (about.offer)
    return html`<${UseOffer} offer=${about.offer} enemies=${enemiesOf(about.offer.action.team)} rerolls=${rerolls} ...${shared} />`;
  const team = teams.find((each) => each.name === about.team);
  if (team) return html`<${CorrectTeam} team=${team.models[0].team} onOffer=${onOffer} ...${shared} />`;
  const model = everyone.find((each) => each.name === about.model);
  return model ? html`<${CorrectModel} model=${model} enemies=${enemiesOf(model.team.name)} ...${shared} />` : null;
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
function useTapped(teams, kind, blow, [names, setNames]) {
  const canTap = (model) => !model.out_of_action || model.last_attack;
  const standing = teams.flatMap((team) => team.models).filter(canTap);
  const models = names.map((name) => standing.find((model) => model.name === name));
  const alone = kind === "fall" || (kind === "mortals" && ["fall", "terrain"].includes(blow.source));
  const [attacker, target] = alone ? [undefined, models[0]] : [models[0], models[0] && models[1]];
  const tap = (model) => {
    if (BARS[kind]) return setNames(toggled(names, model.name));
    const aimed =
      attacker && (attacker.team.name !== model.team.name || (kind === "psychic" && attacker.powers.length));
    if (model === attacker && !aimed) return setNames([]);
    return setNames(aimed ? [attacker.name, model.name] : [model.name]);
  };
  const roleOf = (model) => {
    if (BARS[kind]) return names.includes(model.name) && say("chosen");
    return (model === attacker && say("attacker")) || (model === target && say("target"));
  };
  const first =
    { move: "movers", blast: "caught", fall: "model", psychic: "psyker", charge: "charger" }[kind] ?? "attacker";
  const awaited = BARS[kind] ? first : !target && (attacker || (alone && kind !== "fall") ? "target" : first);
  return { standing, several: models.filter(Boolean), attacker, target, awaited, canTap, tap, roleOf };
}

/** What is being done and with which models. It goes back to what the game leads to, once the game moves on. */
function useDoing({ state, view }) {
  const when = `${state.round} ${state.phase} ${view.next.kind}`;
  const lastAttack = { kind: state.phase === "fight" ? "fight" : "shoot", names: [state.martyr] };
  const usual = state.martyr ? lastAttack : { kind: USUAL[view.next.kind] ?? USUAL[state.phase], names: [] };
  const [chosen, setChosen] = useState({});
  const doing = chosen.when === when ? chosen : usual;
  const begin = (kind, names = [], once = false) => setChosen({ when, kind, names, once });
  const setNames = (names) => setChosen({ ...doing, when, names });
  return {
    kind: doing.kind,
    names: [doing.names, setNames],
    begin,
    clear: () => (doing.once ? setChosen({}) : setNames([])),
  };
}

function Doing({ game, teams, doing, tapped, blow, onBlow, rerolls, onOpen }) {
  const { attacker, target, standing } = tapped;
  const { kind, begin, clear } = doing;
  const shared = { game, rerolls, onDone: clear };
  if (kind === "morale") {
    const due = teams.toSorted((a, b) => b.morale_due - a.morale_due || a.initiative - b.initiative);
    return due.map(
      (team) =>
        html`<${Morale} key=${`${game.state.round} ${team.name}`} team=${team} onTactics=${() => onOpen({ team: team.name })} ...${shared} />`,
    );
  }
  if (kind === "react")
    return html`<${Reactions} key=${game.state.charge.route} onOverwatch=${(...names) => begin("overwatch", names, true)} ...${shared} />`;
  if (kind === "mortals")
    return html`<${Mortals} blow=${blow} onBlow=${onBlow} attacker=${attacker} target=${target} ...${shared} />`;
  if (BARS[kind] || !target) return null;
  return html`<${PANELS[kind] ?? Attack} key=${`${kind} ${attacker?.name} ${target.name}`} kind=${kind} attacker=${attacker} target=${target}
    enemies=${standing} ...${shared} />`;
}

export function Play({ game }) {
  const { readings } = game.state;
  const { next } = game.view;
  const [blow, setBlow] = useState(SOME_MORTALS);
  const [rerolls, setRerolls] = useState(true);
  const [about, setAbout] = useState(null);
  const [pencil, setPencil] = useState(false);
  const doing = useDoing(game);
  const { kind, begin, clear } = doing;
  const teams = teamsOf(game);
  const tapped = useTapped(teams, kind, blow, doing.names);
  const onBlow = (changedBlow) => {
    if (changedBlow.source !== blow.source) clear();
    setBlow(changedBlow);
  };

  const untapped = kind === "morale" || kind === "react";
  const tappable = !untapped && !pencil && !game.waiting;
  // On a phone, the panel takes the teams' place once it has all its models.
  // When Morale is over they come back, with their victory points.
  const panelled = !pencil && (untapped ? next.kind !== "done" : !BARS[kind] && tapped.target);
  useEffect(() => {
    if (panelled) scrollTo(0, 0);
  }, [Boolean(panelled)]);
  const open = (what) => {
    setAbout(what);
    setPencil(false);
  };
  const onOffer = (offer) => {
    if (offer.aims || offer.models.length > 1) return open({ offer });
    return send(game, { ...offer.action, model: offer.models[0], rerolls }, () => open(null));
  };
  const leading = tapped.several.length > 0 || Object.keys(next.models).length > 0 || kind !== USUAL[game.state.phase];
  const prompt = pencil ? "correct" : tappable && kind !== "map" && leading && tapped.awaited;
  // The team that moves comes first, or the bar of moves would cover its cards.
  const moving = (team) => next.kind === "movement" && team.name === next.team;
  const table = html`<div class=${`columns${panelled ? " panelled" : ""}`}>
    <${Lineup} sizes=${teams.map((team) => team.models.length)}>
      ${teams
        .toSorted((a, b) => moving(b) - moving(a))
        .map(
          (team) => html`<${Team} key=${team.name} team=${team} due=${next.team && next.models} roleOf=${tapped.roleOf}
          canTap=${tapped.canTap} onTap=${tappable && tapped.tap} onOpen=${!game.waiting && open} />`,
        )}
      ${
        BARS[kind] &&
        tapped.several.length > 0 &&
        html`<${BARS[kind]} game=${game} models=${tapped.several} rerolls=${rerolls} onDone=${clear}
          onCharge=${() => begin("charge", [tapped.several[0].name], true)} />`
      }
    <//>
    <div class="stack">
      <${Doing} game=${game} teams=${teams} doing=${doing} tapped=${tapped} blow=${blow} onBlow=${onBlow} rerolls=${rerolls} onOpen=${open} />
      <${Toggle} label=${say("offer_rerolls")} value=${rerolls} onChange=${setRerolls} />
      <${Readings} value=${readings} onChange=${(named) => game.act({ do: "correct", readings: changed(readings, named) })} />
    </div>
  </div>`;
  const kinds = [...(KINDS.includes(USUAL[next.kind] ?? "move") ? [] : [next.kind]), ...KINDS];
  return html`<div class="stack match">
    <${Guide} game=${game} teams=${teams} onOpen=${open} onOffer=${onOffer} />
    <div class="doing">
      <${Select} label=${say("what_to_do")} value=${kind} options=${kinds.map((value) => ({ value, label: say(`do.${value}`) }))}
        onChange=${(chosen) => begin(chosen)} />
      <p class="prompt" role="status">${prompt && say(`tap.${prompt}`)}</p>
      <${Button} kind="quiet" icon="edit" label=${say("correct_model")} pressed=${pencil} disabled=${game.waiting}
        onClick=${() => setPencil(!pencil)} />
    </div>
    ${kind === "map" && !pencil ? html`<${Matchups} game=${game} teams=${teams} />` : table}
    ${about && html`<${Opened} game=${game} teams=${teams} about=${about} rerolls=${rerolls} onOpen=${open} onOffer=${onOffer} />`}
  </div>`;
}
