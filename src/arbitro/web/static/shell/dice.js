// What a ruling is waiting for: a handful of dice, or a decision.
import { Button } from "./controls.js";
import { Icon } from "./icons.js";
import { Tag } from "./layout.js";
import { OptionOdds } from "./odds.js";
import { classes, html, useContext, useLayoutEffect, useRef, useState } from "./preact.js";
import { RuleLink } from "./rules.js";
import { capital, GameContext, t, valueName } from "./words.js";

// Each face's pips, as cells of a three by three grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_EMPTY_SLOTS = 30;

const randomWord = () => crypto.getRandomValues(new Uint32Array(1))[0];
const randomFace = (sides) => 1 + Math.floor((randomWord() / 2 ** 32) * sides);

/** A die showing `face`, or an empty place for one. `odd` marks a die of another colour. */
export function Die({ face, sides = 6, odd }) {
  const pips = (PIPS[face] ?? []).map(
    (cell) => html`<circle cx=${11 + (cell % 3) * 9} cy=${11 + Math.floor(cell / 3) * 9} r="3.4" />`,
  );
  return html`<svg class=${classes("die", !face && "empty", odd && "odd")} viewBox="0 0 40 40"
    role="img" aria-label=${face} aria-hidden=${!face}>
    ${sides === 6 ? html`<rect x="1" y="1" width="38" height="38" rx="9" />` : html`<path d="M20 1l19 14-6 23H7L1 15z" />`}
    ${sides === 6 ? pips : html`<text x="20" y="28">${face}</text>`}
  </svg>`;
}

/** Takes up to `count` faces by touch or keyboard, or rolls those that are missing. `onThrow` gets the faces. */
export function DicePad({ count, sides = 6, oddFirst, disabled, onThrow }) {
  const [faces, setFaces] = useState([]);
  const add = (face) => setFaces((given) => (given.length < count ? [...given, face] : given));
  const erase = () => setFaces((given) => given.slice(0, -1));
  const missing = count - faces.length;
  const send = (thrown) => !disabled && thrown.length && onThrow(thrown);
  const roll = () => send([...faces, ...Array.from({ length: missing }, () => randomFace(sides))]);
  const onKeyDown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const face = /^\d$/.test(event.key) && (Number(event.key) || 10);
    if (face && face <= sides) add(face);
    else if (event.key === "Backspace") erase();
    else if (event.key === "Enter" && event.target.matches(".tray")) send(faces);
    else return;
    event.preventDefault();
    event.currentTarget.querySelector(".tray").focus({ preventScroll: true });
  };
  const key = (
    face,
  ) => html`<button type="button" aria-label=${face} aria-disabled=${!missing} onClick=${() => add(face)}>
    <${Die} face=${face} sides=${sides} />
  </button>`;
  const slots = [...faces, ...Array(Math.min(missing, MOST_EMPTY_SLOTS)).fill(0)];
  return html`<div class="pad" role="group" aria-label=${t("web.pad")} onKeyDown=${onKeyDown}>
    <div class="tray" tabindex="0" role="group" aria-label=${t("web.pad.tray", { given: faces.length, count })}>
      <div>${slots.map((face, at) => html`<${Die} face=${face} sides=${sides} odd=${oddFirst && at === 0} />`)}</div>
      <${Button} kind="quiet" icon="erase" label=${t("web.pad.erase")} disabled=${!faces.length} onClick=${erase} />
    </div>
    <div class=${classes("faces", sides === 6 && "six")}>${Array.from({ length: sides }, (_, at) => key(at + 1))}</div>
    <div class="row fill">
      <${Button} icon="dice" disabled=${disabled || !missing} onClick=${roll}>${t("web.pad.roll")}<//>
      <${Button} kind="primary" icon="check" disabled=${disabled || !faces.length} onClick=${() => send(faces)}>
        ${t("web.pad.confirm")}
      <//>
    </div>
  </div>`;
}

function Options({ needs, disabled, onPick }) {
  const Shown = useContext(GameContext).screen.OptionOdds ?? OptionOdds;
  return html`<div class="options">
    ${needs.options.map(
      (option) => html`<button type="button" class=${classes("option", option.value === needs.best && "best")}
        disabled=${disabled} onClick=${() => onPick(option.value)}>
        <span class="row spread">
          <b>${capital(option.text)}</b>
          ${option.value === needs.best && html`<${Tag} tone="good"><${Icon} name="star" />${t("web.best")}<//>`}
        </span>
        ${option.odds && html`<${Shown} odds=${option.odds} needs=${needs} />`}
      </button>`,
    )}
  </div>`;
}

/**
 * An answer's `needs`. `onSupply` gets the `dice`, `choices` or `seed` to add. Give each new need a new `key`.
 * With `focus`, the keyboard moves here.
 */
export function Needs({ needs, disabled, focus, onSupply }) {
  const { game, screen } = useContext(GameContext);
  const box = useRef(null);
  useLayoutEffect(() => {
    if (focus) (box.current.querySelector(".tray") ?? box.current).focus({ preventScroll: true });
  }, []);
  const asked = needs.roll
    ? html`<${DicePad} count=${needs.handful ?? needs.count} sides=${needs.sides} disabled=${disabled}
        oddFirst=${screen.oddFirst?.(needs)} onThrow=${(faces) => onSupply({ dice: { [needs.roll]: [faces] } })} />`
    : html`<${Options} needs=${needs} disabled=${disabled}
        onPick=${(value) => onSupply({ choices: { [needs.choice]: [value] } })} />`;
  return html`<div class="needs" ref=${box} tabindex="-1" aria-busy=${disabled}>
    <div class="row spread"><span class="eyebrow">${valueName(game, needs.by)}</span><${RuleLink} id=${needs.rule} /></div>
    <p role="status">${capital(needs.text)}</p>
    ${asked}
    <${Button} kind="quiet" disabled=${disabled} onClick=${() => onSupply({ seed: randomWord() })}>
      ${t("web.roll_everything")}
    <//>
  </div>`;
}
