// The teams of a new game.
import { Button, html, Readings, Stepper } from "../../../kit.js";
import { replaced, say, without } from "../profiles.js";
import { Team } from "./team.js";

export const blank = { teams: [{ models: [] }, { models: [] }] };

export function Setup({ setup, onChange }) {
  const { teams } = setup;
  const setTeams = (change) => onChange((last) => ({ ...last, teams: change(last.teams) }));
  const another = () => setTeams((all) => [...all, { models: [] }]);
  // Rosters dropped together go to this team, then to the others in turn, and then to new ones.
  const fill = (first, armies) =>
    setTeams((all) => {
      const filled = all.map((team, at) => ({ ...team, ...armies[(at - first + all.length) % all.length] }));
      return [...filled, ...armies.slice(all.length)];
    });
  const card = (team, at) => html`<${Team} team=${team} at=${at} points=${setup.points}
    onArmies=${(armies) => fill(at, armies)} onChange=${(next) => setTeams((all) => replaced(all, at, next))}
    onRemove=${teams.length > 2 && (() => setTeams((all) => without(all, at)))} />`;
  return html`<div class="fields">
      <${Stepper} label=${say("agreed")} value=${setup.points ?? 100} min=${25} max=${10000} step=${25}
        decimal=${false} onChange=${(points) => onChange({ ...setup, points })} />
    </div>
    <div class="columns">${teams.map(card)}</div>
    <div><${Button} icon="plus" onClick=${another}>${say("add_team")}<//></div>
    <${Readings} value=${setup.readings} onChange=${(readings) => onChange({ ...setup, readings })} />`;
}
