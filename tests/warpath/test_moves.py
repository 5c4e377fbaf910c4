"""Checking a move, moving a whole unit, and the areas that it can reach."""

import math
import random

import numpy as np
import pytest
import shapely

from tests.warpath import twin
from tests.warpath.tables import ask, block, blue, box, cited, disc, random_table, red, table


def faults(answer):
    return [(each["rule"], each["model"], each["at"], pytest.approx(each["distance"])) for each in answer["faults"]]


def test_every_broken_rule_is_told_with_its_model_place_and_distance():
    on = table(
        disc("impassable", 13, 9, 0.75), box("decorative", 15.25, 13, 17, 15), red((10, 10), (10, 12)), blue((13, 15.5))
    )
    answer = ask("move", on, order="move", paths=[[[16, 10]], [[10, 14], [15, 14]]])
    assert faults(answer) == [
        ("WP-13", 0, [13, 10], -0.25),
        ("WP-2", 0, [16, 10], 6),
        ("WP-7", 1, [13, 14], 0.5),
        ("WP-15", 1, [15, 14], -0.25),
        ("WP-2", 1, [15, 14], 7),
        ("WP-4", 1, [15, 14], math.sqrt(17) - 1),
    ]
    assert "result" not in answer
    assert 'Model 1: at (13, 14) it comes within 0.5″ of "B", and must keep 1″ away.' in [
        s["text"] for s in answer["steps"]
    ]


def test_a_near_miss_is_told_with_enough_decimals():
    answer = ask("move", table(red((10, 10))), order="move", paths=[[[15.002, 10]]], lang="es")
    assert "cuesta 5,002″, 0,002″ más de las 5″" in answer["steps"][-1]["text"]


def test_a_halted_unit_stays_put_even_out_of_formation():
    on = table(red((10, 10), (20, 10)))
    assert ask("move", on, order="halt")["result"]["may_shoot"]
    assert ask("move", on, order="halt", paths=[[[10.1, 10]], []])["broken"] == ["WP-1"]
    assert ask("move", on, order="halt", facing=90)["broken"] == ["WP-1"]
    assert ask("move", on, order="move")["broken"] == ["WP-4"]


def test_two_pairs_are_not_one_chain():
    answer = ask("move", table(red((10, 10), (11, 10), (14, 10), (15, 10))), order="move")
    assert [(each["at"], each["to"], each["distance"]) for each in answer["faults"]] == [([14, 10], [11, 10], 2)]


@pytest.mark.parametrize(
    ("other", "order", "broken"),
    [
        (red((12, 10), name="B", kind="ordnance"), "move", []),
        (red((12, 10), name="B", kind="armour"), "move", ["WP-6"]),
        (blue((12, 10)), "move", ["WP-6", "WP-7"]),
        (blue((12, 12)), "move", []),
        (box("obstacle", 13, 0, 15, 48), "move", []),
        (box("obstacle", 12, 0, 12.1, 48), "double", ["WP-14"]),
        (box("impassable", 11, 10.5, 13, 48), "move", []),
        (box("building", 11, 10.4, 13, 48), "move", ["WP-18", "WP-13"]),
        (box("difficult", 11, 10.1, 13, 48), "move", []),
        (box("difficult", 11, 0, 12.1, 48), "move", ["WP-2"]),
        (box("ruin", 11, 0, 12.1, 48), "move", ["WP-2"]),
        (box("ruin", 11, 0, 12.1, 48, difficult=False), "move", []),
        (box("difficult", 11, 0, 12, 48), "move", []),
    ],
)
def test_what_lies_across_four_inches(other, order, broken):
    assert ask("move", table(red((10, 10)), other), order=order, paths=[[[14, 10]]])["broken"] == broken


def test_leaving_the_table_on_the_way():
    answer = ask("move", table(red((1, 10))), order="move", paths=[[[0.25, 11], [1, 12]]])
    assert faults(answer) == [("WP-13", 0, [0.25, 11], 0.25)]


def test_a_tanks_corner_clips_a_wall():
    tank = red((10, 10), kind="armour", base=[50.8, 101.6])
    answer = ask("move", table(box("impassable", 12, 11.5, 13, 20), tank), order="move", paths=[[[15, 10]]])
    assert answer["broken"] == ["WP-13"]
    assert answer["faults"][0]["distance"] == pytest.approx(-0.5, abs=0.01)
    assert ask("move", table(box("impassable", 12, 12, 13, 20), tank), order="move", paths=[[[15, 10]]])["legal"]


@pytest.mark.parametrize("seed", range(15))
def test_the_checker_agrees_with_its_twin(seed):
    on, rng = random_table(seed, models=3), random.Random(seed)
    for _ in range(8):
        order, legs = rng.choice(["move", "double"]), [(rng.uniform(-4, 4), rng.uniform(-4, 4)) for _ in range(2)]
        paths = [[[x + dx + rng.gauss(0, 0.2), y + dy] for dx, dy in legs] for x, y in on["units"][0]["models"]]
        assert set(ask("move", on, order=order, paths=paths)["broken"]) == twin.check_move(on, order, paths)


def test_a_unit_keeps_its_shape_over_open_ground():
    models = block(10, 10, 10, 5)
    answer = ask("plan", table(red(*models)), order="move", to=[16, 14], after=True)
    assert answer["result"]["models"] == answer["table"]["units"][0]["models"] == [[x + 3, y + 4] for x, y in models]


def test_a_unit_files_into_a_lane():
    on = table(
        box("impassable", 0, 14, 12.4, 30),
        box("impassable", 13.6, 14, 72, 30),
        red(*block(11.5, 11, 5, 3)),
        size=[72, 48],
    )
    found = ask("plan", on, order="double", to=[13, 20])["result"]
    assert found["models"][0] == [13, 20]
    assert twin.check_move(on, "double", found["paths"]) == set()


def test_a_scattered_unit_closes_up_if_it_can():
    assert ask("plan", table(red((10, 10), (18, 10))), order="move", to=[12, 10])["legal"]
    assert ask("plan", table(red((10, 10), (20, 10))), order="move", to=[12, 10])["broken"] == ["WP-4"]


def test_too_far_is_refused_unless_the_closest_will_do():
    on = table(red((10, 10), (10, 12)))
    assert ask("plan", on, order="move", to=[30, 10])["broken"] == ["WP-2"]
    assert ask("plan", on, order="move", to=[30, 10], closest=True)["result"]["models"] == [[15, 10], [15, 12]]


@pytest.mark.parametrize("seed", range(12))
def test_a_planned_move_passes_the_twins_checker(seed):
    on, rng = random_table(seed, models=6), random.Random(seed)
    order = rng.choice(["move", "double"])
    answer = ask("plan", on, order=order, to=[rng.uniform(2, 20), rng.uniform(2, 20)], closest=True)
    assert twin.check_move(on, order, answer["result"]["paths"]) == set()
    assert ask("move", on, order=order, paths=answer["result"]["paths"])["result"] == answer["result"]


def area_of(reach):
    area = shapely.Polygon()
    for ring in reach["rings"]:
        area = area.symmetric_difference(shapely.Polygon(ring).buffer(0))
    return area


def test_reach_over_open_and_difficult_ground():
    answer = ask("reach", table(red((30, 24))))
    for kind, radius in (("move", 5), ("double", 10), ("charge", 10.5)):
        assert answer["result"][kind]["area"] == pytest.approx(math.pi * radius**2, rel=0.005)
    assert cited(answer) == {"WP-2", "WP-3", "WP-9"}
    slowed = ask("reach", table(box("difficult", 0, 0, 72, 48), red((30, 24))))["result"]
    assert slowed["double"]["area"] == pytest.approx(math.pi * 25, rel=0.005)
    assert slowed["charge"] == answer["result"]["charge"]


@pytest.mark.parametrize("seed", range(6))
def test_reach_is_where_routes_are_in_range(seed):
    on, rng = random_table(seed, pieces=9), np.random.default_rng(seed)
    reach = ask("reach", on)["result"]
    for order, allowance in (("move", 5), ("double", 10)):
        area = area_of(reach[order])
        for to in (on["units"][0]["models"][0] + rng.uniform(-0.8, 0.8, (20, 2)) * allowance).tolist():
            if area.boundary.distance(shapely.Point(to)) > 0.06:
                assert area.contains(shapely.Point(to)) == ask("route", on, order=order, to=to)["result"]["in_range"], (
                    to
                )


def test_the_closest_to_a_place_where_nobody_can_stand_is_beside_it():
    on = table(disc("impassable", 14, 10, 2), red((10, 10)))
    end = ask("plan", on, order="double", to=[15.9, 10], closest=True)["result"]["models"][0]
    assert math.dist(end, (16.5, 10)) < 0.8


def test_a_wall_that_turns_a_unit_aside_is_named_and_so_is_stopping_short():
    on = table(box("obstacle", 13, 0, 13.2, 30, name="Long wall"), red((10, 10)))
    answer = ask("plan", on, order="double", to=[15, 10], closest=True)
    wall, short = answer["warnings"]
    assert (wall["rule"], "Long wall" in wall["text"], answer["stops_short"]) == ("WP-14", True, True)
    assert short["text"].startswith("The unit cannot get to (15, 10)")
    refusal = ask("plan", on, order="double", to=[15, 10])
    assert (refusal["broken"], refusal["warnings"]) == (["WP-3"], [wall])
    assert not {"warnings", "stops_short"} & ask("plan", on, order="move", to=[15, 10], closest=True).keys()


def test_the_closest_place_is_never_on_another_floor_than_the_one_asked_for():
    on = table(box("ruin", 12, 5, 30, 15, floors=[3]), red((10, 10)))
    assert ask("plan", on, order="move", to=[20, 10], floor=1, closest=True)["broken"] == ["WP-2"]
    assert ask("plan", on, order="double", to=[20, 10], floor=1, closest=True)["result"]["floor"] == 1
