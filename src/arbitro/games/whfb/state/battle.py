"""The state of a saved game: the table, its units, and whose turn it is."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from arbitro.core import ArbitroError, Step, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.ground import TablePiece
from arbitro.games.whfb.rules.moves import stops_a_march
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.geometry.shapes import PointField
from arbitro.inputs import Flag, Form, Name, fold, pick, whole

MOST_TURNS = 1000
TurnNumber = Annotated[int, whole(1, MOST_TURNS)]
Casualties = Annotated[int, whole(0, 100 * forms.MOST_MODELS)]


class Regiment(forms.Unit):
    """`models` are those still standing. The marks last until its side's turn ends.

    `held_back` says that an enemy was too near for a march as the turn began, and casualties have changed that.
    """

    name: Name
    side: Name
    models: forms.Some
    at: PointField
    casualties: Casualties = 0
    moved: Flag = False
    marched: Flag = False
    may_shoot: Flag = True
    shot: Flag = False
    held_back: Flag = False

    def objection(self, rule: str, why: str, **words: str) -> Step:
        return Step(rule, Text(f"whfb-battle.no.{why}", unit=self.name, **words))


class BattleTable(forms.Landscape):
    units: Annotated[tuple[Regiment, ...], Field(min_length=1, max_length=forms.MOST_UNITS)]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        seen = set()
        for at, unit in enumerate(self.units):
            if fold(unit.name) in seen:
                raise ArbitroError(f"units.{at}.name", Text("whfb-battle.name_twice", name=unit.name))
            seen.add(fold(unit.name))
        return self


class Battle(Form):
    """`sides` take turns in order. Those that it leaves out follow, as their units are listed."""

    units: forms.Units = "cm"
    readings: Annotated[forms.Readings, Field(default_factory=forms.Readings)]
    table: BattleTable
    turn: TurnNumber = 1
    side: Name | None = None
    last_turn: TurnNumber = MOST_TURNS
    over: Flag = False
    sides: Annotated[tuple[Name, ...], Field(max_length=forms.MOST_UNITS, validate_default=True)] = ()

    @field_validator("sides")
    @classmethod
    def _those_with_units(cls, given: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        units = info.data["table"].units if "table" in info.data else ()
        spellings = {fold(unit.side): unit.side for unit in reversed(units)}
        listed = (fold(side) for side in (*given, *(unit.side for unit in units)))
        return tuple(spellings[side] for side in dict.fromkeys(listed) if side in spellings)

    @model_validator(mode="after")
    def _side_exists(self) -> Self:
        pick(self.playing, dict.fromkeys(self.sides), "side")
        return self

    @property
    def playing(self) -> str:
        return self.side or self.sides[0]

    @property
    def side_numbers(self) -> list[int]:
        """Each unit's side, from 0."""
        numbers = {fold(side): at for at, side in enumerate(self.sides)}
        return [numbers[fold(unit.side)] for unit in self.table.units]

    def is_playing(self, unit: Regiment) -> bool:
        return fold(unit.side) == fold(self.playing)

    def unit(self, name: str) -> Regiment:
        return pick(name, {unit.name: unit for unit in self.table.units}, "unit", partial=True)

    def free_of(self, hindrance: Callable[[Regiment], Step | None]) -> list[str]:
        return [unit.name for unit in self.table.units if not hindrance(unit)]

    def _cannot_act(self, unit: Regiment, rule: str) -> Step | None:
        if self.over:
            return Step(rule, Text("whfb-battle.no.over"))
        if not unit.models:
            return unit.objection(rule, "destroyed")
        return None if self.is_playing(unit) else unit.objection(rule, "turn", side=self.playing)

    def cannot_move(self, unit: Regiment) -> Step | None:
        if why := self._cannot_act(unit, "WH-1"):
            return why
        if unit.moved:
            return unit.objection("WH-1", "moved")
        return unit.objection("WH-10", "move_after_shot") if unit.shot else None

    def cannot_march(self, unit: Regiment) -> Step | None:
        """For a reason that the table no longer shows."""
        if unit.held_back and not unit.block(self.units).troops.marches_near_enemies:
            return unit.objection("WH-8", "held_back")
        return None

    def cannot_shoot(self, unit: Regiment) -> Step | None:
        if why := self._cannot_act(unit, "WH-10"):
            return why
        if unit.shot:
            return unit.objection("WH-10", "shot")
        if unit.may_shoot:
            return None
        return unit.objection("WH-8", "marched") if unit.marched else unit.objection("WH-6", "reformed")

    def too_near_to_march(self, unit: Regiment) -> set[str]:
        """The units of the side to play that are too near an enemy, where this unit is either of the two."""
        block, near = unit.block(self.units), list[Regiment]()
        for other in self.table.units if unit.models else ():
            enemies = other.models and fold(other.side) != fold(unit.side)
            if enemies and stops_a_march(block.gap_to(other.block(self.units)), self.units):
                near += unit, other
        return {each.name for each in near if self.is_playing(each)}

    def with_units(self, units: list[Regiment]) -> Self:
        return self.model_copy(update={"table": self.table.model_copy(update={"units": tuple(units)})})

    def with_unit(self, unit: Regiment, **fields: Any) -> Self:
        return self.with_units([each.model_copy(update=fields) if each is unit else each for each in self.table.units])

    def world(self, others: list[TablePiece]) -> World:
        return forms.make_world(self.units, self.readings, self.table.ground(self.units, others))

    def set_out(self, unit: Regiment) -> tuple[Block, World]:
        """A unit, and the table as it sees it."""
        others = [
            each.piece("friend" if fold(each.side) == fold(unit.side) else "enemy", 0, self.units)
            for each in self.table.units
            if each.models and each is not unit
        ]
        return unit.block(self.units), self.world(others)

    def checked(self) -> Self:
        """The same battle, with its side named as its units name it, if every unit can stand where it is."""
        standing = {at: unit for at, unit in enumerate(self.table.units) if unit.models}
        pieces = [unit.piece("friend", 0, self.units) for unit in standing.values()]
        world = self.world(pieces)
        for at, piece in zip(standing, pieces, strict=True):
            assert piece.block
            if why := forms.misplaced(piece.block, world):
                raise ArbitroError(f"table.units.{at}.at", Text("whfb.misplaced", unit=piece.name, why=why))
        return self.model_copy(update={"side": pick(self.playing, {side: side for side in self.sides}, "side")})


def upgrade(stored: dict[str, Any], version: int) -> dict[str, Any]:
    """Version 1 had no `long_bases`, and played it as `back`."""
    readings = stored.get("readings", {})
    return stored | {"readings": readings | {"long_bases": "back"}} if isinstance(readings, dict) else stored
