"""The order of a turn: declarations, whose moment it is, and combined and delayed actions (EX-8 to EX-10)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.exo.actions.forms import Begin, Declare, Delay, Pass
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.state.encounter import LAST_OF_ALL, LATEST_MOMENT, MOST_ACTIONS, Plan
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


def _slot(books: Books, person: Person, deed: str, moment: int) -> Slot:
    extended = deed in EXTENDED
    moment = books.initiative(person) if extended else moment
    return Slot(extended, -moment, -person.tiebreak, books.seats[person.name], person.name, deed)


def _next_moment(plan: Plan) -> int:
    """Whoever the GM has put last of all stays there."""
    return max(LAST_OF_ALL, plan.moment - BETWEEN_ACTIONS)


def _slots(books: Books) -> list[Slot]:
    return [
        _slot(books, person, deed, plan.moment - at * BETWEEN_ACTIONS)
        for plan in books.plans.values()
        if plan.pending and (person := books.crew[plan.who]).standing
        for at, deed in enumerate(plan.pending)
    ]


def agenda(books: Books) -> list[Slot]:
    """The declared actions that are still to come, in order."""
    return sorted(_slots(books))


def next_slot(books: Books) -> Slot | None:
    return min(_slots(books), default=None)


def speed(books: Books, person: Person) -> tuple[int, int, int]:
    return books.initiative(person), person.tiebreak, -books.seats[person.name]


def undeclared(books: Books) -> Iterator[Person]:
    """Those who have yet to declare, slowest first.

    Nobody waits for the crew of a ship that has left the fight, though they may still act undeclared.
    """
    if books.declarers is None:
        away = _ships_away(books)
        present = [person for person in books.crew.values() if person.standing and person.ship not in away]
        books.declarers = sorted(present, key=partial(speed, books))
    return (person for person in books.declarers if person.name not in books.plans)


def _ships_away(books: Books) -> set[str]:
    near = {name for pair in books.pairs.values() if pair.distance != "very_long" for name in pair.ships}
    away = {name for name, ship in books.ships.items() if (ship.out == "gone" or name not in near) and not ship.wrecked}
    # A boarding fight goes on wherever the ship is.
    return away and away - {each.ship for each in books.crew.values() if each.side != books.ships[each.ship].side}


def whose_turn(books: Books) -> Person | None:
    if books.ending or books.phase == "approach":
        return None
    if books.phase == "declare":
        return next(undeclared(books), None)
    slot = next_slot(books)
    return slot and books.crew[slot.who]


def actor(books: Books, name: str | None) -> Person:
    person = books.person(name, "who") if name else whose_turn(books)
    if person is None:
        raise ArbitroError("who", Text("exo.bad.who"))
    if person.in_lifeboat:
        refuse("EX-34", Text("exo.no.in_lifeboat", who=person.name))
    if not person.standing:
        refuse("EX-33", Text("exo.no.down", who=person.name))
    return person


def require_phase(books: Books, *phases: str) -> None:
    if books.phase not in phases:
        refuse("EX-10" if books.phase == "extended" else "EX-8", Text(f"exo.no.phase.{books.phase}"))


def require_post(books: Books, person: Person, post: str) -> None:
    ship = books.ships[person.ship]
    if not ship.has_post(post):
        refuse("EX-18", Text("exo.no.post_gone", ship=ship.name, post=named(post)))
    if person.post != post:
        refuse("EX-18", Text("exo.no.not_at_post", who=person.name, post=named(post)))
    require_own_ship(books, person)


def require_own_ship(books: Books, person: Person) -> None:
    if person.side != books.ships[person.ship].side:
        refuse("EX-18", Text("exo.no.not_their_ship", who=person.name, ship=person.ship))


def _require_allowed(books: Books, person: Person, plan: Plan, deeds: Sequence[str]) -> None:
    """Checks all that a character does in a turn, as a whole."""
    if len(deeds) > MOST_ACTIONS:
        refuse("EX-9", Text("exo.no.more_actions", who=person.name, most=MOST_ACTIONS))
    if (plan.defensive or plan.offensive) and any(deed != "position" for deed in deeds):
        refuse("EX-12", Text("exo.no.stance_only", who=person.name))
    if len(deeds) > 1 and not plan.gm_allows:
        if extended := next((deed for deed in deeds if deed in EXTENDED), None):
            refuse("EX-10", Text("exo.no.extended_alone", deed=deed_name(extended)))
        for combination in books.state.forbidden:
            if len(combination) > 1 and all(deeds.count(deed) >= combination.count(deed) for deed in combination):
                refuse("EX-9", Text("exo.no.forbidden", deeds=[deed_name(deed) for deed in combination]))
    if books.phase != "approach" and deeds.count("scan") > 1:
        refuse("EX-24", Text("exo.no.one_scan"))


def require_unbanned(books: Books, person: Person, deed: str) -> None:
    for condition in books.conditions(books.ships[person.ship]):
        if deed in condition.bans:
            refuse("EX-7", Text("exo.no.banned", condition=condition.title, deed=deed_name(deed)))


def begin(books: Books, action: Begin) -> None:
    require_phase(books, "approach")
    books.phase, books.plans = "declare", {}
    books.say("EX-8", Text("exo.turn.begins", turn=books.turn))


def declare(books: Books, action: Declare) -> None:
    require_phase(books, "declare")
    person = actor(books, action.who)
    if person.name in books.plans:
        refuse("EX-8", Text("exo.no.declared", who=person.name))
    if (first := whose_turn(books)) and first is not person:
        if person.ship in _ships_away(books):
            refuse("EX-4", Text("exo.no.ship_out", ship=person.ship))
        refuse("EX-8", Text("exo.no.declares_later", who=person.name, first=first.name))
    stance = flying.take_stance(action.defensive, action.offensive)
    if stance.taken:
        require_post(books, person, "pilot")
        if grounded := books.grounded(books.ships[person.ship]):
            refuse("EX-12", Text("exo.no.stance", why=grounded.text))
    deeds = tuple(sorted(action.actions or ("position",) * stance.taken, key=EXTENDED.__contains__))
    for at, deed in enumerate(deeds):
        require_unbanned(books, person, deed)
        if deed in POST_FOR and "move" not in deeds[:at]:
            require_post(books, person, POST_FOR[deed])
    books.update(books.plan(person), pending=deeds, actions=len(deeds), gm_allows=action.gm_allows, **stance._asdict())
    _require_allowed(books, person, books.plans[person.name], deeds)
    if books.table.telling:
        _tell_declaration(books, person, deeds, stance)


def _tell_declaration(books: Books, person: Person, deeds: Sequence[str], stance: flying.Stance) -> None:
    who, initiative = person.name, books.initiative(person)
    if deeds:
        books.say("EX-8", Text("exo.turn.declares", who=who, initiative=initiative, deeds=[*map(deed_name, deeds)]))
    else:
        books.say("EX-8", Text("exo.turn.declares_nothing", who=[who], count=1))
    if stance.taken:
        books.say("EX-12", Text("exo.turn.stance", who=who, stance=stance.text))
    if len(deeds) > 1:
        gd_points = books.tables.look_up(books.table, "check", "gd_points")
        points = flying.combined_actions(gd_points, person.coordination, len(deeds)).points
        books.say("EX-9", Text("exo.turn.combined", actions=len(deeds), points=points))
    if any(deed in EXTENDED for deed in deeds):
        books.say("EX-10", Text("exo.turn.extended"))


def pass_(books: Books, action: Pass) -> None:
    """Whoever is next does nothing; or everyone up to `until`; or everyone who is left."""
    require_phase(books, "declare", "act", "extended")
    declaring = books.phase == "declare"
    slots = [] if declaring else agenda(books)
    queue = [person.name for person in undeclared(books)] if declaring else [slot.who for slot in slots]
    if not queue:
        refuse("EX-8", Text("exo.no.nobody_waiting"))
    if action.who and (who := actor(books, action.who).name) != queue[0]:
        refuse("EX-8", Text("exo.no.not_next", who=who, first=queue[0]))
    count = len(queue) if action.everyone else 1
    if action.until:
        if (until := books.person(action.until, "until").name) not in queue[1:] or until == queue[0]:
            refuse("EX-8", Text("exo.no.not_waiting", who=until))
        count = queue.index(until)
    if declaring:
        books.plans |= {name: books.plan(books.crew[name]) for name in queue[:count]}
        books.say("EX-8", Text("exo.turn.declares_nothing", who=queue[:count], count=count))
    for slot in slots[:count]:
        plan = books.plans[slot.who]
        books.update(plan, pending=_without(plan.pending, slot.deed), moment=_next_moment(plan))
        books.say("EX-8", Text("exo.turn.passes", who=slot.who, deed=deed_name(slot.deed)))


def delay(books: Books, action: Delay) -> None:
    require_phase(books, "act")
    person, slots = actor(books, action.who), [slot for slot in agenda(books) if not slot.extended]
    own = next((slot for slot in slots if slot.who == person.name), None)
    if own is None:
        refuse("EX-8", Text("exo.no.nothing_to_delay", who=person.name))
    moment = action.to
    if moment is None:
        after = books.person(action.after, "after").name if action.after else None
        later = [slot for slot in slots if slot > own and slot.who != person.name and after in (None, slot.who)]
        moment = later[0].moment - 1 if later else own.moment
    if not LATEST_MOMENT <= moment < own.moment:
        refuse("EX-8", Text("exo.no.not_later", who=person.name, moment=own.moment))
    books.update(books.plans[person.name], moment=moment)
    books.say("EX-8", Text("exo.turn.delays", who=person.name, moment=moment))


def require_moment(books: Books, person: Person, deed: str) -> None:
    """A character may act once nobody is waiting ahead of them."""
    if books.phase == "approach" and deed in _BEFORE:
        return
    require_phase(books, "act", *(("extended",) if deed in EXTENDED else ()))
    own = _slot(books, person, deed, books.plan(person).moment)
    first = next_slot(books) or own
    if own.extended and not first.extended:
        refuse("EX-10", Text("exo.no.instants_first", first=first.who))
    if first[:4] < own[:4]:
        refuse("EX-8", Text("exo.no.not_next", who=person.name, first=first.who))


def spend_action(books: Books, person: Person, deed: str, *, forced: bool = False) -> None:
    """Counts an action. One that is `forced` by another's comes outside the character's own moments."""
    plan = books.plan(person)
    if books.phase == "approach":
        books.update(plan, done=(*plan.done, deed) if deed == "scan" else plan.done)
        return
    declared = deed in plan.pending
    if not declared:
        _require_allowed(books, person, plan, (*plan.done, *plan.pending, deed))
        if plan.actions:
            books.say("EX-9", Text("exo.turn.undeclared", who=person.name, deed=deed_name(deed)))
    took_a_moment = not forced or plan.pending[:1] == (deed,)
    books.update(
        plan,
        pending=_without(plan.pending, deed),
        done=(*plan.done, deed),
        actions=plan.actions + (not declared),
        moment=_next_moment(plan) if took_a_moment else plan.moment,
    )
    if deed in EXTENDED:
        books.phase = "extended"


def absorbed(books: Books, person: Person) -> bool:
    """Whether an extended action leaves the character no attention for anything else."""
    plan = books.plans.get(person.name)
    return plan is not None and not plan.gm_allows and any(deed in EXTENDED for deed in (*plan.pending, *plan.done))


def _without(deeds: tuple[str, ...], deed: str) -> tuple[str, ...]:
    at = deeds.index(deed) if deed in deeds else len(deeds)
    return deeds[:at] + deeds[at + 1 :]
