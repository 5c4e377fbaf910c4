import random
from collections import Counter
from fractions import Fraction

import pytest

import arbitro

FIT, HURT = {"leadership": 7}, {"leadership": 7, "flesh_wounds": 1}
SHAKEN, OUT = {"leadership": 9, "shaken": True}, {"leadership": 9, "out_of_action": True}


def morale(*models, **more):
    return arbitro.ask({"ask": "killteam.morale", "models": models, **more})


@pytest.mark.parametrize(
    ("models", "broken"),
    [
        ([FIT, HURT], None),
        ([FIT, FIT, OUT, OUT], None),
        ([HURT, SHAKEN, OUT], "1"),
        ([FIT, SHAKEN, OUT], "5/12"),
        ([FIT, HURT | {"leadership": 8}, OUT], "5/18"),
    ],
)
def test_the_break_test(models, broken):
    assert morale(*models, mode="odds")["odds"]["team_broken"].get("true") == broken


def test_a_model_that_has_just_been_shaken_counts_against_the_next_and_no_longer_helps_it():
    team = [HURT | {"name": "Ñu"}, HURT | {"near": ["ñU"]}, OUT, OUT, OUT]
    assert morale(*team, dice={"nerve": [6, 4]})["result"]["shaken_models"] == 2
    assert morale(*team, dice={"nerve": [5, 5]})["result"]["shaken_models"] == 0


def test_a_natural_one_passes_and_old_marks_go():
    result = morale(SHAKEN | {"leadership": 1}, OUT, OUT, dice={"nerve": [1]})["result"]
    assert result == {"team_broken": True, "shaken_models": 0, "models": [{"shaken": False}] * 3}


def test_the_re_roll_covers_a_nerve_test():
    assert morale(HURT | {"leadership": 3}, FIT, reroll=True, mode="odds")["odds"]["shaken_models"]["1"] == "1/4"


def test_a_fearless_model_never_tests():
    assert morale(HURT | {"fearless": True})["result"]["shaken_models"] == 0


@pytest.mark.parametrize("near", ["0", "7", "twin"])
def test_near_must_name_one_other_model(near):
    with pytest.raises(arbitro.ArbitroError) as error:
        morale(HURT | {"near": [near]}, FIT | {"name": "Twin"}, FIT | {"name": "Twin"})
    assert error.value.field == "models.0.near"


@pytest.mark.parametrize("seed", range(10))
def test_odds_equal_trying_every_face(seed):
    rng = random.Random(seed)
    team = [{"leadership": rng.randint(3, 7), "near": [rng.choice([b for b in range(4) if b != a])]} for a in range(4)]

    def test_from(at, shaken):
        if at == len(team):
            return Counter({shaken: Fraction(1)})
        friends = {b for b in range(4) if b in team[at]["near"] or at in team[b]["near"]}
        total = Counter()
        for face in range(1, 7):
            fails = face > 1 and face + len(shaken) + 1 - len(friends - shaken) > team[at]["leadership"]
            total.update({end: p / 6 for end, p in test_from(at + 1, shaken | {at} if fails else shaken).items()})
        return total

    ends, odds = test_from(0, frozenset()), morale(*team, OUT, broken=True, mode="odds")["odds"]
    for at in range(4):
        assert Fraction(odds["models"][at]["shaken"].get("true", 0)) == sum(p for end, p in ends.items() if at in end)
    for count, chance in odds["shaken_models"].items():
        assert Fraction(chance) == sum(p for end, p in ends.items() if len(end) == int(count))


def test_a_full_team_in_a_line_has_odds_for_every_model():
    team = [{"leadership": 6, "near": [at - 1][:at]} for at in range(17)]
    odds = morale(*team, OUT, OUT, OUT, broken=True, reroll=True, mode="odds")["odds"]
    mean = sum(int(count) * Fraction(chance) for count, chance in odds["shaken_models"].items())
    assert sum(Fraction(model["shaken"].get("true", 0)) for model in odds["models"]) == mean > 0


def having(effect, **more):
    return {"abilities": [{"name": "Gift", "effects": [effect], **more}]}


@pytest.mark.parametrize(
    ("effect", "shaken"),
    [
        ({}, "2/3"),
        ({"fearless": True}, None),
        ({"reroll_nerve": True}, "4/9"),
        ({"unmodified_nerve": True}, "1/3"),
        ({"unmodified_nerve": True, "leadership": -2, "nerve_modifier": -1}, "1/6"),
        ({"leadership": 1}, "1/2"),
        ({"nerve_on_d3": True}, "1/3"),
        ({"nerve_passes_on_6": True}, "1/2"),
    ],
)
def test_abilities_bear_on_a_nerve_test(effect, shaken):
    odds = morale({"leadership": 4} | having(effect), OUT, OUT, broken=True, mode="odds")["odds"]
    assert odds["models"][0]["shaken"].get("true") == shaken


def test_a_free_re_roll_leaves_no_second_one():
    team = [{"leadership": 3} | having({"reroll_nerve": True})]
    assert morale(*team, broken=True, reroll=True, mode="odds")["odds"]["shaken_models"]["1"] == "1/4"


def test_abilities_bear_on_friends_tests_and_on_the_break_test():
    servant = having({"unmourned": True})
    team = [{"leadership": 1} | servant, {"leadership": 3}, OUT | servant]
    assert morale(*team, broken=True, mode="odds")["odds"]["models"][1]["shaken"]["true"] == "1/2"
    assert (
        morale(FIT | having({"reroll_break": True}), OUT, OUT, mode="odds")["odds"]["team_broken"]["true"] == "25/144"
    )


def test_a_chosen_ability_is_named_while_it_is_off():
    knife = HURT | {"name": "Kais", "leadership": 3} | having({"nerve_modifier": -1}, chosen=True)
    off, on = (morale(knife, FIT, mode="odds", using=using) for using in ([], ["gift"]))
    assert (off["conditional"], off["odds"]["shaken_models"]["1"], on["odds"]["shaken_models"]["1"]) == (
        ["Gift"],
        "1/2",
        "1/3",
    )
    assert morale(knife, FIT, dice={"nerve": [6]})["result"]["models"][0] == {"name": "Kais", "shaken": True}
    with pytest.raises(arbitro.ArbitroError) as error:
        morale(knife, using="Gifts")
    assert error.value.field == "using"
