// The pad of manoeuvres, and the list of orders that it builds.
import { Button, html, Stepper, t, useEffect, useState } from "../../kit.js";
import { bearing } from "./plane.js";
import { kindOf } from "./replay.js";
import { degrees, field, length, say } from "./words.js";

const WHEEL_STEP = 15;
// Strokes on a 24 by 24 grid.
const GLYPHS = {
  wheel_left: "M4 20h14M18 20A14 14 0 009 7M13 5L9 7l2 4",
  advance: "M5 21h14M12 17V4M7 9l5-5 5 5",
  wheel_right: "M20 20H6M6 20a14 14 0 019-13M11 5l4 2-2 4",
  turn_left: "M4 4h16v16H4zM16 12H8M11 9l-3 3 3 3",
  turn_about: "M4 4h16v16H4zM12 8v8M9 13l3 3 3-3",
  turn_right: "M4 4h16v16H4zM8 12h8M13 9l3 3-3 3",
  remove_rank: "M3 5h18M3 10h18M9 18h6",
  add_rank: "M6 4h12M6 9h12M9 17h6M12 14v6",
  reform: "M12 2l10 10-10 10L2 12zM9 12h6M12 9v6",
  march: "M6 12l6-6 6 6M6 19l6-6 6 6",
  take_back: "M9 5h11v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  clear: "M4 7h16M6 7l1 13h10l1-13M9 7V4h6v3",
};

function Key({ name, ...rest }) {
  return html`<${Button} class="key" ...${rest}>
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${GLYPHS[name]} /></svg>${say(`key.${name}`)}
  <//>`;
}

/** `now` is the unit after the orders so far, as the server last drew it, and `room` how far it can still advance. */
export function Pad({ orders, onChange, march, onMarch, now, room, busy }) {
  // A key that needs `now` waits for the answer that is on its way.
  const [waiting, setWaiting] = useState(null);
  const last = orders.at(-1) ?? {};
  const add = (order) => onChange([...orders, order]);
  const replace = (order) => onChange([...orders.slice(0, -1), order]);
  const wheel = (angle) => (last.wheel * angle > 0 ? replace({ wheel: last.wheel + angle }) : add({ wheel: angle }));
  const ranks = (change) => (last.ranks === change ? replace({ ranks: 2 * change }) : add({ ranks: change }));
  const advance = () => {
    // With no room, a step more gets the refusal that says why.
    const distance = room || 1;
    return last.advance >= 0
      ? replace({ advance: Number((last.advance + distance).toFixed(6)) })
      : add({ advance: distance });
  };
  const reform = () => add({ reform: { frontage: now.frontage, facing: bearing(Math.round(now.facing) + 90) } });
  useEffect(() => {
    if (!waiting || busy) return;
    setWaiting(null);
    if (now) ({ advance, reform })[waiting]();
  });
  return html`<div class="keys" role="group" aria-busy=${Boolean(waiting)} aria-label=${say("pad")}>
    <${Key} name="wheel_left" onClick=${() => wheel(-WHEEL_STEP)} />
    <${Key} name="advance" onClick=${() => setWaiting("advance")} />
    <${Key} name="wheel_right" onClick=${() => wheel(WHEEL_STEP)} />
    <${Key} name="march" pressed=${march} onClick=${() => onMarch(!march)} />
    <${Key} name="turn_left" onClick=${() => add({ turn: "left" })} />
    <${Key} name="turn_about" onClick=${() => add({ turn: "about" })} />
    <${Key} name="turn_right" onClick=${() => add({ turn: "right" })} />
    <${Key} name="take_back" kind="quiet" disabled=${!orders.length} onClick=${() => onChange(orders.slice(0, -1))} />
    <${Key} name="remove_rank" onClick=${() => ranks(-1)} />
    <${Key} name="reform" onClick=${() => setWaiting("reform")} />
    <${Key} name="add_rank" onClick=${() => ranks(1)} />
    <${Key} name="clear" kind="quiet" disabled=${!orders.length} onClick=${() => onChange([])} />
  </div>`;
}

function Amounts({ order, frame, models, units, onChange }) {
  const frontage = (value, set) =>
    html`<${Stepper} label=${field("frontage")} value=${value} min=${1} max=${models} onChange=${set} />`;
  const kind = kindOf(order);
  if (kind === "advance") {
    return html`<${Stepper} label=${say("distance")} value=${order.advance} max=${1000} step=${0.5}
      format=${(amount) => length(amount, units)} onChange=${(advance) => onChange({ advance })} />`;
  }
  if (kind === "wheel") {
    return html`<${Stepper} label=${say("angle")} value=${Math.abs(order.wheel)} min=${0.1} max=${360} step=${1}
      format=${degrees} onChange=${(angle) => onChange({ wheel: angle * Math.sign(order.wheel) })} />`;
  }
  if (!frame || kind === "turn") return null;
  if (kind === "ranks")
    return frontage(order.frontage ?? frame.frontage, (value) => onChange({ ...order, frontage: value }));
  const reform = (fields) => onChange({ reform: { ...order.reform, ...fields } });
  return html`${frontage(order.reform.frontage ?? frame.frontage, (value) => reform({ frontage: value }))}
    <${Stepper} label=${field("facing")} value=${order.reform.facing ?? frame.facing} min=${-360} max=${720} step=${15}
      format=${degrees} onChange=${(facing) => reform({ facing: bearing(facing) })} />`;
}

/** Each order with its cost, and the numbers that can be adjusted. `frames` stop at an order that fails. */
export function OrderList({ orders, frames, models, units, onChange }) {
  const row = (order, at) => {
    const frame = frames?.[at + 1];
    const text = frame?.text ?? field(kindOf(order));
    const change = (...others) => onChange([...orders.slice(0, at), ...others, ...orders.slice(at + 1)]);
    return html`<li class=${frame?.fails_after === undefined ? "" : "fails"}>
      <div class="order">
        <span>${text}</span><b>${frame ? length(frame.cost, units) : "–"}</b>
        <${Button} kind="quiet" icon="close" label=${say("remove_order", { number: at + 1 })} onClick=${() => change()} />
      </div>
      <div class="fields"><${Amounts} order=${order} frame=${frame} models=${models} units=${units} onChange=${change} /></div>
    </li>`;
  };
  return orders.length ? html`<ol class="orders" aria-label=${t("web-whfb.tab.orders")}>${orders.map(row)}</ol>` : null;
}
