// The controls beside the board, one panel for each kind of order.
import { Button, html, Problem, RuleLink, Segmented, Stepper, Tag, Toggle, useAnswer } from "../../kit.js";
import { Attack } from "./attacks.js";
import { enterable, isOblong, strength, transports } from "./plane.js";
import { sideClass } from "./scenery.js";
import { field, floorName, inContact, inches, say } from "./words.js";

export function MovePanel({ table, unit, draft, change, restart }) {
  const top = Math.max(0, ...(table.terrain ?? []).map((piece) => piece.floors?.length ?? 0));
  const floors = Array.from({ length: top + 1 }, (_, value) => ({ value, label: floorName(value) }));
  // A route that was drawn for another floor has its climb written in.
  const endOn = (floor) =>
    change({ floor, building: undefined, paths: draft.paths?.map((path) => path.map(([x, y]) => [x, y])) });
  const toggle = (building) => restart({ building: draft.building === building ? undefined : building });
  return html`
    <${Toggle} label=${say("single")} value=${draft.single} onChange=${(single) => restart({ single })} />
    ${
      top > 0 &&
      html`<${Segmented} label=${say("end_on")} value=${draft.floor ?? draft.reached ?? unit.floor ?? 0} options=${floors}
        onChange=${endOn} />`
    }
    ${
      (isOblong(unit) || unit.arc < 360) &&
      html`<${Stepper} label=${field("facing")} value=${draft.facing ?? unit.facing ?? 0} min=${-360} max=${720} step=${15}
        format=${(degrees) => `${degrees}°`} onChange=${(facing) => change({ facing })} />`
    }
    <div class="row">
      ${[...enterable(table), ...transports(table, unit)].map(
        ({ name }) =>
          html`<${Button} pressed=${draft.building === name} onClick=${() => toggle(name)}>${say("enter", { name })}<//>`,
      )}
    </div>`;
}

export function ChargePanel({ table, readings, unit, draft, change }) {
  const { answer, error, busy } = useAnswer({
    ask: "warpath.targets",
    table,
    readings,
    unit: unit.name,
    jump: draft.jump,
  });
  const entry = ({ target, legal, distance, penalty, reasons, broken, ...contact }) => html`<li>
    <button type="button" class="entry" aria-pressed=${draft.target === target} onClick=${() => change({ target })}>
      <b>${target}</b>
      ${
        legal
          ? html`<${Tag} tone="good">${inches(distance)}<//><span>${inContact(contact)}</span>
            ${penalty < 0 && html`<${Tag} tone="warning">−1<//>`}`
          : html`<small>${reasons.join(" ")}</small>`
      }
    </button>
    ${!legal && html`<${RuleLink} id=${broken[0]} />`}
  </li>`;
  return html`<${Problem} error=${error} />
    <ul class="targets" aria-busy=${busy}>${answer?.result?.targets.map(entry)}</ul>`;
}

function Harm({ draft, change, most, least = 0 }) {
  return html`<div class="fields">
    <${Stepper} label=${say("casualties")} value=${draft.count ?? 0} max=${most} onChange=${(count) => change({ count, models: [] })} />
    <${Stepper} label=${say("markers")} value=${draft.suppression ?? 0} min=${least} onChange=${(suppression) => change({ suppression })} />
  </div>`;
}

export function Targets({ things, value, onChange }) {
  return html`<div class="row chips">
    ${things.map(({ name }) => html`<${Button} pressed=${value === name} onClick=${() => onChange(name)}>${name}<//>`)}
  </div>`;
}

/** A unit that `rolls` has its dice judged. For any other, the players enter what theirs did. */
export function AttackPanel({ game, table, unit, draft, change, restart, clear, rolls }) {
  const enemies = table.units.filter((each) => each.side !== unit.side && !each.inside);
  const hit = enemies.find((each) => each.name === draft.target);
  const things = [...enemies, ...enterable(table).filter((piece) => piece.name !== unit.inside)];
  return html`
    ${game && hit && !rolls && html`<${Harm} draft=${draft} change=${change} most=${strength(hit)} />`}
    <${Targets} things=${things} value=${draft.target} onChange=${(target) => restart({ target, entered: draft.entered })} />
    ${rolls && draft.target && html`<${Attack} key=${draft.mode} game=${game} unit=${unit} draft=${draft} change=${change} complete onDone=${clear} />`}
    ${game && unit.hit && draft.mode === "shoot" && html`<${Toggle} label=${say("entered")} value=${draft.entered} onChange=${(entered) => change({ entered })} />`}`;
}

export function LossesPanel({ unit, draft, change }) {
  return html`<${Harm} draft=${draft} change=${change} most=${strength(unit)} least=${-(unit.suppression ?? 0)} />`;
}

export function BuildingPanel({ table, survey, draft, change, pick }) {
  const about = survey?.buildings.find((each) => each.building === draft.building);
  const inside = table.units.filter((unit) => unit.inside === draft.building);
  const falls = draft.mode === "collapse";
  const losses = (unit) => html`<${Stepper} label=${say("casualties_of", { name: unit.name })} max=${strength(unit)}
    value=${draft.casualties?.[unit.name] ?? 0} onChange=${(count) => change({ casualties: { ...draft.casualties, [unit.name]: count } })} />`;
  return html`
    ${about && html`<p><${RuleLink} id="WP-18" /> ${say("building", about)}</p>`}
    <div class="row">${inside.map((unit) => html`<${Button} onClick=${() => pick(unit)}>${say("activate", { name: unit.name })}<//>`)}</div>
    <${Toggle} label=${say("destroyed")} value=${falls} onChange=${(value) => change({ mode: value ? "collapse" : undefined })} />
    ${falls && html`<div class="fields">${inside.map(losses)}</div>`}`;
}

export function Roster({ table, picked, pick, statusOf }) {
  const entry = (unit) => {
    const status = statusOf(unit);
    const where = unit.inside ?? (unit.floor > 0 && floorName(unit.floor));
    return html`<button type="button" class=${`entry ${sideClass(table, unit)}`} aria-pressed=${unit === picked} onClick=${() => pick(unit)}>
      <i class="token" /><b>${unit.name}</b><span class="muted">×${strength(unit)}</span>
      ${where && html`<${Tag}>${where}<//>`}
      ${unit.suppression > 0 && html`<${Tag} tone="warning">✱${unit.suppression}<//>`}
      ${unit.damage > 0 && html`<${Tag} tone="bad">${field("damage")} ${unit.damage}/${unit.tough}<//>`}
      ${status?.may_move === false && html`<small>✓ ${status.status.join(", ")}</small>`}
      ${status?.penalty < 0 && !status.status && html`<small>${say("penalty")}</small>`}
    </button>`;
  };
  return [...new Set(table.units.map((unit) => unit.side))].map(
    (side) =>
      html`<h3 aria-level="2">${side}</h3><div class="roster">${table.units.filter((unit) => unit.side === side).map(entry)}</div>`,
  );
}
