"""A game in progress: the dungeon, whose turn it is and who has acted (DS-11), and the quest (DS-12)."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.dungeonsaga.rules.board import Board, Model, Side
from arbitro.games.dungeonsaga.rules.grid import SquareField
from arbitro.games.dungeonsaga.rules.shots import Deed
from arbitro.games.dungeonsaga.rules.tables import Commands
from arbitro.games.dungeonsaga.state.dungeon import MOST_MODELS, Dungeon, Mark, SideField, written_out
from arbitro.inputs import Flag, Form, Name, read, unknown, whole
from arbitro.inputs.fields import Several

LAST_ROUND = 1_000_000
MOST_CARDS = 1000

Round = Annotated[int, whole(1, LAST_ROUND)]
Cards = Annotated[int, whole(0, MOST_CARDS)]
Marks = Annotated[tuple[Mark, ...], Field(max_length=MOST_MODELS)]
SpellsByModel = Annotated[dict[Mark, Several[Name]], Field(max_length=MOST_MODELS)]


class Goal(Form):
    """The heroes must `defeat` all these models, and have one of their own `reach` any of these squares."""

    defeat: Several[Mark] = ()
    reach: Several[SquareField] = ()


class Ending(NamedTuple):
    winner: Side
    text: Text


class Quest(Dungeon):
    """A game with none of `commands`, `deck` and `goal` is a skirmish, which only one side survives.

    `deck` and `hand` count the Overlord's cards. An `automatic` Overlord also interrupts by itself.
    """

    commands: Commands | None = None
    deck: Cards | None = None
    hand: Cards = 0
    goal: Goal | None = None
    automatic: Flag = False

    round: Round = 1
    turn: SideField = "heroes"
    # Those that have acted this turn. `active` is the one among them that has moved and still has its action, which
    # cannot be a fight if the move earned `no_fight`.
    done: Marks = ()
    active: Mark | None = None
    no_fight: Flag = False
    # The spells cast this turn, and the major ones that were cast in each wizard's last.
    cast: SpellsByModel = Field(default_factory=dict)
    resting: SpellsByModel = Field(default_factory=dict)
    # Whether this turn's card has been played, the commands that it gave, and whether an interrupt is due.
    card_played: Flag = False
    extra_commands: Commands = 0
    interrupting: Flag = False

    @cached_property
    def whole(self) -> Board:
        return self.whole_board()

    @cached_property
    def now(self) -> Board:
        """All that is in play. The rules see no more than this, so no answer tells of a hidden room."""
        return self.in_play(self.whole)

    @model_validator(mode="after")
    def _all_exist(self) -> Self:
        models, goal = self.whole.models, self.goal or Goal()
        named = {"done": self.done, "active": filter(None, [self.active]), "goal.defeat": goal.defeat}
        for field, marks in named.items():
            for mark in marks:
                if mark not in models:
                    raise ArbitroError(field, unknown(mark, self.now.models))
        for at in goal.reach:
            if self.whole.ground.terrain(at) not in (None, "door"):
                raise ArbitroError("goal.reach", Text("dungeonsaga.goal.not_floor", at=str(at)))
        return self

    @property
    def is_skirmish(self) -> bool:
        return self.commands is None and self.deck is None and self.goal is None

    @property
    def waiting(self) -> Side:
        return "overlord" if self.turn == "heroes" else "heroes"

    def with_board(self, whole: Board, **changes: Any) -> "Quest":
        kept = {name: getattr(self, name) for name in Quest.model_fields}
        return read(Quest, kept | written_out(whole) | changes)

    def with_models(self, board: Board, **changes: Any) -> "Quest":
        """With the models as this board has them, and the hidden ones as they were."""
        return self.with_board(self.whole.changed(board.models.values()), **changes)

    def having(self, **changes: Any) -> "Quest":
        """With changes that leave the board as it is."""
        return self.model_copy(update=changes)

    @property
    def heroes(self) -> list[Model]:
        return [model for model in self.now.standing if model.side == "heroes"]

    @property
    def commands_left(self) -> int | None:
        """None if there is no limit. Each command of the Overlord's turn puts one model among those `done`."""
        if self.commands is None:
            return None
        return max(self.commands + self.extra_commands - (len(self.done) if self.turn == "overlord" else 0), 0)

    @property
    def is_out_of_commands(self) -> bool:
        return self.turn == "overlord" and self.commands_left == 0

    @property
    def has_card(self) -> bool:
        return self.hand > 0 and not self.card_played

    @property
    def is_between_heroes(self) -> bool:
        return self.turn == "heroes" and {hero.mark in self.done for hero in self.heroes} == {True, False}

    def can_move(self, model: Model) -> bool:
        fresh = model.is_standing and model.side == self.turn and model.mark not in self.done
        return fresh and not self.is_out_of_commands

    def can_act(self, model: Model) -> bool:
        """Whether it still has its action, wherever it stands."""
        return self.can_move(model) or (model.is_standing and model.mark == self.active)

    def may(self, model: Model, deed: Deed, spell: str | None = None) -> bool:
        """Whether an action that it has left can be this one. After a minor spell, only a different one can follow."""
        active = model.mark == self.active
        cast = self.cast.get(model.mark, ()) if active else ()
        if deed == "fight":
            return not (cast or (active and self.no_fight))
        if deed == "shoot":
            return bool(model.shoot) and not cast
        spent = (*cast, *self.resting.get(model.mark, ()))
        ready = [each.name for each in model.spells if each.name not in spent and not (cast and each.major)]
        return spell in ready if spell else bool(ready or (model.magic and not model.spells))

    def can(self, model: Model, deed: Deed) -> bool:
        return self.can_act(model) and self.may(model, deed)

    def can_interrupt(self, model: Model) -> bool:
        paid = self.deck is None or (self.has_card and self.is_between_heroes)
        return model.is_standing and model.side == self.waiting and paid

    def can_rise(self, model: Model) -> bool:
        ordered = self.turn == "overlord" and not self.is_out_of_commands
        return model.status == "bones" and not self.now.in_the_way(model) and (ordered or self.is_skirmish)

    def those_that(self, can: Callable[["Quest", Model], bool]) -> list[str]:
        return [mark for mark, model in self.now.models.items() if can(self, model)]

    @property
    def ending(self) -> Ending | None:
        models = self.whole.models.values()
        if not self.is_skirmish:
            if fallen := [each.label for each in models if each.side == "heroes" and each.status == "crippled"]:
                return Ending("overlord", Text("dungeonsaga.won.crippled", round=self.round, who=fallen[0]))
            if self._goal_is_met():
                return Ending("heroes", Text("dungeonsaga.won.goal", round=self.round))
            if self.deck == 0:
                return Ending("overlord", Text("dungeonsaga.won.deck", round=self.round))
        sides = {model.side for model in models if model.status in ("standing", "bones")}
        if len(sides) != 1 or len({model.side for model in models}) != 2 or (self.aim and "heroes" in sides):
            return None
        side = sides.pop()
        return Ending(side, Text(f"dungeonsaga.last_standing.{side}", round=self.round))

    @property
    def aim(self) -> Goal | None:
        """The goal, unless it asks for nothing in particular."""
        return self.goal if self.goal and (self.goal.defeat or self.goal.reach) else None

    def _goal_is_met(self) -> bool:
        if not (goal := self.aim):
            return not any(each.side == "overlord" for each in self.whole.standing)
        reached = not goal.reach or any(at in goal.reach for hero in self.heroes for at in hero.base.squares())
        return reached and not any(self.whole.models[mark].is_standing for mark in goal.defeat)

    @property
    def winner(self) -> Side | None:
        return ending.winner if (ending := self.ending) else None


def start(setup: Mapping[str, Any], folder: Path | None) -> Quest:
    quest = read(Quest, dict(setup))
    return quest.with_board(quest.whole)
