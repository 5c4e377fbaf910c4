// The panel for one team's Morale phase in a saved game.
import { Button, Card, Fold, html, Stepper, Toggle, useDraft } from "../../../kit.js";
import { Showing, Unapplied } from "../cards.js";
import { Friends, friendsOf, MoraleOdds, nearby } from "../morale.js";
import { inUse, say, toggled } from "../profiles.js";
import { OwnSwitches, Preview, switchFor } from "./preview.js";

export function Morale({ game, team, rerolls, onTactics }) {
  const { round } = game.state;
  const [draft, setDraft] = useDraft(`morale ${team.name}`);
  // Models move, so what was said in another round no longer holds.
  const said = { round, pairs: [], fearless: [], modifiers: {}, using: {}, ...(draft?.round === round && draft) };
  const set = (fields) => setDraft({ ...said, ...fields });
  const { models } = team;
  if (team.morale_tested) return html`<${Card} title=${team.name}><p class="muted">${say("morale_done")}</p><//>`;
  const names = models.map((model) => model.name);
  const byName = (value) => Object.fromEntries(models.map((model) => [model.name, value(model)]));
  const near = byName(({ name }) => friendsOf(said.pairs, names, name));
  const fearless = names.filter((name) => said.fearless.includes(name));
  const modifiers = byName(({ name }) => said.modifiers[name] ?? 0);
  const has = (model, ability) => model.switches.some((each) => each.name === ability);
  const using_for = byName((model) => (said.using[model.name] ?? []).filter((ability) => has(model, ability)));
  const action = { do: "morale", team: team.name, near, fearless, modifiers, using_for, rerolls };

  // One tap puts an aura on every model that it can reach. Each model's fold has the same switch for it alone.
  const auras = new Map(
    models.flatMap((model) => model.switches.filter((each) => !each.cost).map((each) => [each.name, each])),
  );
  const aura = (each) => {
    const on = Object.values(using_for).some((using) => using.includes(each.name));
    const switched = ({ name }) => [
      ...using_for[name].filter((other) => other !== each.name),
      ...(on ? [] : [each.name]),
    ];
    return html`<${Toggle} ...${switchFor(each)} value=${on} onChange=${() => set({ using: byName(switched) })} />`;
  };
  const member = (model) => {
    const { name, out_of_action, switches } = model;
    const passes = {
      label: say("field.fearless"),
      value: fearless.includes(name),
      onChange: () => set({ fearless: toggled(fearless, name) }),
    };
    const modifier = {
      label: say("field.nerve_modifier"),
      value: modifiers[name],
      min: -9,
      onChange: (value) => set({ modifiers: { ...modifiers, [name]: value } }),
    };
    const on = switches.filter((each) => using_for[name].includes(each.name)).map((each) => each.text);
    const words = [...nearby(near[name]), ...on, ...inUse([passes, modifier])];
    return (
      !out_of_action &&
      html`<${Fold} lazy key=${name} title=${html`<${Showing} title=${name} words=${words} />`}>
        <${OwnSwitches} model=${model} value=${using_for[name]} onChange=${(next) => set({ using: { ...using_for, [name]: next } })} />
        <${Friends} models=${models} ids=${names} id=${name} pairs=${said.pairs} onChange=${(pairs) => set({ pairs })} />
        <div class="fields"><${Toggle} ...${passes} /><${Stepper} ...${modifier} max=${9} /></div>
      <//>`
    );
  };
  const tactics = html`<${Button} kind="quiet" icon="star" disabled=${game.waiting} onClick=${() => onTactics(team)}>${say("round.tactics")}<//>`;
  const showOdds = (answer) =>
    html`<${MoraleOdds} odds=${answer.odds} names=${answer.models} /><${Unapplied} names=${answer.unapplied} />`;
  return html`<${Card} title=${say("morale_of", { name: team.name })} tools=${tactics}>
    ${[...auras.values()].map(aura)}
    <${Preview} game=${game} action=${action} label=${say("test_morale")} showOdds=${showOdds} />
    <small>${say("near_hint")}</small>
    <div>${models.map(member)}</div>
  <//>`;
}
