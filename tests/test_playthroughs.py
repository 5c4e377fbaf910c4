"""Each game, played at length, says what it said before. `python -m tests.playthroughs.record` rewrites the texts."""

from difflib import unified_diff
from itertools import islice

import pytest

from arbitro.engine import registry
from tests.playthroughs.record import FOLDER, script, text

pytestmark = pytest.mark.parametrize("name", registry.NAMES)


def stored(name):
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def test_the_playthrough_is_unchanged(name, tmp_path):
    expected, played = stored(name).splitlines(), text(name, tmp_path).splitlines()
    if played != expected:
        difference = unified_diff(expected, played, f"{name}.txt", "as played now", lineterm="", n=6)
        pytest.fail("\n".join(islice(difference, 120)), pytrace=False)


def test_the_playthrough_carries_out_every_action(name):
    lines = [line for line in script(name) if not isinstance(line, str)]
    done, action = set(), None
    for line, told in zip(lines, stored(name).split("\n> ")[1:], strict=True):
        action = line.get("do", action)
        if "call" not in line and "\n  ~ actions: " in told:
            done.add(action)
    assert done == set(registry.game(name).play.actions)
