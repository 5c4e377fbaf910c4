"""Every way to a goal on open ground: each drill, with advances and wheels in each of its gaps.

A goal fixes up to three numbers, so as many advances and wheels have a closed form. With one more, the first is
sampled and the best samples are refined.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from arbitro.games.whfb.blocks import Block, bearing
from arbitro.games.whfb.manoeuvres import WIDEST_WHEEL, pivot, wheel_price
from arbitro.games.whfb.moves import lack_of
from arbitro.games.whfb.orders import Advance, Order, Reform, Turn, Wheel
from arbitro.games.whfb.planning.drills import LONGEST_WITH_REFORM, Drill, Scope, drills
from arbitro.games.whfb.planning.goals import ALIGNED, NEAR, Goal
from arbitro.games.whfb.scene import Scene
from arbitro.geometry.linkages import Amounts, Joint, Solution, is_determined, solve
from arbitro.geometry.points import Indices, Mask, Points
from arbitro.geometry.shapes import TOLERANCE

# What can go in each gap of a drill. Slot `4 * gap + kind` names one. SPIN is the new facing of a reform.
SPIN, AHEAD, LEFT, RIGHT = KINDS = range(4)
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


class _Rows(NamedTuple):
    """Drills with their slots filled, all with one kind of chain."""

    chain: Chain
    drills: Indices
    slots: Indices

    def only(self, which: Indices | Mask) -> "_Rows":
        return _Rows(self.chain, self.drills[which], self.slots[which])


class _Priced(NamedTuple):
    """A way that is no use scores infinity. Its `promise` stays finite: the lower, the nearer to a useful one."""

    rows: _Rows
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
    return {chain: np.array(each, np.intp).reshape(len(each), size) for chain, each in by_chain.items()}


def _axes(unit: Block, frontages: Indices, places: Points, facings: Amounts) -> Points:
    """For each slot of each drill, the point that it swings round or the way that it slides."""
    different, which = np.unique(frontages.ravel(), return_inverse=True)
    blocks = [Block(unit.troops, frontage, 0j, 0.0) for frontage in different.tolist()]
    own = np.array([(each.rectangle.centre, 1j, pivot(each, False), pivot(each, True)) for each in blocks])
    turned = own.reshape(-1, 4)[which] * np.exp(-1j * np.radians(facings.reshape(-1, 1)))
    return np.asarray(turned + places.reshape(-1, 1) * (np.arange(4) != AHEAD)).reshape(-1, 4 * places.shape[1])


class Repertoire:
    """The ways open to a unit with one frontage, wherever it stands. `complete` says that none was left out."""

    def __init__(self, unit: Block, goal: Goal, scene: Scene, scope: Scope) -> None:
        self.scene, self.allowance = scene, scope.allowance
        self.drills, self.complete = drills(unit._replace(at=0j, facing=0.0), goal, scene, scope)
        self.slack = NEAR + math.radians(ALIGNED) * unit.width
        gaps = max((len(each.blocks) for each in self.drills), default=1)
        # A row for each drill, and a column for each gap. Short ones repeat their last.
        blocks = [block for each in self.drills for block in (*each.blocks, *each.blocks[-1:] * gaps)[:gaps]]
        frontages = np.array([block.frontage for block in blocks], np.intp).reshape(-1, gaps)
        places = np.array([block.at for block in blocks], np.complex128).reshape(-1, gaps)
        facings = np.array([block.facing for block in blocks]).reshape(-1, gaps)
        self.axes = _axes(unit, frontages, places, facings)
        self.widths = np.kron(frontages * unit.troops.base_width, [0, 0, 1, 1])
        self.costs = np.array([each.cost for each in self.drills])
        self.ends, self.facings = places[:, -1], facings[:, -1]
        self.lengths = np.array([len(each.orders) for each in self.drills], np.intp)
        strange = (abs(frontages - unit.frontage) * (np.arange(gaps) <= self.lengths[:, None])).sum(axis=1)
        self.fuss = _FUSS * (self.lengths + np.log1p(strange) / 20)
        families: dict[tuple[tuple[bool, ...], int], list[int]] = {}
        for at, each in enumerate(self.drills):
            spins = (False, *[isinstance(order, Reform) for order in each.orders])
            families.setdefault((spins, self._room(each, scope)), []).append(at)
        self.families = {family: np.array(members) for family, members in families.items()}

    @staticmethod
    def _room(drill: Drill, scope: Scope) -> int:
        """How many advances and wheels to try with a drill."""
        if drill.cost > scope.allowance - TOLERANCE:
            return 0
        if drill.reforms:
            return LONGEST_WITH_REFORM - len(drill.orders) + (not scope.thorough)
        return 4 if len(drill.orders) <= 2 else 3

    def ways(self, start: Block, goal: Goal, ceiling: float = math.inf, *, exact: bool = False) -> Iterator[Way]:
        """Those with a closed form that cost less than `ceiling`, cheapest first. They may miss by a hair."""
        aim = _Aim(self, start, goal, ceiling, TOLERANCE if exact else NEAR)
        rows = (each for size in range(aim.fixed + 1) for each in aim.rows(size) if aim.settles(each.chain))
        return aim.in_order([priced for each in rows for priced in aim.solve(each)])

    def sampled_ways(self, start: Block, goal: Goal, ceiling: float) -> Iterator[Way]:
        """Those with one more advance or wheel than the goal fixes."""
        aim = _Aim(self, start, goal, ceiling, TOLERANCE)
        found: list[_Priced] = []
        for rows in aim.rows(aim.fixed + 1):
            if aim.settles(rows.chain[1:]):
                # Advances and wheels alone are few, and what a march or a detour is made of: sample those finely.
                alone = self.lengths[rows.drills] == 0
                found += aim.sample(rows.only(alone), 48) + aim.sample(rows.only(~alone), 12)
        return aim.in_order(found)


class _Aim:
    """A repertoire pointed at a goal, as seen from where the unit stands."""

    def __init__(self, repertoire: Repertoire, start: Block, goal: Goal, ceiling: float, near: float) -> None:
        self.all, self.start, self.near, self.scene = repertoire, start, near, repertoire.scene
        self.ceiling = min(ceiling, repertoire.allowance + repertoire.slack)
        self.target = None if goal.at is None else (goal.at - start.at) / start.spin
        self.turns = None if goal.facing is None else np.radians(repertoire.facings + start.facing - goal.facing)
        self.fixed = 2 * (self.target is not None) + (self.turns is not None)
        self.least = self._least_costs()

    def settles(self, chain: Chain) -> bool:
        return is_determined(chain, self.target is not None, self.turns is not None)

    def _least_costs(self) -> Amounts:
        """What each drill must cost at least. A wheel can carry a far point faster than it is paid for."""
        every, needed = self.all, np.zeros(len(self.all.drills))
        for (spins, _), members in every.families.items():
            if not any(spins):
                wheels = np.flatnonzero(np.arange(4 * len(spins)) % 4 >= LEFT)
                axes, widths = every.axes[np.ix_(members, wheels)], every.widths[np.ix_(members, wheels)]
                if self.target is not None:
                    speed = (abs(axes - every.ends[members, None]) / widths).max(axis=1, initial=1)
                    needed[members] = (abs(self.target - every.ends[members]) - NEAR) / speed
                if self.turns is not None:
                    angle = abs((self.turns[members] + np.pi) % (2 * np.pi) - np.pi) - math.radians(ALIGNED)
                    turning = wheel_price(widths.min(axis=1), angle, self.scene, np.sin)
                    needed[members] = np.maximum(needed[members], turning)
        least: Amounts = every.costs + np.maximum(needed, 0)
        return least

    def rows(self, size: int) -> Iterator[_Rows]:
        parts: dict[Chain, list[tuple[Indices, Indices]]] = {}
        for (spins, room), members in self.all.families.items():
            hopeful = members[self.least[members] < self.ceiling]
            fillings = _fillings(spins, room, size) if len(hopeful) and size <= room + sum(spins) else {}
            most = MOST_ROWS // max(sum(map(len, fillings.values())), 1) // (1 if size <= self.fixed else 20)
            if fillings and len(hopeful) > most:
                hopeful = hopeful[np.argsort(self.least[hopeful], kind="stable")[:most]]
                self.all.complete &= size > self.fixed
            for chain, slots in fillings.items():
                parts.setdefault(chain, []).append((hopeful.repeat(len(slots)), np.tile(slots, (len(hopeful), 1))))
        for chain, each in parts.items():
            yield _Rows(chain, np.concatenate([who for who, _ in each]), np.concatenate([slots for _, slots in each]))

    def solve(self, rows: _Rows, first: Amounts | None = None) -> list[_Priced]:
        """`first` gives the first joint's amount, as a length or as radians in the wheel's own direction."""
        who = rows.drills
        self.scene.work.spend(60 + 30 * len(rows.chain) + len(who) * len(rows.chain) / 4)
        axes = self.all.axes[who[:, None], rows.slots]
        joints = [Joint(swings, axes[:, at]) for at, swings in enumerate(rows.chain)]
        target: Points | None = None if self.target is None else np.full(len(who), self.target)
        turn = None if self.turns is None else self.turns[who]
        senses = np.where(rows.slots % 4 == RIGHT, -1.0, 1.0)
        given = []
        if first is not None:
            given, joint = [first * senses[:, 0]], joints.pop(0)
            target = None if target is None else joint.move(target, -given[0])
            turn = turn - given[0] if turn is not None and joint.swings else turn
        solutions = solve(joints, self.all.ends[who], target, turn)
        return [self._price(rows, each._replace(amounts=given + each.amounts), senses) for each in solutions]

    def _price(self, rows: _Rows, solution: Solution, senses: Amounts) -> _Priced:
        who, half = rows.drills, math.radians(WIDEST_WHEEL)
        forwards = np.full(len(who), True)
        manoeuvring, advancing, amounts = self.all.costs[who], np.zeros(len(who)), []
        with np.errstate(invalid="ignore"):
            for at, amount in enumerate(solution.amounts):
                if rows.chain[at]:
                    amount = amount * senses[:, at]
                    amount -= np.floor(amount / math.tau) * math.tau
                    width, first = self.all.widths[who, rows.slots[:, at]], np.minimum(amount, half)
                    wheels = (wheel_price(width, each, self.scene, np.sin) for each in (first, amount - first))
                    manoeuvring = manoeuvring + sum(wheels)
                else:
                    forwards &= amount > 0
                    advancing = advancing + amount
                amounts.append(amount)
            cost = manoeuvring + advancing
            lack = np.maximum(lack_of(self.all.allowance, manoeuvring, advancing, self.scene), 0)
            usable = forwards & (cost < self.ceiling) & (lack < (self.all.slack if self.near == NEAR else NEAR / 10))
            usable &= (solution.miss < self.near) & (solution.askew < math.radians(ALIGNED) * self.near / NEAR)
            score = cost + solution.miss + solution.askew * self.start.width + self.all.fuss[who] + _FUSS * len(amounts)
            promise = np.where(forwards & (score < np.inf), score + _PENALTY * (lack + solution.miss), np.inf)
        return _Priced(rows, amounts, cost, np.where(usable, score + lack, np.inf), promise)

    def sample(self, rows: _Rows, points: int) -> list[_Priced]:
        """Tries some amounts for each row's first joint, then closes in on the best few."""
        if not len(rows.drills):
            return []
        points = max(3, min(points, SAMPLES // len(rows.drills)))
        most = self.ceiling - self.all.costs[rows.drills]
        if rows.chain[0]:
            share = most / np.maximum(self.all.widths[rows.drills, rows.slots[:, 0]], TOLERANCE)
            # No wheel is cheaper than its chord.
            most = np.where(share < 2, 2 * np.arcsin(np.minimum(share / 2, 1)), math.tau)
        step = most / points
        firsts = step[:, None] * (np.arange(points) + 0.5)
        found: list[_Priced] = []
        for zoom in range(5):
            tried = self.solve(rows.only(np.arange(len(step)).repeat(firsts.shape[1])), firsts.ravel())
            scores = np.minimum.reduce([each.promise for each in tried]).reshape(firsts.shape)
            found = [*found[: len(tried)], *tried]
            best = np.argsort(scores.min(axis=1), kind="stable")[:6]
            # The closer the samples, the less there is to gain between them.
            best = best[scores.min(axis=1)[best] < self.ceiling + _PENALTY * self.all.allowance / points / 3**zoom]
            if not len(best):
                break
            rows, step = rows.only(best), step[best] / 6
            firsts = abs(firsts[best, scores[best].argmin(axis=1), None] + step[:, None] * np.arange(-6, 7))
        return found

    def in_order(self, found: Sequence[_Priced]) -> Iterator[Way]:
        def ranked(number: int, score: Amounts) -> Iterator[tuple[float, int, int]]:
            usable = np.flatnonzero(score < np.inf)
            return ((score[row], number, row) for row in usable[np.argsort(score[usable], kind="stable")])

        for score, number, row in heapq.merge(*(ranked(number, each.score) for number, each in enumerate(found))):
            rows, amounts, cost, *_ = found[number]
            filled = [(int(slot), float(each[row])) for slot, each in zip(rows.slots[row], amounts, strict=True)]
            drill = self.all.drills[rows.drills[row]]
            yield Way(float(score), float(cost[row]), list(_orders(drill, filled, self.start.facing)))


def _orders(drill: Drill, filled: Sequence[tuple[int, float]], facing: float) -> Iterator[Order]:
    for gap, manoeuvre in enumerate((None, *drill.orders)):
        here = [(slot % 4, amount) for slot, amount in filled if slot // 4 == gap]
        if isinstance(manoeuvre, Reform):
            facing -= sum(math.degrees(amount) for kind, amount in here if kind == SPIN)
            yield Reform(manoeuvre.frontage, bearing(facing))
        elif manoeuvre:
            facing += manoeuvre.angle if isinstance(manoeuvre, Turn) else 0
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
