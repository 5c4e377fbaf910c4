"""Abilities that change a saved game's moves, charges, powers and order of play."""

from fractions import Fraction

import pytest

import arbitro
from tests.killteam.test_round import KILL, MISS, RIFLE, Game, chance, having

PSYKER = {"keywords": ["Psyker"], "wounds": 9}
FIZZLE = {"dice": {"psychic": [1, 2]}, "rerolls": False}


@pytest.mark.parametrize(
    ("effect", "faces", "inches"),
    [({"advance_dice": 3}, [2, 5, 1], 5), ({"halves_advance": True}, [5], 3), ({"advances_by": 6}, [], 6)],
)
def test_an_advance(effect, faces, inches):
    answer = Game(Ana=having("Legs", effect)).do("advance", models="Ana", dice={"advance": faces})
    assert answer["headlines"] == [f'Ana moves up to {6 + inches}"']


def test_a_charge_on_three_dice_adds_them_all():
    game = Game(Ana=having("Leap", {"extra_charge_dice": 1, "charge_range": 18}))
    odds = game.odds("charge", model="Ana", targets="Xan", distance=18, reactions=False)
    assert chance(odds, "success") == Fraction(4, 216)


def test_a_charger_may_allow_no_retreat():
    game = Game(Ana=having("Wail", {"no_retreat": True}))
    game.do("charge", model="Ana", targets="Xan", distance=8)
    assert game.refused("retreat", model="Xan") == ["KT-31"]


def test_a_model_may_react_after_falling_back():
    game = Game(
        first="Blue", Xan=having("Feint", {"reacts_after_falling_back": True, "shoots_after_falling_back": True})
    )
    game.do("correct", model="Xan", engaged="Bea")
    game.do("fall_back", models="Xan")
    game.do("pass")
    game.do("charge", model="Ana", targets="Xan", distance=8)
    game.do("overwatch", attacker="Xan", target="Ana", **MISS)


@pytest.mark.parametrize(("keywords", "notices"), [(["Infantry"], ["KT-31"]), (["Drone"], [])])
def test_falling_back_from_a_model_that_holds_infantry(keywords, notices):
    game = Game(Ana={"keywords": keywords}, Xan=having("Net", {"holds_enemies": True}))
    game.do("correct", model="Ana", engaged="Xan")
    assert game.notices("fall_back", models="Ana") == notices


def test_some_models_pass_the_tests_for_edges_and_dangerous_ground():
    game = Game(Ana=having("Wings", {"keeps_its_footing": True, "sure_footed": True}))
    game.do("fall", model="Ana", height=9, edge=True)
    game.do("dangerous", models="Ana")
    assert chance(game.odds("fall", model="Ana", height=3)) == Fraction(1, 6)


def test_a_team_may_have_a_second_psyker_but_no_third():
    coven = PSYKER | having("Coven", {"psykers": 1})
    game = Game(Ana=coven, Bea=coven, Cris=coven)
    game.go("psychic")
    for name in ("Ana", "Bea"):
        game.do("psychic", psyker=name, target="Xan", **FIZZLE)
    assert game.notices("psychic", psyker="Cris", target="Xan", **FIZZLE) == ["KT-25"]


def test_psybolts_range_and_its_damage_against_a_keyword():
    rite = {"psybolt_range": 12, "psychic_range": 3}, {"psybolt_damage": 2, "when": {"enemy": "Imp"}}
    sheets = {name: {"wounds": 5, "keywords": [kind]} for name, kind in (("Xan", "Imp"), ("Yago", "Guard"))}
    for target, left in ("Xan", 3), ("Yago", 4):
        game = Game(Ana=PSYKER | {"abilities": [{"name": "Rite", "effects": rite}]}, **sheets)
        assert game.refused("psychic", psyker="Ana", target=target, situation={"distance": 16}) == ["KT-25"]
        game.do("psychic", psyker="Ana", target=target, situation={"distance": 15}, dice={"psychic": [3, 4]})
        assert game[target].wounds_left == left


def test_an_enemy_may_dampen_a_power_deny_it_on_one_die_or_be_proof_against_it():
    shadow = having("Shadow", {"psychic_modifier": -2}, reaches="enemies", chosen=True, within=18)
    faith, void = having("Faith", {"denials": 1, "deny_dice": 1}), having("Void", {"psychic_ward": True})
    game = Game(Ana=PSYKER, Xan=shadow, Yago=faith, Zoe=void)
    game.go("psychic")
    cast = {"psyker": "Ana", "target": "Yago"}
    assert chance(game.odds("psychic", **cast, using="Shadow"), "manifested") == Fraction(21, 36)
    # Only a test of 5, denied by a 6.
    assert chance(game.odds("psychic", **cast, deny="Yago"), "manifested") == Fraction(30, 36) - Fraction(4, 216)
    assert game.refused("psychic", psyker="Ana", target="Zoe") == ["KT-31"]


def test_a_model_may_fight_a_second_time_but_no_third():
    game = Game(Ana=having("Fury", {"fights_twice": True}))
    game.charge("Ana", "Xan")
    for _ in range(2):
        game.do("fight", attacker="Ana", target="Xan", **MISS)
    assert game.notices("fight", attacker="Ana", target="Xan", **MISS) == ["KT-27"]


def test_a_model_that_falls_before_its_turn_may_fight_once():
    game = Game(Xan=having("Lash", {"last_stand": True}))
    game.charge("Ana", "Xan")
    assert (
        "Xan may still fight before it is removed."
        in game.do("fight", attacker="Ana", target="Xan", **KILL)["headlines"]
    )
    game.do("fight", attacker="Xan", target="Ana", **MISS)
    assert game.refused("fight", attacker="Xan", target="Ana") == ["KT-8"]


def test_a_weapon_may_fire_in_combat_and_a_model_throw_its_own_grenade():
    hooks = RIFLE | having("Hooks", {"fires_in_combat": True})
    game = Game(Ana={"weapons": [hooks]}, Bea=having("Bandolier", {"own_grenade": True}))
    game.do("correct", model="Ana", engaged="Xan")
    game.shoot("Ana", "Xan", weapons="Rifle")
    game.shoot("Yago", "Bea")
    game.shoot("Bea", "Zoe", weapons="Frag")
    assert not game.state.teams[0].grenade_thrown


@pytest.mark.parametrize(("keywords", "stunned"), [(["Infantry"], True), (["Drone"], False)])
def test_a_stun_is_for_its_keyword_and_lasts_through_the_next_round(keywords, stunned):
    stun = {"name": "Stun", "effects": [{"stunned": True}], "lasts": "next_round", "keywords": ["Infantry"]}
    game = Game(Ana={"weapons": [{"name": "Flash", "type": "Assault 1", "afflicts": stun}]}, Xan={"keywords": keywords})
    game.shoot("Ana", "Xan", dice={"hit": [6]})
    game.do("next_round")
    assert game.send("ready", models="Xan")["broken"] == ["KT-31"] * stunned
    game.do("next_round")
    assert game["Xan"].under == ()


def shaken(*models):
    answer = arbitro.ask({"ask": "killteam.morale", "mode": "odds", "models": list(models), "broken": True})
    return Fraction(answer["odds"]["models"][-1]["shaken"].get("true", 0))


def test_nerve_may_rest_on_a_friends_leadership_or_not_count_it_as_shaken():
    timid = {"leadership": 2}
    assert shaken(timid | having("Stare", {"borrowed_leadership": 5})) == Fraction(1, 6)
    assert shaken(timid | having("Calm", {"reassuring": True}), timid) == Fraction(4, 6) < shaken(timid, timid)
