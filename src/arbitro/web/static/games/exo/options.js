// A character's options with their chances, and the dialog that fine-tunes one.
import {
  Bar,
  Button,
  Chance,
  Dialog,
  Fold,
  Form,
  html,
  Odds,
  Problem,
  percent,
  Stepper,
  TextField,
  Toggle,
  t,
  usePreview,
  useState,
  Verdict,
  Working,
} from "../../kit.js";
import { shotOdds } from "./quick.js";
import { may } from "./seats.js";
import { placeName, placesOn } from "./sheets.js";
import {
  BODY,
  binder,
  capital,
  deedName,
  field,
  LOCATIONS,
  Pick,
  POSTS,
  SKILLS,
  SYSTEMS,
  signed,
  skillName,
  toggled,
  without,
  word,
} from "./words.js";

// Their results are the GM's to enter, so they cannot be done with one tap.
const ENTRIES = { heal: { points: 0 }, fight: { damage: 0 }, psi: {} };

export const locked = (game) => Boolean(game.waiting || game.busy);

const DETAILS = {
  position: ["enemy", "resisted"],
  ram: ["enemy", "resisted", "head_on"],
  stop: ["enemy", "resisted"],
  dock: ["enemy", "location"],
  leave: ["condition"],
  scan: ["enemy", "resisted"],
  fire: ["enemy", "location", "weapons"],
  aim: ["enemy"],
  command: ["gunner"],
  navigate: ["synergy"],
  move: ["to", "post", "synergy", "short", "gm_allows"],
  help: ["person", "skill"],
  seal: ["location", "area", "vent", "open"],
  repair: ["system", "damage_type"],
  power: ["boost", "cut", "reactor"],
  board: ["enemy", "location", "by"],
  cross: ["enemy"],
  lifeboat: ["synergy"],
  heal: ["person", "points"],
  psi: ["person", "damage", "points", "note", "gm_allows"],
  fight: ["person", "damage", "body", "note"],
  check: ["skill", "note"],
};

const TARGETS = { enemy: "target", person: "target" };

// Of each pair an action takes only one, so filling in either clears the other.
const EITHER = { to: "post", post: "to", location: "area", area: "location" };

function Weapons({ ship, value, onChange }) {
  const shots = (name) => value.filter((each) => each === name).length;
  const withShots = (name, count) => [...toggled(value, name, false), ...Array(count).fill(name)];
  return ship.weapons.map(
    ({ name, kind }) => html`<${Stepper} label=${t("web-exo.shots_of", { weapon: name, kind: word(kind) })} max=${9}
      value=${shots(name)} onChange=${(count) => onChange(withShots(name, count))} />`,
  );
}

function controls(state, person, of) {
  const ship = state.ships.find((each) => each.name === person.ship);
  const names = (records) => ({ words: records.map((each) => each.name), name: String });
  const label = (name) => t(`web-exo.detail.${name}`);
  const pick = (name, list, key = name) => html`<${Pick} label=${label(name)} none="–" ...${list} ...${of(key)} />`;
  const flag = (name, usual = false) => html`<${Toggle} label=${label(name)} ...${of(name, usual)} />`;
  const amount = (name, range) => html`<${Stepper} label=${label(name)} max=${999} ...${range} ...${of(name, 0)} />`;
  const text = (name) => html`<${TextField} label=${label(name)} optional maxlength="200" ...${of(name)} />`;
  const ticks = ["head_on", "short", "gm_allows", "vent", "open", "reactor"].map((name) => [name, flag(name)]);
  return {
    ...Object.fromEntries(ticks),
    resisted: flag("resisted", true),
    enemy: pick("enemy", names(state.ships.filter((each) => each.side !== ship.side)), "target"),
    person: pick("person", names(state.crew), "target"),
    gunner: pick("gunner", names(state.crew.filter((each) => each.ship === ship.name))),
    condition: pick("condition", { ...names(state.conditions), name: word }),
    location: pick("location", { words: LOCATIONS }),
    to: pick("to", { words: ship.points ? placesOn(ship) : [], name: placeName }),
    post: pick("post", { words: POSTS }),
    skill: pick("skill", { words: SKILLS, name: skillName }),
    system: pick("system", { words: SYSTEMS }),
    boost: pick("boost", { words: SYSTEMS }),
    cut: pick("cut", { words: SYSTEMS }),
    by: pick("by", { words: ["jump", "tractor"] }),
    body: pick("body", { words: BODY }),
    damage_type: pick("damage_type", { words: [0, 1, 2, 3], name: (kind) => t(`exo.entry.type_${kind}`) }),
    synergy: amount("synergy", { min: -99, format: signed }),
    points: amount("points"),
    damage: amount("damage"),
    area: text("area"),
    note: text("note"),
    weapons: ship.weapons && html`<${Weapons} ship=${ship} ...${of("weapons", [])} />`,
  };
}

/** A dialog's fields, and the button that sends their `action`, if there is one. A refusal leaves them open. */
export function Sending({ game, action, label, onDone, children }) {
  return html`<${Form} submit=${null} disabled=${locked(game)} onDone=${onDone} onSubmit=${() => (action ? game.act(action) : true)}>
    ${children}
    <${Button} kind="primary" type="submit" class="pinned" icon="check" disabled=${locked(game)}>${label}<//>
  <//>`;
}

/** One action with all its fields, and what it would do. */
export function Details({ game, start, onClose }) {
  const [action, setAction] = useState(start);
  const of = (name, usual) =>
    binder(action, (next) => setAction(without(next, name in next && EITHER[name])))(name, usual);
  const all = controls(
    game.state,
    game.state.crew.find((each) => each.name === action.who),
    of,
  );
  const { answer, error, busy } = usePreview(game, action);
  return html`<${Dialog} title=${`${action.who}: ${deedName(action.do)}`} onClose=${() => onClose(false)}>
    <${Sending} game=${game} action=${action} label=${t("web-exo.do_it")} onDone=${() => onClose(true)}>
      <div class="fields">
        ${(DETAILS[action.do] ?? []).filter((name) => may(game, action.do, TARGETS[name] ?? name)).map((name) => all[name])}
        ${!(action.do in ENTRIES || game.seat) && html`<${Stepper} label=${t("web-exo.gd")} min=${-50} max=${50} format=${signed} ...${of("gd", 0)} />`}
      </div>
      <div class="stack" aria-busy=${busy}>
        <${Problem} error=${error} />
        ${answer?.odds && html`<${ActionOdds} odds=${answer.odds} />`}
        <${Working} answer=${answer} folded=${Boolean(answer?.odds)} />
      </div>
    <//>
  <//>`;
}

export function OptionFace({ option, title = option.text }) {
  const { check, chance, deed } = option;
  const notes = check && [
    ...(deed === "position" && chance ? [t("web-exo.wins_a_level")] : []),
    t("web-exo.needs", { limit: check.limit }),
    ...check.modifiers.map((each) => each.text),
  ];
  return html`<span class="grow"><b>${title}</b>${notes && html`<small>${capital(notes.join(" · "))}</small>`}</span>
    ${chance && html`<b class="figure">${percent(chance)}</b>`}`;
}

/** What spending a level this way does for each ship's shots. */
export const OptionOdds = ({ odds }) =>
  html`${odds.escapes && html`<${Bar} label=${field("escapes")} of=${odds.escapes.true} />`}
    <small>${t("web-exo.hit_odds", { own: percent(odds.own_hit.true), rival: percent(odds.rival_hit.true) })}</small>`;

function ActionOdds({ odds }) {
  if (odds.hit) return shotOdds({ odds });
  if (odds.levels) {
    return html`<${Chance} label=${t("web-exo.wins_a_level")} of=${odds.success.true} />
      <${Fold} title=${t("web-exo.more_odds")}><${Odds} odds=${odds} fields=${["levels", "winner"]} /><//>`;
  }
  if (!odds.collision) return html`<${Odds} odds=${odds} />`;
  return html`<${Odds} odds=${odds} fields=${["success", "collision", "internal", "own_internal"]} />
    <${Fold} title=${t("exo.field.damage")}><${Odds} odds=${odds} fields=${["damage", "own_damage"]} /><//>`;
}

export const standIns = (options) => ({ assumed: [...new Set(options.flatMap((option) => option.assumed))] });

/** Options to act on. Those for the actions in `first` are open, and the others folded by action. */
export function Options({ game, who, options, first = [], onDone = () => {} }) {
  const [tuning, setTuning] = useState(null);
  const take = (action) => {
    if (action.do in ENTRIES) return setTuning(action);
    game.act(action);
    return onDone();
  };
  const row = (option) => html`<div class="pair-of">
    <button type="button" class="choice" disabled=${locked(game) || !option.now} onClick=${() => take(option.action)}>
      <${OptionFace} option=${option} title=${who ? option.text : `${option.action.who}: ${option.text}`} />
    </button>
    <${Button} icon="edit" label=${t("web-exo.adjust", { what: option.text })} disabled=${locked(game) || !option.now} onClick=${() => setTuning(option.action)} />
  </div>`;
  const deeds = [...game.view.deeds.instant, ...game.view.deeds.extended].filter((deed) => may(game, deed));
  const folded = deeds
    .filter((deed) => !first.includes(deed))
    .map((deed) => options.filter((option) => option.deed === deed))
    .filter((group) => group.length);
  const shown = options.filter((option) => first.includes(option.deed));
  const rest = html`<div class="choices">
      ${folded.map((group) =>
        group.length === 1
          ? row(group[0])
          : html`<${Fold} title=${html`<span class="grow">${deedName(group[0].deed)}</span><span class="muted">${group.length}</span>`}>
              <div class="choices">${group.map(row)}</div>
            <//>`,
      )}
    </div>
    ${
      who &&
      html`<${Pick} key=${tuning} label=${t("web-exo.any_action")} words=${deeds} name=${deedName} none="…" value=${undefined}
        disabled=${locked(game)} onChange=${(deed) => deed && setTuning({ do: deed, who, ...ENTRIES[deed] })} />`
    }`;
  const close = (done) => {
    setTuning(null);
    if (done) onDone();
  };
  return html`${shown.length > 0 && html`<div class="choices">${shown.map(row)}</div>`}
    <${Verdict} answer=${standIns(first.length ? shown : options)} />
    ${first.length && who ? html`<${Fold} title=${t("web-exo.other_actions")}>${rest}<//>` : who && rest}
    ${tuning && html`<${Details} game=${game} start=${tuning} onClose=${close} />`}`;
}
