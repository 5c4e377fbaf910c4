// A saved game.
import {
  Button,
  changed,
  html,
  Notice,
  Problem,
  prefer,
  preference,
  Readings,
  request,
  Toggle,
  t,
  useDraft,
  useFetched,
  useMemo,
  usePreview,
  useState,
  Working,
} from "../../kit.js";
import { Editor } from "./editor.js";
import { say } from "./notation.js";
import { Clock, PlayCard } from "./overlord.js";
import { Chances, Pairs } from "./pairs.js";
import { QuestFields, StandIns } from "./quest.js";
import { Tactics } from "./tactics.js";

/** The answer to the action that has just been played, on whichever device. */
function useLatest(game) {
  const { data } = useFetched(`games/${game.id}/log`, { query: { limit: 1 } }, game.revision);
  const [entry] = data?.entries ?? [];
  return entry?.revision === game.revision && entry.kind === "action" ? entry : null;
}

/** Its dice, under the map. */
function LastFight({ entry, hidden, onClose }) {
  const shown = !hidden && entry?.answer.fights?.length > 0 && entry.action.do !== "auto";
  if (!shown) return null;
  return html`<div class="cover" role="status">
    <${Button} kind="quiet" icon="close" label=${say("hide_dice")} onClick=${onClose} />
    <${Pairs} key=${entry.revision} fights=${entry.answer.fights} />
  </div>`;
}

function actionFor(view, choice) {
  const { mark: model, plan } = choice;
  if (!plan) return null;
  const { to, facing, door, action = "fight", ...attack } = plan;
  const move = view.can_move.includes(model) && { to, facing };
  if (door) return { do: "open", model, ...door, ...(to !== view.board.models[model].at && { to }) };
  if (view.can_interrupt.includes(model)) return { do: "interrupt", model, ...plan };
  if (attack.target) return view.can_act.includes(model) ? { do: action, model, ...move, ...attack } : null;
  return move ? { do: "move", model, ...move } : null;
}

/** A button for each spell whose effect the players enter. */
function OtherSpells({ game, mark, blocked }) {
  const { view } = game;
  const ready = view.can_act.includes(mark) ? (view.left[mark]?.spells ?? []) : [];
  const spells = view.board.dungeon.models[mark]?.spells?.filter((each) => !each.attack && ready.includes(each.name));
  return spells?.map(
    ({ name }) =>
      html`<${Button} disabled=${blocked} onClick=${() => game.act({ do: "cast", model: mark, spell: name })}>${say("spell.cast", { name })}<//>`,
  );
}

function Playing({ game, tools, children }) {
  const { view, state } = game;
  const [picked, setPicked] = useState(null);
  // A plan lasts only as long as the position that it was made in.
  const touched = picked?.revision === game.revision;
  const untouched = useMemo(() => ({ mark: state.active }), [game.revision]);
  const choice = touched ? picked : untouched;
  const choose = (next) => setPicked({ ...next, revision: game.revision });
  const action = actionFor(view, choice);
  const latest = useLatest(game);
  const { answer, error, busy } = usePreview(game, game.waiting ? null : action);
  const stance = ({ model }) => {
    if ((view.winner && view.goal) || state.interrupting) return "spent";
    if (view.can_move.includes(model) || (view.can_interrupt.includes(model) && !state.automatic)) return "free";
    return view.can_act.includes(model) ? "moved" : "spent";
  };
  const blocked = game.busy || Boolean(game.waiting);
  const within =
    action &&
    html`
    <${Problem} error=${error} />
    ${answer?.odds && html`<${Chances} odds=${answer.odds} brief />`}
    <${Working} answer=${answer} folded />`;
  const button =
    action &&
    html`<${Button} kind="primary" icon=${answer?.odds ? "dice" : "check"} disabled=${blocked || busy || !answer?.legal}
      onClick=${() => game.act(action)}>${say(`do.${action.do}`)}<//>`;
  const dungeon = { ...view.board.dungeon, kinds: state.kinds, readings: state.readings, tables: state.tables };
  const cover = html`<${LastFight} entry=${latest} hidden=${touched} onClose=${() => choose({ mark: state.active })} />`;
  const account = latest?.action.do === "auto" && !choice.mark && latest.answer.account;
  const beneath = html`${cover}<${OtherSpells} game=${game} mark=${choice.mark} blocked=${blocked} />
    ${!choice.mark && html`<${PlayCard} game=${game} blocked=${blocked} />`}`;
  return html`<${Tactics} board=${view.board} dungeon=${dungeon} choice=${choice} onChoice=${choose} stance=${stance}
    path=${answer?.path} settle=${{ button, within }} tools=${tools} beneath=${beneath}
    account=${account} over=${Boolean(view.winner && view.goal)} turn=${state.turn} left=${view.left} goal=${state.goal?.reach} canRise=${view.can_rise}
    onDoor=${(door) => blocked || game.act({ do: "open", ...door })}
    onRaise=${(model, facing) => blocked || game.act({ do: "raise", model, facing })}>${children}<//>`;
}

export function Play({ game }) {
  const [editing, setEditing] = useDraft("correcting", false);
  const { view, state } = game;
  const correct = (change) => game.act({ do: "correct", ...change });
  // A dry run first, so that a slip is explained where it was made.
  const edit = (change) =>
    request(`games/${game.id}/odds`, { body: { do: "correct", ...change } })
      .then(() => correct(change))
      .then(
        (answer) => (answer ? null : { message: say("not_saved") }),
        (fault) => fault,
      );
  const tools = html`<${Toggle} label=${say("correct")} value=${editing} onChange=${setEditing} disabled=${Boolean(game.waiting)} />`;
  const [ownDice, setOwnDice] = useState(preference("dungeonsaga-own-dice") === "yes");
  const keepOwnDice = (own) => {
    prefer("dungeonsaga-own-dice", own ? "yes" : "no");
    setOwnDice(own);
  };
  const requested = (change) => {
    const drop = Object.keys(change).filter((name) => change[name] === undefined);
    return correct({ ...change, drop });
  };
  const switches = html`<${QuestFields} quest=${state} onChange=${requested} />
    <${Readings} value=${state.readings} onChange=${(readings) => correct({ readings: changed(state.readings, readings) })}>
      <${StandIns} standIns=${view.board.stand_ins} tables=${state.tables} onChange=${(tables) => correct({ tables })} />
    <//>
    <${Toggle} label=${say("own_dice")} value=${ownDice} onChange=${keepOwnDice} />`;
  const blocked = game.busy || Boolean(game.waiting);
  const going = !(view.winner && view.goal);
  const auto = () =>
    game.act({ do: "auto", seed: ownDice ? undefined : crypto.getRandomValues(new Uint32Array(1))[0] });
  const overlords = state.turn === "overlord" || state.interrupting;
  const allDone = !view.can_move.length;
  return html`<div class="stack dungeonsaga">
    <div class=${`turn ${view.winner ?? game.now.who}`}>
      <b role="status">${state.interrupting ? t("dungeonsaga.news.interrupt_is_due") : view.headline}</b>
      ${going && overlords && html`<${Button} kind=${state.automatic && "primary"} icon="play" disabled=${blocked} onClick=${auto}>${say("auto")}<//>`}
      ${
        going &&
        !state.interrupting &&
        html`<${Button} kind=${allDone && !overlords && "primary"} icon="flag" disabled=${blocked}
          onClick=${state.automatic && !overlords ? auto : () => game.act({ do: "end_turn" })}>${say("end_turn")}<//>`
      }
      ${going && html`<${Clock} game=${game} />`}
    </div>
    ${view.winner && html`<${Notice} tone=${view.goal && view.winner === "overlord" ? "bad" : "good"}>${say(view.goal ? "quest_over" : "over")}<//>`}
    ${
      editing && !game.waiting
        ? html`<${Editor} board=${view.board} kinds=${state.kinds} edit=${edit} tools=${tools} goal=${state.goal?.reach} taken=${state.models}>${switches}<//>`
        : html`<${Playing} game=${game} tools=${tools}>${switches}<//>`
    }
  </div>`;
}
