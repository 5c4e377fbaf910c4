import json

import pytest

from arbitro.inputs.files import example
from tests.warpath.tables import blue, box, red, table


@pytest.mark.parametrize(
    ("command", "english", "spanish"),
    [
        ("show example", "Defence 11", "defensa 11"),
        ("route example rangers --to 40,22 --order double", "costs 11.27″", "cuesta 11,27″"),
        ("route ejemplo Marines --to 14,22 --order doblar", "(14.49, 18.3) → (14, 22)", "(14,49; 18,3) → (14; 22)"),
        ("charge example Rangers Raiders --reading charge_obstacles=cruzar", "10 models of 10", "10 miniaturas"),
        ("move example Marines --to 10,20", "ends in formation", "acaba en formación"),
        ("move example Marines --order halt", "halts", "hace Alto"),
        ("move example Captain --path 44,10", "Not allowed", "se mete"),
        ("move example Captain --path 47,26,2", "(47, 26)", "(47; 26)"),
        ("charge example Rangers", "Raiders: yes", "Raiders: sí"),
        ("charge example Rangers Raiders", "10 models of 10", "10 miniaturas de 10"),
        ("reach example Captain", "square inches", "pulgadas cuadradas"),
        ("sight example Sentries Militia", "may shoot: 3", "pueden disparar: 3"),
        ("enter example Sappers Depot", "goes into", "entra en"),
        ("leave example Sentries --to 56,36", "opening 1", "abertura 1"),
        ("collapse example Bunker --casualties Sentries=2", "4 survivors", "4 supervivientes"),
    ],
)
def test_each_command_in_both_languages(cli, command, english, spanish):
    for lang, words in (("en", english), ("es", spanish)):
        run = cli("warpath", *command.split(), "--lang", lang)
        assert (run.status, words in run.out, "warpath." in run.out) == (0, True, False), run


@pytest.mark.parametrize("point", ["42.5,15", "42,5;15", "(42.5, 15)", "42.5 15", "42,5 15"])
def test_points_as_people_type_them(cli, point):
    run = cli("warpath", "route", "example", "Captain", "--to", point, "--json")
    assert json.loads(run.out)["result"]["path"] == [[42.5, 15]]


def test_a_saved_table_is_read_back_and_a_picture_is_written(cli, tmp_path):
    after, picture = tmp_path / "after.json", tmp_path / "move.svg"
    cli("warpath", "move", "example", "Captain", "--path", "42,14 43, 15", "--save", after, "--svg", picture)
    assert picture.read_text("utf-8").startswith("<svg")
    assert json.loads(cli("warpath", "route", after, "Captain", "--to", "43,16", "--json").out)["result"]["cost"] == 1


def test_a_games_setup_serves_as_a_table(cli):
    assert "Hidra: yes" in cli("warpath", "charge", example("warpath", "setup.toml"), "Alfa").out


def test_a_setups_readings_hold_unless_others_are_given(cli, tmp_path):
    setup, after = tmp_path / "setup.json", tmp_path / "after.json"
    fenced = table(box("obstacle", 14, 0, 14.2, 48), red((10, 10)), blue((19, 10)))
    setup.write_text(json.dumps({"table": fenced, "readings": {"charge_obstacles": "cross"}}), "utf-8")
    cli("warpath", "move", setup, "A", "--to", "11,10", "--save", after)
    for file in (setup, after):
        charge = "warpath", "charge", file, "A", "B", "--json"
        assert json.loads(cli(*charge).out)["result"]["penalty"] == -1
        assert json.loads(cli(*charge, "--reading", "charge_obstacles=block").out)["broken"] == ["WP-9"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("route example Rangers", "--to"),
        ("route example Rangers --to 1,x", '--to: "x" is not a number'),
        ("route example Rangers --to 1,1 --order run", "--order: "),
        ("route example Ranger --to 1,1", 'Did you mean "Rangers"'),
        ("route example Rangers --to here", '--to: "here" is not a point'),
        ("route example Rangers --to 12,5,30", '--to: "12,5,30" is not a point'),
        ("move example Captain --path 42", '--path: "42" is not a point'),
        ("move example Rangers", "--to"),
        ("move example Rangers --to 1,1 --save x.toml", ".json"),
        ("show missing.toml", "no such file"),
    ],
)
def test_bad_input(cli, command, words):
    run = cli("warpath", *command.split())
    assert (run.status, words in run.err) == (2, True), run.err


def test_there_is_nothing_to_save_from_a_list_of_targets(cli, tmp_path):
    run = cli("warpath", "charge", "example", "Rangers", "--save", tmp_path / "after.json")
    assert run.status == 2
    assert run.err.startswith("Error: --save: With no target")
