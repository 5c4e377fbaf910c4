"""The position check: pairing, the roll, and spending the levels won (EX-11 to EX-13)."""

from typing import Any

from arbitro.chance.table import Choice
from arbitro.core.answers import Illegal
from arbitro.core.language import Text
from arbitro.games.exo.actions.forms import Opposed
from arbitro.games.exo.actions.ways_out import advance, ways_out
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.checks import Check, Contest, Modifier, capped_help
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.rules.positions import able_pilot, flyable, improve, set_distance
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import DISTANCES, named

# How a ship spends its levels when nobody chooses for it, by its goal.
_PREFERRED = {
    "fight": ("improve", "closer", "stay", "leave", "farther"),
    "board": ("closer", "improve", "stay", "leave", "farther"),
    "flee": ("farther", "leave", "improve", "stay", "closer"),
}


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


def _spend_level(books: Books, ship: Ship, rival: Ship) -> bool:
    """The winner spends one level, and says whether it goes on to the next."""
    pair, ways = books.pair(ship, rival), ways_out(books, ship)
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
    pair, ways = books.pair(ship, rival), ways_out(books, ship)
    if chosen in ways:
        advance(books, ship, ways[chosen])
    elif chosen == "improve":
        improve(books, ship, rival)
    elif chosen == "stay":
        books.say("EX-11", Text("exo.position.stays", ship=ship.name))
    else:
        set_distance(books, ship, rival, flying.shifted(pair.distance, 1 if chosen == "farther" else -1))
