"""The charge question (WH-13 to WH-16)."""

import math
from xml.etree.ElementTree import fromstring

import pytest

import arbitro
from arbitro import whfb
from tests.whfb.samples import BLOCK, ask, rectangle, said

CHARGER = BLOCK | {"at": [50, 20]}
TARGET = {"name": "B", "models": 20, "frontage": 5, "at": [50, 35], "facing": 180}
ENEMY = {"models": 20, "frontage": 5}


def charge(unit=(), target=(), terrain=(), others=(), **fields):
    table = {"terrain": list(terrain), "units": [TARGET | dict(target), *others]}
    return ask("charge", CHARGER | dict(unit), table=table, target="B", **fields)


def result(*args, **fields):
    return charge(*args, **fields)["result"]


def friend(name, x, y, **fields):
    return BLOCK | {"name": name, "at": [x, y], "side": "friend"} | fields


def taped(unit=(), enemy=(), **tape):
    return ask("charge", BLOCK | dict(unit), enemy=ENEMY | dict(enemy), tape=tape)


def test_the_tape_gives_what_the_same_table_does():
    on_table = result(target={"at": [57, 35]})
    by_tape = taped({"at": [50, 20]}, distance=15, offset=7)["result"]
    assert by_tape == on_table
    turned = taped({"facing": 123}, distance=15, offset=7)["result"]
    assert (turned["spent"], turned["facing"]) == (pytest.approx(on_table["spent"], abs=1e-3), 123)


@pytest.mark.parametrize(
    ("angle", "zone", "side"),
    [(0, "front", "front"), (90, "flank", "left"), (-90, "flank", "right"), (180, "rear", "rear")],
)
def test_the_tapes_distance_is_to_the_nearest_point_at_any_angle(angle, zone, side):
    found = taped(distance=12, angle=angle)["result"]
    assert (found["zone"], found["side"], found["spent"], found["spare"]) == (zone, side, 12, 8)


def test_it_wheels_to_bring_more_models_in_but_only_as_far_as_it_still_reaches():
    counts = [taped({"move": move}, distance=14, offset=9)["result"]["in_contact"] for move in (7, 8, 12)]
    assert counts[0] == 1
    assert counts == sorted(set(counts))
    assert counts[-1] == 5


def test_both_corner_models_are_brought_in_where_only_one_wheel_does_it():
    found = taped({"models": 21, "frontage": 7}, distance=14, offset=2.3)["result"]
    assert (found["in_contact"], found["at"]) == (7, [pytest.approx(2.3, abs=1e-4), 14])


def test_a_corner_that_only_meets_a_corner_reaches():
    assert taped(distance=20, offset=10)["result"]["in_contact"] == 1


def test_the_wheel_may_have_to_come_first():
    passage = {"target": {"at": [62, 48]}, "terrain": [rectangle("impassable", 55, 10, 70, 26)], "unit": {"move": 22}}
    assert [next(iter(order)) for order in result(**passage)["orders"]] == ["advance", "wheel", "advance"]
    first = charge(**passage, readings={"charge_wheel": "start"})
    assert (first["result"]["reaches"], first["result"]["short_by"]) == (False, None)


def test_the_chord_is_cheaper():
    arc, chord = (result(target={"at": [66, 32]}, readings={"wheel": each})["least"] for each in ("arc", "chord"))
    assert chord < arc - 0.03


def test_an_obstacle_costs_half_of_movement_not_of_the_charge():
    assert result(terrain=[rectangle("obstacle", 0, 25, 100, 26)])["spent"] == 20


def test_a_charge_may_pass_other_enemies_closely():
    assert result(others=[friend("C", 60, 30, side="enemy")])["spent"] == 15


def test_a_failed_charge_moves_its_movement():
    found = result(target={"at": [50, 43]})
    assert (found["short_by"], found["failed"]["at"], found["least"]) == (3, [50, 30], 23)
    assert "orders" not in found


def test_a_wall_leaves_no_way_and_is_named():
    answer = charge(terrain=[rectangle("impassable", 0, 25, 180, 26, name="River")])
    assert (answer["result"]["short_by"], answer["result"]["failed"]["at"]) == (None, [50, 25])
    assert "River" in said(answer)


def test_with_no_room_to_align_it_stays_as_it_touched():
    lane = [rectangle("impassable", 30, 0, 45, 60), rectangle("impassable", 55, 0, 70, 28)]
    found = result(target={"at": [56, 34], "facing": 200}, terrain=lane)
    assert (found["flush"], found["facing"], found["in_contact"]) == (False, 0, 1)


def test_an_exact_tie_takes_a_die():
    tie = {"unit": {"models": 16, "frontage": 4, "at": [35, 29], "move": 20}}
    assert charge(**tie)["needs"]["roll"] == "zone"
    assert [result(**tie, dice={"zone": [face]})["zone"] for face in (3, 4)] == ["front", "flank"]
    assert "result" in charge(**tie, seed=1)


def test_one_model_seeing_one_corner_is_enough():
    assert charge(target={"at": [83, 35]})["legal"]
    assert charge(target={"at": [83.1, 35]})["broken"] == ["WH-13"]


def test_units_block_sight_and_terrain_does_if_it_says_so():
    screen = friend("C", 50, 28, models=10, frontage=10)
    assert charge(others=[screen])["broken"] == ["WH-13"]
    assert charge(others=[screen], over_units=True)["legal"]
    assert charge(others=[screen | {"at": [56, 28]}])["legal"]
    wood = rectangle("difficult", 30, 25, 70, 30)
    assert charge(terrain=[wood])["legal"]
    assert charge(terrain=[wood | {"blocks_sight": True}])["broken"] == ["WH-13"]
    assert charge(terrain=[rectangle("difficult", 30, 25, 70, 40, blocks_sight=True)])["legal"]


def test_an_engaged_unit_cannot_charge():
    assert charge(others=[friend("C", 50, 12, side="enemy")])["broken"] == ["WH-11"]


@pytest.mark.parametrize(("gap", "time"), [(10, False), (10.1, True), (25, True)])
def test_standing_and_shooting_needs_the_charger_to_spend_more_than_its_movement(gap, time):
    assert taped(distance=gap)["result"]["stand_and_shoot"] is time


def test_a_single_model_pivots_for_nothing():
    found = taped({"models": 1, "frontage": 1, "base": [50, 100]}, distance=14, offset=14)["result"]
    assert list(found["orders"][0]) == ["pivot"]
    assert found["spent"] == found["orders"][-1]["advance"] < math.hypot(9, 19) - 5 + 0.01


def test_a_lone_model_on_foot_charges_backwards_through_a_wood():
    lone = {"models": 1, "frontage": 1, "facing": 180, "at": [50, 18]}
    wood = [rectangle("very_difficult", 0, 0, 100, 100)]
    assert result(lone, terrain=wood)["spent"] == pytest.approx(16 - math.sqrt(2) + 0.4, abs=0.1)
    assert charge(lone | {"base": [25, 50]})["broken"] == ["WH-13"]


def test_a_lone_model_on_foot_turns_to_face_the_charge():
    answer = charge(target={"models": 1, "frontage": 1, "facing": 0}, places=True)
    assert (answer["result"]["zone"], answer["result"]["in_contact"]) == ("front", 3)
    assert answer["after"]["target"]["facing"] == 180


def test_skirmishers_line_up_with_those_that_arrive():
    loose = {"models": 10, "frontage": 2, "skirmishers": True}
    assert [taped(loose, distance=gap)["result"]["in_contact"] for gap in (19, 17, 5)] == [2, 4, 7]


def test_skirmishers_that_are_charged_line_up_against_the_charger():
    found = taped(enemy={"models": 10, "frontage": 2, "skirmishers": True}, distance=10, angle=90)["result"]
    assert (found["zone"], found["in_contact"], found["target_in_contact"]) == ("front", 5, 7)


def test_two_chargers_share_a_side_evenly():
    found = result({"at": [46, 20]}, others=[friend("C", 57, 20)], chargers=["C"])
    [other] = found["chargers"]
    assert [(each["at"][0], each["in_contact"]) for each in (found, other)] == [
        (pytest.approx(45, abs=1.01), 3),
        (pytest.approx(56, abs=1.01), 3),
    ]
    assert found["at"][0] <= 45 + 1e-4 <= other["at"][0] - 10 + 2e-4


def test_a_charger_that_cannot_arrive_takes_no_share():
    found = result({"at": [46, 20]}, others=[friend("C", 62, 10)], chargers=["C"])
    assert (found["in_contact"], found["chargers"][0]["reaches"]) == (5, False)


def test_one_close_charger_spoils_standing_and_shooting():
    found = result(others=[friend("C", 50, 50, facing=180)], chargers=["C"])
    assert (found["chargers"][0]["zone"], found["stand_and_shoot"]) == ("rear", False)


def test_a_fleeing_unit_that_is_reached_is_run_down():
    found = result(flees=5)
    assert (found["reaches"], found["at"], found["orders"]) == (True, [50, 40], [{"advance": 20}])
    assert (result(flees=6)["reaches"], result(flees=6)["fled"]["at"]) == (False, [50, 49])


def test_a_flight_uncovers_only_what_it_hid():
    hidden, in_view = friend("C", 50, 36, side="enemy", facing=180), friend("D", 68, 30, side="enemy", facing=180)
    found = result({"frontage": 2}, {"at": [50, 30], "models": 5}, others=[hidden, in_view], flees=25)
    assert (found["reaches"], found["redirect"]) == (False, ["C"])


def test_a_target_that_flees_off_the_table_is_lost():
    found = result({"at": [50, 100]}, {"at": [50, 110]}, flees=3)
    assert (found["reaches"], found["fled"]["left_table"]) == (False, True)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "target"),
        ({"target": "B"}, "table"),
        ({"tape": {"distance": 5}}, "enemy"),
        ({"enemy": ENEMY}, "tape"),
        ({"enemy": ENEMY, "tape": {"distance": -1}}, "tape.distance"),
        ({"enemy": ENEMY | {"frontage": 30}, "tape": {"distance": 1}}, "enemy.frontage"),
        ({"table": {"units": [TARGET]}, "target": "X"}, "target"),
        ({"table": {"units": [TARGET | {"side": "friend"}]}, "target": "B"}, "target"),
        ({"table": {"units": [TARGET, TARGET | {"at": [90, 90]}]}, "target": "B"}, "target"),
        ({"table": {"units": [TARGET]}, "target": "B", "chargers": ["B"]}, "chargers.0"),
        ({"table": {"units": [TARGET, friend("C", 70, 20)]}, "target": "B", "chargers": ["C", "C"]}, "chargers.1"),
    ],
)
def test_bad_input_names_its_field(fields, field):
    with pytest.raises(arbitro.ArbitroError) as caught:
        ask("charge", CHARGER, **fields)
    assert caught.value.field == field


@pytest.mark.parametrize("at", [[54, 35], [50, 60], [120, 30]])
def test_every_outcome_has_a_picture_in_which_a_name_stays_text(at):
    svg = charge(target={"at": at}, others=[friend("<b>&", 40, 28)], picture=True)["svg"]
    assert {"B", "<b>&"} <= set(fromstring(svg).itertext())


def test_the_typed_api_and_the_terminal(cli):
    question = whfb.ChargeQuestion(unit=whfb.Unit(**BLOCK), enemy=whfb.Enemy(**ENEMY), tape=whfb.Tape(distance=21))
    assert whfb.check_charge(question).result["short_by"] == 1
    command = ["whfb", "charge", "--unit", "5x4", "--move", "10", "--enemy"]
    assert "falls short by 1 cm" in cli(*command, "5x4", "--distance", "21").out
    assert "--enemy" in cli(*command, "wide", "--distance", "21").err
    assert "--distance" in cli(*command, "5x4", "--distance", "-1").err
