from fractions import Fraction

import pytest

import arbitro
from tests.dungeonsaga import twin
from tests.dungeonsaga.rooms import ask, dungeon, told

HIT = {"attack": [6, 6], "defence": [1, 1, 1, 1]}


@pytest.mark.parametrize(
    ("room", "order", "rule", "words"),
    [
        ("A> . . . . .", {"to": "F1"}, "DS-9", "needs 5 steps"),
        ("A> . . . . .", {"path": "B1 C1 D1 E1 F1"}, "DS-9", "needs 5 steps"),
        ("A> . .", {"path": ["C1"]}, "DS-9", "not one step"),
        ("A> .", {"path": ["A2"]}, "DS-9", "a wall"),
        ("A> + .", {"to": "C1"}, "DS-9", "no open way"),
        ("A>! .", {"path": "B1"}, "DS-9", "a closed door"),
        ("A> *", {"to": "B1"}, "DS-9", "furniture"),
        ("A> B> .", {"path": "B1,C1"}, "DS-9", "Hero B is in the way"),
        ("A> B> / # .", {"path": "B2"}, "DS-9", "neither side free"),
        ("A> . . . / # # s^ #", {"path": "B1 C1"}, "DS-9", "ends at B1"),
        ("A> . . . / # # s^ #", {"to": "D1"}, "DS-9", "first enters an enemy's front arc"),
        ("A< s<", {"target": "s"}, "DS-1", "rear arc"),
        ("A> . s<", {"target": "s"}, "DS-1", "not adjacent"),
        ("A> B<", {"target": "B"}, "DS-1", "same side"),
        ("A> . s>", {"to": "B1", "target": "s"}, "DS-1", "has not moved into"),
        ("A< s>", {"facing": "east", "target": "s"}, "DS-1", "has not moved into"),
        ("A> s%", {"target": "s"}, "DS-9", "pile of bones"),
        ("A% .", {"to": "B1"}, "DS-9", "pile of bones"),
        (dungeon("A> .", A={"wounds": 5}), {"to": "B1"}, "DS-8", "crippled"),
        (dungeon("A> s<", s={"state": "destroyed"}), {"target": "s"}, "DS-7", "destroyed"),
    ],
)
def test_what_is_refused_and_why(room, order, rule, words):
    answer = ask("turn", room, model="A", seed=1, **order)
    assert (answer["legal"], answer["broken"], "result" in answer) == (False, [rule], False)
    assert words in told(answer)


@pytest.mark.parametrize(
    ("room", "order", "at", "facing"),
    [
        ("A> B> / . .", {"path": "A1 B2"}, "B2", "east"),
        ("A> s% .", {"to": "C1", "facing": "norte"}, "C1", "north"),
        ("A> s%", {"to": "B1"}, "B1", "east"),
        ("A< . s<", {"to": "B1", "target": "s"}, "B1", "east"),
        ("A< s<", {"facing": "east", "target": "s"}, "A1", "east"),
        ("A> s>", {"target": "s"}, "A1", "east"),
        ("A> . s>", {"to": "B1", "target": "s", "readings": {"engage": "any_square"}}, "B1", "east"),
        ("A> . . . / # # sv #", {"to": "D1"}, "D1", "east"),
    ],
)
def test_what_is_allowed(room, order, at, facing):
    result = ask("turn", room, model="A", seed=1, **order)["result"]
    assert (result["at"], result["facing"], result["free_strikes"]) == (at, facing, 0)


def test_a_large_base_needs_a_gap_as_wide_as_itself():
    assert not ask("turn", "T> T # . . / T T . . .", model="T", to="D1")["legal"]
    assert not ask("turn", "T> T .| . . / T T . . .", model="T", to="D1")["legal"]
    assert ask("turn", "T> T . . . / T T . . .", model="T", to="D1")["path"] == ["B1", "C1", "D1"]


def test_leaving_an_arc_draws_a_free_strike_from_where_the_model_stood():
    answer = ask("turn", ". A< s<", model="A", to="A1", dice=HIT)
    assert (answer["result"]["at"], answer["result"]["wounds_taken"], answer["assumed"]) == ("A1", 1, ["DS-8"])
    assert answer["fights"][0]["free_strike"]
    assert answer["used"]["dice"]["defence"] == [1, 1, 1]
    assert answer["steps"][0]["rule"] == "DS-10"
    assert answer["board"]["models"]["A"]["wounds"] == 1


@pytest.mark.parametrize(("reading", "strikes"), [("arc", 0), ("square", 1)])
def test_a_step_within_one_arc(reading, strikes):
    answer = ask("turn", "A> s< / . .", model="A", to="A2", seed=1, readings={"free_strike": reading})
    assert answer["result"]["free_strikes"] == strikes


def test_a_wound_from_one_free_strike_counts_in_the_next_and_a_fall_ends_the_turn():
    room = dungeon(". A> s1< / . . s2< / . . s3<", A={"wounds": 2})
    answer = ask("turn", room, model="A", to="A1", dice={"attack": [6] * 4, "defence": [1] * 5})
    assert [sum(pair["defence"] is not None for pair in each["pairs"]) for each in answer["fights"]] == [3, 2]
    room["models"]["A"]["crippled_at"] = 3
    result = ask("turn", room, model="A", path="A2 B3", target="s3", dice=HIT)["result"]
    assert [result[name] for name in ("at", "status", "free_strikes", "spent", "hits")] == ["B1", "crippled", 1, 0, 0]


def test_a_skeleton_that_is_struck_leaving_falls_where_it_stood():
    answer = ask("turn", "A> s< .", model="s", to="C1", dice={"attack": [6, 6, 1, 1], "defence": [1, 1]})
    assert (answer["result"]["at"], answer["result"]["status"]) == ("B1", "bones")


def test_the_map_supplies_every_modifier():
    room = dungeon("B> s1> s2< / . A^ .", s={"dice": 3, "armour": 3})
    odds = ask("turn", room, model="B", target="s1", mode="odds")["odds"]
    assert {int(count): Fraction(chance) for count, chance in odds["hits"].items()} == twin.hit_odds(3, 2, 2)


def test_an_interrupt_is_told():
    assert ask("turn", "A> s<", model="s", target="A", interrupt=True, seed=1)["steps"][0]["rule"] == "DS-2"


@pytest.mark.parametrize(
    ("order", "field"),
    [
        ({"model": "Q"}, "model"),
        ({"target": "Q"}, "target"),
        ({"to": "A1", "path": "B1"}, "to"),
        ({"path": "B1 9"}, "path.1"),
    ],
)
def test_an_order_that_cannot_be_understood(order, field):
    with pytest.raises(arbitro.ArbitroError) as raised:
        ask("turn", "A> .", **{"model": "A", **order})
    assert raised.value.field == field


def test_the_odds_of_a_turn_show_the_working_of_the_fight_after_a_free_strike():
    answer = ask("turn", "s1> A< . s2<", model="A", to="C1", target="s2", mode="odds", lang="en")
    rules = [step["rule"] for step in answer["steps"]]
    assert rules == ["DS-10", "DS-3", "DS-3", "DS-5", "DS-8", "DS-9", "DS-1", "DS-2", "DS-3", "DS-3", "DS-5", "DS-6"]


@pytest.mark.parametrize(
    ("room", "fields", "words"),
    [("A>", {"facing": "arriba"}, "norte, este, sur, oeste"), (dungeon("A>", A={"kind": "momia"}), {}, "esqueleto")],
)
def test_a_spanish_error_lists_spanish_words(room, fields, words):
    with pytest.raises(arbitro.ArbitroError, match=words):
        ask("turn", room, model="A", lang="es", **fields)
