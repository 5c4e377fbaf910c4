"""Moving about the ship, helping, and the results that the GM enters (EX-19 to EX-22, EX-34)."""

from typing import Any

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.exo.actions.engineering import REPAIR_SKILLS
from arbitro.games.exo.actions.forms import Attempt, Brawl, GiveOrders, Heal, Help, MoveAboard, Psi, Synergic
from arbitro.games.exo.rules.checks import GRADE, Modifier, check_result
from arbitro.games.exo.rules.damage import wound
from arbitro.games.exo.rules.draft import Draft, Skills
from arbitro.games.exo.state.people import Person, Readied
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import ShipPlace, deed_name, named

_MOST_HELPERS = 3
# The actions that can be helped, and the skill that a helper rolls unless the GM names another.
HELPED_WITH = {
    "move": ("run", "jump"),
    "lifeboat": ("run", "jump"),
    "board": ("zero_g", "support_weapons"),
    "seal": ("auxiliary_operator",),
    "power": ("drives_operator",),
    "command": ("command",),
    "heal": ("medicine",),
    "repair": (),
    "check": (),
}


def destination(ship: Ship, action: MoveAboard) -> ShipPlace:
    if (action.to is None) == (action.post is None):
        raise ArbitroError("to", Text("exo.bad.one_of", fields=["to", "post"]))
    if action.post and not ship.has_post(action.post):
        refuse("EX-18", Text("exo.no.post_gone", ship=ship.name, post=named(action.post)))
    place = action.to or ship.posts[str(action.post)]
    assert place is not None
    ship.require_place(place, "to")
    return place


def is_free_move(draft: Draft, person: Person, action: MoveAboard) -> bool:
    """Half a move is free, once a turn. Without a deck plan, that is a move within one location."""
    short = (
        destination(draft.ships[person.ship], action).location == person.at.location
        if action.short is None
        else action.short
    )
    if action.short and draft.plan(person).stepped:
        refuse("EX-19", Text("exo.no.stepped", who=person.name))
    return short and not draft.plan(person).stepped


def move(draft: Draft, person: Person, action: MoveAboard, *, free: bool = False) -> dict[str, Any]:
    ship = draft.ships[person.ship]
    place = destination(ship, action)
    if (place, action.post) == (person.at, person.post):
        refuse("EX-19", Text("exo.no.already_there", who=person.name))
    if place.location != person.at.location and not action.gm_allows:
        for location in (person.at.location, place.location):
            if location in ship.sealed:
                refuse("EX-23", Text("exo.no.sealed", area=named(location)))
    holders = [
        each for each in draft.aboard(ship) if each.post == action.post and action.post not in (None, "quarters")
    ]
    if holders and holders[0].standing:
        refuse("EX-18", Text("exo.no.post_held", post=named(str(action.post)), who=holders[0].name))
    if free:
        draft.update(draft.plan(person), stepped=draft.phase != "approach")
    elif not gets_through(draft, person, action, "move"):
        return {"success": False}
    for holder in holders:
        draft.update(holder, post=None)
    relocate(draft, person, ship, place, post=action.post)
    draft.announce("EX-19", Text("exo.move.steps" if free else "exo.move.goes", who=person.name, place=place.text))
    if action.post:
        draft.say("EX-18", Text("exo.move.post", who=person.name, post=named(action.post)))
    return {"success": True}


def relocate(draft: Draft, person: Person, ship: Ship, place: ShipPlace, **changes: Any) -> None:
    """Leaving a place gives up its post, and what was being readied or repaired there."""
    stays = (ship.name, place.location) == (person.ship, person.at.location)
    given_up = {"post": None, "readied": None, "job": person.job if stays else None}
    draft.update(person, ship=ship.name, at=place, **given_up | changes)


def gets_through(draft: Draft, person: Person, action: Synergic, deed: str) -> bool:
    """Crossing a ship whose structure is damaged takes a check."""
    ship = draft.ships[person.ship]
    left, whole = ship.left["structure"], ship.points["structure"]
    if left == whole:
        return True
    wreckage = Modifier(
        "EX-19", Text("exo.why.structure", left=left, points=whole), 2 if left <= 1 else int(2 * left <= whole)
    )
    modifiers = wreckage, _synergy(draft, action, "move"), draft.helpers(person, deed), action.gm
    verdict = draft.roll(person, ("run", "jump"), *modifiers)
    if not verdict.success:
        draft.announce("EX-19", Text("exo.move.stuck", who=person.name))
    return verdict.success


def _synergy(draft: Draft, action: Synergic, entry: str) -> Modifier:
    points = draft.look_up("synergy", entry) if action.synergy is None else action.synergy
    return Modifier("EX-19", Text("exo.why.synergy"), points=points)


def free_seats(draft: Draft, ship: Ship) -> int:
    return ship.lifeboat_seats - sum(each.in_lifeboat and each.ship == ship.name for each in draft.crew.values())


def lifeboat(draft: Draft, person: Person, action: Synergic) -> dict[str, Any]:
    ship = draft.ships[person.ship]
    if free_seats(draft, ship) <= 0:
        refuse("EX-34", Text("exo.no.lifeboat", ship=ship.name))
    if not gets_through(draft, person, action, "lifeboat"):
        return {"success": False}
    relocate(draft, person, ship, person.at, in_lifeboat=True, job=None)
    draft.announce("EX-34", Text("exo.move.lifeboat", who=person.name))
    return {"success": True}


def _help_given(draft: Draft, helper: Person, skills: Skills, *modifiers: Modifier) -> int:
    gd: int = draft.look_up("help", draft.roll(helper, skills, *modifiers, needs=GRADE).grade.word)
    return gd


def help_(draft: Draft, helper: Person, action: Help) -> dict[str, Any]:
    helped = draft.person(action.target, "target")
    pending = draft.plan(helped).pending if helped.standing and helped.name != helper.name else ()
    if not pending:
        refuse("EX-8", Text("exo.no.help_late", who=helped.name))
    deed = next((deed for deed in pending if deed in HELPED_WITH), None)
    if deed is None:
        refuse(
            "EX-21" if pending[0] in ("scan", "navigate") else "EX-20",
            Text("exo.no.unhelpable", deed=deed_name(pending[0])),
        )
    _require_together(helper, helped, "EX-20")
    helpers = [aid.by for aid in draft.aids if (aid.to, aid.deed) == (helped.name, deed)]
    if helper.name in helpers:
        refuse("EX-20", Text("exo.no.helps_already", who=helper.name, helped=helped.name))
    if len(helpers) >= _MOST_HELPERS:
        refuse("EX-20", Text("exo.no.helpers", who=helped.name))
    usual = REPAIR_SKILLS[helped.at.location] if deed == "repair" else HELPED_WITH[deed]
    if not (action.skill or usual):
        raise ArbitroError("skill", Text("rulings.missing"))
    gd = _help_given(draft, helper, action.skill or usual, action.gm)
    draft.give_help(helper, helped.name, deed, gd, draft.turn)
    draft.announce(
        "EX-20", Text("exo.help.given", who=helper.name, helped=helped.name, deed=deed_name(deed), gd=f"{gd:+}")
    )
    return {"help": gd}


def _informed(draft: Draft, officer: Person, deed: str) -> bool:
    """The first of the officer's two turns goes on gathering information."""
    ready = officer.readied
    informed = ready is not None and (ready.deed, ready.turn) == (deed, draft.turn - 1)
    draft.update(officer, readied=None if informed else Readied(deed=deed, turn=draft.turn))
    if not informed:
        draft.say("EX-21", Text("exo.help.gathers", who=officer.name))
    return informed


def _advise(draft: Draft, officer: Person, gd: int, gunner: Person | None) -> dict[str, Any]:
    # The check comes at the end of the turn, so the help is for the next one.
    to, deed = (gunner.name, "fire") if gunner else (officer.ship, "position")
    draft.give_help(officer, to, deed, gd, draft.turn + 1)
    draft.announce("EX-21", Text("exo.help.advised", who=officer.name, helped=to, deed=deed_name(deed), gd=f"{gd:+}"))
    return {"help": gd}


def command(draft: Draft, captain: Person, action: GiveOrders) -> dict[str, Any] | None:
    gunner = draft.person(action.gunner, "gunner") if action.gunner else None
    if gunner and (gunner.ship != captain.ship or gunner.name == captain.name):
        refuse("EX-21", Text("exo.no.not_a_gunner", who=gunner.name))
    if not _informed(draft, captain, "command"):
        return None
    gd = _help_given(draft, captain, "command", draft.helpers(captain, "command"), action.gm)
    return _advise(draft, captain, gd, gunner)


def navigate(draft: Draft, navigator: Person, action: Synergic) -> dict[str, Any] | None:
    if not _informed(draft, navigator, "navigate"):
        return None
    gd = _help_given(draft, navigator, "tactics", _synergy(draft, action, "navigate"), action.gm)
    return _advise(draft, navigator, gd, None)


def _require_together(person: Person, other: Person, rule: str) -> None:
    if (person.ship, person.at.location) != (other.ship, other.at.location) or not other.inside:
        refuse(rule, Text("exo.no.apart", who=person.name, other=other.name))


def _mend(draft: Draft, patient: Person, points: int) -> None:
    wounds = max(0, patient.wounds - points)
    draft.update(patient, wounds=wounds, hurt=patient.hurt if wounds else ())
    healed, left = patient.wounds - wounds, patient.hit_points - wounds
    draft.announce("EX-22", Text("exo.gm.healed", who=patient.name, count=healed, left=left, points=patient.hit_points))


def heal(draft: Draft, healer: Person, action: Heal) -> None:
    patient = draft.person(action.target, "target")
    _require_together(healer, patient, "EX-22")
    draft.say("EX-22", Text("exo.gm.heals", who=healer.name, patient=patient.name))
    if (helped := draft.helpers(healer, "heal")).gd:
        draft.say("EX-20", Text("exo.check.modifier", who=healer.name, modifier=helped.text))
    _mend(draft, patient, action.points)


def psi(draft: Draft, psychic: Person, action: Psi) -> None:
    if action.target is None and (action.damage or action.points):
        raise ArbitroError("target", Text("rulings.missing"))
    target = draft.person(action.target, "target") if action.target else psychic
    if not action.gm_allows:
        _require_together(psychic, target, "EX-22")
    draft.say("EX-22", Text("exo.gm.psi", who=psychic.name, target=target.name))
    _tell_note(draft, action.note)
    if action.damage:
        wound(draft, target, action.damage, [], "EX-22")
    if action.points:
        _mend(draft, draft.crew[target.name], action.points)


def fight(draft: Draft, fighter: Person, action: Brawl) -> None:
    target = draft.person(action.target, "target")
    if target.ship != fighter.ship or target.in_lifeboat or target.inside != fighter.inside:
        refuse("EX-22", Text("exo.no.other_ship", who=fighter.name, other=target.name))
    draft.say("EX-22", Text("exo.gm.fights", who=fighter.name, target=target.name))
    _tell_note(draft, action.note)
    wound(draft, target, action.damage, [action.body] if action.body else [], "EX-22")


def attempt(draft: Draft, person: Person, action: Attempt) -> dict[str, Any]:
    """Any other check that the GM calls for."""
    _tell_note(draft, action.note)
    verdict = draft.roll(person, action.skill, draft.helpers(person, "check"), action.gm, needs=GRADE)
    draft.table.headline(Text("exo.news.grade", who=person.name, grade=named(verdict.grade.word)))
    return check_result(verdict)


def _tell_note(draft: Draft, note: str | None) -> None:
    if note:
        draft.say("EX-22", Text("exo.gm.note", note=note))
