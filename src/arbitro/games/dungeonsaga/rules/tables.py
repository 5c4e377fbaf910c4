"""The numbers that are in a manual that we lack: our stand-ins, under whatever the players have put in their place."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from arbitro.chance import Table
from arbitro.core import Step, Text
from arbitro.games.dungeonsaga.rules.fight import MOST_DICE, Armour, CombatValue
from arbitro.games.dungeonsaga.rules.grid import LONGEST_SIDE
from arbitro.inputs import Form, whole

MOST_COMMANDS = 300

Range = Annotated[int, whole(1, LONGEST_SIDE)]
Commands = Annotated[int, whole(0, MOST_COMMANDS)]


class StandIn(NamedTuple):
    rule: str
    value: int


STAND_INS = {
    "card_commands": StandIn("DS-12", 2),
    "shot_range": StandIn("DS-14", 8),
    "spell_range": StandIn("DS-14", 6),
    "cover": StandIn("DS-14", 1),
    "door_dice": StandIn("DS-15", 3),
    "door_armour": StandIn("DS-15", 2),
    "door_hits": StandIn("DS-15", 1),
}


class Looked(NamedTuple):
    """A number from the tables. `assumed` holds its name if it is our stand-in."""

    value: int
    assumed: tuple[str, ...] = ()


class Tables(Form):
    """The players' own numbers. `cover` is the dice that a shot loses, and `door_hits` the hits that open a door."""

    card_commands: Commands | None = None
    shot_range: Range | None = None
    spell_range: Range | None = None
    cover: Annotated[int, whole(0, MOST_DICE)] | None = None
    door_dice: CombatValue | None = None
    door_armour: Armour | None = None
    door_hits: Annotated[int, whole(1, MOST_DICE)] | None = None

    def look_up(self, name: str, own: int | None = None) -> Looked:
        """`own` is the number that a model, a door or a card has for itself."""
        given = getattr(self, name) if own is None else own
        return Looked(STAND_INS[name].value, (name,)) if given is None else Looked(given)


def note(table: Table, assumed: Iterable[str]) -> None:
    """Says which stand-ins a ruling rests on, and how to replace them."""
    for name in assumed:
        table.assume(STAND_INS[name].rule)
        table.say(*stand_in_step(name))


def stand_in_step(name: str) -> Step:
    rule, value = STAND_INS[name]
    return Step(rule, Text("dungeonsaga.stand_in", what=Text(f"dungeonsaga.field.{name}"), value=value, name=name))
