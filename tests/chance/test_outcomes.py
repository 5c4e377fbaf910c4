"""Players tell an outcome instead of the faces, and an offer never holds up the next roll."""

import random

import pytest

import arbitro
from arbitro.chance.tray import joined

ATTACK = {
    "ask": "killteam.attack",
    "attacker": {"skill": 3, "reroll": True},
    "weapons": [{"type": "Assault 3", "strength": 4, "damage": "D3", "mortals": {"on": 6}, "reroll_hits": "ones"}],
    "target": {"toughness": 4, "wounds": 2, "save": 4, "ignore_wounds": 5, "reanimation": True},
}


def plus(question, more):
    return question | {kind: joined(question.get(kind, {}), more[kind]) for kind in ("dice", "choices") if kind in more}


def test_only_the_outcomes_that_a_rule_tells_apart_are_offered():
    plain = arbitro.ask(ATTACK | {"weapons": ["Assault 2 S4"]})["needs"]["outcomes"]
    assert [(each["text"], each["dice"]) for each in plain] == [
        ("miss (1–2)", {"hit": [["~1"]]}),
        ("hit (3–6)", {"hit": [["~3"]]}),
    ]
    assert [each["faces"] for each in arbitro.ask(ATTACK)["needs"]["outcomes"]] == [[1], [2], [3, 4, 5, 6]]
    wounds = arbitro.ask(ATTACK | {"dice": {"hit": [3, 3, 3]}})["needs"]["outcomes"]
    assert [each["faces"] for each in wounds] == [[1, 2, 3], [4, 5], [6]]


@pytest.mark.parametrize("seed", range(25))
def test_a_told_outcome_plays_as_any_of_its_faces_would(seed):
    rng, told, thrown = random.Random(seed), ATTACK, ATTACK
    while needs := (answer := arbitro.ask(told)).get("needs"):
        if "choice" in needs:
            more = same = {"choices": {needs["choice"]: [rng.choice(needs["options"])["value"]]}}
        else:
            more = rng.choice(needs["outcomes"][-2:])
            faces = [
                rng.choice(more["faces"]) if more["faces"] else int(die[1]) for die in more["dice"][needs["roll"]][0]
            ]
            same = {"dice": {needs["roll"]: [faces]}}
        told, thrown = plus(told, more), plus(thrown, same)
        assert arbitro.ask(told | {"mode": "odds"})["odds"] == arbitro.ask(thrown | {"mode": "odds"})["odds"]
    assert answer["result"] == arbitro.ask(thrown)["result"]
    assert all(die.startswith("~") for dice in answer["used"]["dice"].values() for die in dice)


def test_the_working_invents_no_face():
    answer = arbitro.ask({"ask": "killteam.injury", "damage": 2, "dice": {"injury": "~4 ~4"}})
    assert "out of action (4–6)" in answer["steps"][-2]["text"]
    assert not any("4, 4" in step["text"] for step in answer["steps"])


@pytest.mark.parametrize(
    ("question", "field", "cure"),
    [
        ({"ask": "killteam.injury", "damage": 2, "dice": {"injury": ["~4", 2]}}, "dice.injury", "all its faces"),
        ({"ask": "killteam.injury", "dice": {"injury": ["~7"]}}, "dice.injury", "1 to 6"),
        (
            {
                "ask": "killteam.morale",
                "models": [{"leadership": 7}, *[{"leadership": 7, "flesh_wounds": 1}] * 2],
                "dice": {"break": "~4 ~4"},
            },
            "dice.break",
            "without ~",
        ),
    ],
)
def test_told_dice_that_cannot_be_taken(question, field, cure):
    with pytest.raises(arbitro.ArbitroError, match=cure) as error:
        arbitro.ask(question)
    assert error.value.field == field


def test_one_offer_covers_the_misses_of_a_handful_and_shows_the_next_roll():
    question = ATTACK | {"dice": {"hit": [["~2", "~2", "~3"]]}}
    offer = arbitro.ask(question)["needs"]
    assert (offer["choice"], offer["again"]) == ("reroll", False)
    assert offer["otherwise"]["choices"] == {"reroll": [False, False]}
    assert offer["otherwise"]["needs"] == arbitro.ask(plus(question, offer["otherwise"]))["needs"]
    assert offer["otherwise"]["needs"]["roll"] == "wound"


def test_passing_over_several_offers_has_its_own_odds():
    question = ATTACK | {"dice": {"hit": [[2, 2, 2]]}}
    offer = arbitro.ask(question)["needs"]
    # Keeping the first miss costs nothing while another can be re-rolled. Keeping them all does.
    assert (offer["best"], offer["otherwise"]["best"]) == (False, True)
    assert offer["options"][0]["odds"] == offer["options"][1]["odds"]
    assert offer["otherwise"]["odds"]["out_of_action"] == {"false": "1"}


def test_a_later_miss_of_a_handful_that_was_passed_over_is_marked():
    dice = {"hit": [[2, 3, 2]], "wound": [4], "save": [6]}
    assert arbitro.ask(ATTACK | {"dice": dice, "choices": {"reroll": [False]}})["needs"]["again"]
