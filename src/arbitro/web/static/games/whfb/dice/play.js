// What the quick rulings with dice share: their two units, and the pad that plays them out.
import {
  ask,
  Button,
  capital,
  Headlines,
  html,
  Needs,
  Notice,
  Problem,
  Segmented,
  t,
  useAnswer,
  useLinked,
  useRuling,
  Verdict,
  wouldActTwice,
} from "../../../kit.js";
import { troopOf, useArmy } from "../armies.js";
import { say } from "../words.js";

export const word = (id, values) => say(`dice.${id}`, values);

/**
 * A ruling's input, kept in the link. Until it is first changed, `a` and `b` are from the two armies, each the first
 * unit that its `suits` accepts. It is null while they load.
 */
export function useSides(name, suits) {
  const [kept, keep] = useLinked(name, null);
  const armies = [useArmy(0)[0], useArmy(1)[0]];
  if (kept || !armies.every(Boolean)) return [kept, keep];
  const units = armies[0].lengths;
  const [a, b] = armies.map((army, at) => troopOf(army, Math.max(0, army.units.findIndex(suits[at])), units));
  return [{ a, b, units }, keep];
}

export const isRegiment = ({ character }) => !character;

/** Centimetres or inches. `onChange` gets the new `units`, and a function that gives a troop its Movement in them. */
export function Lengths({ units, troops, onChange }) {
  const change = async (to) => {
    const moves = {};
    for (const { move } of troops.filter((troop) => troop.move)) {
      const { converted } = await ask({ ask: "whfb.convert", units, to, unit: { models: 1, frontage: 1, move } });
      moves[move] = converted.unit.move;
    }
    onChange(to, (troop) => ({ ...troop, move: moves[troop.move] }));
  };
  const options = ["cm", "in"].map((value) => ({ value, label: t(`whfb.value.${value}`) }));
  return html`<${Segmented} label=${say("units")} value=${units} options=${options} onChange=${change} />`;
}

/** A question's ruling, and the `forecast` that follows its dice. Once they have all fallen, it is that of the start. */
export function usePlay(question, name) {
  const ruling = useRuling(question, name);
  const settled = ruling.answer && !ruling.answer.needs;
  const { seed: _, ...thrown } = (settled ? question : ruling.question) ?? {};
  return { ruling, name, forecast: useAnswer(question && { ...thrown, mode: "odds" }) };
}

/** The items and rules that an answer leaves out. */
export function Unapplied({ answer }) {
  if (!answer?.unapplied?.length) return null;
  const names = answer.unapplied.flatMap((each) => each.names).join(", ");
  return html`<${Notice} tone="warning">${capital(word("unapplied", { names }))}<//>`;
}

/** The dice that a ruling needs, or else its result, which is its children. `onStart` comes before the first dice. */
export function Pad({ play: { ruling, name }, onStart, other, children }) {
  const { answer, error, busy, moves, asked } = ruling;
  const supply = (more) => {
    if (wouldActTwice()) return null;
    if (!moves) onStart?.();
    return ruling.supply(more);
  };
  const back = html`<${Button} kind="quiet" icon="undo" label=${t("web.take_back")} onClick=${() => wouldActTwice() || ruling.back()} />`;
  if (error) return html`<${Problem} error=${error} />`;
  if (answer?.legal === false) return html`<${Verdict} answer=${answer} /><p>${answer.steps.at(-1).text}</p>`;
  if (answer?.needs) {
    return html`<${Needs} key=${JSON.stringify([asked.dice, asked.choices, answer.needs.roll, answer.needs.count])} needs=${answer.needs}
      within=${{ name, dice: asked.dice }} disabled=${busy} focus=${moves > 0 && !busy} onSupply=${supply}>
      ${moves ? back : other}
    <//>`;
  }
  if (!answer) return html`<p class="loading">${t("web.loading")}</p>`;
  return html`<div class="stack settled" aria-busy=${busy}>
    <p role="status"><${Headlines} answer=${answer} /></p>
    ${children}
    <div class="row">
      ${moves ? html`${back}<${Button} onClick=${ruling.reset}>${t("web.roll_again")}<//>` : other}
    </div>
  </div>`;
}
