// Warpath as a quick ruling, a game's setup and a saved game.
import {
  Button,
  html,
  Notice,
  Problem,
  Readings,
  Segmented,
  StartGame,
  t,
  UndoRedo,
  useDraft,
  useFetched,
  useLinked,
  useUndo,
} from "../../kit.js";
import { StandIns, TestsDue } from "./attacks.js";
import { Battlefield } from "./battlefield.js";
import { Correction } from "./correction.js";
import { Duel } from "./duel.js";
import { Editor } from "./editor.js";
import { Muster } from "./muster.js";
import { hasMap } from "./plane.js";
import { Tabletop } from "./tabletop.js";
import { say } from "./words.js";

const tabs = (...names) => names.map((value) => ({ value, label: say(`tab.${value}`) }));

const emptyTable = (map) => (map ? { size: [72, 48], terrain: [], units: [] } : { map, units: [] });

export const blank = ({ table }) => ({ table: emptyTable(hasMap(table)) });

export function Quick() {
  const example = useFetched("examples/warpath");
  const [laid, lay] = useLinked("table", null);
  const [draft, setDraft] = useLinked("order", {});
  const [tab, setTab] = useLinked("tab", "orders");
  const [readings, setReadings] = useLinked("readings", {});
  const [tables, setTables] = useLinked("tables", {});
  const [charge, setCharge] = useLinked("charge", null);
  const table = laid ?? example.data?.setup.table;
  const dropOrder = () => setDraft((last) => ({ serial: (last.serial ?? 0) + 1 }));
  const history = useUndo({ table, charge }, (next) => {
    lay(next.table);
    setCharge(next.charge ?? null);
    dropOrder();
  });
  if (!table)
    return example.error
      ? html`<${Problem} error=${example.error} />`
      : html`<p class="loading">${t("web.loading")}</p>`;

  // The last charge stands until its melee's losses have been taken.
  const commit = (order, answer) => {
    const after = { charge: { ...order.fields, penalty: answer.result.penalty }, casualties: charge };
    history.set({ table: answer.table, charge: after[order.do] });
    return true;
  };
  const charger = (order) =>
    order.do === "casualties" && charge?.target === order.fields.unit
      ? table.units.find(({ name }) => name === charge.unit)
      : undefined;
  const more = (order) => ({ after: true, charged_by: charger(order)?.name });
  const statusOf = (unit) => (unit.name === charge?.unit ? { penalty: charge.penalty } : undefined);
  return html`<div class="stack warpath">
    <div class="row top">
      <${Segmented} label=${say("tabs")} hideLabel value=${tab} options=${tabs("orders", "table", "dice")} onChange=${setTab} />
      <${UndoRedo} history=${history} />
    </div>
    ${tab === "dice" && html`<${Duel} tables=${tables} />`}
    ${tab === "table" && html`<${Editor} table=${table} onChange=${(next) => history.set({ table: next })} />`}
    ${
      tab === "orders" &&
      html`<${Battlefield} table=${table} readings=${readings} draft=${draft} setDraft=${setDraft} commit=${commit}
            more=${more} statusOf=${statusOf} />`
    }
    <${Readings} value=${readings} onChange=${setReadings}><${StandIns} value=${tables} onChange=${setTables} /><//>
    <${StartGame} setup=${{ table, readings, tables }} />
  </div>`;
}

export function Setup({ setup, onChange }) {
  const map = hasMap(setup.table);
  // Each kind of table is kept while the other is tried.
  const [other, setOther] = useDraft("other_table");
  const swap = (next) => {
    onChange({ ...setup, table: other && hasMap(other) === next ? other : emptyTable(next) });
    setOther(setup.table);
  };
  const kinds = [true, false].map((value) => ({ value, label: say(value ? "with_map" : "no_map") }));
  return html`<div class="stack warpath">
    <${Segmented} label=${say("map")} hideLabel value=${map} options=${kinds} onChange=${swap} />
    <${map ? Editor : Muster} table=${setup.table} onChange=${(table) => onChange({ ...setup, table })} />
    <${Readings} value=${setup.readings} onChange=${(readings) => onChange({ ...setup, readings })}>
      <${StandIns} value=${setup.tables} onChange=${(tables) => onChange({ ...setup, tables })} />
    <//>
  </div>`;
}

export function Play({ game }) {
  const { state, view } = game;
  const [draft, setDraft] = useDraft("order", {});
  const [correction, setCorrection] = useDraft("correction");
  if (correction) {
    return html`<div class="stack warpath"><${Correction} game=${game} draft=${correction} setDraft=${setCorrection} /></div>`;
  }
  const act = async (action) => (await game.act(action))?.legal;
  const commit = (order, _, { count, suppression }) =>
    act({ do: order.do, ...order.fields, ...(order.do === "shoot" && { casualties: count ?? 0, suppression }) });
  const correct = () => {
    setDraft({ serial: (draft.serial ?? 0) + 1 });
    setCorrection({});
  };
  const statusOf = ({ name }) => ({
    ...view.units.find((each) => each.unit === name),
    penalty: state.activated[name]?.penalty,
  });
  return html`<div class="stack warpath">
    ${view.over && html`<${Notice} tone="good">${say("over")}<//>`}
    <${TestsDue} game=${game} />
    <${hasMap(state.table) ? Battlefield : Tabletop} game=${game} table=${state.table} readings=${state.readings} draft=${draft} setDraft=${setDraft} commit=${commit}
      busy=${game.busy || Boolean(game.waiting)} halt=${(unit) => act({ do: "halt", unit: unit.name })}
      statusOf=${statusOf}>
      <div class="row spread top">
        <b class="turn">${say("turn", state)}</b>
        <div class="row">
          <${Button} kind="quiet" icon="edit" label=${say("correct")} onClick=${correct} />
          <${Button} icon="next" disabled=${game.busy || Boolean(game.waiting)} onClick=${() => act({ do: "end_turn" })}>${say("end_turn")}<//>
        </div>
      </div>
    <//>
    <${Readings} value=${state.readings} onChange=${(readings) => act({ do: "correct", readings })}>
      <${StandIns} value=${state.tables} onChange=${(tables) => act({ do: "correct", tables })} />
    <//>
  </div>`;
}
