"""A whole turn with no map: what is due, what is asked, and what the game keeps."""

import random
import re

import pytest

import arbitro
from arbitro import ArbitroError
from arbitro.games.whfb.play import PLAY
from tests.whfb.battles import FAIL, MEN, PASS, Game, alone, battle, in_combat, unit, wounds
from tests.whfb.samples import said

ARMIES = {"last_turn": 3, "armies": [{"roster": "example-wardens"}, {"roster": "example-raiders"}]}


def charged(*units, response="hold", **fields):
    """The first has declared a charge at the second, which has responded."""
    game = battle(*units)
    game.play("charge", unit=units[0]["name"], target=units[1]["name"], **fields)
    game.play("respond", unit=units[1]["name"], response=response)
    return game


def test_the_guide_leads_through_a_turn_and_passes_over_steps_with_nothing_to_do():
    game, phases = battle(unit("A", "Blue", missile="bow"), unit("B", "Red")), []
    while game.state.playing == "Blue":
        phases.append(game.state.phase)
        game.play(game.guide["onward"]["action"]["do"])
    assert phases == ["charges", "moves", "magic", "shooting", "combat"]
    assert (game.state.phase, game.offered) == ("charges", [("charge", "B")])


def test_nothing_is_measured_until_every_charge_has_its_response():
    game = battle(unit("A", "Blue"), unit("A2", "Blue"), unit("B", "Red"), unit("C", "Red"))
    assert [each["value"] for each in game.do("charge", unit="A")["needs"]["options"]] == ["B", "C"]
    game.play("charge", unit="A", choices={"target": ["B"]})
    game.play("charge", unit="A2", target="C")
    assert (game.state.phase, game.offered) == ("responses", [("respond", "B")] * 2)
    game.play("respond", unit="B", response="hold")
    assert game.do("move_charger", unit="A")["broken"] == ["WH-13"]
    game.play("respond", unit="C", response="hold")
    assert game.do("move_charger", unit="A")["needs"]["choice"] == "reach"
    assert game.do("move_charger", unit="A", choices={"reach": ["reaches"]})["needs"]["choice"] == "side"
    assert "A came first" in said(game.play("move_charger", unit="A2", distance=8.01))
    assert game.play("move_charger", unit="A", distance=8, side="rear")["result"]["outcome"] == "engaged"
    assert (game.engaged, game["A"].charged, game["A2"].may_shoot) == ([("A", "B", "rear")], True, False)
    assert [game.do(*each[:1], unit=each[1])["broken"] for each in (("move", "A"), ("shoot", "A2"))] == [
        ["WH-11"],
        ["WH-15"],
    ]


@pytest.mark.parametrize(
    ("fields", "offered"),
    [
        ({}, ["hold", "flee"]),
        ({"missile": "bow"}, ["hold", "shoot", "flee"]),
        ({"missile": "bow", "frenzy": True}, ["hold", "shoot"]),
        ({"frenzy": True, "frenzy_lost": True}, ["hold", "flee"]),
        *(({rule: True}, [None]) for rule in ("undead", "unbreakable", "immune_to_psychology", "fleeing")),
    ],
)
def test_only_a_unit_with_a_choice_is_asked_for_its_response(fields, offered):
    game = battle(unit("A", "Blue", fear=True), unit("B", "Red", **fields))
    game.play("charge", unit="A", target="B")
    assert [offer["action"].get("response") for offer in game.guide["offers"]] == offered


def test_standing_and_shooting_needs_more_than_the_chargers_movement_and_can_panic_it():
    units = unit("A", "Blue", models=8), unit("B", "Red", missile="bow")
    assert "cannot stand and shoot" in said(
        charged(*units, response="shoot").play("move_charger", unit="A", distance=4, side="front")
    )
    game = charged(*units, response="shoot")
    dice = {"hit": [5, 5, 4, 4, 4], "wound": [4, 4], "test": FAIL, "flee": [3, 3]}
    answer = game.play("move_charger", unit="A", distance=4.5, dice=dice, choices={"range": ["short"]})
    assert (answer["result"]["outcome"], game["A"].models, game["A"].fleeing) == ("stopped", 6, True)
    assert (game.engaged, game.state.charges) == ([], ())


@pytest.mark.parametrize(("roll", "caught"), [([1, 2], True), ([2, 2], False)])
def test_a_unit_that_flees_is_destroyed_if_the_charge_still_reaches(roll, caught):
    game = charged(unit("A", "Blue"), unit("B", "Red"), unit("C", "Red"), response="flee", distance=5)
    game.play("move_charger", unit="A", dice={"flee": roll}, choices={"redirect": ["-"]})
    assert (game["B"].models == 0, game.due) == (caught, [("C", "caught_friend")] * caught)


def test_a_charge_is_redirected_once():
    game = charged(unit("A", "Blue"), unit("B", "Red"), unit("C", "Red"), unit("D", "Red"), response="flee")
    fled = {"dice": {"flee": FAIL}, "choices": {"caught": [False], "redirect": ["C"]}}
    assert game.play("move_charger", unit="A", **fled)["result"]["outcome"] == "redirected"
    game.play("respond", unit="C", response="flee")
    assert game.play("move_charger", unit="A", **fled)["result"]["outcome"] == "failed"


def test_a_unit_flees_once_from_two_chargers():
    game = battle(unit("A", "Blue"), unit("A2", "Blue", move=8), unit("B", "Red"))
    for name in ("A", "A2"):
        game.play("charge", unit=name, target="B", distance=6)
    game.play("respond", unit="B", response="flee")
    assert game.play("move_charger", unit="A", dice={"flee": [4, 4]})["result"]["outcome"] == "failed"
    assert game.play("move_charger", unit="A2")["result"]["outcome"] == "caught"


def test_a_unit_that_fears_its_target_stays_put_and_one_that_is_terrified_runs():
    game = battle(unit("A", "Blue"), unit("A2", "Blue"), unit("B", "Red", fear=True), unit("C", "Red", terror=True))
    assert not game.play("charge", unit="A", target="B", dice={"test": FAIL})["result"]["declared"]
    game.play("charge", unit="A2", target="C", dice={"test": FAIL, "flee": PASS})
    assert [(each.moved, each.fleeing, each.terror_tested) for each in (game["A"], game["A2"])] == [
        (True, False, False),
        (False, True, True),
    ]
    assert (game.state.charges, game.do("shoot", unit="A")["legal"]) == ((), False)


@pytest.mark.parametrize(("models", "flees"), [(20, False), (19, True)])
def test_a_unit_that_fails_its_fear_test_flees_only_if_it_is_weaker(models, flees):
    game = charged(unit("A", "Blue", fear=True), unit("B", "Red", models=models))
    game.play("move_charger", unit="A", distance=7, side="front", dice={"test": FAIL, "flee": FAIL})
    assert (game["B"].fleeing, game["B"].afraid) == (flees, not flees)


def test_nobody_tests_for_fear_of_a_charge_that_falls_short():
    game = charged(unit("A", "Blue", fear=True), unit("B", "Red"))
    assert game.play("move_charger", unit="A", distance=9)["result"] == {"outcome": "failed"}


@pytest.mark.parametrize(("models", "side", "tests"), [(5, "flank", True), (4, "rear", False), (20, "front", False)])
def test_an_engaged_unit_panics_when_charged_from_the_side_in_strength(models, side, tests):
    flankers = unit("F", "Blue", models=models, frontage=2)
    game = in_combat(unit("A", "Blue"), unit("B", "Red"), flankers, phase="charges")
    game.play("charge", unit="F", target="B")
    assert ("needs" in game.do("move_charger", unit="F", distance=3, side=side)) == tests


def test_charges_from_two_sides_at_once_cause_no_panic():
    game = battle(unit("A", "Blue"), unit("F", "Blue"), unit("B", "Red"))
    for name, side in (("A", "front"), ("F", "flank")):
        game.play("charge", unit=name, target="B", side=side, distance=3)
    game.play("respond", unit="B", response="hold")
    for name in "AF":
        game.play("move_charger", unit=name)
    assert game.engaged == [("A", "B", "front"), ("F", "B", "flank")]


def test_the_start_of_a_turn_says_which_tests_may_be_due():
    units = [
        unit("Run", "Blue", fleeing=True, models=10),
        unit("Few", "Blue", models=9),
        unit("Many", "Blue", models=10),
    ]
    units += [unit("Trolls", "Blue", stupidity=True, terror=True), unit("Bones", "Blue", undead=True, models=5)]
    game = battle(*units, alone("Dragon", "Red", terror=True))
    assert sorted(game.due) == [
        ("Few", "fleeing_friends"),
        ("Few", "terrible_neighbour"),
        ("Many", "terrible_neighbour"),
        ("Trolls", "stupidity"),
    ]
    game.play("test", unit="Trolls", dice={"test": FAIL})
    assert 'within 4" (Run)' in game.guide["text"]
    game.play("skip")
    game.play("test", unit="Many", dice={"test": PASS})
    game.play("skip")
    assert (game.state.phase, game["Trolls"].stupid) == ("charges", True)
    game.play("end_turn")
    game.play("end_turn")
    assert ("Many", "terrible_neighbour") not in game.due


def test_a_unit_rallies_from_the_turn_after_it_fled_and_then_only_reforms():
    game = battle(unit("A", "Blue", musician=True, missile="bow"), unit("B", "Red"))
    game.play("test", unit="A", test="panic", dice={"test": FAIL, "flee": PASS})
    assert game.do("rally", unit="A")["broken"] == ["WH-18"]
    game.play("end_turn")
    game.play("end_turn")
    assert (game.state.phase, game.offered) == ("rally", [("rally", "A")])
    assert game.play("rally", unit="A", dice={"test": [4, 4]})["result"]["passed"]
    assert [game.do(do, unit="A")["broken"] for do in ("move", "shoot")] == [["WH-18"]] * 2
    game.play("move", unit="A", orders="reform frontage 10")
    assert (game["A"].frontage, game["A"].at, game["A"].may_shoot) == (10, None, False)


@pytest.mark.parametrize(("lost", "offered"), [(15, "rally"), (16, "flee")])
def test_under_a_quarter_of_a_unit_cannot_rally(lost, offered):
    game = battle(unit("A", "Blue", models=20 - lost, frontage=4, casualties=lost, fleeing=True), unit("B", "Red"))
    assert game.offered == [(offered, "A")]


def test_a_unit_that_does_not_rally_flees_on_until_it_leaves_the_table():
    game = battle(unit("A", "Blue", fleeing=True), unit("B", "Red"))
    game.play("rally", unit="A", dice={"test": FAIL})
    assert game.do("flee", unit="A", dice={"flee": [2, 3]})["needs"]["choice"] == "off_table"
    game.play("flee", unit="A", dice={"flee": [2, 3]}, choices={"off_table": [True]})
    assert (game["A"].models, game.due) == (0, [])


@pytest.mark.parametrize("fast", [True, False])
def test_fast_cavalry_that_chose_to_flee_may_move_once_rallied(fast):
    game = charged(unit("A", "Blue"), unit("B", "Red", fast_cavalry=fast), response="flee", distance=8)
    game.play("move_charger", unit="A", dice={"flee": PASS})
    game.play("end_turn")
    game.play("rally", unit="B", dice={"test": PASS})
    assert game.do("move", unit="B")["legal"] == fast


def test_a_test_asks_after_the_general_only_when_that_could_help():
    game = battle(
        unit("A", "Blue"), unit("Elite", "Blue", leadership=9), alone("Lord", "Blue", general=True, leadership=9)
    )
    assert game.do("test", unit="Elite", test="panic")["needs"]["roll"] == "test"
    assert game.do("test", unit="A", test="panic")["needs"]["choice"] == "general"
    assert game.play("test", unit="A", test="panic", choices={"general": [True]}, dice={"test": [4, 5]})["result"][
        "passed"
    ]


def test_shooting_asks_the_range_and_the_cover_and_counts_the_move():
    game = battle(unit("A", "Blue", missile="bow"), unit("X", "Blue", missile="crossbow"), unit("B", "Red"))
    for name in "AX":
        game.play("move", unit=name)
    measured = {"target": "B", "choices": {"range": ["long"], "cover": ["none"]}}
    needs = game.do("shoot", unit="A", **measured)["needs"]
    assert (needs["roll"], needs["count"], needs["need"]) == ("hit", 5, 6)
    assert game.do("shoot", unit="X", **measured)["broken"] == ["WH-19"]
    assert game.do("shoot", unit="A", target="B", choices={"range": ["out"]})["broken"] == ["WH-19"]


def test_nobody_shoots_into_or_out_of_a_combat():
    game = in_combat(
        unit("A", "Blue", missile="bow"), unit("B", "Red"), unit("C", "Blue", missile="bow"), unit("D", "Red")
    )
    assert [game.do("shoot", unit=name, target=at)["broken"] for name, at in ("AD", "CB")] == [["WH-19"]] * 2


def test_a_quarter_lost_in_one_phase_is_one_panic_test_as_the_phase_ends():
    game = battle(unit("A", "Blue", missile="bow"), unit("A2", "Blue", missile="bow"), unit("B", "Red"))
    game.play("magic", target="B", wounds=4)
    volley = {"target": "B", "situation": {"distance": 5, "cover": "none"}}
    answer = game.play("shoot", unit="A", dice={"hit": [6] * 5, "wound": [6, 6, 6, 1, 1]}, **volley)
    assert (answer["result"]["panic_test"], game.due) == (False, [])
    game.play("casualties", unit="B", count=1)
    assert (game.due, game.offered) == ([("B", "losses")], [("shoot", "A2")])
    game.play("shoot", unit="A2", dice={"hit": [6] * 5, "wound": [6] * 5}, **volley)
    assert (game.due, game.offered) == ([("B", "losses")], [("test", "B")])


@pytest.mark.parametrize(("each", "alarming"), [(4, False), (5, True)])
def test_a_single_model_is_mourned_only_with_five_wounds(each, alarming):
    game = battle(unit("A", "Blue"), alone("Beast", "Red", wounds=each), unit("B", "Red"))
    game.play("magic", spell="Fireball", target="Beast", wounds=each - 1)
    assert (game["Beast"].models, game["Beast"].wounds_lost) == (1, each - 1)
    game.play("magic", target="Beast", wounds=9)
    assert game.due == [("B", "fallen_friend")] * alarming


def test_a_round_has_the_odds_of_the_same_question():
    a, b = (
        unit("A", "Blue", weapon="halberd", champion=True, charged=True),
        unit("B", "Red", standard=True, shield=True),
    )
    game = in_combat(a, b, side="flank")
    odds = PLAY.odds(game.state, {"do": "fight", "unit": "B"}).odds
    troops = {name: {k: v for k, v in each.items() if k != "side"} for name, each in (("a", a), ("b", b))}
    asked = arbitro.ask({"ask": "whfb.fight", "mode": "odds", "units": "in", "side": "flank", **troops})["odds"]
    assert (odds["winner"]["Blue"], odds["units"][1]["casualties"]) == (asked["winner"]["a"], asked["b_casualties"])


def test_a_round_leaves_its_marks_for_the_next():
    ogres = unit("B", "Red", models=4, frontage=4, wounds=3, size="ogre", frenzy=True)
    game = in_combat(unit("A", "Blue", weapons=["halberd"], charged=True), ogres)
    assert game.do("fight", unit="A")["needs"]["choice"] == "weapon"
    game.play("fight", unit="A", stances=wounds(A=4, B=4), choices={"weapon": ["halberd"]}, dice={"break": PASS})
    assert (game["A"].weapon, game["A"].won_last, game["A"].charged, game["A"].models) == ("halberd", True, False, 16)
    assert (game["B"].models, game["B"].wounds_lost, game["B"].frenzy_lost) == (3, 1, True)
    assert game.guide["onward"]["action"] == {"do": "end_turn"}
    game.play("next_phase")
    game.play("next_phase", to="combat")
    assert game.do("fight", unit="B", stances=[{"unit": "A", "weapon": "hand"}])["broken"] == ["WH-25"]
    assert game.do("fight", unit="B")["needs"]["roll"] == "hit"


def test_a_broken_unit_loses_its_standard_and_frightens_its_friends():
    game = in_combat(
        unit("A", "Blue"), unit("B", "Red", standard=True), unit("C", "Red"), unit("D", "Red", undead=True)
    )
    dice = {"break": FAIL, "flee": [3, 4], "pursue": [3, 3]}
    answer = game.play("fight", unit="A", stances=wounds(A=0, B=3), dice=dice, choices={"pursuit": ["pursue"]})
    assert [(each["name"], each["outcome"]) for each in answer["result"]["units"]] == [("A", "wins"), ("B", "escapes")]
    assert (game["B"].fleeing, game["B"].standard, game.engaged) == (True, False, [])
    assert [offer["text"] for offer in game.guide["offers"]] == ["C", "D"]
    game.play("engage", unit="A", target="D", side="flank")
    assert game.due == [("C", "broken_friend")]
    game.play("test", unit="C", dice={"test": PASS})
    assert game.guide["onward"]["action"] == {"do": "end_turn"}
    game.play("end_turn")
    assert (game.engaged, game["A"].charged, game["A"].has_fought) == ([("A", "D", "flank")], True, False)


def test_the_general_and_the_battle_standard_help_only_if_they_are_near():
    leaders = alone("Lord", "Red", general=True, leadership=9), alone("Flag", "Red", bears_battle_standard=True)
    game = in_combat(unit("A", "Blue"), unit("B", "Red"), *leaders)
    asked = {"unit": "A", "stances": wounds(A=0, B=1)}
    assert game.do("fight", **asked)["needs"]["choice"] == "general"
    near = {"general": [True], "battle_standard": [True]}
    game.play("fight", **asked, choices=near, dice={"break": FAIL, "break_reroll": [3, 4]})
    assert not game["B"].fleeing


def test_several_units_fight_one_combat_and_count_their_models_where_they_share_a_side():
    engagements = [{"unit": name, "enemy": "B"} for name in ("A", "A2")] + [{"unit": "D", "enemy": "C"}]
    units = unit("A", "Blue"), unit("B", "Red"), unit("A2", "Blue"), unit("C", "Blue"), unit("D", "Red")
    game = in_combat(*units, engagements=engagements)
    assert [offer["text"] for offer in game.guide["offers"]] == ["A, A2 against B", "C against D"]
    answer = game.do("fight", unit="A2", choices={"fighting": [3, 1, 4, 2]}, dice={"first": [1], "hit": [1] * 10})
    assert sorted(re.findall(r"(\w+) \(Initiative 3\): (\d) attacks? \w+ (\w+)", said(answer))) == [
        ("A", "3", "B"),
        ("A2", "4", "B"),
        ("B", "1", "A"),
        ("B", "2", "A2"),
    ]
    game.play("fight", unit="A2", choices={"fighting": [3, 3, 4, 2]}, stances=wounds(B=1), dice={"break": PASS})
    assert game.offered == [("fight", "C")]
    game.play("end_turn")
    game.play("next_phase", to="combat")
    game.play("skip", unit="D")
    assert game.offered == [("fight", "A")]


def test_a_challenge_goes_on_until_one_of_the_two_falls():
    hero = {
        "name": "Hal",
        "wounds": 2,
        "weapon_skill": 5,
        "strength": 4,
        "toughness": 4,
        "initiative": 5,
        "leadership": 8,
    }
    game = in_combat(unit("A", "Blue", heroes=[hero]), unit("B", "Red", champion=True))
    assert [each["text"] for each in game.do("fight", unit="A")["needs"]["options"]] == ["Nobody", "Hal"]
    stances = [{"unit": "A", "challenger": "hal", "suffered": {"Hal": 1}}, {"unit": "B", "challenger": "champion"}]
    game.play("fight", unit="A", stances=stances, dice={"break": PASS})
    assert (game["A"].challenger, game["A"].heroes[0].wounds_lost) == ("Hal", 1)
    game.play("end_turn")
    answer = game.play("fight", unit="A", stances=[{"unit": "B", "suffered": {"champion": 3}}], dice={"break": PASS})
    assert "overkill" in said(answer)
    assert (game["A"].challenger, game["B"].champion, game["B"].command) == (None, None, 0)


def test_a_character_joins_a_unit_and_leaves_it_with_its_wounds():
    game = battle(alone("Lord", "Blue", general=True, leadership=9, wounds_lost=1), unit("A", "Blue"), unit("B", "Red"))
    assert (
        game.do("join", unit="A", host="Lord")["broken"]
        == game.do("join", unit="Lord", host="B")["broken"]
        == ["WH-31"]
    )
    game.play("join", unit="Lord", host="A")
    assert (game["A"].models, game["A"].characters, game["A"].leads_with, len(game.state.table.units)) == (21, 1, 9, 2)
    game.play("leave", unit="A", hero="lord")
    assert (game["A"].models, game["A"].casualties, game["Lord"].wounds_lost, game["Lord"].general) == (20, 0, 1, True)


def test_the_order_of_the_turn_warns_and_lets_players_go_ahead():
    game = battle(unit("A", "Blue"), unit("A2", "Blue"), unit("A3", "Blue"), unit("B", "Red", undead=True, models=5))
    game.play("shoot", unit="A")
    assert "earlier step" in said(game.play("move", unit="A2"))
    game.play("charge", unit="A3", target="B", dice={"test": PASS})
    assert (game.state.phase, game.offered) == ("shooting", [("move_charger", "A3")])
    assert "Passed over: the charge of A3." in game.play("end_turn")["headlines"]
    assert game.state.charges == ()


def test_a_unit_with_no_profile_is_asked_for_its_tests_and_named_in_a_fight():
    bare = [{"name": name, "side": name, "models": 10, "frontage": 5, "move": 4} for name in "AB"]
    game = in_combat(*bare)
    with pytest.raises(ArbitroError, match=r"\bA\b"):
        game.do("fight", unit="A")
    assert game.do("test", unit="A", test="panic")["needs"]["choice"] == "passed"


def test_corrections_reach_all_that_is_under_way():
    game = in_combat(unit("A", "Blue", heroes=[{"name": "Hal", "wounds": 2}]), unit("B", "Red"), unit("C", "Red"))
    change = {"name": "Guard", "heroes": [{"name": "Hal", "wounds": 2, "wounds_lost": 1}], "weapon": "great"}
    told = said(game.play("correct", unit="A", set=change, phase="shooting"))
    assert "Hal, by hand. Wounds carried: from 0 to 1." in told
    assert "from Close combat to Shooting" in told
    assert game.engaged == [("Guard", "B", "front")]
    told = said(game.play("correct", engagements=[{"unit": "c", "enemy": "guard", "side": "rear"}]))
    assert "Added by hand: C in contact with the rear of Guard." in told
    game.play("correct", unit="C", set={"fleeing": True})
    assert game.engaged == []


def test_every_field_of_a_unit_has_words_for_its_correction():
    game = battle(unit("A", "Blue", mount={}, champion={}, modifiers={}, heroes=[{"name": "Hal"}]), unit("B", "Red"))

    def flipped(form):
        return {field: not value for field, value in form if isinstance(value, bool)}

    before = game["A"]
    numbers = dict.fromkeys(("wounds", "unit_strength", "save", "ward", "general_leadership", "impact_strength"), 3)
    words = {"size": "ogre", "armour": "heavy", "missile": "bow", "weapons": ["great"], "unapplied": ["Ring"]}
    parts = {
        "mount": {"poison": True},
        "champion": {"attacks": 3},
        "heroes": [flipped(before.heroes[0]) | {"name": "Hal"}],
    }
    parts |= {
        "modifiers": dict.fromkeys(dict(before.modifiers), 1),
        "bears_on": {"Ring": ["combat"]},
        "phase_losses": 2,
    }
    assert len(game.play("correct", unit="A", set=flipped(before) | numbers | words | parts)["steps"]) > 70


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"table": {"units": [unit("A", "Blue", at=[9, 9]), unit("B", "Red")]}}, "table.units.1.at"),
        ({"engagements": [{"unit": "A", "enemy": "Z"}]}, "engagements.0.enemy"),
        ({"charges": [{"unit": "A", "target": "A"}]}, "charges.0.target"),
        ({"armies": [{"roster": "mine.ros"}]}, "armies.0.roster"),
        ({"phase": "lunch"}, "phase"),
    ],
)
def test_a_bad_setup_names_the_field(setup, field):
    with pytest.raises(ArbitroError) as raised:
        Game({"table": {"units": [unit("A", "Blue"), unit("B", "Red")]}} | setup)
    assert raised.value.field == field


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_between_two_rosters_reaches_its_end(seed):
    game, rng = Game(ARMIES), random.Random(seed)
    while action := PLAY.suggest(game.state, rng):
        game.play(action.pop("do"), **action)
        assert game.state.tidied() == game.state
    assert (game.state.over, game.state.turn) == (True, 3)


def test_crossbows_that_have_moved_are_not_offered_or_asked_anything():
    bows = [unit(missile, "Blue", missile=missile) for missile in ("crossbow", "long_bow")]
    game = battle(*bows, unit("Orcs", "Red"))
    for each in bows:
        game.play("move", unit=each["name"])
    game.play("next_phase", to="shooting")
    assert game.offered == [("shoot", "long_bow")]
    assert game.do("shoot", unit="crossbow", aim=True)["legal"] is False


def test_a_bolt_asks_for_the_side_that_it_strikes():
    game = battle(unit("Bolts", "Blue", missile="bolt_thrower", machines=1), unit("Orcs", "Red"))
    shot = {"unit": "Bolts", "target": "Orcs", "situation": {"distance": 10, "cover": "none"}}
    assert game.do("shoot", **shot)["needs"]["choice"] == "side"
    game.play("shoot", **shot, choices={"side": ["flank"]}, dice={"hit": [6], "wound": [6] * 5})
    assert game["Orcs"].models == 15


def test_a_brief_round_asks_only_for_each_handfuls_unsaved_wounds():
    hero = {"name": "Hal", **MEN, "wounds": 2, "initiative": 5, "attacks": 3, "killing_blow": True}
    foes = unit("Orcs", "Red", initiative=2, wounds=2, save=5)
    game = in_combat(unit("Guard", "Blue", heroes=[hero]), foes)

    def fight(*unsaved, **more):
        return game.do(
            "fight", unit="Guard", stances=[], brief=True, choices={"unsaved": unsaved, "killing": [1]}, **more
        )

    needs = fight()["needs"]
    assert [option["value"] for option in needs["options"]] == ["dice", 0, 1, 2, 3]
    assert "hit on 4+, wound on 4+, killing blow on a 6, save on 5+" in needs["text"]
    # A killing blow and two wounds fell two of the five who would strike back.
    assert len(fight(2, 1)["needs"]["options"]) == 5
    fight(2, 1, 3, dice={"break": PASS})
    assert (game["Guard"].models, game["Orcs"].models) == (17, 18)


def test_a_crew_whose_machine_is_left_to_the_players_is_offered_its_shot():
    game = battle(unit("Mortar", "Blue", machines=1), unit("Orcs", "Red"), phase="shooting")
    assert game.offered == [("shoot", "Mortar")]


def test_a_brief_round_has_the_same_odds_and_a_seed_rolls_what_is_not_told():
    game = in_combat(unit("Guard", "Blue", initiative=4), unit("Orcs", "Red"))
    action = {"do": "fight", "unit": "Guard", "stances": []}

    def odds(**more):
        return PLAY.odds(game.state, action | more).to_data("en")["odds"]

    assert odds(brief=True) == odds()
    assert odds(brief=True, choices={"unsaved": [2]}) == odds(dice={"hit": [6, 6, 1, 1, 1], "wound": [6, 6]})
    used = game.play("fight", unit="Guard", stances=[], brief=True, choices={"unsaved": [2]}, seed=1)["used"]
    assert (used["choices"]["unsaved"], len(used["dice"]["hit"])) == ([2, "dice"], 3)


def test_a_character_causes_terror_from_within_a_unit_and_leaves_with_all_its_rules():
    game = battle(alone("Lord", "Blue", terror=True, stubborn=True), unit("A", "Blue"), unit("B", "Red"))
    game.play("join", unit="Lord", host="A")
    game.play("end_turn")
    assert game.due == [("B", "terrible_neighbour")]
    game.play("end_turn")
    game.play("leave", unit="A", hero="Lord")
    assert (game["Lord"].terror, game["Lord"].stubborn, game["A"].causes_terror) == (True, True, False)


@pytest.mark.parametrize(("strength", "flees"), [(1, False), (11, True)])
def test_only_the_feared_models_count_against_a_unit_that_fails_or_loses(strength, flees):
    units = (
        unit("A", "Blue", heroes=[{"fear": True, "unit_strength": strength, **MEN}]),
        unit("B", "Red", models=10, stubborn=True),
    )
    game = battle(*units)
    game.play("charge", unit="A", target="B", distance=5, side="front")
    game.play("respond", unit="B", response="hold")
    game.play("move_charger", unit="A", dice={"test": FAIL, "flee": [6, 6]})
    assert (game["B"].fleeing, game["B"].afraid) == (flees, not flees)
    answer = in_combat(*units).play("fight", unit="A", stances=wounds(B=1), dice={"break": PASS}, seed=1)
    assert (answer["result"]["units"][1]["outcome"] != "holds") == flees


def test_terror_is_tested_even_if_the_charge_falls_short():
    game = battle(unit("A", "Blue", terror=True), unit("B", "Red"))
    game.play("charge", unit="A", target="B")
    game.play("respond", unit="B", response="hold")
    answer = game.play("move_charger", unit="A", choices={"reach": ["short"]}, dice={"test": FAIL, "flee": [1, 1]})
    assert (answer["result"]["outcome"], game["B"].fleeing, game["B"].terror_tested) == ("failed", True, True)


def test_two_combats_that_each_side_won_merge_with_no_last_winner():
    units = unit("A", "Blue", won_last=True), unit("B", "Red"), unit("C", "Red", won_last=True), unit("D", "Blue")
    pairs = [{"unit": one, "enemy": other} for one, other in ("AB", "CD")]
    game = in_combat(*units, engagements=[*pairs, {"unit": "D", "enemy": "B", "side": "flank"}])
    assert "Equal Initiative, and the die shows" in said(game.play("fight", unit="A", seed=1))


def test_nothing_is_asked_that_cannot_matter():
    game = charged(unit("A", "Blue"), unit("B", "Red"), response="flee")
    assert game.play("move_charger", unit="A", dice={"flee": [4, 4]})["result"]["outcome"] == "failed"
    led = unit("A", "Blue", heroes=[{"leadership": 9}])
    general = alone("Lord", "Blue", general=True, leadership=9)
    game = battle(led, general, unit("Bows", "Blue", missile="bow"), unit("B", "Red"), phase="moves")
    assert game.offered == [("move", "Bows")] * 2
    assert game.do("test", unit="A", test="panic")["needs"]["roll"] == "test"


def test_a_model_that_touches_two_enemies_strikes_only_one():
    pairs = [{"unit": name, "enemy": "B"} for name in "AC"]
    game = in_combat(unit("A", "Blue"), unit("B", "Red", initiative=9), unit("C", "Blue"), engagements=pairs)
    told = said(game.play("fight", unit="A", choices={"fighting": [3] * 4}, seed=1))
    assert re.findall(r"B \(Initiative 9\): (\d) attacks", told) == ["2", "3"]
