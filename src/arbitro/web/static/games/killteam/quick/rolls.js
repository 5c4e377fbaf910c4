// Quick rulings on a charge and on a psychic test.
import { Card, html, Ruling, Stepper, Toggle, useLinked } from "../../../kit.js";
import { Need } from "../editor.js";
import { ChargeOdds, Inches, PowerOdds } from "../phases.js";
import { binder, say } from "../profiles.js";

// The headlines say it all.
const nothing = () => null;

export function Charge() {
  const [charge, setCharge] = useLinked("charge", { distance: 7 });
  const bind = binder(charge, setCharge);
  return html`<div class="columns">
    <${Card} title=${say("tab.charge")}>
      <${Inches} ...${bind("distance")} />
      <div class="fields">
        <${Stepper} optional decimal ...${bind("route")} /><${Stepper} ...${bind("modifier", 0)} min=${-9} max=${9} />
        <${Toggle} ...${bind("reroll_failed")} /><${Toggle} ...${bind("reroll")} />
      </div>
    <//>
    <div class="stack">
      <${Ruling} name="charge_dice" question=${{ ...charge, ask: "killteam.charge" }} showOdds=${ChargeOdds} showResult=${nothing} />
    </div>
  </div>`;
}

function Body({ title, value, onChange }) {
  const bind = binder(value, onChange);
  return html`<div role="group" aria-label=${title} class="stack">
    <h3>${title}</h3>
    <div class="fields">
      <${Stepper} ...${bind("wounds")} label=${say("field.wounds_left")} min=${1} />
      <${Stepper} ...${bind("flesh_wounds", 0)} max=${3} />
      <${Need} ...${bind("ignore_wounds")} /><${Toggle} ...${bind("reroll")} />
    </div>
  </div>`;
}

export function Psychic() {
  const [power, setPower] = useLinked("psychic", { psyker: { wounds: 1 }, target: { wounds: 1 }, situation: {} });
  const bind = binder(power, setPower);
  const bindCover = binder(power.situation, (situation) => setPower({ ...power, situation }));
  const side = (name) => ({ value: power[name], onChange: (next) => setPower({ ...power, [name]: next }) });
  return html`<div class="columns">
    <${Card} title=${say("round.psybolt")}>
      <div class="fields">
        <${Toggle} ...${bind("deny")} /><${Stepper} ...${bind("modifier", 0)} min=${-9} max=${9} />
        <${Toggle} ...${bindCover("obscured")} /><${Toggle} ...${bindCover("near_cover")} />
      </div>
      <${Body} title=${say("round.psyker")} ...${side("psyker")} /><${Body} title=${say("target")} ...${side("target")} />
    <//>
    <div class="stack">
      <${Ruling} name="psychic_dice" question=${{ ...power, ask: "killteam.psychic" }} showOdds=${PowerOdds} showResult=${nothing} />
    </div>
  </div>`;
}
