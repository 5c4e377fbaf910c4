"""When a sliding or swinging rectangle overlaps a shape, exactly. Points are complex numbers.

Overlap can only begin or end when a corner of one meets an edge of the other. Those moments have closed forms, and
one test between each two of them settles the rest.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from arbitro.geometry import regions
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.work import WORK

# Part of a motion, as fractions of the whole.
Span = tuple[float, float]
# The work of carrying a point through a motion. It stands for a whole step of the search that asks.
_STEP = 33


class Box(NamedTuple):
    """A rectangle in a frame of its own, whose point `p` lies at `origin + spin * p`."""

    origin: complex
    spin: complex
    left: float
    right: float
    back: float
    front: float

    @property
    def own_corners(self) -> tuple[complex, ...]:
        _, _, left, right, back, front = self
        return complex(left, back), complex(right, back), complex(right, front), complex(left, front)

    @property
    def corners(self) -> tuple[complex, ...]:
        origin, spin = self.origin, self.spin
        return tuple([origin + spin * corner for corner in self.own_corners])

    @property
    def centre(self) -> complex:
        return self.origin + self.spin * complex(self.left + self.right, self.back + self.front) / 2

    @property
    def extent(self) -> float:
        """From its centre to a corner."""
        return abs(complex(self.right - self.left, self.front - self.back)) / 2

    def distance_to(self, point: complex) -> float:
        origin, spin, left, right, back, front = self
        own = (point - origin) / spin
        x, y = own.real, own.imag
        across = left - x if x < left else x - right if x > right else 0.0
        return math.hypot(across, back - y if y < back else y - front if y > front else 0.0)


class Shape(NamedTuple):
    """A polygon, or one corner and a radius. `hollow` makes it all that lies outside the polygon."""

    corners: tuple[complex, ...]
    radius: float
    hollow: bool
    # A circle that holds all of it.
    centre: complex
    extent: float

    @classmethod
    def of(cls, corners: Iterable[complex], radius: float = 0.0, *, hollow: bool = False) -> Self:
        corners = tuple(corners)
        centre = sum(corners) / len(corners)
        extent = math.inf if hollow else radius + max(abs(corner - centre) for corner in corners)
        return cls(corners, radius, hollow, centre, extent)

    @property
    def region(self) -> Region:
        """Roughly, for maps and pictures. Of a hollow shape, only its edge."""
        corners = [(corner.real, corner.imag) for corner in self.corners]
        if self.radius:
            return regions.shape(corners).grown(self.radius, 8)
        return regions.line([*corners, corners[0]]) if self.hollow else regions.shape(corners)


@lru_cache(maxsize=1024)
def widened(shape: Shape, margin: float) -> tuple[Shape, ...]:
    """All within a margin of a convex, anticlockwise polygon: its edges pushed out, and a circle at each corner."""
    edges = pairwise((*shape.corners, shape.corners[0]))
    pushed = Shape.of(end - 1j * margin * (b - a) / abs(b - a) for a, b in edges for end in (a, b))
    return pushed, *(Shape.of([corner], margin) for corner in shape.corners)


class Shapes:
    """Many shapes, ready to be asked which of them a motion could meet."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        self._centres = np.array([shape.centre for shape in shapes], complex)
        self._extents = np.array([shape.extent for shape in shapes])

    def near(self, box: Box, margin: float) -> list[int]:
        close = (abs(self._centres - box.centre) < self._extents + box.extent + margin).nonzero()[0].tolist()
        WORK.spend(35 + len(close))
        return [at for at in close if box.distance_to(self._shapes[at].centre) < self._shapes[at].extent + margin]


class Slide(NamedTuple):
    """Straight towards the box's front."""

    distance: float

    def move(self, box: Box, fraction: float = 1.0) -> Box:
        origin, spin, left, right, back, front = box
        return Box(origin + spin * 1j * self.distance * fraction, spin, left, right, back, front)

    def carry(self, point: complex, spin: complex) -> complex:
        WORK.spend(_STEP)
        return point + spin * complex(0, self.distance)

    def bound(self, box: Box) -> tuple[Box, float]:
        """A box and a margin round it that hold all that is swept."""
        return Box(*box[:5], box.front + self.distance), 0.0

    def contacts(self, box: Box, corners: Sequence[complex], radius: float) -> list[float] | None:
        """The fractions at which the box may touch a shape, given in the box's frame. None if it is plainly clear."""
        _, _, left, right, back, front = box
        if radius:
            aside = max(left - corners[0].real, corners[0].real - right, 0.0)
            half = math.sqrt(max(radius**2 - aside**2, 0.0))
            levels = [corners[0].imag - half, corners[0].imag + half]
        else:
            levels, x0, y0 = [], corners[-1].real, corners[-1].imag
            for corner in corners:
                x1, y1 = corner.real, corner.imag
                if left - TOLERANCE <= x1 <= right + TOLERANCE:
                    levels.append(y1)
                for side in (left, right):
                    if (x0 < side) != (x1 < side):
                        levels.append(y0 + (y1 - y0) * (side - x0) / (x1 - x0))
                x0, y0 = x1, y1
            if not levels:
                return None
        return [(level - end) / self.distance for level in levels for end in (front, back)]


class Swing(NamedTuple):
    """Round a pivot, anticlockwise in radians, and less than a full circle."""

    pivot: complex
    angle: float

    def move(self, box: Box, fraction: float = 1.0) -> Box:
        (origin, spin, left, right, back, front), (pivot, angle) = box, self
        turn = cmath.rect(1, angle * fraction)
        return Box(pivot + (origin - pivot) * turn, spin * turn, left, right, back, front)

    def carry(self, point: complex) -> complex:
        WORK.spend(_STEP)
        return self.pivot + (point - self.pivot) * cmath.rect(1, self.angle)

    def bound(self, box: Box) -> tuple[Box, float]:
        pivot = (self.pivot - box.origin) / box.spin
        longest = max([abs(corner - pivot) for corner in box.own_corners])
        if abs(self.angle) > math.pi / 2:
            return Box(self.pivot, 1, 0, 0, 0, 0), longest
        return self.move(box, 0.5), longest * abs(self.angle) / 2

    def contacts(self, box: Box, corners: Sequence[complex], radius: float) -> list[float] | None:
        (origin, spin, left, right, back, front), angle = box, self.angle
        pivot = (self.pivot - origin) / spin
        left, right, back, front = left - pivot.real, right - pivot.real, back - pivot.imag, front - pivot.imag
        # As the box sees it, each corner travels an arc, which strays only so far from the line between its ends.
        # Most stay beyond some side of the box all the while: one bit for each.
        unturn, bulge, margin = cmath.rect(1, -angle), 1 - math.cos(angle / 2), radius + 4 * TOLERANCE
        theirs, beyond, all_beyond = [], [], 15
        for corner in corners:
            start = corner - pivot
            end, clear = start * unturn, abs(start) * bulge + margin
            x0, y0, x1, y1 = start.real, start.imag, end.real, end.imag
            sides = 1 if x0 < left - clear > x1 else 2 if x0 > right + clear < x1 else 0
            sides += 4 if y0 < back - clear > y1 else 8 if y0 > front + clear < y1 else 0
            theirs.append(start)
            beyond.append(sides)
            all_beyond &= sides
        if all_beyond:
            return None
        ours = complex(left, back), complex(right, back), complex(right, front), complex(left, front)
        if radius:
            meetings = [(spot, theirs[0]) for corner in ours for spot in _on_circle(abs(theirs[0]), corner, radius)]
        else:
            edges = [(theirs[at - 1], each) for at, each in enumerate(theirs) if not beyond[at - 1] & beyond[at]]
            meetings = [(corner, spot) for spot, corner in _on_edges(ours, edges)]
        if passing := [corner for corner, sides in zip(theirs, beyond, strict=True) if not sides]:
            meetings += _on_edges(
                passing, [(ours[at] + out, ours[at - 3] + out) for at, out in enumerate(_outwards(radius))]
            )
        whole = math.copysign(math.tau, angle)
        return [cmath.phase(still * moving.conjugate()) % whole / angle for moving, still in meetings]


Motion = Slide | Swing


def _outwards(radius: float) -> tuple[complex, ...]:
    return -1j * radius, radius, 1j * radius, -radius


def _on_edges(points: Sequence[complex], edges: Iterable[tuple[complex, complex]]) -> list[tuple[complex, complex]]:
    """Pairs of a spot on an edge and a point that passes it as it circles the origin.

    A near miss counts: a needless test does no harm.
    """
    found = []
    for a, b in edges:
        if not (length := abs(b - a)):
            continue
        along = (b - a) / length
        start = a / along
        first, aside = start.real, start.imag
        nearest, farthest = abs(aside) - TOLERANCE, max(abs(a), abs(b)) + 2 * TOLERANCE
        for point in points:
            if nearest <= (radius := abs(point)) <= farthest:
                half = math.sqrt(squared) if (squared := radius**2 - aside**2) > 0 else 0.0
                for offset in (-half, half):
                    if -TOLERANCE <= offset - first <= length + TOLERANCE:
                        found.append((along * complex(offset, aside), point))
    return found


def _on_circle(radius: float, centre: complex, other: float) -> Iterator[complex]:
    """Where a circle round the origin meets another."""
    if apart := abs(centre):
        cosine = (radius**2 + apart**2 - other**2) / (2 * apart * max(radius, TOLERANCE))
        if abs(cosine) <= 1 + TOLERANCE:
            for side in (-1, 1):
                yield cmath.rect(radius, cmath.phase(centre) + side * math.acos(max(-1.0, min(1.0, cosine))))


def is_over(box: Box, shape: Shape) -> bool:
    """Whether they overlap. Touching is not overlapping."""
    if shape.radius:
        return box.distance_to(shape.corners[0]) < shape.radius - TOLERANCE
    _, spin, left, right, back, front = box
    centre, unspin = box.centre, spin.conjugate()
    wide, deep = (right - left) / 2 - TOLERANCE, (front - back) / 2 - TOLERANCE
    inside = False
    last = (shape.corners[-1] - centre) * unspin
    x0, y0 = last.real, last.imag
    for corner in shape.corners:
        own = (corner - centre) * unspin
        x1, y1 = own.real, own.imag
        cross = x0 * y1 - x1 * y0
        # An edge misses the box only if one of the box's two axes, or the edge's own normal, separates them.
        if (
            (x0 < wide or x1 < wide)
            and (x0 > -wide or x1 > -wide)
            and (y0 < deep or y1 < deep)
            and (y0 > -deep or y1 > -deep)
            and abs(cross) < wide * abs(y1 - y0) + deep * abs(x1 - x0)
        ):
            return True
        if (y0 > 0) != (y1 > 0) and (cross > 0) == (y1 > y0):
            inside = not inside
        x0, y0 = x1, y1
    return inside != shape.hollow


def overlaps(box: Box, motion: Motion | None, shape: Shape) -> Iterator[Span]:
    """The parts of a motion during which the box overlaps the shape, in order."""
    size = len(shape.corners) / 5 + 6
    if motion is None:
        WORK.spend(size)
        if is_over(box, shape):
            yield 0.0, 1.0
        return
    origin, unspin = box.origin, box.spin.conjugate()
    corners = [(corner - origin) * unspin for corner in shape.corners]
    touches = motion.contacts(box, corners, shape.radius)
    contacts = {each for each in touches if 0 < each < 1} if touches else ()
    WORK.spend(size * (len(contacts) + (3 if isinstance(motion, Slide) else 9)))
    if touches is None and not shape.hollow:
        return
    for start, end in pairwise([0.0, *sorted(contacts), 1.0]):
        # A graze that is too shallow to count halfway may count by the end.
        if is_over(motion.move(box, (start + end) / 2), shape) or (end == 1 and is_over(motion.move(box), shape)):
            yield start, end


def joined(spans: Iterable[Span]) -> list[Span]:
    """The same parts, in order, with those that meet made one."""
    whole: list[Span] = []
    for start, end in sorted(spans):
        if whole and start <= whole[-1][1] + 1e-9:
            whole[-1] = (whole[-1][0], max(end, whole[-1][1]))
        else:
            whole.append((start, end))
    return whole


def uppermost(spans: Sequence[Span]) -> Iterator[tuple[float, float, int]]:
    """Each stretch between two ends of some spans, with the first span that covers it, if any does."""
    WORK.spend(len(spans) ** 2 / 4)
    for start, end in pairwise(sorted({edge for span in spans for edge in span})):
        if over := [at for at, span in enumerate(spans) if span[0] <= start and end <= span[1]]:
            yield start, end, over[0]


def gap(one: Box, other: Box) -> float:
    """The distance between two boxes that do not overlap."""
    WORK.spend(20)
    return min(*map(one.distance_to, other.corners), *map(other.distance_to, one.corners))
