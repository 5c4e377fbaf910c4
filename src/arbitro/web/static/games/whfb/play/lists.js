// Editing a game that has no map: each side's units, and who is engaged with whom.
import { Button, Fold, html, Select, TextField } from "../../../kit.js";
import { regimentsOf } from "../armies.js";
import { zoneOptions } from "../dice/circumstances.js";
import { freeName, ProfileFold, UnitFields } from "../editors.js";
import { asHero } from "../profiles.js";
import { asOptions, field, mark, say } from "../words.js";

const heroNames = (unit) => (unit.heroes ?? []).map(({ name }) => name);

/** The `list` with the unit `at` changed. A character who joins it is no longer a unit, and one who leaves is again. */
function withUnit(list, at, next, listed) {
  const [before, after] = [heroNames(list[at]), heroNames(next)];
  const joined = list.find((unit) => unit.character && after.includes(unit.name) && !before.includes(unit.name));
  const left = listed.filter(({ name }) => before.includes(name) && !after.includes(name));
  const freed = left.filter(({ name }) => list.every((unit) => unit.name !== name));
  return [
    ...list.with(at, next).filter((unit) => unit !== joined),
    ...freed.map((unit) => ({ ...unit, side: next.side })),
  ];
}

/** The units of one `side`, among all those of `table`. `moreFields` is as for a table's editor. */
export function UnitList({ table, side, units, army, moreFields, onChange }) {
  const put = (list) => onChange({ ...table, units: list });
  const listed = army ? regimentsOf(army, units) : [];
  const own = table.units.filter((unit) => unit.side === side);
  const characters =
    army && own.filter((unit) => unit.character && unit.models === 1 && !unit.heroes?.length).map(asHero);
  const one = (unit, at) => {
    const change = (next) => put(withUnit(table.units, at, next, listed));
    // A unit's fold stays open as characters come and go above it.
    const key = unit.character ? `character ${at}` : own.filter((each) => !each.character).indexOf(unit);
    const rename = (name) => change({ ...unit, name: name ?? freeName(table.units, at + 1) });
    return html`<${Fold} lazy key=${key} title=${`${unit.name} ×${unit.models}`}>
      <div class="fields">
        <${TextField} optional wide label=${field("name")} field=${`units.${at}.name`} value=${unit.name} maxlength="200" onChange=${rename} />
        <${UnitFields} path=${`units.${at}`} unit=${unit} units=${units} fewest=${moreFields ? 0 : 1} onChange=${change} />
        ${moreFields?.(unit, change)}
      </div>
      <${ProfileFold} path=${`units.${at}`} unit=${unit} units=${units} army=${army} characters=${characters} onChange=${change} />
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
