// A saved game.
import {
  Board,
  Button,
  Card,
  changed,
  Draggable,
  html,
  Notice,
  Readings,
  RuleLink,
  Segmented,
  Stepper,
  Tag,
  useDraft,
  useRef,
} from "../../kit.js";
import { Correction } from "./correction.js";
import { asOther, profile } from "./figures.js";
import { Manoeuvre, MODES, NO_MOVE } from "./manoeuvre.js";
import { Ground, Letters, Piece, Regiment, sideClass } from "./scenery.js";
import { field, formation, say } from "./words.js";

// On a phone, the board and the pad fit only once the page's header has scrolled away.
const narrow = () => matchMedia("(max-width: 720px)").matches;

function Deeds({ game, unit, seen }) {
  const [draft, setDraft] = useDraft(`casualties.${unit.name}`, { count: 1, command: 0, characters: 0 });
  const [command, characters] = ["command", "characters"].map((group) => Math.min(draft[group], unit[group]));
  const fewest = Math.max(1, command + characters);
  const fallen = { count: Math.min(Math.max(draft.count, fewest), unit.models), command, characters };
  const stepper = (name, label, scale) =>
    html`<${Stepper} label=${label} value=${fallen[name]} ...${scale} onChange=${(value) => setDraft({ ...draft, [name]: value })} />`;
  const remove = async () =>
    (await game.act({ do: "casualties", unit: unit.name, ...fallen }))?.legal && setDraft(undefined);
  const why = seen.playing && seen.cannot_shoot;
  return html`<${Card} title=${unit.name} class="deeds">
    <div class="fields">
      ${stepper("count", field("casualties"), { min: fewest, max: unit.models })}
      <${Button} disabled=${game.busy} onClick=${remove}>${say("take_casualties", { count: fallen.count })}<//>
      ${unit.command > 0 && stepper("command", say("fallen.command"), { max: unit.command })}
      ${unit.characters > 0 && stepper("characters", say("fallen.characters"), { max: unit.characters })}
    </div>
    ${seen.playing && html`<${Button} disabled=${game.busy || Boolean(why)} onClick=${() => game.act({ do: "shoot", unit: unit.name })}>${say("shoot")}<//>`}
    ${why && html`<p class="muted"><${RuleLink} id=${why.rule} /> ${why.text}</p>`}
  <//>`;
}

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
  const [mode, setMode] = useDraft(`mode.${unit.name}`, "orders");
  const [move, setMove] = useDraft(`move.${unit.name}`, NO_MOVE);
  const { side, cannot_march } = view.units[state.table.units.indexOf(unit)];
  const others = state.table.units.flatMap((each, at) =>
    each === unit || !each.models ? [] : [asOther(each, view.units[at].side === side)],
  );
  const question = {
    unit: profile(unit),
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
  const tabs = MODES.map((value) => ({ value, label: say(`tab.${value}`) }));
  return html`<${Segmented} label=${say("tabs")} hideLabel value=${mode} options=${tabs} onChange=${setMode} />
    <${Manoeuvre} question=${question} size=${view.size} side=${sideClass(side)} others=${html`<${Regiments} game=${game} except=${unit} />`}
      mode=${mode} onMode=${setMode} move=${move} onChange=${setMove} onCommit=${commit} noMarch=${cannot_march} busy=${game.busy} />`;
}

export function Play({ game }) {
  const { state, view } = game;
  const [picked, setPicked] = useDraft("picked");
  const [correction, setCorrection] = useDraft("correction");
  const turn = `${state.turn} ${state.side}`;
  const name = picked?.during === turn ? picked.name : null;
  const setName = (next) => setPicked({ name: next, during: turn });
  const unit = state.table.units.find((each) => each.name === name && each.models);
  const seen = view.units[state.table.units.indexOf(unit)];
  const deeds = unit && html`<${Deeds} key=${unit.name} game=${game} unit=${unit} seen=${seen} />`;
  const top = useRef(null);
  const pick = (next) => {
    setName(next);
    requestAnimationFrame(() => top.current?.scrollIntoView({ block: narrow() ? "start" : "nearest" }));
  };
  if (correction) {
    return html`<div class="stack whfb"><${Correction} game=${game} draft=${correction} onChange=${setCorrection} /></div>`;
  }
  const switchTo = (next) => game.act({ do: "correct", readings: changed(state.readings, next) });
  const readings = html`<${Readings} value=${state.readings} onChange=${switchTo} />`;
  if (unit && !seen.cannot_move) {
    return html`<div class="stack whfb">
      <div class="row picked" ref=${top}>
        <${Button} kind="quiet" icon="back" label=${say("back")} onClick=${() => setName(null)} /><b>${unit.name}</b>
      </div>
      <${Moving} key=${unit.name} game=${game} unit=${unit} onDone=${() => pick(null)} />
      ${deeds}${readings}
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
          tools=${html`<${Button} kind="quiet" icon="edit" onClick=${() => setCorrection({})}>${say("correct")}<//>`}>
          <${Ground} size=${view.size} units=${state.units} />
          ${state.table.terrain.map((piece) => html`<${Piece} piece=${piece} />`)}
          <${Regiments} game=${game} picked=${unit} onPick=${pick} />
        <//>
      <//>
      <div class="stack">
        ${unit && html`${deeds}<${Notice}><${RuleLink} id=${seen.cannot_move.rule} /> ${seen.cannot_move.text}<//>`}
        <${Roll} game=${game} picked=${unit} onPick=${pick} />
      </div>
    </div>
    ${readings}
  </div>`;
}
