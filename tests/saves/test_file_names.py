"""A game's file opens whatever a player or a syncing program has called it."""

import json
import re
import unicodedata

import pytest

from arbitro.service.calls import Call
from arbitro.service.routes import PREFIX, respond

NAMES = [
    "campaña.sqlite",
    unicodedata.normalize("NFD", "año.sqlite"),
    "killteam-22222 (Ana's conflicted copy 2026-12-29).sqlite",
    "killteam-22222 (Copia en conflicto de Íñigo 2026-12-29).sqlite",
    "killteam-22222.sync-conflict-20261229-221500-ABCDEFG.sqlite",
    "100% #1 & más.sqlite",
    "-x.sqlite",
    "戦争.sqlite",
    "FRIDAY.SQLITE",
    "long" * 50 + ".sqlite",
]


def api(saves, method, path, body=b""):
    return json.loads(respond(Call(method, PREFIX + path, body=body, home=saves.home)).body)


@pytest.mark.parametrize("name", NAMES)
def test_it_is_listed_and_played_under_a_safe_id(race, saves, cli, name):
    race.path.with_name(name).write_bytes(race.path.read_bytes())
    [id] = {game["id"] for game in api(saves, "GET", "/games")["games"]} - {race.id}
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,99}", id)
    assert id in cli("game", "list").out
    assert api(saves, "POST", f"/games/{id}/actions", b'{"do": "walk"}')["revision"] == 1
    assert api(saves, "GET", f"/games/{id}")["id"] == saves.open(name).id == id
    assert json.loads(cli("game", "show", id, "--json").out)["actions"] == 1
    assert api(saves, "DELETE", f"/games/{id}")["deleted"] == id
    assert race.revision() == 0


def test_names_that_read_alike_are_different_games(race, saves):
    for name in ("campaña", "campana", "campaña!", "._campaña"):
        race.path.with_stem(name).write_bytes(race.path.read_bytes())
    opened = {saves.open(game["id"]).path.stem for game in saves.games()}
    assert {unicodedata.normalize("NFC", name) for name in opened} == {race.id, "campaña", "campana", "campaña!"}


def test_a_games_own_file_is_imported_whole(race, saves, cli, tmp_path):
    race.do({"do": "walk"})
    race.undo()
    (file := tmp_path / "campaña.sqlite").write_bytes(race.path.read_bytes())
    run = cli("game", "import", file, "--json")
    assert run.err == ""
    for made in (json.loads(run.out), api(saves, "POST", "/games/import", file.read_bytes())):
        assert made["id"] != race.id
        assert saves.open(made["id"]).export() == race.export()


@pytest.mark.parametrize("length", [16, 100, 5000])
def test_a_database_that_is_no_game_is_refused(race, cli, tmp_path, length):
    (file := tmp_path / "other.sqlite").write_bytes(race.path.read_bytes()[:length])
    run = cli("game", "import", file)
    assert run.status == 2
    assert "other.sqlite: This database is not a saved game, or is too damaged" in run.err
