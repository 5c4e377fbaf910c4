"""Many points, or many straight lines, at once. Here a point is a complex number."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.work import WORK

Points = NDArray[np.complex128]
Lengths = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Far less than the tolerance, and far more than rounding errors.
HAIR = TOLERANCE / 100
_MEETINGS_AT_ONCE = 600_000


def as_points(points: Iterable[Sequence[float]]) -> Points:
    return np.array([complex(point[0], point[1]) for point in points], dtype=complex)


def as_pairs(points: Points) -> list[Point]:
    return list(zip(points.real.round(10).tolist(), points.imag.round(10).tolist(), strict=True))


def bounds(points: Iterable[Sequence[float]]) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def along(path: Points, distances: Lengths) -> Points:
    """The points that are so far along a path."""
    return np.asarray(np.interp(distances, np.abs(np.diff(path, prepend=path[0])).cumsum(), path), complex)


def direction(vectors: Points) -> Points:
    """Each vector at length 1. One with no length points along x."""
    pointing = vectors + (vectors == 0)
    return np.asarray(pointing / np.abs(pointing), complex)


def from_nearest(points: Points, others: Points) -> Lengths:
    """How far each point is from the nearest of some others."""
    WORK.spend(len(points) * len(others) / 100)
    return np.asarray(reduce(np.minimum, (np.abs(points - other) for other in others)))


def ends_of_runs(values: NDArray[Any]) -> Mask:
    """Which values differ from the next, or have none."""
    last = np.ones(len(values), bool)
    last[:-1] = values[:-1] != values[1:]
    return last


class Rays(NamedTuple):
    origin: Points
    heading: Points
    length: Lengths

    @classmethod
    def between(cls, start: Points, end: Points) -> "Rays":
        return cls(start, direction(end - start), np.abs(end - start))

    @classmethod
    def at(cls, points: Points) -> "Rays":
        return cls(points, np.ones(len(points), complex), np.zeros(len(points)))

    def take(self, which: Indices | Mask | slice) -> "Rays":
        return Rays(self.origin[which], self.heading[which], self.length[which])

    def batches(self, walls: int) -> list["Rays"]:
        """Few enough at a time that their meetings with that many walls fit in memory."""
        size, count = _MEETINGS_AT_ONCE // (walls + 1) + 1, len(self.origin)
        return [self] if count <= size else [self.take(slice(first, first + size)) for first in range(0, count, size)]
