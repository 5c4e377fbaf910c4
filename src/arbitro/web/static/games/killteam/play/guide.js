// The head of a saved game: the round, the next thing to do, and whatever must not be missed now.
import { Button, Card, html } from "../../../kit.js";
import { say } from "../profiles.js";
import { held } from "./preview.js";

// These steps have their own panel, with the button that goes on.
const PANELLED = ["react", "morale"];

/** A team's offers whose moment is now. The options of a choice share one button. */
function timely(game, team, onOpen, onOffer) {
  const offers = team.offers.filter((offer) => offer.timely);
  const first = offers.filter(
    (offer) => !offer.choice || offers.find((each) => each.choice === offer.choice) === offer,
  );
  const use = (offer) => (offer.choice ? onOpen({ team: team.name }) : onOffer(offer));
  return first.map((offer) => {
    const whose = offer.models.length === 1 ? offer.models[0] : team.name;
    const price = offer.cost ? ` (${say("round.cost", { cost: offer.cost })})` : "";
    return html`<${Button} icon="star" disabled=${held(game)} onClick=${() => use(offer)}>${whose}: ${offer.choice ?? offer.text}${price}<//>`;
  });
}

export function Guide({ game, teams, onOpen, onOffer }) {
  const { state, view } = game;
  const { kind, text, usual } = view.next;
  const now = view.phases.findIndex((each) => each.phase === state.phase);
  const first = ({ name }) => html`<${Button} kind="primary" disabled=${held(game)}
    onClick=${() => game.act({ do: "initiative", order: [name] })}>${say("round.goes_first", { name })}<//>`;
  const buttons = [
    ...(kind === "initiative" ? teams.map(first) : []),
    ...teams.flatMap((team) => timely(game, team, onOpen, onOffer)),
  ];

  const tools = html`<${Button} kind="quiet" icon="edit" label=${say("correct_clock")} disabled=${game.waiting} onClick=${() => onOpen({ clock: true })} />
    ${
      usual &&
      !PANELLED.includes(kind) &&
      html`<${Button} kind=${kind === "done" && "primary"} disabled=${game.waiting} onClick=${() => game.act(usual.action)}>${usual.text}<//>`
    }`;
  return html`<${Card} title=${html`<small>${view.heading}</small><span role="status">${text}</span>`} class="clock" tools=${tools}>
    <ol class="phases">
      ${view.phases.map((each, at) => html`<li class=${at < now ? "past" : ""} aria-current=${at === now ? "step" : undefined}>${each.text}</li>`)}
    </ol>
    ${buttons.length > 0 && html`<div class="row fill timely">${buttons}</div>`}
  <//>`;
}
