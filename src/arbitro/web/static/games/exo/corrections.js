// The GM's dialogs. Each keeps what was touched as its `draft`, and sends only that, as one correction.
import { Dialog, Fold, html, Problem, Readings, Stepper, Toggle, t, usePreview, Working } from "../../kit.js";
import { patched, touched } from "./edits.js";
import { Sending } from "./options.js";
import { CharacterSheet, Conditions, namesOf, newCharacter, newShip, ShipSheet, Ticks } from "./sheets.js";
import { TablesEditor, TablesInForce } from "./tables.js";
import { binder, DISTANCES, field, LOCATIONS, Pick, SITUATIONS, Switch, SYSTEMS, without } from "./words.js";

function Correction({ game, action, children }) {
  const correction = action && { do: "correct", ...action };
  const { answer, error, busy } = usePreview(game, correction);
  return html`<${Sending} game=${game} action=${correction} label=${t("web.save")}>
    ${children}
    <div class="stack" aria-busy=${busy}><${Problem} error=${error} /><${Working} answer=${answer} /></div>
  <//>`;
}

const unlessEmpty = (fields) => (Object.keys(fields).length ? fields : null);

/** A record as it stands now with the GM's changes, a function that takes the next, and the changes if there are any. */
function editing(record, { value = {}, onChange }) {
  return [patched(record, value), (next) => onChange(touched(record, next)), unlessEmpty(value)];
}

export function CorrectShip({ game, at, draft, onClose }) {
  const [ship, setShip, set] = editing(game.state.ships[at], draft);
  const of = binder(ship, setShip, "set");
  const [left, power] = ["left", "power"].map((name) => binder(ship[name], of(name).onChange, `set.${name}`));
  return html`<${Dialog} title=${t("web-exo.correct", { what: ship.name })} onClose=${onClose}>
    <${Correction} game=${game} action=${set && { ship: ship.name, set }}>
      <h3>${field("left")}</h3>
      <div class="fields">
        <${Stepper} label=${field("armour_left")} max=${ship.armour} ...${of("armour_left")} />
        ${LOCATIONS.map((each) => html`<${Stepper} label=${field(each)} max=${ship.points[each]} ...${left(each)} />`)}
        <${Stepper} label=${field("stopped_until")} max=${999999} ...${of("stopped_until")} />
        <${Pick} label=${field("out")} words=${["boarded", "surrendered", "gone"]} none=${t("rulings.no")} ...${of("out")} />
      </div>
      <div>
        <${Fold} title=${field("power")}>
          <${Ticks} label=${field("raised")} words=${SYSTEMS} ...${power("raised")} />
          <${Ticks} label=${field("lowered")} words=${SYSTEMS} ...${power("lowered")} />
          <${Ticks} label=${field("broken")} words=${SYSTEMS} ...${of("broken")} />
          <div class="fields">
            <${Stepper} label=${field("reactor")} max=${4} ...${power("reactor")} />
            <${Stepper} label=${field("since")} optional max=${game.state.turn} ...${power("since")}
              value=${set?.power?.since ?? (ship.power.since || undefined)} />
          </div>
        <//>
        <${Fold} title=${t("web-exo.ship_sheet")}><${ShipSheet} ship=${ship} onChange=${setShip} path="set" named /><//>
      </div>
    <//>
  <//>`;
}

export function CorrectPerson({ game, at, draft }) {
  const [person, setPerson, changes] = editing(game.state.crew[at], draft);
  // A post has its own place.
  const set = changes && unlessEmpty(without(changes, changes.at === null && "at"));
  const of = binder(person, setPerson, "set");
  const { ships } = game.state;
  return html`<${Correction} game=${game} action=${set && { who: person.name, set }}>
    <div class="fields">
      <${Stepper} label=${field("wounds")} max=${game.view.crew[at].hit_points} ...${of("wounds")} />
      <${Pick} label=${field("ship")} words=${namesOf(ships)} name=${String} ...${of("ship")} />
      <${Stepper} label=${field("sensors_penalty")} ...${of("sensors_penalty")} />
      <${Toggle} label=${field("in_lifeboat")} ...${of("in_lifeboat")} />
    </div>
    <${CharacterSheet} person=${person} ship=${shipOf(person, ships)} onChange=${setPerson} named />
  <//>`;
}

// An undo on another phone may take a ship away while it is chosen here.
const shipOf = (person, ships) => ships.find((each) => each.name === person.ship) ?? ships[0];

export function CorrectPosition({ game, at, draft, onClose }) {
  const { ships, distance, advantage } = game.state.pairs[at];
  const { ship = ships[advantage < 0 ? 1 : 0], ...changes } = draft.value ?? {};
  const situation = game.view.pairs[at].situations[ships.indexOf(ship)];
  const of = binder({ ship, ...changes }, draft.onChange);
  const position = { ship, against: ships.find((each) => each !== ship), ...changes };
  return html`<${Dialog} title=${t("web-exo.correct_position", { a: ships[0], b: ships[1] })} onClose=${onClose}>
    <${Correction} game=${game} action=${unlessEmpty(changes) && { position }}>
      <${Switch} label=${field("distance")} words=${DISTANCES} ...${of("distance", distance)} />
      <${Switch} label=${field("ship")} words=${ships} name=${String} ...${of("ship")} />
      <${Switch} label=${field("situation")} words=${SITUATIONS} ...${of("situation", situation)} />
    <//>
  <//>`;
}

export function CorrectScene({ game, draft, onClose }) {
  const { conditions, tables, readings } = game.state;
  const [scene, setScene, changes] = editing({ conditions, tables, readings }, draft);
  const of = binder(scene, setScene);
  // A correction replaces the tables whole.
  const set = changes?.tables ? { ...changes, tables: scene.tables } : changes;
  return html`<${Dialog} title=${t("web-exo.scene_and_tables")} onClose=${onClose}>
    <${Correction} game=${game} action=${set && { set }}>
      <${TablesInForce} ...${of("tables")} />
      <${Conditions} ...${of("conditions")} />
      <${TablesEditor} ...${of("tables")} />
      <${Readings} ...${of("readings")} />
    <//>
  <//>`;
}

export function AddShip({ game, draft, onClose }) {
  const { ships } = game.state;
  const ship = draft.value ?? newShip(ships);
  return html`<${Dialog} title=${t("web-exo.add.ship")} onClose=${onClose}>
    <${Correction} game=${game} action=${{ ship: ship.name, new: true, set: without(ship, "name") }}>
      <${ShipSheet} ship=${ship} taken=${namesOf(ships)} path="set" onChange=${draft.onChange} />
    <//>
  <//>`;
}

export function AddPerson({ game, draft, onClose }) {
  const { ships, crew } = game.state;
  const person = draft.value ?? { ...newCharacter(crew), ship: ships.at(-1).name };
  return html`<${Dialog} title=${t("web-exo.add.character")} onClose=${onClose}>
    <${Correction} game=${game} action=${{ who: person.name, new: true, set: without(person, "name") }}>
      <${Pick} label=${field("ship")} words=${namesOf(ships)} name=${String} ...${binder(person, draft.onChange)("ship")} />
      <${CharacterSheet} person=${person} ship=${shipOf(person, ships)} taken=${namesOf(crew)} onChange=${draft.onChange} />
    <//>
  <//>`;
}
