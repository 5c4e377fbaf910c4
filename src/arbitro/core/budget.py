"""The work budget. It counts steps rather than seconds, so a question is answered or refused alike on every machine.

Each question or action opens one, and the packages that search or count charge it. Work is in roughly microseconds.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text

T = TypeVar("T")

SECOND = 1_000_000
USUAL_SECONDS = 4


@dataclass(slots=True)
class Budget:
    most: float
    used: float = 0

    @property
    def left(self) -> float:
        return self.most - self.used


_open: ContextVar[Budget] = ContextVar("budget")


def budget() -> Budget:
    """The budget of the question in hand. A search that must stop in time watches this, and not the clock."""
    return _open.get(None) or Budget(math.inf)


@contextmanager
def allowing(seconds: float = USUAL_SECONDS) -> Iterator[None]:
    """Opens a budget."""
    token = _open.set(Budget(seconds * SECOND))
    try:
        yield
    finally:
        _open.reset(token)


def aside_from_budget(share: float = 1) -> AbstractContextManager[None]:
    """A budget for work that can be given up: a share of the size of the one in hand, which it leaves untouched."""
    return allowing(share * budget().most / SECOND)


class Meter(NamedTuple):
    """Charges the budget for one kind of work. Past it, the error names `field` and says `cure`."""

    field: str
    cure: Text

    def spend(self, work: float) -> None:
        account = budget()
        if work > account.most - account.used:
            raise self.refusal()
        account.used += work

    def require(self, work: float) -> None:
        """Refuses now if work that is sure to come cannot be afforded."""
        if work > budget().left:
            raise self.refusal()

    def through(self, parts: Sequence[T]) -> Iterator[T]:
        """The parts of a long job. It is refused as soon as the first ones show that the rest cannot be afforded."""
        account = budget()
        began = account.used
        for done, part in enumerate(parts):
            if done > 2 and (spent := account.used - began) > account.most / 25:
                # Later parts may be cheaper, so allow them half the cost.
                self.require(spent / done * (len(parts) - done) / 2)
            yield part

    def refusal(self) -> TooMuchWork:
        return TooMuchWork(self.field, self.cure)
