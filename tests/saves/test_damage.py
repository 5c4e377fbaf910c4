"""Flipped bits in a game's file: the players are warned, and all that is sound is still theirs."""

import contextlib
import json
import random
import sqlite3
from pathlib import Path

import pytest

from arbitro import ArbitroError
from arbitro.saves import StorageError, saved_game

KEPT = Path(__file__).parent / "kept/0.1"


@pytest.fixture(autouse=True)
def _always_checking(monkeypatch):
    monkeypatch.setattr(saved_game, "_SECONDS_OF_TRUST", 0)


def flipped(content, at, bit=0):
    return content[:at] + bytes([content[at] ^ 1 << bit]) + content[at + 1 :]


def spoil(game, revision):
    """Flips one bit of an entry, in the file itself."""
    with contextlib.closing(sqlite3.connect(game.path)) as connection:
        query = "SELECT checksum, details FROM entries WHERE revision = ?"
        [(checksum, details)] = connection.execute(query, [revision])
    content, wanted = game.path.read_bytes(), checksum.to_bytes(4) + details[:8]
    # A page that has been split may keep a dead copy.
    for at in [at for at in range(len(content)) if content.startswith(wanted, at)]:
        content = flipped(content, at + len(wanted) - 1)
    game.path.write_bytes(content)


def kept(saves, kind):
    (saves.home / "games").mkdir(parents=True)
    (saves.home / "games/old.sqlite").write_bytes((KEPT / f"{kind}.sqlite").read_bytes())
    return saves.open("old")


def places(game):
    """Where the runner stands now, and after each undo."""
    found = [game.position().state.at]
    while game.position().can_undo:
        found.append(game.undo()["state"]["at"])
    return found


@pytest.mark.parametrize("kind", ["killteam", "dungeonsaga", "whfb", "warpath", "exo"])
def test_a_real_game_outlives_an_old_entry(saves, cli, tmp_path, kind):
    game = kept(saves, kind)
    log, shown = game.log(), game.show()
    assert "warning" not in shown
    lost = log[1]["revision"]
    spoil(game, lost)
    assert game.show() == shown | {"warning": game.warning()}
    assert [(now["revision"], now["kind"]) for now, was in zip(game.log(), log, strict=True) if now != was] == [
        (lost, "damaged")
    ]
    for command in (["show"], ["log"], ["report"], ["export", "-o", tmp_path / "export.json"]):
        run = cli("game", command[0], "old", *command[1:])
        assert (run.status, run.err.count("Part of this game's file is damaged")) == (0, 1)
        assert ("cannot be read: the file is damaged" in run.out) == (command[0] in ("log", "report"))
    for file in (tmp_path / "export.json", game.path):
        run = cli("game", "import", file, "--json")
        assert "It lacks 1 entry" in run.err
        copy = saves.open(json.loads(run.out)["id"])
        assert (copy.show()["state"], copy.show()["waiting"]) == (shown["state"], shown["waiting"])
        assert (copy.position().actions, copy.warning()) == (shown["actions"] - 1, None)
        assert "was salvaged" in copy.report()


@pytest.mark.parametrize(
    ("revision", "left"),
    [
        (0, [4, 3, 2, 1]),
        (1, [4, 3, 2, 0]),
        (3, [4, 3, 2, 1, 0]),
        (4, [4, 3, 2, 1, 0]),
        (5, [4, 2, 1, 0]),
        (6, [4, 3, 2, 1, 0]),
        # A lost redo cannot be told from a lost action that took the undone one's place.
        (7, [4, 2, 1, 0]),
        (8, [3, 2, 1, 0]),
    ],
)
def test_a_salvaged_game_has_the_sound_actions_in_force(race, saves, revision, left):
    for step in ("walk", "walk", "walk", "undo", "walk", "undo", "redo", "walk"):
        race.do({"do": step}) if step == "walk" else getattr(race, step)()
    spoil(race, revision)
    assert race.log()[revision]["kind"] == "damaged"
    assert "file is damaged" in race.report()
    assert places(saves.import_game(race.export())) == left


def test_a_game_whose_last_entry_is_damaged_names_the_cure(race):
    race.do({"do": "walk"})
    spoil(race, 1)
    with pytest.raises(StorageError, match="import the file itself"):
        race.show()


def test_any_flipped_bit_is_noticed_or_harmless(race, saves):
    for number in range(16):
        race.do({"do": "run", "seed": number}, key=str(number))
    race.undo()
    race.do({"do": "walk"})
    sound, entries, state = race.path.read_bytes(), race.export()["entries"], race.position().state
    rng, fates = random.Random(3), []
    # Besides any byte, those that hold the file together: its header, and each page's.
    headers = [*range(16, 100, 3), *(page + at for page in range(4096, len(sound), 4096) for at in range(12))]
    for at in [*headers, *rng.sample([at for at, byte in enumerate(sound) if byte], 100)]:
        race.path.write_bytes(content := flipped(sound, at, rng.randrange(8)))
        try:
            warning, export = race.warning(), race.export()
        except StorageError:
            with contextlib.suppress(ArbitroError):
                assert saves.import_file(content, "file").position().state.at <= state.at + 6, at
            fates.append("unreadable")
            continue
        race.report()
        assert warning or (export["entries"], race.position().state) == (entries, state), at
        copy = saves.import_game(export).position()
        fates.append("harmless" if not warning else "salvaged" if copy.state == state else "behind")
        with contextlib.suppress(StorageError):
            race.do({"do": "walk"}, key="new")
    # Some builds of SQLite leave old bytes in free space, where a flip does nothing.
    noticed = [each for each in fates[-100:] if each != "harmless"]
    assert noticed.count("salvaged") > 0.78 * len(noticed) > 40
