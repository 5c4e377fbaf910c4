"""What one order does and costs (WH-1 to WH-7), and what the table adds to it (WH-11)."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block, Troops, bearing
from arbitro.games.whfb.rules.ground import BERTH, GOING, SOLID, Stretch, TablePiece, slow_stretches
from arbitro.games.whfb.rules.orders import Advance, Order, Pivot, Ranks, Reform, SpotTurn, Wheel
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import TOLERANCE, spot
from arbitro.geometry.sweeps import Motion, Slide, Swing

# As shares of Movement.
TURN_COST = 1 / 4
RANK_COST = 1 / 2
OBSTACLE_COST = 1 / 2
REFORM_REACH = 2
MOST_RANKS = 2
WIDEST_WHEEL = 180.0


class Contact(NamedTuple):
    """A piece met, and how much of the order is done by then."""

    fraction: float
    piece: TablePiece


class Leg(NamedTuple):
    """One order carried out. `price` is its cost on open ground. An `impossible` one leaves the unit where it was.

    `obstacles` are those that it pays for, and `rough` is the first obstacle or difficult ground that it meets.
    """

    order: Order
    before: Block
    after: Block
    price: float
    motion: Motion | None = None
    fault: Step | None = None
    impossible: bool = False
    slowed: tuple[Stretch, ...] = ()
    obstacles: tuple[Contact, ...] = ()
    stopped: Contact | None = None
    rough: Contact | None = None

    def going(self, until: float = 1.0) -> float:
        """How many times distance counts, on average, up to that fraction of the order."""
        if not self.slowed:
            return 1.0
        extra = sum((GOING[each.piece.kind] - 1) * max(min(each.end, until) - each.start, 0) for each in self.slowed)
        return 1 + extra / until

    def toll(self, until: float = 1.0) -> float:
        """What the obstacles cost up to that fraction of the order."""
        return sum(each.fraction < until for each in self.obstacles) * OBSTACLE_COST * self.before.troops.move

    @property
    def cost(self) -> float:
        return self.price * self.going() + self.toll() if self.slowed or self.obstacles else self.price

    def block_at(self, fraction: float) -> Block:
        if self.motion is None:
            return self.after
        turned = self.order.angle * fraction if isinstance(self.order, Wheel) else 0
        at = self.motion.move(self.before.rectangle, fraction).origin
        return self.before._replace(at=at, facing=bearing(self.before.facing + turned))


def carry_out(block: Block, order: Order, world: World, *, first: bool = False) -> Leg:
    """The `first` order of a turn pays for the obstacles that the unit is still astride."""
    if isinstance(order, Advance):
        leg = _advance(block, order)
    elif isinstance(order, Wheel):
        leg = _wheel(block, order, world)
    elif isinstance(order, SpotTurn):
        leg = _turn(block, order, world)
    elif isinstance(order, Ranks):
        leg = _change_ranks(block, order)
    else:
        leg = _reform(block, order, world)
    return leg if world.ground is None or leg.after is block else _on_the_table(leg, world, first)


def _impossible(block: Block, order: Order, rule: str, why: Text) -> Leg:
    return Leg(order, block, block, 0.0, fault=Step(rule, why), impossible=True)


def _advance(block: Block, order: Advance) -> Leg:
    if order.distance < 0:
        return _impossible(block, order, "WH-1", Text("whfb.no.backwards"))
    if not order.distance:
        return Leg(order, block, block, 0.0)
    slide = Slide(order.distance)
    after = Block(block.troops, block.frontage, slide.carry(block.at, block.spin), block.facing)
    return Leg(order, block, after, order.distance, slide)


def _turn(block: Block, order: SpotTurn, world: World) -> Leg:
    side = order.side
    if side is None and block.troops.loose:
        return _reform(block, Reform(facing=block.facing + order.angle), world)._replace(order=order)
    if side is None:
        return _impossible(block, order, "WH-2", Text("whfb.no.angle", angle=float(order.angle)))
    # The models stay where they are, so the new front is a side of the complete ranks.
    frontage, back = block.complete_ranks, block.complete_ranks * block.troops.base_depth
    if side == "about":
        frontage, at = block.frontage, block.point(0, -back)
    else:
        # Long bases need more room one behind another than side by side, and take it at both ends or at the back.
        length = block.frontage * block.troops.base_depth if world.keeps_centre else block.width
        at = block.point(length / (2 if side == "right" else -2), -back / 2)
    after = Block(block.troops, frontage, at, bearing(block.facing + order.angle))
    return Leg(order, block, after, turn_price(block.troops))


def turn_price(troops: Troops) -> float:
    return 0.0 if troops.loose else TURN_COST * troops.move


def wheel_price(width: Any, radians: Any, world: World, sin: Callable[[Any], Any] = math.sin) -> Any:
    """How far the outer front corner travels. With NumPy's `sin`, it prices whole arrays."""
    return 2 * width * sin(radians / 2) if world.by_chord else width * radians


def pivot(block: Block, clockwise: bool) -> complex:
    return block.point(block.width / (2 if clockwise else -2), 0)


def _wheel(block: Block, order: Wheel, world: World) -> Leg:
    if abs(order.angle) > WIDEST_WHEEL:
        return _impossible(block, order, "WH-7", Text("whfb.no.wheel", angle=abs(order.angle), most=WIDEST_WHEEL))
    free = isinstance(order, Pivot)
    swing = Swing(block.rectangle.centre if free else pivot(block, order.angle > 0), -math.radians(order.angle))
    if not swing.angle:
        return Leg(order, block, block, 0.0)
    after = Block(block.troops, block.frontage, swing.carry(block.at), bearing(block.facing + order.angle))
    return Leg(order, block, after, 0.0 if free else wheel_price(block.width, abs(swing.angle), world), swing)


def _change_ranks(block: Block, order: Ranks) -> Leg:
    troops, ranks = block.troops, block.ranks + order.change
    frontages = troops.frontages(ranks)
    if not 1 <= abs(order.change) <= MOST_RANKS:
        why = Text("whfb.no.ranks", change=abs(order.change))
    elif ranks < 1:
        why = Text("whfb.no.ranks_left", count=block.ranks)
    elif not frontages:
        why = Text("whfb.no.frontage", count=troops.models, ranks=ranks)
    elif order.frontage is not None and order.frontage not in frontages:
        gives = troops.ranks(order.frontage)
        why = Text("whfb.no.named_frontage", frontage=order.frontage, count=gives, ranks=ranks, cure=frontages[0])
    else:
        after = Block(troops, order.frontage or frontages[0], block.at, block.facing)
        return Leg(order, block, after, abs(order.change) * RANK_COST * troops.move)
    return _impossible(block, order, "WH-5", why)


def _reform(block: Block, order: Reform, world: World) -> Leg:
    troops, facing = block.troops, block.facing if order.facing is None else bearing(order.facing)
    centred = Block(troops, order.frontage or block.frontage, block.point(0, -block.depth / 2), facing)
    after = Block(troops, centred.frontage, centred.point(0, centred.depth / 2), facing)
    far, most = stretch(block, after), REFORM_REACH * troops.move
    fault = None
    if far > most + TOLERANCE:
        fault = Step("WH-6", Text("whfb.no.stretch", stretch=world.length(far), most=world.length(most)))
    return Leg(order, block, after, reform_price(troops), fault=fault)


def reform_price(troops: Troops) -> float:
    return 0.0 if troops.reforms_freely else troops.move


def stretch(before: Block, after: Block) -> float:
    """How far the new rectangle's corners are from the old one, at most."""
    return max(map(before.rectangle.distance_to, after.rectangle.corners))


def _on_the_table(leg: Leg, world: World, first: bool) -> Leg:
    """An advance or a wheel meets all that it sweeps; any other manoeuvre, only what is under the new formation."""
    ground, order = world.ground, leg.order
    assert ground
    if enemy := ground.engaged_with:
        return _stopped(leg, Contact(0.0, enemy), "WH-11", Text("whfb.no.engaged", piece=enemy.name))
    meetings = ground.meetings(leg.before if leg.motion else leg.after, leg.motion)
    loose = leg.before.troops.loose
    meetings = [each for each in meetings if each.piece.kind in SOLID] if loose else meetings
    met = sorted((Contact(start, piece) for piece, spans in meetings for start, _ in spans), key=lambda each: each[0])
    rough = [each for each in met if each.piece.kind not in SOLID]
    may_be_astride = "obstacle" in ground.kinds and (
        not leg.motion or any(each.piece.kind == "obstacle" for each in met)
    )
    stood_on = ground.under(leg.before) if not loose and (may_be_astride or (rough and not leg.motion)) else []
    if not (met or stood_on):
        return leg
    entered = [each for each in rough if each.fraction >= TOLERANCE or each.piece not in stood_on]
    leg = leg._replace(slowed=slow_stretches(meetings) if leg.motion else (), rough=rough[0] if rough else None)

    # A unit astride an obstacle can only advance, so a wheel ends where it meets one.
    astride = [piece for piece in stood_on if piece.kind == "obstacle"]
    if astride and not isinstance(order, Advance):
        return _stopped(leg, Contact(0.0, astride[0]), "WH-11", Text("whfb.no.astride", piece=astride[0].name))
    barriers = (*SOLID, "obstacle") if isinstance(order, Wheel) else SOLID
    if not isinstance(order, Wheel | Ranks):
        leg = leg._replace(
            obstacles=tuple(each for each in (rough if first else entered) if each.piece.kind == "obstacle")
        )
    if barrier := next((each for each in met if each.piece.kind in barriers), None):
        return _stopped(leg, barrier, "WH-11", _collision(leg, barrier, world))
    if entered and isinstance(order, Ranks):
        return _stopped(leg, entered[0], "WH-5", Text("whfb.no.spread", piece=entered[0].piece.name))
    return leg


def _stopped(leg: Leg, contact: Contact, rule: str, why: Text) -> Leg:
    return leg._replace(stopped=contact, fault=leg.fault or Step(rule, why))


def _collision(leg: Leg, stopped: Contact, world: World) -> Text:
    at, kind, berth = leg.block_at(stopped.fraction).at, stopped.piece.kind, world.length(BERTH[world.units])
    where, piece = spot((at.real, at.imag)), stopped.piece.name
    if isinstance(leg.order, Advance):
        done = world.length(leg.order.distance * stopped.fraction)
    elif isinstance(leg.order, Wheel):
        done = Text("whfb.degrees", angle=abs(leg.order.angle) * stopped.fraction)
    elif kind == "enemy":
        return Text("whfb.no.room_by_enemy", piece=piece, berth=berth)
    else:
        return Text("whfb.no.room", piece=piece)
    if kind == "enemy":
        return Text("whfb.no.way_by_enemy", piece=piece, done=done, at=where, berth=berth)
    return Text("whfb.no.wheel_astride" if kind == "obstacle" else "whfb.no.way", piece=piece, done=done, at=where)
