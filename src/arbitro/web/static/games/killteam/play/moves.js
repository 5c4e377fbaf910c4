// The Movement phase: what the tapped models do, a charge, and the Reactions to it.
import { Button, Card, Fold, html, Stepper, Toggle, useState } from "../../../kit.js";
import { ChargeOrShoot } from "../advice.js";
import { Showing } from "../cards.js";
import { ChargeOdds, Inches } from "../phases.js";
import { binder, inUse, say } from "../profiles.js";
import { asItStands } from "./attack.js";
import { held, Names, OwnSwitches, Panel, Preview, send } from "./preview.js";

export function Move({ game, models, rerolls, onCharge, onDone }) {
  const [out_of_phase, setOutOfPhase] = useState(false);
  const [chosen, setChosen] = useState([]);
  const names = models.map((model) => model.name);
  // One Advance puts its abilities on all its models, so only those that they all have are offered.
  const has = (model, name) => model.switches.some((each) => each.name === name);
  const switches = models[0].switches.filter(
    ({ name, rolls }) => rolls.includes("move") && models.every((model) => has(model, name)),
  );
  const using = chosen.filter((name) => switches.some((each) => each.name === name));
  const [count, can] = [names.length, game.now.can];
  const button = (label, action, more) =>
    html`<${Button} disabled=${held(game)} onClick=${() => send(game, { ...action, models: names }, onDone)} ...${more}>${label}<//>`;
  const deed = (label, action, more) => button(say(label, { count }), { ...action, out_of_phase }, more);
  const inCombat = names.every((name) => can.fall_back?.includes(name));
  const reach = count === 1 && models[0].reach !== null ? ` ${models[0].reach}″` : "";
  return html`<${Card} class="moving">
    <div class="row fill">
      ${
        inCombat
          ? deed("round.falls_back", { do: "fall_back" }, { kind: "primary" })
          : html`${button(say("moves", { count }) + reach, { do: "move", out_of_phase }, { kind: "primary" })}
            ${deed("advances", { do: "move", advance: true }, using.length ? { disabled: true } : {})}
            ${button(undefined, { do: "advance", out_of_phase, rerolls, using }, { icon: "dice", label: say("round.roll_advance") })}
            ${deed("round.readies", { do: "ready" })}
            ${count === 1 && html`<${Button} disabled=${held(game)} onClick=${onCharge}>${say("round.charges")}<//>`}`
      }
      ${game.state.phase === "movement" && button(say("round.stays", { count }), { do: "pass" })}
    </div>
    ${!inCombat && html`<${OwnSwitches} model=${{ switches }} value=${using} onChange=${setChosen} />`}
    ${game.state.phase !== "movement" && html`<${Toggle} label=${say("field.out_of_phase")} value=${out_of_phase} onChange=${setOutOfPhase} />`}
  <//>`;
}

export function Charge({ game, attacker, target, enemies, rerolls, onDone }) {
  const [charge, setCharge] = useState({ using: [] });
  const [others, setOthers] = useState([]);
  const bind = binder(charge, setCharge);
  const friends = enemies.filter((model) => model.team.name !== attacker.team.name && model !== target);
  const named = { do: "charge", model: attacker.name, targets: [target.name, ...others], rerolls };
  const action = charge.distance && { ...charge, ...named };
  const rarer = [
    { ...bind("route"), optional: true, decimal: true },
    { ...bind("difficult", 0), decimal: true },
    { ...bind("modifier", 0), min: -9, max: 9 },
  ];
  const phase = bind("out_of_phase");
  const advice = {
    attacker: asItStands(attacker, rerolls),
    target: asItStands(target, rerolls),
    readings: game.state.readings,
  };
  return html`<${Panel} title=${say("round.charge_of", { model: attacker.name, targets: target.name })} onClose=${onDone}>
    <${Inches} ...${bind("distance")} />
    <${OwnSwitches} model=${{ switches: attacker.switches.filter(({ rolls }) => rolls.includes("charge")) }} value=${charge.using} onChange=${(using) => setCharge({ ...charge, using })} />
    <${Preview} game=${game} action=${action} foreseen=${action && { ...action, reactions: false }}
      label=${say("round.declare")} showOdds=${ChargeOdds} onDone=${onDone} />
    <${Fold} title=${html`<${Showing} title=${say("round.the_way")} words=${[...others, ...inUse([...rarer, phase])]} />`}>
      <div class="fields">
        <${Stepper} optional decimal ...${bind("distance")} />
        ${rarer.map((props) => html`<${Stepper} ...${props} />`)}<${Toggle} ...${phase} />
      </div>
      <${Names} title=${say("other_targets")} models=${friends} value=${others} onChange=${setOthers} />
    <//>
    <${ChargeOrShoot} attack=${advice} />
  <//>`;
}

export function Reactions({ game, rerolls, onOverwatch }) {
  const { model, targets, route } = game.state.charge;
  const { supports } = game.view.next;
  const [distance, setDistance] = useState(route);
  const deeds = {
    overwatch: (name) => onOverwatch(name, model),
    retreat: (name) => game.act({ do: "retreat", model: name }),
  };
  const row = ([name, can]) => html`<div class="row fill reaction" role="group" aria-label=${name}>
    <b>${name}</b>
    ${can.map((deed) => html`<${Button} disabled=${held(game)} onClick=${() => deeds[deed](name)}>${say(`round.${deed}`)}<//>`)}
  </div>`;
  const helper = (name) => html`<${Button} disabled=${held(game)} onClick=${() => deeds.overwatch(name)}>${name}<//>`;
  const helpers = (inches) => {
    const title = say("round.supporting", { inches });
    return html`<h3>${title}</h3>
      <div class="supporting" role="group" aria-label=${title}>
        ${Object.keys(supports)
          .filter((name) => supports[name] === inches)
          .map(helper)}
      </div>`;
  };
  return html`<${Panel} title=${say("round.charge_of", { model, targets })}>
    ${Object.entries(game.view.next.models)
      .filter(([name]) => !(name in supports))
      .map(row)}
    ${[...new Set(Object.values(supports))].map(helpers)}
    <${Preview} game=${game} action=${{ do: "roll_charge", distance, rerolls }} label=${say("round.roll_charge")} showOdds=${ChargeOdds} />
    <div class="fields"><${Stepper} decimal label=${say("round.distance_now")} value=${distance} onChange=${setDistance} /></div>
  <//>`;
}
