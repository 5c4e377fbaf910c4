"""A character's sheet, and what has happened to them so far."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from arbitro.games.exo.state.fields import (
    DEED,
    LEVEL,
    PLACE,
    POST,
    SKILL,
    Count,
    Location,
    TurnNumber,
    keyed,
    one_of,
    some,
)
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import BODY, MOST_POINTS, ShipPlace
from arbitro.inputs import Flag, Form, Name, whole

Initiative = Annotated[int, whole(-100, 400)]
Coordination = Annotated[int, whole(-100, 100)]


class RepairJob(Form):
    """A repair under way (EX-25). `penalty` is the points that the location had lost when it began."""

    location: Location
    needed: Annotated[int, whole(1, 4)]
    successes: Annotated[int, whole(0, 3)] = 0
    penalty: Annotated[int, whole(0, MOST_POINTS)] = 0


class Readied(Form):
    """What a whole turn spent aiming or gathering information is good for, in the turn after it."""

    deed: Annotated[str, DEED]
    turn: TurnNumber
    target: Name | None = None


class Character(Form):
    name: Name
    post: Annotated[str, POST] | None = None
    at: Annotated[ShipPlace, PLACE] | None = None
    initiative: Initiative
    tiebreak: Initiative = 0
    coordination: Coordination = 0
    resistance: Annotated[int, whole(1, 200)]
    skills: Annotated[Mapping[str, int], keyed(SKILL, LEVEL)] = Field(default_factory=dict)
    suit: Flag = False
    tractor: Flag = False
    side: Name | None = None
    wounds: Annotated[int, whole(0, 600)] = 0
    hurt: Annotated[tuple[str, ...], some(one_of(*BODY), len(BODY))] = ()

    @property
    def hit_points(self) -> int:
        return 3 * self.resistance


class Person(Character):
    """A character in an encounter. `ship` is the one that they are on now."""

    ship: Name
    side: Name
    at: Annotated[ShipPlace, PLACE]
    # The turn in which they landed on the hull, while they are still outside it.
    on_hull: TurnNumber = 0
    in_lifeboat: Flag = False
    sensors_penalty: Count = 0
    readied: Readied | None = None
    job: RepairJob | None = None

    @model_validator(mode="after")
    def _in_one_place(self) -> Self:
        """Whoever the GM puts in a lifeboat or on a hull has left where they were."""
        if not self.inside:
            vars(self).update(post=None, on_hull=0 if self.in_lifeboat else self.on_hull)
        return self

    @property
    def standing(self) -> bool:
        return self.wounds < self.hit_points and not self.in_lifeboat

    @property
    def inside(self) -> bool:
        return not (self.on_hull or self.in_lifeboat)

    def pilots(self, ship: Ship) -> bool:
        """Whether they are at their ship's pilot's post, and it is still there."""
        return self.post == "pilot" and ship.has_post("pilot")
