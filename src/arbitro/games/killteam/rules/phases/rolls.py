"""The round's dice: their lists and Spanish names, and a roll that is made again whole."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from arbitro.chance import Faces, Procedure, Roll, Table
from arbitro.core import Step, Text
from arbitro.games.killteam.rules.attacks.engagement import unapplied
from arbitro.games.killteam.rules.dice import SPANISH, Rerolls, tactical_reroll
from arbitro.games.killteam.rules.explanations import explain_unapplied
from arbitro.games.killteam.state.profiles import Body
from arbitro.inputs import parse_flag

T = TypeVar("T", bound=Hashable)

OWNER = "owner"

_REROLLED = {
    "avance": "advance",
    "carga": "charge",
    "psíquico": "psychic",
    "rechazar": "deny",
    "desmoralización": "break",
    "agallas": "nerve",
}
_ROLLED_ONCE = {
    "iniciativa": "initiative",
    "desempate": "roll_off",
    "peligros": "perils",
    "peligroso": "dangerous",
    "borde": "edge",
    "caída": "fall",
    "golpe": "strike",
    "recuperar": "recover",
}
ROUND_SPANISH = SPANISH | _REROLLED | _ROLLED_ONCE
ROUND_SPANISH |= {f"repetir_{spanish}": f"{name}_reroll" for spanish, name in _REROLLED.items()}


def lists(*names: str) -> dict[str, int]:
    """These lists of dice, and those of their re-rolls."""
    return {each: 6 for name in names for each in (name, f"{name}_reroll") if each in ROUND_SPANISH.values()}


# Those of mortal wounds that come from no attack.
HARM_ROLLS = lists("mortals", "ignore", "intercept", "revive", "injury")
DECISIONS = dict.fromkeys(("reroll", "ability_reroll"), parse_flag)


@dataclass(frozen=True)
class Attempt(Generic[T]):
    """Some dice and their `meaning`. KT-15: if it goes `against` its player, all may be rolled again, once.

    With `free`, an ability re-rolls them at no cost. With `ones`, it re-rolls each die that shows a 1.
    """

    roll: Roll
    dice: int
    meaning: Callable[[tuple[int, ...]], T]
    words: Callable[[T], Text]
    against: Callable[[T], bool]
    rerolls: Rerolls = frozenset()
    free: bool = False
    ones: bool = False

    def make(self, table: Table) -> T:
        if not self.ones:
            outcome = self._throw(table, self.roll)
        elif len(kept := self._all_but_ones(table)) == self.dice:
            outcome = self.meaning(kept)
        else:
            rest = replace(self, dice=self.dice - len(kept), meaning=lambda faces: self.meaning(kept + faces))
            return rest._throw(table, self.roll.again())
        if not self.against(outcome):
            return outcome
        if self.free:
            table.say("KT-31", Text("killteam-round.free_reroll", roll=self.roll.about))
        elif not tactical_reroll(table, self.roll, self.rerolls):
            return outcome
        return self._throw(table, self.roll.again())

    def _all_but_ones(self, table: Table) -> tuple[int, ...]:
        def words(kept: tuple[int, ...]) -> Text:
            return self.words(self.meaning(kept)) if len(kept) == self.dice else Text("killteam-round.ones_rerolled")

        first = Attempt(self.roll, self.dice, lambda faces: tuple(sorted(f for f in faces if f > 1)), words, bool)
        return first._throw(table, self.roll)

    def _throw(self, table: Table, roll: Roll) -> T:
        def telling(faces: tuple[int, ...], outcome: T) -> Iterator[Step]:
            yield Step(
                roll.rule, Text("killteam-round.rolled", count=len(faces), faces=faces, means=self.words(outcome))
            )

        return table.roll(Faces(roll, self.dice, self.meaning).worded(self.words), telling)


def with_unapplied(procedure: Procedure[T], *models: Body | None) -> Procedure[T]:
    """It names those of these models' abilities that could change it and are not applied."""
    names = unapplied(*filter(None, models))
    steps, extra = [*explain_unapplied(names), *procedure.steps], {**procedure.extra, "unapplied": names}
    return replace(procedure, steps=steps, extra=extra)
