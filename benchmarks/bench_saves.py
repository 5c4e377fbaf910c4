"""Saved games: opening, acting and undoing at 10,000 actions beside 100, and how the file grows."""

import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from arbitro.saves import SavedGame, Saves, states
from benchmarks.measure import peak_megabytes, report, timed

SHORT, LONG = 100, 10_000
SHOT = {"do": "shoot", "attacker": "Teo", "target": "Ika", "rerolls": False}
HEAL = {"do": "correct", "model": "Ika", "wounds_left": 1, "flesh_wounds": 0}


def play_to(game: SavedGame, actions: int) -> float:
    """Shots and corrections in turn. Gives the size of the file then."""
    for number in range(game.position().actions, actions):
        game.do(HEAL if number % 2 else SHOT | {"seed": number}, key=f"action {number}")
    return game.path.stat().st_size


def milliseconds(job: Callable[[], object]) -> tuple[float, float]:
    """Processor time and waiting time, with no state remembered from an earlier call."""
    states.recent.cache_clear()
    start = time.perf_counter()
    processor, _ = timed(job)
    return processor * 1000, (time.perf_counter() - start) * 1000


def main(home: Path) -> None:
    saves, setup = Saves(home), read_document(example("killteam", "setup.toml"))
    short, long = saves.new(setup), saves.new(setup)
    play_to(short, SHORT)
    empty, tenth, whole = (play_to(long, actions) for actions in (0, LONG // 10, LONG))
    report(f"file at {LONG:,} actions", whole / 2**20, "MB")
    report(
        f"bytes per action, {LONG:,} actions to {LONG // 10:,}",
        (whole - empty) / (tenth - empty) / 10,
        "times",
        at_most=1.1,
    )

    jobs: dict[str, Callable[[SavedGame], object]] = {
        "open and show": lambda game: saves.open(game.id).show(),
        "act": lambda game: game.do(SHOT | {"seed": 1}, key=str(random.random())),
        "undo": lambda game: game.undo(),
        "last page of the log": lambda game: game.log(limit=50),
        "poll the revision": lambda game: game.revision(),
    }
    # The two games take turns at going first, so that a busy machine slows both alike.
    samples = [
        {
            (name, game): milliseconds(lambda job=job, game=game: job(game))
            for name, job in jobs.items()
            for game in ((short, long) if turn % 2 else (long, short))
        }
        for turn in range(100)
    ]
    for name in jobs:
        early, late = (
            [statistics.median(each[name, game][clock] for each in samples) for clock in (0, 1)]
            for game in (short, long)
        )
        report(f"{name} at {LONG:,} actions, with the disk's waits", late[1], "ms")
        report(
            f"{name}, {LONG:,} actions to {SHORT}: the worse of both clocks",
            max(late[0] / early[0], late[1] / early[1]),
            "times",
            at_most=2,
        )
    report("peak memory while playing", peak_megabytes(), "MB")

    seconds, export = timed(long.export)
    report(f"export of {LONG:,} actions", seconds, "s")
    report("its size", len(json.dumps(export)) / 2**20, "MB")
    seconds, twin = timed(lambda: saves.import_game(export))
    assert twin.position() == long.position()
    report("its import", seconds, "s")
    report("its battle report", timed(long.report)[0], "s")
    report("peak memory", peak_megabytes(), "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
