// Quick rulings, with and without a map, and the setup of a new game.
import {
  ask,
  Button,
  Card,
  capital,
  html,
  Problem,
  Readings,
  Ruling,
  Segmented,
  StartGame,
  Stepper,
  Toggle,
  UndoRedo,
  useAnswer,
  useFetched,
  useLinked,
  useRef,
  useState,
  useUndo,
} from "../../kit.js";
import { Editor } from "./editor.js";
import { hasDoor, mapText, placeOf, resized, say, withEdge, withGround, word } from "./notation.js";
import { Chances, leadOf, Pairs, Toll } from "./pairs.js";
import { field, KindField, MOST_DICE, tablesFor } from "./profile.js";
import { QuestFields, StandIns } from "./quest.js";
import { Tactics } from "./tactics.js";

export const blank = { map: mapText(resized([], 8, 6)), models: {} };

// The field of a profile that each action rolls.
const DICE = { fight: "dice", shoot: "shoot", cast: "magic" };

const showOdds = ({ odds }) => html`<${Chances} odds=${odds} />`;
const showFight = ({ fights, result }) =>
  fights ? html`<${Pairs} fights=${fights} />` : html`<${Toll} fight=${result} />`;
const fieldsOf = ({ map, models, kinds, creatures, readings, doors, tables }) => ({
  map,
  models,
  kinds,
  creatures,
  readings,
  doors,
  tables,
});
const survey = (dungeon) => ({ ask: "dungeonsaga.map", ...fieldsOf(dungeon) });

function Fight() {
  const [attacker, setAttacker] = useLinked("attacker", { dice: 4 });
  const [defender, setDefender] = useLinked("defender", { dice: 2, armour: 2, kind: "skeleton" });
  const [deed, setDeed] = useLinked("action", "fight");
  const [cover, setCover] = useLinked("cover", false);
  const [tables, setTables] = useLinked("tables", {});
  const [rear, setRear] = useLinked("from_rear", false);
  const [readings, setReadings] = useLinked("readings", {});
  const bound = (side, set, name) => ({ value: side[name], onChange: (value) => set({ ...side, [name]: value }) });
  const ours = (name) => bound(attacker, setAttacker, name);
  const theirs = (name) => bound(defender, setDefender, name);
  const kinds = tablesFor(defender.kind);
  const melee = deed === "fight";
  const { dice, armour, kind } = defender;
  const question = melee
    ? { ask: "dungeonsaga.fight", attacker, defender, from_rear: rear, kinds, readings }
    : {
        ask: "dungeonsaga.shot",
        attacker: { dice: attacker.dice, magic: deed === "cast" },
        defender: { dice, armour, kind },
        cover,
        tables,
        kinds,
        readings,
      };
  const penalties = (side) =>
    melee && ["injured", "outnumbered"].map((name) => html`<${Toggle} label=${field(name)} ...${side(name)} />`);
  return html`<div class="columns">
    <div class="stack">
      <${Card} title=${say("attacker")}>
        <${Segmented} label=${field("action")} hideLabel value=${deed} onChange=${setDeed}
          options=${Object.keys(DICE).map((value) => ({ value, label: capital(word(value)) }))} />
        <div class="fields">
          <${Stepper} label=${field(DICE[deed])} min=${1} max=${MOST_DICE} ...${ours("dice")} />
          ${melee ? html`<${Toggle} label=${field("from_rear")} value=${rear} onChange=${setRear} />` : html`<${Toggle} label=${say("in_cover")} value=${cover} onChange=${setCover} />`}
          ${penalties(ours)}
        </div>
      <//>
      <${Card} title=${say("defender")}>
        <div class="fields">
          <${Stepper} label=${field("dice")} min=${1} max=${MOST_DICE} ...${theirs("dice")} />
          <${Stepper} label=${field("armour")} optional min=${1} max=${100} ...${theirs("armour")} />
          ${penalties(theirs)}
          <${KindField} ...${theirs("kind")} />
        </div>
      <//>
      <${Readings} value=${readings} onChange=${setReadings} names=${["armour"]}>
        <div class="fields"><${Stepper} label=${field("cover")} optional value=${tables.cover} onChange=${(own) => setTables({ cover: own })} /></div>
      <//>
    </div>
    <div class="stack">
      <${Ruling} question=${question} lead=${leadOf} showOdds=${showOdds} showResult=${showFight} />
    </div>
  </div>`;
}

/** A dungeon that is kept in the page. `edit` changes it only if the server can read what comes of it. */
function useDungeon(dungeon, onChange) {
  const { answer, error } = useAnswer(dungeon && survey(dungeon));
  // Quick edits queue up, each on the dungeon that the one before it left.
  const { current: line } = useRef({ last: Promise.resolve(), waiting: 0 });
  const [fresh, setFresh] = useState(null);
  const board = fresh?.over === answer ? fresh?.board : answer?.board;
  if (!line.waiting && board) line.dungeon = { ...dungeon, ...board.dungeon };
  const apply = async ({ map = line.dungeon.map, models = {}, remove = [], kinds, doors = line.dungeon.doors }) => {
    const before = line.dungeon;
    const marks = Object.keys({ ...before.models, ...models }).filter((mark) => !remove.includes(mark));
    // A field that was cleared is null here, which the server reads as absent.
    const entries = marks.map((mark) => [mark, { ...before.models[mark], ...models[mark] }]);
    const next = { ...before, map, models: Object.fromEntries(entries), kinds: { ...before.kinds, ...kinds } };
    // A lock goes with its door.
    const { squares } = map === before.map ? {} : (await ask(survey({ ...next, doors: [] }))).board;
    const checked = await ask(survey({ ...next, doors: doors.filter((door) => !squares || hasDoor(squares, door)) }));
    line.dungeon = { ...next, ...checked.board.dungeon };
    setFresh({ over: answer, board: checked.board });
    onChange(line.dungeon);
    return null;
  };
  const edit = (change) => {
    line.waiting += 1;
    line.last = line.last
      .then(() => apply(change))
      .catch((fault) => fault)
      .finally(() => {
        line.waiting -= 1;
      });
    return line.last;
  };
  return { board, steps: answer?.steps, error, edit };
}

const waiting = (error) => (error ? html`<${Problem} error=${error} />` : html`<p class="loading" />`);

/** The cards beside a map that is kept in the page. */
function Settings({ board, dungeon, onChange, onReadings = (readings) => onChange({ readings }) }) {
  return html`<${QuestFields} quest=${dungeon} onChange=${onChange} />
    <${Readings} value=${dungeon.readings} onChange=${onReadings}>
      <${StandIns} standIns=${board.stand_ins} tables=${dungeon.tables} onChange=${(tables) => onChange({ tables })} />
    <//>`;
}

function Dungeon({ editing }) {
  const [kept, keep] = useLinked("dungeon", null);
  const [readings, setReadings] = useLinked("readings", {});
  const [choice, setChoice] = useLinked("choice", null);
  const [fault, setFault] = useState(null);
  const example = useFetched(kept ? null : "examples/dungeonsaga");
  const source = kept ?? example.data?.setup;
  const dungeon = source && { ...source, name: undefined, readings };
  const history = useUndo(source, (next) => {
    keep(next);
    setChoice(null);
  });
  const { board: whole, steps: wholeSteps, error, edit } = useDungeon(dungeon, history.set);
  const explored = useAnswer(dungeon?.hidden && !editing && { ...survey(dungeon), hidden: true });
  const { board, steps } = dungeon?.hidden && !editing ? (explored.answer ?? {}) : { board: whole, steps: wholeSteps };
  const inPlay = board && { ...fieldsOf(dungeon), ...board.dungeon };
  const { door, ...plan } = choice?.plan ?? {};
  const order = board?.models[choice?.mark] && choice.plan && !editing && { model: choice.mark, ...plan, ...door };
  const question = order && { ask: door ? "dungeonsaga.door" : "dungeonsaga.turn", ...inPlay, ...order };
  const route = useAnswer(question);
  if (!board) return waiting(error ?? example.error);
  const switches = html`<${Settings} board=${board} dungeon=${dungeon} onReadings=${setReadings}
      onChange=${(fields) => history.set({ ...source, ...fields })} />
    <${StartGame} setup=${dungeon} />`;
  const tools = html`<${UndoRedo} history=${history} />`;
  if (editing)
    return html`<${Editor} board=${board} kinds=${dungeon.kinds} edit=${edit} tools=${tools}>${switches}<//>`;
  const change = async (fields) => setFault(await edit(fields));
  const without = ({ at, side }) => {
    const place = placeOf(at);
    return mapText(side ? withEdge(whole.squares, { place, side }, null) : withGround(whole.squares, place, "."));
  };
  const apply = ({ board: after, result }) =>
    change({ models: after.dungeon.models, ...(result.opened && { map: without(door) }) });
  const showResult = (answer) => html`<${Pairs} fights=${answer.fights} />
    <${Button} kind="primary" icon="check" onClick=${() => apply(answer)}>${say("apply")}<//>`;
  const hasDice = Boolean(route.answer?.needs);
  const after = html`<${Ruling} question=${question} name="turn" odds=${hasDice} lead=${leadOf} showOdds=${showOdds} showResult=${showResult} />`;
  const onDoor = ({ at }) => setFault({ message: say("door.pick_first", { at }) });
  const onChoice = (next) => {
    setFault(null);
    setChoice(next);
  };
  return html`<${Tactics} board=${board} dungeon=${inPlay} choice=${choice} onChoice=${onChoice} stance=${() => "free"}
    path=${route.answer?.path} settle=${{ after }} steps=${steps} tools=${tools} error=${fault} onDoor=${onDoor}
    onRaise=${(mark, facing) => change({ models: { [mark]: { state: "standing", facing } } })}>${switches}<//>`;
}

export function Quick() {
  const [tab, setTab] = useLinked("tab", "fight");
  const tabs = ["fight", "map", "edit"].map((value) => ({ value, label: say(`tab.${value}`) }));
  return html`<div class="stack dungeonsaga">
    <${Segmented} label=${say("tabs")} hideLabel value=${tab} options=${tabs} onChange=${setTab} />
    ${tab === "fight" ? html`<${Fight} />` : html`<${Dungeon} editing=${tab === "edit"} />`}
  </div>`;
}

export function Setup({ setup, onChange }) {
  const { board, error, edit } = useDungeon(setup, onChange);
  if (!board) return waiting(error);
  return html`<div class="stack dungeonsaga">
    <${Editor} board=${board} kinds=${setup.kinds} edit=${edit}>
      <${Settings} board=${board} dungeon=${setup} onChange=${(fields) => onChange({ ...setup, ...fields })} />
    <//>
  </div>`;
}
