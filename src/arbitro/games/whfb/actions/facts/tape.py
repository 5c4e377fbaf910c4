"""With no map: the players measure, and move the models themselves. Each question takes one tap."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from arbitro.chance import Choice, Table
from arbitro.core import Text
from arbitro.games.whfb.actions.facts.source import Facts
from arbitro.games.whfb.rules.charges.arrival import CHARGE_ALLOWANCE
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.affairs import COMMAND_RANGE, REACH, ZONE, Declared, Engagement
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.combats import Situation
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.inputs import parse_flag, whole, word
from arbitro.inputs.fields import LONGEST_NAME, line

T = TypeVar("T", bound=Hashable)

NOBODY = "-"
# No more of a unit's models are offered as touching an enemy.
_WIDEST_CONTACT = 30

_NAME = line(LONGEST_NAME).parse
DECISIONS = {
    **dict.fromkeys(("passed", "general", "battle_standard", "caught", "off_table"), parse_flag),
    **dict.fromkeys(("target", "redirect", "weapon", "challenger"), _NAME),
    "reach": REACH.parse,
    "side": ZONE.parse,
    "fighting": lambda told: told if told == NOBODY else whole(1, forms.MOST_MODELS).parse(told),
    "range": word("short", "long", "out", corto="short", largo="long", fuera="out").parse,
    "cover": word("none", "soft", "hard", ninguna="none", ligera="soft", pesada="hard").parse,
}
SPANISH = {
    "superado": "passed",
    "cerca_del_general": "general",
    "estandarte_de_batalla": "battle_standard",
    "alcanzada": "caught",
    "fuera_de_la_mesa": "off_table",
    "objetivo": "target",
    "redirigir": "redirect",
    "arma": "weapon",
    "desafío": "challenger",
    "llegada": "reach",
    "lado": "side",
    "en_contacto": "fighting",
    "alcance": "range",
    "cobertura": "cover",
}


def ask(table: Table, name: str, unit: Regiment, rule: str, options: Iterable[T], **values: Any) -> T:
    """A question for a unit's player. The message `whfb-turn.ask.NAME` words it, and `NAME.OPTION` each answer."""
    worded = {each: Text(f"whfb-turn.ask.{name}.{str(each).lower()}", **values) for each in options}
    return choose(table, name, unit, rule, worded, **values)


def choose(table: Table, name: str, unit: Regiment, rule: str, options: dict[T, Text], **values: Any) -> T:
    about = Text(f"whfb-turn.ask.{name}", unit=unit.name, **values)
    option = table.choose(Choice(name, unit.side, rule, about, options))
    table.say(rule, Text("whfb-turn.answered", question=about, answer=options[option]))
    return option


def named(names: Iterable[T]) -> dict[T, Text]:
    """Options that are their own words."""
    return {name: Text("whfb-turn.name", name=name) for name in names}


class ByTape(Facts):
    def is_near(self, office: str, unit: Regiment, other: Regiment) -> bool:
        within = self.battle.length(COMMAND_RANGE[self.battle.units])
        return ask(self.table, office, unit, "WH-27", (False, True), other=other.name, within=within)

    def in_sight(self, unit: Regiment) -> list[Regiment]:
        return self.battle.enemies_of(unit)

    def declare(self, charge: Declared) -> Declared:
        return charge

    def _lengths(self, unit: Regiment) -> dict[str, Text]:
        return {"move": self.battle.length(unit.move), "most": self.battle.length(CHARGE_ALLOWANCE * unit.move)}

    def reach(self, charge: Declared, *, exactly: bool = False) -> str:
        unit, target = self.units_of(charge)
        if charge.distance is not None:
            needs = self.battle.length(charge.distance)
            self.table.say("WH-15", Text("whfb-turn.measured", unit=unit.name, needs=needs, **self._lengths(unit)))
            short = charge.distance > CHARGE_ALLOWANCE * unit.move
            return "short" if short else "close" if charge.distance <= unit.move else "reaches"
        options = {"reaches": "beyond_move", "close": "close"} if exactly else {"reaches": "reaches"}
        worded = {
            option: Text(f"whfb-turn.ask.reach.{words}", **self._lengths(unit))
            for option, words in (options | {"short": "short"}).items()
        }
        return choose(self.table, "reach", unit, "WH-15", worded, target=target.name)

    def zone(self, charge: Declared) -> str:
        unit, target = self.units_of(charge)
        if target.block(self.battle.units).troops.loose and not self.battle.opponents(target):
            return "front"
        return charge.zone or ask(self.table, "side", unit, "WH-14", ("front", "flank", "rear"), target=target.name)

    def arrive(self, charge: Declared, zone: str) -> tuple[Battle, Engagement]:
        return self.battle, Engagement(unit=charge.unit, enemy=charge.target, side=zone)

    def fighting(self, engagement: Engagement) -> tuple[int | None, int | None]:
        """The frontages say how many touch, unless several units share a side. The players then count."""
        unit, enemy = map(self.battle.unit, engagement.pair)
        sides = [side for each in self.battle.engagements for side in each.sides]
        if engagement.fighting or all(sides.count(side) == 1 for side in engagement.sides):
            return super().fighting(engagement)
        row = enemy.block(self.battle.units).ranks if engagement.side == "flank" else enemy.frontage
        own = self._count(unit, enemy, unit.frontage)
        return own, own and self._count(enemy, unit, row)

    def _count(self, unit: Regiment, enemy: Regiment, most: int) -> int | None:
        """None if the players leave it to the frontages."""
        options: dict[int | str, Text] = {NOBODY: Text("whfb-turn.ask.fighting.evenly")}
        options |= named(range(min(most, _WIDEST_CONTACT), 0, -1))
        told = choose(self.table, "fighting", unit, "WH-23", options, enemy=enemy.name) if most > 1 else 1
        return told if isinstance(told, int) else None

    def fall_short(self, charge: Declared) -> Battle:
        unit, target = self.units_of(charge)
        self.table.say(
            "WH-15", Text("whfb-turn.falls_short", unit=unit.name, target=target.name, **self._lengths(unit))
        )
        return self.battle

    def catches(self, charge: Declared) -> bool:
        unit, target = self.units_of(charge)
        if charge.distance is not None:
            further = charge.model_copy(update={"distance": charge.distance + (charge.flight or 0)})
            return self.reach(further) != "short"
        if (charge.flight or 0) >= CHARGE_ALLOWANCE * unit.move:
            return False
        fled = self.battle.length(charge.flight or 0)
        return ask(
            self.table, "caught", unit, "WH-16", (False, True), target=target.name, fled=fled, **self._lengths(unit)
        )

    def run_down(self, charge: Declared) -> Battle:
        unit, _ = self.units_of(charge)
        self.table.say("WH-16", Text("whfb-turn.runs_on", unit=unit.name, **self._lengths(unit)))
        return self.battle

    def uncovered(self, charge: Declared, before: Battle) -> list[Regiment]:
        return [each for each in self.in_sight(self.units_of(charge)[0]) if each.name != charge.target]

    def situations(self, unit: Regiment, target: Regiment, given: dict[str, Any]) -> list[Situation]:
        if not given.keys() & {"distance", "long_range"}:
            reach = unit.missile_range(self.battle.units)
            lengths = {"half": self.battle.length(reach / 2), "most": self.battle.length(reach)}
            words = "whfb-turn.ask.range.charged" if given.get("stand_and_shoot") else "whfb-turn.ask.range"
            options = {each: Text(f"{words}.{each}", **lengths) for each in ("short", "long", "out")}
            if (far := choose(self.table, "range", unit, "WH-19", options, target=target.name)) == "out":
                return []
            given = given | {"long_range": far == "long"}
        if "cover" not in given and not given.get("stand_and_shoot"):
            given = given | {
                "cover": ask(self.table, "cover", unit, "WH-19", ("none", "soft", "hard"), target=target.name)
            }
        if unit.missile == "bolt_thrower" and "side" not in given and target.models > 1 and not target.skirmishers:
            given = given | {
                "side": ask(self.table, "side", unit, "WH-19", ("front", "flank", "rear"), target=target.name)
            }
        return [Situation(**given)]

    def pursue(self, unit: Regiment, quarry: Regiment | None, distance: int | None) -> tuple[Battle, Engagement | None]:
        if distance is not None:
            self.table.say("WH-17", Text("whfb-turn.overruns", unit=unit.name, distance=self.battle.length(distance)))
        fresh = any(not enemy.fleeing for enemy in self.battle.enemies_of(unit))
        return self.battle.with_unit(unit, pursued=fresh), None

    def _run(self, unit: Regiment, enemy: Regiment | None, distance: int) -> Battle:
        """One that flees on is told where to go as it is asked whether it has left the table."""
        values = {"unit": unit.name, "enemy": enemy and enemy.name, "distance": self.battle.length(distance)}
        if enemy or not unit.fleeing:
            self.table.say("WH-17", Text("whfb-turn.runs_from" if enemy else "whfb-turn.runs", **values))
        return self.battle
