// One team of a new game: picked from a roster or a catalogue, or typed in. The server says what each pick comes to.
import {
  Button,
  Card,
  Dialog,
  Fold,
  html,
  Notice,
  Problem,
  Select,
  Stepper,
  Steps,
  Tag,
  TextField,
  t,
  useAnswer,
  useRef,
  useState,
} from "../../../kit.js";
import { useAbilities } from "../abilities.js";
import { ArmyDrop } from "../armies.js";
import { Corner, ModelCard } from "../cards.js";
import { ModelEditor, specialismsIn } from "../editor.js";
import { OwnAbilities } from "../own.js";
import { binder, newModel, replaced, same, say, without } from "../profiles.js";
import { PickEditor } from "./pick.js";

/** The check of a team, and its `entries`. Its last good answer stays, so that one bad field hides no card. */
function useCheck({ files, sub_faction, models, abilities }, points) {
  const { answer, asked, error, busy } = useAnswer({
    ask: "killteam.team",
    files,
    sub_faction,
    models,
    abilities,
    points,
  });
  const last = useRef(null);
  if (answer) last.current = { answer, asked };
  const known = last.current && same(last.current.asked.files, files) ? last.current : { asked: {} };
  const offered = known.answer?.offered;
  const listed = (given) => given ?? offered?.models.map(({ model }) => ({ model })) ?? [];
  const before = listed(known.asked.models);
  const sheetOf = (entry, at) => {
    if (!entry.model) return entry;
    const place = before.findIndex((each) => same(each, entry));
    const nearest = place < 0 && before[at]?.model === entry.model ? at : place;
    return known.answer?.team.models[known.answer.places.indexOf(nearest)];
  };
  return { answer: known.answer, offered, entries: listed(models), sheetOf, error, busy };
}

function Offered({ offered, entries, word, onPick }) {
  const option = ({ model, points, specialism }) => ({
    value: model,
    label: [model, word(specialism), points && say("cost", { points })].filter(Boolean).join(" · "),
    disabled: !offered.catalogue && entries.some((each) => each.model === model),
  });
  return html`<${Select} wide label=${say(offered.catalogue ? "from_catalogue" : "from_roster")} value=${null}
    options=${[{ value: null, label: "…" }, ...offered.models.map(option)]} onChange=${(model) => model && onPick(model)} />`;
}

export function Team({ team, at: number, points, onChange, onArmies, onRemove }) {
  const [editing, setEditing] = useState(null);
  const { answer, offered, entries, sheetOf, error, busy } = useCheck(team, points);
  const listed = useAbilities();
  const path = `teams.${number}`;
  const bind = binder(team, onChange, path);
  const title = team.name || `${say("team")} ${number + 1}`;
  const word = (specialism) => specialismsIn(listed).find(({ value }) => value === specialism)?.label;
  const setModels = (models) => onChange({ ...team, name: title, models });
  const take = (armies, completes, files) => {
    if (completes && team.files) return onChange({ ...team, files: files[0] });
    const fresh = ({ name, catalogue }, at) => ({
      name,
      files: files[at],
      models: catalogue ? [] : undefined,
      sub_faction: undefined,
    });
    return onArmies(armies.map(fresh));
  };
  const add = (entry, opened) => {
    setModels([...entries, entry]);
    if (opened) setEditing(entries.length);
  };
  const remove = () => {
    setModels(without(entries, editing));
    setEditing(null);
  };
  const trim = (entry, at) =>
    setModels(entry.count > 1 ? replaced(entries, at, { ...entry, count: entry.count - 1 }) : without(entries, at));
  const card = (entry, at) => {
    const sheet = sheetOf(entry, at);
    const name = entry.name ?? entry.model ?? say("new_model");
    const role = word(sheet?.specialism);
    const marks = [
      entry.count > 1 && `×${entry.count}`,
      sheet?.points && say("cost", { points: sheet.points }),
      role && (sheet.level > 1 ? `${role} ${sheet.level}` : role),
    ];
    return html`<${ModelCard} name=${name} sheet=${sheet ?? { toughness: "–", wounds: 1 }} marks=${marks.filter(Boolean)}
      onTap=${() => setEditing(at)}>
      <${Corner} icon="trash" label=${say("remove_target", { name })} onClick=${() => trim(entry, at)} />
    <//>`;
  };
  const edited = entries[editing];
  const setEdited = (entry) => setModels(replaced(entries, editing, entry));
  const problem = error && { ...error, message: error.message };
  return html`<${Card} title=${title} busy=${busy} class="team-setup"
    tools=${onRemove && html`<${Button} kind="quiet" icon="trash" label=${say("remove_team")} onClick=${onRemove} />`}>
    <${ArmyDrop} packed at=${number} onArmies=${take} />
    <div class="fields">
      <${TextField} wide optional ...${bind("name")} maxlength="200" />
      ${
        offered?.sub_factions.length > 0 &&
        html`<${Select} wide ...${bind("sub_faction", null)} options=${[{ value: null, label: "–" }, ...offered.sub_factions]} />`
      }
    </div>
    ${
      answer &&
      entries.length > 0 &&
      html`<b class="row spread total">${say("total", { count: answer.team.models.length, points: answer.team.points })}
      <${Tag} tone=${answer.legal ? "good" : "warning"}>${say(answer.legal ? "legal_team" : "illegal_team")}<//></b>`
    }
    <div class="models">${entries.map(card)}</div>
    ${offered && html`<${Offered} offered=${offered} entries=${entries} word=${word} onPick=${(model) => add({ model }, offered.catalogue)} />`}
    <div class="row fill">
      <${Button} icon="plus" onClick=${() => add(newModel(), true)}>${say("type_model")}<//>
      ${offered && entries.length > 1 && html`<${Button} icon="erase" onClick=${() => setModels([])}>${say("clear_team")}<//>`}
    </div>
    ${!edited && html`<${Problem} error=${problem} />`}
    ${
      answer &&
      !error &&
      entries.length > 0 &&
      html`<${Notice} tone=${answer.legal ? "good" : "warning"}>
        <${Steps} steps=${answer.steps} />${!answer.legal && html`<small>${say("plays_anyway")}</small>`}
      <//>`
    }
    <${OwnAbilities} tactics listed=${listed} title=${say("team_abilities")} abilities=${team.abilities} path=${`${path}.abilities`}
      onChange=${(abilities) => onChange({ ...team, abilities })} />
    <${Fold} title=${say("field.command_points")}>
      <div class="fields"><${Stepper} optional ...${bind("command_points")} placeholder=${say("by_the_rules")} /><${Stepper} ...${bind("income", 1)} /></div>
    <//>
    ${
      edited &&
      html`<${Dialog} title=${edited.name ?? edited.model ?? say("new_model")} onClose=${() => setEditing(null)}>
        <${Stepper} label=${say("how_many")} value=${edited.count ?? 1} min=${1} onChange=${(count) => setEdited({ ...edited, count })} />
        ${
          edited.model
            ? html`<${PickEditor} team=${team} catalogue=${offered?.catalogue} pick=${edited} path=${`models.${editing}`} onChange=${setEdited} />`
            : html`<${ModelEditor} model=${edited} path=${`models.${editing}`} onChange=${setEdited} />`
        }
        <${Problem} error=${problem} />
        <div class="row fill closing">
          <${Button} kind="danger" icon="trash" onClick=${remove}>${t("web.remove")}<//>
          <${Button} kind="primary" onClick=${() => setEditing(null)}>${say("done")}<//>
        </div>
      <//>`
    }
  <//>`;
}
