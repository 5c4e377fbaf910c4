"""The work budget of a search. It counts steps, so a question is answered or refused alike on every machine."""

from arbitro.rulings.errors import TooMuchWork
from arbitro.rulings.language import Text

_MOST = 4e9


class Work:
    """`used` is in units of roughly a nanosecond. A search that must stop in time watches it, and not the clock."""

    def __init__(self) -> None:
        self.used = 0.0

    def spend(self, amount: float) -> None:
        self.used += amount
        if self.used > _MOST:
            raise TooMuchWork("table", Text("geometry.too_much_work"))
