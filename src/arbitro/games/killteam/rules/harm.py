"""KT-1, KT-6 and KT-7: how a model loses wounds."""

from collections.abc import Iterator
from functools import lru_cache

from arbitro.chance.notation import Amount
from arbitro.chance.table import Stage, Table
from arbitro.chance.throws import Roll, Successes, Total
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.killteam.rules.injury import Injury
from arbitro.games.killteam.rules.scene import ATTACKER, DEFENDER, Health, remade

_total, _successes = lru_cache(Total), lru_cache(Successes)


def measure(table: Table, roll: Roll, amount: Amount) -> int:
    """An amount: rolled if it is random."""
    if not amount.dice:
        return amount.plus
    total = table.roll(_total(roll, amount))
    if table.telling:
        rolled = Text("killteam.measured", roll=roll.about, amount=str(amount), faces=table.faces, total=total)
        table.say(roll.rule, rolled)
    return total


def _is_down(health: Health) -> bool:
    return not health.wounds_left


class Victim:
    """A model that can lose wounds, and the injury roll that follows its last."""

    def __init__(self, injury: Injury, ignores_on: int | None, owner: str = DEFENDER, roll: str = "ignore") -> None:
        self.name, self.injury = injury.model, injury
        self.ignores_on = ignores_on if ignores_on and ignores_on < 7 else None
        self.ignore = Roll(roll, owner, "KT-7", Text("killteam.roll.ignore"), quiet=6) if self.ignores_on else None

    def not_ignored(self, table: Table, damage: int) -> int:
        """KT-7: a die for every point, even those beyond the model's wounds."""
        if not (self.ignore and self.ignores_on):
            return damage
        ignored = table.roll(_successes(self.ignore, damage, self.ignores_on))
        if table.telling:
            said = Text("killteam.ignored", faces=table.faces, need=self.ignores_on, ignored=ignored, count=damage)
            table.say("KT-7", said)
        return damage - ignored

    def lose(self, table: Table, health: Health, points: int, damage: int) -> Health:
        """KT-1: the model loses `points` wounds to an attack whose Damage was `damage`."""
        had, flesh_wounds, _, injuries, injury_dice, drones = health
        left = had - points if points < had else 0
        if table.telling and points:
            table.say("KT-1", Text("killteam.loses", model=self.name, count=had - left, left=left))
        return remade(Health, (left, flesh_wounds, 0 if left else damage, injuries, injury_dice, drones))

    def mortal_wounds(self, table: Table, health: Health, count: int) -> Health:
        """KT-6: each is an attack of Damage 1."""
        if table.telling:
            table.say("KT-6", Text("killteam.suffers_mortals", model=self.name, count=count))
        if count == 1:
            return self.lose(table, health, self.not_ignored(table, 1), 1)
        return table.sequence(health, (Stage(self._one_of_several, count, _is_down),))

    def _one_of_several(self, table: Table, health: Health) -> Health:
        health = self.lose(table, health, self.not_ignored(table, 1), 1)
        if table.telling and _is_down(health) and (left := table.lap[1] - table.lap[0]):
            table.say("KT-11", Text("killteam.mortals_lost", count=left))
        return health

    def explain(self, flesh_wounds: int, injury_dice: int | Text) -> Iterator[Step]:
        if self.ignores_on:
            yield Step("KT-7", Text("killteam.ignores", model=self.name, need=self.ignores_on))
        yield from self.injury.explain(flesh_wounds, injury_dice)


@lru_cache
def attacked(
    name: str | Text, ignores_on: int | None, reanimation: bool, flesh_wounds: int, *, cover: bool, modifier: int
) -> tuple[Victim, tuple[Step, ...]]:
    """The target of a weapon, and how it will be hurt."""
    injury = Injury(name, ATTACKER, own=False, cover=cover, modifier=modifier, reanimation=reanimation)
    victim = Victim(injury, ignores_on)
    return victim, tuple(victim.explain(flesh_wounds, Text("killteam.one_per_point")))
