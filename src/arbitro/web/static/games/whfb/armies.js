// Armies: loading one, and picking its units.
//
// An army is what `/armies` gives: its `units`, each a troop, and at the same place in `details` what else is known of each.
import {
  Button,
  Dialog,
  FileDrop,
  html,
  Notice,
  Problem,
  prefer,
  preference,
  Select,
  t,
  uploadArmies,
  useFetched,
  useRef,
  useState,
} from "../../kit.js";
import { mayJoin, UnitEditor, withHeroes } from "./profiles.js";
import { say } from "./words.js";

/**
 * The army `at` (0 or 1) that this browser remembers, or else a bundled one, which is undefined until it arrives.
 * Setting it to null goes back to the bundled one.
 */
export function useArmy(at) {
  const [loaded, setLoaded] = useState(() => JSON.parse(preference(`whfb.army.${at}`) ?? "null"));
  const { data } = useFetched(loaded ? null : "armies/whfb");
  const setArmy = (army) => {
    prefer(`whfb.army.${at}`, JSON.stringify(army));
    setLoaded(army);
  };
  return [loaded ?? data?.armies[at % 2], setArmy];
}

/** An army's unit as a troop, with its Movement in these `units`. */
export const troopOf = (army, index, units) => ({
  ...army.details[index].troop,
  move: army.details[index].move[units],
});

/** Every unit of an army, ready for a setup once it has a `side`. */
export const regimentsOf = (army, units) =>
  army.details.map(({ on_table }, index) => ({ ...troopOf(army, index, units), ...on_table }));

/** Reads a roster, or a catalogue and its files, for the army `at`. */
export function ArmyLoader({ at = 0, onArmy }) {
  const [{ busy, error, notes }, setOutcome] = useState({});
  const latest = useRef(onArmy);
  latest.current = onArmy;
  const read = async (picked) => {
    setOutcome({ busy: true });
    try {
      const { army, notes } = await uploadArmies("whfb", at, picked);
      setOutcome({ notes });
      latest.current(army, notes);
    } catch (failure) {
      setOutcome({ error: failure });
    }
  };
  return html`<div class="stack" aria-busy=${busy}>
    <${FileDrop} multiple label=${busy ? t("web.loading") : say("army.drop")} hint=${say("army.drop_hint")} onFiles=${read} />
    <${Problem} error=${error} />
    ${notes?.length > 0 && html`<${Notice} tone="warning">${notes.slice(0, 3).map((note) => html`<p>${note}</p>`)}<//>`}
  </div>`;
}

/**
 * One row: the units of the army `at` and the characters who may join, a button that loads another army, and one that edits `unit`.
 * `onChange` gets a whole troop, and `path` is its place in an error's field.
 */
export function UnitPicker({ at, label, unit, units, path, onChange }) {
  const [army, setArmy] = useArmy(at);
  const [open, setOpen] = useState(null);
  const names = army?.units.map(({ name }) => name) ?? [];
  const index = names.indexOf(unit?.name);
  const heroes = unit?.heroes ?? [];
  const own = {
    label: [unit?.name ?? say("army.own_unit"), ...heroes.map(({ name }) => name ?? [])].flat().join(" + "),
    unit,
  };
  const listed = names.map((name, place) =>
    place === index ? own : { label: name, unit: troopOf(army, place, units) },
  );
  const characters = unit && !unit.character ? mayJoin(unit, army?.details.map(({ hero }) => hero) ?? []) : [];
  const choices = [
    ...(index < 0 ? [own, ...listed] : listed),
    ...characters.map((hero) => ({
      label: say("army.with", { name: hero.name }),
      unit: withHeroes(unit, [...heroes, hero]),
    })),
    ...heroes.flatMap(({ name }, place) =>
      name ? { label: say("army.without", { name }), unit: withHeroes(unit, heroes.toSpliced(place, 1)) } : [],
    ),
  ];
  const take = (next, notes) => {
    setArmy(next);
    const first = next.units.findIndex(({ character }) => !character);
    onChange(troopOf(next, Math.max(0, first), units));
    if (notes.length === 0) setOpen(null);
  };
  const close = () => setOpen(null);
  return html`<div class="unit-picker">
    <${Select} label=${label} value=${String(choices.indexOf(own))} options=${choices.map((each, place) => ({ value: String(place), label: each.label }))}
      onChange=${(place) => onChange(choices[place].unit)} />
    <${Button} icon="upload" label=${say("army.load", { label })} onClick=${() => setOpen("load")} />
    <${Button} icon="edit" label=${say("army.edit", { label })} disabled=${!unit} onClick=${() => setOpen("edit")} />
    ${
      open === "load" &&
      html`<${Dialog} light title=${army?.name ?? label} onClose=${close}>
        <${ArmyLoader} at=${at} onArmy=${take} />
        <${Button} onClick=${() => [setArmy(null), close()]}>${say("army.bundled")}<//>
      <//>`
    }
    ${
      open === "edit" &&
      html`<${Dialog} light title=${unit.name ?? label} onClose=${close}>
        <${UnitEditor} unit=${unit} army=${army} units=${units} path=${path} onChange=${onChange} />
        <${Button} kind="primary" onClick=${close}>${say("army.done")}<//>
      <//>`
    }
  </div>`;
}
