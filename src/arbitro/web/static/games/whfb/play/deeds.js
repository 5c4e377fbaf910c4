// What one unit can be made to do at any time, beside what the guide offers.
import { Button, Dialog, Form, html, RuleLink, Select, Stepper, TextField, Toggle, t, useDraft } from "../../../kit.js";
import { groupsOf } from "../dice/circumstances.js";
import { Coordinates } from "../editors.js";
import { plus, tidy, turned } from "../plane.js";
import { asOptions, field, mark, say } from "../words.js";

const BLANK = { value: "", label: "–" };

function Casualties({ game, unit, act }) {
  const [draft, setDraft] = useDraft(`casualties.${unit.name}`, { count: 1, command: 0, characters: 0 });
  const [command, characters] = ["command", "characters"].map((group) => Math.min(draft[group], unit[group]));
  const fewest = Math.max(1, command + characters);
  const fallen = { count: Math.min(Math.max(draft.count, fewest), unit.models), command, characters };
  const stepper = (name, label, scale) =>
    html`<${Stepper} label=${label} value=${fallen[name]} ...${scale} onChange=${(value) => setDraft({ ...draft, [name]: value })} />`;
  const heroes = (unit.heroes ?? []).map(({ name }, at) => name ?? `${at + 1}`);
  const hero =
    characters > 0 && heroes.length > 1 ? (heroes.find((name) => name === draft.hero) ?? heroes[0]) : undefined;
  const remove = async () => (await act("casualties", { ...fallen, hero }))?.legal && setDraft(undefined);
  return html`<div class="fields">
    ${stepper("count", field("casualties"), { min: fewest, max: unit.models })}
    <${Button} disabled=${game.busy} onClick=${remove}>${say("take_casualties", { count: fallen.count })}<//>
    ${unit.command > 0 && stepper("command", say("fallen.command"), { max: unit.command })}
    ${unit.characters > 0 && stepper("characters", say("fallen.characters"), { max: unit.characters })}
    ${hero && html`<${Select} label=${t("whfb.troop.character")} value=${hero} options=${asOptions(heroes)} onChange=${(name) => setDraft({ ...draft, hero: name })} />`}
  </div>`;
}

/** With no map, a new frontage is all that the game keeps of a manoeuvre. */
function Reform({ game, unit, act }) {
  const [wanted, setWanted] = useDraft(`frontage.${unit.name}`);
  const frontage = Math.min(wanted ?? unit.frontage, unit.models);
  const send = async (how) => (await act("move", how))?.legal && setWanted(undefined);
  return html`<div class="fields">
    <${Stepper} label=${field("frontage")} value=${frontage} min=${1} max=${unit.models} onChange=${setWanted} />
    <${Button} disabled=${game.busy} onClick=${() => send({ orders: [{ reform: { frontage } }] })}>${say("turn.reform")}<//>
    ${frontage !== unit.frontage && html`<${Button} class="wide" disabled=${game.busy} onClick=${() => send({ goal: { frontage } })}>${say("turn.cheapest")}<//>`}
  </div>`;
}

/** On a map, a character who leaves a unit needs a place: at first, a step ahead of it. */
function Leaving({ game, unit, act }) {
  const ahead = unit.at && tidy(plus(unit.at, turned([0, unit.move / 2], unit.facing)));
  const [at, setAt] = useDraft(`leaving.${unit.name}`, ahead);
  const leave = async (hero) => (await act("leave", { hero, at: at ?? undefined }))?.legal && setAt(undefined);
  return html`${unit.at && html`<div class="fields"><${Coordinates} at=${at} onChange=${setAt} /></div>`}
    ${unit.heroes.map(
      ({ name }, place) => html`<${Button} disabled=${game.busy} onClick=${() => leave(name ?? `${place + 1}`)}>
        ${say("turn.leave", { name: name ?? place + 1 })}
      <//>`,
    )}`;
}

/** `onDone(action)` is called once an action has been taken, or waits for its dice. */
export function Deeds({ game, unit, onDone }) {
  const { state, view } = game;
  const seen = view.units[state.table.units.indexOf(unit)];
  const act = async (name, fields) => {
    const answer = await game.act({ do: name, unit: unit.name, ...fields });
    if (name !== "correct") onDone(name);
    return answer;
  };
  const key = (words, name, fields, why) =>
    html`<${Button} disabled=${game.busy || Boolean(why)} onClick=${() => act(name, fields)}>${say(words)}<//>`;
  const among = (words, name, role, allied) => {
    const others = state.table.units.filter(
      (each, at) => each !== unit && each.models && !each.fleeing && (view.units[at].side === seen.side) === allied,
    );
    return html`<${Select} label=${say(words)} value="" options=${[BLANK, ...asOptions(others.map((each) => each.name))]}
      onChange=${(other) => other && act(name, { [role]: other })} />`;
  };
  const toggle = (name) => html`<${Toggle} label=${mark(name)} value=${unit[name]} disabled=${game.busy}
    onChange=${(on) => act("correct", { set: { [name]: on } })} />`;
  const why = seen.playing && seen.cannot_shoot;
  return html`<${Casualties} game=${game} unit=${unit} act=${act} />
    ${!view.has_map && !seen.cannot_move && html`<${Reform} game=${game} unit=${unit} act=${act} />`}
    <div class="picks">
      ${seen.playing && key("turn.charge", "charge", {}, seen.cannot_charge)}
      ${seen.playing && key("shoot", "shoot", { aim: seen.armed }, why)}
      ${unit.fleeing ? key("turn.off_table", "flee", { off_table: true }) : key("turn.panic", "test", { test: "panic" })}
    </div>
    ${why && html`<p class="muted"><${RuleLink} id=${why.rule} /> ${why.text}</p>`}
    <div class="fields">
      ${toggle("high_ground")} ${toggle("defends_obstacle")}
      ${unit.character && unit.models === 1 && among("turn.join", "join", "host", true)}
      ${!view.has_map && !unit.fleeing && among("turn.engage", "engage", "target", false)}
    </div>
    ${unit.heroes && html`<${Leaving} game=${game} unit=${unit} act=${act} />`}`;
}

export function Magic({ game, onClose }) {
  const { state, view } = game;
  const [draft, setDraft] = useDraft("magic", { wounds: 1 });
  const set = (name) => (value) => setDraft({ ...draft, [name]: value });
  const standing = (playing) =>
    state.table.units.filter((each, at) => each.models && view.units[at].playing === playing);
  const units = [...standing(false), ...standing(true)];
  const target = units.find(({ name }) => name === draft.target) ?? units[0];
  const groups = target ? groupsOf(target) : [];
  const who = groups.find(({ value }) => value === draft.who)?.value;
  const cast = async () => {
    const answer = await game.act({ do: "magic", ...draft, target: target?.name, who });
    if (answer?.legal) setDraft(undefined);
    return answer;
  };
  return html`<${Dialog} title=${view.phase} onClose=${onClose}>
    <${Form} onSubmit=${cast}>
      <div class="fields">
        <${Select} wide label=${say("turn.target")} value=${target?.name} options=${asOptions(units.map(({ name }) => name))} onChange=${set("target")} />
        <${Stepper} label=${say("turn.unsaved")} value=${draft.wounds} max=${999} onChange=${set("wounds")} />
        ${groups.length > 1 && html`<${Select} label=${say("turn.who")} value=${who ?? groups[0].value} options=${groups} onChange=${set("who")} />`}
        <${TextField} optional wide label=${say("turn.spell")} value=${draft.spell} maxlength="200" onChange=${set("spell")} />
      </div>
    <//>
  <//>`;
}
