"""The order of a turn: who declares, whose moment it is, and combined and delayed actions (EX-8 to EX-10)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import LAST_OF_ALL, MOST_ACTIONS, Plan
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.words import EXTENDED, deed_name, named

BETWEEN_ACTIONS = 5
POST_FOR = dict.fromkeys(("position", "ram", "stop", "dock", "leave"), "pilot") | {
    "scan": "sensors",
    "command": "captain",
    "navigate": "navigator",
}
# What can be done before the encounter, where there are no turns.
_BEFORE = ("scan", "leave", "move", "check", "heal", "psi", "seal")


class Slot(NamedTuple):
    """An action's place in the turn. Slots sort in the order in which they come."""

    extended: bool
    lateness: int
    tiebreak: int
    seat: int
    who: str
    deed: str

    @property
    def moment(self) -> int:
        return -self.lateness


def _slot(draft: Draft, person: Person, deed: str, moment: int) -> Slot:
    extended = deed in EXTENDED
    moment = draft.initiative(person) if extended else moment
    return Slot(extended, -moment, -person.tiebreak, draft.seats[person.name], person.name, deed)


def next_moment(plan: Plan) -> int:
    """Whoever the GM has put last of all stays there."""
    return max(LAST_OF_ALL, plan.moment - BETWEEN_ACTIONS)


def _slots(draft: Draft) -> list[Slot]:
    return [
        _slot(draft, person, deed, plan.moment - at * BETWEEN_ACTIONS)
        for plan in draft.plans.values()
        if plan.pending and (person := draft.crew[plan.who]).standing
        for at, deed in enumerate(plan.pending)
    ]


def agenda(draft: Draft) -> list[Slot]:
    """The declared actions that are still to come, in order."""
    return sorted(_slots(draft))


def next_slot(draft: Draft) -> Slot | None:
    return min(_slots(draft), default=None)


def speed(draft: Draft, person: Person) -> tuple[int, int, int]:
    return draft.initiative(person), person.tiebreak, -draft.seats[person.name]


def undeclared(draft: Draft) -> list[Person]:
    """Those who have yet to declare, slowest first.

    Nobody waits for the crew of a ship that has left the fight, though they may still act undeclared.
    """
    return sorted(_undeclared(draft), key=partial(speed, draft))


def _undeclared(draft: Draft) -> Iterator[Person]:
    away, plans = ships_away(draft), draft.plans
    return (each for name, each in draft.crew.items() if name not in plans and each.standing and each.ship not in away)


def all_declared(draft: Draft) -> bool:
    return not any(_undeclared(draft))


def ships_away(draft: Draft) -> set[str]:
    near = {name for pair in draft.pairs.values() if pair.distance != "very_long" for name in pair.ships}
    away = {name for name, ship in draft.ships.items() if (ship.out == "gone" or name not in near) and not ship.wrecked}
    # A boarding fight goes on wherever the ship is.
    return away and away - {each.ship for each in draft.crew.values() if each.side != draft.ships[each.ship].side}


def whose_turn(draft: Draft) -> Person | None:
    if draft.ending or draft.phase == "approach":
        return None
    if draft.phase == "declare":
        return min(_undeclared(draft), key=partial(speed, draft), default=None)
    slot = next_slot(draft)
    return slot and draft.crew[slot.who]


def actor(draft: Draft, name: str | None) -> Person:
    person = draft.person(name, "who") if name else whose_turn(draft)
    if person is None:
        raise ArbitroError("who", Text("exo.bad.who"))
    if person.in_lifeboat:
        refuse("EX-34", Text("exo.no.in_lifeboat", who=person.name))
    if not person.standing:
        refuse("EX-33", Text("exo.no.down", who=person.name))
    return person


def phases_of(deed: str) -> tuple[str, ...]:
    return ("approach", "act") if deed in _BEFORE else ("act", "extended") if deed in EXTENDED else ("act",)


def wrong_phase(phase: str) -> NoReturn:
    refuse("EX-10" if phase == "extended" else "EX-8", Text(f"exo.no.phase.{phase}"))


def require_post(draft: Draft, person: Person, post: str) -> None:
    ship = draft.ships[person.ship]
    if not ship.has_post(post):
        refuse("EX-18", Text("exo.no.post_gone", ship=ship.name, post=named(post)))
    if person.post != post:
        refuse("EX-18", Text("exo.no.not_at_post", who=person.name, post=named(post)))
    require_own_ship(draft, person)


def require_own_ship(draft: Draft, person: Person) -> None:
    if person.side != draft.ships[person.ship].side:
        refuse("EX-18", Text("exo.no.not_their_ship", who=person.name, ship=person.ship))


def require_allowed(draft: Draft, person: Person, plan: Plan, deeds: Sequence[str]) -> None:
    """Checks all that a character does in a turn, as a whole."""
    if len(deeds) > MOST_ACTIONS:
        refuse("EX-9", Text("exo.no.more_actions", who=person.name, most=MOST_ACTIONS))
    if (plan.defensive or plan.offensive) and any(deed != "position" for deed in deeds):
        refuse("EX-12", Text("exo.no.stance_only", who=person.name))
    if len(deeds) > 1 and not plan.gm_allows:
        if extended := next((deed for deed in deeds if deed in EXTENDED), None):
            refuse("EX-10", Text("exo.no.extended_alone", deed=deed_name(extended)))
        for combination in draft.state.forbidden:
            if len(combination) > 1 and all(deeds.count(deed) >= combination.count(deed) for deed in combination):
                refuse("EX-9", Text("exo.no.forbidden", deeds=[deed_name(deed) for deed in combination]))
    if draft.phase != "approach" and deeds.count("scan") > 1:
        refuse("EX-24", Text("exo.no.one_scan"))


def require_unbanned(draft: Draft, person: Person, deed: str) -> None:
    for condition in draft.conditions(draft.ships[person.ship]):
        if deed in condition.bans:
            refuse("EX-7", Text("exo.no.banned", condition=condition.title, deed=deed_name(deed)))


def require_moment(draft: Draft, person: Person, deed: str, *, free: bool = False) -> None:
    """A character may act once nobody is waiting ahead of them. What is `free` waits for nobody."""
    if draft.phase not in phases_of(deed):
        wrong_phase(draft.phase)
    if free or draft.phase == "approach":
        return
    own = _slot(draft, person, deed, draft.plan(person).moment)
    first = next_slot(draft) or own
    if own.extended and not first.extended:
        refuse("EX-10", Text("exo.no.instants_first", first=first.who))
    if first[:4] < own[:4]:
        refuse("EX-8", Text("exo.no.not_next", who=person.name, first=first.who))


def spend_action(draft: Draft, person: Person, deed: str, *, forced: bool = False) -> None:
    """Counts an action. One that is `forced` by another's comes outside the character's own moments."""
    plan = draft.plan(person)
    if draft.phase == "approach":
        draft.update(plan, done=(*plan.done, deed) if deed == "scan" else plan.done)
        return
    if deed not in plan.pending:
        require_allowed(draft, person, plan, (*plan.done, *plan.pending, deed))
        if plan.actions:
            draft.say("EX-9", Text("exo.turn.undeclared", who=person.name, deed=deed_name(deed)))
    draft.plans[plan.who] = draft.table.work_out(_after, plan, deed, forced)
    if deed in EXTENDED:
        draft.phase = "extended"


def _after(plan: Plan, deed: str, forced: bool) -> Plan:
    took_a_moment = not forced or plan.pending[:1] == (deed,)
    changes = {
        "pending": without(plan.pending, deed),
        "done": (*plan.done, deed),
        "actions": plan.actions + (deed not in plan.pending),
        "moment": next_moment(plan) if took_a_moment else plan.moment,
    }
    return plan.model_copy(update=changes)


def absorbed(draft: Draft, person: Person) -> bool:
    """Whether an extended action leaves the character no attention for anything else."""
    plan = draft.plans.get(person.name)
    return plan is not None and not plan.gm_allows and any(deed in EXTENDED for deed in (*plan.pending, *plan.done))


def without(deeds: tuple[str, ...], deed: str) -> tuple[str, ...]:
    at = deeds.index(deed) if deed in deeds else len(deeds)
    return deeds[:at] + deeds[at + 1 :]
