// The teams of a new game: from a roster, picked from a catalogue, or typed in.
import { Button, Card, Dialog, html, Readings, Select, Stepper, TextField, t, useState } from "../../kit.js";
import { ArmyDrop, ModelCard } from "./cards.js";
import { ModelEditor } from "./editor.js";
import { binder, newModel, replaced, say, without } from "./profiles.js";

function Team({ team, onChange, onRemove }) {
  const [catalogue, setCatalogue] = useState(null);
  const [editing, setEditing] = useState(null);
  const bind = binder(team, onChange);
  const setModels = (models) => onChange({ ...team, models });
  const onArmy = (army) => {
    setCatalogue(army.catalogue ? army : null);
    onChange({ ...team, name: army.name, models: army.catalogue ? [] : army.models });
  };
  const type = () => {
    setModels([...team.models, newModel()]);
    setEditing(team.models.length);
  };
  const remove = () => {
    setModels(without(team.models, editing));
    setEditing(null);
  };
  const edited = team.models[editing];
  const setEdited = (model) => setModels(replaced(team.models, editing, model));
  const card = (model, at) => html`<${ModelCard} name=${model.name} sheet=${model}
    marks=${model.count > 1 ? [`×${model.count}`] : []} onTap=${() => setEditing(at)} onEdit=${() => setEditing(at)} />`;
  const offered = catalogue?.models.map((model, value) => ({ value, label: model.name }));
  return html`<${Card} title=${team.name || say("team")}
    tools=${onRemove && html`<${Button} kind="quiet" icon="trash" label=${say("remove_team")} onClick=${onRemove} />`}>
    <${ArmyDrop} onArmy=${onArmy} />
    <div class="fields">
      <${TextField} wide ...${bind("name")} maxlength="200" />
      <${Stepper} ...${bind("command_points", 1)} /><${Stepper} ...${bind("income", 1)} />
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
      html`<${Dialog} title=${edited.name} onClose=${() => setEditing(null)}>
        <${Stepper} label=${say("how_many")} value=${edited.count ?? 1} min=${1} onChange=${(count) => setEdited({ ...edited, count })} />
        <${ModelEditor} model=${edited} onChange=${setEdited} />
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
  const another = () => setTeams((all) => [...all, { name: `${say("team")} ${all.length + 1}`, models: [] }]);
  return html`<div class="columns">
      ${teams.map(
        (team, at) => html`<${Team} team=${team} onChange=${(next) => setTeams((all) => replaced(all, at, next))}
          onRemove=${teams.length > 2 && (() => setTeams((all) => without(all, at)))} />`,
      )}
    </div>
    <div><${Button} icon="plus" onClick=${another}>${say("add_team")}<//></div>
    <${Readings} value=${setup.readings} onChange=${(readings) => onChange({ ...setup, readings })} />`;
}
