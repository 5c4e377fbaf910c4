"""How far each of many boxes slides before, and while, it overlaps some shapes. It guides a search."""

from collections.abc import Iterator, Sequence

import numpy as np

from arbitro.geometry.points import Lengths, Points
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import Box, Shape
from arbitro.geometry.work import WORK

# Where each box enters and leaves each of several things. Both are infinite for one that it misses.
Spans = tuple[Lengths, Lengths]


class Outlines:
    """Anticlockwise polygons and circles. The boxes are all one `Box`, put at each of `origins` and `spins`."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        polygons, circles = ([each for each in shapes if bool(each.radius) is round] for round in (False, True))
        self.ends = np.array([corner for each in polygons for corner in each.corners], complex)
        self.starts = np.array([each.corners[at - 1] for each in polygons for at in range(len(each.corners))], complex)
        self.centres = np.array([each.centre for each in circles], complex)
        self.radii = np.array([each.radius for each in circles])

    def __len__(self) -> int:
        return len(self.starts) + len(self.centres)

    def first_meeting(self, box: Box, origins: Points, spins: Points) -> Lengths:
        """For boxes that start clear."""
        enter, leave = self.spans(box, origins, spins, filled=False)
        return np.asarray(np.where(leave > TOLERANCE, enter, np.inf).min(axis=1, initial=np.inf))

    def spans(self, box: Box, origins: Points, spins: Points, *, filled: bool = True) -> Spans:
        """The box overlaps a shape while it is on an edge or, if the shapes are `filled`, inside one."""
        WORK.spend(200 + len(origins) * len(self) / 8)
        left, right = box.left + TOLERANCE / 2, box.right - TOLERANCE / 2
        start, end, centre = ((each - origins[:, None]) * spins.conj()[:, None] for each in self._points())
        low, high = np.minimum(start.real, end.real), np.maximum(start.real, end.real)
        across = end.real - start.real
        upright = abs(across) < 1e-12
        slope = (end.imag - start.imag) / np.where(upright, 1, across)
        one = start.imag + slope * (start.real.clip(left, right) - start.real)
        other = end.imag + slope * (end.real.clip(left, right) - end.real)
        missed = np.where((high <= left) | (low >= right), np.inf, 0)
        found = [(np.minimum(one, other) + missed, np.maximum(one, other) + missed)]

        squared = self.radii**2 - (centre.real - centre.real.clip(left, right)) ** 2
        half, missed = np.sqrt(np.maximum(squared, 0)), np.where(squared > 0, 0, np.inf)
        found.append((centre.imag - half + missed, centre.imag + half + missed))
        if filled:
            level, crosses = start.imag + slope * (left - start.real), (low <= left) & (left < high)
            inward, outward = (np.sort(np.where(crosses & way, level, np.inf)) for way in (across > 0, across < 0))
            most = int(crosses.sum(axis=1).max(initial=0)) // 2
            found.append((inward[:, :most], outward[:, :most]))
        enter, leave = (np.concatenate(each, axis=1) for each in zip(*found, strict=True))
        return enter - box.front, leave - box.back

    def _points(self) -> tuple[Points, Points, Points]:
        return self.starts, self.ends, self.centres


def covered(spans: Sequence[Spans], distances: Lengths) -> Lengths:
    """How much of each box's slide lies within any of the spans."""
    enter, leave = (np.concatenate(each, axis=1).clip(0, distances[:, None]) for each in zip(*spans, strict=True))
    # With both ends sorted, the spans cover the same ground and none holds another.
    enter.sort()
    leave.sort()
    enter[:, 1:] = np.maximum(enter[:, 1:], leave[:, :-1])
    return np.asarray((leave - enter).sum(axis=1))


def narrows(shapes: Sequence[Shape], least: float, most: float) -> Iterator[tuple[complex, complex]]:
    """Where a corner of one shape is about so far from another shape: the middle of the gap, and the way across it."""
    edges = [
        (each.corners[at - 1], end, each.radius, number)
        for number, each in enumerate(shapes)
        for at, end in enumerate(each.corners)
    ]
    start, end, radius, owner = np.array(edges, complex).reshape(-1, 4).T
    edge = np.where(end == start, 1e-12, end - start)
    for number, shape in enumerate(shapes):
        WORK.spend(30 + len(shape.corners) * len(edges) / 40)
        corner = np.array(shape.corners)[:, None]
        across = start + edge * ((corner - start) / edge).real.clip(0, 1) - corner
        clear = abs(across) - shape.radius - radius.real
        for row, at in np.argwhere((least <= clear) & (clear <= most) & (owner != number)):
            way = across[row, at] / abs(across[row, at])
            yield complex(corner[row, 0] + way * (shape.radius + clear[row, at] / 2)), complex(way)
