"""Cheapest paths across a field.

Round walls they are exact: tangents and arcs. At the border of rough ground a path bends as light does, so the border
is sampled, and sampled again more finely wherever a path nearly as cheap as the best one crosses it.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import HAIR, Lengths, Mask, Points, Rays, as_pairs, from_nearest
from arbitro.geometry.routes.field import Field, Samples
from arbitro.geometry.routes.network import Bend, Bound, Network
from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.work import WORK

# An arc is given as straight legs just outside it. With one for each 5 degrees they are 0.06% longer.
_ARC_STEP = math.radians(5)
_FINEST_ARC_STEP = math.radians(0.1)
_SAMPLES_PER_ROUTE = 48
_WIDEST_STEP = 2.0
_MANY_WALLS = 200
# How many samples each round of refinement keeps.
_USUAL_ROUNDS = (40, 14)
_EXTRA_ROUNDS = (20, 20, 20, 20)
_ENDS = np.array([0, 1])


def cheapest(field: Field, start: Point, goal: Point, allowance: float = math.inf) -> list[Point] | None:
    """The waypoints after the start, or None if there is no way.

    A path that just misses the `allowance` is worked out more finely, in case the true one is within it.
    """
    ends = np.array([complex(*start), complex(*goal)])
    line = Rays.between(ends[:1], ends[1:])
    direct = math.inf if field.walls.block(line, HAIR)[0] else float(field.rough.costs(line)[0])
    if direct <= line.length[0] + HAIR:
        return [goal]
    search = _first_search(field, ends, direct)
    if search is None:
        return None
    search = search.refined(_USUAL_ROUNDS)
    path = search.waypoints(_ARC_STEP)
    if allowance + TOLERANCE < cost(field, path) < allowance * 1.002:
        search = search.refined(_EXTRA_ROUNDS)
        spare = max(allowance + TOLERANCE - search.cost, 0) / search.cost
        path = search.waypoints(min(max(math.sqrt(6 * spare), _FINEST_ARC_STEP), _ARC_STEP))
    return [*as_pairs(path[1:-1]), goal]


def cost(field: Field, path: Points) -> float:
    return float(field.rough.costs(Rays.between(path[:-1], path[1:])).sum())


class _Search:
    """The best path between two ends, turning on the `fixed` pivots and on some samples of the border."""

    def __init__(
        self,
        field: Field,
        ends: Points,
        most: float,
        samples: Samples | None,
        earlier: "_Search | None" = None,
        worth: Mask | bool = True,
    ) -> None:
        """It turns on all the field's pivots, or on those of an `earlier` search that are `worth` keeping."""
        self.field, self.ends = field, ends
        bound, fixed = Bound(ends[:1], ends[1], most + TOLERANCE), earlier.fixed if earlier else field.pivots
        kept = np.flatnonzero(bound.admits(fixed.centre, fixed.radius) & worth)
        self.fixed: Pivots = fixed.take(kept)
        self.samples, points = samples, ends[:0]
        if samples is not None:
            samples, points = field.place(samples)
            near = bound.admits(points, samples.step)
            self.samples, points = samples.take(near), points[near]
        known = earlier.network.known(np.concatenate([_ENDS, kept + 2]), bound) if earlier else None
        pivots = Pivots.join(Pivots.points(ends), self.fixed, Pivots.points(points))
        self.network: Network = Network(field, pivots, bound, known=known)
        # Costs from the goal serve only to choose among samples.
        self.costs = self.network.costs(2 if len(points) else 1)
        self.cost = float(self.costs[0, 1])

    def refined(self, rounds: Sequence[int]) -> "_Search":
        if not rounds or self.samples is None or not len(self.samples.wall):
            return self
        # What the cheapest path by way of each pivot costs above the best.
        detour = np.full(len(self.network.pivots.centre), math.inf)
        np.minimum.at(detour, self.network.pivot, self.costs.sum(axis=0) - self.cost)
        of_fixed, of_samples = np.split(detour[2:], [len(self.fixed.centre)])
        slack = float(self.samples.step.max())
        promising = np.argsort(of_samples, kind="stable")[: min(int((of_samples <= slack / 2).sum()), rounds[0])]
        if not len(promising):
            return self
        samples = self.samples.take(promising).finer()
        finer = _Search(self.field, self.ends, self.cost, samples, self, of_fixed <= slack)
        return finer.refined(rounds[1:]) if finer.cost <= self.cost + HAIR else self

    def waypoints(self, step: float) -> Points:
        bends = self.network.bends(self.costs[0], 1)
        return _outside(self.field, self.network.pivots, bends, step)


def _first_search(field: Field, ends: Points, direct: float) -> _Search | None:
    """Looks within ever wider ellipses, until the best path is known to lie inside one."""
    straight = float(abs(ends[1] - ends[0]))
    everywhere = 3 * math.dist(field.box[:2], field.box[2:])
    detour, known, misses = min(0.02 * straight, 1.5) + 0.5, direct, 0
    while True:
        most = known if known <= straight + 2 * detour else straight + detour
        # A sampled border makes a path a little dearer than the true one.
        sampled = most * 1.002 if field.rough else most
        # Walls may well leave no way within this ellipse, and it takes no samples to see that.
        doubtful = known == math.inf and (misses > 0 or len(field.walls) > _MANY_WALLS)
        search = _Search(field, ends, sampled, None) if doubtful else None
        if search is None or (field.rough and search.cost < math.inf):
            samples = _samples(field, Bound(ends[:1], ends[1], most), min(most / _SAMPLES_PER_ROUTE, _WIDEST_STEP))
            narrower = min(sampled, search.cost + _WIDEST_STEP) if search else sampled
            search = _Search(field, ends, narrower, samples, search)
        if search.cost <= sampled + TOLERANCE or most >= everywhere or (most == known and search.cost < math.inf):
            return search if search.cost < math.inf else None
        known = math.inf if most == known else min(known, search.cost)
        misses += search.cost == math.inf
        if misses == 4 and known == math.inf and _walled_off(field, ends):
            return None
        detour *= 3 if known < math.inf else 4


def _samples(field: Field, bound: Bound, step: float) -> Samples | None:
    border = field.rough.border
    # A very short route beside a very long border would otherwise ask for millions.
    step = max(step, float(border.extent.max(initial=0)) / 2000)
    return field.samples(step, bound.admits(border.middle, border.extent)) if field.rough else None


def _walled_off(field: Field, ends: Points) -> bool:
    return not any(room.holds(ends).all() for room in field.rooms(-1.5 * TOLERANCE))


def _outside(field: Field, pivots: Pivots, bends: Sequence[Bend], step: float) -> Points:
    """A path as straight legs. Each arc's legs touch it from outside, and are shorter where there is little room."""
    slices = []
    for on, arrives, leaves in bends:
        count = max(math.ceil(abs(leaves - arrives) / step), 1)
        slices += [
            (on, *pair) for pair in pairwise(arrives + (leaves - arrives) * at / count for at in range(count + 1))
        ]
    pivot, start, end = map(np.array, zip(*slices, strict=True))
    while True:
        touch = pivots.point(pivot, start), pivots.point(pivot, end)
        centre = pivots.centre[pivot]
        apex = centre + (pivots.point(pivot, (start + end) / 2) - centre) / np.cos((end - start) / 2)
        legs = Rays.between(np.concatenate([apex, apex]), np.concatenate(touch))
        tight = field.walls.block(legs, HAIR / 10).reshape(2, -1).any(axis=0) | ~field.boxed(apex, HAIR / 10)
        tight &= np.abs(apex - centre) - pivots.radius[pivot] > HAIR / 10
        if not tight.any():
            return np.asarray(apex[np.abs(np.diff(apex, prepend=math.inf)) > HAIR / 10])
        second = np.cumsum(1 + tight)[tight] - 1
        middle = ((start + end) / 2)[tight]
        pivot, start, end = (each.repeat(1 + tight) for each in (pivot, start, end))
        end[second - 1] = start[second] = middle


def spread_from(field: Field, starts: Points, most: float, goals: Points) -> Network:
    """The network of all paths that cost up to `most`. Its first pivots are the starts, and its last the goals."""
    bound = Bound(starts, None, most + TOLERANCE)
    samples = _samples(field, bound, most / 20)
    border = starts[:0] if samples is None else field.place(samples)[1]
    turning = Pivots.join(field.pivots, Pivots.points(border))
    turning = turning.take(bound.admits(turning.centre, turning.radius))
    return Network(field, Pivots.join(Pivots.points(starts), turning, Pivots.points(goals)), bound, len(goals))


def costs(field: Field, starts: Points, goals: Points, most: float, *, any_will_do: bool = False) -> Lengths:
    """From each start to each goal, or infinity if it is over `most`. Over rough ground it may be a little high.

    With `any_will_do`, a straight line within `most` is not improved on.
    """
    WORK.spend(0.4 * len(starts) * len(goals))
    apart = np.abs(starts[:, None] - goals)
    found = np.full(apart.shape, math.inf)
    near = (apart <= most + TOLERANCE) & field.free(goals)
    start, goal = np.nonzero(near)
    lines = Rays.between(starts[start], goals[goal])
    walls = field.walls.take(from_nearest(field.walls.middle, starts) - field.walls.extent <= most + TOLERANCE)
    clear = ~walls.block(lines)
    found[start[clear], goal[clear]] = field.rough.costs(lines.take(clear))
    doubtful = np.flatnonzero((near & (found > (most if any_will_do else apart) + TOLERANCE)).any(axis=0))
    if len(doubtful):
        network = spread_from(field, starts, most, goals[doubtful])
        count = len(network.pivots.centre)
        bent = network.costs(len(starts))[:, count - len(doubtful) : count]
        found[:, doubtful] = np.minimum(found[:, doubtful], bent)
    return np.where(found <= most + TOLERANCE, found, math.inf)
