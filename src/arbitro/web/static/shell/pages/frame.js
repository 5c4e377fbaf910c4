// What surrounds every saved game's screen: its menu, the dice that it waits for, undo and the log.
import { go } from "../base/address.js";
import { classes, html, useContext, useLayoutEffect, useRef, useState } from "../base/preact.js";
import { GameContext, t } from "../base/words.js";
import { request } from "../calls/api.js";
import { useFetched } from "../calls/asking.js";
import { useSavedGame } from "../calls/saved.js";
import { invited, viewOf } from "../calls/sitting.js";
import { Needs } from "../rulings/dice.js";
import { Headlines, Working } from "../rulings/ruling.js";
import { Button, TextField } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { Dialog, Fold, Notice, Problem, Tag } from "../widgets/layout.js";
import { DeletedGames } from "./deleted.js";
import { exportGame, openReport, useWakefulness } from "./keeping.js";
import { Notices, SetupNotices } from "./notices.js";
import { PlayersView, Seats } from "./seats.js";

const LOG_PAGE = 20;

function Menu({ game, onClose }) {
  const [name, setName] = useState(game.name);
  const [doubting, setDoubting] = useState(false);
  const [error, setError] = useState(null);
  const path = `games/${game.id}`;
  const remove = () => request(path, { method: "DELETE" }).then(() => go(`${game.game}/games`), setError);
  return html`<${Dialog} title=${t("web.game.menu")} onClose=${onClose}>
    <${TextField} live label=${t("web.games.name")} value=${name} onChange=${setName} maxlength="200" />
    <${Button} icon="edit" disabled=${!name.trim() || name === game.name} onClick=${() => game.rename(name).then((done) => done && onClose())}>
      ${t("web.game.rename")}
    <//>
    <div class="row fill">
      <${Button} icon="book" onClick=${() => openReport(game.id).catch(setError)}>${t("web.game.report")}<//>
      <${Button} icon="download" onClick=${() => exportGame(game.id).catch(setError)}>${t("web.game.export")}<//>
    </div>
    ${doubting && html`<p role="alert">${t("web.game.delete_sure", { name: game.name })}</p>`}
    <${Problem} error=${error} />
    ${doubting && html`<${Button} kind="danger" icon="trash" onClick=${remove}>${t("web.game.delete_yes")}<//>`}
    ${
      doubting
        ? html`<${Button} key="cancel" onClick=${() => setDoubting(false)}>${t("web.cancel")}<//>`
        : html`<${Button} key="delete" kind="danger" icon="trash" onClick=${() => setDoubting(true)}>${t("web.game.delete")}<//>`
    }
    <${Notices} place="menu" />
  <//>`;
}

function Entry({ entry, open }) {
  if (!entry.answer) return html`<li class="aside">${entry.text}</li>`;
  return html`<li class=${classes(entry.undone && "undone")}>
    <details class="fold" open=${open && !entry.undone}>
      <summary>
        <${Icon} name="next" /><span>${entry.text}<${Headlines} answer=${entry.answer} /></span>
        ${entry.undone && html`<${Tag}>${t("web.game.undone")}<//>`}
      </summary>
      <div class="stack"><${Working} answer=${entry.answer} /></div>
    </details>
  </li>`;
}

function Waiting({ game, mine }) {
  const { action, answer } = game.waiting;
  const { dice, choices: _, ...begun } = action;
  if (!answer.needs) return html`<p class="muted">${t("web.seats.others_roll")}</p><${Working} answer=${answer} />`;
  return html`<div class="stack waiting">
    <${Needs} key=${JSON.stringify(action)} needs=${answer.needs} within=${{ name: [game.actions, begun], dice }}
      disabled=${game.busy} focus=${mine && !game.busy} seated=${Boolean(game.seat)} onSupply=${game.act}>
      ${game.can_cancel !== false && html`<${Button} kind="quiet" disabled=${game.busy} onClick=${game.cancel}>${t("web.game.drop")}<//>`}
    <//>
    <${Fold} title=${t("web.working")}><${Working} answer=${answer} /><//>
  </div>`;
}

/** What has just happened, on every phone: the headlines, or else the last step. */
function News({ waiting, latest }) {
  if (waiting && !waiting.answer.needs) return t("web.seats.others_roll");
  if (waiting) return waiting.answer.summary ?? t("web.games.waiting");
  const answer = latest?.undone ? null : latest?.answer;
  if (answer?.headlines?.length) return html`<${Headlines} answer=${answer} />`;
  return answer?.steps.at(-1)?.text ?? latest?.text;
}

/** A ref for the dock's bar, which grows with its headlines. Styles read its height as `--dock`. */
function useBar() {
  const bar = useRef(null);
  useLayoutEffect(() => {
    const { style } = bar.current.closest(".frame");
    const observer = new ResizeObserver(([{ target }]) => style.setProperty("--dock", `${target.offsetHeight}px`));
    observer.observe(bar.current);
    return () => observer.disconnect();
  }, []);
  return bar;
}

/** A column beside the screen on a desktop. On a phone, a bar at the bottom that opens for dice or a refusal. */
function Dock({ game, outcome }) {
  const [limit, setLimit] = useState(LOG_PAGE);
  const [open, setOpen] = useState(false);
  const bar = useBar();
  const sheet = useRef(null);
  const log = useFetched(`games/${game.id}/log`, { query: { limit } }, game.revision);
  const entries = [...(log.data?.entries ?? [])].reverse();
  const refusal = outcome?.answer?.legal === false ? outcome.answer : null;
  useLayoutEffect(() => {
    setOpen(Boolean(game.waiting?.answer.needs || refusal || outcome?.error));
    sheet.current.scrollTop = 0;
  }, [outcome, game.waiting && game.revision]);
  const latest = entries[0];
  return html`<aside class=${classes("dock", open && "open")} aria-label=${t("web.game.log")} aria-busy=${log.busy}>
    <div class="dock-bar" ref=${bar}>
      ${
        !game.seat &&
        html`<${Button} icon="undo" label=${t("web.game.undo")} disabled=${!game.can_undo}
            aria-disabled=${game.busy} onClick=${game.undo} />
          <${Button} icon="redo" label=${t("web.game.redo")} disabled=${!game.can_redo}
            aria-disabled=${game.busy} onClick=${game.redo} />`
      }
      <h2>${t("web.game.log")}</h2>
      <div class="latest">
        <span role="status"><${News} waiting=${game.waiting} latest=${latest} /></span>
        <button type="button" aria-label=${t("web.game.log")} aria-expanded=${open} onClick=${() => setOpen(!open)}>
          <${Icon} name=${open ? "down" : "up"} />
        </button>
      </div>
    </div>
    <div class="dock-sheet stack" ref=${sheet}>
      <${Problem} error=${outcome?.error} />
      <${Working} answer=${refusal} />
      ${game.waiting && html`<${Waiting} game=${game} mine=${Boolean(outcome?.answer?.needs)} />`}
      <ol class="log">
        ${entries.map((entry) => html`<${Entry} key=${entry.revision} entry=${entry} open=${entry === latest && !game.waiting} />`)}
      </ol>
      ${
        entries.length === limit &&
        html`<${Button} kind="quiet" onClick=${() => setLimit(Math.min(limit * 3, 10_000))}>${t("web.game.older")}<//>`
      }
    </div>
  </aside>`;
}

export function Frame({ id }) {
  const { game: name, screen } = useContext(GameContext);
  const { game, lost, outcome } = useSavedGame(id);
  const [menu, setMenu] = useState(false);
  const [seating, setSeating] = useState(false);
  const [unexported, setUnexported] = useState(null);
  useWakefulness();
  const elsewhere = game && game.game !== name;
  useLayoutEffect(() => {
    if (elsewhere) location.replace(`#/${game.game}/games/${game.id}`);
  }, [elsewhere]);
  const leave = viewOf(id) && html`<${PlayersView} id=${id} seat=${viewOf(id)} />`;
  if (lost && (leave || invited.value)) return html`${leave}<${Problem} error=${lost} />`;
  if (lost) return html`<${Problem} error=${lost} /><${DeletedGames} wanted=${(each) => each.id === id} />`;
  if (!game || elsewhere) return html`<p class="loading">${t("web.loading")}</p>`;
  return html`<div class="frame" data-revision=${game.revision} aria-busy=${game.busy}>
    <div class="stack screen">
      ${leave}
      <div class="row spread heading">
        <h2>${game.name}</h2>
        ${screen.seated && !game.seat && html`<${Button} kind="quiet" icon="people" label=${t("web.seats.title")} onClick=${() => setSeating(true)} />`}
        <${Button} kind="quiet" icon="download" label=${t("web.game.copy")}
          onClick=${() => exportGame(id).then(() => setUnexported(null), setUnexported)} />
        ${
          game.seat
            ? html`<${Button} kind="quiet" icon="book" label=${t("web.game.report")} onClick=${() => openReport(id).catch(setUnexported)} />`
            : html`<${Button} kind="quiet" icon="more" label=${t("web.game.menu")} onClick=${() => setMenu(true)} />`
        }
      </div>
      ${game.seat && !leave && html`<p class="muted">${t("web.seats.yours", { who: game.seat.only.join(", ") || game.seat.name })}</p>`}
      <${Problem} error=${unexported} />
      <${Notices} place="play" />
      ${!game.seat && html`<${SetupNotices} game=${game} />`}
      ${game.warning && html`<${Notice} tone="warning">${game.warning}<//>`}
      <${screen.Play} game=${game} />
    </div>
    <${Dock} game=${game} outcome=${outcome} />
    ${seating && html`<${Seats} game=${game} onClose=${() => setSeating(false)} />`}
    ${menu && html`<${Menu} game=${game} onClose=${() => setMenu(false)} />`}
  </div>`;
}
