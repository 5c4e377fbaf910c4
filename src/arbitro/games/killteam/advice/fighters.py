"""A model as it stands in a game, and one that is about to attack."""

from collections.abc import Sequence
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.killteam.advice.loadouts import usual_weapons
from arbitro.games.killteam.state import shorthand
from arbitro.games.killteam.state.characteristics import Names
from arbitro.games.killteam.state.datasheets import Characteristic, Model
from arbitro.games.killteam.state.declarations import MOST_WEAPONS
from arbitro.games.killteam.state.profiles import (
    MOST_DRONES,
    PLAIN,
    AnyWeapon,
    Body,
    FleshWounds,
    Situation,
    Weapon,
    Wounds,
)
from arbitro.inputs import Flag, Form, Name, read, whole


class Fighter(Model):
    """A model, with the fields that an attack's `attacker` and `target` have for its state."""

    name: Name = "?"
    wounds_left: Wounds | None = None
    flesh_wounds: FleshWounds = 0
    broken: Flag = False
    reroll: Flag = False
    drones: Annotated[int, whole(0, MOST_DRONES)] = 0
    drone_flesh_wounds: FleshWounds = 0
    later_drones: Annotated[tuple[FleshWounds, ...], Field(max_length=MOST_DRONES)] = ()
    shields: Annotated[tuple[Body, ...], Field(max_length=MOST_DRONES)] = ()
    using: Names = ()
    spent: Names = ()

    @model_validator(mode="after")
    def _within_its_wounds(self) -> Self:
        if self.wounds_left and self.wounds_left > self.wounds:
            raise ArbitroError("wounds_left", Text("killteam.more_than_wounds", wounds=self.wounds))
        return self


class Shooter(Fighter):
    """A model that only attacks, and so may leave out what it would need as a target."""

    toughness: Characteristic = 1
    wounds: Wounds = 1


def _typed(value: Any) -> Any:
    return shorthand.parse_model(value) if isinstance(value, str) else value


AnyFighter = Annotated[Fighter, BeforeValidator(_typed, json_schema_input_type=Fighter | str)]


F = TypeVar("F", bound=Form)


class Armed(Form):
    """Without `weapons`, the attacker fires its standard gun, or with `melee` uses its first melee weapon."""

    attacker: Shooter
    weapons: Annotated[tuple[AnyWeapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    melee: Flag = False
    situation: Situation = PLAIN

    @property
    def used(self) -> Sequence[Weapon]:
        weapons = self.weapons or usual_weapons(self.attacker, [self.situation], melee=self.melee)
        if not weapons:
            refuse("KT-12", Text("killteam-match.illegal.no_ranged_weapon", model=self.attacker.name))
        return weapons

    @property
    def fighting(self) -> bool:
        return any(each.melee for each in self.used)

    def as_question(self, form: type[F], **targets: Any) -> F:
        """The same question on plain profiles."""
        sides = {"attacker": self.attacker.attacker(self.fighting), "weapons": self.used, **targets}
        common = {name: value for name, value in self if name in form.model_fields and name not in sides}
        return read(form, sides).model_copy(update=common)
