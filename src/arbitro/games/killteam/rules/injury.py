"""KT-8 to KT-10 and KT-16: the injury roll."""

from collections.abc import Iterator, Sequence
from typing import Literal

from arbitro.chance.table import Table
from arbitro.chance.throws import Highest, Roll
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.killteam.rules.rerolls import FACES, tactical_reroll
from arbitro.games.killteam.rules.scene import Health, Rerolls, remade
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS

Fate = Literal["out_of_action", "flesh_wound", "reanimated"]

_OUT_OF_ACTION_ON = 4


def signed(modifiers: Sequence[tuple[int, str]]) -> list[Text]:
    """Modifiers with their causes, such as `-1 (cover)`."""
    return [Text(f"killteam.modifier.{cause}", value=f"{value:+}") for value, cause in modifiers if value]


class Injury:
    """How one model's injury rolls are made. `own` says that its own player rolls (KT-14)."""

    def __init__(
        self,
        model: str | Text,
        by: str,
        *,
        own: bool,
        cover: bool = False,
        modifier: int = 0,
        reanimation: bool = False,
        roll: str = "injury",
    ) -> None:
        self.model, self.own, self.reanimation = model, own, reanimation
        self.roll = Roll(roll, by, "KT-8", Text("killteam.roll.injury", model=model))
        self.cover, self.modifier = cover, modifier
        self._throws: dict[tuple[str, int, int], Highest[Fate]] = {}

    def _modifiers(self, flesh_wounds: int) -> list[tuple[int, str]]:
        return [(flesh_wounds, "flesh_wounds"), (-self.cover, "cover"), (self.modifier, "other")]

    def _need(self, flesh_wounds: int) -> int:
        """The face that takes the model out of action."""
        if flesh_wounds == MOST_FLESH_WOUNDS:
            return 1
        return max(1, _OUT_OF_ACTION_ON - sum([value for value, _ in self._modifiers(flesh_wounds)]))

    def _automatic(self, flesh_wounds: int) -> bool:
        return flesh_wounds == MOST_FLESH_WOUNDS and not self.reanimation

    def suffer(self, table: Table, health: Health, rerolls: Rerolls) -> tuple[Health, Rerolls]:
        """A model at 0 wounds after its injury roll, and the Tactical Re-rolls that are left."""
        _, flesh_wounds, dice, injuries, last_dice, drones = health
        if table.telling:
            for rule, text in self.explain(flesh_wounds, dice):
                table.say(rule, text)
        if self._automatic(flesh_wounds):
            return remade(Health, (0, flesh_wounds, 0, injuries + 1, last_dice, drones)), rerolls

        fate = self._roll(table, self.roll, flesh_wounds, dice)
        if self.roll.by in rerolls and (fate == "out_of_action") == self.own and tactical_reroll(table, self.roll):
            fate, rerolls = self._roll(table, self.roll.again(), flesh_wounds, dice), rerolls - {self.roll.by}

        if fate == "out_of_action":
            rule, wounds = "KT-8", 0
        elif fate == "flesh_wound":
            rule, wounds, flesh_wounds = "KT-10", 1, flesh_wounds + 1
        else:
            rule, wounds, flesh_wounds = "KT-16", 1, 0
        if table.telling:
            table.say(rule, Text(f"killteam.fate.{fate}", model=self.model, count=flesh_wounds))
        return remade(Health, (wounds, flesh_wounds, 0, injuries + 1, dice, drones)), rerolls

    def _roll(self, table: Table, roll: Roll, flesh_wounds: int, dice: int) -> Fate:
        throw = self._throws.get((roll.name, flesh_wounds, dice))
        if throw is None:
            need = self._need(flesh_wounds)
            fates: list[Fate] = ["out_of_action" if face >= need else "flesh_wound" for face in FACES]
            if self.reanimation:
                fates[-1] = "reanimated"
            throw = Highest(roll, dice, fates, need if 1 < need <= 6 else None)
            self._throws[roll.name, flesh_wounds, dice] = throw
        fate = table.roll(throw)
        if table.telling:
            faces, means = table.faces, Text(f"killteam.means.{fate}")
            said = Text("killteam.injury_rolled", count=len(faces), faces=faces, best=max(faces), means=means)
            table.say("KT-8", said)
        return fate

    def explain(self, flesh_wounds: int, dice: int | Text) -> Iterator[Step]:
        """How the roll is made, with `dice` dice."""
        if self._automatic(flesh_wounds):
            yield Step("KT-10", Text("killteam.fourth_flesh_wound", model=self.model))
            return
        dice = Text("killteam.dice", count=dice) if isinstance(dice, int) else dice
        yield Step("KT-8", Text("killteam.injury_dice", model=self.model, dice=dice))
        yield Step("KT-14", Text(f"killteam.who_rolls.{'owner' if self.own else 'attacker'}"))
        need, modifiers = self._need(flesh_wounds), signed(self._modifiers(flesh_wounds))
        if flesh_wounds == MOST_FLESH_WOUNDS:
            yield Step("KT-16", Text("killteam.last_chance"))
            return
        verdict = Text("killteam.out_on", need=need) if need in FACES else Text("killteam.never_out")
        modified = Text("killteam.modified", modifiers=modifiers) if modifiers else Text("killteam.unmodified")
        yield Step("KT-9", Text("killteam.injury_need", modified=modified, verdict=verdict))
        if self.reanimation:
            yield Step("KT-16", Text("killteam.reanimates"))
