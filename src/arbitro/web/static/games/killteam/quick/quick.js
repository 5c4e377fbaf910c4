import {
  Card,
  html,
  Problem,
  prefer,
  preference,
  Readings,
  Segmented,
  StartGame,
  t,
  useFetched,
  useLinked,
  useState,
} from "../../../kit.js";
import { ArmyDrop } from "../armies.js";
import { HeatMap } from "../heatmap.js";
import { replaced, say } from "../profiles.js";
import { Injury, Mortals } from "../wounds.js";
import { Duel, useSides } from "./duel.js";
import { Nerves } from "./nerves.js";
import { Charge, Psychic } from "./rolls.js";

const TABS = ["attack", "charge", "morale", "map"];
// A phone has no room for them all in one row, so these wait behind the last tab.
const RARER = ["psychic", "injury", "mortals"];
const KEPT = "killteam.teams";

/** A team with the datasheets that the player has typed, each in its place. */
function edited(team, edits) {
  const models = Object.assign([...team.models], edits).filter(Boolean);
  return { ...team, models: models.map((model) => ({ ...model, name: model.name ?? say("new_model") })) };
}

function Tabs({ loaded, examples, onLoad }) {
  const [tab, setTab] = useLinked("tab", TABS[0]);
  const [readings, setReadings] = useLinked("readings", {});
  const [situation, setSituation] = useLinked("map", {});
  const [turned, setTurned] = useLinked("map_turned", false);
  const [edits, setEdits] = useLinked("edits", [{}, {}]);
  const [, setLinked] = useLinked("teams", null);
  const [, setPicked] = useLinked("weapons", null);
  const [files, setFiles] = useState([]);
  const armies = loaded ?? examples;
  const teams = armies.map((team, at) => edited(team, edits[at]));
  const [sides, setSides] = useSides(teams);

  const onArmies = (first, dropped, completes, sent) => {
    const taken = [0, 1].map((at) => dropped[Math.abs(at - first)]);
    const next = armies.map((team, at) => taken[at] ?? team);
    const sideIn = (at) => {
      const from = Math.max(0, completes ? next[at].models.findIndex(({ name }) => name === sides[at].model.name) : 0);
      return { from, model: next[at].models[from] };
    };
    onLoad(next);
    setFiles(taken.map((army, at) => (army ? sent?.[Math.abs(at - first)] : files[at])));
    if (tab === "map") setLinked(next);
    setEdits(edits.map((each, at) => (taken[at] ? {} : each)));
    setSides(sides.map((side, at) => (taken[at] ? sideIn(at) : side)));
    setPicked(null);
  };
  const onEdit = (at, from, model) => setEdits(replaced(edits, at, { ...edits[at], [from]: model }));
  const pickTab = (next) => {
    setTab(next);
    setLinked(next === "map" ? armies : null);
  };
  // A catalogue is no team, so only its model in play goes into the game.
  const playing = ({ name, catalogue, models }, at) => ({ name, models: catalogue ? [sides[at].model] : models });
  const closing = html`<${Readings} value=${readings} onChange=${setReadings} />
    <${StartGame} setup=${{ teams: teams.map(playing), readings }}>${say("start_game")}<//>`;
  const views = {
    attack: () => html`<${Duel} teams=${teams} examples=${loaded && examples} onArmies=${onArmies} onEdit=${onEdit}
      readings=${readings}>${closing}<//>`,
    charge: () => html`<${Charge} />`,
    psychic: () => html`<${Psychic} />`,
    injury: () => html`<${Injury} />`,
    mortals: () => html`<${Mortals} />`,
    morale: () => html`<${Nerves} teams=${teams} />`,
    map: () => html`
      <${HeatMap} attackers=${teams[Number(turned)]} targets=${teams[1 - turned]} readings=${readings} files=${files[Number(turned)]}
        situation=${situation} onSituation=${setSituation} onSwap=${() => setTurned(!turned)} />
      <div class="columns">
        ${teams.map(
          (team, at) => html`<${Card} title=${team.name}>
            <${ArmyDrop} packed at=${at} onArmies=${(...dropped) => onArmies(at, ...dropped)} />
          <//>`,
        )}
      </div>
      ${closing}`,
  };
  const options = (tabs) => tabs.map((value) => ({ value, label: say(`tab.${value}`) }));
  const rare = RARER.includes(tab);
  return html`<${Segmented} hideLabel label=${say("what_to_ask")} value=${rare ? "more" : tab} options=${options([...TABS, "more"])}
      onChange=${(next) => pickTab(next === "more" ? RARER[0] : next)} />
    ${rare && html`<${Segmented} hideLabel label=${say("tab.more")} value=${tab} options=${options(RARER)} onChange=${pickTab} />`}
    ${views[tab]()}`;
}

export function Quick() {
  // Whole armies are long, so the browser keeps them, and only the heat map's link carries them.
  const [linked] = useLinked("teams", null);
  const [loaded, setLoaded] = useState(() => linked ?? JSON.parse(preference(KEPT)));
  const { data, error } = useFetched("examples/killteam");
  const load = (teams) => {
    setLoaded(teams);
    prefer(KEPT, JSON.stringify(teams));
  };
  if (loaded || data) return html`<${Tabs} loaded=${loaded} examples=${data?.setup.teams} onLoad=${load} />`;
  return error ? html`<${Problem} error=${error} />` : html`<p class="loading">${t("web.loading")}</p>`;
}
