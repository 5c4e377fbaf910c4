"""`arbitro whfb play`."""

import json

import pytest

from arbitro.inputs.files import example
from arbitro.saves import Saves
from tests.whfb.battles import unit


def played(cli, *lines, arguments):
    run = cli("whfb", "play", *arguments, typed="".join(f"{line}\n" for line in lines))
    assert run.status == 0
    [listed] = Saves().games(lang="en")
    return run, Saves().open(listed["id"])


def test_two_rosters_start_a_game_that_enter_plays_to_its_end(cli):
    arguments = ("example-wardens", "ejemplo-saqueadores", "--lang", "es", "--units", "in")
    run, game = played(cli, "unir", "marshal", "guard", "{do: correct, last_turn: 1}", *[""] * 11, arguments=arguments)
    state = game.position().state
    assert (state.over, state.units, state.unit("Bridge Guard").models) == (True, "in", 16)
    assert "La partida ha terminado" in run.err


def test_a_round_from_its_wounds_with_real_dice_is_taken_up_where_it_was_left(cli, tmp_path):
    setup = tmp_path / "two.json"
    setup.write_text(json.dumps({"table": {"units": [unit("A", "Blue", weapons=["great"]), unit("B", "Red")]}}))
    charge = ("1", "b", "1", "", "1", "front", "")
    run, game = played(cli, *charge, "odds", "2", "wounds", "0", "2", "2", arguments=[setup])
    assert "Odds" in run.out
    assert game.show()["waiting"]["answer"]["needs"]["roll"] == "break"
    run, _ = played(cli, "1 1", "units", "undo", "quit", arguments=["--resume", game.id])
    assert "2 casualties" in run.out
    assert game.position().state.unit("B").models == 20
    played(cli, "", "1", "", "", "", arguments=["--resume", game.id, "--seed", 1])
    assert game.position().state.playing == "Red"


def test_a_move_on_a_map_takes_orders_and_slips_are_explained(cli):
    setup = [example("whfb", "setup.toml")]
    run, game = played(
        cli, "help", "dance", "99", "", "1 march, advance 15", "1", "turn left", "{do: end_turn}", arguments=setup
    )
    state = game.position().state
    assert (state.unit("Lanceros").at, state.unit("Arqueros").facing, state.playing) == ((46, 35), 270, "Horda")
    assert run.err.count("Error") == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [([], "two rosters"), (["example-wardens"], "Give the other"), (["a.ros", "b.ros"], "a.ros")],
)
def test_a_bad_start_says_what_to_give(cli, arguments, words):
    run = cli("whfb", "play", *arguments)
    assert (run.status, words in run.err) == (2, True)


def test_a_quick_round_asks_only_for_unsaved_wounds(cli, tmp_path):
    units, setup = [unit("A", "Blue", charged=True), unit("B", "Red")], tmp_path / "two.json"
    setup.write_text(
        json.dumps({"table": {"units": units}, "phase": "combat", "engagements": [{"unit": "A", "enemy": "B"}]})
    )
    run, game = played(cli, "rápida 1", "2", "0", "1 1", arguments=[setup])
    assert "a.  Roll by roll" in run.out + run.err
    assert [game.position().state.unit(name).models for name in "AB"] == [20, 18]
