"""Edges, terrain and other units (WH-8, WH-11)."""

import math
import random

import pytest
import shapely

import arbitro
from tests.whfb.samples import BLOCK, move, on_random_table, random_order, rectangle, said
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
        ([rectangle("obstacle", 0, 45, 100, 46)], 9, 9),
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
