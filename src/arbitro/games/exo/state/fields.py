"""The kinds of field that Exo's forms are made of. They read its words in English or Spanish."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.state.words import (
    DAMAGE_TYPES,
    DISTANCES,
    EXTENDED,
    INSTANT,
    LOCATIONS,
    MOST_GD,
    MOST_POINTS,
    POSTS,
    SITUATIONS,
    SKILLS,
    SPANISH,
    SYSTEMS,
    WEAPONS,
    WORST_SHIP_DAMAGE,
    ShipPlace,
)
from arbitro.inputs import Parsed, fold, parse_whole, shown, whole, word
from arbitro.inputs.documents import LARGEST_TOML
from arbitro.inputs.fields import LONGEST_NAME, line


def one_of(*words: str) -> Parsed:
    return word(*words, **{spanish: means for spanish, means in SPANISH.items() if means in words})


def some(item: Parsed, most: int) -> Parsed:
    """A list, or its only item."""

    def parse(value: object) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            return (item.parse(value),)
        if len(value) > most:
            raise ArbitroError("", Text("rulings.too_long", most=most))
        return tuple([_parse_at(at, item, each) for at, each in enumerate(value)])

    return Parsed(parse, {"type": "array", "items": item.schema, "maxItems": most}, list)


def keyed(key: Parsed, item: Parsed, most: int = 100) -> Parsed:
    """Values by name."""

    def parse(value: object) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise ArbitroError("", Text("rulings.not_a_form", value=shown(value)))
        if len(value) > most:
            raise ArbitroError("", Text("rulings.too_long", most=most))
        found = {}
        for written, each in value.items():
            name = _parse_at(written, key, written)
            if name in found:
                raise ArbitroError(name, Text("rulings.field_twice"))
            found[name] = _parse_at(name, item, each)
        return found

    def dump(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: item.dump(each) if item.dump else each for name, each in values.items()}

    return Parsed(parse, {"type": "object", "propertyNames": key.schema, "additionalProperties": item.schema}, dump)


def _parse_at(place: object, field: Parsed, value: object) -> Any:
    try:
        return field.parse(value)
    except ArbitroError as error:
        raise error.within(str(shown(place))) from None


def each_named_once(names: list[str], field: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise ArbitroError(field, Text("exo.bad.name_twice", name=name))
        seen.add(fold(name))


NAME = line(LONGEST_NAME)
LOCATION = one_of(*LOCATIONS)
SYSTEM = one_of(*SYSTEMS)
POST = one_of(*POSTS)
SKILL = one_of(*SKILLS)
DEED = one_of(*INSTANT, *EXTENDED)
DISTANCE = one_of(*DISTANCES)
GD = whole(-MOST_GD, MOST_GD)
LEVEL = whole(0, 400)


def parse_place(value: object) -> ShipPlace:
    if isinstance(value, ShipPlace):
        return value
    match = re.fullmatch(r"(\D+?)[ :._-]*(\d{1,9})?", fold(value[:60])) if isinstance(value, str) else None
    if not match:
        raise ArbitroError("", Text("exo.bad.place", value=shown(value)))
    return ShipPlace(LOCATION.parse(match[1]), parse_whole(match[2] or 1, 1, MOST_POINTS))


def damage_type(highest: int) -> Parsed:
    """A damage type, as a number or a Roman numeral."""

    def parse(value: object) -> int:
        if isinstance(value, str) and value.strip().upper() in DAMAGE_TYPES:
            value = DAMAGE_TYPES.index(value.strip().upper())
        return parse_whole(value, 0, highest)

    return Parsed(parse, {"type": ["integer", "string"], "minimum": 0, "maximum": highest})


PLACE = Parsed(parse_place, {"type": "string", "examples": ["cargo 2"]}, str)
SHIP_DAMAGE_TYPE = damage_type(WORST_SHIP_DAMAGE)

# A file's content, for a page that cannot name the file.
FileText = Annotated[str, Field(max_length=LARGEST_TOML)]
Location = Annotated[str, LOCATION]
System = Annotated[str, SYSTEM]
Skill = Annotated[str, SKILL]
Distance = Annotated[
    str, Parsed(lambda value: DISTANCE.parse("0" if value == 0 and value is not False else value), DISTANCE.schema)
]
Situation = Annotated[str, one_of(*SITUATIONS)]
WeaponKind = Annotated[str, one_of(*WEAPONS)]
SkillLevel = Annotated[int, LEVEL]
Gd = Annotated[int, GD]
Points = Annotated[int, whole(-500, 500)]
Armour = Annotated[int, whole(0, 10_000)]
Manoeuvre = Annotated[int, whole(0, 100)]
Offensive = Annotated[int, whole(0, 30)]
TurnNumber = Annotated[int, whole(0, 1_000_000)]
Count = Annotated[int, whole(0, 10_000)]
