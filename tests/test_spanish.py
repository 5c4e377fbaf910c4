"""No English shows in Spanish: not in the catalogues, not in answers, and not in what pydantic finds wrong."""

import copy
import random
import re
from typing import get_args

import pytest

import arbitro
from arbitro import referee
from arbitro.chance.questions import Rolled
from arbitro.engine import registry
from arbitro.inputs.forms import read
from tests.test_cases import CASES
from tests.test_messages import DOMAINS, messages
from tools.reference import forms

ENGLISH = re.compile(
    r"\b(the|and|of|is|are|with|from|must|should|cannot|input|value|field|not|than|this)\b", re.IGNORECASE
)
# What a player types keeps its spelling: quoted names, blanks, options and example commands.
LITERAL = re.compile(r"«[^»]*»|\{[^}]*\}|--[\w-]+|^ *arbitro .*|^#? ?\w+ = .*", re.MULTILINE)
JUNK = [None, True, -1, 10**12, 1.5, float("nan"), "", "ñ", [], [[]], ["ñ"], {}, {"ñ": 1}]


def english_in(text):
    return ENGLISH.findall(LITERAL.sub("", text))


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_catalogues(domain):
    assert {id: forms for id, forms in messages(domain, "es").items() if english_in(" ".join(forms))} == {}


def spoken(question):
    try:
        answer = arbitro.ask(question, lang="es")
    except arbitro.ArbitroError as error:
        return error.message
    return "\n".join(step["text"] for step in answer["steps"])


@pytest.mark.parametrize("name", referee.question_names())
def test_junk_in_each_field_of_each_question(name):
    for field in referee.find_question(name).form.model_fields:
        for junk in JUNK:
            assert english_in(spoken({"ask": name, field: junk})) == [], (field, junk)


WITH_DICE = {name: form for game in registry.NAMES for name, form in forms(game) if issubclass(form, Rolled)}


@pytest.mark.parametrize("form", WITH_DICE.values(), ids=WITH_DICE)
def test_every_list_of_dice_or_choices_has_a_spanish_name(form):
    # The two sides of an Exo contest are letters in both languages.
    assert {*form.rolls, *form.decisions} - {"a", "b"} <= set(form.spanish.values())
    assert not {*form.rolls, *form.decisions} & set(form.spanish)


def test_lists_are_taken_and_offered_by_their_spanish_names():
    question = {"ask": "killteam.injury", "damage": "D3", "reroll": True}
    english = {"dice": {"damage": [3], "injury": [1, 2], "injury_reroll": [6, 1]}, "choices": {"reroll": [True]}}
    spanish = {"dice": {"Daño": [3], "lesiones": [1, 2], "repetir lesiones": [6, 1]}, "choices": {"repetir": ["sí"]}}
    assert arbitro.ask(question | spanish) == arbitro.ask(question | english)
    assert arbitro.ask(question | spanish)["result"]["out_of_action"]
    assert "impactar, herir, salvación" in spoken(question | {"dice": {"?": [1]}})
    assert "dos veces" in spoken(question | {"dice": {"injury": [1], "lesiones": [2]}})


@pytest.mark.parametrize("game", registry.NAMES)
def test_every_reading_is_taken_as_the_spanish_rule_book_spells_it(game):
    [form, *_] = [each.model_fields["readings"] for _, each in forms(game) if "readings" in each.model_fields]
    [readings] = [each for each in (form.annotation, *get_args(form.annotation)) if hasattr(each, "model_fields")]
    switches = [reading for rule in arbitro.rules(game, lang="es") for reading in rule["readings"]]
    assert switches
    for reading in switches:
        for option in reading["options"]:
            assert getattr(read(readings, {reading["name"]: option["spanish"]}), reading["name"]) == option["value"]


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.parametrize("case", CASES)
def test_each_case_whole_and_mangled(case):
    rng = random.Random(case["name"])
    assert english_in(spoken(case["question"])) == []
    for _ in range(8):
        question = copy.deepcopy(case["question"])
        holder, key = rng.choice(list(places(question)))
        holder[key] = rng.choice(JUNK)
        assert english_in(spoken(question)) == [], question


@pytest.mark.parametrize(
    "command",
    [
        "roster ejemplo",
        "killteam odds ejemplo-rojo:Gunner --weapon standard --target ejemplo-azul:Stalker",
        "dungeonsaga map ejemplo",
        "dungeonsaga fight Brunilda Golem --creatures ejemplo --odds",
        "warpath show ejemplo",
        "exo simulate ejemplo --runs 2 --seed 1",
    ],
)
def test_the_example_has_a_spanish_name(cli, command):
    english = command.replace("ejemplo", "example").replace("-rojo", "-red").replace("-azul", "-blue")
    run = cli(*command.split())
    assert (run.status, run.out) == (0, cli(*english.split()).out)


def test_a_game_named_in_place_of_its_setup_is_told_how_to_start(cli):
    run = cli("game", "new", "exo")
    assert (run.status, "arbitro game new example exo" in run.err) == (2, True)
    assert cli("game", "new", "ejemplo", "exo", "--name", "viernes").status == 0
    assert cli("game", "do", "viernes", "ejemplo").status == 0
