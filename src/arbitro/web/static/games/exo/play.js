// A saved encounter.
import { Button, Card, Dialog, html, Stepper, Toggle, t, useDraft, useState } from "../../kit.js";
import { AddPerson, AddShip, CorrectPerson, CorrectPosition, CorrectScene, CorrectShip } from "./corrections.js";
import { Escape } from "./escape.js";
import { Keep } from "./library.js";
import { locked } from "./options.js";
import { OwnCharacter, ownFirst } from "./seats.js";
import { Positions, Ship } from "./ships.js";
import { WithTables } from "./tables.js";
import { OptionsOf, Turn } from "./turn.js";
import { field, Switch } from "./words.js";

function Person({ game, at, draft, onClose }) {
  const [tab, setTab] = useState(draft.value ? "sheet" : "actions");
  const { name } = game.state.crew[at];
  if (game.seat)
    return html`<${Dialog} title=${name} onClose=${onClose}><${OwnCharacter} game=${game} at=${at}>
    <${OptionsOf} game=${game} who=${name} onDone=${onClose} />
  <//><//>`;
  return html`<${Dialog} title=${name} onClose=${onClose}>
    <${Switch} label=${name} hideLabel words=${["actions", "sheet"]} name=${(each) => t(`web-exo.tab.${each}`)} value=${tab} onChange=${setTab} />
    ${
      tab === "actions"
        ? html`<${OptionsOf} game=${game} who=${name} onDone=${onClose} />`
        : html`<${CorrectPerson} game=${game} at=${at} draft=${draft} />`
    }
  <//>`;
}

function Getaway({ game: { state, view }, at, onClose }) {
  const { ships } = state.pairs[at];
  const flees = (name) => state.ships.find((each) => each.name === name).goal === "flee";
  const [ship, setShip] = useState(ships.find(flees) ?? ships[0]);
  const [turns, setTurns] = useState(5);
  const [fromAll, setFromAll] = useState(true);
  const several =
    state.pairs.filter((pair, place) => pair.ships.includes(ship) && view.pairs[place].in_contact).length > 1;
  const target = several && fromAll ? undefined : ships.find((each) => each !== ship);
  return html`<${Dialog} title=${t("web-exo.escape.open")} onClose=${onClose}>
    <div class="fields">
      <${Switch} label=${t("web-exo.escape.who")} words=${ships} name=${String} value=${ship} onChange=${setShip} />
      <${Stepper} label=${field("turns")} min=${1} max=${30} value=${turns} onChange=${setTurns} />
      ${several && html`<${Toggle} label=${t("web-exo.escape.all")} value=${fromAll} onChange=${setFromAll} />`}
    </div>
    <${Escape} question=${{ ask: "exo.escape", state, ship, target, turns }} />
  <//>`;
}

// Each dialog, and the list in the state that its record must still be in.
const DIALOGS = {
  person: [Person, "crew"],
  ship: [CorrectShip, "ships"],
  position: [CorrectPosition, "pairs"],
  escape: [Getaway, "pairs"],
  scene: [CorrectScene, "ships"],
  keep: [Keep, "ships"],
  add_ship: [AddShip, "ships"],
  add_person: [AddPerson, "ships"],
};

/** The game, in which the automatic crews follow each action with theirs. A seat's server sees to that itself. */
function withCrews(game) {
  const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];
  if (game.actAsGm) return { ...game, actAsGm: (action) => game.actAsGm({ ...action, crew_seed: seed() }) };
  if (!game.view.automatic?.length) return game;
  return { ...game, act: (action) => game.act(action.do === "correct" ? action : { ...action, crew_seed: seed() }) };
}

export function Play({ game: saved }) {
  const game = withCrews(saved);
  const { state } = game;
  const [opened, setOpened] = useDraft(game.seat ? `dialog ${game.seat.name}` : "dialog");
  const draft = { value: opened?.draft, onChange: (next) => setOpened({ ...opened, draft: next }) };
  const open = (kind, at = 0) => setOpened({ kind, at });
  const [Opened, list] = DIALOGS[opened?.kind] ?? [];
  const onPerson = (who) =>
    open(
      "person",
      state.crew.findIndex((each) => each.name === who),
    );
  return html`<${WithTables} tables=${state.tables}>
    <div class="columns">
      <${Turn} game=${game} onPerson=${onPerson} onKeep=${() => open("keep")} />
      <${Positions} game=${game} open=${open} />
    </div>
    <div class="columns">${ownFirst(game).map((at) => html`<${Ship} key=${at} game=${game} at=${at} open=${open} />`)}</div>
    ${
      !game.seat &&
      html`<${Card} title=${t("web-exo.gm")}>
      <div class="row fill">
        <${Button} icon="book" onClick=${() => open("scene")}>${t("web-exo.scene_and_tables")}<//>
        <${Button} icon="plus" onClick=${() => open("add_ship")}>${t("web-exo.add.ship")}<//>
        <${Button} icon="plus" onClick=${() => open("add_person")}>${t("web-exo.add.character")}<//>
        ${!state.ending && html`<${Button} onClick=${() => open("keep")}>${t("web-exo.library.keep")}<//>`}
        <${Button} kind="danger" icon="flag" disabled=${locked(game) || Boolean(state.ending)} onClick=${() => game.act({ do: "end" })}>${t("web-exo.end")}<//>
      </div>
    <//>`
    }
    ${Opened && opened.at < state[list].length && html`<${Opened} game=${game} at=${opened.at} draft=${draft} onClose=${() => setOpened(undefined)} />`}
  <//>`;
}
