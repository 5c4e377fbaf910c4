"""Which of many segments come near which of many circles: a quick, generous test that comes before an exact one."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arbitro.geometry.points import Indices, Lengths, Mask, Points, Rays
from arbitro.geometry.work import Work

# Single precision is twice as quick. Each circle is this much wider, to cover its errors.
_ERROR = 0.01
_PAIRS_AT_ONCE = 60_000
FEWEST_AT_ONCE = 14

_Matrix = NDArray[np.float32]


class Circles:
    def __init__(self, centre: Points, radius: Lengths, work: Work) -> None:
        self._rows = np.array([centre.real, centre.imag, np.ones(len(centre)), radius + _ERROR], np.float32).T
        self._work = work

    @cached_property
    def _all(self) -> "_Group":
        return _Group(self._rows, np.arange(len(self._rows)))

    def near(
        self, rays: Rays, margin: Lengths | float = 0.0, settled: Mask | None = None
    ) -> Iterator[tuple[Indices, Indices]]:
        """Pairs of a ray and a circle, some at a time. A ray is dropped once the caller marks it as `settled`."""
        rulers = _rulers(rays, margin)
        if len(rays.length) * len(self._rows) <= _PAIRS_AT_ONCE:
            yield self._pairs(rulers, self._rows)
            return
        # Halve the circles again and again, each half with only the rays that pass by it.
        waiting = [(np.arange(len(rays.length)), self._all)]
        while waiting:
            some, group = waiting.pop()
            some = some if settled is None else some[~settled[some]]
            theirs, count = rulers.take(some, axis=1), len(group.rows)
            if len(some) * count <= _PAIRS_AT_ONCE or count <= FEWEST_AT_ONCE:
                ray, circle = self._pairs(theirs, group.rows)
                yield some[ray], group.which[circle]
            else:
                halves, round_each = group.halves
                waiting += zip(map(some.compress, self._passes(theirs, round_each)), halves, strict=True)

    def _passes(self, rulers: _Matrix, circles: _Matrix) -> Mask:
        """A row for each circle. The rays are the many, and NumPy is quickest along long rows."""
        along, across = circles[:, :3] @ rulers[:3], circles[:, :3] @ rulers[3:6]
        self._work.spend(50_000 + 3 * along.size + 30 * along.shape[1])
        for distance, most in ((along, rulers[6]), (across, rulers[7])):
            np.subtract(np.abs(distance, out=distance), most, out=distance)
        return np.asarray(np.maximum(along, across, out=along) < circles[:, 3:])

    def _pairs(self, rulers: _Matrix, circles: _Matrix) -> tuple[Indices, Indices]:
        pair, count = self._passes(rulers, circles).ravel().nonzero()[0], max(rulers.shape[1], 1)
        circle = pair // count
        return pair - circle * count, circle


class _Group:
    def __init__(self, rows: _Matrix, which: Indices) -> None:
        self.rows, self.which = rows, which

    @cached_property
    def halves(self) -> tuple[list["_Group"], _Matrix]:
        """With a circle that holds each."""
        order = np.argsort(self.rows[:, np.ptp(self.rows[:, :2], axis=0).argmax()])
        halves = [_Group(self.rows[each], self.which[each]) for each in np.split(order, [len(order) // 2])]
        return halves, np.array([_round_all(each.rows) for each in halves], np.float32)


def _rulers(rays: Rays, margin: Lengths | float) -> _Matrix:
    """For each ray, a column: how to measure along it and across it from its middle, and how far each may be."""
    half, x, y = rays.length / 2, rays.heading.real, rays.heading.imag
    origin = rays.origin * rays.heading.conj()
    return np.array([x, y, -origin.real - half, -y, x, -origin.imag, half + margin, 0 * half + margin], np.float32)


def _round_all(circles: _Matrix) -> tuple[float, ...]:
    """One circle that holds them all."""
    x, y, _, radius = circles.T
    middle_x, middle_y = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
    reach = (np.hypot(x - middle_x, y - middle_y) + radius).max() + _ERROR
    return middle_x, middle_y, 1, reach
