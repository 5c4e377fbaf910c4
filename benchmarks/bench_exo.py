"""Exo: an automatic turn, an action in a crowded encounter, the simulation, and the chance of escaping."""

import random
import time
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import arbitro
from arbitro.exo import PLAY, read_scene
from arbitro.saves import Saves
from benchmarks.measure import peak_megabytes, report, timed


def crowded(ships: int, people: int) -> dict[str, Any]:
    """The customs scene's two ships, copied into two fleets, with gunners to make up the numbers."""
    scene = read_scene("customs") | {"approach": False, "positions": [], "distance": "short"}
    fleet = []
    for number in range(ships):
        ship = scene["ships"][number % 2]
        sheets = [*ship["crew"], *[ship["crew"][3]] * people][: people // ships + (number < people % ships)]
        crew = [sheet | {"name": f"{sheet['name']} {number}-{at}"} for at, sheet in enumerate(sheets)]
        fleet.append(ship | {"name": f"{ship['name']} {number}", "crew": crew})
    return scene | {"ships": fleet}


def time_actions(ships: int, people: int, count: int, goal: float | None) -> None:
    rng, start = random.Random(1), PLAY.start(crowded(ships, people), None)
    state, times, views = start, [], []
    for number in range(count):
        state = start if state.ending else state
        action = PLAY.suggest(state, rng)
        began = time.process_time()
        state, answer = PLAY.act(state, action)
        answer.to_data("en")
        times.append(1000 * (time.process_time() - began))
        if number % 25 == 0:
            views.append(1000 * timed(partial(PLAY.view, state))[0])
    size = f"{ships} ships and {people} crew"
    report(f"an action with its steps in words, {size}: mean", fmean(times), "ms", at_most=goal)
    report(
        f"an action with its steps in words, {size}: 99th percentile", quantiles(times, n=100)[-1], "ms", at_most=goal
    )
    report(f"who is next, with every option's chance, {size}: mean", fmean(views), "ms")


def time_saved_actions(count: int) -> None:
    rng, times = random.Random(1), []
    with TemporaryDirectory() as home:
        game = Saves(Path(home)).new(crowded(6, 40))
        while len(times) < count and (action := PLAY.suggest(game.position().state, rng)):
            times.append(1000 * timed(partial(game.do, action, lang="en"))[0])
    report("an action checked and stored in a saved game, 6 ships and 40 crew: mean", fmean(times), "ms", at_most=10)


def time_automatic_turns(encounters: int) -> None:
    """Each turn is stored in a saved game, and its steps are put into words."""
    scene, times = read_scene("fleet"), list[float]()
    scene["ships"] = [ship | {"automatic": True} for ship in scene["ships"]]
    with TemporaryDirectory() as home:
        for _ in range(encounters):
            game = Saves(Path(home)).new(scene)
            while not game.position().state.ending:
                times.append(timed(partial(game.do, {"do": "auto", "crew_seed": len(times)}, lang="en"))[0])
    report(f"an automatic turn of 5 ships: the slowest of {len(times)}", max(times), "s", at_most=1)
    report("an automatic turn of 5 ships: mean", 1000 * fmean(times), "ms")
    report("peak memory, after those turns", peak_megabytes(), "MB", at_most=300)


def main() -> None:
    time_automatic_turns(5)
    fleet = read_scene("fleet")
    seconds, _ = timed(lambda: arbitro.ask({"ask": "exo.escape", "state": PLAY.start(fleet, None)}))
    report("the exact chance of escaping from three chasers in 5 turns", seconds, "s")
    report("1,000 five-ship encounters", timed(lambda: arbitro.ask({"ask": "exo.simulate", "scene": fleet}))[0], "s")
    question = {"ask": "exo.escape", "runner": {"skill": 20}, "chaser": {"skill": 18}, "conditions": ["debris"]}
    report(
        "the exact chance of escaping from debris in 10 turns",
        timed(lambda: arbitro.ask(question | {"turns": 10}))[0],
        "s",
    )
    report("the same in 100 turns", timed(lambda: arbitro.ask(question | {"turns": 100}))[0], "s")
    time_actions(6, 40, 2000, 10)
    time_saved_actions(300)
    seconds, _ = timed(lambda: arbitro.ask({"ask": "exo.simulate", "scene": read_scene("customs"), "runs": 1000}))
    report("1,000 two-ship encounters, with 10 crew", seconds, "s", at_most=30)
    scene = read_scene("customs")
    stalemate = scene | {"ships": [ship | {"goal": "fight", "armour": 10_000} for ship in scene["ships"]]}
    seconds, _ = timed(lambda: arbitro.ask({"ask": "exo.simulate", "scene": stalemate, "runs": 100}))
    report("100 stalemates between them, each of 30 turns", seconds, "s")
    report("peak memory", peak_megabytes(), "MB", at_most=200)
    time_actions(60, 400, 900, None)
    report("peak memory, after ten times the ships and crew", peak_megabytes(), "MB")


if __name__ == "__main__":
    main()
