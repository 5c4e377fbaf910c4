// A saved game.
import {
  Board,
  Button,
  Card,
  changed,
  Dialog,
  Draggable,
  html,
  Notice,
  Readings,
  RuleLink,
  Tag,
  useDraft,
  useRef,
  useState,
} from "../../../kit.js";
import { asOther, profile } from "../figures.js";
import { Manoeuvre, Modes, NO_MOVE } from "../manoeuvre.js";
import { Ground, Letters, Piece, Regiment, sideClass } from "../scenery.js";
import { formation, say } from "../words.js";
import { Correction } from "./correction.js";
import { Deeds, Magic } from "./deeds.js";
import { Guide } from "./guide.js";

// On a phone, the board and the pad fit only once the page's header has scrolled away.
const narrow = () => matchMedia("(max-width: 720px)").matches;

function Regiments({ game, except, picked, onPick }) {
  const { state, view } = game;
  return state.table.units.map((unit, at) => {
    const [figure, seen] = [view.figures[at], view.units[at]];
    if (!figure || unit === except) return null;
    const name = `${seen.playing && seen.cannot_move ? "✓ " : ""}${unit.name}`;
    const drawing = html`<${Regiment} lettered=${!onPick} figure=${figure} name=${name} class=${sideClass(seen.side)} />`;
    return onPick
      ? html`<${Draggable} at=${figure.at} label=${say("on_table", { name: unit.name })} selected=${unit === picked} onTap=${() => onPick(unit.name)}>${drawing}<//>
        <${Letters} figure=${figure} />`
      : drawing;
  });
}

function Roll({ game, picked, onPick }) {
  const { state, view } = game;
  const row = (unit, at) => html`<button type="button" class=${`entry ${sideClass(view.units[at].side)}`}
    aria-pressed=${unit === picked} disabled=${!unit.models} onClick=${() => onPick(unit.name)}>
    <b>${unit.name}</b>
    <span class="muted">${unit.models > 0 && say("strength", { count: unit.models, formation: formation(view.units[at]) })}</span>
    ${view.units[at].marks.map((mark) => html`<${Tag}>${mark}<//>`)}
  </button>`;
  const playingFirst = [...state.sides.keys()].sort(
    (a, b) => (state.sides[b] === state.side) - (state.sides[a] === state.side),
  );
  return html`<${Card}>
    ${playingFirst.map(
      (side) => html`<h3>${state.sides[side]}</h3>
        <div class="roll">${state.table.units.map((unit, at) => view.units[at].side === side && row(unit, at))}</div>`,
    )}
  <//>`;
}

function Moving({ game, unit, onDone }) {
  const { state, view } = game;
  const [mode, setMode] = useDraft(`mode.${unit.name}`, "orders");
  const [move, setMove] = useDraft(`move.${unit.name}`, NO_MOVE);
  const { side, cannot_march } = view.units[state.table.units.indexOf(unit)];
  const others = state.table.units.flatMap((each, at) =>
    each === unit || !each.models ? [] : [asOther(each, view.units[at].side === side)],
  );
  const question = {
    unit: { ...profile(unit), ...(unit.free_to_march && { marches_near_enemies: true }) },
    units: state.units,
    readings: state.readings,
    table: { ...state.table, units: others },
  };
  // A goal that is not reached yet is there for the unit's next turn.
  const commit = async ({ orders, march }, arrives) => {
    if (!(await game.act({ do: "move", unit: unit.name, orders, march }))?.legal) return;
    const goal = arrives ? null : move.goal;
    setMove(goal ? { ...NO_MOVE, goal, hurry: move.hurry ?? move.march } : undefined);
    setMode(goal ? "goal" : undefined);
    onDone();
  };
  return html`<${Modes} mode=${mode} onMode=${setMode} />
    <${Manoeuvre} question=${question} size=${view.size} side=${sideClass(side)} others=${html`<${Regiments} game=${game} except=${unit} />`}
      mode=${mode} onMode=${setMode} move=${move} onChange=${setMove} onCommit=${commit} noMarch=${cannot_march} busy=${game.busy} />`;
}

function Field({ game, picked, onPick }) {
  const { state, view } = game;
  return html`<${Card} class="field-card">
    <${Board} label=${say("board")} box=${[0, 0, ...view.size]} onTap=${() => picked && onPick(null)}>
      <${Ground} size=${view.size} units=${state.units} />
      ${state.table.terrain.map((piece) => html`<${Piece} piece=${piece} />`)}
      <${Regiments} game=${game} picked=${picked} onPick=${onPick} />
    <//>
  <//>`;
}

export function Play({ game }) {
  const { state, view } = game;
  const [picked, setPicked] = useDraft("picked");
  const [correction, setCorrection] = useDraft("correction");
  const [casting, setCasting] = useState(false);
  const turn = `${state.turn} ${state.side}`;
  const name = picked?.during === turn ? picked.name : null;
  const setName = (next) => setPicked({ name: next, during: turn });
  const unit = state.table.units.find((each) => each.name === name && each.models);
  const seen = view.units[state.table.units.indexOf(unit)];
  const top = useRef(null);
  const pick = (next) => {
    setName(next);
    requestAnimationFrame(() => {
      if (next && !view.has_map) return;
      const shown = (next && document.querySelector(".picked, .deeds")) || top.current;
      shown?.scrollIntoView({ block: narrow() && shown.matches(".picked") ? "start" : "nearest" });
    });
  };
  if (correction) {
    return html`<div class="stack whfb"><${Correction} game=${game} draft=${correction} onChange=${setCorrection} /></div>`;
  }
  const switchTo = (next) => game.act({ do: "correct", readings: changed(state.readings, next) });
  const readings = html`<${Readings} value=${state.readings} onChange=${switchTo} />`;
  // On a map the unit stays picked as it loses models, since it may yet move.
  const done = (action) => (view.has_map && action === "casualties") || pick(null);
  const deeds = unit && html`<${Deeds} key=${unit.name} game=${game} unit=${unit} onDone=${done} />`;
  if (unit && view.has_map && !seen.cannot_move) {
    return html`<div class="stack whfb">
      <div class="row picked">
        <${Button} kind="quiet" icon="back" label=${say("back")} onClick=${() => setName(null)} /><b>${unit.name}</b>
      </div>
      <${Moving} key=${unit.name} game=${game} unit=${unit} onDone=${() => pick(null)} />
      <${Card} title=${unit.name} class="deeds">${deeds}<//>${readings}
    </div>`;
  }
  const finish = ({ action }) => (action.do === "magic" ? setCasting(true) : pick(action.unit));
  const ends = !state.over && view.guide.onward?.action.do !== "end_turn";
  const roll = html`<${Roll} game=${game} picked=${unit} onPick=${pick} />`;
  const guide = html`<${Guide} game=${game} onLack=${finish} />`;
  return html`<div class="stack whfb">
    <div class="row turn-bar" ref=${top}>
      <b class="turn">${view.heading}</b>
      <${Button} kind="quiet" icon="edit" label=${say("correct")} onClick=${() => setCorrection({})} />
      ${ends && html`<${Button} disabled=${game.busy || Boolean(game.waiting)} onClick=${() => game.act({ do: "end_turn" })}>${say("end_turn")}<//>`}
    </div>
    ${
      view.has_map
        ? html`<div class="columns wide-first">
            <div class="stack">${guide}<${Field} game=${game} picked=${unit} onPick=${pick} /></div>
            <div class="stack">
              ${unit && html`<${Card} title=${unit.name} class="deeds">${deeds}<//><${Notice}><${RuleLink} id=${seen.cannot_move.rule} /> ${seen.cannot_move.text}<//>`}
              ${roll}
            </div>
          </div>`
        : html`<div class="columns">${guide}${roll}</div>
          ${unit && html`<${Dialog} light title=${unit.name} onClose=${() => setName(null)}>${deeds}<//>`}`
    }
    ${readings}
    ${casting && html`<${Magic} game=${game} onClose=${() => setCasting(false)} />`}
  </div>`;
}
