// A team's Tactics and choices, and its victory points.
import { Button, Dialog, Form, html, Segmented, Tag, useState } from "../../../kit.js";
import { say } from "../profiles.js";
import { held, Names, send } from "./preview.js";

export function Offers({ game, team, onOffer }) {
  const row = (offer) => html`<button type="button" class="option" disabled=${held(game)}
    onClick=${() => onOffer(offer)}>
    <span class="row">
      <b>${offer.text}</b>
      ${offer.cost > 0 && html`<${Tag} tone="warning">${say("points", { count: offer.cost })}<//>`}
      ${[offer.choice, offer.models.length === 1 && offer.models[0]].map((word) => word && html`<${Tag}>${word}<//>`)}
    </span>
    <small>${offer.does.join(". ")}</small>
  </button>`;
  const inForce = ({ name, model, text }) => html`<div class="row spread">
    <span>${model ? `${model}: ${text}` : text}</span>
    <${Button} kind="quiet" icon="trash" label=${say("round.drop", { name: text })} disabled=${held(game)}
      onClick=${() => game.act({ do: "correct", team: team.name, model, drop: [name] })} />
  </div>`;
  return html`
    <div class="options" role="group" aria-label=${say("round.tactics")}>
      <h3>${say("round.tactics")}</h3>
      ${team.offers.length ? team.offers.map(row) : html`<p class="muted">${say("round.no_tactics")}</p>`}
    </div>
    ${team.on.length > 0 && html`<h3>${say("round.in_force")}</h3>${team.on.map(inForce)}`}`;
}

/** Asks whom an offer is for, and against whom. */
export function UseOffer({ game, offer, enemies, rerolls, onClose }) {
  const [model, setModel] = useState(offer.models.length === 1 ? offer.models[0] : undefined);
  const [targets, setTargets] = useState([]);
  const unsaid = (offer.models.length > 0 && !model) || (offer.aims && !targets.length);
  return html`<${Dialog} title=${offer.text} onClose=${onClose}>
    <p>${offer.does.join(". ")}</p>
    <${Form} submit=${say("round.use")} disabled=${held(game) || unsaid} onSubmit=${() => game.act({ ...offer.action, model, targets, rerolls })}>
      ${offer.models.length > 1 && html`<${Segmented} label=${say("round.for_whom")} value=${model} options=${offer.models} onChange=${setModel} />`}
      ${offer.aims && html`<${Names} title=${say("round.against_whom")} models=${enemies} value=${targets} onChange=${setTargets} />`}
    <//>
  <//>`;
}

export function Score({ game, onClose }) {
  const row = ({ name, victory_points }) => html`<div class="row spread score" role="group" aria-label=${name}>
    <span>${name}: <b>${victory_points}</b></span>
    <span class="row">
      ${[-1, 1, 2, 3].map(
        (points) => html`<${Button} disabled=${held(game) || victory_points + points < 0}
          onClick=${() => game.act({ do: "score", team: name, points })}>${points < 0 ? "−" : "+"}${Math.abs(points)}<//>`,
      )}
    </span>
  </div>`;
  return html`<${Dialog} light title=${say("field.victory_points")} onClose=${onClose}>
    ${game.state.teams.map(row)}
    ${!game.view.over && html`<${Button} icon="flag" disabled=${held(game)} onClick=${() => send(game, { do: "finish" }, onClose)}>${say("round.finish")}<//>`}
  <//>`;
}
