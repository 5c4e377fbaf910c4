"""What all of a pilot's actions share: who can fly, and changing a pair's position (EX-4, EX-5)."""

from arbitro.core.answers import Illegal
from arbitro.core.language import Text
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import named


def flyable(books: Books, pilot: Person) -> Ship:
    ship = books.ships[pilot.ship]
    if grounded := books.grounded(ship):
        raise Illegal(grounded)
    return ship


def able_pilot(books: Books, ship: Ship) -> Person | None:
    """The pilot, if they and their ship can roll."""
    pilot = books.at_post(ship, "pilot")
    if pilot is None or books.grounded(ship) or turns.absorbed(books, pilot) or not books.skill(pilot, "pilot"):
        return None
    return pilot


def improve(books: Books, ship: Ship, rival: Ship) -> None:
    pair = books.pair(ship, rival)
    books.update(pair, advantage=pair.advantage + pair.sign(ship.name))
    own, theirs = (named(books.pair(ship, rival).situation_of(each.name)) for each in (ship, rival))
    books.say("EX-5", Text("exo.position.situation", ship=ship.name, own=own, rival=rival.name, theirs=theirs))


def set_distance(books: Books, ship: Ship, rival: Ship, distance: str) -> None:
    pair = books.pair(ship, rival)
    books.update(pair, distance=distance)
    books.moved = (*books.moved, pair.ships)
    if distance == "very_long":
        books.say("EX-4", Text("exo.position.contact_lost", ship=ship.name, rival=rival.name))
    else:
        books.say("EX-4", Text("exo.position.distance", ship=ship.name, rival=rival.name, distance=named(distance)))
