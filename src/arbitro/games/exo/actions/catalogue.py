"""Every action of an encounter: its form, its phases, and the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from arbitro.core import Text, refuse
from arbitro.engine import Action
from arbitro.games.exo.actions import (
    boarding,
    collisions,
    crew,
    electronics,
    engineering,
    forms,
    gunnery,
    piloting,
    turn,
)
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.words import deed_name

Result = dict[str, Any] | None

# What moves the turn along, and in which phases.
STEPS: dict[str, tuple[type[forms.ExoAction], Callable[[Draft, Any], None], tuple[str, ...]]] = {
    "begin": (forms.ExoAction, turn.begin, ("approach",)),
    "declare": (forms.Declare, turn.declare, ("declare",)),
    "repeat": (forms.Pass, turn.repeat, ("declare",)),
    "pass": (forms.Pass, turn.pass_, ("declare", "act", "extended")),
    "delay": (forms.Delay, turn.delay, ("act",)),
    "end_turn": (forms.ExoAction, turn.end_turn, ("act", "extended")),
    "end": (forms.End, turn.end, ()),
}
# What a character does.
DEEDS: dict[str, tuple[type[forms.Deed], Callable[[Draft, Person, Any], Result]]] = {
    "position": (forms.Opposed, piloting.position),
    "ram": (forms.Ram, collisions.ram),
    "stop": (forms.Opposed, collisions.stop),
    "leave": (forms.LeaveCondition, piloting.leave),
    "dock": (forms.Boarding, boarding.dock),
    "board": (forms.BoardShip, boarding.board),
    "breach": (forms.Deed, boarding.breach),
    "cross": (forms.AtShip, boarding.cross),
    "fire": (forms.Fire, gunnery.fire),
    "aim": (forms.AtShip, gunnery.aim),
    "scan": (forms.Opposed, electronics.scan),
    "command": (forms.GiveOrders, crew.command),
    "navigate": (forms.Synergic, crew.navigate),
    "help": (forms.Help, crew.help_),
    "move": (forms.MoveAboard, crew.move),
    "lifeboat": (forms.Synergic, crew.lifeboat),
    "seal": (forms.Seal, engineering.seal),
    "repair": (forms.Repair, engineering.repair),
    "power": (forms.Reroute, engineering.reroute),
    "restore": (forms.Deed, engineering.restore),
    "heal": (forms.Heal, crew.heal),
    "psi": (forms.Psi, crew.psi),
    "fight": (forms.Brawl, crew.fight),
    "check": (forms.Attempt, crew.attempt),
}
_FROM_THE_HULL = ("breach", "board", "fight", "psi", "check")


def perform(draft: Draft, action: Action) -> Result:
    """Carries out an action, and gives its own fields of the result. One that is refused leaves the draft spoilt."""
    turn.require_going_on(draft.ending)
    result = None
    if isinstance(action, forms.Deed):
        person = order.actor(draft, action.who)
        require_moment(draft, person, action)
        result = carry_out(draft, person, action)
    else:
        STEPS[action.do][1](draft, action)
    turn.follow_up(draft)
    return result


def require_moment(draft: Draft, person: Person, action: forms.Deed) -> None:
    free = isinstance(action, forms.MoveAboard) and crew.is_free_move(draft, person, action)
    order.require_moment(draft, person, action.do, free=free)


def carry_out(draft: Draft, person: Person, action: forms.Deed) -> Result:
    """A character's action, whether or not its moment has come."""
    order.require_unbanned(draft, person, action.do)
    if person.on_hull and action.do not in _FROM_THE_HULL:
        refuse("EX-16", Text("exo.no.on_hull", who=person.name, deed=deed_name(action.do)))
    if action.do in order.POST_FOR:
        order.require_post(draft, person, order.POST_FOR[action.do])
    if isinstance(action, forms.MoveAboard) and crew.is_free_move(draft, person, action):
        return crew.move(draft, person, action, free=True)
    order.spend_action(draft, person, action.do)
    return DEEDS[action.do][1](draft, person, action)


FORMS: dict[str, type[forms.ExoAction]] = {
    **{name: form for name, (form, _, _) in STEPS.items()},
    **{name: form for name, (form, _) in DEEDS.items()},
    "auto": forms.Auto,
    "correct": forms.Correct,
}


def as_action(data: dict[str, Any]) -> Any:
    """One that the referee itself has thought of."""
    return FORMS[data["do"]](**data)
