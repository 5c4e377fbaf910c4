import json

import pytest

from arbitro.inputs.files import example


def lines(run):
    assert run.status == 0, run.err
    return [" ".join(line.split()) for line in run.out.splitlines()]


def test_a_fight_asks_for_the_dice_and_shows_them_in_pairs(cli):
    shown = lines(
        cli("dungeonsaga", "fight", 4, 2, "--armour", 2, "--kind", "esqueleto", "--lang", "es", typed="6432\n5 5\n")
    )
    assert {"Ataque [6] [4] [3] [2]", "Defensa [5] [5] - -", "impacto bloqueado impacto descartado"} <= set(shown)
    assert "Efecto pila de huesos" in shown


def test_creatures_come_from_a_file(cli):
    run = cli("dungeonsaga", "fight", "brunilda", "gólem", "--creatures", "example", "--from-rear", "--odds", "--json")
    odds = json.loads(run.out)["odds"]
    assert (odds["attack_dice"], odds["defence_dice"], list(odds["wounds"])) == (
        {"5": "1"},
        {"3": "1"},
        ["0", "1", "2"],
    )


def test_a_map_takes_creatures_from_another_file(cli, tmp_path):
    file = tmp_path / "room.yaml"
    file.write_text("map: |\n  A> t<\nmodels:\n  A: {creature: Brunilda}\n  t: {creature: trasgo}\n", encoding="utf-16")
    run = cli(
        "dungeonsaga",
        "turn",
        file,
        "A",
        "--target",
        "trasgo",
        "--creatures",
        "example",
        "--dice",
        "attack=6,1,1,1,1",
        "--dice",
        "defence=1,1,1",
    )
    assert "Target's state destroyed" in lines(run)


def test_the_map_is_drawn_with_a_models_arcs(cli, tmp_path):
    shown = lines(
        cli("dungeonsaga", "map", example("dungeonsaga", "setup.toml"), "--arcs", "tello", "--svg", tmp_path / "m.svg")
    )
    assert "4 (-) B> s2< . . # . . ." in shown
    assert (tmp_path / "m.svg").read_text(encoding="utf-8").startswith("<svg")


def test_advice_is_drawn_and_listed(cli):
    shown = lines(cli("dungeonsaga", "advice", "example", "B"))
    assert "3 o 2 2 1! . + . T< T<" in shown
    assert "1 D3 v < s2 82.2% 82.2% s2: 22.9% from the rear, enemy behind" in shown


def test_an_illegal_act_is_an_answer(cli):
    assert "Not allowed (DS-9)." in lines(cli("dungeonsaga", "turn", "example", "A", "--to", "F1"))
    assert "Not allowed (DS-9)." in lines(cli("dungeonsaga", "advice", "example", "s3"))


def test_a_saved_game_serves_as_a_map(cli):
    id = json.loads(cli("game", "new", "example", "dungeonsaga", "--json").out)["id"]
    cli("game", "do", id, "example")
    assert json.loads(cli("dungeonsaga", "map", id, "--json").out)["board"]["models"]["B"]["at"] == "A3"


@pytest.mark.parametrize(
    ("arguments", "place"),
    [
        ("fight 0 2 --armour 2", "ATTACKER"),
        ("fight 4 orc", "DEFENDER"),
        ("fight 4 2", "--armour"),
        ("turn example A --to 44", "--to"),
        ("turn example Q", "MODEL"),
        ("map nowhere", "nowhere"),
        ("map example --arcs Q", "--arcs"),
    ],
)
def test_an_error_names_what_was_typed(cli, arguments, place):
    run = cli("dungeonsaga", *arguments.split())
    assert (run.status, run.err.split(": ")[1]) == (2, place)
