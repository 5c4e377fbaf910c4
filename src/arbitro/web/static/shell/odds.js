// Shows the exact fractions that the server works out.
import { classes, createPortal, html, useContext, useLayoutEffect, useState } from "./preact.js";
import { capital, fieldName, GameContext, t, valueName } from "./words.js";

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

/** The one chance that stands for these odds, as `{label, of}`: the first field's, at its likeliest value. */
export function leadOf(game, odds, fields) {
  const [label, chances] = flatFields(game, odds, { odds: true, only: fields })[0];
  if (isYesOrNo(chances)) return { label, of: chances.true };
  const [value, of] = Object.entries(chances).sort(([, a], [, b]) => chance(b) - chance(a))[0];
  return { label: `${label}: ${valueName(game, value)}`, of };
}

/** Keeps one chance at the foot of the window while the element in the ref `beside`, which shows it, is out of sight. */
export function Glance({ beside, label, of = "0", busy, children }) {
  const [inSight, setInSight] = useState(true);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((seen) => setInSight(seen.at(-1).isIntersecting), {
      rootMargin: "-60px 0px -130px",
    });
    observer.observe(beside.current);
    return () => observer.disconnect();
  }, []);
  return createPortal(
    html`<aside class=${classes("glance", busy && "busy")} hidden=${inSight} aria-label=${t("web.odds")}>
      <b>${percent(of)}</b><span>${label}</span>${children}
    </aside>`,
    document.body,
  );
}

/** The odds that go with one option of a choice: those of the result's first field. */
export function OptionOdds({ odds }) {
  const { game } = useContext(GameContext);
  const [label, chances] = flatFields(game, odds, { odds: true })[0];
  if (isYesOrNo(chances)) return html`<${Bar} label=${label} of=${chances.true} />`;
  return html`<${Bars} label=${label} odds=${chances} />`;
}
