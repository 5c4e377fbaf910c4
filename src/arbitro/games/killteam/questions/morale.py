"""`killteam.morale`: the Morale phase of one team."""

from typing import Annotated, ClassVar

from pydantic import Field

from arbitro.chance import DiceQuestion, settle
from arbitro.core import Answer
from arbitro.engine import asks
from arbitro.games.killteam.rules.dice import MORALE_DECISIONS, MORALE_ROLLS, SPANISH
from arbitro.games.killteam.rules.morale import Member, morale_procedure
from arbitro.games.killteam.state.profiles import MOST_MODELS, Readings
from arbitro.inputs import Flag


class MoraleQuestion(DiceQuestion):
    rolls: ClassVar = MORALE_ROLLS
    decisions: ClassVar = MORALE_DECISIONS
    spanish: ClassVar = SPANISH

    models: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_MODELS)]
    broken: Flag = False
    reroll: Flag = False
    readings: Readings | None = None


@asks(MoraleQuestion)
def morale(question: MoraleQuestion) -> Answer:
    return settle(morale_procedure(question.models, broken=question.broken, reroll=question.reroll), question)
