"""The charge that a unit must make, alone or with others, and what it can do when its target flees."""

from collections.abc import Sequence

from arbitro.games.whfb.advice.approaches import Approaches
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges.arrival import CHARGE_ALLOWANCE, charging
from arbitro.games.whfb.rules.charges.charge import Charge, fall_short, why_no_charge
from arbitro.games.whfb.rules.charges.zones import SIDES, face, shares, sides_due
from arbitro.games.whfb.rules.ground import TablePiece
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.sweeps import gap


def find_charge(block: Block, target: Block, side: str, world: World, fellows: Sequence[Block] = ()) -> Charge:
    """WH-15: the way that brings most models in while still reaching, and of those the cheapest.

    `world` is the table as the charger sees it. `fellows` are the other units that reach the same side, each where it
    stood when the phase began.
    """
    ways = Approaches(block, target, side, charging(block, target, world), fellows)
    cheapest = ways.cheapest()
    made = ways.fullest(cheapest) if cheapest and cheapest.reaches else None
    return Charge(block, target, side, world, made, cheapest)


def cheapest_charge(block: Block, target: Block, side: str, world: World) -> Charge:
    """For when it only matters whether the unit reaches."""
    way = Approaches(block, target, side, charging(block, target, world)).cheapest()
    return Charge(block, target, side, world, way if way and way.reaches else None, way)


def chase(block: Block, fled: Block, world: World) -> Charge:
    """WH-16: the charge at a unit that has fled to there. Any side of it will do."""
    charges = [cheapest_charge(block, fled, side, world) for side, share in shares(block, fled).items() if share]
    return min(charges, key=lambda charge: charge.cheapest.move.spent if charge.cheapest else float("inf"))


def _can_charge(block: Block, target: Block, world: World, over_units: bool) -> bool:
    # A pivot is free, and can bring a corner this much nearer.
    furthest = CHARGE_ALLOWANCE * block.troops.move + block.rectangle.extent
    return (
        gap(block.rectangle, target.rectangle) <= furthest
        and not why_no_charge(block, target, world, over_units=over_units)
        and any(cheapest_charge(block, target, side, world).reaches for side in sides_due(block, target))
    )


def within_reach(block: Block, world: World, *, over_units: bool = False) -> list[TablePiece]:
    """The enemies that a unit sees and would reach. A frenzied one must charge one of them (WH-30)."""
    enemies = [piece for piece in world.pieces if piece.kind == "enemy"]
    return [piece for piece in enemies if piece.block and _can_charge(block, piece.block, world, over_units)]


def uncovered(block: Block, before: World, after: World, *, over_units: bool = False) -> list[TablePiece]:
    """WH-16: the enemies at which a charge may be redirected: those that it can charge only since the flight."""
    stood = [piece for piece in within_reach(block, after, over_units=over_units) if piece in before.pieces]
    return [piece for piece in stood if piece.block and not _can_charge(block, piece.block, before, over_units)]


def charge_together(chargers: Sequence[Block], sides: Sequence[str], target: Block, world: World) -> list[Charge]:
    """WH-13, WH-15: several charges at one target, moved in that order. `world` lists the chargers among its pieces."""
    apart = world.without(*chargers)
    sharing = [
        (block, side)
        for block, side in zip(chargers, sides, strict=True)
        if len(chargers) > 1 and cheapest_charge(block, target, side, apart).reaches
    ]
    charges, standing = [], target
    for block, due in zip(chargers, sides, strict=True):
        fellows = [each for each, side in sharing if side == due and each != block]
        # A target that has turned to face one charge has other sides for the next.
        side = min(SIDES, key=lambda each: abs(face(standing, each).spin - face(target, due).spin))
        charges.append(charge := find_charge(block, standing, side, world.without(block), fellows))
        world = world.moving(block, charge.made.arrival.charger if charge.made else fall_short(charge).end)
        if charge.made and standing.troops.loose:
            formed = standing.troops._replace(alone_on_foot=False, skirmishers=False)
            world = world.moving(standing, standing := charge.made.arrival.target._replace(troops=formed))
    return charges
