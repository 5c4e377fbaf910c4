"""What a character may do in an encounter, as a question."""

from arbitro.core import Answer, Step, Text, percent
from arbitro.engine import asks
from arbitro.games.exo.actions.forms import Declaration
from arbitro.games.exo.actions.turn import make_plan
from arbitro.games.exo.advice.options import options
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.words import in_book_order
from arbitro.inputs import Name, Question


class OptionsQuestion(Question):
    state: Encounter
    who: Name | None = None
    declaring: Declaration | None = None


@asks(OptionsQuestion)
def answer(question: OptionsQuestion) -> Answer:
    draft = Draft(question.state)
    person = order.actor(draft, question.who)
    if question.declaring:
        make_plan(draft, person, question.declaring)
    found = options(draft, person)
    steps = [Step("EX-8", Text("exo.option.count", who=person.name, count=len(found)))]
    for each in found:
        text = each["text"]
        steps.append(
            Step(
                "EX-1",
                Text("exo.option.chance", option=text, chance=percent(each["chance"])) if "chance" in each else text,
            )
        )
    assumed = in_book_order(rule for each in found for rule in each["assumed"])
    return Answer(steps, {"who": person.name}, assumed=assumed, extra={"options": found})
