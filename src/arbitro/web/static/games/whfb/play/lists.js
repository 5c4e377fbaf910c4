// Editing a game that has no map: each side's units, and who is engaged with whom.
import { Button, Fold, html, Select, TextField } from "../../../kit.js";
import { zoneOptions } from "../dice/circumstances.js";
import { freeName, ProfileFold, UnitFields } from "../editors.js";
import { asOptions, field, mark, say } from "../words.js";

/** The units of one `side`, among all those of `table`. `moreFields` is as for a table's editor. */
export function UnitList({ table, side, units, army, moreFields, onChange }) {
  const put = (list) => onChange({ ...table, units: list });
  const one = (unit, at) => {
    const change = (next) => put(table.units.with(at, next));
    const rename = (name) => change({ ...unit, name: name ?? freeName(table.units, at + 1) });
    return html`<${Fold} lazy key=${at} title=${`${unit.name} ×${unit.models}`}>
      <div class="fields">
        <${TextField} optional wide label=${field("name")} field=${`units.${at}.name`} value=${unit.name} maxlength="200" onChange=${rename} />
        <${UnitFields} path=${`units.${at}`} unit=${unit} units=${units} fewest=${moreFields ? 0 : 1} onChange=${change} />
        ${moreFields?.(unit, change)}
      </div>
      <${ProfileFold} path=${`units.${at}`} unit=${unit} units=${units} army=${army} onChange=${change} />
      <${Button} kind="danger" icon="trash" onClick=${() => put(table.units.toSpliced(at, 1))}>${say("remove")}<//>
    <//>`;
  };
  const plain = { side, models: 20, frontage: 5, move: units === "in" ? 4 : 10 };
  const add = () => put([...table.units, { name: freeName(table.units, table.units.length + 1), ...plain }]);
  return html`<div>${table.units.map((unit, at) => unit.side === side && one(unit, at))}</div>
    <${Button} icon="plus" onClick=${add}>${say("unit")}<//>`;
}

export function Engagements({ engagements, units, onChange }) {
  const standing = units.filter((unit) => unit.models && !unit.fleeing);
  const enemiesOf = (name) => standing.filter(({ side }) => side !== units.find((unit) => unit.name === name)?.side);
  const names = (list) => asOptions(list.map(({ name }) => name));
  const against = (unit) => ({ unit, enemy: enemiesOf(unit)[0]?.name, side: "front" });
  const one = (each, at) => {
    const put = (next) => onChange(engagements.with(at, next));
    return html`<div class="fields">
      <${Select} label=${say("unit")} value=${each.unit} options=${names(standing)} onChange=${(unit) => put(against(unit))} />
      <${Select} label=${say("turn.enemy")} value=${each.enemy} options=${names(enemiesOf(each.unit))} onChange=${(enemy) => put({ ...each, enemy })} />
      <${Select} label=${say("turn.its_side")} value=${each.side} options=${zoneOptions()} onChange=${(side) => put({ ...each, side })} />
      <${Button} icon="trash" onClick=${() => onChange(engagements.toSpliced(at, 1))}>${say("remove")}<//>
    </div>`;
  };
  const added = standing[0] && against(standing[0].name);
  return html`<h3>${mark("engagements")}</h3>
    ${engagements.map(one)}
    <${Button} icon="plus" disabled=${!added?.enemy} onClick=${() => onChange([...engagements, added])}>${say("turn.contact")}<//>`;
}
