"""`arbitro game`, as a player and as a program use it."""

import json
import re

import pytest

SHOOT = "{do: shoot, attacker: Teo, target: Ika, rerolls: no}"
NEXT = '{"do": "next_phase"}\n'


@pytest.fixture
def game(cli):
    """Runs a command on a new example game."""
    cli("game", "new", "example", "killteam", "--name", "Friday")
    return lambda command, *arguments, **options: cli("game", command, "friday", *arguments, **options)


def lines(run):
    return [json.loads(line) for line in run.out.splitlines()]


def actions(game):
    return json.loads(game("show", "--json").out)["actions"]


def test_a_waiting_action_goes_on_in_later_commands(game):
    assert "The action is saved, and waits" in game("do", SHOOT).out
    assert "Roll 3D6: hit roll" in game("show").out
    assert lines(game("do", "--dice", "hit=1,2,6", "--json"))[0]["needs"]["roll"] == "wound"
    assert json.loads(game("show", "--json").out)["waiting"]["action"]["dice"] == {"hit": [1, 2, 6]}
    assert "Out of action" in game("do", "--roll").out
    assert actions(game) == 1


def test_a_player_at_the_keyboard_is_asked_and_each_handful_is_kept(game, monkeypatch):
    monkeypatch.setattr("arbitro.cli.common.prompts.at_keyboard", lambda: True)
    assert game("do", SHOOT, typed="1 1 6\n").status == 2
    run = game("do", typed="9\n6\n1\n6\n")
    assert "has no face 9" in run.err
    assert run.out.count("Teo shoots at Ika") == 1
    assert json.loads(game("show", "--json").out)["state"]["teams"][1]["models"][0]["wounds_left"] == 0


def test_the_log_shows_what_was_undone_and_cancelled(game):
    game("do", "{do: next_phase}")
    assert "Action 1 is undone: Round 1, Movement phase" in game("undo").out
    game("do", SHOOT)
    game("cancel")
    log = game("log", "--lang", "es").out
    assert "Acción 1: Ronda 1, fase de movimiento (deshecha)" in log
    assert "Se cancela la acción 1 sin terminar: " in log
    assert "dispara contra" in log
    assert [entry["kind"] for entry in json.loads(game("log", "--last", 2, "--json").out)] == ["undo", "cancel"]
    assert game("log", "--last", 0).err.startswith("Error: --last")


def test_a_long_log_is_printed_whole(game):
    game("do", "-", "--json", typed=NEXT * 120)
    assert [entry["revision"] for entry in json.loads(game("log", "--json").out)] == list(range(121))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", '[[action]]\ndo = "next_phase"\n[[action]]\ndo = "next_phase"\n'),
        ("a.yaml", "- do: next_phase\n- do: next phase\n"),
        ("a.json", '[{"do": "next_phase"},\n{"do": "next_phase"}]'),
        ("a.jsonl", NEXT * 2),
    ],
)
def test_actions_come_in_any_format_from_a_file_or_a_pipe(game, tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-16")
    assert (game("do", tmp_path / name).status, game("do", "-", typed=text).status, actions(game)) == (0, 0, 4)


def test_every_action_gets_its_answer_even_after_a_bad_one(game):
    run = game(
        "do", "-", "--json", typed=NEXT + '{"do": "fly"}\n{"do": "spend", "team": "Aurora", "points": 9}\n' + NEXT
    )
    assert [answer.get("legal", "error") for answer in lines(run)] == [True, "error", False, True]
    assert (run.status, actions(game)) == (2, 2)


def test_a_broken_line_in_a_pipe_is_named_and_ends_the_run(game):
    run = game("do", "-", typed=NEXT * 2 + "{oops\n" + NEXT)
    assert (run.status, actions(game)) == (2, 2)
    assert "Line 3 is not valid JSON" in run.err


def test_a_revision_and_a_key_guard_a_whole_file(game):
    for _ in range(2):
        assert game("do", "-", "--revision", 0, "--key", "k", typed=NEXT * 3).status == 0
    run = game("do", "-", "--revision", 0, "--json", typed=NEXT * 3)
    assert (run.status, [answer["error"]["field"] for answer in lines(run)], actions(game)) == (2, ["revision"], 3)
    assert game("undo", "--revision", 2).status == 2
    assert json.loads(game("show", "--full").out)["revision"] == 3


def test_one_seed_gives_one_game_and_each_action_its_own_dice(game):
    shots = '{"do": "overwatch", "attacker": "Teo", "target": "Ika", "situation": {"wound_modifier": -9}}\n' * 2
    rolled = []
    for _ in range(2):
        rolled.append([answer["used"] for answer in lines(game("do", "-", "--seed", 1, "--json", typed=shots))])
        game("undo")
        game("undo")
    assert rolled[0] == rolled[1]
    assert rolled[0][0] != rolled[0][1]


def test_odds_play_nothing(game):
    assert "Odds" in game("do", SHOOT, "--odds").out
    assert json.loads(game("show", "--full").out)["revision"] == 0


def test_a_deleted_game_is_listed_and_restored(cli, game):
    id = json.loads(game("show", "--full").out)["id"]
    assert "no deleted games" in cli("game", "restore").out
    assert f"arbitro game restore {id}" in game("delete").out
    assert id in cli("game", "restore").out
    assert json.loads(cli("game", "restore", id, "--json").out) == {"id": id}
    assert game("show").status == 0


def test_headlines_show_in_the_answer_the_log_and_the_report(game):
    fall = "{do: mortals, target: Ika, source: fall, count: 9, rerolls: no}"
    (headline,) = json.loads(game("do", fall, "--dice", "injury=6", "--json").out)["headlines"]
    assert f'<p class="headline">{headline}</p>' in game("report").out
    assert headline in game("log").out.splitlines()
    game("undo")
    assert headline in game("do", fall, "--dice", "injury=6").out.splitlines()


def test_list_rename_and_delete(cli, game):
    id = json.loads(game("rename", "[b]Sábado\x1b[0m", "--json").out)["id"]
    listing = cli("game", "list").out
    assert id in listing
    assert "[b]Sábado [0m" in listing
    assert cli("game", "delete", id).status == 0
    assert cli("game", "list", "--json").out == "[]\n"
    assert "no saved games" in cli("game", "list").out
    run = cli("game", "show", id, "--json")
    assert (run.status, lines(run)[0]["error"]["field"]) == (2, "id")


def test_files_are_written_and_read_back(cli, game, tmp_path):
    game("do", "example")
    for command, option, name in (("export", "-o", "g.json"), ("report", "-o", "r.html"), ("show", "--svg", "p.svg")):
        assert game(command, option, tmp_path / name).status == 0
    assert "Battle report" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert (tmp_path / "p.svg").read_text(encoding="utf-8").startswith("<svg")
    id = json.loads(cli("game", "import", tmp_path / "g.json", "--json").out)["id"]
    assert cli("game", "export", id).out == (tmp_path / "g.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ["", "{", "[]", "game: chess", '{"format": "arbitro-game"}', "game: exo\nteams: 3"])
@pytest.mark.parametrize("command", ["new", "import"])
def test_a_bad_file_makes_no_game(cli, command, text):
    run = cli("game", command, "-", typed=text)
    assert (run.status, run.err[:7], cli("game", "list", "--json").out) == (2, "Error: ", "[]\n")


def test_every_command_has_help_in_both_languages(cli):
    commands = re.findall(r"^  ([a-z]+)  ", cli("game").out, re.MULTILINE)
    assert len(commands) == 14
    for command in commands:
        for lang in ("es", "en"):
            run = cli("game", command, "--help", "--lang", lang)
            assert (run.status, "cli-game." in run.out) == (0, False)


def test_a_bad_setup_is_named_with_its_field(cli, tmp_path):
    (tmp_path / "bad.toml").write_text('game = "exo"\nshps = []\n', encoding="utf-8")
    assert "bad.toml: shps: " in cli("game", "new", tmp_path / "bad.toml").err


def test_undo_at_the_prompt_takes_back_a_handful_and_then_the_action(game, monkeypatch):
    monkeypatch.setattr("arbitro.cli.common.prompts.at_keyboard", lambda: True)
    before = game("show", "--json").out
    run = game("do", SHOOT, typed="6 6 6\nundo\nundo\n")
    assert (run.status, run.out.count("Roll 3D6: hit roll")) == (0, 2)
    assert "The action is dropped" in run.out
    assert game("show", "--json").out == before
    assert game("do", SHOOT, typed="6 6 6\nundo\n1 1 1\n").status == 0
    assert actions(game) == 1


def test_an_interrupted_action_is_said_to_wait(game, monkeypatch):
    def interrupt(needs, game):
        raise KeyboardInterrupt

    monkeypatch.setattr("arbitro.cli.common.prompts.at_keyboard", lambda: True)
    monkeypatch.setattr("arbitro.cli.common.prompts.ask_for", interrupt)
    run = game("do", SHOOT)
    assert run.status == 130
    assert "The action is saved, and waits" in run.out
