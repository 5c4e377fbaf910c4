"""A unit's four sides, and the zone of each (WH-14)."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from arbitro.chance.table import Table
from arbitro.chance.throws import Roll, die
from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block, bearing
from arbitro.geometry import regions
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import TOLERANCE

# Anticlockwise, as a box's corners run. Left and right are the unit's own.
SIDES = ("rear", "right", "front", "left")
ZONES = {"front": "front", "left": "flank", "right": "flank", "rear": "rear"}
_FACES = 6


class Face(NamedTuple):
    """One side of a unit, as an enemy that is flush with it has it: from `origin` on its left, along `spin`."""

    origin: complex
    spin: complex
    length: float
    facing: float

    def own(self, point: Any) -> Any:
        """Along the side, and into the unit. It takes arrays too."""
        return (point - self.origin) / self.spin

    def flush(self, block: Block, offset: float) -> Block:
        """A unit standing against it, with its left corner so far along."""
        return block._replace(at=self.origin + self.spin * (offset + block.width / 2), facing=self.facing)

    def zone(self, depth: float) -> list[complex]:
        """Between the lines at 45 degrees from its ends, out to that depth."""
        corners = 0, complex(-depth, -depth), complex(self.length + depth, -depth), self.length
        return [self.origin + self.spin * corner for corner in corners]


def face(block: Block, side: str) -> Face:
    at = SIDES.index(side)
    length = block.depth if at % 2 else block.width
    return Face(block.rectangle.corners[at], block.spin * 1j**at, length, bearing(block.facing - 90 * at))


def region(corners: Iterable[complex]) -> Region:
    return regions.shape([(corner.real, corner.imag) for corner in corners])


def depth_to_hold(one: Block, other: Block) -> float:
    """A depth at which either one's zones take in all of the other."""
    return abs(one.at - other.at) + one.width + one.depth + other.width + other.depth


def shares(charger: Block, target: Block) -> dict[str, float]:
    """How much of the charger's area is in each of the target's zones, from 0 to 1."""
    bases, depth = [region(box.corners) for box in charger.footprint], depth_to_hold(charger, target)
    zones = {side: region(face(target, side).zone(depth)) for side in ZONES}
    whole = sum(each.area for each in bases)
    return {side: sum((each & zone).area for each in bases) / whole for side, zone in zones.items()}


def sides_due(charger: Block, target: Block) -> list[str]:
    """The side whose zone holds most of the charger, or those that tie."""
    held = shares(charger, target)
    return [side for side, share in held.items() if share >= max(held.values()) - TOLERANCE / 10]


def zone_of(target: Block, side: str) -> str:
    """WH-32: loose troops turn to face a charge."""
    return "front" if target.troops.loose else ZONES[side]


def side_name(side: str) -> Text:
    return Text(f"whfb-charges.side.{side}")


def settle_side(table: Table, sides: Sequence[str], target: Block, by: str = "charger") -> str:
    """An exact tie takes a die, unless the target will turn to face the charge anyway."""
    if len(sides) == 1 or target.troops.loose:
        return sides[0]
    roll = Roll("zone", by, "WH-14", Text("whfb-charges.roll.zone", sides=[side_name(side) for side in sides]))
    throw = die(roll, [sides[at * len(sides) // _FACES] for at in range(_FACES)]).worded(side_name)
    return table.roll(
        throw, lambda faces, side: [Step("WH-14", Text("whfb-charges.tie", face=faces[0], side=side_name(side)))]
    )
