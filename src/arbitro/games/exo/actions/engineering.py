"""Sealing, repairs and power (EX-23, EX-25 to EX-27)."""

from typing import Any

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.exo.actions.forms import Deed, Repair, Reroute, Seal
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.checks import Grade, Modifier
from arbitro.games.exo.rules.draft import Books, refuse
from arbitro.games.exo.state.people import Job, Person
from arbitro.games.exo.state.ships import Patch, Power, Ship
from arbitro.games.exo.state.words import SYSTEMS, Place, named

REPAIR_SKILLS = {
    "weapons": ("armament",),
    "engines": ("drives",),
    "cabin": ("sensors_technician", "robotics"),
    **dict.fromkeys(("cargo", "structure", "armour", "life_support"), ("auxiliary_systems",)),
}
_MOST_AREAS = 100


def seal(books: Books, person: Person, action: Seal) -> dict[str, Any]:
    ship = books.ships[person.ship]
    area = action.location or action.area
    if area is None or (action.location and action.area):
        raise ArbitroError("location", Text("exo.bad.one_of", fields=["location", "area"]))
    if area not in ship.sealed and len(ship.sealed) >= _MOST_AREAS:
        raise ArbitroError("area", Text("rulings.too_long", most=_MOST_AREAS))
    if action.location:
        ship.require_place(Place(area), "location")
    title = named(area) if action.location else area
    if action.open and area not in ship.sealed and area not in ship.doors_shut:
        refuse("EX-23", Text("exo.no.not_sealed", area=title))
    if ship.has_post("engineer"):
        if person.post != "engineer":
            refuse("EX-23", Text("exo.no.not_at_post", who=person.name, post=named("engineer")))
        if action.area:
            irregular = Modifier("EX-23", Text("exo.why.irregular"), -1)
            check = books.prepare(person, "auxiliary_operator", irregular, books.helpers(person, "seal"), action.gm)
            if not books.roll(check)[0].success:
                books.say("EX-23", Text("exo.nothing_changes"))
                return {"success": False}
    elif not _by_hand(books, person, ship, action):
        return {"success": False}
    state = "open" if action.open else "vented" if action.vent else ship.sealed.get(area, "sealed")
    sealed = {name: each for name, each in {**ship.sealed, area: state}.items() if each != "open"}
    books.update(ship, sealed=sealed, doors_shut={name: each for name, each in ship.doors_shut.items() if name != area})
    books.say("EX-23", Text(f"exo.seal.{state}", area=title, ship=ship.name))
    if state == "vented" and (exposed := [each.name for each in books.aboard(ship, area) if not each.suit]):
        books.say("EX-23", Text("exo.seal.exposed", who=exposed))
    return {"success": True}


def _by_hand(books: Books, person: Person, ship: Ship, action: Seal) -> bool:
    """Shuts the door on the character's side, and says whether it was the last."""
    if action.vent:
        refuse("EX-23", Text("exo.no.vent_by_hand", ship=ship.name))
    if action.location is None:
        return True
    beside, here = ship.areas_beside(action.location), person.at.location
    if here not in beside and not (action.open and here == action.location):
        refuse("EX-23", Text("exo.no.not_adjacent", who=person.name, areas=[named(each) for each in beside]))
    shut = tuple(dict.fromkeys((*ship.doors_shut.get(action.location, ()), here)))
    if action.open or not (missing := [named(each) for each in beside if each not in shut]):
        return True
    books.update(ship, doors_shut={**ship.doors_shut, action.location: shut})
    books.say("EX-23", Text("exo.seal.door", who=person.name, area=named(action.location), missing=missing))
    return False


def repair(books: Books, person: Person, action: Repair) -> dict[str, Any]:
    ship, location = books.ships[person.ship], person.at.location
    if ship.wrecked:
        refuse("EX-34", Text("exo.no.ship_out", ship=ship.name))
    if action.system:
        return {"success": _mend_system(books, person, ship, action.system, action)}
    lost, causes = ship.points[location] - ship.left[location], ship.causes.get(location, ())
    if not lost:
        refuse("EX-25", Text("exo.no.nothing_to_repair", location=named(location)))
    job = person.job
    if job is None or job.location != location:
        kind = causes[-1] if causes and action.damage_type is None else action.damage_type
        if kind is None:
            raise ArbitroError("damage_type", Text("exo.bad.cause_unknown"))
        job = Job(location=location, needed=kind + 1, penalty=lost)
    wreckage = Modifier("EX-25", Text("exo.why.wreckage"), points=job.penalty)
    check = books.prepare(person, REPAIR_SKILLS[location], wreckage, books.helpers(person, "repair"), action.gm)
    verdict, dice = books.roll(check)
    successes = job.successes + verdict.success + (verdict.grade == Grade.CRITICAL)
    books.say("EX-25", Text("exo.repair.progress", location=named(location), successes=successes, needed=job.needed))
    books.update(person, job=job.model_copy(update={"successes": successes}) if successes < job.needed else None)
    if successes >= job.needed:
        patch = Patch(location=location, kind=job.needed - 1, until=books.turn + dice.odd)
        left = {**ship.left, location: ship.left[location] + 1}
        books.update(ship, left=left, causes={**ship.causes, location: causes[:-1]}, patches=(*ship.patches, patch))
        books.say("EX-25", Text("exo.repair.patched", location=named(location), count=dice.odd, turn=patch.until))
        if lost == 1:
            for other in books.aboard(ship, location):
                books.update(other, job=None)
    return {"success": verdict.success, "repaired": successes >= job.needed}


def _mend_system(books: Books, person: Person, ship: Ship, system: str, action: Deed) -> bool:
    if system not in ship.broken:
        refuse("EX-27", Text("exo.no.not_broken", system=named(system)))
    verdict, _ = books.roll(books.prepare(person, REPAIR_SKILLS[system], books.helpers(person, "repair"), action.gm))
    if verdict.success:
        books.update(ship, broken=tuple(each for each in ship.broken if each != system))
    books.say(
        "EX-27", Text("exo.repair.mended", system=named(system)) if verdict.success else Text("exo.nothing_changes")
    )
    return verdict.success


def at_the_controls(ship: Ship, person: Person) -> bool:
    return person.at.location == "engines" or (person.post == "engineer" and ship.has_post("engineer"))


def _controls(books: Books, person: Person) -> Ship:
    ship = books.ships[person.ship]
    if not at_the_controls(ship, person):
        refuse("EX-26", Text("exo.no.not_at_controls", who=person.name))
    return ship


def reroute(books: Books, engineer: Person, action: Reroute) -> dict[str, Any]:
    ship, boost, cut = _controls(books, engineer), action.boost, action.cut
    power = ship.power
    if not boost and (not cut or action.reactor):
        raise ArbitroError("boost", Text("rulings.missing"))
    for system in (boost, cut):
        if system in (*power.raised, *power.lowered) or (system and boost == cut):
            refuse("EX-26", Text("exo.no.already_changed", system=named(str(system))))
    if boost in ship.broken:
        refuse("EX-27", Text("exo.no.broken", system=named(str(boost))))
    raised, lowered = (*power.raised, *filter(None, [boost])), (*power.lowered, *filter(None, [cut]))
    reactor = power.reactor + action.reactor
    if len(raised) > len(lowered) + reactor:
        refuse("EX-26", Text("exo.no.spare_power"))
    if boost:
        hard = Modifier("EX-26", Text("exo.why.reactor"), int(action.reactor))
        if not books.roll(
            books.prepare(engineer, "drives_operator", hard, books.helpers(engineer, "power"), action.gm)
        )[0].success:
            books.say("EX-26", Text("exo.nothing_changes"))
            return {"success": False}
    since = power.since if power.changed else books.turn
    changes = {"raised": raised, "lowered": lowered, "reactor": min(reactor, len(raised)), "since": since}
    books.update(ship, power=power.model_copy(update=changes))
    for system in filter(None, (boost, cut)):
        now = books.ships[ship.name].power_of(system)
        books.say(
            "EX-27" if now == "stopped" else "EX-26", Text("exo.power.set", system=named(system), power=named(now))
        )
    if books.ships[ship.name].power_of("life_support") == "stopped":
        books.say("EX-27", Text("exo.power.no_air"))
    return {"success": True}


def restore(books: Books, engineer: Person, action: Deed) -> None:
    ship = _controls(books, engineer)
    if not ship.power.changed:
        refuse("EX-26", Text("exo.no.power_normal", ship=ship.name))
    books.update(ship, power=Power())
    books.say("EX-26", Text("exo.power.normal", ship=ship.name))


def keeper(books: Books, ship: Ship) -> Person | None:
    """The best Drives Operator at the controls, among the ship's own side."""
    levels = {
        person.name: skill[1]
        for person in books.aboard(ship)
        if person.standing
        and person.side == ship.side
        and at_the_controls(ship, person)
        and (skill := books.skill(person, "drives_operator"))
    }
    return books.crew[max(levels, key=lambda name: levels[name])] if levels else None


def hold_power(books: Books) -> None:
    """The check for each ship whose power has been changed since before this turn, in initiative order."""
    strained = [ship for ship in books.ships.values() if ship.power.changed and ship.power.since < books.turn]
    keepers = [(ship, keeper(books, ship)) for ship in strained if not (ship.wrecked or ship.out)]
    for ship, engineer in sorted(
        keepers, key=lambda each: turns.speed(books, each[1]) if each[1] else (), reverse=True
    ):
        if engineer is None:
            books.say("EX-27", Text("exo.power.unattended", ship=ship.name))
        elif books.roll(books.prepare(engineer, "drives_operator", *_strain(ship.power, books.turn)))[0].success:
            books.say("EX-27", Text("exo.power.held", ship=ship.name))
            continue
        _overload(books, ship)


def _strain(power: Power, turn: int) -> list[Modifier]:
    return [
        Modifier("EX-27", Text("exo.why.holding"), -1),
        Modifier("EX-27", Text("exo.why.more_systems"), max(0, len(power.raised) - 1)),
        Modifier("EX-27", Text("exo.why.turns_held", count=turn - power.since), (turn - power.since) // 2),
        Modifier("EX-27", Text("exo.why.reactor"), int(power.reactor > 0)),
    ]


def _overload(books: Books, ship: Ship) -> None:
    books.say("EX-27", Text("exo.power.overload", ship=ship.name))
    at_risk = [system for system in SYSTEMS if ship.power.reactor or system in ship.power.raised]
    broken = list(ship.broken)
    for _ in range(min(len(at_risk), 2 if ship.power.reactor else 1)):
        numbered = [Text("exo.numbered", number=number, what=named(each)) for number, each in enumerate(at_risk, 1)]
        system = at_risk.pop(books.draw("system", "EX-27", Text("exo.roll.system", systems=numbered), len(at_risk)))
        books.say("EX-27", Text("exo.power.breaks", system=named(system)))
        broken.append(system)
    books.update(ship, power=Power(), broken=tuple(dict.fromkeys(broken)))
