// Shows an answer, and plays out a question with dice.
import { useAnswer, useRuling } from "./asking.js";
import { Button } from "./controls.js";
import { Needs } from "./dice.js";
import { Card, Fold, Notice, Problem } from "./layout.js";
import { flatFields, Odds } from "./odds.js";
import { html, useContext, useRef } from "./preact.js";
import { RuleLink } from "./rules.js";
import { capital, GameContext, t, valueName } from "./words.js";

export function Steps({ steps }) {
  if (!steps?.length) return null;
  return html`<ol class="steps">
    ${steps.map((step) => html`<li><${RuleLink} id=${step.rule} /><span>${step.text}</span></li>`)}
  </ol>`;
}

const links = (ids) => ids.map((id) => html` <${RuleLink} id=${id} />`);

/** Says that an answer is illegal, or that it rests on stand-ins; otherwise nothing. */
export function Verdict({ answer }) {
  if (!answer) return null;
  return html`
    ${answer.legal === false && html`<${Notice} tone="bad"><b>${t("web.illegal")}</b>${links(answer.broken)}<//>`}
    ${answer.assumed?.length > 0 && html`<${Notice} tone="warning">${t("web.assumed")}${links(answer.assumed)}<//>`}`;
}

/** An answer's verdict and steps. With `folded`, the steps of a legal answer are a tap away. */
export function Working({ answer, folded }) {
  if (!answer) return null;
  const steps = html`<${Steps} steps=${answer.steps} />`;
  return html`<${Verdict} answer=${answer} />
    ${folded && answer.legal && answer.steps.length ? html`<${Fold} title=${t("web.working")}>${steps}<//>` : steps}`;
}

/** The few words of an answer that every player must see. */
export function Headlines({ answer }) {
  if (!answer?.headlines?.length) return null;
  return html`<span class="headlines">${answer.headlines.map((text) => html`<b>${capital(text)}</b>`)}</span>`;
}

/** An answer's `result`, or just `fields` of it. */
export function Result({ result, fields }) {
  const { game } = useContext(GameContext);
  return html`<dl class="result">
    ${flatFields(game, result, { only: fields }).map(
      ([label, value]) => html`<div><dt>${label}</dt><dd>${valueName(game, value)}</dd></div>`,
    )}
  </dl>`;
}

/**
 * A question with dice: its odds, which follow the dice as they fall, and its ruling.
 * `showOdds` and `showResult` replace the standard views; each gets the answer.
 */
export function Ruling({ question, name, fields, odds = true, showOdds, showResult }) {
  const ruling = useRuling(question, name);
  const { answer, error, busy, moves } = ruling;
  const settled = answer && !answer.needs;
  // Once the dice have all fallen, the odds go back to what they were at the start.
  const { seed: _, ...thrown } = (settled ? question : ruling.question) ?? {};
  const forecast = useAnswer(odds && question && { ...thrown, mode: "odds" });
  const playing = useRef(null);
  const supply = (more) => {
    playing.current = moves + 1;
    ruling.supply(more);
  };
  const refused = error || answer?.legal === false;
  const tools = html`
    <${Button} kind="quiet" icon="undo" label=${t("web.take_back")} onClick=${ruling.back} />
    <${Button} kind="quiet" onClick=${ruling.reset}>${t("web.roll_again")}<//>`;
  const chances = forecast.answer?.odds;
  return html`
    ${
      odds &&
      !refused &&
      html`<${Card} title=${t(moves && !settled ? "web.odds_now" : "web.odds")} busy=${forecast.busy} class="odds">
        <${Problem} error=${forecast.error} />
        ${chances && (showOdds ? showOdds(forecast.answer) : html`<${Odds} odds=${chances} fields=${fields} />`)}
        <${Verdict} answer=${forecast.answer} />
      <//>`
    }
    <${Card} title=${t("web.ruling")} tools=${moves > 0 && tools} busy=${busy} class="ruling">
      <${Problem} error=${error} />
      <${Headlines} answer=${answer} />
      ${
        answer?.needs &&
        html`<${Needs} key=${JSON.stringify(ruling.asked)} needs=${answer.needs} disabled=${busy}
          focus=${playing.current === moves && !busy} onSupply=${supply} />`
      }
      ${answer?.result && (showResult ? showResult(answer) : html`<${Result} result=${answer.result} fields=${fields} />`)}
      <${Working} answer=${answer} />
    <//>`;
}
