// Units from army files.
import { Button, FileDrop, html, Notice, Problem, Select, uploadArmies, useDraft, useState } from "../../kit.js";
import { say } from "./words.js";

/** `onPick(units, army)` gets troops, each with the `notes` on what was guessed. With `whole`, a roster can be taken at once.
 * `taken` are the units already picked, listed under the army whose side they are on. */
export function ArmyPicker({ onPick, whole, taken = [] }) {
  const [armies, setArmies] = useDraft("armies", []);
  const [error, setError] = useState(null);
  const read = async (files) => {
    setError(null);
    const isSystem = ({ name }) => /\.gstz?$/i.test(name);
    const [system, others] = [files.filter(isSystem), files.filter((file) => !isSystem(file))];
    // Several catalogues share one game system's file.
    for (const picked of others.length ? others.map((file) => [file, ...system]) : [system]) {
      try {
        const { army } = await uploadArmies("warpath", 0, picked);
        setArmies((kept) => [...(kept ?? []).filter(({ name }) => name !== army.name), army]);
      } catch (failure) {
        setError(failure);
      }
    }
  };
  const list = (army) => {
    const units = army.units.map((troop, at) => ({ troop, notes: army.details[at].notes }));
    const options = [
      { value: null, label: say("pick_a_unit") },
      ...units.map(({ troop }, value) => ({ value, label: troop.name })),
    ];
    const mustered = taken.filter(({ side }) => side === army.name).map(({ name, models }) => `${name} ×${models}`);
    return html`<div class="stack" key=${army.name}>
      <${Select} label=${army.name} value=${null} options=${options} onChange=${(at) => at !== null && onPick([units[at]], army.name)} />
      ${mustered.length > 0 && html`<small role="status">✓ ${mustered.join(", ")}</small>`}
      ${whole && !army.catalogue && html`<${Button} onClick=${() => onPick(units, army.name)}>${say("whole_roster", army)}<//>`}
      ${army.notes.map((note) => html`<small>${note}</small>`)}
    </div>`;
  };
  return html`${armies.map(list)}
    <${FileDrop} label=${say("army_files")} hint=${say("army_files_hint")} multiple onFiles=${read} />
    <${Problem} error=${error} />`;
}

export function Guesses({ notes }) {
  return notes?.length > 0 && html`<${Notice} tone="warning">${notes.join(" ")}<//>`;
}
