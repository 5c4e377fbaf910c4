import json
import subprocess
import sys

import pytest

import arbitro
from arbitro.cli.common import terminal
from arbitro.saves import Saves

BOLTER = ["--skill", "3+", "--weapon", "Rapid Fire 1 S4", "--target", "T4 W1 Sv3+"]

ROSTER = """<roster xmlns="http://www.battlescribe.net/schema/rosterSchema" name="Test" battleScribeVersion="2.03"
 gameSystemId="a467-5f42-d24c-6e5b"><forces><force><selections>{}</selections></force></forces></roster>"""


def profile(name, kind, **values):
    cells = "".join(f'<characteristic name="{key}">{value}</characteristic>' for key, value in values.items())
    found = f'<profile name="{name}" typeName="{kind}"><characteristics>{cells}</characteristics></profile>'
    return f"<profiles>{found}</profiles>"


def model(name, *weapons):
    stats = profile(name, "Model", M='6"', WS="4+", BS="3+", S=3, T=4, W=1, A=2, Ld=7, Sv="3+", Max="-")
    carried = "".join(
        f'<selection name="{weapon}" type="upgrade" number="{number}">'
        f"{profile(weapon, 'Weapon', Range=24, Type=kind, S=4, AP=0, D=1, Abilities='-')}</selection>"
        for weapon, kind, number in weapons
    )
    return f'<selection name="{name}" type="model" number="1">{stats}<selections>{carried}</selections></selection>'


@pytest.fixture
def roster(tmp_path):
    models = [
        model("Vigía", ("Heavy carbine", "Rapid Fire 1", 1), ("Sidearm", "Pistol 1", 1)),
        model("Turret", ("Twin gun", "Assault 2", 2)),
        model("Gunner", ("Long gun", "Heavy 1", 1), ("Short gun", "Assault 1", 1)),
    ]
    path = tmp_path / "my: army.ros"
    path.write_text(ROSTER.format("".join(models)), encoding="utf-8")
    return path


def out_of_action(run):
    assert run.status == 0, run.err
    return json.loads(run.out)["funnel"]["out_of_action"]


def test_odds_show_bars_percentages_fractions_and_the_funnel(cli):
    out = " ".join(cli("killteam", "odds", *BOLTER).out.split())
    assert "KT-3 Strength 4 against Toughness 4: wounds on 4+." in out
    assert "A hit █████████████████████▍ 88.9% 8/9" in out
    assert "Out of action ██▌ 10.5% 17/162" in out


def test_bars_stay_on_one_line_in_a_narrow_terminal(cli, monkeypatch):
    monkeypatch.setattr(terminal.console(), "_width", 70)
    lines = cli("killteam", "odds", *BOLTER, "--models", "3", "--lang", "es").out.splitlines()
    assert all("%" in line for line in lines if "█" in line)


def test_a_fraction_too_long_for_its_column_is_given_in_full(cli):
    arguments = ["killteam", "odds", "--skill", "3", "--weapon", "Assault 20 S4", "--target", "T4 W1 Sv3+"]
    assert out_of_action(cli(*arguments, "--json")) in cli(*arguments).out


def test_the_language_follows_the_locale_unless_told(cli, monkeypatch):
    monkeypatch.delenv("ARBITRO_LANG")
    monkeypatch.setenv("LANGUAGE", "")
    monkeypatch.setenv("LC_ALL", "es_ES.UTF-8")
    assert "10,5 %" in cli("killteam", "odds", *BOLTER).out
    assert "10.5%" in cli("--lang", "en", "killteam", "odds", *BOLTER).out


@pytest.mark.parametrize("weapon", [[], ["--weapon", "HEAVY CARBINE"], ["--weapon", "carbine"]])
def test_models_from_a_roster(cli, roster, weapon):
    run = cli("killteam", "odds", f"{roster}:vigia", *weapon, "--target", f"{roster}:Turret", "--json")
    assert out_of_action(run) == "17/162"


def test_a_model_fires_all_its_copies_of_a_gun_unless_one_is_named(cli, roster):
    def chance(*more):
        return out_of_action(cli("killteam", "odds", f"{roster}:Turret", "--target", "T4 W1 Sv3+", "--json", *more))

    assert chance("--weapon", "twin") == "17/162"
    assert chance() == chance("--weapon", "twin", "--weapon", "twin") == chance("--weapon", "twin", "--models", "2")


def test_a_model_with_no_melee_weapon_fights_with_its_own_strength(cli, roster):
    run = cli("killteam", "odds", f"{roster}:Vigía", "--melee", "--target", "T3 W1", "--json")
    assert out_of_action(run) == "7/32"


def test_several_attackers_each_use_the_weapons_that_they_carry(cli, roster):
    run = cli("killteam", "odds", f"{roster}:Vigía", f"{roster}:Gunner", "--weapon", "long gun", "--target", "T4 W1")
    assert "Heavy carbine" in run.out
    assert "Long gun" in run.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["{}:Gunner"], "Long gun, Short gun"),
        (["{}:Gunner", "--weapon", "gun"], "Long gun, Short gun"),
        (["{}:Sniper"], "Vigía, Turret, Gunner"),
        (["{}"], "Vigía, Turret, Gunner"),
        (["Gunner"], "army.ros:Sergeant"),
        (["--weapon", "Heavy 1 S4"], "--skill:"),
        (["--skill", "3"], "--weapon:"),
        (["--skill", "3", "--weapon", "Heavy 1 S4 AP3"], "--weapon (AP):"),
        (["{}:Turret", "--dice", "hit=7"], "--dice (hit): A D6 has no face 7"),
        (["{}:Turret", "--wounds-left", "5"], "--wounds-left:"),
        (["{}:Turret", "--obscure"], "Did you mean --obscured?"),
        (["{}:Turret", "--reading", "order"], "NAME=VALUE"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, roster, arguments, words):
    run = cli("killteam", "odds", *(each.format(roster) for each in arguments), "--target", "T4 W1")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert words in run.err


def test_resolve_asks_for_each_handful_and_forgives_a_slip(cli):
    run = cli("killteam", "resolve", *BOLTER, "--reroll", typed="4 7\n4 5 6\n45\n4,4\n3 2\n1\nsí\n6\n")
    assert run.status == 0
    assert run.err.count("Error") == 2
    assert run.out.count("Roll 2D6") == 3
    assert "Out of action yes" in " ".join(run.out.split())


@pytest.mark.parametrize("given", ["injury=1,2", "injury=1 2", "Injury=1;2", "lesiones=1,2"])
def test_dice_given_as_an_option_go_on_at_the_prompt(cli, given):
    run = cli("killteam", "injury", "--damage", "3", "--dice", given, typed="5\n")
    assert (run.status, "The dice show 1, 2, 5" in run.out) == (0, True)


def test_resolve_says_so_when_the_input_ends(cli):
    run = cli("killteam", "resolve", *BOLTER, typed="4 5\n")
    assert (run.status, "--seed" in run.err) == (2, True)


def test_a_seed_rolls_the_dice(cli):
    question = {"attacker": {"skill": 3}, "weapons": ["Rapid Fire 1 S4"], "target": "T4 W1 Sv3+", "seed": 7}
    expected = arbitro.ask({"ask": "killteam.attack", **question})
    assert json.loads(cli("killteam", "resolve", *BOLTER, "--seed", 7, "--json").out) == expected


def test_split_between_targets(cli):
    run = cli("killteam", "odds", *BOLTER, "--target", "T3 W1", "--split", "1,1", "--json")
    assert [each["out_of_action"]["true"] for each in json.loads(run.out)["odds"]["targets"]] == ["1/18", "2/9"]


def test_injury_mortals_and_morale(cli):
    assert "19/27" in cli("killteam", "injury", "--damage", 3, "--cover", "--odds").out
    run = cli("killteam", "mortals", 2, "--source", "caída", "--target", "H2", "--target-reroll", "--odds", "--json")
    assert json.loads(run.out)["odds"]["out_of_action"]["true"] == "1/4"
    run = cli("killteam", "morale", "Boss: Ld8", "Ld8", "L5 HS1 cerca=1", "Ld7 out", "--odds", "--json")
    assert json.loads(run.out)["odds"]["shaken_models"] == {"0": "5/6", "1": "1/6"}


def test_a_dice_question_imports_no_geometry_or_web_library():
    program = f"import sys; from arbitro.cli.main import run; run({['killteam', 'odds', *BOLTER]}); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], capture_output=True, check=True
    ).stdout.split()
    assert b"pydantic" in loaded
    assert not {b"numpy", b"scipy", b"shapely", b"fastapi", b"starlette", b"uvicorn"} & set(loaded)


TWO = ["--skill", "3+", "--weapon", "Assault 3 S4", "--target", "T3 W1", "--target", "T3 W1"]


def test_undo_at_the_prompt_takes_back_one_handful(cli):
    run = cli("killteam", "resolve", *BOLTER, typed="undo\n6 6\nDeshacer\n1 1\n")
    assert (run.status, run.err) == (0, "")
    assert "nothing to undo" in run.out
    assert "Your last entry is undone" in run.out
    assert run.out.split("Result")[1] == cli("killteam", "resolve", *BOLTER, typed="1 1\n").out.split("Result")[1]


def test_a_word_at_the_dice_prompt_is_answered_with_the_faces(cli):
    assert "Enter faces from 1 to 6" in cli("killteam", "injury", typed="four\n4\n").err


@pytest.mark.parametrize("source", ["psychic", "fall"])
def test_the_reroll_for_mortal_wounds_is_that_of_whoever_rolls(cli, source):
    run = cli("killteam", "mortals", 1, "--target", "T4 W1", "--source", source, "--reroll", "--odds", "--json")
    assert json.loads(run.out)["odds"]["out_of_action"]["true"] == {"psychic": "3/4", "fall": "1/4"}[source]


def test_an_option_given_twice_is_pointed_out_and_spoils_no_json(cli):
    run = cli("killteam", "odds", "--skill", "6+", *BOLTER, "--json")
    assert run.err == "Note: --skill takes one value, so only the last is used.\n"
    assert out_of_action(run) == out_of_action(cli("killteam", "odds", *BOLTER, "--json"))


def test_a_weapon_with_no_split_is_pointed_out(cli):
    assert "last weapon has no --split" in cli("killteam", "odds", *TWO, "--weapon", "Heavy 1 S5", "--split", "2,1").out
    assert "--split: Give one number for each --target" in cli("killteam", "odds", *TWO, "--split", "1,1,1").err


def test_one_target_alone_can_be_in_cover(cli):
    def advice(state):
        return cli("killteam", "split", *TWO, "--for", state, "--json").out

    assert advice("2=cover") == advice("2=obscured near_cover") != advice("2=cover=no")
    assert cli("killteam", "split", *TWO, "--for", "2=wounds_left=4").err.startswith("Error: TARGET 2: --wounds-left")


def test_a_narrow_terminal_breaks_no_word(cli, monkeypatch):
    monkeypatch.setattr(terminal.console(), "_width", 40)
    out = cli("killteam", "odds", *BOLTER, "--lang", "es").out
    assert "superficiales" in out
    assert max(map(len, out.splitlines())) <= 40
    id = json.loads(cli("game", "new", "example", "--name", "Partida del viernes", "--json").out)["id"]
    assert id in cli("game", "list").out
    assert "Partida del viernes" in cli("game", "list").out


@pytest.mark.parametrize("army", ["example-red", "example-blue", None])
def test_a_listed_roster_goes_back_into_a_question(cli, roster, army):
    listed = json.loads(cli("roster", army or roster, "--json").out)
    again = arbitro.ask({"ask": "killteam.matrix", "attackers": listed, "targets": listed["models"]}, lang="en")
    assert again == json.loads(cli("killteam", "matrix", army or roster, army or roster, "--json").out)


def test_with_no_weapon_named_every_copy_of_the_first_is_fired(cli, roster):
    turret = json.loads(cli("roster", roster, "--json").out)["models"][1]
    duel = arbitro.ask({"ask": "killteam.duel", "mode": "odds", "funnel": True, "attacker": turret, "target": turret})
    run = cli("killteam", "odds", f"{roster}:Turret", "--target", f"{roster}:Turret", "--json")
    assert duel["funnel"]["out_of_action"] == out_of_action(run)
    teams = [{"name": side, "models": [turret | {"name": f"{side} turret"}]} for side in ("Red", "Blue")]
    game = Saves().new({"game": "killteam", "teams": teams})
    assert "2 × Twin gun" in cli("game", "show", game.id).out
    shot = {"do": "shoot", "attacker": "Red turret", "target": "Blue turret", "dice": {"hit": [1, 1]}}
    assert game.do(shot | {"rerolls": False})["needs"]["roll"] == "hit"


@pytest.mark.parametrize("mode", ["odds", "resolve"])
def test_attacks_given_to_no_weapon_are_pointed_out(cli, mode):
    fighter = ["--skill", "3+", "--attacks", 4, "--target", "T3 W1", "--seed", 1]
    assert "3 are given to no weapon" in cli("killteam", mode, *fighter, "--weapon", "Melee S4 attacks=1").out
    assert "no weapon" not in cli("killteam", mode, *fighter, "--weapon", "Melee S4").out


def test_a_distance_is_said_to_overrule_long_range(cli, roster):
    run = cli("killteam", "weapons", f"{roster}:Gunner", "--target", "T4 W1", "--distance", 5, "--long-range")
    assert "own range says whether it is at long range" in run.out
