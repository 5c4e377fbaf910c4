"""What the players do in a saved game: move, shoot, take casualties and end the turn."""

from typing import Self

from pydantic import model_validator

from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.actions import Action
from arbitro.games.whfb.rules.moves import LANCE_FRONTAGE, Move
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle, Regiment
from arbitro.games.whfb.views import answers, wording
from arbitro.inputs.fields import Flag, Name
from arbitro.inputs.names import fold

_FRESH = {"moved": False, "marched": False, "may_shoot": True, "shot": False}


class MoveUnit(Action):
    """By `orders`, or by the cheapest plan to a `goal`."""

    unit: Name
    orders: forms.Orders | None = None
    goal: forms.Goal | None = None
    march: Flag = False

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if (self.orders is None) == (self.goal is None):
            raise ArbitroError("orders", Text("whfb-battle.orders_or_goal"))
        return self


class Shoot(Action):
    unit: Name


class TakeCasualties(Action):
    """`command` and `characters` say how many of the fallen are those."""

    unit: Name
    count: forms.Count = 1
    command: forms.Some = 0
    characters: forms.Some = 0


class EndTurn(Action):
    pass


def unable(battle: Battle, unit: Regiment, rule: str) -> Step | None:
    """Why a unit can do nothing now."""
    if battle.over:
        return Step(rule, Text("whfb-battle.no.over"))
    if not unit.models:
        return Step(rule, Text("whfb-battle.no.destroyed", unit=unit.name))
    if not battle.is_playing(unit):
        return Step(rule, Text("whfb-battle.no.turn", unit=unit.name, side=battle.playing))
    return None


def cannot_move(battle: Battle, unit: Regiment) -> Step | None:
    if why := unable(battle, unit, "WH-1"):
        return why
    if unit.moved:
        return Step("WH-1", Text("whfb-battle.no.moved", unit=unit.name))
    return Step("WH-10", Text("whfb-battle.no.move_after_shot", unit=unit.name)) if unit.shot else None


def cannot_shoot(battle: Battle, unit: Regiment) -> Step | None:
    if why := unable(battle, unit, "WH-10"):
        return why
    if unit.shot:
        return Step("WH-10", Text("whfb-battle.no.shot", unit=unit.name))
    if unit.may_shoot:
        return None
    if unit.marched:
        return Step("WH-8", Text("whfb-battle.no.marched", unit=unit.name))
    return Step("WH-6", Text("whfb-battle.no.reformed", unit=unit.name))


def move_unit(battle: Battle, action: MoveUnit) -> tuple[Battle, Answer]:
    unit = battle.unit(action.unit)
    if why := cannot_move(battle, unit):
        raise Illegal(why)
    block, scene = battle.set_out(unit)
    if action.goal:
        found, answer = answers.plan_for(block, action.goal, scene, action.march, unit.lance)
        if found.closest:
            rule = "WH-11" if found.taken_by else "WH-8" if len(found.turns) == 1 else "WH-1"
            return battle, Answer(answer.steps, broken=[rule], extra={"plan": answer.result})
        [move] = found.turns
    else:
        orders = forms.orders_for(action.orders or (), unit.models, battle.units)
        move = Move.begin(block, scene, action.march).then(*orders)
        answer = answers.rule_on(move, unit.lance)
        if not move.legal:
            return battle, answer
    result = wording.result(move, unit.lance)
    told = Text("whfb-battle.moves", unit=unit.name, orders=wording.summary(move), stance=wording.stance(move.end))
    answer.steps = [*answer.steps, Step(wording.main_rule(move), told)]
    changes = {field: result[field] for field in ("frontage", "facing", "lance", "may_shoot")}
    return battle.with_unit(unit, **changes, at=tuple(result["at"]), moved=True, marched=move.march), answer


def shoot(battle: Battle, action: Shoot) -> tuple[Battle, Answer]:
    unit = battle.unit(action.unit)
    if why := cannot_shoot(battle, unit):
        raise Illegal(why)
    return battle.with_unit(unit, shot=True), Answer([Step("WH-10", Text("whfb-battle.shoots", unit=unit.name))], {})


def take_casualties(battle: Battle, action: TakeCasualties) -> tuple[Battle, Answer]:
    """Models leave from the back. Unless named, the command group falls after the rest, and characters last."""
    unit = battle.unit(action.unit)
    for field, most in (("count", unit.models), ("command", unit.command), ("characters", unit.characters)):
        if getattr(action, field) > most:
            raise ArbitroError(field, Text("whfb-battle.not_so_many", unit=unit.name, most=most))
    if action.command + action.characters > action.count:
        raise ArbitroError("count", Text("whfb-battle.count_leaders", least=action.command + action.characters))
    models = unit.models - action.count
    characters = min(unit.characters - action.characters, models)
    command, frontage = min(unit.command - action.command, models - characters), max(min(unit.frontage, models), 1)
    left = {"models": models, "frontage": frontage, "command": command, "characters": characters}
    left |= {"lance": unit.lance and frontage == LANCE_FRONTAGE}
    after = battle.with_unit(unit, **left, casualties=unit.casualties + action.count)
    if not models:
        return after, Answer([Step("WH-3", Text("whfb-battle.wiped_out", unit=unit.name, count=action.count))], left)
    steps = []
    if unit.lance and not left["lance"]:
        steps.append(Step("WH-9", Text("whfb.step.lance_lost", frontage=frontage, lance=LANCE_FRONTAGE)))
    formation = wording.formation(after.unit(unit.name).block(battle.units))
    told = Text("whfb-battle.loses", unit=unit.name, count=action.count, models=models, formation=formation)
    return after, Answer([*steps, Step("WH-3", told)], left)


def end_turn(battle: Battle, _: EndTurn) -> tuple[Battle, Answer]:
    if battle.over:
        raise Illegal(Step("WH-1", Text("whfb-battle.no.over")))
    sides = battle.sides
    rounds, next_side = divmod([fold(side) for side in sides].index(fold(battle.playing)) + 1, len(sides))
    after = battle.with_units([unit.model_copy(update=_FRESH) for unit in battle.table.units])
    if battle.turn + rounds > battle.last_turn:
        after, told = after.model_copy(update={"over": True}), Text("whfb-battle.ends", turn=battle.turn)
    else:
        after = after.model_copy(update={"turn": battle.turn + rounds, "side": sides[next_side]})
        told = Text("whfb-battle.begins", turn=after.turn, side=after.playing)
    return after, Answer([Step("WH-1", told)], {"game_turn": after.turn, "side": after.playing, "over": after.over})
