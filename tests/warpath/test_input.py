"""Tables and questions as people write them, well and badly."""

import math
import random
from xml.etree import ElementTree

import pytest

import arbitro
from arbitro import ArbitroError, warpath
from tests.saves.mutation import mutated
from tests.warpath.tables import ask, block, blue, box, disc, red, table

BOW_TIE = {"name": "Knot", "kind": "impassable", "polygon": [[20, 20], [24, 24], [24, 20], [20, 24]]}
HOUSE = box("building", 12, 12, 18, 18, name="House", openings=[[12, 15]])


@pytest.mark.parametrize(
    ("things", "field", "words"),
    [
        ([BOW_TIE], "terrain.0.polygon", ["Knot", "crosses itself at (22, 22)"]),
        ([BOW_TIE | {"polygon": [[0, 0], [1, 1], [2, 2]]}], "terrain.0.polygon", ["Knot", "encloses nothing"]),
        ([{"kind": "ruin"}], "terrain.0.polygon", ["one shape"]),
        ([disc("wood", 1, 1, 1)], "terrain.0.kind", ["difficult"]),
        ([disc("difficult", 1, 1, 1, floors=[3])], "terrain.0.floors", ["ruin"]),
        ([disc("ruin", 1, 1, 1, floors=[3, 3])], "terrain.0.floors", ["lowest"]),
        ([HOUSE | {"openings": [[15, 15]]}], "terrain.0.openings.0", ["House", "(15, 15)"]),
        ([HOUSE | {"name": None}], "terrain.0.name", ["needs a name"]),
        ([red((10, 10), (10.9, 10))], "units.0.models.1", ['"A"', "overlaps"]),
        ([red((10, 10)), blue((10.5, 10))], "units.1.models.0", ['"A"', '"B"']),
        ([HOUSE, red((11.6, 15))], "units.0.models.0", ['"A"', '"House"']),
        ([red((10, 47.6))], "units.0.models.0", ['"A"', "off the table"]),
        ([red((10, 10)), blue((20, 10), name="a")], "units.1.name", ["twice"]),
        ([HOUSE, red((5, 5), name="House")], "units.0.name", ["twice"]),
        ([red((10, 10), floor=1)], "units.0.models.0", ["no ruin"]),
        ([red((10, 10), base=[25, 50])], "units.0.base", ["armour"]),
        ([red()], "units.0.models", ["at least 1"]),
        ([red((10, 10, 10))], "units.0.models.0", ["not a point"]),
        ([red((10, math.nan))], "units.0.models.0", ["not a number"]),
        ([HOUSE, red((1, 1), inside="Hose")], "units.0.inside", ['"House"']),
        ([HOUSE, red(inside="House") | {"models": 11}], "units.0.inside", ["capacity of 10"]),
        ([HOUSE, red((1, 1), inside="House"), blue((1, 1), inside="House")], "units.0.inside", ["enemy"]),
    ],
)
def test_a_table_that_cannot_be_names_the_piece(things, field, words):
    with pytest.raises(ArbitroError) as caught:
        ask("table", table(*things))
    assert caught.value.field == f"table.{field}"
    assert all(word in caught.value.message for word in words), caught.value.message


@pytest.mark.parametrize(
    ("question", "fields", "field"),
    [
        ("route", {"order": "move", "to": [1, 1], "model": 2}, "model"),
        ("route", {"order": "halt", "to": [1, 1]}, "order"),
        ("move", {"order": "move", "paths": [[]]}, "paths"),
        ("move", {"order": "move", "paths": []}, "paths"),
        ("move", {"order": "move", "paths": [[1, 2], []]}, "paths.0.0"),
        ("enter", {"building": "House", "opening": 1}, "opening"),
        ("collapse", {"building": "House", "casualties": {"A": 1}}, "casualties.A"),
        ("casualties", {"count": 3}, "count"),
        ("targets", {"readings": {"charge_obstacles": "jump"}}, "readings.charge_obstacles"),
    ],
)
def test_a_bad_question_names_its_field(question, fields, field):
    with pytest.raises(ArbitroError) as caught:
        ask(question, table(HOUSE, red((10, 10), (10, 12))), **fields)
    assert caught.value.field == field


def test_winding_a_closing_point_and_spelling_do_not_matter():
    corners = [[12, 8], [14, 8], [14, 13], [13, 10], [12, 13]]
    answers = [
        ask("route", table({"kind": kind, "polygon": polygon}, red((10, 10), base=base)), order=order, to=[18, 10])
        for kind, polygon, base, order in (
            ("impassable", corners, 25.4, "double"),
            ("Impassable", corners[::-1], "25,4", "Doblar"),
            ("impasable", [*corners, corners[0]], "25.4 mm", "double"),
            ("impassable", [corners[0], *corners[::-1], corners[0], corners[0]], 25.4, "double"),
        )
    ]
    assert answers == [answers[0]] * 4


def test_the_typed_api():
    on = warpath.Table(units=[warpath.Unit(**red((10, 10))), warpath.Unit(**blue((19, 10)))])
    assert warpath.charge(warpath.ChargeQuestion(table=on, unit="A", target="B")).result["distance"] == 8
    assert warpath.read(warpath.Table, on.to_data()) == on


BUSY = table(
    HOUSE,
    box("ruin", 4, 12, 10, 18, floors=[2]),
    disc("difficult", 9, 8, 1.5),
    box("obstacle", 12, 4, 12.3, 9),
    red(*block(5, 6, 3, 3), name="A"),
    red((16, 3), name="T", kind="armour", base=[50, 80], facing=30),
    blue((7, 14), floor=1, name="<B>"),
    blue(inside="House", name="C") | {"models": 3},
    size=[24, 24],
)
QUESTIONS = {
    "route": {"unit": "T", "order": "double", "to": [20, 9], "facing": 0},
    "move": {"unit": "A", "order": "move", "paths": [[[6, 8]], [[4, 8]], [[7, 8], [9, 13, 1]]]},
    "plan": {"unit": "A", "order": "double", "to": [6, 13], "floor": 1, "closest": True},
    "charge": {"unit": "A", "target": "<B>"},
    "targets": {"unit": "<B>"},
    "reach": {"unit": "T", "model": 0},
    "sight": {"unit": "C", "target": "A"},
    "enter": {"unit": "A", "building": "House", "opening": 0},
    "leave": {"unit": "C", "to": [10, 10]},
    "collapse": {"building": "House", "casualties": {"C": 1}},
    "casualties": {"unit": "<B>", "count": 1, "charged_by": "A"},
    "table": {},
}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_has_a_picture_in_which_names_stay_text(name, lang):
    answer = arbitro.ask({"ask": f"warpath.{name}", "table": BUSY, "picture": True, **QUESTIONS[name]}, lang=lang)
    words = list(ElementTree.fromstring(answer["svg"]).itertext())
    assert answer["steps"][-1]["text"][:30] in " ".join(words)
    assert "warpath." not in " ".join(words)
    assert "<B>" not in answer["svg"]


def test_the_names_of_units_in_contact_do_not_cover_each_other():
    drawn = ask("table", table(red((10, 10), name="Alfa"), blue((11, 10), name="Hidra")), picture=True)["svg"]
    heights = {each.text: each.get("y") for each in ElementTree.fromstring(drawn).iter()}
    assert float(heights["Alfa"]) - float(heights["Hidra"]) > 11


def test_pictures_show_costs_broken_links_and_areas():
    def words(question, on, **fields):
        return list(ElementTree.fromstring(ask(question, on, picture=True, **fields)["svg"]).itertext())

    pair = table(red((10, 10), (10, 12)))
    assert {"3″", "1.5″", "3.61″", "broken link"} <= set(
        words("move", pair, order="move", paths=[[[13, 10]], [[10, 13.5]]])
    )
    assert {"Move", "At the double", "Charge threat"} <= set(words("reach", pair))


@pytest.mark.parametrize("name", QUESTIONS)
def test_any_question_gets_an_answer_or_our_own_error(name):
    rng, errors = random.Random(name), 0
    for _ in range(30):
        question = mutated({"ask": f"warpath.{name}", "table": BUSY, "after": True, **QUESTIONS[name]}, rng)
        try:
            answer = arbitro.ask(question)
        except ArbitroError:
            errors += 1
            continue
        assert answer["steps"]
        if "table" in answer:
            assert ask("table", answer["table"])["legal"]
    assert errors
