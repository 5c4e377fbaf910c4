"""A charge's move, where it touches, and how the two units then stand (WH-15, WH-32)."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges.contact import contact
from arbitro.games.whfb.rules.charges.sight import models_of
from arbitro.games.whfb.rules.charges.zones import Face, face, zone_of
from arbitro.games.whfb.rules.ground import SOLID, TablePiece
from arbitro.games.whfb.rules.manoeuvres import Leg
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, Order, Pivot, Wheel
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import Shape

CHARGE_ALLOWANCE = 2


class ChargeMove(UnitMove):
    """Up to twice Movement, of advances and one wheel."""

    __slots__ = ()

    @property
    def allowance(self) -> float:
        return CHARGE_ALLOWANCE * self.start.troops.move

    def straying(self, end: Block) -> float:
        """Nobody reforms in a charge, so nobody can stray."""
        return 0.0

    def _objections(self, order: Order, leg: Leg | None) -> Iterator[Step]:
        earlier = self.orders if self.world.wheels_first else [each for each in self.orders if isinstance(each, Wheel)]
        if not (isinstance(order, Advance) or (type(order) is wheel_of(self.start) and not earlier)):
            yield Step("WH-15", Text("whfb-charges.no.order"))
        yield from super()._objections(order, leg)


def wheel_of(block: Block) -> type[Wheel]:
    return Pivot if block.troops.models == 1 or block.troops.skirmishers else Wheel


def piece_of(target: Block, world: World) -> TablePiece:
    """A unit as the table lists it. It need not be listed."""
    unlisted = TablePiece("enemy", Text("whfb-charges.target"), ())
    return next((piece for piece in world.pieces if piece.block == target), None) or unlisted.at(target)


def underfoot(block: Block, world: World) -> list[TablePiece]:
    """The pieces that matter to a charger: loose troops cross terrain for nothing."""
    return [piece for piece in world.pieces if piece.kind in SOLID or not block.troops.loose]


def closed_up(piece: TablePiece) -> TablePiece:
    """An incomplete rank closes up to meet a charge, so the unit fills its rectangle."""
    return piece._replace(shapes=(Shape.of(piece.block.rectangle.corners),)) if piece.block else piece


def charging(block: Block, target: Block, world: World) -> World:
    """The table as a charger finds it: it may touch enemies."""
    others = [piece for piece in underfoot(block, world) if piece.block not in (block, target)]
    return world.holding([*others, closed_up(piece_of(target, world))], berth=0.0)


def leader(block: Block, target: Block) -> Block:
    """What makes the move: the whole unit, or the nearest of some skirmishers."""
    if not block.troops.skirmishers:
        return block
    return min(models_of(block), key=lambda model: target.rectangle.distance_to(model.rectangle.centre))


def first_touch(edge: Face, width: float, at: Any, spin: Any) -> tuple[Any, Any]:
    """How far a front edge advances to touch a side, and its offset once it has swung flush round that point.

    The distance is not a number if it misses that side. It takes arrays too.
    """
    centre, right = edge.own(at), spin / edge.spin
    squareness = np.maximum(right.real, 1e-12)
    ends = [centre.real + (centre.imag * right.imag + half) / squareness for half in (-width / 2, width / 2)]
    along = np.clip(np.where(right.imag > 0, ends[1], ends[0]), 0, edge.length)
    touched = (along - centre) / right
    hits = (right.real > -1e-9) & (abs(touched.real) <= (width + TOLERANCE) / 2) & (touched.imag > -TOLERANCE)
    return np.where(hits, np.maximum(touched.imag, 0), np.nan), along - touched.real - width / 2


def in_the_way(block: Block, world: World, *ignored: Block) -> TablePiece | None:
    """What leaves a unit no room to stand there."""
    under = world.ground.under(block) if world.ground else ()
    return next((piece for piece in under if piece.kind in SOLID and piece.block not in ignored), None)


def lined_up(block: Block, edge: Face, most: int, world: World, *ignored: Block) -> Block | None:
    """Skirmishers drawn up against a side, with as wide a front as can touch it and has room."""
    base = block.troops.base_width
    for frontage in range(min(most, int((edge.length + TOLERANCE) / base) + 2), 0, -1):
        line = block._replace(frontage=frontage)
        spare = edge.length - line.width
        for offset in (spare / 2, -base, spare + base):
            if not in_the_way(there := edge.flush(line, offset), world, *ignored):
                return there
    return None


class Arrival(NamedTuple):
    """Both units once the charger has touched a side. `cramped_by` left it no room to swing flush.

    `target` differs from the one charged only if it has turned to face the charge.
    """

    charger: Block
    target: Block
    zone: str
    in_contact: int
    target_in_contact: int
    cramped_by: TablePiece | None = None


def arrive(block: Block, touching: Block, target: Block, side: str, world: World) -> Arrival | None:
    """From where the charger, or its leader, has stopped. None unless its front touches that side there."""
    edge = face(target, side)
    further, offset = map(float, first_touch(edge, touching.width, touching.at, touching.spin))
    if not further <= TOLERANCE:
        return None
    end = edge.flush(touching, offset)
    if block.troops.skirmishers:
        reach = CHARGE_ALLOWANCE * block.troops.move + TOLERANCE
        near = sum(model.gap_to(target) <= reach for model in models_of(block))
        end = lined_up(block, edge, max(near, 1), world, target) or edge.flush(block, offset)
    if cramped_by := in_the_way(end, world, target):
        if block.troops.skirmishers:
            return None
        end = touching
    elif target.troops.loose:
        target = _facing_the_charge(target, edge, end, world)
    touches = contact(end, target)
    return touches and Arrival(end, target, zone_of(target, side), touches[0].models, touches[1].models, cramped_by)


def _facing_the_charge(target: Block, edge: Face, charger: Block, world: World) -> Block:
    front = face(charger, "front")
    if target.troops.skirmishers:
        return lined_up(target, front, target.troops.models, world, target) or target
    turned = target._replace(at=edge.origin + edge.spin * edge.length / 2, facing=front.facing)
    return target if in_the_way(turned, world, target) or not contact(charger, turned) else turned


def own_stretch(block: Block, fellows: Sequence[Block], edge: Face) -> tuple[float, float]:
    """Chargers on one side share it evenly: the least and the most offset that keep one to its share.

    Those at the ends may overhang the corners, and one between them has at least its own width.
    """
    if not fellows:
        return -np.inf, np.inf
    row = sorted([block, *fellows], key=lambda each: edge.own(each.at).real)
    inner = [max(each.width, edge.length / len(row)) for each in row[1:-1]]
    borders = [-np.inf, *((edge.length - sum(inner)) / 2 + np.cumsum([0.0, *inner])), np.inf]
    place = row.index(block)
    return float(borders[place]), float(borders[place + 1]) - block.width
