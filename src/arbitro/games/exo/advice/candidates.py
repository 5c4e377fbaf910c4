"""The actions that are worth trying for a character. The rules themselves then say which are allowed."""

from collections.abc import Iterator
from typing import Any

from arbitro.games.exo.actions.engineering import at_the_controls
from arbitro.games.exo.actions.gunnery import ready_weapons, usual_weapons
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import LOCATIONS, POSTS, SYSTEMS

Data = dict[str, Any]


def candidates(draft: Draft, person: Person) -> Iterator[Data]:
    ship = draft.ships[person.ship]
    yield from _at_stations(draft, person, ship)
    yield from _about_the_ship(draft, person, ship)
    for enemy in draft.contacts(ship) if draft.skill(person, "weapons_operator") else ():
        distance = draft.pair(ship, enemy).distance
        usual = [weapon.name for weapon in usual_weapons(ship, person, distance)]
        singly = [[weapon.name] for weapon in ready_weapons(ship, distance) if [weapon.name] != usual]
        yield from ({"do": "fire", "target": enemy.name, "weapons": each} for each in [usual, *singly] if each)
        if "weapons_operator" in person.skills:
            yield {"do": "aim", "target": enemy.name}
    yield from _with_people(draft, person, ship)


def _at_stations(draft: Draft, person: Person, ship: Ship) -> Iterator[Data]:
    for enemy in draft.contacts(ship):
        for deed in ("position", "ram", "stop", "dock", "scan"):
            if order.POST_FOR[deed] == person.post:
                yield {"do": deed, "target": enemy.name}
        if person.suit:
            yield from ({"do": "board", "target": enemy.name, "by": by} for by in ("jump", "tractor"))
    if person.post == "pilot":
        yield from ({"do": "leave", "condition": condition.name} for condition in draft.conditions(ship))
    if person.post == "captain":
        yield {"do": "command"}
        yield from (
            {"do": "command", "gunner": each.name} for each in draft.aboard(ship) if "weapons_operator" in each.skills
        )
    if person.post == "navigator":
        yield {"do": "navigate"}
    if at_the_controls(ship, person):
        for boost in SYSTEMS:
            yield from ({"do": "power", "boost": boost, "cut": cut} for cut in SYSTEMS if cut != boost)
            yield {"do": "power", "boost": boost, "reactor": True}
        yield {"do": "restore"}


def _about_the_ship(draft: Draft, person: Person, ship: Ship) -> Iterator[Data]:
    if ship.causes.get(person.at.location) or person.job:
        yield {"do": "repair"}
    else:
        # Damage that the GM entered by hand has no known type.
        yield from ({"do": "repair", "damage_type": kind} for kind in range(4))
    yield from ({"do": "repair", "system": system} for system in ship.broken)
    yield {"do": "breach"}
    for pair in draft.pairs.values():
        if pair.passage and ship.name in pair.ships:
            yield {"do": "cross", "target": pair.other(ship.name)}
    places = [location for location in LOCATIONS if ship.points[location]]
    yield from ({"do": "move", "to": f"{location} 1"} for location in places if location != person.at.location)
    yield from ({"do": "move", "post": post} for post in POSTS if ship.has_post(post))
    for location in places:
        state = ship.sealed.get(location)
        yield {"do": "seal", "location": location} | ({"open": True} if state else {})
        if state != "vented":
            yield {"do": "seal", "location": location, "vent": True}
    yield {"do": "lifeboat"}


def _with_people(draft: Draft, person: Person, ship: Ship) -> Iterator[Data]:
    yield from ({"do": "check", "skill": skill} for skill in person.skills)
    yield {"do": "psi"}
    for other in draft.aboard(ship):
        if other.side != person.side:
            yield {"do": "fight", "target": other.name, "damage": 0}
        elif other.name in draft.plans and other.at.location == person.at.location:
            yield {"do": "help", "target": other.name}
        if other.wounds:
            yield {"do": "heal", "target": other.name, "points": 0}
