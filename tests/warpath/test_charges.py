"""Charges and sight."""

import math
import random

import pytest
import shapely

import arbitro
from tests.warpath import twin
from tests.warpath.tables import EXAMPLE, ask, block, blue, box, cited, disc, random_table, red, table


def charge(*things, **fields):
    return ask("charge", table(*things), target="B", **fields)


def test_round_a_third_unit_without_touching_it():
    answer = charge(red((10, 10)), blue((18, 10), base=76.2), blue((14, 10), name="C"))
    assert answer["result"]["distance"] == pytest.approx(2 * math.sqrt(15) + 2 * math.asin(1 / 4) - 2, rel=1e-3)
    assert charge(red((10, 10)), blue((18, 10)), blue((14, 11), name="C"), paths=[[[17, 10]]])["broken"] == ["WP-7"]
    assert charge(red((10, 10)), blue((18, 10)), blue((14, 11.1), name="C"), paths=[[[17, 10]]])["legal"]


def test_the_nearest_spot_is_taken_by_a_friend():
    answer = charge(red((10, 10)), blue((16, 10), base=76.2), red((14, 10), name="C"))
    angle = 2 * math.asin(0.25)
    assert answer["result"]["distance"] == pytest.approx(math.hypot(6 - 2 * math.cos(angle), 2 * math.sin(angle)))


def test_down_a_lane_exactly_one_base_wide():
    lane = box("impassable", 12, 0, 30, 9.5), box("impassable", 12, 10.5, 30, 48)
    found = charge(*lane, red((10, 10), (8.5, 10), (10, 11.5)), blue((17, 10)))["result"]
    assert (found["distance"], found["in_contact"]) == (6, 1)


def test_the_penalty_is_judged_on_the_first_model_alone():
    wood = box("difficult", 12, 10.5, 14, 20)
    assert charge(wood, red((10, 11.5), (10, 10)), blue((17, 10)))["result"]["penalty"] == 0
    assert charge(wood, red((10, 11.5), (10, 10)), blue((17, 11.5)))["result"]["penalty"] == -1


def test_of_two_equal_routes_the_clean_one_is_taken():
    for wood in (box("difficult", 12, 10.2, 14, 20), box("difficult", 12, 0, 14, 9.8)):
        assert charge(wood, red((10, 11), (10, 9)), blue((17, 10)))["result"]["penalty"] == 0


def test_a_refusal_gives_every_reason_and_the_true_distance():
    answer = charge(disc("impassable", 15, 10, 3), red((10, 10)), blue((20, 10), defence=8))
    assert answer["broken"] == ["WP-9", "WP-8"]
    assert len(answer["faults"]) == 3
    assert answer["faults"][0]["distance"] == pytest.approx(2 * math.sqrt(12.75) + 7 * math.asin(0.7) - 1, rel=1e-3)


def test_a_friend_cannot_be_charged():
    assert charge(red((10, 10)), red((14, 10), name="B"))["broken"] == ["WP-8"]


@pytest.mark.parametrize(("base", "room"), [(25.4, 6), (40, 7), (60, 10), (15, 4)])
def test_a_lone_model_is_surrounded_by_as_many_as_fit(base, room):
    found = charge(red(*block(10, 10, 12, 4, 1.1), speed=8), blue((12, 16), base=base))["result"]
    assert found["in_contact"] == room == math.floor(math.pi / math.asin(25.4 / (25.4 + base)) + 1e-9)


@pytest.mark.parametrize(
    ("chargers", "target", "room"),
    [
        (
            red((22.97, 20), (20, 20), (21.48, 20), (24.45, 20), (20, 18.52), (21.48, 18.52), base=25),
            blue((24.76, 30.32), (23.48, 30.32), (26.05, 30.32), base=25),
            4,
        ),
        (
            red((21.28, 20), (20, 20), (22.57, 20), (20, 18.72), (21.28, 18.72), (22.57, 18.72), base=25),
            blue((22.1, 29.35), (22.1, 31.22), base=40),
            5,
        ),
        (
            red((21.31, 20), (20, 20), (22.62, 20), (20, 18.69), (21.31, 18.69), (22.62, 18.69), base=32),
            blue((18.73, 29.72), (17.11, 29.72), (17.11, 31.35), (18.73, 31.35), base=40),
            4,
        ),
        (
            red(*((20 + 1.48425 * (at % 5), 20 - 1.48425 * (at // 5)) for at in (2, 0, 1, 3, 4, 5)), base=25),
            blue((21.99054, 30.84313), (20.10629, 30.84313), (23.87479, 30.84313), base=25),
            4,
        ),
        (
            red(*((20 + 1.48425 * (at % 4), 20 - 1.48425 * (at // 4)) for at in (2, 0, 1, *range(3, 10))), base=25),
            blue((18.09478, 25.89951), (18.09478, 27.38376), base=25),
            9,
        ),
    ],
)
def test_the_few_places_in_reach_are_shared_out_so_that_most_touch(chargers, target, room):
    found = charge(chargers, target)["result"]
    assert found["in_contact"] == room
    assert twin.check_move(table(chargers, target, size=[72, 48]), "charge", found["paths"]) == set()


def test_a_number_in_contact_is_called_the_most_only_when_all_who_can_get_there_touch():
    all_there = charge(red((10, 10), (8, 10), (6, 10)), blue((20, 10)))
    assert (all_there["result"]["in_contact"], all_there["result"]["proven"]) == (1, True)
    some_left_out = charge(red(*block(10, 10, 8, 4, 1.1), speed=8), blue((12, 16)))
    assert (some_left_out["result"]["in_contact"], some_left_out["result"]["proven"]) == (6, False)
    assert ["may exist" in str(answer["steps"]) for answer in (all_there, some_left_out)] == [False, True]


@pytest.mark.parametrize("side", [9, 10])
def test_a_horde_charges_a_horde(side):
    chargers = block(20, 10, side**2, side, 1)
    chargers.insert(0, chargers.pop(chargers.index((20 + side // 2, 10 + side // 2))))
    on = table(red(*chargers), blue(*block(21, 13 + side, side**2, side, 1)), size=[72, 48])
    found = ask("charge", on, target="B")["result"]
    assert found["in_contact"] >= 7
    assert twin.check_move(on, "charge", found["paths"]) == set()


def test_at_full_stretch_the_rest_still_keep_formation():
    on = table(red((10, 10), (8, 10), (6, 10), (4, 10)), blue((21, 10)), size=[72, 48])
    found = ask("charge", on, target="B")["result"]
    assert (found["in_contact"], twin.check_move(on, "charge", found["paths"])) == (1, set())


def test_a_straggler_spoils_a_charge():
    assert charge(red((10, 10), (2, 10)), blue((20, 10)))["broken"] == ["WP-11", "WP-4"]


def test_the_side_of_a_tank_and_a_tank_that_charges():
    tank = {"kind": "armour", "base": [50.8, 127]}
    found = charge(red(*block(10, 8, 5, 1, 1.2), speed=3.2), blue((17, 10.4), **tank))["result"]
    assert (found["distance"], found["in_contact"]) == (pytest.approx(5.5), 5)
    assert charge(red((10, 10), **tank), blue((17, 11)))["result"]["distance"] == pytest.approx(5.5)


def test_a_charge_as_the_players_made_it():
    things = red((10, 10), (10, 11.5)), blue((16, 10), suppression=1)
    answer = charge(*things, paths=[[[15, 10]], [[16, 11]]], after=True)
    assert (answer["result"]["in_contact"], "WP-12" in cited(answer)) == (2, True)
    assert "suppression" not in answer["table"]["units"][1]
    assert charge(*things, paths=[[[15, 10]], [[14, 11]]])["broken"] == ["WP-11"]
    assert charge(*things, paths=[[[14, 10]], [[14, 11]]])["broken"] == ["WP-9"]


def test_every_enemy_is_listed_with_why_not():
    answer = arbitro.ask({"ask": "warpath.targets", "table": EXAMPLE, "unit": "Veterans"})
    found = {each["target"]: each for each in answer["result"]["targets"]}
    assert [name for name in found if found[name]["legal"]] == ["Snipers", "Brutes", "Raiders"]
    assert (found["Snipers"]["penalty"], found["Sentries"]["broken"]) == (-1, ["WP-19"])
    assert set(found["Bunker"]["broken"]) == {"WP-8", "WP-9"}
    assert all(each["legal"] != bool(each["reasons"]) for each in found.values())


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_charge_against_the_twins(seed):
    on = random_table(seed, pieces=3, models=random.Random(seed).choice([3, 4, 6]), enemies=1 + seed % 2, size=18)
    answer, unit = ask("charge", on, target="B"), on["units"][0]
    rim = twin.rim(on["units"][1], twin.radius_of(unit), 36)
    slow = min(twin.costs(on, "charge", model, rim).min() for model in range(len(unit["models"])))
    if not answer["legal"]:
        assert slow > 10 or not twin.sees(on)
        return
    found = answer["result"]
    assert twin.check_move(on, "charge", found["paths"]) == set()
    # The twin tries only some places on the rim.
    assert slow - 0.2 <= found["distance"] <= slow * 1.001
    if found["in_contact"] < len(unit["models"]):
        assert found["in_contact"] >= twin.most_in_contact(on, found["first"], found["models"][found["first"]])


@pytest.mark.parametrize(
    ("between", "visible"),
    [
        ([box("impassable", 14, 0, 15, 10.49)], True),
        ([box("impassable", 14, 0, 15, 10.51)], False),
        ([box("decorative", 14, 0, 15, 10.2), box("building", 14, 10.21, 15, 48)], True),
        ([box("decorative", 14, 0, 15, 10.2), box("building", 14, 10.2, 15, 48)], False),
        ([box("impassable", 12, 0, 12.1, 10.2), box("impassable", 17, 9.8, 17.1, 48)], True),
        ([box("impassable", 12, 0, 12.1, 10.4), box("impassable", 17, 9.6, 17.1, 48)], False),
        ([box("obstacle", 14, 0, 15, 48), box("difficult", 12, 0, 13, 48), box("ruin", 16, 0, 17, 48)], True),
        ([red((14, 10), name="C", base=25)], True),
        ([red((14, 10), name="C")], False),
        ([blue((14, 9.5), (14, 10.5), name="C")], False),
    ],
)
def test_sight(between, visible):
    assert ask("sight", table(red((10, 10)), blue((19, 10)), *between), target="B")["result"]["visible"] == visible


def test_a_fixed_arc_limits_shooting_but_not_charging():
    for facing, visible in ((90, True), (44, True), (40, False), (270, False)):
        on = table(red((10, 10), arc=90, facing=facing), blue((19, 10)))
        assert ask("sight", on, target="B")["result"]["visible"] == visible
        assert ask("charge", on, target="B")["legal"]


@pytest.mark.parametrize("seed", range(30))
def test_sight_against_its_twin(seed):
    on = random_table(seed, pieces=12, models=2, enemies=2, kinds=["impassable", "decorative"], size=26)
    found = ask("sight", on, target="B")["result"]
    assert found["visible"] >= twin.sees(on)
    for line in map(shapely.LineString, found["lines"]):
        assert not line.intersects(twin.sight_blockers(on))
        assert max(line.distance(twin.footprint(unit)) for unit in on["units"][:2]) < 1e-3


@pytest.mark.parametrize(("top", "legal"), [(11, True), (17, False), (48, False)])
def test_a_wall_in_the_way_of_a_charge_is_named(top, legal):
    on = table(box("obstacle", 13, 0, 13.2, top, name="Long wall"), red((10, 10)), blue((18, 10)))
    answer = ask("charge", on, target="B")
    [wall] = answer["warnings"]
    assert (answer["legal"], wall["rule"], "Long wall" in wall["text"]) == (legal, "WP-14", True)
    assert (wall["text"] in ask("targets", on)["result"]["targets"][0]["reasons"]) != legal


def test_a_wall_behind_the_target_is_not_in_the_way():
    on = table(box("obstacle", 17.8, 0, 18.2, 48), red((10, 10)), blue((18, 10)))
    assert "warnings" not in ask("charge", on, target="B")


def test_defence_may_be_written_as_on_the_card():
    on = table(
        red((10, 10)),
        blue((18, 10), defence="7+"),
        box("building", 1, 1, 4, 4, name="Hut", openings=[[1, 2]], defence="8+"),
    )
    assert ask("charge", on, target="B")["broken"] == ["WP-8"]
    assert ask("table", on)["result"]["buildings"][0]["defence"] == 8
