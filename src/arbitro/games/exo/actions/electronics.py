"""Electronic warfare, and what each side has learnt (EX-24)."""

from typing import Any

from arbitro.core.language import Text
from arbitro.games.exo.actions.forms import Opposed
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.checks import Check, Contest, Grade, Modifier
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.state.encounter import Pair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import LOCATIONS, named

ITEMS = 6
_PLAIN_TO_SEE = 2


def attacks_before(skill: int) -> int:
    return 1 if skill < 10 else 2 if skill < 15 else 3


def scan(books: Books, operator: Person, action: Opposed) -> dict[str, Any]:
    ship = books.ships[operator.ship]
    target = books.enemy(ship, action.target)
    known = target.known_to.get(ship.side, 0)
    own = _sensors_check(books, operator, "check", action.gm)
    if books.phase == "approach" and books.plans[operator.name].done.count("scan") > attacks_before(own.skill):
        refuse("EX-24", Text("exo.no.scans_spent", who=operator.name, count=attacks_before(own.skill)))
    defender = books.at_post(target, "sensors") if action.resisted else None
    if defender and (turns.absorbed(books, defender) or not books.skill(defender, "sensors")):
        defender = None
    if defender and books.phase != "approach" and not (plan := books.plan(defender)).defended:
        books.update(plan, defended=True, actions=plan.actions + 1)
    against = _sensors_check(books, defender, "against") if defender else None
    contest, _ = books.oppose(own, against, (operator.name, defender.name if defender else target.name), _breaking_in)
    for person, grade in ((operator, contest.a), (defender, contest.b)):
        if person:
            _note_roll(books, person, grade)
    if contest.winner == "a" and known < ITEMS:
        learn(books, ship.side, target, min(ITEMS, known + max(1, contest.grades)))
    else:
        books.say("EX-24", Text("exo.scan.nothing", side=ship.side))
    return _breaking_in(contest) | {"known": books.ships[target.name].known_to.get(ship.side, 0)}


def _breaking_in(contest: Contest) -> dict[str, Any]:
    return {"success": contest.winner == "a"}


def _sensors_check(books: Books, operator: Person, roll: str, *more: Modifier) -> Check:
    failures = Modifier("EX-24", Text("exo.why.failures"), operator.sensors_penalty)
    return books.prepare(operator, "sensors", failures, *more, roll=roll)


def _note_roll(books: Books, operator: Person, grade: Grade) -> None:
    penalty = 0 if grade >= Grade.SUCCESS else min(operator.sensors_penalty + 1, 10_000)
    books.update(operator, sensors_penalty=penalty)
    if penalty:
        books.say("EX-24", Text("exo.scan.penalty", who=operator.name, gd=penalty))


def learn(books: Books, side: str, ship: Ship, items: int) -> None:
    """A side comes to know the first `items` about a ship."""
    known = ship.known_to.get(side, 0)
    books.update(ship, known_to={**ship.known_to, side: items})
    if books.table.telling:
        for item in intelligence(books, ship)[known:items]:
            books.say("EX-24", Text("exo.scan.learns", side=side, ship=ship.name, item=item))


def look_around(books: Books, pair: Pair) -> None:
    """From short distance the first items need no check."""
    for name in pair.ships if pair.distance in ("zero", "short") else ():
        ship, side = books.ships[name], books.ships[pair.other(name)].side
        if ship.known_to.get(side, 0) < _PLAIN_TO_SEE:
            learn(books, side, ship, _PLAIN_TO_SEE)


def intelligence(books: Books, ship: Ship) -> list[Text]:
    """The six items, as they stand now."""
    unknown, nothing, left = Text("exo.scan.ask_gm"), named("nothing"), ship.left
    lost = sum(ship.points.values()) - sum(left.values())
    state = "intact" if not lost and ship.armour_left == ship.armour else "dented" if not lost else "damaged"
    state = "badly_damaged" if 2 * lost >= sum(ship.points.values()) else state
    breathable = [named(each) for each in LOCATIONS if left[each] and ship.sealed.get(each) != "vented"]
    return [
        Text("exo.item.model", model=ship.model or unknown, state=named(state)),
        Text(
            "exo.item.outside",
            cabin=left["cabin"],
            weapons=[named(each.kind) for each in ship.working_weapons] or nothing,
        ),
        Text("exo.item.inside", manoeuvre=books.manoeuvre(ship), engines=left["engines"], cargo=left["cargo"]),
        Text("exo.item.air", where=nothing if ship.power_of("life_support") == "stopped" else breathable or nothing),
        Text("exo.item.life", count=len(books.aboard(ship))),
        Text("exo.item.load", load=ship.load or unknown),
    ]
