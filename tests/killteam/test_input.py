"""Questions as people type them, and as they get them wrong."""

import copy
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import arbitro
from arbitro.games.killteam.state import shorthand
from tests.killteam.twin import random_attack

CLEAN = {
    "ask": "killteam.attack",
    "mode": "odds",
    "attacker": {"skill": 4},
    "weapons": [{"type": "Rapid Fire 1", "strength": 6, "ap": -2, "damage": "D3"}],
    "target": {"toughness": 4, "wounds": 2, "save": 3, "invulnerable": 4, "ignore_wounds": 5},
    "situation": {"obscured": True},
}


@pytest.mark.parametrize(
    "change",
    [
        {"attacker": {"SKILL": "4+", "strength": None}},
        {"attacker": {"skill": "4,0"}, "situation": {"Obscured": "Sí", "near cover": "no"}},
        {"weapons": [{"Type": " FUEGO  rápido 1", "strength": "6", "AP": "−2", "damage": "1d3"}]},
        {"weapons": ["Fuego Rápido 1 F6 FP-2 D1D3"], "target": "R4 H2 S3+ 4++ 5+++"},
        {"weapons": ["rapid fire 1, S: 6, AP −2, DD3"], "target": "T4 / W2 / Sv 3+ / Inv4+ / FNP5+"},
        {"weapons": ["F6 1D3 fp-2 fuego rapido"], "target": "w2 t4 3+ invulnerable=4 ignore_wounds=5"},
    ],
)
def test_as_people_type_it(change):
    assert arbitro.ask(CLEAN | change) == arbitro.ask(CLEAN)


def test_the_common_fields_in_any_case():
    shouted = {key.upper(): value.upper() if isinstance(value, str) else value for key, value in CLEAN.items()}
    assert arbitro.ask(shouted | {"Lang": "ES-mx"}) == arbitro.ask(CLEAN, lang="es")


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"dice": {"hit": [4, 7]}}, "dice.hit", "no face 7"),
        ({"dice": {"hti": [4]}}, "dice.hti", '"hit"'),
        ({"dice": {"hit": [True]}}, "dice.hit", "Enter faces from 1 to 6"),
        ({"choices": {"reroll": ["maybe"]}}, "choices.reroll", "true or false"),
        ({"readings": {"order": "pooled"}}, "readings.order", "mortals_together"),
        ({"attacker": {}}, "attacker.skill", "skill"),
        ({"attacker": {"skil": 4}}, "attacker.skil", '"skill"'),
        ({"target": {"wounds": 1}}, "target.toughness", "Toughness"),
        ({"target": "T4 W2 wounds_left=3"}, "target.wounds_left", "at most 2"),
        ({"target": "T4 W2 flesh_wounds=4"}, "target.flesh_wounds", "0 to 3"),
        ({"target": {"toughness": 4, "wounds": 1.5}}, "target.wounds", "whole"),
        ({"target": {"toughness": float("nan"), "wounds": 1}}, "target.toughness", "not a whole number"),
        ({"target": "T4 W2 ???"}, "target", "T4 W2 Sv3+"),
        ({"weapons": []}, "weapons", "at least 1"),
        ({"weapons": ["Heavy 1 S4 AP2"]}, "weapons.0.ap", "minus"),
        ({"weapons": ["Heavy 0 S4"]}, "weapons.0.type", "1 to 200"),
        ({"weapons": [{"type": "Laser 1", "strength": 4}]}, "weapons.0.type", "Assault D6"),
        ({"weapons": ["Melee Sx2"]}, "attacker.strength", "Strength"),
        ({"weapons": ["Heavy 1 S4 attacks=1"]}, "weapons.0.attacks", "melee"),
        ({"weapons": ["Heavy 1 S4 target=1"]}, "weapons.0.target", "killteam.volley"),
        ({"weapons": ["Heavy 200 S4"] * 11}, "weapons", "2000"),
        ({"ask": "killteam.atack"}, "ask", "killteam.attack"),
        ({"lang": "fr"}, "lang", "es, en"),
    ],
)
def test_errors_name_the_field_and_the_cure(change, field, words):
    with pytest.raises(arbitro.ArbitroError) as error:
        arbitro.ask(CLEAN | change)
    assert error.value.field == field
    assert words in error.value.message


@pytest.mark.parametrize(
    ("typed", "face"),
    [("Heavy 1 S4 D3", "3"), ("Heavy D3 S4 D1", None), ("Heavy 1 S4 D1D6", None), ("Melee S4 DD3", None)],
)
def test_damage_that_may_have_meant_a_die_is_noticed(typed, face):
    assert shorthand.damage_looks_random(typed) == face


WORDS = [
    "Heavy",
    "Melee",
    "D6",
    "S4",
    "F+1",
    "AP-1",
    "D2",
    "T4",
    "W2",
    "3+",
    "4++",
    "mortals",
    "mortals.on=5",
    "=",
    "−",
    "d",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=6).map(" ".join))
def test_any_typed_profile_gives_an_answer_or_our_error(text):
    for change in ({"weapons": [text]}, {"target": text}):
        assert answers_or_refuses(CLEAN | change)


JUNK = [
    None,
    True,
    -1,
    0,
    7,
    10**40,
    1.5,
    float("inf"),
    "",
    "x",
    "D6",
    "\x00\ud800",
    [],
    [[]],
    [1],
    {},
    {1: 2},
    {"on": 0},
]


def answers_or_refuses(question):
    try:
        return bool(arbitro.ask(question, lang="es")["steps"])
    except arbitro.ArbitroError as error:
        return bool(error.message.encode())


@pytest.mark.parametrize("seed", range(20))
def test_any_mangled_question_gives_an_answer_or_our_error(seed):
    rng = random.Random(seed)
    clean = random_attack(rng) | {"dice": {"hit": [3]}, "choices": {"reroll": [True]}, "seed": 1}
    for _ in range(40):
        question = holder = copy.deepcopy(clean)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key]) or rng.random() < 0.3:
                break
            holder = holder[key]
        holder[key] = rng.choice(JUNK)
        assert answers_or_refuses(question)
