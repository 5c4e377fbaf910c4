"""What a character may do, with each option's modifiers and chance."""

from collections.abc import Container
from contextlib import suppress
from itertools import islice
from typing import Any

from arbitro.chance.playing import DiceNeeded, Playing
from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text, percent
from arbitro.engine.registry import Ask
from arbitro.games.exo.actions.catalogue import ACTIONS, DEEDS, carry_out, perform, require_moment
from arbitro.games.exo.actions.forms import Deed
from arbitro.games.exo.advice import policy
from arbitro.games.exo.advice.candidates import candidates
from arbitro.games.exo.advice.preview import Foreseen, Preview
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.checks import Check
from arbitro.games.exo.state.conditions import condition_title
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.fields import parse_place
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.words import EXTENDED, deed_name, in_book_order, named, skill_name
from arbitro.inputs.fields import Name
from arbitro.inputs.questions import Question

MOST_OPTIONS = 300
Data = dict[str, Any]


def options(state: Encounter, person: Person, deeds: Container[str] = DEEDS) -> list[Data]:
    """The character's allowed actions. `now` says whether their moment for it has come."""
    books = Preview(state)
    if state.ending or not person.standing:
        return []
    tried = islice((action for action in candidates(books, person) if action["do"] in deeds), MOST_OPTIONS)
    found, moments = [], dict[object, bool]()
    for data in tried:
        action: Any = DEEDS[data["do"]].form(**data)
        # A move's moment depends on how far it goes, and any other's only on the kind of action.
        if (kind := (action.do, data.get("to"), data.get("post"))) not in moments:
            moments[kind] = _is_now(books, person, action)
        if (moments[kind] or books.phase != "approach") and (option := _option(books, person, data, action)):
            found.append(option | {"now": moments[kind]})
    return found


def _is_now(books: Preview, person: Person, action: Deed) -> bool:
    try:
        require_moment(books, person, action)
    except Illegal:
        return False
    return True


def _option(books: Preview, person: Person, data: Data, action: Deed) -> Data | None:
    trial, deed = books.fork(Playing(telling=False)), action.do
    odds: Data = {}
    try:
        carry_out(trial, person, action)
    except (Illegal, ArbitroError):
        return None
    except Foreseen as check:
        own, *against = map(_shown, check.checks)
        odds = {"chance": check.chance(), "check": own, "against": next(iter(against), None)}
        odds["untrained"] = own is not None and own["skill"] <= (books.state.untrained or 0)
    return {
        "deed": deed,
        "action": {**data, "who": person.name},
        "text": describe(data),
        "extended": deed in EXTENDED,
        **odds,
        "assumed": in_book_order(trial.table.assumed),
    }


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
