// What a side's players see in place of what is hidden from them.
import { html, Notice, Tag, t, useFetched } from "../../kit.js";
import { capital, deedName, skillName } from "./words.js";

const ITEMS = 6;

/** Whether this screen may act for a character. The GM's may for all. */
export const actsFor = ({ seat, view }, who) => !seat || view.acts_for.includes(who);

/** Whether it may take an action, or give one of its fields. */
export const may = ({ seat, view }, deed, name) =>
  !seat || (deed in view.allowed && (!name || view.allowed[deed].includes(name)));

/** The places of the ships, from those with a character that this screen acts for to the enemy's. */
export function ownFirst({ seat, state, view }) {
  const crewed = state.crew.filter((each) => view.acts_for?.includes(each.name)).map((each) => each.ship);
  const rank = ({ name, side }) => (crewed.includes(name) ? 0 : side === seat?.name ? 1 : 2);
  return [...state.ships.keys()].sort((a, b) => rank(state.ships[a]) - rank(state.ships[b]));
}

/** A character's options, asked for with these fields; null asks nothing. */
export function useOptions(game, fields) {
  const body = { ask: "exo.options", ...fields };
  const { data, ...rest } = useFetched(fields && `games/${game.id}/ask`, { body }, game.revision);
  return { answer: data, ...rest };
}

export function Waiting({ game: { state, view } }) {
  const id = state.phase === "approach" ? "web-exo.seat.approach" : "web-exo.seat.waiting";
  return html`<p role="status">${view.next ? t("web-exo.seat.mate", { who: view.next }) : t(id)}</p>`;
}

export const ForTheGm = ({ deed }) => html`<${Notice}>${t("web-exo.seat.gm_enters", { deed: deedName(deed) })}<//>`;

export function Learnt({ items }) {
  return html`<h3>${t("web-exo.seat.learnt", { count: items.length, of: ITEMS })}</h3>
    ${
      items.length
        ? html`<ul class="notes">${items.map((item) => html`<li>${capital(item)}</li>`)}</ul>`
        : html`<p class="muted">${t("web-exo.seat.nothing_learnt")}</p>`
    }`;
}

/** A character's skills, above their options if this screen acts for them. */
export function OwnCharacter({ game, at, children }) {
  const { name, skills = {} } = game.state.crew[at];
  return html`<div class="row">${Object.entries(skills).map(([skill, level]) => html`<${Tag}>${skillName(skill)} ${level}<//>`)}</div>
    ${actsFor(game, name) && children}`;
}
