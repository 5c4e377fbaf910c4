"""What a character may do, with each option's modifiers and chance."""

from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from arbitro.chance.playing import DiceNeeded, Playing
from arbitro.games.exo import policy, turns
from arbitro.games.exo.books import Books
from arbitro.games.exo.checks import Check
from arbitro.games.exo.conditions import condition_title
from arbitro.games.exo.deeds import ACTIONS, DEEDS, carry_out, perform, require_moment
from arbitro.games.exo.encounter import Encounter
from arbitro.games.exo.engineering import at_the_controls
from arbitro.games.exo.gunnery import ready_weapons, usual_weapons
from arbitro.games.exo.people import Person
from arbitro.games.exo.preview import Foreseen, Preview
from arbitro.games.exo.ships import Ship
from arbitro.games.exo.words import (
    EXTENDED,
    LOCATIONS,
    POSTS,
    SYSTEMS,
    deed_name,
    in_book_order,
    named,
    parse_place,
    skill_name,
)
from arbitro.games.registry import Ask
from arbitro.rulings.answers import Answer, Illegal, Step
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.fields import Name
from arbitro.rulings.language import Text, percent
from arbitro.rulings.questions import Question

MOST_OPTIONS = 300
Data = dict[str, Any]


def candidates(books: Books, person: Person) -> Iterator[Data]:
    """Actions worth trying. The rules themselves then say which are allowed."""
    ship = books.ships[person.ship]
    yield from _at_stations(books, person, ship)
    yield from _about_the_ship(books, person, ship)
    for enemy in books.contacts(ship) if books.skill(person, "weapons_operator") else ():
        distance = books.pair(ship, enemy).distance
        usual = [weapon.name for weapon in usual_weapons(ship, person, distance)]
        singly = [[weapon.name] for weapon in ready_weapons(ship, distance) if [weapon.name] != usual]
        yield from ({"do": "fire", "target": enemy.name, "weapons": each} for each in [usual, *singly] if each)
        if "weapons_operator" in person.skills:
            yield {"do": "aim", "target": enemy.name}
    yield from _with_people(books, person, ship)


def _at_stations(books: Books, person: Person, ship: Ship) -> Iterator[Data]:
    for enemy in books.contacts(ship):
        for deed in ("position", "ram", "stop", "dock", "scan"):
            if turns.POST_FOR[deed] == person.post:
                yield {"do": deed, "target": enemy.name}
        if person.suit:
            yield from ({"do": "board", "target": enemy.name, "by": by} for by in ("jump", "tractor"))
    if person.post == "pilot":
        yield from ({"do": "leave", "condition": condition.name} for condition in books.conditions(ship))
    if person.post == "captain":
        yield {"do": "command"}
        yield from (
            {"do": "command", "gunner": each.name} for each in books.aboard(ship) if "weapons_operator" in each.skills
        )
    if person.post == "navigator":
        yield {"do": "navigate"}
    if at_the_controls(ship, person):
        for boost in SYSTEMS:
            yield from ({"do": "power", "boost": boost, "cut": cut} for cut in SYSTEMS if cut != boost)
            yield {"do": "power", "boost": boost, "reactor": True}
        yield {"do": "restore"}


def _about_the_ship(books: Books, person: Person, ship: Ship) -> Iterator[Data]:
    if ship.causes.get(person.at.location) or person.job:
        yield {"do": "repair"}
    else:
        # Damage that the GM entered by hand has no type in the books.
        yield from ({"do": "repair", "damage_type": kind} for kind in range(4))
    yield from ({"do": "repair", "system": system} for system in ship.broken)
    yield {"do": "breach"}
    for pair in books.pairs.values():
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


def _with_people(books: Books, person: Person, ship: Ship) -> Iterator[Data]:
    yield from ({"do": "check", "skill": skill} for skill in person.skills)
    yield {"do": "psi"}
    for other in books.aboard(ship):
        if other.side != person.side:
            yield {"do": "fight", "target": other.name, "damage": 0}
        elif other.name in books.plans and other.at.location == person.at.location:
            yield {"do": "help", "target": other.name}
        if other.wounds:
            yield {"do": "heal", "target": other.name, "points": 0}


def options(state: Encounter, person: Person, deeds: Container[str] = DEEDS) -> list[Data]:
    """The character's allowed actions. `now` says whether their moment for it has come."""
    books = Preview(state)
    if state.ending or not person.standing:
        return []
    tried = islice((action for action in candidates(books, person) if action["do"] in deeds), MOST_OPTIONS)
    found = (_option(books, person, action) for action in tried)
    return [option for option in found if option]


def _option(books: Preview, person: Person, data: Data) -> Data | None:
    trial, deed = books.fork(Playing(telling=False)), data["do"]
    action: Any = DEEDS[deed].form(**data)
    option = {
        "deed": deed,
        "action": {**data, "who": person.name},
        "text": describe(data),
        "extended": deed in EXTENDED,
    }
    try:
        require_moment(books, person, action)
        option["now"] = True
    except Illegal:
        option["now"] = False
    try:
        carry_out(trial, person, action)
    except (Illegal, ArbitroError):
        return None
    except Foreseen as check:
        own, *against = map(_shown, check.checks)
        option |= {"chance": check.chance(), "check": own, "against": next(iter(against), None)}
        option["untrained"] = own is not None and own["skill"] <= (books.state.untrained or 0)
    if books.phase == "approach" and not option["now"]:
        return None
    return option | {"assumed": in_book_order(trial.table.assumed)}


def usual(books: Preview) -> Data | None:
    """What the crew policy does next, or a pass if the rules refuse it."""
    if books.ending:
        return None
    action = policy.next_action(books)
    try:
        with suppress(Foreseen, DiceNeeded):
            perform(books.fork(), ACTIONS[action["do"]].form(**action))
    except (Illegal, ArbitroError):
        return {"do": "pass"}
    return action


def _shown(check: Check | None) -> Data | None:
    if check is None:
        return None
    modifiers = [
        {"rule": each.rule, "text": each.text, "gd": each.gd, "points": each.points} for each in check.modifiers
    ]
    return {"text": check.who, "skill": check.skill, "limit": check.limit, "modifiers": modifiers}


def describe(action: Data) -> Text:
    """An option in a few words."""
    details: list[object] = [*action.get("weapons", ())]
    details += [named(action[field]) for field in ("post", "location", "system", "by") if field in action]
    details += [
        Text(f"exo.option.{field}", system=named(action[field])) for field in ("boost", "cut") if field in action
    ]
    details += [Text(f"exo.option.{field}") for field in ("reactor", "vent", "open") if field in action]
    if "to" in action:
        details.append(parse_place(action["to"]).text)
    if "damage_type" in action:
        details.append(Text(f"exo.entry.type_{action['damage_type']}"))
    if "skill" in action:
        details.append(skill_name(action["skill"]))
    if "condition" in action:
        details.append(condition_title(action["condition"]))
    text = deed_name(action["do"])
    if target := action.get("target", action.get("gunner")):
        text = Text("exo.option.target", deed=text, target=target)
    return Text("exo.option.details", deed=text, details=details) if details else text


class OptionsQuestion(Question):
    state: Encounter
    who: Name | None = None


def answer(question: OptionsQuestion) -> Answer:
    books = Preview(question.state)
    person = turns.actor(books, question.who)
    found = options(question.state, person)
    steps = [Step("EX-8", Text("exo.option.count", who=person.name, count=len(found)))]
    steps += [
        Step(
            "EX-1",
            Text("exo.option.chance", option=each["text"], chance=percent(each["chance"]))
            if "chance" in each
            else each["text"],
        )
        for each in found
    ]
    assumed = in_book_order(rule for each in found for rule in each["assumed"])
    return Answer(steps, {"who": person.name}, assumed=assumed, extra={"options": found})


OPTIONS = Ask(OptionsQuestion, answer)
