"""The table (WH-11): what is on it, and what a unit meets as it moves."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple, Self

from arbitro.core import Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import Box, Motion, Shape, Shapes, Span, joined, overlaps, uppermost, widened
from arbitro.geometry.work import WORK

# How many times distance counts.
GOING = {"difficult": 2, "very_difficult": 4}
TERRAIN = ("impassable", *GOING, "obstacle")
SOLID = ("impassable", "edge", "friend", "enemy")
USUAL_COVER = {"impassable": "none", "difficult": "soft", "very_difficult": "soft", "obstacle": "hard"}
# How far a unit stays from enemies.
BERTH = {"cm": 3.0, "in": 1.0}


class TablePiece(NamedTuple):
    """Terrain, another unit, or the world beyond the table's edge."""

    kind: str
    name: Text
    shapes: tuple[Shape, ...]
    block: Block | None = None
    label: str | None = None
    blocks_sight: bool = False
    cover: str = "none"

    def at(self, block: Block) -> Self:
        """The same unit, standing there."""
        return self._replace(shapes=tuple(Shape.of(box.corners) for box in block.footprint), block=block)


class Meeting(NamedTuple):
    """Of a solid piece, only where the first span starts is known: nothing goes on from there."""

    piece: TablePiece
    spans: list[Span]


class Surroundings:
    """What is on the table, besides the unit that moves. That unit gives each enemy a `berth`."""

    def __init__(
        self, size: tuple[float, float], pieces: Sequence[TablePiece], berth: float, *, endless: bool = False
    ) -> None:
        self.endless = endless
        self.size = width, depth = size
        edge = Shape.of((0, width, complex(width, depth), complex(0, depth)), hollow=True)
        self.edge = TablePiece("edge", Text("whfb.piece.edge"), (edge,))
        self.pieces, self.berth, self.kinds = pieces, berth, {piece.kind for piece in pieces}
        self._shapes = [(shape, at) for at, piece in enumerate(pieces) for shape in piece.shapes]
        # The enemies that the unit starts too near to, and how near.
        self._gaps: dict[int, float] = {}
        self._index = Shapes([shape._replace(extent=shape.extent + self._berth(at)) for shape, at in self._shapes])
        self.engaged_with: TablePiece | None = None

    def seen_from(self, block: Block) -> Self:
        """A unit that starts nearer to an enemy than the berth need only get no nearer. One in contact is engaged."""
        if "enemy" not in self.kinds:
            return self
        seen, near = copy(self), sorted({self._shapes[at][1] for at in self._index.near(block.rectangle, 0)})
        gaps = {
            at: block.gap_to(other)
            for at in near
            if self.pieces[at].kind == "enemy" and (other := self.pieces[at].block)
        }
        seen._gaps = {at: min(apart, self.berth) for at, apart in gaps.items()}
        seen.engaged_with = next((self.pieces[at] for at, apart in gaps.items() if apart <= TOLERANCE), None)
        return seen

    def _berth(self, at: int) -> float:
        return self._gaps.get(at, self.berth) if self.pieces[at].kind == "enemy" else 0.0

    def _with_berth(self, shape: Shape, at: int) -> tuple[Shape, ...]:
        return widened(shape, berth) if (berth := self._berth(at)) else (shape,)

    def solids_near(self, box: Box) -> Iterator[tuple[TablePiece, Shape]]:
        """What no base may overlap, thereabouts."""
        for shape, at in (self._shapes[each] for each in self._index.near(box, 0)):
            if self.pieces[at].kind in SOLID:
                yield from ((self.pieces[at], part) for part in self._with_berth(shape, at))
        if not self.endless:
            yield self.edge, self.edge.shapes[0]

    def shapes_near(self, box: Box) -> Iterator[tuple[TablePiece, Shape]]:
        """All that may overlap a box, berths aside."""
        yield from ((self.pieces[at], shape) for shape, at in (self._shapes[each] for each in self._index.near(box, 0)))
        if not all(self._is_inside(corner, 0) for corner in box.corners):
            yield self.edge, self.edge.shapes[0]

    def under(self, block: Block) -> list[TablePiece]:
        """What the bases overlap where they stand."""
        return [piece for piece, _ in self.meetings(block, None, with_berth=False)]

    def meetings(self, block: Block, motion: Motion | None, *, with_berth: bool = True) -> list[Meeting]:
        """Each piece that a base overlaps, or enemy that it comes too near, during a motion or standing still."""
        bound, margin = motion.bound(block.rectangle) if motion else (block.rectangle, 0.0)
        middle, reach = bound.centre, bound.extent + margin
        near = [
            (part, at)
            for shape, at in (self._shapes[each] for each in self._index.near(bound, margin))
            for part in (self._with_berth(shape, at) if with_berth else (shape,))
            if part is shape or bound.distance_to(part.centre) < part.extent + margin
        ]
        if not (self._is_inside(middle, reach) or all(self._is_inside(each, margin) for each in bound.corners)):
            near.append((self.edge.shapes[0], -1))
        found: dict[int, list[Span]] = {}
        for box in block.footprint if near else ():
            for shape, at in WORK.through(near):
                for span in overlaps(box, motion, shape):
                    found.setdefault(at, []).append(span)
                    if at < 0 or self.pieces[at].kind in SOLID:
                        break
        return [Meeting(self.pieces[at] if at >= 0 else self.edge, joined(spans)) for at, spans in found.items()]

    def _is_inside(self, point: complex, margin: float) -> bool:
        width, depth = self.size
        return self.endless or (margin < point.real < width - margin and margin < point.imag < depth - margin)

    def enemies(self, block: Block) -> Iterator[tuple[float, TablePiece]]:
        """Each enemy unit, with its distance from base to base."""
        for piece in self.pieces:
            if piece.kind == "enemy" and piece.block:
                yield block.gap_to(piece.block), piece


class Stretch(NamedTuple):
    """Part of a motion that a piece slows."""

    start: float
    end: float
    piece: TablePiece


def slow_stretches(meetings: Sequence[Meeting]) -> tuple[Stretch, ...]:
    """Where several pieces slow the unit at once, only the worst counts."""
    slow = [Stretch(*span, piece) for piece, spans in meetings if piece.kind in GOING for span in spans]
    if not slow:
        return ()
    slow.sort(key=lambda each: -GOING[each.piece.kind])
    stretches: list[Stretch] = []
    for start, end, at in uppermost([each[:2] for each in slow]):
        worst = slow[at].piece
        carries_on = stretches and stretches[-1].piece is worst and stretches[-1].end == start
        stretches.append(Stretch(stretches.pop().start if carries_on else start, end, worst))
    return tuple(stretches)
