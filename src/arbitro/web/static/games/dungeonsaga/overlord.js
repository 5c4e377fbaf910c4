// The Overlord in a saved game: its commands and cards, and what the automatic one did.
import { Button, Card, Fold, html, Stepper, Tag, useState } from "../../kit.js";
import { say } from "./notation.js";
import { field } from "./profile.js";

export function Clock({ game: { view, state } }) {
  if (!view.goal) return null;
  const counts = {
    commands: state.turn === "overlord" ? view.commands_left : null,
    deck: state.deck,
    hand: state.hand || null,
  };
  return html`<div class="clock">
    <span>${view.goal}</span>
    ${Object.entries(counts).map(
      ([name, count]) =>
        count !== null &&
        html`<${Tag} tone=${name === "deck" && count <= 2 ? "bad" : "info"}>${say(`clock.${name}`, { count })}<//>`,
    )}
  </div>`;
}

export function PlayCard({ game, blocked }) {
  const [commands, setCommands] = useState();
  if (!game.now.can.card || game.state.turn !== "overlord") return null;
  const usual = game.state.tables.card_commands ?? game.view.board.stand_ins.card_commands.value;
  return html`<div class="fields">
    <${Stepper} label=${field("card_commands")} optional placeholder=${usual} value=${commands} onChange=${setCommands} />
    <${Button} disabled=${blocked} onClick=${() => game.act({ do: "card", commands })}>${say("play_card")}<//>
  </div>`;
}

/** Each command, why it was given, and how it went. */
export function Account({ account }) {
  return html`<${Card} class="slim account">
    <${Fold} title=${say("account")} open>
      ${account.map(({ command, reason, outcome }) =>
        outcome ? html`<p class="outcome">${outcome}</p>` : html`<p><b>${command}.</b> <small>${reason}</small></p>`,
      )}
    <//>
  <//>`;
}
