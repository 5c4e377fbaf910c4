// Squares' names and the map's symbols, as the server writes them.
import { t } from "../../kit.js";

export const say = (id, values) => t(`web-dungeonsaga.${id}`, values);
export const word = (value) => t(`dungeonsaga.value.${value}`);

export const ANGLES = { north: 0, east: 90, south: 180, west: 270 };
export const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };
// The symbols for a wall and a door on a square's east edge, and on its south edge.
export const EDGES = { east: { wall: "|", door: "!" }, south: { wall: "_", door: "=" } };

export const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const nameOf = ([x, y]) => `${columnName(x)}${y + 1}`;

export function placeOf(name) {
  const [, letters, row] = name.match(/([A-Z]+)(\d+)/);
  return [[...letters].reduce((x, letter) => x * 26 + letter.charCodeAt(0) - 64, 0) - 1, row - 1];
}

export const centreOf = (name, size = 1) => placeOf(name).map((each) => each + size / 2);

export const isInside = (squares, [x, y]) => squares[y]?.[x] !== undefined;

export const mapText = (squares) => squares.map((row) => row.join(" ")).join("\n");

const redrawn = (squares, [x, y], change) =>
  squares.map((row, at) => (at === y ? row.map((symbol, along) => (along === x ? change(symbol) : symbol)) : row));

export const withGround = (squares, place, ground) => redrawn(squares, place, (symbol) => ground + symbol.slice(1));

/** `kind` is `wall`, `door`, or null for nothing. */
export const withEdge = (squares, { place, side }, kind) =>
  redrawn(squares, place, (symbol) => {
    const bare = [...symbol].filter((sign) => !Object.values(EDGES[side]).includes(sign));
    return bare.join("") + (kind ? EDGES[side][kind] : "");
  });

export const resized = (squares, width, height) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => squares[y]?.[x] ?? "."));

/** Every wall or door that runs along an edge. */
export const edgesOf = (squares, kind) =>
  squares.flatMap((row, y) =>
    row.flatMap((symbol, x) =>
      Object.keys(EDGES)
        .filter((side) => symbol.includes(EDGES[side][kind]))
        .map((side) => ({ place: [x, y], side })),
    ),
  );

export const hasDoor = (squares, { at, side }) => {
  const [x, y] = placeOf(at);
  return Boolean(side ? squares[y]?.[x]?.includes(EDGES[side].door) : squares[y]?.[x]?.[0] === "+");
};

export const sameDoor = (one, other) => one.at === other.at && (one.side ?? null) === (other.side ?? null);

export const placesOf = (squares, ground) =>
  squares.flatMap((row, y) => row.flatMap((symbol, x) => (symbol[0] === ground ? [[x, y]] : [])));
