"""Straight lines between the squares of a grid, exactly.

A line is clear if it touches nothing, not even at a corner. The lines between two squares make a convex polygon in the
space of their coefficients, and each obstacle cuts it in two: those that pass above it, and those that pass below.
"""

from collections.abc import Callable, Iterator
from math import gcd

from arbitro.geometry.work import WORK

_WORK = WORK._replace(field="map")

Cell = tuple[int, int]
# (a, b, c), for which a point is above the line if b * y - a * x + c is positive.
_Line = tuple[int, int, int]

# Those that rise through the square at the origin.
_FROM_THE_ORIGIN: list[_Line] = [(1, 0, 0), (1, 0, 1), (0, 1, 0), (0, 1, -1)]


def has_clear_line(
    start: Cell, end: Cell, is_blocked: Callable[[Cell], bool], is_walled: Callable[[Cell, Cell], bool]
) -> bool:
    """Whether a line from some point of one square to some point of another meets no blocked square or walled edge."""
    dx, dy = abs(end[0] - start[0]), abs(end[1] - start[1])
    flip_x, flip_y = (1 if end[0] >= start[0] else -1), (1 if end[1] >= start[1] else -1)
    _WORK.spend(6 * (dx + dy))

    def cell(x: int, y: int) -> Cell:
        return start[0] + flip_x * x, start[1] + flip_y * y

    # Each obstacle is its upper and its lower corner: a rising line meets it by passing between them.
    obstacles: list[tuple[Cell, Cell]] = []
    for x, y in _between(dx, dy):
        here = cell(x, y)
        if here not in (start, end) and is_blocked(here):
            obstacles.append(((x, y + 1), (x + 1, y)))
            continue
        if x < dx and is_walled(here, cell(x + 1, y)):
            obstacles.append(((x + 1, y + 1), (x + 1, y)))
        if y < dy and is_walled(here, cell(x, y + 1)):
            obstacles.append(((x, y + 1), (x + 1, y + 1)))
    if not obstacles:
        return True
    beams = [_cut(_cut(_FROM_THE_ORIGIN, (dx, dy + 1), 1), (dx + 1, dy), -1)]
    for upper, lower in obstacles:
        _WORK.spend(10 * len(beams))
        beams = [part for beam in beams for part in (_cut(beam, upper, -1), _cut(beam, lower, 1)) if part]
    return bool(beams)


def _between(dx: int, dy: int) -> Iterator[Cell]:
    """The squares that some line from the origin's to this one crosses."""
    for x in range(dx + 1):
        low, high = (((x - 1) * dy - dx) // dx + 1, ((x + 1) * dy + dx - 1) // dx) if dx else (0, dy)
        yield from ((x, y) for y in range(max(low, 0), min(high, dy) + 1))


def _cut(beam: list[_Line], point: Cell, side: int) -> list[_Line]:
    """The lines of a beam that leave a point above them (1) or below them (-1)."""
    heights = [side * (b * point[1] - a * point[0] + c) for a, b, c in beam]
    if max(heights) <= 0:
        return []
    kept = []
    for at, (line, height) in enumerate(zip(beam, heights, strict=True)):
        last, last_height = beam[at - 1], heights[at - 1]
        if height * last_height < 0:
            a, b, c = (abs(height) * old + abs(last_height) * new for old, new in zip(last, line, strict=True))
            common = gcd(a, b, c)
            kept.append((a // common, b // common, c // common))
        if height >= 0:
            kept.append(line)
    return kept
