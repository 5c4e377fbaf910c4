"""A volley worked out target by target, against the same volley with every combination of their states."""

import json
import random
from dataclasses import replace

import pytest

import arbitro
from arbitro.games.killteam.questions import wounds
from arbitro.games.killteam.rules.attacks.procedures import volley_procedure
from tests.killteam.twin import random_attack, with_high_and_low_hits


def random_volley(seed):
    rng = random.Random(seed)
    among = rng.choice([1, 2, 2, 3])
    singles = [random_attack(rng, shots=(1, 1, 2)) for _ in range(3)]
    singles = [with_high_and_low_hits(each, rng) if rng.random() < 0.2 else each for each in singles]
    attacks = [{name: each[name] for name in ("attacker", "situation")} for each in singles[: 3 if among < 3 else 2]]
    for attack, each in zip(attacks, singles, strict=False):
        weapon = each["weapons"][0] | {"target": rng.randrange(among)}
        if among > 1 and weapon["type"].endswith("2") and rng.random() < 0.5:
            weapon["split"] = rng.sample([1, 1, 0][:among], among)
        attack["weapons"] = [weapon]
    targets = [each["target"] | {"wounds": rng.choice([1, 1, 2])} for each in singles[:among]]
    fields = {"readings": singles[0]["readings"], "funnel": rng.random() < 0.4}
    return {"ask": "killteam.volley", "attacks": attacks, "targets": targets, **fields}


def on_the_whole_state(questions, monkeypatch):
    monkeypatch.setattr(
        wounds, "volley_procedure", lambda *of, **how: replace(volley_procedure(*of, **how), apart=None)
    )
    return list(map(arbitro.ask, questions))


@pytest.mark.parametrize("seed", range(40))
def test_odds_and_seeded_rulings_are_those_of_the_whole_state(seed, monkeypatch):
    asked = [random_volley(seed) | {"mode": "odds"}, random_volley(seed) | {"seed": seed}]
    assert list(map(arbitro.ask, asked)) == on_the_whole_state(asked, monkeypatch)


@pytest.mark.parametrize("seed", range(42, 60))
def test_with_some_dice_given_odds_and_advice_are_those_of_the_whole_state(seed, monkeypatch):
    rng, volley = random.Random(seed), random_volley(seed)
    for attack in volley["attacks"]:
        attack["attacker"] = attack["attacker"] | {"reroll": True}
    handfuls = {roll: rng.choices([1, 1, 2, 3], k=rng.randint(0, 2)) for roll in ("hit", "wound", "save", "injury")}
    volley["dice"] = {roll: [rng.choices(range(1, 7), k=size) for size in sizes] for roll, sizes in handfuls.items()}
    volley["choices"] = {"reroll": rng.choices([False, True], k=rng.randint(0, 1))}
    asked = [volley | {"mode": "odds"}, volley, volley | {"seed": seed}]
    assert list(map(arbitro.ask, asked)) == on_the_whole_state(asked, monkeypatch)


def team(shooters, targets, **more):
    attacks = [
        {"attacker": {"skill": 3, "reroll": True}, "weapons": [f"Rapid Fire 1 S4 target={at % len(targets)}"]}
        for at in range(shooters)
    ]
    return {"ask": "killteam.volley", "attacks": attacks, "targets": targets, **more}


def test_a_whole_team_is_within_the_usual_budget():
    targets = ["T3 W1 Sv4+ reroll drones=2", *["T3 W1 Sv4+ reroll"] * 3]
    assert list(arbitro.ask(team(10, targets, mode="odds"))["odds"]["targets_out"]) == list("01234")
    assert "simply taken" not in json.dumps(arbitro.ask(team(10, targets, seed=1, lang="en")))


def test_a_roll_too_costly_to_play_well_is_played_plainly_and_says_so():
    answer = arbitro.ask(team(60, ["T3 W3 Sv4+ reroll drones=3"] * 30, seed=1, lang="en"))
    assert "targets_out" in answer["result"]
    assert sum("simply taken" in step["text"] for step in answer["steps"]) == 1
