"""Abilities, Tactics and Markerlights in an attack: each against the same attack written out, or a slow twin."""

import random
from fractions import Fraction

import pytest

import arbitro
from arbitro.games.killteam.rules.tactics import TACTICS
from arbitro.games.killteam.state.abilities import Ability, Effect
from arbitro.games.killteam.state.effects import Changes
from arbitro.games.killteam.views.abilities import describe
from tests.killteam.twin import FACES, Twin, fires, mean, random_attack, values

GUN, AXE = {"type": "Heavy 2", "strength": 5, "ap": -1}, {"type": "Melee", "strength": "x2"}


def attack(attacker=None, weapon=GUN, target=None, situation=None, **more):
    question = {
        "ask": "killteam.attack",
        "mode": "odds",
        "attacker": {"skill": 4, "strength": 2, "attacks": 3} | (attacker or {}),
        "weapons": [weapon],
        "target": {"toughness": 5, "wounds": 2, "save": 3} | (target or {}),
        "situation": situation or {},
    }
    return arbitro.ask(question | more)


def having(*, name="Knack", ability=None, **effect):
    return {"abilities": [{"name": name, "effects": [effect], **(ability or {})}]}


def cited(answer):
    return {step["rule"] for step in answer["steps"]}


def out(answer):
    return Fraction(answer["odds"]["out_of_action"].get("true", 0))


@pytest.mark.parametrize(
    ("effect", "profile"),
    [("reroll_damage", {"type": "Heavy 1", "damage": "D3"}), ("reroll_shots", {"type": "Heavy D3"})],
)
def test_an_amount_below_the_average_is_rolled_again(effect, profile):
    gun = profile | {"strength": 5, "ap": -5, "auto_hit": True}
    left = attack(having(**{effect: True}), gun, {"wounds": 9})["odds"]["wounds_left"]
    # A 1 is re-rolled, so a D3 comes to 7/3, and half of the wound rolls succeed.
    assert sum((9 - int(wounds)) * Fraction(chance) for wounds, chance in left.items()) == Fraction(7, 6)


RAPID, HIDDEN = GUN | {"type": "Rapid Fire 1", "range": 24}, {"obscured": True, "near_cover": True}
# An attack with an ability, and the same attack with its profiles changed by hand.
ALIKE = [
    ({"attacker": having(better_skill=1)}, {"attacker": {"skill": 3}}),
    ({"target": having(yields_ap=2)}, {"weapon": GUN | {"ap": -3}}),
    ({"target": having(no_invulnerable=True) | {"invulnerable": 2}}, {}),
    ({"target": having(never_obscured=True), "situation": HIDDEN}, {}),
    ({"target": having(to_be_hit=-1, when={"unless": "shaken"}) | {"shaken": True}}, {}),
    (
        {
            "attacker": having(launches_to=30),
            "weapon": GUN | {"type": "Grenade 2", "range": 6},
            "situation": {"distance": 20},
        },
        {"situation": {"long_range": True}},
    ),
    (
        {
            "attacker": {
                "abilities": [
                    {
                        "name": "Knack",
                        "effects": [{"counts_as_charged": True}, {"attacks": 1, "when": {"given": "charged"}}],
                    }
                ]
            },
            "weapon": AXE,
        },
        {"attacker": {"attacks": 4}, "weapon": AXE},
    ),
    ({"attacker": having(attacks=1), "weapon": AXE}, {"attacker": {"attacks": 4}, "weapon": AXE}),
    ({"target": having(enemy_attacks=-5), "weapon": AXE}, {"attacker": {"attacks": 1}, "weapon": AXE}),
    ({"attacker": having(strength=1), "weapon": AXE}, {"attacker": {"strength": 3}, "weapon": AXE}),
    ({"attacker": having(strength=1)}, {}),
    ({"attacker": having(extra_strength=1)}, {"weapon": GUN | {"strength": 6}}),
    ({"attacker": having(enemy_toughness=-1)}, {"target": {"toughness": 4}}),
    ({"attacker": having(extra_ap=2, best_ap=-2)}, {"weapon": GUN | {"ap": -2}}),
    ({"attacker": having(ap=-4, damage="D3")}, {"weapon": GUN | {"ap": -4, "damage": "D3"}}),
    ({"attacker": having(extra_damage=1)}, {"weapon": GUN | {"damage": 2}}),
    (
        {"attacker": having(critical={"extra_ap": 1, "extra_damage": 1})},
        {"weapon": GUN | {"critical": {"ap": -2, "damage": 2}}},
    ),
    ({"attacker": having(to_injure=1)}, {"situation": {"injury_modifier": 1}}),
    ({"attacker": having(hits_on=5), "situation": {"overwatch": True, "obscured": True}}, {"attacker": {"skill": 5}}),
    (
        {"attacker": having(reroll_hits="any"), "situation": {"hit_modifier": -1}},
        {"attacker": {"skill": 5}, "weapon": GUN | {"reroll_hits": "failed"}},
    ),
    ({"attacker": having(ignores_cover=True, ignores_obscured=True), "situation": HIDDEN}, {}),
    ({"attacker": having(ignores_a_flesh_wound=True) | {"transhuman": True, "flesh_wounds": 2}}, {}),
    ({"target": having(counts_as_obscured=True)}, {"situation": {"obscured": True}}),
    ({"target": having(save=2, armour_modifier=-2)}, {"target": {"save": 4}}),
    ({"target": having(invulnerable_modifier=2) | {"invulnerable": 4}}, {"target": {"invulnerable": 3}}),
    ({"target": having(invulnerable_modifier=2)}, {}),
    ({"target": having(less_damage=1), "weapon": GUN | {"damage": 3}}, {"weapon": GUN | {"damage": 2}}),
    ({"target": having(halves_damage=True), "weapon": GUN | {"damage": "D6"}}, {"weapon": GUN | {"damage": "D3"}}),
    ({"target": having(ignore_mortals=2)}, {}),
    ({"target": having(intercepted_on=5)}, {"target": {"ignore_wounds": 5}}),
    ({"target": having(ignore_wounds=6) | {"ignore_wounds": 5}}, {"target": {"ignore_wounds": 5}}),
    (
        {"attacker": having(as_assault=True), "weapon": RAPID, "situation": {"advanced": True}},
        {"weapon": GUN | {"type": "Assault 1"}, "situation": {"advanced": True}},
    ),
    ({"weapon": RAPID, "situation": {"distance": 12}}, {}),
    ({"weapon": RAPID, "situation": {"distance": 12.5}}, {"weapon": RAPID, "situation": {"long_range": True}}),
    ({"attacker": having(extra_range=6), "weapon": RAPID, "situation": {"distance": 15}}, {}),
    (
        {"attacker": having(rapid_fire_within=18), "weapon": RAPID, "situation": {"distance": 18}},
        {"situation": {"long_range": True}},
    ),
    ({"situation": {"using": ["Custom Ammo"]}}, {"situation": {"wound_modifier": 1}}),
    ({"situation": {"using": ["High Explosive"]}, "weapon": RAPID}, {"weapon": GUN | {"type": "Heavy 1", "damage": 3}}),
    ({"situation": {"using": ["más balas"]}, "weapon": RAPID}, {"weapon": GUN | {"type": "Heavy 3"}}),
    (
        {"situation": {"using": ["More Bullets"]}, "weapon": GUN | {"type": "Heavy 1"}},
        {"weapon": GUN | {"type": "Heavy 1"}},
    ),
    ({"situation": {"using": ["Overwhelming Firepower"]}}, {"weapons": [GUN, GUN]}),
    ({"situation": {"using": ["Gritted Teeth", "Force of Will"]}, "attacker": {"flesh_wounds": 2, "broken": True}}, {}),
    ({"situation": {"using": ["Lucky Escape"]}}, {"target": {"ignore_wounds": 5}}),
    ({"situation": {"using": ["Painkiller"]}}, {"target": {"toughness": 7}}),
    ({"situation": {"using": ["Scanner Uplink"], "near_cover": True}}, {"attacker": {"skill": 6}, "situation": HIDDEN}),
    ({"situation": {"using": ["Careful Aim"]}, "weapon": AXE}, {"weapon": AXE}),
    ({"attacker": {"using": ["Defensive Fighter"]}, "weapon": AXE}, {"attacker": {"attacks": 1}, "weapon": AXE}),
    ({"attacker": {"keywords": ["Ork"]}, "situation": {"markerlights": 4}}, {}),
]


@pytest.mark.parametrize(("able", "plain"), ALIKE)
def test_an_ability_gives_the_odds_of_the_profile_that_it_makes(able, plain):
    assert attack(**able)["odds"] == attack(**plain)["odds"]


CONDITIONS = [
    ({"given": "charged"}, {"situation": {"charged": True}}, {"situation": {"was_charged": True}}),
    ({"given": "charged_or_was_charged"}, {"situation": {"target_charged": True}}, {}),
    ({"given": "readied"}, {"situation": {"readied": True}}, {"situation": {"target_readied": True}}),
    ({"unless": "moved"}, {}, {"situation": {"moved": True}}),
    ({"during": "shooting"}, {}, {"weapon": AXE}),
    ({"within": 6}, {"situation": {"distance": 6}}, {"situation": {"distance": 6.5}}),
    ({"beyond": 12}, {"situation": {"distance": 13}}, {"weapon": AXE}),
    ({"enemy": ["Daemons"]}, {"target": {"keywords": ["DAEMON"]}}, {"target": {"keywords": ["Ork"]}}),
    ({"weapon": ["heavy"]}, {}, {"weapon": RAPID | {"name": "Heavy carbine"}}),
    ({"weapon": ["shard"]}, {"weapon": GUN | {"name": "Twin shard gun"}}, {}),
    ({"from_round": 3}, {"situation": {"round": 3}}, {"situation": {"round": 2}}),
    ({"given": "enemy_flesh_wounded"}, {"target": {"flesh_wounds": 1}}, {}),
    ({"enemy_leadership_up_to": 7}, {"target": {"leadership": 7}}, {"target": {"leadership": 8}}),
]


@pytest.mark.parametrize(("when", "met", "unmet"), CONDITIONS)
def test_an_effect_waits_for_its_condition(when, met, unmet):
    keen = having(when=when, hit_modifier=1)
    assert attack(keen, **met)["odds"] == attack({"skill": 3}, **met)["odds"]
    assert attack(keen, **unmet)["odds"] == attack(**unmet)["odds"]


def test_a_condition_that_cannot_be_told_is_named_until_the_players_vouch_for_it():
    keen = having(when={"enemy": "Imperium"}, hit_modifier=1)
    unsure = attack(keen, lang="en")
    assert unsure["odds"] == attack()["odds"]
    assert any("for want of" in step["text"] and "Knack" in step["text"] for step in unsure["steps"])
    assert attack(keen, situation={"using": ["knack"]})["odds"] == attack({"skill": 3})["odds"]


def test_an_enemys_aura_and_a_chosen_ability_wait_for_their_switch():
    screech = having(ability={"chosen": True, "reaches": "enemies"}, hit_modifier=-1)
    assert attack(target=screech)["odds"] == attack()["odds"]
    on = attack(target=screech | {"using": ["Knack"]}, lang="en")
    assert on["odds"] == attack({"skill": 5})["odds"]
    assert "KT-31" in cited(on)
    assert any("-1 for Knack" in step["text"] for step in on["steps"])


def test_what_cannot_be_used_is_refused_with_its_rule():
    sniper = {"keywords": ["Infantry"], "specialism": "sniper"}
    assert "KT-29" in cited(attack(sniper, situation={"using": ["Careful Aim"]}))
    assert attack(sniper, situation={"using": ["Headshot"]})["broken"] == ["KT-29"]
    assert attack(situation={"using": ["Headshot", "Quick Shot"]})["broken"] == ["KT-29"]
    rounds = [{"name": name, "chosen": True, "choice": "Rounds"} for name in ("Hot", "Cold")]
    assert attack({"abilities": rounds, "using": ["Hot", "Cold"]})["broken"] == ["KT-31"]
    assert attack(weapon=RAPID, situation={"distance": 25})["broken"] == ["KT-2"]
    assert attack(situation={"fell_back": True})["broken"] == ["KT-21"]
    assert attack({"keywords": ["Fly"]}, situation={"fell_back": True})["odds"] == attack({"skill": 5})["odds"]
    assert attack(target={"keywords": ["Beast"], "drones": 1})["broken"] == ["KT-17"]
    assert attack(weapons=[GUN, {"type": "Heavy 1", "markerlight": True}])["broken"] == ["KT-30"]
    with pytest.raises(arbitro.ArbitroError, match="Careful Aim") as error:
        attack(situation={"using": ["Carful Aim"]})
    assert error.value.field == "situation.using"


def test_what_happens_at_no_wounds():
    sure, frail = {"type": "Heavy 1", "strength": 10, "ap": -5, "damage": 3, "auto_hit": True}, {"wounds": 1}
    wounded = Fraction(5, 6)

    def falls(**effect):
        return out(attack(weapon=sure, target=frail | having(**effect)))

    assert falls(no_injury_roll=True) == wounded
    assert falls(one_injury_die=True) == wounded / 2
    assert falls(one_injury_die=True, injury_rerolled=True) == wounded / 4
    assert falls(one_injury_die=True, revives_on=6) == wounded * Fraction(5, 12)
    assert attack(weapon=sure, target=frail | having(no_flesh_wounds=True))["odds"]["flesh_wounds"] == {"0": "1"}
    twice = having(ignore_wounds=6, reroll_ignored_ones=True, no_injury_roll=True) | {"ignore_wounds": 5}
    assert out(attack(weapon=sure, target=frail | twice)) == wounded * (1 - Fraction(7, 18) ** 3)


def test_a_defensive_fighter_has_hits_on_it_rolled_again():
    parried = attack({"attacks": 1}, AXE, situation={"using": ["Defensive Fighter"]}, funnel=True)
    assert parried["funnel"]["hit"] == "1/4"


def test_a_drone_with_two_wounds_shields_twice_and_is_named():
    target = {"wounds": 1, "shields": [{"name": "Pip", "wounds": 2}]}
    dice = {"hit": [6, 6], "wound": [6, 6], "drone_injury": [6]}
    asked = attack(target=target, mode="resolve", dice=dice, lang="en")["needs"]
    assert (asked["choice"], asked["text"]) == ("shield", "Does Pip take this attack?")
    assert (
        attack(target=target, mode="resolve", dice=dice, choices={"shield": [True] * 2})["result"]["drones_left"] == 0
    )
    assert attack(target=target)["odds"]["out_of_action"] == {"false": "1"}


def test_markerlights_guide_the_shots_that_follow():
    spotter = {"attacker": {"skill": 4}, "weapons": [{"type": "Heavy 1", "markerlight": True}]}
    shooter, target = {"attacker": {"skill": 4}, "weapons": [GUN]}, {"toughness": 5, "wounds": 2, "save": 3}
    answer = arbitro.ask({"ask": "killteam.volley", "mode": "odds", "attacks": [spotter, shooter], "targets": [target]})
    odds = answer["odds"]["targets"][0]
    assert odds["markerlights"] == {"0": "1/2", "1": "1/2"}
    assert Fraction(odds["out_of_action"]["true"]) == (out(attack()) + out(attack(situation={"markerlights": 1}))) / 2
    assert "KT-30" in cited(answer)


def test_mortal_wounds_from_a_shooting_tactic_are_rolled_by_the_attacker_against_cover():
    question = {"ask": "killteam.mortals", "count": 1, "target": {"wounds": 1}, "situation": HIDDEN}
    assert out(arbitro.ask(question | {"source": "shooting", "mode": "odds"})) == Fraction(1, 3)
    assert out(arbitro.ask(question | {"source": "fighting", "mode": "odds"})) == Fraction(1, 2)
    assert arbitro.ask(question | {"source": "shooting"})["needs"]["by"] == "attacker"


def test_an_unapplied_ability_is_named_only_where_it_could_matter():
    rage = {"unapplied": ["Rage"], "abilities": [{"name": "Rage", "may_change": "fighting"}]}
    model = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "weapons": [GUN]} | rage
    duel = {"ask": "killteam.duel", "mode": "odds", "attacker": model, "target": model}
    assert arbitro.ask(duel)["unapplied"] == []
    assert arbitro.ask(duel | {"melee": True})["unapplied"] == ["Rage"]


def test_every_change_and_every_tactic_can_be_worded():
    groups = arbitro.ask({"ask": "killteam.abilities", "lang": "es"})["result"]["effects"]
    listed = {each["field"]: each["label"] for group in groups for each in group["changes"]}
    assert listed.keys() == Changes.model_fields.keys()
    knack = Ability(name="Knack", effects=[Effect(hit_modifier=1, when={"given": "readied", "within": 6})])
    assert describe(knack)[0].render("en") == "To hit: +1 (Only if: It is Readied, With the enemy within: 6″)"
    worded = [*listed.values(), *(describe(each)[0].render("es") for each in TACTICS.values())]
    assert not [each for each in worded if each.startswith("killteam")]


class AbleTwin(Twin):
    """The twin, for a hit roll that gives another attack or mortal wounds, and for a second rule on the wound roll."""

    def __init__(self, question):
        super().__init__(question)
        self.effect = question["attacker"]["abilities"][0]["effects"][0]

    def hit(self, state, rest, at, further=False):
        weapon, skill = self.weapons[at], self.attacker["skill"]
        if weapon.get("auto_hit"):
            return self.wound(state, rest, at)
        modifier = self.modifier - state.attacker_flesh_wounds - self.situation.get("obscured", False)
        modifier -= self.situation.get("long_range", False) and not weapon["type"].startswith("Grenade")

        def misses(face, modifier=modifier):
            return face == 1 or (face < 6 and face + modifier < skill)

        def then(state, face):
            if misses(face):
                return self.run(state, rest)
            todo, mortals = [("wound", at)], self.effect.get("hit_mortals")
            if fires(mortals, face, modifier):
                todo = [("hit_mortals",)] + todo * (not mortals["instead"])
            if not further and fires(self.effect.get("another_attack"), face, modifier):
                todo.append(("hit", at, True))
            return self.run(state, (*todo, *rest))

        automatic = {None: lambda f: False, "ones": lambda f: f == 1, "failed": lambda f: misses(f, 0)}
        return self.roll(state, "attacker", then, misses, automatic[weapon.get("reroll_hits")])

    def hit_mortals(self, state, rest):
        counts = values(self.effect["hit_mortals"]["count"])
        return mean(self.run(state, (("lose", 1),) * count + rest) for count in counts)


@pytest.mark.parametrize("seed", range(40))
def test_further_attacks_and_mortal_wounds_on_a_hit_equal_the_twins(seed):
    rng = random.Random(seed)
    question = random_attack(rng, shots=(1, 2))
    question["readings"].pop("order", None)

    def trigger():
        return {"on": rng.choice([5, 6, 6]), "unmodified": rng.random() < 0.4}

    mortals = trigger() | {"count": rng.choice([1, "D3"]), "instead": rng.random() < 0.5}
    effects = rng.sample([("another_attack", trigger()), ("hit_mortals", mortals)], rng.choice([1, 2]))
    question["attacker"] |= having(**dict(effects))
    assert arbitro.ask(question)["odds"] == AbleTwin(question).odds()


def test_two_rules_on_one_wound_roll_both_give_their_mortal_wounds():
    rifle = GUN | {"mortals": {"on": 6}}
    both = attack(having(mortals={"on": 6}), rifle, {"wounds": 3})
    assert both["odds"] == attack(weapon=GUN | {"mortals": {"on": 6, "count": 2}}, target={"wounds": 3})["odds"]


def test_a_single_reroll_serves_once_and_not_when_it_is_spent():
    artisan = having(reroll_one="hit")
    assert attack(artisan, funnel=True)["funnel"]["hit"] == str(1 - Fraction(1, 2) ** 3)
    assert attack(artisan | {"spent": ["Knack: hit"]})["odds"] == attack()["odds"]
    asked = attack(artisan | {"reroll": True}, mode="resolve", dice={"hit": [min(FACES)]})["needs"]
    assert asked["choice"] == "ability_reroll"
