"""Every action of an encounter: its form, and the rule that carries it out."""

from typing import Any

from arbitro.core.language import Text
from arbitro.engine.actions import Action
from arbitro.engine.old_play import Handler
from arbitro.games.exo.actions import boarding, collisions, crew, electronics, engineering, gunnery, piloting, ways_out
from arbitro.games.exo.actions import forms as actions
from arbitro.games.exo.actions import turn as upkeep
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.words import deed_name

Result = dict[str, Any] | None


# What moves the turn along. Each rule takes the books and the action.
STEPS: dict[str, Handler[Result]] = {
    "begin": Handler(actions.Begin, turns.begin),
    "declare": Handler(actions.Declare, turns.declare),
    "pass": Handler(actions.Pass, turns.pass_),
    "delay": Handler(actions.Delay, turns.delay),
    "end_turn": Handler(actions.EndTurn, upkeep.end_turn),
    "end": Handler(actions.End, upkeep.end),
}
# What a character does. Each rule takes the books, the character and the action.
DEEDS: dict[str, Handler[Result]] = {
    "position": Handler(actions.Opposed, piloting.position),
    "ram": Handler(actions.Ram, collisions.ram),
    "stop": Handler(actions.Opposed, collisions.stop),
    "leave": Handler(actions.Leave, ways_out.leave),
    "dock": Handler(actions.Boarding, boarding.dock),
    "board": Handler(actions.Board, boarding.board),
    "breach": Handler(actions.Deed, boarding.breach),
    "cross": Handler(actions.AtShip, boarding.cross),
    "fire": Handler(actions.Fire, gunnery.fire),
    "aim": Handler(actions.AtShip, gunnery.aim),
    "scan": Handler(actions.Opposed, electronics.scan),
    "command": Handler(actions.Command, crew.command),
    "navigate": Handler(actions.Synergic, crew.navigate),
    "help": Handler(actions.Help, crew.help_),
    "move": Handler(actions.Move, crew.move),
    "lifeboat": Handler(actions.Synergic, crew.lifeboat),
    "seal": Handler(actions.Seal, engineering.seal),
    "repair": Handler(actions.Repair, engineering.repair),
    "power": Handler(actions.Reroute, engineering.reroute),
    "restore": Handler(actions.Deed, engineering.restore),
    "heal": Handler(actions.Heal, crew.heal),
    "psi": Handler(actions.Psi, crew.psi),
    "fight": Handler(actions.Fight, crew.fight),
    "check": Handler(actions.Attempt, crew.attempt),
}
ACTIONS = STEPS | DEEDS
_FROM_THE_HULL = ("breach", "board", "fight", "psi", "check")


def perform(books: Books, action: Action) -> Result:
    """Carries out an action, or raises Illegal. The books may be left half written if it is refused."""
    if books.ending:
        refuse("EX-4", Text("exo.no.over"))
    if isinstance(action, actions.Deed):
        person = turns.actor(books, action.who)
        require_moment(books, person, action)
        result = carry_out(books, person, action)
    else:
        result = STEPS[action.do].rule(books, action)
    upkeep.follow_up(books)
    return result


def require_moment(books: Books, person: Person, action: actions.Deed) -> None:
    if isinstance(action, actions.Move) and crew.is_free_move(books, person, action):
        turns.require_phase(books, "approach", "act")
    else:
        turns.require_moment(books, person, action.do)


def carry_out(books: Books, person: Person, action: actions.Deed) -> Result:
    """A character's action, whether or not its moment has come."""
    turns.require_unbanned(books, person, action.do)
    if person.on_hull and action.do not in _FROM_THE_HULL:
        refuse("EX-16", Text("exo.no.on_hull", who=person.name, deed=deed_name(action.do)))
    if action.do in turns.POST_FOR:
        turns.require_post(books, person, turns.POST_FOR[action.do])
    if isinstance(action, actions.Move) and crew.is_free_move(books, person, action):
        return crew.move(books, person, action, free=True)
    turns.spend_action(books, person, action.do)
    return DEEDS[action.do].rule(books, person, action)
