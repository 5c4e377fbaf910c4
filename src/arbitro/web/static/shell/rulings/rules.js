// The rule book, links into it, and the readings that can be switched.
import { useLinked } from "../base/address.js";
import { html, useContext, useLayoutEffect } from "../base/preact.js";
import { shared, useShared } from "../base/shared.js";
import { GameContext, t } from "../base/words.js";
import { useFetched } from "../calls/asking.js";
import { Segmented, TextField } from "../widgets/controls.js";
import { Card, Dialog, Fold, Tag } from "../widgets/layout.js";

const TONES = { sourced: "good", base: "info", reading: "warning", stand_in: "bad" };

const opened = shared(null);
// The `Readings` on the page, so that a rule's sheet can switch them too.
const inForce = shared(null);

const LabelTag = ({ label }) => html`<${Tag} tone=${TONES[label]}>${t(`rulings.label.${label}`)}<//>`;

/** A rule's id, which opens the rule without leaving the page. */
export function RuleLink({ id }) {
  const { game, rules } = useContext(GameContext);
  const rule = rules.find((each) => each.id === id);
  const open = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    opened.set(id);
  };
  if (!rule) return id ? html`<span class="rule-link">${id}</span>` : null;
  return html`<a class=${`rule-link ${rule.label}`} href=${`#/${game}/rules/${id}`} onClick=${open}
    title=${`${rule.title} (${t(`rulings.label.${rule.label}`)})`}>${id}</a>`;
}

function Reading({ reading, label, value, onChange }) {
  const options = reading.options.map((option) => ({
    value: option.value,
    label: option.value === reading.default ? t("web.readings.default", { text: option.text }) : option.text,
  }));
  if (!onChange) return html`<ul class="plain-options">${options.map((option) => html`<li>${option.label}</li>`)}</ul>`;
  return html`<${Segmented} stacked label=${label} options=${options} value=${value?.[reading.name] ?? reading.default}
    onChange=${(picked) => onChange({ ...value, [reading.name]: picked })} />`;
}

function RuleText({ rule, switchable }) {
  const offered = (reading) => (switchable?.names?.includes(reading.name) === false ? null : switchable);
  return html`
    ${[rule, ...rule.notes].map((clause) => html`<p><${LabelTag} label=${clause.label} /> ${clause.text}</p>`)}
    ${rule.readings.map(
      (reading) => html`<${Reading} reading=${reading} label=${t("web.readings.pick")} ...${offered(reading)} />`,
    )}`;
}

export function RuleSheet() {
  const id = useShared(opened);
  const switchable = useShared(inForce);
  const rule = useContext(GameContext).rules.find((each) => each.id === id);
  useLayoutEffect(() => () => opened.set(null), []);
  if (!rule) return null;
  return html`<${Dialog} light title=${`${rule.id} · ${rule.title}`} onClose=${() => opened.set(null)}>
    <${RuleText} rule=${rule} switchable=${switchable} />
    <small>${t(`rulings.label_means.${rule.label}`)}</small>
  <//>`;
}

/** The game's readings, or those in `names`, and its stand-ins. `children` are the controls that replace these. */
export function Readings({ value, onChange, names, children }) {
  const { rules } = useContext(GameContext);
  useLayoutEffect(() => {
    inForce.set({ value, onChange, names });
    return () => inForce.set(null);
  });
  const all = rules.flatMap((rule) => rule.readings.map((reading) => ({ rule, reading })));
  const offered = all.filter(
    ({ reading: { name } }, at) =>
      (names?.includes(name) ?? true) && all.findIndex(({ reading }) => reading.name === name) === at,
  );
  const changed = offered.filter(({ reading }) => (value?.[reading.name] ?? reading.default) !== reading.default);
  const standIns = rules.filter((rule) => [rule, ...rule.notes].some((clause) => clause.label === "stand_in"));
  const title = html`${t(standIns.length ? "web.readings.and_stand_ins" : "web.readings")}
    ${changed.length > 0 && html`<${Tag} tone="warning">${t("web.readings.changed", { count: changed.length })}<//>`}`;
  return html`<${Card} class="slim">
    <${Fold} title=${title}>
      ${offered.map(
        ({ rule, reading }) => html`<${Reading} reading=${reading} value=${value} onChange=${onChange}
          label=${html`<${RuleLink} id=${rule.id} /> ${rule.title}`} />`,
      )}
      ${standIns.length > 0 && html`<small>${t("rulings.label_means.stand_in")}</small>`}
      ${standIns.map((rule) => html`<p><${RuleLink} id=${rule.id} /> ${rule.title}</p>`)}
      ${children}
    <//>
  <//>`;
}

const MOST_FOUND = 5;

/** A search box, and the rules that it finds, best first: the game's, or with no `game` the best of all the games. */
export function RuleSearch({ game, children }) {
  const [sought, setSought] = useLinked("search", "");
  const topic = sought.trim() && `${game ?? ""} ${sought}`;
  const { data, error, busy } = useFetched(topic ? "rules" : null, { query: { topic } });
  const found = data?.rules.slice(0, game ? undefined : MOST_FOUND);
  return html`<div class="card" role="search">
      <${TextField} live type="search" label=${t("web.rules.search")} value=${sought} onChange=${setSought}
        placeholder=${t("web.rules.search_hint")} maxlength="200" />
      ${busy && html`<p class="loading unseen">${t("web.loading")}</p>`}
      ${error && html`<p role="status">${error.message}</p>`}
    </div>
    ${topic ? found?.map((rule) => html`<${Rule} key=${rule.id} rule=${rule} withGame=${!game} />`) : children}`;
}

function Rule({ rule, withGame }) {
  return html`<article class="card" id=${`rule-${rule.id}`} data-game=${rule.game}>
    <h2><span class="rule-link">${rule.id}</span> ${rule.title}</h2>
    <${RuleText} rule=${rule} />
    ${withGame && html`<a href=${`#/${rule.game}/rules/${rule.id}`}>${t(`${rule.game}-rules.title`)}</a>`}
  </article>`;
}

export function RuleBook({ at }) {
  const { game, rules } = useContext(GameContext);
  useLayoutEffect(() => {
    requestAnimationFrame(() => document.getElementById(`rule-${at}`)?.scrollIntoView());
  }, [at]);
  return html`<div class="stack narrow">
    <${RuleSearch} game=${game}>${rules.map((rule) => html`<${Rule} key=${rule.id} rule=${rule} />`)}<//>
    <${Card} title=${t("web.rules.labels")}>
      ${Object.keys(TONES).map((label) => html`<p><${LabelTag} label=${label} /> ${t(`rulings.label_means.${label}`)}</p>`)}
    <//>
  </div>`;
}
