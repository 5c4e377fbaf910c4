"""Kill Team's exact odds beside icepool's, and what a question costs from the command line."""

import json
import os
import random
import subprocess
import sys
import time
from functools import partial
from statistics import geometric_mean, median

import icepool
from icepool import d3, d6

import arbitro
from benchmarks.measure import peak_megabytes, report, timed

DAMAGES = {1: icepool.Die([1]), 2: icepool.Die([2]), 3: icepool.Die([3]), "D3": d3, "D6": d6}


def attacks(count, shots, seed):
    """Distinct attacks, with the spread of profiles that real rosters have."""
    rng, found = random.Random(seed), {}
    while len(found) < count:
        weapon = {
            "type": f"Assault {shots[len(found) % len(shots)]}",
            "strength": rng.randint(3, 8),
            "ap": -rng.randint(0, 4),
            "damage": rng.choice([1, 1, 1, 2, 3, "D3", "D3", "D6"]),
        }
        if rng.random() < 0.2:
            weapon["mortals"] = {"on": 6, "count": 1}
        target = {
            "toughness": rng.randint(3, 5),
            "wounds": rng.choice([1, 1, 2, 2, 3, 4, 6]),
            "save": rng.randint(2, 6),
        }
        if rng.random() < 0.25:
            target["ignore_wounds"] = 5
        cover = rng.random() < 0.5
        question = {
            "ask": "killteam.attack",
            "mode": "odds",
            "attacker": {"skill": rng.randint(2, 5)},
            "weapons": [weapon],
            "target": target,
            "situation": {"obscured": cover, "near_cover": cover},
        }
        found[json.dumps(question)] = question
    return list(found.values())


def to_wound(strength, toughness):
    ratio = strength / toughness
    return 2 if ratio >= 2 else 3 if ratio > 1 else 4 if ratio == 1 else 5 if ratio > 0.5 else 6


def spelt(die):
    """As in an answer's odds."""
    chances = zip(die.outcomes(), die.probabilities(), strict=True)
    return {str(value).lower(): str(chance) for value, chance in chances if chance}


def _rolls(question):
    """Whether a shot hits, what it needs to wound, whether it is unsaved, and whether a point of damage is kept."""
    [weapon], target = question["weapons"], question["target"]
    return (
        d6 >= min(6, question["attacker"]["skill"] + question["situation"]["obscured"]),
        to_wound(weapon["strength"], target["toughness"]),
        d6 < target["save"] - weapon["ap"],
        d6 < target["ignore_wounds"] if "ignore_wounds" in target else DAMAGES[1],
    )


def _after_injury(states, question):
    """The six fields, from a die of (wounds left, Damage of the attack that took the last)."""
    need = 4 + question["situation"]["obscured"]

    def injure(left, dice):
        if left:
            return False, left, 0, 0, 0, 0
        return (d6.highest(dice) >= need).if_else((True, 0, 0, 1, dice, 0), (False, 1, 1, 1, dice, 0))

    end = states.map(injure, star=True)
    fields = ("out_of_action", "wounds_left", "flesh_wounds", "injuries", "injury_dice", "drones_left")
    return {field: spelt(end.marginals[at]) for at, field in enumerate(fields)}


def tuned_icepool(question):
    """The fastest program that we could write: a whole attack is one die, mapped over the target's wounds."""
    [weapon], target = question["weapons"], question["target"]
    hit, need, unsaved, kept = _rolls(question)

    # A harm is (wounds lost to a mortal wound, wounds lost to the damage, Damage).
    if "ignore_wounds" in target:
        damage = DAMAGES[weapon["damage"]].map(lambda points: icepool.tupleize(0, points @ kept, points))
    else:
        damage = DAMAGES[weapon["damage"]].map(lambda points: (0, points, points))
    nothing = (0, 0, 0)
    blow = unsaved.if_else(damage, nothing)
    if "mortals" in weapon:
        with_mortal = icepool.map(lambda mortal, harm: (int(mortal), *harm[1:]), kept, blow, star=False)
        wound = icepool.Die([nothing] * (need - 1) + [blow] * (6 - need) + [with_mortal])
    else:
        wound = (d6 >= need).if_else(blow, nothing)
    attack = hit.if_else(wound, nothing).simplify()

    def suffer(state, harm):
        (left, _), (mortal, lost, points) = state, harm
        if left == 0:
            return state
        if mortal >= left:
            return 0, 1
        return (left - mortal - lost, 0) if mortal + lost < left else (0, points)

    shots = int(weapon["type"].split()[-1])
    return _after_injury(icepool.map(suffer, (target["wounds"], 0), attack, repeat=shots, star=False), question)


def direct_icepool(question):
    """A program that follows the rules in their order: each shot is a step from the target's state to a die."""
    [weapon], target = question["weapons"], question["target"]
    hit, need, unsaved, kept = _rolls(question)

    def lose(left, points):
        return (points @ kept).map(lambda lost: (left - lost, 0) if lost < left else (0, points))

    def damage(left, last):
        if left == 0:
            return left, last
        return unsaved.if_else(DAMAGES[weapon["damage"]].map(lambda points: lose(left, points)), (left, 0))

    def shot(left, last):
        if left == 0:
            return left, last
        blow = damage(left, last)
        on_six = lose(left, 1).map(damage, star=True) if "mortals" in weapon else blow
        return hit.if_else(icepool.Die([(left, 0)] * (need - 1) + [blow] * (6 - need) + [on_six]), (left, 0))

    shots = int(weapon["type"].split()[-1])
    return _after_injury(icepool.Die([(target["wounds"], 0)]).map(shot, star=True, repeat=shots), question)


def compare(questions):
    """The mean time of ours and of each rival. Each is asked each question once, so none can have kept its answer."""
    programs = (partial(arbitro.ask, lang="en"), tuned_icepool, direct_icepool)
    runs = [[] for _ in programs]
    # In short turns, so that a change in the machine's pace falls on all alike.
    for start in range(0, len(questions), 19):
        for program, results in zip(programs, runs, strict=True):
            results += [timed(partial(program, question)) for question in questions[start : start + 19]]
    for question, (_, answer), *rivals in zip(questions, *runs, strict=True):
        for _, odds in rivals:
            if odds != answer["odds"]:
                sys.exit(f"the fractions differ for {question}")
    return [geometric_mean(seconds for seconds, _ in results) for results in runs]


def from_the_command_line(arguments):
    """The median wall time of a whole process, and its peak memory."""
    runs = []
    for _ in range(7):
        start = time.perf_counter()
        child = subprocess.Popen([sys.executable, "-m", "arbitro", *arguments], stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"arbitro {arguments} failed")
        runs.append(time.perf_counter() - start)
    return median(runs), used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    typed = ["killteam", "odds", "--skill", "4+", "--weapon", "Rapid Fire 1 S6 AP-4 D1D3", "--target", "T4 W4 Sv5+"]
    seconds, megabytes = from_the_command_line(typed)
    report("a question from the command line", seconds, "s", at_most=0.5)
    report("  its peak memory", megabytes, "MB", at_most=100)
    rosters = ["killteam", "odds", "example-red:Gunner", "--weapon", "standard", "--target", "example-blue:Stalker"]
    report("  the same with two rosters", from_the_command_line(rosters)[0], "s", at_most=0.5)

    # Imports and first calls are not part of either's speed.
    compare(attacks(5, [1], seed=0))
    for title, questions, floor in (
        ("380 attacks of 2 to 20 shots, geometric mean", attacks(380, range(2, 21), seed=1), 2),
        ("ten times the size, 20 to 200 shots", attacks(19, range(20, 201, 10), seed=2), None),
    ):
        ours, tuned, direct = compare(questions)
        report(title, ours * 1000, "ms")
        report("  times faster than a tuned icepool program", tuned / ours, "x", at_least=floor)
        report("  times faster than a direct one", direct / ours, "x", at_least=floor)

    question = attacks(1, [6], seed=3)[0]
    question["weapons"] *= 2
    question["attacker"]["reroll"] = True
    question["target"] |= {"wounds": 4, "reroll": True, "drones": 2}
    report(
        "best play: two weapons of 6 shots, both re-rolls, 2 drones",
        timed(lambda: arbitro.ask(question))[0] * 1000,
        "ms",
    )
    report("peak memory", peak_megabytes(), "MB")


if __name__ == "__main__":
    main()
