"""What all of a pilot's actions share: who can fly, a pair's position, and the ways out (EX-4, EX-5, EX-7, EX-11)."""

from collections.abc import Mapping

from arbitro.core import Text, refuse
from arbitro.games.exo.rules import flying, order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.encounter import Passage, pair_of
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import named, situation


def flyable(draft: Draft, pilot: Person) -> Ship:
    ship = draft.ships[pilot.ship]
    if grounded := draft.grounded(ship):
        refuse(*grounded)
    return ship


def able_pilot(draft: Draft, ship: Ship) -> Person | None:
    """The pilot, if they and their ship can roll."""
    pilot = draft.at_post(ship, "pilot")
    if pilot is None or draft.grounded(ship) or order.absorbed(draft, pilot) or not draft.skill(pilot, "pilot"):
        return None
    return pilot


def set_advantage(draft: Draft, ship: Ship, rival: Ship, advantage: int) -> None:
    pair = draft.pair(ship, rival)
    draft.update(pair, advantage=advantage * pair.sign(ship.name))
    own, theirs = named(situation(advantage)), named(situation(-advantage))
    draft.say("EX-5", Text("exo.position.situation", ship=ship.name, own=own, rival=rival.name, theirs=theirs))


def set_distance(draft: Draft, ship: Ship, rival: Ship, distance: str) -> None:
    pair = draft.pair(ship, rival)
    draft.update(pair, distance=distance)
    draft.moved = (*draft.moved, pair.ships)
    if distance == "very_long":
        draft.announce("EX-4", Text("exo.position.contact_lost", ship=ship.name, rival=rival.name))
    else:
        draft.say("EX-4", Text("exo.position.distance", ship=ship.name, rival=rival.name, distance=named(distance)))


def footing(draft: Draft, ship: Ship, rival: Ship) -> flying.Footing:
    pair, to_go = draft.pair(ship, rival), [way.levels_to_go(ship.progress) for way in draft.conditions(ship)]
    return flying.Footing(pair.distance, pair.advantage_of(ship.name), tuple(to_go))


def shift(draft: Draft, ship: Ship, rival: Ship, before: flying.Footing, after: flying.Footing) -> None:
    """A ship spends one level."""
    if after == before:
        draft.say("EX-11", Text("exo.position.stays", ship=ship.name))
    if after.distance != before.distance:
        set_distance(draft, ship, rival, after.distance)
    if after.advantage != before.advantage:
        set_advantage(draft, ship, rival, after.advantage)
    for way, was, to_go in zip(draft.conditions(ship), before.to_go, after.to_go, strict=True):
        if to_go != was:
            advance(draft, ship, way, way.levels - to_go)


def advance(draft: Draft, ship: Ship, way: Condition, done: int) -> None:
    """A ship has now made so many levels or jumps towards a way out."""
    needed = way.jumps or way.levels
    draft.update(ship, progress={**ship.progress, way.name: min(done, needed)})
    draft.say("EX-7", Text("exo.way.nearer", ship=ship.name, condition=way.title, done=done, needed=needed))
    if way.is_left(max(0, needed - done)):
        get_clear(draft, ship, way)
    elif done >= needed:
        draft.announce("EX-7", Text("exo.way.reached", ship=ship.name))


def get_clear(draft: Draft, ship: Ship, condition: Condition) -> None:
    draft.update(ship, clear_of=(*ship.clear_of, condition.name))
    text = "exo.way.entered" if condition.atmosphere else "exo.way.clear"
    draft.announce("EX-7", Text(text, ship=ship.name, condition=condition.title))
    for enemy in draft.contacts(ship):
        if condition.shakes_off(enemy.atmospheric):
            set_distance(draft, ship, enemy, "very_long")


def join(draft: Draft, ends: Mapping[str, str], opens: int, by: str) -> Text:
    """Makes a passage between a location in each of two ships, and tells where it leads."""
    pair = pair_of(draft.pairs, *ends)
    passage = Passage(locations=(ends[pair.ships[0]], ends[pair.ships[1]]), opens=opens, by=by)
    draft.update(pair, passage=passage)
    return passage.text(pair)
