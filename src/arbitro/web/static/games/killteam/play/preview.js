// What the panels of a saved game share: the button that starts an action, with its odds, and lists of names to tick.
import { Button, Card, html, Notice, Problem, Toggle, usePreview, Working } from "../../../kit.js";
import { say, toggled } from "../profiles.js";

export const held = (game) => game.busy || Boolean(game.waiting);

/** Sends an action, and calls `onDone` if the rules allow it. */
export const send = async (game, action, onDone) => (await game.act(action))?.legal && onDone?.();

/** The button that starts an action, and what it would do: the odds are those of `foreseen`, if it is given. */
export function Preview({ game, action, foreseen = action, stale, showOdds, label, onDone }) {
  const { answer, error, busy } = usePreview(game, game.waiting ? null : foreseen);
  return html`<div class="stack preview" aria-busy=${busy}>
    <${Button} kind="primary" icon="dice" onClick=${() => send(game, action, onDone)}
      disabled=${!action || stale || held(game) || answer?.legal === false}>${label}<//>
    <${Problem} error=${error} />
    ${answer?.notices?.map((text) => html`<${Notice} tone="warning">${text}<//>`)}
    ${answer?.odds && showOdds(answer)}
    <${Working} answer=${answer} folded=${Boolean(answer?.odds)} />
  </div>`;
}

export function Panel({ title, busy, onClose, children }) {
  const close =
    onClose && html`<${Button} kind="quiet" icon="close" label=${say("other_models")} onClick=${onClose} />`;
  return html`<${Card} title=${title} tools=${close} busy=${busy} class="panel">${children}<//>`;
}

export function Names({ title, models, value, small, onChange }) {
  if (!models.length) return null;
  return html`<h3>${title}</h3>
    <div class=${small ? "situation several" : "fields"}>
      ${models.map(
        ({ name }) =>
          html`<${Toggle} label=${name} value=${value.includes(name)} onChange=${() => onChange(toggled(value, name))} />`,
      )}
    </div>`;
}

/** The props of a switch for an ability, as the view describes it. An aura goes by those who give it. */
export function switchFor({ text, does, cost, given_by }) {
  const price = cost ? [say("points", { count: cost })] : [];
  return { label: given_by.length ? `${given_by.join(", ")}: ${text}` : text, hint: [...price, ...does].join(". ") };
}

/** The abilities that a model can switch on for one roll. `value` names those that are on. */
export const OwnSwitches = ({ model, value, onChange }) =>
  model.switches.map(
    (each) => html`<${Toggle} ...${switchFor(each)} value=${value.includes(each.name)}
      onChange=${() => onChange(toggled(value, each.name))} />`,
  );
