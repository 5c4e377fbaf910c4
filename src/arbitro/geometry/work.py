"""The work budget of a search. It counts steps, so a question is answered or refused alike on every machine."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text

# Work is counted in roughly the time that it takes.
NANOSECOND, MICROSECOND = 1e-9, 1e-6
_MOST_SECONDS = 4

T = TypeVar("T")


class Work:
    """A search that must stop in time watches `used`, and not the clock."""

    def __init__(self, unit: float = NANOSECOND) -> None:
        self.used, self._most = 0.0, _MOST_SECONDS / unit

    @property
    def left(self) -> float:
        return self._most - self.used

    def spend(self, amount: float) -> None:
        if amount > self._most - self.used:
            raise _too_much()
        self.used += amount

    def through(self, parts: Sequence[T]) -> Iterator[T]:
        """The parts of a long job. It is refused as soon as the first ones show that the rest cannot be afforded."""
        began = self.used
        for done, part in enumerate(parts):
            spent = self.used - began
            # Later parts may be cheaper, so allow them half the cost.
            if done > 2 and spent > self._most / 25 and spent / done * (len(parts) - done) / 2 > self.left:
                raise _too_much()
            yield part


def _too_much() -> TooMuchWork:
    return TooMuchWork("table", Text("geometry.too_much_work"))
