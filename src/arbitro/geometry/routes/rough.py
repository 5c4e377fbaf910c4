"""Rough ground, where distance costs more. Overlapping areas count once, and their border is outside."""

from collections.abc import Sequence

import numpy as np

from arbitro.geometry import regions
from arbitro.geometry.bodies import Body, cores_of
from arbitro.geometry.points import HAIR, Indices, Lengths, Mask, Points, Rays, as_points, bounds
from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.walls import Walls
from arbitro.geometry.work import WORK


class Rough:
    """Its areas are polygons and discs. An inch inside costs `rate`."""

    def __init__(self, areas: Sequence[Body], rate: float) -> None:
        self.rate = rate
        discs = [area for area in areas if len(area.corners) == 1]
        self._discs = Walls.round(discs)
        self._inside = None
        # The border is a hair outside, so that a path along it is outside however its points are rounded.
        outlines = [Body(disc.corners, disc.radius + HAIR) for disc in discs]
        if polygons := [area for area in areas if len(area.corners) > 1]:
            # Every edge of a polygon may cross every edge of one whose box it overlaps.
            corners = np.array([len(area.corners) + 1 for area in polygons])
            WORK.spend(float((_boxes_meet(polygons) * (np.outer(corners, corners) / 5 + 10)).sum()))
            # Growing and then shrinking closes the seam between areas that touch.
            joined = regions.union(core.grown(TOLERANCE, sharp=True) for core in cores_of(polygons))
            outlines += map(Body, joined.grown(HAIR - TOLERANCE, sharp=True).rings())
            self._inside = joined.grown(-2 * TOLERANCE, sharp=True)
        self.border = Walls.round(outlines)
        self._thick_border = self.border.at_least(TOLERANCE)

    def __bool__(self) -> bool:
        return len(self.border) > 0

    def holds(self, points: Points, graze: float = 0.0) -> Mask:
        inside = np.zeros(len(points), bool)
        if len(self._discs):
            inside |= self._discs.block(Rays.at(points), graze)
        if self._inside is not None:
            inside |= self._inside.holds(points)
        return inside

    def stretches(self, rays: Rays, graze: float = 0.0) -> tuple[Indices, Lengths, Lengths]:
        """Which ray, from where and to where, for each stretch inside, in order."""
        ray, wall, enter, leave = self._thick_border.spans(rays)
        curved = self.border.radius[wall] > 0
        ray = np.concatenate([np.arange(len(rays.origin)), ray, ray[curved]])
        cuts = [np.zeros(len(rays.origin)), np.where(curved, enter, (enter + leave) / 2), leave[curved]]
        start = np.clip(np.concatenate(cuts), 0, rays.length[ray])
        order = np.argsort(ray + start / (rays.length[ray] + 1))
        ray, start = ray[order], start[order]
        end = rays.length[ray]
        end[:-1] = np.where(ray[1:] == ray[:-1], start[1:], end[:-1])
        inside = self.holds(rays.origin[ray] + rays.heading[ray] * (start + end) / 2, graze)
        return ray[inside], start[inside], end[inside]

    def within(self, rays: Rays, graze: float = 0.0) -> Lengths:
        """How much of each ray is inside."""
        if not self:
            return np.zeros(len(rays.origin))
        lengths = []
        for batch in WORK.through(rays.batches(len(self.border))):
            ray, start, end = self.stretches(batch, graze)
            lengths.append(np.bincount(ray, end - start, len(batch.origin)))
        return np.concatenate(lengths, dtype=float)

    def costs(self, rays: Rays) -> Lengths:
        return rays.length + (self.rate - 1) * self.within(rays)

    def measure(self, path: Sequence[Point]) -> tuple[float, float]:
        """A path's length, and how much of it is inside.

        Grazing a disc is forgiven here, but not to a search, which would cross it by countless tiny chords.
        """
        points = as_points(path)
        legs = Rays.between(points[:-1], points[1:])
        return float(legs.length.sum()), float(self.within(legs, TOLERANCE).sum())

    def affordable(self, rays: Rays, allowance: Lengths) -> Lengths:
        """How far along each ray its allowance lasts."""
        reach = np.minimum(rays.length, allowance)
        if self:
            ray, start, end = self.stretches(rays)
            extra = (self.rate - 1) * (end - start)
            earlier = np.cumsum(extra) - extra
            left = allowance[ray] - start - (earlier - earlier[np.searchsorted(ray, ray)])
            spent = np.bincount(ray, (self.rate - 1) * np.clip(left / self.rate, 0, end - start), len(reach))
            reach = np.minimum(reach, allowance - spent)
        return reach


def _boxes_meet(bodies: Sequence[Body]) -> Mask:
    left, bottom, right, top = np.array([bounds(body.corners) for body in bodies]).T
    reaches = (left[:, None] <= right) & (bottom[:, None] <= top)
    return np.asarray(reaches & reaches.T)
