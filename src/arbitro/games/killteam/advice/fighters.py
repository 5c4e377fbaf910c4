"""A model as it stands in a game."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.state import shorthand
from arbitro.games.killteam.state.characteristics import Names
from arbitro.games.killteam.state.datasheets import Characteristic, Model
from arbitro.games.killteam.state.profiles import MOST_DRONES, Body, FleshWounds, Wounds
from arbitro.inputs import Flag, Name, whole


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
