// The editor of the GM's tables. It shows what the server says is in force, and keeps only what the GM replaced.
import {
  ask,
  Button,
  FileDrop,
  Fold,
  GameContext,
  has,
  html,
  Notice,
  Problem,
  prefer,
  preference,
  RuleLink,
  Stepper,
  Tag,
  TextField,
  t,
  useAnswer,
  useContext,
  useRef,
  useState,
} from "../../kit.js";
import { patched, touched } from "./edits.js";
import { Pick, without, word } from "./words.js";

const KEPT = "exo-tables";

const sizeOf = (tables = {}) => Object.values(tables).flatMap(Object.keys).length;

/** The tables that this browser remembers, if it has any. */
export function keptTables() {
  const tables = JSON.parse(preference(KEPT) ?? "{}");
  return sizeOf(tables) ? tables : undefined;
}

const keep = (patch) => prefer(KEPT, JSON.stringify(patched(keptTables(), patch)));

/** Says that the GM's own tables are in force, and offers those that are remembered if they are not. */
export function TablesInForce({ value = {}, onChange }) {
  const [count, kept] = [sizeOf(value), keptTables() ?? {}];
  const lacking = sizeOf(touched(value, patched(value, kept))) > 0;
  if (!count && !lacking) return null;
  return html`<div class="in-force"><${Notice} tone=${count ? "good" : "info"}>
    <span>${count ? t("web-exo.tables.in_force", { count }) : t("web-exo.tables.unused")}</span>
    ${lacking && html`<${Button} kind="quiet" onClick=${() => onChange(patched(value, kept))}>${t("web-exo.tables.kept")}<//>`}
    ${count > 0 && html`<${Button} kind="quiet" onClick=${() => onChange({})}>${t("web-exo.tables.aside")}<//>`}
  <//></div>`;
}

/** Within it, a rule whose stand-ins these tables have all replaced is shown as the manual's. */
export function WithTables({ tables, children }) {
  const game = useContext(GameContext);
  const { answer } = useAnswer(sizeOf(tables) ? { ask: "exo.tables", tables } : null);
  const own = (answer?.tables ?? []).map(({ rule }) => rule).filter((rule) => !answer.assumed?.includes(rule));
  const settled = (clause) => (clause.label === "stand_in" ? { ...clause, label: "base" } : clause);
  const rules = game.rules.map((rule) =>
    own.includes(rule.id) ? { ...settled(rule), notes: rule.notes.map(settled) } : rule,
  );
  return html`<span hidden data-own=${own.join(" ")} />
    <${GameContext.Provider} value=${{ ...game, rules }}>${children}<//>`;
}

function Entry({ entry, schema, value, onChange }) {
  const name = has(`exo.entry.${entry.key}`) ? t(`exo.entry.${entry.key}`) : word(entry.key);
  const label = /^\d+$/.test(entry.key) ? t("web-exo.tables.face", { face: entry.key }) : name;
  const source = value === undefined ? (entry.source === "base" ? "base" : "stand_in") : "gm";
  const control = {
    label,
    hint: t(`web-exo.tables.${source}`),
    value: value ?? entry.default,
    onChange,
    field: `${entry.table}.${entry.key}`,
  };
  if (schema.enum) return html`<${Pick} words=${schema.enum} ...${control} />`;
  if (schema.type === "string") return html`<${TextField} maxlength="50" ...${control} />`;
  return html`<${Stepper} min=${schema.minimum} max=${schema.maximum} ...${control} />`;
}

function Section({ table, own = {}, onChange }) {
  const left = table.entries.filter((entry) => entry.source === "stand_in").length;
  const confirm = () =>
    onChange({ ...Object.fromEntries(table.entries.map((each) => [each.key, each.default])), ...own });
  const title = html`<span class="grow">${table.title}</span>
    <${Tag} tone=${left ? "warning" : "good"}>${left ? t("web-exo.tables.left", { count: left }) : t("web-exo.tables.done")}<//>`;
  return html`<${Fold} title=${title}>
    <div class="fields">
      ${table.entries.map(
        (entry) => html`<${Entry} key=${entry.key} entry=${entry} schema=${table.schema} value=${own[entry.key]}
          onChange=${(value) => onChange({ ...own, [entry.key]: value })} />`,
      )}
    </div>
    <div class="row">
      <${Button} icon="check" disabled=${!left} onClick=${confirm}>${t("web-exo.tables.confirm")}<//>
      <${Button} kind="quiet" disabled=${!Object.keys(own).length} onClick=${() => onChange({})}>${t("web-exo.tables.reset")}<//>
      <${RuleLink} id=${table.rule} />
    </div>
  <//>`;
}

/** Reads a file and asks the server to make sense of it. */
export function FileQuestion({ question, label, hint, onAnswer }) {
  const [error, setError] = useState(null);
  const open = async ([file]) => {
    try {
      onAnswer(await ask({ ask: question, text: decode(new Uint8Array(await file.arrayBuffer())) }));
      setError(null);
    } catch (failure) {
      setError(failure);
    }
  };
  return html`<${FileDrop} label=${label} hint=${hint} onFiles=${open} /><${Problem} error=${error} />`;
}

function decode(bytes) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export const download = (data) => `data:application/json,${encodeURIComponent(JSON.stringify(data, null, 2))}`;

export function TablesEditor({ value = {}, onChange }) {
  const { answer, error } = useAnswer({ ask: "exo.tables", tables: value });
  // A faulty formula is an error, and must not take the editor away.
  const described = useRef([]);
  if (answer) described.current = answer.tables;
  // Only the entries that were edited are remembered, and only if the server can read them.
  const edit = (name, own) => {
    const patch = { [name]: touched(value[name] ?? {}, own) };
    ask({ ask: "exo.tables", tables: patched({}, patch) }).then(
      () => keep(patch),
      () => {},
    );
    onChange(Object.keys(own).length ? { ...value, [name]: own } : without(value, name));
  };
  const open = ({ own }) => {
    keep(own);
    onChange(own);
  };
  return html`<div class="tables" role="group" aria-label=${t("exo.field.tables")}>
    <h3>${t("exo.field.tables")}</h3>
    <div>
      ${described.current.map(
        (table) => html`<${Section} key=${table.name} table=${table} own=${value[table.name]}
          onChange=${(own) => edit(table.name, own)} />`,
      )}
    </div>
    <${Problem} error=${error} />
    <div class="row fill">
      <${Button} icon="download" href=${download(value)} download="exo-tables.json">${t("web-exo.download")}<//>
    </div>
    <${FileQuestion} question="exo.tables" label=${t("web-exo.tables.file")} hint=${t("web-exo.file_hint")}
      onAnswer=${open} />
  </div>`;
}
