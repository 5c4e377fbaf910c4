"""Every way to a goal on open ground: each drill, with advances and wheels in each of its gaps.

A goal fixes up to three numbers, so as many advances and wheels have a closed form. With one more, the first is
sampled and the best samples are refined.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from arbitro.core.budget import budget
from arbitro.games.whfb.advice.drills import LONGEST_WITH_REFORM, Drill, Drills, Scope
from arbitro.games.whfb.advice.goals import ALIGNED, NEAR, Destination
from arbitro.games.whfb.rules.blocks import Block, bearing
from arbitro.games.whfb.rules.manoeuvres import WIDEST_WHEEL, wheel_price
from arbitro.games.whfb.rules.moves import lack_of
from arbitro.games.whfb.rules.orders import Advance, Order, Reform, SpotTurn, Wheel
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.linkages import Amounts, Joint, Solution, is_determined, solve
from arbitro.geometry.points import Indices, Mask, Points
from arbitro.geometry.shapes import TOLERANCE

# What can go in each gap of a drill. Slot `4 * gap + kind` names one. SPIN is the new facing of a reform.
SPIN, AHEAD, LEFT, RIGHT = KINDS = range(4)
_SENSES = np.array([-1.0 if kind == RIGHT else 1.0 for kind in KINDS])
MOST_ROWS = 400_000
SAMPLES = 3000
# Of two ways that cost the same, the one with fewer orders or the more familiar frontage comes first.
_FUSS = 1e-5
# How much more than its cost a sample's overspending or miss weighs.
_PENALTY = 5

# For each joint of a chain, whether it swings.
Chain = tuple[bool, ...]


class Way(NamedTuple):
    """`score` is the cost, plus any distance by which it misses the goal."""

    score: float
    cost: float
    orders: list[Order]


def tried_within(ways: Iterable[Way], work: float) -> Iterator[Way]:
    """Some ways, until trying them has taken so much work. Finding them does not count."""
    account = budget()
    for way in ways:
        before = account.used
        yield way
        if (work := work - (account.used - before)) < 0:
            return


class _Rows(NamedTuple):
    """Drills with their slots filled, all with one kind of chain. `slots` has a row for each joint."""

    chain: Chain
    drills: Indices
    slots: Indices

    def only(self, which: Indices) -> "_Rows":
        return _Rows(self.chain, self.drills[which], self.slots.take(which, axis=1))


class _Priced(NamedTuple):
    """Some solutions of `rows`, and `which` row each is of.

    One that is no use scores infinity. Its `promise` stays finite: the lower, the nearer to a useful one.
    """

    rows: _Rows
    which: Indices
    amounts: list[Amounts]
    cost: Amounts
    score: Amounts
    promise: Amounts


@cache
def _fillings(spins: tuple[bool, ...], room: int, size: int) -> dict[Chain, Indices]:
    """Each way to fill `size` slots, with at most `room` advances and wheels. `spins` marks gaps after a reform."""
    slots = [4 * gap + kind for gap, spin in enumerate(spins) for kind in KINDS if spin or kind != SPIN]
    found: list[tuple[int, ...]] = [()]
    for _ in range(size):
        found = [
            (*filled, slot)
            for filled, slot in product(found, slots)
            if not filled or slot // 4 > filled[-1] // 4 or (slot // 4 == filled[-1] // 4 and slot % 4 != SPIN)
            if slot not in filled[-1:]
        ]
    by_chain: dict[Chain, list[tuple[int, ...]]] = {}
    for filled in found:
        kinds = [slot % 4 for slot in filled]
        # Two advances can reach whatever three can, for no more.
        if size - kinds.count(SPIN) <= room and kinds.count(AHEAD) <= 2:
            by_chain.setdefault(tuple(kind != AHEAD for kind in kinds), []).append(filled)
    return {chain: np.array(each, np.intp).reshape(len(each), size).T for chain, each in by_chain.items()}


class WayFinder:
    """The ways open to a unit with one frontage, wherever it stands. `complete` says that none was left out."""

    def __init__(self, unit: Block, goal: Destination, world: World, scope: Scope) -> None:
        self.world, self.allowance, self.thorough = world, scope.allowance, scope.thorough
        self.drills = every = Drills(unit, goal, world, scope)
        self.complete, self.costs, self.lengths = every.complete, every.costs, every.lengths
        self.slack = NEAR + math.radians(ALIGNED) * unit.width
        self.ends, self.facings = every.places[-1], every.facings[-1]
        gaps, (centres, *pivots), widths = len(every.places), every.landmarks, every.widths
        # For each slot of each drill, the point that it swings round or the way that it slides.
        self.axes = np.stack([centres, 1j * every.spins, *pivots], axis=1).reshape(4 * gaps, -1)
        self.widths = np.stack([0 * widths, 0 * widths, widths, widths], axis=1).reshape(4 * gaps, -1)
        self.narrowest, self.reforms = widths.min(axis=0), every.reforms.any(axis=0)
        strange = (abs(every.frontages - unit.frontage) * (np.arange(gaps)[:, None] <= self.lengths)).sum(axis=0)
        self.fuss = _FUSS * (self.lengths + np.log1p(strange) / 20)
        self.families = self._families(scope)

    def _families(self, scope: Scope) -> dict[tuple[tuple[bool, ...], int], Indices]:
        """The drills that have the same gaps after a reform, and the same room for advances and wheels."""
        lengths, spins = self.lengths, self.drills.reforms
        room = np.where(self.reforms, LONGEST_WITH_REFORM - lengths + (not scope.thorough), 3 + (lengths <= 2))
        room[self.costs > scope.allowance - TOLERANCE] = 0
        kind = (2 ** np.arange(len(spins)) @ spins * len(spins) + lengths) * 5 + room
        return {
            (tuple(spins[: lengths[first] + 1, first].tolist()), int(room[first])): np.flatnonzero(kind == kind[first])
            for first in np.sort(np.unique(kind, return_index=True)[1])
        }

    def ways(self, start: Block, goal: Destination, ceiling: float = math.inf, *, exact: bool = False) -> Iterator[Way]:
        """Those with a closed form that cost less than `ceiling`, cheapest first. They may miss by a hair."""
        aim = _Pointed(self, start, goal, ceiling, TOLERANCE if exact else NEAR)
        every = (each for size in range(aim.fixed + 1) for each in aim.rows(size) if aim.settles(each.chain))
        return aim.in_order([priced for rows in every if (priced := aim.solve(rows))])

    def sampled_ways(self, start: Block, goal: Destination, ceiling: float) -> Iterator[Way]:
        """Those with one more advance or wheel than the goal fixes."""
        aim = _Pointed(self, start, goal, ceiling, TOLERANCE)
        found: list[_Priced] = []
        for rows in aim.rows(aim.fixed + 1):
            if aim.settles(rows.chain[1:]):
                # Advances and wheels alone are few, and what a march or a detour is made of: sample those finely.
                alone = self.lengths[rows.drills] == 0
                found += aim.sample(rows.only(np.flatnonzero(alone)), 48)
                found += aim.sample(rows.only(np.flatnonzero(~alone)), 12)
        return aim.in_order(found)


class _Pointed:
    """A finder pointed at a goal, as seen from where the unit stands."""

    def __init__(self, finder: WayFinder, start: Block, goal: Destination, ceiling: float, near: float) -> None:
        self.all, self.start, self.near, self.world = finder, start, near, finder.world
        self.ceiling = min(ceiling, finder.allowance + finder.slack)
        self.target = None if goal.at is None else (goal.at - start.at) / start.spin
        self.turns = None if goal.facing is None else np.radians(finder.facings + start.facing - goal.facing)
        self.fixed = 2 * (self.target is not None) + (self.turns is not None)
        self.least, self.worth = self._least_costs(), goal.worth(start)
        cheap = self.least < self.ceiling
        families = ((family, members[cheap[members]]) for family, members in finder.families.items())
        self.hopeful = [(family, members) for family, members in families if len(members)]

    def settles(self, chain: Chain) -> bool:
        return is_determined(chain, self.target is not None, self.turns is not None)

    def _least_costs(self) -> Amounts:
        """What each drill must cost at least."""
        every, needed = self.all, np.zeros(len(self.all.drills))
        if self.target is not None:
            needed = np.maximum(needed, (abs(self.target - every.ends) - NEAR) / every.drills.speeds)
        if self.turns is not None:
            angle = abs((self.turns + np.pi) % (2 * np.pi) - np.pi) - math.radians(ALIGNED)
            needed = np.maximum(needed, wheel_price(every.narrowest, angle, self.world, np.sin))
        return every.costs + np.where(every.reforms, 0, needed)

    def rows(self, size: int) -> Iterator[_Rows]:
        parts: dict[Chain, list[tuple[Indices, Indices]]] = {}
        for (spins, room), hopeful in self.hopeful:
            fillings = _fillings(spins, room, size) if size <= room + sum(spins) else {}
            each = sum(slots.shape[1] for slots in fillings.values())
            most = MOST_ROWS // max(each, 1) // (1 if size <= self.fixed else 20)
            chosen = hopeful
            if fillings and len(hopeful) > most:
                chosen = hopeful[np.argsort(self.least[hopeful], kind="stable")[:most]]
                self.all.complete &= size > self.fixed
            for chain, slots in fillings.items():
                tiled = slots[:, None].repeat(len(chosen), axis=1).reshape(size, len(chosen) * slots.shape[1])
                parts.setdefault(chain, []).append((chosen.repeat(slots.shape[1]), tiled))
        for chain, some in parts.items():
            who, filled = zip(*some, strict=True)
            yield _Rows(chain, np.concatenate(who), np.concatenate(filled, axis=1))

    def solve(self, rows: _Rows, first: Amounts | None = None) -> _Priced | None:
        """`first` gives the first joint's amount, as a length or as radians in the wheel's own direction."""
        who = rows.drills
        cells = rows.slots * len(self.all.drills) + who
        joints = list(map(Joint, rows.chain, self.all.axes.take(cells)))
        target: Points | None = None if self.target is None else np.full(len(who), self.target)
        turn = None if self.turns is None else self.turns[who]
        if first is not None:
            first, joint = first * _SENSES[rows.slots[0] & 3], joints.pop(0)
            target = None if target is None else joint.move(target, -first)
            turn = turn - first if turn is not None and joint.swings else turn
        amounts, miss, askew = solve(joints, self.all.ends[who], target, turn)
        # A sample that misses may still lead to one that does not.
        possible = self._arrives(miss, askew) if first is None else miss < np.inf
        for joint, amount in zip(joints, amounts, strict=True):
            if not joint.swings:
                possible &= amount > 0
        if not len(kept := np.flatnonzero(possible)):
            return None
        which = kept % len(who)
        amounts = [*([] if first is None else [first[which]]), *(each.take(kept) for each in amounts)]
        return self._price(rows, which, Solution(amounts, miss.take(kept), askew.take(kept)))

    def _arrives(self, miss: Amounts, askew: Amounts) -> Mask:
        return (miss < self.near) & (askew < math.radians(ALIGNED) * self.near / NEAR)

    def _price(self, rows: _Rows, which: Indices, solution: Solution) -> _Priced:
        who, half = rows.drills[which], math.radians(WIDEST_WHEEL)
        manoeuvring, advancing, amounts = self.all.costs[who], np.zeros(len(who)), []
        with np.errstate(invalid="ignore"):
            for swings, slots, given in zip(rows.chain, rows.slots.take(which, axis=1), solution.amounts, strict=True):
                amount = given
                if swings:
                    amount = given * _SENSES[slots & 3]
                    amount -= np.floor(amount / math.tau) * math.tau
                    width, first = self.all.widths.take(slots * len(self.all.drills) + who), np.minimum(amount, half)
                    wheels = (wheel_price(width, each, self.world, np.sin) for each in (first, amount - first))
                    manoeuvring = manoeuvring + np.add(*wheels)
                else:
                    advancing = advancing + amount
                amounts.append(amount)
            cost = manoeuvring + advancing
            lack = np.maximum(lack_of(self.all.allowance, manoeuvring, advancing, self.world), 0)
            usable = (cost < self.ceiling) & (lack < (self.all.slack if self.near == NEAR else NEAR / 10))
            usable &= self._arrives(solution.miss, solution.askew)
            score = (
                np.maximum(cost, self.worth + _FUSS * cost / 1e4)
                + solution.miss
                + solution.askew * self.start.width
                + self.all.fuss[who]
                + _FUSS * len(amounts)
            )
            promise = score + _PENALTY * (lack + solution.miss)
        return _Priced(rows, which, amounts, cost, np.where(usable, score + lack, np.inf), promise)

    def sample(self, rows: _Rows, points: int) -> list[_Priced]:
        """Tries some amounts for each row's first joint, then closes in on the best few."""
        if not len(rows.drills):
            return []
        points = max(3, min(points, SAMPLES // len(rows.drills)))
        most = self.ceiling - self.all.costs[rows.drills]
        if rows.chain[0]:
            share = most / np.maximum(self.all.widths[rows.slots[0], rows.drills], TOLERANCE)
            # No wheel is cheaper than its chord.
            most = np.where(share < 2, 2 * np.arcsin(np.minimum(share / 2, 1)), math.tau)
        step = most / points
        firsts = step[:, None] * (np.arange(points) + 0.5)
        found: list[_Priced] = []
        for zoom in range(5):
            samples = rows.only(np.arange(len(step)).repeat(firsts.shape[1]))
            if not (tried := self.solve(samples, firsts.ravel())):
                break
            scores = np.full(firsts.shape, np.inf)
            np.fmin.at(scores.reshape(-1), tried.which, tried.promise)
            found = [*found[:1], tried]
            best = np.argsort(scores.min(axis=1), kind="stable")[:6]
            # The closer the samples, the less there is to gain between them.
            best = best[scores.min(axis=1)[best] < self.ceiling + _PENALTY * self.all.allowance / points / 3**zoom]
            if not len(best):
                break
            rows, step = rows.only(best), step[best] / 6
            firsts = abs(firsts[best, scores[best].argmin(axis=1), None] + step[:, None] * np.arange(-6, 7))
        return found

    def in_order(self, found: Sequence[_Priced]) -> Iterator[Way]:
        return heapq.merge(*map(self._usable, found), key=lambda way: way.score)

    def _usable(self, priced: _Priced) -> Iterator[Way]:
        rows, which, amounts, cost, score, _ = priced
        usable = np.flatnonzero(score < np.inf)
        for at in usable[np.argsort(score[usable], kind="stable")]:
            filled = list(zip(rows.slots[:, which[at]].tolist(), [float(each[at]) for each in amounts], strict=True))
            drill = self.all.drills[rows.drills[which[at]]]
            yield Way(float(score[at]), float(cost[at]), list(_orders(drill, filled, self.start.facing)))


def _orders(drill: Drill, filled: Sequence[tuple[int, float]], facing: float) -> Iterator[Order]:
    for gap, manoeuvre in enumerate((None, *drill.orders)):
        here = [(slot % 4, amount) for slot, amount in filled if slot // 4 == gap]
        if isinstance(manoeuvre, Reform):
            facing -= sum(math.degrees(amount) for kind, amount in here if kind == SPIN)
            yield Reform(manoeuvre.frontage, bearing(facing))
        elif manoeuvre:
            facing += manoeuvre.angle if isinstance(manoeuvre, SpotTurn) else 0
            yield manoeuvre
        for kind, amount in here:
            if kind == AHEAD:
                yield Advance(amount)
            elif kind != SPIN:
                angle, sense = math.degrees(amount), 1 if kind == RIGHT else -1
                facing += sense * angle
                yield Wheel(sense * min(angle, WIDEST_WHEEL))
                if angle > WIDEST_WHEEL:
                    yield Wheel(sense * (angle - WIDEST_WHEEL))
