// Quick rulings: a shot, the position, a check, an opposed check and the chance of escaping.
import {
  Bar,
  Bars,
  Button,
  Card,
  Chance,
  Fold,
  html,
  Odds,
  Readings,
  Ruling,
  Stepper,
  Toggle,
  t,
  useEffect,
  useLinked,
} from "../../kit.js";
import { Escape } from "./escape.js";
import { Remove } from "./sheets.js";
import { keptTables, TablesEditor, TablesInForce, WithTables } from "./tables.js";
import {
  binder,
  CONDITIONS,
  capital,
  DISTANCES,
  field,
  LOCATIONS,
  Pick,
  replaced,
  SITUATIONS,
  Switch,
  signed,
  toggled,
  WEAPONS,
  word,
} from "./words.js";

const IN_CONTACT = DISTANCES.slice(0, -1);
const POWER = ["normal", "raised", "lowered", "stopped"];

const Skill = ({ of }) => html`<${Stepper} label=${t("web-exo.skill")} max=${400} ...${of("skill")} />`;
const Gd = ({ of, name = "gd", label = t("web-exo.gd") }) =>
  html`<${Stepper} label=${label} min=${-50} max=${50} format=${signed} ...${of(name, 0)} />`;
const Manoeuvre = ({ of }) => html`<${Stepper} label=${field("manoeuvre")} ...${of("manoeuvre", 1)} />`;
const Points = ({ of }) =>
  html`<${Stepper} label=${t("web-exo.modifier")} min=${-99} format=${signed} ...${of("modifier", 0)} />`;
const Rolls = ({ of }) => html`<${Toggle} label=${t("web-exo.rolls")} ...${of("rolls", true)} />`;

function Shot({ form, onChange }) {
  const of = binder(form, onChange);
  const target = binder(form.target, of("target").onChange);
  return html`<${Card} title=${word("gunner")}>
      <div class="fields">
        <${Skill} of=${of} />
        <${Pick} label=${t("web-exo.weapon")} words=${WEAPONS} ...${of("weapon")} />
        <${Switch} label=${field("distance")} words=${IN_CONTACT} ...${of("distance", "medium")} />
        <${Pick} label=${field("situation")} words=${SITUATIONS} ...${of("situation", "even")} />
        <${Stepper} label=${t("web-exo.target_armour")} max=${10000} ...${target("armour")} />
        <${Pick} label=${t("web-exo.location")} words=${LOCATIONS} none=${t("web-exo.by_the_dice")} ...${of("location")} />
        <${Toggle} label=${t("web-exo.aimed")} ...${of("aimed", false)} />
        <${Toggle} label=${t("web-exo.evading")} ...${target("defensive", false)} />
        ${form.weapon === "torpedo" && html`<${Stepper} label=${t("web-exo.target_manoeuvre")} ...${target("manoeuvre", 1)} />`}
      </div>
      <${Fold} title=${t("web-exo.more")}>
        <div class="fields">
          <${Gd} of=${of} name="help" label=${field("help")} />
          <${Gd} of=${of} />
          <${Pick} label=${t("web-exo.weapons_power")} words=${POWER} ...${of("power", "normal")} />
          <${Pick} label=${t("web-exo.armour_power")} words=${POWER} ...${target("power", "normal")} />
        </div>
      <//>
    <//>`;
}

const stanceName = (value) => (value > 0 ? t("web-exo.offensive", { gd: value }) : word(value ? "defensive" : "plain"));

/** A pilot's stance, kept as the `defensive` and `offensive` fields of a record. */
export function Stance({ value, onChange }) {
  const set = (picked) => onChange({ ...value, defensive: picked < 0, offensive: Math.max(0, picked) });
  return html`<${Pick} label=${field("stance")} words=${[0, -1, 1, 2, 3, 4, 5]} name=${stanceName}
    value=${value.defensive ? -1 : (value.offensive ?? 0)} onChange=${set} />`;
}

const sides = (names, title, controls) => (props) =>
  names.map((name) => {
    const side = binder(props.form, props.onChange)(name);
    return html`<${Card} title=${title(name)}>
      <div class="fields">${controls(binder(side.value, side.onChange), side, name, props.form)}</div>
    <//>`;
  });

const Position = sides(
  ["a", "b"],
  (name) => t("web-exo.pilot", { name: word(name) }),
  (of, side) =>
    html`<${Skill} of=${of} /><${Manoeuvre} of=${of} /><${Stance} ...${side} /><${Gd} of=${of} /><${Rolls} of=${of} />`,
);

const Contest = sides(
  ["a", "b"],
  (name) => t("web-exo.side", { name: word(name) }),
  (of) => html`<${Skill} of=${of} /><${Gd} of=${of} /><${Points} of=${of} /><${Rolls} of=${of} />`,
);

function Check({ form, onChange }) {
  const of = binder(form, onChange);
  return html`<${Card} title=${word("check")}>
    <div class="fields"><${Skill} of=${of} /><${Gd} of=${of} /><${Points} of=${of} /></div>
  <//>`;
}

const Fliers = sides(
  ["runner", "chaser"],
  word,
  (of, _, name, { conditions = [] }) => html`<${Skill} of=${of} /><${Manoeuvre} of=${of} />
    ${conditions.includes("planet") && name === "chaser" && html`<${Toggle} label=${field("atmospheric")} ...${of("atmospheric", false)} />`}`,
);

const MOST_CHASERS = 4;

function MoreChasers({ form, value, onChange }) {
  return html`${value.map((chaser, at) => {
    const of = binder(chaser, (changed) => onChange(replaced(value, at, changed)));
    const title = capital(t("exo.escape.chaser", { number: at + 2 }));
    return html`<${Card} title=${title} tools=${html`<${Remove} what=${title} onClick=${() => onChange(replaced(value, at))} />`}>
        <div class="fields">
          <${Skill} of=${of} /><${Manoeuvre} of=${of} />
          <${Switch} label=${field("distance")} words=${IN_CONTACT} ...${of("distance", form.distance ?? "medium")} />
          ${form.conditions?.includes("planet") && html`<${Toggle} label=${field("atmospheric")} ...${of("atmospheric", false)} />`}
        </div>
      <//>`;
  })}
    ${value.length + 1 < MOST_CHASERS && html`<div><${Button} icon="plus" onClick=${() => onChange([...value, form.chaser])}>${t("web-exo.add.chaser")}<//></div>`}`;
}

function Chase({ form, onChange }) {
  const of = binder(form, onChange);
  const conditions = of("conditions", []);
  return html`<${Fliers} form=${form} onChange=${onChange} />
    <${MoreChasers} form=${form} ...${of("more_chasers", [])} />
    <${Card} title=${t("web-exo.scene")}>
      <div class="fields">
        <${Switch} label=${field("distance")} words=${IN_CONTACT} ...${of("distance", "medium")} />
        <${Stepper} label=${field("turns")} min=${1} max=${30} ...${of("turns")} />
        <${Pick} label=${t("web-exo.declares_first")} words=${["runner", "chaser"]} ...${of("declares_first", "runner")} />
        ${CONDITIONS.filter((name) => name !== "radiation").map(
          (name) => html`<${Toggle} label=${word(name)} value=${conditions.value.includes(name)}
            onChange=${(on) => conditions.onChange(toggled(conditions.value, name, on))} />`,
        )}
      </div>
    <//>`;
}

/** The headline, with the long distributions a tap away. */
export const shotOdds = ({ odds }) => html`<${Odds} odds=${odds} fields=${["hit", "internal"]} />
  <${Fold} title=${t("web-exo.damage_odds")}>
    ${["damage", "armour_left", "locations"].map((name) => html`<${Bars} label=${field(name)} odds=${odds[name]} />`)}
  <//>`;

const gaining = (odds, side) => ({ label: t("web-exo.gains", { who: word(side) }), of: odds.gains[side] });

const positionOdds = ({ odds }) => html`<${Chance} ...${gaining(odds, "a")} /><${Bar} ...${gaining(odds, "b")} />
  <${Fold} title=${t("web-exo.more_odds")}><${Odds} odds=${odds} fields=${["levels", "winner"]} /><//>`;

const PILOTS = [
  { skill: 20, manoeuvre: 4 },
  { skill: 18, manoeuvre: 3 },
];
const KINDS = {
  shot: { Form: Shot, start: { skill: 18, weapon: "heavy", target: { armour: 6 } }, showOdds: shotOdds },
  position: {
    Form: Position,
    start: { a: PILOTS[0], b: PILOTS[1] },
    fields: ["gains", "levels"],
    showOdds: positionOdds,
  },
  check: { Form: Check, start: { skill: 18 } },
  contest: { Form: Contest, start: { a: { skill: 17 }, b: { skill: 14 } }, fields: ["winner", "grades"] },
  escape: { Form: Chase, start: { runner: PILOTS[0], chaser: PILOTS[1], turns: 5 } },
};

function Question({ kind, tables, setTables }) {
  const { Form, start, ...shown } = KINDS[kind];
  const [form, setForm] = useLinked(kind, start);
  const [readings, setReadings] = useLinked("readings", {});
  const question = { ...form, ask: `exo.${kind}`, tables };
  return html`<div class="columns">
      <div class="stack"><${Form} form=${form} onChange=${setForm} /></div>
      <div class="stack">
        ${
          kind === "escape"
            ? html`<${Card} title=${t("web.odds")} class="odds"><${Escape} question=${question} glance /><//>`
            : html`<${Ruling} question=${{ ...question, readings }} ...${shown} />`
        }
      </div>
    </div>
    <${Readings} value=${readings} onChange=${setReadings}><${TablesEditor} value=${tables} onChange=${setTables} /><//>`;
}

export function Quick() {
  const [kind, setKind] = useLinked("kind", "shot");
  const [tables, setTables] = useLinked("tables", {});
  // A link keeps to the tables of whoever made it.
  useEffect(() => {
    if (keptTables() && !location.hash.includes("?q=")) setTables(keptTables());
  }, []);
  return html`<div class="kinds"><${Switch} label=${t("web.page.quick")} hideLabel words=${Object.keys(KINDS)}
      name=${(each) => t(`web-exo.kind.${each}`)} value=${kind} onChange=${setKind} /></div>
    <${TablesInForce} value=${tables} onChange=${setTables} />
    <${WithTables} tables=${tables}><${Question} key=${kind} kind=${kind} tables=${tables} setTables=${setTables} /><//>`;
}
