"""The ground as the centre of one moving base finds it: where it can be, and what it can turn on."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arbitro.geometry import regions
from arbitro.geometry.bodies import Body
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import HAIR, Indices, Lengths, Mask, Points, Rays, ends_of_runs
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.rough import Rough
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.walls import Walls
from arbitro.geometry.work import WORK

# Where a slice of an arc is tested. The middle is not enough: a buried arc may just touch the surface there.
_TESTED_AT = np.array([[0.5], [0.31]])
_FEW_SLICES = 400


class Samples(NamedTuple):
    """Points on the border of rough ground: on which of its walls, how far along, and how far apart."""

    wall: Indices
    along: Lengths
    step: Lengths

    def take(self, which: Indices | Mask) -> "Samples":
        return Samples(self.wall[which], self.along[which], self.step[which])

    def finer(self) -> "Samples":
        """Three in the place of each."""
        along = self.along[:, None] + self.step[:, None] * np.array([-1, 0, 1]) / 3
        return Samples(self.wall.repeat(3), along.ravel(), self.step.repeat(3) / 3)


class Field:
    """The centre stays within `box` (left, bottom, right, top) and out of the `barred` bodies."""

    def __init__(self, box: tuple[float, float, float, float], barred: Sequence[Body], rough: Rough) -> None:
        self.box = box
        self.barred = barred
        self.rough = rough
        self.walls = Walls.round(barred)

    @cached_property
    def limits(self) -> Walls:
        """The walls and the sides of the box."""
        left, bottom, right, top = self.box
        return self.walls + Walls.round([Body(((left, bottom), (left, top), (right, top), (right, bottom)))])

    def boxed(self, points: Points, slack: float = TOLERANCE - HAIR) -> Mask:
        left, bottom, right, top = self.box
        x, y = points.real, points.imag
        return np.asarray((x >= left - slack) & (x <= right + slack) & (y >= bottom - slack) & (y <= top + slack))

    def free(self, points: Points) -> Mask:
        """Which points are clear of every wall. One deep inside a polygon counts as free, but no path gets there."""
        return self.boxed(points) & ~self.walls.block(Rays.at(points))

    def rooms(self, swell: float) -> list[Region]:
        """Polygons that hold every free point, and a little more round the curves. No path joins two of them."""
        WORK.spend(100 * len(self.walls))
        left, bottom, right, top = self.box
        outlines = (
            regions.line([*body.corners, body.corners[0]]).grown(body.radius + swell, 12) for body in self.barred
        )
        return (
            regions.box(left + swell, bottom + swell, right - swell, top - swell) - regions.union(outlines)
        ).polygons

    @cached_property
    def pivots(self) -> Pivots:
        """The free arcs round walls and rough discs, and the points where the border of rough ground has a corner."""
        if not self.rough:
            return self._free_arcs(Pivots.corners(self.walls), self.limits)
        border = self.rough.border
        cutters = self.limits + border
        arcs = self._free_arcs(Pivots.corners(self.walls + border.take(border.radius > 0)), cutters)
        kinks = border.meet(cutters)
        return Pivots.join(arcs, Pivots.points(kinks[self.free(kinks) & ~self.rough.holds(kinks)]))

    def _free_arcs(self, corners: Pivots, cutters: Walls) -> Pivots:
        # Cut each corner wherever anything crosses it. Each slice then has one cost all along.
        corner, angle = cutters.cut_circles(corners.centre, corners.radius)
        angle = np.angle(np.exp(1j * angle) / corners.facing[corner])
        inside = np.abs(angle) < corners.spread[corner]
        corner = np.concatenate([np.arange(len(corners.centre)), corner[inside]])
        start = np.concatenate([-corners.spread, angle[inside]])
        order = np.lexsort((start, corner))
        corner, start = corner[order], start[order]
        end = corners.spread[corner]
        end[:-1] = np.where(corner[1:] == corner[:-1], start[1:], end[:-1])
        tests = corners.point(corner, start + _TESTED_AT * (end - start))
        rate = self._rates(tests)

        # Join neighbouring slices of equal cost, also across the back of a whole circle.
        last = (ends_of_runs(corner) | ends_of_runs(rate)).nonzero()[0]
        first = np.concatenate([[0], last + 1])[:-1]
        corner, start, end, rate = corner[last], start[first], end[last], rate[last]
        opening, closing = np.flatnonzero(start == -math.pi), np.flatnonzero(end == math.pi)
        opening = opening[np.searchsorted(corner[opening], corner[closing])]
        same = (opening != closing) & (rate[opening] == rate[closing])
        end[closing[same]] = end[opening[same]] + math.tau
        rate[opening[same]] = 0
        facing = corners.facing[corner] * np.exp(0.5j * (start + end))
        return Pivots(corners.centre[corner], corners.radius[corner], facing, (end - start) / 2, rate).take(rate > 0)

    def _rates(self, tests: Points) -> Lengths:
        """What an inch costs on each slice, from a column of points on it, or 0 if it is buried."""
        # Where there are many slices, most are buried, and one point shows it.
        some = np.flatnonzero(self.free(tests[0])) if tests.shape[1] > _FEW_SLICES else np.arange(tests.shape[1])
        points, rates = tests[:, some].ravel(), np.zeros(tests.shape[1])
        free, rough = self.free(points).reshape(2, -1).all(axis=0), self.rough.holds(points).reshape(2, -1).any(axis=0)
        rates[some] = np.where(free, np.where(rough, self.rough.rate, 1.0), 0.0)
        return rates

    def samples(self, step: float, among: Mask) -> Samples:
        """Points at most `step` apart along some of the walls of the border."""
        border = self.rough.border
        wall = np.flatnonzero(among)
        length = np.abs(border.end - border.start)[wall] + math.tau * border.radius[wall]
        count = np.maximum(np.ceil(length / step), np.where(border.radius[wall] > 0, 8, 1)).astype(int)
        WORK.spend(count.sum() / 2)
        each = (length / count).repeat(count)
        place = np.arange(count.sum()) - (count.cumsum() - count).repeat(count)
        return Samples(wall.repeat(count), (place + 0.5) * each, each)

    def place(self, samples: Samples) -> tuple[Samples, Points]:
        """The samples that are free and not buried in other rough ground, and where they are."""
        border, wall = self.rough.border, samples.wall
        radius = border.radius[wall]
        round_it = radius * np.exp(1j * samples.along / np.maximum(radius, TOLERANCE))
        points = border.start[wall] + np.where(radius > 0, round_it, 1j * border.outward[wall] * samples.along)
        usable = self.free(points) & ~self.rough.holds(points)
        return samples.take(usable), points[usable]
