"""The search for a charge's orders: an advance, a wheel, and an advance until it touches.

For each of some first advances, all the wheels are priced at once, and the search closes in on the best. Offsets at
which one more model just touches are solved for, since sampling would miss them, and so are the ways through tight
gaps. The checker judges what is found.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from arbitro.games.whfb.rules.blocks import Block, swerve
from arbitro.games.whfb.rules.charges.arrival import ChargeMove, arrive, first_touch, leader, own_stretch, wheel_of
from arbitro.games.whfb.rules.charges.charge import Way
from arbitro.games.whfb.rules.charges.contact import abreast
from arbitro.games.whfb.rules.charges.zones import face
from arbitro.games.whfb.rules.ground import GOING, Stretch
from arbitro.games.whfb.rules.manoeuvres import OBSTACLE_COST, WIDEST_WHEEL, carry_out, pivot, wheel_price
from arbitro.games.whfb.rules.moves import lack_of
from arbitro.games.whfb.rules.orders import Advance, Order, Pivot
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.points import Lengths, Points
from arbitro.geometry.shapes import PLACES, TOLERANCE
from arbitro.geometry.slides import Outlines, covered, narrows
from arbitro.geometry.sweeps import Box, Shape, Slide, Span, joined, overlaps
from arbitro.geometry.work import WORK

# How many first advances are tried within the allowance and beyond it, and how many wheels after each.
LEADS = 20
FAR_LEADS = 6
WHEELS = 21
# Closing in: how many times on the first advance and on the wheel, and from how many of the best first advances.
LEAD_PASSES = 5
WHEEL_PASSES = 3
KEPT = 8
MOST_CHECKED = 12
# A gap is tight up to this many times the unit's width.
TIGHT = 1.1
# How good an arrival is. One that is flush and within its share of the side adds its models in contact.
CRAMPED, FLUSH = 0, 1


class Fan(NamedTuple):
    """The wheels to one `hand` (1 is clockwise) after one first advance that may lead to the side, in radians."""

    lead: float
    hand: int
    begun: ChargeMove
    pivot: complex
    least: float
    most: float
    # What slows the wheel, as fractions of the `whole` angle.
    slowed: tuple[Stretch, ...]
    whole: float


class Approaches:
    """The ways from a unit to one side of its target, on a table made by `charging`."""

    def __init__(self, block: Block, target: Block, side: str, world: World, fellows: Sequence[Block] = ()) -> None:
        self.block, self.target, self.side, self.world = block, target, side, world
        self.mover = mover = leader(block, target)
        self.begun, self.edge, self.wheel = ChargeMove.begin(mover, world), face(target, side), wheel_of(block)
        self.share = own_stretch(mover, fellows, self.edge)
        self.cramped = self._cramped()
        self.fan = cache(self._fan)
        # The offsets at which the merit may change.
        steps = np.arange(mover.frontage + 1) * mover.troops.base_width
        ends = [end for span in (*self.cramped, self.share) for end in span if math.isfinite(end)]
        self.marks = np.unique([*-steps, *(self.edge.length - steps), *ends]).clip(-mover.width, self.edge.length)

        furthest = max(abs(corner - mover.at) for corner in target.rectangle.corners) + mover.width
        ahead = carry_out(mover, Advance(furthest), self.begun.world, first=True)
        self.longest = 0.0 if world.wheels_first else furthest * (ahead.stopped.fraction if ahead.stopped else 1)
        near = min(self.longest, self.begun.allowance)
        self.leads = np.unique([*np.linspace(0, near, LEADS + 1), *np.linspace(near, self.longest, FAR_LEADS + 1)])

    def merit(self, offset: Any) -> Any:
        mover, (least, most) = self.mover, self.share
        models = abreast(offset, mover.frontage, mover.troops.base_width, self.edge.length)
        merit = FLUSH + models * ((least - TOLERANCE / 2 <= offset) & (offset <= most + TOLERANCE / 2))
        for start, end in self.cramped:
            merit = np.where((start + TOLERANCE / 2 < offset) & (offset < end - TOLERANCE / 2), CRAMPED, merit)
        return merit

    def merit_of(self, way: Way) -> int:
        end = way.move.end
        offset = first_touch(self.edge, end.width, end.at, end.spin)[1]
        return CRAMPED if way.arrival.cramped_by else max(int(self.merit(offset)), FLUSH)

    def _cramped(self) -> list[tuple[float, float]]:
        """The offsets at which there is no room to stand flush, found by sliding the unit along the side."""
        assert self.world.ground
        width = self.mover.width
        first, slide = -width - 1, Slide(self.edge.length + width + 2)
        spans: list[Span] = []
        for origin, spin, left, right, back, front in self.edge.flush(self.mover, first).footprint:
            box = Box(origin, spin * -1j, -front, -back, left, right)
            for piece, shape in self.world.ground.solids_near(slide.bound(box)[0]):
                spans += overlaps(box, slide, shape) if piece.block != self.target else ()
        return [(first + start * slide.distance, first + end * slide.distance) for start, end in joined(spans)]

    def _marks_of(self, merit: int) -> Lengths:
        """The offsets at which an arrival just has that merit."""
        beside = np.minimum(*(self.merit(self.marks + aside * TOLERANCE) for aside in (-3, 3)))
        return np.asarray(self.marks[(self.merit(self.marks) >= merit) & (beside < merit)])

    def _fan(self, lead: float, hand: int) -> Fan | None:
        lead, half = round(float(lead), PLACES), self.mover.width / 2
        there = self.mover._replace(at=self.mover.point(0, lead))
        centre = there.rectangle.centre if self.wheel is Pivot else pivot(there, hand > 0)
        inner = half if self.wheel is Pivot else 0.0
        # Each end of the side, with the wheel's way as the positive angle from straight ahead.
        ends = [(self.edge.origin + self.edge.spin * end - centre) / (1j * there.spin) for end in (0, self.edge.length)]
        middle = sum(ends) or 1
        angles = [(-hand * (cmath.phase(middle) + cmath.phase(end / middle)), abs(end) + 1e-12) for end in ends]
        least = max(min(angle - math.asin(min(inner / far, 1)) for angle, far in angles), 0)
        whole = max(angle + math.asin(min((2 * half - inner) / far, 1)) for angle, far in angles)
        whole = min(whole, math.radians(WIDEST_WHEEL))
        if whole < max(least, 1e-9):
            return None
        begun = self.begun.then(Advance(lead)) if lead else self.begun
        leg = carry_out(begun.end, self.wheel(hand * math.degrees(whole)), begun.world, first=not lead)
        most = whole * (leg.stopped.fraction if leg.stopped else 1)
        if begun.faults or most < max(least, 1e-9):
            return None
        return Fan(lead, hand, begun, centre, least, most, leg.slowed, whole)

    def _wheeled(self, fans: Sequence[Fan], angles: Lengths) -> tuple[Points, Points, Lengths, Lengths]:
        """After each wheel of each fan: the position, the spin, how far it is to the touch, and the offset."""
        WORK.spend(150 + angles.size / 5)
        at, centre, hand = np.array([(fan.begun.end.at, fan.pivot, fan.hand) for fan in fans]).T[:, :, None]
        turn = np.exp(-1j * hand * angles)
        at, spin = centre + (at - centre) * turn, self.mover.spin * turn
        return at, spin, *first_touch(self.edge, self.mover.width, at, spin)

    def _with_marks(self, fans: Sequence[Fan], angles: Lengths, marks: Lengths) -> Lengths:
        """The same wheels and, between each two, the one that arrives at a mark or else the one halfway."""
        low, high = angles[:, :-1], angles[:, 1:]
        between = (low + high) / 2
        offsets = self._wheeled(fans, angles)[3]
        passed = np.searchsorted(marks, offsets)
        if (crosses := passed[:, :-1] != passed[:, 1:]).any():
            mark = marks[np.minimum(passed[:, :-1], passed[:, 1:]).clip(max=len(marks) - 1)]
            under, over = offsets[:, :-1] - mark, offsets[:, 1:] - mark
            for _ in range(12):
                gain = np.where(crosses & (over != under), over - under, np.inf)
                root = high - over * (high - low) / gain
                miss = self._wheeled(fans, root)[3] - mark
                if abs(miss[crosses]).max() < TOLERANCE / 50:
                    break
                # The Illinois method: an end that is kept counts for half, so that it cannot hold the search back.
                turned = miss * over < 0
                low, under, high, over = np.where(turned, high, low), np.where(turned, over, under / 2), root, miss
            between = np.where(crosses, root, between)
        return np.sort(np.concatenate([angles, between], axis=1))

    def _lacks(self, fans: Sequence[Fan], angles: Lengths, merit: int) -> Lengths:
        """What each wheel would overspend, or infinity if it does not arrive with that merit."""
        at, spin, distance, offset = self._wheeled(fans, angles)
        good = np.isfinite(distance) & (self.merit(offset) >= merit)
        manoeuvring, advancing = np.array([(fan.begun.manoeuvring, fan.begun.advancing) for fan in fans]).T[:, :, None]
        wheeling = wheel_price(self.mover.width * (self.wheel is not Pivot), angles, self.world, np.sin)
        for row, fan in enumerate(fans):
            done = np.maximum(angles[row] / fan.whole, 1e-12)
            extra = [(GOING[piece.kind] - 1) * (done.clip(start, end) - start) for start, end, piece in fan.slowed]
            wheeling[row] *= 1 + sum(extra) / done
        lacks = np.full(angles.shape, np.inf)
        if good.any():
            toll, ahead = self._final_advances(at[good], spin[good], distance[good])
            spent = (manoeuvring + wheeling)[good] + toll, (advancing + 0 * angles)[good] + ahead
            lacks[good] = lack_of(self.begun.allowance, *spent, self.world)
        return lacks

    def _final_advances(self, at: Points, spin: Points, distance: Lengths) -> tuple[Lengths, Lengths]:
        """What each pays for obstacles, which is infinite if it is blocked, and for the distance."""
        shapes, whole = self._shapes_along(at, spin, distance), self.mover.rectangle
        toll, ahead = np.zeros(len(at)), distance.copy()
        if solid := Outlines([shape for kind, shape in shapes if kind not in (*GOING, "obstacle")]):
            toll[solid.first_meeting(whole, at, spin) < distance - TOLERANCE / 2] = np.inf
        for obstacle in (Outlines([shape]) for kind, shape in shapes if kind == "obstacle"):
            toll += (obstacle.first_meeting(whole, at, spin) < distance) * OBSTACLE_COST * self.mover.troops.move
        # Each going adds what it costs over the next best, wherever it or a worse one lies.
        spans, worse = [], sorted(GOING.items(), key=lambda each: -each[1])
        for (going, times), (_, fewer) in zip(worse, [*worse[1:], ("", 1)], strict=True):
            if ground := Outlines([shape for kind, shape in shapes if kind == going]):
                spans += [ground.spans(box, at, spin) for box in self.mover.footprint]
            ahead += (times - fewer) * covered(spans, distance) if spans else 0
        return toll, ahead

    def _shapes_along(self, at: Points, spin: Points, distance: Lengths) -> list[tuple[str, Shape]]:
        ground, whole = self.world.ground, self.mover.rectangle
        assert ground
        corners = [at + spin * (corner + 1j * distance * (not corner.imag)) for corner in whole.own_corners]
        own = self.edge.own(np.concatenate(corners))
        swept = Box(self.edge.origin, self.edge.spin, own.real.min(), own.real.max(), own.imag.min(), own.imag.max())
        return [(piece.kind, shape) for piece, shape in ground.shapes_near(swept) if piece.block != self.target]

    def _best_wheels(self, fans: Sequence[Fan], merit: int, slack: float) -> list[tuple[float, Fan, float]]:
        """The least lack in each of the best fans, with its wheel. None if the first look lacks more than `slack`."""
        if not fans:
            return []
        marks, flush = self._marks_of(merit), math.radians(swerve(self.mover.facing, self.edge.facing))
        low, high, square = np.array([(fan.least, fan.most, fan.hand * flush) for fan in fans]).T
        best, count = square.clip(low, high), WHEELS
        for _ in range(WHEEL_PASSES + 1):
            angles = np.sort(np.column_stack([np.linspace(low, high, count, axis=1), best]))
            angles = self._with_marks(fans, angles, marks)
            lacks = self._lacks(fans, angles, merit)
            least = lacks.min(axis=1)
            rows = [row for row in np.argsort(least, kind="stable")[:KEPT] if least[row] < slack]
            if not rows:
                return []
            fans, best, step = [fans[row] for row in rows], angles[rows, lacks[rows].argmin(axis=1)], (high - low)[rows]
            step, count = step / (count - 1) / 2, WHEELS // 2
            low, high = np.maximum(best - step, [fan.least for fan in fans]), best + step
            high = np.minimum(high, [fan.most for fan in fans])
        # Of equal ways, the one that wheels soonest.
        return [(lack + 1e-7 * fan.lead, fan, angle) for lack, fan, angle in zip(least[rows], fans, best, strict=True)]

    def _through(self, middle: complex, across: complex) -> tuple[Fan, float] | None:
        """The first advance and the wheel that line the unit up with a gap, square to it."""
        mover = self.mover
        right = across if ((middle - mover.at) / across).imag > 0 else -across
        if not (turn := cmath.phase(mover.spin / right)):
            return None
        hand = 1 if turn > 0 else -1
        centre = mover.rectangle.centre if self.wheel is Pivot else pivot(mover, hand > 0)
        aside = ((centre - mover.at) / mover.spin).real
        lead = (((centre - middle) / right).real - aside) / math.sin(turn)
        fan = self.fan(min(max(lead, 0), self.longest), hand)
        return (fan, abs(turn)) if fan and fan.least <= abs(turn) <= fan.most else None

    @cached_property
    def _ways_through_gaps(self) -> list[tuple[Fan, float]]:
        assert self.world.ground
        width, own = self.mover.width, self.edge.own(np.array(self.mover.rectangle.corners))
        ends = min(own.real.min(), 0) - width, max(own.real.max(), self.edge.length) + width
        between = Box(self.edge.origin, self.edge.spin, *ends, own.imag.min() - width, width)
        shapes = [shape for piece, shape in self.world.ground.solids_near(between) if piece.block != self.target]
        return [way for gap in narrows(shapes, width - TOLERANCE, width * TIGHT) if (way := self._through(*gap))]

    def _threaded(self, merit: int) -> list[tuple[float, Fan, float]]:
        if not (ways := self._ways_through_gaps):
            return []
        lacks = self._lacks([fan for fan, _ in ways], np.array([[angle] for _, angle in ways]), merit)[:, 0]
        return [(lack, *way) for lack, way in zip(lacks, ways, strict=True) if math.isfinite(lack)]

    def _candidates(self, merit: int, slack: float) -> Iterator[tuple[Fan, float]]:
        fans = [fan for lead in self.leads.tolist() for hand in (1, -1) if (fan := self.fan(lead, hand))]
        found = self._best_wheels(fans, merit, slack)
        step = math.inf
        for done in range(LEAD_PASSES if found and self.longest else 0):
            _, best, _ = min(found, key=lambda each: each[0])
            if done and not best.lead:
                break
            step = min(step, max(np.diff(self.leads)[np.searchsorted(self.leads[1:-1], best.lead + TOLERANCE)], 0)) / 4
            leads = [lead for at in (-3, -2, -1, 1, 2, 3) if 0 < (lead := best.lead + at * step) <= self.longest]
            found += self._best_wheels([fan for lead in leads if (fan := self.fan(lead, best.hand))], merit, math.inf)
        found += self._threaded(merit)
        return ((fan, angle) for _, fan, angle in sorted(found, key=lambda each: each[0])[:MOST_CHECKED])

    def _checked(self, begun: ChargeMove, *wheel: Order) -> Way | None:
        move = begun.then(*wheel)
        further = round(float(first_touch(self.edge, move.end.width, move.end.at, move.end.spin)[0]), PLACES)
        if math.isnan(further):
            return None
        move = move.then(Advance(further)) if further else move
        arrival = not move.faults and arrive(self.block, move.end, self.target, self.side, self.world)
        return Way(move, arrival) if arrival else None

    def cheapest(self, merit: int = CRAMPED, slack: float = math.inf) -> Way | None:
        """Of the ways with at least that merit. Those that lack more than about `slack` are not looked into."""

        def will_do(way: Way | None) -> bool:
            return way is not None and self.merit_of(way) >= merit

        wheels = (
            self._checked(fan.begun, self.wheel(degrees))
            for fan, angle in self._candidates(merit, slack)
            if (degrees := round(fan.hand * math.degrees(angle), PLACES))
        )
        ways = [way for way in (self._checked(self.begun), next(filter(will_do, wheels), None)) if way and will_do(way)]
        # A wheel must save something to be worth making.
        return min(ways, key=lambda way: _lack(way) + TOLERANCE * len(way.move.orders), default=None)

    def fullest(self, cheapest: Way) -> Way:
        """The way that reaches with the most merit, given one that reaches."""
        best, slack = cheapest, (self.begun.allowance + self.mover.width) / 4
        wanted = int(self.merit(self.marks).max())
        beyond = wanted + 1
        while wanted > self.merit_of(best):
            if (way := self.cheapest(wanted, slack)) and way.reaches:
                best = way
            else:
                beyond = wanted
            wanted = (self.merit_of(best) + beyond) // 2
        return best


def _lack(way: Way) -> float:
    move = way.move
    return float(lack_of(move.allowance, move.manoeuvring, move.advancing, move.world))
