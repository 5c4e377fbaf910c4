// A model picked from a file: its specialism and loadout, and what the player adds to it.
import {
  Button,
  changed,
  Fold,
  html,
  Notice,
  Select,
  Stepper,
  Steps,
  TextField,
  Toggle,
  useAnswer,
} from "../../../kit.js";
import { useAbilities } from "../abilities.js";
import { AddedWeapons, ModelEditor } from "../editor.js";
import { OwnAbilities } from "../own.js";
import { binder, say } from "../profiles.js";

/** Each option comes with the loadouts that one `more` and one `fewer` of it would make. */
function Group({ group: { name, least, most, options }, disabled, onLoadout }) {
  const limit = (most == null && "any") || (least === most ? "exactly" : "between");
  const control = ({ name: label, points, taken, most: copies, more, fewer }) => {
    const shown = {
      label,
      hint: points ? say("cost", { points: `${points > 0 ? "+" : ""}${points}` }) : undefined,
      disabled,
    };
    const step = (count) => (count > taken ? more : fewer) && onLoadout(count > taken ? more : fewer);
    return copies > 1 || taken > 1
      ? html`<${Stepper} ...${shown} value=${taken} max=${Math.max(taken, copies)} onChange=${step} />`
      : html`<${Toggle} ...${shown} value=${taken > 0} onChange=${(on) => step(Number(on))} />`;
  };
  return html`<fieldset class="loadout">
    <legend>${name.split(" / ").slice(-2).join(" · ")} <small>${say(`limit.${limit}`, { least, most })}</small></legend>
    <div class="fields">${options.map(control)}</div>
  </fieldset>`;
}

export function Loadout({ files, sub_faction, bare, fixed, onChange }) {
  const { answer, busy } = useAnswer({ ask: "killteam.options", files, sub_faction, model: bare });
  if (!answer) return html`<div aria-busy=${busy} />`;
  const { points, specialism, specialisms, groups, complete } = answer.result;
  const roles = specialisms.map(({ specialism: value, text: label }) => ({ value, label }));
  // A tap on options that are about to change would undo the last one.
  const take = (fields) => !busy && onChange(fields);
  return html`<div class="stack" aria-busy=${busy}>
    <b>${say("cost", { points: points ?? 0 })}</b>
    ${
      roles.length > 0 &&
      html`<${Select} wide label=${say("field.specialism")} value=${specialism} disabled=${fixed}
        options=${[{ value: null, label: "–" }, ...roles]}
        onChange=${(next) => take({ specialism: next, loadout: bare.loadout?.filter((each) => answer.result.gear.includes(each)) })} />`
    }
    ${groups.map((group) => html`<${Group} group=${group} disabled=${fixed} onLoadout=${(loadout) => take({ loadout })} />`)}
    ${!complete && html`<${Notice} tone="warning"><${Steps} steps=${answer.steps} /><//>`}
  </div>`;
}

/** Its datasheet as the file has it, with the fields that the player has changed. */
function Datasheet({ files, sub_faction, bare, pick, path, onChange }) {
  const { answer, busy } = useAnswer({ ask: "killteam.team", files, sub_faction, models: [bare] });
  const [written] = answer?.team.models ?? [];
  if (!written) return html`<div aria-busy=${busy} />`;
  const kept = Object.entries({ ...written, ...pick.datasheet }).filter(([, value]) => value !== null);
  return html`<${ModelEditor} fromFile model=${Object.fromEntries(kept)} path=${`${path}.datasheet`}
    onChange=${(next) => onChange({ ...pick, datasheet: changed(written, next) })} />`;
}

export function PickEditor({ team: { files, sub_faction }, catalogue, pick, path, onChange }) {
  const listed = useAbilities();
  const { model, specialism, loadout, datasheet = {} } = pick;
  const from = { files, sub_faction, bare: { model, specialism, loadout } };
  const fixed = "weapons" in datasheet;
  return html`<div class="stack">
    <div class="fields"><${TextField} wide optional ...${binder(pick, onChange, path)("name")} placeholder=${model} maxlength="200" /></div>
    ${catalogue && fixed && html`<${Notice}>${say("loadout_fixed")}<//>`}
    ${catalogue && html`<${Loadout} ...${from} fixed=${fixed} onChange=${(fields) => onChange({ ...pick, ...fields })} />`}
    <${Fold} lazy title=${say("datasheet")}><${Datasheet} ...${from} pick=${pick} path=${path} onChange=${onChange} /><//>
    ${
      Object.keys(datasheet).length > 0 &&
      html`<${Button} icon="erase" onClick=${() => onChange({ ...pick, datasheet: undefined })}>${say("as_in_file")}<//>`
    }
    <${OwnAbilities} listed=${listed} title=${say("own_abilities")} abilities=${pick.abilities} path=${`${path}.abilities`}
      onChange=${(abilities) => onChange({ ...pick, abilities })} />
    <${AddedWeapons} listed=${listed} weapons=${pick.weapons} path=${`${path}.weapons`}
      onChange=${(weapons) => onChange({ ...pick, weapons })} />
  </div>`;
}
