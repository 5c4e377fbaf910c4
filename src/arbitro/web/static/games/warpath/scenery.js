// What is drawn on the board.
import { html, Label, t, useBoard } from "../../kit.js";
import {
  baseSize,
  centreOf,
  centres,
  flat,
  halfway,
  isOblong,
  openingEnds,
  outlines,
  pieceCentre,
  pieceTop,
  sides,
  strength,
} from "./plane.js";
import { inches, say } from "./words.js";

/** Every other side is hollow, so that colour is not the only difference. */
export const sideClass = (table, unit) => `side-${sides(table).indexOf(unit.side) % 4}`;
export const pieceName = (piece) => piece.name || t(`warpath.value.${piece.kind}`);

export function Hatches() {
  const gap = 7 * useBoard().pixel;
  const hatch = (
    kind,
    angle,
  ) => html`<pattern id=${`warpath-${kind}`} class=${`hatch ${kind}`} width=${gap} height=${gap}
    patternUnits="userSpaceOnUse" patternTransform=${`rotate(${angle})`}>
    <rect width=${gap} height=${gap} opacity="0.14" /><rect width=${gap / 6} height=${gap} opacity="0.6" />
  </pattern>`;
  return html`<defs>${hatch("difficult", 45)}${hatch("ruin", -45)}</defs>`;
}

export function Piece({ piece }) {
  const { pixel } = useBoard();
  const [x, y, radius] = piece.circle ?? [];
  return html`<g class=${`terrain ${piece.kind}`}>
    ${piece.circle ? html`<circle cx=${x} cy=${y} r=${radius} />` : html`<polygon points=${flat(piece.polygon)} />`}
    ${piece.openings?.map(openingEnds).map((ends) => {
      const [cx, cy] = centreOf(ends);
      return html`<polyline class="opening" points=${flat(ends)} /><circle class="opening" cx=${cx} cy=${cy} r=${4 * pixel} />`;
    })}
  </g>`;
}

/** Pieces with their place in the table's list. Areas come first, since other pieces stand on them. */
export function layered(table) {
  const isArea = ([, piece]) => piece.kind === "difficult" || piece.kind === "ruin";
  return [...(table.terrain ?? []).entries()].sort((one, other) => isArea(other) - isArea(one));
}

export function Base({ unit, at: [x, y], leader, struck }) {
  const [width, length] = baseSize(unit);
  const radius = width / 2;
  return html`<g transform=${`translate(${x} ${y}) rotate(${-(unit.facing ?? 0)})`}>
    ${
      isOblong(unit)
        ? html`<rect class="base" x=${-radius} y=${-length / 2} width=${width} height=${length} />`
        : html`<circle class="base" r=${radius} />`
    }
    ${(isOblong(unit) || unit.arc < 360) && html`<path class="mark" d=${`M${-radius / 2} 0L0 ${0.4 * length}L${radius / 2} 0z`} />`}
    ${leader && html`<circle class="mark" r=${radius / 2.6} />`}
    ${struck && html`<path class="strike" d=${`M${-radius} ${-radius}l${width} ${width}m0 ${-width}l${-width} ${width}`} />`}
  </g>`;
}

export function Bases({ unit, at = centres(unit) }) {
  return at.map((point, model) => html`<${Base} unit=${unit} at=${point} leader=${!model && at.length > 1} />`);
}

/** Makes the gaps between a unit's bases part of what a finger can grab. A tap on a `loose` one is for the ground. */
export function Grip({ unit, at, loose }) {
  const radius = baseSize(unit)[0] / 2 + 6 * useBoard().pixel;
  return at.map(([x, y]) => html`<circle class=${loose ? "hold grip" : "hold"} cx=${x} cy=${y} r=${radius} />`);
}

export function Names({ table, except, statusOf = () => undefined }) {
  const { pixel } = useBoard();
  const size = pixel > 0.15 ? 9 : pixel > 0.08 ? 11 : 13;
  const taken = [];
  const unitName = (unit) => {
    const { may_move: mayMove, penalty } = statusOf(unit) ?? {};
    const marks = [unit.floor && `▲${unit.floor}`, unit.suppression && `✱${unit.suppression}`, penalty && "−1"];
    const aboard = table.units.filter((each) => each.inside === unit.name).map((each) => `+${strength(each)}`);
    const name = [mayMove === false && "✓", unit.name, ...marks, ...aboard].filter(Boolean).join(" ");
    const [x, half] = [centreOf(unit.models)[0], 0.3 * size * name.length * pixel];
    const line = 1.1 * size * pixel;
    let y = Math.max(...unit.models.map((model) => model[1])) + Math.max(...baseSize(unit)) / 2;
    // After a charge two units stand together, so one name goes above the other.
    for (const each of taken.sort((one, other) => one.y - other.y)) {
      if (Math.abs(each.x - x) < each.half + half && Math.abs(each.y - y) < line) y = each.y + line;
    }
    taken.push({ x, y, half });
    return html`<${Label} at=${[x, y]} size=${size} below=${-0.7 * size}>${name}<//>`;
  };
  const pieceLabels = (piece) => {
    const inside = table.units.filter((unit) => unit.inside === piece.name);
    return html`<${Label} class="place" at=${pieceTop(piece)} size=${size - 1} below=${-size}>${piece.name}<//>
      ${inside.map(
        (
          unit,
          at,
        ) => html`<${Label} at=${pieceCentre(piece)} size=${size} below=${size * (at - (inside.length - 1) / 2)}>
          ${`${unit.name} ×${strength(unit)}`}
        <//>`,
      )}`;
  };
  return html`${(table.terrain ?? []).filter((piece) => piece.name).map(pieceLabels)}
    ${table.units.filter((unit) => !unit.inside && unit !== except).map(unitName)}`;
}

export function Area({ area, kind }) {
  return area && html`<path class=${`area ${kind}`} d=${outlines(area.rings)} />`;
}

export function Links({ links, kind = "broken" }) {
  return links.map((ends) => html`<polyline class=${kind} points=${flat(ends)} />`);
}

/** Each track is a model's `path` and `cost`. The cost shown is that of the `chosen` model, or else the highest. */
export function Tracks({ unit, tracks, faults = [], chosen }) {
  const longest = tracks.reduce((best, each) => (each.cost > best.cost ? each : best), tracks[0]);
  const told = tracks.find((track) => track.model === chosen) ?? longest;
  const points = ({ model, path }) => [unit.models[model], ...path];
  const wrong = ({ model }) => faults.some((fault) => fault.model === model);
  return html`<g class="marks">
    ${tracks.map((track) => html`<polyline class=${wrong(track) ? "route wrong" : "route"} points=${flat(points(track))} />`)}
    <${Links} links=${faults.filter((fault) => fault.to).map((fault) => [fault.at, fault.to])} />
    ${faults.map((fault) => fault.at && !fault.to && html`<${Label} class="fault" at=${fault.at} size=${18}>✕<//>`)}
    ${told?.cost > 0 && html`<${Label} class="cost" at=${halfway(points(told))} size=${15}>${inches(told.cost)}<//>`}
  </g>`;
}

export function Legend({ table }) {
  const kinds = [...new Set((table.terrain ?? []).map((piece) => piece.kind))];
  return html`<ul class="legend">
    ${kinds.map((kind) => html`<li><i class=${kind} />${t(`warpath.value.${kind}`)}</li>`)}
    <li>▲ ${say("legend.floor")}</li>
    <li>✱ ${say("legend.markers")}</li>
  </ul>`;
}
