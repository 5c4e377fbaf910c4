"""The dice of flight and pursuit (WH-17)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from arbitro.chance import Roll, Table, shared
from arbitro.chance.counts import Totals
from arbitro.core import Step, Text
from arbitro.games.whfb.rules.dice.parties import Party, required
from arbitro.games.whfb.state.troops import Troop

# In each unit of length: the greatest Movement that is slow, and the dice of slow and of swift troops.
_DICE = {"in": (6, 2, 3), "cm": (15, 5, 8)}


class Runner(NamedTuple):
    name: Text | str
    side: str
    dice: int

    def roll(self, name: str) -> tuple[Roll, int]:
        """To `flee` or to `pursue`."""
        return Roll(name, self.side, "WH-17", Text(f"whfb-dice.roll.{name}", unit=self.name)), self.dice


def dice_for(move: float, units: str) -> int:
    slow, few, many = _DICE[units]
    return few if move <= slow else many


def runner(party: Party[Troop], units: str) -> Runner:
    return Runner(party.name, party.side, dice_for(required(party.troop, "move", party.name, party.field), units))


def catches(pursuit: int, flight: int) -> bool:
    return pursuit >= flight


def distance(table: Table, unit: Runner, name: str = "flee") -> int:
    """How far a unit flees or, as `pursue`, pursues or overruns."""
    roll = unit.roll(name)
    return table.roll(Totals([roll], int).worded(str), partial(_told, [roll]))


def run_down(table: Table, fleeing: Runner, pursuers: Sequence[Runner]) -> bool:
    """Whether a fleeing unit is caught, where the distances do not matter."""
    first, *others = pursuers
    if others:
        flight = distance(table, fleeing)
        return any(table.call(_catches_up, each, flight) for each in pursuers)
    throw = _race(fleeing, first)
    return table.roll(throw, partial(_told, throw.parts))


def _catches_up(table: Table, pursuer: Runner, flight: int) -> bool:
    return catches(distance(table, pursuer, "pursue"), flight)


@shared
def _race(fleeing: Runner, pursuer: Runner) -> Totals[bool]:
    """Both rolls as one throw, so that players can tell it in one tap."""
    about = Text("whfb-dice.roll.race", unit=fleeing.name, pursuer=pursuer.name, dice=pursuer.dice)
    flee, dice = fleeing.roll("flee")
    parts = (flee._replace(about=about), dice), pursuer.roll("pursue")
    return Totals(parts, lambda flight, pursuit: catches(pursuit, flight)).worded(verdict)


def verdict(caught: bool) -> Text:
    return Text("whfb-dice.race.caught" if caught else "whfb-dice.race.escapes")


def _told(parts: Sequence[tuple[Roll, int]], faces: tuple[int, ...], _: object) -> Iterator[Step]:
    for roll, dice in parts:
        yield Step("WH-17", Text("whfb-dice.total", about=roll.about, faces=faces[:dice], total=sum(faces[:dice])))
        faces = faces[dice:]
