"""The saved game: manoeuvres, casualties and corrections."""

import json
import random

import pytest

from arbitro import ArbitroError
from arbitro.games.whfb.play import PLAY
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from arbitro.saves import Saves
from tests.saves.keep_games import KEPT
from tests.whfb.battles import Game
from tests.whfb.samples import BLOCK, KNIGHTS, rectangle, said

SETUP = {
    key: value for key, value in read_document(example("whfb", "setup.toml")).items() if key not in ("game", "name")
}


@pytest.fixture
def game():
    return Game(SETUP)


def test_a_unit_moves_once_in_its_own_turn(game):
    assert game.do("move", unit="Goblins", orders="advance 1")["broken"] == ["WH-1"]
    assert game.do("move", unit="lanc", orders="advance 11")["alternatives"]
    assert game.do("move", unit="lanc", orders="turn right")["legal"]
    assert (game["Lanceros"].at, game["Lanceros"].frontage, game["Lanceros"].facing) == ((51, 16), 4, 90)
    assert "already moved" in said(game.do("move", unit="Lanceros", orders="advance 1"))
    assert [game.do("end_turn")["result"]["game_turn"] for _ in range(2)] == [1, 2]
    assert game.do("move", unit="Lanceros", orders="advance 1")["legal"]


def test_the_state_knows_who_may_shoot(game):
    game.do("move", unit="Lanceros", orders="advance 15", march=True)
    game.do("move", unit="Caballeros", orders="reform frontage 5")
    shots = [game.do("shoot", unit=name)["broken"] for name in ("Lanceros", "Caballeros", "Arqueros", "Arqueros")]
    assert shots == [["WH-8"], ["WH-6"], [], ["WH-10"]]
    assert game.do("move", unit="Arqueros", orders="advance 1", march=True)["broken"] == ["WH-10"]


def test_a_lost_lance_is_regained_in_a_later_turn(game):
    assert not game.do("move", unit="Caballeros", orders="reform frontage 5")["result"]["lance"]
    assert "whfb-battle.mark.lance" not in [mark.id for mark in PLAY.view(game.state)["units"][2]["marks"]]
    game.do("end_turn")
    game.do("end_turn")
    assert game.do("move", unit="Caballeros", orders="reform frontage 3")["result"]["lance"]


def test_what_can_be_done_now(game):
    game.do("move", unit="Lanceros", orders="advance 15", march=True)
    now = PLAY.now(game.state)
    assert (now["who"], now["over"]) == ("Valle", False)
    assert now["can"]["move"] == now["can"]["shoot"] == ["Arqueros", "Caballeros"]


def test_a_game_saved_before_long_bases_could_be_chosen_keeps_them_extending_backwards(tmp_path, game):
    export = json.loads((KEPT / "0.1" / "whfb.json").read_text(encoding="utf-8"))
    old = Saves(tmp_path).import_game(export)
    knights = {"name": "Reiksguard", "side": "A", "at": [50, 50]} | KNIGHTS
    old.do({"do": "correct", "table": {"units": [knights]}, "over": False})
    assert old.do({"do": "move", "unit": "Reiksguard", "orders": "turn right"})["result"]["at"] == [55, 45]
    while old.position().can_undo:
        assert old.undo()["state"]["readings"]["long_bases"] == "back"
    assert game.state.readings.long_bases == "centre"


def test_the_other_units_are_in_the_way_until_they_are_destroyed(game):
    game.do("correct", unit="Ogros", set={"at": [46, 25]})
    assert game.do("move", unit="Lanceros", orders="advance 6")["broken"] == ["WH-11"]
    assert game.do("move", unit="Lanceros", orders="advance 1", march=True)["broken"] == ["WH-8"]
    assert "destroyed" in said(game.do("casualties", unit="Ogros", count=3))
    assert "when the turn began" in said(game.do("move", unit="Lanceros", orders="advance 6", march=True))
    assert game.do("move", unit="Lanceros", orders="advance 6")["legal"]
    game.do("end_turn")
    game.do("end_turn")
    assert game.do("move", unit="Lanceros", orders="advance 6", march=True)["legal"]


def test_a_move_to_a_goal(game):
    refused = game.do("move", unit="Arqueros", goal={"at": [24, 80]})
    assert (refused["broken"], len(refused["plan"]["turns"]) > 1, game["Arqueros"].moved) == (["WH-1"], True, False)
    assert game.do("move", unit="Arqueros", goal={"at": [30, 22], "facing": 0}, march=True)["broken"] == ["WH-8"]
    assert game.do("move", unit="Arqueros", goal={"at": [30, 22], "facing": 0})["result"]["spent"] == 12
    assert game["Arqueros"].at == (30, 22)


def test_casualties_come_from_the_back_and_leaders_fall_last(game):
    def strength():
        unit = game["Lanceros"]
        return unit.models, unit.frontage, unit.command, unit.characters, unit.casualties

    game.do("casualties", unit="Lanceros", count=3, command=1)
    assert strength() == (17, 5, 2, 1, 3)
    game.do("casualties", unit="Lanceros", count=15)
    assert strength() == (2, 2, 1, 1, 18)
    assert "loses its lance" in said(game.do("casualties", unit="Caballeros", count=7))


def test_the_game_ends_and_can_be_reopened(game):
    assert [game.do("end_turn")["result"]["over"] for _ in range(12)] == [False] * 11 + [True]
    assert (game.do("end_turn")["legal"], PLAY.suggest(game.state, random.Random(0))) == (False, None)
    game.do("correct", over=False, last_turn=7)
    assert game.do("end_turn")["result"] == {"game_turn": 7, "side": "Valle", "over": False}


def test_a_correction_says_what_changed(game):
    answer = game.do("correct", unit="Ogros", set={"name": "Trolls", "move": 12}, turn=3, readings={"wheel": "chord"})
    assert [step["text"] for step in answer["steps"]] == [
        "The game, by hand. Turn: from 1 to 3.",
        "The game, by hand. Wheel: from along the arc to by the chord.",
        "Trolls, by hand. Name: from Ogros to Trolls.",
        "Trolls, by hand. Movement: from 15 to 12.",
    ]
    added = BLOCK | {"name": "Milicia", "side": "valle", "at": [100, 20]}
    told = said(
        game.do("correct", unit="Lanceros", remove=True, add=added, terrain=[rectangle("obstacle", 1, 1, 9, 2)])
    )
    assert (told.count("Removed by hand"), told.count("Placed by hand")) == (4, 2)
    assert game.do("move", unit="Milicia", orders="advance 1")["legal"]
    assert game.do("correct", table=PLAY.start(SETUP, None).table.model_dump(mode="json"))["legal"]
    assert game["Ogros"].move == 15


def test_removing_the_first_unit_does_not_change_who_goes_first():
    units = [BLOCK | {"name": f"U{at}", "side": side, "at": [20 + 20 * at, 20]} for at, side in enumerate("ABA")]
    game = Game({"table": {"units": units}})
    game.do("correct", unit="U0", remove=True)
    assert game.do("end_turn")["result"] == {"game_turn": 1, "side": "B", "over": False}


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("move", {"unit": "Nobody", "orders": []}, "unit"),
        ("move", {"unit": "Lanceros"}, "orders"),
        ("move", {"unit": "Lanceros", "orders": 'advance 2"'}, "orders.0"),
        ("casualties", {"unit": "Ogros", "count": 4}, "count"),
        ("casualties", {"unit": "Lanceros", "count": 1, "command": 2}, "count"),
        ("correct", {"unit": "Ogros", "set": {"at": [60, 46]}}, "table.units.4.at"),
        ("correct", {"unit": "Ogros", "set": {"frontage": 9}}, "set.frontage"),
        ("correct", {"unit": "Ogros", "set": {"name": "goblins"}}, "table.units.4.name"),
        ("correct", {"set": {"models": 1}}, "unit"),
        ("correct", {"side": "Nadie"}, "side"),
    ],
)
def test_a_bad_action_names_the_field(game, name, fields, field):
    with pytest.raises(ArbitroError) as raised:
        game.do(name, **fields)
    assert raised.value.field == field


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_reaches_its_end_with_every_unit_where_it_may_stand(game, seed):
    rng = random.Random(seed)
    while action := PLAY.suggest(game.state, rng):
        assert game.do(action.pop("do"), **action)["legal"]
        assert game.state.checked() == game.state
    assert game.state.turn == 6


def test_every_action_says_who_did_what_and_what_came_of_it(game):
    def told(name, **fields):
        answer = game.do(name, **fields)
        return [answer["summary"], *answer.get("headlines", [])]

    assert told("move", unit="Caballeros", orders="reform frontage 5") == [
        "Caballeros: reform with a frontage of 5",
        "Caballeros: moved, and cannot shoot",
        "Lance formation lost",
    ]
    assert told("shoot", unit="Arqueros") == ["Arqueros: the unit shoots"]
    assert told("casualties", unit="Lanceros", count=3, command=1, characters=1) == [
        "Lanceros: 3 casualties",
        "Lanceros: 17 models left",
        "1 of the command group falls.",
        "1 character falls.",
    ]
    assert told("casualties", unit="Ogros", count=3) == ["Ogros: 3 casualties", "Ogros: unit destroyed"]
    assert told("end_turn") == ["Valle: end of turn 1", "Turn 1: Horda"]
    corrected = told("correct", unit="Lobos", set={"move": 20}, turn=6)
    assert corrected == ["Corrected by hand: Lobos, the game", "Turn 6: Horda"]
    assert told("end_turn") == ["Horda: end of turn 6", "The game ended after turn 6"]


@pytest.mark.parametrize("fields", [{"side": "horda"}, {"sides": ["Horda"]}])
def test_correcting_who_starts_costs_nobody_a_turn(game, fields):
    game.do("correct", **fields)
    assert (game.state.playing, game.state.sides) == ("Horda", ("Horda", "Valle"))
    assert game.do("end_turn")["result"] == {"game_turn": 1, "side": "Valle", "over": False}


def test_correcting_the_side_to_play_once_the_game_is_under_way_keeps_the_order(game):
    game.do("move", unit="Lanceros", orders="advance 1")
    game.do("correct", side="Horda")
    assert game.do("end_turn")["result"] == {"game_turn": 2, "side": "Valle", "over": False}


def test_one_correction_changes_several_things_and_leaves_the_rest(game):
    tower, wood, fence = SETUP["table"]["terrain"]
    game.do("casualties", unit="Ogros")
    swapped = [
        {"unit": "Ogros", "set": {"at": [44, 72], "name": "Goblins"}},
        {"unit": "Goblins", "set": {"at": [74, 74], "name": "Ogros"}},
        {"unit": "Lobos", "remove": True},
    ]
    pieces = [{"was": tower, "now": tower | {"name": "Ruina"}}, {"was": wood}, {"now": fence | {"name": "Seto"}}]
    game.do("correct", regiments=swapped, pieces=pieces, size=[130, 90])
    assert (game["Goblins"].at, game["Goblins"].models, len(game.state.table.units)) == ((44, 72), 2, 5)
    assert [piece.name for piece in game.state.table.terrain] == ["Ruina", "Cerca", "Seto"]
    assert game.state.table.size == (130, 90)
    for fields, field in (({"pieces": pieces}, "pieces.0.was"), ({"regiments": swapped}, "regiments.2.unit")):
        with pytest.raises(ArbitroError) as raised:
            game.do("correct", **fields)
        assert raised.value.field == field
