// A saved game, and its setup.
import {
  Board,
  Button,
  Card,
  Draggable,
  html,
  Notice,
  Readings,
  RuleLink,
  Segmented,
  Select,
  Stepper,
  Tag,
  TextField,
  Toggle,
  useEffect,
  useRef,
  useState,
} from "../../kit.js";
import { asOther, LengthUnits, profile, TableEditor } from "./editors.js";
import { Manoeuvre, MODES, NO_MOVE } from "./manoeuvre.js";
import { Ground, Piece, Regiment, sideClass } from "./scenery.js";
import { field, formation, say } from "./words.js";

// On a phone, the board and the pad fit only once the page's header has scrolled away.
const narrow = () => matchMedia("(max-width: 720px)").matches;
const asOptions = (names) => names.map((value) => ({ value, label: value }));

export function Setup({ setup, onChange }) {
  const { table, units = "cm" } = setup;
  // Kept apart from the units, so that a side outlives its last unit and can be renamed letter by letter.
  const [sides, setSides] = useState(() => [...new Set(table.units.map((unit) => unit.side))]);
  const set = (fields) => onChange({ ...setup, ...fields });
  const rename = (at, name) => {
    if (sides.includes(name)) return;
    setSides(sides.map((side, each) => (each === at ? name : side)));
    set({
      table: { ...table, units: table.units.map((unit) => (unit.side === sides[at] ? { ...unit, side: name } : unit)) },
    });
  };
  return html`<div class="stack whfb">
    <${TableEditor} table=${table} units=${units} sides=${asOptions(sides)} onChange=${(next) => set({ table: next })} />
    <${Card}>
      <div class="fields">
        ${sides.map(
          (side, at) => html`<${TextField} label=${say("side_number", { number: at + 1 })} value=${side} maxlength="200"
            onChange=${(name) => rename(at, name)} />`,
        )}
        <${Stepper} label=${field("last_turn")} value=${setup.last_turn} min=${1} max=${1000} onChange=${(turn) => set({ last_turn: turn })} />
        <${LengthUnits} value=${units} onChange=${(next) => set({ units: next })} />
      </div>
    <//>
    <${Readings} value=${setup.readings} onChange=${(readings) => set({ readings })} />
  </div>`;
}

function Correction({ game, onDone }) {
  const { state } = game;
  const [draft, setDraft] = useState({
    table: state.table,
    turn: state.turn,
    side: state.side,
    last_turn: state.last_turn,
    over: state.over,
  });
  const set = (name) => (value) => setDraft({ ...draft, [name]: value });
  const marks = (unit, onChange) => html`
    <${Stepper} label=${field("casualties")} value=${unit.casualties ?? 0} max=${10000} onChange=${(casualties) => onChange({ ...unit, casualties })} />
    ${["moved", "marched", "may_shoot", "shot", "held_back"].map(
      (name) =>
        html`<${Toggle} label=${field(name)} value=${unit[name] ?? name === "may_shoot"} onChange=${(value) => onChange({ ...unit, [name]: value })} />`,
    )}`;
  const save = async () => (await game.act({ do: "correct", ...draft })) && onDone();
  return html`<div class="row fill">
      <${Button} onClick=${onDone}>${say("discard")}<//>
      <${Button} kind="primary" icon="check" disabled=${game.busy} onClick=${save}>${say("save_correction")}<//>
    </div>
    <${TableEditor} table=${draft.table} units=${state.units} sides=${asOptions(state.sides)} moreFields=${marks} onChange=${set("table")}>
      <h3>${field("game_turn")}</h3>
      <div class="fields">
        <${Stepper} label=${field("game_turn")} value=${draft.turn} min=${1} max=${1000} onChange=${set("turn")} />
        <${Select} label=${say("side_to_play")} value=${draft.side} options=${asOptions(state.sides)} onChange=${set("side")} />
        <${Stepper} label=${field("last_turn")} value=${draft.last_turn} min=${1} max=${1000} onChange=${set("last_turn")} />
        <${Toggle} label=${field("over")} value=${draft.over} onChange=${set("over")} />
      </div>
    <//>`;
}

function Deeds({ game, unit, seen }) {
  const [count, setCount] = useState(1);
  const fallen = Math.min(count, unit.models);
  const why = seen.playing && seen.cannot_shoot;
  return html`<${Card} title=${say("deeds")}>
    <div class="fields">
      <${Stepper} label=${field("casualties")} value=${fallen} min=${1} max=${unit.models} onChange=${setCount} />
      <${Button} disabled=${game.busy} onClick=${() => game.act({ do: "casualties", unit: unit.name, count: fallen })}>
        ${say("take_casualties", { count: fallen })}
      <//>
    </div>
    <${Button} disabled=${game.busy || Boolean(seen.cannot_shoot)} onClick=${() => game.act({ do: "shoot", unit: unit.name })}>${say("shoot")}<//>
    ${why && html`<p class="muted"><${RuleLink} id=${why.rule} /> ${why.text}</p>`}
  <//>`;
}

function Regiments({ game, except, picked, onPick }) {
  const { state, view } = game;
  return state.table.units.map((unit, at) => {
    const [figure, seen] = [view.figures[at], view.units[at]];
    if (!figure || unit === except) return null;
    const name = `${seen.playing && seen.cannot_move ? "✓ " : ""}${unit.name}`;
    const drawing = html`<${Regiment} figure=${figure} name=${name} class=${sideClass(seen.side)} />`;
    return onPick
      ? html`<${Draggable} at=${figure.at} label=${say("on_table", { name: unit.name })} selected=${unit === picked} onTap=${() => onPick(unit.name)}>${drawing}<//>`
      : drawing;
  });
}

function Roll({ game, picked, onPick }) {
  const { state, view } = game;
  const row = (unit, at) => html`<button type="button" class=${`entry ${sideClass(view.units[at].side)}`}
    aria-pressed=${unit === picked} disabled=${!unit.models} onClick=${() => onPick(unit.name)}>
    <b>${unit.name}</b>
    <span class="muted">${unit.models > 0 && say("strength", { count: unit.models, formation: formation(view.figures[at]) })}</span>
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
  const [mode, setMode] = useState("orders");
  const [move, setMove] = useState(NO_MOVE);
  const { side } = view.units[state.table.units.indexOf(unit)];
  const others = state.table.units.flatMap((each, at) =>
    each === unit || !each.models ? [] : [{ ...asOther(each, view.units[at].side === side), name: each.name }],
  );
  const question = {
    unit: profile(unit),
    units: state.units,
    readings: state.readings,
    table: { ...state.table, units: others },
  };
  const commit = async ({ orders, march }) =>
    (await game.act({ do: "move", unit: unit.name, orders, march }))?.legal && onDone();
  const tabs = MODES.map((value) => ({ value, label: say(`tab.${value}`) }));
  return html`<${Segmented} label=${say("tabs")} hideLabel value=${mode} options=${tabs} onChange=${setMode} />
    <${Manoeuvre} question=${question} size=${view.size} side=${sideClass(side)} others=${html`<${Regiments} game=${game} except=${unit} />`}
      mode=${mode} onMode=${setMode} move=${move} onChange=${setMove} onCommit=${commit} busy=${game.busy} />`;
}

export function Play({ game }) {
  const { state, view } = game;
  const [name, setName] = useState(null);
  const [correcting, setCorrecting] = useState(false);
  const unit = state.table.units.find((each) => each.name === name && each.models);
  const seen = view.units[state.table.units.indexOf(unit)];
  const deeds = unit && html`<${Deeds} key=${unit.name} game=${game} unit=${unit} seen=${seen} />`;
  const top = useRef(null);
  useEffect(() => setName(null), [state.turn, state.side]);
  const pick = (next) => {
    setName(next);
    requestAnimationFrame(() => top.current?.scrollIntoView({ block: narrow() ? "start" : "nearest" }));
  };
  if (correcting) {
    // A draft made before someone else's action would undo that action, so it starts again.
    return html`<div class="stack whfb"><${Correction} key=${game.revision} game=${game} onDone=${() => setCorrecting(false)} /></div>`;
  }
  if (unit && !seen.cannot_move) {
    return html`<div class="stack whfb">
      <div class="row picked" ref=${top}>
        <${Button} kind="quiet" icon="back" label=${say("back")} onClick=${() => setName(null)} /><b>${unit.name}</b>
      </div>
      <${Moving} key=${unit.name} game=${game} unit=${unit} onDone=${() => pick(null)} />
      ${deeds}
    </div>`;
  }
  const endTurn = () => game.act({ do: "end_turn" });
  return html`<div class="stack whfb">
    <div class="row spread" ref=${top}>
      <b class="turn">${view.heading}</b>
      <${Button} kind="primary" disabled=${game.busy || state.over} onClick=${endTurn}>${say("end_turn")}<//>
    </div>
    <div class="columns wide-first">
      <${Card} class="field-card">
        <${Board} label=${say("board")} box=${[0, 0, ...view.size]} onTap=${() => setName(null)}
          tools=${html`<${Button} kind="quiet" icon="edit" onClick=${() => setCorrecting(true)}>${say("correct")}<//>`}>
          <${Ground} size=${view.size} units=${state.units} />
          ${state.table.terrain.map((piece) => html`<${Piece} piece=${piece} />`)}
          <${Regiments} game=${game} picked=${unit} onPick=${pick} />
        <//>
      <//>
      <div class="stack">
        ${unit && html`<${Notice}><${RuleLink} id=${seen.cannot_move.rule} /> ${seen.cannot_move.text}<//>${deeds}`}
        <${Roll} game=${game} picked=${unit} onPick=${pick} />
      </div>
    </div>
    <${Readings} value=${state.readings} onChange=${(readings) => game.act({ do: "correct", readings })} />
  </div>`;
}
