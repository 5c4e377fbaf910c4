from dataclasses import replace

import pytest

from arbitro.engine import registry
from arbitro.saves import Saves, states
from tests.saves.race import RACE


@pytest.fixture
def saves():
    return Saves()


@pytest.fixture
def rules(monkeypatch):
    """Puts the race in the place of every game."""
    race = replace(RACE)
    monkeypatch.setattr(registry.Game, "play", race)
    states.recent.cache_clear()
    yield race
    states.recent.cache_clear()


@pytest.fixture
def race(saves, rules):
    return saves.new({"game": "killteam", "name": "Friday"})
