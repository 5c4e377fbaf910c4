// One unit shoots at another.
import {
  Bars,
  Button,
  Card,
  capital,
  chance,
  Dialog,
  Fold,
  html,
  Problem,
  percent,
  Select,
  Stepper,
  Steps,
  Toggle,
  t,
  useState,
} from "../../../kit.js";
import { UnitPicker } from "../armies.js";
import { field, length, say } from "../words.js";
import { YesOrNo } from "./advice.js";
import { isRegiment, Lengths, Pad, Unapplied, usePlay, useSides, word } from "./play.js";

const SWITCHES = ["stand_and_shoot", "multiple_shots", "hill", "skirmishers", "large_target"];

function Outlook({ forecast: { answer, error, busy } }) {
  if (!answer?.odds || error) return null;
  const { casualties, panic_test } = answer.odds;
  return html`<div class="outlook" role="group" aria-label=${t("web.odds")} aria-busy=${busy}>
    <div><span>${word("any_casualty")} <b>${percent(1 - chance(casualties[0]))}</b></span></div>
    <div><span>${word("panics")} <b>${percent(panic_test.true)}</b></span></div>
  </div>`;
}

function Details({ shot, set, onClose }) {
  const { a, b, units, situation = {} } = shot;
  const bear = (name) => (value) => set({ situation: { ...situation, [name]: value } });
  const convert = (to, moved) =>
    set({ units: to, a: moved(a), b: moved(b), situation: { ...situation, distance: undefined } });
  return html`<${Dialog} light title=${word("details")} onClose=${onClose}>
    <div class="fields">
      <${Stepper} optional decimal label=${word("distance")} max=${500} value=${situation.distance}
        format=${(amount) => length(amount, units)} onChange=${bear("distance")} />
      <${Stepper} optional label=${word("shooters")} placeholder=${word("automatic")} min=${1} max=${a.models} value=${situation.shooters} onChange=${bear("shooters")} />
      <${Stepper} label=${word("hit_modifier")} min=${-9} max=${9} value=${situation.hit_modifier ?? 0} onChange=${bear("hit_modifier")} />
      ${SWITCHES.map((name) => html`<${Toggle} label=${word(`shot.${name}`)} value=${situation[name]} onChange=${bear(name)} />`)}
    </div>
    <${Lengths} units=${units} troops=${[a, b]} onChange=${convert} />
    <${Button} kind="primary" onClick=${onClose}>${say("army.done")}<//>
  <//>`;
}

export function Shooting() {
  const [shot, keep] = useSides("shot", [({ missile }) => missile, isRegiment]);
  const [detailed, setDetailed] = useState(false);
  const question = shot && {
    ask: "whfb.shoot",
    shooter: shot.a,
    target: shot.b,
    units: shot.units,
    situation: shot.situation,
  };
  const play = usePlay(question, "shots");
  if (!shot) return html`<p class="loading">${t("web.loading")}</p>`;
  const { a, b, units, situation = {}, swapped = false } = shot;
  const { answer } = play.ruling;
  const { odds } = play.forecast.answer ?? {};
  const set = (change) => keep({ ...shot, ...change });
  const bear = (change) => set({ situation: { ...situation, ...change } });
  const chip = (name, more) =>
    html`<${Button} pressed=${Boolean(situation[name])} onClick=${() => bear({ [name]: !situation[name], ...more })}>${word(`shot.${name}`)}<//>`;
  const covers = ["none", "soft", "hard"].map((value) => ({ value, label: word(`cover.${value}`) }));
  const swap = html`<${Button} kind="quiet" icon="swap" onClick=${() => set({ a: b, b: a, swapped: !swapped })}>${word("swap")}<//>`;
  return html`<div class="columns with-dice">
    <${Card} class="rolling">
      <${UnitPicker} key=${`a${swapped}`} at=${Number(swapped)} label=${word("shooter")} unit=${a} units=${units} path="shooter" onChange=${(unit) => set({ a: unit })} />
      <${UnitPicker} key=${`b${swapped}`} at=${Number(!swapped)} label=${word("target")} unit=${b} units=${units} path="target" onChange=${(unit) => set({ b: unit })} />
      <div class="chips">
        ${chip("moved")} ${chip("long_range", { distance: undefined })}
        <${Select} label=${word("cover")} value=${situation.cover ?? "none"} options=${covers} onChange=${(cover) => bear({ cover })} />
        <${Button} icon="more" label=${word("details")} onClick=${() => setDetailed(true)} />
      </div>
      <${Outlook} forecast=${play.forecast} />
      <${Pad} play=${play} other=${swap} onStart=${() => keep(shot)} />
      ${answer?.legal === false && swap}
      ${answer?.result?.panic_test && html`<h2>${capital(field("panic_test"))}</h2><${YesOrNo} name="panic" outcome="passed" question=${{ ask: "whfb.test", unit: b }} />`}
      <${Unapplied} answer=${answer} />
    <//>
    <${Card} title=${t("web.odds")}>
      <${Problem} error=${!play.ruling.error && play.forecast.error} />
      ${odds && html`<${Bars} label=${capital(field("casualties"))} odds=${odds.casualties} />`}
      <${Fold} title=${t("web.working")}><${Steps} steps=${answer?.steps} /><//>
    <//>
    ${detailed && html`<${Details} shot=${shot} set=${set} onClose=${() => setDetailed(false)} />`}
  </div>`;
}
