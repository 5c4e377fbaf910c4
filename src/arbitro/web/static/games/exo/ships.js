// What is on the table: the position tracks, and each ship with its damage, power and crew.
import { Button, Card, Fold, html, Meter, Pips, Tag, Toggle, t } from "../../kit.js";
import { locked } from "./options.js";
import { Learnt } from "./seats.js";
import { sideClass } from "./turn.js";
import { capital, DISTANCES, field, LOCATIONS, SYSTEMS, word } from "./words.js";

const POWER_MARKS = { normal: "=", raised: "▲", lowered: "▼", stopped: "✕" };

const Notes = ({ notes }) =>
  notes.length > 0 && html`<ul class="notes">${notes.map((note) => html`<li>${capital(note)}</li>`)}</ul>`;

function Track({ label, at, names, marker }) {
  return html`<div class="rail" role="img" aria-label=${label}>
    ${DISTANCES.map(
      (_, step) =>
        html`<div class=${step === at ? "here" : undefined}><i>${step === at && marker}</i>${names?.[step]}</div>`,
    )}
  </div>`;
}

function Pair({ state, pair, seen, onEdit, onEscape }) {
  const ends = pair.ships.map((name, at) => {
    const { side } = state.ships.find((each) => each.name === name);
    return html`<span><b class=${sideClass(state, side)}>${name}</b><small>${word(seen.situations[at])}</small></span>`;
  });
  const names = { a: pair.ships[0], b: pair.ships[1] };
  return html`<div class=${seen.in_contact ? "pair" : "pair lost"} role="group" aria-label=${pair.ships.join(" – ")}>
    <div class="ends">${ends}</div>
    <${Track} at=${2 - pair.advantage} marker=${pair.advantage ? (pair.advantage > 0 ? "◀" : "▶") : "="}
      label=${`${field("situation")}: ${names.a}, ${word(seen.situations[0])}; ${names.b}, ${word(seen.situations[1])}`} />
    <${Track} at=${DISTANCES.indexOf(pair.distance)} names=${DISTANCES.map(word)} label=${`${field("distance")}: ${word(pair.distance)}`} />
    <div class="row spread">
      <${Notes} notes=${seen.notes} />
      ${
        onEdit &&
        html`<span class="row tools">
        ${seen.in_contact && html`<${Button} kind="quiet" onClick=${onEscape}>${t("web-exo.escape.open")}<//>`}
        <${Button} kind="quiet" icon="edit" label=${t("web-exo.correct_position", names)} onClick=${onEdit} />
      </span>`
      }
    </div>
  </div>`;
}

export function Positions({ game: { state, view, seat }, open }) {
  const pairs = state.pairs.map(
    (pair, at) => html`<${Pair} state=${state} pair=${pair} seen=${view.pairs[at]}
      onEdit=${!seat && (() => open("position", at))} onEscape=${() => open("escape", at)} />`,
  );
  const lost = pairs.length > 1 ? pairs.filter((_, at) => !view.pairs[at].in_contact) : [];
  return html`<${Card} title=${t("exo.sheet.positions")}>
    <div class="pairs">${pairs.filter((pair) => !lost.includes(pair))}</div>
    ${lost.length > 0 && html`<${Fold} title=${`${word("no_contact")} (${lost.length})`}><div class="pairs">${lost}</div><//>`}
  <//>`;
}

function Member({ state, person, seen, onClick }) {
  const known = "hit_points" in seen;
  return html`<button type="button" disabled=${!known} class=${seen.standing ? "choice member" : "choice member down"} onClick=${onClick}>
    <span class="grow">
      <b class=${sideClass(state, person.side)}>${person.name}</b>
      <small>${capital([person.post ? word(person.post) : seen.place, ...seen.notes].join(" · "))}</small>
    </span>
    ${
      known &&
      html`<span class="figure" role="img" aria-label=${t("web.out_of", { label: field("hit_points"), value: seen.hit_points_left, of: seen.hit_points })}>
      ♥ ${seen.hit_points_left}/${seen.hit_points}
    </span>`
    }
  </button>`;
}

export function Ship({ game, at, open }) {
  const { state, view, seat } = game;
  const [ship, seen] = [state.ships[at], view.ships[at]];
  const tools = html`<span class=${sideClass(state, ship.side)}>${ship.side}</span>
    ${!seat && html`<${Button} kind="quiet" icon="edit" label=${t("web-exo.correct", { what: ship.name })} onClick=${() => open("ship", at)} />`}`;
  const aboard = html`<${Notes} notes=${seen.notes} />
    <div class="choices crew">
      ${state.crew.map(
        (person, place) =>
          person.ship === ship.name &&
          html`<${Member} state=${state} person=${person} seen=${view.crew[place]} onClick=${() => open("person", place)} />`,
      )}
    </div>`;
  if (seen.unknown)
    return html`<${Card} title=${ship.name} tools=${tools} class="ship"><${Learnt} items=${seen.items} />${aboard}<//>`;
  return html`<${Card} title=${ship.name} tools=${tools} class="ship">
    ${
      !seat &&
      html`<${Toggle} label=${field("automatic")} value=${ship.automatic} disabled=${locked(game)}
        onChange=${(automatic) => game.act({ do: "correct", ship: ship.name, set: { automatic } })} />`
    }
    <${Meter} label=${field("armour")} value=${ship.armour_left} of=${ship.armour} />
    <dl class="damage">
      ${LOCATIONS.filter((each) => ship.points[each]).map(
        (each) =>
          html`<div><dt>${field(each)}</dt><dd><${Pips} label=${field(each)} value=${ship.left[each]} of=${ship.points[each]} /></dd></div>`,
      )}
      <div><dt>${field("manoeuvre")}</dt><dd><b>${seen.manoeuvre}</b></dd></div>
    </dl>
    <h3>${field("power")}</h3>
    <ul class="power" aria-label=${field("power")}>
      ${SYSTEMS.map(
        (each) => html`<li class=${seen.power[each]}>
          <b role="img" aria-label=${word(seen.power[each])}>${POWER_MARKS[seen.power[each]]}</b>${word(each)}
        </li>`,
      )}
    </ul>
    <div class="row">
      ${ship.weapons.map((weapon, place) => {
        const { works, fired } = seen.weapons[place];
        const status = works ? fired > 0 && t("web-exo.fired", { count: fired }) : t("web-exo.destroyed");
        const parts = [weapon.name, word(weapon.kind), weapon.forward && field("forward"), status];
        return html`<${Tag} tone=${works ? (fired ? "warning" : "info") : "bad"}>${parts.filter(Boolean).join(" · ")}<//>`;
      })}
    </div>
    ${aboard}
    ${seen.learnt.map(
      ({ side, items }) =>
        html`<${Fold} title=${t("web-exo.known_to", { side, count: items.length })}><${Notes} notes=${items} /><//>`,
    )}
  <//>`;
}
