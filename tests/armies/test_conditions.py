"""From texts with a condition, a limit, a choice or an aura to abilities, and from those to the odds."""

import random
from fractions import Fraction

import pytest

import arbitro
from arbitro.games.killteam.armies.coverage import coverage
from arbitro.games.killteam.armies.files import open_army, parse_army, read_army
from arbitro.games.killteam.armies.reading.meanings import meaning_of
from tests.armies.writing import ability, gear, model, node, only_model, profile, roster, rule, selection

FIGHTING, RANGED = {"during": ["fighting"]}, {"during": ["shooting", "overwatch"]}
SWITCH = {"chosen": True}


def data(holder):
    return [each.model_dump(mode="json", exclude_defaults=True) for each in holder.abilities]


def team(*parts):
    return parse_army(roster(*parts), "test.ros").models


def keyword(name):
    return node("category", name=name)


# A text, its effects, and the rest of its ability.
TEXTS = [
    (
        "If it charged, add 2 to the bearer's Attacks and Strength.",
        [{"attacks": 2, "when": {"given": ["charged"]}}, {"strength": 2, "when": {"given": ["charged"]}}],
        {},
    ),
    (
        "If it charged or was charged, re-roll hit rolls for the bearer in close combat.",
        [{"reroll_hits": "any", "when": FIGHTING | {"given": ["charged_or_was_charged"]}}],
        {},
    ),
    (
        "Add 1 to wound rolls for the bearer's ranged attacks if the bearer is Readied.",
        [{"wound_modifier": 1, "when": RANGED | {"given": ["readied"]}}],
        {},
    ),
    (
        "Against BEAST or SEA FOLK models, re-roll failed wound rolls for the bearer.",
        [{"reroll_wounds": "failed", "when": {"enemy": ["Beast", "Sea Folk"]}}],
        {},
    ),
    (
        "Add 1 to the bearer's hit rolls if the target is within 9\" of the bearer.",
        [{"hit_modifier": 1, "when": {"within": 9}}],
        {},
    ),
    (
        "While the bearer is not shaken it glows.",
        None,
        {},
    ),
    (
        "As long as the bearer is not shaken, subtract 1 from wound rolls that target the bearer.",
        [{"to_be_wounded": -1, "when": {"unless": ["shaken"]}}],
        {},
    ),
    (
        "Each hit roll of 5+ for the bearer lets it fly.",
        None,
        {},
    ),
    (
        "On a hit roll of 5+ the bearer can make another shot at the same target with the same weapon.",
        [{"another_attack": {"on": 5}}],
        {},
    ),
    (
        "The bearer can shoot even if it Fell Back, but if it does so subtract 2 from its hit rolls.",
        [
            {"shoots_after_falling_back": True, "when": {"given": ["fell_back"]}},
            {"hit_modifier": -2, "when": {"given": ["fell_back"]}},
        ],
        {},
    ),
    ("The bearer can re-roll failed Nerve and Psychic tests.", [{"reroll_nerve": True}, {"reroll_psychic": True}], {}),
    ("Add 2 to the bearer's Advance and charge rolls.", [{"advance_modifier": 2}, {"charge_modifier": 2}], {}),
    ("The bearer regains 2 lost wounds at the start of each battle round.", [{"recovers": 2}], {}),
    (
        'After the bearer has charged, roll a D6; on a 4+ an enemy within 1" suffers D3 mortal wounds.',
        [{"strike": {"at": "charge", "on": 4, "count": "D3"}}],
        {},
    ),
    (
        "Once per battle the bearer can re-roll one wound roll.",
        [{"reroll_one": ["wound"]}],
        SWITCH | {"once_a": "battle"},
    ),
    (
        "Add 1 to the bearer's Toughness while it is within 4\" of a friendly WARDEN.",
        [{"toughness": 1}],
        SWITCH | {"provided": "near_friend", "within": 4, "keywords": ["Warden"]},
    ),
    (
        'Enemy models within 5" of the bearer suffer -2 Leadership.',
        [{"leadership": -2}],
        SWITCH | {"reaches": "enemies", "provided": "near_enemy", "within": 5},
    ),
    (
        'Subtract 1 from the Toughness of enemy models within 2" of the bearer.',
        [{"enemy_toughness": -1, "when": {"within": 2}}],
        {},
    ),
    # A condition at the end might be for one clause or for both.
    ("Add 1 to the bearer's Strength and re-roll its hit rolls if it charged.", None, {}),
    ("The bearer regains 1 lost wound.", None, {}),
    ('Pick a friendly model within 6" of the bearer.', None, {}),
    ("At the start of each battle round add 1 to the bearer's Attacks.", None, {}),
    ('Add 1 to the Attacks of models within 3" of a friendly WARDEN.', None, {}),
    ("After deployment roll a D6. On a 4+ add 1 to the bearer's Strength.", None, {}),
    ("Pick a piece of terrain during deployment. Add 1 to the bearer's Attacks.", None, {}),
]


@pytest.mark.parametrize(("text", "effects", "more"), TEXTS)
def test_a_text_becomes_an_ability(text, effects, more):
    scout = only_model(ability("Knack", text))
    if effects:
        assert (data(scout), scout.unapplied) == ([{"name": "Knack", "effects": effects, **more}], ())
    else:
        assert (scout.applied, scout.unapplied, scout.no_bearing) == ((), ("Knack",), ())


def test_a_strange_word_never_leaves_an_ability_standing():
    rng = random.Random(7)
    for text in [text for text, effects, _ in TEXTS if effects] * 10:
        words = text.split()
        words.insert(rng.randrange(len(words)), rng.choice(["sometimes", "never", "except", "underwater"]))
        assert not meaning_of(" ".join(words), "Knack").whole, words


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("The bearer's blows in the Fight phase are heavier at dusk.", ("fighting",)),
        ("Its Nerve tests are easier at dusk.", ("nerve",)),
        ("It charges faster at dusk.", ("moving",)),
        ("At dusk it earns a Command Point.", ("command",)),
    ],
)
def test_an_unapplied_ability_is_named_only_where_it_could_matter(text, roles):
    scout = only_model(ability("Dusk", text))
    assert data(scout) == [{"name": "Dusk", "may_change": list(roles)}]
    assert (scout.attacker(melee=False).unapplied, scout.body(roles[0]).unapplied) == ((), ("Dusk",))


@pytest.mark.parametrize(
    "text",
    [
        "After Casualty rolls, roll a D6. On a 3+ you find a map.",
        "The bearer climbs well.",
        "Imps cannot be specialists.",
    ],
)
def test_what_the_referee_does_not_keep_has_no_bearing(text):
    assert only_model(ability("Knack", text)).no_bearing == ("Knack",)


def test_a_table_gives_one_option_a_row():
    text = (
        "Pick 1 option at the start of each battle round. 1. Ebb: Add 1 to the bearer's Toughness. "
        "2. Flow: Add 2 to the bearer's charge rolls. 3. Storm: It summons a storm."
    )
    scout = only_model(ability("Tides", text))
    option = SWITCH | {"choice": "Tides", "lasts": "round", "whole_team": True}
    assert data(scout)[1:] == [
        {"name": "Ebb", "effects": [{"toughness": 1}], **option},
        {"name": "Flow", "effects": [{"charge_modifier": 2}], **option},
    ]
    assert (scout.unapplied, scout.conditional()) == (("Tides",), ["Tides"])


RAGE = ability(
    "Rage",
    "Bonuses are cumulative, depending on the battle round. 1 - Warm: Add 1 to the bearer's Leadership. "
    "3 - Hot: Add 1 to the bearer's Attacks.",
)


def test_a_table_may_add_up_round_by_round_and_another_ability_may_bring_it_forward():
    keen = "Models in your kill team count the battle round as being 1 higher for bonuses from their Rage ability."
    rounds = [
        [each.when and each.when.from_round for each in only_model(RAGE, *more).abilities[0].effects]
        for more in ([], [ability("Keen", keen)])
    ]
    assert rounds == [[None, 3], [None, 2]]


def test_a_count_gives_an_option_for_each_number():
    scout = only_model(ability("Mob", "Add 2 to the bearer's Attacks for each enemy model within 1\" of it."))
    assert [(each.name, each.effects[0].attacks) for each in scout.abilities] == [
        (f"Mob ×{count}", 2 * count) for count in (1, 2, 3, 4)
    ]


def test_tables_that_a_file_only_points_to_are_supplied():
    cited = rule("Canticles of the Omnissiah", "See page 9 of the manual.")
    assert [each.choice for each in only_model(cited).abilities] == ["Canticles of the Omnissiah"] * 6
    voice = ability("Voice of Command", "Once per battle round, if your Leader is not shaken, it can issue an order.")
    deaf = ability("Deaf", "The Voice of Command ability has no effect on this model.")
    guard = keyword("Astra Militarum")
    models = team(model("Chief", voice, guard), model("Guard", guard), model("Ogre", guard, deaf), model("Stray"))
    assert [len(each.abilities) for each in models] == [0, 6, 0, 0]


def test_ammunition_goes_to_the_weapons_that_its_rule_lists():
    rules = (
        ability(
            "Quiver", "When this model fires a bow or twin (sling profile only) you can pick one kind of ammunition."
        ),
        ability("Barb", "Improve the AP of this weapon by 2, to a maximum AP of -3.", kind="Arrows"),
    )
    scout = only_model(*rules, *map(gear, ("Master-crafted bow", "Twin - Sling", "Twin - Dart", "Crossbow")))
    assert [bool(each.abilities) for each in scout.weapons] == [True, True, False, False]
    assert data(scout.weapons[0])[0]["effects"] == [{"extra_ap": 2, "best_ap": -3, "when": RANGED}]


def test_a_weapon_that_does_no_damage_leaves_a_mark():
    flash = (
        "This weapon inflicts no damage. Subtract 2 from hit rolls for BEAST models that have suffered any hits, "
        "until the end of the battle round."
    )
    scout = only_model(
        gear("Flash", '9"|Grenade 1|-|*|-', flash), gear("Markerlight", '9"|Heavy 1|-|-|-', "See markerlight rule")
    )
    left = scout.weapon("flash").afflicts
    assert (left.effects[0].hit_modifier, left.keywords, left.lasts) == (-2, ("Beast",), "round")
    assert scout.weapon("markerlight").markerlight


def test_a_power_keeps_its_warp_charge_whatever_it_does():
    ward = (
        'Ward has a warp charge value of 7. Pick a friendly model within 9" of the psyker. '
        "Add 1 to that model's Toughness until the next Psychic phase."
    )
    seer, friend = team(
        model(
            "Seer",
            profile("Seer", "Psyker", {"Manifest": "2", "Deny": "1"}),
            ability("1. Ward", ward, kind="Psychic Power"),
            ability("Fog", "Fog has a warp charge value of 4. It gets foggy.", kind="Psychic Power"),
        ),
        model("Guard"),
    )
    assert {each.name: each.warp_charge for each in seer.abilities if each.warp_charge} == {"Ward": 7, "Fog": 4}
    assert {"name": "Seer", "effects": [{"powers": 2}, {"denials": 1}]} in data(seer)
    assert (seer.unapplied, friend.conditional()) == (("Fog",), ["Ward"])


def test_a_save_is_improved_only_if_it_comes_from_elsewhere():
    charm = ability(
        "Charm",
        "The bearer has a 6+ invulnerable save. If it already has an invulnerable save, improve that save by 1.",
    )
    halo = ability("Halo", "The bearer has a 5+ invulnerable save.")
    assert [only_model(*each).invulnerable for each in ([charm], [charm, halo])] == [6, 4]


class TestAuras:
    BANNER = ability("Banner", 'Re-roll hit rolls of 1 for friendly GUARD models within 6" of the bearer.')

    def test_it_is_on_for_its_giver_and_a_switch_for_the_friends_that_it_names(self):
        guard = keyword("Guard")
        herald, trooper, imp = team(
            model("Herald", self.BANNER, guard, gear("Gun")), model("Trooper", guard, gear("Gun")), model("Imp")
        )
        assert (herald.weapon("gun").reroll_hits, herald.abilities, imp.abilities) == ("ones", (), ())
        given = SWITCH | {"given_by": ["Herald"], "provided": "near_friend", "within": 6}
        assert data(trooper) == [{"name": "Banner", "effects": [{"reroll_hits": "ones"}], **given}]

        def chance(*using):
            duel = {"ask": "killteam.duel", "mode": "odds", "attacker": trooper.model_dump(mode="json")}
            answer = arbitro.ask(duel | {"target": "T4 W9", "situation": {"using": using, "long_range": True}})
            return Fraction(answer["odds"]["wounds_left"]["8"])

        assert chance("Banner") == chance() * Fraction(7, 6)

    def test_one_for_others_needs_a_second_giver(self):
        text = 'Subtract 1 from Nerve tests for models within 3" of any other friendly models with this ability.'
        oath = ability("Oath", text)
        assert team(model("Ana", oath))[0].abilities == ()
        assert [each.abilities[0].given_by for each in team(model("Ana", oath), model("Bea", oath))] == [
            ("Bea",),
            ("Ana",),
        ]

    def test_one_that_picks_a_friend_has_a_limit(self):
        text = (
            'At the start of each Shooting phase pick another friendly model within 4" of the bearer. '
            "Add 1 to hit rolls for that model."
        )
        spotter, friend = team(model("Spotter", ability("Glass", text)), model("Guard"))
        [glass] = friend.abilities
        assert (spotter.applied, spotter.abilities, glass.once_a, glass.lasts) == (("Glass",), (), "phase", "phase")
        assert glass.effects[0].when.during == ("shooting",)

    def test_one_may_call_its_giver_by_name(self):
        hymn = ability("Hymn", 'Add 1 to the Attacks of models within 3" of a friendly WARDEN.')
        friends = [team(model(name, hymn), model("Guard"))[1] for name in ("Warden", "Imp")]
        assert [each.conditional() for each in friends] == [["Hymn"], []]

    def test_a_leadership_is_lent(self):
        text = "Friendly models within 3\" can use the bearer's Leadership characteristic instead of their own."
        _, guard = team(model("Chief", ability("Stare", text), line='6" 3+ 3+ 4 4 1 1 9 3+'), model("Guard"))
        assert guard.abilities[0].effects[0].borrowed_leadership == 9

    def test_one_that_is_not_understood_is_named_on_friends_only_if_it_could_reach_them(self):
        texts = ("Friendly models re-roll hit rolls at dusk.", "The bearer re-rolls hit rolls at dusk.")
        friends = [team(model("Herald", ability("Dusk", text)), model("Guard"))[1] for text in texts]
        assert [each.auras for each in friends] == [("Dusk",), ()]
        assert friends[0].among(["Guard"]).attacker(melee=False).unapplied == ()


def test_coverage_counts_abilities_and_the_models_that_keep_one_unapplied(tmp_path):
    parts = (
        model("Herald", TestAuras.BANNER, ability("Dusk", "It charges faster at dusk.")),
        model("Imp", selection("Pack", rule("Small", "Imps cannot be specialists."))),
    )
    (tmp_path / "team.ros").write_bytes(roster(*parts))
    files = open_army(tmp_path / "team.ros")
    report = coverage(files.own, read_army(files).models)
    statuses = {each["name"]: each["status"] for each in report["texts"]}
    assert statuses == {"Banner": "applied", "Dusk": "unapplied", "Small": "no_bearing"}
    assert report["army"] == {"total": 2, "unapplied": 1, "share": 0.5}
    assert report["texts"][0]["meaning"]["friends"][0]["within"] == 6
