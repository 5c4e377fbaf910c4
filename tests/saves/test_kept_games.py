"""Games saved by earlier versions still open, read in both languages, undo, and play on."""

import json
import random
import shutil

import pytest

from arbitro.core.language import from_stored, in_words
from arbitro.engine import registry
from tests.saves.keep_games import KEPT
from tests.saves.test_every_game import UNWORDED

EXPORTS = sorted(KEPT.glob("*/*.json"))


def test_a_game_of_each_kind_is_kept():
    assert {file.stem for file in EXPORTS} == set(registry.NAMES)


@pytest.mark.parametrize("kept_as", ["database", "export"])
@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_an_old_game_opens(saves, file, kept_as):
    export = json.loads(file.read_text(encoding="utf-8"))
    if kept_as == "export":
        game = saves.import_game(export)
    else:
        (saves.home / "games").mkdir(parents=True)
        shutil.copy(file.with_suffix(".sqlite"), saves.home / "games")
        game = saves.open(file.stem)
    position, entries = game.position(), export["entries"]
    assert (game.game, position.name, position.revision) == (file.stem, export["name"], len(entries) - 1)
    assert bool(position.waiting) == (entries[-1]["kind"] == "wait")

    played = [entry for entry in game.log(limit=1000, lang="en") if entry["kind"] == "action"]
    assert sum(not entry["undone"] for entry in played) == position.actions > 0
    for entry in played:
        stored = entries[entry["revision"]]
        assert entry["action"] == stored["action"]
        assert entry["answer"].get("result") == in_words(from_stored(stored["answer"]["result"]), "en")
    for lang in ("es", "en"):
        assert not UNWORDED.search(game.report(lang=lang))

    undone = 0
    while game.position().can_undo:
        undone += bool(game.undo()["can_redo"])
    assert game.position().actions == 0
    for _ in range(undone):
        game.redo()
    assert game.position().state == position.state

    action = {} if position.waiting else registry.game(game.game).play.suggest(position.state, random.Random(1))
    assert action is None or game.do(action | {"seed": 1})["legal"]
