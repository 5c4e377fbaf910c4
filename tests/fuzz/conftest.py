import pytest

from arbitro.core import budget
from tests.fuzz.trials import Trials


@pytest.fixture
def trials():
    return Trials()


@pytest.fixture
def small_budget(monkeypatch):
    """A twentieth of the usual, so that what is too much work is soon over."""
    monkeypatch.setattr(budget, "SECOND", budget.SECOND // 20)
