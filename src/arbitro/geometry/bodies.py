"""Solid shapes with exact round edges: a body is everything within its radius of a point, a segment or a polygon."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from arbitro.geometry.shapes import TOLERANCE, Point, is_plainly_convex

# A sharp body is rounded by this much, so that touching and overlapping can be told apart by distance alone.
SKIN = 2 * TOLERANCE


@dataclass(frozen=True)
class Body:
    """A polygon's corners run anticlockwise; clockwise, the body is all that lies outside them."""

    corners: tuple[Point, ...]
    radius: float = 0.0

    @cached_property
    def core(self) -> BaseGeometry:
        corners = self.corners
        if len(corners) == 1:
            return shapely.points(corners[0])
        return shapely.LineString(corners) if len(corners) == 2 else shapely.polygons(corners)

    @property
    def girth(self) -> float:
        """How far a body drawn round the origin reaches from it."""
        return max(math.hypot(*corner) for corner in self.corners) + self.radius

    @property
    def is_hole(self) -> bool:
        return isinstance(self.core, shapely.Polygon) and not self.core.exterior.is_ccw

    def at(self, point: Sequence[float]) -> "Body":
        """A body drawn round the origin, put at a point."""
        return Body(tuple((x + point[0], y + point[1]) for x, y in self.corners), self.radius)

    def gap(self, other: "Body") -> float:
        """From edge to edge. It is negative if they overlap."""
        return float(self.core.distance(other.core)) - self.radius - other.radius

    def holds(self, points: np.ndarray) -> np.ndarray:
        """Which of some points, as complex numbers, are within it or on its edge."""
        return np.asarray(shapely.dwithin(self.core, shapely.points(points.real, points.imag), self.radius + TOLERANCE))

    def outline(self, swell: float = 0.0) -> BaseGeometry:
        """A polygon just inside the body, for drawing and for areas."""
        return self.core.buffer(self.radius + swell, quad_segs=16)

    def swept(self, path: Sequence[Point]) -> BaseGeometry:
        """What the core of a convex body, drawn round the origin, covers along a path."""
        if len(self.corners) == 1:
            return shapely.linestrings(path) if len(set(path)) > 1 else shapely.points(path[0])
        legs = np.array(list(pairwise([path[0], *path])))[:, :, None] + np.array(self.corners)
        return shapely.GeometryCollection(list(_hulls(legs.reshape(len(legs), -1, 2))))

    def barred_to(self, mover: "Body", gap: float = 0.0) -> list["Body"]:
        """Where the centre of a mover, convex and symmetric, would bring it within `gap` of this body."""
        radius = self.radius + mover.radius + gap
        if len(mover.corners) == 1:
            return [Body(self.corners, radius)]
        if len(self.corners) == 1:
            return [Body(mover.at(self.corners[0]).corners, radius)]
        if len(self.corners) == 2 or is_plainly_convex(self.corners):
            [grown] = _hulls((np.array(self.corners)[:, None] + np.array(mover.corners)).reshape(1, -1, 2))
        else:
            rim = mover.swept([*self.corners, self.corners[0]])
            grown = shapely.union_all([*shapely.get_parts(rim), self.core])
        return [Body(ring, radius) for ring in rings(grown)]


def _hulls(groups: np.ndarray) -> np.ndarray:
    # As lines, because a multipoint makes an object of each point.
    return np.asarray(shapely.convex_hull(shapely.linestrings(groups)))


def rectangle(width: float, length: float, facing: float) -> Body:
    """Round the origin, with its length along `facing`: degrees clockwise from the y axis."""
    turn = complex(math.cos(math.radians(facing)), -math.sin(math.radians(facing)))
    x, y = width / 2 - SKIN, length / 2 - SKIN
    corners = [turn * corner for corner in (complex(-x, -y), complex(x, -y), complex(x, y), complex(-x, y))]
    return Body(tuple((corner.real, corner.imag) for corner in corners), SKIN)


def rings(area: BaseGeometry) -> Iterator[tuple[Point, ...]]:
    """The corners of each outline, anticlockwise, and of each hole, clockwise."""
    for part in shapely.get_parts(shapely.orient_polygons(area)):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            for ring in (part.exterior, *part.interiors):
                yield tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist())


def cores_of(bodies: Sequence[Body]) -> np.ndarray:
    """Each body's core. Those that nobody has asked for yet are made together, which is many times quicker."""
    new = [body for body in bodies if "core" not in vars(body)]
    points, polygons = [body for body in new if len(body.corners) == 1], [body for body in new if len(body.corners) > 2]
    made: list[tuple[Body, BaseGeometry]] = []
    if len(points) > 2:
        made += zip(points, np.asarray(shapely.points([body.corners[0] for body in points])), strict=True)
    if len(polygons) > 2:
        owners = [at for at, body in enumerate(polygons) for _ in body.corners]
        outlines = shapely.linearrings([corner for body in polygons for corner in body.corners], indices=owners)
        made += zip(polygons, np.asarray(shapely.polygons(outlines)), strict=True)
    for body, core in made:
        vars(body)["core"] = core
    return np.fromiter((body.core for body in bodies), object, len(bodies))


def gaps(core: BaseGeometry, radius: float, bodies: Sequence[Body]) -> np.ndarray:
    """From the edge of one shape to the edge of each body."""
    return np.asarray(shapely.distance(core, cores_of(bodies)) - radius - np.array([body.radius for body in bodies]))


def clashes(some: np.ndarray, others: np.ndarray, apart: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of some cores, and which of the others, for each pair that is closer than that other's `apart`."""
    if not len(some) or not len(others):
        return np.empty(0, int), np.empty(0, int)
    if len(some) == 1:
        other = np.flatnonzero(shapely.dwithin(some, others, apart - TOLERANCE))
        return np.zeros_like(other), other
    other, core = shapely.STRtree(some).query(others, "dwithin", apart - TOLERANCE)
    return core, other
