// Just enough geometry to draw and to edit. Every measurement that a rule needs comes from the server.
import { apart, minus, pieceCentre } from "../../shell/widgets/plane.js";

export { apart, centreOf, minus, outlines, pieceCentre } from "../../shell/widgets/plane.js";

const MM_PER_INCH = 25.4;
const CROWD = 20;

export const tidy = (point) => point.map((value) => Math.round(value * 100) / 100);
export const plus = ([ax, ay], [bx, by]) => tidy([ax + bx, ay + by]);
export const flat = (points) => points.map(([x, y]) => `${x},${y}`).join(" ");
export const replaced = (list, at, item) => list.map((each, index) => (index === at ? item : each));

export const tableSize = (table) => table.size ?? [72, 48];
export const centres = (unit) => (unit.inside || !Array.isArray(unit.models) ? [] : unit.models);
export const strength = (unit) => unit.models.length ?? unit.models;
/** In the order of their colours. */
export const sides = (table) => [...new Set([...(table.sides ?? []), ...table.units.map((unit) => unit.side)])];
export const isOblong = (unit) => Array.isArray(unit.base);
/** A base's width and length in inches. */
export const baseSize = ({ base = 25 }) => (Array.isArray(base) ? base : [base, base]).map((mm) => mm / MM_PER_INCH);
export const openingEnds = (opening) => (Array.isArray(opening[0]) ? opening : [opening]);
export const enterable = (table) => (table.terrain ?? []).filter((piece) => piece.openings?.length);
export const transports = (table, unit) =>
  table.units.filter((each) => each.capacity > 0 && each.side === unit.side && each.name !== unit.name);
export const hasMap = (table) => table.map !== false;

/** A table with other units, on which no side has changed colour. */
export function withUnits(table, units) {
  const [before, next] = [sides(table), { ...table, units }];
  return sides(next).every((side, at) => [-1, at].includes(before.indexOf(side))) ? next : { ...next, sides: before };
}

export function halfway(path) {
  const legs = path.slice(1).map((point, at) => apart(point, path[at]));
  let left = legs.reduce((sum, length) => sum + length, 0) / 2;
  for (const [at, length] of legs.entries()) {
    if (left < length)
      return plus(
        path[at],
        minus(path[at + 1], path[at]).map((offset) => (offset * left) / length),
      );
    left -= length;
  }
  return path[0];
}

export function pieceTop(piece) {
  const top = piece.circle ? piece.circle[1] + piece.circle[2] : Math.max(...piece.polygon.map(([, y]) => y));
  return [pieceCentre(piece)[0], top];
}

/** The point of a piece's outline that is nearest to another. */
export function onOutline(piece, point) {
  if (piece.circle) {
    const [x, y, radius] = piece.circle;
    const angle = Math.atan2(point[1] - y, point[0] - x);
    return tidy([x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
  }
  const nearest = piece.polygon.map((from, at) => {
    const [edge, offset] = [minus(piece.polygon.at(at - 1), from), minus(point, from)];
    const share = (edge[0] * offset[0] + edge[1] * offset[1]) / (Math.hypot(...edge) ** 2 || 1);
    return plus(
      from,
      edge.map((length) => length * Math.min(1, Math.max(0, share))),
    );
  });
  return nearest.reduce((best, each) => (apart(each, point) < apart(best, point) ? each : best));
}

/** A piece with a new outline, and its openings kept on it. */
export function reshaped(piece, outline) {
  const next = { ...piece, ...outline };
  const onWall = (opening) => (Array.isArray(opening[0]) ? opening.map(onWall) : onOutline(next, opening));
  return { ...next, openings: piece.openings?.map(onWall) };
}

export function shifted(piece, by) {
  const move = (points) => (Array.isArray(points[0]) ? points.map(move) : plus(points, by));
  return {
    ...piece,
    polygon: piece.polygon?.map(move),
    circle: piece.circle && [...move(piece.circle), piece.circle[2]],
    openings: piece.openings?.map(move),
  };
}

/** A piece's centre, and its size across and deep. */
export function extent({ polygon, circle }) {
  if (circle) return { at: circle.slice(0, 2), size: [2 * circle[2], 2 * circle[2]] };
  const [low, high] = [Math.min, Math.max].map((end) =>
    [0, 1].map((axis) => end(...polygon.map((corner) => corner[axis]))),
  );
  return { at: tidy([0, 1].map((axis) => (low[axis] + high[axis]) / 2)), size: tidy(minus(high, low)) };
}

/** A piece stretched about its centre. */
export function resized(piece, size) {
  const { at, size: was } = extent(piece);
  const stretch = (point) =>
    Array.isArray(point[0])
      ? point.map(stretch)
      : tidy([0, 1].map((axis) => at[axis] + ((point[axis] - at[axis]) * size[axis]) / (was[axis] || 1)));
  return {
    ...piece,
    polygon: piece.polygon?.map(stretch),
    circle: piece.circle && [...at, size[0] / 2],
    openings: piece.openings?.map(stretch),
  };
}

/** The outline that a stroke draws with each of the pens. */
export const PENS = {
  box(stroke) {
    const [[left, bottom], [right, top]] = [tidy(stroke[0]), tidy(stroke.at(-1))];
    const polygon = [left, right, right, left].map((x, at) => [x, at < 2 ? bottom : top]);
    return left !== right && bottom !== top && { polygon };
  },
  circle: (stroke) => ({ circle: tidy([...stroke[0], Math.max(0.2, apart(stroke[0], stroke.at(-1)))]) }),
  line(stroke) {
    const [from, to] = [stroke[0], stroke.at(-1)];
    const [x, y] = minus(to, from).map((length) => (0.15 * length) / (apart(from, to) || 1));
    const polygon = [plus(from, [y, -x]), plus(to, [y, -x]), plus(to, [-y, x]), plus(from, [-y, x])];
    return apart(from, to) > 0.2 && { polygon };
  },
  freehand(stroke) {
    const polygon = [tidy(stroke[0])];
    for (const point of stroke) {
      // A hand that comes back to its start overshoots it.
      if (polygon.length > 3 && apart(point, polygon[0]) < 1) break;
      if (apart(point, polygon.at(-1)) >= 1) polygon.push(tidy(point));
    }
    return polygon.length > 2 && { polygon };
  },
};

/** Rows of a unit's models, with the leader at a point in the middle of the first. A crowd stands all round it. */
export function inRows(unit, count, leader) {
  const pitch = Math.max(...baseSize(unit)) + (count > CROWD ? 0.15 : 0.4);
  const columns = Math.ceil(Math.sqrt(count * (count > CROWD ? 1 : 1.5)));
  const eitherSide = (place) => Math.ceil(place / 2) * (place % 2 ? -1 : 1);
  return Array.from({ length: count }, (_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    return plus(leader, [pitch * eitherSide(column), pitch * (count > CROWD ? eitherSide(row) : -row)]);
  });
}

/** The part of the table round some points, as a Board's box. */
export function boxAround(table, points, margin) {
  const [[left, right], [bottom, top]] = tableSize(table).map((size, axis) => [
    Math.max(0, Math.min(...points.map((point) => point[axis])) - margin),
    Math.min(size, Math.max(...points.map((point) => point[axis])) + margin),
  ]);
  return [left, bottom, right - left, top - bottom];
}
