"""What follows by itself: the end of a turn, and the end of the encounter (EX-4, EX-25, EX-27, EX-34)."""

from arbitro.chance.table import Table
from arbitro.core.language import Text
from arbitro.games.exo.actions.crew import free_seats
from arbitro.games.exo.actions.electronics import look_around
from arbitro.games.exo.actions.engineering import hold_power
from arbitro.games.exo.actions.forms import End, EndTurn
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.damage import lose_point
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import deed_name, named
from arbitro.inputs.names import pick

_ENDINGS = {"boarded": "boarding", "surrendered": "surrender", "gone": "escape"}


def end_turn(books: Books, action: EndTurn) -> None:
    turns.require_phase(books, "act", "extended")
    if waiting := turns.next_slot(books):
        refuse("EX-8", Text("exo.no.still_waiting", who=waiting.who, deed=deed_name(waiting.deed)))
    hold_power(books)
    for ship in list(books.ships.values()):
        _wear_off(books, ship)
    for pair in books.pairs.values():
        if pair.passage and pair.passage.opens == books.turn + 1:
            books.say("EX-17", pair.passage.text(pair))
    if exposed := in_danger(books):
        books.say("EX-34", Text("exo.harm.in_danger", who=[person.name for person in exposed]))
    if not books.any_contact():
        books.say("EX-34", Text("exo.harm.only_lifeboats"))
    books.aids = tuple(aid for aid in books.aids if aid.until > books.turn)
    books.turn, books.phase, books.plans = books.turn + 1, "declare", {}
    books.say("EX-8", Text("exo.turn.begins", turn=books.turn))


def _wear_off(books: Books, ship: Ship) -> None:
    if ship.fired or ship.rivals or ship.diving:
        books.update(ship, fired=(), rivals=(), diving=False)
    if ship.stopped_until == books.turn:
        books.say("EX-15", Text("exo.stop.over", ship=ship.name))
    if spent := [patch for patch in ship.patches if patch.until <= books.turn]:
        books.update(ship, patches=tuple(patch for patch in ship.patches if patch.until > books.turn))
    for patch in spent:
        if books.ships[ship.name].left[patch.location]:
            books.say("EX-25", Text("exo.repair.gives_out", ship=ship.name, location=named(patch.location)))
            lose_point(books, ship.name, patch.location, patch.kind)


def end(books: Books, action: End) -> None:
    """The GM takes a ship out of the encounter, or calls the whole of it off."""
    if action.ship is None:
        books.ending = _ENDINGS[action.why] if action.why else "called" if books.any_contact() else ending(books)
        books.say("EX-4", Text("exo.ended", ending=named(books.ending)))
        return
    ship, why = pick(action.ship, books.ships, "ship", partial=True), action.why or "gone"
    books.update(ship, out=why)
    books.say("EX-4", Text("exo.ship_out", ship=ship.name, why=named(why)))


def in_danger(books: Books) -> list[Person]:
    wrecks = [ship.name for ship in books.ships.values() if ship.wrecked]
    return (
        [person for person in books.crew.values() if person.ship in wrecks and not person.in_lifeboat] if wrecks else []
    )


def opened(state: Encounter, table: Table) -> Books:
    """The books of a new or a corrected encounter, with all that follows from how it stands."""
    books = Books(state, table)
    books.moved = tuple(books.pairs)
    follow_up(books)
    return books


def follow_up(books: Books) -> None:
    """Brings the books up to date after an action."""
    for ships in books.moved:
        pair = books.pairs[ships]
        if pair.passage and pair.distance != "zero":
            books.update(pair, passage=None)
            books.say("EX-17", Text("exo.passage.lost", a=pair.ships[0], b=pair.ships[1]))
        look_around(books, pair)
    books.moved = ()
    if not (books.ending or books.any_contact()):
        _wind_up(books)
    if books.phase == "declare" and not books.ending and not any(turns.undeclared(books)):
        books.phase = "act"


def _wind_up(books: Books) -> None:
    # The crew of a wreck still get their run for the lifeboats.
    if not any(
        each.standing and each.inside and free_seats(books, books.ships[each.ship]) > 0 for each in in_danger(books)
    ):
        books.ending = ending(books)
        books.say("EX-4", Text("exo.ended", ending=named(books.ending)))
        if exposed := in_danger(books):
            books.say("EX-34", Text("exo.harm.in_danger", who=[person.name for person in exposed]))


def ending(books: Books) -> str:
    """How it ended: in an escape if enemies are both still flying, or else by what befell the losers."""
    flying = {ship.side for ship in books.ships.values() if not (ship.wrecked or ship.out)}
    reasons = [ship.out for ship in books.ships.values() if ship.out]
    return "escape" if len(flying) > 1 else _ENDINGS[min(reasons)] if reasons else "break_up"
