// Models as cards.
import { Button, html, Notice, Pips, Tag } from "../../kit.js";
import { gearLine, profileLine, say } from "./profiles.js";

const FLESH_BOXES = 3;
const ROWS_ON_A_PHONE = 6;

/**
 * `role` is its part in what is being done, such as attacker; `marks` are words such as "shaken".
 * One that is `due` may act now. Its children are a button for its corner.
 */
export function ModelCard({ name, sheet, left = sheet.wounds, flesh = 0, acted, marks = [], role, onTap, ...more }) {
  const { gear = gearLine(sheet), due, children } = more;
  // A small card may cut a long word short, but never the number that tells namesakes apart.
  const [, title, number] = /^(.*?)( #\d+)?$/s.exec(name ?? "");
  return html`<div class=${`model${left ? "" : " out"}${acted && left ? " acted" : ""}${due ? " due" : ""}`} role="group" aria-label=${name}>
    <button type="button" aria-pressed=${Boolean(role)} disabled=${!onTap} onClick=${onTap}>
      <b><span>${title}</span>${number}</b>
      <small class="profile">${profileLine(sheet)}</small>
      <small class="gear" title=${gear}>${gear}</small>
      <span class=${`health${sheet.wounds === 1 ? " frail" : ""}${flesh ? "" : " unscathed"}`}>
        <${Pips} label=${say("field.wounds")} value=${left} of=${sheet.wounds} tone="good" />
        <span class="flesh"><${Pips} label=${say("field.flesh_wounds")} value=${flesh} of=${FLESH_BOXES} tone="bad" /></span>
      </span>
      <span class="marks">${marks.map((mark) => html`<${Tag}>${mark}<//>`)}</span>
      ${role && html`<span class="role">${role}</span>`}
    </button>
    ${children}
  </div>`;
}

export const Corner = (props) => html`<${Button} kind="quiet" ...${props} />`;

/** Teams of these `sizes`, with cards just small enough for all to be on a phone's screen at once. */
export function Lineup({ sizes, children }) {
  const rows = (columns) => sizes.reduce((sum, size) => sum + Math.ceil(size / columns), 0);
  const columns = [2, 3, 4, 5].find((each) => rows(each) <= ROWS_ON_A_PHONE) ?? 4;
  return html`<div class="stack lineup compact" style=${{ "--columns": columns }}>${children}</div>`;
}

/** Says which abilities the odds leave out. */
export function Unapplied({ names }) {
  return names?.length ? html`<${Notice} tone="warning">${say("unapplied", { names })}<//>` : null;
}

/** A fold's title, with what is set inside it. */
export const Showing = ({ title, words }) =>
  html`<span class="showing">${title}${words.map((each) => html`<${Tag} tone="warning">${each}<//>`)}</span>`;
