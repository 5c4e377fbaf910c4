"""How far each order takes a unit (WP-1 to WP-3, WP-9), and the ways of moving that change it (WP-22)."""

from typing import NamedTuple

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.games.warpath.rules.faults import Fault, Foul, inches
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.shapes import TOLERANCE

_JUMP_SPEED = 9.0
_RULES = {"halt": "WP-1", "move": "WP-2", "double": "WP-3", "charge": "WP-9"}


class Gait(NamedTuple):
    """A unit under an order, with its jump jets on or not."""

    unit: Unit
    order: str
    jump: bool = False

    @property
    def rule(self) -> str:
        return _RULES[self.order]

    @property
    def speed(self) -> float:
        return _JUMP_SPEED if self.jump else self.unit.speed

    @property
    def flies(self) -> bool:
        return self.jump or "hoverer" in self.unit.rules

    @property
    def barred_by(self) -> str | None:
        """What keeps it from following the order at all."""
        if self.jump and "jump_troops" not in self.unit.rules:
            return "no_jets"
        if self.order != "halt" and "immobile" in self.unit.rules:
            return "immobile"
        return "no_double" if self.order == "double" and "lumbering" in self.unit.rules else None

    @property
    def allowance(self) -> float:
        if self.order == "halt" or self.barred_by:
            return 0.0
        if self.order == "double":
            return self.speed * (3 if "fast" in self.unit.rules else 2)
        return self.speed * (2 if self.order == "charge" and "lumbering" not in self.unit.rules else 1)


def check_gait(table: Table, gait: Gait) -> None:
    """Refuses an order that the unit cannot follow, and says which of its rules bear on one that it can."""
    name, rules = gait.unit.name, gait.unit.rules
    if why := gait.barred_by:
        raise Foul(table, Fault("WP-22", Text(f"warpath-orders.{why}", unit=name)))
    bearing = {
        "jumps": gait.jump,
        "hovers": "hoverer" in rules and gait.order != "halt",
        "fast": "fast" in rules and gait.order == "double",
        "lumbering": "lumbering" in rules and gait.order == "charge",
    }
    for way in filter(bearing.get, bearing):
        table.say("WP-22", Text(f"warpath-orders.{way}", unit=name))


def announce(table: Table, gait: Gait) -> None:
    check_gait(table, gait)
    values = {"unit": gait.unit.name, "speed": gait.speed, "allowance": inches(gait.allowance)}
    table.say(gait.rule, Text(f"warpath.order.{gait.order}", **values))


def check_reach(table: Table, gait: Gait, cost: float) -> None:
    """A distance that the players measured."""
    values = {"cost": inches(cost, gait.allowance), "allowance": inches(gait.allowance)}
    if cost > gait.allowance + TOLERANCE:
        raise Foul(table, Fault(gait.rule, Text("warpath-orders.too_far", **values)))
    table.say(gait.rule, Text("warpath-orders.in_reach", cost=inches(cost), allowance=inches(gait.allowance)))
