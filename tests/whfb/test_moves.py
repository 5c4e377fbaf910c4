"""Manoeuvres on open ground."""

import math
import random
from collections import Counter

import pytest

from arbitro import ArbitroError, whfb
from tests.whfb.samples import BLOCK, KNIGHTS, ask, move, random_order, random_unit, said
from tests.whfb.twin import Twin


def test_random_orders_end_where_the_slow_twin_says():
    legal = 0
    for seed in range(500):
        rng = random.Random(seed)
        unit, units, chord = random_unit(rng), rng.choice(["cm", "in"]), rng.random() < 0.3
        long_bases = rng.choice(["centre", "back"])
        orders, twin = [random_order(rng, unit) for _ in range(rng.randint(1, 3))], Twin(unit, units, long_bases)
        costs = [twin.obey(order, chord) for order in orders]
        answer = move(
            orders, unit, units=units, readings={"wheel": "chord" if chord else "arc", "long_bases": long_bases}
        )
        if refusals := [cost for cost in costs if isinstance(cost, str)]:
            assert refusals[0] in answer["broken"], seed
        elif len(orders) > 1 and not twin.loose and any("reform" in order for order in orders):
            assert "WH-6" in answer["broken"], seed
        elif sum(costs) > unit["move"]:
            assert answer["broken"] == ["WH-1"], seed
        else:
            legal += 1
            result = answer["result"]
            assert (result["frontage"], result["ranks"]) == (twin.frontage, len(twin.rows())), seed
            got = [*result["at"], result["facing"], result["spent"]]
            assert got == pytest.approx([twin.x, twin.y, twin.facing % 360, sum(costs)], abs=1e-5), seed
    assert legal > 150


@pytest.mark.parametrize(
    ("orders", "rule", "numbers"),
    [
        ("turn 37", "WH-2", "never 37°"),
        ("turn 360", "WH-2", "never 360°"),
        ("advance -2", "WH-1", "cannot step back"),
        ("wheel 181", "WH-7", "at most 180°, and this one is 181°"),
        ("reform facing 37, advance 1", "WH-6", "the only order"),
        ("ranks 3", "WH-5", "not 3"),
        ("ranks 0", "WH-5", "not 0"),
        ("ranks -1 frontage 10", "WH-5", "gives 2 ranks, not 3. A frontage of 7"),
        ("advance 10.001", "WH-1", "a hair more than the 10 cm"),
        ("turn left, advance 8", "WH-1", "Order 2 (advance 8 cm): the move needs 10.5 cm, has 10 cm."),
    ],
)
def test_a_refusal_names_the_rule_and_the_numbers(orders, rule, numbers):
    answer = move(orders)
    assert (answer["broken"], "result" in answer) == ([rule], False)
    assert numbers in said(answer)


@pytest.mark.parametrize(("angle", "facing"), [(90, 90), (-90, 270), (270, 270), (-270, 90), (-180, 180), ("180", 180)])
def test_a_turn_in_degrees(angle, facing):
    assert move([{"turn": angle}])["result"]["facing"] == facing


def test_the_knights_are_offered_a_reform():
    answer = move("turn right, ranks -2", KNIGHTS)
    assert "Order 2 (remove 2 ranks): the move needs 22.5 cm, has 18 cm." in said(answer)
    assert (answer["refusal"]["order"], answer["refusal"]["needs"], answer["refusal"]["has"]) == (2, 22.5, 18)
    assert answer["alternatives"][0]["orders"] == [{"reform": {"frontage": 4, "facing": 90}}]


@pytest.mark.parametrize(
    ("orders", "march", "instead", "marching"),
    [
        ("turn 37", False, [{"wheel": 37}], False),
        ("advance -2", False, [{"turn": "about"}, {"advance": 2}, {"turn": "about"}], False),
        ("advance -9", False, [{"turn": "about"}, {"advance": 5}, {"turn": "about"}], False),
        ("advance 15", False, [{"advance": 15}], True),
        ("advance 25", True, [{"advance": 20}], True),
        ("turn right", True, [{"turn": "right"}], False),
        ("ranks -3", False, [{"reform": {"frontage": 20}}], False),
    ],
)
def test_the_nearest_alternative(orders, march, instead, marching):
    nearest = move(orders, march=march)["alternatives"][0]
    assert (nearest["orders"], nearest["march"]) == (instead, marching)


def test_a_last_advance_is_cut_short_in_one_way():
    table = {"terrain": [{"kind": "difficult", "circle": [50, 70, 5]}]}
    offers = move("advance 16", BLOCK | {"at": [50, 50]}, table=table)["alternatives"]
    assert [(each["orders"], each["march"]) for each in offers] == [
        ([{"advance": 15}], True),
        ([{"advance": 10}], False),
    ]


def test_rounding_down_limits_the_advances_wherever_they_stand():
    readings = {"round_down": True}
    assert move("turn left, advance 7", readings=readings)["result"]["left"] == 0
    assert move("advance 1.5, turn left", readings=readings)["result"]["left"] == 5.5
    answer = move("advance 7.2, turn left", readings=readings)
    assert "needs 7.2 cm, and the manoeuvres leave 7 cm" in said(answer)
    assert answer["broken"] == ["WH-1"]


def test_only_the_last_frontage_decides_the_lance():
    lance = {"models": 12, "frontage": 3, "move": 20, "lance": True}
    assert [move(orders, lance)["result"]["lance"] for orders in ("turn left", "turn left, turn right")] == [
        False,
        True,
    ]


def test_fast_cavalry_reform_for_nothing_and_shoot_even_on_the_march():
    riders = KNIGHTS | {"fast_cavalry": True}
    result = move("reform facing 45, advance 9, reform frontage 8", riders)["result"]
    assert (result["spent"], result["frontage"], result["may_shoot"]) == (9, 8, True)
    result = move("reform facing 45, advance 30, reform facing 0", riders, march=True)["result"]
    assert (result["spent"], result["may_shoot"]) == (30, True)
    assert move("turn left", riders, march=True)["broken"] == ["WH-8"]
    assert move("reform facing 45", KNIGHTS, march=True)["broken"] == ["WH-8"]


def test_fast_cavalry_gain_no_distance_by_reforming():
    riders = KNIGHTS | {"fast_cavalry": True}
    assert move("reform frontage 2, advance 13", riders)["result"]["at"] == [0, 18]
    answer = move("reform frontage 2, advance 18", riders)
    assert (answer["broken"], answer["refusal"]["order"]) == (["WH-11"], 2)
    assert "a corner would end 23 cm from where the unit began" in said(answer)
    assert [{"reform": {"frontage": 2}}, {"advance": 13}] in [each["orders"] for each in answer["alternatives"]]
    # Only where they end counts.
    assert move("reform frontage 2, advance 18, reform frontage 4", riders)["result"]["at"] == [0, 18]


def test_fast_cavalry_stray_when_the_slow_twin_says():
    verdicts = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        unit = random_unit(rng) | {"fast_cavalry": True}
        reform = {"reform": {"frontage": rng.randint(1, unit["models"]), "facing": rng.uniform(0, 360)}}
        orders, twin = [reform, random_order(rng, unit), {"advance": unit["move"] * rng.random()}], Twin(unit)
        began, costs = twin.bounds(), [twin.obey(order) for order in orders]
        if not any(isinstance(cost, str) for cost in costs) and sum(costs) <= unit["move"]:
            verdicts[strays := twin.stretch(began) > unit["move"]] += 1
            assert move(orders, unit)["broken"] == ["WH-11"] * strays, seed
    assert min(verdicts[True], verdicts[False]) > 20


def test_two_turns_gain_cavalry_nothing_unless_long_bases_extend_backwards():
    ends = [move("turn right, turn left", KNIGHTS, readings={"long_bases": each}) for each in ("centre", "back")]
    assert [end["result"]["at"] for end in ends] == [[0, 0], [-5, -2.5]]


def test_a_lance_is_regained_and_puts_its_characters_first():
    knights = {"models": 12, "frontage": 4, "move": 20, "lance": True, "command": 3, "characters": 2}
    answer = move("turn left", knights, places=True)
    result, models = answer["result"], answer["frames"][-1]["models"]
    assert (result["lance"], result["characters_in_front"], result["command_in_front"]) == (True, 2, 1)
    assert [x for x, _ in models[:5]] == [-3, -1, -1, -3, -3]
    assert "regains its lance" in said(answer)
    result = move("advance 1", knights)["result"]
    assert (result["lance"], result["characters_in_front"], result["command_in_front"]) == (False, 1, 3)


@pytest.mark.parametrize("side", ["left", "right", "about"])
def test_each_model_turns_on_its_own_spot(side):
    before, after = move([{"turn": side}], places=True)["frames"]
    assert after["models"] == before["models"]


def test_models_never_share_a_place_and_leaders_stand_foremost():
    for seed in range(60):
        rng = random.Random(seed)
        unit = random_unit(rng) | {"move": 500}
        unit["command"] = rng.randint(0, min(3, unit["models"]))
        unit["characters"] = rng.randint(0, min(3, unit["models"] - unit["command"]))
        for frame in move([random_order(rng, unit | {"move": 5}) for _ in range(2)], unit, places=True)["frames"]:
            (x, y), angle = frame["at"], math.radians(frame["facing"])
            behind = [(x - mx) * math.sin(angle) + (y - my) * math.cos(angle) for mx, my in frame["models"]]
            ranks = [round(each / frame["base"][1] - 0.5) for each in behind]
            leaders = unit["command"] + unit["characters"]
            assert len(set(map(tuple, frame["models"]))) == unit["models"]
            assert sorted(ranks) == [model // frame["frontage"] for model in range(unit["models"])]
            assert ranks[:leaders] == sorted(ranks)[:leaders]


def test_the_ways_to_face_right():
    ways = ask("compare", KNIGHTS)["result"]["ways"]
    assert [(way["way"], round(way["left"], 2), way["frontage"], way["may_shoot"]) for way in ways] == [
        ("turn", 13.5, 2, True),
        ("turn_and_ranks", 4.5, 3, True),
        ("wheel", 2.29, 4, True),
        ("marching_wheel", 20.29, 4, False),
        ("reform", 0, 4, False),
    ]
    assert {way["facing"] for way in ways} == {90}


def test_a_way_that_is_not_allowed_says_why():
    ways = {way["way"]: way for way in ask("compare", face="left")["result"]["ways"]}
    assert ways["turn_and_ranks"]["frontage"] == 5
    assert (ways["wheel"]["broken"], ways["wheel"]["legal"]) == (["WH-1"], False)
    assert "needs 15.71 cm, has 10 cm" in ways["wheel"]["why"]
    assert [way["legal"] for way in ask("compare", face=30)["result"]["ways"]] == [False, False, True, True, True]


@pytest.mark.parametrize(
    ("unit", "orders", "field"),
    [
        ({"frontage": 21}, [], "unit.frontage"),
        ({"move": float("nan")}, [], "unit.move"),
        ({"base": [20]}, [], "unit.base"),
        ({"at": [0, float("inf")]}, [], "unit.at"),
        ({"command": 21}, [], "unit.command"),
        ({"command": 19, "characters": 2}, [], "unit.characters"),
        ({"lance": "maybe"}, [], "unit.lance"),
        ({"models": 10_001}, [], "unit.models"),
        ({}, [{"advance": float("nan")}], "orders.0.advance"),
        ({}, [{"advance": 1}, {"advance": 1, "wheel": 1}], "orders.1"),
        ({}, [{}], "orders.0"),
        ({}, [{"turn": "rihgt"}], "orders.0.turn"),
        ({}, [{"turn": "left", "frontage": 2}], "orders.0.frontage"),
        ({}, [{"reform": {"frontage": 21}}], "orders.0.reform.frontage"),
        ({}, [{"advance": 0}] * 201, "orders"),
        ({}, "advance 0, " * 201, "orders"),
        ({}, "advance 1, ranks 1.5", "orders.1.ranks"),
    ],
)
def test_bad_input_names_the_field(unit, orders, field):
    with pytest.raises(ArbitroError) as raised:
        move(orders, BLOCK | unit)
    assert raised.value.field == field


def test_the_typed_api():
    question = whfb.MoveQuestion(unit=whfb.Unit(**KNIGHTS), orders=[whfb.Order(turn="right")])
    assert whfb.check_move(question).result["frontage"] == 2
