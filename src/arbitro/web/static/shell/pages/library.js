// The saved games: listing them, and starting one from the example, a setup or an export.
import { go } from "../base/address.js";
import { same, useDraft } from "../base/drafts.js";
import { html, useContext, useEffect, useState } from "../base/preact.js";
import { GameContext, language, t } from "../base/words.js";
import { request } from "../calls/api.js";
import { useFetched } from "../calls/asking.js";
import { Button, FileDrop, TextField } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { Card, Notice, Problem, Tag } from "../widgets/layout.js";
import { goTo } from "../widgets/typing.js";
import { UndoRedo, useUndo } from "../widgets/undo.js";
import { DeletedGames } from "./deleted.js";
import { begun, Notices } from "./notices.js";

const RELIST_EVERY = 2000;

/** `begin` runs something that makes a saved game, and opens it. */
export function useBeginning() {
  const [progress, setProgress] = useState({});
  const begin = async (make) => {
    setProgress({ busy: true });
    try {
      const { game, id } = await make();
      go(`${game}/games/${id}`);
    } catch (error) {
      setProgress({ error });
    }
  };
  return { ...progress, begin };
}

export async function exampleGame(game) {
  const { setup } = await request(`examples/${game}`);
  return request("games", { body: setup });
}

/** Every saved game, or null while loading. A game begun on another phone appears by itself. */
export function useGames() {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick(Date.now()), RELIST_EVERY);
    return () => clearInterval(timer);
  }, []);
  const { data, error } = useFetched("games", {}, tick);
  return { games: data?.games, error };
}

export function GameList({ games }) {
  const when = (at) => new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const row = (game) => html`<a href=${`#/${game.game}/games/${game.id}`} data-game=${game.game}>
    <span class="emblem"><${Icon} name=${game.game} /></span>
    <span>
      <b>${game.name}</b> ${game.waiting && html`<${Tag} tone="warning">${t("web.games.waiting")}<//>`}
      <small>${t("web.games.summary", { count: game.actions, when: when(game.updated) })}</small>
    </span>
    <${Icon} name="next" />
  </a>`;
  return html`<ul class="game-list">
    ${games.map((game) => html`<li key=${game.id}>${game.error ? html`<${Notice} tone="bad"><b>${game.id}:</b> ${game.error.message}<//>` : row(game)}</li>`)}
  </ul>`;
}

export function Library() {
  const { game, screen } = useContext(GameContext);
  const { games, error: unlisted } = useGames();
  const { begin, busy, error } = useBeginning();
  const own = games?.filter((each) => each.game === game || (each.error && each.id.startsWith(game)));
  return html`<div class="stack narrow">
    <div class="row fill">
      <${Button} kind="primary" icon="play" disabled=${busy} onClick=${() => begin(() => exampleGame(game))}>
        ${t("web.games.example")}
      <//>
      <${Button} icon="plus" href=${`#/${game}/new`}>${t("web.games.new")}<//>
    </div>
    <${Problem} error=${error ?? unlisted} />
    <${Card} title=${t("web.games.saved")}>
      ${own && (own.length ? html`<${GameList} games=${own} />` : html`<p class="muted">${t("web.games.none")}</p>`)}
    <//>
    ${screen.Ready && html`<${screen.Ready} />`}
    <${DeletedGames} wanted=${(each) => each.game === game} version=${own?.length} />
    <${FileDrop} label=${t("web.games.import")} hint=${t("web.games.import_hint")} disabled=${busy}
      onFiles=${([file]) => begin(() => request("games/import", { body: file }))} />
    <${Notices} place="games" />
  </div>`;
}

/** Starts a saved game from `setup`, and opens it. */
export function StartGame({ setup, kind, onStarted, disabled, children = t("web.games.start_from") }) {
  const { game } = useContext(GameContext);
  const { begin, busy, error } = useBeginning();
  const create = async () => {
    const started = await request("games", { body: { ...setup, game } });
    // A setup's own screen has said all this already.
    if (onStarted) onStarted();
    else begun.set(started);
    return started;
  };
  // The refusal is out of date as soon as the setup changes.
  const [tried, setTried] = useState(null);
  const start = () => {
    setTried(setup);
    begin(create);
  };
  useEffect(() => {
    if (error) setTimeout(() => goTo(document.querySelector('main [aria-invalid="true"]')));
  }, [error]);
  return html`<${Problem} error=${same(tried, setup) ? error : null} />
    <${Button} kind=${kind} icon="play" disabled=${busy || disabled} onClick=${start}>${children}<//>`;
}

/** A game's own `Setup` screen, between the game's name and the button that starts it. */
export function NewGame() {
  const { game, screen } = useContext(GameContext);
  const { data: example, error: missing } = useFetched(`examples/${game}`);
  const [edited, setEdited] = useDraft("setup");
  const [name, setName] = useDraft("name", "");
  const setup = edited ?? example?.setup;
  const history = useUndo(setup, setEdited);
  // A screen may hold a selection or a copy of the setup, so a whole new setup gets a new screen.
  const [fresh, setFresh] = useState(0);
  const replace = (next) => {
    history.set(next);
    setFresh(fresh + 1);
  };
  if (!setup) return missing ? html`<${Problem} error=${missing} />` : html`<p class="loading">${t("web.loading")}</p>`;
  return html`<div class="stack screen">
    <div class="heading"><h2>${t("web.games.new")}</h2></div>
    <${Card}>
      <${TextField} label=${t("web.games.name")} value=${name} onChange=${setName} maxlength="200" />
      <div class="row fill">
        ${screen.blank && html`<${Button} icon="erase" onClick=${() => replace(screen.blank)}>${t("web.games.blank")}<//>`}
        <${Button} disabled=${!example} onClick=${() => replace(example.setup)}>${t("web.games.from_example")}<//>
      </div>
    <//>
    <${screen.Setup} key=${fresh} setup=${setup} onChange=${history.set} />
    <div class="closing">
      <${StartGame} kind="primary" setup=${{ ...setup, name: name.trim() || null }} onStarted=${() => setName(undefined)}>
        ${t("web.games.start")}
      <//>
      <${UndoRedo} history=${history} />
    </div>
  </div>`;
}
