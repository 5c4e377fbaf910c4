"""Where a unit is wanted, and whether some orders get it there."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from arbitro.games.whfb.rules.blocks import Block, swerve
from arbitro.games.whfb.rules.manoeuvres import WIDEST_WHEEL
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, Order, Reform, Wheel, merged, split
from arbitro.games.whfb.rules.world import World

# How near counts as there: in units of length, and in degrees.
NEAR = 0.05
ALIGNED = 0.5
# Plans whose costs differ by less than this cost nearly the same.
NEARLY = 0.04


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

    def worth(self, start: Block) -> float:
        """The least that a way there counts as costing.

        Fast cavalry could pay less than the distance by stretching into a column, but they get no further for it.
        """
        if self.at is None or not (start.troops.fast_cavalry or start.troops.skirmishers):
            return 0.0
        if self.facing is None:
            return abs(self.at - start.at)
        end = Block(start.troops, self.frontage or start.frontage, self.at, self.facing)
        return max(abs(self.at - start.at), abs(end.rectangle.centre - start.rectangle.centre))

    def cost_of(self, move: UnitMove) -> float:
        return max(move.spent, self.worth(move.start))


def reform_towards(block: Block, frontage: int, facing: float, world: World) -> Reform:
    """The reform that comes nearest to a frontage, of those that are a legal move on open ground."""
    begun, fits, too_far = UnitMove.begin(block, world.cleared()), block.frontage, frontage
    if begun.then(Reform(frontage, facing)).legal:
        return Reform(frontage, facing)
    while abs(too_far - fits) > 1:
        middle = (fits + too_far) // 2
        fits, too_far = (middle, too_far) if begun.then(Reform(middle, facing)).legal else (fits, middle)
    return Reform(fits, facing)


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
