"""Which actions are a seat's. Each is first tried on what the seat knows, so that its errors can name nothing else."""

import secrets
from contextlib import suppress
from typing import Any

from arbitro.chance.playing import ChoiceNeeded, DiceNeeded
from arbitro.core import Answer, Illegal, Step, Text
from arbitro.engine import Action
from arbitro.engine.seats import Forbidden, Seat
from arbitro.games.exo.actions.catalogue import FORMS, perform
from arbitro.games.exo.actions.turn import require_going_on
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.seats.knowledge import Knowledge, knowledge
from arbitro.games.exo.state.encounter import Encounter
from arbitro.inputs import field_name, pick, read

Data = dict[str, Any]

# What a player may do, with the fields that they may give besides `who`. The rest is the GM's to enter.
ALLOWED: dict[str, tuple[str, ...]] = {
    "declare": ("actions", "defensive", "offensive"),
    "delay": ("after", "to"),
    **dict.fromkeys(("repeat", "pass"), ("everyone",)),
    **dict.fromkeys(("position", "ram", "stop", "scan", "aim", "cross", "help"), ("target",)),
    **dict.fromkeys(("breach", "navigate", "lifeboat", "restore"), ()),
    "leave": ("condition",),
    "dock": ("target", "location"),
    "board": ("target", "location", "by"),
    "fire": ("target", "weapons", "location"),
    "command": ("gunner",),
    "move": ("to", "post"),
    "seal": ("location", "area", "vent", "open"),
    "repair": ("system",),
    "power": ("boost", "cut", "reactor"),
    "check": ("skill", "note"),
}

_WAIT = Step("EX-8", Text("exo-seats.not_yet"))
NOT_YET = Illegal(_WAIT).answer


def own_action(known: Knowledge, sent: Data) -> Action:
    """The action with its names in full, if it is the seat's and nothing that the seat knows stands in its way."""
    name = field_name(sent.get("do"))
    if name in FORMS and name not in ALLOWED:
        raise Forbidden("do", Text("exo-seats.gm_does"))
    name = pick(name, {each: each for each in ALLOWED}, "do")
    action = read(FORMS[name], sent | {"do": name})
    given = action.model_dump(exclude_defaults=True)
    if withheld := [field for field in given if field not in ("do", "who", *ALLOWED[name])]:
        raise Forbidden(withheld[0], Text("exo-seats.gm_decides"))
    require_going_on(known.state.ending)
    draft = known.draft()
    names = {"who": own_character(known, given.get("who"))}
    for field in ("after", "gunner", *["target"] * (name == "help")):
        if field in given:
            names[field] = pick(given[field], {each: each for each in known.crew}, field, partial=True)
    action = action.model_copy(update=names)
    if name == "delay" and not given.keys() & {"after", "to"}:
        # To go just after whoever comes next would tell their initiative.
        action = action.model_copy(update={"to": order.next_moment(draft.plan(draft.crew[names["who"]]))})
    with suppress(DiceNeeded, ChoiceNeeded):
        perform(draft, action)
    return action


def own_character(known: Knowledge, name: str | None) -> str:
    if name is None and known.next not in known.acts_for:
        raise Illegal(_WAIT)
    try:
        return pick(name or str(known.next), {each: each for each in known.acts_for}, "who", partial=True)
    except ValueError:
        raise Forbidden("who", Text("exo-seats.not_yours", who=known.acts_for)) from None


def admit(state: Encounter, seat: Seat, sent: Data) -> Data:
    known = knowledge(state, seat)
    action = own_action(known, sent).model_dump(mode="json", exclude_defaults=True)
    if action.get("everyone"):
        # For a seat, that is its own characters up to the next who is another player's or the GM's.
        real = Draft(state)
        real.hand_over()
        declaring = state.phase == "declare"
        queue = [each.name for each in order.undeclared(real)] if declaring else [s.who for s in order.agenda(real)]
        played = (name for name in queue if not real.runs_itself(real.crew[name]))
        if other := next((name for name in played if name not in known.acts_for), None):
            action["until"] = other
    if any(ship.automatic for ship in state.ships):
        action["crew_seed"] = secrets.randbits(32)
    return action


def refusal(real: Answer | None) -> Answer:
    """Stands for a refusal, or for an error (None), that comes of something hidden."""
    if real and {"EX-8", "EX-10"}.intersection(real.broken):
        return NOT_YET
    return Illegal(Step("EX-24", Text("exo-seats.prevented"))).answer
