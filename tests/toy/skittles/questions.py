"""A question with dice, and one without."""

from typing import Annotated, ClassVar

from pydantic import Field

from arbitro.chance import DiceQuestion, settle
from arbitro.core import Answer, Step, Text
from arbitro.engine import asks
from arbitro.games.skittles.rules import Balls, Player, bowling
from arbitro.inputs import Flag, Question


class BowlQuestion(DiceQuestion):
    rolls: ClassVar = {"ball": 6}

    balls: Balls
    steady: Flag = False


class LeaderQuestion(Question):
    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=4)]


@asks(BowlQuestion)
def bowl(question: BowlQuestion) -> Answer:
    return settle(bowling(question.balls, steady=question.steady), question)


@asks(LeaderQuestion)
def leader(question: LeaderQuestion) -> Answer:
    name = min(question.players, key=lambda player: player.pins).name
    return Answer([Step("SK-2", Text("skittles.leads", name=name))], result={"leader": name})
