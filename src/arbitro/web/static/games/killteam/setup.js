// The teams of a new game: from a roster, picked from a catalogue, or typed in.
import { Button, Card, Dialog, html, Readings, Select, Stepper, TextField, t, useDraft, useState } from "../../kit.js";
import { ArmyDrop } from "./armies.js";
import { Corner, ModelCard } from "./cards.js";
import { ModelEditor } from "./editor.js";
import { binder, newModel, replaced, same, say, without } from "./profiles.js";

export const blank = { teams: [{ models: [] }, { models: [] }] };

function Team({ team, at: number, onChange, onArmies, onRemove }) {
  const [catalogue, setCatalogue] = useDraft(`catalogue ${number}`);
  const [editing, setEditing] = useState(null);
  const bind = binder(team, onChange, `teams.${number}`);
  const title = team.name || `${say("team")} ${number + 1}`;
  const setModels = (models) => onChange({ ...team, name: title, models });
  const take = ([army, ...others], completes) => {
    // Models already picked gain what the catalogue lacked, unless the player has changed them.
    const completed = (model) =>
      (catalogue?.models.some((each) => same(each, model)) && army.models.find(({ name }) => name === model.name)) ||
      model;
    setCatalogue(army.catalogue ? army : undefined);
    if (completes && catalogue) return setModels(team.models.map(completed));
    return onArmies([{ name: army.name, models: army.catalogue ? [] : army.models }, ...others]);
  };
  const type = () => {
    setModels([...team.models, newModel()]);
    setEditing(team.models.length);
  };
  const remove = () => {
    setModels(without(team.models, editing));
    setEditing(null);
  };
  const trim = (model, at) =>
    setModels(
      model.count > 1 ? replaced(team.models, at, { ...model, count: model.count - 1 }) : without(team.models, at),
    );
  const edited = team.models[editing];
  const setEdited = (model) => setModels(replaced(team.models, editing, model));
  const card = (model, at) => html`<${ModelCard} name=${model.name} sheet=${model}
    marks=${model.count > 1 ? [`×${model.count}`] : []} onTap=${() => setEditing(at)}>
    <${Corner} icon="trash" label=${say("remove_target", { name: model.name })} onClick=${() => trim(model, at)} />
  <//>`;
  const offered = catalogue?.models.map((model, value) => ({ value, label: model.name }));
  return html`<${Card} title=${title}
    tools=${onRemove && html`<${Button} kind="quiet" icon="trash" label=${say("remove_team")} onClick=${onRemove} />`}>
    <${ArmyDrop} at=${number} onArmies=${take} />
    <div class="fields">
      <${TextField} wide optional ...${bind("name")} maxlength="200" />
      <${Stepper} optional ...${bind("command_points")} placeholder=${say("by_the_rules")} /><${Stepper} ...${bind("income", 1)} />
    </div>
    <div class="models">${team.models.map(card)}</div>
    ${
      offered &&
      html`<${Select} label=${say("from_catalogue")} value=${-1} options=${[{ value: -1, label: "…" }, ...offered]}
        onChange=${(at) => at >= 0 && setModels([...team.models, catalogue.models[at]])} />`
    }
    <${Button} icon="plus" onClick=${type}>${say("type_model")}<//>
    ${
      edited &&
      html`<${Dialog} title=${edited.name ?? say("new_model")} onClose=${() => setEditing(null)}>
        <${Stepper} label=${say("how_many")} value=${edited.count ?? 1} min=${1} onChange=${(count) => setEdited({ ...edited, count })} />
        <${ModelEditor} model=${edited} path=${`teams.${number}.models.${editing}`} onChange=${setEdited} />
        <div class="row fill closing">
          <${Button} kind="danger" icon="trash" onClick=${remove}>${t("web.remove")}<//>
          <${Button} kind="primary" onClick=${() => setEditing(null)}>${say("done")}<//>
        </div>
      <//>`
    }
  <//>`;
}

export function Setup({ setup, onChange }) {
  const { teams } = setup;
  const setTeams = (change) => onChange((last) => ({ ...last, teams: change(last.teams) }));
  const another = () => setTeams((all) => [...all, { models: [] }]);
  // Rosters dropped together go to this team, then to the others in turn, and then to new ones.
  const fill = (first, armies) =>
    setTeams((all) => {
      const filled = all.map((team, at) => {
        const { name, models } = armies[(at - first + all.length) % all.length] ?? team;
        return { ...team, name, models };
      });
      return [...filled, ...armies.slice(all.length).map(({ name, models }) => ({ name, models }))];
    });
  return html`<div class="columns">
      ${teams.map(
        (
          team,
          at,
        ) => html`<${Team} team=${team} at=${at} onArmies=${(armies) => fill(at, armies)} onChange=${(next) => setTeams((all) => replaced(all, at, next))}
          onRemove=${teams.length > 2 && (() => setTeams((all) => without(all, at)))} />`,
      )}
    </div>
    <div><${Button} icon="plus" onClick=${another}>${say("add_team")}<//></div>
    <${Readings} value=${setup.readings} onChange=${(readings) => onChange({ ...setup, readings })} />`;
}
