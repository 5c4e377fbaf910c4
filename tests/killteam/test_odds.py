"""Kill Team's odds against the slow twin, and against its own rulings."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import arbitro
from arbitro.core.errors import TooMuchWork
from tests.killteam.twin import Twin, random_attack, with_high_and_low_hits


@pytest.mark.parametrize("seed", range(150))
def test_odds_equal_the_twins(seed):
    question = random_attack(random.Random(seed))
    assert arbitro.ask(question)["odds"] == Twin(question).odds()


@pytest.mark.parametrize("seed", range(100))
def test_odds_with_overheating_extra_hits_and_automatic_wounds_equal_the_twins(seed):
    rng = random.Random(seed)
    question = with_high_and_low_hits(random_attack(rng, shots=(1, 2, 2)), rng)
    assert arbitro.ask(question)["odds"] == Twin(question).odds()


def chances(odds):
    return Counter({(field, value): Fraction(chance) for field, each in odds.items() for value, chance in each.items()})


def with_abilities(question, rng):
    abilities = {
        "extra_hits": {"on": 5, "count": 1},
        "auto_wound": {"unmodified": True},
        "critical": {"on": 5, "ap": -4, "damage": 2},
        "half_range": {"best_of_two": True},
        "overheats": rng.choice(["out_of_action", "mortal_wound"]),
        "extra_attacks": "D3",
        "ap": "-D3",
    }
    for weapon in question["weapons"]:
        weapon.update(rng.sample(sorted(abilities.items()), 2))
    return question


@pytest.mark.parametrize("seed", range(25))
def test_the_odds_are_the_mean_of_those_after_each_face_all_the_way_to_the_ruling(seed):
    rng = random.Random(seed)
    question = with_abilities(random_attack(rng, shots=(1, 2)), rng) | {"dice": {}, "choices": {}}
    question["target"].pop("drones", None)

    def after(kind, name, value):
        return question | {kind: question[kind] | {name: [*question[kind].get(name, []), value]}}

    odds = arbitro.ask(question)["odds"]
    while needs := (ruling := arbitro.ask(question | {"mode": "resolve"})).get("needs"):
        if "choice" in needs:
            assert odds == next(option["odds"] for option in needs["options"] if option["value"] == needs["best"])
            question = after("choices", needs["choice"], needs["best"])
            continue
        following = [arbitro.ask(after("dice", needs["roll"], face))["odds"] for face in range(1, 7)]
        mean = sum(map(chances, following), Counter())
        assert chances(odds) == {key: chance / 6 for key, chance in mean.items()}
        face = rng.choice([1, 2, 3, 4, 5, 5, 6, 6])
        question, odds = after("dice", needs["roll"], face), following[face - 1]
    assert odds == {field: {str(value).lower(): "1"} for field, value in ruling["result"].items()}


@pytest.mark.parametrize("seed", range(30))
def test_a_seed_gives_one_answer_whose_dice_give_it_again(seed):
    question = random_attack(random.Random(seed)) | {"mode": "resolve"}
    seeded = arbitro.ask(question | {"seed": seed})
    assert seeded == arbitro.ask(question | {"seed": seed})
    assert seeded == arbitro.ask(question | seeded["used"])


def test_a_seed_rolls_the_same_dice_in_every_release():
    answer = arbitro.ask({"ask": "killteam.injury", "damage": 6, "seed": 1})
    assert answer["used"]["dice"] == {"injury": [1, 6, 5, 2, 3, 3]}


def test_the_funnel():
    question = {"ask": "killteam.attack", "mode": "odds", "attacker": {"skill": 4}, "funnel": True}
    answer = arbitro.ask(question | {"weapons": ["Assault 2 S4"], "target": "T4 W2 Sv4+"})
    assert answer["funnel"] == {
        "hit": "3/4",
        "wound": "7/16",
        "unsaved": "15/64",
        "injury_roll": "1/64",
        "out_of_action": "1/128",
    }


def test_a_calculation_past_the_budget_is_refused():
    question = {"ask": "killteam.attack", "mode": "odds", "attacker": {"skill": 3, "reroll": True}}
    with pytest.raises(TooMuchWork, match="effort"):
        arbitro.ask(question | {"weapons": ["Assault 200 S4 D1D6"] * 5, "target": "T4 W200 Sv4+ 5+++ drones=100"})
