"""`dungeonsaga.door`, which is the action on a game made for the purpose, and `dungeonsaga.quest`."""

from functools import partial

from arbitro.chance import DiceQuestion
from arbitro.chance.rulings import rule_on
from arbitro.core import Answer, Step, Text, locale_language
from arbitro.engine import asks
from arbitro.games.dungeonsaga.actions import doors
from arbitro.games.dungeonsaga.rules.fight import SECONDS
from arbitro.games.dungeonsaga.state.dungeon import Dungeon
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.games.dungeonsaga.views import picture, survey
from arbitro.inputs import Flag, Name, Question, read
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example


class DoorQuestion(Dungeon, doors.Opening, DiceQuestion):
    model: Name
    picture: Flag = False


class QuestQuestion(Question):
    """It takes no fields."""


@asks(DoorQuestion, SECONDS)
def open_door(question: DoorQuestion) -> Answer:
    """A model opens a door, smashes it or breaks its ward, after any move. The answer's `board` is the one after it."""
    side = question.board().find(question.model, "model").side
    quest = read(Quest, {name: getattr(question, name) for name in Dungeon.model_fields} | {"turn": side})
    odds = question.mode == "odds"
    rule = partial(doors.open_door, quest=quest, action=question)
    after, answer = rule_on(rule, question.model_copy(update={"seed": None}) if odds else question, "DS-15")
    if odds and answer.outlook:
        answer = answer.outlook()
    elif odds and answer.result:
        answer = Answer(
            answer.steps, odds={"opened": {str(answer.result["opened"]).lower(): "1"}}, assumed=answer.assumed
        )
    if answer.odds:
        answer.odds = {**answer.odds, "at": {str(question.at): "1"}}
    board = (quest if odds else after or quest).now
    answer.extra["board"] = survey.layout(board)
    if question.picture:
        answer.extra["svg"] = picture.draw(board, question.lang or locale_language())
    return answer


@asks(QuestQuestion)
def our_quest(question: QuestQuestion) -> Answer:
    """The `setup` of the quest that comes with Árbitro: three rooms, for four heroes against the automatic Overlord."""
    setup = read_document(example("dungeonsaga", "quest.toml"))
    return Answer([Step("DS-12", Text("dungeonsaga.our_quest"))], {"name": setup["name"]}, extra={"setup": setup})
