"""A saved game as a sheet for people, and as data for its screen."""

from typing import Any

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.games.dungeonsaga.views import survey


def sheets(quest: Quest) -> list[Sheet]:
    headings = columns("dungeonsaga.field", "model", "side", "at", "profile", "status")
    return [Sheet(_headline(quest), headings, [_row(quest, model) for model in quest.now.models.values()])]


def view(quest: Quest) -> dict[str, Any]:
    return {
        "headline": _headline(quest),
        "winner": quest.winner,
        "board": survey.layout(quest.now),
        "can_move": quest.those_that(Quest.can_move),
        "can_fight": quest.those_that(Quest.can_fight),
        "can_interrupt": quest.those_that(Quest.can_interrupt),
        "assumed": survey.stand_ins(quest.now),
    }


def _headline(quest: Quest) -> Text:
    if quest.winner:
        return Text(f"dungeonsaga.last_standing.{quest.winner}", round=quest.round)
    return Text(f"dungeonsaga.turn_of.{quest.turn}", round=quest.round)


def _row(quest: Quest, model: Model) -> list[object]:
    notes = survey.notes(quest.now, model)
    if model.is_standing and model.mark in quest.done:
        notes.append(Text("dungeonsaga.value.moved" if model.mark == quest.active else "dungeonsaga.value.done"))
    profile = f"{model.dice}/{model.armour}/{model.move}"
    return [model.label, Text(f"dungeonsaga.value.{model.side}"), survey.place(model), profile, notes]
