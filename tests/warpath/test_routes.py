"""Routes against closed forms, the traps that path libraries fall into, and a slow twin."""

import copy
import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

import arbitro
from tests.test_cases import compare
from tests.warpath import twin
from tests.warpath.tables import EXAMPLE, ask, blue, box, cited, disc, random_table, red, table

CASES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "cases/warpath.jsonl").read_text("utf-8").splitlines()
]


def cost(*things, to, order="double", **fields):
    answer = ask("route", table(*things), order=order, to=to, **fields)
    assert answer["legal"]
    return answer["result"]["cost"]


def round_a_disc(radius, apart):
    """Between two points, each `apart` from the centre on opposite sides."""
    return 2 * math.sqrt(apart**2 - radius**2) + radius * (math.pi - 2 * math.acos(radius / apart))


def near(value):
    return pytest.approx(value, rel=1e-3)


@pytest.mark.parametrize(("width", "rise"), [(0.3, 9), (1, 3), (4, 8), (4, 25), (12, 6)])
def test_a_path_bends_at_difficult_ground_as_light_does(width, rise):
    inside = np.linspace(0, rise, 10_000)
    best = (np.hypot(5, rise - inside) + 2 * np.hypot(width, inside)).min()
    assert cost(box("difficult", 12, 0, 12 + width, 48), red((10, 10)), to=[15 + width, 10 + rise]) == near(best)


def test_it_can_be_cheaper_to_leave_a_wood_and_come_back():
    along_the_edge = 20 + 2 * math.sqrt(3)
    assert cost(box("difficult", 0, 0, 72, 11), red((10, 10)), to=[30, 10]) == near(along_the_edge)


def test_the_edge_of_a_wood_is_outside_but_the_seam_between_two_is_inside():
    south, north = box("difficult", 0, 0, 72, 10), box("difficult", 0, 10, 72, 48)
    assert cost(south, red((10, 10)), to=[14, 10]) == 4
    assert cost(south, north, red((10, 10)), to=[14, 10]) == 8


def test_a_short_route_does_not_cut_a_crater_by_tiny_chords():
    answer = ask("route", table(disc("difficult", 14, 10, 1), red((13, 10))), order="move", to=[14, 11])["result"]
    assert math.pi / 2 <= answer["cost"] == near(math.pi / 2)
    assert len(answer["path"]) < 30


def test_a_rock_within_a_wood_is_rounded_at_double_cost():
    things = box("difficult", 0, 0, 72, 48), disc("impassable", 14, 10, 2), red((10, 10))
    assert cost(*things, to=[18, 10]) == near(2 * round_a_disc(2.5, 4))


@pytest.mark.parametrize("kind", ["impassable", "difficult"])
def test_the_last_digit_does_not_choose_between_two_equal_routes(kind):
    def side(noise):
        things = disc(kind, 14, 10 + noise, 2), red((10, 10))
        path = ask("route", table(*things), order="double", to=[18, 10])["result"]["path"]
        return path[len(path) // 2][1] > 10

    assert len({side(step * 2e-15) for step in range(-3, 4)}) == 1


def test_out_of_a_concave_pocket():
    pocket = {"kind": "impassable", "polygon": [[8, 6], [14, 6], [14, 14], [8, 14], [8, 12], [12, 12], [12, 8], [8, 8]]}
    on = table(pocket, red((11, 10)), size=[22, 22])
    assert cost(*on["terrain"], *on["units"], to=[16, 10]) == pytest.approx(
        twin.costs(on, "double", 0, [[16, 10]])[0], 0.005
    )


def test_collinear_corners_and_a_start_on_an_edge():
    wall = {"kind": "impassable", "polygon": [[10, 8], [12, 8], [14, 8], [14, 9.5], [12, 9.5], [11, 9.5], [10, 9.5]]}
    assert cost(wall, red((11, 10)), to=[18, 10]) == 7
    assert cost(wall, red((11, 10)), to=[14.5, 9]) == near(3 + math.pi / 4 + 0.5)


def test_no_path_goes_in_and_out_through_two_corners():
    diamond = {"kind": "impassable", "polygon": [[12, 10], [14, 8], [16, 10], [14, 12]]}
    assert cost(diamond, red((10, 10)), to=[18, 10]) > 2 * math.hypot(4, 2)


def test_a_curve_through_a_gap_with_no_room_to_spare():
    things = disc("impassable", 14, 10, 1.5), box("impassable", 0, 12.5, 72, 48), box("impassable", 13.9, 0, 14.1, 10)
    on = table(*things, red((10, 10)), size=[72, 48])
    found = ask("route", on, order="double", to=[18, 10])["result"]
    assert found["cost"] == near(round_a_disc(2, 4))
    assert twin.check_path(on, "double", 0, found["path"])[0] == set()


def test_a_base_does_not_squeeze_past_the_edge_of_the_table():
    assert cost(box("impassable", 12, 0.9, 14, 48), red((10, 10)), to=[18, 10]) is None
    assert cost(box("impassable", 12, 1, 14, 48), red((10, 10)), to=[18, 10]) > 19


def test_a_curved_route_of_exactly_the_allowance_is_in_range():
    exact = round_a_disc(2.5, 4)
    for speed, in_range in ((exact, True), (exact - 0.001, False)):
        on = table(disc("impassable", 14, 10, 2), red((10, 10), speed=speed))
        found = ask("route", on, order="move", to=[18, 10])["result"]
        assert found["in_range"] == in_range == ask("move", on, order="move", paths=[found["path"]])["legal"]


@pytest.mark.parametrize(
    ("other", "to", "rule"),
    [
        (red((14, 10), name="B"), [14.5, 10], "WP-5"),
        (red((14, 10), (14, 12), (12.3, 11), name="B", base=10), [13.4, 11], "WP-5"),
        (blue((14, 10)), [12.1, 10], "WP-7"),
        (box("impassable", 12, 0, 30, 48), [20, 10], "WP-13"),
        (box("building", 12, 0, 14, 48), [20, 10], "WP-18"),
        (box("obstacle", 12, 0, 12.2, 48), [20, 10], "WP-14"),
        (box("decorative", 12, 0, 30, 48), [20, 10], "WP-15"),
        (box("difficult", 12, 0, 14, 48), [0.4, 10], "WP-13"),
    ],
)
def test_a_route_that_cannot_end_says_why(other, to, rule):
    answer = ask("route", table(red((10, 10)), other), order="double", to=to)
    assert answer["result"] == {"cost": None, "path": None, "in_range": False}
    assert rule in cited(answer)


def test_a_model_passes_through_its_mates_but_does_not_stop_on_them():
    assert cost(red((10, 10), (12, 10)), to=[14, 10]) == 4
    assert cost(red((10, 10), (12, 10)), to=[12.5, 10]) is None
    assert cost(red((10, 10), (12, 10)), to=[14, 10], model=1) == 2


def test_a_model_that_starts_too_close_gets_no_closer():
    assert cost(red((12.5, 10)), blue((14, 10)), to=[8, 10]) == 4.5
    assert cost(red((12.5, 10)), blue((14, 10)), to=[15.5, 10]) == near(1.5 * math.pi)
    assert cost(red((12.5, 10)), blue((14, 10)), to=[12.6, 10]) is None


def test_a_model_on_a_fence_can_step_off_it_at_the_double():
    fence = box("obstacle", 12, 0, 12.2, 48)
    assert cost(fence, red((12.1, 10)), to=[16, 10]) == near(3.9)
    assert cost(fence, red((11.8, 10)), to=[8, 10]) == near(3.8)
    assert cost(fence, red((11.8, 10)), to=[16, 10]) is None


def test_armour_goes_round_friends():
    assert cost(red((10, 10), kind="armour"), red((14, 10), name="B"), to=[18, 10]) == near(round_a_disc(1, 4))


def test_rectangular_armour_keeps_its_corners():
    tank = red((14, 10), name="T", kind="armour", base=[50.8, 101.6])
    corner = math.hypot(3, 2)
    turn = math.atan2(2, 3) + math.asin(0.5 / corner)
    assert cost(red((10, 10)), tank, to=[18, 10]) == near(2 * math.sqrt(corner**2 - 0.25) + turn + 2)


def test_a_tank_turns_to_fit_a_lane():
    walls = box("impassable", 14, 0, 20, 9), box("impassable", 14, 11, 20, 48)
    tank = red((10, 10), kind="armour", base=[50.8, 101.6])
    assert cost(*walls, tank, to=[24, 10]) is None
    assert cost(*walls, tank, to=[24, 10], facing=90) == 14
    assert cost(*walls, tank | {"models": [[17, 10]], "facing": 90}, to=[24, 10], facing=0) is None


def test_a_tank_rounds_a_rock_by_its_corners():
    tank = red((10, 10), kind="armour", base=[50.8, 50.8])
    assert cost(box("impassable", 13, 9, 15, 11), tank, to=[18, 10]) == near(2 * math.hypot(2, 2) + 4)


@pytest.mark.parametrize("seed", range(6))
def test_a_route_is_legal_and_no_dearer_than_the_twins(seed):
    on, rng = random_table(seed, pieces=5, enemies=2, size=16), random.Random(seed)
    goals, order = [[rng.uniform(1, 15), rng.uniform(1, 15)] for _ in range(10)], ["move", "double"][seed % 2]
    for goal, slow in zip(goals, twin.costs(on, order, 0, goals, step=0.4), strict=True):
        found = ask("route", on, order=order, to=goal)["result"]
        if found["path"] is None:
            assert slow == math.inf
        else:
            broken, measured = twin.check_path(on, order, 0, found["path"])
            assert (broken, found["cost"]) == (set(), pytest.approx(measured, rel=2e-4))
            assert found["cost"] <= slow * 1.002


def moved(question, angle, shift):
    """The same question on a larger table, turned and moved, with walls for the old table's edges."""
    question, turn = copy.deepcopy(question), complex(math.cos(angle), math.sin(angle))

    def place(point):
        at = complex(*point[:2]) * turn + shift
        return [at.real, at.imag, *point[2:]]

    on = question["table"]
    on["size"] = [400, 400]
    on["terrain"] += [box("impassable", -1, y, 73, y + 1) for y in (-1, 48)]
    on["terrain"] += [box("impassable", x, -1, x + 1, 49) for x in (-1, 72)]
    for thing in (*on["terrain"], *on["units"], question):
        for field in thing.keys() & {"circle", "to"}:
            thing[field] = place(thing[field])
        for field in thing.keys() & {"polygon", "models"}:
            thing[field] = [place(point) for point in thing[field]]
    if "paths" in question:
        question["paths"] = [[place(point) for point in path] for path in question["paths"]]
    return question


@pytest.mark.parametrize(
    "case", [case for case in CASES if "error" not in case["expect"]], ids=lambda case: case["name"]
)
def test_turning_or_moving_the_table_changes_nothing(case):
    for angle, shift in ((math.pi / 2, 200 + 100j), (0.7, 133.3 + 101.7j), (4.1, 250.01 + 199j)):
        compare(case["expect"], arbitro.ask(moved(case["question"], angle, shift)), case.get("tolerance", 1e-5))


def test_the_example_has_a_hundred_models_and_every_kind_of_terrain():
    sizes = [unit["models"] if "inside" in unit else len(unit["models"]) for unit in EXAMPLE["units"]]
    assert (sum(sizes), len({piece["kind"] for piece in EXAMPLE["terrain"]})) == (100, 6)
    assert all(unit["in_formation"] for unit in ask("table", EXAMPLE)["result"]["units"])
