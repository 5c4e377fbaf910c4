// The library: ships and crews that carry their damage and wounds from one encounter to the next.
import {
  Button,
  Card,
  Dialog,
  FileDrop,
  Fold,
  Form,
  html,
  Notice,
  Problem,
  request,
  Tag,
  Toggle,
  t,
  useFetched,
  useState,
  wouldActTwice,
} from "../../kit.js";
import { namesOf } from "./sheets.js";
import { download } from "./tables.js";
import { capital, Pick, toggled } from "./words.js";

const PATH = "library/exo";

/** The ships of a scene with these in it. One takes the place and the part of the scene's ship of that name. */
function broughtInto(ships, sheets) {
  const inPlaceOf = (ship) => {
    const sheet = sheets.find((each) => each.name === ship.name);
    return sheet ? { ...sheet, side: ship.side, goal: ship.goal, automatic: ship.automatic } : ship;
  };
  return [...ships.map(inPlaceOf), ...sheets.filter((each) => !namesOf(ships).includes(each.name))];
}

/** Whether a scene's ship is the library's as it stands. */
const isAsKept = (ship, sheet) => JSON.stringify(ship) === JSON.stringify(broughtInto([ship], [sheet])[0]);

function Transfer({ ship, others, change }) {
  const [who, setWho] = useState();
  const [to, setTo] = useState();
  const target = to ?? others[0];
  return html`<div class="fields">
      <${Pick} label=${t("web-exo.library.who")} words=${namesOf(ship.sheet.crew)} name=${String} none=${t("web-exo.library.whole_crew")} value=${who} onChange=${setWho} />
      <${Pick} label=${t("web-exo.library.to")} words=${others} name=${String} value=${target} onChange=${setTo} />
    </div>
    <div><${Button} onClick=${() => change({ do: "transfer", ship: ship.name, to: target, who }).then(() => setWho())}>${t("web-exo.library.transfer")}<//></div>`;
}

function Kept({ ship, others, isHere, hasNamesake, onBring, change }) {
  const { name, damage, wounded, sheet } = ship;
  const tool = (verb, kind) =>
    html`<${Button} kind=${kind} onClick=${() => change({ do: verb, ship: name })}>${t(`web-exo.library.${verb}`)}<//>`;
  return html`<div class="stack kept" role="group" aria-label=${name}>
    <div class="row spread">
      <b>${name}</b>
      ${isHere ? html`<${Tag} tone="good">${t("web-exo.library.here")}<//>` : !ship.wreck && html`<${Button} icon="plus" onClick=${onBring}>${t("web-exo.library.bring")}<//>`}
    </div>
    <div class="row">
      ${damage.map((each) => html`<${Tag} tone="warning">${capital(each)}<//>`)}
      ${wounded.map((each) => html`<${Tag} tone="bad">♥ ${each}<//>`)}
      ${damage.length + wounded.length === 0 && html`<${Tag}>${t("web-exo.library.unharmed")}<//>`}
    </div>
    ${ship.wreck && hasNamesake && html`<${Notice} tone="warning">${t("web-exo.library.wreck", { ship: name })}<//>`}
    <${Fold} title=${t("web-exo.library.between")}>
      <p class="muted">${namesOf(sheet.crew ?? []).join(", ")}</p>
      <div class="row fill">${damage.length > 0 && tool("repair")}${wounded.length > 0 && tool("heal")}${tool("remove", "danger")}</div>
      ${sheet.crew?.length > 0 && others.length > 0 && html`<${Transfer} ship=${ship} others=${others} change=${change} />`}
    <//>
  </div>`;
}

/** The library, beside a new scene's `ships`. */
export function Library({ ships, onChange }) {
  const [version, setVersion] = useState(0);
  const [error, setError] = useState(null);
  const { data, busy, error: unread } = useFetched(PATH, {}, version);
  const send = async (path, body) => {
    try {
      await request(path, { body });
      setError(null);
    } catch (failure) {
      setError(failure);
    }
    setVersion((last) => last + 1);
  };
  const change = async (body) => wouldActTwice() || send(PATH, body);
  const kept = data?.ships ?? [];
  const namesake = ({ name }) => ships.find((each) => each.name === name);
  const isHere = (ship) => Boolean(namesake(ship)) && isAsKept(namesake(ship), ship.sheet);
  const bring = (some) =>
    onChange(
      broughtInto(
        ships,
        some.map((each) => each.sheet),
      ),
    );
  const newer = kept.filter((each) => namesake(each) && !isHere(each) && !each.wreck);
  return html`<${Card} title=${t("web-exo.library")} busy=${busy}>
    ${data && !kept.length && html`<p class="muted">${t("web-exo.library.empty")}</p>`}
    ${newer.length > 0 && html`<${Button} kind="primary" onClick=${() => bring(newer)}>${t("web-exo.library.bring_all", { ships: namesOf(newer).join(", ") })}<//>`}
    ${kept.map(
      (ship) => html`<${Kept} key=${ship.name} ship=${ship} others=${namesOf(kept.filter((each) => each !== ship))}
        isHere=${isHere(ship)} hasNamesake=${Boolean(namesake(ship))} onBring=${() => bring([ship])} change=${change} />`,
    )}
    <${Problem} error=${error ?? unread} />
    ${data?.can_undo && html`<div><${Button} kind="quiet" icon="undo" onClick=${() => change({ do: "undo" })}>${t("web-exo.library.undo")}<//></div>`}
    <${Fold} title=${t("web-exo.library.files")}>
      <div class="row fill">
        <${Button} disabled=${!ships.length} onClick=${() => send(`${PATH}/import`, { ships })}>${t("web-exo.library.add")}<//>
        ${kept.length > 0 && html`<${Button} icon="download" href=${download({ game: "exo", ships: kept.map((each) => each.sheet) })} download="exo-library.json">${t("web-exo.library.export")}<//>`}
      </div>
      <${FileDrop} label=${t("web-exo.library.import")} hint=${t("web-exo.library.import_hint")} onFiles=${([file]) => send(`${PATH}/import`, file)} />
    <//>
  <//>`;
}

/** Puts an encounter's ships in the library. Those that the players fly are ticked. */
export function Keep({ game, onClose }) {
  const { ships } = game.state;
  const played = ships.filter((each) => !each.automatic);
  const [chosen, setChosen] = useState(namesOf(played.length ? played : ships));
  const [done, setDone] = useState(false);
  const keep = () => request(PATH, { body: { do: "keep", id: game.id, ships: chosen } });
  return html`<${Dialog} title=${t("web-exo.library.keep")} onClose=${onClose}>
    ${
      done
        ? html`<${Notice} tone="good">${t("web-exo.library.kept", { ships: chosen.join(", ") })}<//>
          <${Button} kind="primary" icon="next" href="#/exo/new" onClick=${onClose}>${t("web-exo.library.next")}<//>`
        : html`<${Form} onSubmit=${keep} onDone=${() => setDone(true)} disabled=${!chosen.length}>
          <p class="muted">${t("web-exo.library.keep_about")}</p>
          ${namesOf(ships).map((name) => html`<${Toggle} label=${name} value=${chosen.includes(name)} onChange=${(on) => setChosen(toggled(chosen, name, on))} />`)}
        <//>`
    }
  <//>`;
}
