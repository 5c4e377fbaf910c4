// How each unit comes to a round of combat: its position, its challenge, and whom it strikes.
import { Button, html, Select, Stepper, Toggle, t } from "../../../kit.js";
import { word } from "./play.js";

export const SWITCHES = ["charged", "moved", "won_last", "high_ground", "obstacle", "afraid", "restrains"];
const ZONES = ["front", "flank", "rear"];
export const zoneOptions = () => ZONES.map((value) => ({ value, label: word(`zone.${value}`) }));

const named = (name) => t(`whfb.troop.${name}`);

/** A unit's rank and file, champion and heroes, as a question names them. */
export function groupsOf(unit) {
  const heroes = (unit.heroes ?? []).map(({ name }, at) => ({
    value: `${at + 1}`,
    label: name ?? `${named("character")} ${at + 1}`,
  }));
  const champion = unit.champion ? [{ value: "champion", label: unit.champion.name ?? named("champion") }] : [];
  const leaders = [...champion, ...heroes];
  const troops = { value: "troops", label: unit.models === 1 ? (unit.name ?? word("troops")) : word("troops") };
  return unit.models > leaders.length ? [troops, ...leaders] : leaders;
}

export const weaponsOf = ({ weapon = "hand", weapons = [] }) => [...new Set([weapon, ...weapons, "hand"])].sort();

/** Those who can fight a challenge. */
const duellistsOf = (unit) => groupsOf(unit).filter(({ value }) => value !== "troops" || unit.models === 1);

export function Assignments({ unit, enemy, onChange }) {
  const assign = unit.assign ?? [];
  const targets = groupsOf(enemy);
  const put = (at, change) => onChange(assign.map((each, place) => (place === at ? { ...each, ...change } : each)));
  const row = (each, at) => html`<div class="fields assignment">
    <${Select} label=${word("assign.by")} value=${each.by} options=${groupsOf(unit)} onChange=${(by) => put(at, { by })} />
    <${Select} label=${word("assign.at")} value=${each.at} options=${targets} onChange=${(target) => put(at, { at: target })} />
    <${Stepper} optional min=${1} label=${word(each.by === "troops" ? "assign.models" : "assign.attacks")}
      placeholder=${word("all")} value=${each.count} onChange=${(count) => put(at, { count })} />
    <${Button} icon="trash" onClick=${() => onChange(assign.filter((_, place) => place !== at))}>${word("remove")}<//>
  </div>`;
  const add = () => onChange([...assign, { by: groupsOf(unit)[0].value, at: targets.at(-1).value, count: 1 }]);
  return html`${assign.map(row)} ${targets.length > 1 && html`<${Button} icon="plus" onClick=${add}>${word("assign")}<//>`}`;
}

export function Circumstances({ unit, enemy, onChange }) {
  const set = (name) => (value) => onChange({ ...unit, [name]: value === false ? undefined : value });
  const toggle = (name, label = named(name)) =>
    html`<${Toggle} label=${label} value=${unit[name]} onChange=${set(name)} />`;
  return html`<div class="fields">
      <${Stepper} label=${named("models")} min=${1} max=${1000} value=${unit.models}
        onChange=${(models) => onChange({ ...unit, models, ...(unit.frontage > models && { frontage: models }) })} />
      <${Stepper} optional label=${word("fighting")} placeholder=${word("automatic")} max=${unit.models} value=${unit.fighting} onChange=${set("fighting")} />
      <${Select} label=${named("weapon")} value=${unit.weapon ?? "hand"} onChange=${(weapon) => onChange({ ...unit, weapon, weapons: weaponsOf(unit) })}
        options=${weaponsOf(unit).map((value) => ({ value, label: t(`whfb.gear.${value}`) }))} />
      <${Stepper} optional label=${word("general")} max=${10} value=${unit.general_leadership} onChange=${set("general_leadership")} />
      ${toggle("battle_standard", word("battle_standard"))} ${SWITCHES.map((name) => toggle(name))}
    </div>
    <${Assignments} unit=${unit} enemy=${enemy} onChange=${set("assign")} />`;
}

/** A challenge needs someone from each side, so choosing one of them picks the other too. */
export function Challenge({ a, b, onChange }) {
  const [ours, theirs] = [a, b].map(duellistsOf);
  if (!ours.length || !theirs.length) return null;
  const pair = (one, other) => {
    const on = one !== "" && other !== "";
    const within = (unit, who, among) => ({ ...unit, challenger: on ? (who ?? among.at(-1).value) : undefined });
    onChange({ a: within(a, one, ours), b: within(b, other, theirs) });
  };
  const none = { value: "", label: word("no_one") };
  return html`<div class="fields">
    <${Select} label=${word("challenge", { side: "A" })} value=${a.challenger ?? ""} options=${[none, ...ours]} onChange=${(who) => pair(who, b.challenger)} />
    <${Select} label=${word("challenge", { side: "B" })} value=${b.challenger ?? ""} options=${[none, ...theirs]} onChange=${(who) => pair(a.challenger, who)} />
  </div>`;
}

/** The wounds that a unit suffered, entered in place of the dice. */
export function Suffered({ unit, label, onChange }) {
  const stepper = ({ value, label: who }) =>
    html`<${Stepper} label=${word("suffered", { who: value === "troops" ? label : who })} max=${999} value=${unit.suffered?.[value] ?? 0}
      onChange=${(wounds) => onChange({ ...unit, suffered: { ...unit.suffered, [value]: wounds || undefined } })} />`;
  return groupsOf(unit).map(stepper);
}
