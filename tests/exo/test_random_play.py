import json
import random
from contextlib import suppress

import pytest

from arbitro import ArbitroError, ask
from arbitro.core.language import in_words
from arbitro.exo import PLAY, read
from tests.exo.bridge import Bridge, scene
from tests.saves.mutation import mutated

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 3, 100, 10**40, 2.5, float("nan"), "", " ", "x", "<b>", "cargo", "cargo 99", "zero"),
    *("Iria", "Lechuza", "pilot", "engines", "none", "debris", "²", [], [[]], ["x"], [1, 2], {}, {"x": 1}, {1: None}),
]


def check_the_books(state):
    assert read(PLAY.state, json.loads(state.model_dump_json())) == state
    ships = {ship.name: ship for ship in state.ships}
    for ship in state.ships:
        assert 0 <= ship.armour_left <= ship.armour
        assert all(0 <= ship.left[location] <= points for location, points in ship.points.items())
    assert len({person.name for person in state.crew}) == len(state.crew)
    for person in state.crew:
        assert 1 <= person.at.point <= ships[person.ship].points[person.at.location]
        assert 0 <= person.wounds <= person.hit_points
        assert not (person.on_hull and person.in_lifeboat)
        assert not person.post or (person.inside and person.at == ships[person.ship].posts[person.post])


@pytest.mark.parametrize("distance", ["zero", "medium"])
@pytest.mark.parametrize("name", ["customs", "debris", "planet", "fleet"])
def test_random_play_keeps_the_books_and_always_goes_on(name, distance):
    rng = random.Random(name + distance)
    state = PLAY.start(scene(name, distance=distance, approach=True), None)
    for number in range(160):
        action = PLAY.suggest(state, rng)
        assert (action is None) == bool(state.ending)
        if action is None:
            break
        state, answer = PLAY.act(state, json.loads(json.dumps(action)))
        assert answer.result
        assert "exo." not in str(answer.to_data("es")["steps"])
        check_the_books(state)
        if number % 20 == 0:
            view = PLAY.view(state)
            assert "exo." not in str(in_words([view, PLAY.sheets(state), PLAY.picture(state, "es")], "es"))
            for offered in [view["usual"], *(each["action"] for each in view["options"] if each["now"])]:
                assert offered is None or PLAY.act(state, offered)[1].legal
    assert state.ending or state.turn > 3


def test_a_mangled_question_gets_an_answer_or_our_error():
    rng, state = random.Random(1), Bridge().state.model_dump(mode="json")
    tables = {"damage": {"type_1": "d+ + 1"}, "locations": {"1": "cargo"}, "check": {"gd_points": 3}}
    questions = [
        {"ask": "exo.check", "skill": 18, "gd": 1, "dice": {"check": [1, 2, 3]}, "tables": tables},
        {"ask": "exo.position", "a": {"skill": 9, "offensive": 1}, "b": {"skill": 9, "manoeuvre": 2}, "seed": 1},
        {"ask": "exo.shot", "skill": 20, "weapon": "light", "target": {"armour": 1, "points": {"cabin": 0}}, "seed": 1},
        {"ask": "exo.escape", "runner": {"skill": 9, "stopped": 1}, "chaser": {"skill": 9}, "turns": 2},
        {"ask": "exo.escape", "state": state, "turns": 1},
        {"ask": "exo.options", "state": state, "who": "Iria"},
        {"ask": "exo.simulate", "scene": scene("planet"), "runs": 2, "turns": 2},
        {"ask": "exo.tables", "tables": tables},
    ]
    answered = 0
    for question in questions:
        for _ in range(40):
            with suppress(ArbitroError):
                broken = mutated(question, rng)
                answered += bool(ask(broken | ({"runs": 2} if "scene" in broken else {}))["steps"])
    assert 20 < answered < 300


def test_any_action_with_any_fields_gets_an_answer_or_our_error():
    rng, legal = random.Random(2), 0
    state = Bridge(distance="zero").state
    for _ in range(2500):
        if rng.random() < 0.1:
            state = PLAY.act(state, PLAY.suggest(state, rng))[0]
        state = Bridge(distance="zero").state if state.ending else state
        name = rng.choice(sorted(PLAY.actions.keys() - {"end"}))
        fields = [field for field in PLAY.actions[name].model_fields if field not in ("do", "seed")]
        action = {field: rng.choice(ODD_VALUES) for field in rng.sample(fields, rng.randint(0, 2))}
        if "who" in fields and name != "correct" and rng.random() < 0.7:
            action["who"] = rng.choice(state.crew).name
        if name == "correct":
            field, record = rng.choice([("ship", state.ships[0]), ("who", state.crew[0]), ("effort", state)])
            changes = {rng.choice(list(type(record).model_fields)): rng.choice(ODD_VALUES)}
            action = {field: getattr(record, "name", 1), "set": changes}
        with suppress(ArbitroError):
            after, answer = PLAY.act(state, {**action, "do": name, "seed": rng.getrandbits(16)})
            assert answer.legal or after is state
            legal += answer.legal
            state = after
    check_the_books(state)
    assert legal > 50


def override(state, rng):
    """A correction that is well formed, but leaves the books as no rule would."""
    ship, person, location = rng.choice(state.ships), rng.choice(state.crew), rng.choice(["cabin", "cargo", "engines"])
    of_ship = [
        *({"left": {location: 0}}, {"points": {location: 5}}, {"weapons": []}, {"side": "X"}, {"goal": "flee"}),
        *({"broken": ["engines", "armour"]}, {"rivals": ["nobody"]}, {"out": "gone"}, {"posts": {"pilot": "none"}}),
        {"power": {"raised": ["engines"], "lowered": ["engines", "weapons"], "reactor": 2}},
        {"patches": [{"location": location, "kind": 1, "until": state.turn}] * 4},
    ]
    of_person = [
        *({"ship": ship.name, "at": "structure 1"}, {"side": ship.side}, {"wounds": person.hit_points}, {"on_hull": 1}),
        *({"in_lifeboat": True}, {"job": {"location": location, "needed": 1, "successes": 3}}, {"initiative": -100}),
    ]
    of_plan = [{"pending": ["aim", "fire", "dock"]}, {"moment": -1000}, {"offensive": 30, "defensive": True}]
    of_scene = [{"phase": "extended"}, {"phase": "approach"}, {"conditions": [{"name": "W", "levels": 1, "escape": 1}]}]
    subjects = [({"ship": ship.name}, of_ship), ({"who": person.name}, of_person), ({"plan": person.name}, of_plan)]
    subject, changes = rng.choice([*subjects, ({}, of_scene)])
    return {"do": "correct", **subject, "set": rng.choice(changes)}


@pytest.mark.parametrize("name", ["customs", "fleet"])
def test_play_goes_on_whatever_the_gm_overrides(name):
    rng = random.Random(name)
    state = start = PLAY.start(scene(name, distance="zero"), None)
    for _ in range(300):
        state = start if state.ending else state
        state = PLAY.act(state, PLAY.suggest(state, rng))[0]
        if rng.random() < 0.3:
            with suppress(ArbitroError):
                state = PLAY.act(state, override(state, rng))[0]
            check_the_books(state)
