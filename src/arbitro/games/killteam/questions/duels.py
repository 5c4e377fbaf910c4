"""An attack, or advice on one, between datasheets such as those of a roster."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from arbitro.core import Answer
from arbitro.engine import asks
from arbitro.games.killteam.advice.fighters import AnyFighter, Shooter
from arbitro.games.killteam.advice.loadouts import usual_weapons
from arbitro.games.killteam.advice.outlook import Analysis
from arbitro.games.killteam.advice.rounds import Rounds, RoundsQuestion, over_rounds
from arbitro.games.killteam.advice.split import SplitQuestion, best_split
from arbitro.games.killteam.questions.wounds import AttackQuestion, WoundsQuestion, attack
from arbitro.games.killteam.state.declarations import MOST_WEAPONS
from arbitro.games.killteam.state.profiles import MOST_TARGETS, PLAIN, AnyWeapon, Situation, Weapon
from arbitro.inputs import Flag, Form, read

F = TypeVar("F", bound=Form)


class _Armed(Form):
    """Without `weapons`, the attacker fires its standard gun, or with `melee` uses its first melee weapon."""

    attacker: Shooter
    weapons: Annotated[tuple[AnyWeapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    melee: Flag = False
    situation: Situation = PLAIN

    @property
    def _used(self) -> Sequence[Weapon]:
        return self.weapons or usual_weapons(self.attacker, [self.situation], melee=self.melee)

    @property
    def fighting(self) -> bool:
        return any(each.melee for each in self._used)

    def as_question(self, form: type[F], **targets: Any) -> F:
        """The same question on plain profiles."""
        sides = {"attacker": self.attacker.attacker(self.fighting), "weapons": self._used, **targets}
        common = {name: value for name, value in self if name in form.model_fields and name not in sides}
        return read(form, sides).model_copy(update=common)


class DuelQuestion(_Armed, WoundsQuestion):
    target: AnyFighter
    funnel: Flag = False


class DuelRoundsQuestion(_Armed, Analysis):
    target: AnyFighter
    rounds: Rounds = 5


class DuelSplitQuestion(_Armed, Analysis):
    targets: Annotated[tuple[AnyFighter, ...], Field(min_length=2, max_length=MOST_TARGETS)]


@asks(DuelQuestion)
def duel(question: DuelQuestion) -> Answer:
    return attack(question.as_question(AttackQuestion, target=question.target.target(question.fighting)))


@asks(DuelRoundsQuestion)
def duel_rounds(question: DuelRoundsQuestion) -> Answer:
    return over_rounds(question.as_question(RoundsQuestion, target=question.target.target(question.fighting)))


@asks(DuelSplitQuestion)
def duel_split(question: DuelSplitQuestion) -> Answer:
    targets = [each.target(question.fighting) for each in question.targets]
    return best_split(question.as_question(SplitQuestion, targets=targets))
