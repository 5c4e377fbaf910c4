// A new encounter: the scene, its ships and their crews, and an estimate of how it will go.
import {
  ask,
  Bar,
  Button,
  Card,
  Fold,
  html,
  Notice,
  number,
  Problem,
  percent,
  Readings,
  Stepper,
  Table,
  Tag,
  Toggle,
  t,
  useAnswer,
  useEffect,
  useState,
  Working,
} from "../../kit.js";
import { Library } from "./library.js";
import { CharacterSheet, Conditions, namesOf, newCharacter, newShip, placeName, Remove, ShipSheet } from "./sheets.js";
import { download, FileQuestion, keptTables, TablesEditor, TablesInForce, WithTables } from "./tables.js";
import { binder, DISTANCES, field, Pick, replaced, SITUATIONS, Switch, word } from "./words.js";

export const blank = { ships: [] };

const RUNS = 500;
// The runs after which an estimate is shown.
const LOOKS = [10, 25, 50, 100, 150, 200, 300, 400, RUNS];
const asIs = (name) => name ?? "";

function Scenes({ onPick, setup }) {
  const { answer } = useAnswer({ ask: "exo.scenes" });
  return html`<${Card} title=${t("web-exo.start_from")}>
    <div class="scenes">
      ${answer?.scenes.map(
        ({
          id,
          about,
          scene,
        }) => html`<button type="button" class="choice" aria-pressed=${scene.name === setup.name} onClick=${() => onPick(scene)}>
          <span><b>${t(`web-exo.scene.${id}`)}</b><small>${about}</small></span>
        </button>`,
      )}
    </div>
    <${FileQuestion} question="exo.scenes" label=${t("web-exo.scene_file")} hint=${t("web-exo.file_hint")}
      onAnswer=${({ scenes }) => onPick(scenes[0].scene)} />
  <//>`;
}

function Positions({ ships, value, onChange }) {
  const names = ships.map((ship) => ship.name);
  const usual = t("web-exo.as_the_scene");
  return html`<h3>${t("web-exo.positions")}</h3>
    ${value.map((position, at) => {
      const of = binder(position, (changed) => onChange(replaced(value, at, changed)));
      return html`<div class="fields item">
        <${Pick} label=${field("ship")} words=${names} name=${asIs} ...${of("ship")} />
        <${Pick} label=${field("against")} words=${names} name=${asIs} none=${t("web-exo.all_enemies")} ...${of("against")} />
        <${Pick} label=${field("situation")} words=${SITUATIONS} none=${usual} ...${of("situation")} />
        <${Pick} label=${field("distance")} words=${DISTANCES} none=${usual} ...${of("distance")} />
        <div><${Remove} what=${t("web-exo.position_of", { ship: position.ship })} onClick=${() => onChange(replaced(value, at))} /></div>
      </div>`;
    })}
    <div><${Button} icon="plus" disabled=${!names.length} onClick=${() => onChange([...value, { ship: names[0], situation: "favourable" }])}>${t("web-exo.add.position")}<//></div>`;
}

function Crew({ ship, everyone, value, onChange }) {
  return html`<h3>${t("exo.sheet.crew")}</h3>
    <div>
      ${value.map((person, at) => {
        const title = html`<span class="grow">${person.name ?? "?"}</span><${Tag}>${person.post ? word(person.post) : placeName(person.at)}<//>`;
        return html`<${Fold} title=${title}>
          <${CharacterSheet} person=${person} ship=${ship} taken=${namesOf(everyone)} onChange=${(changed) => onChange(replaced(value, at, changed))} />
          <div><${Remove} worded what=${person.name} onClick=${() => onChange(replaced(value, at))} /></div>
        <//>`;
      })}
    </div>
    <div><${Button} icon="plus" onClick=${() => onChange([...value, newCharacter(everyone)])}>${t("web-exo.add.character")}<//></div>`;
}

/** Simulates a scene in batches, each going on from the last, and tells `show` of every answer. */
async function simulate(scene, show, signal) {
  let answer;
  try {
    for (const runs of LOOKS) {
      answer = await ask({ ask: "exo.simulate", scene, runs, so_far: answer?.so_far }, signal);
      show({ answer, busy: runs < RUNS });
    }
  } catch (error) {
    if (!signal.aborted) show({ answer, error });
  }
}

function Balance({ scene }) {
  const [run, setRun] = useState({});
  useEffect(() => () => run.stop?.abort(), [run.stop]);
  useEffect(() => () => setRun({}), [scene]);
  const { answer, error, busy } = run.scene === scene ? run : {};
  const start = () => {
    const stop = new AbortController();
    const show = (outcome) => stop.signal.aborted || setRun({ scene, stop, ...outcome });
    show({ busy: true });
    simulate(scene, show, stop.signal);
  };
  const range = ({ low, high }, shown = percent) => t("web-exo.range", { low: shown(low), high: shown(high) });
  const result = answer?.result;
  const fates = ["flying", "crippled", "boarded", "broken_up"];
  return html`<${Card} title=${t("web-exo.balance")} class="estimates">
    <p class="muted">${t("web-exo.balance.about", { runs: RUNS })}</p>
    ${!busy && result?.runs !== RUNS && html`<div><${Button} icon="dice" onClick=${start}>${t("web-exo.balance.run")}<//></div>`}
    ${
      busy &&
      html`<progress aria-label=${t("web-exo.balance")} max=${RUNS} value=${result?.runs ?? 0} />
        <div><${Button} onClick=${() => setRun({ scene, answer })}>${t("web-exo.balance.stop")}<//></div>`
    }
    ${result && result.runs < RUNS && html`<p class="muted">${t("web-exo.balance.so_far", { done: result.runs, runs: RUNS })}</p>`}
    <${Problem} error=${error} />
    ${
      result &&
      html`<div class="bars" role="group" aria-label=${field("estimate")}>
          <h3>${field("estimate")}</h3>
          ${Object.entries(result.outcomes).map(
            ([outcome, share]) =>
              html`<${Bar} label=${html`${word(outcome)}<small>${range(share)}</small>`} of=${share.value} />`,
          )}
        </div>
        <p>${t("web-exo.balance.turns", { turns: number(result.turns.value, 1), range: range(result.turns, (each) => number(each, 1)) })}</p>
        <${Table} title=${t("exo.sheet.ships")} columns=${["ship", ...fates].map(field)}
          rows=${result.ships.map((ship) => [ship.name, ...fates.map((fate) => html`${percent(ship[fate].value)}<small>${range(ship[fate])}</small>`)])} />
        <${Working} answer=${answer} folded />`
    }
  <//>`;
}

/** A character who names the side that their ship `was` on goes with it. */
const withItsCrew = (ship, was) => ({
  ...ship,
  crew: ship.crew?.map((each) => (each.side === was ? { ...each, side: ship.side } : each)),
});

export function Setup({ setup, onChange }) {
  const of = binder(setup, onChange);
  const { ships, positions = [] } = setup;
  const everyone = ships.flatMap((ship) => ship.crew ?? []);
  // A ship's positions follow it when it is renamed, and go with it when it is removed.
  const setShip = (at, ship) => {
    const follow = (name) => (name === ships[at].name ? ship?.name : name);
    const kept = positions.filter((each) => ship || ![each.ship, each.against].includes(ships[at].name));
    const moved = kept.map((each) => ({
      ...each,
      ship: follow(each.ship),
      against: each.against && follow(each.against),
    }));
    onChange({ ...setup, ships: replaced(ships, at, ship && withItsCrew(ship, ships[at].side)), positions: moved });
  };
  useEffect(() => {
    if (!setup.tables && keptTables()) of("tables").onChange(keptTables());
  }, []);
  const untrained = of("untrained");
  return html`<${TablesInForce} ...${of("tables", {})} />
    <${Scenes} setup=${setup} onPick=${(scene) => onChange({ tables: setup.tables, readings: setup.readings, ...scene })} />
    <${Library} ships=${ships} onChange=${of("ships").onChange} />
    <${Card} title=${t("web-exo.scene")}>
      <div class="fields">
        <${Switch} label=${field("distance")} words=${DISTANCES.slice(0, -1)} ...${of("distance", "medium")} />
        <${Toggle} label=${t("web-exo.approach")} ...${of("approach", false)} />
        <${Toggle} label=${t("web-exo.untrained")} value=${untrained.value !== undefined} onChange=${(on) => untrained.onChange(on ? 8 : undefined)} />
        ${untrained.value !== undefined && html`<${Stepper} label=${field("untrained")} max=${400} ...${untrained} />`}
      </div>
      <${Conditions} ...${of("conditions", [])} />
      <${Positions} ships=${ships} ...${of("positions", [])} />
    <//>
    <div class="columns">
      ${ships.map(
        (ship, at) => html`<${Card} title=${ship.name ?? "?"}
          tools=${html`<${Tag}>${ship.side}<//><${Remove} what=${ship.name} onClick=${() => setShip(at)} />`}>
          <${Toggle} label=${field("automatic")} ...${binder(ship, (changed) => setShip(at, changed))("automatic", false)} />
          <${Fold} title=${t("web-exo.ship_sheet")}><${ShipSheet} ship=${ship} taken=${namesOf(ships)} path=${`ships.${at}`} onChange=${(changed) => setShip(at, changed)} /><//>
          <${Crew} ship=${ship} everyone=${everyone} value=${ship.crew ?? []} onChange=${(crew) => setShip(at, { ...ship, crew })} />
        <//>`,
      )}
    </div>
    ${new Set(ships.map((ship) => ship.side)).size < 2 && html`<${Notice}>${t("web-exo.two_ships")}<//>`}
    <div class="row fill">
      <${Button} icon="plus" onClick=${() => of("ships").onChange([...ships, newShip(ships)])}>${t("web-exo.add.ship")}<//>
      <${Button} icon="download" href=${download(setup)} download="exo-scene.json">${t("web-exo.save_scene")}<//>
    </div>
    <${WithTables} tables=${setup.tables}>
      <${Readings} ...${of("readings", {})}><${TablesEditor} ...${of("tables", {})} /><//>
      <${Balance} scene=${setup} />
    <//>`;
}
