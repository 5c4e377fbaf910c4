"""DS-9 without the models: squares, bases, walls and doors."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from typing import Annotated, Literal, NamedTuple

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Parsed, fold, shown, word

LONGEST_SIDE = 100
LARGEST_BASE = 10

Facing = Literal["north", "east", "south", "west"]
Terrain = Literal["wall", "door", "furniture"]

HEADINGS: Mapping[Facing, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# Straight steps come first, so that a route has no needless zigzag.
STEPS = (*HEADINGS.values(), (1, -1), (1, 1), (-1, 1), (-1, -1))

_NAME = re.compile(r"([a-z]{1,2}) ?(\d{1,3})", re.ASCII)
_FACING = word(
    *HEADINGS, norte="north", este="east", sur="south", oeste="west", n="north", e="east", s="south", w="west", o="west"
)


class Square(NamedTuple):
    """Counted from 0 at the top left, and named as in a spreadsheet: A1."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def plus(self, dx: int, dy: int) -> "Square":
        return Square(self.x + dx, self.y + dy)


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def parse_square(value: object) -> Square:
    if isinstance(value, Square):
        return value
    match = _NAME.fullmatch(fold(value[:40])) if isinstance(value, str) else None
    if not match or not int(match[2]):
        raise ArbitroError("", Text("dungeonsaga.not_a_square", value=shown(value)))
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return Square(column - 1, int(match[2]) - 1)


SquareField = Annotated[Square, Parsed(parse_square, {"type": "string", "examples": ["C4"]}, str)]
FacingField = Annotated[Facing, _FACING]

# The line between two squares: the northern or western one first.
Edge = tuple[Square, Square]
Spot = tuple[int, int]


class Base(NamedTuple):
    """A square base, by its top left square."""

    at: Square
    size: int = 1

    def squares(self) -> list[Square]:
        return [self.at.plus(dx, dy) for dy in range(self.size) for dx in range(self.size)]

    def spots(self) -> Iterator[Spot]:
        """Its squares as bare pairs, which are many times quicker to make, for looking up."""
        (x, y), size = self
        return product(range(x, x + size), range(y, y + size))

    def inner_edges(self) -> Iterator[tuple[Spot, Spot]]:
        (x, y), size = self
        xs, ys = range(x, x + size), range(y, y + size)
        yield from zip(product(xs[:-1], ys), product(xs[1:], ys), strict=True)
        yield from zip(product(xs, ys[:-1]), product(xs, ys[1:]), strict=True)

    def rim(self) -> Iterator[tuple[Square, Square]]:
        """Each square that touches the base, with each of the base's own that it touches."""
        (x, y), size = self
        xs, ys = range(x, x + size), range(y, y + size)
        sides = product((x - 1, x + size), range(y - 1, y + size + 1)), product(xs, (y - 1, y + size))
        for outside in map(Square._make, chain(*sides)):
            touched = (outside.plus(*step) for step in STEPS)
            yield from ((outside, own) for own in touched if own.x in xs and own.y in ys)

    def is_behind(self, square: Square, facing: Facing) -> bool:
        """Whether a square around the base is in the row behind it."""
        dx, dy = HEADINGS[facing]
        along = square.x - self.at.x if dx else square.y - self.at.y
        return along == (-1 if dx + dy > 0 else self.size)


@dataclass(frozen=True)
class Ground:
    """The map. A wall or a closed door fills a square or runs along an edge, and all around the map is wall."""

    width: int
    height: int
    squares: Mapping[Square, Terrain]
    edges: Mapping[Edge, Terrain]

    def terrain(self, square: Square) -> Terrain | None:
        return self.squares.get(square) if 0 <= square.x < self.width and 0 <= square.y < self.height else "wall"

    def barrier(self, one: Square, other: Square) -> Terrain | None:
        """What runs along the edge between two squares."""
        return self.edges.get((one, other) if one < other else (other, one))

    def obstacle(self, base: Base) -> Terrain | None:
        """What keeps a base from standing there."""
        (x, y), size = base
        if not (0 <= x <= self.width - size and 0 <= y <= self.height - size):
            return "wall"
        for square in sorted(self.squares.keys() & base.spots()):
            return self.squares[square]
        for edge in sorted(self.edges.keys() & base.inner_edges()) if size > 1 and self.edges else ():
            return self.edges[edge]
        return None

    def are_adjacent(self, one: Square, other: Square) -> bool:
        """For squares that touch at a side or a corner: whether no wall parts them."""
        if one.x == other.x or one.y == other.y:
            return not self.barrier(one, other) and {self.terrain(one), self.terrain(other)} <= {None, "furniture"}
        return any(self.are_adjacent(one, side) and self.are_adjacent(side, other) for side in sides(one, other))

    def around(self, base: Base) -> frozenset[Square]:
        """The squares adjacent to a base."""
        if base not in self._around:
            self._around[base] = frozenset(outside for outside, own in base.rim() if self.are_adjacent(own, outside))
        return self._around[base]

    @cached_property
    def _around(self) -> dict[Base, frozenset[Square]]:
        return {}

    def doors(self) -> Iterator[tuple[Square, Facing | None]]:
        """Each closed door: the square that it fills, or a square and the side of it along which it runs."""
        yield from ((square, None) for square, terrain in self.squares.items() if terrain == "door")
        for (one, other), terrain in self.edges.items():
            if terrain == "door":
                yield one, "east" if one.y == other.y else "south"

    def has_door(self, at: Square, side: Facing | None) -> bool:
        return (self.barrier(at, at.plus(*HEADINGS[side])) if side else self.terrain(at)) == "door"

    def opened(self, at: Square, side: Facing | None) -> "Ground":
        """The map without the door that fills this square, or that runs along this side of it."""
        if side is None:
            return replace(self, squares={square: each for square, each in self.squares.items() if square != at})
        ends = {at, at.plus(*HEADINGS[side])}
        return replace(self, edges={edge: each for edge, each in self.edges.items() if set(edge) != ends})


def sides(one: Square, other: Square) -> tuple[Square, Square]:
    """The two squares beside a diagonal step."""
    return Square(other.x, one.y), Square(one.x, other.y)
