"""A unit on the table: what it is made of, and where it stands. Points are complex numbers."""

import cmath
import math
from typing import NamedTuple

from arbitro.geometry.sweeps import Box, gap

LANCE_FRONTAGE = 3


class Troops(NamedTuple):
    """What no manoeuvre changes. The base is in the table's units of length."""

    models: int
    move: float
    base_width: float
    base_depth: float
    command: int = 0
    characters: int = 0
    fast_cavalry: bool = False
    lance: bool = False
    chariot: bool = False
    marches_near_enemies: bool = False
    alone_on_foot: bool = False
    skirmishers: bool = False

    @property
    def loose(self) -> bool:
        """WH-32: they see all round, turn and cross terrain for nothing, and turn to face a charge."""
        return self.alone_on_foot or self.skirmishers

    @property
    def reforms_freely(self) -> bool:
        """WH-11, WH-32: for nothing, as often as they like, and in a march too."""
        return self.fast_cavalry or self.loose

    def ranks(self, frontage: int) -> int:
        return -(-self.models // frontage)

    def frontages(self, ranks: int) -> range:
        """Those that give exactly so many ranks, narrowest first."""
        if ranks < 1:
            return range(0)
        return range(self.ranks(ranks), self.ranks(ranks - 1) if ranks > 1 else self.models + 1)


class Block(NamedTuple):
    """`at` is the centre of the front edge, and `facing` is in degrees clockwise from +y."""

    troops: Troops
    frontage: int
    at: complex
    facing: float

    @property
    def ranks(self) -> int:
        return self.troops.ranks(self.frontage)

    @property
    def complete_ranks(self) -> int:
        return self.troops.models // self.frontage

    @property
    def width(self) -> float:
        return self.frontage * self.troops.base_width

    @property
    def depth(self) -> float:
        return self.troops.ranks(self.frontage) * self.troops.base_depth

    @property
    def spin(self) -> complex:
        return cmath.rect(1, -math.radians(self.facing))

    def point(self, right: float, ahead: float) -> complex:
        return self.at + self.spin * complex(right, ahead)

    def files(self, rank: int) -> range:
        """The files that a rank fills, from the left. An incomplete rank stands in the middle."""
        count = min(self.frontage, self.troops.models - rank * self.frontage)
        first = (self.frontage - count) // 2
        return range(first, first + count)

    @property
    def rectangle(self) -> Box:
        half = self.width / 2
        return Box(self.at, self.spin, -half, half, -self.depth, 0.0)

    @property
    def footprint(self) -> tuple[Box, ...]:
        """The ground that the bases cover: the complete ranks, and the incomplete one."""
        whole = self.rectangle
        if not self.troops.models % self.frontage:
            return (whole,)
        files, step = self.files(self.complete_ranks), self.troops.base_width
        seam = whole.back + self.troops.base_depth
        left, right = whole.left + files.start * step, whole.left + files.stop * step
        return Box(*whole[:4], seam, 0.0), Box(whole.origin, whole.spin, left, right, whole.back, seam)

    def gap_to(self, other: "Block") -> float:
        """From base to base."""
        return min(gap(ours, theirs) for ours in self.footprint for theirs in other.footprint)

    @property
    def in_lance(self) -> bool:
        """WH-9: it loses the formation at any other frontage, and regains it at this one."""
        return self.troops.lance and self.frontage == LANCE_FRONTAGE

    @property
    def command_in_front(self) -> int:
        """WH-4: the command group comes first, but in a lance the characters do."""
        return min(self.troops.command, self.frontage - (self.characters_in_front if self.in_lance else 0))

    @property
    def characters_in_front(self) -> int:
        return min(self.troops.characters, self.frontage - (0 if self.in_lance else self.command_in_front))


def bearing(degrees: float) -> float:
    """An angle as a facing, in [0, 360), to nine decimals."""
    return round(degrees % 360 * 1e9) / 1e9 % 360


def swerve(start: float, end: float) -> float:
    """The shorter way from one facing to another, clockwise, in (-180, 180]."""
    return 180 - (start - end + 180) % 360


def facing_along(direction: complex) -> float:
    return bearing(90 - math.degrees(cmath.phase(direction)))
