"""Solid shapes with exact round edges: a body is everything within its radius of a point, a segment or a polygon."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from arbitro.geometry import regions
from arbitro.geometry.points import Indices, Lengths, Mask, Points
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import TOLERANCE, Point, is_plainly_convex, signed_area
from arbitro.geometry.work import WORK

# A sharp body is rounded by this much, so that touching and overlapping can be told apart by distance alone.
SKIN = 2 * TOLERANCE


@dataclass(frozen=True)
class Body:
    """A polygon's corners run anticlockwise; clockwise, the body is all that lies outside them."""

    corners: tuple[Point, ...]
    radius: float = 0.0

    @cached_property
    def core(self) -> Region:
        return regions.shape(self.corners)

    @property
    def girth(self) -> float:
        """How far a body drawn round the origin reaches from it."""
        return max(math.hypot(*corner) for corner in self.corners) + self.radius

    @property
    def is_hole(self) -> bool:
        return signed_area(self.corners) < 0

    def at(self, point: Sequence[float]) -> "Body":
        """A body drawn round the origin, put at a point."""
        return Body(tuple((x + point[0], y + point[1]) for x, y in self.corners), self.radius)

    def cores_at(self, centres: Points) -> list[Region]:
        """The core of a body drawn round the origin, put at each of many points."""
        return regions.shapes(np.column_stack([centres.real, centres.imag])[:, None] + np.array(self.corners))

    def gap(self, other: "Body") -> float:
        """From edge to edge. It is negative if they overlap."""
        return self.core.distance(other.core) - self.radius - other.radius

    def holds(self, points: Points) -> Mask:
        """Which of some points are within it or on its edge."""
        WORK.spend(len(points))
        return self.core.distances(POINT.cores_at(points)) <= self.radius + TOLERANCE

    def outline(self, swell: float = 0.0) -> Region:
        """A polygon just inside the body, for drawing and for areas."""
        WORK.spend(100)
        return self.core.grown(self.radius + swell)

    def swept(self, path: Sequence[Point]) -> list[Region]:
        """The parts of what the core of a convex body, drawn round the origin, covers along a path."""
        WORK.spend(300 + 20 * len(path))
        if len(self.corners) == 1:
            return [trail(path)]
        legs = np.array(list(pairwise([path[0], *path])))[:, :, None] + np.array(self.corners)
        return regions.hulls(legs.reshape(len(legs), -1, 2))

    def gap_along(self, path: Sequence[Point], swept: Sequence[Region], other: "Body") -> float:
        """How near it comes to another body on a path, given what it has `swept` there."""
        WORK.spend(20 + len(path) * len(other.corners) / 10)
        return float(other.core.distances(swept).min()) - self.radius - other.radius

    def barred_to(self, mover: "Body", gap: float = 0.0) -> list["Body"]:
        """Where the centre of a mover, convex and symmetric, would bring it within `gap` of this body."""
        radius = self.radius + mover.radius + gap
        if len(mover.corners) == 1:
            return [Body(self.corners, radius)]
        WORK.spend(60 * len(self.corners))
        if len(self.corners) == 1:
            return [Body(mover.at(self.corners[0]).corners, radius)]
        if len(self.corners) == 2 or is_plainly_convex(self.corners):
            [grown] = regions.hulls((np.array(self.corners)[:, None] + np.array(mover.corners)).reshape(1, -1, 2))
        else:
            grown = regions.union([*mover.swept([*self.corners, self.corners[0]]), self.core])
        return [Body(ring, radius) for ring in grown.rings()]


POINT = Body(((0.0, 0.0),))


def trail(path: Sequence[Point]) -> Region:
    """A line, or a point if the path goes nowhere."""
    return regions.line(path) if len(set(path)) > 1 else regions.shape(path[:1])


def rectangle(width: float, length: float, facing: float) -> Body:
    """Round the origin, with its length along `facing`: degrees clockwise from the y axis."""
    turn = complex(math.cos(math.radians(facing)), -math.sin(math.radians(facing)))
    x, y = width / 2 - SKIN, length / 2 - SKIN
    corners = [turn * corner for corner in (complex(-x, -y), complex(x, -y), complex(x, y), complex(-x, y))]
    return Body(tuple((corner.real, corner.imag) for corner in corners), SKIN)


def cores_of(bodies: Sequence[Body]) -> list[Region]:
    """Each body's core. Those that nobody has asked for yet are made together, which is many times quicker."""
    alike: dict[int, list[Body]] = {}
    for body in bodies:
        if "core" not in vars(body):
            alike.setdefault(len(body.corners), []).append(body)
    for some in alike.values():
        for body, core in zip(some, regions.shapes(np.array([body.corners for body in some])), strict=True):
            vars(body)["core"] = core
    return [body.core for body in bodies]


def centres_of(bodies: Sequence[Body]) -> list[Point]:
    WORK.spend(100 * len(bodies))
    return [core.centre for core in cores_of(bodies)]


def gaps(core: Region, radius: float, bodies: Sequence[Body]) -> Lengths:
    """From the edge of one shape to the edge of each body."""
    WORK.spend(2 * len(bodies))
    return core.distances(cores_of(bodies)) - radius - np.array([body.radius for body in bodies], np.float64)


def clashes(some: Sequence[Region], others: Sequence[Region], apart: Lengths) -> tuple[Indices, Indices]:
    """Which of some cores, and which of the others, for each pair that is closer than that other's `apart`."""
    WORK.spend(2 * len(some) + len(others))
    return regions.near(some, others, apart - TOLERANCE)
