// A fight's dice, sorted and paired off, and its odds.
import { Bar, Bars, Chance, chance, Die, html, Icon, t } from "../../kit.js";
import { say, word } from "./notation.js";

const ICONS = { hit: "star", blocked: "whfb", discarded: "close", unused: "minus" };
// In seconds: how long each pair waits for the one before it, and the most that they all take.
const BEAT = 0.22;
const LONGEST = 1.5;

export function Toll({ fight, style }) {
  return html`<p class=${fight.effect === "none" ? "toll" : "toll told"} style=${style}>
    ${say("toll", { count: fight.hits, damage: t(`dungeonsaga.damage.${fight.effect}`, { count: fight.wounds }) })}
  </p>`;
}

function Fight({ fight }) {
  const beat = Math.min(BEAT, LONGEST / fight.pairs.length);
  const after = (count) => ({ "--wait": `${count * beat}s` });
  return html`<section class="pairing" aria-label=${say("pairing", fight)}>
    <h3>${fight.free_strike && `${say("free_strike")} · `}${fight.attacker} → ${fight.defender}</h3>
    <ol>
      ${fight.pairs.map(
        (pair, at) => html`<li class=${pair.outcome} style=${after(at)}>
          <span class="attack"><${Die} face=${pair.attack} odd /></span>
          <${Icon} name=${ICONS[pair.outcome]} />
          <span class="defence"><${Die} face=${pair.defence} /></span>
          <small>${t(`dungeonsaga.outcome.${pair.outcome}`)}</small>
        </li>`,
      )}
    </ol>
    <${Toll} fight=${fight} style=${after(fight.pairs.length)} />
  </section>`;
}

export const Pairs = ({ fights = [] }) =>
  fights.map((fight) => html`<${Fight} key=${JSON.stringify(fight)} fight=${fight} />`);

const unless = (odds, value) => (odds[value] === "1" ? 0 : 1 - chance(odds[value]));

/** The chance that matters most: of opening a door, of harming the defender, or with no fight, of being wounded on the way. */
export function leadOf({ odds }) {
  if (odds.opened) return { label: say("opens"), of: odds.opened.true ?? "0" };
  if (!odds.effect) return { label: say("own_wound"), of: unless(odds.wounds_taken, "0") };
  const { wounded, bones, destroyed } = odds.effect;
  return { label: say("harm"), of: wounded && !bones && !destroyed ? wounded : unless(odds.effect, "none") };
}

/** The odds of a fight, or of a turn, which may have no fight. */
export function Chances({ odds, brief }) {
  const effects = ["bones", "destroyed"].filter((effect) => odds.effect?.[effect]);
  const risky = odds.free_strikes && odds.free_strikes["0"] !== "1";
  return html`
    ${(odds.effect || odds.opened) && html`<${Chance} ...${leadOf({ odds })} />`}
    ${effects.map((effect) => html`<${Bar} label=${word(effect)} of=${odds.effect[effect]} />`)}
    ${odds.target_status?.crippled && html`<${Bar} label=${word("crippled")} of=${odds.target_status.crippled} />`}
    ${risky && odds.wounds_taken["0"] !== "1" && html`<${Bar} label=${say("own_wound")} of=${unless(odds.wounds_taken, "0")} />`}
    ${risky && odds.status.standing !== "1" && html`<${Bar} label=${say("own_fall")} of=${unless(odds.status, "standing")} />`}
    ${odds.hits && !brief && html`<${Bars} label=${t("dungeonsaga.field.hits")} odds=${odds.hits} />`}`;
}
