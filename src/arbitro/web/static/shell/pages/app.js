import { route } from "../base/address.js";
import { html, useLayoutEffect, useState } from "../base/preact.js";
import { prefer, preference, useShared } from "../base/shared.js";
import { speak, spoken, t } from "../base/words.js";
import { connection } from "../calls/api.js";
import { Button } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { Game } from "./game.js";
import { Home } from "./home.js";
import { Activity } from "./notices.js";

const ICON = new URL("../../icon.svg", import.meta.url).href;
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

function useTheme() {
  const [chosen, setChosen] = useState(preference("theme"));
  const [system, setSystem] = useState(darkSystem.matches);
  darkSystem.onchange = () => setSystem(darkSystem.matches);
  const theme = chosen ?? (system ? "dark" : "light");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const other = theme === "dark" ? "light" : "dark";
  const swap = () => {
    prefer("theme", other);
    setChosen(other);
  };
  return [other, swap];
}

export function App({ games, screens }) {
  const where = useShared(route);
  const lang = useShared(spoken);
  const link = useShared(connection);
  const [otherTheme, swapTheme] = useTheme();
  const game = games.includes(where.game) ? where.game : "";
  const title = game && t(`${game}-rules.title`);
  const otherLang = lang === "es" ? "en" : "es";
  useLayoutEffect(() => {
    document.documentElement.lang = lang;
    document.body.dataset.game = game;
    document.title = game ? `${title} · Árbitro` : "Árbitro";
  }, [lang, game]);
  return html`
    <button type="button" class="button skip" onClick=${() => document.getElementById("content").focus()}>
      ${t("web.skip")}
    </button>
    <header class="masthead">
      <a class="brand" href="#/" aria-label=${game ? `Árbitro: ${t("web.home")}` : undefined}>
        <img src=${ICON} alt="" width="30" height="30" /><span class=${game && "roomy"}>Árbitro</span>
      </a>
      ${game && html`<h1>${title}</h1>`}
      <${Button} kind="quiet" lang=${otherLang} label=${`${otherLang.toUpperCase()}: ${t("web.other_language")}`}
        onClick=${() => speak(otherLang).catch(() => connection.set("offline"))}>${otherLang.toUpperCase()}<//>
      <${Button} kind="quiet" icon=${otherTheme === "dark" ? "moon" : "sun"} label=${t(`web.${otherTheme}`)}
        onClick=${swapTheme} />
      <${Activity} />
    </header>
    ${
      link !== "online" &&
      html`<div class="disconnected" role="alert">
        <${Icon} name="warning" />${t(link === "locked" ? "web.key_needed" : "web.offline")}
        ${link === "locked" && html`<${Button} onClick=${() => location.reload()}>${t("web.key.enter")}<//>`}
      </div>`
    }
    ${game ? html`<${Game} key=${game} route=${where} plain=${!screens.includes(game)} />` : html`<${Home} names=${games} />`}`;
}
