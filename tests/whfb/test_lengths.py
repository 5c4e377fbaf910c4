"""Changing between centimetres and inches, and how far a unit can still advance."""

import pytest

import arbitro
from tests.whfb.samples import rectangle, said

UNIT = {"models": 20, "frontage": 5, "move": 10, "at": [50, 20]}


def converted(units, to, **fields):
    return arbitro.ask({"ask": "whfb.convert", "units": units, "to": to, **fields})["converted"]


@pytest.mark.parametrize(
    ("inches", "centimetres"), [(3, 8), (4, 10), (5, 12), (6, 15), (7, 18), (8, 20), (9, 22), (4.4, 11)]
)
def test_movement_is_that_of_the_other_edition(inches, centimetres):
    assert converted("cm", "in", unit=UNIT | {"move": centimetres})["unit"]["move"] == inches
    assert converted("in", "cm", unit=UNIT | {"move": inches})["unit"]["move"] == centimetres


def test_a_table_keeps_its_real_size_and_comes_back_as_it_was():
    terrain = [{"kind": "impassable", "circle": [50, 25.4, 5.4]}, rectangle("obstacle", 1, 1, 9, 2)]
    table = {"size": [127, 90], "terrain": terrain, "units": [UNIT, UNIT | {"at": [60, 20]}]}
    given = {"units": "cm", "unit": UNIT, "table": table, "orders": [{"advance": 7.5}, {"turn": "left"}]}
    given["goal"] = {"at": [25.4, 7.5], "facing": 90}
    there = converted(to="in", **given)
    assert (there["table"]["size"][0], there["goal"]["at"][0], there["orders"][0]) == (50, 10, {"advance": 3})
    assert arbitro.ask({"ask": "whfb.table", "units": "in", "table": there["table"]})["legal"]
    back = converted(to="cm", **there)
    assert back["table"]["terrain"][1].pop("polygon") == [list(corner) for corner in terrain[1].pop("polygon")]
    assert back == given


def moved(kind, y, orders, march=False):
    piece = {"name": "Muro", "kind": kind, "polygon": [[0, y], [99, y], [99, y + 1], [0, y + 1]]}
    question = {"unit": UNIT, "table": {"terrain": [piece]}, "orders": orders, "march": march, "places": True}
    return arbitro.ask({"ask": "whfb.move", "lang": "en", **question})


@pytest.mark.parametrize(
    ("kind", "y", "march", "distance", "stopped"),
    [
        ("impassable", 50, False, 10, False),
        ("impassable", 23.456, False, 3.45, True),
        ("difficult", 24, False, 7, False),
        ("difficult", 24, True, 4, True),
        ("obstacle", 22, False, 5, False),
        ("obstacle", 27, False, 7, True),
    ],
)
def test_how_far_a_unit_can_advance_allows_for_the_ground(kind, y, march, distance, stopped):
    onward = moved(kind, y, [], march)["onward"]
    assert (onward["distance"], "Muro" in str(onward["stopped"])) == (distance, stopped)
    there = moved(kind, y, [{"advance": distance}], march)["onward"]
    assert (there["distance"], bool(there["stopped"])) == (0, stopped)
    assert not moved(kind, y, [{"advance": distance + 0.01}], march)["legal"]


def test_a_move_that_cannot_pay_for_a_wall_names_it():
    assert "needs 15 cm, has 10 cm. Crossing the obstacle “Muro” adds 5 cm." in said(
        moved("obstacle", 22, "advance 10")
    )
