"""Crews that run themselves by the policy: some of a game's, or all of a simulation's."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from arbitro.chance.simulations import seeded_table
from arbitro.core import Illegal, Step, Text, refuse
from arbitro.games.exo.actions import turn
from arbitro.games.exo.actions.catalogue import as_action, carry_out, perform
from arbitro.games.exo.actions.forms import Auto, End, ExoAction, Pass
from arbitro.games.exo.actions.summaries import describe
from arbitro.games.exo.advice import policy
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.people import Person

_PASS = Pass(do="pass")


def joining(draft: Draft, action: ExoAction) -> Draft:
    """Lets the automatic crews take part in an action that calls for them."""
    if action.crew_seed is not None or isinstance(action, Auto):
        draft.hand_over()
    if action.crew_seed is not None and draft.automatic:
        draft.cup = seeded_table(action.crew_seed)
    return draft


def begin(draft: Draft, action: Auto) -> Draft:
    """Hands ships over to their crews. If nobody is waiting to act, the next turn begins."""
    turn.require_going_on(draft.ending)
    if action.ships:
        _make_automatic(draft, action.ships)
    if not joining(draft, action).automatic:
        refuse("EX-8", Text("exo.no.automatic"))
    draft.summarise(Text("exo.deed.auto"))
    if (person := order.whose_turn(draft)) is None:
        # Handing a ship over must not cost the players their attacks before the encounter.
        if not (action.ships and draft.phase == "approach"):
            move_on(draft)
    elif not (action.ships or draft.runs_itself(person)):
        refuse("EX-8", Text("exo.no.players_turn", who=person.name))
    return draft


def _make_automatic(draft: Draft, names: tuple[str, ...]) -> None:
    chosen = draft.ships_named(names)
    for ship in list(draft.ships.values()):
        draft.update(ship, automatic=ship.name in chosen)
    draft.say("EX-8", Text("exo.auto.ships", ships=chosen))


def go_on(draft: Draft) -> None:
    """The automatic crews declare and act until a player is next, or the turn has nothing left."""
    while draft.automatic and (person := order.whose_turn(draft)) and draft.runs_itself(person):
        if draft.phase == "declare":
            declare(draft, person)
            turn.follow_up(draft)
        elif slot := order.next_slot(draft):
            act(draft, slot)


def declare(draft: Draft, person: Person) -> None:
    try:
        turn.make_plan(draft, person, _action(("do", "declare"), ("actions", policy.intentions(draft, person))))
    except Illegal:
        turn.make_plan(draft, person, _action(("do", "declare")))


def act(draft: Draft, slot: order.Slot) -> policy.Data:
    """Takes the next declared action, and says what was tried. One that the rules refuse is let go."""
    data = policy.declared_action(draft, slot)
    if data["do"] == "pass":
        perform(draft, _PASS)
        return data
    draft.table.tell(_doing(slot.who, data))
    draft.unannounced = draft.crew[slot.who].ship, slot.deed
    before = draft.mark()
    try:
        result = carry_out(draft, draft.crew[slot.who], _action(*data.items()))
    except Illegal as refusal:
        draft.go_back(before)
        draft.say(*refusal.answer.steps[0])
        perform(draft, _PASS)
        return data
    turn.follow_up(draft)
    # Nobody is there to fight out the boarding of an automatic ship.
    if slot.deed == "dock" and result and result["success"] and data["target"] in draft.automatic:
        perform(draft, End(do="end", ship=data["target"], why="boarded"))
    return data


def move_on(draft: Draft) -> None:
    """Ends the approach, the turn or the encounter, once nobody is waiting."""
    perform(draft, _action(*policy.next_action(draft).items()))


def _doing(who: str, data: policy.Data) -> Iterator[Step]:
    yield Step("EX-8", Text("exo.auto.does", who=who, deed=data["do"], what=describe(data)))


# A crew keeps repeating itself.
@lru_cache(maxsize=4096)
def _action(*fields: tuple[str, Any]) -> Any:
    return as_action(dict(fields))
