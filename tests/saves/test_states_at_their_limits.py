"""However near its limits the players set a state, an action leaves one that opens again, or is refused."""

import json
import random
from collections import defaultdict
from contextlib import suppress

import pytest

from arbitro import ArbitroError
from arbitro.engine import registry
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from arbitro.inputs.forms import read
from arbitro.saves import states
from arbitro.service.forms import QuietSchema

ACTIONS = {"killteam": 30, "dungeonsaga": 60, "whfb": 30, "warpath": 4, "exo": 150}


def start(saves, name):
    return saves.new(read_document(example(name, "setup.toml")))


def numbers(schema, data, defs):
    """Each bounded number within the data: its schema, its holder and its key."""
    schema = defs[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    for option in schema.get("anyOf", ()):
        yield from numbers(option, data, defs)
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        inner = schema.get("properties", {}).get(key) or schema.get("items") or schema.get("additionalProperties") or {}
        if "maximum" in inner:
            yield inner, data, key
        yield from numbers(inner, data[key], defs)


def pushed(state, schema, rng):
    """With one field at a limit in every record, if that still makes sense."""
    data, fields = state.model_dump(mode="json"), defaultdict(list)
    for bounds, holder, key in numbers(schema, data, schema["$defs"]):
        fields[key, bounds["minimum"], bounds["maximum"]].append(holder)
    (key, *limits), holders = rng.choice(list(fields.items()))
    limit = rng.choice(limits)
    for holder in holders:
        holder[key] = limit
    with suppress(ArbitroError):
        return read(type(state), data)
    return state


@pytest.mark.parametrize("name", registry.NAMES)
def test_random_play_at_the_limits(saves, name):
    rng, play, first = random.Random(1), registry.game(name).play, start(saves, name).position().state
    state, schema = first, play.state.model_json_schema(schema_generator=QuietSchema)
    for _ in range(ACTIONS[name]):
        state = pushed(state, schema, rng)
        before, state, action = state, first, play.suggest(state, rng)
        with suppress(ArbitroError):
            state = play.act(before, {"seed": 1} | action)[0] if action else first
        stored = json.dumps(state.model_dump(mode="json"))
        assert json.dumps(read(play.state, json.loads(stored)).model_dump(mode="json")) == stored


@pytest.mark.parametrize(
    ("name", "before", "action", "field"),
    [
        (
            "exo",
            [{"do": "correct", "set": {"turn": 900_000, "phase": "act"}}],
            {"do": "end_turn"},
            "state.turn",
        ),
        (
            "exo",
            [
                {"do": "correct", "set": {"phase": "act", "untrained": 10}},
                {"do": "correct", "who": "Iria", "set": {"at": "engines"}},
                {"do": "correct", "ship": "Lechuza", "set": {"power": {"lowered": ["armour"] * 4}}},
            ],
            {"do": "power", "who": "Iria", "cut": "weapons"},
            "state.ships.0.power.lowered",
        ),
        (
            "whfb",
            [{"do": "correct", "unit": "Ogros", "set": {"casualties": 1_000_000}}],
            {"do": "casualties", "unit": "Ogros", "count": 1},
            ".casualties",
        ),
    ],
)
def test_an_action_past_a_limit_is_refused_and_changes_nothing(saves, name, before, action, field):
    game = start(saves, name)
    assert all(game.do(each)["legal"] for each in before)
    position = game.position()
    for play in game.do, lambda action: registry.game(name).play.act(position.state, action):
        with pytest.raises(ArbitroError) as refusal:
            play(action)
        assert (refusal.value.text.id, refusal.value.field.endswith(field)) == ("games.past_a_limit", True)
    states.recent.cache_clear()
    assert game.position() == position
