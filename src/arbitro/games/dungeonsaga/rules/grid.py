"""DS-9 without the models: squares, bases, walls and doors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from typing import Annotated, Literal, NamedTuple

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Parsed, fold, shown, word

LONGEST_SIDE = 100
LARGEST_BASE = 10

Facing = Literal["north", "east", "south", "west"]
# Furniture is tall unless it is `low`. A `hidden` square is in a room that nobody has opened.
Terrain = Literal["wall", "door", "furniture", "low", "hidden"]

HEADINGS: Mapping[Facing, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# Straight steps come first, so that a route has no needless zigzag.
STEPS = (*HEADINGS.values(), (1, -1), (1, 1), (-1, 1), (-1, -1))

_OPEN = {None, "furniture", "low"}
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


class Door(NamedTuple):
    """The square that a door fills, or the one along whose east or south side it runs."""

    at: Square
    side: Facing | None = None


def door_at(at: Square, side: Facing | None) -> Door:
    if side == "north" or side == "west":
        return Door(at.plus(*HEADINGS[side]), "south" if side == "north" else "east")
    return Door(at, side)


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

    def is_ahead(self, square: Square, facing: Facing) -> bool:
        """Whether a square is on the front side of the line between the arcs, which runs along the base's back."""
        dx, dy = HEADINGS[facing]
        along = square.x - self.at.x if dx else square.y - self.at.y
        return along >= 0 if dx + dy > 0 else along < self.size

    def distance(self, other: "Base") -> int:
        """In squares, between the nearest two. A diagonal counts as one."""
        dx, dy = other.at.x - self.at.x, other.at.y - self.at.y
        return max(dx - self.size + 1, dy - self.size + 1, 1 - dx - other.size, 1 - dy - other.size, 0)


@dataclass(frozen=True)
class Ground:
    """The map. A wall or a closed door fills a square or runs along an edge, and all around the map is wall."""

    width: int
    height: int
    squares: Mapping[Square, Terrain]
    edges: Mapping[Edge, Terrain]

    def terrain(self, square: Square) -> Terrain | None:
        return self.squares.get(square) if 0 <= square.x < self.width and 0 <= square.y < self.height else "wall"

    def everywhere(self) -> Iterator[Square]:
        return map(Square._make, product(range(self.width), range(self.height)))

    @cached_property
    def by_spot(self) -> dict[Spot, str]:
        return dict(self.squares.items())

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
            return not self.barrier(one, other) and {self.terrain(one), self.terrain(other)} <= _OPEN
        ways = sides(one, other)
        if all(self.terrain(side) == "wall" for side in ways):
            # A narrow gap between the corners of two walls, unless thin ones close it.
            closed = all(self.barrier(one, side) or self.barrier(side, other) for side in ways)
            return not closed and {self.terrain(one), self.terrain(other)} <= _OPEN
        return any(self.are_adjacent(one, side) and self.are_adjacent(side, other) for side in ways)

    def around(self, base: Base) -> frozenset[Square]:
        """The squares adjacent to a base."""
        if base not in self._around:
            self._around[base] = frozenset(outside for outside, own in base.rim() if self.are_adjacent(own, outside))
        return self._around[base]

    @cached_property
    def _around(self) -> dict[Base, frozenset[Square]]:
        return {}

    def doors(self) -> Iterator[Door]:
        """The closed ones."""
        yield from (Door(square) for square, terrain in self.squares.items() if terrain == "door")
        for (one, other), terrain in self.edges.items():
            if terrain == "door":
                yield Door(one, "east" if one.y == other.y else "south")

    def is_beside(self, base: Base, door: Door) -> bool:
        """Whether a base would be adjacent to the door's square, or stands on one of the two that it parts."""
        if base.distance(Base(door.at)) > 1:
            return False
        if door.side:
            return not {door.at, door.at.plus(*HEADINGS[door.side])}.isdisjoint(base.squares())
        return door.at in self.opened(*door).around(base)

    def has_door(self, at: Square, side: Facing | None) -> bool:
        return (self.barrier(at, at.plus(*HEADINGS[side])) if side else self.terrain(at)) == "door"

    def opened(self, at: Square, side: Facing | None) -> "Ground":
        """The map without the door that fills this square, or that runs along this side of it."""
        if side is None:
            return replace(self, squares={square: each for square, each in self.squares.items() if square != at})
        ends = {at, at.plus(*HEADINGS[side])}
        return replace(self, edges={edge: each for edge, each in self.edges.items() if set(edge) != ends})

    def known_from(self, squares: Iterable[Square]) -> "Ground":
        """DS-15: the map as far as the closed doors around these squares. The rest is hidden."""
        rooms = frozenset(self._rooms[square] for square in squares if square in self._rooms)
        if rooms not in self._known:
            inside = {square for square, room in self._rooms.items() if room in rooms}
            rim = {square.plus(*step) for square in inside for step in STEPS} - self._rooms.keys()
            hidden: dict[Square, Terrain] = {
                at: "hidden" for at in self.everywhere() if at not in inside and at not in rim
            }
            edges = {edge: each for edge, each in self.edges.items() if not inside.isdisjoint(edge)}
            shown = {at: terrain for at, terrain in self.squares.items() if at not in hidden}
            self._known[rooms] = replace(self, squares=shown | hidden, edges=edges)
        return self._known[rooms]

    @cached_property
    def _known(self) -> dict[frozenset[Square], "Ground"]:
        return {}

    @cached_property
    def _rooms(self) -> dict[Square, Square]:
        """For each open square, the first one of its room."""
        rooms: dict[Square, Square] = {}
        for first in self.everywhere():
            if first in rooms or self.terrain(first) not in _OPEN:
                continue
            rooms[first], reached = first, [first]
            while reached:
                here = reached.pop()
                for there in (here.plus(*step) for step in STEPS):
                    if there not in rooms and self.are_adjacent(here, there):
                        rooms[there] = first
                        reached.append(there)
        return rooms


def sides(one: Square, other: Square) -> tuple[Square, Square]:
    """The two squares beside a diagonal step."""
    return Square(other.x, one.y), Square(one.x, other.y)
