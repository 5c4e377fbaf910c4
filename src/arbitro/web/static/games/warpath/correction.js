// A correction is kept as what the player changed, over the battle as it now stands. Only that is sent.
import { Button, Card, changed, html, Stepper, Toggle, t, UndoRedo, useUndo } from "../../kit.js";
import { Editor } from "./editor.js";
import { Muster } from "./muster.js";
import { hasMap, strength } from "./plane.js";
import { field, say } from "./words.js";

const filled = (thing) => Object.fromEntries(Object.entries(thing).filter(([, value]) => value !== null));

/** A piece need not have a name, so it is known by all that it is, and by how many like it come first. */
function pieceKeys(pieces) {
  const texts = pieces.map((piece) => JSON.stringify(piece));
  return texts.map((text, at) => `${texts.slice(0, at).filter((each) => each === text).length} ${text}`);
}

/** A unit that was only moved here does not get back the models that it has lost since. */
function withEdit(old, { set, count }) {
  const moved = set.models?.length && set.models.length === count;
  return filled({ ...old, ...set, ...(moved && { models: set.models.slice(0, strength(old)) }) });
}

/** Each thing as the battle has it (`old`) and as the player left it (`now`). Either may be missing. */
function rowsOf(things, keys, { edits = [], added = [] } = {}) {
  const row = (old, at) => {
    const edit = edits.find(({ key }) => key === keys[at]);
    return { key: keys[at], old, now: edit ? edit.set && withEdit(old, edit) : old };
  };
  return [...things.map(row), ...added.map((now) => ({ now }))];
}

const shownOf = (rows) => rows.flatMap(({ now }) => now ?? []);
const isEdited = ({ old, now }) => old && (!now || Object.keys(changed(old, now)).length > 0);

/** The changes once the editor has made `things` of some rows. One edit changes things, or adds or removes some. */
function changesOf(rows, things) {
  const shown = shownOf(rows);
  const successor = (now) =>
    things.length === shown.length ? things[shown.indexOf(now)] : things.find((each) => each === now);
  const kept = rows.filter(({ old }) => old).map((row) => ({ ...row, now: successor(row.now) }));
  return {
    edits: kept
      .filter(isEdited)
      .map(({ key, old, now }) => ({ key, set: now ? changed(old, now) : null, count: old.models?.length })),
    added: things.filter((thing) => !kept.some(({ now }) => now === thing)),
  };
}

function actionOf(draft, units, terrain) {
  const edited = units.filter(isEdited);
  return {
    do: "correct",
    ...draft.table,
    turn: draft.turn,
    terrain: terrain.filter((row) => !row.old || isEdited(row)).map(({ old, now }) => ({ old, new: now })),
    units: Object.fromEntries(edited.flatMap(({ old, now }) => (now ? [[old.name, changed(old, now)]] : []))),
    add: shownOf(units.filter(({ old }) => !old)),
    remove: edited.filter(({ now }) => !now).map(({ old }) => old.name),
    ready: shownOf(units.filter(({ key }) => draft.ready?.includes(key))).map(({ name }) => name),
  };
}

/** Setting the `draft` to undefined ends the correction. */
export function Correction({ game, draft, setDraft }) {
  const { table: live, activated, turn } = game.state;
  const history = useUndo(draft, setDraft);
  const set = (fields) => history.set({ ...draft, ...fields });
  const names = live.units.map(({ name }) => name);
  const units = rowsOf(live.units, names, draft.units);
  const terrain = rowsOf(live.terrain, pieceKeys(live.terrain), draft.terrain);
  const table = { ...live, ...draft.table, units: shownOf(units), terrain: shownOf(terrain) };
  const edit = ({ size, sides = [], ...next }) =>
    set({
      table: changed({ size: live.size, sides: live.sides }, { size, sides }),
      units: changesOf(units, next.units),
      terrain: changesOf(terrain, next.terrain),
    });
  const ready = draft.ready ?? [];
  const toggle = ({ key, now }) => html`<${Toggle} label=${say("ready_again", now)} value=${ready.includes(key)}
    onChange=${(again) => set({ ready: again ? [...ready, key] : ready.filter((each) => each !== key) })} />`;
  const save = async () => (await game.act(actionOf(draft, units, terrain)))?.legal && setDraft(undefined);
  return html`<div class="row top">
      <${Button} kind="primary" icon="check" disabled=${game.busy} onClick=${save}>${t("web.save")}<//>
      <${Button} onClick=${() => setDraft(undefined)}>${t("web.cancel")}<//>
      <${UndoRedo} history=${history} />
    </div>
    <${hasMap(table) ? Editor : Muster} table=${table} onChange=${edit} />
    <${Card}>
      <div class="fields">
        <${Stepper} label=${field("turn")} field="turn" value=${draft.turn ?? turn} min=${1} max=${1000}
          onChange=${(next) => set({ turn: next })} />
        ${units.filter(({ key, old, now }) => old && now && Object.hasOwn(activated, key)).map(toggle)}
      </div>
    <//>`;
}
