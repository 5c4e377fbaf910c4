"""KT-15 and KT-19: one die to pass, and the ways in which it can be rolled again."""

from collections.abc import Hashable, Sequence
from typing import Generic, Protocol, TypeVar

from arbitro.chance.table import Choice, Table
from arbitro.chance.throws import Roll, die
from arbitro.core.language import Text
from arbitro.games.killteam.rules.scene import Rerolls

FACES = range(1, 7)

_OPTIONS = {False: Text("killteam.keep"), True: Text("killteam.reroll")}


def tactical_reroll(table: Table, roll: Roll) -> bool:
    """Offers the Tactical Re-roll to the player who made a roll that went against them."""
    taken = table.choose(Choice("reroll", roll.by, "KT-15", Text("killteam.offer_reroll", roll=roll.about), _OPTIONS))
    if table.telling:
        said = "killteam.reroll_taken" if taken else "killteam.reroll_declined"
        table.say("KT-15", Text(said, player=Text(f"killteam.player.{roll.by}")))
    return taken


class Verdict(Hashable, Protocol):
    @property
    def success(self) -> bool: ...


V = TypeVar("V", bound=Verdict)


class Check(Generic[V]):
    """A roll of one die. `verdicts` says what each face means, and faces up to `again` are always re-rolled."""

    def __init__(self, roll: Roll, verdicts: Sequence[V], need: int | None, again: int = 0) -> None:
        self.roll, self.need = roll, need
        self.second = die(roll.again(), verdicts, need)
        self.first = die(roll, [None] * again + list(verdicts[again:]), need)

    def make(self, table: Table, rerolls: Rerolls) -> tuple[V, Rerolls]:
        """The verdict, and the Tactical Re-rolls that are left."""
        verdict = table.roll(self.first)
        if verdict is None:
            if table.telling:
                table.say("KT-19", Text("killteam.weapon_reroll", face=table.faces[0], roll=self.roll.about))
            return self._again(table), rerolls
        if table.telling:
            self._tell(table, verdict)
        if self.roll.by in rerolls and not verdict.success and tactical_reroll(table, self.roll):
            return self._again(table), rerolls - {self.roll.by}
        return verdict, rerolls

    def _again(self, table: Table) -> V:
        verdict = table.roll(self.second)
        if table.telling:
            self._tell(table, verdict)
        return verdict

    def _tell(self, table: Table, verdict: V) -> None:
        said = f"killteam.{self.roll.name}.{'passed' if verdict.success else 'failed'}"
        lap, laps = table.lap
        table.say(self.roll.rule, Text(said, face=table.faces[0], need=self.need, number=lap, of=laps))
