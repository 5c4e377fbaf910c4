"""Leaving a condition of the scene: by levels of position, by jumps, or into an atmosphere (EX-7)."""

from typing import Any

from arbitro.chance.table import Choice
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.exo.actions.forms import Leave
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.rules.positions import flyable, improve, set_distance
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import SPANISH
from arbitro.inputs.names import fold, pick


def ways_out(books: Books, ship: Ship) -> dict[str, Condition]:
    return {
        f"leave {each.name}": each for each in books.conditions(ship) if ship.progress.get(each.name, 0) < each.levels
    }


def advance(books: Books, ship: Ship, condition: Condition) -> None:
    """One more level or jump towards a way out."""
    done, needed = ship.progress.get(condition.name, 0) + 1, condition.jumps or condition.levels
    books.update(ship, progress={**ship.progress, condition.name: min(done, needed)})
    books.say("EX-7", Text("exo.way.nearer", ship=ship.name, condition=condition.title, done=done, needed=needed))
    if done >= needed and condition.atmosphere:
        books.say("EX-7", Text("exo.way.reached", ship=ship.name))
    elif done >= needed:
        _get_clear(books, ship, condition)


def _get_clear(books: Books, ship: Ship, condition: Condition) -> None:
    books.update(ship, clear_of=(*ship.clear_of, condition.name))
    text = "exo.way.entered" if condition.atmosphere else "exo.way.clear"
    books.say("EX-7", Text(text, ship=ship.name, condition=condition.title))
    for enemy in books.contacts(ship):
        if condition.escape or (condition.atmosphere and not enemy.atmospheric):
            set_distance(books, ship, enemy, "very_long")


def leave(books: Books, pilot: Person, action: Leave) -> dict[str, Any]:
    """Dives into an atmosphere, makes a jump or, before the encounter, simply leaves a condition."""
    ship = flyable(books, pilot)
    ways = {each.name: each for each in books.conditions(ship) if each.levels or each.jumps or each.atmosphere}
    if not ways:
        refuse("EX-7", Text("exo.no.way_out", ship=ship.name))
    if action.condition is None and len(ways) > 1:
        raise ArbitroError("condition", Text("exo.bad.which", known=list(ways)))
    name = action.condition or next(iter(ways))
    condition = ways.get(SPANISH.get(fold(name), name)) or pick(name, ways, "condition", partial=True)
    missing = condition.levels - ship.progress.get(condition.name, 0)
    if missing > 0 and books.phase != "approach":
        refuse("EX-7", Text("exo.no.way_far", condition=condition.title, count=missing))
    if condition.atmosphere:
        return {"success": _dive(books, pilot, ship, condition, action)}
    (advance if condition.jumps else _get_clear)(books, ship, condition)
    return {"success": True}


def _dive(books: Books, pilot: Person, ship: Ship, planet: Condition, action: Leave) -> bool:
    if ship.fired:
        refuse("EX-7", Text("exo.no.dive_after_firing", ship=ship.name))
    books.update(ship, diving=books.phase != "approach")
    verdict, _ = books.roll(books.prepare(pilot, "pilot", flying.DIVE, action.gm))
    if verdict.success:
        _get_clear(books, ship, planet)
        return True
    books.say("EX-7", Text("exo.way.failed", ship=ship.name))
    for enemy in books.contacts(ship):
        pair = books.pair(ship, enemy)
        set_distance(books, enemy, ship, flying.shifted(pair.distance, -1))
        if pair.advantage * pair.sign(enemy.name) < flying.BEST_ADVANTAGE:
            options = {True: Text("rulings.yes"), False: Text("rulings.no")}
            if books.table.choose(Choice("press", enemy.name, "EX-7", Text("exo.way.press", ship=enemy.name), options)):
                improve(books, enemy, ship)
    return False
