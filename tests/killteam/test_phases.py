"""Charges and psychic tests, against sums over every face."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import arbitro

PAIRS = list(product(range(1, 7), repeat=2))


def chance(answer, field):
    return Fraction(answer["odds"][field].get("true", 0))


@pytest.mark.parametrize("distance", [0.5, 1, 3, 3.01, 7.5, 12])
@pytest.mark.parametrize(("route", "modifier"), [(0, 0), (9, 1), (13, 0), (13.5, 0), (2, -2)])
def test_a_charge_must_end_within_an_inch(distance, route, modifier):
    once = Fraction(sum(max(distance, route) - (a + b + modifier) <= 1 for a, b in PAIRS), 36)
    question = {"ask": "killteam.charge", "mode": "odds", "distance": distance, "route": route, "modifier": modifier}
    assert chance(arbitro.ask(question), "success") == once
    for again in ({"reroll": True}, {"reroll_failed": True}, {"reroll": True, "reroll_failed": True}):
        assert chance(arbitro.ask(question | again), "success") == 1 - (1 - once) ** 2


def test_a_failed_charge_is_rolled_again_whole():
    question = {"ask": "killteam.charge", "distance": 9, "reroll": True, "dice": {"charge": [6, 1]}}
    assert arbitro.ask(question)["needs"]["choice"] == "reroll"
    needs = arbitro.ask(question | {"choices": {"reroll": [True]}})["needs"]
    assert (needs["roll"], needs["count"]) == ("charge_reroll", 2)
    assert [each["text"] for each in needs["outcomes"]] == ["the charge fails", "the charge succeeds"]


def psybolt(psyker_wounds, target_wounds, modifier, deny, cover):
    """The chance of each field of the result."""
    sums = Counter()
    perils_kill = Fraction(sum(d3 >= psyker_wounds for d3 in (1, 2, 3)), 3) / 2
    for a, b in PAIRS:
        test, perils = a + b + modifier, a == b and a in (1, 6)
        dead = perils_kill if perils else 0
        undenied = Fraction(sum(c + d <= test for c, d in PAIRS), 36) if deny else 1
        works = (1 - dead) * undenied * (test >= 5)
        downs = Fraction(sum(count >= target_wounds for count in ((1, 2, 3) if test >= 11 else (1, 1, 1))), 3)
        out = works * downs * Fraction(2 if cover else 3, 6)
        sums.update(manifested=works, perils=perils, out_of_action=out, psyker_out_of_action=dead)
    return {field: Fraction(total) / 36 for field, total in sums.items()}


@pytest.mark.parametrize(("psyker", "target"), [(1, 1), (2, 3), (4, 2)])
@pytest.mark.parametrize("modifier", [-2, 0, 3])
@pytest.mark.parametrize(("deny", "cover"), [(False, True), (True, False)])
def test_psybolt(psyker, target, modifier, deny, cover):
    question = {"psyker": {"wounds": psyker}, "target": {"wounds": target}, "modifier": modifier, "deny": deny}
    situation = {"obscured": cover, "near_cover": cover}
    answer = arbitro.ask({"ask": "killteam.psychic", "mode": "odds", "situation": situation, **question})
    assert {field: chance(answer, field) for field in answer["odds"]} == psybolt(psyker, target, modifier, deny, cover)


def test_each_player_rerolls_their_own_roll_of_a_power():
    psyker, target = {"wounds": 9, "reroll": True}, {"wounds": 2, "reroll": True}
    question = {"ask": "killteam.psychic", "psyker": psyker, "target": target, "deny": True}
    dice = {"psychic": [1, 2], "psychic_reroll": [4, 4], "deny": [4, 4], "deny_reroll": [4, 5]}
    assert arbitro.ask(question | {"dice": dice, "choices": {"reroll": [True]}})["needs"]["by"] == "defender"
    assert not arbitro.ask(question | {"dice": dice, "choices": {"reroll": [True, True]}})["result"]["manifested"]


def test_a_psyker_that_perils_take_out_fails():
    dice = {"psychic": [6, 6], "perils": [1], "injury": [4]}
    answer = arbitro.ask({"ask": "killteam.psychic", "psyker": {"wounds": 1}, "target": {"wounds": 1}, "dice": dice})
    assert answer["result"] == {
        "manifested": False,
        "perils": True,
        "out_of_action": False,
        "psyker_out_of_action": True,
    }
