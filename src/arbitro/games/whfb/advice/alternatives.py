"""The legal moves nearest to one that was refused."""

import math
from collections.abc import Iterator, Sequence

from arbitro.games.whfb.advice.goals import reform_towards
from arbitro.games.whfb.rules.blocks import Block, swerve
from arbitro.games.whfb.rules.manoeuvres import MOST_RANKS, WIDEST_WHEEL, carry_out
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import SIDES, Advance, Order, Ranks, Reform, SpotTurn, Wheel, split
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import PLACES

MOST_OFFERED = 3
ABOUT = SpotTurn(SIDES["about"])


def alternatives(refused: UnitMove) -> list[UnitMove]:
    """Nearest first to where the refused orders were meant to leave the unit."""
    start, world = refused.start, refused.world
    orders, wanted = _meant(start, refused.orders, world.cleared())
    beginnings = [UnitMove.begin(start, world, march) for march in (refused.march, not refused.march)]
    moves = [begun.as_far_as(orders)[0] for begun in beginnings if begun.legal]
    ordinary = beginnings[refused.march]
    moves += _with_shorter_advance(ordinary, orders)
    if (wanted.frontage, wanted.facing) != (start.frontage, start.facing):
        reforms = reform_towards(start, wanted.frontage, wanted.facing, world), Reform(start.frontage, wanted.facing)
        moves += [move for each in reforms if (move := ordinary.then(each)).legal][:1]
    found: list[UnitMove] = []
    for move in sorted(moves, key=lambda move: (round(_unlike(move.end, wanted), 3), not move.may_shoot, move.spent)):
        if move.legal and move.end != start and all(_unlike(move.end, other.end) > 0.01 for other in found):
            found.append(move)
    return found[:MOST_OFFERED]


def _unlike(block: Block, wanted: Block) -> float:
    """A length that grows as position, facing and frontage differ."""
    turned = math.radians(abs(swerve(block.facing, wanted.facing)))
    apart = abs(block.rectangle.centre - wanted.rectangle.centre)
    return apart + turned * wanted.width + 2 * abs(block.width - wanted.width)


def _meant(start: Block, given: Sequence[Order], world: World) -> tuple[list[Order], Block]:
    """The orders with each impossible one put another way, and where they lead if nothing stops them."""
    orders, block = [], start
    for order in given:
        for each in _put_another_way(block, order) if carry_out(block, order, world).impossible else [order]:
            orders.append(each)
            block = carry_out(block, each, world).after
    return orders, block


def _put_another_way(block: Block, order: Order) -> list[Order]:
    match order:
        case Advance(distance):
            return [ABOUT, Advance(-distance), ABOUT]
        case SpotTurn(angle):
            return [Wheel(round(swerve(0, angle), PLACES))]
        case Wheel(angle):
            half = math.copysign(WIDEST_WHEEL, angle)
            return [Wheel(half), Wheel(round(math.fmod(angle - half, WIDEST_WHEEL), PLACES))]
    assert isinstance(order, Ranks)
    troops = block.troops
    frontage = order.frontage or troops.ranks(max(block.ranks + order.change, 1))
    change = troops.ranks(frontage) - block.ranks
    return [Ranks(change, order.frontage)] if 1 <= abs(change) <= MOST_RANKS else [Reform(frontage)]


def _with_shorter_advance(begun: UnitMove, orders: Sequence[Order]) -> Iterator[UnitMove]:
    """All the orders, with the longest advance giving up what is lacking. The last order is cut short elsewhere."""
    whole = begun.then(*orders)
    advances = [(leg.cost, at, leg.order) for at, leg in enumerate(whole.legs) if isinstance(leg.order, Advance)]
    if advances and whole.overspent:
        cost, at, longest = max(advances)
        if cost + whole.left > 0.01 and at + 1 < len(orders):
            yield begun.then(*orders[:at], split(longest, 1 + whole.left / cost)[0], *orders[at + 1 :])
