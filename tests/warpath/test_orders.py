"""Ways of moving, transports, attacks and nerve in a game (WP-22 to WP-26), with a map and without."""

import random

import pytest

from arbitro import ArbitroError
from arbitro.games.warpath.play import PLAY
from tests.warpath.tables import ask, blue, box, cited, red, table

ARMED = {"hit": 4, "weapons": [{"name": "Rifle", "range": 24}]}
WALL = box("impassable", 12, 0, 13, 48)
TRUCK = {"name": "T", "kind": "armour", "base": [50.8, 101.6], "capacity": 4, "defence": 5}


def play(on, *actions):
    """The state, and the last action's answer."""
    state, answer = PLAY.start({"table": on}, None), None
    for action in actions:
        assert answer is None or answer.legal
        state, answer = PLAY.act(state, {"unit": "A"} | action if action["do"] != "end_turn" else action)
    return state, answer.to_data("en")


def no_map(*others, **fields):
    units = [{"name": "A", "side": "red", "models": 4} | ARMED | fields, {"name": "B", "side": "blue", "models": 4}]
    return {"map": False, "units": [*units, *({"side": "red", "models": 1} | each for each in others)]}


@pytest.mark.parametrize(
    ("rule", "jump", "allowances"),
    [
        ("fast", False, (5, 15, 10)),
        ("lumbering", False, (5, None, 5)),
        ("immobile", False, (None, None, None)),
        ("jump_troops", True, (9, 18, 18)),
        ("jump_troops", False, (5, 10, 10)),
        ("elite", True, (None, None, None)),
    ],
)
def test_each_way_of_moving_goes_as_far_with_a_map_as_without(rule, jump, allowances):
    for order, most in zip(("move", "double", "charge"), allowances, strict=True):
        for distance, broken in (
            [(most, []), (most + 0.1, [{"move": "WP-2", "double": "WP-3"}.get(order, "WP-9")])]
            if most
            else [(1, ["WP-22"])]
        ):
            unit = red((10, 10), rules=[rule])
            if order == "charge":
                action = {"do": "charge", "target": "B", "jump": jump}
                mapped = play(table(unit, blue((11 + distance, 10))), action)
            else:
                action = {"do": "move", "order": order, "jump": jump}
                mapped = play(table(unit, blue((60, 40))), action | {"to": [10 + distance, 10]})
            taped = play(no_map(rules=[rule]), action | {"distance": distance})
            assert mapped[1]["broken"] == taped[1]["broken"] == broken


@pytest.mark.parametrize(("rule", "jump"), [("jump_troops", True), ("hoverer", False)])
def test_a_flier_passes_over_anything_but_lands_clear(rule, jump):
    on = table(red((10, 10), rules=[rule], speed=9), WALL, box("difficult", 0, 0, 30, 30), blue((15, 10)))
    answer = ask("route", on, order="move", to=[18, 10], jump=jump)
    assert (answer["result"]["cost"], "WP-22" in cited(answer)) == (8, True)
    assert "WP-13" in ask("move", on, order="move", paths=[[[12.5, 10]]], jump=jump)["broken"]
    assert "WP-7" in ask("move", on, order="move", paths=[[[16.5, 10]]], jump=jump)["broken"]
    seen = on | {"terrain": [WALL | {"kind": "obstacle"}, *on["terrain"][1:]]}
    charge = ask("charge", seen, target="B", jump=jump)["result"]
    assert (charge["distance"], charge["penalty"]) == (4, 0)
    assert ask("reach", on, jump=jump)["result"]["move"]["area"] > 200


def test_a_jump_lands_an_inch_from_friends_too():
    on = table(red((10, 10), rules=["jump_troops"]), red((15, 10), name="C"))
    assert ask("move", on, order="move", paths=[[[13.5, 10]]], jump=True)["broken"] == ["WP-22"]
    assert ask("move", on, order="move", paths=[[[13.5, 10]]])["legal"]


def test_a_hoverer_is_charged_only_once_it_is_immobilised():
    assert ask("charge", table(red((10, 10)), blue((14, 10), rules=["hoverer"])), target="B")["broken"] == ["WP-22"]
    assert ask("charge", table(red((10, 10)), blue((14, 10), rules=["hoverer", "immobile"])), target="B")["legal"]


@pytest.mark.parametrize("base", [[50.8, 101.6], 76.2])
def test_a_unit_rides_a_transport_and_comes_out_by_its_hull(base):
    on = table(red((10, 5), (11.5, 5)), red((10, 12), **TRUCK | {"base": base}), blue((60, 40)))
    drive = [{"do": "enter", "building": "T"}, {"do": "move", "unit": "T", "to": [15, 12]}, {"do": "end_turn"}]
    state, answer = play(on, *drive, {"do": "leave", "to": [20, 12]})
    hull, unit = state.table.unit("T").hull.body, state.table.unit("A")
    assert "WP-23" in cited(answer)
    assert all(0 <= round(hull.gap(unit.shape.at(each)), 4) <= 2 for each in unit.centres)
    assert play(on, *drive, {"do": "leave", "models": [[25, 12], [26.5, 12]]})[1]["broken"] == ["WP-23"]


@pytest.mark.parametrize(
    ("unit", "truck"),
    [({"rules": ["bulky"]}, {}), ({"models": 5}, {}), ({"kind": "armour"}, {}), ({}, {"side": "blue"})],
)
def test_who_cannot_board(unit, truck):
    board = {"do": "enter", "building": "T", "distance": 1}
    assert play(no_map(TRUCK | truck, **unit), board)[1]["broken"] == ["WP-23"]


def test_three_passengers_shoot_from_an_open_top():
    shot, open_top = {"do": "shoot", "target": "B"}, TRUCK | {"rules": ["open_top"]}
    assert play(no_map(TRUCK, inside="T"), shot | {"distance": 5})[1]["broken"] == ["WP-23"]
    assert play(no_map(open_top, inside="T"), shot | {"distance": 5})[1]["needs"]["count"] == 3
    on = table(red(inside="T", **ARMED) | {"models": 4}, red((10, 12), **open_top), blue((20, 12)))
    assert play(on, shot)[1]["needs"]["count"] == 3
    assert play(on, {"do": "shoot", "unit": "B", "target": "A"})[1]["broken"] == ["WP-23"]


def test_the_passengers_of_a_wreck_climb_out_suppressed():
    on = table(red(inside="T") | {"models": 4}, red((10, 12), **TRUCK), blue((20, 12)))
    unit = play(on, {"do": "casualties", "unit": "T", "count": 1})[0].table.unit("A")
    assert (len(unit.centres), unit.suppression, unit.inside) == (4, 1, None)


def test_range_is_measured_for_each_model_even_if_the_players_roll():
    shot = {"do": "shoot", "target": "B"}
    far = table(red((5, 10), **ARMED), blue((49, 10)))
    assert play(far, shot)[1]["broken"] == play(far, shot | {"casualties": 1})[1]["broken"] == ["WP-24"]
    assert ask("sight", far, target="B")["result"]["in_range"] is False
    needs = play(table(red((5, 10), (6.5, 10), (3.5, 10), **ARMED), blue((30, 10))), shot)[1]["needs"]
    assert (needs["count"], needs["need"]) == (2, 5)


def test_the_melee_takes_the_penalty_of_the_charge():
    charge, fight = {"do": "charge", "target": "B"}, {"do": "fight"}
    on = table(red((10, 10), **ARMED), blue((15, 10), **ARMED), box("difficult", 12, 0, 13, 48))
    assert play(on, charge, fight)[1]["needs"]["need"] == 5
    assert play(on, charge, fight | {"unit": "B"})[1]["needs"]["need"] == 4
    assert play(on, fight | {"target": "B"})[1]["broken"] == ["WP-8"]
    assert play(no_map(), charge | {"distance": 4, "hindered": True}, fight)[1]["needs"]["need"] == 5


@pytest.mark.parametrize(
    "action", [{"do": "shoot", "target": "B"}, {"do": "charge", "target": "B"}, {"do": "enter", "building": "T"}]
)
def test_a_game_with_no_map_asks_for_the_distance(action):
    with pytest.raises(ArbitroError, match="How far") as caught:
        play(no_map(TRUCK), action)
    assert caught.value.field == "distance"


def test_a_volley_leaves_its_damage_and_its_nerve_test():
    on = no_map({"name": "C", "side": "blue", "models": 2, "tough": 3})
    volley = {"do": "shoot", "target": "C", "distance": 5, "dice": {"hit": [4] * 4, "damage": [4] * 4}}
    unit = play(on, volley)[0].table.unit("C")
    assert (unit.models, unit.damage, unit.nerve_due) == (1, 1, True)
    unit = play(on, volley, {"do": "nerve", "unit": "C", "result": "suppressed"})[0].table.unit("C")
    assert (unit.suppression, unit.nerve_due) == (1, False)


def test_a_suppressed_unit_must_recover_first():
    on, move = no_map(suppression=2), {"do": "move"}
    assert play(on, move)[1]["broken"] == ["WP-26"]
    assert play(on, {"do": "recover"}, move)[1]["legal"]
    assert play(on, {"do": "recover", "passed": False}, move)[1]["broken"] == ["WP-1"]
    reminded = play(table(red((5, 5), suppression=1), blue((40, 40))), {"do": "halt"})[1]
    assert (reminded["legal"], reminded["warnings"][0]["rule"]) == (True, "WP-26")


@pytest.mark.parametrize("count", [1, 2, 10, 20, 40])
def test_so_many_models_here_stand_in_formation(count):
    answer = ask("table", table({"name": "A", "side": "red", "models": count, "at": [20, 20]}), after=True)
    models = answer["table"]["units"][0]["models"]
    assert (len(models), models[0], answer["result"]["units"][0]["in_formation"]) == (count, [20, 20], True)


def test_a_piece_is_typed_as_a_size_and_a_place_and_the_ruler_measures_to_its_edge():
    on = table(red((5, 10)), {"name": "Hill", "kind": "difficult", "at": [20, 10], "size": [6, 4]})
    for b, distance in (("Hill", 11.5), ([5, 14], 3.5), ("A", 0)):
        assert ask("measure", on, a="A", b=b)["result"]["distance"] == distance


@pytest.mark.parametrize("seed", range(5))
def test_random_play_with_no_map_never_gets_stuck(seed):
    foe = {"name": "C", "side": "blue", "models": 5, "tough": 2} | ARMED
    state, rng = PLAY.start({"table": no_map(TRUCK | {"rules": ["open_top"]}, foe)}, None), random.Random(seed)
    for _ in range(80):
        if state.is_over:
            break
        state, answer = PLAY.act(state, PLAY.suggest(state, rng))
        assert answer.legal
    assert state.is_over or state.turn > 1


def test_a_halted_passenger_reloads_but_is_not_stationary_if_its_transport_has_moved():
    rifle = {"name": "Rifle", "range": 24, "rules": ["reload", "sniper"]}
    on = no_map(TRUCK | {"rules": ["open_top"]}, inside="T", weapons=[rifle])
    shot = {"do": "shoot", "target": "B", "distance": 5, "cover": True}
    for order, need in ("halt", 4), ("move", 5):
        assert play(on, {"do": order, "unit": "T"}, shot)[1]["needs"]["need"] == need
