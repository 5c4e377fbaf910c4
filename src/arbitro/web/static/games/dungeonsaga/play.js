// A saved game.
import {
  Button,
  changed,
  html,
  Notice,
  Problem,
  Readings,
  request,
  Toggle,
  useDraft,
  useEffect,
  useFetched,
  usePreview,
  useRef,
  useState,
  Working,
} from "../../kit.js";
import { Editor } from "./editor.js";
import { nameOf, say } from "./notation.js";
import { Chances, Pairs } from "./pairs.js";
import { Tactics } from "./tactics.js";

/** The dice of the action that has just been played, on whichever device, over the map. */
function LastFight({ game, hidden, onClose }) {
  const { data } = useFetched(`games/${game.id}/log`, { query: { limit: 1 } }, game.revision);
  const [entry] = data?.entries ?? [];
  const shown =
    !hidden && entry?.revision === game.revision && entry.kind === "action" && entry.answer.fights?.length > 0;
  const panel = useRef(null);
  useEffect(() => {
    panel.current?.scrollIntoView({ block: "start" });
  }, [shown, entry?.revision]);
  if (!shown) return null;
  return html`<div class="cover" ref=${panel} role="status">
    <${Button} kind="quiet" icon="close" label=${say("hide_dice")} onClick=${onClose} />
    <${Pairs} key=${entry.revision} fights=${entry.answer.fights} />
  </div>`;
}

function actionFor(view, choice) {
  const { mark: model, plan } = choice;
  if (!plan) return null;
  if (view.can_move.includes(model)) return { do: plan.target ? "fight" : "move", model, ...plan };
  if (view.can_interrupt.includes(model)) return { do: "interrupt", model, ...plan };
  return view.can_fight.includes(model) && plan.target ? { do: "fight", model, target: plan.target } : null;
}

function Playing({ game, tools, children }) {
  const { view, state } = game;
  const [picked, setPicked] = useState(null);
  // A plan lasts only as long as the position that it was made in.
  const touched = picked?.revision === game.revision;
  const choice = touched ? picked : { mark: state.active };
  const choose = (next) => setPicked({ ...next, revision: game.revision });
  const action = actionFor(view, choice);
  const { answer, error, busy } = usePreview(game, game.waiting ? null : action);
  const stance = ({ model }) => {
    if (view.can_move.includes(model) || view.can_interrupt.includes(model)) return "free";
    return view.can_fight.includes(model) ? "moved" : "spent";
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
    html`<${Button} kind="primary" icon=${action.target ? "dice" : "check"} disabled=${blocked || busy || !answer?.legal}
      onClick=${() => game.act(action)}>${say(`do.${action.do}`)}<//>`;
  const dungeon = { ...view.board.dungeon, kinds: state.kinds, readings: state.readings };
  const cover = html`<${LastFight} game=${game} hidden=${touched} onClose=${() => choose(null)} />`;
  return html`<${Tactics} board=${view.board} dungeon=${dungeon} choice=${choice} onChoice=${choose} stance=${stance}
    path=${answer?.path} settle=${{ button, within }} cover=${cover} tools=${tools}
    onDoor=${({ place, side }) => blocked || game.act({ do: "open", at: nameOf(place), side })}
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
  const switches = html`<${Readings} value=${state.readings} onChange=${(readings) => correct({ readings: changed(state.readings, readings) })}>
    <small>${say("own_thresholds")}</small>
  <//>`;
  return html`<div class="stack dungeonsaga">
    <div class=${`turn ${state.turn}`}>
      <b role="status">${view.headline}</b>
      <${Button} icon="flag" disabled=${game.busy || Boolean(game.waiting)} onClick=${() => game.act({ do: "end_turn" })}>
        ${say("end_turn")}
      <//>
    </div>
    ${view.winner && html`<${Notice} tone="good">${say("over")}<//>`}
    ${
      editing && !game.waiting
        ? html`<${Editor} board=${view.board} kinds=${state.kinds} edit=${edit} tools=${tools}>${switches}<//>`
        : html`<${Playing} game=${game} tools=${tools}>${switches}<//>`
    }
  </div>`;
}
