"""`arbitro killteam play`, and the round's quick commands."""

import json
import re

import pytest

from arbitro.cli.killteam.play import lines
from arbitro.saves import Saves
from tests.killteam.test_round import BODY

SNIPER = BODY | {"name": "Ana", "specialism": "sniper", "wounds": 2}
TEAMS = [
    {"name": "Red", "command_points": 1, "models": [SNIPER, BODY | {"name": "Bea"}]},
    {"name": "Blue", "command_points": 0, "income": 0, "models": [BODY | {"name": "Xan Lee"}, BODY | {"name": "Zoe"}]},
]


@pytest.fixture
def setup(tmp_path):
    (tmp_path / "setup.json").write_text(json.dumps({"teams": TEAMS}))
    return tmp_path / "setup.json"


def state(run):
    return Saves().open(re.search(r"--resume\s+(\S+)", run.out)[1]).position().state


def test_two_players_play_a_whole_game(cli, setup):
    typed = [
        *("initiative A", "ready a1", "charge a2 b1", '4"', "overwatch b1", "1 2", "", "3 3", "", ""),
        *("tactics A1 B2", "odds A1 B2 20", 'A1 B2 using="careful aim"', "20", "3", "4", "4", ""),
        *("A2 B1", "6", "6", "3", "pass", "", "", "2", "score A 2", "nonsense", "undo", "score red 3", "finish", ""),
    ]
    run = cli("killteam", "play", setup, typed="\n".join(typed) + "\n")
    said = " ".join(run.out.split())
    for words in ("Bea charges: Xan Lee may React", "Red shoots with a Readied model", "Red fights with a charger"):
        assert words in said
    assert (run.status, run.err.count("nonsense"), "Red ends ahead, with 3 victory points" in said) == (0, 1, True)
    red, blue = state(run).teams
    assert (red.command_points, blue.broken, [each.flesh_wounds for each in blue.standing]) == (0, True, [1])


def test_a_game_from_two_rosters_is_left_in_mid_roll_and_resumed(cli):
    first = cli(
        "killteam", "play", "ejemplo-rojo", "ejemplo-azul", "--lang", "es", typed="?\nestado\ntácticas\n\n4 5\n"
    )
    assert "disparar A1 B2 15" in first.out
    id = re.search(r"--resume\s+(\S+)", first.out)[1]
    assert state(cli("killteam", "play", "--resume", id, typed="1 1\nquit\n")).phase == "movement"
    assert "moves" in cli("game", "show", id).out


@pytest.mark.parametrize(
    ("line", "action"),
    [
        (
            'disparar a1 "xan lee" 12,5" cobertura arma=rifle',
            {
                "attacker": "Ana",
                "targets": ["xan lee"],
                "weapons": ["rifle"],
                "situation": {"obscured": True, "near_cover": True, "distance": "12,5"},
            },
        ),
        ("charge A1 B1 B2 8 route=9", {"model": "Ana", "targets": ["Xan Lee", "Zoe"], "distance": "8", "route": "9"}),
        ("use Marked Positions A B2", {"name": "Marked Positions", "team": "Red", "targets": ["Zoe"]}),
        ("use Up and At Em a2", {"name": "Up and At Em", "model": "Bea", "targets": []}),
        (
            "morale b near=b1,b2 B2=Calm",
            {
                "team": "Blue",
                "near": {"Xan Lee": ["Xan Lee", "Zoe"], "Zoe": ["Xan Lee", "Zoe"]},
                "using_for": {"Zoe": ["Calm"]},
            },
        ),
        ("mortals b1 D3 source=fall", {"target": "Xan Lee", "count": "D3", "source": "fall"}),
        ("fall a1 6 jump b2", {"model": "Ana", "height": "6", "jump": True, "onto": "Zoe"}),
        ("correct A mando=3", {"team": "Red", "command_points": "3"}),
    ],
)
def test_a_line_is_read_as_an_action(line, action):
    view = Saves().new({"game": "killteam", "teams": TEAMS}).show()["view"]
    read = lines.read_action(line, lines.Labels(view["teams"]), view)
    assert {field: value for field, value in read.items() if field != "do"} == action


def test_slips_are_explained_and_play_goes_on(cli, setup):
    slips = [
        "A1",
        "odds",
        "odds quit",
        "score A B 2",
        "use",
        "use 99",
        "tactics A9",
        "shoot",
        "charge",
        "",
        "{",
        "move x=1",
    ]
    run = cli("killteam", "play", setup, typed="\n".join([*slips, "quit"]) + "\n")
    assert (run.status, run.err.count("Error"), state(run).phase) == (0, len(slips) - 1, "initiative")


@pytest.mark.parametrize("arguments", [[], ["example-red.ros"], ["example", "--resume", "x"]])
def test_a_game_needs_two_teams_or_an_id(cli, arguments):
    assert cli("killteam", "play", *arguments).status == 2


def test_a_charge_a_psychic_test_and_morale_by_name(cli):
    assert "119/144" in cli("killteam", "charge", "8", "--reroll", "--odds").out
    assert "47/72" in cli("killteam", "psychic", "W9", "--target", "W1", "--deny", "--modifier", "1", "--odds").out
    assert "Sergeant: Shaken" in cli("killteam", "morale", "Sergeant: Ld3 FW1", "Ld7", "--odds").out
