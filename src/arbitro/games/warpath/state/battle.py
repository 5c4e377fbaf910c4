"""A battle in progress: the table, and what each unit has done this turn."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.rulebook import CHARGE_OBSTACLES
from arbitro.games.warpath.state.battlefield import MOST_UNITS, Battlefield, are_enemies
from arbitro.games.warpath.state.troops import Tables
from arbitro.games.warpath.state.units import Unit
from arbitro.inputs import Flag, Form, Name, reading, unknown, whole, word

LAST_TURN = 100_000
TurnNumber = Annotated[int, whole(1, LAST_TURN)]
Given = Literal["halt", "move", "double", "charge", "enter", "leave", "failed"]
# The rule by which each order forbids shooting.
_NO_SHOOTING = {"double": "WP-3", "charge": "WP-9", "enter": "WP-19", "leave": "WP-20", "failed": "WP-26"}


class Readings(Form):
    charge_obstacles: Annotated[Literal["block", "cross"], reading(CHARGE_OBSTACLES)] = "block"


class Activation(Form):
    """`target` is what the unit charged, and `penalty` what that charge brings to the melee."""

    order: Annotated[Given, word(*get_args(Given))]
    shot: Flag = False
    target: Name | None = None
    penalty: Annotated[int, whole(-1, 0)] = 0
    fought: Flag = False


Activations = Annotated[dict[Name, Activation], Field(max_length=MOST_UNITS)]


class Battle(Form):
    table: Battlefield
    readings: Readings = Field(default_factory=Readings)
    tables: Tables = Field(default_factory=Tables)
    turn: TurnNumber = 1
    activated: Activations = Field(default_factory=dict)

    @model_validator(mode="after")
    def _names_its_own_units(self) -> Self:
        names = [unit.name for unit in self.table.units]
        for name in self.activated.keys() - names:
            raise ArbitroError(f"activated.{name}", unknown(name, names))
        return self

    @property
    def is_over(self) -> bool:
        return not any(are_enemies(unit, self.table.units[0]) for unit in self.table.units)

    def cannot_shoot(self, unit: Unit) -> tuple[str, Text] | None:
        """The rule that stops a unit from shooting, if one does."""
        done = self.activated.get(unit.name)
        if done and done.shot:
            return "WP-1", Text("warpath-game.has_shot", unit=unit.name)
        if done and done.order in _NO_SHOOTING:
            order = Text(f"warpath-game.did.{done.order}")
            return _NO_SHOOTING[done.order], Text("warpath-game.cannot_shoot", unit=unit.name, order=order)
        if carrier := self.table.carrier(unit):
            if "open_top" not in carrier.rules:
                return "WP-23", Text("warpath-orders.closed_top", unit=unit.name, transport=carrier.name)
            if self.order_of(carrier) == "double":
                return "WP-23", Text("warpath-orders.jolted", unit=unit.name, transport=carrier.name)
        return None

    def order_of(self, unit: Unit) -> Given:
        """A unit that shoots with no order yet halts."""
        return self.activated[unit.name].order if unit.name in self.activated else "halt"

    def is_driven(self, unit: Unit) -> bool:
        """Whether it is in a transport that has moved this turn."""
        carrier = self.table.carrier(unit)
        return carrier is not None and self.order_of(carrier) not in ("halt", "failed")

    def status(self, unit: Unit) -> list[Text]:
        """What a unit has done this turn, and whether it may still shoot."""
        done = self.activated.get(unit.name)
        if done is None:
            return [Text("warpath-game.did.nothing")]
        shooting = "shot" if done.shot else "no_shot" if self.cannot_shoot(unit) else "may_shoot"
        penalty = ["fought"] if done.fought else ["penalty"] if done.penalty else []
        return [Text(f"warpath-game.did.{each}") for each in (done.order, *penalty, shooting)]

    def charger_of(self, unit: Unit) -> str | None:
        """Who charged a unit this turn. One on another floor comes first, since it would take the unit's place."""
        chargers = [self.table.unit(name) for name, done in self.activated.items() if done.target == unit.name]
        enemies = sorted(
            (each for each in chargers if are_enemies(unit, each)), key=lambda each: each.floor == unit.floor
        )
        return enemies[0].name if enemies else None

    def foe_of(self, unit: Unit) -> str | None:
        """What a unit charged this turn, if it is still there, or else who charged it."""
        target = self.activated[unit.name].target if unit.name in self.activated else None
        there = target in self.table.buildings or any(each.name == target for each in self.table.units)
        return target if there else self.charger_of(unit)

    def ordered(self, unit: Unit, order: Given, **details: Any) -> "Battle":
        return self.changed(activated=self.activated | {unit.name: Activation(order=order, **details)})

    def with_units(self, *changed: Unit, gone: Iterable[Unit] = ()) -> "Battle":
        return self.changed(table=self.table.with_units(changed, gone))

    def changed(self, **changes: Any) -> "Battle":
        """With some fields changed, and no activation for a unit that is gone."""
        battle = self.model_copy(update=changes)
        names = {unit.name for unit in battle.table.units}
        return battle.model_copy(update={"activated": {k: v for k, v in battle.activated.items() if k in names}})
