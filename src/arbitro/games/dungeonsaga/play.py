"""Dungeon Saga as a saved game."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from arbitro.core.answers import Answer
from arbitro.core.language import Lang, Text
from arbitro.engine.play import Action, Play, Sheet, columns
from arbitro.games.dungeonsaga import actions, picture, survey
from arbitro.games.dungeonsaga.board import Board, Model
from arbitro.games.dungeonsaga.corrections import Correct
from arbitro.games.dungeonsaga.grid import HEADINGS
from arbitro.games.dungeonsaga.moves import Walker
from arbitro.games.dungeonsaga.quest import Quest
from arbitro.games.dungeonsaga.turns import right_to_fight
from arbitro.inputs.forms import read


class DungeonSaga(Play[Quest]):
    state = Quest
    titles = "dungeonsaga.action"
    actions: ClassVar[Mapping[str, type[Action]]] = {
        "move": actions.Move,
        "fight": actions.Attack,
        "interrupt": actions.Interrupt,
        "raise": actions.Raise,
        "open": actions.Open,
        "end_turn": actions.EndTurn,
        "correct": Correct,
    }

    def start(self, setup: Mapping[str, Any], folder: Path | None) -> Quest:
        quest = read(Quest, dict(setup))
        return quest.with_board(quest.now)

    def apply(self, state: Quest, action: Any) -> tuple[Quest, Answer]:
        outcome: tuple[Quest, Answer] = action.apply(state)
        return outcome

    def sheets(self, state: Quest) -> Sequence[Sheet]:
        headings = columns("dungeonsaga.field", "model", "side", "at", "profile", "status")
        return [Sheet(_headline(state), headings, [_row(state, model) for model in state.now.models.values()])]

    def picture(self, state: Quest, lang: Lang) -> str:
        return picture.draw(state.now, lang)

    def view(self, state: Quest) -> dict[str, Any]:
        models = state.now.models.values()
        return {
            "headline": _headline(state),
            "winner": state.winner,
            "board": survey.layout(state.now),
            "can_move": [model.mark for model in models if state.can_move(model)],
            "can_fight": [model.mark for model in models if state.can_fight(model)],
            "can_interrupt": [model.mark for model in models if state.can_interrupt(model)],
            "assumed": survey.stand_ins(state.now),
        }

    def suggest(self, state: Quest, rng: random.Random) -> dict[str, Any] | None:
        if state.winner:
            return None
        board = state.now
        ideas: list[dict[str, Any]] = [{"do": "end_turn"}]
        ideas += [{"do": "open", "at": str(at), "side": side} for at, side in board.ground.doors()]
        for model in board.models.values():
            if model.status == "bones" and not board.in_the_way(model):
                ideas.append({"do": "raise", "model": model.mark})
            elif state.can_move(model):
                ideas += [{"do": "move", "model": model.mark}] * 3
            elif state.can_fight(model):
                ideas += [{"do": "fight", "model": model.mark, "target": each.mark} for each in board.targets(model)]
            elif state.can_interrupt(model) and rng.random() < 0.2:
                ideas.append({"do": "interrupt", "model": model.mark})
        idea = rng.choice(ideas)
        if idea["do"] in ("move", "interrupt"):
            idea = idea | _some_order(board, board.models[idea["model"]], rng)
        return idea | {"seed": rng.randrange(2**32)}


def _some_order(board: Board, model: Model, rng: random.Random) -> dict[str, Any]:
    walker = Walker(board, model)
    squares = list(walker.routes(model.move))
    engaged = [at for at in squares if walker.stopped_by(at)]
    end = model.placed(rng.choice(engaged if engaged and rng.random() < 0.8 else squares), rng.choice(list(HEADINGS)))
    order = {"to": str(end.base.at), "facing": end.facing}
    targets = board.targets(end) if right_to_fight(board, model, end) else []
    return order | {"target": rng.choice(targets).mark} if targets and rng.random() < 0.7 else order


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


PLAY = DungeonSaga()
