"""A charge as a whole: declaring it (WH-13), what comes of it (WH-15), and what it allows the target (WH-16)."""

from collections.abc import Iterable
from typing import NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block, facing_along, swerve
from arbitro.games.whfb.rules.charges.arrival import Arrival, ChargeMove, piece_of, underfoot, wheel_of
from arbitro.games.whfb.rules.charges.contact import contact
from arbitro.games.whfb.rules.charges.sight import is_in_arc, screens, sees
from arbitro.games.whfb.rules.charges.zones import zone_of
from arbitro.games.whfb.rules.manoeuvres import WIDEST_WHEEL
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, merged
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import TOLERANCE


class Way(NamedTuple):
    """A move that ends touching the target, whatever it costs."""

    move: ChargeMove
    arrival: Arrival

    @property
    def reaches(self) -> bool:
        return self.move.legal


class Charge(NamedTuple):
    """`made` is the way that the unit must take, if any reaches. `cheapest` is None if there is none at any cost."""

    charger: Block
    target: Block
    side: str
    world: World
    made: Way | None
    cheapest: Way | None

    @property
    def reaches(self) -> bool:
        return self.made is not None

    @property
    def zone(self) -> str:
        return zone_of(self.target, self.side)

    @property
    def leaves_time_to_shoot(self) -> bool:
        """WH-16: the charger spends more than its Movement to arrive."""
        return not self.made or self.made.move.spent > self.charger.troops.move + TOLERANCE


def why_no_charge(block: Block, target: Block, world: World, *, over_units: bool = False) -> Step | None:
    """What stops a unit from declaring a charge, as far as the table shows."""
    name = piece_of(target, world).name
    for enemy in (target, *(piece.block for piece in world.pieces if piece.kind == "enemy")):
        if enemy and contact(block, enemy):
            return Step("WH-11", Text("whfb-charges.no.engaged", piece=piece_of(enemy, world).name))
    if not is_in_arc(block, target):
        return Step("WH-13", Text("whfb-charges.no.arc", target=name))
    if not sees(block, target, world, over_units=over_units):
        hiding = [piece.name for piece in screens(block, target, world, over_units=over_units)]
        return Step("WH-13", Text("whfb-charges.no.sight", target=name, pieces=hiding))
    return None


def may_stand_and_shoot(charges: Iterable[Charge]) -> bool:
    return all(charge.leaves_time_to_shoot for charge in charges)


def fall_short(charge: Charge) -> UnitMove:
    """WH-15: Movement towards the target, along its cheapest way or else straight at it, as an ordinary move."""
    block, target = charge.charger, charge.target
    begun = UnitMove.begin(block, charge.world.holding(underfoot(block, charge.world)))
    if charge.cheapest and not block.troops.skirmishers:
        return begun.as_far_as(charge.cheapest.move.orders)[0]
    aim = swerve(block.facing, facing_along(target.rectangle.centre - block.rectangle.centre))
    wheeled = begun.as_far_as([wheel_of(block)(round(aim, 2))])[0]
    return wheeled.as_far_as([Advance(block.troops.move)])[0]


def run_down(charge: Charge) -> ChargeMove:
    """WH-16: a charger that reaches a fleeing unit destroys it, and goes on to its whole allowance."""
    assert charge.made
    block, move = charge.charger, charge.made.move
    world = charge.world.without(charge.target)
    begun = ChargeMove.begin(block, world.holding(underfoot(block, world)))
    return begun.as_far_as(merged([*move.orders, Advance(move.allowance)], WIDEST_WHEEL))[0]
