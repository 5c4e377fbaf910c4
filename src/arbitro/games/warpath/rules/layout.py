"""A battle made ready for measuring, for the length of one ruling."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry import regions
from arbitro.geometry.bodies import Body
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.rough import Rough
from arbitro.geometry.shapes import TOLERANCE
from arbitro.inputs import pick

# WP-16
DIFFICULT_RATE = 2.0
OPEN_GROUND = Rough([], 1)


class Targeted(NamedTuple):
    """A unit, or a building, as something to see or to charge."""

    name: str
    thing: Unit | Piece
    bodies: list[Body]
    floor: int
    defence: int


class Layout:
    def __init__(self, battle: Battle) -> None:
        self.battle, self.battlefield = battle, battle.table
        self.bases, self.midst = cache(_bases), cache(_midst)

    def others(self, unit: Unit, floor: int) -> list[Unit]:
        """The other units on a floor. Units on different floors are not in each other's way."""
        return [
            each for each in self.battlefield.units if each.floor == floor and each.centres and each.name != unit.name
        ]

    def ruins_with(self, floor: int) -> Sequence[Piece | None]:
        """The ruins that have an upper floor. The ground belongs to none."""
        return [piece for piece in self.battlefield.terrain if len(piece.floors) >= floor] if floor else [None]

    @cached_property
    def difficult(self) -> Rough:
        return Rough([piece.body for piece in self.battlefield.terrain if piece.is_difficult], DIFFICULT_RATE)

    def target(self, name: str) -> Targeted:
        units: dict[str, Unit | Piece] = {unit.name: unit for unit in self.battlefield.units}
        thing = pick(name, units | self.battlefield.buildings, "target")
        if isinstance(thing, Unit):
            return Targeted(thing.name, thing, self.bases(thing), thing.floor, thing.defence)
        return Targeted(thing.name or "", thing, [thing.body], 0, thing.toughness)


def _bases(unit: Unit) -> list[Body]:
    return list(map(unit.shape.at, unit.centres))


def _midst(unit: Unit) -> Region:
    """The inside of the hull of its centres, which is empty for a single line."""
    return regions.hulls([unit.centres])[0].grown(-TOLERANCE)
