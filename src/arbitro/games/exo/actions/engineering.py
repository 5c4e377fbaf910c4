"""Sealing, repairs and power (EX-23, EX-25 to EX-27)."""

from typing import Any

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.exo.actions.forms import Deed, Repair, Reroute, Seal
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.checks import Grade, Modifier, Needs, short_of_a_fumble
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.people import Person, RepairJob
from arbitro.games.exo.state.ships import Patch, Power, Ship
from arbitro.games.exo.state.words import SYSTEMS, ShipPlace, named

REPAIR_SKILLS = {
    "weapons": ("armament",),
    "engines": ("drives",),
    "cabin": ("sensors_technician", "robotics"),
    **dict.fromkeys(("cargo", "structure", "armour", "life_support"), ("auxiliary_systems",)),
}
_MOST_AREAS = 100
_SUCCESSES = {Grade.SUCCESS: 1, Grade.CRITICAL: 2}


def seal(draft: Draft, person: Person, action: Seal) -> dict[str, Any]:
    ship = draft.ships[person.ship]
    area = action.location or action.area
    if area is None or (action.location and action.area):
        raise ArbitroError("location", Text("exo.bad.one_of", fields=["location", "area"]))
    if area not in ship.sealed and len(ship.sealed) >= _MOST_AREAS:
        raise ArbitroError("area", Text("rulings.too_long", most=_MOST_AREAS))
    if action.location:
        ship.require_place(ShipPlace(area), "location")
    title = named(area) if action.location else area
    if action.open and area not in ship.sealed and area not in ship.doors_shut:
        refuse("EX-23", Text("exo.no.not_sealed", area=title))
    if ship.has_post("engineer"):
        if person.post != "engineer":
            refuse("EX-23", Text("exo.no.not_at_post", who=person.name, post=named("engineer")))
        irregular = Modifier("EX-23", Text("exo.why.irregular"), -1)
        if action.area and draft.fails(
            "EX-23", person, "auxiliary_operator", irregular, draft.helpers(person, "seal"), action.gm
        ):
            return {"success": False}
    elif not _by_hand(draft, person, ship, action):
        return {"success": False}
    state = "open" if action.open else "vented" if action.vent else ship.sealed.get(area, "sealed")
    sealed = {name: each for name, each in {**ship.sealed, area: state}.items() if each != "open"}
    draft.update(ship, sealed=sealed, doors_shut={name: each for name, each in ship.doors_shut.items() if name != area})
    draft.announce("EX-23", Text(f"exo.seal.{state}", area=title, ship=ship.name))
    if state == "vented" and (exposed := [each.name for each in draft.aboard(ship, area) if not each.suit]):
        draft.announce("EX-23", Text("exo.seal.exposed", who=exposed))
    return {"success": True}


def _by_hand(draft: Draft, person: Person, ship: Ship, action: Seal) -> bool:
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
    draft.update(ship, doors_shut={**ship.doors_shut, action.location: shut})
    draft.say("EX-23", Text("exo.seal.door", who=person.name, area=named(action.location), missing=missing))
    return False


def repair(draft: Draft, person: Person, action: Repair) -> dict[str, Any]:
    ship, location = draft.ships[person.ship], person.at.location
    if ship.wrecked:
        refuse("EX-34", Text("exo.no.ship_out", ship=ship.name))
    if action.system:
        return {"success": _mend_system(draft, person, ship, action.system, action)}
    lost, causes = ship.points[location] - ship.left[location], ship.causes.get(location, ())
    if not lost:
        refuse("EX-25", Text("exo.no.nothing_to_repair", location=named(location)))
    job = person.job
    if job is None or job.location != location:
        kind = causes[-1] if causes and action.damage_type is None else action.damage_type
        if kind is None:
            raise ArbitroError("damage_type", Text("exo.bad.cause_unknown"))
        job = RepairJob(location=location, needed=kind + 1, penalty=lost)
    wreckage = Modifier("EX-25", Text("exo.why.wreckage"), points=job.penalty)
    # The last check's dE is how long the patch lasts.
    needs = Needs(
        short_of_a_fumble, [grade for grade, more in _SUCCESSES.items() if job.successes + more >= job.needed]
    )
    modifiers = wreckage, draft.helpers(person, "repair"), action.gm
    verdict = draft.roll(person, REPAIR_SKILLS[location], *modifiers, needs=needs)
    successes = job.successes + _SUCCESSES.get(verdict.grade, 0)
    draft.announce(
        "EX-25", Text("exo.repair.progress", location=named(location), successes=successes, needed=job.needed)
    )
    draft.update(person, job=job.model_copy(update={"successes": successes}) if successes < job.needed else None)
    if successes >= job.needed:
        dice = verdict.dice
        assert dice is not None
        patch = Patch(location=location, kind=job.needed - 1, until=draft.turn + dice.odd)
        left = {**ship.left, location: ship.left[location] + 1}
        draft.update(ship, left=left, causes={**ship.causes, location: causes[:-1]}, patches=(*ship.patches, patch))
        draft.announce("EX-25", Text("exo.repair.patched", location=named(location), count=dice.odd, turn=patch.until))
        if lost == 1:
            for other in draft.aboard(ship, location):
                draft.update(other, job=None)
    return {"success": verdict.success, "repaired": successes >= job.needed}


def _mend_system(draft: Draft, person: Person, ship: Ship, system: str, action: Deed) -> bool:
    if system not in ship.broken:
        refuse("EX-27", Text("exo.no.not_broken", system=named(system)))
    if draft.fails("EX-27", person, REPAIR_SKILLS[system], draft.helpers(person, "repair"), action.gm):
        return False
    draft.update(ship, broken=tuple(each for each in ship.broken if each != system))
    draft.announce("EX-27", Text("exo.repair.mended", system=named(system)))
    return True


def at_the_controls(ship: Ship, person: Person) -> bool:
    return person.at.location == "engines" or (person.post == "engineer" and ship.has_post("engineer"))


def _controls(draft: Draft, person: Person) -> Ship:
    ship = draft.ships[person.ship]
    if not at_the_controls(ship, person):
        refuse("EX-26", Text("exo.no.not_at_controls", who=person.name))
    return ship


def reroute(draft: Draft, engineer: Person, action: Reroute) -> dict[str, Any]:
    ship, boost, cut = _controls(draft, engineer), action.boost, action.cut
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
    hard = Modifier("EX-26", Text("exo.why.reactor"), int(action.reactor))
    if boost and draft.fails("EX-26", engineer, "drives_operator", hard, draft.helpers(engineer, "power"), action.gm):
        return {"success": False}
    since = power.since if power.changed else draft.turn
    changes = {"raised": raised, "lowered": lowered, "reactor": min(reactor, len(raised)), "since": since}
    draft.update(ship, power=power.model_copy(update=changes))
    for system in filter(None, (boost, cut)):
        now = draft.ships[ship.name].power_of(system)
        draft.announce(
            "EX-27" if now == "stopped" else "EX-26", Text("exo.power.set", system=named(system), power=named(now))
        )
    if draft.ships[ship.name].power_of("life_support") == "stopped":
        draft.announce("EX-27", Text("exo.power.no_air"))
    return {"success": True}


def restore(draft: Draft, engineer: Person, action: Deed) -> None:
    ship = _controls(draft, engineer)
    if not ship.power.changed:
        refuse("EX-26", Text("exo.no.power_normal", ship=ship.name))
    draft.update(ship, power=Power())
    draft.announce("EX-26", Text("exo.power.normal", ship=ship.name))


def keeper(draft: Draft, ship: Ship) -> Person | None:
    """The best Drives Operator at the controls, among the ship's own side."""
    levels = {
        person.name: skill[1]
        for person in draft.aboard(ship)
        if person.standing
        and person.side == ship.side
        and at_the_controls(ship, person)
        and (skill := draft.skill(person, "drives_operator"))
    }
    return draft.crew[max(levels, key=lambda name: levels[name])] if levels else None


def hold_power(draft: Draft) -> None:
    """The check for each ship whose power has been changed since before this turn, in initiative order."""
    strained = [ship for ship in draft.ships.values() if ship.power.changed and ship.power.since < draft.turn]
    keepers = [(ship, keeper(draft, ship)) for ship in strained if not (ship.wrecked or ship.out)]
    for ship, engineer in sorted(
        keepers, key=lambda each: order.speed(draft, each[1]) if each[1] else (), reverse=True
    ):
        if engineer is None:
            draft.say("EX-27", Text("exo.power.unattended", ship=ship.name))
        elif draft.roll(engineer, "drives_operator", *_strain(ship.power, draft.turn)).success:
            draft.announce("EX-27", Text("exo.power.held", ship=ship.name))
            continue
        _overload(draft, ship)


def _strain(power: Power, turn: int) -> list[Modifier]:
    return [
        Modifier("EX-27", Text("exo.why.holding"), -1),
        Modifier("EX-27", Text("exo.why.more_systems"), max(0, len(power.raised) - 1)),
        Modifier("EX-27", Text("exo.why.turns_held", count=turn - power.since), (turn - power.since) // 2),
        Modifier("EX-27", Text("exo.why.reactor"), int(power.reactor > 0)),
    ]


def _overload(draft: Draft, ship: Ship) -> None:
    draft.announce("EX-27", Text("exo.power.overload", ship=ship.name))
    at_risk = [system for system in SYSTEMS if ship.power.reactor or system in ship.power.raised]
    broken = list(ship.broken)
    for _ in range(min(len(at_risk), 2 if ship.power.reactor else 1)):
        numbered = [Text("exo.numbered", number=number, what=named(each)) for number, each in enumerate(at_risk, 1)]
        system = at_risk.pop(draft.draw("system", "EX-27", Text("exo.roll.system", systems=numbered), len(at_risk)))
        draft.announce("EX-27", Text("exo.power.breaks", system=named(system)))
        broken.append(system)
    draft.update(ship, power=Power(), broken=tuple(dict.fromkeys(broken)))
