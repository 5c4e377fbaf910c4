"""Scenes and the GM's tables, as a GM writes them."""

import json
import random
from contextlib import suppress

import pytest

from arbitro import ArbitroError, ask
from arbitro.exo import PLAY, read_scene, read_tables
from arbitro.games.exo.state.tables import parse_formula
from tests.exo.bridge import HIT, acting, scene

SHOT = {"ask": "exo.shot", "skill": 20, "weapon": "heavy", "target": {"armour": 0}, "distance": "long"}
SHOT |= {"dice": {"check": [1, 1, 3]}}


def test_a_partial_file_replaces_only_what_it_names():
    assert ask(SHOT)["assumed"] == ["EX-1", "EX-6", "EX-30", "EX-32"]
    tables = {"check": {"gd_points": 5}, "damage": {"type_2": "d- + dE"}, "locations": {1: "Carga"}}
    answer = ask(SHOT | {"tables": tables | {"distance": {"long": 1}}})
    assert (answer["result"]["damage"], answer["result"]["locations"], answer["assumed"]) == (2, "cargo", ["EX-6"])
    assert ask(SHOT | {"tables": tables | {"distance": {"long": 1}, "situation": {"even": 0}}})["assumed"] == []
    assert ask({"ask": "exo.check", "skill": 9, "seed": 1})["assumed"] == []


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_printed_tables_stay_stand_ins_until_changed_or_confirmed(cli, tmp_path, lang):
    file, text = tmp_path / "tables.toml", cli("exo", "tables", "--lang", lang).out
    assert ("provisional" in text) == (lang == "es") != ("stand-in" in text)
    file.write_text(text.replace("gd_points = 5", "gd_points = 3"), encoding="utf-8")
    assert read_tables(file) == {"check": {"gd_points": 3}}
    file.write_text(text.replace("draft = true", ""), encoding="utf-16")
    answer = json.loads(cli("exo", "tables", file, "--json").out)
    assert (answer["result"]["stand_ins"], answer["assumed"]) == (0, [])


def test_the_games_own_body_numbers_are_not_stand_ins():
    for body, assumed in ((1, False), (4, True)):
        bridge = acting(tables={"crew_damage": {"1": "I"}})
        bridge.set("Lechuza", armour_left=0)
        assert ("EX-33" in bridge.do("fire", "Roque", check=HIT, point=[1], injury=[body, 1])["assumed"]) == assumed


@pytest.mark.parametrize(
    ("text", "field", "cure"),
    [
        ("[check]\ngd_points = 0", "check.gd_points", "from 1 to 50"),
        ("[distances]\nlong = 1", "distances", 'Did you mean "distance"'),
        ('[locations]\n11 = "cabin"', "locations.11", "Choose from: 1, 2"),
        ('[locations]\n1 = "bridge"', "locations.1", "cabin, structure"),
        ('[damage]\ntype_1 = "2d6"', "damage.type_1", "sum of dE"),
    ],
)
def test_a_bad_table_names_the_file_the_field_and_the_cure(cli, tmp_path, text, field, cure):
    (file := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    run = cli("exo", "check", 18, "--tables", file)
    assert run.status == 2
    assert f"mine.toml: {field}: " in run.err
    assert cure in run.err


def test_a_formula_reads_back_as_it_is_written():
    assert str(parse_formula("D+ +D−+d- - 1 + 2xdE")) == "2dE + d+ + 2d- - 1"
    rng, readable = random.Random(3), 0
    for _ in range(2000):
        with suppress(ArbitroError):
            formula = parse_formula("".join(rng.choices(["d+", "d-", "dE", "+", "-", "2", "0", " ", "*", "("], k=4)))
            assert parse_formula(str(formula)) == formula
            readable += 1
    assert readable > 100


@pytest.mark.parametrize(
    ("change", "field", "cure"),
    [
        (lambda ships: ships[0].update(armor=3), "ships.0.armor", 'Did you mean "armour"'),
        (lambda ships: ships[0]["points"].pop("structure"), "ships.0.points.structure", "at least 1 point"),
        (lambda ships: ships[0]["points"].update(weapons=5), "ships.0.points.weapons", "lists 2"),
        (lambda ships: ships[1].update(side="contrabando"), "ships", "one side"),
        (lambda ships: ships[1].update(name="LECHUZA"), "ships", "used twice"),
        (lambda ships: ships[0]["crew"][1].update(post="pilot"), "crew.Bruno.post", "Iria already has"),
        (lambda ships: ships[0]["crew"][1].update(post="medic"), "crew.Bruno.post", "more cabin points"),
        (lambda ships: ships[0]["crew"][3].update(at="weapons 3"), "crew.Tula.at", "has 2 points"),
        (lambda ships: ships[0]["crew"][3].pop("at"), "crew.Tula.at", "Say where"),
        (lambda ships: ships[0]["crew"][0]["skills"].update(pilto=3), "ships.0.crew.0.skills.pilto", 'mean "pilot"'),
        (lambda ships: ships[0].update(crew=ships[0]["crew"] * 100), "ships.0.crew", "limit is 400"),
    ],
)
def test_a_bad_sheet_names_the_file_the_field_and_the_cure(tmp_path, change, field, cure):
    written = scene(positions=[])
    change(written["ships"])
    (file := tmp_path / "scene.json").write_text(json.dumps(written), encoding="utf-8")
    with pytest.raises(ArbitroError, match=cure) as caught:
        read_scene(file)
    assert caught.value.field == f"{file}: {field}"


def test_a_scene_in_spanish_words_with_its_tables_beside_it(tmp_path):
    (tmp_path / "tablas.yaml").write_text("locations:\n  1: motores\n", encoding="utf-8")
    text = """
tables: tablas.yaml
distance: 0
conditions: [Radiación]
ships:
  - {name: Ñu, side: A, armour: 3, manoeuvre: 1, points: {Cabina: 1, Estructura: 2}, weapons: [ligera, torpedos],
     crew: [{name: Íñigo, post: piloto, initiative: 5, resistance: 5, skills: {Pilotar: 15}}]}
  - {name: Yak, side: B, armour: 3, manoeuvre: 1, points: {cabina: 1, estructura: 2}}
"""
    (file := tmp_path / "escena.yaml").write_text(text, encoding="cp1252", newline="\r\n")
    state = PLAY.start(read_scene(file), None)
    assert state.tables.to_data() == {"locations": {"1": "engines"}}
    assert [(each.name, each.kind) for each in state.ships[0].weapons] == [("#1", "light"), ("#2", "torpedo")]
    assert (state.crew[0].skills, state.pairs[0].distance) == ({"pilot": 15}, "zero")


def test_a_files_text_is_spelt_as_the_editors_expect():
    for each in ask({"ask": "exo.scenes"})["scenes"]:
        (spelt,) = ask({"ask": "exo.scenes", "text": json.dumps(each["scene"]).replace('"light"', '"Ligera"')})[
            "scenes"
        ]
        assert "Ligera" not in str(spelt["scene"])
        assert PLAY.start(spelt["scene"], None) == PLAY.start(each["scene"], None)
    assert ask({"ask": "exo.tables", "text": "[locations]\n1 = 'Carga'"})["own"] == {"locations": {"1": "cargo"}}


def test_a_scene_from_the_page_cannot_name_a_file():
    with pytest.raises(ArbitroError, match="named fields"):
        PLAY.start(scene(tables="tables.toml"), None)


@pytest.mark.parametrize(
    "question",
    [
        {"ask": "exo.simulate", "scene": scene(), "runs": 1_000_000},
        {"ask": "exo.escape", "runner": {"skill": 9}, "chaser": {"skill": 9}, "turns": 100}
        | {"conditions": [{"name": name, "levels": 50, "modifiers": {"pilot": 1}} for name in "abc"]},
    ],
)
def test_too_much_work_is_refused(question):
    with pytest.raises(ArbitroError, match="work budget"):
        ask(question)
