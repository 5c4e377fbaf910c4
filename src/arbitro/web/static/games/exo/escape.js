// The chance of escaping, from a question with two pilots or with a game's state.
import { Bar, Button, Chance, Glance, html, Notice, Problem, t, useAnswer, useState, Working } from "../../kit.js";
import { capital } from "./words.js";

// Enough for four chasers in open space.
const PATIENT = 10;

export function Escape({ question, glance }) {
  const [insistedOn, insist] = useState(null);
  const patient = insistedOn === JSON.stringify(question);
  const { answer, error, busy, asked } = useAnswer(patient ? { ...question, effort: PATIENT } : question);
  const { result } = answer ?? {};
  const isBest = (each) => each.stance === result.stance && each.offensive === result.offensive;
  const lead =
    result && html`<${Chance} label=${t("web-exo.escape.within", { count: asked.turns })} of=${result.chance} />`;
  return html`<div class="stack" aria-busy=${busy}>
    ${!busy && html`<${Problem} error=${error} />`}
    ${error?.field === "effort" && !patient && html`<${Button} onClick=${() => insist(JSON.stringify(question))}>${t("web-exo.escape.insist")}<//>`}
    ${
      result &&
      html`${glance ? html`<${Glance} busy=${busy}>${lead}<//>` : lead}
        ${answer.steps.map(({ rule, text }) => rule === "EX-13" && html`<${Notice}>${text}<//>`)}
        <${Notice} tone="good">${t("web-exo.escape.best")} <b>${answer.stances.find(isBest).text}</b><//>
        ${answer.chasers.length > 1 && html`<p class="muted">${t("web-exo.escape.chasers")}: ${answer.chasers.map((each) => `${each.name}, ${each.text}`).join("; ")}</p>`}
        <div class="bars" role="group" aria-label=${t("web-exo.escape.stances")}>
          <h3>${t("web-exo.escape.stances")}</h3>
          ${answer.stances.map((each) => html`<${Bar} label=${capital(each.text)} of=${each.chance} strong=${isBest(each)} />`)}
        </div>
        <div class="bars" role="group" aria-label=${t("web-exo.escape.by_turn")}>
          <h3>${t("web-exo.escape.by_turn")}</h3>
          ${answer.by_turn.map((each, at) => html`<${Bar} label=${t("web-exo.turns", { count: at + 1 })} of=${each} />`)}
        </div>`
    }
    <${Working} answer=${answer} folded />
  </div>`;
}
