"""An encounter as tables, for the terminal and the battle report."""

from collections.abc import Container, Iterator

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import ShipPair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import BEST_ADVANTAGE, DISTANCES, LOCATIONS, deed_name, named
from arbitro.games.exo.views import status

Row = list[object]


def sheets(draft: Draft, unknown: Container[str] = ()) -> list[Sheet]:
    ships = [ship for ship in draft.ships.values() if ship.name not in unknown]
    turn: list[Row] = [
        [slot["moment"], slot["who"], draft.crew[slot["who"]].ship, _doing(slot["deed"])]
        for slot in status.to_come(draft)
    ]
    positions = [_position(pair) for pair in draft.pairs.values()]
    damage = [_ship(draft, ship) for ship in ships]
    notes: list[Row] = [[subject, note] for subject, each in _notes(draft) for note in each]
    crew = [_person(draft, person) for person in draft.crew.values()]
    learnt: list[Row] = [
        [known["side"], ship.name, item]
        for ship in ships
        for known in status.learnt(draft, ship)
        for item in known["items"]
    ]
    return [
        Sheet(status.heading(draft), columns("exo.field", "moment", "who", "ship", "action"), turn),
        _sheet("positions", positions, "ship", "situation", "against", "distance"),
        _sheet("ships", damage, "ship", "armour", "manoeuvre_short", *LOCATIONS),
        _sheet("crew", crew, "who", "ship", "post", "at", "initiative", "hit_points"),
        *([_sheet("notes", notes, "name", "notes")] if notes else []),
        *([_sheet("learnt", learnt, "side", "ship", "known")] if learnt else []),
    ]


def _sheet(name: str, rows: list[Row], *fields: str) -> Sheet:
    return Sheet(Text(f"exo.sheet.{name}"), columns("exo.field", *fields), rows)


def _notes(draft: Draft) -> Iterator[tuple[object, list[Text]]]:
    """They have a sheet of their own, as there is no room for them beside the numbers."""
    for pair in draft.pairs.values():
        yield Text("exo.note.pair", a=pair.ships[0], b=pair.ships[1]), status.pair_notes(draft, pair)
    yield from ((ship.name, status.ship_notes(draft, ship)) for ship in draft.ships.values())
    yield from ((person.name, status.person_notes(draft, person)) for person in draft.crew.values())


def _doing(deed: str | None) -> Text:
    return deed_name(deed) if deed else named("to_declare")


def _track(at: int) -> str:
    return "─".join("●" if step == at else "○" for step in range(len(DISTANCES)))


def _position(pair: ShipPair) -> Row:
    a, b = (Text("exo.note.power", system=ship, power=named(pair.situation_of(ship))) for ship in pair.ships)
    distance = Text("exo.numbered", number=_track(DISTANCES.index(pair.distance)), what=named(pair.distance))
    return [a, _track(BEST_ADVANTAGE - pair.advantage), b, distance]


def _ship(draft: Draft, ship: Ship) -> Row:
    points = [f"{ship.left[location]}/{ship.points[location]}" for location in LOCATIONS]
    return [ship.name, f"{ship.armour_left}/{ship.armour}", draft.manoeuvre(ship), *points]


def _person(draft: Draft, person: Person) -> Row:
    post, life = named(person.post) if person.post else "", f"{person.hit_points - person.wounds}/{person.hit_points}"
    return [person.name, person.ship, post, person.at.text, draft.initiative(person), life]
