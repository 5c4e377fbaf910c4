"""The same turn on a map, which answers every distance and side, and moves the units."""

import json
import random

import pytest

from arbitro import ArbitroError
from arbitro.games.whfb.play import PLAY
from arbitro.saves.states import read_state
from tests.whfb.battles import FAIL, PASS, Game, alone, battle, unit, wounds
from tests.whfb.samples import rectangle, said

# Bases of one inch, so that a unit is 5 wide and 4 deep.
INCH = {"base": [25.4, 25.4]}


def blue(name, x, y, **fields):
    return unit(name, "Blue", at=[x, y], **INCH | fields)


def red(name, x, y, **fields):
    return unit(name, "Red", at=[x, y], **INCH | {"facing": 180} | fields)


def charge(game, name, target, response="hold", **dice):
    game.play("charge", unit=name, target=target)
    game.play("respond", unit=target, response=response)
    return game.play("move_charger", unit=name, dice=dice)


@pytest.mark.parametrize("measure_first", [False, True])
def test_a_declaration_hides_the_distance_unless_players_measure_first(measure_first):
    game = battle(blue("A", 30, 10), red("B", 30, 19.5), measure_first=measure_first)
    answer = game.play("charge", unit="A", target="B")
    assert ("9.5" in json.dumps([answer, game.state.charges[0].model_dump(), game.guide])) == measure_first


def test_only_what_a_unit_sees_is_offered_or_allowed():
    game = battle(blue("A", 30, 20), red("B", 30, 26), red("Behind", 30, 8))
    assert [each["value"] for each in game.do("charge", unit="A")["needs"]["options"]] == ["B"]
    assert game.do("charge", unit="A", target="Behind")["broken"] == ["WH-13"]
    with pytest.raises(ArbitroError, match="has a map"):
        game.do("charge", unit="A", target="B", side="flank")


@pytest.mark.parametrize(("y", "ends", "engaged"), [(18, 18, [("A", "B", "front")]), (18.1, 14, [])])
def test_a_charge_reaches_with_twice_its_movement_or_moves_half(y, ends, engaged):
    game = battle(blue("A", 30, 10), red("B", 30, y))
    charge(game, "A", "B")
    assert (game["A"].at, game.engaged) == (pytest.approx((30, ends), abs=0.01), engaged)


def test_two_chargers_share_a_side_and_a_third_takes_the_flank():
    game = battle(blue("A", 27, 12), blue("A2", 33, 12), blue("F", 22, 19, facing=90), red("B", 30, 17))
    for name in ("A", "A2", "F"):
        game.play("charge", unit=name, target="B")
    game.play("respond", unit="B", response="hold")
    for name in ("A", "A2", "F"):
        game.play("move_charger", unit=name)
    assert sorted(game.engaged) == [("A", "B", "front"), ("A2", "B", "front"), ("F", "B", "flank")]
    assert game.state.checked() == game.state
    assert "roll" in game.do("fight", unit="B")["needs"]


@pytest.mark.parametrize(("roll", "outcome", "ends"), [([1, 1], "caught", 18), ([6, 6], "failed", 14)])
def test_a_flight_from_a_charge(roll, outcome, ends):
    game = battle(blue("A", 30, 10), red("B", 30, 14), red("Near", 38, 19), red("Far", 60, 40))
    game.play("charge", unit="A", target="B")
    game.play("respond", unit="B", response="flee")
    assert game.play("move_charger", unit="A", dice={"flee": roll})["result"]["outcome"] == outcome
    assert game["A"].at == pytest.approx((30, ends), abs=0.01)
    assert game.due == [("Near", "caught_friend")] * (outcome == "caught")


def test_a_charge_is_redirected_at_what_the_flight_uncovers():
    game = battle(blue("A", 30, 10), red("Screen", 30, 13, models=12, frontage=12), red("B", 30, 16))
    game.play("charge", unit="A", target="Screen")
    game.play("respond", unit="Screen", response="flee")
    needs = game.do("move_charger", unit="A", dice={"flee": FAIL})["needs"]
    assert [each["value"] for each in needs["options"]] == ["-", "B"]
    game.play("move_charger", unit="A", dice={"flee": FAIL}, choices={"redirect": ["B"]})
    game.play("respond", unit="B", response="hold")
    game.play("move_charger", unit="A")
    assert game.engaged == [("A", "B", "front")]


def test_a_march_goes_by_where_the_enemy_was_before_it_fled():
    game = battle(blue("A", 30, 10), red("B", 30, 16), blue("Was", 40, 12), blue("Now", 40, 34))
    charge(game, "A", "B", "flee", flee=FAIL)
    marches = [game.do("move", unit=name, orders="advance 5", march=True)["broken"] for name in ("Was", "Now")]
    assert marches == [["WH-8"], []]


def test_a_frenzied_unit_is_told_that_it_must_charge():
    game = battle(blue("A", 30, 10, frenzy=True), blue("Far", 60, 5, frenzy=True), red("B", 30, 17))
    assert [each.partition(" ")[0] for each in game.play("next_phase")["headlines"]] == ["A"]


def test_tests_at_the_start_are_due_by_the_distance():
    fleeing, dragon = (
        blue("Run", 20, 20, fleeing=True, models=25),
        alone("Dragon", "Red", at=[50, 27], terror=True, **INCH),
    )
    game = battle(fleeing, blue("In", 29, 20), blue("Out", 10.9, 20), blue("Under", 50, 20), dragon)
    assert game.due == [("In", "fleeing_friends"), ("Under", "terrible_neighbour")]
    game.play("test", unit="Under", dice={"test": FAIL, "flee": [2, 3]})
    assert (game["Under"].facing, game["Under"].at) == (180, pytest.approx((50, 11)))


def test_a_fleeing_unit_makes_for_the_edge_and_is_lost_there():
    game = battle(blue("A", 30, 10, fleeing=True, casualties=100), red("B", 30, 40))
    game.play("flee", unit="A", dice={"flee": [3, 4]})
    assert game["A"].models == 0


def test_the_map_gives_the_range_and_the_cover_of_each_shot():
    wood = rectangle("difficult", 25, 21, 35, 28)
    game = battle(blue("A", 30, 10, missile="bow"), red("B", 30, 22.5), red("Far", 50, 40), terrain=[wood])
    needs = game.do("shoot", unit="A", target="B")["needs"]
    assert (needs["count"], needs["need"]) == (5, 6)
    assert game.do("shoot", unit="A", target="Far")["broken"] == ["WH-19"]
    game.play("correct", unit="A", set={"high_ground": True})
    assert game.do("shoot", unit="A", target="B")["needs"]["count"] == 10


@pytest.mark.parametrize(("x", "holds"), [(45, True), (45.1, False)])
def test_the_general_reaches_twelve_inches(x, holds):
    lord = alone("Lord", "Red", at=[x, 22], general=True, leadership=10, **INCH)
    game = battle(blue("A", 30, 20), red("B", 30, 20), lord)
    answer = game.do("fight", unit="A", stances=wounds(B=1), dice={"break": [4, 4]})
    assert ("needs" not in answer) == holds


def test_a_pursuer_runs_into_a_fresh_enemy_and_fights_it_next_turn():
    game = battle(blue("A", 30, 20, fear=True), red("B", 30, 20, models=10), red("C", 30, 25))
    dice = {"flee": [2, 2], "pursue": [3, 3]}
    game.play("fight", unit="A", stances=wounds(B=1), dice=dice, choices={"pursuit": ["pursue"]})
    assert (game["B"].models, game["A"].at, game.engaged) == (0, pytest.approx((30, 25)), [("A", "C", "front")])
    assert game.due == [("C", "broken_friend"), ("C", "feared_charger")]
    for _ in range(2):
        game.play("test", unit="C", dice={"test": PASS})
    assert game.guide["onward"]["action"] == {"do": "end_turn"}


def test_a_unit_in_the_rear_keeps_in_contact_as_the_ranks_go():
    game = battle(blue("A", 30, 10), red("B", 30, 19, facing=0))
    charge(game, "A", "B")
    game.play("casualties", unit="B", count=4)
    game.play("fight", unit="A", stances=wounds(A=12, B=6), dice={"break": PASS})
    assert (game["A"].at, game.engaged) == (pytest.approx((30, 17)), [("A", "B", "rear")])


def test_a_correction_engages_and_frees_units_by_where_it_puts_them():
    game = battle(blue("A", 30, 10), red("B", 30, 20))
    game.play("correct", unit="A", set={"at": [27.5, 22], "facing": 90})
    assert game.engaged == [("A", "B", "flank")]
    game.play("correct", unit="A", set={"at": [20, 22]})
    assert game.engaged == []
    game.play("correct", regiments=[{"unit": name, "set": {"at": None}} for name in "AB"])
    assert (game.state.has_map, PLAY.picture(game.state, "en")) == (False, None)


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_from_before_phases_goes_on_with_its_units_in_contact(version):
    bare = {"models": 20, "frontage": 5, "move": 10}
    units = [bare | {"name": "A", "side": "Blue", "at": [50, 50]}, bare | {"name": "M", "side": "Blue", "at": [20, 20]}]
    units += [bare | {"name": "B", "side": "Red", "at": [50, 58]}]
    units[1]["moved"] = True
    game = Game({"table": {"units": units[1:]}})
    game.state = read_state("whfb", {"table": {"units": units}, "side": "Blue"}, version)
    assert (game.state.phase, game.engaged) == ("moves", [("A", "B", "rear")])
    assert game.do("move", unit="A", orders="turn left")["broken"] == ["WH-11"]
    game.play("casualties", unit="B", count=10)
    assert "turn" in said(game.play("move", unit="A", orders="turn left"))
    game.play("shoot", unit="A")
    assert game.play("end_turn")["result"]["side"] == "Red"


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_at_close_quarters_leaves_every_unit_where_it_may_stand(seed):
    units = [
        blue("A", 20, 20, missile="bow"),
        blue("Horse", 30, 19, move=8, models=5),
        blue("Mad", 40, 20, frenzy=True),
    ]
    units += [red("B", 21, 26, fear=True), red("Loose", 31, 27, skirmishers=True, models=8), red("C", 39, 26)]
    game, rng = battle(*units, terrain=[rectangle("impassable", 24, 32, 28, 36)], last_turn=2), random.Random(seed)
    while action := PLAY.suggest(game.state, rng):
        game.play(action.pop("do"), **action)
        assert game.state.checked() == game.state
    assert game.state.over
