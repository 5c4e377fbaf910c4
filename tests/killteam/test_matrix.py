"""The matrix shares work between its cells. Its twin asks each cell alone."""

import random
from fractions import Fraction

import pytest

from arbitro.chance import Explorer
from arbitro.chance.odds.sums import chance_that
from arbitro.games.killteam.advice.aspects import UNREAD
from arbitro.games.killteam.advice.matrix import MatrixQuestion, work_out
from arbitro.games.killteam.rules.abilities import Effects, meet
from arbitro.games.killteam.rules.attacks.engagement import Engagement, best_play
from arbitro.games.killteam.rules.attacks.sequence import victim_of
from arbitro.games.killteam.rules.attacks.shots import ToHit, ToSave, ToWound
from arbitro.games.killteam.state.effects import FACING
from arbitro.games.killteam.state.profiles import Attacker, Situation, Target, Weapon
from arbitro.inputs.forms import read

TRAITS = {
    "auto_hit": True,
    "reroll_hits": "ones",
    "extra_hits": {"count": 2},
    "auto_wound": {},
    "wounds_on": 3,
    "against_weaker": True,
    "reroll_wounds": "failed",
    "mortals": {"count": "D3"},
    "critical": {"ap": -3, "damage": 2},
    "against_armour": {"save": 3, "damage": "D3"},
    "half_range": {"extra_ap": 1},
    "hit_rolls": "D3",
    "ignores_invulnerable": True,
    "overheats": "mortal_wound",
    "strength": "D3",
    "ap": "-D3",
}
GUARDS = {
    "invulnerable": 4,
    "ignore_wounds": 5,
    "reanimation": True,
    "all_is_dust": True,
    "ignores_light_ap": True,
    "armour_modifier": 1,
    "hit_modifier": -1,
    "wound_modifier": -1,
    "injury_modifier": -1,
    "obscured_modifier": -1,
}
MADE = {
    "attacks": 1,
    "another_attack": {},
    "hit_mortals": {"instead": True},
    "reroll_one": "wound",
    "hit_modifier": 1,
    "wound_modifier": 1,
    "critical": {"on": 5, "unmodified": True, "extra_damage": 1},
    "extra_damage": 1,
    "to_injure": 1,
    "slays": True,
    "drills_on": 4,
    "best_of_two_shots": True,
    "shoots_twice": True,
    "unobscured": True,
    "counts_as_charged": True,
}
FACED = dict.fromkeys(FACING, 1) | {
    "enemy_attacks": -1,
    "to_be_hit": -1,
    "hits_rerolled": "sixes",
    "diverted_on": 3,
    "reroll_saves": "ones",
    **dict.fromkeys(("save", "invulnerable", "ignore_wounds", "ignore_mortals", "intercepted_on", "revives_on"), 3),
}
CONDITIONS = [
    {"enemy": "Brute"},
    {"enemy_leadership_up_to": 7},
    {"during": "fighting"},
    {"given": "charged"},
    {"given": "obscured"},
    {"unless": "obscured"},
    {"given": "damage_1"},
    {"from_round": 2},
    {"weapon": "Assault"},
]
SITUATIONS = [{}, {"obscured": True, "near_cover": True}, {"charged": True, "round": 2}, {"markerlights": 2}]


def some(rng, options, count):
    return dict(rng.sample(sorted(options.items()), count))


def ability(rng, changes):
    effect = some(rng, changes, 1) | {"when": rng.choice(CONDITIONS) if rng.random() < 0.4 else None}
    return {"name": "Gift", "effects": [effect]}


def weapon(rng, name):
    kind = rng.choice(["Melee", "Assault 1", "Assault 2", "Heavy D3"])
    profile = {"name": name, "type": kind, "strength": rng.randint(3, 6), "ap": -rng.randint(0, 2)}
    return profile | {"damage": rng.choice([1, 2, "D3"])} | some(rng, TRAITS, rng.randint(0, 2))


def datasheet(rng, name):
    sheet = {"name": name, "skill": rng.randint(2, 4), "strength": rng.randint(3, 4), "toughness": rng.randint(4, 5)}
    sheet |= {"wounds": rng.randint(1, 2), "save": rng.choice([3, 6]), "leadership": rng.randint(7, 8)}
    return sheet | {"keywords": [rng.choice(["Brute", "T'au Empire"])]}


def attackers(rng, count):
    return [
        datasheet(rng, f"A{at}")
        | {"weapons": [weapon(rng, "Gun")], "carried": [{"name": "Gun", "copies": rng.choice([1, 1, 1, 2])}]}
        | {"abilities": [ability(rng, each) for each in rng.sample([MADE, MADE, FACED], rng.randint(0, 2))]}
        for at in range(count)
    ]


def variants(rng, count):
    """Each differs from a plain one in little, as do the targets."""
    plain, gun = datasheet(rng, "Plain"), {"name": "Gun", "type": "Assault 2", "strength": 4, "ap": -1, "range": 24}
    guns = [*TRAITS.items(), ("strength", 5), ("ap", -2), ("damage", 2), ("range", 12), ("type", "Heavy 2")]
    changes = [{"weapons": [gun | {field: value}]} for field, value in guns]
    changes += [{field: value} for field, value in datasheet(rng, "Other").items()]
    changes += [{"abilities": [ability(rng, {change: value})]} for change, value in MADE.items()]
    plain |= {"weapons": [gun]}
    return [plain, *(plain | each | {"name": f"A{at}"} for at, each in enumerate(rng.sample(changes, count)))]


def targets(rng, count):
    """Each differs from a plain one in little, so that one wrongly taken for it shows."""
    plain = datasheet(rng, "Plain") | {"invulnerable": 5}
    changes = [{field: value} for field, value in [*GUARDS.items(), *datasheet(rng, "Other").items(), ("wounds", 3)]]
    changes += [{"abilities": [ability(rng, {change: value})]} for change, value in FACED.items()]
    changes += [{"abilities": [ability(rng, MADE) | {"reaches": "enemies"}]} for _ in range(4)]
    return [plain, *(plain | each | {"name": f"T{at}"} for at, each in enumerate(rng.sample(changes, count)))]


def alone(attack, target, readings):
    engagement = Engagement([attack], [target], readings)
    aim = best_play(engagement.start)
    return chance_that(lambda end: end.targets[0].out_of_action, engagement.play, aim, Explorer())


def check(**fields):
    question = read(MatrixQuestion, fields)
    matrix = work_out(question)
    for row, line in zip(matrix.rows, matrix.cells, strict=True):
        faced = [column.model.target(row.weapon.melee) for column in matrix.columns]
        assert line == [alone(row.attack, each, question.readings) for each in faced], row.bearer
    return matrix.cells


@pytest.mark.parametrize("seed", range(12))
def test_each_cell_of_random_armies_is_as_if_asked_alone(seed):
    rng = random.Random(seed)
    order = ("one_by_one", "damage_first", "mortals_together")[seed % 3]
    situation = SITUATIONS[seed % len(SITUATIONS)]
    check(attackers=attackers(rng, 4), targets=targets(rng, 16), situation=situation, readings={"order": order})


@pytest.mark.parametrize("situation", [*SITUATIONS, {"distance": 10, "moved": True}])
def test_weapons_that_differ_in_little_are_told_apart(situation):
    rng = random.Random(str(situation))
    check(attackers=variants(rng, 20), targets=targets(rng, 3), situation=situation)


@pytest.mark.parametrize(
    ("part", "work_out_part"),
    [
        ("hit", lambda matchup: ToHit(matchup, 1, frozenset(), None)),
        ("wound", lambda matchup: ToWound(matchup, 4, frozenset(), None)),
        ("harm", lambda matchup: ToSave(matchup, 1, frozenset(), None)),
        ("victim", lambda matchup: victim_of(matchup, "", frozenset())),
    ],
)
def test_a_part_looks_up_no_change_that_its_aspect_leaves_out(part, work_out_part):
    asked = set()

    class Watched(Effects):
        def __contains__(self, change):
            asked.add(change)
            return super().__contains__(change)

    attacker, target = read(Attacker, {"skill": 4}), read(Target, {"wounds": 1})
    situation = read(Situation, dict.fromkeys(("obscured", "near_cover", "long_range", "moved"), True))
    matchup = meet(attacker, read(Weapon, {"type": "Heavy 1", "strength": 4}), target, situation)
    work_out_part(matchup._replace(effects=Watched()))
    assert asked
    assert not asked & UNREAD[part]


PLAIN = {"name": "Plain", "skill": 4, "strength": 4, "toughness": 4, "wounds": 1}


@pytest.mark.parametrize(
    ("change", "when", "reaches"),
    [("to_be_wounded", {"weapon": "Gun"}, "itself"), ("wound_modifier", {"enemy_leadership_up_to": 9}, "enemies")],
)
def test_a_targets_ability_may_ask_about_itself_or_a_weapons_name(change, when, reaches):
    gun = {"name": "Gun", "type": "Assault 1", "strength": 4}
    plain = datasheet(random.Random(0), "Plain") | {"wounds": 1, "weapons": [gun]}
    gift = {"name": "Gift", "reaches": reaches, "effects": [{change: 1, "when": when}]}
    [[usual, changed]] = check(attackers=[plain], targets=[plain, plain | {"name": "Odd", "abilities": [gift]}])
    assert changed > usual


def test_a_model_that_always_counts_as_charging_does_so_in_the_matrix():
    always = {"name": "Eager", "effects": [{"counts_as_charged": True}]}
    fury = {"name": "Fury", "effects": [{"hit_modifier": 1, "when": {"given": "charged"}}]}
    fighter = PLAIN | {"weapons": ["Melee S4"], "abilities": [always, fury]}
    assert check(attackers=[fighter], targets=[PLAIN]) == [[Fraction(2, 3) / 2 / 2]]


def test_what_protects_a_bearer_from_its_first_gun_counts_towards_its_second():
    gun = {"name": "Ion", "type": "Assault 1", "strength": 4, "overheats": "mortal_wound"}
    bearer = PLAIN | {"weapons": [gun], "carried": [{"name": "Ion", "copies": 2}]}
    warded = bearer | {"name": "Warded", "abilities": [{"name": "Ward", "effects": [{"ignore_mortals": 2}]}]}
    [bare], [protected] = check(attackers=[bearer, warded], targets=[PLAIN])
    assert protected > bare
