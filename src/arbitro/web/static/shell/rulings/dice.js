// What a ruling is waiting for: a handful of dice, or a decision.

import { useDraft } from "../base/drafts.js";
import { classes, html, useContext, useLayoutEffect, useRef, useState } from "../base/preact.js";
import { prefer, preference } from "../base/shared.js";
import { screenChanged } from "../base/taps.js";
import { capital, GameContext, t, valueName } from "../base/words.js";
import { fingerprint, meaningOf, withMore } from "../calls/asking.js";
import { Button } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { Tag } from "../widgets/layout.js";
import { OptionOdds } from "./odds.js";
import { CountPad, DicePad, OutcomePad, randomFaces, randomWord } from "./pad.js";
import { RuleLink } from "./rules.js";

/** The dice that tell these outcomes, as one handful of each roll. */
function toldDice(outcomes) {
  const handful = (roll) => [roll, [outcomes.flatMap(({ dice }) => dice[roll].flat())]];
  return Object.fromEntries(Object.keys(outcomes[0].dice).map(handful));
}

/** The faces entered so far for one handful. They outlast anything but its being sent from here. */
function useTray(about) {
  const [tray, keep] = useDraft("tray");
  return {
    faces: tray?.about === about ? tray.faces : [],
    setFaces: (faces) => keep({ about, faces }),
    empty: () => keep((last) => (last?.about === about ? undefined : last)),
  };
}

function Handful({ needs, within, disabled, onSupply }) {
  const { screen } = useContext(GameContext);
  const [way, setWay] = useState(preference("pad") ?? "outcomes");
  const { roll, count, handful = count, sides, outcomes, counts } = needs;
  const tray = useTray(fingerprint([within?.name, within?.dice?.[roll], meaningOf(needs)]));
  const other = way === "faces" ? "outcomes" : "faces";
  const swap = () => {
    prefer("pad", other);
    setWay(other);
  };
  const swapper =
    (outcomes || counts) && html`<${Button} class=${`to-${other}`} onClick=${swap}>${t(`web.pad.${other}`)}<//>`;
  const onThrow = async (faces) => {
    // With its misses first, a handful gets one re-roll offer.
    const thrown = count === 1 ? [...faces].sort((a, b) => a - b) : faces;
    if ((await onSupply({ dice: { [roll]: [thrown] } })) !== null) tray.empty();
  };
  const onRoll = () => onThrow(randomFaces(handful, sides));
  if (counts && way === "outcomes") {
    return html`<${CountPad} counts=${counts} dice=${count} disabled=${disabled}
      onTell=${(told) => onSupply({ dice: { [roll]: [told] } })} onRoll=${onRoll}>${swapper}<//>`;
  }
  if (outcomes && way === "outcomes") {
    return html`<${OutcomePad} outcomes=${outcomes} throws=${Math.floor(handful / count)} disabled=${disabled}
      onTell=${(told) => onSupply({ dice: toldDice(told) })} onRoll=${onRoll}>
      ${swapper}
    <//>`;
  }
  return html`<${DicePad} count=${handful} sides=${sides} disabled=${disabled} oddFirst=${screen.oddFirst?.(needs)}
    faces=${tray.faces} setFaces=${tray.setFaces} onThrow=${onThrow}>${swapper}<//>`;
}

function Option({ option, needs, title = option.text, offer, disabled, onSupply }) {
  const Shown = useContext(GameContext).screen.OptionOdds ?? OptionOdds;
  const best = option.value === needs.best;
  // The first option passes an offer over, and one tap does so for the whole handful.
  const choices = (option === needs.options[0] && needs.otherwise?.choices) || { [needs.choice]: [option.value] };
  return html`<button type="button" class=${classes("option", offer && "offer", best && "best")} disabled=${disabled}
    onClick=${() => onSupply({ choices })}>
    <span class="row spread">
      <b>${capital(title)}</b>${best && html`<${Tag} tone="good"><${Icon} name="star" />${t("web.best")}<//>`}
      ${offer && !best && "best" in needs && html`<${Tag}>${t("web.offer.worse")}<//>`}
    </span>
    ${option.odds && html`<${Shown} odds=${option.odds} needs=${needs} />`}
  </button>`;
}

/** Bare numbers are keys, as on the pad. */
function Options({ needs, disabled, onSupply }) {
  const key = ({ value, text }) =>
    html`<${Button} disabled=${disabled} onClick=${() => onSupply({ choices: { [needs.choice]: [value] } })}>${text}<//>`;
  const numbers = needs.options.filter(({ text, odds }) => !(odds || needs.otherwise) && /^\d+$/.test(text));
  const others = needs.options.filter((option) => !numbers.includes(option));
  return html`${numbers.length > 0 && html`<div class="counts">${numbers.map(key)}</div>`}
    ${others.length > 0 && html`<div class="options">${others.map((option) => html`<${Option} ...${{ option, needs, disabled, onSupply }} />`)}</div>`}`;
}

function Asked({ needs, within, disabled, onSupply }) {
  const { game } = useContext(GameContext);
  const given = { needs, disabled, onSupply };
  return html`
    <div class="row spread"><span class="eyebrow">${valueName(game, needs.by)}</span><${RuleLink} id=${needs.rule} /></div>
    <p role="status">${capital(needs.text)}</p>
    ${needs.roll ? html`<${Handful} within=${within} ...${given} />` : html`<${Options} ...${given} />`}`;
}

/** One tap passes over the whole handful, so that is what an offer is weighed against. */
function asTapped(needs) {
  if (!needs.otherwise?.odds) return needs;
  const { best, odds } = needs.otherwise;
  return { ...needs, best, options: [{ ...needs.options[0], odds }, ...needs.options.slice(1)] };
}

/** An offer that was passed over for this handful comes back only if taking it is now best. */
const isPassed = ({ again, best, options }) => again && (best ?? options[0].value) === options[0].value;

/** An offer that need not be answered: what follows it is asked at once, and answering that passes the offer over. */
function Offered({ needs, within, disabled, onSupply }) {
  const { game } = useContext(GameContext);
  const { choices, needs: next } = needs.otherwise;
  const title = `${valueName(game, needs.by)}: ${needs.text}`;
  const offer = (option) =>
    html`<${Option} offer title=${title} option=${option} needs=${needs} disabled=${disabled} onSupply=${onSupply} />`;
  return html`${!isPassed(needs) && needs.options.slice(1).map(offer)}
    <${Asked} needs=${next} within=${within} disabled=${disabled} onSupply=${(more) => onSupply(withMore({ choices }, more))} />`;
}

/**
 * An answer's `needs`. `onSupply` gets the `dice`, `choices` or `seed` to add. Give each new need a new `key`.
 * `focus` says that the player has just answered the need before it: the keyboard then moves here.
 * `within` is `{name, dice}`: what tells its ruling from others, and the dice given so far. Its children are buttons.
 */
export function Needs({ needs, within, disabled, focus, seated, onSupply, children }) {
  const box = useRef(null);
  const follows = needs.otherwise?.needs;
  const tapped = asTapped(needs);
  useLayoutEffect(screenChanged, []);
  useLayoutEffect(() => {
    if (!focus) return;
    (box.current.querySelector(".tray") ?? box.current).focus({ preventScroll: true });
    if (isPassed(tapped) && !follows) onSupply({ choices: needs.otherwise.choices });
  }, [focus]);
  return html`<div class="needs" ref=${box} tabindex="-1" aria-busy=${disabled}>
    <${follows ? Offered : Asked} needs=${tapped} within=${within} disabled=${disabled} onSupply=${onSupply} />
    <div class="row ways-out">
      ${
        !(seated && needs.choice) &&
        html`<${Button} kind="quiet" disabled=${disabled} onClick=${() => onSupply({ seed: randomWord() })}>
          ${t(seated ? "web.seats.roll_mine" : "web.roll_everything")}
        <//>`
      }
      ${children}
    </div>
  </div>`;
}
