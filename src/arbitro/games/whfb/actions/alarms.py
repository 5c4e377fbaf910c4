"""When panic, terror and stupidity tests fall due (WH-12, WH-28, WH-29)."""

from collections.abc import Iterable, Iterator, Sequence

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.games.whfb.rules.dice import leadership
from arbitro.games.whfb.rules.dice.result import THREAT
from arbitro.games.whfb.rules.dice.shooting import lost_a_quarter
from arbitro.games.whfb.state.affairs import RANGES, DueTest
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.regiments import Regiment

# The death of a single model with fewer Wounds frightens nobody.
MOURNED_WOUNDS = 5


def due_for(battle: Battle, unit: Regiment, cause: str, *of: Regiment, unsure: bool = False) -> DueTest:
    return DueTest(unit=unit.name, cause=cause, of=tuple(each.name for each in of), phase=battle.phase, unsure=unsure)


def can_panic(unit: Regiment) -> bool:
    return unit.models > 0 and not (unit.fleeing or unit.panic_tested or leadership.is_immune(unit.troop()))


def dread(unit: Regiment, enemy: Regiment) -> str | None:
    """`terror`, `fear` or nothing. Terror comes once a battle, and is fear afterwards."""
    felt = leadership.dread(unit.troop(), enemy.troop())
    return "fear" if felt and unit.terror_tested else felt


def with_tests(table: Table, battle: Battle, tests: Iterable[DueTest]) -> Battle:
    """With these due as well. A unit takes one test of a kind in a phase, whatever its causes."""
    due = list(battle.due)
    for test in tests:
        alike = [each for each in due if each.is_settled_by(test)]
        if all(each.unsure for each in alike):
            due = [*(each for each in due if test.unsure or each not in alike), test]
            if not test.unsure:
                table.say(test.rule, Text("whfb-turn.falls_due", duty=test.name, reason=test.reason(battle.units)))
                table.headline(Text("whfb-turn.news.due", duty=test.name))
    return battle.with_affairs(due=due)


def _near(battle: Battle, unit: Regiment, others: Iterable[Regiment], cause: str) -> list[Regiment]:
    """Those within the cause's range. With no map, any of them may be."""
    return [other for other in others if not battle.has_map or battle.is_within(unit, other, RANGES[cause])]


def at_the_start(table: Table, battle: Battle) -> Battle:
    steady = [unit for unit in battle.standing if battle.is_playing(unit) and not unit.fleeing]
    fleeing = [unit for unit in battle.standing if battle.is_playing(unit) and unit.fleeing]
    terrible = [unit for unit in battle.standing if unit.causes_terror and not battle.is_playing(unit)]

    def tests() -> Iterator[DueTest]:
        for unit in steady:
            near = _near(battle, unit, fleeing, "fleeing_friends")
            if near and can_panic(unit) and sum(each.strength_in_all for each in near) > unit.strength_in_all:
                yield due_for(battle, unit, "fleeing_friends", *near, unsure=not battle.has_map)
            near = _near(battle, unit, terrible, "terrible_neighbour")
            if near and dread(unit, near[0]) == "terror":
                yield due_for(battle, unit, "terrible_neighbour", *near, unsure=not battle.has_map)
            if unit.stupidity:
                yield due_for(battle, unit, "stupidity")

    return with_tests(table, battle, tests())


def alarm_friends(table: Table, battle: Battle, unit: Regiment, cause: str) -> Battle:
    """`unit` is as it stood before it broke or fell."""
    alone = unit.models + unit.casualties == 1 and max(each.wounds for each in (unit, *unit.heroes)) < MOURNED_WOUNDS
    if alone and not battle.unit(unit.name).models:
        return battle
    friends = _near(battle, unit, filter(can_panic, battle.friends_of(unit)), cause)
    return with_tests(
        table, battle, (due_for(battle, each, cause, unit, unsure=not battle.has_map) for each in friends)
    )


def under_fire(table: Table, battle: Battle, before: Regiment, after: Regiment, by: Sequence[Regiment] = ()) -> Battle:
    """The battle once shooting or magic has left a unit so."""
    losses = before.phase_losses + before.models - after.models
    battle = battle.replacing(after).with_unit(after, phase_losses=losses)
    if not after.models:
        return alarm_friends(table, battle, before, "fallen_friend")
    if losses and can_panic(after) and lost_a_quarter(losses, after.models + losses):
        return with_tests(table, battle, [due_for(battle, after, "losses", *by)])
    return battle


def on_being_charged(
    battle: Battle, target: Regiment, unit: Regiment, zone: str, *, engaged: bool
) -> Iterator[DueTest]:
    if engaged and zone != "front" and unit.strength_in_all >= THREAT and can_panic(target):
        yield due_for(battle, target, "flanked", unit)
    if felt := dread(target, unit):
        yield due_for(battle, target, "terrible_charger" if felt == "terror" else "feared_charger", unit)
