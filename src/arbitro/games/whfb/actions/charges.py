"""Declaring charges, the responses to them, and moving the chargers (WH-13 to WH-17, WH-29)."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from arbitro.chance import Table
from arbitro.core import ArbitroError, Illegal, Text
from arbitro.games.whfb.actions import alarms, nerves
from arbitro.games.whfb.actions.facts import facts_of
from arbitro.games.whfb.actions.facts.tape import NOBODY, choose, named
from arbitro.games.whfb.actions.nerves import UnitAction
from arbitro.games.whfb.actions.shooting import fire, pick_target
from arbitro.games.whfb.actions.turn import in_phase
from arbitro.games.whfb.rules.dice import rolls
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.affairs import RESPONSE, ZONE, Declared, Distance, Engagement
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.duties import cannot_respond, must_respond, responses
from arbitro.games.whfb.state.regiments import OF_A_COMBAT, Regiment, fresh
from arbitro.inputs import Name


class _Charging(UnitAction):
    """With no map, the `side` and the `distance` that the charge must cover are asked for unless they are given."""

    rolls: ClassVar[Mapping[str, int]] = {**UnitAction.rolls, **rolls.SHOOTING_ROLLS, "zone": 6}
    spanish: ClassVar[Mapping[str, str]] = {**UnitAction.spanish, "zona": "zone"}

    side: Annotated[str, ZONE] | None = None
    distance: Distance | None = None

    def measures(self, battle: Battle) -> dict[str, object]:
        given = {field: value for field in ("side", "distance") if (value := getattr(self, field)) is not None}
        if given and battle.has_map:
            raise ArbitroError(next(iter(given)), Text("whfb-turn.the_map_says"))
        return given


class DeclareCharge(_Charging):
    target: Name | None = None


class MoveCharger(_Charging):
    pass


class Respond(UnitAction):
    """`unit` is the one that is charged."""

    response: Annotated[str, RESPONSE]


class Engage(UnitAction):
    """A unit in contact with an enemy that it declared no charge at, as when a pursuer runs into one."""

    target: Name
    side: Annotated[str, ZONE] | None = None
    fighting: forms.Count | None = None
    enemy_fighting: forms.Count | None = None


def declare(table: Table, battle: Battle, action: DeclareCharge) -> Battle:
    unit, measures = battle.unit(action.unit), action.measures(battle)
    if why := battle.cannot_charge(unit):
        raise Illegal(why)
    battle = in_phase(table, battle, "charges")
    target = pick_target(table, battle, unit, action.target, "WH-13")
    table.summarise(Text("whfb-turn.did.charge", unit=unit.name, target=target.name))
    if unit.stupid:
        table.say("WH-12", Text("whfb-turn.stupid", unit=unit.name))
    return _declared(table, battle, Declared(unit=unit.name, target=target.name).model_copy(update=measures))


def _declared(table: Table, battle: Battle, charge: Declared) -> Battle:
    """With that charge in place of any that its unit had, if it has the nerve."""
    unit, target = battle.unit(charge.unit), battle.unit(charge.target)
    table.say("WH-13", declares := Text("whfb-turn.declares", unit=unit.name, target=target.name))
    charge = facts_of(table, battle).declare(charge.model_copy(update={"engaged": bool(battle.opponents(target))}))
    if felt := alarms.dread(unit, target):
        test = alarms.due_for(battle, unit, "terrible_target" if felt == "terror" else "feared_target", target)
        battle = nerves.stand_or_run(table, battle, test)
        if (unit := battle.unit(unit.name)).fleeing or unit.charge_spent:
            table.report({"declared": False})
            return battle.without_charge(unit)
    table.report({"declared": True})
    table.headline(declares)
    return battle.with_affairs(charges=({each.unit: each for each in battle.charges} | {unit.name: charge}).values())


def respond(table: Table, battle: Battle, action: Respond) -> Battle:
    target = battle.unit(action.unit)
    if not (charges := battle.charges_at(target)):
        raise Illegal(target.objection("WH-16", "not_charged"))
    if why := cannot_respond(battle, target, action.response):
        raise Illegal(why)
    battle = in_phase(table, battle, "responses")
    told = Text(f"whfb-turn.responds.{action.response}", unit=target.name)
    table.say("WH-16", told)
    table.summarise(told)
    return battle.with_charges(charges, response=action.response)


def move_charger(table: Table, battle: Battle, action: MoveCharger) -> Battle:
    unit = battle.unit(action.unit)
    if not (charge := battle.charge_of(unit)):
        raise Illegal(unit.objection("WH-15", "not_charging"))
    if waiting := [each for each in battle.standing if must_respond(battle, each)]:
        raise Illegal(*(each.objection("WH-13", "no_response") for each in waiting))
    battle = in_phase(table, battle, "chargers").with_charges([charge], **action.measures(battle))
    target = battle.unit(charge.target)
    table.summarise(Text("whfb-turn.did.move_charger", unit=unit.name, target=target.name))
    if unit.name != battle.charges[0].unit:
        table.say("WH-13", Text("whfb-turn.out_of_order", unit=battle.charges[0].unit))
    possible = responses(battle, target)
    response = charge.response if charge.response in possible else possible[0]
    if response == "shoot" and target.models:
        battle = _stand_and_shoot(table, battle, unit, target)
    if not (charge := battle.charge_of(unit)):
        table.report({"outcome": "stopped"})
        return battle
    if not target.models:
        return _fail(table, battle, charge)
    if response == "flee":
        return _chase(table, battle.with_unit(target, feigning=target.feigning or not target.fleeing), charge)
    return _close(table, battle, charge)


def _stand_and_shoot(table: Table, battle: Battle, unit: Regiment, target: Regiment) -> Battle:
    for charge in battle.charges_at(target):
        battle = battle.with_charges(
            [charge], response="hold", reach=facts_of(table, battle).reach(charge, exactly=True)
        )
    if any(charge.reach == "close" for charge in battle.charges_at(target)):
        table.say("WH-16", Text("whfb-charges.too_close"))
        return battle
    if not (after := fire(table, battle, target, unit, {"stand_and_shoot": True})):
        table.say("WH-16", Text("whfb-turn.cannot_see_charger", unit=target.name))
        return battle
    panic = next((test for test in after.due if test.unit == unit.name and test.cause == "losses"), None)
    return (nerves.stand_or_run(table, after, panic) if panic else after).tidied()


def _close(table: Table, battle: Battle, charge: Declared) -> Battle:
    """A charge at a unit that stands, unless its nerve fails."""
    facts = facts_of(table, battle)
    # What the players have measured holds. A map is measured again, as casualties change the charger's shape.
    if ((not battle.has_map and charge.reach) or facts.reach(charge)) == "short":
        return _fall_short(table, battle.with_charges([charge], reach="short"), charge)
    (unit, target), zone = facts.units_of(charge), facts.zone(charge)
    for test in alarms.on_being_charged(battle, target, unit, zone, engaged=charge.engaged):
        battle, flees = nerves.face_test(table, battle, test)
        if flees:
            return _chase(table, battle, charge)
    battle, engagement = facts_of(table, battle).arrive(charge, zone)
    table.report({"outcome": "engaged", "zone": engagement.side})
    return _engaged(table, _spent(battle, unit), engagement)


def _fall_short(table: Table, battle: Battle, charge: Declared) -> Battle:
    """WH-29: terror is tested on being charged, and fear only if the charge reaches."""
    unit, target = battle.unit(charge.unit), battle.unit(charge.target)
    if alarms.dread(target, unit) != "terror":
        return _fail(table, battle, charge)
    battle, flees = nerves.face_test(table, battle, alarms.due_for(battle, target, "terrible_charger", unit))
    return (_chase if flees else _fail)(table, battle, charge)


def _spent(battle: Battle, unit: Regiment) -> Battle:
    return battle.without_charge(unit).with_unit(unit, moved=True, may_shoot=False, charge_spent=True)


def _engaged(table: Table, battle: Battle, engagement: Engagement) -> Battle:
    side = Text(f"whfb-turn.side.{engagement.side}")
    table.say("WH-15", told := Text("whfb-turn.engages", unit=engagement.unit, target=engagement.enemy, side=side))
    table.headline(told)
    battle = battle.with_unit(battle.unit(engagement.unit), **fresh(*OF_A_COMBAT) | {"charged": True})
    return battle.with_affairs(engagements=(*battle.engagements, engagement)).as_mapped()


def _fail(table: Table, battle: Battle, charge: Declared) -> Battle:
    battle = facts_of(table, battle).fall_short(charge)
    table.report({"outcome": "failed"})
    table.headline(Text("whfb-turn.news.falls_short", unit=charge.unit))
    return _spent(battle, battle.unit(charge.unit))


def _chase(table: Table, battle: Battle, charge: Declared) -> Battle:
    """WH-16: the target flees, once for all its chargers. It is caught, or else the charge fails or is redirected."""
    unit, target = battle.unit(charge.unit), battle.unit(charge.target)
    if charge.flight is None:
        before, (battle, distance) = battle, nerves.run(table, battle, target, unit)
        for each in battle.charges_at(target):
            uncovered = tuple(enemy.name for enemy in facts_of(table, battle).uncovered(each, before))
            battle = battle.with_charges([each], flight=distance, uncovered=uncovered)
        charge, target = battle.charge_of(unit) or charge, battle.unit(target.name)
    if target.models and charge.reach != "short" and (facts := facts_of(table, battle)).catches(charge):
        battle = _spent(facts.run_down(charge), unit).without(target)
        table.say("WH-16", caught := Text("whfb-turn.caught", unit=unit.name, target=target.name))
        table.headline(caught)
        table.report({"outcome": "caught"})
        return alarms.alarm_friends(table, battle, target, "caught_friend")
    others = [each.name for each in battle.enemies_of(unit) if each.name in charge.uncovered and not charge.redirected]
    options = {NOBODY: Text("whfb-turn.ask.redirect.no"), **named(others)}
    if not others or (other := choose(table, "redirect", unit, "WH-16", options)) == NOBODY:
        return _fail(table, battle, charge)
    table.report({"outcome": "redirected"})
    return _declared(table, battle, Declared(unit=unit.name, target=other, redirected=True))


def run_into(table: Table, battle: Battle, engagement: Engagement) -> Battle:
    """WH-17: a charge that can only be held. The tests that it causes fall due."""
    unit, target = map(battle.unit, engagement.pair)
    tests = alarms.on_being_charged(battle, target, unit, engagement.side, engaged=bool(battle.opponents(target)))
    battle = _engaged(table, battle.with_unit(unit, pursued=False), engagement)
    if unit.fought:
        table.say("WH-17", Text("whfb-turn.fought_next_turn"))
    return alarms.with_tests(table, battle, tests)


def engage(table: Table, battle: Battle, action: Engage) -> Battle:
    unit = battle.unit(action.unit)
    target = pick_target(table, battle, unit, action.target, "WH-15")
    if battle.has_map:
        raise ArbitroError("do", Text("whfb-turn.move_into_contact"))
    for each in (unit, target):
        if why := battle.is_out(each, "WH-15") or (each.objection("WH-17", "fleeing") if each.fleeing else None):
            raise Illegal(why)
    if target.name in battle.opponents(unit):
        raise Illegal(unit.objection("WH-15", "engaged", enemies=[target.name]))
    table.summarise(Text("whfb-turn.did.engage", unit=unit.name, target=target.name))
    zone = facts_of(table, battle).zone(Declared(unit=unit.name, target=target.name, side=action.side))
    counts = {"fighting": action.fighting, "enemy_fighting": action.enemy_fighting}
    return run_into(table, battle, Engagement(unit=unit.name, enemy=target.name, side=zone, **counts))
