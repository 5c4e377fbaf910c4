// Value per point: each model of an army, or some loadouts from its catalogue, against the whole of another.
import {
  Button,
  chance,
  Dialog,
  Fold,
  html,
  number,
  Problem,
  percent,
  Select,
  Steps,
  Table,
  useAnswer,
  useState,
} from "../../kit.js";
import { useAbilities } from "./abilities.js";
import { Advice, advice } from "./advice.js";
import { specialismsIn } from "./editor.js";
import { replaced, say, sheetsOf, without } from "./profiles.js";
import { Loadout } from "./setup/pick.js";

function Ranking({ models, enemy, situation, readings }) {
  const everyone = enemy.models.flatMap((model) => Array(model.count ?? 1).fill(sheetsOf([model])[0]));
  const question = { ask: "killteam.per_point", models: sheetsOf(models), enemy: everyone, situation, readings };
  const show = ({ result, steps }) => {
    const row = (kind) => (each) => [
      each.points ? advice("priced", each) : each.model,
      each[kind].per_point === null ? "–" : number(chance(each[kind].per_point), 2),
      percent(each[kind].out_of_action),
      percent(each[kind].falls),
    ];
    const table = (kind) => {
      const worth = (each) => chance(each[kind].per_point ?? each[kind].out_of_action);
      const rows = result.models.toSorted((a, b) => worth(b) - worth(a)).map(row(kind));
      const columns = ["model", "per_point", "takes_out", "falls"].map((name) => advice(name));
      return html`<${Table} title=${advice(kind)} columns=${columns} rows=${rows} />`;
    };
    return html`${table("shooting")}${table("fighting")}<${Steps} steps=${steps} />`;
  };
  return html`<${Advice} question=${question} show=${show} />`;
}

/** Until the player has fitted some models out, every datasheet is ranked with its standard gear. */
function Loadouts({ army, files, ...against }) {
  const [picks, setPicks] = useState([]);
  const [editing, setEditing] = useState(null);
  const listed = useAbilities();
  const titleOf = ({ model, specialism, loadout = [] }) => {
    const role = specialismsIn(listed).find(({ value }) => value === specialism)?.label;
    return [model, role, ...loadout.map((each) => each.split(" / ").at(-1))].filter(Boolean).join(" · ").slice(0, 200);
  };
  const models = picks.map((pick) => ({ ...pick, name: titleOf(pick) }));
  const { answer, error } = useAnswer({ ask: "killteam.team", files, models });
  const add = (model) => {
    setPicks([...picks, { model }]);
    setEditing(picks.length);
  };
  const row = ({ name }, at) => html`<div class="row spread">
    <${Button} icon="edit" onClick=${() => setEditing(at)}>${name}<//>
    <${Button} kind="quiet" icon="trash" label=${say("remove_target", { name })} onClick=${() => setPicks(without(picks, at))} />
  </div>`;
  const [edited, fitted] = [picks[editing], answer?.team.models ?? []];
  return html`${models.map(row)}
    <${Select} wide label=${advice("add_loadout")} value=${null} onChange=${(model) => model && add(model)}
      options=${[{ value: null, label: "…" }, ...(answer?.offered.models.map(({ model }) => model) ?? [])]} />
    <${Problem} error=${error} />
    ${
      edited
        ? html`<${Dialog} title=${edited.model} onClose=${() => setEditing(null)}>
          <${Loadout} files=${files} bare=${edited} onChange=${(fields) => setPicks(replaced(picks, editing, { ...edited, ...fields }))} />
          <div class="row fill closing"><${Button} kind="primary" onClick=${() => setEditing(null)}>${say("done")}<//></div>
        <//>`
        : html`<${Ranking} models=${fitted.length ? fitted : army.models} ...${against} />`
    }`;
}

/** A catalogue's options are only in its `files`, which the browser does not keep from one visit to the next. */
export function Value({ army, files, ...against }) {
  return html`<${Fold} lazy title=${advice("value")}>
    ${
      army.catalogue && files
        ? html`<${Loadouts} key=${army.name} army=${army} files=${files} ...${against} />`
        : html`<${Ranking} models=${army.models} ...${against} /><small>${advice("loadouts_hint")}</small>`
    }
  <//>`;
}
