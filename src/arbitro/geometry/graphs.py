"""Cheapest ways through a graph, and pairings of bodies with places."""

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

    def _spare(self) -> Lengths:
        """For each body, how many others must make way before it is free for a new place, or infinity."""
        WORK.spend(10 + 0.3 * len(self.can))
        replaces = self.can[:, self.place_of] & (self.place_of >= 0) & ~self.pinned
        steps = np.where(self.place_of < 0, 0, np.inf)
        while (freed := replaces[steps < np.inf].any(axis=0) & (steps == np.inf)).any():
            steps[freed] = steps[steps < np.inf].max() + 1
        return steps

    def claimable(self) -> Mask:
        return np.asarray(self.can[self._spare() < np.inf].any(axis=0))

    def can_claim(self, place: int) -> bool:
        return bool(self.can[self._spare() < np.inf, place].any())

    def claim(self, place: int) -> None:
        steps, vacant = self._spare(), place
        while vacant >= 0:
            body = np.where(self.can[:, vacant], steps, np.inf).argmin()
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
