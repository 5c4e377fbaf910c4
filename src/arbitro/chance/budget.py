"""The work budget. It counts steps rather than seconds, so a question is answered or refused alike everywhere."""

from collections.abc import Callable

from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text

# In units of roughly a microsecond. Exploring is charged as it goes, so it must be short for a refusal to be quick.
EXPLORING = 500_000
# Work that is known in advance can be long: the arithmetic on an explored tree, or a calculation that was foreseen.
ARITHMETIC = 5_000_000
FORESEEN = 50_000_000
# The bytes of the sums that are held at once.
MEMORY = 100_000_000


def arithmetic(operations: int, bits: int) -> float:
    """The work of multiplying and adding integers of this size."""
    return operations * (0.15 + bits / 10_000)


class Budget:
    """`foresee` estimates the whole calculation, generously. It is asked when the budget runs out.

    `bulk` is how many times slower than usual each step is, because its states are large.
    """

    def __init__(self, effort: int = 1, foresee: Callable[[], float] | None = None, bulk: float = 1) -> None:
        self.effort, self.foresee, self.share = effort, foresee, effort / bulk
        self.exploring, self.arithmetic = EXPLORING * self.share, ARITHMETIC * self.share

    def explore(self, work: float) -> None:
        self.exploring -= work
        if self.exploring < 0:
            self.appeal()

    def compute(self, operations: int, bits: int) -> None:
        self.arithmetic -= arithmetic(operations, bits)
        if self.arithmetic < 0:
            self.appeal()

    def hold(self, numbers: int, bits: int) -> None:
        if numbers * bits > 8 * MEMORY * self.effort:
            raise too_much_work()

    def appeal(self) -> None:
        """Raises TooMuchWork, unless what is left to do can be foreseen and is not too long."""
        foresee, self.foresee = self.foresee, None
        if foresee and foresee() <= FORESEEN * self.share:
            self.exploring += FORESEEN * self.share
            self.arithmetic += FORESEEN * self.share
        if self.exploring < 0 or self.arithmetic < 0:
            raise too_much_work()


def too_much_work() -> TooMuchWork:
    return TooMuchWork("effort", Text("chance.too_much_work"))
