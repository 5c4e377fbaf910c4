// What the page is waiting for, and what it has to say about this device.

import { html } from "../base/preact.js";
import { shared, useShared } from "../base/shared.js";
import { t } from "../base/words.js";
import { longCalls, notices, progress } from "../calls/api.js";
import { Steps } from "../rulings/ruling.js";
import { Button } from "../widgets/controls.js";
import { Calculating, Notice } from "../widgets/layout.js";

const megabytes = (bytes) => Math.round(bytes / 100_000) / 10;

/** It floats over the top bar, so that nothing moves under a finger. */
export function Activity() {
  const loading = useShared(progress);
  const calls = useShared(longCalls);
  let content = null;
  if (loading?.done < loading?.total) {
    const text = t("web.downloading", { done: megabytes(loading.done), total: megabytes(loading.total) });
    content = html`<span aria-hidden="true">${text}</span>
      <progress value=${loading.done} max=${loading.total} aria-label=${t("web.loading")} />`;
  } else if (loading) {
    content = t("web.starting");
  } else if (calls.length) {
    content = html`<${Calculating} />`;
  }
  return content && html`<div class="activity" role="status">${content}</div>`;
}

/** The reply that began the last game started here. */
export const begun = shared({});

/** What the rules have to say about a new game's setup, until its first action. */
export function SetupNotices({ game }) {
  const { id, notices: steps } = useShared(begun);
  if (id !== game.id || !steps || game.revision) return null;
  return html`<${Notice} tone="warning"><${Steps} steps=${steps} /><//>`;
}

/** The notices for one `place`: `top`, `home`, `foot`, `games`, `play` or `menu`. */
export function Notices({ place, but }) {
  const here = Object.values(useShared(notices)).filter((each) => each?.places?.includes(place));
  return here
    .filter(({ places }) => !places.includes(but))
    .map(
      ({ id, tone, action, act }) => html`<${Notice} key=${id} tone=${tone}>
        <div class="row spread"><p>${t(id)}</p>${action && html`<${Button} onClick=${act}>${t(action)}<//>`}</div>
      <//>`,
    );
}
