"""The saved game's state and actions."""

import re

import pytest

from arbitro import ArbitroError
from arbitro.core.language import in_words
from arbitro.games.warpath.play import PLAY
from tests.warpath.tables import blue, box, cited, red, table

HOUSE = box("building", 4, 12, 10, 18, name="House", openings=[[7, 12]])
START = PLAY.start({"table": table(HOUSE, red((10, 10), (8, 10)), blue((18, 10), (19, 11), suppression=2))}, None)
SHOOT = {"do": "shoot", "unit": "A", "target": "B"}
ORDERS = {
    "halt": {"do": "halt", "unit": "A"},
    "move": {"do": "move", "unit": "A", "to": [12, 10]},
    "double": {"do": "move", "unit": "A", "order": "double", "paths": [[[11, 10]], [[9, 10]]]},
    "charge": {"do": "charge", "unit": "A", "target": "b"},
    "enter": {"do": "enter", "unit": "A", "building": "House"},
}


def play(*actions, state=START):
    """The last state, as it would be stored and read again, and the last answer."""
    for action in actions:
        state, answer = PLAY.act(state, action)
        state = PLAY.state.model_validate(state.model_dump(mode="json"))
    return state, answer.to_data("en")


@pytest.mark.parametrize(
    ("order", "broken"), [("halt", []), ("move", []), ("double", ["WP-3"]), ("charge", ["WP-9"]), ("enter", ["WP-19"])]
)
def test_the_order_decides_who_may_shoot(order, broken):
    state, _ = play(ORDERS[order])
    assert PLAY.view(state)["units"][0]["may_shoot"] == (not broken)
    assert play(SHOOT, state=state)[1]["broken"] == broken


def test_one_order_and_one_volley_a_turn():
    assert play(ORDERS["move"], ORDERS["halt"])[1]["broken"] == ["WP-1"]
    assert play(SHOOT, ORDERS["move"])[1]["broken"] == play(SHOOT, SHOOT)[1]["broken"] == ["WP-1"]
    state, answer = play(SHOOT, {"do": "end_turn"}, ORDERS["move"])
    assert (answer["legal"], state.turn) == (True, 2)


def test_leaving_is_the_whole_activation():
    leave = {"do": "leave", "unit": "A"}
    assert play(ORDERS["enter"], {"do": "end_turn"}, leave, SHOOT)[1]["broken"] == ["WP-20"]


def test_what_can_be_done_now_and_by_whom():
    can = PLAY.now(play(ORDERS["enter"])[0])["can"]
    assert (can["move"], can["shoot"], "leave" in can) == (["B"], ["B"], False)
    can = PLAY.now(play(ORDERS["enter"], {"do": "end_turn"})[0])["can"]
    assert (can["halt"], can["charge"], can["leave"]) == (["A", "B"], ["B"], ["A"])
    assert PLAY.now(play({"do": "casualties", "unit": "B", "count": 2})[0])["over"]


def test_an_illegal_order_is_not_spent():
    state, answer = play({"do": "move", "unit": "A", "to": [30, 30]})
    assert (answer["broken"], state) == (["WP-2"], START)


def test_suppression_and_casualties_are_kept():
    target = play(SHOOT | {"casualties": 1, "suppression": 1})[0].table.unit("B")
    assert (target.size, target.suppression) == (1, 3)
    assert play(ORDERS["charge"])[0].table.unit("B").suppression == 0
    state, _ = play(ORDERS["charge"], {"do": "casualties", "unit": "B", "count": 2})
    assert PLAY.view(state)["over"]


def test_no_shot_without_sight():
    hidden = {"do": "correct", "unit": "B", "set": {"models": [[7, 20]]}}
    assert play(hidden, SHOOT)[1]["broken"] == ["WP-8"]


def test_the_reading_in_force_is_the_states():
    fenced = table(box("obstacle", 13, 0, 13.2, 48), red((10, 10)), blue((18, 10)))
    state = PLAY.start({"table": fenced}, None)
    assert not play(ORDERS["charge"], state=state)[1]["legal"]
    crossing = {"do": "correct", "readings": {"charge_obstacles": "cross"}}
    assert play(crossing, ORDERS["charge"], state=state)[1]["result"]["penalty"] == -1


def test_a_correction_says_what_changed():
    correction = {"do": "correct", "unit": "a", "set": {"Speed": 6}, "ready": ["A"], "remove": ["B"], "turn": 3}
    assert [step["text"] for step in play(ORDERS["halt"], correction)[1]["steps"]] == [
        "By hand, for A: Speed 5 → 6.",
        "By hand, for A: ready.",
        "By hand: B is removed.",
        "By hand: it is turn 3.",
    ]


def test_a_correction_cannot_make_an_impossible_table():
    with pytest.raises(ArbitroError, match="overlaps"):
        play({"do": "correct", "unit": "B", "set": {"models": [[10, 10.5]]}})


def test_a_correction_that_makes_an_impossible_table_names_its_field():
    with pytest.raises(ArbitroError) as refused:
        play({"do": "correct", "add": [blue((30, 30), name="A")]})
    assert (refused.value.field, refused.value.text.id) == ("add", "warpath.name_twice")


def test_the_sheets():
    units, buildings = in_words(PLAY.sheets(play(ORDERS["enter"])[0]), "es")
    assert units[2][0] == ["A", "red", 2, ["dentro de «House»"], 0, ["ha entrado", "no puede disparar"]]
    assert buildings[2] == [["House", 9, 10, 2]]


def summary_and_headlines(*actions, state=START):
    answer = play(*actions, state=state)[1]
    return answer["summary"], answer.get("headlines", [])


@pytest.mark.parametrize(
    ("actions", "summary", "headlines"),
    [
        ([ORDERS["halt"]], "A halts", []),
        ([ORDERS["move"]], "A moves 2″", []),
        ([ORDERS["double"]], "A goes 1″ at the double", []),
        ([{"do": "move", "unit": "A", "to": [10, 1], "closest": True}], "A moves 5″", ["A stops short"]),
        ([ORDERS["charge"]], "A charges B", ["A: 2 in contact", "B loses its suppression"]),
        ([ORDERS["enter"]], "A goes into House", []),
        ([ORDERS["enter"], {"do": "end_turn"}, {"do": "leave", "unit": "A"}], "A comes out of House", []),
        ([SHOOT | {"casualties": 1}], "A shoots at B", ["B loses 1 model. Left: 1.", "B must take a nerve test"]),
        (
            [{"do": "casualties", "unit": "B", "count": 2}],
            "B loses 2 models",
            ["B is destroyed", "Only red is left"],
        ),
        (
            [{"do": "casualties", "unit": "B", "suppression": -1}],
            "The suppression of B changes",
            ["B now has 1 suppression marker."],
        ),
        (
            [ORDERS["enter"], {"do": "collapse", "building": "House"}],
            "House falls",
            ["House is rubble", "A: 2 survivors, suppressed"],
        ),
        ([{"do": "end_turn"}], "Turn 1 ends", ["Turn 2"]),
        ([{"do": "correct", "remove": ["B"], "turn": 3}], "By hand: B is removed. And 1 more change.", []),
    ],
)
def test_an_action_says_who_did_what_and_how_it_ended(actions, summary, headlines):
    assert summary_and_headlines(*actions) == (summary, headlines)


def test_a_charges_penalty_is_told_once_and_kept():
    ruin = box("ruin", 12, 5, 20, 15, floors=[3])
    state, answer = play(
        ORDERS["charge"], state=PLAY.start({"table": table(ruin, red((10, 10)), blue((16, 10), floor=1))}, None)
    )
    assert [step["rule"] for step in answer["steps"] if "-1" in step["text"]] == ["WP-10"]
    assert "WP-17" in cited(answer)
    assert in_words(PLAY.view(state), "en")["units"][0]["status"] == ["charged", "−1 in the melee", "cannot shoot"]


@pytest.mark.parametrize(
    "loss",
    [
        {"do": "casualties", "unit": "A", "count": 1},
        {"do": "correct", "remove": ["A"]},
        {"do": "correct", "table": table(blue((18, 10), side="Horde"), red((5, 5), name="C", side="Dawn"))},
    ],
)
def test_the_sides_keep_their_colours_when_the_first_unit_goes(loss):
    armies = table(red((10, 10), side="Dawn"), blue((18, 10), side="Horde"), red((5, 5), name="C", side="Dawn"))
    start = PLAY.start({"table": armies}, None)

    def hollow(state):
        return re.findall(r'<circle cx="([\d.]+)"[^>]*stroke-width="2.2"', PLAY.picture(state, "en"))

    assert hollow(play(loss, state=start)[0]) == hollow(start) == ["284"]


def test_a_correction_leaves_alone_what_it_does_not_name():
    wall, crater = box("obstacle", 30, 5, 31, 9), box("difficult", 40, 5, 44, 9)
    first = {"do": "correct", "terrain": [{"new": wall}], "add": [blue((30, 30), name="C")], "size": [60, 40]}
    second = {"do": "correct", "terrain": [{"old": wall, "new": crater}, {"old": HOUSE}], "units": {"a": {"speed": 7}}}
    state, _ = play(ORDERS["move"], first, second)
    assert [piece.kind for piece in state.table.terrain] == ["difficult"]
    assert [(unit.name, unit.speed, unit.centres[0]) for unit in state.table.units] == [
        ("A", 7, (12, 10)),
        ("B", 5, (18, 10)),
        ("C", 5, (30, 30)),
    ]
    assert (state.table.size, list(state.activated)) == ((60, 40), ["A"])
    with pytest.raises(ArbitroError, match="no longer has the obstacle"):
        play(second, state=state)


def test_two_units_can_change_places_in_one_correction():
    swap = {"A": {"models": [[18, 10]]}, "B": {"models": [[10, 10]]}}
    assert play({"do": "correct", "units": swap})[0].table.unit("A").centres == ((18, 10),)


def test_a_renamed_unit_has_still_had_its_order():
    state, answer = play(ORDERS["charge"], {"do": "correct", "units": {"A": {"name": "X"}, "B": {"name": "Y"}}})
    assert state.charger_of(state.table.unit("Y")) == "X"
    assert [step["text"] for step in answer["steps"]] == ["By hand, for A: Name A → X.", "By hand, for B: Name B → Y."]
