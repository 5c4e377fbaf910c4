// Shows the exact fractions that the server works out.
import { classes, createPortal, html, useContext, useLayoutEffect, useRef, useState } from "../base/preact.js";
import { capital, fieldName, GameContext, t, valueName } from "../base/words.js";

const SCALE = 10n ** 12n;
const LONGEST_FRACTION = 21;

/** A fraction such as `19/27` as a number. Only the impossible is 0, and only the certain is 1. */
export function chance(fraction = 0) {
  if (typeof fraction === "number") return fraction;
  const [top, bottom = 1n] = fraction.split("/").map(BigInt);
  return top === 0n ? 0 : Number((top * SCALE) / bottom || 1n) / Number(SCALE);
}

export function percent(fraction) {
  const value = chance(fraction);
  const tenths = Math.round(value * 1000);
  if (tenths === 0 && value > 0) return t("rulings.percent_under");
  if (tenths === 1000 && value < 1) return t("rulings.percent_over");
  return t("rulings.percent", { whole: Math.floor(tenths / 10), tenth: tenths % 10 });
}

const Track = ({ of }) => html`<span class="track"><i style=${{ width: `${chance(of) * 100}%` }} /></span>`;

/** The one chance that matters most, writ large. */
export function Chance({ label, of = "0" }) {
  const exact = typeof of === "string" && of.includes("/") && of.length <= LONGEST_FRACTION;
  return html`<div class="chance" role="status">
    <b>${percent(of)}</b><span>${label}${exact && html`<small>${of}</small>`}</span><${Track} of=${of} />
  </div>`;
}

export function Bar({ label, of = "0", strong }) {
  return html`<div class=${classes("bar", strong && "strong")} title=${of}>
    <span>${label}</span><${Track} of=${of} /><b>${percent(of)}</b>
  </div>`;
}

/** The chance of each value of one field. `name` words a value. */
export function Bars({ label, odds, name }) {
  const { game } = useContext(GameContext);
  const values = Object.keys(odds);
  // JavaScript puts an object's negative keys after the others.
  if (values.every((value) => /^-?\d+$/.test(value))) values.sort((a, b) => a - b);
  return html`<div class="bars" role="group" aria-label=${label}>
    ${label && html`<h3>${label}</h3>`}
    ${values.map((value) => html`<${Bar} label=${name ? name(value) : valueName(game, value)} of=${odds[value]} />`)}
  </div>`;
}

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isChances = (value) => Object.values(value).every((each) => typeof each === "string");
const isYesOrNo = (chances) => Object.keys(chances).every((value) => value === "true" || value === "false");

/** The fields of a result or of its odds, as `[label, value]`, with nested ones flattened. */
export function flatFields(game, data, { odds, only, within = "" }) {
  return (only ?? Object.keys(data))
    .filter((field) => field in data)
    .flatMap((field) => {
      const [label, value] = [within + capital(fieldName(game, field)), data[field]];
      if (Array.isArray(value) && value.length && value.every(isRecord)) {
        return value.flatMap((each, at) => flatFields(game, each, { odds, within: `${label} ${at + 1}: ` }));
      }
      const nested = isRecord(value) && !(odds && isChances(value));
      return nested ? flatFields(game, value, { odds, within: `${label}: ` }) : [[label, value]];
    });
}

/** An answer's `odds`, or just `fields` of them. A leading yes-or-no field is the headline. */
export function Odds({ odds, fields }) {
  const { game } = useContext(GameContext);
  return flatFields(game, odds, { odds: true, only: fields }).map(([label, chances], at) => {
    if (!isYesOrNo(chances)) return html`<${Bars} label=${label} odds=${chances} />`;
    return html`<${at ? Bar : Chance} label=${label} of=${chances.true} />`;
  });
}

/** The chance that leads some odds on the page, with its words: the first that is writ large, or else the first bar. */
function leadOf(odds) {
  const element = odds.querySelector(".chance") ?? odds.querySelector(".bar");
  const label = [
    element?.closest(".bars")?.getAttribute("aria-label"),
    element?.querySelector("span").firstChild?.textContent,
  ];
  return { element, figure: element?.querySelector(":scope > b").textContent, label: label.filter(Boolean).join(": ") };
}

/** Shows its children, some odds. While their leading chance is out of sight, it stays at the foot of the window with `tools`. */
export function Glance({ tools, busy, children }) {
  const odds = useRef(null);
  const [lead, setLead] = useState({});
  const [inSight, setInSight] = useState(true);
  useLayoutEffect(() => {
    const now = leadOf(odds.current);
    if (Object.keys(now).some((part) => now[part] !== lead[part])) setLead(now);
  });
  useLayoutEffect(() => {
    if (!lead.element) return undefined;
    const observer = new IntersectionObserver((seen) => setInSight(seen.at(-1).intersectionRatio > 0.9), {
      threshold: 0.9,
    });
    observer.observe(lead.element);
    return () => observer.disconnect();
  }, [lead.element]);
  const strip = html`<aside class=${classes("glance", busy && "busy")} hidden=${inSight} aria-label=${t("web.odds")}>
    <b>${lead.figure}</b><span>${lead.label}</span>${tools}
  </aside>`;
  return html`<div class="stack glanced" ref=${odds}>${children}</div>${lead.element && createPortal(strip, document.body)}`;
}

/** The odds that go with one option of a choice: those of the result's first field. */
export function OptionOdds({ odds }) {
  const { game } = useContext(GameContext);
  const [label, chances] = flatFields(game, odds, { odds: true })[0];
  if (isYesOrNo(chances)) return html`<${Bar} label=${label} of=${chances.true} />`;
  return html`<${Bars} label=${label} odds=${chances} />`;
}
