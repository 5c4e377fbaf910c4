// Points on a Board, as [x, y], for the screens that draw a table.
export const plus = ([ax, ay], [bx, by]) => [ax + bx, ay + by];
export const minus = ([ax, ay], [bx, by]) => [ax - bx, ay - by];
export const apart = (a, b) => Math.hypot(...minus(a, b));
export const centreOf = (points) => points.reduce(plus).map((sum) => sum / points.length);
export const pieceCentre = (piece) => piece.circle?.slice(0, 2) ?? centreOf(piece.polygon);
export const outlines = (rings) => rings.map((ring) => `M${ring.join("L")}Z`).join("");
