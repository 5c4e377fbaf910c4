"""Kill Team as a saved game: the state supplies the modifiers, and keeps what the rules leave."""

import random
import shutil
from xml.etree import ElementTree

import pytest

import arbitro
from arbitro import ArbitroError
from arbitro.games.killteam.play import PLAY
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from arbitro.saves import Saves
from tests.saves.mutation import mutated

BODY = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "leadership": 6}
GUN = {"name": "Gun", "type": "Assault 1", "strength": 4}
ARMS = [GUN, {"name": "Cannon", "type": "Heavy 2", "strength": 8}, {"name": "Axe", "type": "Melee", "strength": "+1"}]
RED = [BODY | {"name": "Ana", "attacks": 2, "wounds": 2, "weapons": ARMS}, BODY | {"name": "Bea"}]
BLUE = [
    BODY | {"name": "Xan", "weapons": [GUN, GUN | {"name": "Plasma", "overheats": "out_of_action"}]},
    BODY | {"name": "Yago"},
    BODY | {"name": "Drone", "drone": True, "count": 2},
]
SHOOT = {"do": "shoot", "attacker": "ana", "target": "xan"}


def setup(points=0, red=RED, blue=BLUE):
    teams = [{"name": "Red", "models": red}, {"name": "Blue", "models": blue}]
    return {"game": "killteam", "teams": [team | {"command_points": points} for team in teams]}


@pytest.fixture
def game():
    return Saves().new(setup())


def model(game, name):
    match = game.position().state
    return match.model(match.seat(name, ""))


def team(game, number):
    return game.position().state.teams[number]


def correct(game, **fields):
    return [step["text"] for step in game.do({"do": "correct", **fields})["steps"]]


def test_the_state_supplies_every_modifier(game):
    correct(game, model="Ana", flesh_wounds=1, team="Red", broken=True, command_points=1)
    correct(game, model="Xan", flesh_wounds=2, team="Blue", command_points=2)
    game.do({"do": "move", "models": "Ana"})
    situation = {"obscured": True, "near_cover": True, "hit_modifier": 2}
    question = {
        "ask": "killteam.attack",
        "mode": "odds",
        "attacker": {"skill": 3, "flesh_wounds": 1, "broken": True, "reroll": True},
        "weapons": [ARMS[1]],
        "target": {"toughness": 4, "wounds": 1, "flesh_wounds": 2, "reroll": True, "drones": 1},
        "situation": situation | {"moved": True},
    }
    action = SHOOT | {"weapons": "cannon", "situation": situation, "drones": "drone #1"}
    assert game.odds(action)["odds"] == arbitro.ask(question)["odds"]
    assert game.do(action)["needs"]["need"] == 5


def test_wounds_and_flesh_wounds_carry_over(game):
    at_ana = {"do": "shoot", "attacker": "Xan", "target": "Ana", "dice": {"hit": [3], "wound": [4], "injury": [3]}}
    seen = []
    for _ in range(3):
        game.do(at_ana)
        seen.append((model(game, "Ana").wounds_left, model(game, "Ana").flesh_wounds))
    assert seen == [(1, 0), (1, 1), (0, 1)]
    assert game.do(at_ana)["broken"] == game.do(SHOOT)["broken"] == ["KT-8"]


def test_a_reroll_costs_a_point_and_comes_once_a_phase():
    game = Saves().new(setup(points=2))
    miss = {"dice": {"hit": [1, 1], "hit_reroll": [1]}}
    assert "result" in game.do(SHOOT | miss | {"rerolls": False})
    assert game.do(SHOOT | miss)["needs"]["choice"] == "reroll"
    game.do({"choices": {"reroll": [False]}})
    assert team(game, 0).command_points == 2
    game.do(SHOOT | miss | {"choices": {"reroll": [True]}})
    assert (team(game, 0).command_points, team(game, 1).command_points) == (1, 2)
    assert "result" in game.do(SHOOT | miss)
    assert game.do({"do": "spend", "team": "red", "reroll": True})["broken"] == ["KT-15"]
    game.do(SHOOT | miss | {"do": "fight", "choices": {"reroll": [True]}})
    assert team(game, 0).command_points == 0
    assert game.do({"do": "spend", "team": "red"})["broken"] == ["KT-15"]


def test_the_models_own_player_pays_for_the_reroll_of_a_fall():
    game = Saves().new(setup(points=1))
    fall = {"do": "mortals", "target": "Bea", "count": 1, "source": "fall", "choices": {"reroll": [True]}}
    game.do(fall | {"dice": {"injury": [6], "injury_reroll": [1]}})
    assert (team(game, 0).command_points, team(game, 1).command_points, model(game, "Bea").flesh_wounds) == (0, 1, 1)
    power = fall | {"source": "psychic", "attacker": "Yago", "dice": {"injury": [1], "injury_reroll": [3]}}
    game.do(power)
    assert (team(game, 1).command_points, model(game, "Bea").out_of_action) == (0, True)
    assert game.position().state.phase == "psychic"


def test_each_drone_keeps_its_own_flesh_wounds(game):
    correct(game, model="Drone #2", flesh_wounds=1)
    dice = {"hit": [6, 6], "wound": [6, 6], "drone_injury": [4, 2]}
    action = SHOOT | {"weapons": "Cannon", "drones": ["Drone #1", "Drone #2"], "choices": {"shield": [True, True]}}
    game.do(action | {"dice": dice})
    assert (model(game, "Drone #1").out_of_action, model(game, "Drone #2").flesh_wounds) == (True, 2)
    game.undo()
    game.do(action | {"dice": dice | {"drone_injury": [4, 3]}})
    assert [each.name for each in team(game, 1).standing] == ["Xan", "Yago"]


def test_attacks_are_split_among_targets(game):
    dice = {"hit": [6, 6], "wound": [6, 6], "injury": [6, 1]}
    weapons = [{"name": "axe", "split": [1, 1]}]
    answer = game.do({"do": "fight", "attacker": "Ana", "targets": ["Xan", "Yago"], "weapons": weapons, "dice": dice})
    assert answer["result"]["targets_out"] == 1
    assert (model(game, "Xan").out_of_action, model(game, "Yago").flesh_wounds) == (True, 1)


def test_each_weapon_aims_at_its_own_target_in_its_own_situation(game):
    targets = ["Xan", {"name": "Yago", "situation": {"obscured": True}}]
    action = {"do": "shoot", "attacker": "Ana", "targets": targets, "weapons": [{"name": "gun", "target": "Yago"}]}
    assert game.do(action)["needs"]["need"] == 4


def test_plasma_takes_its_bearer_out(game):
    game.do({"do": "overwatch", "attacker": "Xan", "target": "Ana", "weapons": 1, "dice": {"hit": [1]}})
    assert model(game, "Xan").out_of_action


def test_overwatch_needs_a_six_and_an_unarmed_model_still_fights(game):
    assert game.do(SHOOT | {"do": "overwatch"})["needs"]["need"] == 6
    game.cancel()
    assert game.do({"do": "fight", "attacker": "Bea", "target": "Xan", "dice": {"hit": [3]}})["needs"]["need"] == 4


@pytest.mark.parametrize(
    ("before", "action", "rule"),
    [
        ({"model": "Ana", "shaken": True}, SHOOT, "KT-18"),
        ({"model": "Ana", "shaken": True}, {"do": "move", "models": ["Bea", "Ana"]}, "KT-18"),
        ({"model": "Ana", "advanced": True}, SHOOT | {"weapons": "Cannon"}, "KT-2"),
        ({"model": "Ana", "datasheet": {"skill": None}}, SHOOT, "KT-2"),
        ({"phase": "fight"}, SHOOT, "KT-12"),
        ({"model": "Drone #1", "out_of_action": True}, SHOOT | {"drones": "Drone #1"}, "KT-8"),
        ({}, SHOOT | {"target": "Bea"}, "KT-12"),
        ({}, SHOOT | {"attacker": "Bea"}, "KT-12"),
        ({}, SHOOT | {"weapons": "Axe"}, "KT-12"),
        ({}, SHOOT | {"weapons": ["Gun", "Gun"]}, "KT-12"),
        ({}, SHOOT | {"do": "fight", "weapons": "Gun"}, "KT-13"),
        ({}, SHOOT | {"do": "fight", "weapons": {"name": "Axe", "attacks": 3}}, "KT-13"),
        ({}, SHOOT | {"drones": "Yago"}, "KT-17"),
        ({"team": "Red", "morale_tested": True}, {"do": "morale", "team": "Red"}, "KT-18"),
        ({"model": "Bea", "flesh_wounds": 1}, {"do": "next_round"}, "KT-18"),
    ],
)
def test_what_is_refused(game, before, action, rule):
    correct(game, **before)
    position = game.position()
    assert game.do(action)["broken"] == [rule]
    assert game.position() == position


@pytest.mark.parametrize(
    ("action", "field"),
    [
        (SHOOT | {"attacker": "Nobody"}, "attacker"),
        (SHOOT | {"target": "Drone"}, "target"),
        (SHOOT | {"targets": ["Yago"]}, "target"),
        (SHOOT | {"weapons": "Bow"}, "weapons.0"),
        (SHOOT | {"weapons": {"name": "Gun", "target": "Yago"}}, "weapons.0.target"),
        (SHOOT | {"target": "Drone #1", "drones": "Drone #1"}, "targets"),
        ({"do": "mortals", "target": "Xan", "count": 1, "source": "psychic"}, "attacker"),
        ({"do": "morale", "team": "Red", "near": {"Ana": "Yago"}}, "near"),
        ({"do": "correct", "flesh_wounds": 1}, "model"),
        ({"do": "correct", "broken": True}, "team"),
        ({"do": "correct", "model": "Bea", "wounds_left": 2}, "wounds_left"),
        ({"do": "correct", "model": "Bea", "wounds_left": 1, "out_of_action": True}, "wounds_left"),
        ({"do": "correct", "model": "Bea", "name": "ANA"}, "name"),
        ({"do": "correct", "model": "Bea", "datasheet": {"toughness": 0}}, "datasheet.toughness"),
    ],
)
def test_an_error_names_its_field(game, action, field):
    with pytest.raises(ArbitroError) as error:
        game.do(action)
    assert error.value.field == field


def test_a_tactic_can_act_out_of_phase(game):
    game.do({"do": "next_phase", "to": "fight"})
    assert game.do(SHOOT | {"out_of_phase": True, "seed": 1})["legal"]
    assert game.position().state.phase == "fight"


def test_a_new_round_clears_marks_and_pays_income(game):
    correct(game, team="Blue", income=2)
    game.do({"do": "move", "models": ["Ana"], "advance": True})
    phases = [game.do({"do": "next_phase"}) and game.position().state.phase for _ in range(5)]
    assert phases == ["psychic", "shooting", "fight", "morale", "initiative"]
    assert (game.position().state.round, team(game, 0).command_points, team(game, 1).command_points) == (2, 1, 2)
    assert (model(game, "Ana").moved, model(game, "Ana").advanced) == (False, False)


def test_morale_breaks_a_team_and_shakes_its_models(game):
    correct(game, model="Xan", flesh_wounds=1)
    correct(game, model="Drone #1", out_of_action=True)
    correct(game, model="Drone #2", shaken=True)
    action = {"do": "morale", "team": "Blue", "order": "Yago", "near": {"Xan": "Drone #2"}, "fearless": "Drone #2"}
    assert game.odds(action)["odds"]["team_broken"]["true"] == "7/12"
    # Yago has +1 for the lost drone; then Xan has +1 for Yago too, and -1 for the drone beside him.
    answer = game.do(action | {"dice": {"break": [3, 4], "nerve": [6, 5]}})
    assert answer["models"][0] == "Yago"
    assert (team(game, 1).broken, [each.name for each in team(game, 1).models if each.shaken]) == (True, ["Yago"])


def test_a_morale_phase_without_dice_runs_by_itself(game):
    correct(game, model="Yago", shaken=True)
    assert game.show()["view"]["teams"][1]["morale_due"]
    assert game.do({"do": "next_round"})["legal"]
    assert not model(game, "Yago").shaken


def test_a_whole_broken_team_can_be_rolled_for_with_its_reroll():
    game = Saves().new(setup(points=1, red=[BODY | {"name": "Boy", "count": 20, "leadership": 5}]))
    correct(game, team="Red", broken=True)
    answer = game.do({"do": "morale", "team": "Red", "seed": 2})
    assert 0 < answer["result"]["shaken_models"] == sum(each.shaken for each in team(game, 0).models)
    assert team(game, 0).command_points == 0


def test_corrections_say_what_changed(game):
    assert correct(game, model="Ana", wounds_left=1, round=3) == [
        "By hand, the game: round, from 1 to 3.",
        "By hand, Ana: wounds left, from 2 to 1.",
    ]
    assert "T 5 W 4" in correct(game, model="Ana", datasheet={"Toughness": 5, "wounds": 4})[-1]
    assert model(game, "Ana").wounds_left == 3
    correct(game, readings={"shield": "after_save"})
    correct(game, readings={"order": "damage_first"}, team="Red", add=BODY | {"name": "Cris"}, name="Rojo")
    correct(game, model="Bea", remove=True)
    state = game.show()["state"]
    assert state["readings"] == {"order": "damage_first", "shield": "after_save", "lost_shots": "rolled"}
    assert (state["teams"][0]["name"], [each["name"] for each in state["teams"][0]["models"]]) == (
        "Rojo",
        ["Ana", "Cris"],
    )


def test_teams_come_from_rosters_and_the_game_then_needs_no_file(tmp_path):
    shutil.copy(example("killteam", "red.ros"), tmp_path / "mine.ros")
    fields = {"game": "killteam", "teams": [{"roster": "mine.ros"}, {"roster": "example-red"}]}
    with pytest.raises(ArbitroError) as error:
        Saves().new(fields)
    assert error.value.field == "teams.0.roster"
    game = Saves().new(fields, folder=tmp_path)
    (tmp_path / "mine.ros").unlink()
    mine, twin = game.position().state.teams
    assert [each.datasheet for each in mine.models] == [each.datasheet for each in twin.models]
    assert mine.name != twin.name
    rng = random.Random(1)
    for seed in range(15):
        assert game.do(PLAY.suggest(game.position().state, rng) | {"seed": seed})["legal"]
    picked = {"roster": "example-red", "models": [mine.models[0].datasheet.name] * 2}
    assert len(team(Saves().new(fields | {"teams": [picked, picked]}), 1).models) == 2


@pytest.mark.parametrize(
    ("red", "field"),
    [
        ([], "teams.0.models"),
        (["Boss"], "teams.0.models.0"),
        ([BODY | {"name": "A", "count": 200}] * 2, "teams.0.models"),
        ([BODY | {"name": "A", "count": 200, "weapons": [GUN] * 500}], "teams"),
    ],
)
def test_a_team_that_cannot_play_is_refused(red, field):
    with pytest.raises(ArbitroError) as error:
        Saves().new(setup(red=red))
    assert error.value.field == field


def test_names_stay_text_in_the_picture():
    game = Saves().new(setup(red=[BODY | {"name": "<script>&", "wounds": 12}]))
    texts = [each.text for each in ElementTree.fromstring(game.picture(lang="es")).iter()]
    assert {"<script>&", "● 12/12", "Ronda 1, fase de iniciativa"} <= set(texts)


def test_random_games_come_to_an_end():
    first = Saves().new(setup(points=1)).position().state
    for seed in range(5):
        rng, state = random.Random(seed), first
        for _ in range(3000):
            if not (action := PLAY.suggest(state, rng)):
                break
            state, answer = PLAY.act(state, action | {"seed": rng.randrange(1000)})
            assert answer.legal, action
        assert state.over


def test_any_setup_or_action_gets_an_answer_or_an_error():
    rng, fields = random.Random(2), read_document(example("killteam", "setup.toml"))
    del fields["game"], fields["name"]
    state, outcomes = PLAY.start(fields, None), set()
    jobs = [(lambda data: PLAY.start(data, None), fields)] * 100
    extra = [
        {"do": "correct", "model": "Teo", "team": "Aurora", "datasheet": {"wounds": 2}, "add": RED[0], "name": "Z"}
    ]
    for action in read_documents(example("killteam", "actions.jsonl")) + extra:
        jobs += [(lambda data, state=state: (PLAY.odds(state, data), PLAY.act(state, data)), action)] * 30
        state = PLAY.act(state, action)[0]
    for job, data in jobs:
        try:
            job(mutated(data, rng))
            outcomes.add("answer")
        except ArbitroError:
            outcomes.add("error")
    assert outcomes == {"answer", "error"}
