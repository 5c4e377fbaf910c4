// The models, in words.
import { Card, html, Tag, t } from "../../kit.js";
import { say } from "./notation.js";

const Token = ({ model }) => html`<i class=${`token ${model.side}`} aria-hidden="true">${model.model}</i>`;

function numbers(entry) {
  const arms = ["shoot", "magic"].filter((name) => entry[name]);
  return [say("numbers", entry), ...arms.map((name) => t(`dungeonsaga.note.${name}`, { dice: entry[name] }))].join(
    " · ",
  );
}

export function Summary({ model, entry, plan, children }) {
  return html`<div class="summary">
    <${Token} model=${model} />
    <div>
      <b>${model.label}</b>
      <small>${plan || numbers(entry)}</small>
      ${!plan && model.notes.map((note) => html`<${Tag}>${note}<//> `)}
    </div>
    ${children}
  </div>`;
}

export function ModelList({ board, spent = [], onPick }) {
  const models = Object.values(board.models);
  if (!models.length) return null;
  return html`<${Card} title=${say("models")}>
    <ul class="models">
      ${models.map((model) => {
        const notes = [...model.place, ...model.notes, ...(spent.includes(model.model) ? [say("has_acted")] : [])];
        return html`<li key=${model.model}>
          <button type="button" class=${model.status === "standing" ? "summary" : "summary out"} onClick=${() => onPick(model)}>
            <${Token} model=${model} /><div><b>${model.label}</b><small>${notes.join(" · ")}</small></div>
          </button>
        </li>`;
      })}
    </ul>
  <//>`;
}
