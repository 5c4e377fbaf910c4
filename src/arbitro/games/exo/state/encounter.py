"""The state of an encounter."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.state.conditions import Conditions
from arbitro.games.exo.state.fields import (
    DEED,
    Count,
    Distance,
    Gd,
    Location,
    Offensive,
    Situation,
    SkillLevel,
    TurnNumber,
    each_named_once,
    one_of,
    some,
)
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import MOST_SHIPS, Ship
from arbitro.games.exo.state.tables import STAND_INS, GmTables, Readings
from arbitro.games.exo.state.words import BEST_ADVANTAGE, SITUATIONS, ShipPlace, named, situation
from arbitro.inputs import Flag, Form, Name, fold, pick, whole

MOST_PEOPLE = 400
MOST_ACTIONS = 40
LATEST_MOMENT = -1000
# A character who has delayed to the latest moment still has further actions after it.
LAST_OF_ALL = 2 * LATEST_MOMENT
ENDINGS = ("escape", "boarding", "surrender", "break_up", "called")

Deeds = Annotated[tuple[str, ...], some(DEED, MOST_ACTIONS)]
Forbidden = Annotated[tuple[Deeds, ...], Field(max_length=100)]


class Passage(Form):
    """A way across between two ships at distance zero: a location in each, from turn `opens` on."""

    locations: tuple[Location, Location]
    opens: TurnNumber
    by: Annotated[str, one_of("dock", "ram")]

    def text(self, pair: "ShipPair") -> Text:
        (a, b), (at_a, at_b) = pair.ships, map(named, self.locations)
        return Text("exo.passage.open", a=a, at_a=at_a, b=b, at_b=at_b)


class ShipPair(Form):
    """Two enemy ships. `advantage` is the first one's place on their scale, from -2 to 2 (EX-5)."""

    ships: tuple[Name, Name]
    distance: Distance
    advantage: Annotated[int, whole(-BEST_ADVANTAGE, BEST_ADVANTAGE)] = 0
    passage: Passage | None = None

    def sign(self, ship: str) -> int:
        return 1 if ship == self.ships[0] else -1

    def advantage_of(self, ship: str) -> int:
        return self.advantage * self.sign(ship)

    def situation_of(self, ship: str) -> str:
        return situation(self.advantage_of(ship))

    def other(self, ship: str) -> str:
        return self.ships[ship == self.ships[0]]


Pairs = Mapping[tuple[str, str], ShipPair]


def pair_of(pairs: Pairs, a: str, b: str) -> ShipPair:
    return pairs.get((a, b)) or pairs[b, a]


class Plan(Form):
    """One character's turn. `actions` counts those declared or taken, and `moment` is when the next one comes.

    `declared` is None for a character who was never asked to declare.
    """

    who: Name
    declared: Deeds | None = None
    pending: Deeds = ()
    done: Deeds = ()
    actions: Count = 0
    moment: Annotated[int, whole(LAST_OF_ALL, 1000)]
    defensive: Flag = False
    offensive: Offensive = 0
    gm_allows: Flag = False
    stepped: Flag = False
    defended: Flag = False


class Aid(Form):
    """Help that waits for a check. `to` is a character, or a ship for its position check."""

    to: Name
    by: Name | None = None
    deed: Annotated[str, DEED]
    gd: Gd
    until: TurnNumber


class Encounter(Form):
    turn: Annotated[int, whole(1, 900_000)] = 1
    phase: Annotated[str, one_of("approach", "declare", "act", "extended")] = "declare"
    ending: Annotated[str, one_of(*ENDINGS)] | None = None
    ships: Annotated[tuple[Ship, ...], Field(max_length=MOST_SHIPS)]
    crew: Annotated[tuple[Person, ...], Field(max_length=MOST_PEOPLE)]
    pairs: Annotated[tuple[ShipPair, ...], Field(max_length=MOST_SHIPS**2 // 2)]
    plans: Annotated[tuple[Plan, ...], Field(max_length=MOST_PEOPLE)] = ()
    last_plans: Annotated[tuple[Plan, ...], Field(max_length=MOST_PEOPLE)] = ()
    aids: Annotated[tuple[Aid, ...], Field(max_length=MOST_PEOPLE * MOST_ACTIONS)] = ()
    conditions: Conditions = ()
    forbidden: Forbidden = ()
    untrained: SkillLevel | None = None
    tables: GmTables = STAND_INS
    readings: Readings = Readings()

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        ships, crew = {ship.name: ship for ship in self.ships}, {person.name: person for person in self.crew}
        each_named_once([ship.name for ship in self.ships], "ships")
        each_named_once([person.name for person in self.crew], "crew")
        each_named_once([condition.name for condition in self.conditions], "conditions")
        held: dict[tuple[str, str], str] = {}
        for person in self.crew:
            check_place(person, _exactly(person.ship, ships, f"crew.{person.name}.ship"), held)
        for plan in self.plans:
            _exactly(plan.who, crew, "plans")
        enemies = {frozenset((a.name, b.name)) for a, b in combinations(self.ships, 2) if a.side != b.side}
        if not enemies:
            raise ArbitroError("ships", Text("exo.bad.one_side"))
        if len(enemies) != len(self.pairs) or enemies != {frozenset(pair.ships) for pair in self.pairs}:
            raise ArbitroError("pairs", Text("exo.bad.pairs"))
        return self


def _exactly(name: str, known: Mapping[str, Any], field: str) -> Any:
    if name not in known:
        raise ArbitroError(field, Text("rulings.unknown", word=name, known=list(known)[:30]))
    return known[name]


def check_place(person: Person, ship: Ship, held: dict[tuple[str, str], str]) -> None:
    field = f"crew.{person.name}"
    ship.require_place(person.at, f"{field}.at")
    if person.wounds > person.hit_points:
        raise ArbitroError(
            f"{field}.wounds", Text("rulings.out_of_range", value=person.wounds, low=0, high=person.hit_points)
        )
    if person.post:
        place = post_place(ship, person.post, f"{field}.post")
        if person.at != place:
            raise ArbitroError(f"{field}.at", Text("exo.bad.away_from_post", post=named(person.post), place=str(place)))
        if person.post != "quarters" and held.setdefault((ship.name, person.post), person.name) != person.name:
            holder = held[ship.name, person.post]
            raise ArbitroError(f"{field}.post", Text("exo.bad.post_held", post=named(person.post), who=holder))


def post_place(ship: Ship, post: str, field: str) -> ShipPlace:
    place = ship.posts[post]
    if place is None:
        raise ArbitroError(field, Text("exo.bad.no_post", ship=ship.name, post=named(post)))
    return place


class ShipPosition(Form):
    """Where `ship` is with regard to another, or to all of its enemies."""

    ship: Name
    against: Name | None = None
    distance: Distance | None = None
    situation: Situation | None = None

    def moved(self, pairs: Pairs, ships: Mapping[str, Ship]) -> Pairs:
        """The pairs that this changes, as they now stand."""
        ship = pick(self.ship, ships, "ship")
        enemies = {name: each for name, each in ships.items() if each.side != ship.side}
        moved = {}
        for enemy in [pick(self.against, enemies, "against").name] if self.against else enemies:
            pair, changes = pair_of(pairs, ship.name, enemy), dict[str, Any]()
            if self.distance and self.distance != pair.distance:
                changes["distance"] = self.distance
            if self.situation and self.situation != pair.situation_of(ship.name):
                changes["advantage"] = SITUATIONS[self.situation] * pair.sign(ship.name)
            if changes:
                moved[pair.ships] = pair.model_copy(update=changes)
        return moved


def side_named(name: str, ships: Iterable[Ship]) -> str:
    """A side as its first ship spells it, so that a capital or an accent makes no new enemy."""
    return next((ship.side for ship in ships if fold(ship.side) == fold(name)), name)


def enemy_pairs(ships: Iterable[Ship], distance: str, kept: Pairs) -> dict[tuple[str, str], ShipPair]:
    """A pair for every two enemies: the one in `kept`, or a new one at this distance."""
    names = [(a.name, b.name) for a, b in combinations(ships, 2) if a.side != b.side]
    pairs = [kept.get((a, b)) or kept.get((b, a)) or ShipPair(ships=(a, b), distance=distance) for a, b in names]
    return {pair.ships: pair for pair in pairs}
