"""What odds cost, in the units of the work budget."""

from arbitro.core import Text
from arbitro.core.budget import SECOND, Meter, budget

WORK = Meter("effort", Text("chance.too_much_work"))

# The sums held at once may take this many bytes for each second of the budget.
MEMORY = 25_000_000


def arithmetic(operations: float, bits: int) -> float:
    """The work of multiplying and adding integers of this size."""
    return operations * (0.15 + bits / 10_000)


def hold(numbers: int, bits: int) -> None:
    if numbers * bits / 8 > MEMORY * budget().most / SECOND:
        raise WORK.refusal()
