"""What a character may do, with each option's modifiers and chance."""

from collections.abc import Container
from contextlib import suppress
from itertools import islice
from typing import Any

from arbitro.chance.playing import DiceNeeded
from arbitro.chance.previews import first_procedure
from arbitro.core import ArbitroError, Illegal
from arbitro.games.exo.actions.catalogue import FORMS, as_action, carry_out, perform, require_moment
from arbitro.games.exo.actions.forms import Deed
from arbitro.games.exo.actions.summaries import describe
from arbitro.games.exo.advice import policy
from arbitro.games.exo.advice.candidates import candidates
from arbitro.games.exo.rules.checks import Check, Checking
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.words import EXTENDED, in_book_order

MOST_OPTIONS = 300
Data = dict[str, Any]


def options(draft: Draft, person: Person, deeds: Container[str] = FORMS) -> list[Data]:
    """The character's allowed actions. `now` says whether their moment for it has come."""
    if draft.ending or not person.standing:
        return []
    tried = islice((action for action in candidates(draft, person) if action["do"] in deeds), MOST_OPTIONS)
    found, moments = [], dict[object, bool]()
    for data in tried:
        action = as_action(data)
        # A move's moment depends on how far it goes, and any other's only on the kind of action.
        if (kind := (action.do, data.get("to"), data.get("post"))) not in moments:
            moments[kind] = _is_now(draft, person, action)
        if (moments[kind] or draft.phase != "approach") and (each := option(draft, person, data, action)):
            found.append(each | {"now": moments[kind]})
    return found


def _is_now(draft: Draft, person: Person, action: Deed) -> bool:
    try:
        require_moment(draft, person, action)
    except Illegal:
        return False
    return True


def option(draft: Draft, person: Person, data: Data, action: Deed) -> Data | None:
    try:
        procedure, assumed = first_procedure(lambda table: carry_out(draft.fork(table), person, action))
    except (Illegal, ArbitroError):
        return None
    option: Data = {"deed": action.do, "action": {**data, "who": person.name}, "text": describe(data)}
    option["extended"] = action.do in EXTENDED
    if isinstance(procedure, Checking):
        own, *against = map(_shown, procedure.checks)
        option |= {"chance": procedure.chance, "check": own, "against": next(iter(against), None)}
        option["untrained"] = own is not None and own["skill"] <= (draft.state.untrained or 0)
    return option | {"assumed": in_book_order(assumed)}


def usual(draft: Draft) -> Data | None:
    """What the crew policy does next, or a pass if the rules refuse it."""
    if draft.ending:
        return None
    action = policy.next_action(draft)
    try:
        with suppress(DiceNeeded):
            perform(draft.fork(), as_action(action))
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
