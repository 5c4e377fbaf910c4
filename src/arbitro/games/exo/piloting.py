"""The pilot's actions: position, pairing and ways out (EX-7, EX-11 to EX-13)."""

from typing import Any

from arbitro.chance.table import Choice
from arbitro.games.exo import flying, turns
from arbitro.games.exo.actions import Leave, Opposed
from arbitro.games.exo.books import Books, refuse
from arbitro.games.exo.checks import Check, Contest, Modifier, capped_help
from arbitro.games.exo.conditions import Condition
from arbitro.games.exo.people import Person
from arbitro.games.exo.ships import Ship
from arbitro.games.exo.words import DISTANCES, SPANISH, named
from arbitro.rulings.answers import Illegal
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.language import Text
from arbitro.rulings.names import fold, pick

# How a ship spends its levels when nobody chooses for it, by its goal.
_PREFERRED = {
    "fight": ("improve", "closer", "stay", "leave", "farther"),
    "board": ("closer", "improve", "stay", "leave", "farther"),
    "flee": ("farther", "leave", "improve", "stay", "closer"),
}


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


def open_rivals(books: Books, ship: Ship) -> list[Ship]:
    """The enemies that a pilot may choose: those without a rival, while there are any."""
    contacts = books.contacts(ship)
    return [enemy for enemy in contacts if not enemy.rivals] or contacts


def position(books: Books, pilot: Person, action: Opposed) -> dict[str, Any]:
    ship = flyable(books, pilot)
    if ship.rivals:
        refuse("EX-13", Text("exo.no.paired", ship=ship.name, rivals=ship.rivals))
    candidates = open_rivals(books, ship)
    rival = books.enemy(ship, action.target, candidates)
    if rival.name not in [each.name for each in candidates]:
        refuse("EX-13", Text("exo.no.rival_taken", ship=rival.name, free=[each.name for each in candidates]))
    books.update(ship, rivals=(rival.name,))
    books.update(rival, rivals=(*rival.rivals, ship.name))
    if len(books.pairs) > 1:
        books.say("EX-13", Text("exo.position.paired", ship=ship.name, rival=rival.name))
    other = able_pilot(books, rival) if action.resisted else None
    if other and not _drawn_in(books, other):
        other = None
    own = _position_check(books, pilot, ship, rival, "check", action.gm)
    against = _position_check(books, other, rival, ship, "against") if other else None
    stances = books.stance(ship), books.stance(rival)

    def meaning(contest: Contest) -> dict[str, Any]:
        winner = {"a": ship.name, "b": rival.name}.get(contest.winner)
        levels = flying.levels_won(contest, *stances)
        return {"success": contest.winner == "a" and levels > 0, "winner": winner, "levels": levels}

    contest, _ = books.oppose(own, against, (ship.name, rival.name), meaning)
    levels = flying.levels_won(contest, *stances)
    winner, loser = (ship, rival) if contest.winner == "a" else (rival, ship)
    books.say(*flying.levels_step(winner.name, contest, levels))
    for left in range(levels, 0, -1):
        books.levels_left = left
        if not _spend_level(books, books.ships[winner.name], loser):
            break
    return meaning(contest)


def _drawn_in(books: Books, pilot: Person) -> bool:
    """Counts the rival's check as an action, unless it is one that they may not add."""
    try:
        turns.spend_action(books, pilot, "position", forced=True)
    except Illegal as refusal:
        books.say(*refusal.answer.steps[0])
        return False
    return True


def _position_check(books: Books, pilot: Person, ship: Ship, rival: Ship, roll: str, *more: Modifier) -> Check:
    modifiers = flying.position_modifiers(books.manoeuvre(ship), books.manoeuvre(rival), books.stance(ship))
    helped = capped_help(books.table, books.use_help(ship.name, "position"))
    return books.prepare(pilot, "pilot", *modifiers, helped, *more, roll=roll)


def _ways_out(books: Books, ship: Ship) -> dict[str, Condition]:
    return {
        f"leave {each.name}": each for each in books.conditions(ship) if ship.progress.get(each.name, 0) < each.levels
    }


def _spend_level(books: Books, ship: Ship, rival: Ship) -> bool:
    """The winner spends one level, and says whether it goes on to the next."""
    pair, ways = books.pair(ship, rival), _ways_out(books, ship)
    options = {"farther": Text("exo.shift.farther", distance=named(flying.shifted(pair.distance, 1)))}
    if pair.distance != "zero":
        options["closer"] = Text("exo.shift.closer", distance=named(flying.shifted(pair.distance, -1)))
    if (advantage := pair.advantage * pair.sign(ship.name)) < flying.BEST_ADVANTAGE:
        own, theirs = named(flying.situation(advantage + 1)), named(flying.situation(-advantage - 1))
        options["improve"] = Text("exo.shift.improve", own=own, theirs=theirs)
    for value, way in ways.items():
        options[value] = Text(
            "exo.shift.leave", condition=way.title, done=ship.progress.get(way.name, 0) + 1, levels=way.levels
        )
    options["stay"] = Text("exo.shift.stay")
    order = _PREFERRED[ship.goal]
    # A ship in flight makes for a planet or another escape, unless breaking contact is nearer.
    to_go = DISTANCES.index("very_long") - DISTANCES.index(pair.distance)
    haven = [
        value
        for value, way in ways.items()
        if ship.goal == "flee"
        and (way.escape or (way.atmosphere and not rival.atmospheric))
        and way.levels - ship.progress.get(way.name, 0) <= to_go
    ]
    ranked = sorted(options, key=lambda value: (value not in haven, order.index(value.partition(" ")[0])))
    about = Text("exo.shift.about", ship=ship.name, count=books.levels_left)
    chosen = books.table.choose(Choice("shift", ship.name, "EX-11", about, {value: options[value] for value in ranked}))
    shift(books, ship, rival, chosen)
    return chosen != "stay" and books.in_contact(books.pair(ship, rival))


def shift(books: Books, ship: Ship, rival: Ship, chosen: str) -> None:
    """Spends one level as chosen."""
    pair, ways = books.pair(ship, rival), _ways_out(books, ship)
    if chosen in ways:
        _advance(books, ship, ways[chosen])
    elif chosen == "improve":
        _improve(books, ship, rival)
    elif chosen == "stay":
        books.say("EX-11", Text("exo.position.stays", ship=ship.name))
    else:
        set_distance(books, ship, rival, flying.shifted(pair.distance, 1 if chosen == "farther" else -1))


def _improve(books: Books, ship: Ship, rival: Ship) -> None:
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


def _advance(books: Books, ship: Ship, condition: Condition) -> None:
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
    (_advance if condition.jumps else _get_clear)(books, ship, condition)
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
                _improve(books, enemy, ship)
    return False
