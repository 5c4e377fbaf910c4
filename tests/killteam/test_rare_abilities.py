"""Abilities with dice or limits of their own: from a text to odds worked out by hand, or to a saved game."""

from fractions import Fraction
from itertools import product

import pytest

import arbitro
from arbitro.games.killteam.armies.files import parse_army
from tests.armies.writing import ability, gear, model, node, only_model, roster
from tests.killteam.test_abilities import AXE, attack, having, out
from tests.killteam.test_moments import timely, written
from tests.killteam.test_round import KILL, MISS, RIFLE, Game, chance

FACES = range(1, 7)
HURTS = "Roll a D6 each time a model suffers damage from this weapon; "
CUTS = HURTS + "if you roll higher than the model's remaining number of Wounds, it is instantly taken out of action."
DRILLS = HURTS + (
    "on a 4+ the model suffers a mortal wound and roll another D6. Keep rolling a D6, increasing the score required to "
    "cause a mortal wound by 1 each time, until the model's wounds are reduced to 0 or the roll is failed."
)


def weapon_with(text, line="Melee|Melee|5|-5|1"):
    [weapon] = [each for each in only_model(gear("Tool", line, text)).weapons if each.name == "Tool"]
    assert not weapon.unapplied
    return weapon.model_dump(mode="json", exclude_defaults=True)


def one_blow(text, wounds, **more):
    """It hits and wounds a quarter of the time."""
    return attack({"attacks": 1}, weapon_with(text), {"wounds": wounds}, **more)


@pytest.mark.parametrize(("wounds", "sixths"), [(1, 6), (2, 5), (4, 3), (7, 0)])
def test_a_die_above_the_wounds_left_takes_a_model_out_of_action(wounds, sixths):
    answer = one_blow(CUTS, wounds, funnel=True)
    assert out(answer) == Fraction(sixths, 6) / 4
    assert answer["odds"]["flesh_wounds"] == {"0": "1"}


def test_a_volley_and_a_matrix_count_a_model_that_is_cut_down():
    cutter, target = weapon_with(CUTS), {"toughness": 5, "wounds": 3}
    blow = {"attacker": {"skill": 4, "strength": 3, "attacks": 1}, "weapons": [cutter]}
    volley = arbitro.ask({"ask": "killteam.volley", "mode": "odds", "attacks": [blow, blow], "targets": [target]})
    both = attack({"attacks": 2}, cutter, target)
    # The first blow cuts it down, or only hurts it, or fails.
    assert out(both) == Fraction(1, 6) + Fraction(1, 12) * Fraction(5, 24) + Fraction(3, 4) * Fraction(1, 6)
    assert Fraction(volley["odds"]["targets_out"]["1"]) == out(both)
    sheet = {"name": "Miner", "skill": 4, "strength": 3, "attacks": 2, "weapons": [cutter]} | target
    assert f"'{out(both)}'" in str(
        arbitro.ask({"ask": "killteam.matrix", "attackers": [sheet], "targets": [sheet], "melee": True})
    )


def test_each_further_mortal_wound_needs_one_more():
    left = one_blow(DRILLS, 9)["odds"]["wounds_left"]
    assert left == {"9": "3/4", "8": "1/8", "7": "1/12", "6": "5/144", "5": "1/144"}


def test_a_bodyguard_takes_hits_for_the_keyword_that_it_guards():
    text = (
        'Roll a D6 each time a CHIEF is hit by a ranged or melee weapon whilst they are within 3" of any friendly '
        "models with this ability. On a 3+, choose one of those models to be hit instead."
    )
    parts = model("Boss", node("category", name="Chief")), model("Guard", ability("Wall", text)), model("Grunt")
    boss, _, grunt = parse_army(roster(*parts), "a.ros").models
    assert not grunt.abilities
    guarded = {"wounds": 1, "abilities": [each.model_dump(mode="json") for each in boss.abilities]}
    odds = [out(attack({"attacks": 1}, AXE, guarded, {"using": using})) for using in ([], ["Wall"])]
    assert odds[1] == odds[0] / 3


@pytest.mark.parametrize("damage", [1, 3])
def test_one_more_injury_die_and_the_lowest_counts(damage):
    text = "When an Injury roll is made for this model, roll an additional D6, use the lowest result."
    gun = {"type": "Heavy 1", "strength": 5, "ap": -5, "auto_hit": True, "damage": damage}
    target = written(text) | {"wounds": 1}
    assert out(attack({}, gun, target)) == Fraction(1, 2) ** (damage + 2)
    assert out(attack({}, gun, target, dice={"wound": [6], "injury": [4]})) == Fraction(1, 2) ** damage
    ruling = attack({}, gun, target, mode="resolve", dice={"wound": [6], "injury": [6] * damage + [3]})
    assert (ruling["result"]["flesh_wounds"], ruling["result"]["injury_dice"]) == (1, damage + 1)


def test_the_better_of_two_rolls_gives_the_shots():
    text = "Against BEASTS, roll 2 dice to determine the number of attacks for this weapon; discard the lowest result."
    gun = weapon_with(text, '8"|Assault D6|5|-5|1')
    for keyword, shots in ("Beast", Fraction(161, 36)), ("Bird", Fraction(7, 2)):
        left = attack({}, gun, {"wounds": 9, "keywords": [keyword]})["odds"]["wounds_left"]
        assert sum((9 - int(wounds)) * Fraction(each) for wounds, each in left.items()) == shots / 4


def test_ones_are_rolled_again_and_any_double_is_perilous():
    psyker = written(
        "You can re-roll any dice rolls of 1 when taking a Psychic test for this model. "
        "However, this model suffers Perils of the Warp on any Psychic test roll of a double."
    )
    question = {"ask": "killteam.psychic", "psyker": psyker | {"wounds": 9}, "target": {"wounds": 9}}
    tests = [(a if a > 1 else c, b if b > 1 else d) for a, b, c, d in product(FACES, repeat=4)]
    odds = arbitro.ask(question | {"mode": "odds"})
    assert chance(odds, "perils") == Fraction(sum(a == b for a, b in tests), len(tests))
    assert chance(odds, "manifested") == Fraction(sum(a + b >= 5 for a, b in tests), len(tests))
    result = arbitro.ask(question | {"dice": {"psychic": [3, 1], "psychic_reroll": [3], "perils": [1]}})["result"]
    assert (result["manifested"], result["perils"]) == (True, True)


def test_no_dice_are_asked_for_a_denial_that_cannot_be_made():
    question = {"ask": "killteam.psychic", "psyker": {"wounds": 1}, "target": {"wounds": 9}, "deny": True}
    assert arbitro.ask(question | {"dice": {"psychic": [5, 6]}})["needs"]["roll"] == "deny"
    assert arbitro.ask(question | {"dice": {"psychic": [5, 6]}, "modifier": 1})["needs"]["roll"] == "mortals"


def test_an_enemy_nearby_shortens_a_charge():
    text = 'Enemy models beginning a charge move within 9" of this model reduce their charge distance by D3".'
    game = Game(Xan=written(text))
    assert [each["name"] for each in game.view["teams"][0]["models"][0]["switches"]] == ["Gift"]
    charge = {"model": "Ana", "targets": ["Yago"], "distance": 8, "reactions": False}
    assert chance(game.odds("charge", **charge), "success") == Fraction(21, 36)
    assert chance(game.odds("charge", **charge, using=["Gift"]), "success") == Fraction(15 + 10 + 6, 3 * 36)


def test_a_six_to_hit_after_falling_back_is_only_for_shots():
    model = written(
        "This model can still shoot in a battle round in which it Retreated or Fell Back, "
        "but if it does so a 6 is always required for a successful hit roll."
    )
    back = {"fell_back": True}
    assert out(attack(model, AXE, {}, back)) == out(attack({}, AXE))
    assert out(attack(model, situation=back)) == out(attack({"skill": 6}))


def test_a_marker_light_guides_overwatch():
    guided = attack(situation={"overwatch": True, "markerlights": 4})
    assert out(guided) == out(attack(having(reroll_hits="ones"), situation={"overwatch": True}))


@pytest.mark.parametrize("shots", [MISS, KILL])
def test_a_model_fires_overwatch_for_a_friend_once_a_phase(shots):
    game = Game(Zoe=having(supports_within=6))
    game.do("charge", model="Ana", targets=["Xan"], distance=9)
    game.do("overwatch", attacker="Zoe", target="Ana", **shots)
    if game.state.charge:
        game.do("roll_charge", dice={"charge": [1, 1]})
    game.do("charge", model="Bea", targets=["Yago", "Zoe"], distance=9)
    assert game.next == ("Blue", ["Yago"])
    assert game.notices("overwatch", attacker="Zoe", target="Bea", **MISS) == ["KT-31"]


def test_a_weapon_for_one_use_gets_a_notice_the_second_time():
    game = Game(Ana={"weapons": [weapon_with("This weapon can only be fired once per battle.", '6"|Assault 1|8|0|1')]})
    game.shoot("Ana", "Xan")
    game.do("next_round")
    assert game.notices("shoot", attacker="Ana", target="Xan", **MISS) == ["KT-31"]


def test_a_kill_offers_a_blow_at_those_nearby():
    text = (
        'If a model is taken out of action by an attack made by this weapon, roll a D6 for each model within 2" of '
        "that model. On a roll of 5+, that model suffers a mortal wound."
    )
    game = Game(Ana={"weapons": [RIFLE | {"abilities": weapon_with(text)["abilities"]}]})
    assert timely(game) == []
    game.shoot("Ana", "Xan", **KILL)
    assert timely(game) == ["Tool"]
    game.do("use", name="Tool", targets=["Yago", "Bea"], dice={"strike": [5, 4], "injury": [6]})
    assert (game["Yago"].out_of_action, game["Bea"].out_of_action) == (True, False)


@pytest.mark.parametrize("commander", [False, True])
def test_some_models_leave_only_at_a_commanders_word(commander):
    steady = written("This model cannot Retreat or Fall Back unless there is a COMMANDER on the battlefield.")
    game = Game(Xan=steady, Zoe={"keywords": ["Commander"] * commander})
    game.do("charge", model="Ana", targets=["Xan"], distance=9)
    assert game.view["next"]["models"]["Xan"] == ["overwatch", *["retreat"] * commander]


def test_a_longer_fall_back_is_announced():
    game = Game(Ana=written('This model can move an additional D3" when it Falls Back.'))
    game.do("correct", model="Ana", engaged=["Xan"])
    assert game.do("fall_back", models=["Ana"])["headlines"] == ['Gift: Ana may move D3" more']


def test_only_a_model_that_may_test_its_nerve_has_switches_for_it():
    calm = having(fearless=True, ability={"chosen": True})
    game = Game(Ana=calm, Bea=calm)
    game.do("next_phase", to="morale")
    for hurt, offered in ("Ana", [1, 0, 0]), ("Cris", [1, 1, 0]):
        game.do("correct", model=hurt, flesh_wounds=1)
        assert [len(each["switches"]) for each in game.view["teams"][0]["models"]] == offered
