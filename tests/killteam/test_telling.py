"""What players are told without asking: headlines, summaries, the standard gun and the list of abilities."""

import pytest

import arbitro
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.saves import Saves

BODY = {"skill": 3, "strength": 4, "toughness": 4, "wounds": 1, "leadership": 6}
GUN = {"name": "Gun", "type": "Assault 1", "strength": 4}
THROUGH = {"hit": [6], "wound": [6]}


def attack(dice, target=None, weapon=None, **more):
    sides = {"attacker": {"name": "Ana", "skill": 3}, "target": {"toughness": 4, "wounds": 1} | (target or {})}
    return arbitro.ask({"ask": "killteam.attack", "weapons": [GUN | (weapon or {})], "dice": dice} | sides | more)


def game_of(red, blue=None):
    teams = [{"name": "Red", "models": red}, {"name": "Blue", "models": blue or [BODY | {"name": "Bea"}]}]
    return Saves().new({"game": "killteam", "teams": [team | {"command_points": 0} for team in teams]})


@pytest.mark.parametrize(
    ("dice", "target", "weapon", "headlines"),
    [
        ({"hit": [2]}, {}, {}, ["No harm"]),
        (THROUGH | {"injury": [4]}, {"name": "Bea"}, {}, ["Out of action: Bea"]),
        (THROUGH | {"injury": [3]}, {}, {}, ["Flesh wound"]),
        (THROUGH | {"injury": [6]}, {"reanimation": True}, {}, ["Reanimated"]),
        (THROUGH, {"wounds": 3}, {"damage": 2}, ["2 wounds lost"]),
        ({"hit": [1]}, {}, {"overheats": "plasma"}, ["No harm", "The weapon overheats. Out of action: Ana"]),
    ],
)
def test_an_attack_ends_in_headlines(dice, target, weapon, headlines):
    assert attack(dice, target, weapon)["headlines"] == headlines


@pytest.mark.parametrize(("face", "said"), [(6, "A drone is out of action"), (1, "A drone has a flesh wound")])
def test_a_drones_fate_is_a_headline(face, said):
    answer = attack(THROUGH | {"drone_injury": [face]}, {"drones": 2, "later_drones": [1]}, choices={"shield": [True]})
    assert answer["headlines"] == ["No harm", said]


def test_there_is_no_headline_before_the_end():
    assert "headlines" not in attack(THROUGH)


def test_morale_says_who_is_broken_and_shaken():
    models = [{"name": name, "leadership": 2, "flesh_wounds": 1} for name in ("Ana", "Bea")]
    answer = arbitro.ask({"ask": "killteam.morale", "models": models, "dice": {"nerve": [1, 6]}, "lang": "es"})
    assert answer["headlines"] == ["El comando se desmoraliza", "Se acobarda: Bea"]


def test_actions_say_who_did_what_and_what_happened_by_itself():
    game = game_of(
        [BODY | {"name": "Ana", "weapons": [GUN]}], [BODY | {"name": name} for name in ("Bea", "Eva", "Ida")]
    )
    actions = {
        "Correction: Eva": {"do": "correct", "model": "eva", "shaken": True},
        "Ana advances": {"do": "move", "models": "ana", "advance": True},
        "Ana shoots at Bea": {"do": "shoot", "attacker": "ana", "target": "bea", "dice": {"hit": [1]}},
        "Round 2, Initiative phase": {"do": "next_round"},
        "Red pays for Decisive Shot": {"do": "spend", "team": "red", "tactic": "Decisive Shot"},
    }
    answers = [game.do(action) for action in actions.values()]
    assert [answer["summary"] for answer in answers] == list(actions)
    assert answers[3]["headlines"] == [
        "No longer shaken: Eva",
        "Red gains 1 command point",
        "Blue gains 1 command point",
    ]


GRENADE = {"name": "Krak", "type": "Grenade 1", "strength": 8, "ap": -3, "damage": 3}
PISTOL = {"name": "Pistol", "type": "Pistol 1", "strength": 7}
HOT = {"name": "Supercharge", "type": "Rapid Fire 1", "strength": 8, "damage": 3, "overheats": "plasma"}
PLASMA = {"name": "Standard", "type": "Rapid Fire 1", "strength": 5}


@pytest.mark.parametrize(
    ("weapons", "situation", "usual"),
    [
        ([GRENADE, PISTOL, HOT, PLASMA], {}, "Standard"),
        ([GRENADE, PISTOL], {}, "Pistol"),
        ([GRENADE], {}, "Krak"),
        ([PLASMA, GUN], {"advanced": True}, "Gun"),
    ],
)
def test_the_standard_gun_is_the_default_everywhere(weapons, situation, usual):
    ana, bea = BODY | {"name": "Ana", "weapons": weapons}, BODY | {"name": "Bea"}
    duel = {"attacker": ana, "target": bea, "situation": situation}
    advice = arbitro.ask({"ask": "killteam.weapons", "melee": False} | duel)
    assert advice["result"]["options"][advice["usual"]]["text"] == usual
    shot = game_of([ana]).do({"do": "shoot", "attacker": "Ana", "target": "Bea", "situation": situation})
    for answer in (arbitro.ask({"ask": "killteam.duel"} | duel), shot):
        assert any(step["text"].startswith(f"{usual} (") for step in answer["steps"])


def test_every_field_of_a_profile_is_a_characteristic_or_a_listed_ability():
    rolls = arbitro.ask({"ask": "killteam.abilities", "lang": "es"})["result"]["rolls"]
    listed = [ability for roll in rolls for ability in roll["abilities"]]
    of_weapon = {each["field"] for each in listed if each["owner"] == "weapon"}
    of_model = {each["field"] for each in listed if each["owner"] != "weapon"}
    plain = "name type strength ap damage attacks target split range afflicts abilities unapplied"
    assert set(Weapon.model_fields) - of_weapon == set(plain.split())
    plain = (
        "name datasheet faction skill weapon_skill ballistic_skill strength toughness wounds attacks leadership save"
    )
    plain += " keywords points max specialism level move sub_faction"
    lists = "weapons carried abilities applied unapplied no_bearing auras remnants"
    assert set(Model.model_fields) - of_model == set(f"{plain} {lists}".split())
    mortals = next(each for each in listed if each["field"] == "mortals")
    assert mortals["schema"]["properties"]["instead"] == {
        "type": "boolean",
        "default": False,
        "title": "En vez de su daño",
    }
