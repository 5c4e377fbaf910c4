// Deleted games, which any phone can bring back.
import { go } from "../base/address.js";
import { html, useState } from "../base/preact.js";
import { language, t } from "../base/words.js";
import { request } from "../calls/api.js";
import { useFetched } from "../calls/asking.js";
import { Button } from "../widgets/controls.js";
import { Card, Problem } from "../widgets/layout.js";

/** The deleted games for which `wanted` holds, if there are any. They are listed again when `version` changes. */
export function DeletedGames({ wanted, version }) {
  const games = useFetched("deleted", {}, version).data?.games.filter((game) => !game.error && wanted(game));
  const [{ busy, error }, setProgress] = useState({});
  if (!games?.length) return null;
  const restore = (id) => {
    setProgress({ busy: true });
    request(`deleted/${id}/restore`, { method: "POST" }).then(
      ({ game, id }) => go(`${game}/games/${id}`),
      (error) => setProgress({ error }),
    );
  };
  const when = (at) => new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const row = ({ id, name, actions, updated }) => html`<li key=${id} class="row spread">
    <span><b>${name}</b><small>${t("web.games.summary", { count: actions, when: when(updated) })}</small></span>
    <${Button} icon="undo" disabled=${busy} onClick=${() => restore(id)}>${t("web.games.restore")}<//>
  </li>`;
  return html`<${Card} title=${t("web.games.deleted")}>
    <${Problem} error=${error} /><ul class="deleted-games stack">${games.map(row)}</ul>
  <//>`;
}
