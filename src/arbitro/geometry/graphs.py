"""Cheapest ways through a graph, and pairings of bodies with places."""

from collections.abc import Iterator

import numpy as np
import rustworkx

from arbitro.geometry.points import Indices, Lengths, Mask
from arbitro.geometry.work import WORK


class Graph:
    """Nodes numbered from 0, and edges that can be followed both ways. Every edge costs something."""

    def __init__(self, nodes: int, tails: Indices, heads: Indices, weights: Lengths) -> None:
        self._nodes, self._edges = nodes, (tails, heads, weights)
        self._graph: rustworkx.PyGraph[None, float] = rustworkx.PyGraph()
        self._graph.add_nodes_from([None] * nodes)
        self._graph.extend_from_weighted_edge_list(zip(tails.tolist(), heads.tolist(), weights.tolist(), strict=True))

    def costs(self, start: int) -> Lengths:
        """From a node to every node, or infinity."""
        WORK.spend(self._nodes / 2 + self._graph.num_edges() / 8)
        found = rustworkx.graph_dijkstra_shortest_path_lengths(self._graph, start, float)
        costs = np.full(self._nodes, np.inf)
        costs[np.fromiter(found.keys(), np.intp)] = np.fromiter(found.values(), float)
        costs[start] = 0
        return costs

    def previous(self, costs: Lengths) -> Indices:
        """The node before each on its cheapest way, or -1. Of several, the one nearest to the start."""
        tails, heads, weights = self._edges
        forward = costs[tails] < costs[heads]
        tails, heads = np.where(forward, tails, heads), np.where(forward, heads, tails)
        used = np.flatnonzero((costs[tails] + weights == costs[heads]) & (costs[tails] < costs[heads]))
        used = used[np.argsort(costs[tails[used]], kind="stable")]
        reached, first = np.unique(heads[used], return_index=True)
        previous = np.full(self._nodes, -1)
        previous[reached] = tails[used[first]]
        return previous


class Claims:
    """Places are claimed one by one. Who has which stays open unless `pinned`, so no claim strands a body needlessly.

    `can` says which body can have which place.
    """

    def __init__(self, can: Mask) -> None:
        self.can, self.place_of, self.pinned = can, np.full(len(can), -1), np.zeros(len(can), bool)
        # Places that the same bodies can have are of one kind. A set of bodies is a number, with a bit for each.
        packed, kinds = np.ascontiguousarray(np.packbits(can, axis=0, bitorder="little").T), dict[int, int]()
        self._takers = [int.from_bytes(row, "little") for row in packed.view(f"V{packed.shape[1]}").ravel().tolist()]
        self._kind = np.array([kinds.setdefault(bodies, len(kinds)) for bodies in self._takers], np.intp)
        self._kinds = list(kinds)

    def _spare(self) -> Iterator[int]:
        """Ever wider sets of bodies free to take a new place: those without one, then those they can replace."""
        WORK.spend(10 + 0.3 * len(self.can))
        places, pinned = self.place_of.tolist(), self.pinned.tolist()
        spare = sum(1 << body for body, place in enumerate(places) if place < 0)
        seated = [(1 << at, self._takers[place]) for at, place in enumerate(places) if place >= 0 and not pinned[at]]
        yield spare
        while freed := sum(body for body, takers in seated if takers & spare and not body & spare):
            spare |= freed
            yield spare

    def claimable(self) -> Mask:
        *_, spare = self._spare()
        return np.array([bodies & spare > 0 for bodies in self._kinds], bool)[self._kind]

    def can_claim(self, place: int) -> bool:
        return any(bodies & self._takers[place] for bodies in self._spare())

    def claim(self, place: int) -> None:
        spare, vacant = list(self._spare()), place
        while vacant >= 0:
            takers = next(filter(None, (bodies & self._takers[vacant] for bodies in spare)))
            body = (takers & -takers).bit_length() - 1
            self.place_of[body], vacant = vacant, int(self.place_of[body])


def cheapest_pairing(costs: Indices, allowed: Mask) -> Indices:
    """A column for each row of a square table, with the least cost in all. Some pairing must be `allowed`."""
    count, (rows, columns) = len(costs), np.nonzero(allowed)
    WORK.spend(count * len(rows) / 30)
    gains = costs.max() + 1 - costs[rows, columns]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(zip(rows.tolist(), (count + columns).tolist(), gains.tolist(), strict=True))
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return np.array([max(pair) - count for pair in sorted(pairs, key=min)])
