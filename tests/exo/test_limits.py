"""Each documented limit is taken, and one past it is refused by name."""

import pytest

from arbitro import ArbitroError, ask
from arbitro.exo import PLAY
from tests.exo.bridge import HIT, Bridge, scene

POINTS = {"cabin": 1, "structure": 1, "engines": 1}


def person(name, **fields):
    return {"name": name, "at": "cabin", "initiative": 1, "resistance": 1} | fields


def ship(number, **fields):
    return {"name": f"S{number}", "side": str(number % 2), "armour": 0, "manoeuvre": 1, "points": POINTS} | fields


def duel(**fields):
    return {"ships": [ship(0, **fields), ship(1)]}


@pytest.mark.parametrize(
    ("most", "field", "setup"),
    [
        (60, "ships", lambda n: {"ships": [ship(each) for each in range(n)]}),
        (400, "crew", lambda n: duel(crew=[person(f"P{each}") for each in range(n)])),
        (30, "conditions", lambda n: duel() | {"conditions": [{"name": f"C{each}"} for each in range(n)]}),
        (50, "levels", lambda n: duel() | {"conditions": [{"name": "C", "levels": n}]}),
        (100, "cargo", lambda n: duel(points=POINTS | {"cargo": n})),
        (100, "weapons", lambda n: duel(weapons=["torpedo"] * n)),
        (100, "manoeuvre", lambda n: duel(manoeuvre=n)),
        (10_000, "armour", lambda n: duel(armour=n)),
        (400, "pilot", lambda n: duel(crew=[person("P", skills={"pilot": n})])),
    ],
)
def test_a_scene_at_a_limit_and_past_it(most, field, setup):
    assert PLAY.view(PLAY.start(setup(most), None))["usual"]
    with pytest.raises(ArbitroError) as refusal:
        PLAY.start(setup(most + 1), None)
    assert refusal.value.field.endswith(field)


def test_a_pilot_with_no_action_to_spare_does_not_roll_against_one_more_rival():
    bridge = Bridge()
    bridge.declare(Iria=["position"], Vega=["check"] * 40)
    assert bridge.do("position", check=HIT, shift=["stay"])["result"]["winner"] == "Lechuza"
    bridge.refused("EX-9", "psi", "Vega")


def test_a_million_runs_with_nothing_to_play_are_refused():
    with pytest.raises(ArbitroError, match="effort"):
        ask({"ask": "exo.simulate", "scene": scene(distance="very_long"), "runs": 1_000_000})


def test_whoever_the_gm_puts_last_of_all_can_still_act_and_pass():
    bridge = Bridge()
    bridge.declare(Iria=["psi", "psi"])
    bridge.do("correct", plan="Iria", set={"moment": -2000})
    bridge.do("psi")
    bridge.do("pass")
    bridge.do("end_turn")
