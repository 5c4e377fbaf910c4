"""What one order does and costs (WH-1 to WH-7), and what the table adds to it (WH-11)."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block, Troops, bearing
from arbitro.games.whfb.rules.ground import GOING, SOLID, Stretch, TablePiece, slow_stretches
from arbitro.games.whfb.rules.orders import Advance, Order, Ranks, Reform, SpotTurn, Wheel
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
    """One order carried out. `price` is its cost on open ground. An `impossible` one leaves the unit where it was."""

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


def carry_out(block: Block, order: Order, world: World) -> Leg:
    if isinstance(order, Advance):
        leg = _advance(block, order)
    elif isinstance(order, Wheel):
        leg = _wheel(block, order, world)
    elif isinstance(order, SpotTurn):
        leg = _turn(block, order)
    elif isinstance(order, Ranks):
        leg = _change_ranks(block, order)
    else:
        leg = _reform(block, order, world)
    return leg if world.ground is None or leg.after is block else _on_the_table(leg, world)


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


def _turn(block: Block, order: SpotTurn) -> Leg:
    side = order.side
    if side is None:
        return _impossible(block, order, "WH-2", Text("whfb.no.angle", angle=float(order.angle)))
    # The models stay where they are, so the new front is a side of the complete ranks.
    frontage, back = block.complete_ranks, block.complete_ranks * block.troops.base_depth
    if side == "about":
        frontage, at = block.frontage, block.point(0, -back)
    else:
        at = block.point(block.width / (2 if side == "right" else -2), -back / 2)
    after = Block(block.troops, frontage, at, bearing(block.facing + order.angle))
    return Leg(order, block, after, TURN_COST * block.troops.move)


def wheel_price(width: Any, radians: Any, world: World, sin: Callable[[Any], Any] = math.sin) -> Any:
    """How far the outer front corner travels. With NumPy's `sin`, it prices whole arrays."""
    return 2 * width * sin(radians / 2) if world.by_chord else width * radians


def pivot(block: Block, clockwise: bool) -> complex:
    return block.point(block.width / (2 if clockwise else -2), 0)


def _wheel(block: Block, order: Wheel, world: World) -> Leg:
    if abs(order.angle) > WIDEST_WHEEL:
        return _impossible(block, order, "WH-7", Text("whfb.no.wheel", angle=abs(order.angle), most=WIDEST_WHEEL))
    swing = Swing(pivot(block, order.angle > 0), -math.radians(order.angle))
    if not swing.angle:
        return Leg(order, block, block, 0.0)
    after = Block(block.troops, block.frontage, swing.carry(block.at), bearing(block.facing + order.angle))
    return Leg(order, block, after, wheel_price(block.width, abs(swing.angle), world), swing)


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
    stretch, most = _stretch(block, after), REFORM_REACH * troops.move
    fault = None
    if stretch > most + TOLERANCE:
        fault = Step("WH-6", Text("whfb.no.stretch", stretch=world.length(stretch), most=world.length(most)))
    return Leg(order, block, after, reform_price(troops), fault=fault)


def reform_price(troops: Troops) -> float:
    return 0.0 if troops.fast_cavalry else troops.move


def _stretch(before: Block, after: Block) -> float:
    """Both have the same centre, so the back corners go as far as the front ones."""
    old, half = before.rectangle, after.spin * after.width / 2
    return max(old.distance_to(after.at - half), old.distance_to(after.at + half))


def reform_towards(block: Block, frontage: int, facing: float, world: World) -> Reform:
    """The reform that comes nearest to a frontage without stretching too far."""
    fits, too_far = block.frontage, frontage
    if not _reform(block, Reform(frontage, facing), world).fault:
        return Reform(frontage, facing)
    while abs(too_far - fits) > 1:
        middle = (fits + too_far) // 2
        fits, too_far = (fits, middle) if _reform(block, Reform(middle, facing), world).fault else (middle, too_far)
    return Reform(fits, facing)


def _on_the_table(leg: Leg, world: World) -> Leg:
    """An advance or a wheel meets all that it sweeps; any other manoeuvre, only what is under the new formation."""
    assert world.ground
    meetings = world.ground.meetings(leg.before if leg.motion else leg.after, leg.motion)
    if not meetings:
        return leg
    obstacles = [Contact(start, piece) for piece, spans in meetings if piece.kind == "obstacle" for start, _ in spans]
    if any(each.fraction < TOLERANCE for each in obstacles):
        astride = [piece for piece, _ in world.ground.meetings(leg.before, None)]
        obstacles = [each for each in obstacles if each.fraction >= TOLERANCE or each.piece not in astride]
    solid = [Contact(spans[0][0], piece) for piece, spans in meetings if piece.kind in SOLID]
    stopped = min(solid, key=lambda each: each.fraction, default=None)
    return leg._replace(
        slowed=slow_stretches(meetings) if leg.motion else (),
        obstacles=tuple(obstacles),
        stopped=stopped,
        fault=leg.fault or (stopped and Step("WH-11", _collision(leg, stopped, world))),
    )


def _collision(leg: Leg, stopped: Contact, world: World) -> Text:
    at = leg.block_at(stopped.fraction).at
    where, piece = spot((at.real, at.imag)), stopped.piece.name
    if isinstance(leg.order, Advance):
        done = world.length(leg.order.distance * stopped.fraction)
    elif isinstance(leg.order, Wheel):
        done = Text("whfb.degrees", angle=abs(leg.order.angle) * stopped.fraction)
    else:
        return Text("whfb.no.room", piece=piece)
    return Text("whfb.no.way", piece=piece, done=done, at=where)
