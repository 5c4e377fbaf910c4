"""Questions at the stated limits are answered or refused, whatever is combined."""

from fractions import Fraction

import pytest

import arbitro
from arbitro import killteam
from arbitro.chance import work
from arbitro.core import Answer
from arbitro.core.budget import SECOND, allowing, budget
from arbitro.core.errors import TooMuchWork
from arbitro.killteam import VolleyQuestion, read, volley

WEAPON = {"type": "Assault 2", "strength": 5, "ap": -1, "damage": "D3"}
TARGET = {"toughness": 4, "wounds": 3, "save": 4}


def attack(weapon=None, target=None, attacker=None):
    attacker = {"skill": 3, **(attacker or {})}
    fields = {"attacker": attacker, "weapons": [WEAPON | (weapon or {})], "target": TARGET | (target or {})}
    return {"ask": "killteam.attack", "mode": "odds", **fields}


@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        ({"type": "Rapid Fire 200"}, {}),
        ({"type": "Heavy 33D6"}, {}),
        ({"strength": "33D6"}, {}),
        ({"ap": "-10D6"}, {}),
        ({"damage": "20D6"}, {}),
        ({"damage": 120}, {"ignore_wounds": 5}),
        ({"extra_attacks": 200}, {}),
        ({"hit_rolls": 30}, {}),
        ({"extra_hits": {"count": 30}}, {}),
        ({"mortals": {"count": 120}}, {}),
        ({"half_range": {"damage": "20D6", "best_of_two": True}}, {}),
        ({}, {"wounds": 200}),
        ({}, {"drones": 200}),
    ],
    ids=str,
)
def test_each_limit_alone_has_odds_and_a_ruling(weapon, target):
    question = attack(weapon, target)
    assert arbitro.ask(question)["odds"]["out_of_action"]
    assert "result" in arbitro.ask(question | {"mode": "resolve", "seed": 1})


def test_a_volley_on_the_most_targets_is_refused():
    attacks = [{"attacker": {"skill": 3}, "weapons": [WEAPON | {"target": at}]} for at in range(20)]
    targets = [TARGET | {"wounds": 200, "drones": 200}] * 100
    with pytest.raises(arbitro.ArbitroError) as refused:
        arbitro.ask({"ask": "killteam.volley", "mode": "odds", "attacks": attacks, "targets": targets})
    assert refused.value.field == "effort"


def test_a_long_volley_on_one_target_is_answered():
    attacks = [{"attacker": {"skill": 3}, "weapons": [WEAPON]}] * 40
    question = {"ask": "killteam.volley", "mode": "odds", "attacks": attacks, "targets": [TARGET]}
    assert list(arbitro.ask(question)["odds"]["targets"][0]["injuries"]) == ["0", "1", "2", "3", "4"]


def test_a_hopeless_volley_is_refused_long_before_its_budget_is_spent():
    attacks = [{"attacker": {"skill": 3}, "weapons": [WEAPON | {"target": at % 6}]} for at in range(30)]
    with allowing(volley.seconds):
        with pytest.raises(TooMuchWork):
            volley.answer(read(VolleyQuestion, {"mode": "odds", "attacks": attacks, "targets": [TARGET] * 6}))
        assert budget().used < 2 * SECOND


def test_sums_that_would_not_fit_in_memory_need_more_effort(monkeypatch):
    monkeypatch.setattr(work, "MEMORY", 100)
    question = attack(attacker={"reroll": True})
    with pytest.raises(arbitro.ArbitroError) as refused:
        arbitro.ask(question)
    assert refused.value.field == "effort"
    assert arbitro.ask(question | {"effort": 100})["odds"]


def test_a_seeded_ruling_past_the_budget_is_played_plainly():
    question = attack({"type": "Heavy 200"}, {"wounds": 200, "drones": 200}) | {"mode": "resolve", "seed": 2}
    del question["ask"]
    with allowing(0.2):
        answer = killteam.attack.answer(read(killteam.AttackQuestion, question))
    assert answer.result["wounds_left"] == 200
    assert [step.text.id for step in answer.steps].count("chance.plain_choices") == 1


def test_a_weapon_that_shoots_twice_keeps_its_split():
    def best(weapons, abilities=()):
        attacker = {"skill": 3, "abilities": abilities}
        question = {"ask": "killteam.split", "attacker": attacker, "weapons": weapons, "targets": [TARGET, TARGET]}
        return arbitro.ask(question)["result"]["options"][0]

    twice = best([WEAPON], [{"name": "Again", "effects": [{"shoots_twice": True}]}])
    [split] = twice["split"]
    assert twice["out_of_action"] == best([WEAPON | {"split": split}] * 2)["out_of_action"]


def test_advice_whose_fractions_are_too_long_to_spell_is_refused():
    answer = Answer([], result={"out_of_action": Fraction(1, 6**6000)})
    with pytest.raises(TooMuchWork) as refused:
        answer.to_data("en")
    assert refused.value.text.id == "chance.fraction_too_long"
