"""The forms of the actions in an encounter. The rules that carry them out are listed in `catalogue.py`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.core import Text
from arbitro.engine import Action
from arbitro.games.exo.rules.checks import Modifier
from arbitro.games.exo.state.encounter import LATEST_MOMENT, MOST_PEOPLE, Deeds, ShipPosition
from arbitro.games.exo.state.fields import (
    LOCATION,
    NAME,
    PLACE,
    POST,
    SHIP_DAMAGE_TYPE,
    Count,
    Gd,
    Location,
    Offensive,
    Points,
    Skill,
    System,
    keyed,
    one_of,
    some,
)
from arbitro.games.exo.state.ships import MOST_SHIPS
from arbitro.games.exo.state.words import BODY, MOST_POINTS, SPANISH, SPANISH_LISTS, ShipPlace
from arbitro.inputs import Flag, Form, Name, Parsed, field_name, parse_flag, whole

_SHIFTS = {"acercarse": "closer", "alejarse": "farther", "further": "farther", "mejorar": "improve", "nada": "stay"}


def _shift(value: object) -> str:
    """A way to spend a level. A condition's way out is `leave NAME`."""
    text: str = NAME.parse(value)
    verb, _, condition = text.partition(" ")
    verb = (_SHIFTS | SPANISH).get(field_name(verb), field_name(verb))
    return f"{verb} {condition}".strip()


class ExoAction(Action):
    # A draw among points, people or systems takes a die with as many sides as there are of them.
    rolls: ClassVar = {
        "check": 10,
        "against": 10,
        "point": MOST_POINTS,
        "injury": 10,
        "victim": MOST_PEOPLE,
        "system": 4,
    }
    decisions: ClassVar = {"shift": _shift, "impact": LOCATION.parse, "press": parse_flag}
    spanish: ClassVar = SPANISH_LISTS

    # With it, the automatic crews roll and choose for themselves, and go on until a player is next.
    crew_seed: Annotated[int, whole(0, 2**64)] | None = None


class Auto(ExoAction):
    """`ships` names the ships or the sides that are automatic from now on."""

    ships: Annotated[tuple[str, ...], some(NAME, MOST_SHIPS)] = ()


class Declaration(Form):
    actions: Deeds = ()
    defensive: Flag = False
    offensive: Offensive = 0
    gm_allows: Flag = False


class Declare(Declaration, ExoAction):
    who: Name | None = None


class Pass(ExoAction):
    who: Name | None = None
    until: Name | None = None
    everyone: Flag = False


class Delay(ExoAction):
    who: Name | None = None
    after: Name | None = None
    to: Annotated[int, whole(LATEST_MOMENT, 1000)] | None = None


class End(ExoAction):
    ship: Name | None = None
    why: Annotated[str, one_of("boarded", "surrendered", "gone")] | None = None


class Correct(ExoAction):
    ship: Name | None = None
    who: Name | None = None
    plan: Name | None = None
    position: ShipPosition | None = None
    set: Annotated[Mapping[str, Any], keyed(NAME, Parsed(lambda value: value, {}))] = Field(default_factory=dict)
    new: Flag = False


class Deed(ExoAction):
    """Something that a character does. Without `who`, it is whoever is next. `gd` is the GM's own modifier."""

    who: Name | None = None
    gd: Gd = 0

    @property
    def keeps_to_its_phase(self) -> bool:
        """Its phase is checked with its moment, once it is known who takes it."""
        return False

    @cached_property
    def gm(self) -> Modifier:
        return Modifier("EX-1", Text("exo.why.gm"), self.gd)


class AtShip(Deed):
    target: Name | None = None


class Opposed(AtShip):
    resisted: Flag = True


class Ram(Opposed):
    head_on: Flag = False


class Boarding(AtShip):
    location: Location = "structure"


class BoardShip(Boarding):
    by: Annotated[str, one_of("jump", "tractor")] = "jump"


class Fire(AtShip):
    weapons: Annotated[tuple[str, ...], some(NAME, 2 * MOST_POINTS)] = ()
    location: Location | None = None


class LeaveCondition(Deed):
    condition: Name | None = None


class GiveOrders(Deed):
    gunner: Name | None = None


class Synergic(Deed):
    synergy: Points | None = None


class MoveAboard(Synergic):
    to: Annotated[ShipPlace, PLACE] | None = None
    post: Annotated[str, POST] | None = None
    short: Flag | None = None
    gm_allows: Flag = False


class Help(Deed):
    target: Name
    skill: Skill | None = None


class Seal(Deed):
    location: Location | None = None
    area: Name | None = None
    vent: Flag = False
    open: Flag = False


class Repair(Deed):
    system: System | None = None
    damage_type: Annotated[int, SHIP_DAMAGE_TYPE] | None = None


class Reroute(Deed):
    boost: System | None = None
    cut: System | None = None
    reactor: Flag = False


class Heal(Deed):
    target: Name
    points: Count


class Psi(Deed):
    target: Name | None = None
    damage: Count = 0
    points: Count = 0
    note: Name | None = None
    gm_allows: Flag = False


class Brawl(Deed):
    target: Name
    damage: Count
    body: Annotated[str, one_of(*BODY)] | None = None
    note: Name | None = None


class Attempt(Deed):
    skill: Skill
    note: Name | None = None
