// One game's pages. Its screen, style, words and rules are fetched when a player first opens it.
import { startAgain } from "../base/address.js";
import { html, useContext, useEffect, useErrorBoundary, useState } from "../base/preact.js";
import { useShared } from "../base/shared.js";
import { GameContext, language, loadWords, t } from "../base/words.js";
import { request } from "../calls/api.js";
import { invited, viewOf, views } from "../calls/sitting.js";
import { RuleBook, RuleSheet } from "../rulings/rules.js";
import { Share } from "../rulings/share.js";
import { Button } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { Notice } from "../widgets/layout.js";
import { Frame } from "./frame.js";
import { Library, NewGame } from "./library.js";
import { Notices } from "./notices.js";

const TABS = { "": ["web.page.quick", "dice"], games: ["web.page.games", "flag"], rules: ["web.page.rules", "book"] };
const styles = new Map();

function loadStyle(game) {
  if (!styles.has(game)) {
    const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    sheet.href = new URL(`../../games/${game}/screen.css`, import.meta.url);
    styles.set(game, new Promise((onload, onerror) => document.head.append(Object.assign(sheet, { onload, onerror }))));
  }
  return styles.get(game);
}

function useGame(game, plain) {
  const [loaded, setLoaded] = useState(null);
  useEffect(() => {
    const script = plain ? "../../plain/screen.js" : `../../games/${game}/screen.js`;
    const parts = [import(script), request("rules", { query: { topic: game } })];
    Promise.all([...parts, loadWords(game), plain || loadStyle(game)]).then(
      ([screen, { rules }]) => setLoaded({ game, plain, screen, rules }),
      (error) => {
        console.error(error);
        setLoaded((last) => last ?? { failed: true });
      },
    );
  }, [language()]);
  return loaded;
}

function Quick({ damaged }) {
  const { screen } = useContext(GameContext);
  const [sharing, setSharing] = useState(false);
  return html`<div class="stack screen">
    ${damaged && html`<${Notice} tone="warning">${t("web.damaged_link")}<//>`}
    <${screen.Quick} />
    <div class="row spread">
      <${Button} icon="link" onClick=${() => setSharing(true)}>${t("web.share")}<//>
      <${Button} kind="quiet" onClick=${startAgain}>${t("web.start_again")}<//>
    </div>
    <${Notices} place="foot" />
    ${sharing && html`<${Share} onClose=${() => setSharing(false)} />`}
  </div>`;
}

function Page({ route: { page, item, damaged } }) {
  const [crash] = useErrorBoundary((error) => console.error(error));
  useShared(views);
  if (crash) {
    return html`<${Notice} tone="bad">${t("web.crashed")}<//>
      <div><${Button} onClick=${startAgain}>${t("web.start_again")}<//></div>`;
  }
  if (page === "") return html`<${Quick} damaged=${damaged} />`;
  if (invited.value && (page === "games" || page === "new")) return html`<${Frame} id=${invited.value.id} />`;
  // Nothing of one view is left on the screen of the next.
  if (page === "games") return item ? html`<${Frame} key=${viewOf(item)} id=${item} />` : html`<${Library} />`;
  if (page === "new") return html`<${NewGame} />`;
  if (page === "rules") return html`<${RuleBook} at=${item} />`;
  return html`<${Notice} tone="bad">${t("web.not_found")}<//>`;
}

export function Game({ route, plain }) {
  const loaded = useGame(route.game, plain);
  const current = route.page === "new" ? "games" : route.page;
  let content = html`<p class="loading">${t("web.loading")}</p>`;
  if (loaded?.failed) {
    content = html`<${Notice} tone="bad">${t("web.not_loaded")}<//>
      <div><${Button} onClick=${() => location.reload()}>${t("web.reload")}<//></div>`;
  } else if (loaded) {
    content = html`<${GameContext.Provider} key=${route.visit} value=${loaded}>
      <${Page} route=${route} /><${RuleSheet} />
    <//>`;
  }
  return html`
    <nav class="tabs" aria-label=${t("web.pages")}>
      ${Object.entries(TABS).map(
        ([page, [title, icon]]) => html`<a href=${`#/${route.game}${page && "/"}${page}`}
          aria-current=${page === current ? "page" : undefined}><${Icon} name=${icon} />${t(title)}</a>`,
      )}
    </nav>
    <main id="content" tabindex="-1" class=${`stack ${route.game}`}><${Notices} place="top" />${content}</main>`;
}
