import json
import random
import re
from contextlib import suppress

import pytest

from arbitro import ArbitroError
from arbitro.cli.exo.orders import read_order
from arbitro.saves import Saves

MENU = [{"deed": "position", "action": {"do": "position"}}, {"deed": "fire", "action": {"do": "fire", "who": "Iria"}}]


def saved():
    (game,) = Saves().games(lang="en")
    return Saves().open(game["id"])


def test_play_takes_the_players_dice_and_saves_as_it_goes(cli):
    typed = ["begin", "pass Roque", "fire", "pass Iria", "offensive 1", "Roque: fire", "1", "2 3 4", "9 9 8", "2"]
    first = cli("exo", "play", "customs", typed="\n".join(typed) + "\n")
    assert first.status == 0
    for line in ("○─○─●─○─○ medium", "Lechuza 16/16", "Iria comes before Roque", "Not allowed (EX-8)", "into 2 levels"):
        assert line in " ".join(first.out.split())
    assert saved().position().waiting

    typed = [
        "1",
        "fire nobody",
        "1",
        "2 4 6",
        "status",
        "undo",
        "undo",
        "redo",
        "escape 2",
        "options Odón",
        "?",
        "quit",
    ]
    second = cli("exo", "play", "--resume", saved().id, typed="\n".join(typed) + "\n")
    assert "Error: target" in second.err
    for line in (
        "Lechuza 6/16",
        "Within 2 turns",
        "Reroute power (raise engines, drawing on the reactor)",
        "Declaring",
    ):
        assert line in " ".join(second.out.split())
    state = saved().position().state
    assert (state.pairs[0].distance, state.pairs[0].advantage, state.ships[0].armour_left) == ("long", 0, 16)


def test_ctrl_c_at_the_dice_drops_the_action(cli, monkeypatch):
    def interrupt(needs, game):
        raise KeyboardInterrupt

    monkeypatch.setattr("arbitro.cli.common.prompts.ask_for", interrupt)
    assert "dropped" in cli("exo", "play", "customs", typed="1\nbegin\n").out
    assert (saved().position().waiting, saved().position().actions) == (None, 1)


def test_enter_alone_plays_a_whole_encounter_in_spanish(cli):
    run = cli("exo", "play", "debris", "--seed", 4, "--lang", "es", typed="\n" * 400)
    assert (run.status, run.err) == (0, "")
    assert "El encuentro ha terminado" in run.out
    assert not re.search(r"exo\.\w|\b(the|and|turn|with)\b", run.out)


@pytest.mark.parametrize(
    ("line", "declaring", "action"),
    [
        ("1 disparar", True, {"do": "declare", "actions": ["position", "fire"]}),
        ("ofensiva 2", True, {"do": "declare", "actions": [], "offensive": "2"}),
        ("2 location=engines", False, {"do": "fire", "who": "Iria", "location": "engines"}),
        ("Odón: move engines 2 short", False, {"do": "move", "who": "Odón", "to": "engines 2", "short": True}),
        ("desplazarse piloto", False, {"do": "move", "post": "piloto"}),
        ('fire weapons="Big gun,T" O\'Hara', False, {"do": "fire", "weapons": ["Big gun", "T"], "target": "O'Hara"}),
        ("pasar todos", True, {"do": "pass", "everyone": True}),
        ("correct ship=A left.cabin=2", True, {"do": "correct", "ship": "A", "set": {"left": {"cabin": 2}}}),
        ("corregir ship=A distance=corta", True, {"do": "correct", "position": {"ship": "A", "distance": "corta"}}),
        ("curar Iria 3", False, {"do": "heal", "target": "Iria", "points": "3"}),
        ("pelear Guardia 2 daño=5", False, {"do": "fight", "target": "Guardia 2", "damage": "5"}),
        ("abordar tractor", False, {"do": "board", "by": "tractor"}),
        ("energía motores blindaje", False, {"do": "power", "boost": "motores", "cut": "blindaje"}),
        ("power engines reactor", False, {"do": "power", "boost": "engines", "reactor": True}),
        ("sellar carga vaciar", False, {"do": "seal", "location": "carga", "vent": True}),
        ("terminar A abordada", False, {"do": "end", "ship": "A", "why": "abordada"}),
        ("corregir nave=A quedan.cabina=2", True, {"do": "correct", "ship": "A", "set": {"left": {"cabina": 2}}}),
        ("{do: end, why: boarded}", False, {"do": "end", "why": "boarded"}),
    ],
)
def test_a_typed_line(line, declaring, action):
    assert read_order(line, MENU, declaring) == action


def test_any_line_is_an_action_or_our_error():
    rng, read = random.Random(4), 0
    parts = [*' :="{}.,[²', "1", "9", "fire", "correct", "declare", "offensive", "ship", "left", "move", " ", " "]
    for _ in range(3000):
        with suppress(ArbitroError):
            read += isinstance(read_order("".join(rng.choices(parts, k=6)), MENU, rng.random() < 0.5), dict)
    assert read > 500


def test_quick_rulings_give_odds_until_they_get_dice(cli):
    assert "64.8%" in cli("exo", "check", 18).out
    assert json.loads(cli("exo", "check", 20, "--gd", -1, "--dice", "7,6,9", "--json").out)["result"]["success"]
    dice = ("--dice", "a=4,8,8", "--dice", "b=3,6,9", "--json")
    answer = json.loads(cli("exo", "position", "18,manoeuvre=3", "20,manoeuvre=4,offensive=1", *dice).out)
    assert answer["result"] == {"gains": "b", "levels": 2, "winner": "b"}
    assert "A wins by 1 grade" in cli("exo", "contest", 17, "14,rolls=no", "--dice", "a=3,5,8").out
    assert "cabin + weapons" in cli("exo", "shot", 20, "heavy", "--armour", 4, "--dice", "1,4,5").out


def test_scenes_escape_and_simulation(cli, tmp_path):
    assert "fleet" in cli("exo", "scenes").out
    (file := tmp_path / "mine.toml").write_text(cli("exo", "scenes", "planet").out, encoding="utf-8")
    assert "Exact chance of escaping within 2 turns" in cli("exo", "escape", file, "--turns", 2).out
    assert "How each ship ends (estimates)" in cli("exo", "simulate", "fleet", "--runs", 3).out
    assert "Buey must lose them all" in cli("exo", "escape", "fleet", "--turns", 1).out
    assert cli("exo", "play").status == 2


def test_an_error_names_what_was_typed(cli):
    assert "--from:" in cli("exo", "escape", "fleet", "--from", "Nadie").err
    assert "--armour:" in cli("exo", "shot", 18, "heavy", "--armour", "x").err
    assert "--runs:" in cli("exo", "simulate", "fleet", "--runs", 1).err


def test_a_pilots_fields_may_be_in_spanish(cli):
    spanish = cli("exo", "position", "18,maniobrabilidad=3,defensiva", "20,ofensiva=1", "--json")
    assert spanish.out == cli("exo", "position", "18,manoeuvre=3,defensive", "20,offensive=1", "--json").out != ""


def test_missing_dice_are_asked_for_or_else_the_cure_is_given(cli, monkeypatch):
    contest = ["exo", "contest", 12, 14, "--dice", "a=1,2,3"]
    assert "Add those dice to --dice" in cli(*contest).out
    monkeypatch.setattr("arbitro.cli.common.prompts.at_keyboard", lambda: True)
    whole = cli(*contest, "--dice", "b=4,5,9").out
    assert cli(*contest, typed="4 5 9\n").out.split("Result")[1] == whole.split("Result")[1]


def test_a_resumed_encounter_refuses_new_readings(cli):
    assert cli("exo", "play", "--resume", "x", "--reading", "a=b").err.startswith("Error: --reading: A saved encounter")
