// The units of a game with no map.
import { Button, Card, html, Problem, Select, Stepper, TextField, useAnswer, useState } from "../../kit.js";
import { ArmyPicker, Guesses } from "./armies.js";
import { freeName, SideNames, sideOptions, Whereabouts } from "./fields.js";
import { Roster } from "./panels.js";
import { withUnits } from "./plane.js";
import { TroopFields, UNIT_KINDS } from "./troops.js";
import { choices, field, say } from "./words.js";

function UnitForm({ table, unit, path, onChange }) {
  const set = (fields) => onChange({ ...unit, ...fields });
  return html`<div class="fields">
      <${TextField} label=${field("name")} field=${`${path}.name`} value=${unit.name} maxlength="200" onChange=${(name) => set({ name })} />
      <${Select} label=${field("side")} value=${unit.side} options=${sideOptions(table)} onChange=${(side) => set({ side })} />
      <${Stepper} label=${field("left")} value=${unit.models} min=${1} max=${300} onChange=${(models) => set({ models })} />
      <${Select} label=${field("kind")} value=${unit.kind ?? "infantry"} options=${choices(UNIT_KINDS)} onChange=${(kind) => set({ kind })} />
      <${Stepper} label=${field("suppression")} value=${unit.suppression ?? 0} onChange=${(suppression) => set({ suppression })} />
      <${Whereabouts} table=${table} unit=${unit} path=${path} onChange=${(inside) => set({ inside })} />
    </div>
    <${TroopFields} unit=${unit} path=${path} onChange=${onChange} />`;
}

export function Muster({ table, onChange }) {
  const [{ name, notes }, setPicked] = useState({});
  const { error } = useAnswer({ ask: "warpath.table", table });
  const at = table.units.findIndex((each) => each.name === name);
  const unit = table.units[at];
  const add = (picked, side) => {
    let next = table;
    for (const { troop } of picked) {
      next = { ...next, units: [...next.units, { ...troop, side, name: freeName(next, troop.name, true) }] };
    }
    onChange(next);
    const guesses = picked.flatMap(({ troop, notes: some = [] }) =>
      some.map((note) => (picked.length > 1 ? `${troop.name}: ${note}` : note)),
    );
    setPicked({ name: picked.length > 1 ? undefined : next.units.at(-1).name, notes: guesses });
  };
  const edit = (next) => {
    const follow = (each) => (each.inside === name ? { ...each, inside: next.name } : each);
    onChange(withUnits(table, table.units.toSpliced(at, 1, next).map(follow)));
    setPicked({ name: next.name, notes });
  };
  const remove = () => {
    const leave = (each) => (each.inside === name ? { ...each, inside: undefined } : each);
    onChange(withUnits(table, table.units.toSpliced(at, 1).map(leave)));
    setPicked({});
  };
  const byHand = () =>
    add(
      [{ troop: { name: say("new_unit"), models: 10, hit: 4, weapons: [{ name: say("rifle"), range: 24 }] } }],
      table.units.at(-1)?.side ?? sideOptions(table)[0],
    );
  return html`<div class="columns">
    <div class="stack">
      <${Card} title=${say("add_units")}>
        <${ArmyPicker} whole taken=${table.units} onPick=${add} />
        <${Button} onClick=${byHand}>${say("by_hand")}<//>
      <//>
      <${Problem} error=${error} />
      ${!unit && html`<${Guesses} notes=${notes} />`}
      ${
        unit &&
        html`<${Card} class="orders">
          <div class="row spread picked">
            <h3 aria-level="2">${unit.name}</h3>
            <div class="row">
              <${Button} kind="danger" icon="trash" label=${say("remove")} onClick=${remove} />
              <${Button} kind="quiet" icon="close" label=${say("drop")} onClick=${() => setPicked({})} />
            </div>
          </div>
          <${Guesses} notes=${notes} />
          <${UnitForm} key=${at} table=${table} unit=${unit} path=${`units.${at}`} onChange=${edit} />
        <//>`
      }
    </div>
    ${
      table.units.length > 0 &&
      html`<${Card}>
        <${Roster} table=${table} picked=${unit} pick=${(each) => setPicked({ name: each.name })} statusOf=${() => undefined} />
        <div class="fields"><${SideNames} table=${table} onChange=${onChange} /></div>
      <//>`
    }
  </div>`;
}
