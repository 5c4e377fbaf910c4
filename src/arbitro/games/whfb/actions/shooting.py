"""Shooting (WH-19), and the magic that players settle themselves."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from arbitro.chance import Table
from arbitro.chance.rulings import played
from arbitro.core import ArbitroError, Illegal, Text
from arbitro.engine import Action
from arbitro.games.whfb.actions.alarms import under_fire
from arbitro.games.whfb.actions.facts import facts_of
from arbitro.games.whfb.actions.facts.tape import choose, named
from arbitro.games.whfb.actions.nerves import UnitAction
from arbitro.games.whfb.actions.turn import in_phase, require_play
from arbitro.games.whfb.rules.dice import rolls, shooting
from arbitro.games.whfb.rules.dice.wounding import suffer
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.combats import Situation
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.inputs import Flag, Name, whole


class ShootWith(UnitAction):
    """With a `target`, or with `aim` to be asked for one, the dice are ruled on. Otherwise it is only marked."""

    rolls: ClassVar[Mapping[str, int]] = rolls.SHOOTING_ROLLS

    target: Name | None = None
    aim: Flag = False
    situation: Situation | None = None


class Magic(Action):
    """A `spell`, and the unsaved `wounds` that it does to a `target`: to its `troops`, its `champion` or a hero."""

    spell: Name | None = None
    target: Name | None = None
    wounds: Annotated[int, whole(0, 10_000)] = 0
    who: Name | None = None


def pick_target(table: Table, battle: Battle, unit: Regiment, name: str | None, rule: str) -> Regiment:
    """The enemy of that name, or the one that the player picks among those that it can charge or shoot at."""
    if name is None:
        seen = [
            each for each in facts_of(table, battle).in_sight(unit) if rule != "WH-19" or not battle.opponents(each)
        ]
        if not seen:
            raise Illegal(unit.objection(rule, "no_target"))
        table.summarise(Text("whfb-turn.did.aim", unit=unit.name))
        return battle.unit(choose(table, "target", unit, rule, named(each.name for each in seen)))
    target = battle.unit(name, "target")
    if why := battle.is_out(target, rule) or (None if target.is_enemy_of(unit) else target.objection(rule, "friend")):
        raise Illegal(why)
    return target


def shoot(table: Table, battle: Battle, action: ShootWith) -> Battle:
    unit = battle.unit(action.unit)
    if why := battle.cannot_shoot(unit):
        raise Illegal(why)
    battle, hindered = in_phase(table, battle, "shooting").with_unit(unit, shot=True), battle.cannot_aim(unit)
    if not (action.target or action.aim):
        table.tell([hindered] if hindered else [])
        table.say("WH-10", Text("whfb-battle.shoots", unit=unit.name))
        table.summarise(Text("whfb-battle.did.shoot", unit=unit.name))
        return battle
    if why := hindered or (None if unit.is_armed else unit.objection("WH-19", "unarmed")):
        raise Illegal(why)
    target = pick_target(table, battle, unit, action.target, "WH-19")
    if battle.opponents(target):
        raise Illegal(target.objection("WH-19", "in_combat"))
    table.summarise(Text("whfb-turn.did.shoot", unit=unit.name, target=target.name))
    given = action.situation.model_dump(exclude_unset=True) if action.situation else {}
    if not (after := fire(table, battle, unit, target, given)):
        raise Illegal(unit.objection("WH-19", "out_of_sight", target=target.name), working=table.steps)
    return after


def fire(table: Table, battle: Battle, unit: Regiment, target: Regiment, given: Mapping[str, Any]) -> Battle | None:
    """None if no model has the target in sight and in range."""
    known = {"moved": unit.moved, "hill": unit.high_ground, **given}
    if not (situations := facts_of(table, battle).situations(unit, target, known)):
        return None
    shooter, mark = unit.party(), target.party()
    shots = shooting.shots_of(shooter, mark, situations[0], battle.units)
    # Its leaders are among the nearest, and have shot.
    for further in situations[1:] if unit.missile else ():
        shots += shooting.shots_of(unit.party(champion=None, heroes=()), mark, further, battle.units)
    left = played(table, shooting.Volley(shots, unit.side, mark).procedure(shooter))
    after = under_fire(table, battle, target, target.with_wounds(left), [unit])
    table.report({"panic_test": any(test.unit == target.name and test.cause == "losses" for test in after.due)})
    return after


def magic(table: Table, battle: Battle, action: Magic) -> Battle:
    require_play(battle)
    if not action.target and (action.wounds or not action.spell):
        raise ArbitroError("target", Text("whfb-turn.which_target"))
    battle, spell = in_phase(table, battle, "magic"), action.spell or Text("whfb-turn.a_spell")
    if not action.target:
        table.say("WH-12", cast := Text("whfb-turn.casts", spell=spell))
        table.summarise(cast)
        return battle
    target = battle.unit(action.target, "target")
    if why := battle.is_out(target, "WH-12"):
        raise Illegal(why)
    party = target.party()
    struck = party.find(action.who, "who") if action.who else next(at for at, left in enumerate(party.left) if left)
    heir = 1 if target.champion and not struck else None
    lost = suffer((0,) * len(party.left), struck, action.wounds, party.left, heir)
    after = target.with_wounds(tuple(had - taken for had, taken in zip(party.left, lost, strict=True)))
    fallen = target.models - after.models
    table.say("WH-22", Text("whfb-turn.magic", spell=spell, unit=target.name, wounds=sum(lost), count=fallen))
    table.summarise(Text("whfb-turn.did.magic", spell=spell, unit=target.name))
    table.headline(
        Text(
            "whfb-battle.news.left" if after.models else "whfb-battle.news.destroyed",
            unit=target.name,
            count=after.models,
        )
    )
    table.report({"wounds": sum(lost), "casualties": fallen})
    return facts_of(table, under_fire(table, battle, target, after).tidied()).close_up()
