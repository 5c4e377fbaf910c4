"""Leadership tests and what comes of them: panic, fear, terror, stupidity, rallying and flight."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar

from arbitro.chance import Procedure, Table
from arbitro.core import Illegal, Text
from arbitro.engine import Action
from arbitro.games.whfb.actions.alarms import due_for
from arbitro.games.whfb.actions.facts import facts_of
from arbitro.games.whfb.actions.facts.tape import DECISIONS, SPANISH, ask
from arbitro.games.whfb.actions.turn import in_phase
from arbitro.games.whfb.rules.dice import flight, leadership
from arbitro.games.whfb.rules.dice import rolls as lists
from arbitro.games.whfb.rules.dice.parties import caveats
from arbitro.games.whfb.state.affairs import DueTest
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.duties import cannot_rally, duties
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.inputs import Flag, Name, word


class UnitAction(Action):
    """Any of these may come to a test and a flight, and with no map to a question about the table."""

    rolls: ClassVar[Mapping[str, int]] = lists.TEST_ROLLS | lists.FLIGHT_ROLLS
    decisions: ClassVar[Mapping[str, Callable[[object], Any]]] = DECISIONS
    spanish: ClassVar[Mapping[str, str]] = lists.SPANISH | SPANISH

    unit: Name


class TakeTest(UnitAction):
    """The unit's next test that is due, or one of that kind, which need not be."""

    test: Annotated[str, word("panic", "terror", "stupidity", pánico="panic", estupidez="stupidity")] | None = None


class Flee(UnitAction):
    """`off_table` says that the unit has left the table, so that there is nothing to roll."""

    off_table: Flag = False


def passes(table: Table, battle: Battle, unit: Regiment, kind: str) -> bool:
    rule, test_name = leadership.TESTS[kind], Text(f"whfb-dice.test.{kind}")
    if why := leadership.settled(unit.troop(), kind, None):
        table.say(rule, Text(why[1], unit=unit.name))
        return why[0]
    if unit.leadership is None:
        return ask(table, "passed", unit, rule, (True, False), test=test_name)
    general = battle.better_general(unit)
    needed = general and all((general.leads_with or 0) > (hero.leadership or 0) for hero in unit.heroes)
    near = general and needed and facts_of(table, battle).is_near("general", unit, general)
    party = unit.party(general_leadership=general.leads_with) if general and near else unit.party()
    test, (steps, extra) = leadership.due(party, kind), caveats(rule, (party, ("leadership",)))
    dice, steps = partial(leadership.passes, test=test), [*steps, *test.working()]
    return table.resolve(Procedure(dice, lambda passed: {"passed": passed}, rule, steps, extra))


def run(table: Table, battle: Battle, unit: Regiment, enemy: Regiment | None) -> tuple[Battle, int]:
    """WH-17: the unit flees from that enemy, or else on towards the table's edge. Also gives how far."""
    dice = partial(flight.distance, unit=flight.runner(unit.party(), battle.units))
    distance = table.resolve(Procedure(dice, lambda far: {"flight": far}, "WH-17"))
    table.headline(Text("whfb-turn.news.flees", unit=unit.name, distance=battle.length(distance)))
    return facts_of(table, battle).run(unit, enemy, distance), distance


def face_test(table: Table, battle: Battle, test: DueTest) -> tuple[Battle, bool]:
    """The battle after a test, and whether the unit must now flee."""
    unit, kind = battle.unit(test.unit), test.kind
    table.say(test.rule, Text("whfb-turn.tests", unit=unit.name, reason=test.reason(battle.units)))
    passed = passes(table, battle, unit, kind)
    table.report({"test": kind, "passed": passed})
    name = Text(f"whfb-dice.test.{kind}")
    table.headline(Text("whfb-turn.news.passed" if passed else "whfb-turn.news.failed", unit=unit.name, test=name))
    marks = {
        "panic": {"panic_tested": unit.panic_tested or test.phase == battle.phase},
        "terror": {"terror_tested": True},
        "stupidity": {"stupid": not passed},
    }
    battle = battle.with_unit(unit, **marks.get(kind, {}))
    battle = battle.with_affairs(due=(each for each in battle.due if not each.is_settled_by(test)))
    if passed or kind in ("panic", "terror"):
        return battle, not passed
    if kind == "stupidity":
        table.say("WH-12", Text("whfb-turn.stupid", unit=unit.name))
        return battle, False
    return _afraid(table, battle, unit, test)


def _afraid(table: Table, battle: Battle, unit: Regiment, test: DueTest) -> tuple[Battle, bool]:
    if test.cause == "feared_target":
        table.say("WH-29", Text("whfb-turn.dares_not", unit=unit.name))
        return battle.with_unit(unit, moved=True, may_shoot=False, charge_spent=True), False
    own, feared = unit.strength_in_all, [each.party() for each in battle.standing if each.name in test.of]
    theirs = sum(leadership.feared_strength(unit.troop(), each, each.left) for each in feared)
    words = "whfb-turn.outnumbered" if own < theirs else "whfb-turn.afraid"
    table.say("WH-29", Text(words, unit=unit.name, own=own, theirs=theirs))
    return battle.with_unit(unit, afraid=True), own < theirs


def stand_or_run(table: Table, battle: Battle, test: DueTest) -> Battle:
    """A unit that fails runs from the enemy that caused the test, or else from the nearest."""
    battle, flees = face_test(table, battle, test)
    if not flees:
        return battle
    unit = battle.unit(test.unit)
    enemies = battle.enemies_of(unit)
    to_blame = [each for each in enemies if each.name in (*test.of, *battle.opponents(unit))]
    return run(table, battle, unit, to_blame[0] if to_blame else facts_of(table, battle).nearest(unit, enemies))[0]


def take_test(table: Table, battle: Battle, action: TakeTest) -> Battle:
    unit = battle.unit(action.unit)
    if why := battle.is_out(unit, "WH-28") or (unit.objection("WH-28", "fleeing") if unit.fleeing else None):
        raise Illegal(why)
    in_hand = [duty.test for duty in duties(battle) if duty.test and unit in duty.units]
    due = [test.model_copy(update={"unit": unit.name}) for test in in_hand]
    due += [test for test in battle.due if test.unit == unit.name]
    test = next((test for test in due if action.test in (None, test.kind)), None)
    if not test:
        if not action.test:
            raise Illegal(unit.objection("WH-28", "no_test"))
        test = due_for(battle, unit, "stupidity" if action.test == "stupidity" else f"called_{action.test}")
        if {"panic": unit.panic_tested, "terror": unit.terror_tested}.get(test.kind):
            table.say(test.rule, Text(f"whfb-turn.again.{test.kind}", unit=unit.name))
    table.summarise(Text("whfb-turn.did.test", unit=unit.name, test=Text(f"whfb-dice.test.{test.kind}")))
    return stand_or_run(table, battle, test)


def rally(table: Table, battle: Battle, action: UnitAction) -> Battle:
    unit = battle.unit(action.unit)
    if why := cannot_rally(battle, unit):
        raise Illegal(why)
    battle = in_phase(table, battle, "rally")
    table.summarise(Text("whfb-turn.did.rally", unit=unit.name))
    table.report({"passed": (passed := passes(table, battle, unit, "rally"))})
    battle = battle.with_unit(unit, rally_tested=True, fleeing=not passed, may_shoot=False)
    outcome = "rally_fails" if not passed else "rallies" if battle.unit(unit.name).only_reforms else "rallies_and_moves"
    table.say("WH-18", Text(f"whfb-turn.{outcome}", unit=unit.name))
    table.headline(Text("whfb-turn.news.rallies" if passed else "whfb-turn.news.rally_fails", unit=unit.name))
    return battle


def flee(table: Table, battle: Battle, action: Flee) -> Battle:
    """The move that a fleeing unit makes in each of its turns."""
    unit = battle.unit(action.unit)
    if why := battle.is_out(unit, "WH-17") or (None if unit.fleeing else unit.objection("WH-17", "not_fleeing")):
        raise Illegal(why)
    table.summarise(Text("whfb-turn.did.flee", unit=unit.name))
    if action.off_table:
        return facts_of(table, battle).lose_off_the_table(unit)
    if why := battle.cannot_act(unit, "WH-17") or (unit.objection("WH-17", "fled") if unit.fled else None):
        raise Illegal(why)
    battle, distance = run(table, in_phase(table, battle, "compulsory"), unit, None)
    table.report({"flight": distance})
    if not battle.has_map and ask(table, "off_table", unit, "WH-17", (False, True), distance=battle.length(distance)):
        return facts_of(table, battle).lose_off_the_table(unit)
    return battle
