"""An encounter as tables, for the terminal and the battle report."""

from collections.abc import Iterator

from arbitro.core.language import Text
from arbitro.engine.play import Sheet, columns
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.rules.flying import BEST_ADVANTAGE
from arbitro.games.exo.state.encounter import Pair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import DISTANCES, LOCATIONS, deed_name, named
from arbitro.games.exo.views import status

Row = list[object]


def sheets(books: Books) -> list[Sheet]:
    ships = books.ships.values()
    turn: list[Row] = [
        [slot["moment"], slot["who"], books.crew[slot["who"]].ship, _doing(slot["deed"])]
        for slot in status.order(books)
    ]
    positions = [_position(pair) for pair in books.pairs.values()]
    damage = [_ship(books, ship) for ship in ships]
    notes: list[Row] = [[subject, note] for subject, each in _notes(books) for note in each]
    crew = [_person(books, person) for person in books.crew.values()]
    learnt: list[Row] = [
        [known["side"], ship.name, item]
        for ship in ships
        for known in status.learnt(books, ship)
        for item in known["items"]
    ]
    return [
        Sheet(status.heading(books), columns("exo.field", "moment", "who", "ship", "action"), turn),
        _sheet("positions", positions, "ship", "situation", "against", "distance"),
        _sheet("ships", damage, "ship", "armour", "manoeuvre_short", *LOCATIONS),
        _sheet("crew", crew, "who", "ship", "post", "at", "initiative", "hit_points"),
        *([_sheet("notes", notes, "name", "notes")] if notes else []),
        *([_sheet("learnt", learnt, "side", "ship", "known")] if learnt else []),
    ]


def _sheet(name: str, rows: list[Row], *fields: str) -> Sheet:
    return Sheet(Text(f"exo.sheet.{name}"), columns("exo.field", *fields), rows)


def _notes(books: Books) -> Iterator[tuple[object, list[Text]]]:
    """They have a sheet of their own, as there is no room for them beside the numbers."""
    for pair in books.pairs.values():
        yield Text("exo.note.pair", a=pair.ships[0], b=pair.ships[1]), status.pair_notes(books, pair)
    yield from ((ship.name, status.ship_notes(books, ship)) for ship in books.ships.values())
    yield from ((person.name, status.person_notes(books, person)) for person in books.crew.values())


def _doing(deed: str | None) -> Text:
    return deed_name(deed) if deed else named("to_declare")


def _track(at: int) -> str:
    return "─".join("●" if step == at else "○" for step in range(len(DISTANCES)))


def _position(pair: Pair) -> Row:
    a, b = (Text("exo.note.power", system=ship, power=named(pair.situation_of(ship))) for ship in pair.ships)
    distance = Text("exo.numbered", number=_track(DISTANCES.index(pair.distance)), what=named(pair.distance))
    return [a, _track(BEST_ADVANTAGE - pair.advantage), b, distance]


def _ship(books: Books, ship: Ship) -> Row:
    points = [f"{ship.left[location]}/{ship.points[location]}" for location in LOCATIONS]
    return [ship.name, f"{ship.armour_left}/{ship.armour}", books.manoeuvre(ship), *points]


def _person(books: Books, person: Person) -> Row:
    post, life = named(person.post) if person.post else "", f"{person.hit_points - person.wounds}/{person.hit_points}"
    return [person.name, person.ship, post, person.at.text, books.initiative(person), life]
