// Seats: the GM's links for the players' phones, and the players' view on the GM's own device.

import { html, useState } from "../base/preact.js";
import { t } from "../base/words.js";
import { request } from "../calls/api.js";
import { useFetched } from "../calls/asking.js";
import { sitAt } from "../calls/sitting.js";
import { Handover } from "../rulings/share.js";
import { Button, Segmented, Toggle } from "../widgets/controls.js";
import { Dialog, Fold, Notice, Problem } from "../widgets/layout.js";

function Link({ game, link, open, onRevoked }) {
  const title = link.only.length ? `${link.seat}: ${link.only.join(", ")}` : link.seat;
  const revoke = () => request(`games/${game.id}/seats/${link.key}`, { method: "DELETE" });
  return html`<${Fold} title=${title} open=${open} lazy>
    <div class="stack">
      <${Handover} url=${link.link} code=${link.link} />
      <${Button} kind="danger" icon="trash" onClick=${() => onRevoked(revoke())}>${t("web.seats.revoke")}<//>
    </div>
  <//>`;
}

function Invite({ game, seat, onMade }) {
  const [left, setLeft] = useState([]);
  const only = seat.members.filter((each) => !left.includes(each));
  const make = () => request(`games/${game.id}/seats`, { body: { seat: seat.name, only: left.length ? only : [] } });
  const toggle = (name) => (on) => setLeft(on ? left.filter((each) => each !== name) : [...left, name]);
  return html`<${Fold} title=${t("web.seats.acts_for", { count: only.length, of: seat.members.length })}>
      <div class="fields">
        ${seat.members.map((name) => html`<${Toggle} label=${name} value=${!left.includes(name)} onChange=${toggle(name)} />`)}
      </div>
    <//>
    <${Button} kind="primary" icon="link" disabled=${left.length > 0 && !only.length} onClick=${() => onMade(make())}>
      ${t("web.seats.invite", { seat: seat.name })}
    <//>`;
}

export function Seats({ game, onClose }) {
  const [last, setLast] = useState({});
  const [chosen, setChosen] = useState(null);
  const { data, error, busy } = useFetched(`games/${game.id}/seats`, {}, JSON.stringify(last));
  const settle = (change) => change.then(setLast, (failure) => setLast({ failure }));
  const seat = data?.seats.find((each) => each.name === chosen) ?? data?.seats[0];
  const links = data?.address ? data.links : [];
  const row = (link) =>
    html`<${Link} key=${link.key} game=${game} link=${link} open=${link.key === last.key} onRevoked=${settle} />`;
  // A new link has the dialog to itself, so that no other player's code is in view.
  const fresh = links.find((link) => link.key === last.key);
  if (fresh) {
    return html`<${Dialog} title=${t("web.seats.title")} onClose=${onClose}>
      <p>${t("web.seats.scan")}</p>${row(fresh)}
      <${Button} onClick=${() => setLast({})}>${t("web.seats.another")}<//>
    <//>`;
  }
  return html`<${Dialog} title=${t("web.seats.title")} onClose=${onClose}>
    <div class="stack" aria-busy=${busy}>
      <p>${t("web.seats.about")}</p>
      <${Problem} error=${error ?? last.failure} />
      ${
        seat &&
        html`<${Segmented} label=${t("web.seats.side")} stacked=${data.seats.length > 2} value=${seat.name} onChange=${setChosen}
            options=${data.seats.map(({ name }) => ({ value: name, label: name }))} />
          ${data.address && html`<${Invite} key=${seat.name} game=${game} seat=${seat} onMade=${settle} />`}
          <${Button} onClick=${() => sitAt(game.id, seat.name)}>${t("web.seats.view", { seat: seat.name })}<//>
          ${!data.address && html`<p class="muted">${t("web.seats.no_links")}</p>`}`
      }
      ${links.length > 0 && html`<h3>${t("web.seats.links")}</h3><div>${links.map(row)}</div>`}
    </div>
  <//>`;
}

/** On the GM's own device, the way back from the players' view. It asks first, as all is then in sight. */
export function PlayersView({ id, seat }) {
  const [asking, setAsking] = useState(false);
  return html`<div class="row spread">
      <b>${t("web.seats.viewing", { seat })}</b>
      <${Button} onClick=${() => setAsking(true)}>${t("web.seats.leave")}<//>
    </div>
    ${
      asking &&
      html`<${Dialog} title=${t("web.seats.leave")} onClose=${() => setAsking(false)}>
        <${Notice} tone="warning">${t("web.seats.leave_sure")}<//>
        <${Button} kind="primary" onClick=${() => sitAt(id, null)}>${t("web.seats.leave_yes")}<//>
      <//>`
    }`;
}
