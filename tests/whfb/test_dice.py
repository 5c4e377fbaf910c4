"""Shooting, combat and Leadership on given dice, and the advice about them."""

import json
from fractions import Fraction

import pytest

import arbitro
from arbitro import whfb

MAN = {"weapon_skill": 3, "strength": 3, "toughness": 3, "initiative": 3, "leadership": 7}
BLOCK = MAN | {"models": 20, "frontage": 5, "move": 10}
CAPTAIN = MAN | {"name": "Iria", "wounds": 2, "attacks": 3, "initiative": 6, "leadership": 9}
ARCHERS = BLOCK | {"ballistic_skill": 3, "missile": "bow"}


def ask(name, **fields):
    return arbitro.ask({"ask": f"whfb.{name}", **fields}, lang="en")


def fight(a=(), b=(), **fields):
    return ask("fight", a=BLOCK | dict(a), b=BLOCK | dict(b), **fields)


def said(answer):
    return "\n".join(step["text"] for step in answer["steps"])


def lines(answer, side):
    return {line["reason"]: line["points"] for line in answer["scores"][side]["lines"]}


def test_a_round_is_asked_for_by_the_handful():
    charging = {"charged": True, "champion": True, "weapon": "halberd"}
    needs = fight(charging)["needs"]
    assert (needs["roll"], needs["count"], needs["counts"]) == ("hit", 6, [{"text": "How many hit?", "die": "~4"}])
    dice = {"hit": [["~4"] * 4 + ["~1"] * 2, [6, 2]], "wound": [3, 3, 3, 2, 4], "break": [2, 3], "flee": [3] * 5}
    answer = fight(charging, dice=dice | {"pursue": [3] * 5})
    assert (lines(answer, 0), lines(answer, 1)) == (
        {"wounds": 3, "ranks": 3, "outnumber": 1},
        {"wounds": 1, "ranks": 3},
    )
    assert [answer["result"][field] for field in ("a_casualties", "b_casualties", "outcome")] == [1, 3, "caught"]


def test_the_dice_given_so_far_count_in_the_odds():
    odds = fight({"charged": True}, mode="odds", dice={"hit": [4, 4, 1, 1, 1]})["odds"]
    assert odds["b_casualties"] == {"0": "1/4", "1": "1/2", "2": "1/4"}


@pytest.mark.parametrize(
    ("equipment", "save"),
    [
        ({"armour": "heavy", "shield": True}, 3),
        ({"armour": "heavy", "shield": True, "weapon": "spear"}, 4),
        ({"armour": "heavy", "shield": True, "weapon": "halberd"}, 5),
        ({"save": 4, "shield": True, "weapon": "great"}, 5),
        ({"armour": "light", "shield": True, "mount": {"attacks": 0}, "barding": True}, 3),
        ({"armour": "none", "modifiers": {"save": 2}}, 5),
    ],
)
def test_the_save_comes_from_the_equipment(equipment, save):
    needs = fight({"charged": True}, equipment, dice={"hit": [6] * 5, "wound": [6] * 5})["needs"]
    assert (needs["roll"], needs["by"], needs["need"]) == ("save", "b", save)


def test_the_sums_are_shown():
    text = said(fight({"weapon": "pistol"}, {"armour": "heavy", "shield": True, "weapon": "flail"}, mode="odds"))
    assert "(from 7+: +2 heavy armour, +1 shield, −1 no hand for the shield, −1 Strength, −1 armour piercing)" in text
    assert "Strength 5 (3, +2 flail)." in text


@pytest.mark.parametrize(
    ("a", "b", "fields", "attacks"),
    [
        ({"frontage": 10}, {}, {}, 7),
        ({"frontage": 10, "base": [40, 40]}, {}, {}, 4),
        ({"frontage": 10}, {"base": [25, 50], "models": 5}, {"side": "flank"}, 4),
        ({"weapon": "spear", "charged": False, "initiative": 9, "models": 8}, {}, {}, 8),
        ({"weapon": "spear", "charged": False, "initiative": 9, "moved": True}, {}, {}, 5),
        ({"lance": True, "frontage": 3, "models": 9}, {}, {}, 7),
        ({"modifiers": {"attacks": 1}, "frenzy": True}, {}, {}, 15),
    ],
)
def test_how_many_strike(a, b, fields, attacks):
    assert fight({"charged": True} | a, b, **fields)["needs"]["count"] == attacks


@pytest.mark.parametrize(("a", "b"), [({"afraid": True}, {}), ({}, {"obstacle": True})])
def test_only_a_six_hits(a, b):
    assert fight({"charged": True} | a, b)["needs"]["need"] == 6


def test_a_chariot_with_scythes_hits_before_any_blow():
    chariot = {"models": 1, "frontage": 1, "chariot": True, "scythes": True, "impact_strength": 5, "charged": True}
    needs = fight(chariot, {"always_first": True}, dice={"impact": [3]})["needs"]
    assert (needs["roll"], needs["count"], needs["need"]) == ("wound", 4, 2)


def test_wounds_alone_need_no_profile_and_overkill_stops_at_five():
    unit = {"models": 10, "frontage": 5, "move": 10, "leadership": 7, "champion": True, "challenger": "champion"}
    answer = ask("fight", a=unit, b=unit | {"suffered": {"champion": 9, "troops": 1}}, seed=1)
    assert lines(answer, 0) == {"wounds": 2, "ranks": 1, "outnumber": 1, "overkill": 5}
    assert (answer["result"]["b_casualties"], answer["result"]["b_champion_slain"]) == (2, True)


def test_assigned_attacks_are_rolled_apart_and_spare_wounds_are_lost():
    a = {"charged": True, "assign": [{"at": "iria", "count": 3}]}
    dice = {"hit": [1, 1, 6, 6, 6, *[1] * 4], "wound": [6, 6, 6], "break": [1, 1]}
    answer = fight(a, {"heroes": [CAPTAIN]}, dice=dice)
    assert lines(answer, 0)["wounds"] == 2
    assert answer["result"]["b_heroes"] == [{"wounds_left": 0}]


def test_no_one_else_strikes_at_a_challenge():
    duel = {"heroes": [CAPTAIN], "challenger": 1}
    assert fight(duel | {"assign": [{"at": 1}]}, duel)["broken"] == ["WH-31"]


def test_fire_stops_regeneration():
    trolls = {"regeneration": True, "wounds": 3, "attacks": 0}
    dice = {"hit": [6] * 5, "wound": [6, 6, 6, 6, 1]}
    assert fight({}, trolls, dice=dice)["needs"]["count"] == 4
    assert fight({}, trolls, dice=dice | {"regeneration": [4, 4, 4, 3]})["scores"][0]["lines"][0]["points"] == 1
    assert lines(fight({"flaming": True}, trolls, dice=dice), 0)["wounds"] == 4


@pytest.mark.parametrize(
    ("b", "need"),
    [
        ({"general_leadership": 9}, "on 7 or less"),
        ({"heroes": [CAPTAIN]}, "on 7 or less"),
        ({"general_leadership": 9, "heroes": [CAPTAIN | {"general": True, "wounds": 1}], "suffered": {"1": 1}}, "on 5"),
        ({"stubborn": True}, "on 7 or less"),
    ],
)
def test_whose_leadership(b, need):
    assert need in fight({}, {"suffered": 1} | b)["needs"]["text"]


def test_the_next_round_is_ready_to_ask():
    b = {"suffered": 4, "wounds": 3, "frenzy": True, "obstacle": True}
    following = fight({"charged": True}, b, dice={"break": [1, 1]})["next_round"]
    assert following["a"] == BLOCK | {"won_last": True}
    assert following["b"] == BLOCK | {"models": 19, "wounds": 3, "wounds_lost": 1}


def several(**changes):
    units = {name: BLOCK | {"name": name} | changes.get(name, {}) for name in ("Pikes", "Riders", "Wolves", "Bears")}
    contacts = [
        {"unit": "Pikes", "enemy": "Wolves"},
        {"unit": "Riders", "enemy": "Wolves", "side": "rear"},
        {"unit": "Bears", "enemy": "Riders", "side": "flank"},
    ]
    return {"a": [units["Pikes"], units["Riders"]], "b": [units["Wolves"], units["Bears"]], "contacts": contacts}


def test_several_units_score_together_and_test_apart():
    question = several(
        Pikes={"models": 12, "standard": True},
        Riders={"standard": True},
        Bears={"models": 5, "suffered": 1, "stubborn": True},
    )
    answer = ask("combat", **question, dice={"break": [1, 1], "flee": [2] * 5, "pursue": [1] * 5})
    assert lines(answer, 0) == {"wounds": 1, "ranks": 1, "outnumber": 1, "standard": 1, "rear": 2}
    assert lines(answer, 1) == {}
    assert [unit["outcome"] for unit in answer["result"]["units"]] == ["wins", "wins", "escapes", "holds"]
    # The riders are still fighting the bears, so only the pikes pursue.
    assert len(answer["used"]["dice"]["pursue"]) == 5


def test_a_unit_in_two_contacts_strikes_both_ways():
    odds = ask("combat", **several(Wolves={"initiative": 9}, Bears={"attacks": 0}), mode="odds")["odds"]
    assert [max(map(int, unit["casualties"])) for unit in odds["units"][:2]] == [5, 5]


@pytest.mark.parametrize(("winner", "outcome"), [({}, "escapes"), ({"hatred": True}, "caught")])
def test_a_winner_may_hold_back_unless_it_hates(winner, outcome):
    dice = {"break": [6, 6], "test": [1, 1], "flee": [1] * 5, "pursue": [6] * 5}
    assert fight({"restrains": True} | winner, {"suffered": 1}, dice=dice)["result"]["outcome"] == outcome


@pytest.mark.parametrize(
    ("shooter", "situation", "units", "shots", "need"),
    [
        ({}, {"distance": 30}, "cm", 5, 4),
        ({}, {"distance": 12.5, "hill": True}, "in", 10, 5),
        ({}, {"large_target": True}, "cm", 20, 3),
        ({}, {"distance": 70, "stand_and_shoot": True}, "cm", 5, 6),
        ({"missile": "sling"}, {"distance": 9}, "in", 10, 5),
        ({"missile": "javelin"}, {"distance": 8, "moved": True}, "in", 5, 4),
        ({"champion": {"ballistic_skill": 4}}, {"shooters": 3}, "cm", 2, 4),
    ],
)
def test_a_units_shots(shooter, situation, units, shots, need):
    needs = ask("shoot", shooter=ARCHERS | shooter, target=BLOCK, situation=situation, units=units)["needs"]
    assert (needs["count"], needs["need"]) == (shots, need)


@pytest.mark.parametrize(
    ("shooter", "situation"),
    [({}, {"distance": 61}), ({"missile": "handgun"}, {"moved": True}), ({"missile": None}, {})],
)
def test_shots_that_cannot_be_taken(shooter, situation):
    assert ask("shoot", shooter=ARCHERS | shooter, target=BLOCK, situation=situation)["broken"] == ["WH-19"]


def test_a_bolt_goes_on_while_it_kills():
    engine = ARCHERS | {"models": 1, "frontage": 1, "missile": "bolt_thrower"}
    dice = {"hit": [4], "wound": [2, 2, 3], "wounds": [6, 3, 1]}
    result = ask("shoot", shooter=engine, target=BLOCK | {"wounds": 2, "save": 1}, dice=dice)["result"]
    assert (result["wounds"], result["casualties"]) == (5, 2)


@pytest.mark.parametrize(("target", "due"), [({}, True), ({"frenzy": True}, False), ({"undead": True}, False)])
def test_who_must_test_for_panic(target, due):
    answer = ask("shoot", shooter=ARCHERS, target=BLOCK | target, dice={"hit": [6] * 5, "wound": [6] * 5})
    assert answer["result"]["panic_test"] is due


@pytest.mark.parametrize(
    ("unit", "fields", "chance"),
    [
        ({}, {"test": "panic"}, "7/12"),
        ({"cold_blooded": True}, {"test": "fear"}, "29/36"),
        ({"fear": True}, {"test": "fear"}, "1"),
        ({"fear": True}, {"test": "terror"}, "7/12"),
        ({"musician": True}, {"test": "rally"}, "13/18"),
        ({"musician": True, "leadership": 10}, {"test": "rally"}, "11/12"),
        ({}, {"test": "rally", "started_with": 81}, None),
        ({"battle_standard": True}, {"test": "panic"}, "7/12"),
        ({"battle_standard": True}, {"test": "break", "margin": 1}, "95/144"),
    ],
)
def test_leadership_tests(unit, fields, chance):
    assert ask("test", unit=BLOCK | unit, mode="odds", **fields)["odds"]["passed"].get("true") == chance


def test_what_is_not_modelled_is_named_only_where_it_could_matter():
    unit = {"unapplied": ["Charm", "Boots", "Scope"], "bears_on": {"Boots": ["movement"], "Scope": ["shooting"]}}
    assert fight(unit, mode="odds")["unapplied"] == [{"unit": "Unit A", "names": ["Charm"]}]
    assert "Charm, Scope" in said(ask("shoot", shooter=ARCHERS | unit, target=BLOCK))


@pytest.mark.parametrize(
    ("a", "b", "field", "words"),
    [
        ({}, {"name": "Wolves", "toughness": None}, "b.toughness", "Wolves: this rule needs its Toughness"),
        ({"move": None}, {}, "a.move", "Unit A"),
        ({"mount": {"strength": 3}}, {}, "a.mount.initiative", "Mounts of Unit A"),
        ({"heroes": [CAPTAIN | {"leadership": None}]}, {}, "a.heroes.0.leadership", "Iria"),
        ({"fighting": 21}, {}, "a.fighting", "20 or fewer"),
        ({"champion": True, "challenger": "champion"}, {}, "a.challenger", "one from each side"),
        ({"assign": [{"at": "Irea"}]}, {"heroes": [CAPTAIN]}, "a.assign.0.at", "Iria"),
        ({"won_last": True}, {"won_last": True}, "b.won_last", "Only one side"),
        ({"models": 10_000, "frontage": 10_000, "fighting": 10_000}, {}, "a", "5000 dice"),
    ],
)
def test_bad_input_names_the_unit_and_the_field(a, b, field, words):
    with pytest.raises(arbitro.ArbitroError) as raised:
        fight(a, b)
    assert raised.value.field == field
    assert words in raised.value.message


def options(answer):
    return {
        each["option"]: {end: Fraction(p) for end, p in each["chances"].items()} for each in answer["result"]["options"]
    }


def test_each_response_follows_from_the_rulings():
    charger = BLOCK | {"models": 4, "frontage": 4, "move": 8}
    chances = options(ask("response", a=charger, b=ARCHERS | {"move": 4}, distance=11, units="in", rounds=1))
    assert chances["flee"]["destroyed"] == Fraction(10, 36)
    melee = ask("fight", a=charger | {"charged": True}, b=ARCHERS, units="in", mode="odds")["odds"]["ending"]
    assert chances["hold"]["enemy_beaten"] == Fraction(melee["a_breaks"]) + Fraction(melee["a_wiped_out"])
    assert chances["shoot"]["enemy_beaten"] > chances["hold"]["enemy_beaten"]
    assert all(sum(each.values()) == 1 for each in chances.values())


def test_responses_that_cannot_be_chosen_and_fear():
    assert list(options(ask("response", a=BLOCK, b=ARCHERS | {"frenzy": True}, distance=10, rounds=1))) == ["hold"]
    harmless = {"attacks": 0, "unbreakable": True}
    feared = ask("response", a=BLOCK | harmless | {"terror": True}, b=BLOCK | {"attacks": 0}, distance=1, rounds=1)
    assert options(feared)["hold"]["goes_on"] == Fraction(7, 12)


@pytest.mark.parametrize(
    ("enemy", "best"), [({"toughness": 6, "attacks": 0}, "great"), ({"toughness": 1, "attacks": 2}, "hand")]
)
def test_the_best_weapon_depends_on_the_enemy(enemy, best):
    unit = BLOCK | {"weapon": "great", "armour": "heavy", "shield": True}
    assert ask("weapon", a=BLOCK | enemy, b=unit, unit="b", rounds=1)["result"]["best"] == best


def test_the_best_frontage_keeps_its_ranks():
    answer = ask("frontage", a=BLOCK | {"models": 16, "fighting": 1}, b=BLOCK | {"toughness": 7}, rounds=1)
    assert (answer["result"]["best"], list(options(answer))) == (4, list(range(3, 11)))


def test_an_armys_units_go_into_the_typed_api():
    a, b = whfb.load_army("example-wardens").unit("Knights"), whfb.load_army("example-raiders").unit("Reavers")
    assert sum(map(Fraction, whfb.fight(whfb.FightQuestion(a=a, b=b, mode="odds")).odds["winner"].values())) == 1


def test_a_round_at_the_keyboard(cli):
    units = ["5x4 M10 HA3 F3 R3 I3 L7, ataques envenenados, carga", "5x4 M10 WS3 S3 T3 I3 Ld7 A0 undead"]
    run = cli("whfb", "fight", *units, typed="=9,1\n=3\n=3,1\n4 1\n")
    assert "3 of 5, with 1 six" in " ".join(run.out.split())
    assert "Won by 3: Unit A" in run.out


@pytest.mark.parametrize(
    "words",
    [
        ["shoot", "example-raiders:Reavers", "--by", "example-wardens:Crossbows", "--distance", "40", "--odds"],
        ["test", "break", "Ld8 battle_standard", "--margin", "3", "--odds"],
        ["pursuit", "4", "7", "--units", "in", "--odds"],
        ["rounds", "example-wardens:Knights+Marshal, charged", "example-raiders:Brutes", "--rounds", "1"],
        ["response", "example-raiders:Howlers", "example-wardens:Crossbows", "--distance", "16", "--rounds", "1"],
        ["weapon", "example-wardens:Halberdiers", "example-raiders:Reavers", "--rounds", "1"],
        ["frontage", "example-wardens:Halberdiers", "example-raiders:Reavers", "--frontages", "4,5", "--rounds", "1"],
    ],
    ids=lambda words: words[0],
)
def test_the_other_commands(cli, words):
    run = cli("whfb", *words)
    assert (run.status, "%" in run.out) == (0, True)
    assert json.loads(cli("whfb", *words, "--json").out)["legal"]


def test_a_combat_from_a_file_and_a_slip_in_a_unit(cli, tmp_path):
    (file := tmp_path / "combat.json").write_text(json.dumps(several()), encoding="utf-8")
    assert "Result for Pikes, Riders" in cli("whfb", "combat", file, "--seed", "1").out
    assert 'Did you mean "standard"?' in cli("whfb", "fight", "5x4 standart", "5x4").err


def test_advice_looks_only_as_far_ahead_as_it_can_afford_unless_told():
    wide = BLOCK | {"models": 120, "frontage": 45, "unbreakable": True}
    answer = ask("rounds", a=wide, b=wide)
    assert len(answer["result"]["rounds"]) < 3
    assert "work budget" in said(answer)
    with pytest.raises(arbitro.ArbitroError, match="effort"):
        ask("rounds", a=wide, b=wide, rounds=3)


def test_units_on_one_front_share_it():
    men = {"models": 20, "frontage": 5, "move": 4, "weapon_skill": 3, "strength": 1, "toughness": 6}
    one, two, enemy = (men | {"name": name, "initiative": 3, "leadership": 7} for name in "ACB")
    contacts = [{"unit": name, "enemy": "B"} for name in "AC"]
    question = {"ask": "whfb.combat", "a": [one, two], "b": [enemy], "contacts": contacts, "mode": "odds"}
    steps = [step["text"] for step in arbitro.ask(question | {"lang": "en"})["steps"] if " attacks on " in step["text"]]
    assert [text.partition(": ")[2][:14] for text in steps] == [
        "3 attacks on B",
        "3 attacks on B",
        "2 attacks on A",
        "3 attacks on C",
    ]
