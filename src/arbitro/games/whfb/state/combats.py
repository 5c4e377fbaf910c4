"""How a unit comes to a round of combat, or to a shot."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from arbitro.games.whfb.state.forms import Count
from arbitro.games.whfb.state.troops import MOST_HEROES, Bonus, Troop
from arbitro.geometry.shapes import FARTHEST
from arbitro.inputs import Flag, Form, Name, real, whole, word

MOST_ASSIGNMENTS = 100

Zone = Annotated[
    Literal["front", "flank", "rear"],
    word("front", "flank", "rear", frente="front", flanco="flank", retaguardia="rear"),
]
Suffered = Annotated[int, whole(0, 10_000)]


class Assignment(Form):
    """Attacks on someone in particular. `by` and `at` are `troops`, `champion`, or a hero's name or number.

    `count` is of models if they are rank and file, and otherwise of attacks. `unit` names the enemy among several.
    """

    by: Name = "troops"
    at: Name
    unit: Name | None = None
    count: Count | None = None


def _on_the_troops(given: Any) -> Any:
    return given if given is None or isinstance(given, Mapping) else {"troops": given}


WoundsSuffered = Annotated[
    Annotated[Mapping[Name, Suffered], Field(max_length=MOST_HEROES + 2)] | None, BeforeValidator(_on_the_troops)
]


class Combatant(Troop):
    """A troop in a round of combat.

    It is `afraid` if it failed its fear test, and `obstacle` says that it defends one. Its `challenger` is in a
    challenge with the enemy's. If any unit gives the wounds that it `suffered`, no blows are rolled.
    """

    charged: Flag = False
    moved: Flag = False
    first_round: Flag | None = None
    won_last: Flag = False
    high_ground: Flag = False
    obstacle: Flag = False
    afraid: Flag = False
    restrains: Flag = False
    challenger: Name | None = None
    assign: Annotated[tuple[Assignment, ...], Field(max_length=MOST_ASSIGNMENTS)] = ()
    suffered: WoundsSuffered = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_troop(cls, given: Any) -> Any:
        """A troop, such as an army's, goes into a combat as it is."""
        return dict(given) if type(given) is Troop else given


class Situation(Form):
    """What bears on a shot. A `distance` settles the range, and `shooters` is how many have the target in their arc."""

    moved: Flag = False
    long_range: Flag = False
    stand_and_shoot: Flag = False
    multiple_shots: Flag = False
    skirmishers: Flag = False
    large_target: Flag = False
    cover: Annotated[
        Literal["none", "soft", "hard"], word("none", "soft", "hard", ninguna="none", ligera="soft", pesada="hard")
    ] = "none"
    hit_modifier: Bonus = 0
    distance: Annotated[float, real(0, FARTHEST)] | None = None
    hill: Flag = False
    shooters: Count | None = None
    # A bolt that strikes a flank pierces files instead of ranks.
    side: Zone = "front"
