// Giving orders with no map: the players measure, and are asked only for what a rule needs.
import {
  Button,
  Card,
  Fold,
  html,
  Notice,
  Problem,
  Segmented,
  Stepper,
  Steps,
  Toggle,
  useEffect,
  usePreview,
  useRef,
  Verdict,
} from "../../kit.js";
import { Attack, Distance, OtherTests, PassOrFail } from "./attacks.js";
import { LossesPanel, Roster, Targets } from "./panels.js";
import { strength, transports } from "./plane.js";
import { inches, say } from "./words.js";

function modesOf(unit, status) {
  const free = status.may_move && !unit.suppression;
  const shoots = status.may_shoot && status.bands.length > 0 && (free || !status.may_move);
  const allowed = {
    move: free,
    charge: free && status.allowances.charge !== null && !unit.inside,
    shoot: shoots,
    fight: Boolean(unit.hit),
    losses: true,
  };
  return Object.entries(allowed).map(([value, may]) => ({ value, label: say(`mode.${value}`), disabled: !may }));
}

/** An order with no dice, and its ruling before it is given. */
function Checked({ game, action, label, give }) {
  const { answer, error, busy } = usePreview(game, action);
  const refused = answer?.legal === false;
  return html`<${Problem} error=${error} />
    ${refused && html`<${Verdict} answer=${answer} /><${Steps} steps=${answer.steps.slice(-answer.broken.length)} />`}
    <${Button} kind="primary" icon="check" disabled=${busy || !answer?.legal || game.busy} onClick=${() => give(action)}>${label}<//>`;
}

function Moves({ game, unit, allowances, boarding, draft, change, give }) {
  const { jump, distance, difficult, obstacle, building, order = "move" } = draft;
  const button = (label, action, disabled) =>
    html`<${Button} disabled=${disabled || game.busy} onClick=${() => give(action)}>${label}<//>`;
  const halt = button(say("halt"), { do: "halt" });
  if (unit.inside)
    return html`<div class="row fill">${halt}${button(say("leave", { name: unit.inside }), { do: "leave" })}</div>`;
  const go = (pace) =>
    button(
      `${say(`mode.${pace}`)} ${inches(allowances[pace] ?? 0)}`,
      { do: "move", order: pace, jump },
      allowances[pace] === null,
    );
  const paces = ["move", "double"].map((value) => ({ value, label: say(`mode.${value}`) }));
  const pace = html`<${Segmented} label=${say("order")} hideLabel value=${order} options=${paces} onChange=${(next) => change({ order: next })} />`;
  const length = (name, label) =>
    html`<${Stepper} label=${say(label)} value=${draft[name]} optional decimal max=${3000} onChange=${(value) => change({ [name]: value })} />`;
  const board = ({ name }) =>
    html`<${Button} pressed=${building === name} onClick=${() => change({ building: building === name ? undefined : name, distance: undefined })}>${say("enter", { name })}<//>`;
  const check = (action, label) =>
    distance !== undefined &&
    html`<${Checked} game=${game} action=${{ unit: unit.name, order, distance, ...action }} label=${say(label)} give=${give} />`;
  return html`<div class="row fill">${halt}${go("move")}${go("double")}</div>
    <div class="row">${transports(game.state.table, unit).map(board)}</div>
    ${
      building
        ? html`${pace}
          <${Distance} label=${say("from_the_hull")} bands=${[boarding[order]]} value=${distance} onChange=${(next) => change({ distance: next })} />
          ${check({ do: "enter", building }, "do.enter")}`
        : html`<${Fold} lazy title=${say("check_a_move")}>
          ${pace}
          <div class="fields">${length("distance", "moved")}${length("difficult", "of_it_difficult")}</div>
          <${Toggle} label=${say("over_an_obstacle")} value=${obstacle} onChange=${(next) => change({ obstacle: next })} />
          ${check({ do: "move", jump, difficult, obstacle }, "do.move")}
        <//>`
    }`;
}

function Charge({ game, unit, allowances, draft, change, give }) {
  const { target, distance, hindered, jump } = draft;
  const action = { do: "charge", unit: unit.name, target, distance, hindered, jump };
  return html`<${Distance} label=${say("charge_distance")} bands=${[allowances.charge]} value=${distance} onChange=${(next) => change({ distance: next })} />
    ${!jump && html`<${Toggle} label=${say("hindered")} value=${hindered} onChange=${(next) => change({ hindered: next })} />`}
    ${distance !== undefined && html`<${Checked} game=${game} action=${action} label=${say("do.charge")} give=${give} />`}`;
}

function Orders({ game, unit, status, draft: kept, setDraft }) {
  const modes = modesOf(unit, status);
  const open = modes.filter(({ disabled }) => !disabled).map(({ value }) => value);
  const next =
    status.foe && open.includes("fight") && !status.may_move ? "fight" : open.find((mode) => mode !== "fight");
  const mode = open.includes(kept.mode) ? kept.mode : next;
  const enemies = game.state.table.units.filter((each) => each.side !== unit.side && !each.inside);
  const usual = (mode === "fight" && status.foe) || (enemies.length === 1 ? enemies[0].name : undefined);
  const fresh = mode === kept.mode ? kept : { unit: unit.name, jump: kept.jump };
  const draft = { ...fresh, mode, target: enemies.some(({ name }) => name === fresh.target) ? fresh.target : usual };
  const change = (fields) => setDraft({ ...draft, ...fields });
  // A unit that can go on to shoot or to fight stays in hand.
  const give = async (action) => {
    const answer = await game.act({ ...action, unit: unit.name });
    const goesOn = action.do === "charge" || (answer?.result?.may_shoot && status.bands.length > 0);
    if (answer?.legal) setDraft(goesOn ? { unit: unit.name } : {});
  };
  const shared = { game, unit, draft, change, give, allowances: draft.jump ? status.jumping : status.allowances };
  const mustRecover = unit.suppression > 0 && status.may_move;
  const aimed = ["charge", "shoot", "fight"].includes(mode);
  const card = useRef(null);
  useEffect(() => card.current?.scrollIntoView({ block: "start" }), [unit.name]);
  return html`<div ref=${card}><${Card} class="orders">
    <div class="row spread picked">
      <h3 aria-level="2">${unit.name} <span class="muted">×${strength(unit)}</span></h3>
      <${Button} kind="quiet" icon="close" label=${say("drop")} onClick=${() => setDraft({})} />
    </div>
    ${mustRecover && html`<${PassOrFail} game=${game} unit=${unit} kind="recover" />`}
    <${Segmented} label=${say("order")} hideLabel value=${mode} options=${modes} onChange=${(value) => setDraft({ unit: unit.name, mode: value, jump: draft.jump })} />
    ${["move", "charge"].includes(mode) && status.jumping.move !== null && html`<${Toggle} label=${say("jump")} value=${draft.jump} onChange=${(jump) => change({ jump })} />`}
    ${aimed && html`<${Targets} things=${enemies} value=${draft.target} onChange=${(target) => change({ target, distance: undefined })} />`}
    ${mode === "move" && html`<${Moves} ...${shared} boarding=${status.boarding} />`}
    ${mode === "charge" && draft.target && html`<${Charge} ...${shared} />`}
    ${mode === "shoot" && draft.target && html`<${Distance} label=${say("shot_distance")} bands=${status.bands} value=${draft.distance} onChange=${(distance) => change({ distance, weapons: undefined })} />`}
    ${mode === "fight" && draft.target && draft.target !== status.foe && html`<${Notice} tone="warning">${say("no_charge")}<//>`}
    ${
      (mode === "shoot" || mode === "fight") &&
      draft.target &&
      html`<${Attack} key=${mode} ...${shared} complete=${mode === "fight" || draft.distance !== undefined} onDone=${() => setDraft({})} />`
    }
    ${
      mode === "losses" &&
      html`<${LossesPanel} ...${shared} />
        <${Button} icon="check" disabled=${game.busy || !(draft.count || draft.suppression)}
          onClick=${() => give({ do: "casualties", count: draft.count, suppression: draft.suppression })}>${say("do.casualties")}<//>`
    }
    <${OtherTests} game=${game} unit=${unit} status=${status} />
  <//></div>`;
}

export function Tabletop({ game, draft, setDraft, statusOf, children }) {
  const { table } = game.state;
  const unit = table.units.find(({ name }) => name === draft.unit);
  return html`<div class="columns">
    ${unit && html`<${Orders} game=${game} unit=${unit} status=${statusOf(unit)} draft=${draft} setDraft=${setDraft} />`}
    <div class="stack">
      ${children}
      <${Card}><${Roster} table=${table} picked=${unit} pick=${({ name }) => setDraft({ unit: name })} statusOf=${statusOf} /><//>
    </div>
  </div>`;
}
