"""The map as people type it: one line a row, one symbol a square, and spaces wherever they help."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from arbitro.core import ArbitroError, Text
from arbitro.games.dungeonsaga.rules.grid import LARGEST_BASE, LONGEST_SIDE, Base, Edge, Facing, Ground, Square, Terrain
from arbitro.inputs import shown

LONGEST_MAP = 200_000
MARK = re.compile(r"([A-Za-zÑñ])[0-9]{0,3}")

ARROWS: Mapping[str, Facing] = {"^": "north", ">": "east", "v": "south", "<": "west"}
BONES = "%"
SQUARES: Mapping[str, Terrain | None] = {
    ".": None,
    "#": "wall",
    "+": "door",
    "*": "furniture",
    "~": "low",
    "?": "hidden",
}
# After a square's symbol: what runs along its east or its south edge.
EDGES: Mapping[str, tuple[tuple[int, int], Terrain]] = {
    "|": ((1, 0), "wall"),
    "!": ((1, 0), "door"),
    "_": ((0, 1), "wall"),
    "=": ((0, 1), "door"),
}

_SQUARE = re.compile(
    rf"\s*(?:(?P<mark>{MARK.pattern})(?P<pose>[\^>v<%])?|(?P<plain>[.#+*~?]))(?P<edges>(?:\s*[|!_=]){{0,2}})"
)
# What word processors and phones put in place of our symbols.
_LOOKALIKES = str.maketrans(
    {"…": "...", "·": ".", "•": ".", "█": "#", "\u02c6": "^", "\u02dc": "~"}
    | dict(zip("↑→↓←▲▶▼◀", "^>v<" * 2, strict=True))
)


class Drawn(NamedTuple):
    """A model as the map shows it."""

    base: Base
    facing: Facing | None
    bones: bool


# Each state of a game reads its map again, and a Ground keeps what it has worked out.
@lru_cache(maxsize=4)
def read_map(text: str) -> tuple[Ground, Mapping[str, Drawn]]:
    """The ground and the models drawn on it, by their marks."""
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).translate(_LOOKALIKES).splitlines()]
    lines = [line for line in lines if line]
    if not 0 < len(lines) <= LONGEST_SIDE:
        raise _fault("size", most=LONGEST_SIDE)
    squares: dict[Square, Terrain] = {}
    edges: dict[Edge, Terrain] = {}
    marks: dict[str, dict[Square, str | None]] = {}
    width = 0
    for y, line in enumerate(lines):
        row = list(_row(line, y))
        width = width or len(row)
        if len(row) != width:
            raise _fault("ragged", row=y + 1, count=len(row), width=width)
        for square, symbol in row:
            if symbol["mark"]:
                marks.setdefault(symbol["mark"], {})[square] = symbol["pose"]
            elif terrain := SQUARES[symbol["plain"]]:
                squares[square] = terrain
            for sign in "".join(symbol["edges"].split()):
                step, terrain = EDGES[sign]
                if edges.setdefault((square, square.plus(*step)), terrain) != terrain:
                    raise _fault("edge_twice", at=str(square))
    return Ground(width, len(lines), squares, edges), {mark: _drawn(mark, poses) for mark, poses in marks.items()}


def _row(line: str, y: int) -> Iterator[tuple[Square, re.Match[str]]]:
    at = x = 0
    while at < len(line):
        if x == LONGEST_SIDE:
            raise _fault("size", most=LONGEST_SIDE)
        symbol = _SQUARE.match(line, at)
        if not symbol:
            raise _fault("symbol", symbol=shown(line[at:].lstrip()[0]), at=str(Square(x, y)))
        yield Square(x, y), symbol
        at, x = symbol.end(), x + 1


def _drawn(mark: str, poses: Mapping[Square, str | None]) -> Drawn:
    base = Base(min(poses), isqrt(len(poses)))
    if base.size > LARGEST_BASE or set(base.squares()) != poses.keys():
        first, second, *_ = poses
        raise _fault("not_a_base", mark=mark, letter=mark[0], at=str(first), also=str(second), most=LARGEST_BASE)
    given = {pose for pose in poses.values() if pose}
    if len(given) > 1:
        raise _fault("two_facings", mark=mark, at=str(base.at))
    pose = given.pop() if given else ""
    return Drawn(base, ARROWS.get(pose), pose == BONES)


def _fault(name: str, **values: object) -> ArbitroError:
    return ArbitroError("map", Text(f"dungeonsaga.map.{name}", **values))


def symbols(ground: Ground) -> list[list[str]]:
    """Each square's symbol, followed by those of its edges."""
    plain = {terrain: sign for sign, terrain in SQUARES.items()}
    rows = [[plain[None]] * ground.width for _ in range(ground.height)]
    for (x, y), terrain in ground.squares.items():
        rows[y][x] = plain[terrain]
    for sign, (step, kind) in reversed([*EDGES.items()]):
        for (square, other), barrier in ground.edges.items():
            if barrier == kind and other == square.plus(*step):
                rows[square.y][square.x] += sign
    return rows


def write_map(ground: Ground) -> str:
    """The ground alone, as `read_map` reads it."""
    rows = symbols(ground)
    width = max(len(symbol) for row in rows for symbol in row)
    return "\n".join(" ".join(symbol.ljust(width) for symbol in row).rstrip() for row in rows)
