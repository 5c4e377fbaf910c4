"""A drill is a sequence of turns, changes of ranks and reforms. Advances and wheels go in the gaps between them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from arbitro.games.whfb.blocks import Block
from arbitro.games.whfb.manoeuvres import MOST_RANKS, RANK_COST, TURN_COST, Leg, carry_out
from arbitro.games.whfb.orders import TURNS, Order, Ranks, Reform
from arbitro.games.whfb.planning.goals import Goal
from arbitro.games.whfb.scene import Scene
from arbitro.geometry.shapes import TOLERANCE

MOST_DRILLS = 20_000
# Free reforms never run out, so something else must end the list.
LONGEST_WITH_REFORM = 3
MOST_FREE_FRONTAGES = 20


class Drill(NamedTuple):
    """`blocks` is the unit before each order and after the last. A reform keeps the facing, for now."""

    orders: tuple[Order, ...]
    blocks: tuple[Block, ...]
    cost: float
    reforms: bool


class Scope(NamedTuple):
    """How much to spend, in how many manoeuvres, and whether to try every frontage or only the obvious ones."""

    allowance: float
    longest: int
    thorough: bool = False


def drills(start: Block, goal: Goal, scene: Scene, scope: Scope) -> tuple[list[Drill], bool]:
    """Those that end with the goal's frontage, shortest first, and whether that is all of them."""
    scene, troops = scene.cleared(), start.troops

    @cache
    def next_legs(frontage: int, cost: float, done: int, reformed: bool, just_reformed: bool) -> list[Leg]:
        """What can follow, as seen from where the unit then stands. Many drills share it."""
        block = Block(troops, frontage, 0j, 0.0)
        room = min(scope.longest, LONGEST_WITH_REFORM if reformed else scope.longest) - done
        moves_left = (scope.allowance - cost) / troops.move + TOLERANCE
        orders = list(_turns_and_ranks(block, goal, moves_left, scope)) if room > 0 else []
        if room > 0 and (troops.fast_cavalry or moves_left >= 1) and done < LONGEST_WITH_REFORM and not just_reformed:
            goes_on = troops.fast_cavalry or moves_left > 1 + TURN_COST
            last = room == 1 or done + 1 == LONGEST_WITH_REFORM or not goes_on
            orders += map(Reform, _reformed_frontages(block, goal, last, scope))
        return [from_the_origin(block, order) for order in orders]

    @cache
    def from_the_origin(block: Block, order: Order) -> Leg:
        return carry_out(block, order, scene)

    found = [Drill((), (start,), 0.0, reforms=False)]
    for orders, blocks, cost, reformed in found:
        if len(found) > MOST_DRILLS:
            break
        end, just_reformed = blocks[-1], reformed and isinstance(orders[-1], Reform)
        for leg in next_legs(end.frontage, cost, len(orders), reformed, just_reformed):
            after = Block(troops, leg.after.frontage, end.at + end.spin * leg.after.at, end.facing + leg.after.facing)
            reforms = reformed or isinstance(leg.order, Reform)
            found.append(Drill((*orders, leg.order), (*blocks, after), cost + leg.price, reforms))
    scene.work.spend(8 * len(found))
    complete = len(found) <= MOST_DRILLS and not (troops.fast_cavalry and scope.longest)
    return [each for each in found if goal.frontage in (None, each.blocks[-1].frontage)], complete


def _turns_and_ranks(block: Block, goal: Goal, moves_left: float, scope: Scope) -> Iterator[Order]:
    troops = block.troops
    if moves_left >= TURN_COST:
        yield from TURNS
    for change in range(-MOST_RANKS, MOST_RANKS + 1):
        spare = moves_left - abs(change) * RANK_COST
        if change and spare >= 0 and (frontages := troops.frontages(block.ranks + change)):
            # A named frontage shifts where a later turn or wheel ends, but for nothing else do the middle ones matter.
            every = scope.thorough and goal.at is not None and spare >= TURN_COST
            wanted = [goal.frontage] if goal.frontage is not None and goal.frontage in frontages else []
            named = frontages if every else [*wanted, frontages[-1]] if scope.thorough else wanted
            yield Ranks(change)
            yield from (Ranks(change, each) for each in dict.fromkeys(named) if each != frontages[0])


def _reformed_frontages(block: Block, goal: Goal, last: bool, scope: Scope) -> Sequence[int]:
    troops, wanted = block.troops, [] if goal.frontage is None else [goal.frontage]
    if last and wanted:
        return wanted
    others: Sequence[int] = range(1, troops.models + 1 if scope.thorough else 0)
    if last:
        # Frontages with the same ranks put the front in the same place, and the narrowest stretches least.
        others = sorted({troops.ranks(troops.ranks(each)) for each in others})
    elif troops.fast_cavalry:
        others = others[:MOST_FREE_FRONTAGES]
    return list(dict.fromkeys([block.frontage, *wanted, *others]))
