"""A drill is a sequence of turns, changes of ranks and reforms. Advances and wheels go in the gaps between them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from arbitro.games.whfb.advice.goals import Destination
from arbitro.games.whfb.rules.blocks import Block, Troops
from arbitro.games.whfb.rules.manoeuvres import MOST_RANKS, Leg, carry_out, pivot, reform_price, turn_price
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
        legs, every = _tree(unit, goal, world.cleared(), scope)
        self.complete = len(every) <= MOST_DRILLS and not (unit.troops.reforms_freely and scope.longest)
        self._legs = legs
        self._drills = [drill for drill in every if goal.frontage in (None, legs[drill[-1]].after.frontage)]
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


def _tree(unit: Block, goal: Destination, world: World, scope: Scope) -> tuple[list[Leg], list[tuple[int, ...]]]:
    """Legs, which the rules carry out from the origin, and each drill as the numbers of some. Leg 0 does nothing."""
    legs = [carry_out(unit._replace(at=0j, facing=0.0), Advance(0), world)]

    @cache
    def following(frontage: int, cost: float, reforms: tuple[bool, ...]) -> range:
        block, first = Block(unit.troops, frontage, 0j, 0.0), len(legs)
        legs.extend(carry_out(block, order, world) for order in _following(block, cost, reforms, goal, world, scope))
        return range(first, len(legs))

    drills: list[tuple[int, ...]] = [(0,)]
    for drill in drills:
        if len(drill) <= scope.longest and len(drills) <= MOST_DRILLS:
            own = [legs[number] for number in drill]
            cost, reforms = sum(leg.price for leg in own), tuple(isinstance(leg.order, Reform) for leg in own)
            drills += [(*drill, number) for number in following(own[-1].after.frontage, cost, reforms)]
    return legs, drills


def _following(
    block: Block, cost: float, reforms: tuple[bool, ...], goal: Destination, world: World, scope: Scope
) -> Iterator[Order]:
    """The manoeuvres that can come after a drill with that cost and those reforms."""
    length = len(reforms) - 1
    troops, with_reform = block.troops, min(scope.longest, LONGEST_WITH_REFORM)
    # Two reforms running, with advances and wheels between them, can end anywhere.
    if (any(reforms) and length >= with_reform) or reforms[-2:] == (True, True):
        return
    left, turn = scope.allowance + TOLERANCE * troops.move - cost, turn_price(troops)
    # Free turns would never run out either, and after the first a free reform does as much.
    if left >= turn and (turn or not length) and (not scope.march or may_on_the_march(troops, TURNS[0])):
        yield from TURNS
    if left >= turn and not (scope.march or troops.loose):
        yield from _changes(block, goal, world, left, scope.thorough)
    price, allowed = reform_price(troops), not scope.march or may_on_the_march(troops, Reform())
    if allowed and length < with_reform and price <= left and not (price and reforms[-1]):
        last = length + 1 == with_reform or reforms[-1] or (price > 0 and left - price <= turn)
        yield from map(Reform, _reformed_frontages(troops, block.frontage, goal, last, scope))


def _changes(block: Block, goal: Destination, world: World, left: float, thorough: bool) -> Iterator[Order]:
    troops = block.troops
    for change in range(-MOST_RANKS, MOST_RANKS + 1):
        if change and not (leg := carry_out(block, Ranks(change), world)).impossible and leg.price <= left:
            frontages = troops.frontages(leg.after.ranks)
            # A named frontage shifts where a later turn or wheel ends. For nothing else do the middle ones matter.
            every = thorough and goal.at is not None and left - leg.price >= turn_price(troops)
            wanted = [goal.frontage] if goal.frontage is not None and goal.frontage in frontages else []
            named = frontages if every else [*wanted, frontages[-1]] if thorough else wanted
            yield leg.order
            yield from (Ranks(change, each) for each in dict.fromkeys(named) if each != frontages[0])


def _reformed_frontages(troops: Troops, frontage: int, goal: Destination, last: bool, scope: Scope) -> Sequence[int]:
    wanted = [] if goal.frontage is None else [goal.frontage]
    if last and wanted:
        return wanted
    others: Sequence[int] = range(1, troops.models + 1 if scope.thorough else 0)
    if last:
        # Frontages with the same ranks put the front in the same place, and the narrowest stretches least.
        others = sorted({troops.ranks(troops.ranks(each)) for each in others})
    elif troops.reforms_freely:
        others = others[:MOST_FREE_FRONTAGES]
    return list(dict.fromkeys([frontage, *wanted, *others]))
