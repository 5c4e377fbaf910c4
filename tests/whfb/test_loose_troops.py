"""WH-32: lone models on foot and skirmishers turn and cross terrain for nothing."""

import pytest

import arbitro
from tests.whfb.battles import alone, battle, unit

MAN = {"models": 1, "frontage": 1, "move": 10, "at": [50, 20]}
SKIRMISHERS = MAN | {"models": 10, "frontage": 5, "skirmishers": True}
ROUGH = [
    {"kind": "very_difficult", "polygon": [[0, 21], [100, 21], [100, 40], [0, 40]]},
    {"kind": "obstacle", "polygon": [[0, 24], [100, 24], [100, 25], [0, 25]]},
]
loose = pytest.mark.parametrize("troops", [MAN, SKIRMISHERS], ids=["alone", "skirmishers"])


def ask(name, troops, terrain=(), **fields):
    table = {"table": {"terrain": terrain}} if terrain else {}
    return arbitro.ask({"ask": f"whfb.{name}", "unit": troops, **table, **fields})


@loose
@pytest.mark.parametrize("march", [False, True])
@pytest.mark.parametrize("turn", [{"turn": "left"}, {"turn": "about"}, {"turn": 40}, {"reform": {"facing": 40}}])
def test_turning_is_free(troops, turn, march):
    answer = ask("move", troops, orders=[turn, {"advance": 4}, turn], march=march)
    assert (answer["result"]["spent"], answer["result"]["may_shoot"]) == (4, not march)
    assert "WH-32" in [step["rule"] for step in answer["steps"]]


@loose
@pytest.mark.parametrize(("march", "far"), [(False, 10), (True, 20)])
def test_only_impassable_terrain_hinders(troops, march, far):
    assert ask("move", troops, ROUGH, orders=[{"advance": far}], march=march)["result"]["left"] == 0
    plan = ask("plan", troops, ROUGH, goal={"at": [50, 20 + far]}, march=march)["result"]
    assert plan["reachable"]
    assert ask("move", troops, ROUGH, orders=plan["orders"], march=march)["legal"]
    assert not ask("move", troops, [ROUGH[0] | {"kind": "impassable"}], orders=[{"advance": 2}])["legal"]


@loose
def test_a_plan_turns_for_nothing(troops):
    assert ask("plan", troops, goal={"facing": 130})["result"]["spent"] == 0
    plan = ask("plan", troops, goal={"at": [56, 14], "facing": 20})["result"]
    end = ask("move", troops, orders=plan["orders"])["result"]
    assert [*end["at"], end["facing"]] == pytest.approx([56, 14, 20], abs=0.1)


def test_skirmishers_get_no_further_by_reforming():
    answer = ask("move", SKIRMISHERS, orders=[{"reform": {"frontage": 1}}, {"advance": 10}])
    assert not answer["legal"]
    assert answer["steps"][-1]["rule"] == "WH-32"


@pytest.mark.parametrize("more", [{"base": [40, 40]}, {"base": [25, 50]}, {"chariot": True}])
def test_other_single_models_pay(more):
    assert ask("move", MAN | more, orders=[{"turn": "left"}])["result"]["spent"] == 2.5


def test_a_saved_game_knows_who_is_on_foot():
    game = battle(alone("Hal", "Blue"), alone("Rider", "Blue", mount={}), unit("Orcs", "Red"))
    spent = [game.play("move", unit=name, orders=[{"turn": "left"}])["result"]["spent"] for name in ("Hal", "Rider")]
    assert spent == [0, 1]


@pytest.mark.parametrize("rule", ["skirmishers", "fast_cavalry"])
def test_free_reforms_do_not_lengthen_a_journey(rule):
    troops, rock = MAN | {"models": 12, "frontage": 6, rule: True}, {"kind": "impassable", "circle": [70, 45, 5]}
    # It is 64 cm in a straight line, at 10 cm a turn.
    assert len(ask("plan", troops, [rock], goal={"at": [90, 70], "facing": 90})["result"]["turns"]) <= 9
