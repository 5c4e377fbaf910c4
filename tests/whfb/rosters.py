"""Writes small Warhammer rosters, in the English files' shape and in the Spanish ones'."""

from arbitro.games.whfb.armies.files import parse_army
from tests.armies import writing
from tests.armies.writing import node, profile, rule, selection

INCHES, CENTIMETRES = "0d13-7737-ea86-4662", "5e75-a17b-a3f4-ab3b"


def stats(name, line="4 3 3 3 3 1 3 1 7", **more):
    names = ["Mv", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
    return profile(name, "Profile", dict(zip(names, line.split(), strict=True)) | more)


def perfil(name, line="10 3 3 3 3 1 3 1 7", **more):
    names = ["M", "HA", "HP", "F", "R", "H", "I", "A", "L"]
    return profile(name, "Modelo", dict(zip(names, (each.strip("_") for each in line.split()), strict=True)) | more)


def upgrades(parts):
    """A name alone is an upgrade."""
    return [selection(each) if isinstance(each, str) else each for each in parts]


def special(name, text=""):
    return rule(name, text)


def points(value):
    return node("cost", name="pts", typeId="points", value=value)


def unit(name, *parts, **attributes):
    return selection(name, *upgrades(parts), type="unit", **attributes)


def models(name, number, *parts):
    return selection(name, *upgrades(parts), type="model", number=number)


def option(name, *parts, **attributes):
    return selection(name, *upgrades(parts), **attributes)


def character(name, *parts, **attributes):
    return unit(name, node("category", name="Heroes"), *parts, **attributes)


def roster(*units, system=INCHES, name="Test army"):
    return writing.roster(*units, name=name, gameSystemId=system).replace(b"Kill Team List", b"Army")


def army(*units, system=INCHES):
    return parse_army(roster(*units, system=system), "test.ros")
