"""Many small calculations under one budget, such as every weapon against every model."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any, TypeVar

from arbitro.chance.throws import Throw
from arbitro.chance.work import WORK
from arbitro.core.budget import budget

T = TypeVar("T")
S = TypeVar("S", bound=Sized)

# The cases, and the work, from which the whole is foreseen.
_FAIR_SAMPLE, _NOTICEABLE = 5, 300_000
# How far a forecast errs on the side of going on.
_STANDARD_ERRORS, _MARGIN = 3, 1.2
_SETTING_UP, _A_PART = 50, 25


def require_budget_for(throws: Iterable[Throw[Any]]) -> None:
    """Refuses at once if these dice alone are past the budget."""
    WORK.require(sum(throw.work(((),) * len(throw.parts)) for throw in throws))


def in_order(cases: Sequence[T]) -> Iterator[T]:
    """Cases that must be taken in order. The first ones show whether the rest can be afforded."""
    return WORK.through(cases)


def assembled(cases: Iterable[S]) -> Iterator[S]:
    """Cases that take work to put together from their parts, even if they are then left out."""
    for case in cases:
        WORK.spend(_A_PART * len(case))
        yield case


def within_budget(cases: Sequence[T]) -> Iterator[T]:
    """The cases in a scattered order. The first are then a fair sample, so a job too long is refused early."""
    account, total, squares = budget(), 0.0, 0.0
    for done, case in enumerate(random.Random(0).sample(cases, len(cases)), 1):
        before = account.used
        WORK.spend(_SETTING_UP)
        yield case
        work = account.used - before
        total, squares = total + work, squares + work**2
        if done >= _FAIR_SAMPLE and total >= _NOTICEABLE:
            # A few heavy cases among many light ones prove nothing.
            mean = total / done
            error = math.sqrt(max(0, squares / done - mean**2) / (done - 1))
            WORK.require((len(cases) - done) * (mean - _STANDARD_ERRORS * error) / _MARGIN)
