"""The draft on which a simulation plays. It follows the same rules, but remembers what it has worked out."""

from collections.abc import Iterable
from itertools import product
from operator import itemgetter
from typing import Any

from arbitro.chance.simulations import Rolling, lightened
from arbitro.games.exo.advice import automatic, policy
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.checks import DICE, SIDES, Check, Modifier, judge_and_read
from arbitro.games.exo.rules.draft import Draft, Skills
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.encounter import Encounter, Plan, ShipPair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship

_ROLLS = list(product(range(1, SIDES + 1), repeat=DICE))
_GD, _POINTS = itemgetter(2), itemgetter(3)
# Where each kind of record is filed, and under which of its fields.
_FILES = {
    "Plan": ("plans", "who"),
    "ShipPair": ("pairs", "ships"),
    "Person": ("crew", "name"),
    "Ship": ("ships", "name"),
}


class Sketch(Draft):
    """Its records are light, every crew is automatic, and nobody reads its steps."""

    __slots__ = ("checks", "in_touch", "levels", "made", "verdicts")
    table: Rolling

    def __init__(self, state: Encounter, table: Rolling) -> None:
        super().__init__(lightened(state), table)
        self.automatic = frozenset(self.ships)
        # Each ship's contacts, until they change.
        self.in_touch: dict[str, list[str]] = {}
        # These are shared by every run.
        self.checks: dict[object, Any] = {}
        self.verdicts: dict[object, list[Any]] = {}
        self.made: dict[object, Plan] = {}
        self.levels: dict[object, tuple[str, int] | None] = {}

    def update(self, record: Any, **changes: Any) -> None:
        file, field = _FILES[type(record).__name__]
        records, key = getattr(self, file), getattr(record, field)
        records[key] = records.get(key, record).model_copy(update=changes)
        if (
            changes.get("distance") == "very_long"
            or "out" in changes
            or ("left" in changes and not changes["left"]["structure"])
        ):
            self.in_touch = {}

    def go_back(self, mark: tuple[Any, ...]) -> None:
        super().go_back(mark)
        self.in_touch = {}

    def declare(self, person: Person) -> None:
        """The same intentions from the same post make the same plan."""
        ship, post = self.ships[person.ship], person.post
        key = person.name, post, post and ship.has_post(post), ship.clear_of, policy.intentions(self, person)
        if key not in self.made:
            automatic.declare(self, person)
            self.made[key] = lightened(self.plans[person.name])
        self.plans[person.name] = self.made[key]

    def skill(self, person: Person, *skills: str) -> tuple[str, int] | None:
        if (key := (person.name, skills)) not in self.levels:
            self.levels[key] = super().skill(person, *skills)
        return self.levels[key]

    def manoeuvre(self, ship: Ship) -> int:
        as_built = ship.left["engines"] and not (ship.broken or ship.power.changed)
        return ship.manoeuvre if as_built else super().manoeuvre(ship)

    def _find_contacts(self) -> dict[str, list[str]]:
        self.in_touch = {}
        for a, b in [pair.ships for pair in self.pairs.values() if self.in_contact(pair)]:
            self.in_touch.setdefault(a, []).append(b)
            self.in_touch.setdefault(b, []).append(a)
        return self.in_touch

    def pair(self, a: Ship, b: Ship) -> ShipPair:
        return self.pairs.get((a.name, b.name)) or self.pairs[b.name, a.name]

    def conditions(self, ship: Ship) -> list[Condition]:
        return super().conditions(ship) if self.state.conditions else []

    def enemy(self, ship: Ship, name: str | None, likely: Iterable[Ship] | None = None) -> Ship:
        return (
            self.ships[name] if name and name in self.in_touch.get(ship.name, ()) else super().enemy(ship, name, likely)
        )

    def any_contact(self) -> bool:
        return bool(self.in_touch or self._find_contacts())

    def contacts(self, ship: Ship) -> list[Ship]:
        return [*map(self.ships.__getitem__, (self.in_touch or self._find_contacts()).get(ship.name, ()))]

    def stance(self, ship: Ship) -> flying.Stance:
        """The policy takes none."""
        return flying.NO_STANCE

    def prepare(self, person: Person, skills: Skills, *modifiers: Modifier, roll: str = "check") -> Check:
        """The check comes rolled, as an automatic crew's does."""
        ship, plan = self.ships[person.ship], self.plans.get(person.name)
        key = (
            person.name,
            skills,
            ship.clear_of,
            ship.power,
            ship.broken,
            plan and plan.actions,
            *map(_GD, modifiers),
            *map(_POINTS, modifiers),
        )
        if (known := self.checks.get(key)) is None:
            check = super().prepare(person, skills, *modifiers, roll=roll)
            known = self.checks[key] = (
                check[:-1],
                check.terms,
                self.verdicts.setdefault(check.terms, [None] * len(_ROLLS)),
            )
        (unrolled, terms, verdicts), table = known, self.table
        table.thrown += DICE
        die = table.next
        rolled = (int(die() * SIDES) * SIDES + int(die() * SIDES)) * SIDES + int(die() * SIDES)
        if (verdict := verdicts[rolled]) is None:
            verdict = verdicts[rolled] = (judge_and_read(terms, _ROLLS[rolled]),)
        return tuple.__new__(Check, unrolled + verdict)
