"""What the players must see to before the game goes on, in the order of the turn (WH-12)."""

from collections.abc import Iterator
from typing import NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.dice import leadership
from arbitro.games.whfb.state.affairs import DueTest
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.regiments import Regiment

# The tests that fall due in these phases are taken as they end.
_TESTED_LAST = ("magic", "shooting", "combat")
_RULES = {"engage": "WH-17", "respond": "WH-16", "rally": "WH-18", "flee": "WH-17", "move_charger": "WH-15"}


class Duty(NamedTuple):
    """The action that some units must take. For a test, they are all that one cause may affect."""

    do: str
    units: list[Regiment]
    test: DueTest | None = None

    @property
    def rule(self) -> str:
        return self.test.rule if self.test else _RULES.get(self.do, "WH-23")

    @property
    def name(self) -> Text:
        what = self.test.kind if self.test else self.do
        return Text(f"whfb-turn.duty.{what}", units=[unit.name for unit in self.units])


def duties(battle: Battle) -> Iterator[Duty]:
    """Those of this phase, and any that an earlier one has left."""
    if battle.over:
        return
    units = battle.standing
    yield from (Duty("engage", [unit]) for unit in units if unit.pursued)
    held_over = battle.phase if battle.phase in _TESTED_LAST else None
    yield from _tests(battle, [test for test in battle.due if test.phase != held_over])
    if battle.has_reached("responses"):
        yield from (Duty("respond", [unit]) for unit in units if must_respond(battle, unit))
    if battle.has_reached("rally"):
        yield from (Duty("rally", [unit]) for unit in units if unit.fleeing and not cannot_rally(battle, unit))
    if battle.has_reached("compulsory"):
        yield from (Duty("flee", [unit]) for unit in units if must_flee(battle, unit))
    if battle.has_reached("chargers"):
        yield from (Duty("move_charger", [battle.unit(charge.unit)]) for charge in battle.charges)
    if battle.phase == "combat":
        yield from (Duty("fight", combat) for combat in battle.combats())
        yield from _tests(battle, [test for test in battle.due if test.phase == held_over])


def first_duty(battle: Battle) -> Duty | None:
    return next(duties(battle), None)


def _tests(battle: Battle, tests: list[DueTest]) -> Iterator[Duty]:
    """The sure ones first, since a unit that takes one need not be measured for another."""
    yield from (Duty("test", [battle.unit(test.unit)], test) for test in tests if not test.unsure)
    alike: dict[object, list[DueTest]] = {}
    for test in tests:
        if test.unsure:
            alike.setdefault((test.cause, test.of), []).append(test)
    yield from (Duty("test", [battle.unit(test.unit) for test in each], each[0]) for each in alike.values())


def cannot_respond(battle: Battle, target: Regiment, response: str) -> Step | None:
    """WH-16: an engaged unit holds, and a fleeing one flees."""
    if target.fleeing:
        return None if response == "flee" else target.objection("WH-16", "fleeing")
    if response == "hold":
        return None
    if why := battle.is_engaged(target, "WH-16"):
        return why
    if response == "flee":
        return target.objection("WH-16", "never_flees") if leadership.is_immune(target.troop()) else None
    return None if target.is_armed else target.objection("WH-16", "unarmed")


def responses(battle: Battle, target: Regiment) -> list[str]:
    return [each for each in ("hold", "shoot", "flee") if not cannot_respond(battle, target, each)]


def must_respond(battle: Battle, target: Regiment) -> bool:
    """Whether a charge waits for a response, of which it has more than one."""
    return any(not charge.response for charge in battle.charges_at(target)) and len(responses(battle, target)) > 1


def cannot_rally(battle: Battle, unit: Regiment) -> Step | None:
    if why := battle.cannot_act(unit, "WH-18"):
        return why
    if not unit.fleeing:
        return unit.objection("WH-18", "not_fleeing")
    if unit.fled or unit.rally_tested:
        return unit.objection("WH-18", "fled" if unit.fled else "rally_tested")
    began = unit.models + unit.casualties
    return None if leadership.may_rally(unit.models, began) else unit.objection("WH-18", "too_few", began=began)


def must_flee(battle: Battle, unit: Regiment) -> bool:
    return unit.fleeing and not unit.fled and not battle.cannot_act(unit, "WH-17")
