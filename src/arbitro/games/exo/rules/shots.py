"""A shot's modifiers, and what a hit does to a hull (EX-6, EX-28 to EX-32)."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from arbitro.chance import Table
from arbitro.core import Illegal, Step, Text
from arbitro.games.exo.rules.checks import DICE_OF_A_SUCCESS, Check, Checking, Dice, Modifier, capped_help, roll_check
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import DAMAGE_TYPES, WEAPONS, WORST_SHIP_DAMAGE, named

_DAMAGE_PER_POINT = 4


class ShipShot(NamedTuple):
    """`power` is that of the firing ship's weapons; `manoeuvre` and `defensive` are the target's."""

    weapon: str
    power: str
    situation: str
    distance: str
    manoeuvre: int
    defensive: bool
    aimed: bool = False
    location: str | None = None
    help: int = 0


class Hull(NamedTuple):
    """`power` is the armour's, and `spill` the reading. A location that `left` does not name has points to spare."""

    armour: int
    power: str
    left: Mapping[str, int]
    spill: bool


class Impact(NamedTuple):
    damage: int
    armour_left: int
    locations: tuple[str, ...]
    kind: int
    dice: Dice


def shot_result(hit: Impact | None, armour: int) -> dict[str, Any]:
    damage, armour_left, locations = hit[:3] if hit else (0, armour, ())
    return {
        "hit": hit is not None,
        "damage": damage,
        "armour_left": armour_left,
        "internal": len(locations),
        "locations": "+".join(locations),
    }


def shots_per_turn(weapon: str) -> int:
    return 2 if weapon == "torpedo" else 1


def reaches(weapon: str, distance: str) -> bool:
    return weapon != "antipersonnel" or distance == "zero"


def shot_modifiers(table: Table, tables: Tables, shot: ShipShot) -> list[Modifier]:
    """Raises Illegal if the shot cannot be made."""
    refusals = []
    if shot.distance == "very_long":
        refusals.append(Step("EX-4", Text("exo.no.contact")))
    if not reaches(shot.weapon, shot.distance):
        refusals.append(Step("EX-28", Text("exo.no.range")))
    if shot.power == "stopped":
        refusals.append(Step("EX-27", Text("exo.no.weapons_power")))
    if refusals:
        raise Illegal(*refusals)
    situation = Text("exo.why.situation", situation=named(shot.situation))
    distance = Text("exo.why.distance", distance=named(shot.distance))
    return [
        Modifier("EX-6", situation, tables.look_up(table, "situation", shot.situation)),
        Modifier("EX-6", distance, tables.look_up(table, "distance", shot.distance)),
        Modifier("EX-12", Text("exo.why.evading"), int(shot.defensive)),
        Modifier("EX-28", Text("exo.why.torpedo"), max(0, shot.manoeuvre - 1) if shot.weapon == "torpedo" else 0),
        Modifier("EX-29", Text("exo.why.aimed"), -shot.aimed),
        Modifier("EX-29", Text("exo.why.location"), 2 if shot.location else 0),
        capped_help(table, shot.help),
    ]


def power_effect(table: Table, tables: Tables, system: str, power: str) -> int:
    """What a raised or lowered system adds to its number (EX-26)."""
    effect: int = tables.look_up(table, "power", f"{system}_{power}") if power in ("raised", "lowered") else 0
    return effect


def shooting(tables: Tables, check: Check, shot: ShipShot, hull: Hull) -> Checking[Impact | None]:
    rule = partial(_take_shot, tables=tables, check=check, shot=shot, hull=hull)
    return Checking(rule, partial(shot_result, armour=hull.armour), checks=(check,))


def _take_shot(table: Table, tables: Tables, check: Check, shot: ShipShot, hull: Hull) -> Impact | None:
    """One roll gives the hit, its damage and its locations."""
    verdict = roll_check(table, check, DICE_OF_A_SUCCESS)
    table.say("EX-29", Text("exo.shot.hit" if verdict.success else "exo.shot.miss"))
    if not (verdict.success and verdict.dice):
        return None
    picked = (shot.location,) if shot.location else ()
    return strike(table, tables, hull, _damage_type(table, tables, shot), verdict.dice, picked)


def _damage_type(table: Table, tables: Tables, shot: ShipShot) -> int:
    usual = WEAPONS.index(shot.weapon)
    kind = max(0, min(WORST_SHIP_DAMAGE, usual + power_effect(table, tables, "weapons", shot.power)))
    if kind != usual:
        table.say("EX-26", Text("exo.hit.powered", usual=DAMAGE_TYPES[usual], kind=DAMAGE_TYPES[kind]))
    return kind


def damage_of(table: Table, tables: Tables, entry: str, dice: Dice) -> int:
    damage: int = tables.look_up(table, "damage", entry).of(*dice)
    return damage


def strike(table: Table, tables: Tables, hull: Hull, kind: int, dice: Dice, picked: tuple[str, ...] = ()) -> Impact:
    """Damage of one type on a hull. The first internal points go to `picked`, and the others where the dice say."""
    damage, armour_left, points = blow(table, tables, hull, kind, dice)
    return Impact(damage, armour_left, _locate(table, tables, hull, dice[:points], picked), kind, dice)


def blow(table: Table, tables: Tables, hull: Hull, kind: int, dice: Dice) -> tuple[int, int, int]:
    """The damage, the armour that is left, and the internal points."""
    damage = damage_of(table, tables, f"type_{kind}", dice)
    table.tell(_damage_rolled(table, tables, kind, dice, damage))
    if change := power_effect(table, tables, "armour", hull.power):
        damage = max(0, damage + change)
        table.say("EX-26", Text("exo.hit.armour_power", change=f"{change:+}", damage=damage))
    armour_left, inside = _through_armour(table, hull, damage)
    points = min(len(dice), -(-inside // _DAMAGE_PER_POINT))
    if points:
        table.say("EX-31", Text("exo.hit.internal", damage=inside, count=points))
    return damage, armour_left, points


def _damage_rolled(table: Table, tables: Tables, kind: int, dice: Dice, damage: int) -> Iterator[Step]:
    formula = str(tables.look_up(table, "damage", f"type_{kind}"))
    yield Step(
        "EX-30", Text("exo.hit.damage", kind=DAMAGE_TYPES[kind], formula=formula, damage=damage, **dice._asdict())
    )


def _through_armour(table: Table, hull: Hull, damage: int) -> tuple[int, int]:
    """The armour that is left, and the damage that gets inside."""
    if not hull.armour:
        return 0, damage
    if hull.power == "stopped":
        table.say("EX-27", Text("exo.hit.armour_stopped"))
        return hull.armour, damage
    absorbed = min(hull.armour, damage)
    table.say("EX-31", Text("exo.hit.armour", absorbed=absorbed, left=hull.armour - absorbed))
    if damage > absorbed and not hull.spill:
        table.say("EX-31", Text("exo.hit.no_spill"))
    return hull.armour - absorbed, damage - absorbed if hull.spill else 0


def _locate(
    table: Table, tables: Tables, hull: Hull, faces: tuple[int, ...], picked: tuple[str, ...]
) -> tuple[str, ...]:
    struck: list[str] = []

    def used_up(location: str) -> bool:
        return location in hull.left and hull.left[location] <= struck.count(location)

    for at, face in enumerate(faces):
        if at < len(picked):
            location = picked[at]
            table.say("EX-32", Text("exo.hit.picked", number=at + 1, location=named(location)))
        else:
            location = tables.look_up(table, "locations", face)
            die = ("dE", "d+", "d-")[at]
            table.say("EX-32", Text("exo.hit.location", number=at + 1, die=die, face=face, location=named(location)))
        if used_up(location):
            overflow = tables.look_up(table, "locations", "overflow")
            spent, location = location, "structure" if used_up(overflow) else overflow
            if used_up(location):
                continue
            table.say("EX-32", Text("exo.hit.overflow", spent=named(spent), location=named(location)))
        struck.append(location)
    return tuple(struck)
