"""WP-24 to WP-26 as questions, beside a twin that is written from the rules' text and follows every die."""

import json
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import arbitro
from arbitro import warpath
from tests.warpath.tables import cited

RIFLE = {"name": "Rifle", "range": 24}
FACES = range(1, 7)


def shoot(attacker=None, target=None, **fields):
    attacker = {"hit": 4, "weapons": [RIFLE]} | (attacker or {})
    asked = {"ask": "warpath.shoot", "attacker": attacker, "target": target or {}, "distance": 6, "mode": "odds"}
    return arbitro.ask(asked | fields)


def gun(**fields):
    return {"weapons": [RIFLE | fields]}


def twin(handfuls, elite, vicious, room):
    """The chances of each amount of damage. A handful is its dice, Hit with modifiers, Blast's sides and damage."""

    @cache
    def after(at, to_hit, hits, damage, elite, vicious):
        if not to_hit and not hits:
            if at + 1 == len(handfuls):
                return {min(damage, room): Fraction(1)}
            return after(at + 1, handfuls[at + 1][0], 0, damage, elite, vicious)
        _, hit, blast, hurt = handfuls[at]
        found = Counter()
        for face in FACES:
            if to_hit and face > 1 and face >= hit:
                ways = [(to_hit - 1, hits + more, damage, elite, vicious) for more in range(1, blast + 1)]
            elif to_hit:
                ways = [(to_hit if elite and hit <= 6 else to_hit - 1, hits, damage, elite and hit > 6, vicious)]
            elif face > 1 and face >= hurt:
                ways = [(0, hits - 1, damage + 1, elite, vicious)]
            else:
                ways = [(0, hits if vicious else hits - 1, damage, elite, False)]
            for way in ways:
                for end, chance in after(at, *way).items():
                    found[end] += chance / 6 / len(ways)
        return found

    return {str(end): str(chance) for end, chance in after(-1, 0, 0, 0, elite, vicious).items()}


@pytest.mark.parametrize("seed", range(40))
def test_a_volleys_odds_are_those_of_its_dice_one_by_one(seed):
    rng = random.Random(seed)
    hit, defence, distance = rng.randint(1, 5), rng.randint(2, 6), rng.randint(1, 24)
    cover, stealthy, elite, vicious = (rng.random() < 0.4 for _ in range(4))
    weapons, handfuls = [], []
    for name in "AB":
        fire, piercing, blast, far = rng.randint(1, 3), rng.randint(0, 3), rng.choice([1, 3, 6]), rng.choice([24, 36])
        rules = rng.choice([[], [], ["saturation"], ["sniper"]])
        weapon = {"name": name, "models": 1, "fire": fire, "range": far, "piercing": piercing, "rules": rules}
        weapons.append(weapon | ({"blast": f"D{blast}"} if blast > 1 else {}))
        need = hit + (distance > far / 2) + (0 if "sniper" in rules else cover + stealthy)
        handfuls.append((fire, 4 if "saturation" in rules else need, blast, defence - piercing))
    attacker = {"models": 2, "hit": hit, "weapons": weapons, "rules": ["elite"] * elite + ["vicious"] * vicious}
    target = {"models": 3, "tough": 2, "damage": 1, "defence": defence, "rules": ["stealthy"] * stealthy}
    assert shoot(attacker, target, distance=distance, cover=cover)["odds"]["damage"] == twin(
        handfuls, elite, vicious, 5
    )


@pytest.mark.parametrize(
    ("attacker", "target", "fields", "hit", "damage"),
    [
        ({}, {}, {"distance": 12}, 4, 4),
        ({}, {}, {"distance": 24}, 5, 4),
        ({}, {"rules": ["stealthy"]}, {"distance": 13, "cover": True}, 7, 4),
        ({"hit": 1} | gun(piercing=9), {}, {}, 2, 2),
        (gun(rules=["zap"]), {"rules": ["stealthy"]}, {"distance": 20, "cover": True, "modifier": 2}, 4, 4),
        (gun(rules=["sniper"]), {"rules": ["stealthy"]}, {"cover": True}, 4, 4),
        (gun(rules=["sniper"]), {"rules": ["stealthy"]}, {"cover": True, "moved": True}, 6, 4),
        ({}, {"defence": 7}, {"cover": True, "tables": {"cover": -2}}, 6, 7),
        ({}, {}, {"distance": 13, "tables": {"long_beyond": 75}}, 4, 4),
    ],
)
def test_what_the_dice_need(attacker, target, fields, hit, damage):
    answer = shoot(attacker, target, **fields)
    assert [(each["hit"], each["damage"]) for each in answer["handfuls"]] == [(hit, damage)]
    assert {"WP-24", "WP-25"} <= cited(answer)


def test_an_answer_names_the_stand_ins_until_they_are_replaced():
    assert shoot()["assumed"] == shoot(mode="resolve")["assumed"] == ["WP-24"]
    assert shoot(distance=20, tables={"long_beyond": 50})["assumed"] == ["WP-24"]
    assert shoot(distance=20, tables={"long_beyond": 50, "long_range": -1})["assumed"] == []
    assert shoot(gun(rules=["saturation"]), cover=True)["assumed"] == []


def test_a_weapon_fires_only_within_its_range_and_a_reload_only_after_a_halt():
    assert shoot(distance=24.01)["broken"] == shoot(gun(rules=["reload"]), moved=True)["broken"] == ["WP-24"]
    assert shoot(gun(rules=["reload"]))["legal"]


def test_a_model_fires_one_weapon_and_armour_all():
    def dice(**fields):
        attacker = {"models": 5, "weapons": [RIFLE, {"name": "Flamer", "models": 2, "fire": 10, "range": 12}]}
        answer = shoot(attacker | fields.pop("attacker", {}), **fields)
        return {each["weapon"]: each["dice"] for each in answer["handfuls"]}

    assert dice() == {"Flamer": "20", "Rifle": "3"}
    assert dice(distance=13) == {"Rifle": "3"}
    assert dice(models=3) == {"Flamer": "20", "Rifle": "1"}
    assert dice(weapons={"rifle": 5}) == {"Rifle": "5"}
    assert dice(attacker={"kind": "armour", "models": 1}) == {"Flamer": "20", "Rifle": "1"}


def test_the_players_tell_how_many_hit():
    asked = {"attacker": {"models": 10}, "target": {"models": 6}, "mode": "resolve"}
    needs = shoot(**asked)["needs"]
    assert (needs["count"], needs["counts"]) == (10, [{"text": "How many hit?", "die": "~4"}])
    answer = shoot(**asked, dice={"hit": ["~4"] * 4 + ["~1"] * 6, "damage": [4, 5, 6, 3]})
    assert answer["result"] == {"destroyed": False, "nerve_test": True, "casualties": 3, "damage": 3}
    assert "WP-26" in cited(answer)
    assert not shoot(**asked, dice={"hit": [4, 4] + [1] * 8, "damage": [4, 4]})["result"]["nerve_test"]


def test_a_melee_takes_the_charges_penalty_and_each_models_weapon():
    melee = [{"name": "Pistol", "extra": 1}, {"name": "Claw", "models": 1, "crushing": 5, "vicious": True}]
    attacker = {"models": 3, "hit": 4, "crushing": 1, "melee": melee}
    target = {"models": 9, "defence": 6, "rules": ["stealthy"]}
    asked = {"attacker": attacker, "target": target, "penalty": -1, "mode": "odds"}
    answer = warpath.fight(warpath.read(warpath.FightQuestion, asked)).to_data("en")
    assert [(each["dice"], each["hit"], each["damage"]) for each in answer["handfuls"]] == [("1", 5, 2), ("4", 5, 5)]
    assert Fraction(answer["odds"]["damage"]["5"]) == Fraction(1, 3) * Fraction(35, 36) * Fraction(1, 9) ** 4
    assert answer["assumed"] == []


def test_attacks_may_be_rolled_for():
    asked = {"ask": "warpath.fight", "attacker": {"hit": 4, "attacks": "3D6"}, "target": {}}
    assert arbitro.ask(asked | {"dice": {"attacks": [1, 2, 4]}})["needs"]["count"] == 7


def test_rules_that_are_not_modelled_are_named():
    assert shoot({"unapplied": ["Recon"]} | gun(unapplied=["Arc"]), {"unapplied": ["Dome"]})["unapplied"] == [
        "Recon",
        "Arc",
        "Dome",
    ]


@pytest.mark.parametrize(
    ("attacker", "field"),
    [
        ({"hit": None}, "attacker.hit"),
        ({"damage": 1}, "attacker.damage"),
        ({"capacity": 5}, "attacker.capacity"),
        ({"weapons": [RIFLE, RIFLE]}, "attacker.weapons.1.name"),
        ({"models": 300} | gun(fire=200), "models"),
    ],
)
def test_bad_input_names_its_field(attacker, field):
    with pytest.raises(arbitro.ArbitroError) as caught:
        shoot(attacker)
    assert caught.value.field == field


def test_the_terminal_takes_units_as_they_are_typed(cli):
    typed = ("models=2, hit=4, range=24, sniper, elite", "models=5,stealthy", "--distance", "12,5", "--odds", "--json")
    expected = shoot({"models": 2, "rules": ["elite"]} | gun(rules=["sniper"]), {"models": 5}, distance=12.5)
    assert json.loads(cli("warpath", "shoot", *typed).out)["odds"] == expected["odds"]
    assert "hits on 5+" in cli("warpath", "fight", "hit=4", "defence=3", "--hindered", "--seed", "1").out
