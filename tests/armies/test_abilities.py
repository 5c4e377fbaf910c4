"""From an ability's text to the fields that it becomes, and from those fields to the odds."""

import random
from fractions import Fraction

import pytest

import arbitro
from arbitro.games.killteam.armies.reading.meanings import meaning_of
from arbitro.saves import Saves
from tests.armies.writing import ability, gear, only_model, rule, selection, weapon

GUN, BLADE = '24"|Assault 1|4|-1|1', "Melee|Melee|User|-1|1"
PROFILE = {"name", "type", "strength", "ap", "damage", "range"}
SIX, BARE_SIX = {"on": 6, "unmodified": False}, {"on": 6, "unmodified": True}


def abilities(form, leave=PROFILE):
    changed = set(form.model_dump(exclude_defaults=True)) - leave
    fields = form.model_dump(mode="json", include=changed - {"abilities"}, exclude_none=True)
    if "critical" in fields:
        fields["critical"] = {name: each for name, each in fields["critical"].items() if not name.startswith("extra")}
    working = [each.name for each in form.abilities if not each.may_change]
    return fields | ({"abilities": working} if working else {})


def traits(model):
    return abilities(model, set(only_model().model_dump(exclude_defaults=True)) | {"applied", "weapons", "carried"})


WEAPON_TEXTS = [
    (GUN, "This weapon hits automatically.", {"auto_hit": True}),
    (GUN, "THIS WEAPON AUTOMATICALY HITS", {"auto_hit": True}),
    (BLADE, "Subract one from this weapon’s hit rolls", None),
    (BLADE, "You must subract one from hit rolls for this weapon", {"hit_modifier": -1}),
    (GUN, "Add 2 to hit rolls against a target that is obsucred.", {"obscured_modifier": 2}),
    (
        BLADE,
        "Reroll any failed hit rolls. Re-roll wound rolls of 1.",
        {"reroll_hits": "failed", "reroll_wounds": "ones"},
    ),
    (GUN, "The weapon wounds on a 3+", {"wounds_on": 3}),
    (BLADE, "The bearer makes D3 additional attacks with this weapon.", {"extra_attacks": "D3"}),
    (BLADE, "The bearer can make only 1 attack with this weapon when it fights.", {"most_attacks": 1}),
    (BLADE, "Make 2 hit rolls for each attack with this weapon.", {"hit_rolls": 2}),
    (GUN, "Any hit roll of 5+ scores 3 hits.", {"extra_hits": {"on": 5, "unmodified": False, "count": 2}}),
    (GUN, "An unmodified hit roll of 6 automatically wounds.", {"auto_wound": BARE_SIX}),
    (
        GUN,
        "A wound roll of 6+ causes D3 mortal wounds instead of normal damage.",
        {"mortals": SIX | {"count": "D3", "instead": True}},
    ),
    (
        GUN,
        "On an unmodified wound roll of 6 the attack has AP -4 and Damage 2.",
        {"critical": BARE_SIX | {"ap": -4, "damage": 2}},
    ),
    (
        GUN,
        "If the target is within half range it has a Strength of 6 and AP -3.",
        {"half_range": {"extra_strength": 2, "extra_ap": 2, "best_of_two": False}},
    ),
    (GUN, "Damage D3 if the target has a Save of 4+ or better.", {"against_armour": {"save": 4, "damage": "D3"}}),
    (GUN, "Damage 2 if the bearer remained stationary in the Movement phase.", {"stationary_damage": 2}),
    (GUN, "This weapon cannot be fired if the bearer moved.", {"stationary_only": True}),
    (GUN, "Invulnerable saves cannot be made against this weapon.", {"ignores_invulnerable": True}),
    (GUN, "On any unmodified hit roll of 1 the bearer is slain.", {"overheats": "out_of_action"}),
    (GUN, "This weapon can only be used once per battle.", {"abilities": ["Arm"]}),
    (GUN, "The weapon can only be fired once per battle.", {"abilities": ["Arm"]}),
    (GUN, "Models near the bearer subtract 1 from their Leadership.", None),
    # A condition or a word that is not understood leaves the whole sentence unapplied.
    (GUN, "Add 1 to hit rolls against models that can swim.", None),
    (GUN, "Do not add 1 to hit rolls.", None),
    (GUN, "This weapon never hits automatically.", None),
    (GUN, "Re-roll one hit roll.", None),
    (GUN, "This weapon hits automatically. However, that holds only at night.", None),
    (GUN, "Roll a D6 before firing. On a 4+ add 1 to hit rolls.", None),
    (GUN, "Pick a hit model. Add 1 to wound rolls.", None),
    (GUN, "Esta arma impacta automáticamente.", None),
    ('24"|Assault 3|4|0|1', "On an unmodified hit roll of 1 the bearer suffers 1 mortal wound.", None),
]


@pytest.mark.parametrize(("line", "text", "fields"), WEAPON_TEXTS)
def test_a_weapons_text(line, text, fields):
    expected = {"unapplied": ["Arm"]} if fields is None else fields
    assert abilities(only_model(gear("Arm", line, text)).weapon("arm")) == expected


MODEL_TEXTS = [
    ("A model with a charm has a 4+ invulnerable save.", {"invulnerable": 4}),
    ("A Scout has an invunerable save of 5+.", {"invulnerable": 5}),
    ("The bearer has a 3+ invulnerable save. Scouts instead have a 5+ invulnerable save.", {"invulnerable": 5}),
    ("The bearer has a 3+ invulnerable save. Imps instead have a 5+ invulnerable save.", {"invulnerable": 3}),
    ("The bearer has a 4+ invulnerable save in the Fight phase.", {"when_fought": {"invulnerable": 4}}),
    ("Whenever the bearer loses a wound roll a dice. On a 5+ the wound is not lost.", {"ignore_wounds": 5}),
    ("Add 1 to saves for the bearer against attacks with Damage 1.", {"all_is_dust": True}),
    ("Subtract 1 from Injury rolls made for the bearer.", {"injury_modifier": -1}),
    ("Subtract 1 from hit rolls that target the bearer.", {"hit_modifier": -1}),
    ("Subtract 1 from hit rolls for ranged attacks that target the bearer.", {"when_shot": {"hit_modifier": -1}}),
    ("Ignore AP of -1 for attacks that target the bearer.", {"ignores_light_ap": True}),
    ("The bearer ignores penalties to hit rolls from flesh wounds.", {"ignores_flesh_wounds": True}),
    ("Add 2 to the bearer's Attacks characteristic.", {"attacks": 3}),
    ("Add 2 to the bearer's Attacks characteristic (already included in the profile).", {}),
    ("The bearer can re-roll charge rolls.", {"abilities": ["Charm"]}),
    ("The bearer can move across models and terrain.", {"no_bearing": ["Charm"]}),
    (
        'The bearer has a 5+ invulnerable save. Friends within 3" have a 6+ invulnerable save.',
        {"invulnerable": 5, "unapplied": ["Charm"]},
    ),
    ('Friendly models within 6" of this model have a 5+ invulnerable save.', {"invulnerable": 5}),
    ("A Captain has a 4+ invulnerable save.", None),
    ("This model has a 4+ invulnerable save if it charged.", {"abilities": ["Charm"]}),
    ("This model has a 4+ invulnerable save against psychic attacks.", None),
    ("This model has a 2+ invulnerable save. This ability is lost once it moves.", None),
    ("This model does not have a 4+ invulnerable save.", None),
    ("Whenever the bearer suffers a mortal wound roll a D6. On a 5+ the wound is not lost.", {"abilities": ["Charm"]}),
    ("Add 1 to hit rolls for this weapon.", None),
    ("Add 1 to hit rolls.", None),
    ("Your opponent must subtract 1 from hit rolls for this model.", None),
    ("See the faction's own table.", None),
    ("", None),
]


@pytest.mark.parametrize(("text", "fields"), MODEL_TEXTS)
@pytest.mark.parametrize("written_as", [ability, rule])
def test_a_models_text(text, fields, written_as):
    scout = only_model(written_as("Charm", text), gear("Gun", GUN))
    assert traits(scout) == ({"unapplied": ["Charm"]} if fields is None else fields)
    assert abilities(scout.weapon("gun")) == {}


def test_a_save_for_one_kind_of_attack_reaches_only_that_kind():
    scout = only_model(
        ability("Halo", "The bearer has a 6+ invulnerable save."),
        ability("Dodge", "The bearer has a 4+ invulnerable save in the Fight phase."),
    )
    assert [scout.target(melee).invulnerable for melee in (True, False, None)] == [4, 6, 6]


def test_a_bearers_ability_reaches_the_right_weapons_and_its_bare_hands():
    aim = ability("Aim", "Re-roll hit rolls of 1 for the bearer in the Shooting phase.")
    brawl = ability("Brawl", "Add 1 to hit rolls for the bearer in the Fight phase.")
    scout = only_model(aim, brawl, gear("Gun", GUN))
    assert abilities(scout.weapon("gun")) == {"reroll_hits": "ones", "overwatch_rerolls": False}
    assert [abilities(each) for each in scout.melee_weapons()] == [{"hit_modifier": 1}]


def test_an_ability_for_shots_leaves_bare_hands_alone():
    scout = only_model(ability("Scope", "The bearer ignores the penalty to hit for firing at long range."))
    assert (scout.weapons, scout.applied) == ((), ("Scope",))


def test_abilities_share_a_field_if_they_can_and_stay_apart_if_not():
    venom = ability("Venom", "A wound roll of 6+ for the bearer causes 1 additional damage.")
    scout = only_model(
        venom,
        gear("Claw", BLADE, "A wound roll of 6+ has AP -4."),
        gear("Fang", BLADE, "An unmodified wound roll of 6 has AP -4."),
    )
    assert abilities(scout.weapon("claw")) == {"critical": SIX | {"ap": -4, "damage": 2}}
    assert abilities(scout.weapon("fang")) == {"critical": BARE_SIX | {"ap": -4}, "abilities": ["Venom"]}


def test_an_ability_may_limit_another():
    tough = ability("Tough", "Whenever the bearer loses a wound roll a D6; on a 5+ the wound is ignored.")
    scout = only_model(tough, ability("Small", "It only gets its Tough ability against attacks of Damage 1."))
    [limited] = scout.abilities
    assert (scout.ignore_wounds, limited.name, limited.effects[0].when.given) == (None, "Tough", ("damage_1",))


def test_what_a_player_must_pick_waits_to_be_picked():
    scout = only_model(
        selection("Gun", weapon("Gun", GUN), ability("Acid", "This weapon wounds on a 2+.", kind="Ammunition"))
    )
    [acid] = scout.weapon("gun").abilities
    assert (scout.weapon("gun").wounds_on, acid.chosen, acid.choice) == (None, True, "Ammunition")


@pytest.mark.parametrize(("name", "number", "extra"), [("Claw", 1, None), ("Claw", 2, 1), ("Pair of claws", 1, 1)])
def test_an_ability_of_a_pair_needs_two(name, number, extra):
    claw = weapon("Claw", BLADE, "If the bearer has two claws it makes 1 additional attack with them.")
    assert abilities(only_model(selection(name, claw, number=number)).weapon("claw")).get("extra_attacks") == extra


def test_a_text_can_describe_a_supercharged_profile_or_the_number_of_shots():
    text = (
        "This weapon can be supercharged. If they do so, increase the Strength and Damage of the weapon by 1. "
        "On any unmodified hit roll of 1 the bearer is slain."
    )
    spines = gear("Spines", '12"|Pistol *|3|0|1', "This weapon fires a number of shots equal to its Attacks.")
    scout = only_model(gear("Lance", GUN, text), spines, line='6" 3+ 3+ 4 4 1 3 7 3+')
    hot = scout.weapon("supercharge")
    assert (hot.strength.plus.plus, hot.damage.plus, hot.overheats) == (5, 2, "out_of_action")
    assert (scout.weapon("lance").overheats, str(scout.weapon("spines").type)) == (None, "Pistol 3")


def test_a_header_speaks_for_all_the_profiles():
    header = weapon("Twin", "-|-|-|-|-", "If you use both, subtract 1 from all hit rolls for this weapon.")
    scout = only_model(selection("Twin", header, weapon("Left"), weapon("Right")))
    assert [each.combi for each in scout.weapons] == ["Twin", "Twin"]
    answer = arbitro.ask({"ask": "killteam.weapons", "attacker": dict(scout), "target": "T4 W1", "melee": False})
    assert "Left + Right" in [option["text"] for option in answer["result"]["options"]]


def test_a_strange_word_never_leaves_an_effect_standing():
    rng = random.Random(4)
    known = [text for _, text, fields in WEAPON_TEXTS if fields and text.count(". ") == 0]
    for text in known * 10:
        words = text.split()
        words.insert(rng.randrange(len(words)), rng.choice(["sometimes", "not", "enemy", "unless", "friendly"]))
        meaning = meaning_of(" ".join(words), "Arm")
        assert (meaning.clauses, meaning.whole) == ((), False), words


def test_shuffled_texts_always_give_a_model():
    rng = random.Random(5)
    sentences = [text for _, text, _ in WEAPON_TEXTS] + [text for text, _ in MODEL_TEXTS]
    for _ in range(300):
        text = " ".join(rng.sample(sentences, 3)).replace(rng.choice("123456"), rng.choice(["0", "9", "99", "d6"]))
        scout = only_model(ability("Charm", text), gear("Arm", rng.choice([GUN, BLADE]), text))
        assert "Charm" in (*scout.applied, *scout.all_unapplied(), *scout.no_bearing)


def odds(weapons, target="T4 W3 Sv4+", situation=None, attacker=None):
    question = {"ask": "killteam.attack", "mode": "odds", "weapons": weapons, "target": target}
    return arbitro.ask(question | {"attacker": {"skill": 4, "strength": 4, **(attacker or {})}, "situation": situation})


# Each field, and an attack without it that must have the same odds.
SAME_ODDS = [
    (
        {"weapons": ["Melee S4 hit_rolls=D3"], "attacker": {"attacks": 2}},
        {"weapons": ["Melee S4"], "attacker": {"attacks": "2D3"}},
    ),
    (
        {"weapons": ["Assault 2 S4 combi=x", "Assault 1 S8 combi=x"]},
        {"weapons": ["Assault 2 S4", "Assault 1 S8"], "situation": {"hit_modifier": -1}},
    ),
    ({"weapons": ["Assault 2 S4 combi=x"] * 2}, {"weapons": ["Assault 2 S4"] * 2}),
    ({"weapons": ["Heavy 2 S4 ignores_moved"], "situation": {"moved": True}}, {"weapons": ["Heavy 2 S4"]}),
    ({"weapons": ["Assault 2 S4 ignores_advanced"], "situation": {"advanced": True}}, {"weapons": ["Assault 2 S4"]}),
    (
        {"weapons": ["Melee S4 ignores_intervening_terrain"], "situation": {"intervening_terrain": True}},
        {"weapons": ["Melee S4"]},
    ),
    ({"weapons": ["Heavy 2 S4 stationary_damage=3"]}, {"weapons": ["Heavy 2 S4 damage=3"]}),
    ({"weapons": ["Assault 2 S4 stationary_damage=3"], "situation": {"moved": True}}, {"weapons": ["Assault 2 S4"]}),
    ({"weapons": ["Heavy 2 S4 half_range.extra_ap=2"]}, {"weapons": ["Heavy 2 S4 AP-2"]}),
    (
        {"weapons": ["Heavy 2 S4 against_weaker"], "target": "T4 W1 strength=2"},
        {"weapons": ["Heavy 2 S4"], "target": "T2 W1"},
    ),
    (
        {"weapons": ["Heavy 2 S4 obscured_wound_modifier=1"], "situation": {"obscured": True}},
        {"weapons": ["Heavy 2 S5"], "situation": {"obscured": True}},
    ),
    (
        {"weapons": ["Heavy 3 S4 reroll_hits=ones overwatch_rerolls=no"], "situation": {"overwatch": True}},
        {"weapons": ["Heavy 3 S4"], "situation": {"overwatch": True}},
    ),
    (
        {"weapons": ["Heavy 2 S4"], "attacker": {"flesh_wounds": 2, "ignores_flesh_wounds": True, "transhuman": True}},
        {"weapons": ["Heavy 2 S4"]},
    ),
    (
        {"weapons": ["Heavy 2 S4"], "target": "T4 W1 hit_modifier=-1 wound_modifier=-1"},
        {"weapons": ["Heavy 2 S3"], "target": "T4 W1", "attacker": {"skill": 5}},
    ),
    (
        {"weapons": ["Heavy 2 S4 AP-1"], "target": "T4 W1 Sv4+ ignores_light_ap armour_modifier=1"},
        {"weapons": ["Heavy 2 S4"], "target": "T4 W1 Sv3+"},
    ),
    (
        {"weapons": ["Heavy 2 S4 AP-2"], "target": "T4 W1 Sv4+ ignores_light_ap"},
        {"weapons": ["Heavy 2 S4"], "target": "T4 W1 Sv6+"},
    ),
]


@pytest.mark.parametrize(("special", "plain"), SAME_ODDS)
def test_a_field_has_the_odds_of_its_plain_equivalent(special, plain):
    assert odds(**special)["odds"] == odds(**plain)["odds"]


def test_each_attack_makes_its_hit_rolls():
    answer = odds(["Assault 1 S8 AP-5 hit_rolls=2 auto_hit"], "T4 W9")
    assert Fraction(answer["odds"]["wounds_left"]["7"]) == Fraction(5, 6) ** 2


def test_a_weapon_that_must_stand_still_cannot_fire_after_moving():
    assert odds(["Heavy 1 S7 stationary_only"], situation={"moved": True})["broken"] == ["KT-19"]


def test_a_saved_game_fires_both_halves_of_a_combi_weapon():
    header = weapon("Twin", "-|-|-|-|-", "If you use both, subtract 1 from all hit rolls for this weapon.")
    scout = only_model(selection("Twin", header, weapon("Left"), weapon("Right"))).model_dump(mode="json")
    teams = [{"name": name, "models": [scout | {"name": f"{name} scout"}]} for name in ("Red", "Blue")]
    game = Saves().new({"game": "killteam", "teams": teams})
    answer = game.do({"do": "shoot", "attacker": "Red scout", "target": "Blue scout", "weapons": ["Left", "Right"]})
    assert answer["needs"]["need"] == 4


def test_a_supercharge_that_no_strength_can_say_is_unapplied():
    text = (
        "This weapon can be supercharged by the bearer before firing. If they do so, increase the Strength and Damage "
        "of the weapon by 1. On any unmodified hit rolls of 1 the bearer is slain."
    )
    assert len(only_model(gear("Coil", '12"|Assault 1|4|0|1', text)).weapons) == 2
    [coil] = only_model(gear("Coil", '12"|Assault 1|x2|0|1', text)).weapons
    assert coil.unapplied == ("Coil",)
