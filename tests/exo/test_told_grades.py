"""Players tell a check's grade, and give its faces only where a rule reads them."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import arbitro
from tests.exo.bridge import HIT, MISS, Bridge, acting, told
from tests.exo.twin import grade as twin_grade

TOLD = {
    "critical": ["~1", "~1", "~1"],
    "success": ["~1", "~1", "~2"],
    "failure": ["~10", "~10", "~9"],
    "fumble": ["~10", "~10", "~10"],
}
CONTEST = {"ask": "exo.contest", "a": {"skill": 17}, "b": {"skill": 14}}


def offered(answer):
    return [each["text"] for each in answer["needs"].get("outcomes", ())]


def shows_no_dice(answer):
    return not re.search(r"make \d|nearer|triple|dE \d", told(answer))


def test_each_check_offers_only_the_grades_that_matter_to_it():
    bridge = acting(distance="zero")
    bridge.set("Lechuza", left={"engines": 2})
    every = ["critical", "success", "failure", "fumble"]
    assert offered(bridge.send("position", "Iria")) == offered(bridge.send("scan", "Nuno")) == every
    assert offered(bridge.send("fire", "Tula")) == ["success", "failure"]
    assert offered(bridge.send("power", "Odón", boost="engines", cut="armour")) == ["success", "failure"]
    assert offered(bridge.send("repair", "Odón", damage_type=2)) == ["critical", "success", "failure"]
    assert offered(bridge.send("ram", "Iria")) == offered(bridge.send("stop", "Iria")) == []


@pytest.mark.parametrize("skill", [2, 3, 4, 17, 29, 30])
def test_each_outcome_on_offer_gives_its_grade_and_no_faces(skill):
    question = {"ask": "exo.check", "skill": skill}
    outcomes = arbitro.ask(question)["needs"]["outcomes"]
    assert {each["text"] for each in outcomes} == set(arbitro.ask(question | {"mode": "odds"})["odds"]["grade"])
    for each in outcomes:
        answer = arbitro.ask(question | {"dice": each["dice"]})
        assert [answer["result"]["grade"]] == answer["headlines"] == [each["text"]]
        assert shows_no_dice(answer)


def test_a_miss_is_told_and_a_hit_asks_for_the_faces_that_give_its_damage():
    assert shows_no_dice(acting().do("fire", "Tula", check=TOLD["failure"]))
    needs = acting().send("fire", "Tula", check=TOLD["success"])["needs"]
    assert (needs["count"], "outcomes" in needs) == (3, False)
    by_faces, by_telling = acting(), acting()
    by_faces.do("fire", "Tula", check=[2, 2, 2])
    by_telling.do("fire", "Tula", check=[*TOLD["success"], 2, 2, 2])
    assert by_telling.state == by_faces.state


@pytest.mark.parametrize(
    ("more", "why"), [(MISS, "do not give the result that was told"), (TOLD["success"], "faces")], ids=["other", "told"]
)
def test_the_faces_must_be_real_and_bear_out_what_was_told(more, why):
    with pytest.raises(arbitro.ArbitroError, match=why):
        acting().send("fire", "Tula", check=TOLD["success"] + more)


def test_a_repair_asks_for_faces_only_on_the_check_that_ends_it():
    bridge = acting()
    bridge.set("Lechuza", left={"engines": 2})
    assert bridge.send("repair", "Odón", damage_type=1, check=TOLD["critical"])["needs"]["count"] == 3
    assert shows_no_dice(bridge.do("repair", "Odón", damage_type=1, check=TOLD["success"]))
    bridge.next_turn()
    bridge.do("repair", "Odón", check=[*TOLD["success"], 7, 1, 2])
    assert bridge["Lechuza"].patches[0].until == 2 + 7


def test_equal_grades_ask_for_faces_in_a_scan_but_not_for_the_position():
    tie = {"check": TOLD["success"], "against": TOLD["success"]}
    answer = acting().do("position", "Iria", **tie)
    assert (answer["result"]["levels"], answer["result"]["winner"], shows_no_dice(answer)) == (0, None, True)
    assert acting().send("scan", "Nuno", **tie)["needs"]["roll"] == "check"
    assert acting().send("scan", "Nuno", check=HIT, against=TOLD["success"])["needs"]["roll"] == "against"
    answer = acting().do("scan", "Nuno", check=[*TOLD["success"], 5, 6, 6], against=TOLD["success"] + HIT)
    assert answer["result"]["success"]
    answer = Bridge(approach=True).do("scan", "Nuno", check=TOLD["critical"], against=TOLD["failure"])
    assert (answer["result"]["known"], shows_no_dice(answer)) == (2, True)


def test_odds_after_a_told_grade_are_those_of_all_the_rolls_that_have_it():
    rolls = list(product(range(1, 11), repeat=3))
    theirs = Counter((twin_grade(faces, 14), -abs(14 - sum(faces))) for faces in rolls)
    ours = Counter((2, sum(faces) - 17) for faces in rolls if twin_grade(faces, 17) == 2)
    wins = sum(ours[a] * theirs[b] for a in ours for b in theirs if a > b)
    odds = arbitro.ask(CONTEST | {"mode": "odds", "dice": {"a": TOLD["success"]}})["odds"]
    assert Fraction(odds["winner"]["a"]) == Fraction(wins, ours.total() * 1000)

    shot = {"ask": "exo.shot", "mode": "odds", "skill": 12, "weapon": "light", "target": {"armour": 30}}
    damage = Counter(str(max(faces[1:])) for faces in rolls if sum(faces) <= 12)
    odds = arbitro.ask(shot | {"dice": {"check": TOLD["success"]}})["odds"]
    assert odds["damage"] == {each: str(Fraction(count, damage.total())) for each, count in damage.items()}
