import json
import re

import pytest

from arbitro.inputs.files import example

KNIGHTS = ["--unit", "4x2", "--move", "18", "--base", "25x50"]


def lines(run):
    return [" ".join(line.split()) for line in run.out.splitlines()]


def test_a_move_in_spanish_with_its_picture_and_formations(cli, tmp_path):
    picture = tmp_path / "out.svg"
    run = cli("whfb", "move", *KNIGHTS, "giro derecha, filas -1, avanzar 4,5", "--svg", picture, "--lang", "es")
    assert run.status == 0
    assert "WH-1 Gasta 18 cm de 18 cm y le quedan 0 cm." in lines(run)
    assert lines(run)[-6:-2] == ["Antes Después", "↑ ↑ ↑ ↑ → → →", "↑ ↑ ↑ ↑ → → →", "→ →"]
    assert lines(run)[-2:] == ["4×2 3×3 con 2 en la última fila", "(0; 0) hacia 0° (14,5; -5) hacia 90°"]
    assert "El movimiento" in picture.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "orders", [["turn right, ranks -1"], ["turn right", "ranks -1"], ["turn", "right,", "ranks", "-1"]]
)
def test_orders_in_one_argument_or_many(cli, orders):
    assert json.loads(cli("whfb", "move", *KNIGHTS, "--json", "--", *orders).out)["result"]["spent"] == 13.5


def test_a_refusal_is_an_answer_with_orders_to_type(cli):
    run = cli("whfb", "move", *KNIGHTS, "turn right, ranks -2")
    assert (run.status, lines(run)[-1]) == (0, 'Orders to type: "reform frontage 4 facing 90"')


@pytest.mark.parametrize("to", ["3,8.5", "3; 8,5", "3 8,5", "(3, 8.5)"])
def test_a_plan_can_be_typed_back(cli, to):
    orders = lines(cli("whfb", "plan", *KNIGHTS, "--to", to, "--lang", "es"))[-1].split('"')[1]
    assert json.loads(cli("whfb", "move", *KNIGHTS, orders, "--json").out)["result"]["at"] == pytest.approx([3, 8.5])


def test_a_large_unit_is_abridged(cli):
    run = cli("whfb", "move", "--unit", "14x50", "--move", "10", "turn left")
    assert "·" in run.out
    assert len(lines(run)) < 30


def test_the_comparison(cli):
    assert "Turn and change ranks 13.5 cm 4.5 cm 3×3 yes" in lines(cli("whfb", "compare", "right", *KNIGHTS))


def test_a_table_from_a_file(cli, tmp_path):
    (tmp_path / "table.yaml").write_text("table:\n  size: [50, 30]\n", encoding="utf-16")
    run = cli("whfb", "move", *KNIGHTS, "--at", "25,20", "--table", tmp_path / "table.yaml", "advance 11")
    assert "after 10 cm it runs into the edge of the table" in run.out


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (["move", "--unit", "four", "--move", "1", "turn left"], "--unit"),
        (["move", "--unit", "0x2", "--move", "1", "turn left"], "--unit"),
        (["move", "--unit", "4x2", "--move", "nan", "turn left"], "--move"),
        (["move", "--unit", "4x2", "--move", "18", "--base", "25x", "turn left"], "--base"),
        (["move", *KNIGHTS, "turn left, jump"], "order 2"),
        (["move", *KNIGHTS, "--table", "example", "turn left"], "--at"),
        (["move", *KNIGHTS, "--reading", "wheel=tape", "turn left"], "--reading"),
        (["plan", *KNIGHTS], "--to"),
        (["plan", *KNIGHTS, "--to", "1,2,3"], "--to"),
        (["plan", *KNIGHTS, "--frontage", "9"], "--frontage"),
        (["compare", "up", *KNIGHTS], "DIRECTION"),
        (["reach", *KNIGHTS], "--svg"),
    ],
)
def test_bad_input_names_the_option(cli, arguments, field):
    run = cli("whfb", *arguments)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith(f"Error: {field}: ")


def test_a_setup_is_no_table(cli):
    run = cli("whfb", "move", *KNIGHTS, "--table", example("whfb", "setup.toml"), "--at", "9,9", "turn left")
    assert run.err.startswith("Error: --table: This file sets up a whole game")


@pytest.mark.parametrize("goal", ["30,40", "-17,23", "44,9", "5,61", "-38,31", "21,55"])
def test_the_orders_of_a_plan_are_legal_as_they_are_worded(cli, goal):
    unit = ["--unit", "5x4", "--move", "10"]
    steps = json.loads(cli("whfb", "plan", *unit, f"--to={goal}", "--json").out)["steps"]
    turns = [found[1] for step in steps if (found := re.match(r"Turn \d+: (.*), for ", step["text"]))]
    assert turns
    for orders in turns:
        assert json.loads(cli("whfb", "move", *unit, orders, "--json").out)["legal"], orders
