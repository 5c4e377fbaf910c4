"""Whether any straight line joins two bodies without meeting a third.

If one does, it can be slid and turned until it grazes two corners, so the lines that graze two corners decide it.
A line that only grazes a blocker is cut: there is no seeing through the seam where two blockers touch.
"""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from arbitro.geometry import regions
from arbitro.geometry.bodies import SKIN, Body, cores_of, gaps
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import Points, Rays, as_pairs, as_points, direction
from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.walls import Walls
from arbitro.geometry.work import WORK

_PAIRS_AT_ONCE = 20_000


def line_of_sight(viewer: Body, targets: Sequence[Body], blockers: Sequence[Body]) -> tuple[Point, Point] | None:
    """A clear line from the edge of a convex viewer to the edge of any target, if there is one."""
    WORK.spend(400 + 3 * len(targets))
    [hull] = regions.hulls([[corner for body in (viewer, *targets) for corner in body.corners]])
    between = gaps(hull, max(body.radius for body in (viewer, *targets)), blockers) <= SKIN
    walls = Walls.round(compress(blockers, between))
    eye, seen = Walls.round([viewer]).at_least(SKIN), Walls.round(targets).at_least(SKIN)
    middles = as_points(core.inner_point for core in cores_of(targets))
    centre = np.full(len(middles), eye.start.mean())
    return _clear_line(centre, direction(middles - centre), eye, seen, walls) or _grazing_line(eye, seen, walls)


def _grazing_line(eye: Walls, seen: Walls, walls: Walls) -> tuple[Point, Point] | None:
    inner = Pivots.corners(eye + seen)
    outer = Pivots.corners(walls)
    pivots = Pivots.join(
        inner._replace(radius=inner.radius - TOLERANCE / 2), outer._replace(radius=outer.radius + 1.5 * TOLERANCE)
    )
    WORK.spend(0.4 * len(pivots.centre) ** 2)
    ones, others = np.triu_indices(len(pivots.centre), 1)
    for first in range(0, len(ones), _PAIRS_AT_ONCE):
        part = slice(first, first + _PAIRS_AT_ONCE)
        one, _, touch, _ = pivots.tangents(ones[part], others[part])
        heading = 1j * direction(touch - pivots.centre[one])
        if line := _clear_line(np.tile(touch, 2), np.concatenate([heading, -heading]), eye, seen, walls):
            return line
    return None


def _clear_line(through: Points, heading: Points, eye: Walls, seen: Walls, walls: Walls) -> tuple[Point, Point] | None:
    """The shortest clear stretch from the eye to what is seen, along any of some endless lines."""
    both = eye + seen
    far = float((np.abs(both.middle - eye.start[0]) + both.extent).max())
    origin = through + heading * (((eye.start[0] - through) * heading.conj()).real - far)
    lines = Rays(origin, heading, np.full(len(origin), 2 * far))
    leaving = np.full(len(origin), -np.inf)
    spans = eye.spans(lines)
    np.maximum.at(leaving, spans.ray, spans.leave)
    through_eye = np.isfinite(leaving)
    lines, leaving = lines.take(through_eye), leaving[through_eye]
    lines = Rays(lines.origin + lines.heading * (leaving - SKIN), lines.heading, lines.length)

    ray, _, enter, _ = seen.spans(lines)
    stretches = Rays(lines.origin[ray], lines.heading[ray], np.maximum(enter, 0))
    clear = stretches.take(~walls.block(stretches, -TOLERANCE))
    if not len(clear.length):
        return None
    start, way, length = (column[clear.length.argmin()] for column in clear)
    first, last = as_pairs(np.array([start, start + way * length]))
    return first, last
