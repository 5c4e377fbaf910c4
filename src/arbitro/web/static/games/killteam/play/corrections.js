// What players set by hand in a saved game. Each dialog sends one action, so the log shows it and undo takes it back.
import {
  Button,
  changed,
  Dialog,
  Fold,
  Form,
  html,
  Select,
  Stepper,
  TextField,
  Toggle,
  useState,
} from "../../../kit.js";
import { Showing } from "../cards.js";
import { ModelEditor } from "../editor.js";
import { binder, newModel, say } from "../profiles.js";
import { held, Names, send } from "./preview.js";
import { Offers } from "./tactics.js";

const MARKS = [
  "shaken",
  "acted",
  "moved",
  "advanced",
  "readied",
  "fell_back",
  "retreated",
  "tried_charge",
  "was_charged",
];

/** A draft of `record` as it was when the dialog opened, so that only what the player changes is sent. */
function useCorrection(record) {
  const [before] = useState(record);
  const [draft, setDraft] = useState(record);
  return { before, draft, setDraft, bind: binder(draft, setDraft), changes: changed(before, draft) };
}

function Correcting({ game, about, changes, children }) {
  return html`<${Form} disabled=${held(game) || !Object.keys(changes).length}
    onSubmit=${() => game.act({ do: "correct", ...about, ...changes })}>${children}<//>`;
}

export function CorrectModel({ game, model, enemies, onClose }) {
  const { team: _, ...record } = model;
  const { before, draft, setDraft, bind, changes } = useCorrection({
    ...record,
    datasheet: { ...model.datasheet, name: model.name },
  });
  const { name, ...sheet } = changed(before.datasheet, draft.datasheet);
  const { datasheet, ...marks } = changes;
  const sent = { ...marks, ...(name && { name }), ...(Object.keys(sheet).length && { datasheet: sheet }) };
  const remove = async () => (await game.act({ do: "correct", model: model.name, remove: true }))?.legal && onClose();
  const foes = (
    field,
  ) => html`<${Fold} lazy title=${html`<${Showing} title=${say(`round.${field}`)} words=${draft[field]} />`}>
    <${Names} title=${say(`round.${field}`)} models=${enemies} value=${draft[field]} onChange=${(names) => setDraft({ ...draft, [field]: names })} />
  <//>`;
  return html`<${Dialog} title=${model.name} onClose=${onClose}>
    <${Correcting} game=${game} about=${{ model: model.name }} changes=${sent}>
      <div class="fields">
        <${Stepper} ...${bind("wounds_left")} max=${draft.datasheet.wounds} />
        <${Stepper} ...${bind("flesh_wounds")} max=${3} />
        <${Stepper} ...${bind("markerlights")} />
        ${MARKS.map((field) => html`<${Toggle} ...${bind(field)} />`)}
      </div>
      ${["engaged", "charged"].map(foes)}
      <${Fold} lazy title=${say("datasheet")}>
        <${ModelEditor} model=${draft.datasheet} path="datasheet" onChange=${(next) => setDraft({ ...draft, datasheet: next })} />
        <${Button} kind="danger" icon="trash" disabled=${game.waiting || model.team.models.length < 2} onClick=${remove}>
          ${say("remove_model")}
        <//>
      <//>
    <//>
  <//>`;
}

export function CorrectTeam({ game, team, onOffer, onClose }) {
  const { bind, changes } = useCorrection(team);
  const [tactic, setTactic] = useState({ points: 1 });
  const [recruit, setRecruit] = useState(newModel);
  const bindTactic = binder(tactic, setTactic);
  // A correction that is not yet saved keeps the dialog open.
  const done = () => Object.keys(changes).length || onClose();
  return html`<${Dialog} title=${team.name} onClose=${onClose}>
    <${Offers} game=${game} team=${team} onOffer=${onOffer} />
    <h3>${say("round.another_tactic")}</h3>
    <${Form} submit=${say("spend", { count: tactic.points })} disabled=${held(game)} onDone=${done}
      onSubmit=${() => game.act({ do: "spend", team: team.name, ...tactic })}>
      <div class="fields"><${TextField} optional ...${bindTactic("tactic")} /><${Stepper} ...${bindTactic("points")} min=${1} /></div>
    <//>
    <h3>${say("by_hand_heading")}</h3>
    <${Correcting} game=${game} about=${{ team: team.name }} changes=${changes}>
      <div class="fields">
        <${TextField} wide ...${bind("name")} />
        <${Stepper} ...${bind("command_points")} /><${Stepper} ...${bind("income")} />
        <${Stepper} ...${bind("initiative")} max=${game.state.teams.length} />
        ${["broken", "reroll_used", "grenade_thrown", "morale_tested"].map((field) => html`<${Toggle} ...${bind(field)} />`)}
      </div>
    <//>
    <${Fold} lazy title=${say("add_model")}>
      <${Form} submit=${say("add_this")} disabled=${held(game)} onDone=${done}
        onSubmit=${() => game.act({ do: "correct", team: team.name, add: recruit })}>
        <${ModelEditor} model=${recruit} path="add" onChange=${setRecruit} />
      <//>
    <//>
  <//>`;
}

export function CorrectClock({ game, onClose }) {
  const { round, phase, finished } = game.state;
  const { bind, changes } = useCorrection({ round, phase, finished });
  const phases = game.view.phases.map((each) => ({ value: each.phase, label: each.text }));
  return html`<${Dialog} title=${say("correct_clock")} onClose=${onClose}>
    <${Button} disabled=${held(game)} onClick=${() => send(game, { do: "next_phase" }, onClose)}>${say("next_phase")}<//>
    <${Correcting} game=${game} changes=${changes}>
      <div class="fields">
        <${Stepper} ...${bind("round")} min=${1} /><${Select} ...${bind("phase")} options=${phases} />
        ${finished && html`<${Toggle} ...${bind("finished")} />`}
      </div>
    <//>
  <//>`;
}
