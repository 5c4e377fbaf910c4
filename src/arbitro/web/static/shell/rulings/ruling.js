// Shows an answer, and plays out a question with dice.

import { same } from "../base/drafts.js";
import { html, useContext, useLayoutEffect, useRef } from "../base/preact.js";
import { wouldActTwice } from "../base/taps.js";
import { capital, GameContext, t, valueName } from "../base/words.js";
import { meaningOf, useAnswer, useRuling, withMore } from "../calls/asking.js";
import { Button } from "../widgets/controls.js";
import { Card, Fold, Notice, Problem } from "../widgets/layout.js";
import { Needs } from "./dice.js";
import { flatFields, Glance, Odds } from "./odds.js";
import { RuleLink } from "./rules.js";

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

function StaleDice({ recover }) {
  return html`<${Notice}>
    ${t("web.stale_dice")} ${recover && html`<${Button} icon="undo" onClick=${recover}>${t("web.stale_dice.use")}<//>`}
  <//>`;
}

/**
 * A question with dice: its odds, which follow the dice as they fall, and its ruling.
 * `showOdds` and `showResult` replace the standard views; each gets the answer.
 */
export function Ruling({ question, name, fields, odds = true, showOdds, showResult }) {
  const ruling = useRuling(question, name);
  const { answer, error, busy, moves, asked } = ruling;
  const settled = answer && !answer.needs;
  // Once the dice have all fallen, the odds go back to what they were at the start.
  const { seed: _, ...thrown } = (settled ? question : ruling.question) ?? {};
  const forecast = useAnswer(odds && question && { ...thrown, mode: "odds" });
  const play = useRef(null);
  const supplied = useRef(null);
  const supply = (more) => {
    if (wouldActTwice()) return null;
    supplied.current = withMore(ruling.question, more);
    return ruling.supply(more);
  };
  if (!same(supplied.current, ruling.question)) supplied.current = null;
  const playing = Boolean(supplied.current) && !busy;
  const showPlay = () => play.current.scrollIntoView({ block: "nearest" });
  useLayoutEffect(() => {
    if (playing && !forecast.busy) showPlay();
  }, [playing, forecast.busy]);
  const refused = error || answer?.legal === false;
  const tools = html`
    <${Button} kind="quiet" icon="undo" label=${t("web.take_back")} onClick=${() => wouldActTwice() || ruling.back()} />
    <${Button} kind="quiet" onClick=${ruling.reset}>${t("web.roll_again")}<//>`;
  const chances = forecast.answer?.odds;
  const toPlay = html`<${Button} icon="dice" onClick=${showPlay}>${t(settled ? "web.to_the_result" : "web.to_the_dice")}<//>`;
  return html`
    ${
      odds &&
      !refused &&
      html`<${Card} title=${t(moves && !settled ? "web.odds_now" : "web.odds")} busy=${forecast.busy} class="odds">
        <${Problem} error=${forecast.error} />
        <${Glance} tools=${toPlay} busy=${forecast.busy}>
          ${chances && (showOdds ? showOdds(forecast.answer) : html`<${Odds} odds=${chances} fields=${fields} />`)}
        <//>
        <${Verdict} answer=${forecast.answer} />
      <//>`
    }
    <${Card} title=${t("web.ruling")} tools=${moves > 0 && tools} busy=${busy} class="ruling">
      <div class="stack in-play" ref=${play}>
        <${Problem} error=${error} />
        ${ruling.stale && html`<${StaleDice} recover=${ruling.recover} />`}
        ${answer?.headlines && html`<p role="status"><${Headlines} answer=${answer} /></p>`}
        ${
          answer?.needs &&
          html`<${Needs} key=${JSON.stringify([asked.dice, asked.choices, meaningOf(answer.needs)])} needs=${answer.needs}
            within=${{ name, dice: asked.dice }} disabled=${busy} focus=${playing} onSupply=${supply} />`
        }
        ${answer?.result && (showResult ? showResult(answer) : html`<${Result} result=${answer.result} fields=${fields} />`)}
      </div>
      <${Working} answer=${answer} />
    <//>`;
}
