"""What a player tells a model to do, checked against the map."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from arbitro.chance import Table, played
from arbitro.chance.questions import Rolled
from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.games.dungeonsaga.rules.activation import (
    Activation,
    Clash,
    clash,
    facings_to_shoot,
    facings_towards,
    right_to_fight,
    shooting,
)
from arbitro.games.dungeonsaga.rules.board import Board, Model, Spell
from arbitro.games.dungeonsaga.rules.fight import ROLLS, SPANISH
from arbitro.games.dungeonsaga.rules.grid import FacingField, SquareField
from arbitro.games.dungeonsaga.rules.moves import Path, Walker
from arbitro.games.dungeonsaga.rules.shots import Deed, aimed, missile_of
from arbitro.inputs import Name, pick, word

LONGEST_PATH = 200

DeedField = Annotated[Deed, word("fight", "shoot", "cast", luchar="fight", disparar="shoot", conjurar="cast")]


def _squares(value: object) -> object:
    return re.findall(r"[^\s,;]+", value[: 20 * LONGEST_PATH]) if isinstance(value, str) else value


class Walk(Rolled):
    """A move `to` a square or along a `path`, which ends `facing` some way."""

    rolls: ClassVar[Mapping[str, int]] = ROLLS
    spanish: ClassVar[Mapping[str, str]] = SPANISH

    to: SquareField | None = None
    path: Annotated[tuple[SquareField, ...], Field(max_length=LONGEST_PATH), BeforeValidator(_squares)] = ()
    facing: FacingField | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.to and self.path and self.path[-1] != self.to:
            raise ArbitroError("to", Text("dungeonsaga.path_ends_elsewhere", at=str(self.path[-1])))
        return self

    @property
    def moves(self) -> bool:
        return bool(self.to or self.path or self.facing)


class Order(Walk):
    """A model's move, and then its `action` on a `target`: a fight, unless it says otherwise or names a `spell`."""

    model: Name
    target: Name | None = None
    action: DeedField | None = None
    spell: Name | None = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.spell and self.action not in (None, "cast"):
            raise ArbitroError("spell", Text("dungeonsaga.one_action"))
        if self.action and not (self.target or self.spell):
            raise ArbitroError("target", Text("rulings.missing"))
        return self

    @property
    def deed(self) -> Deed | None:
        return "cast" if self.spell else self.action or ("fight" if self.target else None)

    def spell_of(self, model: Model) -> Spell | None:
        """The spell that it casts. A wizard that has only one need not name it."""
        if self.deed != "cast" or not model.magic or not (self.spell or model.spells):
            return None
        if not model.spells:
            raise ArbitroError("spell", Text("dungeonsaga.no_spells", who=model.label))
        spells = {each.name: each for each in model.spells}
        if not self.spell and len(spells) > 1:
            raise ArbitroError("spell", Text("dungeonsaga.which_spell", who=model.label, spells=list(spells)))
        spell = pick(self.spell, spells, "spell") if self.spell else model.spells[0]
        if spell.attack and not self.target:
            raise ArbitroError("target", Text("rulings.missing"))
        return spell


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
    deed, spell = order.deed, order.spell_of(model)
    if target and order.moves and not order.facing:
        facings = (facings_towards if deed == "fight" else facings_to_shoot)(board, end, target)
        end = end._replace(facing=next(iter(facings), end.facing))
    moving = list(_moving(walker, path, end)) if order.moves or not deed else []
    attack = None
    if spell and not spell.attack:
        moving.append(Step("DS-12", Text("dungeonsaga.spell_by_hand", who=model.label, spell=spell.name)))
    elif deed == "shoot" or deed == "cast":
        missile = missile_of(board, model, deed, spell)
        assert target
        _check_enemy(model, standing(target))
        shot, seeing = aimed(board, end, target, missile)
        moving.append(seeing)
        attack = Clash(target, shot=shot)
    elif target:
        _check_target(board, end, standing(target))
        if not entitled:
            right = right_to_fight(board, model, end if order.moves else None)
            if not right:
                raise Illegal(Step("DS-1", Text("dungeonsaga.no_right", who=model.label)), working=moving)
            moving.append(Step("DS-1", right))
        attack = clash(board, end, target, target)
    strikes = [clash(board, enemy, model, enemy) for enemy in walker.strikers(path)]
    return Activation(model, path, end.facing, strikes, attack, board.readings, opening, moving)


def _check_enemy(model: Model, target: Model) -> None:
    if target.side == model.side:
        raise Illegal(Step("DS-1", Text("dungeonsaga.same_side", who=model.label, target=target.label)))


def _check_target(board: Board, model: Model, target: Model) -> None:
    names = {"who": model.label, "target": target.label}
    _check_enemy(model, target)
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


def summary(turn: Activation) -> Text:
    who, at = turn.model.label, str(turn.path[-1] if turn.path else turn.model.base.at)
    if turn.attack and turn.attack.shot:
        shot = shooting(turn.model, turn.attack)
        return Text("dungeonsaga.row.from", shot=shot, at=at) if turn.path else shot
    if turn.attack:
        return Text(
            f"dungeonsaga.row.{'move_and_fight' if turn.path else 'fight'}",
            who=who,
            at=at,
            target=turn.attack.enemy.label,
        )
    return Text(f"dungeonsaga.row.{'move' if turn.path else 'stay'}", who=who, at=at)


def harm(before: Model, after: Model) -> Text:
    if not after.is_standing:
        return Text(f"dungeonsaga.news.{after.status}", who=after.label)
    news = "unharmed" if after.wounds == before.wounds else "injured" if after.is_injured else "wounded"
    return Text(f"dungeonsaga.news.{news}", who=after.label, count=after.wounds, limit=after.limit)


def carry_out(table: Table, board: Board, turn: Activation, *, among_others: bool = False) -> Board:
    """The board after a model's turn. One `among_others` adds to the answer's `account`, and has no result."""
    table.summarise(summary(turn))
    progress = table.resolve(turn.procedure()) if among_others else played(table, turn.procedure())
    news = []
    if turn.strikes:
        news.append(Text("dungeonsaga.news.free_strike", harm=harm(turn.model, progress.model)))
    if turn.attack and progress.target and progress.model.is_standing:
        news.append(Text("dungeonsaga.news.hits", count=progress.hits, harm=harm(turn.attack.enemy, progress.target)))
    # A screen expects the list even after a move with no fight.
    table.show(fights=[])
    for text in news:
        if among_others:
            table.show(account=[{"outcome": text}])
        else:
            table.headline(text)
    return board.changed(filter(None, (progress.model, progress.target)))
