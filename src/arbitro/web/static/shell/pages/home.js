import { html } from "../base/preact.js";
import { has, t } from "../base/words.js";
import { RuleSearch } from "../rulings/rules.js";
import { Button } from "../widgets/controls.js";
import { Icon } from "../widgets/icons.js";
import { Card, Problem } from "../widgets/layout.js";
import { exampleGame, GameList, useBeginning, useGames } from "./library.js";
import { Notices } from "./notices.js";

const LATEST = 3;

export function Home({ names }) {
  const { games } = useGames();
  const { begin, busy, error } = useBeginning();
  const latest = games?.filter((game) => !game.error).slice(0, LATEST);
  return html`
    <section class="hero" aria-labelledby="headline">
      <div><h1 id="headline">${t("web.headline")}</h1><p>${t("web.lead")}</p></div>
    </section>
    <main id="content" tabindex="-1" class="stack home">
      <${Notices} place="top" />
      <${Problem} error=${error} />
      <${RuleSearch} />
      <${Notices} place="home" />
      <div class="shelf">
        ${latest?.length > 0 && html`<${Card} title=${t("web.carry_on")}><${GameList} games=${latest} /><//>`}
        ${names.map(
          (name) => html`<section class="card box" key=${name} data-game=${name} aria-labelledby=${`box-${name}`}>
            <span class="emblem"><${Icon} name=${name} /></span>
            <div>
              <h2 id=${`box-${name}`}><a href=${`#/${name}`}>${t(`${name}-rules.title`)}</a></h2>
              ${has(`web.about.${name}`) && html`<p class="muted">${t(`web.about.${name}`)}</p>`}
            </div>
            <div class="row fill">
              <${Button} kind="primary" href=${`#/${name}`}>${t("web.page.quick")}<//>
              <${Button} disabled=${busy} onClick=${() => begin(() => exampleGame(name))}>${t("web.games.example")}<//>
            </div>
          </section>`,
        )}
      </div>
      <${Notices} place="foot" but="home" />
      <small>${t("web.unofficial")}</small>
    </main>`;
}
