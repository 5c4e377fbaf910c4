"""A game in progress: the dungeon, whose turn it is, and who has acted (DS-2)."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.games.dungeonsaga.rules.board import Board, Model, Side
from arbitro.games.dungeonsaga.state.dungeon import MOST_MODELS, Dungeon, Mark, SideField, written_out
from arbitro.inputs import read, unknown, whole

LAST_ROUND = 1_000_000

Round = Annotated[int, whole(1, LAST_ROUND)]
Marks = Annotated[tuple[Mark, ...], Field(max_length=MOST_MODELS)]


class Quest(Dungeon):
    """`done` have acted this turn. `active` is the one among them that has moved and can still fight."""

    round: Round = 1
    turn: SideField = "heroes"
    done: Marks = ()
    active: Mark | None = None

    @cached_property
    def now(self) -> Board:
        return self.board()

    @model_validator(mode="after")
    def _marks_exist(self) -> Self:
        models = self.now.models
        for field, mark in *(("done", each) for each in self.done), ("active", self.active):
            if mark is not None and mark not in models:
                raise ArbitroError(field, unknown(mark, models))
        return self

    @property
    def waiting(self) -> Side:
        return "overlord" if self.turn == "heroes" else "heroes"

    def with_board(self, board: Board, **changes: Any) -> "Quest":
        kept = {name: getattr(self, name) for name in Quest.model_fields}
        return read(Quest, kept | written_out(board) | changes)

    def can_move(self, model: Model) -> bool:
        return model.is_standing and model.side == self.turn and model.mark not in self.done

    def can_fight(self, model: Model) -> bool:
        """Whether it still has its fight, wherever it stands."""
        return self.can_move(model) or (model.is_standing and model.mark == self.active)

    def can_interrupt(self, model: Model) -> bool:
        return model.is_standing and model.side == self.waiting

    def can_rise(self, model: Model) -> bool:
        return model.status == "bones" and not self.now.in_the_way(model)

    def those_that(self, can: Callable[["Quest", Model], bool]) -> list[str]:
        return [mark for mark, model in self.now.models.items() if can(self, model)]

    def check_turn(self, model: Model, *, moving: bool) -> None:
        if model.side != self.turn:
            raise Illegal(Step("DS-2", Text("dungeonsaga.not_its_turn", who=model.label)))
        if not self.can_fight(model):
            raise Illegal(Step("DS-2", Text("dungeonsaga.has_acted", who=model.label)))
        if moving and not self.can_move(model):
            raise Illegal(Step("DS-2", Text("dungeonsaga.has_moved", who=model.label)))

    @property
    def winner(self) -> Side | None:
        """The only side with a model that stands or can be raised. A quest's own goals are left to the players."""
        sides = {model.side for model in self.now.models.values() if model.status in ("standing", "bones")}
        everyone = {model.side for model in self.now.models.values()}
        return sides.pop() if len(sides) == 1 and len(everyone) == 2 else None


def start(setup: Mapping[str, Any], folder: Path | None) -> Quest:
    quest = read(Quest, dict(setup))
    return quest.with_board(quest.now)
