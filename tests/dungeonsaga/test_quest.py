import json
import random
from fractions import Fraction

import pytest

from arbitro import ArbitroError
from arbitro.core.language import in_words
from arbitro.games.dungeonsaga.play import PLAY
from tests.dungeonsaga import twin
from tests.dungeonsaga.party import our_quest, play
from tests.dungeonsaga.rooms import ask, dungeon, told
from tests.dungeonsaga.test_play import Game

MISS = {"attack": [1] * 9}
HIT = {"attack": [6] * 9, "defence": [1] * 9}


def quest(room, **fields):
    models = {name: fields.pop(name) for name in "ABsT" if name in fields}
    return Game(dungeon(room, **models) | fields)


def test_each_command_activates_one_model_or_raises_one_pile():
    game = quest("A> . . . s1< s2< s3% s4%", commands=2, deck=5, hand=2)
    assert game.do("raise", model="s3")["broken"] == ["DS-11"]
    assert game.do("card")["broken"] == ["DS-12"]
    game.do("end_turn")
    game.do("move", model="s1", to="D1")
    assert game.do("move", model="s1", to="C1")["broken"] == ["DS-11"]
    game.do("raise", model="s3")
    assert "no commands left" in told(game.do("move", model="s2", to="E1"))
    assert "no commands left" in told(game.do("raise", model="s4"))
    assert game.do("card")["assumed"] == ["DS-12"]
    assert (game.state.commands_left, game.state.hand, game.do("card")["broken"]) == (2, 1, ["DS-12"])
    assert "finished its turn" in told(game.do("move", model="s3", facing="north"))
    assert game.do("move", model="s2", to="E1")["legal"]


def test_an_interrupt_takes_a_card_and_comes_between_two_heroes():
    game = quest("A> s< / B> .", deck=5, hand=2)
    interrupt = {"model": "s", "target": "A", "dice": MISS}
    assert "between two heroes" in told(game.do("interrupt", **interrupt))
    game.do("move", model="B", facing="east")
    assert (game.do("interrupt", **interrupt)["legal"], game.state.hand) == (True, 1)
    assert "already played" in told(game.do("interrupt", **interrupt))


def test_the_deck_is_the_clock():
    game = quest("A> . . s<", deck=2)
    answers = [game.do("end_turn") for _ in range(5)]
    assert answers[3]["headlines"] == ["Round 2: the deck has run out, and the Overlord wins"]
    assert (game.state.hand, answers[4]["broken"], PLAY.now(game.state)["over"]) == (2, ["DS-12"], True)
    game.do("correct", deck=1)
    assert game.do("end_turn")["legal"]


def test_one_crippled_hero_loses_a_quest_and_not_a_skirmish():
    for fields, winner in ({"commands": 1}, "overlord"), ({}, None):
        game = quest("A> s< / B> .", A={"wounds": 4}, turn="overlord", **fields)
        game.do("fight", model="s", target="A", dice=HIT)
        assert game.state.winner == winner


def test_one_that_fell_in_its_own_activation_takes_a_second_command_to_raise():
    game = quest("A> s1< . . . s2<", commands=2, turn="overlord")
    game.do("move", model="s1", to="D1", dice={"attack": [6, 6, 1, 1], "defence": [1, 1]})
    assert game.do("raise", model="s1")["legal"]
    assert game.do("move", model="s2", to="E1")["broken"] == game.do("move", model="s1", to="C1")["broken"] == ["DS-11"]


def test_an_interrupt_never_splits_a_heros_turn():
    game = quest("A> . s< / B> # #", deck=5, hand=1)
    game.do("move", model="A", to="B1")
    assert "the turn of Hero A is over" in told(game.do("interrupt", model="s", target="A", dice=MISS))
    assert game.do("fight", model="A", target="s")["broken"] == ["DS-11"]


def test_the_attacks_roll_names_the_defence_dice_too():
    assert "against 2D6 for Skeleton s" in quest("A> s<").do("fight", model="A", target="s", seed=None)["needs"]["text"]


def test_the_heroes_win_by_the_whole_goal():
    game = quest("A> s1< . / B> . . / . . s2>", goal={"defeat": "s1", "reach": ["A3", "B3"]})
    game.do("fight", model="A", target="s1", dice=HIT)
    assert game.state.winner is None
    assert "the heroes win" in game.do("move", model="B", to="A3")["headlines"][0]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"goal": {"defeat": ["Q"]}}, "goal.defeat"),
        ({"goal": {"reach": ["Z9"]}}, "goal.reach"),
        ({"doors": [{"at": "A1"}]}, "doors.0.at"),
        ({"doors": [{"at": "B1"}, {"at": "B1", "lock": "warded"}]}, "doors.1.at"),
        ({"tables": {"door_hits": 0}}, "tables.door_hits"),
        ({"A": {"spells": [{"name": "x"}]}}, "models.A.magic"),
        ({"A": {"magic": 2, "spells": [{"name": "x"}, {"name": "X"}]}}, "models.A.spells"),
    ],
)
def test_a_bad_quest_names_the_field(fields, field):
    with pytest.raises(ArbitroError) as raised:
        quest("A> + s<", **fields)
    assert raised.value.field == field


def test_a_model_must_be_beside_a_door_which_costs_it_nothing():
    game = quest("A> . . + s< / B> . .! . #", commands=1)
    assert game.do("open", at="D1")["broken"] == game.do("open", model="A", at="D1")["broken"] == ["DS-15"]
    assert game.do("open", model="A", to="B1", at="D1")["broken"] == ["DS-15"]
    assert game.do("open", model="A", to="C1", at="D1")["result"] == {"at": "D1", "opened": True}
    game.do("move", model="B", to="C2")
    assert game.do("open", at="D2", side="west")["summary"] == "Hero B opens the door at D2"
    assert not list(game.state.now.ground.doors())


@pytest.mark.parametrize(("lock", "opener", "other"), [("locked", "A", "B"), ("warded", "B", "A")])
def test_a_fighter_smashes_a_lock_and_a_wizard_breaks_a_ward(lock, opener, other):
    game = quest("A> + s< / B> # #", B={"magic": 5}, doors=[{"at": "B1", "lock": lock}])
    assert game.do("open", model=other, at="B1")["broken"] == ["DS-15"]
    answer = game.do("open", at="B1", dice=MISS)
    assert (answer["result"]["opened"], answer["assumed"], game.state.done) == (False, ["DS-15"], (opener,))
    assert game.do("open", model=opener, at="B1")["broken"] == ["DS-11"]
    game.do("correct", done=[])
    assert game.do("open", at="B1", dice={"attack": [6, 1, 1, 1, 1], "defence": [5, 5, 5]})["result"]["opened"]


@pytest.mark.parametrize(
    ("door", "tables", "numbers", "assumed"),
    [({}, {}, (3, 2, 1), ["DS-15"]), ({"dice": 2}, {"door_dice": 6, "door_armour": 4, "door_hits": 2}, (2, 4, 2), [])],
)
def test_a_doors_odds_are_a_fights(door, tables, numbers, assumed):
    room = dungeon("A> . + .") | {"doors": [{"at": "C1"} | door], "tables": tables}
    answer = ask("door", room, model="A", to="B1", at="C1", mode="odds")
    chance = sum(each for hits, each in twin.hit_odds(4, *numbers[:2]).items() if hits >= numbers[2])
    assert (Fraction(answer["odds"]["opened"]["true"]), answer["assumed"]) == (chance, assumed)
    assert ask("advice", room, model="A")["doors"] == [{"at": "C1", "side": None, "to": "B1", "chance": str(chance)}]


def all_that_is_shown(state):
    sheets = [tuple(sheet) for sheet in PLAY.sheets(state)]
    return json.dumps(in_words([PLAY.view(state), PLAY.now(state), sheets], "en")) + PLAY.picture(state, "en")


def test_a_room_shows_nothing_until_its_door_is_opened():
    def rooms(middle, last):
        return quest(f"A> + {middle} + {last}", hidden=True, commands=2)

    game, other = rooms("s1< ~", "s2< *"), rooms(".| s3%", "# T<")
    assert all_that_is_shown(game.state) == all_that_is_shown(other.state)
    with pytest.raises(ArbitroError) as raised:
        game.do("fight", model="A", target="s")
    assert "s1" not in str(raised.value)
    assert "No model is left" in told(game.do("auto"))
    assert "Behind it: Skeleton s1" in game.do("open", at="B1")["headlines"]
    assert PLAY.view(game.state)["board"]["squares"] == [[".", ".", ".", "~", "+", "?", "?"]]
    assert "s2" not in all_that_is_shown(game.state)


def test_a_correction_keeps_what_is_hidden_and_does_not_tell_it():
    game = quest("A> . + s1<| ~ +", hidden=True, doors=[{"at": "F1", "lock": "warded"}])
    answer = game.do("correct", map=". * + ? ? ?", doors=[{"at": "C1"}], models={"s": {"dice": 5}})
    assert "s1" not in told(answer)
    game.do("correct", hidden=False)
    board = PLAY.view(game.state)["board"]["dungeon"]
    assert board["map"].split() == [".", "*", "+", ".|", "~", "+"]
    assert (board["models"]["s1"]["dice"], len(board["doors"])) == (5, 2)


def test_a_model_that_does_not_fit_in_a_hidden_room_is_not_told_why():
    game, said = quest("A> + s1< * #", hidden=True), set()
    for at in "C1", "D1", "E1":
        with pytest.raises(ArbitroError) as raised:
            game.do("correct", models={"A": {"at": at}})
        said.add(str(raised.value))
    assert len(said) == 1


def test_the_automatic_overlord_goes_for_the_hero_that_it_can_cripple_and_says_why():
    game = quest("A> . . . / . . . s1< / B> . . . / . . . s2%", B={"wounds": 4}, commands=1)
    [command, _] = game.do("auto", dice=MISS)["account"]
    assert "attacks Hero B" in command["command"]
    assert "to take it out" in command["reason"]
    assert (command["model"], command["squares"][0], command["target"]) == ("s1", "D2", "B")
    assert (game.state.round, game.state.turn) == (2, "heroes")


def test_it_shoots_raises_closes_in_and_buys_commands_with_a_card():
    game = quest("A> . . s1% . . . . . . s2< / . . . . . T< . . . . .", T={"shoot": 3}, commands=1, deck=9, hand=2)
    said = " / ".join(each.get("command", "") for each in game.do("auto", dice=MISS)["account"])
    for words in "shoots at Hero A", "plays a card", "s1 is raised", "s2 moves":
        assert words in said


def test_it_interrupts_before_the_next_hero():
    game = quest("A> s< / B> .", deck=9, hand=2, automatic=True)
    assert "The Overlord interrupts!" in game.do("fight", model="A", target="s", dice=MISS)["headlines"]
    assert (game.do("move", model="B", to="B2")["broken"], PLAY.now(game.state)["who"]) == (["DS-12"], "overlord")
    assert game.do("auto", seed=None)["needs"]["roll"] == "attack"
    game.do("auto", dice=HIT)
    assert (game.state.turn, game.state.hand, sum(each.wounds for each in game.state.heroes)) == ("heroes", 1, 1)


def test_our_quest_can_be_won_and_lost_against_it():
    winners = set()
    for seed in range(12):
        winners.add(list(play(our_quest(), seed))[-1][1].winner)
        if len(winners) == 2:
            break
    assert winners == {"heroes", "overlord"}


@pytest.mark.parametrize("seed", range(3))
def test_random_play_ends_our_quest(seed):
    state, rng = our_quest(deck=5), random.Random(seed)
    while action := PLAY.suggest(state, rng):
        state, answer = PLAY.act(state, action)
        assert "dungeonsaga." not in str(answer.to_data("es"))
    assert state.winner


def test_the_quest_in_the_terminal(cli):
    id = json.loads(cli("dungeonsaga", "quest", "--json").out)["id"]
    for command in (
        ("dungeonsaga", "map", id),
        ("dungeonsaga", "sight", id, "E"),
        ("dungeonsaga", "advice", id, "M"),
        ("game", "show", id),
    ):
        shown = cli(*command).out
        assert ("s1" in shown, "s3" in shown) == (True, False)
    assert "s3" in cli("dungeonsaga", "map", id, "--reveal").out
    assert "is opened" in cli("dungeonsaga", "door", "example", "T", "F3", "--to", "G2").out
    shot = cli("dungeonsaga", "turn", id, "E", "--action", "shoot", "--target", "s1", "--table", "shot_range=2")
    assert "the range is 2" in shot.out
    assert "(cover)" in cli("dungeonsaga", "shot", 4, 2, "--kind", "skeleton", "--cover", "--seed", 1).out
    assert "The Overlord's choice" in cli("game", "do", id, "{do: auto}", "--seed", 1).out


def test_the_quest_at_the_keyboard(cli):
    lines = ["help", "E s2", "6 6 6 6 6", "1 1", "N", "B", "B b12 east", "menc s1 chispa", "1 1 1 1", "1 1"]
    lines += ["T G9", "6 6 6 6", "1 1 1", "undo", "redo", "end", "quit"]
    said = " ".join(cli("dungeonsaga", "play", typed="\n".join(lines) + "\n").out.split())
    opened = said.index("Behind it: Skeleton a1")
    for words in "s2 is destroyed", "casts Chispa", "Attacks", "ends at B12, facing east":
        assert words in said[:opened]
    assert "s3" not in said[:opened]
    assert "The Overlord's choice" in said
    id = said.split()[-1]
    assert "Round 2" in cli("dungeonsaga", "play", "--resume", id, typed="").out
    for command in "show", "log", "report":
        shown = cli("game", command, id).out
        assert ("Skeleton s3" in shown, "Zombie z2" in shown, ">z2<" in shown) == (True, False, False)
