"""What a command point is worth, whether to charge, and value per point: each against the single questions."""

from fractions import Fraction

import arbitro

RIFLE = {"name": "Rifle", "type": "Rapid Fire 1", "strength": 4, "range": 24}
TROOPER = {"name": "Orla", "skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "save": 4, "weapons": [RIFLE]}
FURY = {"name": "Fury", "effects": [{"when": {"given": "charged"}, "attacks": 1, "strength": 1}]}
SCOPE = {"name": "Scope", "chosen": True, "given_by": ["Ika"], "effects": [{"hit_modifier": 1, "wound_modifier": 1}]}


def duel(attacker, target=TROOPER, **more):
    return arbitro.ask({"ask": "killteam.duel", "mode": "odds", "attacker": attacker, "target": target, **more})["odds"]


def out(odds):
    return Fraction(odds["out_of_action"].get("true", 0))


def ranked(attacker, target=TROOPER, **more):
    return arbitro.ask({"ask": "killteam.tactics", "attacker": attacker, "target": target, **more})["result"]


def test_each_option_has_the_odds_of_the_attack_made_with_it():
    sniper = TROOPER | {"specialism": "sniper", "level": 3, "abilities": [SCOPE]}
    situation = {"obscured": True, "near_cover": True}
    result = ranked(sniper, situation=situation)
    options = [each for each in result["options"] if each["by"] == "attacker"]
    assert {each["name"] for each in options} == {"Scope", "Careful Aim", "Headshot", "Quick Shot", "Tactical Re-roll"}
    assert [Fraction(each["adds"]) for each in options] == sorted(
        (Fraction(each["adds"]) for each in options), reverse=True
    )
    for each in result["options"]:
        sides = (sniper | each["then"], TROOPER) if each["by"] == "attacker" else (sniper, TROOPER | each["then"])
        assert Fraction(each["out_of_action"]) == out(duel(*sides, situation=situation))
        assert Fraction(each["adds"]) == Fraction(each["out_of_action"]) - Fraction(result["out_of_action"])


def test_only_what_can_be_afforded_is_offered_and_a_rival_is_switched_off():
    sniper = TROOPER | {"specialism": "sniper", "level": 3}
    assert ranked(sniper, command_points=0, target_command_points=0)["options"] == []
    options = ranked(sniper, situation={"obscured": True, "using": ["Headshot"]})["options"]
    by_name = {each["name"]: each for each in options if each["by"] == "attacker"}
    assert by_name["Headshot"]["on"]
    assert by_name["Headshot"]["then"]["using"] == []
    assert by_name["Quick Shot"]["then"]["using"] == ["Quick Shot"]


def test_a_tactic_that_takes_the_last_point_leaves_no_re_roll():
    sniper = TROOPER | {"specialism": "sniper", "reroll": True}
    for points, reroll in (1, False), (2, True):
        [aim] = [each for each in ranked(sniper, command_points=points)["options"] if each["name"] == "Careful Aim"]
        assert Fraction(aim["out_of_action"]) == out(duel(sniper | {"reroll": reroll, "using": ["Careful Aim"]}))
    paid = sniper | {"using": ["Careful Aim"], "spent": ["Careful Aim"]}
    assert Fraction(ranked(paid, command_points=1)["out_of_action"]) == out(duel(paid))


def test_a_model_without_a_gun_is_told_so():
    answer = arbitro.ask({"ask": "killteam.tactics", "attacker": TROOPER | {"weapons": []}, "target": TROOPER})
    assert (answer["broken"], answer["steps"][0]["text"]) == (["KT-12"], "Orla has no ranged weapon.")


def test_the_switches_are_those_that_the_two_models_heed():
    assert ranked(TROOPER | {"abilities": [FURY], "keywords": ["Ork"]}, melee=True)["switches"] == ["charged"]
    assert ranked(TROOPER | {"keywords": ["T'au Empire"]})["switches"] == ["markerlights"]


def test_a_charge_is_overwatch_then_the_roll_then_the_fight():
    berserker = TROOPER | {"attacks": 2, "abilities": [FURY]}
    question = {"ask": "killteam.charge_or_shoot", "attacker": berserker, "target": TROOPER, "distance": 8}
    result = arbitro.ask(question)["result"]
    fired = duel(TROOPER, berserker, situation={"overwatch": True})
    falls, hurt = out(fired), Fraction(fired["flesh_wounds"]["1"])
    blows = [out(duel(berserker | {"flesh_wounds": n}, melee=True, situation={"charged": True})) for n in (0, 1)]
    assert Fraction(result["charge"]["falls_to_overwatch"]) == falls
    assert result["charge"]["reaches"] == "7/12"
    expected = Fraction(7, 12) * ((1 - falls - hurt) * blows[0] + hurt * blows[1])
    assert Fraction(result["charge"]["out_of_action"]) == expected

    shot = duel(berserker)
    kills, hurts = out(shot), Fraction(shot["flesh_wounds"]["1"])
    replies = [out(duel(TROOPER | {"flesh_wounds": n}, berserker)) for n in (0, 1)]
    assert Fraction(result["shoot"]["out_of_action"]) == kills
    assert Fraction(result["shoot"]["attacker_out_of_action"]) == (1 - kills - hurts) * replies[0] + hurts * replies[1]
    assert arbitro.ask(question | {"distance": 13})["broken"] == ["KT-22"]


def test_value_per_point_weighs_each_enemy_by_its_points():
    gunner = TROOPER | {"name": "Gunner", "points": 40, "weapons": [RIFLE | {"strength": 8}]}
    enemy = [TROOPER | {"points": 10}] * 2 + [TROOPER | {"name": "Brute", "toughness": 6, "points": 30}]
    question = {"ask": "killteam.per_point", "models": [gunner, TROOPER | {"points": 10}], "enemy": enemy}
    first, second = arbitro.ask(question)["result"]["models"]
    assert (first["model"], second["model"]) == ("Orla", "Gunner")
    chances = [out(duel(gunner, each)) for each in enemy]
    assert Fraction(second["shooting"]["out_of_action"]) == sum(chances) / 3
    assert Fraction(second["shooting"]["per_point"]) == (20 * chances[0] + 30 * chances[2]) / 3 / 40
    assert Fraction(second["fighting"]["falls"]) == out(duel(TROOPER, gunner, melee=True))


def test_a_matrix_tells_models_apart_by_all_that_an_ability_heeds():
    def knack(**effect):
        return {"abilities": [{"name": "Knack", "effects": [effect]}]}

    hunters = [
        TROOPER | {"name": "Hunter"} | knack(when={"enemy": "Ork"}, hit_modifier=1),
        TROOPER | {"name": "Bully"} | knack(when={"enemy_leadership_up_to": 6, "weapon": "rifle"}, wound_modifier=1),
        TROOPER | {"name": "Witch", "keywords": ["Psyker"]},
    ]
    prey = [
        TROOPER | {"name": "Boy", "keywords": ["Ork"], "leadership": 6},
        TROOPER | {"name": "Nob", "keywords": ["Ork"], "leadership": 7},
        TROOPER | {"name": "Blank", "keywords": ["Human"]} | knack(when={"enemy": "Psyker"}, to_be_hit=-1),
    ]
    cells = arbitro.ask({"ask": "killteam.matrix", "attackers": hunters, "targets": prey})["result"]["out_of_action"]
    assert cells == [[str(out(duel(hunter, each))) for each in prey] for hunter in hunters]
