"""How a crew acts when nobody decides for it: in the simulation, as an automatic crew, and as a suggestion."""

from typing import Any

from arbitro.games.exo.actions.boarding import helpless
from arbitro.games.exo.actions.crew import free_seats
from arbitro.games.exo.actions.engineering import REPAIR_SKILLS
from arbitro.games.exo.actions.gunnery import ready_weapons, usual_weapons
from arbitro.games.exo.actions.piloting import open_rivals
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship

Data = dict[str, Any]


def next_action(draft: Draft) -> Data:
    """The rules may yet refuse it, as when a shot's weapon is lost after it was declared. Passing is then legal."""
    if draft.phase == "approach":
        return {"do": "begin"}
    if draft.phase == "declare" and (person := order.whose_turn(draft)):
        return {"do": "declare", "who": person.name, "actions": intentions(draft, person)}
    if not (slot := order.next_slot(draft)):
        tried_the_lifeboats = any("lifeboat" in plan.done for plan in draft.plans.values())
        return {"do": "end" if tried_the_lifeboats and not draft.any_contact() else "end_turn"}
    return declared_action(draft, slot)


def declared_action(draft: Draft, slot: order.Slot) -> Data:
    person, deed = draft.crew[slot.who], slot.deed
    details = _details(draft, person, draft.ships[person.ship], deed)
    return {"do": "pass"} if details is None else {"do": deed, "who": person.name, **details}


def intentions(draft: Draft, person: Person) -> tuple[str, ...]:
    ship = draft.ships[person.ship]
    if ship.wrecked and person.inside and free_seats(draft, ship) > 0:
        return ("lifeboat",)
    if person.side != ship.side or not person.inside or not (contacts := draft.contacts(ship)):
        return ()
    if person.pilots(ship):
        return _piloting(draft, person, ship)
    if _replaces_pilot(draft, person, ship):
        return ("move",)
    for post, deed, skill in (("captain", "command", "command"), ("navigator", "navigate", "tactics")):
        if person.post == post and skill in person.skills and ship.has_post(post) and not draft.grounded(ship):
            return (deed,)
    if damaged := _to_repair(person, ship):
        return ("repair",) if person.at.location == damaged else ("move",)
    armed = "weapons_operator" in person.skills and ship.left["weapons"]
    return ("fire",) if armed and _targets(draft, ship, contacts) else ()


def _piloting(draft: Draft, pilot: Person, ship: Ship) -> tuple[str, ...]:
    armed = "weapons_operator" in pilot.skills and any(weapon.forward for weapon in ship.working_weapons)
    if draft.grounded(ship):
        return ("fire",) * armed
    if ship.goal == "flee":
        return ("leave",) if _haven(draft, ship) else ("position",)
    if ship.goal == "board" and ship.boarding_lock and (prey := alongside(draft, ship)):
        if not helpless(draft, prey):
            return ("stop",)
        return () if _docked(draft, ship, prey) else ("dock",)
    return ("position", "fire") if armed and ship.goal == "fight" else ("position",)


def _haven(draft: Draft, ship: Ship) -> str | None:
    planets = (each for each in draft.conditions(ship) if each.atmosphere)
    return next((each.name for each in planets if not each.levels_to_go(ship.progress)), None)


def alongside(draft: Draft, ship: Ship) -> Ship | None:
    return next((each for each in draft.contacts(ship) if draft.pair(ship, each).distance == "zero"), None)


def _docked(draft: Draft, ship: Ship, enemy: Ship) -> bool:
    passage = draft.pair(ship, enemy).passage
    return passage is not None and passage.by == "dock"


def _targets(draft: Draft, ship: Ship, contacts: list[Ship]) -> list[Ship]:
    """Whoever came to board a ship holds fire once docked with it."""
    return [each for each in contacts if not (ship.goal == "board" and _docked(draft, ship, each))]


def _replaces_pilot(draft: Draft, person: Person, ship: Ship) -> bool:
    if "pilot" not in person.skills or not ship.has_post("pilot") or draft.at_post(ship, "pilot"):
        return False
    able = [each for each in draft.aboard(ship) if each.standing and each.side == ship.side]
    return max(able, key=lambda each: each.skills.get("pilot", -1), default=None) == person


def _to_repair(person: Person, ship: Ship) -> str | None:
    """The first of engines, cabin and weapons that is damaged and that this character knows how to mend."""
    for location in ("engines", "cabin", "weapons"):
        if ship.causes.get(location) and any(skill in person.skills for skill in REPAIR_SKILLS[location]):
            return location
    return None


def _details(draft: Draft, person: Person, ship: Ship, deed: str) -> Data | None:
    """The fields of a declared action, or None if it has no purpose left."""
    if deed == "move":
        if _replaces_pilot(draft, person, ship):
            return {"post": "pilot"}
        return {"to": damaged} if (damaged := _to_repair(person, ship)) else None
    if deed == "repair":
        begun = person.job is not None and person.job.location == person.at.location
        return {} if begun or ship.causes.get(person.at.location) else None
    if deed in ("command", "navigate", "lifeboat"):
        return {}
    if deed == "leave":
        return {"condition": haven} if (haven := _haven(draft, ship)) else None
    if not (contacts := draft.contacts(ship)):
        return None
    if deed == "fire":
        weakest = sorted(_targets(draft, ship, contacts), key=lambda each: each.armour_left + each.left["structure"])
        return _firing(draft, person, ship, weakest[0]) if weakest else None
    target = open_rivals(draft, ship)[0] if deed == "position" else alongside(draft, ship)
    return {"target": target.name} if target and deed in ("position", "stop", "dock") else None


def _firing(draft: Draft, gunner: Person, ship: Ship, target: Ship) -> Data | None:
    distance = draft.pair(ship, target).distance
    weapons = usual_weapons(ship, gunner, distance)
    if not gunner.pilots(ship):
        ready = ready_weapons(ship, distance)
        weapons = weapons if weapons and weapons[0] in ready else [each for each in ready if not each.forward][:1]
    return {"target": target.name, "weapons": tuple([each.name for each in weapons])} if weapons else None
