// The next thing to do, as the referee words it. Each button sends the action that came with it.
import { Button, Card, Fold, html, RuleLink, Stepper, useDraft } from "../../../kit.js";
import { Advised, Options } from "../dice/advice.js";
import { length, say } from "../words.js";
import { Combat } from "./combat.js";

/** Nothing has been measured yet, so the distance is the player's guess. */
function WhichResponse({ matchup }) {
  const [distance, setDistance] = useDraft(`guess.${matchup.a.name}`, Math.round(1.5 * matchup.a.move));
  return html`<${Fold} lazy title=${say("turn.which_response")}>
    <div class="fields">
      <${Stepper} decimal label=${say("turn.guess")} max=${200} value=${distance}
        format=${(amount) => length(amount, matchup.units)} onChange=${setDistance} />
    </div>
    <${Advised} question=${{ ...matchup, ask: "whfb.response", distance }} show=${(result) => html`<${Options} result=${result} />`} />
  <//>`;
}

/** `onLack(offer)` gets an offer whose action the players must finish. */
export function Guide({ game, onLack }) {
  const { phase, matchup, guide } = game.view;
  const { rule, text, offers, onward, binding } = guide;
  const key = (offer, kind) => html`<${Button} kind=${kind} label=${offer.label ? offer.title : undefined}
    disabled=${game.busy || Boolean(game.waiting)} onClick=${() => (offer.lacks ? onLack(offer) : game.act(offer.action))}>${offer.text}<//>`;
  const only = binding && offers.length === 1 ? "primary" : undefined;
  const labels = [...new Set(offers.flatMap((offer) => offer.label ?? []))];
  const row = (label) => html`<div class="row labelled">
    <span>${label}</span>${offers.filter((offer) => offer.label === label).map((offer) => key(offer))}
  </div>`;
  const heading = html`<div class="row spread"><h2>${phase}</h2><${RuleLink} id=${rule} /></div>`;
  if (offers[0]?.action.do === "fight") {
    return html`<${Card} class="guide">${heading}<${Combat} game=${game} offers=${offers} skip=${onward} /><//>`;
  }
  return html`<${Card} class="guide">
    ${heading}
    <p role="status">${text}</p>
    ${onward && !binding && key(onward, "primary")}
    <div class="picks">${offers.filter((offer) => !offer.label).map((offer) => key(offer, only))}</div>
    ${labels.map(row)}
    ${onward && binding && key(onward, "quiet")}
    ${matchup && html`<${WhichResponse} matchup=${matchup} />`}
  <//>`;
}
