"""Ships and their crews between encounters. Each is kept as a sheet: a ship as a scene writes it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.rules.damage import lose_point
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import Encounter, check_place
from arbitro.games.exo.state.fields import each_named_once
from arbitro.games.exo.state.people import Character, Person
from arbitro.games.exo.state.scene import Crewed, embarked
from arbitro.games.exo.state.words import LOCATIONS, ShipPlace, named
from arbitro.inputs import fold, pick, read

Sheet = dict[str, Any]

_DAMAGE = ("armour_left", "left", "causes", "broken", "breached")
_WOUNDS = ("wounds", "hurt")
# What ends with an encounter.
_PASSING = {
    *("patches", "power", "stopped_until", "sealed", "doors_shut", "progress", "clear_of", "known_to", "out"),
    *("fired", "rivals", "diving"),
}
# A ship's part in a scene is the scene's to say.
_ROLE = ("side", "goal", "automatic")


def as_sheet(written: object) -> Sheet:
    """A checked ship, in as few fields as will do."""
    ship = read(Crewed, written)
    each_named_once([each.name for each in ship.crew], "crew")
    held: dict[tuple[str, str], str] = {}
    for character in ship.crew:
        check_place(embarked(character, ship, [ship]), ship, held)
    sheet = ship.model_dump(mode="json", exclude_defaults=True, exclude=_PASSING)
    # The weapons are their own count.
    del sheet["points"]["weapons"]
    sheet["left"] = {location: left for location, left in ship.left.items() if left < ship.points[location]}
    sheet["causes"] = {location: list(kinds) for location, kinds in ship.causes.items() if kinds}
    unharmed = ["armour_left"] * (ship.armour_left == ship.armour) + [
        each for each in ("left", "causes") if not sheet[each]
    ]
    return _without(sheet, unharmed)


def survivors(start: Encounter, end: Encounter, names: Sequence[str] = ()) -> list[Sheet]:
    """Those ships or sides, or else all, as an encounter leaves them. Patches give out (EX-25), and crews go home."""
    draft = Draft(end)
    for ship in end.ships:
        for patch in ship.patches:
            if draft.ships[ship.name].left[patch.location]:
                lose_point(draft, ship.name, patch.location, patch.kind)
    crews: dict[str, list[Sheet]] = {name: [] for name in draft.ships}
    began = {person.name: person for person in start.crew}
    for person in end.crew:
        first = began.get(person.name, person)
        # Whoever has changed sides on their own stays where they are.
        home = first if person.side in (first.side, draft.ships[first.ship].side) else person
        crews[home.ship].append(_back_aboard(draft, person, home, crews[home.ship]))
    chosen = draft.ships_named(names) if names else list(draft.ships)
    return [as_sheet(draft.ships[name].model_dump(mode="json") | {"crew": crews[name]}) for name in chosen]


def _back_aboard(draft: Draft, person: Person, home: Person, crew: Iterable[Sheet]) -> Sheet:
    ship = draft.ships[home.ship]
    sheet = person.model_dump(mode="json", include=set(Character.model_fields) - {"post", "at"})
    at = home.at if home.at.point <= ship.points[home.at.location] else ShipPlace("structure")
    place = {"post": home.post} if _is_free(home.post, ship.posts, crew) else {"at": str(at)}
    return _without(sheet, ["side"] * (person.side == ship.side)) | place


def _is_free(post: str | None, posts: Mapping[str, object], crew: Iterable[Sheet]) -> bool:
    taken = post != "quarters" and any(each.get("post") == post for each in crew)
    return post is not None and posts[post] is not None and not taken


def repaired(sheet: Sheet) -> Sheet:
    return _without(sheet, _DAMAGE)


def healed(sheet: Sheet) -> Sheet:
    return as_sheet(sheet | {"crew": [_without(each, _WOUNDS) for each in sheet.get("crew", ())]})


def transferred(who: str | None, source: Sheet, target: Sheet) -> tuple[Sheet, Sheet]:
    """A character, or a whole crew, changes ships. One whose post is taken or missing there waits in the corridors."""
    crew = {each["name"]: each for each in source.get("crew", ())}
    moving = [pick(who, crew, "who", partial=True)] if who else list(crew.values())
    ship, aboard = read(Crewed, target), list(target.get("crew", ()))
    for each in moving:
        place = {"post": each["post"]} if _is_free(each.get("post"), ship.posts, aboard) else {"at": "structure 1"}
        aboard.append(_without(each, ("post", "at", "side")) | place)
    staying = [each for each in crew.values() if each not in moving]
    return as_sheet(source | {"crew": staying}), as_sheet(target | {"crew": aboard})


def brought_into(scene: Mapping[str, Any], sheets: Iterable[Sheet]) -> dict[str, Any]:
    """The scene with these ships in it. One takes the place and the part of the scene's ship of that name."""
    written = scene.get("ships", [])
    if not isinstance(written, list) or not all(isinstance(each, dict) for each in written):
        raise ArbitroError("ships", Text("rulings.not_a_list", value="…"))
    ships = list(written)
    for sheet in sheets:
        if is_wreck(sheet):
            raise ArbitroError("ships", Text("library.wreck", ship=sheet["name"]))
        at = next((at for at, each in enumerate(ships) if fold(str(each.get("name"))) == fold(sheet["name"])), None)
        if at is None:
            ships.append(sheet)
        else:
            ships[at] = _without(sheet, _ROLE[1:]) | {field: ships[at][field] for field in _ROLE if field in ships[at]}
    return {**scene, "ships": ships}


def is_wreck(sheet: Sheet) -> bool:
    return bool(sheet.get("left", {}).get("structure") == 0)


def described(sheet: Sheet) -> dict[str, Any]:
    """A sheet, with its damage and its wounded in words."""
    ship = read(Crewed, sheet)
    tracks = {"armour": (ship.armour_left, ship.armour)} | {
        each: (ship.left[each], ship.points[each]) for each in LOCATIONS
    }
    damage = [named("broken_up")] * ship.wrecked
    damage += [_out_of(named(track), *points) for track, points in tracks.items() if points[0] < points[1]]
    damage += [Text("exo.note.broken", system=named(each)) for each in ship.broken]
    damage += [Text("library.breached", location=named(each)) for each in ship.breached]
    wounded = [_out_of(each.name, each.hit_points - each.wounds, each.hit_points) for each in ship.crew if each.wounds]
    return {"name": ship.name, "wreck": ship.wrecked, "damage": damage, "wounded": wounded, "sheet": sheet}


def _out_of(what: str | Text, left: int, whole: int) -> Text:
    return Text("library.out_of", what=what, left=left, whole=whole)


def _without(sheet: Sheet, fields: Sequence[str]) -> Sheet:
    return {field: value for field, value in sheet.items() if field not in fields}
