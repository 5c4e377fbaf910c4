// The ruler: two taps, each on the ground or on a unit.
import { Button, html, Label, useAnswer, useBoard, useState } from "../../kit.js";
import { halfway, tidy } from "./plane.js";
import { Links } from "./scenery.js";
import { inches, say } from "./words.js";

/** While it is `out`, taps go to `touch`, with a point or a unit's name. A third begins again. */
export function useRuler(table) {
  const [ends, setEnds] = useState(null);
  const [a, b] = ends ?? [];
  const { answer, busy } = useAnswer(b ? { ask: "warpath.measure", table, a, b } : null);
  const out = ends !== null;
  const result = b && !busy ? answer?.result : null;
  const touch = (end) => setEnds([...(b ? [] : ends), Array.isArray(end) ? tidy(end) : end]);
  const button = html`<${Button} kind="quiet" icon="ruler" label=${say("ruler")} pressed=${out} onClick=${() => setEnds(out ? null : [])} />`;
  const reading =
    out &&
    html`<p class="muted" role="status">${result ? answer.steps[0].text : say(a ? "ruler_to" : "ruler_from")}</p>`;
  return { out, touch, button, reading, marks: out && html`<${Tape} ends=${ends} result=${result} />` };
}

function Tape({ ends, result }) {
  const radius = 4 * useBoard().pixel;
  return html`<g class="marks">
    ${ends.filter(Array.isArray).map(([x, y]) => html`<circle class="handle" cx=${x} cy=${y} r=${radius} />`)}
    ${result && html`<${Links} links=${result.lines} kind="route" /><${Label} class="cost" at=${halfway(result.lines[0])} size=${15}>${inches(result.distance)}<//>`}
  </g>`;
}
