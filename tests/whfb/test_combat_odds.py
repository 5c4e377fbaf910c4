"""The odds of a combat are those of the slow twin, for troops made up at random."""

import random

import pytest

import arbitro
from tests.whfb.combat_twin import Twin

WEAPONS = ("hand", "hand", "two_hands", "halberd", "great", "flail", "morning_star", "lance", "spear", "spear")
OWN_RULES = ("poison", "frenzy", "hatred")
RARER_RULES = ("killing_blow", "regeneration", "always_first")
UNIT_RULES = ("standard", "musician", "fast_cavalry", "stubborn", "cold_blooded", "fear", "battle_standard", "charged")


def some(rng, names, chance):
    return {name: True for name in names if rng.random() < chance}


def fighter(rng, rules):
    def striker():
        return {"weapon_skill": rng.randint(1, 7), "strength": rng.randint(2, 6), "initiative": rng.randint(2, 4)}

    model = striker() | {"toughness": rng.randint(2, 6), "leadership": rng.randint(4, 10), "save": rng.randint(1, 7)}
    model |= {"wounds": rng.choice((1, 1, 1, 2, 3)), "attacks": rng.choice((1, 1, 2)), "weapon": rng.choice(WEAPONS)}
    model |= {"ward": rng.randint(4, 6)} if rng.random() < 0.2 else {}
    return model | ({"mount": striker()} if rng.random() < 0.25 else {}) | some(rng, rules, 0.2)


def troop(rng, fewest, most, widest, rules=OWN_RULES):
    models = rng.randint(fewest, most)
    frontage = rng.randint(fewest, min(models, widest))
    unit = {"models": models, "frontage": frontage, "fighting": rng.randint(fewest, frontage)}
    unit |= {"move": rng.choice((4, 6, 7, 15, 16))} | ({"unit_strength": 3} if rng.random() < 0.1 else {})
    rarer = some(rng, ("undead", "unbreakable", "high_ground"), 0.12)
    return unit | fighter(rng, rules) | some(rng, UNIT_RULES, 0.25) | rarer


def plain(rng, most=22, widest=6):
    question = {"a": troop(rng, 1, most, widest), "b": troop(rng, 1, most, widest), "units": rng.choice(("cm", "in"))}
    question[rng.choice("ab")]["won_last"] = rng.random() < 0.3
    return question | {"side": rng.choice(("front", "front", "flank", "rear")), "first_round": rng.random() < 0.7}


def led(rng, most=6):
    """With a champion and perhaps a hero on each side, who may meet in a challenge or seek someone out."""
    question, challenge = {side: troop(rng, 3, most, 3, OWN_RULES + RARER_RULES) for side in "ab"}, rng.random() < 0.4
    for unit in question.values():
        unit |= {"champion": True, "attacks": 1}
        unit["heroes"] = [fighter(rng, OWN_RULES + RARER_RULES)] * (rng.random() < 0.7)
        if challenge:
            unit["challenger"] = 1 if unit["heroes"] and rng.random() < 0.7 else "champion"
    for unit, enemy in (question.values(), reversed(question.values())):
        if unit["heroes"] and not challenge and rng.random() < 0.6:
            unit["aim"] = 1 if enemy["heroes"] and rng.random() < 0.5 else "champion"
    return question


def chariot(rng):
    question = plain(rng, 12, 4)
    question["a"] |= {"models": 1, "frontage": 1, "fighting": 1, "chariot": True, "charged": True, "wounds": 4}
    return question


def asked(name, question, **more):
    """The twin's `aim` is the target of the unit's hero."""
    sides = {side: dict(question[side]) for side in "ab"}
    for unit in sides.values():
        unit["assign"] = [{"by": 1, "at": unit.pop("aim")}] if "aim" in unit else []
    return arbitro.ask(question | sides | {"ask": f"whfb.{name}", "mode": "odds", "effort": 10} | more)


@pytest.mark.parametrize(("make", "count"), [(plain, 60), (led, 25), (chariot, 8)])
def test_one_round(make, count):
    for seed in range(count):
        question = make(random.Random(seed))
        expected, odds = Twin(question).odds(), asked("fight", question)["odds"]
        assert {field: odds[field] for field in expected} == expected, seed


@pytest.mark.parametrize(
    ("make", "rounds", "count"), [(lambda rng: plain(rng, 6, 4), 3, 10), (lambda rng: led(rng, 4), 2, 3)]
)
def test_several_rounds(make, rounds, count):
    for seed in range(count):
        question = make(random.Random(seed))
        expected = {end: str(chance) for end, chance in Twin(question).after_rounds(rounds).items()}
        last = asked("rounds", question, rounds=rounds)["result"]["rounds"][-1]
        assert {end: chance for end, chance in last.items() if chance != "0"} == expected, seed
