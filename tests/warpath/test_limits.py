"""Each documented limit is answered, and one past it is refused on its field."""

import math

import pytest

from arbitro import ArbitroError
from arbitro.core.errors import TooMuchWork
from tests.warpath.tables import ask, block, blue, box, disc, red, table

A = red((1, 1))


def ring(count, x=30):
    corners = [
        [x + 9 * math.cos(at * math.tau / count), 24 + 9 * math.sin(at * math.tau / count)] for at in range(count)
    ]
    return {"kind": "difficult", "polygon": corners}


def house(**fields):
    return box("building", 10, 10, 16, 16, name="House", **{"openings": [[10, 12]], **fields})


def crowd(count, each):
    sizes = [min(each, count - first) for first in range(0, count, each)]
    units = [red(*block(1, 1 + at * 2, size, size), name=f"U{at}") for at, size in enumerate(sizes)]
    return table(*units, size=[2000, 2000])


TABLES = {
    "size.0": (2000, lambda n: table(A, size=[n, 48])),
    "terrain.0.circle": (10_000, lambda n: table(A, disc("difficult", n, 0, 1))),
    "terrain": (1000, lambda n: table(A, *[disc("difficult", 30, 24, 1)] * n)),
    "terrain.0.polygon": (500, lambda n: table(A, ring(n))),
    "terrain ": (10_000, lambda n: table(A, *[ring(500)] * 20, *[disc("difficult", 5, 5, 1)] * (n - 10_000))),
    "terrain.0.floors": (50, lambda n: table(A, disc("ruin", 9, 9, 3, floors=list(range(1, n + 1))))),
    "terrain.0.openings": (100, lambda n: table(A, house(openings=[[10, 12]] * n))),
    "terrain.0.capacity": (2000, lambda n: table(A, house(capacity=n))),
    "units": (300, lambda n: crowd(n, 1)),
    "units.0.models": (300, lambda n: crowd(n, n)),
    "units ": (3000, lambda n: crowd(n, 300)),
    "units.0.base": (3000, lambda n: table(red((99, 99), base=n), size=[200, 200])),
    "units.0.speed": (200, lambda n: table(A | {"speed": n})),
    "units.0.defence": (200, lambda n: table(A | {"defence": n})),
    "units.0.crushing": (200, lambda n: table(A | {"crushing": n})),
    "units.0.suppression": (1000, lambda n: table(A | {"suppression": n})),
}


@pytest.mark.parametrize("field", TABLES)
def test_a_table_at_its_limit_and_past_it(field):
    most, make = TABLES[field]
    assert ask("table", make(most))["legal"]
    with pytest.raises(ArbitroError) as caught:
        ask("table", make(most + 1))
    assert caught.value.field == f"table.{field.strip()}"


def test_a_path_at_its_limit_and_past_it():
    path = [[1 + at / 1000, 1] for at in range(2001)]
    assert ask("move", table(A), order="move", paths=[path[1:]])["result"]["costs"] == [2]
    with pytest.raises(ArbitroError) as caught:
        ask("move", table(A), order="move", paths=[path])
    assert caught.value.field == "paths.0"


def test_far_too_many_corners_are_refused_before_any_outline_is_checked():
    with pytest.raises(ArbitroError, match="corners in all"):
        ask("table", table(A, {"kind": "ruin", "polygon": [[0, 0]]}, *[ring(500)] * 999))


def test_the_longest_route_on_the_largest_table():
    on = table(red((1, 1), speed=200), disc("impassable", 1000, 1000, 500), size=[2000, 2000])
    apart, radius = 999 * math.sqrt(2), 500.5
    exact = 2 * math.sqrt(apart**2 - radius**2) + 2 * radius * math.asin(radius / apart)
    assert ask("route", on, order="double", to=[1999, 1999])["result"]["cost"] == pytest.approx(exact, rel=1e-3)


def test_every_enemy_is_listed_on_a_table_of_a_hundred_units():
    others = [blue(*block(2 + at % 10 * 9, 9 + at // 10 * 7, 10, 5), name=f"U{at}") for at in range(99)]
    found = ask("targets", table(red(*block(2, 2, 10, 5)), *others, size=[100, 80]))["result"]["targets"]
    assert [each["target"] for each in found if each["legal"]][:2] == ["U0", "U1"]
    assert len(found) == 99


def test_a_unit_too_large_for_a_doorstep_is_told_so():
    on = table(house(capacity=300), red(inside="House") | {"models": 300})
    assert ask("leave", on)["broken"] == ["WP-19"]


@pytest.mark.parametrize("kind", ["impassable", "difficult"])
@pytest.mark.parametrize(("question", "fields"), [("route", {"order": "double", "to": [60, 40]}), ("reach", {})])
def test_an_intricate_table_is_refused_as_too_much_work(kind, question, fields):
    heap = [disc(kind, 30 + at / 100, 24, 15) for at in range(1000)]
    with pytest.raises(TooMuchWork):
        ask(question, table(*heap, red((1, 1), speed=200)), **fields)
