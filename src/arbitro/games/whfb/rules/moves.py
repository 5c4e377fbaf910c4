"""A whole move: its allowance (WH-1), what may go with what (WH-6, WH-8, WH-11), and shooting afterwards (WH-10)."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Self

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block, Troops
from arbitro.games.whfb.rules.manoeuvres import Leg, carry_out, stretch, wheel_price
from arbitro.games.whfb.rules.orders import Advance, Order, Reform, SpotTurn, Wheel, split
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import Swing

MARCH_ALLOWANCE = 2
ENEMY_TOO_CLOSE = {"cm": 20.0, "in": 8.0}
# The checker forgives a rounded number, but a move that the referee puts forward does not lean on that.
FLOAT_ERROR = 1e-10


class Objection(NamedTuple):
    """A broken rule. `order` counts from 1, and is 0 when the move cannot even begin."""

    order: int
    reason: Step


def left_of(allowance: float, manoeuvring: Any, advancing: Any, world: World, give: float = TOLERANCE) -> Any:
    """What remains to spend, for numbers or for whole arrays of them."""
    for_advancing = allowance - manoeuvring
    return ((for_advancing + give) // 1 if world.round_down else for_advancing) - advancing


def lack_of(allowance: float, manoeuvring: Any, advancing: Any, world: World) -> Any:
    """What is overspent, if positive. Rounding down, a hair less manoeuvring can leave a whole unit more."""
    short = -left_of(allowance, manoeuvring, advancing, world, FLOAT_ERROR)
    if not world.round_down:
        return short
    by_manoeuvring = 1 - (allowance - manoeuvring + FLOAT_ERROR) % 1 + (short > 1) * (short - 1)
    # The lesser of the two, in a way that also suits arrays.
    return short + (by_manoeuvring < short) * (by_manoeuvring - short)


def may_on_the_march(troops: Troops, order: Order) -> bool:
    free = troops.reforms_freely if isinstance(order, Reform) else isinstance(order, SpotTurn) and troops.loose
    return free or isinstance(order, Advance | Wheel)


def stops_a_march(gap: float, units: str) -> bool:
    """Whether an enemy so far away does."""
    return gap <= ENEMY_TOO_CLOSE[units] + TOLERANCE


def _why_no_march(block: Block, world: World) -> Text | None:
    if block.troops.chariot:
        return Text("whfb.no.march_chariot")
    if block.troops.marches_near_enemies or not world.ground:
        return None
    gap, enemy = min(world.ground.enemies(block), key=lambda each: each[0], default=(0.0, None))
    if enemy and stops_a_march(gap, world.units):
        most = world.length(ENEMY_TOO_CLOSE[world.units])
        return Text("whfb.no.enemy", enemy=enemy.name, gap=world.length(gap), most=most)
    return None


class UnitMove(NamedTuple):
    """The orders so far. `legs` stops at an impossible order, and `overspent` is the first that the unit cannot pay."""

    start: Block
    world: World
    march: bool
    faults: tuple[Objection, ...] = ()
    orders: tuple[Order, ...] = ()
    legs: tuple[Leg, ...] = ()
    manoeuvring: float = 0.0
    advancing: float = 0.0
    overspent: int = 0

    @classmethod
    def begin(cls, block: Block, world: World, march: bool = False) -> Self:
        why = _why_no_march(block, world) if march else None
        return cls(block, world.seen_from(block), march, (Objection(0, Step("WH-8", why)),) if why else ())

    @property
    def end(self) -> Block:
        return self.legs[-1].after if self.legs else self.start

    @property
    def allowance(self) -> float:
        return self.start.troops.move * (MARCH_ALLOWANCE if self.march else 1)

    @property
    def spent(self) -> float:
        return self.manoeuvring + self.advancing

    @property
    def left(self) -> float:
        return float(left_of(self.allowance, self.manoeuvring, self.advancing, self.world))

    @property
    def lacking(self) -> float:
        """The least by which the orders must shorten, forgiving nothing."""
        lacking = float(lack_of(self.allowance, self.manoeuvring, self.advancing, self.world))
        lacking = max(lacking, self.straying(self.end))
        return lacking if lacking > 2 * FLOAT_ERROR else 0.0

    def straying(self, end: Block) -> float:
        """WH-11, WH-32: free manoeuvres take no model further than the allowance. This is the excess."""
        return max(stretch(self.start, end) - self.allowance, 0.0) if self._can_stray else 0.0

    @property
    def _can_stray(self) -> bool:
        troops = self.start.troops
        return troops.fast_cavalry or (troops.skirmishers and (self.reformed or SpotTurn in map(type, self.orders)))

    @property
    def strays(self) -> bool:
        return self.straying(self.end) > TOLERANCE

    @property
    def legal(self) -> bool:
        return not (self.faults or self.overspent or self.strays)

    @property
    def reformed(self) -> bool:
        return Reform in map(type, self.orders)

    @property
    def may_shoot(self) -> bool:
        troops = self.start.troops
        return troops.fast_cavalry or not (self.march or (self.reformed and not troops.loose))

    def then(self, *orders: Order) -> Self:
        move = self
        for order in orders:
            halted = move.legs and move.legs[-1].impossible
            move = move._with(order, None if halted else move._leg(order))
        return move

    def _leg(self, order: Order) -> Leg:
        return carry_out(self.end, order, self.world, first=self.end is self.start)

    def _with(self, order: Order, leg: Leg | None) -> Self:
        start, world, march, faults, orders, legs, manoeuvring, advancing, overspent = self
        number = len(orders) + 1
        for reason in self._objections(order, leg):
            faults += (Objection(number, reason),)
        if leg:
            legs += (leg,)
            ahead = leg.price * leg.going() if isinstance(order, Advance) else 0.0
            manoeuvring, advancing = manoeuvring + leg.cost - ahead, advancing + ahead
            if not overspent and left_of(self.allowance, manoeuvring, advancing, world) < -TOLERANCE:
                overspent = number
        return type(self)(start, world, march, faults, (*orders, order), legs, manoeuvring, advancing, overspent)

    def _objections(self, order: Order, leg: Leg | None) -> Iterator[Step]:
        troops = self.start.troops
        if self.march and not may_on_the_march(troops, order):
            whose = "_loose" if troops.loose else "_cavalry" if troops.fast_cavalry else ""
            yield Step("WH-8", Text(f"whfb.no.march_order{whose}"))
        if self.orders and not troops.reforms_freely and (isinstance(order, Reform) or self.reformed):
            yield Step("WH-6", Text("whfb.no.reform_alone"))
        if leg and leg.fault:
            yield leg.fault
        if leg and self.march and leg.rough:
            yield Step("WH-8", Text("whfb.no.march_ground", piece=leg.rough.piece.name))

    def share_of(self, order: Advance | Wheel) -> float:
        """How much of an order can legally follow, from 0 to 1."""
        leg = self._leg(order)
        if leg.impossible or next(self._objections(order, None), None):
            return 0.0
        most = leg.stopped.fraction if leg.stopped else 1.0
        if self.march and leg.rough:
            most = min(most, leg.rough.fraction)
        if not most or not leg.motion or self._left_after(leg, most) >= -FLOAT_ERROR:
            return most
        in_proportion = isinstance(order, Advance) or not (self.world.by_chord or self.world.round_down)
        if in_proportion and leg.cost == leg.price:
            most = min(max(self.left / leg.price, 0.0), most)
            if self.straying(leg.block_at(most)) <= FLOAT_ERROR:
                return most
        least = 0.0
        for _ in range(40):
            middle = (least + most) / 2
            least, most = (middle, most) if self._left_after(leg, middle) >= 0 else (least, middle)
        return least

    def _left_after(self, leg: Leg, fraction: float) -> float:
        if self._can_stray and (excess := self.straying(leg.block_at(fraction))) > FLOAT_ERROR:
            return -excess
        manoeuvring, advancing = self.manoeuvring, self.advancing
        going = leg.going(fraction)
        if isinstance(leg.motion, Swing) and leg.price:
            manoeuvring += wheel_price(leg.before.width, abs(leg.motion.angle) * fraction, self.world) * going
        else:
            advancing += leg.price * fraction * going
        toll = leg.toll(fraction) if leg.obstacles else 0.0
        return float(left_of(self.allowance, manoeuvring + toll, advancing, self.world, FLOAT_ERROR))

    def as_far_as(self, orders: Iterable[Order]) -> tuple[Self, list[Order]]:
        """The move after as much of the orders as is legal, and what remains of them."""
        move, waiting = self, list(orders)
        while waiting and (further := move.then(waiting[0])).legal and not further.lacking:
            move, waiting = further, waiting[1:]
        if waiting and isinstance(order := waiting[0], Advance | Wheel):
            part, rest = split(order, move.share_of(order))
            further = move.then(part)
            if further.legal and further.spent > move.spent + TOLERANCE:
                return further, [rest, *waiting[1:]]
        return move, waiting
