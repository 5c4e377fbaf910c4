"""DS-14: what a model shoots or casts, how far, and what the map says about it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from arbitro.core import Illegal, Step, Text
from arbitro.games.dungeonsaga.rules.board import Board, Model, Spell
from arbitro.games.dungeonsaga.rules.sight import sight
from arbitro.games.dungeonsaga.rules.tables import STAND_INS, Looked, stand_in_step

# The one action of a model's turn.
Deed = Literal["fight", "shoot", "cast"]


class Missile(NamedTuple):
    """A shot or a magical attack. A wizard with no spells listed casts one with no name."""

    deed: Deed
    spell: str | None
    dice: int
    range: Looked


class Shot(NamedTuple):
    """A missile on its way to a target. `cover` is the dice that it loses, if the target has any."""

    missile: Missile
    cover: Looked | None

    @property
    def assumed(self) -> tuple[str, ...]:
        return self.missile.range.assumed + (self.cover.assumed if self.cover else ())


def missiles(board: Board, model: Model) -> Iterator[Missile]:
    if model.shoot:
        yield Missile("shoot", None, model.shoot, board.tables.look_up("shot_range", model.range))
    if model.magic and not model.spells:
        yield Missile("cast", None, model.magic, board.tables.look_up("spell_range"))
    for spell in model.spells:
        if model.magic and spell.attack:
            yield Missile(
                "cast", spell.name, spell.dice or model.magic, board.tables.look_up("spell_range", spell.range)
            )


def missile_of(board: Board, model: Model, deed: Deed, spell: Spell | None) -> Missile:
    for missile in missiles(board, model):
        if (missile.deed, missile.spell) == (deed, spell and spell.name):
            return missile
    raise Illegal(Step("DS-14", Text(f"dungeonsaga.cannot.{deed}", who=model.label)))


def is_pinned(board: Board, model: Model, missile: Missile) -> bool:
    """Nobody shoots from an enemy's front arc."""
    return missile.deed == "shoot" and bool(board.threats(model))


def shot(board: Board, missile: Missile, *, cover: bool) -> Shot:
    return Shot(missile, board.tables.look_up("cover") if cover else None)


def aimed(board: Board, model: Model, target: Model, missile: Missile) -> tuple[Shot, Step]:
    """The shot and the step that allows it, or Illegal."""
    if is_pinned(board, model, missile):
        enemies = [each.label for each in board.threats(model)]
        raise Illegal(Step("DS-14", Text("dungeonsaga.pinned", who=model.label, enemies=enemies)))
    distance, (most, assumed) = model.base.distance(target.base), missile.range
    seen = sight(board, model, target.base)
    step = sight_step(model, target, seen)
    if seen in ("behind", "blocked"):
        raise Illegal(step)
    if distance > most:
        why = Step("DS-14", Text("dungeonsaga.out_of_range", target=target.label, count=distance, range=most))
        refusal = Illegal(why, instead=[stand_in_step(name) for name in assumed])
        refusal.answer.assumed = [STAND_INS[name].rule for name in assumed]
        raise refusal
    return shot(board, missile, cover=seen == "cover"), step


def sight_step(model: Model, target: Model, seen: str) -> Step:
    distance = model.base.distance(target.base)
    return Step("DS-13", Text(f"dungeonsaga.sight.{seen}", who=model.label, target=target.label, count=distance))
