"""A rough map of how far each part of the table is from a point, going round what is in the way. It guides a search."""

import math
from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from arbitro.games.whfb.blocks import Block
from arbitro.games.whfb.ground import GOING, SOLID, Ground, Piece

FEWEST_CELLS = 5000
MOST_CELLS = 40_000
# How many times distance counts where the unit fits only by narrowing, and where not even one model does.
SQUEEZE = 10
WALL = 40


def _clearance(points: NDArray[np.object_], pieces: Iterable[Piece], most: float) -> NDArray[np.float64]:
    tree = shapely.STRtree([shape.region.simplify(most / 20) for piece in pieces for shape in piece.shapes])
    (near, _), distances = tree.query_nearest(points, max_distance=most, return_distance=True, all_matches=False)
    clearance = np.full(len(points), np.inf)
    clearance[near] = distances
    return clearance


class Distances:
    """Covers the table within `margin` of the unit and of the target."""

    def __init__(self, ground: Ground, unit: Block, target: complex, margin: float) -> None:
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
        graph = coo_array((lengths, (here.astype(np.int32), there.astype(np.int32))), shape=(cells.size, cells.size))
        last = self._cell(target)
        (far,), (following,) = dijkstra(graph.tocsr(), directed=False, indices=[last], return_predecessors=True)
        following[last] = last
        ahead = cells.ravel()
        for _ in range(max(3, min(12, round(unit.width / self.cell)))):
            ahead = following[ahead]
        self.far: list[float] = far.tolist()
        self.spots: list[complex] = spots.tolist()
        self.beacons: list[complex] = np.where(ahead == last, target, spots[ahead]).tolist()

    def _going(self, ground: Ground, unit: Block, spots: NDArray[np.complex128]) -> NDArray[np.float64]:
        points, half = np.asarray(shapely.points(spots.real, spots.imag)), unit.width / 2
        going = np.ones(len(spots))
        for kind, times in GOING.items():
            going[_clearance(points, (each for each in ground.pieces if each.kind == kind), half) < half] = times
        clearance = _clearance(points, (each for each in ground.pieces if each.kind in SOLID), half + self.cell)
        edge = np.minimum.reduce([spots.real, spots.imag, ground.size[0] - spots.real, ground.size[1] - spots.imag])
        going[np.minimum(clearance, edge) < half - self.cell / 2] *= SQUEEZE
        going[clearance < self.cell / 2] = WALL
        return going

    def _cell(self, point: complex) -> int:
        own = (point - self.origin) / self.cell
        return min(max(int(own.real), 0), self.columns - 1) * self.rows + min(max(int(own.imag), 0), self.rows - 1)

    def look_up(self, point: complex) -> tuple[float, complex]:
        """The distance to the target, and a point to head for."""
        cell = self._cell(point)
        beacon = self.beacons[cell]
        return max(self.far[cell] + abs(point - beacon) - abs(self.spots[cell] - beacon), 0), beacon
