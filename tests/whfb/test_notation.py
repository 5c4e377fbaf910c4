import contextlib
import json
import random

import pytest

import arbitro
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.notation import parse_orders, write_orders
from arbitro.inputs.forms import read
from tests.saves.mutation import mutated
from tests.whfb.samples import BLOCK, move, random_order, rectangle


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("giro derecha, filas -1, avanzar 4,5", [{"turn": "right"}, {"ranks": -1}, {"advance": 4.5}]),
        ("Turn RIGHT,ranks −1;advance 4.5cm", [{"turn": "right"}, {"ranks": -1}, {"advance": 4.5}]),
        ("avanzar 4,girar a la izquierda.", [{"advance": 4}, {"turn": "left"}]),
        ("media vuelta y avanzar 6 y giro atrás", [{"turn": "about"}, {"advance": 6}, {"turn": "about"}]),
        ("dar media vuelta\nabout face", [{"turn": "about"}] * 2),
        ("pivotar 30° a la izquierda, wheel right 12.5, wheel -5", [{"wheel": -30}, {"wheel": 12.5}, {"wheel": -5}]),
        ("quitar 1 fila, add 2 ranks", [{"ranks": -1}, {"ranks": 2}]),
        ("cambio de formación -1, change ranks +1", [{"ranks": -1}, {"ranks": 1}]),
        ("filas +1 frontal 4", [{"ranks": 1, "frontage": 4}]),
        ("reorganizarse con frontal 4 encaramiento 90", [{"reform": {"frontage": 4, "facing": 90}}]),
        ("reform to face 90° with a frontage of 4", [{"reform": {"frontage": 4, "facing": 90}}]),
        ("reorganizarse mirando a 90° con un frontal de 4", [{"reform": {"frontage": 4, "facing": 90}}]),
        ("reform frontage 4 and facing 90", [{"reform": {"frontage": 4, "facing": 90}}]),
        ("Quito una fila Y DESPUÉS avanzo 4'5", [{"ranks": -1}, {"advance": 4.5}]),
        ("add a rank, remove two ranks", [{"ranks": 1}, {"ranks": -2}]),
        ("retroceder 2 cm, move back 3, mover 1 hacia atrás", [{"advance": -2}, {"advance": -3}, {"advance": -1}]),
        ("reform", [{"reform": {}}]),
        ("", []),
    ],
)
def test_orders_as_players_type_them(text, orders):
    assert parse_orders(text, "cm") == orders


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("avansar 4", 'Did you mean "avanzar"'),
        ("turn", "turn right"),
        ("wheel left", "wheel left 30"),
        ("wheel left -30", "wheel left 30"),
        ("advance 4 5", "advance 4.5"),
        ("advance 1e3", "advance 4.5"),
        ("advance nan", "advance 4.5"),
        ('advance 4"', "not in centimetres"),
        ("reform facing left", "reform frontage 4"),
        ("march 15", "add --march"),
        ("Añadir más filas", '"Añadir más filas"'),
        ("retreat", "advance 4.5"),
        ("???", "Use advance, turn"),
    ],
)
def test_an_unreadable_order_gets_its_cure(text, cure):
    with pytest.raises(arbitro.ArbitroError) as raised:
        move(f"turn left, {text}")
    assert raised.value.field == "orders.1"
    assert cure in raised.value.message


def _to_six_places(number):
    return round(float(number), 6)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_written_orders_read_back(lang):
    rng = random.Random(1)
    given = json.loads(json.dumps([random_order(rng, BLOCK) for _ in range(100)]), parse_float=_to_six_places)
    orders = [read(forms.WrittenOrder, each).order() for each in given]
    assert forms.orders_for(write_orders(orders, lang), 20, "cm") == orders


def test_any_text_is_an_answer_or_our_error():
    rng, answered = random.Random(2), 0
    words = ["turn", "giro", "wheel", "filas", "reform", "advance", "left", "frontal", "facing", "add", ",", ";", "\n"]
    words += ["-", "+", "1", "90", "4,5", ".5", "9" * 90, "٣", "²", "cm", '"', "y", "\x00", "\ud800", "°", "{a}"]
    for _ in range(1500):
        with contextlib.suppress(arbitro.ArbitroError):
            answered += bool(move(rng.choice(["", " "]).join(rng.choices(words, k=rng.randint(1, 4))))["steps"])
    assert answered > 20


@pytest.mark.parametrize("name", ["move", "plan", "compare", "reach", "table"])
def test_any_question_is_an_answer_or_our_error(name):
    rng, answered = random.Random(3), 0
    table = {"size": [99, 99], "terrain": [rectangle("difficult", 1, 1, 9, 9)], "units": [BLOCK | {"at": [80, 80]}]}
    own = {
        "move": {"orders": [{"wheel": 5}, {"ranks": -1, "frontage": 7}, {"reform": {"facing": 3}}], "places": True},
        "plan": {"goal": {"at": [50, 55], "facing": 0, "frontage": 5}, "places": True},
        "compare": {"face": "left"},
        "reach": {"march": True},
    }
    unit = BLOCK | {"at": [50, 50], "base": [20, 20], "command": 1}
    question = {"ask": f"whfb.{name}", "table": table, "picture": True}
    question |= own[name] | {"unit": unit} if name in own else {}
    for _ in range(120 if name == "move" else 30):
        with contextlib.suppress(arbitro.ArbitroError):
            answered += bool(json.dumps(arbitro.ask(mutated(question, rng)), allow_nan=False))
    assert answered


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"orders": [{"turn": "?"}]}, "derecha, media_vuelta, izquierda"), ({"orders": [], "units": "?"}, "cm, pulgadas")],
)
def test_a_spanish_error_offers_spanish_words(fields, words):
    with pytest.raises(arbitro.ArbitroError, match=words):
        arbitro.ask({"ask": "whfb.move", "unit": BLOCK, **fields}, lang="es")
