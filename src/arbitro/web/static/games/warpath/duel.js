// A quick ruling on one volley or melee, with no table.
import { Card, Fold, html, Ruling, Segmented, Select, Stepper, Toggle, useLinked, useState } from "../../kit.js";
import { ArmyPicker, Guesses } from "./armies.js";
import { Forecast } from "./attacks.js";
import { TroopFields, UNIT_KINDS } from "./troops.js";
import { choices, field, say } from "./words.js";

function Party({ role, troop, onChange }) {
  const [notes, setNotes] = useState([]);
  const take = ([picked]) => {
    onChange(picked.troop);
    setNotes(picked.notes);
  };
  return html`<${Card} class="slim">
    <${Fold} lazy title=${`${say(role)}: ${troop.name ?? ""} ×${troop.models}`}>
      <${ArmyPicker} onPick=${take} />
      <${Guesses} notes=${notes} />
      <div class="fields">
        <${Stepper} label=${field("left")} value=${troop.models} min=${1} max=${300} onChange=${(models) => onChange({ ...troop, models })} />
        <${Select} label=${field("kind")} value=${troop.kind ?? "infantry"} options=${choices(UNIT_KINDS)} onChange=${(kind) => onChange({ ...troop, kind })} />
      </div>
      <${TroopFields} unit=${troop} path=${role} onChange=${onChange} />
    <//>
  <//>`;
}

export function Duel({ tables }) {
  const [attacker, setAttacker] = useLinked("attacker", {
    models: 10,
    hit: 4,
    weapons: [{ name: say("rifle"), range: 24 }],
  });
  const [target, setTarget] = useLinked("target", { models: 10 });
  const [how, setHow] = useLinked("how", { kind: "shoot", distance: 12 });
  const { kind, distance, cover, moved, hindered, modifier } = how;
  const toggle = (name, label) =>
    html`<${Toggle} label=${say(label)} value=${how[name]} onChange=${(value) => setHow({ ...how, [name]: value })} />`;
  const situation = kind === "shoot" ? { distance, cover, moved, tables } : { penalty: hindered ? -1 : 0 };
  const kinds = ["shoot", "fight"].map((value) => ({ value, label: say(`mode.${value}`) }));
  return html`<div class="columns">
    <div class="stack">
      <${Party} role="attacker" troop=${attacker} onChange=${setAttacker} />
      <${Party} role="target" troop=${target} onChange=${setTarget} />
      <${Card}>
        <${Segmented} label=${say("order")} hideLabel value=${kind} options=${kinds} onChange=${(next) => setHow({ ...how, kind: next })} />
        <div class="fields">
          ${kind === "shoot" && html`<${Stepper} label=${field("distance")} value=${distance} decimal max=${3000} onChange=${(next) => setHow({ ...how, distance: next })} />`}
          <${Stepper} label=${say("modifier")} value=${modifier ?? 0} min=${-20} max=${20} onChange=${(next) => setHow({ ...how, modifier: next })} />
        </div>
        ${kind === "shoot" ? [toggle("cover", "in_cover"), toggle("moved", "has_moved")] : toggle("hindered", "hindered")}
      <//>
    </div>
    <div class="stack">
      <${Ruling} question=${{ ask: `warpath.${kind}`, attacker, target, modifier, ...situation }} showOdds=${({ odds }) => html`<${Forecast} odds=${odds} />`} />
    </div>
  </div>`;
}
