"""Plans are legal, get there, and on open ground cost no more than any other way."""

import math
import os
import random

import pytest
import shapely

from arbitro import ArbitroError
from tests.whfb.samples import BLOCK, ask, move, on_random_table, random_move, random_unit, rectangle, said
from tests.whfb.twin import Twin

# A longer run: ARBITRO_PLANS=50 pytest tests/whfb/test_planner.py
TIMES = int(os.environ.get("ARBITRO_PLANS", "1"))
# A plainer plan may cost this much more.
NEARLY = 0.04 + 1e-3
RIDERS = {"models": 5, "frontage": 5, "move": 22, "base": [25, 50], "fast_cavalry": True}
WHOLE = ("at", "facing", "frontage")
MIXES = [WHOLE, WHOLE, WHOLE, ("at",), ("at",), ("at", "facing"), ("at", "frontage"), ("facing",), WHOLE[1:], WHOLE[2:]]


def assert_meets(end, goal):
    assert math.dist(end["at"], goal.get("at", end["at"])) <= 0.05
    assert abs((end["facing"] - goal.get("facing", end["facing"]) + 180) % 360 - 180) <= 0.5
    assert end["frontage"] == goal.get("frontage", end["frontage"])


def checked_plan(goal, unit=BLOCK, march=False, **fields):
    """A plan's result, once every move in it has been through the checker."""
    result = ask("plan", unit, goal=goal, march=march, **fields)["result"]
    if not result["reachable"]:
        now = result["closest"]
        assert move(now["orders"], unit, march=now["march"], **fields)["result"].items() <= now.items()
    else:
        assert result["march"] == march
        assert result["spent"] <= unit["move"] * (1 + march)
    for turn in (turns := [result] if result["reachable"] else result["turns"]):
        end = move(turn["orders"], unit, march=turn["march"], **fields)["result"]
        assert end.items() <= turn.items()
        assert march or not turn["march"]
        unit = unit | {field: end[field] for field in (*WHOLE, "lance")}
    if turns:
        assert_meets(unit, goal)
    return result


def random_case(seed, orders, **traits):
    rng = random.Random(seed)
    readings = {"round_down": rng.random() < 0.15, "wheel": rng.choice(["arc", "arc", "chord"])}
    fields = {"readings": readings, "march": rng.random() < 0.2, "units": rng.choice(["cm", "cm", "in"])}
    unit = random_unit(rng) | traits
    _, end = random_move(rng, orders or rng.choice([1, 2, 3, 3, 3]), unit, **fields)
    return unit, fields, end, {field: end[field] for field in rng.choice(MIXES)}


def test_no_sequence_of_up_to_three_orders_beats_the_plan_by_more_than_a_hair():
    for seed in range(250 * TIMES):
        unit, fields, end, goal = random_case(seed, None)
        result = checked_plan(goal, unit, **fields)
        assert (result["reachable"], result["proven"] or Twin(unit).loose) == (True, True), seed
        assert result["spent"] <= end["spent"] + NEARLY, seed


def test_nor_does_a_longer_one_by_more_than_the_tolerance():
    for seed in range(40 * TIMES):
        unit, fields, end, goal = random_case(seed, 6)
        assert checked_plan(goal, unit, **fields)["spent"] <= end["spent"] + 0.05, seed


def test_nor_does_one_with_free_reforms():
    for seed in range(25 * TIMES):
        unit, fields, end, goal = random_case(seed, 3, fast_cavalry=True, models=6, frontage=3)
        # What a reform saves on the distance does not count as a saving.
        twins = Twin(unit, fields["units"]), Twin(unit | goal, fields["units"])
        far = max(
            math.dist((0, 0), goal.get("at", (0, 0))), shapely.distance(*(each.bounds().centroid for each in twins))
        )
        assert checked_plan(goal, unit, **fields)["spent"] <= max(end["spent"], far * ("at" in goal)) + NEARLY, seed


@pytest.mark.parametrize(
    ("goal", "march", "orders"),
    [
        ({"at": [0, 10]}, False, ["advance"]),
        ({"at": [0, 22], "facing": 0, "frontage": 5}, False, ["advance"]),
        ({"at": [12, 5]}, False, ["reform", "advance"]),
        ({"at": [30, -9], "facing": 0, "frontage": 5}, True, ["reform", "advance", "reform"]),
    ],
)
def test_fast_cavalry_are_not_told_to_stretch_into_a_column(goal, march, orders):
    result = checked_plan(goal, RIDERS, march)
    assert [name for order in result["orders"] for name in order] == orders
    assert {order["reform"]["frontage"] for order in result["orders"] if "reform" in order} <= {5}


def test_no_plan_takes_cavalry_further_than_their_movement():
    for unit in (RIDERS, RIDERS | {"fast_cavalry": False}):
        result = checked_plan({"at": [0, 24], "facing": 0, "frontage": 5}, unit)
        assert (result["reachable"], result["proven"], len(result["turns"])) == (False, True, 2)


def test_of_plans_that_cost_nearly_the_same_the_plainest_is_proposed():
    for seed in range(120 * TIMES):
        unit, fields, end, goal = random_case(seed, 2)
        result = checked_plan(goal, unit, **fields)
        assert len(result["orders"]) <= 2 or result["spent"] < end["spent"] - 0.03, seed


def test_plans_keep_off_enemies_and_an_engaged_unit_has_none():
    unit, enemy = BLOCK | {"at": [50, 30]}, {"models": 5, "frontage": 5, "at": [50, 50], "facing": 180}
    fields = {"table": {"units": [enemy]}}
    assert "stays 3 cm from" in said(ask("plan", unit, goal={"at": [50, 49]}, **fields))
    assert checked_plan({"at": [50, 80], "facing": 0}, unit, **fields)["turns"]
    answer = ask("plan", unit | {"at": [50, 50]}, goal={"at": [50, 20]}, picture=True, **fields)
    assert (answer["result"]["turns"], answer["result"]["proven"], "engaged" in said(answer)) == ([], True, True)
    assert ask("reach", unit | {"at": [50, 50]}, picture=True, **fields)["area"] == []


def test_a_journey_pays_for_a_wall_in_each_turn_astride_it():
    table = {"terrain": [rectangle("obstacle", 0, 52, 180, 53)]}
    turns = checked_plan({"at": [50, 70], "facing": 0, "frontage": 5}, BLOCK | {"at": [50, 50]}, table=table)["turns"]
    assert [turn["at"][1] for turn in turns] == [55, 60, 65, 70]


def test_a_goal_read_off_a_ruler_is_still_reached():
    for seed in range(40 * TIMES):
        rng = random.Random(seed)
        unit = random_unit(rng)
        orders, end = random_move(rng, 2, unit)
        end = move([*orders, {"advance": end["left"]}], unit).get("result", end)
        goal = {"at": [round(each, 2) for each in end["at"]], "facing": round(end["facing"], 2)}
        assert checked_plan(goal, unit)["reachable"], seed


@pytest.mark.parametrize(
    ("goal", "orders"),
    [
        ({"at": [0, 0]}, []),
        ({"at": [0, 10.03]}, [{"advance": 10}]),
        ({"at": [4, 0], "facing": 0}, [{"turn": "right"}, {"advance": 4}, {"turn": "left"}]),
        ({"frontage": 8}, [{"ranks": -1, "frontage": 8}]),
        ({"facing": 135, "frontage": 10}, [{"reform": {"frontage": 10, "facing": 135}}]),
    ],
)
def test_plain_goals_get_plain_orders(goal, orders):
    assert checked_plan(goal)["orders"] == orders


def test_a_plan_marches_only_when_told_and_able():
    assert checked_plan({"at": [0, 18]}, march=True)["march"]
    assert len(checked_plan({"at": [0, 18]})["turns"]) == 2
    table = {"units": [BLOCK | {"at": [70, 50]}]}
    answer = ask("plan", BLOCK | {"at": [50, 50]}, goal={"at": [50, 65]}, march=True, table=table)
    assert (answer["result"]["reachable"], answer["steps"][0]["rule"]) == (False, "WH-8")


@pytest.mark.parametrize(
    ("at", "enemies", "orders"),
    [([50, 38], [], [{"turn": "about"}, {"advance": 4}]), ([50, 55], [BLOCK | {"at": [70, 50]}], [{"advance": 5}])],
)
def test_what_only_an_ordinary_move_reaches_is_not_passed_off_as_a_march(at, enemies, orders):
    unit, table = BLOCK | {"at": [50, 50]}, {"units": enemies}
    result = checked_plan({"at": at}, unit, march=True, table=table)
    assert (result["reachable"], "orders" in result, result["closest"]["distance"]) == (False, False, 0)
    assert [(turn["orders"], turn["march"]) for turn in result["turns"]] == [(orders, False)]
    assert "Without marching" in said(ask("plan", unit, goal={"at": at}, march=True, table=table, picture=True))


def test_a_plan_does_not_spend_the_checkers_tolerance():
    assert checked_plan({"at": [0, 10.000006]})["orders"] == [{"advance": 10}]


@pytest.mark.parametrize("turned", [0, 90])
def test_a_reform_that_stretches_exactly_its_limit_is_not_rounded_askew(turned):
    unit = {"models": 25, "frontage": 5, "move": 10, "facing": 44.56379414150553}
    result = checked_plan({"frontage": 25, "facing": unit["facing"] + turned}, unit)
    [order] = result["orders"]
    assert order["reform"]["facing"] == result["facing"] == pytest.approx(unit["facing"] + turned, abs=1e-9)


@pytest.mark.parametrize(
    ("unit", "orders", "wheel"),
    [
        ({"models": 12, "frontage": 2, "move": 7}, "advance 13, wheel -1.8148, wheel 32.5574", "arc"),
        ({"models": 43, "frontage": 3, "move": 5, "base": [50, 25]}, "wheel -0.6083, advance 9, wheel 7.4623", "chord"),
    ],
)
def test_rounding_down_can_leave_only_a_sliver_of_ways(unit, orders, wheel):
    fields = {"units": "in", "march": True, "readings": {"round_down": True, "wheel": wheel}}
    end = move(orders, unit, **fields)["result"]
    assert checked_plan({"at": end["at"]}, unit, **fields)["spent"] <= end["spent"] + 1e-3


def test_no_turn_of_a_long_wheel_overspends_when_rounding_down():
    unit = {"models": 10, "frontage": 10, "move": 3}
    turns = checked_plan({"facing": 20}, unit, march=True, readings={"round_down": True})["turns"]
    assert all(turn["spent"] <= 3 * (1 + turn["march"]) for turn in turns)
    assert checked_plan({"at": [0.5, 40]}, readings={"round_down": True})["turns"][0]["spent"] <= 10


def test_a_column_too_long_for_a_reform_is_a_line_that_turns():
    unit = {"models": 20, "frontage": 5, "move": 20, "base": [50, 100]}
    assert checked_plan({"facing": 229, "frontage": 1}, unit)["turns"]


def test_a_rounded_goal_brings_no_wheel_too_small_to_make():
    unit = {"models": 5, "frontage": 4, "move": 4, "base": [50, 25], "facing": 180}
    orders = checked_plan({"at": [5.94, 0.49], "frontage": 1}, unit, units="in", readings={"long_bases": "back"})[
        "orders"
    ]
    assert orders == [{"turn": "left"}, {"advance": pytest.approx(2, abs=0.01)}]


def test_out_of_reach_gives_several_turns_and_the_closest_position():
    result = checked_plan({"at": [0, 35]})
    assert [turn["spent"] for turn in result["turns"]] == [10, 10, 10, 5]
    assert (result["closest"]["at"], result["closest"]["distance"], result["proven"]) == ([0, 10], 25, True)
    assert len(checked_plan({"at": [0, 35]}, march=True)["turns"]) == 2
    assert len(checked_plan({"frontage": 1}, {"models": 40, "frontage": 8, "move": 10})["turns"]) == 2
    assert checked_plan({"frontage": 7, "facing": 45}, {"models": 700, "frontage": 14, "move": 10})["turns"]
    assert checked_plan({"at": [0, 9000]})["turns"] == []


def test_no_few_orders_come_closer_than_the_closest():
    for seed in range(15 * TIMES):
        rng = random.Random(seed)
        unit, goal = random_unit(rng), {"at": [rng.choice([-1, 1]) * rng.uniform(30, 90), rng.uniform(-90, 90)]}
        result = checked_plan(goal, unit)
        if not result["reachable"]:
            assert result["turns"], seed
            ends = [random_move(rng, 3, unit)[1]["at"] for _ in range(12)]
            assert result["closest"]["distance"] <= min(math.dist(end, goal["at"]) for end in ends) + 0.05, seed


def test_among_terrain_what_three_orders_reach_is_found():
    for seed in range(15 * TIMES):
        rng = random.Random(seed)
        unit, table = on_random_table(rng, ["impassable", "impassable", "difficult", "obstacle"])
        _, end = random_move(rng, 3, unit, table=table)
        result = checked_plan({field: end[field] for field in WHOLE}, unit, table=table)
        assert result["spent"] <= end["spent"] + NEARLY, seed


def test_it_goes_round_a_rock_and_does_not_claim_the_cheapest():
    unit, table = {"models": 4, "frontage": 2, "move": 22, "at": [50, 20]}, {"terrain": []}
    goal = {"at": [50, 50], "facing": 0}
    assert checked_plan(goal, unit, True, table=table)["proven"]
    table["terrain"].append({"kind": "impassable", "circle": [50, 33, 3]})
    result = checked_plan(goal, unit, True, table=table)
    assert (result["reachable"], result["proven"]) == (True, False)
    assert 30 < result["spent"] < 40
    assert "not known to be the cheapest" in said(ask("plan", unit, goal=goal, march=True, table=table))


def test_it_goes_round_a_marsh_when_that_is_cheaper():
    table = {"terrain": [rectangle("very_difficult", 44, 40, 56, 60)]}
    turns = checked_plan({"at": [50, 90]}, BLOCK | {"at": [50, 15]}, table=table)["turns"]
    assert sum(turn["spent"] for turn in turns) < 100


def test_it_narrows_to_pass_a_gate():
    wall = [rectangle("impassable", 0, 50, 66, 52), rectangle("impassable", 73, 50, 100, 52)]
    goal = {"at": [50, 85], "facing": 0, "frontage": 5}
    turns = checked_plan(goal, BLOCK | {"at": [50, 25]}, table={"size": [100, 100], "terrain": wall})["turns"]
    assert min(turn["frontage"] for turn in turns) <= 3


def test_a_goal_that_is_taken_or_walled_off():
    unit, table = BLOCK | {"at": [50, 25]}, {"size": [100, 100], "terrain": [rectangle("impassable", 0, 30, 100, 40)]}
    assert "cannot stand at the goal" in said(ask("plan", unit, goal={"at": [50, 33]}, table=table))
    result = checked_plan({"at": [50, 70]}, unit, table=table)
    assert (result["turns"], result["closest"]["at"]) == ([], [50, 30])


@pytest.mark.parametrize(("goal", "field"), [({}, "goal"), ({"frontage": 21}, "goal.frontage"), ({"at": 3}, "goal.at")])
def test_a_bad_goal(goal, field):
    with pytest.raises(ArbitroError) as raised:
        ask("plan", goal=goal)
    assert raised.value.field == field


def within_reach(unit, **fields):
    region = shapely.Polygon()
    for ring in ask("reach", unit, **fields)["area"]:
        region ^= shapely.make_valid(shapely.Polygon(ring))
    return region


def test_the_area_within_reach_holds_what_orders_reach_and_what_plans_confirm():
    rng, unit = random.Random(0), BLOCK | {"at": [50, 50], "move": 15}
    table = {"terrain": [{"kind": "impassable", "circle": [54, 62, 3]}, rectangle("difficult", 30, 30, 44, 70)]}
    area = within_reach(unit, table=table)
    assert all(area.distance(shapely.Point(random_move(rng, 2, unit, table=table)[1]["at"])) < 1 for _ in range(30))
    inner, spots = area.buffer(-0.2), [(rng.uniform(30, 70), rng.uniform(30, 70)) for _ in range(60)]
    spots = [spot for spot in spots if inner.contains(shapely.Point(spot))][:6]
    assert [ask("plan", unit, goal={"at": spot}, table=table)["result"]["reachable"] for spot in spots] == [True] * 6
    assert within_reach(BLOCK, march=True).bounds[3] == pytest.approx(20, abs=0.1)
    assert ask("reach", unit, march=True, table={"units": [BLOCK | {"at": [70, 50]}]})["broken"] == ["WH-8"]
