// What makes a map a quest: its goal, the Overlord's commands and cards, locked doors, and the players' own numbers.
import { Card, Fold, html, Segmented, StartGame, Stepper, TextField, Toggle, useAnswer } from "../../kit.js";
import { edgesOf, nameOf, placesOf, sameDoor, say, word } from "./notation.js";
import { field, MOST_DICE } from "./profile.js";

/** Starts the quest that comes with Árbitro, without showing its rooms. */
export function OurQuest() {
  const { answer } = useAnswer({ ask: "dungeonsaga.quest" });
  if (!answer) return null;
  return html`<${Card} title=${answer.result.name}>
    <p>${answer.steps[0].text}</p>
    <${StartGame} setup=${answer.setup}>${say("play_quest")}<//>
  <//>`;
}

const listed = (items) => [items ?? []].flat().join(", ");
const parted = (text = "") => text.split(/[\s,;]+/).filter(Boolean);

/** `onChange` gets the fields that change. One that is cleared is undefined. */
export function QuestFields({ quest, onChange }) {
  const bound = (name) => ({
    label: field(name),
    field: name,
    value: quest[name] ?? undefined,
    onChange: (value) => onChange({ [name]: value }),
  });
  const aim = (name) => {
    const set = (text) => {
      const goal = { ...quest.goal, [name]: parted(text) };
      onChange({ goal: listed(goal.defeat) || listed(goal.reach) ? goal : undefined });
    };
    return html`<${TextField} optional label=${say(`goal.${name}`)} hint=${say(`goal.${name}_hint`)} field=${`goal.${name}`}
      value=${listed(quest.goal?.[name])} onChange=${set} />`;
  };
  return html`<${Card} class="slim">
    <${Fold} title=${say("quest")}>
      <small>${say("quest_hint")}</small>
      <div class="fields">
        <${Stepper} ...${bound("commands")} optional max=${300} />
        <${Stepper} ...${bound("deck")} optional max=${1000} />
        <${Stepper} ...${bound("hand")} value=${quest.hand ?? 0} max=${1000} />
        ${aim("defeat")}${aim("reach")}
        <${Toggle} ...${bound("hidden")} /><${Toggle} ...${bound("automatic")} />
      </div>
    <//>
  <//>`;
}

export function Locks({ board, onChange }) {
  const { squares, dungeon } = board;
  const doors = [...placesOf(squares, "+").map((place) => ({ place })), ...edgesOf(squares, "door")];
  if (!doors.length) return null;
  const options = [null, "locked", "warded"].map((value) => ({ value, label: value ? word(value) : say("unlocked") }));
  const row = ({ place, side }) => {
    const door = { at: nameOf(place), side };
    const lock = dungeon.doors.find((each) => sameDoor(each, door));
    const others = dungeon.doors.filter((each) => each !== lock);
    const set = (name) => (value) =>
      onChange(name === "lock" && !value ? others : [...others, { ...door, ...lock, [name]: value }]);
    const number = (name, max) =>
      html`<${Stepper} label=${field(`door_${name}`)} optional min=${1} max=${max} value=${lock[name]} onChange=${set(name)} />`;
    return html`<${Segmented} label=${[door.at, side && word(side)].filter(Boolean).join(", ")} options=${options}
        value=${lock?.lock ?? null} onChange=${set("lock")} />
      ${lock && html`<div class="fields">${number("dice", MOST_DICE)}${number("armour", 100)}</div>`}`;
  };
  return html`<${Card} class="slim"><${Fold} title=${field("doors")}>${doors.map(row)}<//><//>`;
}

/** The controls that replace the stand-ins. An empty one shows ours. */
export function StandIns({ standIns, tables, onChange }) {
  const stepper = ([name, { value }]) =>
    html`<${Stepper} label=${field(name)} field=${`tables.${name}`} optional placeholder=${value} max=${100}
      min=${["cover", "card_commands"].includes(name) ? 0 : 1} value=${tables?.[name] ?? undefined}
      onChange=${(own) => onChange({ ...tables, [name]: own })} />`;
  return html`<div class="fields">${Object.entries(standIns).map(stepper)}</div>
    <small>${say("own_thresholds")}</small>`;
}
