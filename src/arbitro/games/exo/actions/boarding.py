"""Getting aboard another ship: alongside, by a lock, or through a crash (EX-14, EX-16, EX-17)."""

from typing import Any

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.exo.actions.crew import relocate
from arbitro.games.exo.actions.forms import AtShip, Boarding, BoardShip, Deed
from arbitro.games.exo.rules.checks import Modifier
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.rules.positions import flyable, join
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import ShipPlace, named
from arbitro.inputs import pick


def board(draft: Draft, boarder: Person, action: BoardShip) -> dict[str, Any]:
    ship = draft.ships[boarder.ship]
    target = draft.enemy_alongside(ship, action.target, "EX-16")
    target.require_place(ShipPlace(action.location), "location")
    if not boarder.suit:
        refuse("EX-16", Text("exo.no.suit", who=boarder.name))
    if boarder.inside and boarder.at.location not in (*ship.airlocks, *ship.breached):
        refuse(
            "EX-16", Text("exo.no.airlock", who=boarder.name, airlocks=[*map(named, ship.airlocks)] or named("nothing"))
        )
    if action.by == "tractor" and not boarder.tractor:
        refuse("EX-16", Text("exo.no.tractor", who=boarder.name))
    leap = Modifier("EX-16", Text("exo.why.leap"), int(action.by == "jump"))
    skill = "zero_g" if action.by == "jump" else "support_weapons"
    if draft.fails("EX-16", boarder, skill, leap, draft.helpers(boarder, "board"), action.gm):
        return {"success": False}
    outside = target.armour_left > 0 and action.location not in target.breached and boarder.side != target.side
    relocate(draft, boarder, target, ShipPlace(action.location), on_hull=draft.turn if outside else 0)
    text = "exo.board.on_hull" if outside else "exo.board.inside"
    draft.announce("EX-16", Text(text, who=boarder.name, ship=target.name, location=named(action.location)))
    return {"success": True}


def breach(draft: Draft, boarder: Person, action: Deed) -> None:
    ship, location = draft.ships[boarder.ship], boarder.at.location
    if not boarder.on_hull:
        refuse("EX-16", Text("exo.no.not_on_hull", who=boarder.name))
    if boarder.on_hull >= draft.turn and ship.armour_left:
        refuse("EX-16", Text("exo.no.breach_early"))
    draft.update(ship, breached=tuple(dict.fromkeys((*ship.breached, location))))
    draft.announce("EX-16", Text("exo.board.breach", who=boarder.name, ship=ship.name))
    for person in list(draft.crew.values()):
        if person.on_hull and (person.ship, person.at.location) == (ship.name, location):
            draft.update(person, on_hull=0)
            draft.say("EX-16", Text("exo.board.inside", who=person.name, ship=ship.name, location=named(location)))


def helpless(draft: Draft, ship: Ship) -> bool:
    return ship.stopped_until >= draft.turn or not draft.at_post(ship, "pilot") or not draft.manoeuvre(ship)


def dock(draft: Draft, pilot: Person, action: Boarding) -> dict[str, Any]:
    ship = flyable(draft, pilot)
    target = draft.enemy_alongside(ship, action.target, "EX-17")
    pair = draft.pair(ship, target)
    target.require_place(ShipPlace(action.location), "location")
    if not ship.boarding_lock:
        refuse("EX-17", Text("exo.no.boarding_lock", ship=ship.name))
    if not helpless(draft, target):
        refuse("EX-17", Text("exo.no.still_flying", ship=target.name))
    if pair.passage and pair.passage.by == "dock":
        refuse("EX-17", Text("exo.no.docked"))
    if draft.fails("EX-17", pilot, "pilot", Modifier("EX-17", Text("exo.why.docking"), 1), action.gm):
        return {"success": False}
    ends = {ship.name: next(iter(ship.airlocks), "structure"), target.name: action.location}
    # Cutting takes the whole of the next turn.
    opens = draft.turn + 2 if target.armour_left else draft.turn
    way_across = join(draft, ends, opens, "dock")
    draft.announce("EX-17", Text("exo.board.docked", ship=ship.name, target=target.name))
    draft.say("EX-17", Text("exo.board.cutting", turn=opens) if target.armour_left else way_across)
    return {"success": True}


def cross(draft: Draft, person: Person, action: AtShip) -> None:
    ship = draft.ships[person.ship]
    # A wreck or a prize is out of the fight, but can still be left or entered.
    joined = {pair.other(ship.name): pair for pair in draft.pairs.values() if pair.passage and ship.name in pair.ships}
    if not joined:
        refuse("EX-17", Text("exo.no.passage", ship=ship.name))
    if action.target is None and len(joined) > 1:
        raise ArbitroError("target", Text("exo.bad.which", known=list(joined)))
    pair = pick(action.target or next(iter(joined)), joined, "target", partial=True)
    assert pair.passage is not None
    target, rule = draft.ships[pair.other(ship.name)], "EX-17" if pair.passage.by == "dock" else "EX-14"
    ends = dict(zip(pair.ships, pair.passage.locations, strict=True))
    if pair.passage.opens > draft.turn:
        refuse(rule, Text("exo.board.cutting", turn=pair.passage.opens))
    if person.at.location != ends[ship.name]:
        refuse(rule, Text("exo.no.not_at_passage", who=person.name, location=named(ends[ship.name])))
    entry = ends[target.name] if target.points[ends[target.name]] else "structure"
    relocate(draft, person, target, ShipPlace(entry))
    draft.announce(rule, Text("exo.board.inside", who=person.name, ship=target.name, location=named(entry)))
