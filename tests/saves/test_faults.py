"""A damaged or newer file, a full disk, a read-only folder or a lock: a clear error, and nothing changed."""

import contextlib
import os
import sqlite3
import sys
import tempfile
from pathlib import Path, PureWindowsPath

import pytest

from arbitro import ArbitroError
from arbitro.saves import Saves, StorageError, database

WALK = {"do": "walk"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and limits")


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run_sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def as_another_database(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


DAMAGE = {
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "text": (lambda path: path.write_bytes(b"not a database\n" * 500), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
    "zeroed": (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\0")), "damaged"),
    "another database": (as_another_database, "damaged"),
    "no entries": (lambda path: run_sql(path, "DELETE FROM entries"), "damaged"),
    "wrong pointers": (lambda path: run_sql(path, "UPDATE entries SET head = 7"), "damaged"),
    "unknown game": (lambda path: run_sql(path, "UPDATE game SET kind = 'chess'"), "damaged"),
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer Árbitro"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_an_unusable_file_is_reported_and_left_alone(race, saves, kind):
    race.do(WALK)
    sound = saves.new({"game": "killteam"})
    damage, cause = DAMAGE[kind]
    damage(race.path)
    before = files(saves.home)
    for use in (lambda: saves.open(race.id).show(), lambda: race.do(WALK), race.undo, race.export, race.log):
        with pytest.raises(StorageError, match=cause):
            use()
    listed = {game["id"]: game for game in saves.games()}
    assert cause in listed[race.id]["error"]["message"]
    assert listed[sound.id]["actions"] == 0
    assert files(saves.home) == before
    assert saves.delete(race.id).read_bytes() == before[race.path]


def test_a_full_disk_loses_nothing(race, saves, monkeypatch):
    connect = database.connect

    def cramped(path, mode):
        connection = connect(path, mode)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    def fill():
        while True:
            answered.append(race.do(WALK))

    answered = []
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", cramped)
        for use in (fill, lambda: saves.new({"game": "killteam"})):
            with pytest.raises(StorageError, match="disk is full"):
                use()
    assert list(files(saves.home)) == [race.path]
    assert race.do(WALK)["revision"] == race.position().state.at == len(answered) + 1


@posix_only
def test_a_write_that_the_system_refuses_changes_nothing(race, saves):
    import resource

    before, limits = files(saves.home), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        for use in (lambda: race.do(WALK), lambda: saves.import_game(race.export())):
            with pytest.raises(StorageError, match="full"):
                use()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files(saves.home) == before


@contextlib.contextmanager
def bound_by_permissions():
    """Permissions do not stop root, so root becomes an ordinary user for a while."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_but_not_changed(rules, file_mode):
    with tempfile.TemporaryDirectory() as home:
        saves = Saves(home)
        game = saves.new({"game": "killteam"})
        game.do(WALK)
        export, before = game.export(), files(saves.home)
        uses = (lambda: game.do(WALK), game.undo, lambda: saves.new({"game": "exo"}), lambda: saves.delete(game.id))
        game.path.chmod(file_mode)
        for folder in (game.path.parent, Path(home)):
            folder.chmod(0o555)
        refusals = []
        with bound_by_permissions():
            assert saves.open(game.id).export() == export
            for use in uses:
                with pytest.raises(StorageError) as refusal:
                    use()
                refusals.append(refusal.value)
        assert all("read-only" in refusal.message for refusal in refusals)
        assert files(saves.home) == before


def test_a_home_that_is_a_file_is_an_error(rules, tmp_path):
    (tmp_path / "file").write_text("mine", encoding="utf-8")
    saves = Saves(tmp_path / "file")
    for use in (lambda: saves.new({"game": "exo"}), saves.games, lambda: saves.open("exo-22222")):
        with pytest.raises(ArbitroError, match="Check the path"):
            use()


def test_any_folder_name_will_do(rules, tmp_path):
    assert Saves(tmp_path / "Año 100% #1").new({"game": "exo"}).do(WALK)["revision"] == 1


@posix_only
def test_a_windows_network_path_reaches_the_system_unchanged(tmp_path, monkeypatch):
    # Here it is only an odd name for a file in this folder.
    monkeypatch.chdir(tmp_path)
    shared = PureWindowsPath(r"\\salón\partidas\games\exo-22222.sqlite")
    with contextlib.closing(database.connect(shared, "rwc")) as connection:
        connection.execute("CREATE TABLE game (name)")
    assert [path.name for path in tmp_path.iterdir()] == [str(shared)]


def test_a_game_locked_by_another_program_says_so(race, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_OF_PATIENCE", 0.01)
    with contextlib.closing(sqlite3.connect(race.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert race.revision() == 0
        with pytest.raises(StorageError, match="locked"):
            race.do(WALK)
    assert race.do(WALK)["legal"]
