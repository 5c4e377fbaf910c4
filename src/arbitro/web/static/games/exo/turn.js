// The turn: the initiative order, declarations, and the actions of whoever is next.
import {
  Button,
  Card,
  chance,
  Fold,
  html,
  Notice,
  Problem,
  Tag,
  Toggle,
  t,
  useDraft,
  usePreview,
  Verdict,
  Working,
} from "../../kit.js";
import { locked, OptionFace, Options, standIns } from "./options.js";
import { Stance } from "./quick.js";
import { actsFor, ForTheGm, may, useOptions, Waiting } from "./seats.js";
import { Remove } from "./sheets.js";
import { deedName, field, Pick, replaced, word } from "./words.js";

// What anyone can do at any time would crowd the list of intentions.
const RARE = ["check", "psi", "lifeboat", "seal"];

/** Which of the sides a ship is on, to tell them apart by shape and colour. */
export function sideClass(state, side) {
  return `side side-${[...new Set(state.ships.map((each) => each.side))].indexOf(side) % 4}`;
}

function Order({ game: { state, view }, onPerson }) {
  const sideOf = (who) => state.crew.find((each) => each.name === who).side;
  if (!view.order.length) return null;
  return html`<ol class="order" aria-label=${t("web-exo.order")}>
    ${view.order.map(
      (
        slot,
        at,
      ) => html`<li><button type="button" aria-current=${at === 0 && slot.who === view.next} onClick=${() => onPerson(slot.who)}>
        <span class="moment">${slot.moment}</span>
        <span><b class=${sideClass(state, sideOf(slot.who))}>${slot.who}</b>${slot.deed && html`<small>${deedName(slot.deed)}${slot.extended && ` · ${t("exo.note.extended")}`}</small>`}</span>
      </button></li>`,
    )}
  </ol>`;
}

/** For each action worth listing, its likeliest option. */
function bestOf(options) {
  const best = new Map();
  for (const option of options.filter((each) => !RARE.includes(each.deed) && !each.untrained)) {
    if (!best.has(option.deed) || chance(option.chance) > chance(best.get(option.deed).chance))
      best.set(option.deed, option);
  }
  return best;
}

/** A character's actions, each with its chance as part of `plan`. */
function Intentions({ game, person, plan, chosen, onToggle }) {
  const { answer, busy } = useOptions(game, chosen ? { who: person.name, declaring: plan } : null);
  const alone = bestOf(game.view.options);
  const combined = answer ? bestOf(answer.options ?? []) : alone;
  const face = (deed) =>
    combined.has(deed)
      ? html`<${OptionFace} option=${combined.get(deed)} title=${deedName(deed)} />`
      : html`<span class="grow"><b>${deedName(deed)}</b><small>${t("web-exo.no_combining")}</small></span>`;
  return html`<div class="choices" aria-busy=${busy}>
    ${[...alone.keys()].map(
      (
        deed,
      ) => html`<button type="button" class="choice" aria-pressed=${plan.actions.includes(deed)} onClick=${() => onToggle(deed)}>
        <span class="mark" aria-hidden="true">${plan.actions.indexOf(deed) + 1 || ""}</span>${face(deed)}
      </button>`,
    )}
  </div>`;
}

/** What one tap declares: the plan that was `chosen`, or last turn's, or the usual one. */
function readyDeclaration({ last_turn: last, usual }, chosen) {
  if (chosen) return { icon: "check", text: t("web-exo.declare"), action: { ...chosen, do: "declare" } };
  if (last?.actions.length)
    return { icon: "redo", text: t("web-exo.repeat", { what: last.text }), action: { do: "repeat" } };
  if (!usual.actions?.length) return null;
  return {
    icon: "star",
    text: t("web-exo.declare_usual", { deeds: usual.actions.map(deedName).join(" + ") }),
    action: usual,
  };
}

function Declare({ game, person }) {
  const { view } = game;
  const whose = `${game.state.turn} ${person.name}`;
  const [draft, keep] = useDraft("declaration");
  const plan = draft?.whose === whose ? draft.plan : { actions: [] };
  const setPlan = (next) => keep({ whose, plan: next });
  const { actions } = plan;
  const setActions = (next) => setPlan({ ...plan, actions: next });
  const best = bestOf(view.options);
  const toggle = (deed) =>
    setActions(actions.includes(deed) ? actions.filter((each) => each !== deed) : [...actions, deed]);
  const chosen = actions.length > 0 || plan.defensive || plan.offensive > 0;
  const send = (action) => game.act({ ...action, who: person.name });
  const ready = readyDeclaration(view, chosen && plan);
  const preview = usePreview(game, chosen ? { ...plan, do: "declare", who: person.name } : null);
  // The buttons come first, so that they stay under the thumb from one character to the next.
  return html`<div class="row fill declaring">
      ${ready && html`<${Button} kind="primary" icon=${ready.icon} disabled=${locked(game)} onClick=${() => send(ready.action)}>${ready.text}<//>`}
      <${Button} disabled=${locked(game)} onClick=${() => send({ do: "declare" })}>${t("web-exo.nothing")}<//>
    </div>
    ${
      view.last_turn &&
      view.order.length > 1 &&
      html`<${Button} icon="redo" disabled=${locked(game) || chosen} onClick=${() => send({ do: "repeat", everyone: true })}>${t("web-exo.repeat_all")}<//>`
    }
    <${Intentions} game=${game} person=${person} plan=${plan} chosen=${chosen} onToggle=${toggle} />
    <div class="fields">
      ${person.post === "pilot" && html`<${Stance} value=${plan} onChange=${setPlan} />`}
      <${Pick} key=${actions.length} label=${t("web-exo.add.action")} words=${[...view.deeds.instant, ...view.deeds.extended]} name=${deedName}
        none="…" value=${undefined} onChange=${(deed) => deed && setActions([...actions, deed])} />
      ${actions.length > 1 && !game.seat && html`<${Toggle} label=${field("gm_allows")} value=${plan.gm_allows} onChange=${(on) => setPlan({ ...plan, gm_allows: on })} />`}
    </div>
    ${
      actions.some((deed, at) => !best.has(deed) || actions.indexOf(deed) < at) &&
      html`<div class="row">
        ${actions.map((deed, at) => html`<${Remove} worded what=${deedName(deed)} onClick=${() => setActions(replaced(actions, at))} />`)}
      </div>`
    }
    <${Working} answer=${preview.answer} />
    ${!chosen && html`<${Verdict} answer=${standIns([...best.values()])} />`}`;
}

function Act({ game, person }) {
  const { order, options } = game.view;
  const own = order.filter((slot) => slot.who === person.name).map((slot) => slot.deed);
  const stuck = own.filter((deed) => !options.some((option) => option.deed === deed));
  const canWait = !order[0].extended && (game.seat || order.some((slot) => slot.who !== person.name && !slot.extended));
  return html`${stuck.map((deed) => (may(game, deed) ? html`<${Notice}>${t("web-exo.cannot_now", { deed: deedName(deed) })}<//>` : html`<${ForTheGm} deed=${deed} />`))}
    <${Options} game=${game} who=${person.name} options=${options} first=${own} />
    <div class="row fill">
      <${Button} disabled=${locked(game)} onClick=${() => game.act({ do: "pass", who: person.name })}>${t("web-exo.pass")}<//>
      ${canWait && html`<${Button} disabled=${locked(game)} onClick=${() => game.act({ do: "delay", who: person.name })}>${t("web-exo.delay")}<//>`}
    </div>`;
}

function Skip({ game }) {
  const { order, next } = game.view;
  const later = [...new Set(order.map((slot) => slot.who))].filter((who) => who !== next);
  return html`<${Fold} title=${t("web-exo.skip")}>
    <div class="row">
      ${later.map((who) => html`<${Button} disabled=${locked(game)} onClick=${() => game.act({ do: "pass", until: who })}>${t("web-exo.skip_to", { who })}<//>`)}
      <${Button} disabled=${locked(game)} onClick=${() => game.act({ do: "pass", everyone: true })}>${t("web-exo.skip_all")}<//>
    </div>
  <//>`;
}

export function Turn({ game, onPerson, onKeep }) {
  const { state, view } = game;
  const person = state.crew.find((each) => each.name === view.next);
  const step = (action, label) =>
    html`<${Button} kind="primary" icon="next" disabled=${locked(game)} onClick=${() => (game.actAsGm ?? game.act)({ do: action })}>${label}<//>`;
  let body = html`<p>${t("web-exo.all_done")}</p>${step("end_turn", t("web-exo.end_turn"))}
    ${view.usual?.do === "end" && html`<${Button} disabled=${locked(game)} onClick=${() => game.act(view.usual)}>${t("web-exo.end")}<//>`}`;
  if (state.ending)
    body = html`<p>${t(game.seat ? "web-exo.seat.over" : "web-exo.over")}</p>
    ${!game.seat && html`<${Button} kind="primary" onClick=${onKeep}>${t("web-exo.library.keep")}<//>`}`;
  else if (state.phase === "approach") {
    body = html`<${Options} game=${game} options=${view.options} first=${view.options.map((each) => each.deed)} />
      ${game.seat && !game.actAsGm ? html`<${Waiting} game=${game} />` : step("begin", t("web-exo.begin"))}`;
  } else if (game.actAsGm && state.phase !== "declare" && !view.order.length) {
    // On the GM's own device, the turn ends without leaving the players' view.
    body = step("end_turn", t("web-exo.end_turn"));
  } else if (!actsFor(game, view.next)) {
    body = html`<${Order} game=${game} onPerson=${onPerson} /><${Waiting} game=${game} />`;
  } else if (view.automatic?.includes(view.next)) {
    body = html`<${Order} game=${game} onPerson=${onPerson} />${step("auto", t("web-exo.auto"))}`;
  } else if (person) {
    const declaring = state.phase === "declare";
    body = html`<${Order} game=${game} onPerson=${onPerson} />
      <div class="row up-next" role="status">
        <b>${t(declaring ? "web-exo.declares" : "web-exo.acts", { who: person.name })}</b>
        <${Tag}>${person.ship}<//>${person.post && html`<${Tag}>${word(person.post)}<//>`}
      </div>
      <${declaring ? Declare : Act} key=${`${state.turn} ${person.name}`} game=${game} person=${person} />
      ${!game.seat && view.order.some((slot) => slot.who !== person.name) && html`<${Skip} game=${game} />`}`;
  }
  return html`<${Card} title=${view.heading} class="turn">${body}<//>`;
}

/** What any character could do, whether or not they are next. */
export function OptionsOf({ game, who, onDone }) {
  const { answer, error, busy } = useOptions(game, { who });
  const { options } = answer ?? {};
  return html`<div class="stack" aria-busy=${busy}>
    <${Problem} error=${error} />
    ${answer?.legal === false && html`<${Notice}>${answer.steps[0].text}<//>`}
    ${options?.some((each) => !each.now) && html`<${Notice}>${t("web-exo.not_yet")}<//>`}
    ${options && html`<${Options} game=${game} who=${who} options=${options} onDone=${onDone} />`}
  </div>`;
}
