// Every weapon of one team against every model of another.
import { Button, Card, chance, html, Problem, percent, useAnswer, Working } from "../../kit.js";
import { Modifiers, Situation } from "./aiming.js";
import { EFFORT, say, sheetsOf } from "./profiles.js";
import { Value } from "./value.js";

// From here up a cell is dark, and its figure light.
const DARK = 0.55;

function Cell({ of }) {
  const value = chance(of);
  const heat = `${Math.round(value < DARK ? value * 90 : 80 + value * 20)}%`;
  return html`<td class=${value < DARK ? "" : "hot"} style=${{ "--heat": heat }} title=${of}>${percent(of)}</td>`;
}

export function HeatMap({ attackers, targets, files, readings, situation, onSituation, onSwap }) {
  const army = ({ name, catalogue, models }) => ({ name, catalogue, models: sheetsOf(models) });
  const question = {
    ask: "killteam.matrix",
    attackers: army(attackers),
    targets: army(targets),
    situation,
    readings,
    csv: true,
    effort: EFFORT,
  };
  const { answer, asked = question, error, busy } = useAnswer(question);
  const result = answer?.result;
  const title = say("versus", { attackers: asked.attackers.name, targets: asked.targets.name });
  const tools = html`<${Button} kind="quiet" icon="swap" label=${say("swap")} onClick=${onSwap} />
    ${
      answer?.csv &&
      html`<${Button} kind="quiet" icon="download" label=${say("csv")} download="killteam.csv"
        href=${`data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${answer.csv}`)}`} />`
    }`;
  return html`<${Card} title=${title} tools=${tools} busy=${busy}>
    <${Situation} value=${situation} onChange=${onSituation} />
    <${Modifiers} value=${situation} onChange=${onSituation} />
    <${Value} army=${attackers} files=${files} enemy=${targets} situation=${situation} readings=${readings} />
    <${Problem} error=${error} />
    ${
      result &&
      html`<h3>${say("heat_heading")}</h3>
      <div class="scroller heat" tabindex="0" role="group" aria-label=${title}>
        <table>
          <thead>
            <tr><th scope="col">${say("field.weapon")}</th>${result.targets.map((each) => html`<th scope="col">${each.model}</th>`)}</tr>
          </thead>
          <tbody>
            ${result.weapons.map(
              (row, at) => html`<tr>
                <th scope="row">${row.copies > 1 && `${row.copies} × `}${row.weapon}<small>${row.model}</small></th>
                ${result.out_of_action[at].map((of) => html`<${Cell} of=${of} />`)}
              </tr>`,
            )}
          </tbody>
        </table>
      </div>`
    }
    <${Working} answer=${answer} />
  <//>`;
}
