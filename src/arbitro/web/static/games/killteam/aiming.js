// How things stand for an attack, which weapons to use, and the odds of it. Quick rulings and games share them.
import {
  Bar,
  Bars,
  Chance,
  chance,
  Fold,
  html,
  Notice,
  Problem,
  percent,
  Stepper,
  Steps,
  Tag,
  Toggle,
  t,
  useAnswer,
} from "../../kit.js";
import { Showing, Unapplied } from "./cards.js";
import { binder, inUse, isMelee, replaced, same, say, weaponLine, weaponName } from "./profiles.js";

const SHOOTING = ["long_range", "obscured", "near_cover"];

export function Situation({ melee, value, onChange }) {
  const toggle = (flag) => html`<${Toggle} key=${flag} ...${binder(value, onChange)(flag)} />`;
  // A distance settles the range.
  const shooting = SHOOTING.filter((flag) => flag !== "long_range" || value.distance === undefined);
  return html`<div class="situation">${(melee ? ["intervening_terrain"] : shooting).map(toggle)}</div>`;
}

/** The rarer part of a situation, folded. `more` are the props of further controls: steppers if they have a `min`. */
export function Modifiers({ value, onChange, more = [] }) {
  const modifier = (field) => ({ ...binder(value, onChange)(field, 0), min: -9, max: 9 });
  const controls = [...more, ...["hit_modifier", "wound_modifier", "injury_modifier"].map(modifier)];
  return html`<${Fold} title=${html`<${Showing} title=${say("more_situation")} words=${inUse(controls)} />`}>
    <div class="fields">${controls.map((props) => html`<${"min" in props ? Stepper : Toggle} ...${props} />`)}</div>
  <//>`;
}

/** A loadout from the server as "uses": each weapon's place on the datasheet, and its share of the Attacks. */
function usesOf(loadout, model) {
  const facts = ({ name, type, strength, ap, damage }) =>
    [name, type.trim(), strength, ap || 0, damage ?? 1].map(String);
  const weapons = model.weapons ?? [];
  const place = (weapon) => {
    const exact = weapons.findIndex((each) => same(facts({ ...each, name: each.name ?? undefined }), facts(weapon)));
    return exact >= 0 ? exact : weapons.findIndex((each) => weapon.name && each.name === weapon.name);
  };
  return loadout.map((weapon) => ({ at: place(weapon), attacks: weapon.attacks })).filter((use) => use.at >= 0);
}

/** The weapons that `uses` stand for, as a question takes them. */
export const weaponsOf = (uses, model) => uses.map(({ at, attacks }) => ({ ...model.weapons[at], attacks }));

/**
 * The attacker's ways to attack, each with its odds and its `uses`. Until the player has `picked`, the usual one is in use.
 * `asked` is the attacker, target and situation that they are for, which lag a moment behind the controls.
 */
export function useArmoury(question, picked) {
  const { answer, asked, error, busy } = useAnswer({ ask: "killteam.weapons", ...question });
  const options = (answer?.result?.options ?? []).map((option, at) => ({
    ...option,
    uses: usesOf(answer.weapons[at], asked.attacker),
  }));
  const uses = picked ?? options[answer?.usual]?.uses;
  const { ask: _, ...about } = picked || !asked ? question : asked;
  const byHand = () => uses && weaponsOf(uses, about.attacker).map(weaponName).join(" + ");
  const text = options.find((option) => same(option.uses, uses))?.text ?? byHand();
  return { answer, error, busy, options, asked: about, uses, text };
}

/** Why the attacker has nothing to attack with, if it has not. */
export function NoWeapon({ armoury: { answer, error } }) {
  return html`<${Problem} error=${error} />
    ${answer?.legal === false && html`<${Notice} tone="bad">${t("web.illegal")}<//><${Steps} steps=${answer.steps} />`}`;
}

function ByHand({ model, melee, uses, onChange }) {
  const usable = (model.weapons ?? [])
    .map((weapon, at) => ({ weapon, at }))
    .filter((each) => isMelee(each.weapon) === melee);
  if (usable.length < 2) return null;
  return html`<${Fold} title=${say("by_hand")}>
    ${usable.map(({ weapon, at }) => {
      const place = uses.findIndex((use) => use.at === at);
      const toggle = (on) => onChange(on ? [...uses, { at }] : uses.filter((use) => use.at !== at));
      return html`<${Toggle} label=${weaponName(weapon)} hint=${weaponLine(weapon)} value=${place >= 0} onChange=${toggle} />
        ${
          melee &&
          place >= 0 &&
          uses.length > 1 &&
          html`<${Stepper} label=${say("attacks_with", { weapon: weaponName(weapon) })} value=${uses[place].attacks ?? -1}
            min=${-1} format=${(count) => (count < 0 ? say("the_rest") : String(count))}
            onChange=${(count) => onChange(replaced(uses, place, { at, attacks: count < 0 ? undefined : count }))} />`
        }`;
    })}
  <//>`;
}

const FEW_OPTIONS = 5;

export function Armoury({ armoury: { options, uses, asked }, model, melee, onPick }) {
  const sturdy = (asked.target.wounds_left ?? asked.target.wounds) > 1;
  const row = (option, at) => {
    const risk = chance(option.attacker_out_of_action) > 0;
    const lone = option.uses.length === 1 && asked.attacker.weapons?.[option.uses[0].at];
    const range = lone && asked.attacker.carried?.find((each) => each.name === lone.name)?.range;
    return html`<button type="button" class="option" aria-pressed=${same(option.uses, uses)} onClick=${() => onPick(option.uses)}>
      <${Bar} strong label=${option.text} of=${option.out_of_action} />
      <span class="row">
        ${lone && html`<small>${range ? `${range}″ · ` : ""}${weaponLine(lone)}</small>`}
        ${sturdy && html`<small>${say("wounds_lost", { wounds: chance(option.expected_wounds_lost) })}</small>`}
        ${at === 0 && options.length > 1 && html`<${Tag} tone="good">${t("web.best")}<//>`}
        ${risk && html`<${Tag} tone="bad">${say("risk", { chance: percent(option.attacker_out_of_action) })}<//>`}
      </span>
    </button>`;
  };
  const rows = options.map(row);
  return html`
    ${
      rows.length > 0 &&
      html`<div class="options" role="group" aria-label=${say("weapons")}>
        <h3>${say("weapons_heading")}</h3>${rows.slice(0, FEW_OPTIONS)}
        ${
          rows.length > FEW_OPTIONS &&
          html`<${Fold} title=${say("more_weapons", { count: rows.length - FEW_OPTIONS })}>${rows.slice(FEW_OPTIONS)}<//>`
        }
      </div>`
    }
    <${ByHand} model=${model} melee=${melee} uses=${uses ?? []} onChange=${(next) => onPick(next.length ? next : null)} />`;
}

const varies = (chances) => Object.keys(chances ?? {}).length > 1;

/** What a re-roll or a drone would change: nerves in the Morale phase, and wounds where nobody can go out of action. */
export function OptionOdds({ odds }) {
  const bars = (field) => html`<${Bars} label=${t(`killteam.field.${field}`)} odds=${odds[field]} />`;
  const whole = ["shaken_models", "targets_out", "inches"].find((field) => odds[field]);
  if (whole) return bars(whole);
  const lone = ["success", "manifested"].find((field) => odds[field] && !odds.out_of_action);
  if (lone) return html`<${Bar} label=${t(`killteam.field.${lone}`)} of=${odds[lone].true} />`;
  return html`<${Bar} label=${t("killteam.field.out_of_action")} of=${odds.out_of_action.true} />
    ${!odds.out_of_action.true && varies(odds.wounds_left) && bars("wounds_left")}
    ${varies(odds.drones_left) && bars("drones_left")}`;
}

/** The odds of an attack or of mortal wounds on one target. */
export function WoundOdds({ answer: { odds, funnel, unapplied } }) {
  const stages = Object.entries(funnel ?? {}).filter(([stage]) => stage !== "out_of_action");
  const spread = ["wounds_left", "flesh_wounds", "drones_left"].filter((field) => varies(odds[field]));
  const left = unapplied?.length ? [say("unapplied_count", { count: unapplied.length })] : [];
  // A Markerlight and the like do no damage, and only have to hit.
  if (funnel && (odds.markerlights || odds.afflicted) && !odds.out_of_action.true)
    return html`<${Chance} label=${t("killteam.funnel.hit")} of=${funnel.hit} /><${Unapplied} names=${unapplied} />`;
  return html`
    <${Chance} label=${t("killteam.field.out_of_action")} of=${odds.out_of_action.true} />
    ${
      odds.attacker_out_of_action?.true &&
      html`<${Bar} strong label=${t("killteam.field.attacker_out_of_action")} of=${odds.attacker_out_of_action.true} />`
    }
    ${
      stages.length + spread.length + left.length > 0 &&
      html`<${Fold} title=${html`<${Showing} title=${say("in_detail")} words=${left} />`} open=${!odds.out_of_action.true}>
        <${Unapplied} names=${unapplied} />
        <div class="bars">${stages.map(([stage, of]) => html`<${Bar} label=${t(`killteam.funnel.${stage}`)} of=${of} />`)}</div>
        ${spread.map((field) => html`<${Bars} label=${t(`killteam.field.${field}`)} odds=${odds[field]} />`)}
      <//>`
    }`;
}
