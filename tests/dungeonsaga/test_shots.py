import random
from fractions import Fraction
from itertools import product

import pytest

import arbitro
from arbitro.geometry.squares import has_clear_line
from tests.dungeonsaga import twin
from tests.dungeonsaga.rooms import ask, dungeon, told
from tests.dungeonsaga.test_play import Game

ARCHER = {"shoot": 4}
SPELLS = [
    {"name": "Spark"},
    {"name": "Frost", "range": 1},
    {"name": "Bolt", "major": True, "dice": 5},
    {"name": "Mend", "attack": False},
]
WIZARD = {"magic": 3, "spells": SPELLS}
MISS = {"attack": [1] * 5}


def odds(answer):
    return {int(hits): Fraction(chance) for hits, chance in answer["odds"]["hits"].items()}


@pytest.mark.parametrize("seed", range(6))
def test_a_line_is_clear_when_the_twin_finds_one(seed):
    rng, found = random.Random(seed), set()
    cells = list(product(range(5), range(4)))
    for _ in range(14):
        start, end, *blocked = rng.sample(cells, rng.randint(4, 9))
        walled = [{(x, y), rng.choice([(x + 1, y), (x, y + 1)])} for x, y in rng.sample(cells, 4)]
        clear = has_clear_line(start, end, blocked.__contains__, lambda *ends, walled=walled: set(ends) in walled)
        assert clear == twin.sees(start, end, set(blocked), walled), (start, end, blocked, walled)
        found.add(clear)
    assert found == {True, False}


@pytest.mark.parametrize(
    ("room", "seen"),
    [
        ("A> . . s<", "clear"),
        ("A< . . s<", "behind"),
        ("A^ . . s<", "clear"),
        ("A^ . . . / . . . s<", "behind"),
        ("A> # . s<", "blocked"),
        ("A> + . s<", "blocked"),
        ("A> .! . s<", "blocked"),
        ("A> * . s<", "blocked"),
        ("A> B> . s<", "blocked"),
        ("A> T% . s<", "clear"),
        ("A> . ~ s<", "cover"),
        ("A> . ~ . / . . . s<", "clear"),
        ("A> . ~ . / . . ~ s<", "cover"),
        ("A> . . . / . . # . / . . . . / . . . s<", "clear"),
        ("A> # . / # . . / . . s<", "blocked"),
        ("A> # s< s / . . s s", "clear"),
    ],
)
def test_sight_and_cover(room, seen):
    answer = ask("sight", room, model="A")
    assert answer["result"]["enemies"][0]["sight"] == seen
    assert {step["rule"] for step in answer["steps"]} == {"DS-13"}


def test_the_squares_in_sight():
    assert ask("sight", ". A> . ~ . . * .", model="A", within=4)["squares"] == {
        "C1": "clear",
        "E1": "cover",
        "F1": "cover",
    }


@pytest.mark.parametrize(
    ("room", "tables", "dice", "assumed"),
    [
        ("A> . . s>", {}, 4, ["DS-14"]),
        ("A> . . s>", {"shot_range": 3}, 4, []),
        ("A> . ~ s>", {"shot_range": 3}, 3, ["DS-14"]),
        ("A> . ~ s>", {"shot_range": 3, "cover": 2}, 2, []),
    ],
)
def test_a_shot_rolls_its_own_dice_and_names_its_stand_ins(room, tables, dice, assumed):
    room = dungeon(room, A=ARCHER | {"wounds": 3, "injured_at": 3})
    answer = ask("turn", room, model="A", action="shoot", target="s", tables=tables, mode="odds")
    assert (odds(answer), answer["assumed"]) == (twin.hit_odds(dice, 2, 2), assumed)
    assert ("is a stand-in" in told(answer)) == bool(assumed)


@pytest.mark.parametrize(
    ("room", "profile", "rule", "words"),
    [
        ("A> s<", ARCHER, "DS-14", "from the front arc"),
        ("A> . s<", {}, "DS-14", "no dice for shots"),
        ("A> . . s<", ARCHER | {"range": 2}, "DS-14", "3 squares away"),
        ("A> . . . . . . . . s<", ARCHER, "DS-14", "8 is a stand-in"),
        ("A< . s<", ARCHER, "DS-13", "behind it"),
        ("A> * s<", ARCHER, "DS-13", "no straight line"),
    ],
)
def test_shots_that_are_refused(room, profile, rule, words):
    answer = ask("turn", dungeon(room, A=profile), model="A", action="shoot", target="s")
    assert (answer["broken"], words in told(answer)) == ([rule], True)
    assert answer["assumed"] == ["DS-14"] * ("stand-in" in words)


def test_a_shot_without_a_map_and_a_known_kinds_armour():
    question = {"ask": "dungeonsaga.shot", "attacker": {"dice": 4}, "cover": True, "mode": "odds"}
    answer = arbitro.ask(question | {"defender": {"dice": 2, "kind": "esqueleto"}})
    assert (odds(answer), answer["assumed"]) == (twin.hit_odds(3, 2, 2), ["DS-14"])
    assert ask("map", dungeon("s<", s={"armour": None}))["board"]["dungeon"]["models"]["s"]["armour"] == 2
    with pytest.raises(arbitro.ArbitroError) as raised:
        arbitro.ask(question | {"defender": {"dice": 2, "kind": "zombie"}})
    assert raised.value.field == "defender.armour"


def test_advice_has_every_shot_that_a_turn_allows_with_its_odds():
    room = dungeon("A> s1< . ~ . / . . . ~ s2< / . * . ~ .", A=ARCHER | {"move": 2, "magic": 3, "range": 4})
    advice = ask("advice", room, model="A", actions=["shoot", "cast"])
    advised = {
        (each["at"], each["action"], each["target"]): Fraction(each["odds"]["out"]) for each in advice["options"]
    }
    allowed = {}
    for at, action, target in product(advice["reach"], ("shoot", "cast"), ("s1", "s2")):
        answer = ask("turn", room, model="A", to=at, action=action, target=target, mode="odds")
        if answer["legal"]:
            allowed[at, action, target] = 1 - Fraction(answer["odds"]["target_status"]["standing"])
    assert advised == allowed
    assert {each["cover"] for each in advice["options"]} == {True, False}


def test_a_move_comes_before_the_shot_and_never_after():
    game = Game(dungeon("A> . . . s<", A=ARCHER))
    game.do("move", model="A", to="B1")
    assert game.do("shoot", model="A", target="s", dice=MISS)["summary"] == "Hero A shoots at Skeleton s"
    assert (
        game.do("move", model="A", to="A1")["broken"] == game.do("shoot", model="A", target="s")["broken"] == ["DS-11"]
    )


def test_one_action_is_a_major_spell_or_two_different_minor_ones():
    game = Game(dungeon("A> s<", A=WIZARD))

    def cast(spell):
        return game.do("cast", model="A", spell=spell, target="s", dice=MISS)["broken"]

    assert [cast(each) for each in ("spark", "Spark", "Bolt")] == [[], ["DS-14"], ["DS-14"]]
    assert game.do("fight", model="A", target="s")["broken"] == ["DS-14"]
    assert [cast("Frost"), cast("Mend")] == [[], ["DS-11"]]
    rounds = []
    for _ in range(3):
        game.do("end_turn")
        game.do("end_turn")
        rounds.append([cast("Bolt"), cast("Spark")])
    assert rounds == [[[], ["DS-11"]], [["DS-14"], []], [[], ["DS-11"]]]


def test_a_spell_that_is_no_attack_is_left_to_the_players():
    game = Game(dungeon("A> . s<", A=WIZARD))
    assert "as a correction" in told(game.do("cast", model="A", spell="Mend"))
    assert game.do("cast", model="A", spell="Frost", target="s")["broken"] == ["DS-14"]
    with pytest.raises(arbitro.ArbitroError, match="Say which spell"):
        game.do("cast", model="A", target="s")
