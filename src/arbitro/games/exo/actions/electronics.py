"""Electronic warfare, and what each side has learnt (EX-24)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from arbitro.core import Step, Text, refuse
from arbitro.games.exo.actions.forms import Opposed
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.checks import Check, Contest, Grade, Modifier, account, contesting
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import ShipPair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import LOCATIONS, named

ITEMS = 6
_PLAIN_TO_SEE = 2


def attacks_before(skill: int) -> int:
    return 1 if skill < 10 else 2 if skill < 15 else 3


def scan(draft: Draft, operator: Person, action: Opposed) -> dict[str, Any]:
    ship = draft.ships[operator.ship]
    target = draft.enemy(ship, action.target)
    known = target.known_to.get(ship.side, 0)
    own = _sensors_check(draft, operator, "check", action.gm)
    if draft.phase == "approach" and draft.plans[operator.name].done.count("scan") > attacks_before(own.skill):
        refuse("EX-24", Text("exo.no.scans_spent", who=operator.name, count=attacks_before(own.skill)))
    defender = draft.at_post(target, "sensors") if action.resisted else None
    if defender and (order.absorbed(draft, defender) or not draft.skill(defender, "sensors")):
        defender = None
    if defender and draft.phase != "approach" and not (plan := draft.plan(defender)).defended:
        draft.update(plan, defended=True, actions=plan.actions + 1)
    against = _sensors_check(draft, defender, "against") if defender else None
    told = partial(account, (operator.name, defender.name if defender else target.name), against)
    contest = draft.table.resolve(contesting(own, against, _breaking_in, told))
    for person, grade in ((operator, contest.a), (defender, contest.b)):
        if person:
            _note_roll(draft, person, grade)
    if contest.winner == "a" and known < ITEMS:
        learn(draft, ship.side, target, min(ITEMS, known + max(1, contest.grades)))
    else:
        draft.announce("EX-24", Text("exo.scan.nothing", side=ship.side))
    return _breaking_in(contest) | {"known": draft.ships[target.name].known_to.get(ship.side, 0)}


def _breaking_in(contest: Contest) -> dict[str, Any]:
    return {"success": contest.winner == "a"}


def _sensors_check(draft: Draft, operator: Person, roll: str, *more: Modifier) -> Check:
    failures = Modifier("EX-24", Text("exo.why.failures"), operator.sensors_penalty)
    return draft.prepare(operator, "sensors", failures, *more, roll=roll)


def _note_roll(draft: Draft, operator: Person, grade: Grade) -> None:
    penalty = 0 if grade >= Grade.SUCCESS else min(operator.sensors_penalty + 1, 10_000)
    draft.update(operator, sensors_penalty=penalty)
    if penalty:
        draft.say("EX-24", Text("exo.scan.penalty", who=operator.name, gd=penalty))


def learn(draft: Draft, side: str, ship: Ship, items: int) -> None:
    """A side comes to know the first `items` about a ship."""
    known = ship.known_to.get(side, 0)
    draft.update(ship, known_to={**ship.known_to, side: items})
    draft.table.tell(_learnt(draft, side, ship, slice(known, items)))
    draft.table.headline(Text("exo.news.learns", side=side, ship=ship.name, count=items - known))


def _learnt(draft: Draft, side: str, ship: Ship, items: slice) -> Iterator[Step]:
    for item in intelligence(draft, ship)[items]:
        yield Step("EX-24", Text("exo.scan.learns", side=side, ship=ship.name, item=item))


def look_around(draft: Draft, pair: ShipPair) -> None:
    """From short distance the first items need no check."""
    for name in pair.ships if pair.distance in ("zero", "short") else ():
        ship, side = draft.ships[name], draft.ships[pair.other(name)].side
        if ship.known_to.get(side, 0) < _PLAIN_TO_SEE:
            learn(draft, side, ship, _PLAIN_TO_SEE)


def intelligence(draft: Draft, ship: Ship) -> list[Text]:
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
        Text("exo.item.inside", manoeuvre=draft.manoeuvre(ship), engines=left["engines"], cargo=left["cargo"]),
        Text("exo.item.air", where=nothing if ship.power_of("life_support") == "stopped" else breathable or nothing),
        Text("exo.item.life", count=len(draft.aboard(ship))),
        Text("exo.item.load", load=ship.load or unknown),
    ]
