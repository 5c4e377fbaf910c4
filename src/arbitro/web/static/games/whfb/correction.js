// Correcting a saved game by hand. The draft is the action itself, which holds only what the player has changed.
import { Button, changed, html, Select, Stepper, Steps, Toggle, UndoRedo, usePreview, useUndo } from "../../kit.js";
import { TableEditor } from "./editors.js";
import { asOptions, field, say } from "./words.js";

const MARKS = ["moved", "marched", "may_shoot", "shot", "held_back"];

const isEmpty = (fields) => !Object.keys(fields).length;

/** The game as it is now, with the draft on top. Each unit and piece that is already in the game says what it `was`. */
function edited(state, { regiments = [], pieces = [], size = state.table.size, ...fields }) {
  const units = state.table.units.flatMap((unit) => {
    const change = regiments.find((each) => each.unit === unit.name);
    return change?.remove ? [] : [{ ...unit, ...change?.set, was: unit.name }];
  });
  const terrain = state.table.terrain.flatMap((was, at) => {
    const alike = (piece) => piece && isEmpty(changed(piece, was));
    // Twin pieces take their changes in order.
    const change = pieces.filter((each) => alike(each.was))[state.table.terrain.slice(0, at).filter(alike).length];
    return change && !change.now ? [] : [{ ...(change?.now ?? was), was }];
  });
  const table = {
    size,
    units: [...units, ...regiments.flatMap((each) => each.add ?? [])],
    terrain: [...terrain, ...pieces.flatMap((each) => (each.was ? [] : each.now))],
  };
  return { ...state, ...fields, table };
}

/** The draft that makes `state` into `after`. */
function drafted(state, { table, ...after }) {
  const bare = ({ was, ...item }) => item;
  const find = (list, was) => list.filter((each) => each.was === was).map(bare)[0];
  const regiments = state.table.units.flatMap((unit) => {
    const now = find(table.units, unit.name);
    if (!now) return { unit: unit.name, remove: true };
    return isEmpty(changed(unit, now)) ? [] : { unit: unit.name, set: changed(unit, now) };
  });
  const pieces = state.table.terrain.flatMap((was) => {
    const now = find(table.terrain, was);
    return now && isEmpty(changed(was, now)) ? [] : { was, now };
  });
  regiments.push(...table.units.filter((each) => !each.was).map((add) => ({ add })));
  pieces.push(...table.terrain.filter((each) => !each.was).map((now) => ({ now })));
  return {
    ...changed({ ...state, table: null, size: state.table.size }, { ...after, size: table.size }),
    ...(regiments.length > 0 && { regiments }),
    ...(pieces.length > 0 && { pieces }),
  };
}

const marks = (unit, onChange) => html`
  <${Stepper} label=${field("casualties")} value=${unit.casualties ?? 0} max=${10000} onChange=${(casualties) => onChange({ ...unit, casualties })} />
  ${MARKS.map(
    (name) =>
      html`<${Toggle} label=${field(name)} value=${unit[name] ?? name === "may_shoot"} onChange=${(value) => onChange({ ...unit, [name]: value })} />`,
  )}`;

/** `onChange` gets the draft, or undefined once it is saved or discarded. */
export function Correction({ game, draft, onChange }) {
  const { state } = game;
  const history = useUndo(draft, onChange);
  const shown = edited(state, draft);
  const set = (name) => (value) => history.set(drafted(state, { ...shown, [name]: value }));
  const action = drafted(state, shown);
  const save = async () => (await game.act({ do: "correct", ...action }))?.legal && onChange(undefined);
  // Who goes first and who is to play bear on each other, so the referee says what will come of them.
  const { turn, side, sides } = action;
  const order = usePreview(game, side || sides ? { do: "correct", turn, side, sides } : null);
  const options = asOptions(state.sides);
  return html`<div class="row spread correcting">
      <${UndoRedo} history=${history} />
      <${Button} kind="quiet" onClick=${() => onChange(undefined)}>${say("discard")}<//>
      <${Button} kind="primary" label=${say("save_correction")} disabled=${game.busy} onClick=${isEmpty(action) ? () => onChange(undefined) : save}>
        ${say("save")}
      <//>
    </div>
    <${TableEditor} named table=${shown.table} units=${state.units} sides=${options} moreFields=${marks} onChange=${set("table")}>
      <h3>${field("game_turn")}</h3>
      <div class="fields">
        <${Select} label=${say("goes_first")} value=${shown.sides[0]} options=${options}
          onChange=${(first) => set("sides")([...new Set([first, ...state.sides])])} />
        <${Select} label=${say("side_to_play")} value=${shown.side} options=${options} onChange=${set("side")} />
        <${Stepper} label=${field("game_turn")} value=${shown.turn} min=${1} max=${1000} onChange=${set("turn")} />
        <${Stepper} label=${field("last_turn")} value=${shown.last_turn} min=${1} max=${1000} onChange=${set("last_turn")} />
        <${Toggle} label=${field("over")} value=${shown.over} onChange=${set("over")} />
      </div>
      ${order.answer && html`<${Steps} steps=${order.answer.steps} />`}
    <//>`;
}
