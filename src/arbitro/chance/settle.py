"""Answers a question with dice: a ruling, the next thing needed, or the odds."""

import random
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from arbitro.chance.branching import Explorer
from arbitro.chance.forecasts import Adviser, forecast, nested
from arbitro.chance.forecasts import Procedure as Procedure
from arbitro.chance.playing import ChoiceNeeded, Counting, DiceNeeded, Playing, first_option
from arbitro.chance.questions import DiceQuestion, Rolled
from arbitro.chance.seeded import Player
from arbitro.chance.table import Choice
from arbitro.chance.tray import Tray
from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text

T = TypeVar("T", bound=Hashable)


def settle(procedure: Procedure[Any], question: DiceQuestion) -> Answer:
    return resolve(procedure, question)[1] if question.mode == "resolve" else _odds(procedure, question)


def _odds(procedure: Procedure[Any], question: Rolled) -> Answer:
    tray = question.tray
    odds, milestones, _, assumed = forecast(procedure, tray, procedure.budget(question.effort))
    answer = Answer(procedure.steps, odds=odds, assumed=assumed, extra=dict(procedure.extra or {}))
    if tray.start or not procedure.steps:
        # What the given dice have settled so far is part of the working.
        _, so_far = resolve(procedure, question.model_copy(update={"seed": None}))
        answer.steps = [*so_far.steps, Step(procedure.cites, Text("chance.exact"))]
        if so_far.needs and "best" in so_far.needs:
            answer.extra["advice"] = so_far.needs
    if milestones:
        answer.extra["funnel"] = milestones
    return answer


def resolve(procedure: Procedure[T], given: Rolled) -> tuple[T | None, Answer]:
    """The outcome and its answer, or None and an answer that says what it needs."""
    tray = given.tray
    table, rule = Playing(tray), procedure.rule
    if given.seed is not None:
        table.rng = random.Random(given.seed)
        table.decide = first_option
        if procedure.aim:
            player = Player(procedure, procedure.aim, given.effort)
            rule, table.decide = player.rule, player.decide
    table.steps += procedure.steps
    outcome, answer = None, Answer(table.steps, extra=dict(procedure.extra or {}))
    try:
        outcome = rule(table)
    except TooMuchWork as refusal:
        if refusal.field != "effort" or given.seed is None:
            raise
        raise TooMuchWork("effort", Text("chance.too_much_to_choose")) from None
    except DiceNeeded as missing:
        answer.needs = _dice_needed(procedure, tray, missing)
    except ChoiceNeeded as missing:
        answer.needs = _choice_needed(procedure.lighter or procedure, tray, missing.choice, given.effort)
    else:
        answer.result = nested(procedure.result(outcome))
        answer.extra["used"] = {"dice": table.dice, "choices": table.choices}
        table.steps += _left_over(table, procedure.cites)
    answer.assumed = list(table.assumed)
    if answer.needs:
        answer.outlook = partial(_odds, procedure, given)
    return outcome, answer


def _dice_needed(procedure: Procedure[Any], tray: Tray, missing: DiceNeeded) -> dict[str, Any]:
    roll, handful = missing.roll, missing.count
    if roll.handful is not None:
        counting = Counting(tray, missing)
        with suppress(Illegal):
            procedure.rule(counting)
        handful = counting.count
    text = Text("chance.roll", count=handful, sides=roll.sides, about=roll.about)
    return {
        "roll": roll.name,
        "by": roll.by,
        "count": missing.count,
        "handful": handful,
        "sides": roll.sides,
        "need": missing.need,
        "rule": roll.rule,
        "text": Text("chance.roll_needing", roll=text, need=missing.need) if missing.need else text,
    }


def _choice_needed(procedure: Procedure[Any], tray: Tray, choice: Choice[Any], effort: int) -> dict[str, Any]:
    options = {value: {"value": value, "text": text} for value, text in choice.options.items()}
    needs = {"choice": choice.name, "by": choice.by, "rule": choice.rule, "text": choice.about}
    # Play can go on without the odds, if they are too much work.
    with suppress(TooMuchWork):
        if procedure.aim:
            explorer = Explorer(tray, procedure.budget(effort), sharing=True)
            needs["best"], forecasts = Adviser(procedure, procedure.aim, explorer).weigh(tray, choice)
            for value, each in forecasts.items():
                options[value]["odds"] = each.odds
    return {**needs, "options": list(options.values())}


def _left_over(table: Playing, rule: str) -> Iterator[Step]:
    for name, faces in table.tray.faces.items():
        if spare := len(faces) - len(table.dice.get(name, ())) + len(table.rolled.get(name, ())):
            yield Step(
                rule,
                Text(
                    "chance.dice_left_over", count=spare, name=table.rolls[name].about if name in table.rolls else name
                ),
            )
    for name, decisions in table.tray.choices.items():
        if (spare := len(decisions) - len(table.choices.get(name, ()))) > 0:
            yield Step(rule, Text("chance.choices_left_over", count=spare, name=name))
