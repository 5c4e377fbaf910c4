// A charge and a psychic test, as quick rulings and saved games both show them.
import { Bar, Button, Chance, html, t } from "../../kit.js";
import { say } from "./profiles.js";

const INCHES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** A charge's distance in one tap. */
export function Inches({ value, onChange }) {
  const key = (inches) => html`<${Button} pressed=${value === inches} onClick=${() => onChange(inches)}>${inches}″<//>`;
  return html`<div role="group" aria-label=${say("round.how_far")}>
    <h3>${say("round.how_far")}</h3>
    <div class="inches">${INCHES.map(key)}</div>
  </div>`;
}

export const ChargeOdds = ({ odds }) =>
  html`<${Chance} label=${t("killteam.field.success")} of=${odds.success.true} />`;

export function PowerOdds({ odds }) {
  const fields = ["out_of_action", "manifested", "perils", "psyker_out_of_action"];
  const [first, ...rest] = fields.filter((each) => each === "manifested" || odds[each]?.true);
  return html`<${Chance} label=${t(`killteam.field.${first}`)} of=${odds[first].true} />
    <div class="bars">${rest.map((field) => html`<${Bar} label=${t(`killteam.field.${field}`)} of=${odds[field].true} />`)}</div>`;
}
