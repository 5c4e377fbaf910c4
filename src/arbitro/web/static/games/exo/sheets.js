// Editors for a ship's sheet, a character's, and the scene's conditions.
import { Button, Fold, html, Stepper, TextField, Toggle, t, useState, wouldActTwice } from "../../kit.js";
import {
  binder,
  CONDITIONS,
  deedName,
  field,
  LOCATIONS,
  Pick,
  POSTS,
  replaced,
  SKILLS,
  signed,
  skillName,
  toggled,
  WEAPONS,
  without,
  word,
} from "./words.js";

/** The next item takes the place of one that is removed, so a double tap must not reach it. */
export function Remove({ what, onClick, worded }) {
  const label = t("web-exo.remove", { what });
  const remove = () => wouldActTwice() || onClick();
  return worded
    ? html`<${Button} kind="danger" icon="trash" onClick=${remove}>${label}<//>`
    : html`<${Button} kind="quiet" icon="trash" label=${label} onClick=${remove} />`;
}

const Line = (props) => html`<${TextField} optional maxlength="200" ...${props} />`;

export const namesOf = (records) => records.map((each) => each.name ?? each);

/** Other things refer to a name, so it never becomes empty or one that is `taken`. */
function Name({ value, onChange, taken = [], ...rest }) {
  const [refused, setRefused] = useState(null);
  const rename = (typed) => {
    const name = typed.trim();
    const free = name === value || (name && !taken.includes(name));
    setRefused(free ? null : name);
    if (free) onChange(name);
  };
  const why = refused ? t("web-exo.name_taken", { name: refused }) : t("web-exo.name_needed");
  return html`<${TextField} label=${field("name")} maxlength="200" value=${value} onChange=${rename} ...${rest}
    hint=${refused !== null && html`<span class="fault" role="alert">${why}</span>`} />`;
}

/** A name that none of `others` has yet. */
export function freshName(id, others) {
  const names = Array.from({ length: others.length + 1 }, (_, at) => t(id, { number: at + 1 }));
  return names.find((name) => others.every((each) => each.name !== name));
}

export function Ticks({ label, words, value, onChange }) {
  return html`<fieldset class="field wide"><legend>${label}</legend>
    <div class="fields">
      ${words.map(
        (each) =>
          html`<${Toggle} label=${word(each)} value=${value.includes(each)} onChange=${(on) => onChange(toggled(value, each, on))} />`,
      )}
    </div>
  </fieldset>`;
}

export function placesOn(ship) {
  const points = { ...ship.points, weapons: ship.weapons?.length };
  return LOCATIONS.flatMap((each) => Array.from({ length: points[each] ?? 0 }, (_, at) => `${each} ${at + 1}`));
}

export function placeName(place) {
  const [location, point] = place.split(" ");
  if (place === "none") return t("web-exo.no_post");
  return point ? `${word(location)} ${point}` : word(location);
}

function Weapons({ value, onChange }) {
  const add = () => onChange([...value, { name: freshName("web-exo.new.weapon", value), kind: "light" }]);
  return html`<h3>${field("weapons")}</h3>
    ${value.map((weapon, at) => {
      const of = binder(weapon, (changed) => onChange(replaced(value, at, changed)));
      return html`<div class="fields item" role="group" aria-label=${weapon.name}>
        <${Name} taken=${namesOf(value)} ...${of("name")} />
        <${Pick} label=${field("kind")} words=${WEAPONS} ...${of("kind")} />
        <${Toggle} label=${field("forward")} ...${of("forward", false)} />
        <div><${Remove} what=${weapon.name ?? ""} onClick=${() => onChange(replaced(value, at))} /></div>
      </div>`;
    })}
    <div><${Button} icon="plus" onClick=${add}>${t("web-exo.add.weapon")}<//></div>`;
}

export function ShipSheet({ ship, onChange, named, taken, path }) {
  const of = binder(ship, onChange, path);
  const points = binder(ship.points, of("points").onChange, `${path}.points`);
  const posts = binder(ship.posts ?? {}, of("posts").onChange, `${path}.posts`);
  const places = (post) => ["none", ...(post === "quarters" && !named ? ["cabin"] : []), ...placesOn(ship)];
  return html`<div class="fields">
      ${!named && html`<${Name} taken=${taken} ...${of("name")} />`}
      <${Line} label=${field("side")} ...${of("side")} />
      <${Stepper} label=${field("armour")} max=${10000} ...${of("armour")} />
      <${Stepper} label=${field("manoeuvre")} ...${of("manoeuvre")} />
      ${LOCATIONS.filter((each) => each !== "weapons").map(
        (each) => html`<${Stepper} label=${field(each)} max=${100} ...${points(each, 0)} />`,
      )}
      <${Pick} label=${field("goal")} words=${["fight", "flee", "board"]} ...${of("goal", "fight")} />
    </div>
    <${Weapons} ...${of("weapons", [])} />
    <div>
      <${Fold} title=${t("web-exo.fittings")}>
        <div class="fields">
          <${Toggle} label=${field("boarding_lock")} ...${of("boarding_lock", false)} />
          <${Toggle} label=${field("atmospheric")} ...${of("atmospheric", false)} />
          <${Stepper} label=${field("lifeboat_seats")} max=${10000} ...${of("lifeboat_seats", 0)} />
          <${Line} label=${field("model")} ...${of("model")} />
          <${Line} label=${field("load")} ...${of("load")} />
          <${Ticks} label=${field("airlocks")} words=${LOCATIONS} ...${of("airlocks", [])} />
        </div>
      <//>
      <${Fold} title=${field("posts")}>
        <div class="fields">
          ${POSTS.map(
            (post) => html`<${Pick} label=${word(post)} words=${places(post)} name=${placeName}
              none=${!named && t("web-exo.usual_place")} ...${posts(post)} />`,
          )}
        </div>
      <//>
    </div>`;
}

/** A number for each of some skills. */
function BySkill({ value, onChange, start, ...range }) {
  const missing = SKILLS.filter((skill) => !(skill in value));
  return html`<div class="fields skills">
    ${Object.entries(value).map(
      ([skill, level]) => html`<div class="row" key=${skill}>
        <${Stepper} label=${skillName(skill)} value=${level} onChange=${(next) => onChange({ ...value, [skill]: next })} ...${range} />
        <${Remove} what=${skillName(skill)} onClick=${() => onChange(without(value, skill))} />
      </div>`,
    )}
    <${Pick} key=${missing.length} label=${t("web-exo.add.skill")} words=${missing} name=${skillName} none="…" value=${undefined}
      onChange=${(skill) => skill && onChange({ ...value, [skill]: start })} />
  </div>`;
}

export function CharacterSheet({ person, ship, onChange, named, taken }) {
  const of = binder(person, onChange, `crew.${person.name}`);
  const rest = without(without(person, "post"), "at");
  const goTo = (where) => onChange({ ...rest, [POSTS.includes(where) ? "post" : "at"]: where });
  const whereName = (where) => (POSTS.includes(where) ? t("web-exo.at_post", { post: word(where) }) : placeName(where));
  return html`<div class="fields">
      ${!named && html`<${Name} taken=${taken} ...${of("name")} />`}
      <${Pick} label=${field("at")} words=${[...POSTS, ...placesOn(ship)]} name=${whereName} field=${of(person.post ? "post" : "at").field}
        value=${person.post ?? person.at} onChange=${goTo} />
      <${Stepper} label=${field("initiative")} min=${-100} max=${400} ...${of("initiative")} />
      <${Stepper} label=${field("tiebreak")} min=${-100} max=${400} ...${of("tiebreak", 0)} />
      <${Stepper} label=${field("coordination")} min=${-100} ...${of("coordination", 0)} />
      <${Stepper} label=${field("resistance")} min=${1} max=${200} ...${of("resistance")} />
      <${Toggle} label=${field("suit")} ...${of("suit", false)} />
      <${Toggle} label=${field("tractor")} ...${of("tractor", false)} />
    </div>
    <h3>${field("skills")}</h3>
    <${BySkill} start=${15} max=${400} ...${of("skills", {})} />`;
}

function OwnCondition({ condition, onChange, taken }) {
  const of = binder(condition, onChange);
  const bans = of("bans", []);
  return html`<div class="stack item" role="group" aria-label=${condition.name}>
    <div class="fields">
      <${Name} taken=${taken} ...${of("name")} />
      <div><${Remove} what=${condition.name ?? ""} onClick=${() => onChange(undefined)} /></div>
      <${Stepper} label=${t("web-exo.levels_out")} max=${50} ...${of("levels", 0)} />
      <${Stepper} label=${t("web-exo.jumps_out")} max=${50} ...${of("jumps", 0)} />
      <${Toggle} label=${t("web-exo.is_escape")} ...${of("escape", false)} />
      ${["fire", "scan", "board", "ram"].map(
        (
          deed,
        ) => html`<${Toggle} label=${t("web-exo.bans", { deed: deedName(deed) })} value=${bans.value.includes(deed)}
          onChange=${(on) => bans.onChange(toggled(bans.value, deed, on))} />`,
      )}
    </div>
    <h3>${t("web-exo.gd_to_skills")}</h3>
    <${BySkill} start=${1} min=${-50} max=${50} format=${signed} ...${of("modifiers", {})} />
  </div>`;
}

export function Conditions({ value, onChange }) {
  const nameOf = (condition) => (typeof condition === "string" ? condition : condition.name);
  const others = (name) => value.filter((each) => nameOf(each) !== name);
  return html`<h3>${field("conditions")}</h3>
    <div class="fields">
      ${CONDITIONS.map(
        (name) => html`<${Toggle} label=${word(name)} value=${others(name).length < value.length}
          onChange=${(on) => onChange([...others(name), ...(on ? [name] : [])])} />`,
      )}
      <${Button} icon="plus" onClick=${() => onChange([...value, { name: freshName("web-exo.new.condition", value) }])}>
        ${t("web-exo.add.condition")}
      <//>
    </div>
    ${value.map(
      (each, at) =>
        !CONDITIONS.includes(nameOf(each)) &&
        html`<${OwnCondition} condition=${each} taken=${[...CONDITIONS, ...namesOf(value)]} onChange=${(changed) => onChange(replaced(value, at, changed))} />`,
    )}`;
}

export const newShip = (ships) => ({
  name: freshName("web-exo.new.ship", ships),
  side:
    ships.length > 1
      ? ships.at(-1).side
      : freshName(
          "web-exo.new.side",
          ships.map(({ side }) => ({ name: side })),
        ),
  armour: 15,
  manoeuvre: 2,
  points: { cabin: 2, structure: 5, cargo: 2, engines: 2 },
});

export const newCharacter = (everyone) => ({
  name: freshName("web-exo.new.character", everyone),
  at: "structure 1",
  initiative: 7,
  resistance: 6,
});
