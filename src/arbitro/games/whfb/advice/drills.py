"""A drill is a sequence of turns, changes of ranks and reforms. Advances and wheels go in the gaps between them."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from arbitro.games.whfb.advice.goals import Destination
from arbitro.games.whfb.rules.blocks import Block, Troops
from arbitro.games.whfb.rules.manoeuvres import MOST_RANKS, Leg, carry_out, pivot, reform_price
from arbitro.games.whfb.rules.moves import may_on_the_march
from arbitro.games.whfb.rules.orders import TURNS, Advance, Order, Ranks, Reform
from arbitro.games.whfb.rules.world import World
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
    """How much to spend, in how many manoeuvres, and whether to try every frontage or only the obvious ones.

    A `march` has only the manoeuvres that WH-8 allows.
    """

    allowance: float
    longest: int
    march: bool = False
    thorough: bool = False


class Drills:
    """Those that end with the goal's frontage, shortest first, as seen from where the unit stands.

    Each array has a row for each gap and a column for each drill. A short drill repeats its last gap.
    `complete` says that none was left out.
    """

    def __init__(self, unit: Block, goal: Destination, world: World, scope: Scope) -> None:
        tree = _Tree(unit, goal, world.cleared(), scope)
        self.complete = len(tree.drills) <= MOST_DRILLS and not (unit.troops.fast_cavalry and scope.longest)
        self._legs = legs = tree.legs
        self._drills = [drill for drill in tree.drills if goal.frontage in (None, legs[drill[-1]].after.frontage)]
        self.lengths: Indices = np.array([len(drill) - 1 for drill in self._drills], np.intp)
        held = np.arange(self.lengths.max(initial=0) + 1) <= self.lengths[:, None]
        steps = np.zeros(held.shape, np.intp)
        steps[held] = np.fromiter(chain.from_iterable(self._drills), np.intp)
        steps = steps.T.copy()
        self.costs: Lengths = np.array([leg.price for leg in legs])[steps].sum(axis=0)
        self.facings: Lengths = np.array([leg.after.facing for leg in legs])[steps].cumsum(axis=0)
        # Whether a reform comes just before the gap.
        self.reforms: Mask = np.array([isinstance(leg.order, Reform) for leg in legs])[steps]
        quarters = np.exp(-1j * np.radians(90.0 * np.arange(4 * len(steps))))
        self.spins: Points = quarters[(self.facings / 90).round().astype(np.intp)]
        shifts = np.array([leg.after.at for leg in legs])[steps]
        shifts[1:] *= self.spins[:-1]
        self.places: Points = shifts.cumsum(axis=0)
        frontages, formation = np.unique([leg.after.frontage for leg in legs], return_inverse=True)
        formation = formation[np.where(held.T, steps, steps[self.lengths, np.arange(len(self.lengths))])]
        blocks = [Block(unit.troops, frontage, 0j, 0.0) for frontage in frontages.tolist()]
        self.frontages: Indices = frontages[formation]
        self.widths: Lengths = np.array([block.width for block in blocks])[formation]
        # The unit's centre, and what it wheels round to the left and to the right.
        own = np.array([(block.rectangle.centre, pivot(block, False), pivot(block, True)) for block in blocks])
        self.landmarks: Points = own.T.take(formation, axis=1) * self.spins + self.places
        # A wheel can carry a far point faster than it is paid for.
        self.speeds: Lengths = (abs(self.landmarks[1:] - self.places[-1]) / self.widths).max(axis=(0, 1), initial=1)

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, at: int) -> Drill:
        return Drill(tuple(self._legs[number].order for number in self._drills[at][1:]), float(self.costs[at]))


class _Tree:
    """Each drill is the numbers of its legs, which the rules carry out from the origin. Leg 0 does nothing."""

    def __init__(self, unit: Block, goal: Destination, world: World, scope: Scope) -> None:
        self._troops, self._goal, self._world, self._scope = unit.troops, goal, world, scope
        self.legs: list[Leg] = []
        self.drills = [tuple(self._carry_out(unit.frontage, [Advance(0)]))]
        self._turn_price = self._leg(unit.frontage, TURNS[0]).price
        turns, changes = cache(lambda frontage: self._carry_out(frontage, TURNS)), cache(self._changes)
        reforms, with_reform = cache(self._reforms), min(scope.longest, LONGEST_WITH_REFORM)
        may_turn, may_reform = (not scope.march or may_on_the_march(unit.troops, each) for each in (TURNS[0], Reform()))
        free = not reform_price(unit.troops)
        # For each drill, what it leaves to spend and how many manoeuvres it may come to.
        limits = [(scope.allowance + TOLERANCE * unit.troops.move, scope.longest)]
        for drill, (left, longest) in zip(self.drills, limits, strict=True):
            if len(drill) > longest or len(self.drills) > MOST_DRILLS:
                continue
            last = self.legs[drill[-1]]
            following = (
                [*turns(last.after.frontage), *changes(last.after.ranks, left)]
                if may_turn and left >= self._turn_price
                else []
            )
            limits += [(left - self.legs[number].price, longest) for number in following]
            if may_reform and len(drill) <= with_reform and (free or not isinstance(last.order, Reform)):
                following += (
                    some := reforms(
                        last.after.frontage, left, len(drill) == with_reform or isinstance(last.order, Reform)
                    )
                )
                # Two reforms running, with advances and wheels between them, can end anywhere.
                most = len(drill) if isinstance(last.order, Reform) else with_reform
                limits += [(left - self.legs[number].price, most) for number in some]
            self.drills += [(*drill, number) for number in following]

    def _leg(self, frontage: int, order: Order) -> Leg:
        return carry_out(Block(self._troops, frontage, 0j, 0.0), order, self._world)

    def _carry_out(self, frontage: int, orders: Iterable[Order]) -> range:
        first = len(self.legs)
        self.legs += [self._leg(frontage, order) for order in orders]
        return range(first, len(self.legs))

    def _changes(self, ranks: int, left: float) -> range:
        """Hundreds of frontages can have the same ranks, and a change ends alike from them all."""
        goal, thorough, frontage, orders = self._goal, self._scope.thorough, self._troops.frontages(ranks)[0], []
        for change in range(-MOST_RANKS, MOST_RANKS + 1):
            if not (leg := self._leg(frontage, Ranks(change))).impossible and leg.price <= left:
                frontages = self._troops.frontages(ranks + change)
                # A named frontage shifts where a later turn or wheel ends. For nothing else do the middle ones matter.
                every = thorough and goal.at is not None and left - leg.price >= self._turn_price
                wanted = [goal.frontage] if goal.frontage is not None and goal.frontage in frontages else []
                named = frontages if every else [*wanted, frontages[-1]] if thorough else wanted
                orders += [leg.order, *(Ranks(change, each) for each in dict.fromkeys(named) if each != frontages[0])]
        return self._carry_out(frontage, orders)

    def _reforms(self, frontage: int, left: float, last: bool) -> range:
        if (price := reform_price(self._troops)) > left:
            return range(0)
        last = last or (price > 0 and left - price <= self._turn_price)
        frontages = _reformed_frontages(self._troops, frontage, self._goal, last, self._scope)
        return self._carry_out(frontage, map(Reform, frontages))


def _reformed_frontages(troops: Troops, frontage: int, goal: Destination, last: bool, scope: Scope) -> Sequence[int]:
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
