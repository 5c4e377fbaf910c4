"""A saved game as a sheet for people, and as data for its screen."""

from typing import Any, get_args

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.rules.shots import Deed
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.games.dungeonsaga.views import survey


def sheets(quest: Quest) -> list[Sheet]:
    headings = columns("dungeonsaga.field", "model", "side", "at", "profile", "status")
    found = [Sheet(_headline(quest), headings, [_row(quest, model) for model in quest.now.models.values()])]
    if not quest.is_skirmish:
        counts = ["–" if each is None else each for each in (quest.commands_left, quest.deck, quest.hand)]
        headings = columns("dungeonsaga.field", "goal", "commands", "deck", "hand")
        found.append(Sheet(Text("dungeonsaga.the_quest"), headings, [[goal_of(quest), *counts]]))
    return found


def view(quest: Quest) -> dict[str, Any]:
    return {
        "headline": _headline(quest),
        "winner": quest.winner,
        "goal": None if quest.is_skirmish else goal_of(quest),
        "commands_left": quest.commands_left,
        "board": survey.layout(quest.now),
        "can_move": quest.those_that(Quest.can_move),
        "can_fight": quest.those_that(lambda quest, model: quest.can(model, "fight")),
        "can_act": quest.those_that(Quest.can_act),
        "can_interrupt": quest.those_that(Quest.can_interrupt),
        "can_rise": quest.those_that(Quest.can_rise),
        "left": {
            model.mark: _left(quest, model) for model in quest.now.standing if model.magic or model.mark == quest.active
        },
        "assumed": survey.stand_ins(quest.now),
    }


def _left(quest: Quest, model: Model) -> dict[str, list[str]]:
    """What it may still do, as advice takes it."""
    return {
        "actions": [deed for deed in get_args(Deed) if quest.may(model, deed)],
        "spells": [spell.name for spell in model.spells if quest.may(model, "cast", spell.name)],
    }


def goal_of(quest: Quest) -> Text:
    if not (goal := quest.aim):
        return Text("dungeonsaga.goal.all")
    parts = "both" if goal.defeat and goal.reach else "defeat" if goal.defeat else "reach"
    models = [quest.whole.models[mark].label for mark in goal.defeat]
    return Text(f"dungeonsaga.goal.{parts}", models=models, squares=survey.names(goal.reach))


def _headline(quest: Quest) -> Text:
    return ending.text if (ending := quest.ending) else Text(f"dungeonsaga.turn_of.{quest.turn}", round=quest.round)


def _row(quest: Quest, model: Model) -> list[object]:
    notes = survey.notes(quest.now, model)
    if model.is_standing and model.mark in quest.done:
        notes.append(Text("dungeonsaga.value.moved" if model.mark == quest.active else "dungeonsaga.value.done"))
    notes += [Text("dungeonsaga.note.resting", spell=spell) for spell in quest.resting.get(model.mark, ())]
    profile = f"{model.dice}/{model.armour}/{model.move}"
    return [model.label, Text(f"dungeonsaga.value.{model.side}"), survey.place(model), [profile, *_arms(model)], notes]


def _arms(model: Model) -> list[object]:
    dice = {"shoot": model.shoot, "magic": model.magic}
    arms = [Text(f"dungeonsaga.note.{name}", dice=count) for name, count in dice.items() if count]
    return [*arms, *(spell.name for spell in model.spells)]
