"""What a shortest path can turn on, and the straight lines that join such things without cutting into them."""

import math
from typing import NamedTuple

import numpy as np

from arbitro.geometry.points import Indices, Lengths, Mask, Points, direction
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.walls import Walls

# A line may touch an arc this many radians past its end: lines are tested against the walls in any case.
_OVERRUN = 1e-3


class Pivots(NamedTuple):
    """Arcs that reach `spread` radians each side of `facing` and cost `rate` an inch. A point has no radius."""

    centre: Points
    radius: Lengths
    facing: Points
    spread: Lengths
    rate: Lengths

    @classmethod
    def points(cls, points: Points) -> "Pivots":
        ones = np.ones(len(points))
        return cls(points, 0 * ones, ones.astype(complex), math.pi * ones, ones)

    @classmethod
    def corners(cls, walls: Walls) -> "Pivots":
        """The rounded outer corners of some walls."""
        arriving = direction(walls.start - walls.before)
        turn = np.angle(direction(walls.end - walls.start) / arriving)
        turn = np.where(walls.before == walls.end, np.where(walls.start == walls.end, math.tau, math.pi), turn)
        facing = -1j * arriving * np.exp(0.5j * turn)
        return cls(walls.start, walls.radius, facing, turn / 2, np.ones(len(walls))).take(turn > 1e-12)

    @classmethod
    def join(cls, *parts: "Pivots") -> "Pivots":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, which: Indices | Mask) -> "Pivots":
        return Pivots(self.centre[which], self.radius[which], self.facing[which], self.spread[which], self.rate[which])

    def point(self, which: Indices | int, angle: Lengths) -> Points:
        """The point of each arc at an angle from its facing."""
        return np.asarray(self.centre[which] + self.radius[which] * self.facing[which] * np.exp(1j * angle))

    def may_join(self, one: Indices, other: Indices) -> Mask:
        """A quick test of pairs. No line touches an arc from in front of it or from behind it, only from its sides."""
        between, slack = self.centre[other] - self.centre[one], self.radius[one] + self.radius[other] + TOLERANCE
        apart, slant = np.abs(between), np.sin(np.minimum(self.spread + _OVERRUN, math.pi / 2))
        beside = [
            np.abs((between * self.facing[each].conj()).real) <= apart * slant[each] + slack for each in (one, other)
        ]
        return np.asarray(beside[0] & beside[1])

    def tangents(self, one: Indices, other: Indices) -> tuple[Indices, Indices, Points, Points]:
        """Every line that touches both of a pair: the two pivots, and where it touches each."""
        least = np.where(self.spread + _OVERRUN < math.pi, np.cos(self.spread + _OVERRUN), -2)
        curved_one, curved_other = self.radius[one] > 0, self.radius[other] > 0
        straight = ~(curved_one | curved_other)
        found = [(one[straight], other[straight], self.centre[one[straight]], self.centre[other[straight]])]
        # The lines that keep both arcs on one side, and then those that pass between them.
        for side, chosen in ((1, ~straight), (-1, curved_one & curved_other)):
            a, b = one[chosen], other[chosen]
            between, lean = self.centre[b] - self.centre[a], self.radius[a] - side * self.radius[b]
            apart = np.abs(between)
            cosine = np.clip(lean / np.maximum(apart, 1e-12), -1, 1)
            sine = np.sqrt(1 - cosine**2)
            normal = direction(between) * np.array([cosine + 1j * sine, cosine - 1j * sine])
            touches = (np.abs(lean) <= apart + TOLERANCE) & ((normal * self.facing[a].conj()).real >= least[a])
            touches &= side * (normal * self.facing[b].conj()).real >= least[b]
            pair = np.nonzero(touches)[1]
            a, b, normal = a[pair], b[pair], normal[touches]
            found.append(
                (a, b, self.centre[a] + self.radius[a] * normal, self.centre[b] + side * self.radius[b] * normal)
            )
        first, second, start, end = map(np.concatenate, zip(*found, strict=True))
        return first, second, start, end
