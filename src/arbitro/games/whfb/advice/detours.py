"""Finds a way round what is on the table: a search in small steps, which tries closed forms to finish (hybrid A*)."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from arbitro.core.budget import budget
from arbitro.games.whfb.advice.drills import Scope
from arbitro.games.whfb.advice.goals import Destination, reform_towards
from arbitro.games.whfb.advice.ways import WayFinder
from arbitro.games.whfb.rules.blocks import Block, facing_along, swerve
from arbitro.games.whfb.rules.manoeuvres import RANK_COST, WIDEST_WHEEL, carry_out, turn_price
from arbitro.games.whfb.rules.orders import TURNS, Advance, Order, Ranks, Reform, Wheel, merged, split
from arbitro.games.whfb.rules.world import World

ENDLESS = 1e9
# How much more the distance still to go weighs than the distance gone. More is quicker, and less thorough.
HASTE = 1.5
FINISHES_TRIED = 8
# What each visit to a patch of the table adds to the paths that go on from it, in steps.
CROWDING = 0.1
# The usual work of searching for a path of several turns, and of tightening it, in microseconds.
SEARCHING = 1_000_000
TIGHTENING = 120_000


class Headway(NamedTuple):
    cost: float
    orders: tuple[Order, ...]
    end: Block


def follow(
    path: Headway, orders: Sequence[Order], world: World, ceiling: float = ENDLESS, march: bool = False
) -> Headway | None:
    """The path with more orders, unless one is forbidden or it comes to more than `ceiling`."""
    cost, block = path.cost, path.end
    for order in orders:
        leg = carry_out(block, order, world, first=not cost)
        cost, block = cost + leg.cost, leg.after
        if leg.fault or cost > ceiling or (march and leg.rough):
            return None
    return Headway(cost, (*path.orders, *orders), block)


class _Frontier:
    """Paths that wait for one more order, the most promising first.

    The more often a patch has been tried, the longer its paths wait: a gap that only looks wide enough would otherwise
    take up the whole search.
    """

    def __init__(self, step: float) -> None:
        self._step, self._ticks = step, count()
        self._visits = Counter[tuple[int, int]]()
        self._waiting: list[tuple[float, int, int, Headway, Order | None]] = []

    def _patch(self, path: Headway) -> tuple[int, int]:
        at = path.end.at / (2 * self._step)
        return round(at.real), round(at.imag)

    def add(self, rank: float, path: Headway, order: Order | None = None, visits_paid: int = 0) -> None:
        heapq.heappush(self._waiting, (rank, next(self._ticks), visits_paid, path, order))

    def visit(self, path: Headway) -> None:
        self._visits[self._patch(path)] += 1

    def __iter__(self) -> Iterator[tuple[Headway, Order | None]]:
        while self._waiting:
            rank, _, paid, path, order = heapq.heappop(self._waiting)
            visits = self._visits[self._patch(path)]
            if visits > paid + 3:
                self.add(rank + (visits - paid) * CROWDING * self._step, path, order, visits)
            else:
                yield path, order


class Detours:
    """Paths cost what their orders do, however many turns they take, and never more than `ceiling`.

    With `in_formation`, the unit takes no other frontage on the way.
    """

    def __init__(
        self,
        start: Block,
        goal: Destination,
        world: World,
        ceiling: float = ENDLESS,
        march: bool = False,
        *,
        in_formation: bool = False,
    ) -> None:
        self.start, self.goal, self.world, self.ceiling, self.march = start, goal, world, ceiling, march
        self.open, self.in_formation = world.cleared(), in_formation
        self._finders: dict[tuple[int, int | None], WayFinder] = {}
        apart = 0.0 if goal.at is None else abs(goal.at - start.at)
        self.step = ceiling / 10 if ceiling < ENDLESS else max(apart / 60, start.width / 3, start.troops.move / 4)
        self.angle = next((each for each in (30, 15) if math.radians(each) * start.width <= 1.3 * self.step), 7.5)
        self.look_up: Callable[[complex], tuple[float, complex]] | None = None
        if (target := goal.at) is not None:
            self.look_up = lambda point: (abs(target - point), target)
            if world.ground:
                from arbitro.games.whfb.advice.distances import Distances

                self.look_up = Distances(world.ground, start, target, min(ceiling, 3 * apart + 6 * start.width)).look_up

    def _follow(self, path: Headway, orders: Sequence[Order], ceiling: float) -> Headway | None:
        return follow(path, orders, self.world, ceiling, self.march)

    def _connect(self, path: Headway, goal: Destination, ceiling: float, exact: bool) -> Headway | None:
        """The cheapest closed form from the end of a path to a goal, among the first few."""
        key = path.end.frontage, goal.frontage
        if key not in self._finders:
            self._finders[key] = WayFinder(path.end, goal, self.world, Scope(ENDLESS, 1, self.march))
        best = None
        for way in islice(self._finders[key].ways(path.end, goal, ceiling - path.cost, exact=exact), FINISHES_TRIED):
            if path.cost + way.cost >= ceiling:
                break
            if found := self._follow(path, way.orders, ceiling):
                best, ceiling = found, found.cost - 1e-3
        return best

    def search(self, most: float) -> list[Headway]:
        """Paths to the goal, each cheaper than the one before."""
        work, ceiling = budget(), self.ceiling
        began, finishing, stop = work.used, 0.0, work.used + most
        found: list[Headway] = []
        seen: set[tuple[int, ...]] = set()
        frontier = _Frontier(self.step)
        frontier.add(0, Headway(0, (), self.start))
        for before, order in frontier:
            if work.used > stop:
                break
            # An order is tried on the table only when its turn comes, which for most is never.
            path = self._follow(before, [order], ceiling) if order else before
            if path is None or self._cell(path.end) in seen:
                continue
            if order and path.cost > before.cost + carry_out(before.end, order, self.open).price + self.step / 4:
                frontier.add(path.cost + self._estimate(path.end), path)
                continue
            seen.add(self._cell(path.end))
            frontier.visit(path)
            if finishing <= (work.used - began) * self._share_for_finishing(path.end):
                finishing -= work.used
                if whole := self._connect(path, self.goal, ceiling, exact=False):
                    found.append(whole)
                    ceiling, stop = whole.cost - self.step / 10, min(stop, work.used + min(most, SEARCHING) / 4)
                finishing += work.used
            for order in self._steps(path.end):
                leg = carry_out(path.end, order, self.open)
                if not leg.fault and path.cost + leg.price < ceiling and self._cell(leg.after) not in seen:
                    frontier.add(path.cost + leg.price + self._estimate(leg.after), path, order)
        return found

    def _share_for_finishing(self, block: Block) -> float:
        """How much of the work may go on closed forms. From afar, something is nearly always in their way."""
        return 0.5 if self.goal.at is None or abs(self.goal.at - block.at) < 10 * self.step else 0.1

    def _cell(self, block: Block) -> tuple[int, ...]:
        at = (block.at - self.start.at) / (0.7 * self.step)
        return (
            round(at.real),
            round(at.imag),
            round((block.facing - self.start.facing) % 360 / self.angle),
            block.frontage,
        )

    def _estimate(self, block: Block) -> float:
        move = block.troops.move
        still = 0.0 if self.goal.frontage in (None, block.frontage) else RANK_COST * move
        if self.look_up:
            far, beacon = self.look_up(block.at)
            astray = math.radians(abs(swerve(block.facing, facing_along(beacon - block.at))))
            still += far + min(astray * block.width / 2, 2 * turn_price(block.troops), far)
        return HASTE * still

    def _steps(self, block: Block) -> Iterator[Order]:
        yield Advance(self.step)
        yield from (Wheel(self.angle), Wheel(-self.angle))
        if not (self.march or self.in_formation):
            yield from TURNS
            yield from (Ranks(1), Ranks(-1))
        if block.troops.reforms_freely or (self.ceiling == ENDLESS and not self.march):
            heading = block.facing if self.goal.facing is None else self.goal.facing
            if self.look_up:
                heading = facing_along(self.look_up(block.at)[1] - block.at)
            frontage, wanted = block.frontage, self.goal.frontage or self.start.frontage
            yield Reform(frontage, heading)
            # Narrower, to pass a gap, and back again.
            for each in () if self.in_formation else {(frontage + 1) // 2, wanted} - {frontage}:
                yield reform_towards(block, each, heading, self.open)

    def tighten(self, path: Headway, most: float) -> Headway:
        """Replaces stretches of a path with closed forms, while that saves anything."""
        work = budget()
        stop, origin, stride = work.used + most, Headway(0, (), self.start), 8
        stages = self._stages(path)
        while stride >= 2:
            for first in range(0, len(stages) - 2, max(stride // 4, 1)):
                last = min(first + stride, len(stages) - 1)
                if work.used > stop or last < first + 2:
                    break
                goal = self.goal if last == len(stages) - 1 else Destination.of(stages[last].end)
                cut = self._connect(stages[first], goal, stages[last].cost - 0.01, exact=goal is not self.goal)
                rest = stages[-1].orders[len(stages[last].orders) :]
                orders = merged((*cut.orders, *rest), WIDEST_WHEEL) if cut else None
                if orders is not None and (shorter := self._follow(origin, orders, path.cost)):
                    path, stages = shorter, self._stages(shorter)
            stride -= 2
        return path

    def _stages(self, path: Headway) -> list[Headway]:
        """The path after each order, and halfway along each long advance."""
        stages = [Headway(0, (), self.start)]
        for order in merged(path.orders, WIDEST_WHEEL):
            long = isinstance(order, Advance) and order.distance > 2 * self.step
            for part in split(order, 0.5) if long and isinstance(order, Advance) else (order,):
                leg = carry_out(stages[-1].end, part, self.world, first=not stages[-1].cost)
                stages.append(Headway(stages[-1].cost + leg.cost, (*stages[-1].orders, part), leg.after))
        return stages
