// Correcting a saved game by hand. The draft is the action itself, which holds only what the player has changed.
import {
  Button,
  Card,
  changed,
  html,
  Select,
  Stepper,
  Steps,
  Toggle,
  t,
  UndoRedo,
  usePreview,
  useUndo,
} from "../../../kit.js";
import { TableEditor } from "../editors.js";
import { asOptions, field, mark, say } from "../words.js";
import { Engagements, UnitList } from "./lists.js";

const MARKS = ["moved", "marched", "may_shoot", "shot", "held_back"];
const STATES = [
  ...["fleeing", "fled", "rally_tested", "stupid", "terror_tested", "frenzy_lost"],
  ...["charged", "afraid", "fought", "has_fought", "won_last"],
];
const PHASES = "start charges responses rally compulsory chargers moves magic shooting combat".split(" ");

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

function marks(unit, onChange) {
  const set = (name) => (value) => onChange({ ...unit, [name]: value });
  const toggle = (name, label) =>
    html`<${Toggle} label=${label} value=${unit[name] ?? name === "may_shoot"} onChange=${set(name)} />`;
  const wounds = (of, label, put) =>
    of.wounds > 1 &&
    html`<${Stepper} label=${label} value=${of.wounds_lost ?? 0} max=${of.wounds - 1} onChange=${put} />`;
  const hero = (each, at) =>
    wounds(each, say("turn.wounds_of", { name: each.name ?? at + 1 }), (lost) =>
      set("heroes")(unit.heroes.with(at, { ...each, wounds_lost: lost })),
    );
  return html`<${Stepper} label=${field("casualties")} value=${unit.casualties ?? 0} max=${10000} onChange=${set("casualties")} />
    ${wounds(unit, mark("wounds_lost"), set("wounds_lost"))} ${unit.heroes?.map(hero)}
    ${MARKS.map((name) => toggle(name, field(name)))} ${STATES.map((name) => toggle(name, mark(name)))}`;
}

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
  const phases = PHASES.map((value) => ({ value, label: t(`whfb.phase.${value}`) }));
  const ofTheGame = html`<h3>${field("game_turn")}</h3>
    <div class="fields">
      <${Select} label=${say("goes_first")} value=${shown.sides[0]} options=${options}
        onChange=${(first) => set("sides")([...new Set([first, ...state.sides])])} />
      <${Select} label=${say("side_to_play")} value=${shown.side} options=${options} onChange=${set("side")} />
      <${Stepper} label=${field("game_turn")} value=${shown.turn} min=${1} max=${1000} onChange=${set("turn")} />
      <${Stepper} label=${field("last_turn")} value=${shown.last_turn} min=${1} max=${1000} onChange=${set("last_turn")} />
      <${Select} wide label=${mark("phase")} value=${shown.phase} options=${phases} onChange=${set("phase")} />
      <${Toggle} label=${field("over")} value=${shown.over} onChange=${set("over")} />
      ${game.view.has_map && html`<${Toggle} label=${mark("measure_first")} value=${shown.measure_first} onChange=${set("measure_first")} />`}
    </div>
    ${order.answer && html`<${Steps} steps=${order.answer.steps} />`}`;
  const list = (name) => html`<${Card} title=${name}>
    <${UnitList} table=${shown.table} side=${name} units=${state.units} moreFields=${marks} onChange=${set("table")} />
  <//>`;
  return html`<div class="row spread correcting">
      <${UndoRedo} history=${history} />
      <${Button} kind="quiet" onClick=${() => onChange(undefined)}>${say("discard")}<//>
      <${Button} kind="primary" label=${say("save_correction")} disabled=${game.busy} onClick=${isEmpty(action) ? () => onChange(undefined) : save}>
        ${say("save")}
      <//>
    </div>
    ${
      game.view.has_map
        ? html`<${TableEditor} named table=${shown.table} units=${state.units} sides=${options} moreFields=${marks} onChange=${set("table")}>${ofTheGame}<//>`
        : html`${state.sides.map(list)}
          <${Card}><${Engagements} engagements=${shown.engagements} units=${shown.table.units} onChange=${set("engagements")} />${ofTheGame}<//>`
    }`;
}
