"""Moving a unit, and taking the casualties that players enter."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from arbitro.chance import Table
from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.engine import Action
from arbitro.games.whfb.actions.alarms import alarm_friends, under_fire
from arbitro.games.whfb.actions.facts import facts_of
from arbitro.games.whfb.actions.turn import in_phase
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.moves import ENEMY_TOO_CLOSE, UnitMove
from arbitro.games.whfb.rules.orders import Reform
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.views import answers, wording
from arbitro.inputs import Flag, Name


class MoveRegiment(Action):
    """By `orders`, or by the cheapest plan to a `goal`. With no map it needs neither, and the unit is only marked."""

    unit: Name
    orders: forms.Orders | None = None
    goal: forms.Goal | None = None
    march: Flag = False

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if self.orders is not None and self.goal is not None:
            raise ArbitroError("orders", Text("whfb-battle.orders_or_goal"))
        return self


class TakeCasualties(Action):
    """`command` and `characters` say how many of the fallen are those, and `hero` which character is one."""

    unit: Name
    count: forms.Count = 1
    command: forms.Some = 0
    characters: forms.Some = 0
    hero: Name | None = None


def move_unit(table: Table, battle: Battle, action: MoveRegiment) -> Battle:
    unit, said_where = battle.unit(action.unit), action.orders is not None or action.goal
    if battle.has_map and not said_where:
        raise ArbitroError("orders", Text("whfb-battle.orders_or_goal"))
    if not battle.has_map and action.goal and action.goal.at:
        raise ArbitroError("goal.at", Text("whfb-turn.no_positions"))
    # Where the map shows a unit in contact, the checker says which of its orders that stops.
    shown = any(unit.name in each.pair for each in battle.touching()) if battle.opponents(unit) else False
    if why := (battle.with_affairs(engagements=()) if shown else battle).cannot_move(unit):
        raise Illegal(why)
    battle = in_phase(table, battle, "moves")
    mover = unit.model_copy(update={"marches_near_enemies": True}) if unit.free_to_march else unit
    begun = UnitMove.begin(*battle.set_out(mover), action.march)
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
    reforms = said_where and not move.march and all(isinstance(order, Reform) for order in move.orders)
    if unit.only_reforms and not reforms:
        raise Illegal(unit.objection("WH-18", "rallied"))
    may_shoot = move.may_shoot and not unit.rallied
    orders = wording.summary(move) if said_where else Text("whfb-turn.marches" if move.march else "whfb-turn.moves")
    table.summarise(Text("whfb-battle.did.move", unit=unit.name, orders=orders))
    table.headline(Text(f"whfb-battle.news.{'moved' if may_shoot else 'moved_no_shooting'}", unit=unit.name))
    _headline_lance(table, move.start, move.end)
    table.tell([*(answer.steps if said_where else ()), *_ending(battle, unit, move, orders)])
    result = {**(answer.result or {}), "may_shoot": may_shoot}
    placed = {"at": tuple(result["at"]), "facing": result["facing"]} if battle.has_map else {}
    table.report({field: value for field, value in result.items() if placed or field not in ("at", "facing")})
    return battle.with_unit(
        unit, **placed, frontage=result["frontage"], may_shoot=may_shoot, moved=True, marched=move.march
    )


def _ending(battle: Battle, unit: Regiment, move: UnitMove, orders: Text) -> Iterator[Step]:
    if unit.stupid:
        yield Step("WH-12", Text("whfb-turn.stupid", unit=unit.name))
    if battle.has_map:
        told = Text("whfb-battle.moves", unit=unit.name, orders=orders, stance=wording.stance(move.end))
        yield Step(wording.main_rule(move), told)
        return
    most, formation = battle.length(move.allowance), wording.formation(move.end)
    yield Step("WH-1", Text("whfb-turn.moves_at_the_table", unit=unit.name, most=most, formation=formation))
    if move.march and not move.start.troops.marches_near_enemies:
        yield Step("WH-8", Text("whfb-turn.march_condition", within=battle.length(ENEMY_TOO_CLOSE[battle.units])))


def _headline_lance(table: Table, before: Block, after: Block) -> None:
    if before.in_lance != after.in_lance:
        table.headline(Text(f"whfb-battle.news.lance_{'regained' if after.in_lance else 'lost'}"))


def take_casualties(table: Table, battle: Battle, action: TakeCasualties) -> Battle:
    """Models leave from the back. Unless named, the command group falls after the rest, and characters last."""
    unit = battle.unit(action.unit)
    for field, most in (("count", unit.models), ("command", unit.command), ("characters", unit.characters)):
        if getattr(action, field) > most:
            raise ArbitroError(field, Text("whfb-battle.not_so_many", unit=unit.name, most=most))
    if action.command + action.characters > action.count:
        raise ArbitroError("count", Text("whfb-battle.count_leaders", least=action.command + action.characters))
    survivors = unit.less(action.count, action.command, _fallen_characters(unit, action))
    after = battle.replacing(survivors)
    _tell_losses(table, unit, survivors, battle.units)
    if battle.phase == "combat" and battle.opponents(unit):
        after = after if survivors.models else alarm_friends(table, after, unit, "broken_friend")
    elif not battle.over:
        after = under_fire(table, after, unit, after.unit(unit.name))
    # Units that were only set down in contact may now be apart. Those that charged or have fought close up.
    in_earnest = {each.name for each in after.standing if each.charged or each.has_fought}
    after = after.as_mapped(lambda each: not in_earnest.isdisjoint(each.pair))
    return facts_of(table, after.tidied()).close_up()


def _fallen_characters(unit: Regiment, action: TakeCasualties) -> list[int]:
    """Their places among the unit's characters. Unless named, the last of them."""
    places = list(reversed(range(unit.characters)))
    if not action.hero:
        return places[: action.characters]
    return list(dict.fromkeys((unit.find_hero(action.hero), *places)))[: action.characters or 1]


def _tell_losses(table: Table, unit: Regiment, survivors: Regiment, units: str) -> None:
    block, models, count = survivors.block(units), survivors.models, unit.models - survivors.models
    left = {field: getattr(survivors, field) for field in ("models", "frontage", "command", "characters")}
    table.report(left | {"lance": block.in_lance})
    table.summarise(Text("whfb-battle.did.casualties", unit=unit.name, count=count))
    if not models:
        table.headline(Text("whfb-battle.news.destroyed", unit=unit.name))
        table.say("WH-3", Text("whfb-battle.wiped_out", unit=unit.name, count=count))
        return
    table.headline(Text("whfb-battle.news.left", unit=unit.name, count=models))
    for group in ("command", "characters"):
        if fallen := getattr(unit, group) - left[group]:
            table.say("WH-4", loss := Text(f"whfb-battle.fallen.{group}", count=fallen))
            table.headline(loss)
    _headline_lance(table, was := unit.block(units), block)
    if block.in_lance != was.in_lance:
        table.tell(wording.lance(was, block))
    formation = wording.formation(block)
    table.say("WH-3", Text("whfb-battle.loses", unit=unit.name, count=count, models=models, formation=formation))
