"""What a side knows of an encounter. Only the fields that are listed here are ever copied from the real one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from arbitro.core import Text
from arbitro.engine.seats import Seat
from arbitro.games.exo.actions.electronics import intelligence
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.rules.flying import Stance
from arbitro.games.exo.state.encounter import Encounter, Plan, ShipPair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import EXTENDED, LOCATIONS
from arbitro.inputs import read

SCENE = {"turn", "ending", "conditions", "forbidden", "untrained", "tables", "readings"}
# Of any ship: how it flies is there for all to see.
OUTSIDE = {"name", "side", "out", "stopped_until", "progress", "clear_of", "rivals"}
# Of a side's own ships, and of one that it has somebody inside. What the enemy has learnt is not among them.
INSIDE = OUTSIDE | {
    *("model", "load", "armour", "manoeuvre", "points", "weapons", "posts", "adjacent", "airlocks", "boarding_lock"),
    *("atmospheric", "lifeboat_seats", "armour_left", "left", "causes", "patches", "power", "broken", "sealed"),
    *("doors_shut", "breached", "fired", "diving"),
}
# Of another side's character on such a ship.
FACE_TO_FACE = {"name", "side", "ship", "at", "on_hull"}
_MANOEUVRE_ITEM = 3


@dataclass(frozen=True)
class Knowledge:
    """`state` has a blank ship or character for each that is not known, so that the rules can be tried on it."""

    seat: Seat
    state: Encounter
    # The ships that are known whole, and the items learnt about each of the others.
    whole: frozenset[str]
    learnt: Mapping[str, list[Text]]
    stances: Mapping[str, Stance]
    # Whoever is next, if they are of this side.
    next: str | None

    @cached_property
    def crew(self) -> list[str]:
        return [each.name for each in self.state.crew if each.side == self.seat.name]

    @cached_property
    def acts_for(self) -> list[str]:
        return [name for name in self.crew if name in (self.seat.only or self.crew)]

    def knows_manoeuvre(self, ship: str) -> bool:
        return ship in self.whole or len(self.learnt.get(ship, ())) >= _MANOEUVRE_ITEM

    def draft(self) -> Draft:
        return _Imagined(self.state, self.stances)


class _Imagined(Draft):
    """Another side's stance is seen, though its pilot is not."""

    def __init__(self, state: Encounter, stances: Mapping[str, Stance]) -> None:
        super().__init__(state)
        self._stances = stances

    def stance(self, ship: Ship) -> Stance:
        return self._stances[ship.name] if ship.name in self._stances else super().stance(ship)


def knowledge(state: Encounter, seat: Seat) -> Knowledge:
    real, side = Draft(state), seat.name
    own = {each.name: each for each in state.crew if each.side == side}
    own_ships = {ship.name for ship in state.ships if ship.side == side}
    whole = frozenset(own_ships | {each.ship for each in own.values() if each.inside and each.standing})
    met = {
        each.name: _stranger(each)
        for each in state.crew
        if each.side != side and each.ship in whole and not each.in_lifeboat
    }
    plans = [plan for plan in state.plans if plan.who in own]
    # Another crew's extended action would otherwise show in the phase.
    unnoticed = state.phase == "extended" and not any(deed in EXTENDED for plan in plans for deed in plan.done)
    known = Encounter.model_construct(
        **_picked(state, SCENE),
        phase="act" if unnoticed else state.phase,
        ships=tuple(_ship(real, ship, side, whole) for ship in state.ships),
        crew=(*own.values(), *met.values()),
        pairs=tuple(_pair(pair, whole) for pair in state.pairs),
        plans=(*plans, *(Plan(who=name, moment=0) for name in met)),
        last_plans=tuple(plan for plan in state.last_plans if plan.who in own),
        aids=tuple(aid for aid in state.aids if aid.by in own and (aid.to in own or aid.to in own_ships)),
    )
    others = [ship for ship in state.ships if ship.side != side]
    learnt = {ship.name: intelligence(real, ship)[: ship.known_to.get(side, 0)] for ship in others}
    person = order.whose_turn(real)
    stances = {ship.name: real.stance(ship) for ship in others}
    return Knowledge(seat, known, whole, learnt, stances, person.name if person and person.name in own else None)


def _picked(record: object, fields: Iterable[str]) -> dict[str, Any]:
    return {field: getattr(record, field) for field in fields}


@lru_cache(maxsize=1)
def _blank_ship() -> Ship:
    sheet = {"armour": 1, "manoeuvre": 0, "points": dict.fromkeys(LOCATIONS, 1), "weapons": ["light"]}
    return read(Ship, {"name": "?", "side": "?", **sheet})


def _ship(real: Draft, ship: Ship, side: str, whole: frozenset[str]) -> Ship:
    blank = _blank_ship()
    if ship.name in whole:
        return blank.model_copy(update=_picked(ship, INSIDE | {"goal"} if ship.side == side else INSIDE))
    seen = _picked(ship, OUTSIDE) | {"left": {**blank.left, "structure": int(not ship.wrecked)}}
    if ship.known_to.get(side, 0) >= _MANOEUVRE_ITEM:
        seen["manoeuvre"] = real.manoeuvre(ship)
    return blank.model_copy(update=seen)


def _stranger(person: Person) -> Person:
    wounds = 0 if person.standing else 3
    return Person.model_construct(**_picked(person, FACE_TO_FACE), initiative=0, resistance=1, wounds=wounds)


def _pair(pair: ShipPair, whole: frozenset[str]) -> ShipPair:
    passage = None if whole.isdisjoint(pair.ships) else pair.passage
    return ShipPair.model_construct(**_picked(pair, ("ships", "distance", "advantage")), passage=passage)
