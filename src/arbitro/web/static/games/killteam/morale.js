// The Morale phase: who is near whom, and each model's chance of being shaken.
import { Bar, Bars, Chance, Fold, html, Toggle, t } from "../../kit.js";
import { say, toggled } from "./profiles.js";

const pair = (a, b) => (a < b ? `${a}-${b}` : `${b}-${a}`);

/** Those of the models' `ids`, which are their names or their places, that `pairs` put near the one with this `id`. */
export const friendsOf = (pairs, ids, id) => ids.filter((other) => pairs.includes(pair(id, other)));

/** The pairs of places that are left when the model at `gone` is taken out of the list. */
export function pairsWithout(pairs, gone) {
  const kept = pairs.map((each) => each.split("-").map(Number)).filter((places) => !places.includes(gone));
  return kept.map((places) => pair(...places.map((at) => (at > gone ? at - 1 : at))));
}

export const nearby = (friends) => (friends.length ? [say("near_count", { count: friends.length })] : []);

export function Friends({ models, ids, id, pairs, onChange }) {
  const toggle = (friend, at) =>
    ids[at] !== id &&
    !friend.out_of_action &&
    html`<${Toggle} label=${friend.name} value=${pairs.includes(pair(id, ids[at]))}
      onChange=${() => onChange(toggled(pairs, pair(id, ids[at])))} />`;
  return html`<h3>${say("friends_near")}</h3><div class="fields">${models.map(toggle)}</div>`;
}

export function MoraleOdds({ odds, names }) {
  const atRisk = names.map((name, at) => [name, odds.models[at]?.shaken.true]).filter(([, of]) => of);
  return html`
    ${(odds.team_broken.true || !atRisk.length) && html`<${Chance} label=${t("killteam.field.team_broken")} of=${odds.team_broken.true} />`}
    ${
      atRisk.length > 0 &&
      html`<div class="bars"><h3>${say("chance_shaken")}</h3>${atRisk.map(([name, of]) => html`<${Bar} label=${name} of=${of} />`)}</div>
        <${Fold} title=${say("in_detail")}>
          <${Bars} label=${t("killteam.field.shaken_models")} odds=${odds.shaken_models} />
        <//>`
    }`;
}
