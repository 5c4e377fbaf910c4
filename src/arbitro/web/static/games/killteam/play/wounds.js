// The panels for wounds that come from no attack: a psychic power, a fall, dangerous ground, and any mortal wounds.
import { Button, Card, html, Select, Stepper, TextField, Toggle, useState } from "../../../kit.js";
import { WoundOdds } from "../aiming.js";
import { PowerOdds } from "../phases.js";
import { binder, say } from "../profiles.js";
import { MortalFields } from "../wounds.js";
import { held, OwnSwitches, Panel, Preview, send } from "./preview.js";

const woundOdds = (answer) => html`<${WoundOdds} answer=${answer} />`;
const [PSYBOLT, ANOTHER] = ["Psybolt", ""];
const USUAL_CHARGE = 6;

export function Power({ game, attacker, target, rerolls, onDone }) {
  const [power, setPower] = useState(
    target.team.name === attacker.team.name ? (attacker.powers[0] ?? ANOTHER) : PSYBOLT,
  );
  const [told, setTold] = useState({ using: [] });
  const [other, setOther] = useState({ power: say("round.another_power"), warp_charge: USUAL_CHARGE });
  const [situation, setSituation] = useState({});
  const [bind, bindOther, bindCover] = [
    binder(told, setTold),
    binder(other, setOther),
    binder(situation, setSituation),
  ];
  const options = [
    { value: PSYBOLT, label: say("round.psybolt") },
    ...attacker.powers,
    { value: ANOTHER, label: say("round.another_power") },
  ];
  const deny = (name) => html`<${Toggle} label=${say("round.denies", { name })} value=${told.deny === name}
    onChange=${(on) => setTold({ ...told, deny: on ? name : undefined })} />`;
  const named = power === ANOTHER ? other : { power };
  const action = { ...told, ...named, do: "psychic", psyker: attacker.name, target: target.name, situation, rerolls };
  return html`<${Panel} title=${say("versus", { attackers: attacker.name, targets: target.name })} onClose=${onDone}>
    <div class="fields">
      ${attacker.team.may_be_denied_by.map(deny)}
      ${power === PSYBOLT && html`<${Toggle} ...${bindCover("obscured")} /><${Toggle} ...${bindCover("near_cover")} />`}
    </div>
    <${OwnSwitches} model=${attacker} value=${told.using} onChange=${(using) => setTold({ ...told, using })} />
    <${Preview} game=${game} action=${action} showOdds=${PowerOdds} onDone=${onDone}
      label=${say("roll_with", { weapon: power === PSYBOLT ? say("round.psybolt") : named.power })} />
    <div class="fields">
      <${Select} label=${say("field.power")} value=${power} options=${options} onChange=${setPower} />
      ${power === ANOTHER && html`<${TextField} ...${bindOther("power")} label=${say("field.name")} /><${Stepper} ...${bindOther("warp_charge")} min=${2} max=${20} />`}
      <${Stepper} ...${bind("modifier", 0)} min=${-9} max=${9} /><${Toggle} ...${bind("out_of_phase")} />
    </div>
  <//>`;
}

export function Fall({ game, target, enemies, rerolls, onDone }) {
  const [fall, setFall] = useState({ height: 3 });
  const bind = binder(fall, setFall);
  const below = [
    { value: undefined, label: say("round.nobody") },
    ...enemies.filter((each) => each !== target).map((each) => each.name),
  ];
  return html`<${Panel} title=${target.name} onClose=${onDone}>
    <${Button} icon="dice" disabled=${held(game)} onClick=${() => send(game, { do: "dangerous", models: [target.name], rerolls }, onDone)}>
      ${say("round.dangerous")}
    <//>
    <div class="fields">
      <${Stepper} decimal ...${bind("height")} /><${Select} ...${bind("onto")} options=${below} />
      <${Toggle} ...${bind("jump")} /><${Toggle} ...${bind("edge")} />
    </div>
    <${Preview} game=${game} action=${{ ...fall, do: "fall", model: target.name, rerolls }} label=${say("round.roll_fall")}
      showOdds=${woundOdds} onDone=${onDone} />
  <//>`;
}

export const Blast = ({ game, models, rerolls, onDone }) => html`<${Card} class="moving">
  <${Button} kind="primary" icon="dice" disabled=${held(game)}
    onClick=${() => send(game, { do: "blast", models: models.map((model) => model.name), rerolls }, onDone)}>${say("roll")}<//>
<//>`;

export function Mortals({ game, blow, onBlow, attacker, target, rerolls, onDone }) {
  const action = target && { ...blow, do: "mortals", attacker: attacker?.name, target: target.name, rerolls };
  return html`<${Panel} title=${target ? say("mortals_on", { name: target.name }) : say("mortal_wounds")} onClose=${target && onDone}>
    <div class="fields">
      <${MortalFields} value=${blow} onChange=${onBlow} />
      ${blow.source === "psychic" && html`<${Toggle} ...${binder(blow, onBlow)("out_of_phase")} />`}
    </div>
    <${Preview} game=${game} action=${action} label=${say("roll")} onDone=${onDone} showOdds=${woundOdds} />
  <//>`;
}
