"""Which of many segments come near which of many circles: a quick, generous test that comes before an exact one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from arbitro.geometry.points import Indices, Lengths, Mask, Points, Rays
from arbitro.geometry.work import Work

# Single precision is twice as quick. Each circle is this much wider, to cover its errors.
_ERROR = 0.01
_PAIRS_AT_ONCE = 120_000
FEWEST_AT_ONCE = 24

_Matrix = NDArray[np.float32]


class Circles:
    def __init__(self, centre: Points, radius: Lengths, work: Work) -> None:
        self._columns = np.array([centre.real, centre.imag, np.ones(len(centre)), radius + _ERROR], np.float32)
        self._work = work

    def near(
        self, rays: Rays, margin: Lengths | float = 0.0, settled: Mask | None = None
    ) -> Iterator[tuple[Indices, Indices]]:
        """Pairs of a ray and a circle, some at a time. A ray is dropped once the caller marks it as `settled`."""
        rulers = _rulers(rays, margin)
        if len(rulers) * self._columns.shape[1] <= _PAIRS_AT_ONCE:
            yield self._pairs(rulers, self._columns)
            return
        # Halve the circles again and again, each half with only the rays that pass by it.
        rulers, waiting = np.ascontiguousarray(rulers), [(np.arange(len(rulers)), np.arange(self._columns.shape[1]))]
        while waiting:
            some, circles = waiting.pop()
            some = some if settled is None else some[~settled[some]]
            theirs, columns = rulers.take(some, axis=0), self._columns.take(circles, axis=1)
            if len(some) * len(circles) <= _PAIRS_AT_ONCE or len(circles) <= FEWEST_AT_ONCE:
                ray, circle = self._pairs(theirs, columns)
                yield some[ray], circles[circle]
                continue
            order = np.argsort(columns[np.ptp(columns[:2], axis=1).argmax()])
            halves = order[: len(order) // 2], order[len(order) // 2 :]
            ray, half = self._pairs(theirs, np.array([_round_all(columns[:, each]) for each in halves], np.float32).T)
            waiting += [(some[ray[half == at]], circles[each]) for at, each in enumerate(halves)]

    def _pairs(self, rulers: _Matrix, circles: _Matrix) -> tuple[Indices, Indices]:
        along = np.abs(rulers[:, :3] @ circles[:3]) - rulers[:, 6:7]
        across = np.abs(rulers[:, 3:6] @ circles[:3]) - rulers[:, 7:]
        self._work.spend(100_000 + 3 * along.size + 50 * len(rulers))
        return np.divmod((np.maximum(along, across) < circles[3]).ravel().nonzero()[0], max(circles.shape[1], 1))


def _rulers(rays: Rays, margin: Lengths | float) -> _Matrix:
    """For each ray, how to measure along it and across it from its middle, and how far each of those may be."""
    half, x, y = rays.length / 2, rays.heading.real, rays.heading.imag
    origin = rays.origin * rays.heading.conj()
    return np.array([x, y, -origin.real - half, -y, x, -origin.imag, half + margin, 0 * half + margin], np.float32).T


def _round_all(circles: _Matrix) -> tuple[float, ...]:
    """One circle that holds them all."""
    x, y, _, radius = circles
    middle_x, middle_y = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
    reach = (np.hypot(x - middle_x, y - middle_y) + radius).max() + _ERROR
    return middle_x, middle_y, 1, reach
