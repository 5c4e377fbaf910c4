"""When a sliding or swinging rectangle overlaps a shape, exactly. Points are complex numbers.

Overlap can only begin or end when a corner of one meets an edge of the other. Those moments have closed forms, and
one test between each two of them settles the rest.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import shapely
from shapely.geometry.base import BaseGeometry

from arbitro.geometry.shapes import TOLERANCE

# Part of a motion, as fractions of the whole.
Span = tuple[float, float]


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
        return tuple(self.origin + self.spin * corner for corner in self.own_corners)

    @property
    def centre(self) -> complex:
        return self.origin + self.spin * complex(self.left + self.right, self.back + self.front) / 2

    def distance_to(self, point: complex) -> float:
        own = (point - self.origin) / self.spin
        across = max(self.left - own.real, own.real - self.right, 0.0)
        along = max(self.back - own.imag, own.imag - self.front, 0.0)
        return math.hypot(across, along)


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
    def region(self) -> BaseGeometry:
        """Roughly, for maps and pictures. Of a hollow shape, only its edge."""
        corners = [(corner.real, corner.imag) for corner in self.corners]
        if self.radius:
            return shapely.Point(corners[0]).buffer(self.radius, quad_segs=8)
        return shapely.LinearRing(corners) if self.hollow else shapely.Polygon(corners)


class Slide(NamedTuple):
    """Straight towards the box's front."""

    distance: float

    def move(self, box: Box, fraction: float = 1.0) -> Box:
        return Box(box.origin + box.spin * 1j * self.distance * fraction, *box[1:])

    def bound(self, box: Box) -> tuple[Box, float]:
        """A box and a margin round it that hold all that is swept."""
        return Box(*box[:5], box.front + self.distance), 0.0

    def contacts(self, box: Box, corners: Sequence[complex], radius: float) -> Iterator[float]:
        """The fractions at which the box may touch a shape, given in the box's frame."""
        if radius:
            aside = max(box.left - corners[0].real, corners[0].real - box.right, 0.0)
            half = math.sqrt(max(radius**2 - aside**2, 0.0))
            levels = [corners[0].imag - half, corners[0].imag + half]
        else:
            levels = [each.imag for each in corners if box.left - TOLERANCE <= each.real <= box.right + TOLERANCE]
            for a, b in _edges(corners):
                for side in (box.left, box.right):
                    if (a.real < side) != (b.real < side):
                        levels.append(a.imag + (b.imag - a.imag) * (side - a.real) / (b.real - a.real))
        for level in levels:
            yield (level - box.front) / self.distance
            yield (level - box.back) / self.distance


class Swing(NamedTuple):
    """Round a pivot, anticlockwise in radians, and less than a full circle."""

    pivot: complex
    angle: float

    def move(self, box: Box, fraction: float = 1.0) -> Box:
        spin = cmath.rect(1, self.angle * fraction)
        return Box(self.pivot + (box.origin - self.pivot) * spin, box.spin * spin, *box[2:])

    def bound(self, box: Box) -> tuple[Box, float]:
        pivot = (self.pivot - box.origin) / box.spin
        longest = max(abs(corner - pivot) for corner in box.own_corners)
        if abs(self.angle) > math.pi / 2:
            return Box(self.pivot, 1, 0, 0, 0, 0), longest
        return self.move(box, 0.5), longest * abs(self.angle) / 2

    def contacts(self, box: Box, corners: Sequence[complex], radius: float) -> Iterator[float]:
        pivot = (self.pivot - box.origin) / box.spin
        ours, theirs = [each - pivot for each in box.own_corners], [each - pivot for each in corners]
        sides = [(a + out, b + out) for (a, b), out in zip(_edges(ours), _outwards(radius), strict=True)]
        meetings = [(spot, corner) for corner in theirs for spot in _on_edges(abs(corner), sides)]
        if radius:
            meetings += [(spot, theirs[0]) for corner in ours for spot in _on_circle(abs(theirs[0]), corner, radius)]
        else:
            edges = list(_edges(theirs))
            meetings += [(corner, spot) for corner in ours for spot in _on_edges(abs(corner), edges)]
        for moving, still in meetings:
            yield cmath.phase(still * moving.conjugate()) % math.copysign(math.tau, self.angle) / self.angle


Motion = Slide | Swing


def _edges(corners: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return pairwise((*corners, corners[0]))


def _outwards(radius: float) -> tuple[complex, ...]:
    return -1j * radius, radius, 1j * radius, -radius


def _on_edges(radius: float, edges: Iterable[tuple[complex, complex]]) -> Iterator[complex]:
    """Where a circle round the origin meets some edges. A near miss counts: a needless test does no harm."""
    for a, b in edges:
        length = abs(b - a)
        if not length:
            continue
        along = (b - a) / length
        start = a / along
        if abs(start.imag) <= radius + TOLERANCE:
            half = math.sqrt(max(radius**2 - start.imag**2, 0.0))
            for offset in (-half, half):
                if -TOLERANCE <= offset - start.real <= length + TOLERANCE:
                    yield along * complex(offset, start.imag)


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
    centre, unspin = box.centre, box.spin.conjugate()
    wide, deep = (box.right - box.left) / 2 - TOLERANCE, (box.front - box.back) / 2 - TOLERANCE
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


def overlaps(box: Box, motion: Motion | None, shape: Shape, spend: Callable[[float], None]) -> list[Span]:
    """The parts of a motion during which the box overlaps the shape. `spend` gets the work, in microseconds."""
    size = len(shape.corners) / 5 + 6
    if motion is None:
        spend(size)
        return [(0.0, 1.0)] if is_over(box, shape) else []
    unspin = box.spin.conjugate()
    corners = [(corner - box.origin) * unspin for corner in shape.corners]
    contacts = {each for each in motion.contacts(box, corners, shape.radius) if 0 < each < 1}
    spend(size * (len(contacts) + (3 if isinstance(motion, Slide) else 9)))
    spans = [
        (start, end)
        for start, end in pairwise([0.0, *sorted(contacts), 1.0])
        # A graze that is too shallow to count halfway may count by the end.
        if is_over(motion.move(box, (start + end) / 2), shape) or (end == 1 and is_over(motion.move(box), shape))
    ]
    return joined(spans)


def joined(spans: Iterable[Span]) -> list[Span]:
    """The same parts, in order, with those that meet made one."""
    whole: list[Span] = []
    for start, end in sorted(spans):
        if whole and start <= whole[-1][1] + 1e-9:
            whole[-1] = (whole[-1][0], max(end, whole[-1][1]))
        else:
            whole.append((start, end))
    return whole


def gap(one: Box, other: Box) -> float:
    """The distance between two boxes that do not overlap."""
    return min(*map(one.distance_to, other.corners), *map(other.distance_to, one.corners))
