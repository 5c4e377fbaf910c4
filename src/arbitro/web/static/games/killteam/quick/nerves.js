// A quick ruling on one team's Morale phase.
import {
  Button,
  Card,
  Fold,
  html,
  Ruling,
  Stepper,
  TextField,
  Toggle,
  t,
  useAnswer,
  useEffect,
  useLinked,
} from "../../../kit.js";
import { Showing } from "../cards.js";
import { Friends, friendsOf, MoraleOdds, nearby, pairsWithout } from "../morale.js";
import { binder, inUse, replaced, say, toggled, without } from "../profiles.js";

const USUAL_LEADERSHIP = 6;

function membersOf(team) {
  const everyone = team.models.flatMap((model) => Array(model.count ?? 1).fill(model));
  const namesakes = (name, list) => list.filter((each) => each.name === name).length;
  return everyone.map(({ name, leadership, keywords, abilities }, at) => ({
    name: namesakes(name, everyone) > 1 ? `${name} #${namesakes(name, everyone.slice(0, at + 1))}` : name,
    leadership: leadership || USUAL_LEADERSHIP,
    keywords,
    abilities,
  }));
}

const nameOf = (model, at) => model.name || t("killteam.model_n", { number: at + 1 });

function Member({ team, at, onChange }) {
  const { models, pairs } = team;
  const model = models[at];
  const bind = binder(model, (next) => onChange({ ...team, models: replaced(models, at, next) }));
  const ids = [...models.keys()];
  const name = nameOf(model, at);
  const [passes, modifier] = [bind("fearless"), { ...bind("nerve_modifier", 0), min: -9, max: 9 }];
  const words = [...nearby(friendsOf(pairs, ids, at)), ...inUse([passes, modifier])];
  const friends = models.map((each, place) => ({ ...each, name: nameOf(each, place) }));
  return html`<div class="member" role="group" aria-label=${name}>
    <${Fold} lazy title=${html`<${Showing} title=${name} words=${words} />`}>
      <div class="fields">
        <${TextField} optional ...${bind("name")} /><${Stepper} ...${bind("leadership")} min=${1} />
        <${Toggle} ...${passes} /><${Stepper} ...${modifier} />
      </div>
      <${Friends} models=${friends} ids=${ids} id=${at} pairs=${pairs} onChange=${(next) => onChange({ ...team, pairs: next })} />
      <${Button} kind="quiet" icon="trash" disabled=${models.length < 2}
        onClick=${() => onChange({ ...team, models: without(models, at), pairs: pairsWithout(pairs, at) })}>${t("web.remove")}<//>
    <//>
    <div class="row fill">
      <${Toggle} label=${say("flesh_wounded")} value=${model.flesh_wounds} onChange=${(on) => bind("flesh_wounds").onChange(Number(on))} />
      <${Toggle} ...${bind("shaken")} /><${Toggle} ...${bind("out_of_action")} />
    </div>
  </div>`;
}

export function Nerves({ teams }) {
  const [kept, setTeam] = useLinked("morale", null);
  const from = (each) => ({ models: membersOf(each), pairs: [] });
  const team = kept ?? from(teams[0]);
  useEffect(() => setTeam(team), []);
  const { pairs, models, using = [], ...flags } = team;
  const bind = binder(team, setTeam);
  const names = models.map(nameOf);
  const members = models.map((model, at) => ({
    ...model,
    name: model.name || null,
    near: friendsOf(pairs, [...models.keys()], at),
  }));
  const question = { ...flags, ask: "killteam.morale", models: members };
  // With none of them on, the answer names every ability that waits for a switch.
  const waiting = useAnswer(question).answer?.conditional ?? [];
  const ability = (name) =>
    html`<${Toggle} label=${name} value=${using.includes(name)} onChange=${() => setTeam({ ...team, using: toggled(using, name) })} />`;
  const add = () => setTeam({ ...team, models: [...models, { name: say("new_model"), leadership: USUAL_LEADERSHIP }] });
  return html`<div class="columns">
    <${Card} title=${say("morale_phase")}>
      <div class="row fill">
        ${teams.map((each) => !each.catalogue && html`<${Button} onClick=${() => setTeam(from(each))}>${say("use_team", { name: each.name })}<//>`)}
      </div>
      <div class="fields"><${Toggle} ...${bind("broken")} /><${Toggle} ...${bind("reroll")} />${waiting.map(ability)}</div>
      ${models.map((_, at) => html`<${Member} team=${team} at=${at} onChange=${setTeam} />`)}
      <${Button} icon="plus" onClick=${add}>${say("add_model")}<//>
    <//>
    <div class="stack">
      <${Ruling} name="morale_dice" question=${{ ...question, using: using.filter((name) => waiting.includes(name)) }} fields=${["team_broken", "shaken_models"]}
        showOdds=${({ odds }) => html`<${MoraleOdds} odds=${odds} names=${names} />`} />
    </div>
  </div>`;
}
