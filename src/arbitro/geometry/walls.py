"""The edges of many bodies, tested against many straight lines at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arbitro.geometry.bodies import Body
from arbitro.geometry.points import HAIR, Indices, Lengths, Mask, Points, Rays, direction
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.work import WORK

# A base that overlaps a wall by no more than this only touches it.
TOUCHING = TOLERANCE - HAIR
# Single precision is twice as quick. Each circle is this much wider, to cover its errors.
_ERROR = 0.01
_PAIRS_AT_ONCE = 60_000
_FEWEST_AT_ONCE = 14


class Spans(NamedTuple):
    """How far along each ray it enters and leaves each wall that it meets."""

    ray: Indices
    wall: Indices
    enter: Lengths
    leave: Lengths


@dataclass(frozen=True)
class Walls:
    """A wall is all within `radius` of the segment from `start` to `end`. `before` is the body's previous corner."""

    before: Points
    start: Points
    end: Points
    radius: Lengths

    @classmethod
    def round(cls, bodies: Iterable[Body]) -> "Walls":
        rows: list[tuple[complex, ...]] = []
        for body in bodies:
            corners = [complex(x, y) for x, y in body.corners]
            rows += zip(corners[-1:] + corners, corners, corners[1:] + corners, repeat(body.radius))
        WORK.spend(len(rows))
        before, start, end, radius = np.fromiter(chain.from_iterable(rows), complex).reshape(-1, 4).T.copy()
        return cls(before, start, end, radius.real)

    def __len__(self) -> int:
        return len(self.start)

    def __add__(self, other: "Walls") -> "Walls":
        before, start, end, radius = map(np.concatenate, zip(self._columns, other._columns, strict=True))
        return Walls(before, start, end, radius)

    def take(self, which: Indices | Mask | slice) -> "Walls":
        before, start, end, radius = (column[which] for column in self._columns)
        return Walls(before, start, end, radius)

    def at_least(self, radius: float) -> "Walls":
        return Walls(self.before, self.start, self.end, np.maximum(self.radius, radius))

    @property
    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.before, self.start, self.end, self.radius

    @cached_property
    def middle(self) -> Points:
        return (self.start + self.end) / 2

    @cached_property
    def extent(self) -> Lengths:
        """The radius of a circle about `middle` that holds the wall."""
        return np.abs(self.end - self.start) / 2 + self.radius

    @cached_property
    def outward(self) -> Points:
        return -1j * direction(self.end - self.start)

    @cached_property
    def _circles(self) -> NDArray[np.float32]:
        return np.array([self.middle.real, self.middle.imag, np.ones(len(self)), self.extent + _ERROR], np.float32).T

    def _near(self, rays: Rays, margin: Lengths | float = 0.0) -> tuple[Indices, Indices]:
        """The pairs of a ray and a wall that are close enough to be worth an exact test."""
        half, x, y = rays.length / 2, rays.heading.real, rays.heading.imag
        middle = rays.origin * rays.heading.conj() + half
        # How to measure a point along each ray and across it, from its middle, and how far off it may be.
        rulers = np.array([[x, y, -middle.real, half + margin], [-y, x, -middle.imag, 0 * half + margin]], np.float32)
        found, count = [np.empty(0, np.intp)], max(len(half), 1)
        for first in WORK.through(range(0, len(self), step := _PAIRS_AT_ONCE // count + 1)):
            circles = self._circles[first : first + step]
            off = circles[:, :3] @ rulers[:, :3]
            np.subtract(np.abs(off, out=off), rulers[:, 3:], out=off)
            found.append(first * count + np.flatnonzero(np.maximum(off[0], off[1], out=off[0]) < circles[:, 3:]))
            WORK.spend(50 + 0.0015 * off.size + 0.03 * count + 0.15 * len(found[-1]))
        wall, ray = np.divmod(np.concatenate(found), count)
        return ray, wall

    def _seen_from(self, rays: Rays, ray: Indices, wall: Indices) -> tuple[Points, Points]:
        """The ends of each wall as seen from a ray, which becomes the x axis."""
        origin, turn = rays.origin[ray], rays.heading[ray].conj()
        return (self.start[wall] - origin) * turn, (self.end[wall] - origin) * turn

    def spans(self, rays: Rays, swell: float = 0.0) -> Spans:
        """Where the rays run within the walls, each made thicker by `swell`."""
        ray, wall = self._near(rays)
        WORK.spend(0.15 * len(ray))
        (a, b), radius = self._seen_from(rays, ray, wall), self.radius[wall] + swell
        met = np.flatnonzero((np.minimum(a.imag, b.imag) < radius) & (np.maximum(a.imag, b.imag) > -radius))
        ray, wall, a, b, radius = ray[met], wall[met], a[met], b[met], radius[met]
        side, run = self.outward[wall] * rays.heading[ray].conj() * radius, b - a
        with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
            half_a, half_b = np.sqrt(radius**2 - a.imag**2), np.sqrt(radius**2 - b.imag**2)
            enter, leave = np.fmin(a.real - half_a, b.real - half_b), np.fmax(a.real + half_a, b.real + half_b)
            for corner in (a + side, a - side):
                share = -corner.imag / run.imag
                crossing = np.where((share >= 0) & (share <= 1), corner.real + share * run.real, np.nan)
                enter, leave = np.fmin(enter, crossing), np.fmax(leave, crossing)
        within = (enter < rays.length[ray]) & (leave > 0)
        return Spans(ray[within], wall[within], enter[within], leave[within])

    def block(self, rays: Rays, forgiven: float = TOUCHING) -> Mask:
        """Which rays run into a wall by more than is `forgiven`."""
        return self.depths(rays, forgiven) > forgiven

    def depths(self, rays: Rays, enough: float = TOUCHING) -> Lengths:
        """How deep each ray runs into the walls, or -1 if it passes none. Past `enough`, it may go deeper still."""
        depth = np.full(len(rays.length), -1.0)
        if len(self) * len(depth) <= 3 * _PAIRS_AT_ONCE or len(self) <= _FEWEST_AT_ONCE:
            ray, wall = self._near(rays)
            apart = _from_the_axis(*self._seen_from(rays, ray, wall), rays.length[ray])
            np.maximum.at(depth, ray, self.radius[wall] - apart)
            return depth
        # Each half is tested with only the rays that pass by it, and that nothing has stopped yet.
        for half in self._halves:
            some = np.flatnonzero((depth <= enough) & half._passed_by(rays))
            depth[some] = np.maximum(depth[some], half.depths(rays.take(some), enough))
        return depth

    @cached_property
    def _halves(self) -> list["Walls"]:
        order = np.argsort(max(self.middle.real, self.middle.imag, key=np.ptp))
        return [self.take(half) for half in np.array_split(order, 2)]

    def _passed_by(self, rays: Rays) -> Mask:
        """Which rays come near a circle that holds all the walls."""
        centre = self.middle.mean()
        radius = (np.abs(self.middle - centre) + self.extent).max() + _ERROR
        seen = (centre - rays.origin) * rays.heading.conj()
        WORK.spend(50 + 0.03 * len(seen))
        return np.asarray((np.abs(seen.imag) < radius) & (seen.real > -radius) & (seen.real < rays.length + radius))

    def cut_circles(self, centre: Points, radius: Lengths) -> tuple[Indices, Lengths]:
        """Which circle, and at what angle, for every place where one may cross the face of a wall."""
        circle, wall = self._near(Rays.at(centre), radius)
        WORK.spend(4 * len(wall))
        towards, size, thick = self.start[wall] - centre[circle], radius[circle], self.radius[wall]
        apart, outward = np.abs(towards), self.outward[wall]
        # A disc has no flat faces.
        depth = np.where(self.start[wall] == self.end[wall], np.nan, (towards * outward.conj()).real)
        with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
            cosine = np.array([(apart**2 + size**2 - thick**2) / (2 * apart), depth + thick, depth - thick]) / size
        axis = np.angle([towards, outward, outward])
        crosses = np.abs(cosine) < 1 - 1e-13
        circle, axis, spread = circle[np.nonzero(crosses)[1]], axis[crosses], np.arccos(cosine[crosses])
        return np.concatenate([circle, circle]), np.concatenate([axis - spread, axis + spread])

    def faces(self) -> Rays:
        """The flat outer side of each wall that has one."""
        shift = self.outward * self.radius
        return Rays.between(self.start + shift, self.end + shift).take(self.start != self.end)

    def meet(self, other: "Walls") -> Points:
        """Points that include every crossing of these walls' surface with the others'."""
        curved = self.take(self.radius > 0)
        circle, angle = other.cut_circles(curved.start, curved.radius)
        faces = self.faces()
        ray, _, enter, leave = other.at_least(HAIR / 100).spans(faces)
        flat = [faces.origin[ray] + faces.heading[ray] * np.clip(each, 0, faces.length[ray]) for each in (enter, leave)]
        points = np.concatenate([curved.start[circle] + curved.radius[circle] * np.exp(1j * angle), *flat])
        return points[np.unique(points.round(6), return_index=True)[1]]


def _from_the_axis(a: Points, b: Points, length: Lengths) -> Lengths:
    """The distance from each segment to a stretch of the x axis that begins at the origin."""
    run = b - a
    rise, squared = np.where(run.imag == 0, 1e-100, run.imag), run.real**2 + run.imag**2 + 1e-100
    # The stretch is nearest where the segment is nearest to the whole axis, or else at its end on that side.
    crossing = a.real + run.real * np.minimum(np.maximum(-a.imag / rise, 0), 1)
    towards = np.minimum(np.maximum(crossing, 0), length) - a
    return np.abs(towards - run * np.minimum(np.maximum((towards * run.conj()).real / squared, 0), 1))
