"""Dungeon Saga: the odds of a fight beside icepool's `sort_pair`, huge pools, and advice on a map.

Ours is all of `arbitro.ask`: it checks the question, words the steps and gives six fields. icepool gives the hits.
"""

from fractions import Fraction
from functools import partial
from typing import Any

import icepool

import arbitro
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from benchmarks.measure import peak_megabytes, report, timed

ARMOUR = 2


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


def main() -> None:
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
