"""What moves the turn along, from the declarations to the end of the encounter (EX-4, EX-8 to EX-10, EX-34)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from arbitro.chance import Table
from arbitro.core import Illegal, Step, Text, refuse
from arbitro.engine import Phase, Turn, given
from arbitro.games.exo.actions.crew import free_seats
from arbitro.games.exo.actions.electronics import look_around
from arbitro.games.exo.actions.engineering import hold_power
from arbitro.games.exo.actions.forms import Declaration, Declare, Delay, End, ExoAction, Pass
from arbitro.games.exo.actions.summaries import intent
from arbitro.games.exo.rules import flying, order
from arbitro.games.exo.rules.damage import lose_point
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import LATEST_MOMENT, Encounter, Plan
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import EXTENDED, deed_name, named
from arbitro.inputs import pick

_ENDINGS = {"boarded": "boarding", "surrendered": "surrender", "gone": "escape"}


def _out_of_phase(table: Table, state: Encounter, action: str) -> Encounter:
    require_going_on(state.ending)
    order.wrong_phase(state.phase)


def require_going_on(ending: str | None) -> None:
    if ending:
        refuse("EX-4", Text("exo.no.over"))


def who_acts(draft: Draft) -> str | None:
    person = order.whose_turn(draft)
    return person.name if person else None


# The approach comes once, before the first turn. The extended actions begin when somebody takes one.
TURN = Turn[Encounter](
    phases=(Phase("approach"), Phase("declare"), Phase("act"), Phase("extended")),
    field="phase",
    who_acts=lambda state: who_acts(Draft(state)),
    is_over=lambda state: state.ending is not None,
    out_of_phase=_out_of_phase,
)


def begin(draft: Draft, action: ExoAction) -> None:
    draft.summarise(Text("exo.deed.begin"))
    draft.phase, draft.plans = "declare", {}
    draft.say("EX-8", Text("exo.turn.begins", turn=draft.turn))


def declare(draft: Draft, action: Declare) -> None:
    person = order.actor(draft, action.who)
    if person.name in draft.plans:
        refuse("EX-8", Text("exo.no.declared", who=person.name))
    if action.who and (first := order.whose_turn(draft)) and first is not person:
        if person.ship in order.ships_away(draft):
            refuse("EX-4", Text("exo.no.ship_out", ship=person.ship))
        refuse("EX-8", Text("exo.no.declares_later", who=person.name, first=first.name))
    make_plan(draft, person, action)
    draft.summarise(Text("exo.did.declares", who=person.name, what=intent(action)))


def last_declaration(draft: Draft, person: Person) -> Declaration | None:
    plan = next((each for each in draft.last_plans if each.who == person.name), None)
    if plan is None or plan.declared is None:
        return None
    return Declaration(actions=plan.declared, **given(plan, "defensive", "offensive", "gm_allows"))


def repeat(draft: Draft, action: Pass) -> None:
    """Whoever is next declares the same as last turn, or several do. It stops at the first who cannot."""
    people, repeated = order.undeclared(draft), list[str]()
    for person in people[: _how_many(draft, action, [each.name for each in people])]:
        if not _is_meant(draft, action, person.name):
            continue
        plans = {**draft.plans}
        try:
            last = last_declaration(draft, person) or refuse("EX-8", Text("exo.no.last_turn", who=person.name))
            make_plan(draft, person, last)
        except Illegal as refusal:
            if not repeated:
                raise
            draft.plans = plans
            draft.say(*refusal.answer.steps[0])
            draft.announce("EX-8", Text("exo.turn.declares_anew", who=person.name))
            break
        repeated.append(person.name)
    draft.summarise(Text("exo.did.repeats", who=repeated))


def make_plan(draft: Draft, person: Person, action: Declaration) -> None:
    """The declaration of someone whose turn to declare has come."""
    stance = flying.take_stance(action.defensive, action.offensive)
    if stance.taken:
        order.require_post(draft, person, "pilot")
        if grounded := draft.grounded(draft.ships[person.ship]):
            refuse("EX-12", Text("exo.no.stance", why=grounded.text))
    deeds = tuple(sorted(action.actions or ("position",) * stance.taken, key=EXTENDED.__contains__))
    for at, deed in enumerate(deeds):
        order.require_unbanned(draft, person, deed)
        if deed in order.POST_FOR and "move" not in deeds[:at]:
            order.require_post(draft, person, order.POST_FOR[deed])
    draft.plans[person.name] = _plan(person.name, draft.initiative(person), deeds, stance, action.gm_allows)
    order.require_allowed(draft, person, draft.plans[person.name], deeds)
    draft.table.tell(_declaration(draft, person, deeds, stance))


# A simulated crew makes the same few plans thousands of times.
@lru_cache(maxsize=1024)
def _plan(who: str, moment: int, deeds: tuple[str, ...], stance: flying.Stance, gm_allows: bool) -> Plan:
    declared = {"declared": deeds, "pending": deeds, "actions": len(deeds), "gm_allows": gm_allows}
    return Plan(who=who, moment=moment).model_copy(update=declared | stance._asdict())


def _declaration(draft: Draft, person: Person, deeds: Sequence[str], stance: flying.Stance) -> Iterator[Step]:
    who, initiative = person.name, draft.initiative(person)
    if deeds:
        yield Step("EX-8", Text("exo.turn.declares", who=who, initiative=initiative, deeds=[*map(deed_name, deeds)]))
    else:
        yield Step("EX-8", Text("exo.turn.declares_nothing", who=[who], count=1))
    if stance.taken:
        yield Step("EX-12", Text("exo.turn.stance", who=who, stance=stance.text))
    if len(deeds) > 1:
        points = flying.combined_actions(draft.table, draft.tables, person.coordination, len(deeds)).points
        yield Step("EX-9", Text("exo.turn.combined", actions=len(deeds), points=points))
    if any(deed in EXTENDED for deed in deeds):
        yield Step("EX-10", Text("exo.turn.extended"))


def _is_meant(draft: Draft, action: Pass, who: str) -> bool:
    """What is said for several characters leaves out those who decide for themselves."""
    return not ((action.everyone or action.until) and draft.runs_itself(draft.crew[who]))


def _how_many(draft: Draft, action: Pass, queue: Sequence[str]) -> int:
    """Whoever is next; or everyone up to `until`; or everyone who is left."""
    if not queue:
        refuse("EX-8", Text("exo.no.nobody_waiting"))
    if action.who and (who := order.actor(draft, action.who).name) != queue[0]:
        refuse("EX-8", Text("exo.no.not_next", who=who, first=queue[0]))
    if not action.until:
        return len(queue) if action.everyone else 1
    if (until := draft.person(action.until, "until").name) not in queue[1:] or until == queue[0]:
        refuse("EX-8", Text("exo.no.not_waiting", who=until))
    return queue.index(until)


def pass_(draft: Draft, action: Pass) -> None:
    """Declares nothing, or lets declared actions go."""
    declaring = draft.phase == "declare"
    slots = [] if declaring else order.agenda(draft)
    queue = [person.name for person in order.undeclared(draft)] if declaring else [slot.who for slot in slots]
    count = _how_many(draft, action, queue)
    names = [name for name in queue[:count] if _is_meant(draft, action, name)]
    draft.summarise(Text("exo.did.deed", who=list(dict.fromkeys(names)), what=deed_name("pass")))
    if declaring and names:
        for name in names:
            draft.update(draft.plan(draft.crew[name]), declared=())
        draft.say("EX-8", Text("exo.turn.declares_nothing", who=names, count=len(names)))
    for slot in [each for each in slots[:count] if each.who in names]:
        plan = draft.plans[slot.who]
        draft.plans[slot.who] = draft.table.work_out(_let_go, plan, slot.deed)
        draft.say("EX-8", Text("exo.turn.passes", who=slot.who, deed=deed_name(slot.deed)))


def _let_go(plan: Plan, deed: str) -> Plan:
    return plan.model_copy(update={"pending": order.without(plan.pending, deed), "moment": order.next_moment(plan)})


def delay(draft: Draft, action: Delay) -> None:
    person, slots = order.actor(draft, action.who), [slot for slot in order.agenda(draft) if not slot.extended]
    own = next((slot for slot in slots if slot.who == person.name), None)
    if own is None:
        refuse("EX-8", Text("exo.no.nothing_to_delay", who=person.name))
    moment = action.to
    if moment is None:
        after = draft.person(action.after, "after").name if action.after else None
        later = [slot for slot in slots if slot > own and slot.who != person.name and after in (None, slot.who)]
        moment = later[0].moment - 1 if later else own.moment
    if not LATEST_MOMENT <= moment < own.moment:
        refuse("EX-8", Text("exo.no.not_later", who=person.name, moment=own.moment))
    draft.update(draft.plans[person.name], moment=moment)
    draft.say("EX-8", Text("exo.turn.delays", who=person.name, moment=moment))
    draft.summarise(Text("exo.did.deed", who=person.name, what=deed_name("delay")))


def end_turn(draft: Draft, action: ExoAction) -> None:
    if waiting := order.next_slot(draft):
        refuse("EX-8", Text("exo.no.still_waiting", who=waiting.who, deed=deed_name(waiting.deed)))
    draft.summarise(Text("exo.did.end_turn", turn=draft.turn))
    hold_power(draft)
    for ship in list(draft.ships.values()):
        _wear_off(draft, ship)
    for pair in draft.pairs.values():
        if pair.passage and pair.passage.opens == draft.turn + 1:
            draft.announce("EX-17", pair.passage.text(pair))
    if exposed := in_danger(draft):
        draft.announce("EX-34", Text("exo.harm.in_danger", who=[person.name for person in exposed]))
    if not draft.any_contact():
        draft.say("EX-34", Text("exo.harm.only_lifeboats"))
    draft.aids = tuple(aid for aid in draft.aids if aid.until > draft.turn)
    draft.last_plans = tuple(draft.plans.values())
    draft.turn, draft.phase, draft.plans = draft.turn + 1, "declare", {}
    draft.say("EX-8", Text("exo.turn.begins", turn=draft.turn))


def _wear_off(draft: Draft, ship: Ship) -> None:
    if ship.fired or ship.rivals or ship.diving:
        draft.update(ship, fired=(), rivals=(), diving=False)
    if ship.stopped_until == draft.turn:
        draft.announce("EX-15", Text("exo.stop.over", ship=ship.name))
    if spent := [patch for patch in ship.patches if patch.until <= draft.turn]:
        draft.update(ship, patches=tuple(patch for patch in ship.patches if patch.until > draft.turn))
    for patch in spent:
        if draft.ships[ship.name].left[patch.location]:
            draft.announce("EX-25", Text("exo.repair.gives_out", ship=ship.name, location=named(patch.location)))
            lose_point(draft, ship.name, patch.location, patch.kind)


def end(draft: Draft, action: End) -> None:
    """The GM takes a ship out of the encounter, or calls the whole of it off."""
    if action.ship is None:
        draft.summarise(Text("exo.deed.end"))
        draft.ending = _ENDINGS[action.why] if action.why else "called" if draft.any_contact() else ending(draft)
        draft.announce("EX-4", Text("exo.ended", ending=named(draft.ending)))
        return
    ship, why = pick(action.ship, draft.ships, "ship", partial=True), action.why or "gone"
    draft.summarise(Text("exo.did.takes_out", ship=ship.name))
    draft.update(ship, out=why)
    draft.announce("EX-4", Text("exo.ship_out", ship=ship.name, why=named(why)))


def in_danger(draft: Draft) -> list[Person]:
    wrecks = [ship.name for ship in draft.ships.values() if ship.wrecked]
    return (
        [person for person in draft.crew.values() if person.ship in wrecks and not person.in_lifeboat] if wrecks else []
    )


def opened(state: Encounter, table: Table | None = None) -> Draft:
    """The draft of a new or a corrected encounter, with all that follows from how it stands."""
    draft = Draft(state, table)
    draft.moved = tuple(draft.pairs)
    follow_up(draft)
    return draft


def follow_up(draft: Draft) -> None:
    """Brings the draft up to date after an action."""
    for ships in draft.moved:
        pair = draft.pairs[ships]
        if pair.passage and pair.distance != "zero":
            draft.update(pair, passage=None)
            draft.announce("EX-17", Text("exo.passage.lost", a=pair.ships[0], b=pair.ships[1]))
        look_around(draft, pair)
    draft.moved = ()
    if not (draft.ending or draft.any_contact()):
        _wind_up(draft)
    if draft.phase == "declare" and not draft.ending and order.all_declared(draft):
        draft.phase = "act"


def _wind_up(draft: Draft) -> None:
    # The crew of a wreck still get their run for the lifeboats.
    if not any(
        each.standing and each.inside and free_seats(draft, draft.ships[each.ship]) > 0 for each in in_danger(draft)
    ):
        draft.ending = ending(draft)
        draft.announce("EX-4", Text("exo.ended", ending=named(draft.ending)))
        if exposed := in_danger(draft):
            draft.announce("EX-34", Text("exo.harm.in_danger", who=[person.name for person in exposed]))


def ending(draft: Draft) -> str:
    """How it ended: in an escape if enemies are both still flying, or else by what befell the losers."""
    sides = {ship.side for ship in draft.ships.values() if not (ship.wrecked or ship.out)}
    reasons = [ship.out for ship in draft.ships.values() if ship.out]
    return "escape" if len(sides) > 1 else _ENDINGS[min(reasons)] if reasons else "break_up"
