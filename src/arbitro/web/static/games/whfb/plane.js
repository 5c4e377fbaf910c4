// Points on the board, as [x, y]. Angles are degrees clockwise, as a facing is.
import { minus } from "../../shell/widgets/plane.js";

export { apart, centreOf, minus, outlines, pieceCentre, plus } from "../../shell/widgets/plane.js";
export const mix = (from, to, share) => from + (to - from) * share;
export const between = (from, to, share) => from.map((each, axis) => mix(each, to[axis], share));
export const tidy = (point) => point.map((each) => Math.round(each * 10) / 10);
export const bearing = (angle) => ((angle % 360) + 360) % 360;
export const shorterWay = (from, to) => 180 - bearing(from - to + 180);
export const facingTo = ([x, y]) => bearing((Math.atan2(x, y) * 180) / Math.PI);

export function turned([x, y], angle) {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return [x * cos + y * sin, y * cos - x * sin];
}

/** The transform that takes a figure from where the server drew it to `at` and `facing`. */
export const carry = (figure, at, facing = figure.facing) =>
  `translate(${at}) rotate(${figure.facing - facing}) translate(${minus([0, 0], figure.at)})`;
