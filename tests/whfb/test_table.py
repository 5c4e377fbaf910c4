"""Edges, terrain and other units (WH-8, WH-11)."""

import math
import random
from collections import Counter

import pytest
import shapely

import arbitro
from tests.whfb.samples import BLOCK, move, on_random_table, random_order, random_unit, rectangle, said
from tests.whfb.twin import Twin, region

# It covers x from 45 to 55, and y from 42 to 50.
UNIT = BLOCK | {"at": [50, 50]}
STEPS = 150


def among(orders, *terrain, unit=UNIT, others=(), **fields):
    return move(orders, unit, table={"size": [100, 100], "terrain": terrain, "units": others}, **fields)


def test_sweeps_agree_with_small_steps():
    stopped = slowed = 0
    for seed in range(100):
        rng = random.Random(seed)
        unit, table = on_random_table(rng, ["impassable", "difficult", "very_difficult"])
        unit["move"] = 1000
        order = rng.choice([{"advance": rng.uniform(1, 30)}, {"wheel": rng.uniform(-180, 180)}])
        rock, wood, marsh = map(region, table["terrain"])
        outside = shapely.box(-500, -500, 600, 600) - shapely.box(0, 0, 100, 100)
        solid = shapely.union_all([rock, outside, Twin(table["units"][0] | {"move": 1}).footprint()])
        stages = Twin(unit).stages(order, STEPS)
        answer = move([order], unit, table=table, places=True)
        if (hits := shapely.intersects(solid, stages)).any():
            stopped += 1
            assert answer["broken"] == ["WH-11"], seed
            assert answer["frames"][-1]["fails_after"] == pytest.approx(hits.argmax() / STEPS, abs=1 / STEPS), seed
        else:
            in_wood, in_marsh = shapely.intersects(wood, stages), shapely.intersects(marsh, stages)
            going = sum(4 if deep else 2 if slow else 1 for slow, deep in zip(in_wood, in_marsh, strict=True)) / STEPS
            going = 1 if Twin(unit).loose else going
            slowed += going > 1
            assert answer["result"]["spent"] == pytest.approx(Twin(unit).obey(order) * going, rel=4 / STEPS), seed
    assert min(stopped, slowed) > 15


def test_a_thin_wall_stops_an_advance_that_would_end_beyond_it():
    answer = among("advance 20", rectangle("impassable", 0, 53, 100, 53.01, name="Wall"), march=True)
    assert answer["broken"] == ["WH-11"]
    assert "after 3 cm it runs into the impassable terrain “Wall”" in said(answer)
    assert answer["alternatives"][0]["orders"] == [{"advance": 3}]


def test_the_rear_of_a_wheel_swings_out():
    post = {"kind": "impassable", "circle": [43, 49, 0.3]}
    assert among("wheel right 90", post, march=True)["broken"] == ["WH-11"]
    assert among("wheel left 90", {"kind": "impassable", "circle": [57, 35, 0.3]}, march=True)["legal"]
    # The rear corner is the square root of 164 from the pivot at (55, 50).
    for gap, legal in ((0, True), (-0.001, False)):
        wall = rectangle("impassable", 0, 0, 55 - math.sqrt(164) - gap, 100)
        assert among("wheel right 90", wall, march=True)["legal"] is legal


@pytest.mark.parametrize("facing", [0, 37, 90, 211.5])
def test_a_unit_slides_through_a_gap_of_its_own_width_and_stops_in_contact(facing):
    unit, twin = UNIT | {"facing": facing}, Twin(UNIT | {"facing": facing})
    boxes = [twin.rectangle(-9, -5, -20, 20), twin.rectangle(5, 9, -20, 20), twin.rectangle(-5, 5, 9, 12)]
    walls = [{"kind": "impassable", "polygon": list(box.exterior.coords)} for box in boxes]
    assert among("advance 9", *walls, unit=unit)["result"]["spent"] == 9
    assert among("turn about, advance 5, turn right", *walls, unit=unit)["legal"]
    for orders in ("advance 9.001", "wheel 0.1", "wheel -0.1", "ranks -1"):
        assert among(orders, *walls, unit=unit)["broken"] == ["WH-11"]


def test_the_gap_beside_an_incomplete_rank_is_free_ground():
    post = {"kind": "impassable", "circle": [46, 43, 0.9]}
    assert among("advance 3", post, unit=UNIT | {"models": 16})["legal"]
    assert among("turn about, advance 3", post, unit=UNIT | {"models": 16})["broken"] == ["WH-11"]


def test_the_edge():
    unit = BLOCK | {"at": [5, 95]}
    assert among("advance 5", unit=unit)["legal"]
    for orders in ("advance 5.01", "wheel right 5", "reform facing 45"):
        assert "the edge of the table" in said(among(orders, unit=unit))


@pytest.mark.parametrize(
    ("terrain", "distance", "spent"),
    [
        ([rectangle("difficult", 0, 52, 100, 90)], 5, 8),
        ([rectangle("very_difficult", 54.9, 52, 100, 90)], 4, 10),
        ([rectangle("difficult", 55, 0, 100, 100)], 5, 5),
        ([rectangle("difficult", 0, 0, 100, 43)], 5, 6),
        ([rectangle("difficult", 0, 0, 100, 100), rectangle("very_difficult", 0, 52, 100, 90)], 3, 8),
        ([rectangle("obstacle", 0, 52, 100, 53)], 5, 10),
        ([rectangle("obstacle", 0, 52, 100, 53)], 2, 2),
        ([rectangle("obstacle", 0, 50, 100, 51)], 1, 6),
        ([rectangle("obstacle", 0, 45, 100, 46)], 5, 10),
    ],
)
def test_what_the_ground_costs(terrain, distance, spent):
    assert among([{"advance": distance}], *terrain)["result"]["spent"] == spent


def test_an_obstacle_is_paid_once_and_a_turn_is_not_slowed():
    assert among("advance 3, advance 1", rectangle("obstacle", 0, 52, 100, 53))["result"]["spent"] == 9
    assert among("turn left", rectangle("difficult", 0, 0, 100, 100))["result"]["spent"] == 2.5


@pytest.mark.parametrize(
    ("units", "gap", "side", "legal"),
    [("cm", 20, "enemy", False), ("cm", 20.1, "enemy", True), ("cm", 3, "friend", True), ("in", 8, "enemy", False)],
)
def test_an_enemy_nearby_stops_a_march(units, gap, side, legal):
    other = {"models": 5, "frontage": 5, "at": [50, 50 + gap], "facing": 180, "side": side}
    answer = among("advance 1", others=[other], march=True, units=units)
    assert answer["broken"] == ([] if legal else ["WH-8"])


@pytest.mark.parametrize(
    ("unit", "legal"),
    [
        ({"models": 1, "frontage": 1}, True),
        ({"models": 1, "frontage": 1, "base": [25, 25]}, True),
        ({"models": 1, "frontage": 1, "base": [25, 50]}, False),
        ({"models": 1, "frontage": 1, "base": [40, 40]}, False),
        ({"models": 2, "frontage": 1}, False),
        ({"marches_near_enemies": True}, True),
    ],
)
def test_who_may_march_near_an_enemy(unit, legal):
    assert among("advance 1", unit=UNIT | unit, others=[enemy_ahead(10)], march=True)["legal"] is legal


def test_a_chariot_never_marches():
    assert move("advance 1", BLOCK | {"chariot": True}, march=True)["broken"] == ["WH-8"]


def enemy_ahead(gap, x=50):
    return {"models": 5, "frontage": 5, "at": [x, 50 + gap], "facing": 180}


@pytest.mark.parametrize(
    ("gap", "orders", "legal"),
    [
        (8, "advance 5", True),
        (8, "advance 5.001", False),
        (8, "advance 8, turn about, advance 8", False),
        (2, "advance 0.001", False),
        (2, "wheel 5", False),
        (2, "turn left, advance 30", True),
        (2, "turn about, advance 5", True),
        (0, "turn about, advance 5", False),
        (0, "turn left", False),
        (0, [], True),
    ],
)
def test_a_unit_keeps_its_distance_from_enemies(gap, orders, legal):
    answer = among(orders, unit=UNIT | {"move": 80}, others=[enemy_ahead(gap)])
    assert answer["broken"] == ([] if legal else ["WH-11"])
    assert ("engaged" in said(answer)) == (not gap and not legal)


def test_the_berth_is_an_inch_and_is_round_at_the_corners():
    assert among("advance 9", others=[enemy_ahead(8)], units="in")["alternatives"][0]["orders"] == [{"advance": 7}]
    assert among("advance 9", others=[enemy_ahead(8, x=61.8)])["alternatives"][0]["orders"] == [{"advance": 5.6}]
    assert among("advance 10", others=[enemy_ahead(8, x=63)])["legal"]
    assert among("advance 8", others=[enemy_ahead(8) | {"side": "friend"}])["legal"]


@pytest.mark.parametrize(
    ("fence", "orders", "march", "broken"),
    [
        (45, "wheel 5", False, ["WH-11"]),
        (45, "turn about", False, ["WH-11"]),
        (45, "ranks -1", False, ["WH-11"]),
        (45, "advance 5.1", False, ["WH-1"]),
        (45, "advance 1", True, ["WH-8"]),
        (42, "advance 1, turn left", False, []),
        (52, "wheel 20", False, ["WH-11"]),
        (52, "advance 3", True, ["WH-8"]),
        (52, "advance 2", True, []),
        (40, "ranks 1", False, ["WH-5"]),
    ],
)
def test_an_obstacle_is_crossed_only_by_advancing(fence, orders, march, broken):
    assert among(orders, rectangle("obstacle", 0, fence, 100, fence + 1), march=march)["broken"] == broken


def test_ranks_do_not_spread_into_new_difficult_ground():
    assert among("ranks -1", rectangle("difficult", 56, 0, 100, 100))["broken"] == ["WH-5"]
    assert among("ranks -1", rectangle("difficult", 54, 0, 100, 100))["legal"]


def test_fast_cavalry_do_not_march_into_difficult_ground_by_reforming():
    wood, riders = rectangle("difficult", 56, 0, 100, 100), UNIT | {"fast_cavalry": True}
    assert [among("reform frontage 7", wood, unit=riders, march=each)["legal"] for each in (False, True)] == [
        True,
        False,
    ]


def test_enemies_and_obstacles_agree_with_small_steps():
    verdicts = Counter()
    for seed in range(250):
        rng = random.Random(seed)

        def spot(rng=rng):
            return [250 + rng.uniform(-14, 14) for _ in "xy"]

        unit = random_unit(rng) | {"at": [250, 250], "move": 1000}
        enemy = {"models": 7, "frontage": 4, "move": 1, "at": spot(), "facing": rng.uniform(0, 360)}
        (x, y), wood = spot(), {"kind": "difficult", "circle": [*spot(), 3]}
        fence, theirs = rectangle("obstacle", x - 5, y, x + 5, y + 1), Twin(enemy).footprint()
        if Twin(unit).footprint().intersects(theirs):
            continue
        orders = [rng.choice([{"ranks": rng.choice([-1, 1])}, random_order(rng, unit | {"move": 25})]) for _ in "ab"]
        answer = move(orders, unit, table={"size": [500, 500], "terrain": [fence, wood], "units": [enemy]})
        verdict = Twin(unit).among(orders, theirs, region(fence), region(wood), 60)
        if isinstance(verdict, str):
            verdicts[verdict] += 1
            assert verdict in answer["broken"], seed
        elif verdict < 800:
            verdicts["legal"] += 1
            # The wood adds less than an obstacle would.
            assert -1e-5 < answer["result"]["spent"] - verdict < 100, seed
    assert min(verdicts[each] for each in ("WH-5", "WH-11", "legal")) > 15


def test_a_march_stops_short_of_difficult_ground():
    wood = rectangle("difficult", 0, 62, 100, 90)
    assert among("advance 12", wood, march=True)["legal"]
    answer = among("advance 13", wood, march=True)
    assert (answer["broken"], answer["alternatives"][0]["orders"]) == (["WH-8"], [{"advance": 12}])


@pytest.mark.parametrize(
    ("unit", "terrain", "others", "words"),
    [
        (BLOCK, [], [], "not wholly on the table"),
        (BLOCK | {"at": [500, 500]}, [], [], "not wholly on the table"),
        (UNIT, [rectangle("impassable", 0, 0, 100, 100)], [], "impassable terrain (piece 1)"),
        (UNIT, [rectangle("impassable", 49, 45, 50, 46)], [], "impassable terrain (piece 1)"),
        (UNIT, [], [UNIT | {"name": "Twins"}], "Twins"),
    ],
)
def test_a_unit_that_cannot_stand_where_it_starts_is_bad_input(unit, terrain, others, words):
    with pytest.raises(arbitro.ArbitroError) as raised:
        among([], *terrain, unit=unit, others=others)
    assert raised.value.field == "unit.at"
    assert words in raised.value.message


def test_every_alternative_is_legal():
    offered = 0
    for seed in range(80):
        rng = random.Random(seed)
        unit, table = on_random_table(rng, ["impassable", "difficult", "obstacle"])
        odd = rng.choice([{"turn": 50}, {"advance": -4}, {"wheel": 400}, {"ranks": 4}, {"advance": 30}])
        orders = rng.sample([random_order(rng, unit), random_order(rng, unit), odd], 2)
        fields = {"table": table, "readings": {"round_down": rng.random() < 0.3, "wheel": rng.choice(["arc", "chord"])}}
        for other in move(orders, unit, march=rng.random() < 0.3, **fields).get("alternatives", []):
            offered += 1
            assert move(other["orders"], unit, march=other["march"], **fields)["result"].items() <= other.items()
    assert offered > 60


def test_a_table_names_the_units_that_do_not_fit():
    units = [UNIT, UNIT | {"at": [60, 50]}, UNIT | {"at": [69, 50]}, UNIT | {"at": [1, 1]}]
    answer = arbitro.ask({"ask": "whfb.table", "table": {"units": units}, "places": True})
    assert (answer["broken"], answer["misplaced"], answer["size"]) == (["WH-11"], [1, 2, 3], [180, 120])
    assert [len(figure["models"]) for figure in answer["figures"]] == [20] * 4
    assert arbitro.ask({"ask": "whfb.table", "table": {"units": units[:2]}})["legal"]
