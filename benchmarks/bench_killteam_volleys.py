"""A whole kill team's volley: with best play, at ten times the size, and beside icepool's odds."""

import random
import sys
from functools import cache, partial
from statistics import geometric_mean, median

import icepool
from icepool import d6

import arbitro
from arbitro.core import TooMuchWork
from benchmarks.bench_killteam import DAMAGES, spelt, to_wound
from benchmarks.measure import peak_megabytes, report, timed

# Most of a real team carries a rifle, and a few carry something heavier.
RIFLES = [("Rapid Fire 1", 3, 0, 1), ("Rapid Fire 1", 4, 0, 1), ("Rapid Fire 1", 4, -1, 1), ("Assault 2", 5, 0, 1)]
RIFLES += [("Pistol 1", 4, 0, 1), ("Assault 3", 4, 0, 1)]
HEAVIER = [("Heavy 3", 5, -1, 1), ("Rapid Fire 1", 7, -3, 2), ("Assault 1", 8, -4, "D6"), ("Heavy 4", 6, -1, "D3")]
RANDOM = [("Assault D6", 4, 0, 1), ("Heavy D3", 7, -2, 2)]


def volley(rng, shooters, targets, *, choices):
    """With `choices` both players have a Tactical Re-roll, some targets drones, and some guns random shots."""

    def attack(at):
        gun = rng.choice(RIFLES if rng.random() < 0.7 else HEAVIER + RANDOM * choices)
        weapon = dict(zip(("type", "strength", "ap", "damage"), gun, strict=True), target=at % targets)
        return {"attacker": {"skill": skill, "reroll": choices}, "weapons": [weapon]}

    skill, body = rng.randint(3, 4), {"toughness": rng.randint(3, 5), "save": rng.randint(3, 6), "reroll": choices}
    models = [body | {"wounds": rng.choice([1, 1, 1, 1, 2, 2, 3])} for _ in range(targets)]
    for model in rng.sample(models, rng.choice([0, 1, 1, 2]) * choices):
        model["drones"] = rng.randint(1, 2)
    return {"ask": "killteam.volley", "mode": "odds", "targets": models, "attacks": list(map(attack, range(shooters)))}


def volleys(count, seed, *, choices):
    rng = random.Random(seed)
    return [volley(rng, rng.choice([6, 8, 10]), rng.choice([2, 3, 4, 4]), choices=choices) for _ in range(count)]


def in_icepool(question):
    """One die of every target's wounds and flesh wounds. What a gun does to one target is worked out once."""

    @cache
    def one_shot(skill, strength, ap, damage, toughness, save):
        unsaved = (d6 >= skill) & (d6 >= to_wound(strength, toughness)) & (d6 < save - ap)
        return unsaved.if_else(DAMAGES[damage], 0).simplify()

    def suffer(state, damage):
        left, _ = state
        return state if not left else (left - damage, 0) if damage < left else (0, damage)

    @cache
    def injury(flesh_wounds, dice):
        out = d6.highest(dice) >= (1 if flesh_wounds == 3 else 4 - flesh_wounds)
        return out.if_else((0, flesh_wounds), (1, flesh_wounds + 1)).simplify()

    @cache
    def fired(shots, profile, wounds, flesh_wounds):
        after = icepool.map(suffer, (wounds, 0), one_shot(*profile), repeat=shots, star=False)
        return after.map(lambda left, dice: (left, flesh_wounds) if left else injury(flesh_wounds, dice), star=True)

    def turn(attack, team):
        [weapon], standing = attack["weapons"], [at for at, (wounds, _) in enumerate(team) if wounds]
        if not standing:
            return team
        at = weapon["target"] if weapon["target"] in standing else standing[0]
        target, shots = question["targets"][at], int(weapon["type"][-1]) * (1 + weapon["type"].startswith("Rapid"))
        gun = attack["attacker"]["skill"], weapon["strength"], weapon["ap"], weapon["damage"]
        ends = fired(shots, (*gun, target["toughness"], target["save"]), *team[at])
        return icepool.Die({(*team[:at], end, *team[at + 1 :]): ways for end, ways in ends.items()})

    teams = icepool.Die([tuple((each["wounds"], 0) for each in question["targets"])])
    for attack in question["attacks"]:
        teams = teams.map(partial(turn, attack), star=False)
    each = [teams.marginals[at] for at in range(len(question["targets"]))]
    return [
        {"targets_out": teams.map(lambda team: sum(not wounds for wounds, _ in team), star=False)},
        *({"wounds_left": one.marginals[0], "flesh_wounds": one.marginals[1]} for one in each),
    ]


def beside_icepool(questions):
    """The mean time of ours and of icepool's, asked in turns."""
    times = []
    for question in questions:
        ours, answer = timed(partial(arbitro.ask, question))
        theirs, dice = timed(partial(in_icepool, question))
        for odds, fields in zip([answer["odds"], *answer["odds"]["targets"]], dice, strict=True):
            if any(odds[field] != spelt(die) for field, die in fields.items()):
                sys.exit(f"the fractions differ for {question}")
        times.append((ours, theirs))
    return map(geometric_mean, zip(*times, strict=True))


def outcome(question):
    try:
        arbitro.ask(question)
    except TooMuchWork:
        return "REFUSED"
    return "answered"


def main():
    # Imports and first calls are not part of either's speed.
    beside_icepool(volleys(1, 0, choices=False))
    ours, theirs = beside_icepool(volleys(12, 1, choices=False))
    report("12 volleys of 6 to 10 shooters on 2 to 4 targets, no choices, geometric mean", ours * 1000, "ms")
    report(f"  times faster than icepool {icepool.__version__}", theirs / ours, "x", at_least=50)

    times = sorted(timed(partial(arbitro.ask, each))[0] for each in volleys(40, 2, choices=True))
    report("40 with both Tactical Re-rolls and drones, median", median(times), "s")
    report("  95% within", times[37], "s", at_most=1)
    report("  slowest", times[-1], "s", at_most=3)
    report("  peak memory", peak_megabytes(), "MB", at_most=400)

    for targets, choices in (2, False), (4, False), (4, True):
        seconds, said = timed(partial(outcome, volley(random.Random(3), 60, targets, choices=choices)))
        report(f"ten times the size: 60 on {targets} targets{', with choices' * choices}, {said}", seconds, "s")
    report("  peak memory", peak_megabytes(), "MB", at_most=400)


if __name__ == "__main__":
    main()
