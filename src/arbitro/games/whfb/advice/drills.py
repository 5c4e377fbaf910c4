"""A drill is a sequence of turns, changes of ranks and reforms. Advances and wheels go in the gaps between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from arbitro.games.whfb.advice.goals import Goal
from arbitro.games.whfb.rules.blocks import Block, Troops
from arbitro.games.whfb.rules.conditions import Scene
from arbitro.games.whfb.rules.manoeuvres import MOST_RANKS, RANK_COST, TURN_COST, Leg, carry_out, new_front, pivot
from arbitro.games.whfb.rules.orders import SIDES, TURNS, Advance, Order, Ranks, Reform
from arbitro.geometry.points import Indices, Lengths, Mask, Points
from arbitro.geometry.shapes import TOLERANCE

MOST_DRILLS = 20_000
# Free reforms never run out, so something else must end the list.
LONGEST_WITH_REFORM = 3
MOST_FREE_FRONTAGES = 20


class Drill(NamedTuple):
    """A reform keeps the facing, for now."""

    orders: tuple[Order, ...]
    cost: float


class Scope(NamedTuple):
    """How much to spend, in how many manoeuvres, and whether to try every frontage or only the obvious ones."""

    allowance: float
    longest: int
    thorough: bool = False


class Drills:
    """Those that end with the goal's frontage, shortest first, as seen from where the unit stands.

    Each array has a row for each gap and a column for each drill. A short drill repeats its last gap.
    `complete` says that none was left out.
    """

    def __init__(self, unit: Block, goal: Goal, scene: Scene, scope: Scope) -> None:
        self.troops, tree = unit.troops, _Tree(unit, goal, scene.cleared(), scope)
        self.complete = len(tree.parents) <= MOST_DRILLS and not (unit.troops.fast_cavalry and scope.longest)
        last = tree.last
        steps = tree.lineages(np.flatnonzero((goal.frontage is None) | (last.frontage == goal.frontage)))
        self._legs, self._numbers, self.lengths = tree.legs, last.number[steps], np.count_nonzero(steps, axis=0)
        self.costs: Lengths = last.price[steps].sum(axis=0)
        self.facings: Lengths = last.facing[steps].cumsum(axis=0)
        # Whether a reform comes just before the gap.
        self.reforms: Mask = last.reforms[steps]
        self.frontages: Indices = last.frontage[steps]
        for gap in range(1, len(steps)):
            np.copyto(self.frontages[gap], self.frontages[gap - 1], where=steps[gap] == 0)
        quarters = np.exp(-1j * np.radians(90.0 * np.arange(4 * len(steps))))
        self.spins: Points = quarters[(self.facings / 90).round().astype(np.intp)]
        shifts = last.shift[steps]
        shifts[1:] *= self.spins[:-1]
        self.places: Points = shifts.cumsum(axis=0)

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, at: int) -> Drill:
        orders = tuple(self._legs[number].order for number in self._numbers[:, at].tolist() if number)
        return Drill(orders, float(self.costs[at]))

    def landmarks(self) -> Points:
        """In each gap of each drill: the unit's centre, and what it wheels round to the left and to the right."""
        troops, model = self.troops, Block(self.troops, 1, 0j, 0.0)
        centres = troops.ranks(self.frontages) * troops.base_depth * -0.5j
        own = np.array([centres, *(self.frontages * pivot(model, side) for side in (False, True))])
        return np.asarray(own * self.spins + self.places)


class _Steps(NamedTuple):
    """Orders carried out from the origin: the number of a leg that has each one, and what comes of it."""

    number: Indices
    frontage: Indices
    shift: Points
    facing: Lengths
    price: Lengths
    reforms: Mask

    @classmethod
    def of(cls, legs: Sequence[Leg], first: int) -> Self:
        rows = [(*leg.after[1:], leg.price, isinstance(leg.order, Reform)) for leg in legs[first:]]
        columns = zip(
            zip(*rows, strict=True) if rows else [()] * 5, (np.intp, complex, float, float, bool), strict=True
        )
        return cls(np.arange(first, len(legs)), *(np.array(column, kind) for column, kind in columns))

    @classmethod
    def join(cls, parts: Iterable["_Steps"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, which: Indices) -> "_Steps":
        columns: Sequence[NDArray[Any]] = self
        return _Steps(*(column[which] for column in columns))


class _Tree:
    """Each drill is its parent and a `last` step. They grow one order at a time, from one that does nothing."""

    def __init__(self, unit: Block, goal: Goal, scene: Scene, scope: Scope) -> None:
        self._troops, self._goal, self._scene, self._scope = unit.troops, goal, scene, scope
        self.legs: list[Leg] = []
        self._carry_out(unit.frontage, [Advance(0), *TURNS])
        self._known = _Steps.of(self.legs, 0)
        levels, parents, total = [self._known.take(np.arange(1))], [np.zeros(1, np.intp)], 1
        cost, reformed = np.zeros(1), np.zeros(1, bool)
        for done in range(scope.longest):
            parent, steps = self._grow(levels[-1], cost, reformed, done, MOST_DRILLS - total)
            parents.append(parent + total - len(cost))
            levels.append(steps)
            cost, reformed, total = cost[parent] + steps.price, reformed[parent] | steps.reforms, total + len(parent)
        self.parents, self.last = np.concatenate(parents), _Steps.join(levels)

    def _grow(self, last: _Steps, cost: Lengths, reformed: Mask, done: int, most: int) -> tuple[Indices, _Steps]:
        """Each step that can follow each drill of one length, and which it follows, until there are over `most`."""
        troops, scope, fast = self._troops, self._scope, self._troops.fast_cavalry
        room = np.where(reformed, min(scope.longest, LONGEST_WITH_REFORM), scope.longest) - done
        moves_left = np.where(room > 0, (scope.allowance - cost) / troops.move + TOLERANCE, -1)
        may_reform = (room > 0) & (fast | (moves_left >= 1)) & (done < LONGEST_WITH_REFORM) & ~last.reforms
        ends = (room == 1) | (done + 1 == LONGEST_WITH_REFORM) | ~(fast | (moves_left > 1 + TURN_COST))
        turning = np.flatnonzero(moves_left >= TURN_COST)
        others = [
            _following(self._changes, moves_left >= RANK_COST, troops.ranks(last.frontage), moves_left),
            _following(self._reforms, may_reform, last.frontage, ends),
        ]
        self._known = _Steps.join([self._known, _Steps.of(self.legs, len(self._known.number))])
        parent = np.concatenate([*[turning] * len(TURNS), *(drills for drills, _ in others)])
        steps = [*self._turns(last.frontage[turning]), *(self._known.take(numbers) for _, numbers in others)]
        order = np.argsort(parent, kind="stable")
        if len(order) > most:
            order = order[parent[order] <= parent[order[most]]] if most >= 0 else order[:0]
        return parent[order], _Steps.join(steps).take(order)

    def _carry_out(self, frontage: int, orders: Iterable[Order]) -> range:
        first, block = len(self.legs), Block(self._troops, frontage, 0j, 0.0)
        self.legs += [carry_out(block, order, self._scene) for order in orders]
        return range(first, len(self.legs))

    def _turns(self, frontages: Indices) -> Iterator[_Steps]:
        for number, side in enumerate(SIDES, 1):
            frontage, shift = new_front(self._troops, frontages, side)
            yield self._known.take(np.full(len(frontages), number))._replace(frontage=frontage, shift=shift)

    def _changes(self, ranks: int, moves_left: float) -> range:
        """Hundreds of frontages can have the same ranks, and a change ends alike from them all."""
        orders = _changes_of_ranks(self._troops, ranks, self._goal, moves_left, self._scope)
        return self._carry_out(self._troops.frontages(ranks)[0], orders)

    def _reforms(self, frontage: int, last: bool) -> range:
        frontages = _reformed_frontages(self._troops, frontage, self._goal, last, self._scope)
        return self._carry_out(frontage, map(Reform, frontages))

    def lineages(self, drill: Indices) -> Indices:
        """For each gap of some drills, the drill that ends there, or 0 past the end."""
        steps = np.zeros((1, len(drill)), np.intp)
        while drill.any():
            # Working back from the end, each step pushes those after it along.
            pushed = np.vstack([steps[:1], drill, steps[1:]])
            steps, drill = np.where(drill > 0, pushed, np.vstack([steps, steps[:1]])), self.parents[drill]
        return steps


def _following(legs: Callable[..., range], able: Mask, *given: NDArray[Any]) -> tuple[Indices, Indices]:
    """Pairs of a drill and the number of a leg that can follow it, which depends only on what is `given`."""
    drills, numbers, shared = list[int](), list[int](), cache(legs)
    for drill, *key in zip(*(column[able].tolist() for column in (np.arange(len(able)), *given)), strict=True):
        if len(numbers) > MOST_DRILLS:
            break
        numbers += (some := shared(*key))
        drills += [drill] * len(some)
    return np.array(drills, np.intp), np.array(numbers, np.intp)


def _changes_of_ranks(troops: Troops, ranks: int, goal: Goal, moves_left: float, scope: Scope) -> Iterator[Ranks]:
    for change in range(-MOST_RANKS, MOST_RANKS + 1):
        spare = moves_left - abs(change) * RANK_COST
        if change and spare >= 0 and (frontages := troops.frontages(ranks + change)):
            # A named frontage shifts where a later turn or wheel ends, but for nothing else do the middle ones matter.
            every = scope.thorough and goal.at is not None and spare >= TURN_COST
            wanted = [goal.frontage] if goal.frontage is not None and goal.frontage in frontages else []
            named = frontages if every else [*wanted, frontages[-1]] if scope.thorough else wanted
            yield Ranks(change)
            yield from (Ranks(change, each) for each in dict.fromkeys(named) if each != frontages[0])


def _reformed_frontages(troops: Troops, frontage: int, goal: Goal, last: bool, scope: Scope) -> Sequence[int]:
    wanted = [] if goal.frontage is None else [goal.frontage]
    if last and wanted:
        return wanted
    others: Sequence[int] = range(1, troops.models + 1 if scope.thorough else 0)
    if last:
        # Frontages with the same ranks put the front in the same place, and the narrowest stretches least.
        others = sorted({troops.ranks(troops.ranks(each)) for each in others})
    elif troops.fast_cavalry:
        others = others[:MOST_FREE_FRONTAGES]
    return list(dict.fromkeys([frontage, *wanted, *others]))
