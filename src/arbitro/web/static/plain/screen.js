// The screen of a game that has none of its own, drawn from its schemas and from `now`, `sheets` and `picture`.
import {
  Button,
  Card,
  Dialog,
  Form,
  html,
  Notice,
  Odds,
  Problem,
  Readings,
  Result,
  Ruling,
  Segmented,
  Table,
  Tag,
  t,
  useAnswer,
  useDraft,
  useFetched,
  useLinked,
  usePreview,
  valueName,
  Working,
} from "../kit.js";
import { useContext, useEffect, useState } from "../shell/base/preact.js";
import { capital, GameContext, labelOf, language } from "../shell/base/words.js";
import { fileAt } from "../shell/calls/api.js";
import { Fields, NAMES, ownFields, starting } from "./fields.js";

/** A component that waits for the game's schemas. */
const withForms = (Component) => (props) => {
  const { game } = useContext(GameContext);
  const { data, error } = useFetched(`forms/${game}`);
  if (error && !data) return html`<${Problem} error=${error} />`;
  return data
    ? html`<${Component} name=${game} forms=${data} ...${props} />`
    : html`<p class="loading">${t("web.loading")}</p>`;
};

function OwnReadings({ form, value, onChange }) {
  if (!form.properties.readings) return null;
  return html`<${Readings} value=${value.readings} onChange=${(readings) => onChange({ ...value, readings })} />`;
}

function Answer({ question }) {
  const { answer, error, busy } = useAnswer(question);
  return html`<${Card} title=${t("web.ruling")} busy=${busy} class="ruling">
    <${Problem} error=${error} />
    ${answer?.result && html`<${Result} result=${answer.result} />`}
    <${Working} answer=${answer} />
  <//>`;
}

function Question({ ask, form }) {
  const [fields, setFields] = useLinked(ask, () => starting(form));
  const question = { ...fields, ask };
  return html`<div class="columns">
    <div class="stack">
      ${ownFields(form).length > 0 && html`<${Card}><${Fields} form=${form} value=${fields} onChange=${setFields} /><//>`}
      <${OwnReadings} form=${form} value=${fields} onChange=${setFields} />
    </div>
    <div class="stack"><${form.properties.dice ? Ruling : Answer} question=${question} /></div>
  </div>`;
}

export const Quick = withForms(({ name, forms: { questions } }) => {
  const options = Object.keys(questions).map((value) => ({ value, label: labelOf(name, value, "question") }));
  const [picked, pick] = useLinked("question", options[0]?.value);
  if (!picked) return html`<${Notice}>${t("web.plain.no_questions")}<//>`;
  return html`<${Segmented} hideLabel label=${t("web.page.quick")} options=${options} value=${picked} onChange=${pick} />
    <${Question} key=${picked} ask=${`${name}.${picked}`} form=${questions[picked]} />`;
});

export const Setup = withForms(
  ({
    forms,
    setup,
    onChange,
  }) => html`<${Card}><${Fields} form=${forms.setup} value=${setup} onChange=${onChange} /><//>
    <${OwnReadings} form=${forms.setup} value=${setup} onChange=${onChange} />`,
);

export const blank = {};

function Action({ game, form, action, onChange }) {
  const { answer } = usePreview(game, action);
  return html`<${Dialog} title=${form.title} onClose=${() => onChange(undefined)}>
    <${Form} submit=${form.title} onSubmit=${() => game.act(action)}>
      <${Fields} form=${form} value=${action} onChange=${onChange} />
      ${answer?.odds && html`<${Odds} odds=${answer.odds} />`}
    <//>
  <//>`;
}

/** A button for each thing that can be done, and for each one who can do it, who goes in its first required field. */
function Actions({ game, forms, onPick }) {
  const button = (name, who) => {
    const form = forms.actions[name];
    const doer = who && ownFields(form).find((field) => form.required.includes(field));
    const action = { ...starting(form), do: name, ...(doer && { [doer]: who }) };
    const complete = ownFields(form).every((field) => field === doer);
    return html`<${Button} disabled=${game.busy || Boolean(game.waiting)}
      onClick=${() => (complete ? game.act(action) : onPick(action))}>${form.title}${who && `: ${who}`}<//>`;
  };
  return html`<div class="row fill">
    ${Object.entries(game.now.can).flatMap(([name, by]) => (by.length ? by.map((who) => button(name, who)) : button(name)))}
  </div>`;
}

function Picture({ game: { id, revision } }) {
  const [url, setUrl] = useState(null);
  useEffect(() => {
    fileAt(`games/${id}/picture`, { revision }).then(setUrl, () => setUrl(null));
  }, [id, revision, language()]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url && html`<img class="card picture" alt=${t("web.plain.picture")} src=${url} />`;
}

export const Play = withForms(({ name, forms, game }) => {
  const [action, setAction] = useDraft("action");
  const { phase, who, over } = game.now;
  const names = new Set(game.sheets.flatMap((sheet) => sheet.rows.map(([first]) => first)));
  const tags = over
    ? html`<${Tag} tone="good">${t("web.plain.over")}<//>`
    : who && html`<${Tag}>${t("web.plain.who", { who })}<//>`;
  return html`<${Card} title=${capital(valueName(name, phase))} tools=${tags}>
      <${Actions} game=${game} forms=${forms} onPick=${setAction} />
    <//>
    ${forms.picture && html`<${Picture} game=${game} />`}
    ${game.sheets.map((sheet) => html`<${Card}><h2>${sheet.title}</h2><${Table} ...${sheet} /><//>`)}
    <datalist id=${NAMES}>${[...names].map((each) => html`<option value=${each} />`)}</datalist>
    ${action && html`<${Action} game=${game} form=${forms.actions[action.do]} action=${action} onChange=${setAction} />`}`;
});
