"""The graph of straight lines and arcs that every shortest path is made of."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from arbitro.geometry.graphs import Graph
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import HAIR, Indices, Lengths, Mask, Points, Rays, ends_of_runs, from_nearest
from arbitro.geometry.routes.field import Field
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.walls import TOUCHING
from arbitro.geometry.work import WORK

_PAIRS_AT_ONCE = 40_000
# Edges cost whole grains, so that equal paths tie exactly: the last digit of a sine differs from machine to machine.
_GRAIN = 2.0**-34
# Of two equal paths, this toll on each edge picks the one with fewer bends.
_TOLL = 2 * _GRAIN


class Bound(NamedTuple):
    """Only paths that cost at most `most` matter. They begin at one of `starts`, and end at `goal` if it is known."""

    starts: Points
    goal: complex | None
    most: float

    def before(self, points: Points) -> Lengths:
        return from_nearest(points, self.starts)

    def after(self, points: Points) -> Lengths:
        return np.zeros(len(points)) if self.goal is None else np.abs(points - self.goal)

    def admits(self, centre: Points, radius: Lengths | float = 0.0) -> Mask:
        """Which discs such a path could touch."""
        return self.before(centre) + self.after(centre) - 2 * radius <= self.most

    def allows(self, start: Points, end: Points) -> Mask:
        """Which lines such a path could follow."""
        ends = np.minimum(self.before(start) + self.after(end), self.after(start) + self.before(end))
        return ends + np.abs(end - start) <= self.most


class Lines(NamedTuple):
    """Clear tangents: the two pivots, where it touches each, and its cost."""

    one: Indices
    other: Indices
    start: Points
    end: Points
    cost: Lengths


class Known(NamedTuple):
    """All the lines among the first few pivots, which an earlier network has tested."""

    among: int
    lines: Lines


class Bend(NamedTuple):
    """A path's stay on a pivot, between two angles."""

    pivot: int
    start: float
    end: float


class Network:
    """The first nodes are the pivots, in order; then come the places where lines touch arcs.

    The last `leaves` pivots are only destinations, and are not joined to one another.
    """

    def __init__(self, field: Field, pivots: Pivots, bound: Bound, leaves: int = 0, known: Known | None = None) -> None:
        self.pivots = pivots
        count = len(pivots.centre)
        WORK.spend(500 + (count - leaves) * (count + leaves) / 50)
        lines = zip(*_lines(field, pivots, bound, leaves, known.among if known else 0), strict=True)
        one, other, start, end, depth = map(np.concatenate, lines)
        cost = field.rough.costs(Rays.between(start, end))
        if bound.goal is not None:
            # The tolerance is for the players' measurements, not for cutting corners.
            cost += TOLERANCE * (depth > HAIR)
        self._lines = Lines(one, other, start, end, cost)
        if known:
            self._lines = Lines(*[np.concatenate(both) for both in zip(known.lines, self._lines, strict=True)])
        one, other, start, end, cost = self._lines

        node, touch = np.concatenate([one, other]), np.concatenate([start, end])
        on_arc = np.flatnonzero(pivots.radius[node] > 0)
        arc = node[on_arc]
        angle = np.angle((touch[on_arc] - pivots.centre[arc]) * pivots.facing[arc].conj())
        order = np.argsort(arc * 8 + angle, kind="stable")
        arc, angle = arc[order], angle[order]
        node[on_arc[order]] = count + np.arange(len(arc))
        self.pivot = np.concatenate([np.arange(count), arc])
        self.angle = np.concatenate([np.zeros(count), angle])

        # Each place on an arc leads to the next, and the last on a whole circle leads to the first.
        here = np.arange(len(arc))
        last = ends_of_runs(arc)
        following = np.where(last, np.searchsorted(arc, arc), here + 1)
        sweep = np.abs(angle[following] - angle + math.tau * last) * (pivots.radius * pivots.rate)[arc]
        joined = ~last | (pivots.spread[arc] == math.pi)
        tails = np.concatenate([node[: len(cost)], count + here[joined]])
        heads = np.concatenate([node[len(cost) :], count + following[joined]])
        grains = np.rint(np.concatenate([cost, sweep[joined]]) / _GRAIN)
        self._graph = Graph(len(self.pivot), tails, heads, grains * _GRAIN + _TOLL)

    def known(self, which: Indices, bound: Bound) -> Known:
        """For a network within a narrower bound, whose first pivots are some of these."""
        number = np.full(len(self.pivots.centre), -1)
        number[which] = np.arange(len(which))
        one, other, start, end, cost = self._lines
        kept = np.flatnonzero((number[one] >= 0) & (number[other] >= 0))
        kept = kept[bound.allows(start[kept], end[kept])]
        return Known(len(which), Lines(number[one[kept]], number[other[kept]], start[kept], end[kept], cost[kept]))

    def costs(self, starts: int) -> Lengths:
        """From each of the first few nodes to every node."""
        return np.array([self._graph.costs(start) for start in WORK.through(range(starts))])

    def bends(self, costs: Lengths, goal: int) -> list[Bend]:
        """The path that ends at a node, from the start that `costs` are from."""
        nodes, previous = [goal], self._graph.previous(costs)
        while previous[nodes[-1]] >= 0:
            nodes.append(int(previous[nodes[-1]]))
        bends = []
        for pivot, stay in groupby(reversed(nodes), lambda node: int(self.pivot[node])):
            angles = self.angle[list(stay)]
            if self.pivots.spread[pivot] == math.pi and len(angles) > 1:
                angles = np.unwrap(angles)
            bends.append(Bend(pivot, float(angles[0]), float(angles[-1])))
        return bends


def _lines(
    field: Field, pivots: Pivots, bound: Bound, leaves: int, known: int
) -> Iterator[tuple[Indices, Indices, Points, Points, Lengths]]:
    """The clear tangents that a path within the bound could use, a batch at a time, and how deep each grazes."""
    centre, radius = pivots.centre, pivots.radius
    before, after = bound.before(centre) - 2 * radius, bound.after(centre) - 2 * radius
    everyone = np.arange(len(centre))
    rows = _PAIRS_AT_ONCE // (len(centre) - known + 1) + 1
    for first in WORK.through(range(0, len(centre) - leaves, rows)):
        some, rest = everyone[first : min(first + rows, len(centre) - leaves), None], everyone[max(first, known) :]
        ends = np.minimum(before[some] + after[rest], after[some] + before[rest])
        within = ends + np.abs(centre[some] - centre[rest]) <= bound.most
        one, other = np.nonzero((some < rest) & within & pivots.may_join(some, rest))
        WORK.spend(0.4 * len(one))
        one, other, start, end = pivots.tangents(one + first, other + max(first, known))
        useful = np.flatnonzero(bound.allows(start, end) & field.boxed(start) & field.boxed(end))
        depth = field.walls.depths(Rays.between(start[useful], end[useful]))
        kept = useful[depth <= TOUCHING]
        WORK.spend((5 if field.rough else 2.5) * len(kept))
        yield one[kept], other[kept], start[kept], end[kept], depth[depth <= TOUCHING]
