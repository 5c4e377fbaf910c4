"""Moving a unit, shooting with it, and taking its casualties."""

from typing import Self

from pydantic import model_validator

from arbitro.chance import Table
from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.engine import Action
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.views import answers, wording
from arbitro.inputs import Flag, Name


class MoveRegiment(Action):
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


class ShootWith(Action):
    unit: Name


class TakeCasualties(Action):
    """`command` and `characters` say how many of the fallen are those."""

    unit: Name
    count: forms.Count = 1
    command: forms.Some = 0
    characters: forms.Some = 0


def move_unit(table: Table, battle: Battle, action: MoveRegiment) -> Battle:
    unit = battle.unit(action.unit)
    if why := battle.cannot_move(unit):
        raise Illegal(why)
    begun = UnitMove.begin(*battle.set_out(unit), action.march)
    if begun.march and begun.legal and (why := battle.cannot_march(unit)):
        raise Illegal(why)
    if action.goal:
        found, answer = answers.plan_for(begun, action.goal)
        if found.closest:
            working, reason, instead = answers.out_of_reach(begun, found)
            raise Illegal(reason, working=working, instead=instead, plan=answer.result)
        [move] = found.turns
    else:
        move = begun.then(*forms.orders_for(action.orders or (), unit.models, battle.units))
        answer = answers.rule_on(move)
    orders = wording.summary(move)
    told = Text("whfb-battle.moves", unit=unit.name, orders=orders, stance=wording.stance(move.end))
    table.summarise(Text("whfb-battle.did.move", unit=unit.name, orders=orders))
    table.headline(Text(f"whfb-battle.news.{'moved' if move.may_shoot else 'moved_no_shooting'}", unit=unit.name))
    _headline_lance(table, move.start, move.end)
    table.tell([*answer.steps, Step(wording.main_rule(move), told)])
    table.report(result := answer.result or {})
    changes = {field: result[field] for field in ("frontage", "facing", "may_shoot")}
    return battle.with_unit(unit, **changes, at=tuple(result["at"]), moved=True, marched=move.march)


def _headline_lance(table: Table, before: Block, after: Block) -> None:
    if before.in_lance != after.in_lance:
        table.headline(Text(f"whfb-battle.news.lance_{'regained' if after.in_lance else 'lost'}"))


def shoot(table: Table, battle: Battle, action: ShootWith) -> Battle:
    unit = battle.unit(action.unit)
    if why := battle.cannot_shoot(unit):
        raise Illegal(why)
    table.say("WH-10", Text("whfb-battle.shoots", unit=unit.name))
    table.summarise(Text("whfb-battle.did.shoot", unit=unit.name))
    return battle.with_unit(unit, shot=True)


def take_casualties(table: Table, battle: Battle, action: TakeCasualties) -> Battle:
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
    after = battle.with_unit(unit, **left, casualties=unit.casualties + action.count)
    survivors = after.unit(unit.name)
    # WH-8 looks at where the enemy was when the turn began.
    for name in battle.too_near_to_march(unit) - after.too_near_to_march(survivors):
        after = after.with_unit(after.unit(name), held_back=True)
    block = survivors.block(battle.units)
    table.report(left | {"lance": block.in_lance})
    table.summarise(Text("whfb-battle.did.casualties", unit=unit.name, count=action.count))
    if not models:
        table.headline(Text("whfb-battle.news.destroyed", unit=unit.name))
        table.say("WH-3", Text("whfb-battle.wiped_out", unit=unit.name, count=action.count))
        return after
    table.headline(Text("whfb-battle.news.left", unit=unit.name, count=models))
    for group in ("command", "characters"):
        if fallen := getattr(unit, group) - left[group]:
            table.say("WH-4", loss := Text(f"whfb-battle.fallen.{group}", count=fallen))
            table.headline(loss)
    _headline_lance(table, was := unit.block(battle.units), block)
    if block.in_lance != was.in_lance:
        table.tell(wording.lance(was, block))
    formation = wording.formation(block)
    table.say("WH-3", Text("whfb-battle.loses", unit=unit.name, count=action.count, models=models, formation=formation))
    return after
