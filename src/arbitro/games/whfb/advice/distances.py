"""A rough map of how far each part of the table is from a point, going round what is in the way. It guides a search."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.ground import GOING, SOLID, Surroundings, TablePiece
from arbitro.geometry import regions
from arbitro.geometry.bodies import POINT
from arbitro.geometry.graphs import Graph
from arbitro.geometry.regions import Region

FEWEST_CELLS = 5000
MOST_CELLS = 40_000
# How many times distance counts where the unit fits only by narrowing, and where not even one model does.
SQUEEZE = 10
WALL = 40


def _outlines(pieces: Iterable[TablePiece], detail: float) -> list[Region]:
    return [shape.region.simplified(detail) for piece in pieces for shape in piece.shapes]


class Distances:
    """Covers the table within `margin` of the unit and of the target."""

    def __init__(self, ground: Surroundings, unit: Block, target: complex, margin: float) -> None:
        ends = np.array([[unit.at.real, unit.at.imag], [target.real, target.imag]]).clip(0, ground.size)
        low, high = np.maximum(ends.min(axis=0) - margin, 0), np.minimum(ends.max(axis=0) + margin, ground.size)
        self.origin = complex(*low)
        coarsest, finest = (math.sqrt(np.prod(high - low) / cells) for cells in (FEWEST_CELLS, MOST_CELLS))
        self.cell = max(min(coarsest, unit.width / 4), finest, float((high - low).max()) / 400)
        self.columns, self.rows = (max(2, math.ceil(side / self.cell)) for side in high - low)
        cells = np.arange(self.columns * self.rows).reshape(self.columns, self.rows)
        spots = self.origin + self.cell * (cells // self.rows + 0.5 + 1j * (cells % self.rows + 0.5)).ravel()
        going = self._going(ground, unit, spots)
        steps = [(cells[:-1], cells[1:]), (cells[:, :-1], cells[:, 1:])]
        steps += [(cells[:-1, :-1], cells[1:, 1:]), (cells[:-1, 1:], cells[1:, :-1])]
        here, there = (np.concatenate([step[end].ravel() for step in steps]) for end in (0, 1))
        lengths = abs(spots[here] - spots[there]) * (going[here] + going[there]) / 2
        graph, last = Graph(cells.size, here, there, lengths), self._cell(target)
        far = graph.costs(last)
        following = graph.previous(far)
        following[last] = last
        ahead = cells.ravel()
        for _ in range(max(3, min(12, round(unit.width / self.cell)))):
            ahead = following[ahead]
        self.far: list[float] = far.tolist()
        self.spots: list[complex] = spots.tolist()
        self.beacons: list[complex] = np.where(ahead == last, target, spots[ahead]).tolist()

    def _going(self, ground: Surroundings, unit: Block, spots: NDArray[np.complex128]) -> NDArray[np.float64]:
        points, half = POINT.cores_at(spots), unit.width / 2

        def within(outlines: list[Region], gap: float) -> NDArray[np.intp]:
            return regions.near(points, outlines, np.nextafter(gap, -1))[0]

        going = np.ones(len(spots))
        for kind, times in () if unit.troops.loose else GOING.items():
            going[within(_outlines((each for each in ground.pieces if each.kind == kind), half / 20), half)] = times
        detail = (half + self.cell) / 20
        solids = _outlines((each for each in ground.pieces if each.kind in SOLID and each.kind != "enemy"), detail)
        enemies = _outlines((each for each in ground.pieces if each.kind == "enemy"), detail)
        edge = np.minimum.reduce([spots.real, spots.imag, ground.size[0] - spots.real, ground.size[1] - spots.imag])
        narrow = edge < half - self.cell / 2
        narrow[within(solids, half - self.cell / 2)] = True
        narrow[within(enemies, half - self.cell / 2 + ground.berth)] = True
        going[narrow] *= SQUEEZE
        going[within(solids, self.cell / 2)] = WALL
        return going

    def _cell(self, point: complex) -> int:
        own = (point - self.origin) / self.cell
        return min(max(int(own.real), 0), self.columns - 1) * self.rows + min(max(int(own.imag), 0), self.rows - 1)

    def look_up(self, point: complex) -> tuple[float, complex]:
        """The distance to the target, and a point to head for."""
        cell = self._cell(point)
        beacon = self.beacons[cell]
        return max(self.far[cell] + abs(point - beacon) - abs(self.spots[cell] - beacon), 0), beacon
