"""WP-26: the tests that the players roll, and whose results they enter."""

from typing import Annotated, Literal

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.engine import Action
from arbitro.games.warpath.actions.losses import destroyed
from arbitro.games.warpath.actions.orders import OfUnit, unordered
from arbitro.games.warpath.rules.faults import Fault, Foul
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.units import MOST_MARKERS, Unit
from arbitro.inputs import Flag, word

_RESULTS = word("steady", "suppressed", "destroyed", firme="steady", reprimida="suppressed", destruida="destroyed")


class RollAction(OfUnit, Action):
    passed: Flag = True


class NerveAction(OfUnit, Action):
    result: Annotated[Literal["steady", "suppressed", "destroyed"], _RESULTS]


def _enter(table: Table, unit: Unit, what: str) -> None:
    text = Text(f"warpath-orders.test.{what}", unit=unit.name)
    table.say("WP-26", text)
    table.summarise(text)


def activate(table: Table, battle: Battle, action: RollAction) -> Battle:
    """A unit that fails keeps its order for later: the players decide who goes next."""
    _enter(table, unordered(table, battle, action.unit), "activates" if action.passed else "hesitates")
    table.report({"passed": action.passed})
    return battle


def recover(table: Table, battle: Battle, action: RollAction) -> Battle:
    unit = unordered(table, battle, action.unit)
    if not unit.suppression:
        raise Foul(table, Fault("WP-26", Text("warpath-orders.not_suppressed", unit=unit.name)))
    _enter(table, unit, "recovers" if action.passed else "stays_down")
    table.report({"passed": action.passed})
    return battle.with_units(unit.changed(suppression=0)) if action.passed else battle.ordered(unit, "failed")


def nerve(table: Table, battle: Battle, action: NerveAction) -> Battle:
    unit = battle.table.unit(action.unit)
    markers = min(unit.suppression + (action.result == "suppressed"), MOST_MARKERS)
    _enter(table, unit, action.result)
    table.report({"destroyed": action.result == "destroyed", "suppression": markers})
    if action.result == "destroyed":
        return destroyed(table, battle, unit)
    return battle.with_units(unit.changed(suppression=markers, nerve_due=False))
