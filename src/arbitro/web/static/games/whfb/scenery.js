// Units and terrain on a Board. The server says where every base stands; these only draw them.
import { html, Label, t, useBoard } from "../../kit.js";
import { centreOf, outlines, pieceCentre, plus, turned } from "./plane.js";

const STRIPES = { impassable: [45, 5], difficult: [135, 12], very_difficult: [90, 5], obstacle: [0, 5] };
const SIDE_COLOURS = 4;
// In pixels: smaller bases have no room for a letter.
const LEGIBLE = 11;

export const TERRAIN = Object.keys(STRIPES);
export const sideClass = (number) => `side-${number % SIDE_COLOURS}`;
export const pieceName = (piece) => piece.name || t(`whfb.value.${piece.kind}`);

/** The table, or with no `size` an open field, and the stripes that tell terrain apart without colour. */
export function Ground({ size, units }) {
  const { pixel } = useBoard();
  const step = units === "in" ? 2 : 5;
  const [x, y, width, height] = size ? [0, 0, ...size] : [-5000, -5000, 10000, 10000];
  return html`<defs>
      <pattern id="whfb-grid" width=${step} height=${step} patternUnits="userSpaceOnUse">
        <path class="rule" d=${`M0 0H${step}V${pixel}H${pixel}V${step}H0Z`} />
      </pattern>
      ${Object.entries(STRIPES).map(
        ([kind, [slant, gap]]) => html`<pattern id=${`whfb-${kind}`} class=${kind} width=${gap} height=${gap}
          patternUnits="userSpaceOnUse" patternTransform=${`scale(${pixel}) rotate(${slant})`}>
          <rect class="wash" width=${gap} height=${gap} /><rect class="stripe" width="1.3" height=${gap} />
        </pattern>`,
      )}
    </defs>
    <rect class="felt" x=${x} y=${y} width=${width} height=${height} />
    <rect fill="url(#whfb-grid)" x=${x} y=${y} width=${width} height=${height} />`;
}

export function Piece({ piece }) {
  const style = { class: `terrain ${piece.kind}`, fill: `url(#whfb-${piece.kind})` };
  const [cx, cy, r] = piece.circle ?? [];
  return html`${
    piece.circle
      ? html`<circle cx=${cx} cy=${cy} r=${r} ...${style} />`
      : html`<path d=${outlines([piece.polygon])} ...${style} />`
  }
    <${Label} at=${pieceCentre(piece)} size=${11} class="place">${pieceName(piece)}<//>`;
}

const tipOf = ({ base }) => Math.min(...base) / 4;
const roleIn = ({ command, characters }, model) =>
  model < command ? "command" : model < command + characters ? "character" : "trooper";

/** The initials of a unit's leaders. They go over a unit that is a button, so as not to be part of its name. */
export function Letters({ figure }) {
  const { pixel } = useBoard();
  const tip = tipOf(figure);
  if ((4 * tip) / pixel < LEGIBLE) return null;
  const letter = (at, model) => html`<${Label} at=${plus(at, turned([0, -0.55 * tip], figure.facing))}
    size=${Math.min(15, (2.2 * tip) / pixel)} class="letter">${t(`whfb.letter.${roleIn(figure, model)}`)}<//>`;
  return figure.models.slice(0, figure.command + figure.characters).map(letter);
}

/** Every base, with an arrow for its facing. `figure.models` may be midway through a manoeuvre. */
export function Bases({ figure, class: extra = "", lettered = !extra.includes("ghost") }) {
  const { models, facing } = figure;
  const [width, depth] = figure.base;
  const tip = tipOf(figure);
  const arrow = `M0 ${depth / 2 - 0.25 * tip}l${0.85 * tip} ${-tip}h${-1.7 * tip}z`;
  const base = (at, model) => html`<g class=${roleIn(figure, model)} transform=${`translate(${at}) rotate(${-facing})`}>
    <rect x=${-width / 2} y=${-depth / 2} width=${width} height=${depth} /><path d=${arrow} />
  </g>`;
  return html`<g class=${`bases ${extra}`}>
    ${models.length ? models.map(base).reverse() : html`<path d=${outlines([figure.outline])} />`}
    ${lettered && html`<${Letters} figure=${figure} />`}
  </g>`;
}

/** A unit that stands still, with its front marked and its name below. */
export function Regiment({ figure, name, lettered, class: extra }) {
  const lowest = Math.min(...figure.outline.map(([, y]) => y));
  return html`<g class=${`regiment ${extra}`}>
    <path class="tray" d=${outlines([figure.outline])} />
    <${Bases} figure=${figure} lettered=${lettered} />
    <path class="front" d=${`M${figure.outline.slice(2).join("L")}`} />
    ${name && html`<${Label} at=${[centreOf(figure.outline)[0], lowest]} size=${11} below=${10}>${name}<//>`}
  </g>`;
}
