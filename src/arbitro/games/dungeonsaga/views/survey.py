"""How things stand on a board: as steps for people, and as data for a screen."""

from collections.abc import Iterable, Iterator
from typing import Any

from arbitro.core import Step, Text
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.grid import Square
from arbitro.games.dungeonsaga.rules.shots import missiles
from arbitro.games.dungeonsaga.rules.tables import STAND_INS
from arbitro.games.dungeonsaga.state.dungeon import written_out
from arbitro.games.dungeonsaga.state.maptext import symbols


def names(squares: Iterable[Square]) -> list[str]:
    return [str(square) for square in sorted(squares)]


def situation(board: Board, model: Model) -> dict[str, Any]:
    """One model, as its turn would find it."""
    targets = board.targets(model) if model.is_standing else []
    return {
        "model": model.mark,
        "at": str(model.base.at),
        "facing": model.facing,
        "status": model.status,
        "wounds": model.wounds,
        "injured": model.is_injured,
        "outnumbered": model.is_standing and board.is_outnumbered(model),
        "targets": [target.mark for target in targets],
        "from_rear": [target.mark for target in targets if board.is_behind(model, target)],
    }


def place(model: Model) -> list[object]:
    if model.is_standing:
        return [str(model.base.at), Text(f"dungeonsaga.value.{model.facing}")]
    return [str(model.base.at)] if model.status == "bones" else []


def notes(board: Board, model: Model) -> list[Text]:
    """A model's condition in a few words."""
    if not model.is_standing:
        return [Text(f"dungeonsaga.value.{model.status}")]
    found = [Text("dungeonsaga.note.wounds", count=model.wounds, limit=model.limit)] if model.wounds else []
    flags = {"injured": model.is_injured, "outnumbered": board.is_outnumbered(model)}
    found += [Text(f"dungeonsaga.value.{name}") for name, holds in flags.items() if holds]
    if targets := board.targets(model):
        found.append(Text("dungeonsaga.note.faces", enemies=" ".join(target.mark for target in targets)))
    return found


def layout(board: Board) -> dict[str, Any]:
    """All that it takes to draw the board, and to ask about it again."""
    models = {
        mark: situation(board, model)
        | {
            "label": model.label,
            "place": place(model),
            "notes": notes(board, model),
            "side": model.side,
            "size": model.base.size,
            "limit": model.limit,
            "range": max((each.range.value for each in missiles(board, model)), default=0),
            "front": names(board.front_arc(model)) if model.is_standing else [],
            "rear": names(board.rear_arc(model)) if model.is_standing else [],
        }
        for mark, model in board.models.items()
    }
    stand_ins = {name: each._asdict() for name, each in STAND_INS.items()}
    return {"squares": symbols(board.ground), "models": models, "dungeon": written_out(board), "stand_ins": stand_ins}


def remarks(board: Board) -> Iterator[Step]:
    size = {"width": board.ground.width, "height": board.ground.height}
    yield Step("DS-9", Text("dungeonsaga.survey.map", count=len(board.standing), **size))
    for door, lock in board.locks.items():
        yield Step("DS-15", Text(f"dungeonsaga.survey.{lock.lock}", at=str(door.at)))
    for model in board.models.values():
        who = model.label
        if model.status == "bones":
            other = board.in_the_way(model)
            id = "dungeonsaga.stood_on" if other else "dungeonsaga.survey.bones"
            yield Step("DS-9", Text(id, who=who, at=str(model.base.at), other=other and other.label))
        if not model.is_standing:
            continue
        targets = board.targets(model)
        if targets:
            yield Step("DS-1", Text("dungeonsaga.survey.may_fight", who=who, enemies=[each.label for each in targets]))
        if behind := [target.label for target in targets if board.is_behind(model, target)]:
            yield Step("DS-3", Text("dungeonsaga.survey.behind", who=who, enemies=behind))
        if board.is_outnumbered(model):
            enemies = [each.label for each in board.threats(model)]
            yield Step("DS-3", Text("dungeonsaga.survey.outnumbered", who=who, enemies=enemies))
        if model.is_injured:
            yield Step("DS-8", Text("dungeonsaga.wounds.injured", who=who, count=model.wounds, limit=model.limit))


def stand_ins(board: Board) -> list[str]:
    return ["DS-8"] if any(model.uses_stand_in for model in board.models.values()) else []
