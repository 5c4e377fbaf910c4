"""The conditions of a scene: modifiers, bans and ways out (EX-7)."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.state.fields import DEED, GD, SKILL, keyed, one_of, some
from arbitro.games.exo.state.words import named
from arbitro.inputs import Flag, Form, Name, whole

MOST_CONDITIONS = 30
READY_CONDITIONS: dict[str, dict[str, Any]] = {
    "debris": {"modifiers": {"pilot": 1}, "levels": 3},
    "radiation": {"modifiers": {"sensors": 2}, "bans": ["board"]},
    "planet": {"levels": 5, "atmosphere": True},
}
_READY = one_of(*READY_CONDITIONS)


class Condition(Form):
    """Something about the scene (EX-7). A ship leaves it by spending `levels` of position, or by making `jumps`."""

    name: Name
    modifiers: Annotated[Mapping[str, int], keyed(SKILL, GD)] = Field(default_factory=dict)
    bans: Annotated[tuple[str, ...], some(DEED, 30)] = ()
    levels: Annotated[int, whole(0, 50)] = 0
    jumps: Annotated[int, whole(0, 50)] = 0
    atmosphere: Flag = False
    escape: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _ready_made(cls, data: Any) -> Any:
        if isinstance(data, dict | Condition):
            return data
        name = _READY.parse(data)
        return {"name": name, **READY_CONDITIONS[name]}

    @model_validator(mode="after")
    def _one_way_out(self) -> Self:
        if self.jumps and (self.levels or self.atmosphere):
            raise ArbitroError("jumps", Text("exo.bad.two_ways_out"))
        return self

    @property
    def title(self) -> str | Text:
        return condition_title(self.name)

    def is_left(self, levels_to_go: int) -> bool:
        """Levels only reach an atmosphere: it takes a dive to enter it."""
        return not (levels_to_go or self.atmosphere)

    def shakes_off(self, atmospheric: bool) -> bool:
        """Whether leaving it breaks contact with an enemy, which may be able to fly in an atmosphere."""
        return self.escape or (self.atmosphere and not atmospheric)

    def levels_to_go(self, progress: Mapping[str, int]) -> int:
        return max(0, self.levels - progress.get(self.name, 0))


def condition_title(name: str) -> str | Text:
    return named(name) if name in READY_CONDITIONS else name


Conditions = Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)]
