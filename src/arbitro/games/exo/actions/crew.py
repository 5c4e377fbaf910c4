"""Moving about the ship, helping, and the results that the GM enters (EX-19 to EX-22, EX-34)."""

from typing import Any

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.exo.actions.engineering import REPAIR_SKILLS
from arbitro.games.exo.actions.forms import Attempt, Command, Fight, Heal, Help, Move, Psi, Synergic
from arbitro.games.exo.rules.checks import Check, Modifier, check_result
from arbitro.games.exo.rules.damage import wound
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.state.people import Person, Readied
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import Place, deed_name, named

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


def destination(ship: Ship, action: Move) -> Place:
    if (action.to is None) == (action.post is None):
        raise ArbitroError("to", Text("exo.bad.one_of", fields=["to", "post"]))
    if action.post and not ship.has_post(action.post):
        refuse("EX-18", Text("exo.no.post_gone", ship=ship.name, post=named(action.post)))
    place = action.to or ship.posts[str(action.post)]
    assert place is not None
    ship.require_place(place, "to")
    return place


def is_free_move(books: Books, person: Person, action: Move) -> bool:
    """Half a move is free, once a turn. Without a deck plan, that is a move within one location."""
    short = (
        destination(books.ships[person.ship], action).location == person.at.location
        if action.short is None
        else action.short
    )
    if action.short and books.plan(person).stepped:
        refuse("EX-19", Text("exo.no.stepped", who=person.name))
    return short and not books.plan(person).stepped


def move(books: Books, person: Person, action: Move, *, free: bool = False) -> dict[str, Any]:
    ship = books.ships[person.ship]
    place = destination(ship, action)
    if (place, action.post) == (person.at, person.post):
        refuse("EX-19", Text("exo.no.already_there", who=person.name))
    if place.location != person.at.location and not action.gm_allows:
        for location in (person.at.location, place.location):
            if location in ship.sealed:
                refuse("EX-23", Text("exo.no.sealed", area=named(location)))
    holders = [
        each for each in books.aboard(ship) if each.post == action.post and action.post not in (None, "quarters")
    ]
    if holders and holders[0].standing:
        refuse("EX-18", Text("exo.no.post_held", post=named(str(action.post)), who=holders[0].name))
    if free:
        books.update(books.plan(person), stepped=books.phase != "approach")
    elif not gets_through(books, person, action, "move"):
        return {"success": False}
    for holder in holders:
        books.update(holder, post=None)
    relocate(books, person, ship, place, post=action.post)
    books.say("EX-19", Text("exo.move.steps" if free else "exo.move.goes", who=person.name, place=place.text))
    if action.post:
        books.say("EX-18", Text("exo.move.post", who=person.name, post=named(action.post)))
    return {"success": True}


def relocate(books: Books, person: Person, ship: Ship, place: Place, **changes: Any) -> None:
    """Leaving a place gives up its post, and what was being readied or repaired there."""
    stays = (ship.name, place.location) == (person.ship, person.at.location)
    given_up = {"post": None, "readied": None, "job": person.job if stays else None}
    books.update(person, ship=ship.name, at=place, **given_up | changes)


def gets_through(books: Books, person: Person, action: Synergic, deed: str) -> bool:
    """Crossing a ship whose structure is damaged takes a check."""
    ship = books.ships[person.ship]
    left, whole = ship.left["structure"], ship.points["structure"]
    if left == whole:
        return True
    wreckage = Modifier(
        "EX-19", Text("exo.why.structure", left=left, points=whole), 2 if left <= 1 else int(2 * left <= whole)
    )
    modifiers = wreckage, _synergy(books, action, "move"), books.helpers(person, deed), action.gm
    verdict, _ = books.roll(books.prepare(person, ("run", "jump"), *modifiers))
    if not verdict.success:
        books.say("EX-19", Text("exo.move.stuck", who=person.name))
    return verdict.success


def _synergy(books: Books, action: Synergic, entry: str) -> Modifier:
    points = books.tables.look_up(books.table, "synergy", entry) if action.synergy is None else action.synergy
    return Modifier("EX-19", Text("exo.why.synergy"), points=points)


def free_seats(books: Books, ship: Ship) -> int:
    return ship.lifeboat_seats - sum(each.in_lifeboat and each.ship == ship.name for each in books.crew.values())


def lifeboat(books: Books, person: Person, action: Synergic) -> dict[str, Any]:
    ship = books.ships[person.ship]
    if free_seats(books, ship) <= 0:
        refuse("EX-34", Text("exo.no.lifeboat", ship=ship.name))
    if not gets_through(books, person, action, "lifeboat"):
        return {"success": False}
    relocate(books, person, ship, person.at, in_lifeboat=True, job=None)
    books.say("EX-34", Text("exo.move.lifeboat", who=person.name))
    return {"success": True}


def _help_given(books: Books, check: Check) -> int:
    gd: int = books.tables.look_up(books.table, "help", books.roll(check)[0].grade.word)
    return gd


def help_(books: Books, helper: Person, action: Help) -> dict[str, Any]:
    helped = books.person(action.target, "target")
    pending = books.plan(helped).pending if helped.standing and helped.name != helper.name else ()
    if not pending:
        refuse("EX-8", Text("exo.no.help_late", who=helped.name))
    deed = next((deed for deed in pending if deed in HELPED_WITH), None)
    if deed is None:
        refuse(
            "EX-21" if pending[0] in ("scan", "navigate") else "EX-20",
            Text("exo.no.unhelpable", deed=deed_name(pending[0])),
        )
    _require_together(helper, helped, "EX-20")
    helpers = [aid.by for aid in books.aids if (aid.to, aid.deed) == (helped.name, deed)]
    if helper.name in helpers:
        refuse("EX-20", Text("exo.no.helps_already", who=helper.name, helped=helped.name))
    if len(helpers) >= _MOST_HELPERS:
        refuse("EX-20", Text("exo.no.helpers", who=helped.name))
    usual = REPAIR_SKILLS[helped.at.location] if deed == "repair" else HELPED_WITH[deed]
    if not (action.skill or usual):
        raise ArbitroError("skill", Text("rulings.missing"))
    gd = _help_given(books, books.prepare(helper, action.skill or usual, action.gm))
    books.give_help(helper, helped.name, deed, gd, books.turn)
    books.say("EX-20", Text("exo.help.given", who=helper.name, helped=helped.name, deed=deed_name(deed), gd=f"{gd:+}"))
    return {"help": gd}


def _informed(books: Books, officer: Person, deed: str) -> bool:
    """The first of the officer's two turns goes on gathering information."""
    ready = officer.readied
    informed = ready is not None and (ready.deed, ready.turn) == (deed, books.turn - 1)
    books.update(officer, readied=None if informed else Readied(deed=deed, turn=books.turn))
    if not informed:
        books.say("EX-21", Text("exo.help.gathers", who=officer.name))
    return informed


def _advise(books: Books, officer: Person, check: Check, gunner: Person | None) -> dict[str, Any]:
    # The check comes at the end of the turn, so the help is for the next one.
    gd, (to, deed) = _help_given(books, check), (gunner.name, "fire") if gunner else (officer.ship, "position")
    books.give_help(officer, to, deed, gd, books.turn + 1)
    books.say("EX-21", Text("exo.help.advised", who=officer.name, helped=to, deed=deed_name(deed), gd=f"{gd:+}"))
    return {"help": gd}


def command(books: Books, captain: Person, action: Command) -> dict[str, Any] | None:
    gunner = books.person(action.gunner, "gunner") if action.gunner else None
    if gunner and (gunner.ship != captain.ship or gunner.name == captain.name):
        refuse("EX-21", Text("exo.no.not_a_gunner", who=gunner.name))
    if not _informed(books, captain, "command"):
        return None
    return _advise(
        books, captain, books.prepare(captain, "command", books.helpers(captain, "command"), action.gm), gunner
    )


def navigate(books: Books, navigator: Person, action: Synergic) -> dict[str, Any] | None:
    if not _informed(books, navigator, "navigate"):
        return None
    return _advise(
        books, navigator, books.prepare(navigator, "tactics", _synergy(books, action, "navigate"), action.gm), None
    )


def _require_together(person: Person, other: Person, rule: str) -> None:
    if (person.ship, person.at.location) != (other.ship, other.at.location) or not other.inside:
        refuse(rule, Text("exo.no.apart", who=person.name, other=other.name))


def _mend(books: Books, patient: Person, points: int) -> None:
    wounds = max(0, patient.wounds - points)
    books.update(patient, wounds=wounds, hurt=patient.hurt if wounds else ())
    healed, left = patient.wounds - wounds, patient.hit_points - wounds
    books.say("EX-22", Text("exo.gm.healed", who=patient.name, count=healed, left=left, points=patient.hit_points))


def heal(books: Books, healer: Person, action: Heal) -> None:
    patient = books.person(action.target, "target")
    _require_together(healer, patient, "EX-22")
    books.say("EX-22", Text("exo.gm.heals", who=healer.name, patient=patient.name))
    if (helped := books.helpers(healer, "heal")).gd:
        books.say("EX-20", Text("exo.check.modifier", who=healer.name, modifier=helped.text))
    _mend(books, patient, action.points)


def psi(books: Books, psychic: Person, action: Psi) -> None:
    if action.target is None and (action.damage or action.points):
        raise ArbitroError("target", Text("rulings.missing"))
    target = books.person(action.target, "target") if action.target else psychic
    if not action.gm_allows:
        _require_together(psychic, target, "EX-22")
    books.say("EX-22", Text("exo.gm.psi", who=psychic.name, target=target.name))
    _tell_note(books, action.note)
    if action.damage:
        wound(books, target, action.damage, [], "EX-22")
    if action.points:
        _mend(books, books.crew[target.name], action.points)


def fight(books: Books, fighter: Person, action: Fight) -> None:
    target = books.person(action.target, "target")
    if target.ship != fighter.ship or target.in_lifeboat or target.inside != fighter.inside:
        refuse("EX-22", Text("exo.no.other_ship", who=fighter.name, other=target.name))
    books.say("EX-22", Text("exo.gm.fights", who=fighter.name, target=target.name))
    _tell_note(books, action.note)
    wound(books, target, action.damage, [action.body] if action.body else [], "EX-22")


def attempt(books: Books, person: Person, action: Attempt) -> dict[str, Any]:
    """Any other check that the GM calls for."""
    _tell_note(books, action.note)
    verdict, _ = books.roll(books.prepare(person, action.skill, books.helpers(person, "check"), action.gm))
    return check_result(verdict.grade)


def _tell_note(books: Books, note: str | None) -> None:
    if note:
        books.say("EX-22", Text("exo.gm.note", note=note))
