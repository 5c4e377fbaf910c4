"""Aiming and firing a ship's weapons (EX-28, EX-29)."""

from typing import Any

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.exo.actions.forms import AtShip, Fire
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.damage import suffer
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.rules.shots import reaches, shooting, shot_modifiers, shot_result, shots_per_turn
from arbitro.games.exo.state.people import Person, Readied
from arbitro.games.exo.state.ships import Ship, ShipWeapon
from arbitro.games.exo.state.words import named
from arbitro.inputs import pick


def ready_weapons(ship: Ship, distance: str) -> list[ShipWeapon]:
    return [
        weapon
        for weapon in ship.working_weapons
        if ship.fired.count(weapon.name) < shots_per_turn(weapon.kind) and reaches(weapon.kind, distance)
    ]


def usual_weapons(ship: Ship, gunner: Person, distance: str) -> list[ShipWeapon]:
    """What a gunner fires without saying: the pilot, the forward weapons; anyone else, the weapon that they are at."""
    if gunner.pilots(ship):
        return [weapon for weapon in ready_weapons(ship, distance) if weapon.forward]
    if gunner.at.location == "weapons":
        return [ship.weapons[gunner.at.point - 1]]
    return []


def aim(draft: Draft, gunner: Person, action: AtShip) -> None:
    order.require_own_ship(draft, gunner)
    ship = draft.ships[gunner.ship]
    target = draft.enemy(ship, action.target)
    if not ship.working_weapons:
        refuse("EX-32", Text("exo.no.weapons", ship=ship.name))
    draft.update(gunner, readied=Readied(deed="aim", turn=draft.turn, target=target.name))
    draft.say("EX-29", Text("exo.shot.aims", who=gunner.name, ship=target.name))


def fire(draft: Draft, gunner: Person, action: Fire) -> dict[str, Any]:
    order.require_own_ship(draft, gunner)
    ship = draft.ships[gunner.ship]
    target = draft.enemy(ship, action.target)
    if ship.diving:
        refuse("EX-7", Text("exo.no.fire_while_diving", ship=ship.name))
    weapons = _chosen_weapons(ship, gunner, action, draft.pair(ship, target).distance)
    ready = gunner.readied
    aimed = ready is not None and (ready.deed, ready.turn, ready.target) == ("aim", draft.turn - 1, target.name)
    if ready:
        draft.update(gunner, readied=None)
    shots = []
    for weapon in weapons:
        if not draft.ships[target.name].wrecked:
            shots.append(_shoot(draft, gunner, weapon, draft.ships[target.name], action, aimed))
    return {"shots": shots}


def _chosen_weapons(ship: Ship, gunner: Person, action: Fire, distance: str) -> list[ShipWeapon]:
    if not ship.working_weapons:
        refuse("EX-32", Text("exo.no.weapons", ship=ship.name))
    by_name = {weapon.name: weapon for weapon in ship.weapons}
    weapons = [pick(name, by_name, "weapons", partial=True) for name in action.weapons]
    weapons = weapons or usual_weapons(ship, gunner, distance) or ready_weapons(ship, distance)
    if not weapons:
        refuse("EX-28", Text("exo.no.weapon_ready", ship=ship.name))
    if len(weapons) > 1 and not (gunner.pilots(ship) and all(weapon.forward for weapon in weapons)):
        if not action.weapons:
            raise ArbitroError("weapons", Text("exo.bad.which", known=[weapon.name for weapon in weapons]))
        refuse("EX-28", Text("exo.no.one_weapon"))
    fired = [*ship.fired, *[weapon.name for weapon in weapons]]
    for weapon in weapons:
        if ship.weapons.index(weapon) >= ship.left["weapons"]:
            refuse("EX-32", Text("exo.no.weapon_lost", weapon=weapon.name))
        if fired.count(weapon.name) > shots_per_turn(weapon.kind):
            refuse("EX-28", Text("exo.no.weapon_fired", weapon=weapon.name, count=shots_per_turn(weapon.kind)))
        if not reaches(weapon.kind, distance):
            refuse("EX-28", Text("exo.no.range"))
    return weapons


def _shoot(draft: Draft, gunner: Person, weapon: ShipWeapon, target: Ship, action: Fire, aimed: bool) -> dict[str, Any]:
    ship = draft.ships[gunner.ship]
    helped = draft.use_help(gunner.name, "fire")
    shot = draft.shot_at(ship, target, weapon.kind, aimed, action.location, helped)
    draft.say(
        "EX-28", Text("exo.shot.fires", who=gunner.name, weapon=weapon.name, kind=named(weapon.kind), ship=target.name)
    )
    draft.update(ship, fired=(*ship.fired, weapon.name))
    modifiers = draft.table.work_out(shot_modifiers, draft.table, draft.tables, shot)
    check = draft.prepare(gunner, "weapons_operator", *modifiers, action.gm)
    if hit := draft.table.resolve(shooting(draft.tables, check, shot, draft.hull(target))):
        suffer(draft, target, hit)
    else:
        draft.table.headline(Text("exo.news.miss", who=gunner.name, ship=target.name))
    return shot_result(hit, target.armour_left)
