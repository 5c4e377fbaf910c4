"""Escaping from several ships at once."""

from fractions import Fraction

import pytest

from arbitro import ArbitroError, ask
from arbitro.games.exo.state.words import DISTANCES
from tests.exo import twin
from tests.exo.bridge import Bridge, told


def flier(pilot):
    return dict(zip(("skill", "manoeuvre", "coordination", "atmospheric"), pilot, strict=True))


@pytest.mark.parametrize(
    ("pilots", "distances", "declaring", "turns", "way", "done"),
    [
        ([(21, 3, 2, False), (15, 2, 0, False), (17, 3, 0, False)], (3, 2), (0, 1, 2), 2, None, 0),
        ([(22, 2, 4, False), (12, 1, 0, False), (18, 3, 0, False)], (1, 3), (1, 2, 0), 2, None, 0),
        ([(24, 3, 0, False), (14, 2, 0, False), (16, 2, 0, False)], (3, 3), (2, 0, 1), 2, "debris", 2),
        ([(20, 2, 3, False), (14, 2, 0, True), (19, 2, 0, False)], (3, 1), (0, 1, 2), 2, "planet", 4),
        ([(20, 3, 4, False), *[(13, 2, 0, False)] * 3], (3, 1, 2), (1, 0, 2, 3), 1, "planet", 5),
    ],
)
def test_an_escape_from_several_agrees_with_a_full_search(pilots, distances, declaring, turns, way, done):
    runner, chaser, *more = (flier(each) | {"progress": {way: done} if way else {}} for each in pilots)
    slower = [declaring.index(ship) < declaring.index(0) for ship in range(len(pilots))]
    question = {
        "ask": "exo.escape",
        "runner": runner,
        "chaser": chaser,
        "distance": DISTANCES[distances[0]],
        "declares_first": "chaser" if slower[1] else "runner",
        "more_chasers": [
            each | {"distance": DISTANCES[far], "declares_first": first}
            for each, far, first in zip(more, distances[1:], slower[2:], strict=True)
        ],
        "conditions": [way] if way else [],
        "turns": turns,
    }
    answer = ask(question)
    chance = Fraction(answer["result"]["chance"])
    assert 0 < chance == twin.pack_escape(pilots, distances, declaring, turns, way, done)
    assert max(Fraction(each["chance"]) for each in answer["stances"]) == chance


def test_an_encounter_counts_every_enemy_in_contact():
    question = {"ask": "exo.escape", "state": Bridge("fleet").state, "ship": "Avispa", "turns": 2, "lang": "en"}
    answer = ask(question)
    # The freighter's pilot is the slowest, and the fighter's the fastest.
    pilots = [(19, 3, 3, False), (17, 1, 0, False), (19, 3, 2, False)]
    assert Fraction(answer["result"]["chance"]) == twin.pack_escape(pilots, (2, 2), (1, 2, 0), 2)
    assert [each["name"] for each in answer["chasers"]] == ["Buey", "Mastín"]
    assert (answer["left_out"], answer["friends"]) == ([], ["Tábano", "Mosquito"])
    assert "could draw a chaser off: Tábano, Mosquito" in told(answer)
    assert all(each in told(ask(question | {"target": "Buey"})) for each in ("Mastín, which is left out", "chaser off"))


@pytest.mark.parametrize("more", [4, 60])
def test_too_many_chasers_are_refused_at_once(more):
    pilots = {"runner": {"skill": 20}, "chaser": {"skill": 18}, "more_chasers": [{"skill": 18}] * more}
    with pytest.raises(ArbitroError, match="Ask about one chaser"):
        ask({"ask": "exo.escape", **pilots, "lang": "en"})
