import random
from fractions import Fraction
from itertools import product

import pytest

from arbitro import ArbitroError
from arbitro.games.dungeonsaga.advice.attacks import Tactician
from tests.dungeonsaga import twin
from tests.dungeonsaga.rooms import ask, dungeon, told

SIDE = 6


def random_room(rng):
    room = twin.Room({xy for xy in product(range(SIDE), repeat=2) if rng.random() > 0.13}, {})
    for mark in "A", "B", "s1", "s2", "s3", "s4":
        model = {
            "side": "overlord" if mark[0] == "s" else "heroes",
            "kind": "skeleton" if mark[0] == "s" else "hero",
            "size": rng.choice([1, 1, 1, 1, 2]),
            "facing": rng.choice(list(twin.AHEAD)),
            "dice": rng.randint(2, 3),
            "armour": rng.randint(1, 4),
            "move": 3,
            "wounds": 0 if mark[0] == "s" else rng.randint(0, 4),
        }
        trial = twin.Room(room.floor, room.models | {mark: model | {"xy": (-9, -9)}})
        if free := [xy for xy in sorted(room.floor) if trial.fits(mark, xy)]:
            room = trial.put(mark, xy=rng.choice(free))
    return room


def as_dungeon(room):
    return {
        "map": ["".join(".#"[(x, y) not in room.floor] for x in range(SIDE)) for y in range(SIDE)],
        "models": {
            mark: {name: value for name, value in model.items() if name != "xy"} | {"at": twin.name(model["xy"])}
            for mark, model in room.models.items()
        },
    }


@pytest.mark.parametrize("seed", range(40))
def test_advice_is_every_attack_that_the_twin_finds_with_its_odds(seed):
    room = random_room(random.Random(seed))
    written = as_dungeon(room)
    options = ask("advice", written, model="A")["options"]
    found = {
        (each["at"], facing, each["target"]): (each["free_strikes"], Fraction(each["odds"]["out"]))
        for each in options
        for facing in each["facings"]
    }
    assert found == {
        (twin.name(xy), facing, target): (
            sorted(enemies),
            room.chance_to_fell("A", sorted(enemies), xy, facing, target),
        )
        for (xy, facing, target), enemies in room.attacks("A").items()
    }
    chances = [Fraction(each["odds"]["out"]) for each in options]
    assert chances == sorted(chances, reverse=True)
    for each in options[:3]:
        order = {name: each[name] for name in ("path", "facing", "target")}
        odds = ask("turn", written, model="A", mode="odds", **order)["odds"]
        assert 1 - Fraction(odds["target_status"].get("standing", 0)) == Fraction(each["odds"]["out"])


def test_the_rear_is_worth_a_free_strike_here():
    answer = ask("advice", dungeon(". . . . / . . . . / . A> s< .", A={"move": 5}), model="A")
    best = answer["options"][0]
    assert (best["from_rear"], best["free_strikes"], best["rank"]) == (True, ["s"], 1)
    assert [step["rule"] for step in answer["steps"]] == ["DS-9", "DS-7", "DS-10"]


def test_squares_behind_a_lone_enemy_are_named_as_barred_unless_the_reading_allows_them():
    answer = ask("advice", "A> . s>", model="A")
    assert answer["result"] == {"model": "A", "attacks": 0}
    assert "no fight this turn: B1" in told(answer)
    assert ask("advice", "A> . s>", model="A", readings={"engage": "any_square"})["result"]["best"]["at"] == "B1"


def test_the_first_facing_turns_its_back_on_nobody():
    [option] = ask("advice", "s1> A> s2<", model="A", target="s2")["options"]
    assert (option["facings"], option["enemies_behind"]) == (["north", "south", "east"], 0)


def test_a_model_that_has_moved_keeps_its_square_and_facing():
    options = ask("advice", "s1> A> s2< / . . .", model="A", moved=True)["options"]
    assert [(each["at"], each["facings"], each["target"]) for each in options] == [("B1", ["east"], "s2")]


def test_enemies_share_their_odds_only_if_their_wounds_are_alike():
    room = dungeon("s1v / A> / s2^", s={"kind": "boss"}, s2={"wounds": 4})
    out = {each["target"]: each["odds"]["out"] for each in ask("advice", room, model="A")["options"]}
    assert out["s1"] == "0" != out["s2"]


def test_advice_past_its_budget_is_refused_before_any_odds_are_worked_out(monkeypatch):
    monkeypatch.setattr(Tactician, "_chances", lambda *_: pytest.fail("it began"))
    giants = {f"s{number}": {"dice": 100 + number} for number in (1, 2, 3)}
    with pytest.raises(ArbitroError, match="effort"):
        ask("advice", dungeon("s1v s2v s3v / . A^ .", A={"dice": 100}, **giants), model="A")
