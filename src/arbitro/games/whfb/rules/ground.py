"""The table (WH-11): what is on it, and what a unit meets as it moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arbitro.core import Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.geometry.sweeps import Motion, Shape, Shapes, Span, gap, joined, overlaps, uppermost
from arbitro.geometry.work import WORK

# How many times distance counts.
GOING = {"difficult": 2, "very_difficult": 4}
TERRAIN = ("impassable", *GOING, "obstacle")
SOLID = ("impassable", "edge", "friend", "enemy")


class TablePiece(NamedTuple):
    """Terrain, another unit, or the world beyond the table's edge."""

    kind: str
    name: Text
    shapes: tuple[Shape, ...]
    block: Block | None = None
    label: str | None = None


class Meeting(NamedTuple):
    """Of a solid piece, only where the first span starts is known: nothing goes on from there."""

    piece: TablePiece
    spans: list[Span]


class Surroundings:
    def __init__(self, size: tuple[float, float], pieces: Sequence[TablePiece]) -> None:
        self.size = width, depth = size
        edge = Shape.of((0, width, complex(width, depth), complex(0, depth)), hollow=True)
        self.edge = TablePiece("edge", Text("whfb.piece.edge"), (edge,))
        self.pieces = pieces
        self._shapes = [(shape, at) for at, piece in enumerate(pieces) for shape in piece.shapes]
        self._index = Shapes([shape for shape, _ in self._shapes])

    def meetings(self, block: Block, motion: Motion | None) -> list[Meeting]:
        """Each piece that any base overlaps at any point of a motion, or standing still."""
        bound, margin = motion.bound(block.rectangle) if motion else (block.rectangle, 0.0)
        middle, reach = bound.centre, bound.extent + margin
        near = [self._shapes[at] for at in self._index.near(bound, margin)]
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
        return margin < point.real < self.size[0] - margin and margin < point.imag < self.size[1] - margin

    def enemies(self, block: Block) -> Iterator[tuple[float, TablePiece]]:
        """Each enemy unit, with its distance from base to base."""
        for piece in self.pieces:
            if piece.kind == "enemy" and piece.block:
                yield min(gap(ours, theirs) for ours in block.footprint for theirs in piece.block.footprint), piece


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
