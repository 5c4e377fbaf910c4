"""Where a unit is wanted, and whether some orders get it there."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from arbitro.games.whfb.rules.blocks import Block, swerve
from arbitro.games.whfb.rules.manoeuvres import WIDEST_WHEEL
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, Order, Wheel, merged, split

# How near counts as there: in units of length, and in degrees.
NEAR = 0.05
ALIGNED = 0.5


class Destination(NamedTuple):
    at: complex | None = None
    facing: float | None = None
    frontage: int | None = None

    @classmethod
    def of(cls, block: Block) -> Self:
        return cls(block.at, block.facing, block.frontage)

    def is_met_by(self, block: Block) -> bool:
        return (
            (self.at is None or abs(block.at - self.at) <= NEAR)
            and (self.facing is None or abs(swerve(block.facing, self.facing)) <= ALIGNED)
            and self.frontage in (None, block.frontage)
        )


def attempt(begun: UnitMove, orders: Sequence[Order], goal: Destination) -> UnitMove | None:
    """The move, if it is legal and meets the goal. One that overspends by a hair is shortened by that hair."""
    orders = merged(orders, WIDEST_WHEEL)
    move = begun
    for order in orders:
        move = move.then(order)
        if move.faults:
            return None
    if not (lacking := move.lacking):
        return move if goal.is_met_by(move.end) else None
    for at, leg in reversed(list(enumerate(move.legs))):
        if isinstance(leg.order, Advance | Wheel) and leg.price > lacking:
            shorter, _ = split(leg.order, 1 - lacking / leg.price)
            shortened = begun.then(*orders[:at], shorter, *orders[at + 1 :])
            if shortened.legal and not shortened.lacking and goal.is_met_by(shortened.end):
                return shortened
    return None


def tidied(move: UnitMove, goal: Destination) -> UnitMove:
    """Without the advances and wheels too small to make at a table, where the goal is met all the same."""
    begun = UnitMove.begin(move.start, move.world, move.march)
    slight = [at for at, leg in enumerate(move.legs) if leg.motion and leg.price < NEAR]
    for dropped in (slight, *([at] for at in slight)) if slight else ():
        plainer = attempt(begun, [order for at, order in enumerate(move.orders) if at not in dropped], goal)
        if plainer and plainer.spent <= move.spent:
            return plainer
    return move
