"""All five games, played at random and from their examples, through the store."""

import json
import os
import random
import re

import pytest

from arbitro import ArbitroError
from arbitro.core.language import is_message
from arbitro.engine import registry
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from arbitro.saves.states import recent
from tests.saves.mutation import mutated

pytestmark = pytest.mark.parametrize("name", registry.NAMES)

# A longer run: ARBITRO_RANDOM_GAMES=20 pytest tests/saves/test_every_game.py
SEEDS = range(int(os.environ.get("ARBITRO_RANDOM_GAMES", "1")))
LONGEST_GAME = 30 if len(SEEDS) == 1 else 150
# A message that has no wording is shown as its id.
UNWORDED = re.compile(rf"\b({'|'.join(registry.NAMES)}|saves|rulings|chance)(-\w+)*\.[a-z_]+")


def start(saves, name):
    return saves.new(read_document(example(name, "setup.toml")))


def roll_by_hand(game, action, rng):
    """Plays an action one handful or decision at a time, as players at a table do."""
    before = game.position().state
    answer = game.do({field: value for field, value in action.items() if field != "seed"})
    while needs := answer.get("needs"):
        assert game.position().state == before
        assert game.show()["waiting"]["answer"]["needs"] == needs
        if "roll" in needs:
            faces = [rng.randint(1, needs["sides"]) for _ in range(needs["handful"])]
            answer = game.do({"dice": {needs["roll"]: [faces]}})
        else:
            answer = game.do({"choices": {needs["choice"]: [rng.choice(needs["options"])["value"]]}})
    return answer


def try_a_wrong_action(game, action):
    """Whatever is not played changes no byte, and whatever is played can be undone."""
    before, position = game.path.read_bytes(), game.position()
    try:
        legal = game.do(action)["legal"]
    except ArbitroError:
        legal = False
    if not legal:
        assert game.path.read_bytes() == before
    else:
        assert game.undo()["actions"] == position.actions
        assert game.position().state == position.state
    return legal


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game(saves, name, seed):
    rng, game, play = random.Random(seed), start(saves, name), registry.game(name).play
    states, played, refused = [game.show()["state"]], [], 0
    while len(played) < LONGEST_GAME and (action := play.suggest(game.position().state, rng)):
        for wrong in (mutated(action, rng), rng.choice(played or [action])):
            refused += not try_a_wrong_action(game, wrong)
        answer = roll_by_hand(game, action, rng) if rng.random() < 0.5 else game.do({"seed": len(played)} | action)
        assert answer["legal"], (action, answer)
        assert answer["steps"], action
        played.append(action)
        states.append(game.show()["state"])
        assert game.position().actions == len(played)
        # The state that an action leaves in memory is the one that another process reads.
        recent.cache_clear()
        assert game.show()["state"] == states[-1]
    assert len(played) >= 5
    assert refused

    export = game.export()
    twin = saves.import_game(json.loads(json.dumps(export)))
    assert twin.export() == export
    assert twin.show() | {"id": game.id} == game.show()
    assert [twin.undo()["state"] for _ in played] == states[-2::-1]
    assert [twin.redo()["state"] for _ in played] == states[1:]
    for lang in ("es", "en"):
        assert twin.log(before=game.revision() + 1, limit=5000, lang=lang) == game.log(limit=5000, lang=lang)
        assert not UNWORDED.search(game.report(lang=lang))


def test_the_example_plays_legally_from_the_command_line(cli, name):
    id = json.loads(cli("game", "new", example(name, "setup.toml"), "--json").out)["id"]
    first = cli("game", "show", id, "--json").out
    run = cli("game", "do", id, example(name, "actions.jsonl"), "--json")
    answers = [json.loads(line) for line in run.out.splitlines()]
    assert (run.status, len(answers)) == (0, len(read_documents(example(name, "actions.jsonl"))))
    assert all(answer["legal"] and "needs" not in answer for answer in answers)
    last = cli("game", "show", id, "--json").out
    assert json.loads(last)["actions"] == len(answers)

    twin = json.loads(cli("game", "import", "-", "--json", typed=cli("game", "export", id).out).out)["id"]
    assert cli("game", "show", twin, "--json").out == last
    assert [cli("game", "undo", twin, "--json").out for _ in answers][-1] == first

    cli("game", "new", "example", name, "--name", "Otra")
    for command in (["do", "otra", "example"], ["show", "otra"], ["log", "otra"], ["report", "otra"]):
        run = cli("game", *command, "--lang", "es")
        assert (run.status, run.err) == (0, "")
        assert not UNWORDED.search(run.out)
    assert cli("game", "show", "otra", "--json").out == last
    assert "<svg" in run.out


def test_each_action_has_odds_without_being_played(saves, name):
    game = start(saves, name)
    for action in read_documents(example(name, "actions.jsonl")):
        revision = game.revision()
        bare = {field: value for field, value in action.items() if field not in ("dice", "choices")}
        forecast = game.odds(bare)
        assert (forecast["legal"], game.revision()) == (True, revision)
        assert "needs" not in forecast, action
        game.do(action)


def test_every_action_has_a_title_and_leaves_the_stores_fields_alone(name):
    play = registry.game(name).play
    assert "correct" in play.actions
    for action, form in play.actions.items():
        assert is_message(f"{play.titles}.{action}"), action
        assert not form.model_fields.keys() & {"revision", "key", "lang"}, action
