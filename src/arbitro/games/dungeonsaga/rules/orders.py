"""What a player tells a model to do, checked against the map."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from arbitro.chance import Table, played
from arbitro.chance.questions import Rolled
from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.games.dungeonsaga.rules.activation import Activation, clash, facings_towards, right_to_fight
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.fight import ROLLS, SPANISH
from arbitro.games.dungeonsaga.rules.grid import FacingField, SquareField
from arbitro.games.dungeonsaga.rules.moves import Path, Walker
from arbitro.inputs import Name

LONGEST_PATH = 200


def _squares(value: object) -> object:
    return re.findall(r"[^\s,;]+", value[: 20 * LONGEST_PATH]) if isinstance(value, str) else value


class Order(Rolled):
    """Move a model `to` a square or along a `path`, leave it `facing` some way, and fight a `target`."""

    rolls: ClassVar[Mapping[str, int]] = ROLLS
    spanish: ClassVar[Mapping[str, str]] = SPANISH

    model: Name
    to: SquareField | None = None
    path: Annotated[tuple[SquareField, ...], Field(max_length=LONGEST_PATH), BeforeValidator(_squares)] = ()
    facing: FacingField | None = None
    target: Name | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.to and self.path and self.path[-1] != self.to:
            raise ArbitroError("to", Text("dungeonsaga.path_ends_elsewhere", at=str(self.path[-1])))
        return self

    @property
    def moves(self) -> bool:
        return bool(self.to or self.path or self.facing)


def standing(model: Model) -> Model:
    if not model.is_standing:
        rule = {"bones": "DS-9", "crippled": "DS-8"}.get(model.status, "DS-7")
        raise Illegal(Step(rule, Text(f"dungeonsaga.out.{model.status}", who=model.label)))
    return model


def interrupting(model: Model) -> Step:
    return Step("DS-2", Text("dungeonsaga.interrupts", who=model.label))


def activation(board: Board, order: Order, *, opening: tuple[Step, ...] = (), entitled: bool = False) -> Activation:
    """The turn that an order asks for, or Illegal. With `entitled`, an earlier move has earned the fight."""
    model = board.find(order.model, "model")
    target = board.find(order.target, "target") if order.target else None
    walker = Walker(board, standing(model))
    # Players often begin a path with the square that the model is on.
    path = order.path[1:] if order.path[:1] == (walker.start,) else order.path
    if path:
        walker.check(path)
    elif order.to:
        path = walker.route(order.to)
    end = model.placed(path[-1] if path else walker.start, order.facing or model.facing)
    if target and order.moves and not order.facing:
        end = end._replace(facing=next(iter(facings_towards(board, end, target)), end.facing))
    moving = list(_moving(walker, path, end)) if order.moves or not target else []
    if target:
        _check_target(board, end, standing(target))
        if not entitled:
            right = right_to_fight(board, model, end if order.moves else None)
            if not right:
                raise Illegal(Step("DS-1", Text("dungeonsaga.no_right", who=model.label)), working=moving)
            moving.append(Step("DS-1", right))
    strikes = [clash(board, enemy, model, enemy) for enemy in walker.strikers(path)]
    attack = clash(board, end, target, target) if target else None
    return Activation(model, path, end.facing, strikes, attack, board.readings, opening, moving)


def _check_target(board: Board, model: Model, target: Model) -> None:
    names = {"who": model.label, "target": target.label}
    if target.side == model.side:
        raise Illegal(Step("DS-1", Text("dungeonsaga.same_side", **names)))
    if target not in board.targets(model):
        adjacent = target in board.enemies_in(board.rear_arc(model), model)
        raise Illegal(
            Step("DS-1", Text("dungeonsaga.at_its_back" if adjacent else "dungeonsaga.not_adjacent", **names))
        )


def _moving(walker: Walker, path: Path, end: Model) -> Iterator[Step]:
    values = {"who": end.label, "facing": Text(f"dungeonsaga.value.{end.facing}"), "at": str(end.base.at)}
    if not path:
        yield Step("DS-9", Text("dungeonsaga.stays", **values))
        return
    squares = [str(square) for square in path]
    yield Step("DS-9", Text("dungeonsaga.moves", path=squares, count=len(path), move=end.move, **values))


def _summary(turn: Activation) -> Text:
    who, at = turn.model.label, str(turn.path[-1] if turn.path else turn.model.base.at)
    if turn.attack:
        return Text(
            f"dungeonsaga.row.{'move_and_fight' if turn.path else 'fight'}",
            who=who,
            at=at,
            target=turn.attack.enemy.label,
        )
    return Text(f"dungeonsaga.row.{'move' if turn.path else 'stay'}", who=who, at=at)


def _harm(before: Model, after: Model) -> Text:
    if not after.is_standing:
        return Text(f"dungeonsaga.news.{after.status}", who=after.label)
    news = "unharmed" if after.wounds == before.wounds else "injured" if after.is_injured else "wounded"
    return Text(f"dungeonsaga.news.{news}", who=after.label, count=after.wounds, limit=after.limit)


def carry_out(table: Table, board: Board, turn: Activation) -> Board:
    """The board after a model's turn."""
    table.summarise(_summary(turn))
    progress = played(table, turn.procedure())
    # A screen expects the list even after a move with no fight.
    table.show(fights=[])
    if turn.strikes:
        table.headline(Text("dungeonsaga.news.free_strike", harm=_harm(turn.model, progress.model)))
    if turn.attack and progress.target and progress.model.is_standing:
        table.headline(
            Text("dungeonsaga.news.hits", count=progress.hits, harm=_harm(turn.attack.enemy, progress.target))
        )
    return board.changed(filter(None, (progress.model, progress.target)))
