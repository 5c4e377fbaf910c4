"""The state of a saved game: the table, its units, whose turn it is, and what is under way."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from arbitro.core import ArbitroError, Step, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges.contact import contact
from arbitro.games.whfb.rules.charges.zones import ZONES
from arbitro.games.whfb.rules.ground import TablePiece
from arbitro.games.whfb.rules.moves import stops_a_march
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.affairs import MOST_AFFAIRS, PHASES, Affair, Declared, DueTest, Engagement, PhaseField
from arbitro.games.whfb.state.regiments import OF_A_COMBAT, Regiment, fresh
from arbitro.geometry.shapes import TOLERANCE, tidy
from arbitro.inputs import Flag, Form, Name, fold, pick, read, whole

MOST_TURNS = 1000
TurnNumber = Annotated[int, whole(1, MOST_TURNS)]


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

    @model_validator(mode="after")
    def _all_placed_or_none(self) -> Self:
        unplaced = [at for at, unit in enumerate(self.units) if unit.at is None]
        if 0 < len(unplaced) < len(self.units):
            name = self.units[unplaced[0]].name
            raise ArbitroError(f"units.{unplaced[0]}.at", Text("whfb-turn.unplaced", unit=name))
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
    phase: PhaseField = PHASES[0]
    measure_first: Flag = False
    charges: Annotated[tuple[Declared, ...], Field(max_length=forms.MOST_UNITS)] = ()
    engagements: Annotated[tuple[Engagement, ...], Field(max_length=MOST_AFFAIRS)] = ()
    due: Annotated[tuple[DueTest, ...], Field(max_length=MOST_AFFAIRS)] = ()

    @field_validator("sides")
    @classmethod
    def _those_with_units(cls, given: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        units = info.data["table"].units if "table" in info.data else ()
        spellings = {fold(unit.side): unit.side for unit in reversed(units)}
        listed = (fold(side) for side in (*given, *(unit.side for unit in units)))
        return tuple(spellings[side] for side in dict.fromkeys(listed) if side in spellings)

    @field_validator("charges", "engagements", "due")
    @classmethod
    def _between_its_units(cls, affairs: tuple[Affair, ...], info: ValidationInfo) -> tuple[Affair, ...]:
        if not affairs or "table" not in info.data:
            return affairs
        units, named = {unit.name: unit for unit in info.data["table"].units}, []
        for at, affair in enumerate(affairs):
            try:
                named.append(affair.among(units))
            except ArbitroError as error:
                raise error.within(at) from None
        return tuple(named)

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

    @property
    def has_map(self) -> bool:
        return self.table.units[0].at is not None

    @property
    def standing(self) -> list[Regiment]:
        return [unit for unit in self.table.units if unit.models]

    def has_reached(self, phase: str) -> bool:
        return PHASES.index(self.phase) >= PHASES.index(phase)

    def unit(self, name: str, field: str = "unit") -> Regiment:
        return pick(name, {unit.name: unit for unit in self.table.units}, field, partial=True)

    def enemies_of(self, unit: Regiment) -> list[Regiment]:
        return [other for other in self.standing if other.is_enemy_of(unit)]

    def friends_of(self, unit: Regiment) -> list[Regiment]:
        return [other for other in self.standing if other.name != unit.name and not other.is_enemy_of(unit)]

    def opponents(self, unit: Regiment) -> list[str]:
        """The enemies that it is engaged with."""
        return [name for each in self.engagements if unit.name in each.pair for name in each.pair if name != unit.name]

    def combats(self, *, again: bool = False) -> list[list[Regiment]]:
        """The units of each combat: all that engagements join. Only `again` has those that have fought this turn."""
        waiting = {unit.name for unit in self.table.units if again or not unit.fought}
        groups: dict[str, set[str]] = {}
        for pair in (each.pair for each in self.engagements if waiting.issuperset(each.pair)):
            joined = set(pair).union(*(groups.get(name, ()) for name in pair))
            groups |= dict.fromkeys(joined, joined)
        combats: dict[str, list[Regiment]] = {}
        for unit in self.table.units:
            if unit.name in groups:
                combats.setdefault(min(groups[unit.name]), []).append(unit)
        return list(combats.values())

    def is_within(self, unit: Regiment, other: Regiment, most: Mapping[str, int]) -> bool:
        """On a map. `most` has the distance in each unit of length."""
        return unit.block(self.units).gap_to(other.block(self.units)) <= most[self.units] + TOLERANCE

    def better_general(self, unit: Regiment) -> Regiment | None:
        """The unit that its side's general is with, if this one could gain by that Leadership."""
        friends = (each for each in self.friends_of(unit) if not each.fleeing)
        return next((each for each in friends if (each.leads_with or 0) > (unit.leadership or 0)), None)

    def standard_bearer(self, unit: Regiment) -> Regiment | None:
        """The unit that its side's battle standard is with, if that is another."""
        return next((each for each in self.friends_of(unit) if each.has_battle_standard and not each.fleeing), None)

    def charge_of(self, unit: Regiment) -> Declared | None:
        return next((charge for charge in self.charges if charge.unit == unit.name), None)

    def charges_at(self, target: Regiment) -> list[Declared]:
        return [charge for charge in self.charges if charge.target == target.name]

    def length(self, amount: float) -> Text:
        return World(self.units).length(amount)

    def free_of(self, hindrance: Callable[[Regiment], Step | None]) -> list[str]:
        return [unit.name for unit in self.table.units if not hindrance(unit)]

    def is_out(self, unit: Regiment, rule: str) -> Step | None:
        if self.over:
            return Step(rule, Text("whfb-battle.no.over"))
        return None if unit.models else unit.objection(rule, "destroyed")

    def cannot_act(self, unit: Regiment, rule: str) -> Step | None:
        if why := self.is_out(unit, rule):
            return why
        return None if self.is_playing(unit) else unit.objection(rule, "turn", side=self.playing)

    def is_taken_up(self, unit: Regiment) -> Step | None:
        if unit.fleeing:
            return unit.objection("WH-17", "fleeing")
        charge = self.charge_of(unit)
        return unit.objection("WH-13", "charging", target=charge.target) if charge else None

    def is_engaged(self, unit: Regiment, rule: str) -> Step | None:
        opponents = self.opponents(unit)
        return unit.objection(rule, "engaged", enemies=opponents) if opponents else None

    def cannot_move(self, unit: Regiment) -> Step | None:
        if why := self.cannot_act(unit, "WH-1") or self.is_taken_up(unit) or self.is_engaged(unit, "WH-11"):
            return why
        if unit.moved:
            return unit.objection("WH-15", "charge_spent") if unit.charge_spent else unit.objection("WH-1", "moved")
        return unit.objection("WH-10", "move_after_shot") if unit.shot else None

    def cannot_charge(self, unit: Regiment) -> Step | None:
        return self.cannot_move(unit) or (unit.objection("WH-18", "rallied") if unit.rallied else None)

    def cannot_march(self, unit: Regiment) -> Step | None:
        """For a reason that the table no longer shows."""
        if unit.held_back and not unit.block(self.units).troops.marches_near_enemies:
            return unit.objection("WH-8", "held_back")
        return None

    def cannot_shoot(self, unit: Regiment) -> Step | None:
        if why := self.cannot_act(unit, "WH-10") or self.is_taken_up(unit):
            return why
        if unit.shot:
            return unit.objection("WH-10", "shot")
        if unit.may_shoot:
            return None
        if unit.rallied or unit.charge_spent:
            return unit.objection("WH-18", "rallied") if unit.rallied else unit.objection("WH-15", "charge_spent")
        return unit.objection("WH-8", "marched") if unit.marched else unit.objection("WH-6", "reformed")

    def cannot_aim(self, unit: Regiment) -> Step | None:
        why = self.cannot_shoot(unit) or self.is_engaged(unit, "WH-19")
        return why or (unit.objection("WH-19", "move_or_fire") if unit.moved_too_much_to_fire else None)

    def too_near_to_march(self, unit: Regiment) -> set[str]:
        """The units of the side to play that are too near an enemy, where this unit is either of the two."""
        block, near = unit.block(self.units), list[Regiment]()
        for other in self.table.units if unit.models and self.has_map else ():
            enemies = other.models and fold(other.side) != fold(unit.side)
            if enemies and stops_a_march(block.gap_to(other.block(self.units)), self.units):
                near += unit, other
        return {each.name for each in near if self.is_playing(each)}

    def with_units(self, units: list[Regiment]) -> Self:
        return self.model_copy(update={"table": self.table.model_copy(update={"units": tuple(units)})})

    def with_unit(self, unit: Regiment, **fields: Any) -> Self:
        """With these fields changed in the unit of that name, as it is now."""
        units = self.table.units
        return self.with_units([each.model_copy(update=fields) if each.name == unit.name else each for each in units])

    def replacing(self, unit: Regiment) -> Self:
        return self.with_units([unit if each.name == unit.name else each for each in self.table.units])

    def without(self, unit: Regiment) -> Self:
        """With a unit destroyed."""
        unit = self.unit(unit.name)
        return self.replacing(unit.less(unit.models))

    def without_charge(self, unit: Regiment) -> Self:
        return self.with_affairs(charges=(charge for charge in self.charges if charge.unit != unit.name))

    def with_block(self, unit: Regiment, block: Block) -> Self:
        at = tidy(block.at.real), tidy(block.at.imag)
        return self.with_unit(unit, at=at, facing=block.facing, frontage=block.frontage)

    def with_affairs(self, **affairs: Iterable[Affair]) -> Self:
        return self.model_copy(update={field: tuple(each) for field, each in affairs.items()})

    def with_charges(self, charges: Iterable[Declared], **fields: Any) -> Self:
        """With these fields changed in those units' charges."""
        names = {charge.unit for charge in charges}
        changed = (each.model_copy(update=fields) if each.unit in names else each for each in self.charges)
        return self.with_affairs(charges=changed)

    def cleared(self, marks: Iterable[str], of: Callable[[Regiment], bool] = lambda _: True) -> Self:
        clean = fresh(*marks)
        return self.with_units(
            [
                unit.model_copy(update=clean) if of(unit) and not clean.items() <= vars(unit).items() else unit
                for unit in self.table.units
            ]
        )

    def tidied(self) -> Self:
        """Without the charges, engagements and tests of units that have fled or fallen."""
        steady = {unit.name for unit in self.standing if not unit.fleeing}
        engagements = [each for each in self.engagements if steady.issuperset(each.pair)]
        engaged = {name for each in engagements for name in each.pair}
        battle = self.with_affairs(
            engagements=engagements,
            charges=(each for each in self.charges if each.unit in steady - engaged),
            due=(test for test in self.due if test.unit in steady),
        ).cleared(OF_A_COMBAT, lambda unit: unit.name not in engaged)
        # A challenge ends when either of the two leaves it.
        duels = [[unit.name for unit in combat if unit.is_duelling] for combat in battle.combats(again=True)]
        duelling = {name for duel in duels if len(duel) > 1 for name in duel}
        return battle.cleared(["challenger"], lambda unit: unit.name not in duelling)

    def touching(self) -> Iterator[Engagement]:
        """The enemies that the map shows in contact."""
        placed = [(unit, unit.block(self.units)) for unit in self.standing if self.has_map and not unit.fleeing]
        bounded = [(unit, block, block.rectangle.centre, block.rectangle.extent) for unit, block in placed]
        for (unit, block, centre, extent), (enemy, other, middle, reach) in combinations(bounded, 2):
            near = abs(centre - middle) <= extent + reach + TOLERANCE and unit.is_enemy_of(enemy)
            if near and block.gap_to(other) <= TOLERANCE and (touches := contact(block, other)):
                ours, theirs = (ZONES[touch.side] for touch in touches)
                if ours == "front":
                    yield Engagement(unit=unit.name, enemy=enemy.name, side=theirs)
                else:
                    yield Engagement(unit=enemy.name, enemy=unit.name, side=ours)

    def as_mapped(self, holds: Callable[[Engagement], bool] = lambda _: True) -> Self:
        """With the engagements that the map shows, and those of its own that still hold without that."""
        shown = {frozenset(each.pair): each for each in self.touching()}
        kept = {frozenset(each.pair): each for each in self.engagements if not self.has_map or holds(each)}
        return self.with_affairs(engagements=(shown | kept).values())

    def world(self, others: list[TablePiece]) -> World:
        return forms.make_world(self.units, self.readings, self.table.ground(self.units, others))

    def set_out(self, unit: Regiment) -> tuple[Block, World]:
        """A unit, and the table as it sees it."""
        if not self.has_map:
            return unit.block(self.units), forms.make_world(self.units, self.readings, None)
        others = [
            each.piece("enemy" if each.is_enemy_of(unit) else "friend", 0, self.units)
            for each in self.standing
            if each.name != unit.name
        ]
        return unit.block(self.units), self.world(others)

    def checked(self) -> Self:
        """The same battle, with its side named as its units name it, if every unit can stand where it is."""
        standing = {at: unit for at, unit in enumerate(self.table.units) if unit.models and self.has_map}
        pieces = [unit.piece("friend", 0, self.units) for unit in standing.values()]
        world = self.world(pieces)
        for at, piece in zip(standing, pieces, strict=True):
            assert piece.block
            if why := forms.misplaced(piece.block, world):
                raise ArbitroError(f"table.units.{at}.at", Text("whfb.misplaced", unit=piece.name, why=why))
        side = pick(self.playing, {side: side for side in self.sides}, "side")
        return self.with_units([unit.counted() for unit in self.table.units]).model_copy(update={"side": side})


def upgrade(stored: dict[str, Any], version: int) -> dict[str, Any]:
    """Version 1 had no `long_bases`, and played it as `back`. Until 3 there were no phases or engagements."""
    readings = stored.get("readings", {})
    if version == 1 and isinstance(readings, dict):
        stored = stored | {"readings": readings | {"long_bases": "back"}}
    battle = read(Battle, stored).as_mapped()
    units = battle.table.units
    phase = "shooting" if any(unit.shot for unit in units) else "moves" if any(unit.moved for unit in units) else None
    return battle.model_dump(mode="json") | {"phase": phase or "charges"}
