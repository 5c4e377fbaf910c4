"""Each documented limit is answered, and one past it is refused on its field."""

import math

import pytest

from arbitro import ArbitroError
from arbitro.core.errors import TooMuchWork
from tests.whfb.samples import BLOCK, ask, move

PLACED = BLOCK | {"at": [50, 20]}
POOL = {"kind": "difficult", "circle": [90, 90, 1]}


def star(count, x=50):
    spokes = [(6 + at % 2 * 3, at * math.tau / count) for at in range(count)]
    return {"kind": "difficult", "polygon": [[x + r * math.cos(a), 35 + r * math.sin(a)] for r, a in spokes]}


QUESTIONS = {
    "unit.models": (10_000, lambda n: move("advance 1", BLOCK | {"models": n})),
    "unit.frontage": (10_000, lambda n: move("turn left", BLOCK | {"models": 10_000, "frontage": n})),
    "unit.move": (1000, lambda n: move("advance 1000", BLOCK | {"move": n})),
    "unit.base": (2000, lambda n: move("turn left", BLOCK | {"base": [n, 1]})),
    "unit.at": (10_000, lambda n: move("advance 1", BLOCK | {"at": [-n, n]})),
    "unit.facing": (3600, lambda n: move("advance 1", BLOCK | {"facing": -n})),
    "orders": (200, lambda n: move([{"advance": 0.05}] * n)),
    "orders ": (200, lambda n: move("advance 0.05; " * n)),
    "orders  ": (10_000, lambda n: move("advance 1".ljust(n))),
    "places": (9, lambda n: move([{"advance": 1}] * n, BLOCK | {"models": 10_000}, places=True)),
    "table.size": (10_000, lambda n: move("advance 1", PLACED, table={"size": [n, n]})),
    "table.terrain": (300, lambda n: move("advance 1", PLACED, table={"terrain": [POOL] * n})),
    "table.terrain.0.polygon": (500, lambda n: move("advance 5", PLACED, table={"terrain": [star(n)]})),
    "table.units": (400, lambda n: move("advance 1", PLACED, table={"units": [BLOCK | {"at": [90, 90]}] * n})),
}


@pytest.mark.parametrize("field", QUESTIONS)
def test_at_the_limit_and_past_it(field):
    most, answer = QUESTIONS[field]
    assert answer(most)["legal"]
    with pytest.raises(ArbitroError) as caught:
        answer(most + 1)
    assert caught.value.field == field.strip()


@pytest.mark.parametrize(("frontage", "movement"), [(100, 0.1), (100, 1000), (10_000, 1000)])
def test_the_largest_units_get_a_plan_and_a_comparison(frontage, movement):
    unit = {"models": 10_000, "frontage": frontage, "move": movement, "command": 5000, "characters": 5000}
    assert ask("plan", unit, goal={"at": [0, movement]})["result"]["spent"] <= movement
    assert ask("compare", unit, picture=True)["result"]["ways"][0]["legal"]


def test_an_intricate_table_is_refused_as_too_much_work():
    with pytest.raises(TooMuchWork):
        move("advance 30, wheel 90", PLACED | {"move": 100}, table={"terrain": [star(500)] * 100})
