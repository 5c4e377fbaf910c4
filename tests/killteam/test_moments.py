"""Abilities that have a moment in a saved game, from their texts, and what a game must not offer or warn of."""

import tomllib
from fractions import Fraction

import pytest

import arbitro
from arbitro.games.killteam.actions.setup import begin
from arbitro.games.killteam.armies.files import parse_army
from arbitro.inputs.files import example
from tests.armies.writing import ability, catalogue, entry, model, node, only_model, roster, stats
from tests.killteam.test_round import KILL, PISTOL, RIFLE, Game, having

SPLIT = ability(
    "Burst",
    "When a Big Blob is taken out of action, you can set up 2 Small Blobs. "
    "When a Small Blob is taken out of action, you can replace that model with 1 Tiny Blob model.",
)
BLOBS = [stats("Big Blob"), stats("Small Blob", '6" 4+ - 2 3 1 1 7 6+'), stats("Tiny Blob", '6" 4+ - 1 2 1 2 7 6+')]


def written(text):
    sheet = only_model(ability("Gift", text))
    assert sheet.all_unapplied() == []
    return {"abilities": [each.model_dump(mode="json", exclude_defaults=True) for each in sheet.abilities]}


def timely(game, team=0):
    return [each["name"] for each in game.view["teams"][team]["offers"] if each["timely"]]


def test_a_model_splits_twice_and_its_remnants_do_not_count_for_morale():
    [blob] = parse_army(roster(model("Big Blob", *BLOBS[1:], SPLIT)), "a.ros").models
    game = Game(Xan=blob.model_dump(mode="json", include={"abilities", "remnants"}, exclude_defaults=True))
    assert timely(game, 1) == []
    game.shoot("Ana", "Xan", **KILL)
    assert timely(game, 1) == ["Burst"]
    assert game.do("use", name="Burst")["headlines"] == ["Xan splits into Small Blob #1, Small Blob #2"]
    assert (game["Small Blob #1"].datasheet.strength, game["Small Blob #1"].datasheet.weapons) == (2, ())
    for name in "Small Blob #1", "Small Blob #2":
        game.send("shoot", attacker="Bea", target=name, dice=KILL["dice"] | {"save": [1, 1]}, rerolls=False)
        game.do("use", name="Burst", model=name)
    game.send("shoot", attacker="Cris", target="Tiny Blob #1", dice=KILL["dice"] | {"save": [1, 1]}, rerolls=False)
    assert (timely(game, 1), len(game.state.teams[1].models)) == ([], 7)
    game.do("correct", model="Tiny Blob #2", out_of_action=True)
    game.do("morale", team="Blue")
    assert not game.state.teams[1].broken


def test_a_catalogue_lists_what_models_turn_into_once_and_free():
    priced = [
        entry(name, *BLOBS, node("cost", name="pts", typeId="p", value=cost))
        for name, cost in [("Big Blob", 9), ("Big Blob Chief", 12)]
    ]
    listed = [(each.name, each.points) for each in parse_army(catalogue("Ooze", *priced), "a.cat").models]
    assert listed == [("Big Blob", 9), ("Small Blob", None), ("Tiny Blob", None), ("Big Blob Chief", 12)]


@pytest.mark.parametrize(("face", "spent", "points"), [(4, 0, 2), (5, 0, 2), (5, 1, 2), (4, 1, 1)])
def test_a_point_for_one_round_is_spent_first_or_lost(face, spent, points):
    text = "Roll a D6 at the start of each battle round. On a 5+ you gain 1 additional Command Point. "
    game = Game(1, Ana=written(text + "This additional Command Point is lost at the end of the round if not used."))
    game.do("use", name="Gift", dice={"ability": [face]})
    assert (game.points[0], timely(game)) == (1 + (face == 5), [])
    if spent:
        game.do("spend", team="Red")
    game.do("next_round")
    assert (game.points[0], timely(game)) == (points, ["Gift"])


def test_opening_points_are_rolled_once():
    game = Game(Ana=written("At the start of the first battle round you gain D3 Command Points."))
    game.do("use", name="Gift", dice={"ability": [6]})
    assert (game.points[0], timely(game)) == (3, [])


@pytest.mark.parametrize(("face", "following"), [(6, "Red"), (5, "Blue")])
def test_a_model_may_roll_to_shoot_again(face, following):
    text = "After this model has shot in the Shooting phase, roll a D6. On a 6 it can immediately shoot again."
    game = Game(Ana=written(text))
    assert timely(game) == []
    game.shoot("Ana", "Xan")
    game.do("use", name="Gift", dice={"ability": [face]})
    assert (game.next[0], timely(game)) == (following, [])


def test_a_last_attack_and_a_cure_each_take_a_die():
    game = Game(Xan=having("Spite", {"last_attack_on": 4}), Ana=having("Serum", {"mends_on": 4}))
    game.do("correct", model="Ana", flesh_wounds=2)
    game.do("use", name="Serum", dice={"ability": [4]})
    game.shoot("Ana", "Xan", **KILL)
    game.do("use", name="Spite", dice={"ability": [4]})
    assert (game["Ana"].flesh_wounds, game.state.martyr) == (1, "Xan")


def test_a_counter_blow_is_offered_in_a_fight():
    text = (
        "If any hit rolls of 1 or less target this model in the Fight phase, unless this model is shaken, roll a D6. "
        "On a 5+ the model that made the attack suffers 1 mortal wound."
    )
    game = Game(Xan=written(text))
    game.charge("Ana", "Xan")
    assert timely(game, 1) == []
    game.go("fight")
    game.do("use", name="Gift", dice={"strike": [5], "injury": [6]}, rerolls=False)
    assert game["Ana"].out_of_action


def test_nerve_on_the_higher_of_two_dice():
    models = [{"leadership": 3} | having("Dread", {"worse_of_two_nerve": True})]
    answer = arbitro.ask({"ask": "killteam.morale", "mode": "odds", "models": models, "broken": True})
    assert answer["odds"]["models"][0]["shaken"]["true"] == "3/4"


def attack(weapon=RIFLE, attacker=None, target=None, **situation):
    sides = {"attacker": {"skill": 3} | (attacker or {}), "target": {"toughness": 4, "wounds": 1} | (target or {})}
    question = {"ask": "killteam.attack", "mode": "odds", "weapons": [weapon], "situation": situation, **sides}
    return arbitro.ask(question, lang="en")


@pytest.mark.parametrize(("again", "hits"), [({}, Fraction(1, 2)), ({"reroll_hits": "failed"}, Fraction(3, 4))])
def test_one_face_may_miss(again, hits):
    answer = attack(PISTOL | again, target=having("Riddle", {"missed_on": 4}))
    assert Fraction(answer["odds"]["out_of_action"]["true"]) == hits / 4


@pytest.mark.parametrize(
    ("weapon", "overwatch", "named"), [(RIFLE, False, False), (PISTOL, False, True), (PISTOL, True, False)]
)
def test_an_aura_of_one_inch_is_asked_about_only_for_a_pistol(weapon, overwatch, named):
    answer = attack(weapon, having("Glow", {"enemy_toughness": -1, "when": {"within": 1}}), overwatch=overwatch)
    assert any("Glow" in step["text"] for step in answer["steps"]) == named


@pytest.mark.parametrize("far", [True, False])
def test_a_penalty_that_is_ignored_is_mentioned(far):
    steps = [step["text"] for step in attack(RIFLE | {"ignores_long_range": True}, long_range=far)["steps"]]
    assert ("An ability spares it the -1 for long range." in steps) == far


def test_morale_offers_no_second_option_of_the_rounds_choice():
    options = {"chosen": True, "choice": "Hymns", "lasts": "round", "whole_team": True}
    hymns = [
        options | {"name": name, "effects": [effect]}
        for name, effect in [("Calm", {"fearless": True}), ("Might", {"strength": 1})]
    ]
    game = Game(Ana={"abilities": hymns})
    game.do("use", name="Might")
    game.go("morale")
    assert game.view["teams"][0]["models"][0]["switches"] == []
    assert game.notices("morale", team="Red", using="Calm") == ["KT-31"]


def test_a_charges_target_reacts_first_and_its_friends_say_their_reach():
    game = Game(Xan=having("Cover", {"supports_within": 6}))
    game.do("charge", model="Ana", targets="Zoe", distance=5)
    step = game.view["next"]
    assert (step["text"], list(step["models"]), step["supports"]) == (
        "Ana charges: Blue may React",
        ["Zoe", "Xan"],
        {"Xan": 6},
    )


def test_a_headline_names_the_drone():
    dice = {"hit": [6, 1], "wound": [6]}
    answer = Game(Yago={"drone": True, "wounds": 2}).shoot(
        "Ana", "Xan", drones="Yago", dice=dice, choices={"shield": [True]}
    )
    assert answer["headlines"][-1].endswith(": Yago")


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("Each time a CHIEF is hit near a friendly model with this ability, it dodges.", ["Boss"]),
        ("K-9 has a Leadership of 9 near any HANDLERS from your kill team.", []),
    ],
)
def test_an_unapplied_ability_is_no_aura_on_friends_that_it_cannot_be_about(text, warned):
    team = [model("Guard", ability("Odd", text)), model("Boss", node("category", name="Chief")), model("Grunt")]
    assert [each.name for each in parse_army(roster(*team), "a.ros").models if each.auras] == warned


def test_the_example_starts_without_a_notice():
    setup = tomllib.loads(example("killteam", "setup.toml").read_text(encoding="utf-8"))
    assert begin({"teams": setup["teams"]}, None)[1] == []
