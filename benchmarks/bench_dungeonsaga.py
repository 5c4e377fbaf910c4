"""Dungeon Saga: the odds of a fight beside icepool's `sort_pair`, huge pools, advice, and the automatic Overlord.

Ours is all of `arbitro.ask`: it checks the question, words the steps and gives six fields. icepool gives the hits.
"""

from fractions import Fraction
from functools import partial
from typing import Any

import icepool

import arbitro
from arbitro.games.dungeonsaga.play import PLAY
from arbitro.games.dungeonsaga.state.maptext import read_map
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from benchmarks.measure import peak_megabytes, report, timed
from tests.dungeonsaga.party import our_quest, play

ARMOUR = 2
GAMES = 50


def ours(attack: int, defence: int, effort: int = 1) -> dict[str, Any]:
    sides = {"attacker": {"dice": attack}, "defender": {"dice": defence, "armour": ARMOUR}}
    return arbitro.ask({"ask": "dungeonsaga.fight", "mode": "odds", "lang": "en", "effort": effort, **sides})


def theirs(attack: int, defence: int) -> icepool.Die[int]:
    # A new die each time, as icepool keeps answers on its objects. The faces that the armour stops are one face,
    # which makes the pool smaller to evaluate.
    die = icepool.Die([0] * ARMOUR + list(range(ARMOUR + 1, 7)))
    return die.pool(attack).drop_outcomes([0]).sort_pair(">", die.pool(defence), extra="keep").size()


def hall(side: int, minions: int, move: int) -> dict[str, Any]:
    """A square hall with a hero in the middle, next to one of the skeletons that are spread around it."""
    models: dict[str, Any] = {"s": {"kind": "skeleton", "dice": 2, "armour": 2, "move": 4}}
    models["A"] = {"kind": "hero", "dice": 5, "armour": 2, "move": move}
    rows = [["."] * side for _ in range(side)]
    spots = [(x, y) for x in range(1, side, 4) for y in range(1, side, 4)]
    spots.sort(key=lambda spot: abs(spot[0] - side // 2) + abs(spot[1] - side // 2))
    for number, (x, y) in enumerate(spots[:minions], 1):
        rows[y][x] = f"s{number}{'^>v<'[number % 4]}"
    rows[spots[0][1]][spots[0][0] + 1] = "A<"
    return {"map": [" ".join(row) for row in rows], "models": models, "model": "A"}


def advice(dungeon: dict[str, Any]) -> dict[str, Any]:
    return arbitro.ask({"ask": "dungeonsaga.advice", "lang": "en", **dungeon})


def overlord_turn(shoot: int | None) -> None:
    """15 minions with a command each, around four heroes in a 20 by 20 hall. With `shoot`, they are all archers."""
    setup = hall(20, 15, 7)
    models = setup["models"]
    models["s"]["shoot"] = shoot
    models |= {
        mark: models["A"] | {"at": at, "facing": "north"} for mark, at in (("B", "H8"), ("C", "L12"), ("D", "H12"))
    }
    models |= {mark: models[mark] | {"crippled_at": 20} for mark in "ABCD"}
    read_map.cache_clear()
    quest = PLAY.start({"map": setup["map"], "models": models, "commands": 15, "turn": "overlord"}, None)
    _, answer = PLAY.act(quest, {"do": "auto", "seed": 1})
    assert sum("command" in each for each in answer.extra["account"]) == 15


def overlord() -> None:
    for name, shoot in ("15 minions", None), ("15 archers", 3):
        report(f"an automatic turn of {name}", timed(partial(overlord_turn, shoot), 3)[0], "s", at_most=1)
    for name, automatic in ("automatic", True), ("random", False):
        ends = [list(play(our_quest(automatic=automatic), seed))[-1][1] for seed in range(GAMES)]
        won = [end for end in ends if end.winner == "overlord"]
        report(f"our quest, {GAMES} seeded games: the {name} Overlord wins", 100 * len(won) / GAMES, "%")
        report("  by crippling a hero", 100 * sum(len(end.heroes) < 4 for end in won) / GAMES, "%")
    report("peak memory so far", peak_megabytes(), "MB", at_most=300)


def main() -> None:
    overlord()
    for attack, defence in (4, 2), (5, 4), (7, 6), (9, 9), (12, 12):
        our_time, answer = timed(partial(ours, attack, defence), 300)
        their_time, die = timed(partial(theirs, attack, defence), 30)
        hits = {int(value): Fraction(chance) for value, chance in answer["odds"]["hits"].items()}
        assert hits == {value: die.probability(value) for value in die}
        report(f"{attack} against {defence} dice", our_time * 1000, "ms")
        report(f"  icepool takes {their_time * 1000:.3g} ms: ratio", their_time / our_time, "times", at_least=10)
    report("50 against 50 dice", timed(partial(ours, 50, 50))[0], "s", at_most=5)
    report("100 against 100 dice, within the default budget", timed(partial(ours, 100, 100))[0], "s")
    report("120 against 120 dice, the limit, with effort 3", timed(partial(ours, 120, 120, 3))[0], "s")
    setup = read_document(example("dungeonsaga", "setup.toml"))
    dungeons = {
        "the example": {"map": setup["map"], "models": setup["models"], "model": "B"},
        "a 20 by 20 hall, 15 enemies, move 7": hall(20, 15, 7),
        "a 64 by 64 hall, 150 enemies, move 70": hall(64, 150, 70),
    }
    for name, dungeon in dungeons.items():
        seconds, answer = timed(partial(advice, dungeon), 3)
        report(f"advice on {name} ({answer['result']['attacks']} attacks)", seconds * 1000, "ms")
    report("peak memory", peak_megabytes(), "MB")


if __name__ == "__main__":
    main()
