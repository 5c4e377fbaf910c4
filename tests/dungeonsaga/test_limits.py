"""Each documented limit is taken, and one past it is refused by name."""

import pytest

from arbitro import ArbitroError
from tests.dungeonsaga.rooms import PROFILES, ask, dungeon


def hall(width, height, **fields):
    return {"map": ["." * width] * height, "models": {"A": PROFILES["A"] | {"at": "A1", "facing": "east"} | fields}}


def crowd(count):
    marks = [f"s{number}^" for number in range(count)] + ["."] * (400 - count)
    return dungeon("/".join(" ".join(marks[start : start + 20]) for start in range(0, 400, 20)))


@pytest.mark.parametrize(
    ("most", "field", "room"),
    [
        (100, "map", lambda n: hall(n, 1)),
        (100, "map", lambda n: hall(1, n)),
        (200_000, "map", lambda n: {"map": ".".ljust(n)}),
        (300, "models", crowd),
        (10, "size", lambda n: hall(11, 11, size=n)),
        (120, "dice", lambda n: hall(1, 1, dice=n)),
        (100, "move", lambda n: hall(1, 1, move=n)),
        (1000, "wounds", lambda n: hall(1, 1, wounds=n)),
        (1000, "creatures", lambda n: hall(1, 1) | {"creatures": {f"c{each}": {} for each in range(n)}}),
        (200, "kinds", lambda n: hall(1, 1) | {"kinds": {f"k{each}": [1] for each in range(n)}}),
        (120, "k", lambda n: hall(1, 1) | {"kinds": {"k": [1] * n}}),
    ],
)
def test_a_map_at_a_limit_and_past_it(most, field, room):
    assert ask("map", room(most))["legal"]
    with pytest.raises(ArbitroError) as refusal:
        ask("map", room(most + 1))
    assert refusal.value.field.endswith(field)


def test_the_largest_base_crosses_the_largest_map():
    assert ask("turn", hall(100, 100, size=10, move=100), model="A", to="CM91")["result"]["spent"] == 90


@pytest.mark.parametrize(("wall", "fits"), [(".|", False), ("._", False), (".", True)])
def test_a_large_base_cannot_stand_across_a_thin_wall(wall, fits):
    assert ask("turn", f"T> T {wall} . / T T . .", model="T", to="C1")["legal"] == fits
