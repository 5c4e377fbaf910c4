import random

import pytest

from arbitro import ArbitroError
from arbitro.core.language import in_words
from arbitro.games.dungeonsaga.play import PLAY
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from tests.dungeonsaga.rooms import PROFILES, dungeon, told

FELL = {"attack": [6, 6, 1, 1], "defence": [1, 1]}


class Game:
    def __init__(self, setup):
        self.state = PLAY.start(dungeon(setup) if isinstance(setup, str) else setup, None)

    def do(self, do, **fields):
        self.state, answer = PLAY.act(self.state, {"do": do, "seed": 1, **fields})
        return answer.to_data("en")

    def model(self, mark):
        return PLAY.view(self.state)["board"]["models"][mark]


def example_game():
    setup = read_document(example("dungeonsaga", "setup.toml"))
    return Game({name: value for name, value in setup.items() if name not in ("game", "name")})


def test_the_example_is_legal_and_needs_nothing():
    game = example_game()
    for action in read_documents(example("dungeonsaga", "actions.jsonl")):
        assert "result" in game.do(**action), action
    assert (game.state.round, game.model("B")["wounds"], game.model("s1")["status"]) == (2, 2, "destroyed")


def test_a_model_moves_once_and_then_fights_once_in_its_own_sides_turn():
    game = Game("A> . s< .")
    assert game.do("move", model="s", to="D1")["broken"] == ["DS-11"]
    assert "may fight" in told(game.do("move", model="A", to="B1"))
    assert game.do("move", model="A", facing="north")["broken"] == ["DS-11"]
    assert game.do("fight", model="A", target="s", dice={"attack": [1] * 4})["legal"]
    assert game.do("fight", model="A", target="s")["broken"] == ["DS-11"]
    assert game.do("end_turn")["result"] == {"round": 1, "turn": "overlord"}
    assert game.do("fight", model="s", target="A")["legal"]
    assert game.do("end_turn")["result"] == {"round": 2, "turn": "heroes"}


def test_splitting_a_move_from_its_fight_earns_no_fight():
    game = Game("A> . s>")
    assert "may not fight" in told(game.do("move", model="A", to="B1"))
    assert not game.do("fight", model="A", target="s")["legal"]
    game.do("end_turn")
    game.do("end_turn")
    assert "rear arc" in told(game.do("fight", model="A", target="s"))


def test_an_interrupt_leaves_the_turn_as_it_was_and_another_model_ends_it():
    game = Game("A> . s< / B> . .")
    game.do("move", model="A", to="B1")
    assert game.do("interrupt", model="B", to="B2")["broken"] == ["DS-2"]
    assert game.do("interrupt", model="s", target="A", dice={"attack": [6, 6], "defence": [1] * 4})["legal"]
    assert (game.state.turn, game.state.active, game.model("A")["wounds"]) == ("heroes", "A", 1)
    game.do("move", model="B", facing="north")
    assert game.do("fight", model="A", target="s")["broken"] == ["DS-11"]


def test_bones_are_raised_unless_stood_on():
    game = Game("A> s1< / B> s2%")
    assert game.do("raise", model="s1")["broken"] == ["DS-9"]
    game.do("fight", model="A", target="s1", dice=FELL)
    game.do("move", model="B", to="B2")
    game.do("end_turn")
    assert "Hero B stands on it" in told(game.do("raise", model="s2"))
    assert game.do("raise", model="s1", facing="south")["result"] == {"at": "B1", "facing": "south"}
    assert game.model("s1")["targets"] == ["A", "B"]
    assert game.do("fight", model="s1", target="A")["broken"] == ["DS-11"]


def test_doors_open_one_at_a_time():
    game = Game("A>=! . + / . . .")
    with pytest.raises(ArbitroError, match="which side"):
        game.do("open", at="A1")
    assert game.do("open", at="B2")["broken"] == ["DS-9"]
    game.do("open", at="B1")
    game.do("open", at="C1")
    assert game.state.map.split()[:3] == [".=", ".", "."]


def test_an_action_that_needs_dice_changes_nothing():
    game = Game("A> s<")
    before = game.state
    assert game.do("fight", model="A", target="s", seed=None, dice={"attack": [6] * 4})["needs"]["roll"] == "defence"
    assert game.state == before


def test_corrections_say_what_changed():
    game = Game(dungeon("A> s1< s2% .", A={"wounds": 5}))
    assert game.state.winner == "overlord"
    models = {"A": {"wounds": 3, "facing": "north"}, "T": PROFILES["T"] | {"at": "D1", "facing": "west"}}
    answer = game.do(
        "correct",
        models=models,
        remove=["s2"],
        map=". . # .",
        turn="overlord",
        kinds={"x": [1]},
        readings={"armour": "equal"},
    )
    for words in (
        "Wounds 5 → 3",
        "east → north",
        "s2 is removed",
        "T is placed at D1",
        "redrawn",
        "heroes → Overlord",
        "equal to the armour is kept",
    ):
        assert words in told(answer)
    assert (game.state.winner, game.model("A")["injured"]) == (None, True)
    assert "nothing" in told(game.do("correct"))


def test_a_letter_corrects_all_its_numbered_models():
    game = Game("A> s1< s2<")
    game.do("correct", models={"s2": {"dice": 5}, "s": {"dice": 3, "move": 1}})
    assert [(game.state.models[mark].dice, game.state.models[mark].move) for mark in ("s1", "s2")] == [(3, 1), (5, 1)]


def test_an_actions_odds_come_with_its_path():
    answer = PLAY.odds(Game("A> . s<").state, {"do": "fight", "model": "A", "to": "B1", "target": "s"})
    assert (answer.odds["hits"]["0"], answer.extra["path"]) == ("137/972", ["B1"])


@pytest.mark.parametrize(
    ("correction", "field"),
    [
        ({"models": {"A": {"at": "B1"}}}, "models.A.at"),
        ({"models": {"Q": {"wounds": 1}}}, "models.Q.dice"),
        ({"map": "# ."}, "models.A.at"),
        ({"map": "A> ."}, "map"),
        ({"remove": ["Q"]}, "remove"),
        ({"done": ["Q"]}, "done"),
    ],
)
def test_a_correction_cannot_break_the_board(correction, field):
    with pytest.raises(ArbitroError) as raised:
        Game("A> s<").do("correct", **correction)
    assert raised.value.field == field


@pytest.mark.parametrize("seed", range(4))
def test_random_play_is_legal_and_survives_storing(seed):
    game, rng = example_game(), random.Random(seed)
    for _ in range(120):
        if (action := PLAY.suggest(game.state, rng)) is None:
            break
        assert "result" in game.do(**action), action
        assert PLAY.state.model_validate(game.state.model_dump(mode="json")) == game.state
    assert "dungeonsaga." not in str(in_words([PLAY.sheets(game.state), PLAY.view(game.state)], "es"))


def test_an_action_says_who_did_what_and_how_it_ended():
    game = Game("A> s< . +/. . . ./B> . . .")

    def said(do, **fields):
        answer = game.do(do, **fields)
        return [answer["summary"], *answer.get("headlines", ())]

    assert said("fight", model="A", target="s", dice=FELL) == [
        "Hero A attacks Skeleton s",
        "2 hits: Skeleton s is a pile of bones",
    ]
    assert said("correct", models={"B": {"wounds": 1}}) == ["By hand, for Hero B: Wounds 0 → 1."]
    assert said("open", at="D1") == ["The door at D1 is opened"] * 2
    assert said("move", model="B", to="B3") == ["Hero B moves to B3"]
    assert said("raise", model="s") == ["Skeleton s is raised at B1"]
    assert said("interrupt", model="s", to="D1", dice={"attack": [1] * 4, "defence": [1, 1]}) == [
        "Skeleton s moves to D1",
        "Skeleton s interrupts",
        "Free strike: Skeleton s is unharmed",
    ]
    assert said("end_turn") == ["The heroes end their turn", "Round 1: the Overlord's turn"]
    assert said("fight", model="s", to="B1", target="A", dice={"attack": [6, 1], "defence": [1] * 4}) == [
        "Skeleton s moves to B1 and attacks Hero A",
        "1 hit: Hero A has 1 wound of 5",
    ]


@pytest.mark.parametrize(("hits", "status"), [(0, "standing"), (1, "standing"), (2, "bones"), (4, "destroyed")])
def test_players_may_tell_the_hits_and_no_face_is_invented(hits, status):
    game = Game("A> s<")
    outcome = game.do("fight", model="A", target="s", seed=None)["needs"]["outcomes"][hits]
    assert outcome["text"].startswith(f"{hits} hit")
    dice = {roll: hands[0] for roll, hands in outcome["dice"].items()}
    answer = game.do("fight", model="A", target="s", seed=None, dice=dice)
    assert (answer["result"]["hits"], game.model("s")["status"], answer["fights"]) == (hits, status, [])
    assert "From high to low" not in told(answer)
    assert ("Round 1: only the heroes are left" in answer["headlines"]) == (status == "destroyed")


def test_a_name_and_a_threshold_can_be_cleared():
    game = example_game()
    game.do("correct", clear={"T": ["name", "injured_at"]})
    boss = game.state.models["T"]
    assert (boss.name, boss.injured_at, boss.crippled_at) == (None, None, 4)
    with pytest.raises(ArbitroError) as error:
        game.do("correct", clear={"Z": ["name"]})
    assert error.value.field == "clear"
