"""An attack, or advice on one, between datasheets such as those of a roster."""

from typing import Annotated

from pydantic import Field

from arbitro.core import Answer
from arbitro.engine import asks
from arbitro.games.killteam.advice.fighters import AnyFighter, Armed
from arbitro.games.killteam.advice.outlook import Analysis
from arbitro.games.killteam.advice.rounds import Rounds, RoundsQuestion, over_rounds
from arbitro.games.killteam.advice.split import SplitQuestion, best_split
from arbitro.games.killteam.questions.wounds import AttackQuestion, WoundsQuestion, attack
from arbitro.games.killteam.state.profiles import MOST_TARGETS
from arbitro.inputs import Flag


class DuelQuestion(Armed, WoundsQuestion):
    target: AnyFighter
    funnel: Flag = False


class DuelRoundsQuestion(Armed, Analysis):
    target: AnyFighter
    rounds: Rounds = 5


class DuelSplitQuestion(Armed, Analysis):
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
