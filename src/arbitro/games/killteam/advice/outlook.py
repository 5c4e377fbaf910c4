"""What every analysis shares: its common fields, and the exact outlook of an engagement."""

import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import Field

from arbitro.chance.branching import Explorer
from arbitro.chance.budget import Budget, too_much_work
from arbitro.chance.odds import tally
from arbitro.chance.questions import MOST_EFFORT
from arbitro.chance.table import Ruling
from arbitro.chance.trees import Key
from arbitro.games.killteam.rules.engagement import best_play
from arbitro.games.killteam.rules.scene import Scene
from arbitro.games.killteam.state.profiles import Readings
from arbitro.inputs.fields import whole, word
from arbitro.inputs.questions import Question

T = TypeVar("T")
R = TypeVar("R")

# The cases, and the work, from which the whole is foreseen.
_FAIR_SAMPLE, _NOTICEABLE = 5, 300_000
# How far a forecast errs on the side of going on.
_STANDARD_ERRORS, _MARGIN = 3, 1.2


class Analysis(Question):
    """It is all odds, so either mode gives the same answer."""

    mode: Annotated[Literal["resolve", "odds"], word("resolve", "odds")] = "resolve"
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1
    readings: Readings = Field(default_factory=Readings.model_construct)


class Outlook(NamedTuple):
    """`scores` is what the attacker maximises, in order: targets out of action, flesh wounds and wounds lost."""

    scores: tuple[Fraction, ...]
    out_of_action: tuple[Fraction, ...]
    # The chance that the attacker's own weapon takes it out of action.
    risk: Fraction


def outlook(rule: Ruling[Scene], start: Scene, explorer: Explorer) -> Outlook:
    """With each player choosing as well as possible."""
    tree = explorer.explore(rule, (), explorer.start)
    weights, scores, total = tally(tree, _fallen, best_play(start))
    return Outlook(
        tuple(Fraction(score, total) for score in scores),
        tuple(Fraction(weights.get(at, 0), total) for at in range(len(start.targets))),
        Fraction(weights.get("attacker", 0), total),
    )


def explorer(budget: Budget) -> Explorer:
    return Explorer()


def within_budget(cases: Sequence[T], weigh: Callable[[T], R], budget: Budget) -> Iterator[tuple[T, R]]:
    """Each case with its result, in a scattered order. The first are then a fair sample, so if all would surely
    overrun the budget, they are refused early."""
    samples = [_Sample(left) for left in _work_left(budget)]
    for case in random.Random(0).sample(cases, len(cases)):
        yield case, weigh(case)
        for sample, left in zip(samples, _work_left(budget), strict=True):
            sample.add(left)
            if sample.least_for(len(cases) - sample.count) > left:
                raise too_much_work()


class _Sample:
    """The work of one kind that the cases so far have taken."""

    def __init__(self, left: float) -> None:
        self.left, self.count, self.total, self.squares = left, 0, 0.0, 0.0

    def add(self, left: float) -> None:
        work, self.left = self.left - left, left
        self.count, self.total, self.squares = self.count + 1, self.total + work, self.squares + work**2

    def least_for(self, cases: int) -> float:
        """The least that more cases can be expected to take. A few heavy ones among many light ones prove nothing."""
        if self.count < _FAIR_SAMPLE or self.total < _NOTICEABLE:
            return 0
        mean = self.total / self.count
        error = math.sqrt(max(0, self.squares / self.count - mean**2) / (self.count - 1))
        return cases * (mean - _STANDARD_ERRORS * error) / _MARGIN


def _work_left(budget: Budget) -> tuple[float, float]:
    return budget.exploring, budget.arithmetic


def _fallen(key: Key) -> Iterator[Hashable]:
    scene: Scene = key[0]
    yield from (at for at, target in enumerate(scene.targets) if target.out_of_action)
    if any(attacker and attacker.out_of_action for attacker in scene.attackers):
        yield "attacker"
