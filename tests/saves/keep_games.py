"""Keeps a saved game of each kind as today's Árbitro writes it: `python -m tests.saves.keep_games NAME`.

Run it when a format changes. The games kept earlier are never written again: every later version must open them.
"""

import json
import random
import shutil
import sys
import tempfile
from pathlib import Path

from arbitro.engine import registry
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from arbitro.saves import Saves

KEPT = Path(__file__).parent / "kept"


def play(saves, name):
    """The example, with every kind of entry, and left waiting for dice if the game has any."""
    game, rules, rng = saves.new(read_document(example(name, "setup.toml"))), registry.game(name).play, random.Random(0)
    for number, action in enumerate(read_documents(example(name, "actions.jsonl"))):
        game.do(action, key=f"line {number}")
    game.undo()
    game.redo()
    game.undo()
    game.rename(f"{name} ñ")
    for _ in range(20):
        action = rules.suggest(game.position().state, rng)
        if action is None:
            break
        action.pop("seed", None)
        if "needs" in game.do(action):
            game.cancel()
            game.do(action)
            break
    return game


def main(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as home:
        for name in registry.NAMES:
            game = play(Saves(home), name)
            shutil.copy(game.path, folder / f"{name}.sqlite")
            (folder / f"{name}.json").write_text(json.dumps(game.export()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(KEPT / sys.argv[1])
