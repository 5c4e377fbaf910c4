"""Handfuls that players tell by a number: how many passed, or what they add up to."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import product
from math import comb, prod
from typing import TypeVar

from arbitro.chance.notation import Amount
from arbitro.chance.throws import Hands, Roll, Throw, Total
from arbitro.core import Text

T = TypeVar("T", bound=Hashable)

_HOW_MANY_SIXES = Text("chance.how_many_sixes")


class Counted(Throw[tuple[int, int]]):
    """How many dice show `need` or more, which is from 2 up, and how many of those are sixes if `sixes` matter.

    `question` asks the players for the first number.
    """

    need: int

    def __init__(self, roll: Roll, count: int, need: int, question: Text, *, sixes: bool = False) -> None:
        self.parts, self.need, self.sixes, self.question = ((roll, count),), need, sixes, question
        self.words = self._in_words

    @property
    def asked(self) -> list[tuple[Text, int]]:
        """Each question counts among the dice of the one before it, and has a face that stands for them."""
        return [(self.question, self.need), *([(_HOW_MANY_SIXES, 6)] if self.sixes and self.need < 6 else [])]

    def outcome(self, hands: Hands) -> tuple[int, int]:
        return sum([face >= self.need for face in hands[0]]), hands[0].count(6) if self.sixes else 0

    def spread(self, known: Hands) -> Mapping[tuple[int, int], int]:
        passed, sixes = self.outcome(known)
        unknown, bad, plain = self.parts[0][1] - len(known[0]), self.need - 1, 7 - self.need - self.sixes
        return {
            (passed + good, sixes + top): ways
            for good in range(unknown + 1)
            for top in range(good + 1 if self.sixes else 1)
            if (ways := comb(unknown, good) * comb(good, top) * plain ** (good - top) * bad ** (unknown - good))
        }

    def work(self, known: Hands) -> float:
        dice = self.parts[0][1] - len(known[0]) + 1
        # Each outcome's count takes longer with more dice.
        return (dice * dice if self.sixes else dice) * (1 + dice // 50)

    def faces_for(self, outcome: tuple[int, int]) -> list[int]:
        return []

    def _in_words(self, outcome: tuple[int, int]) -> Text:
        passed = Text("chance.so_many_of", passed=outcome[0], dice=self.parts[0][1])
        return Text("chance.with_sixes", passed=passed, count=outcome[1]) if self.sixes else passed


class Totals(Throw[T]):
    """Handfuls that are each added up. `meaning` takes their totals, in order."""

    # Enough for the totals of eight dice, which are bare numbers.
    most_told = 41

    def __init__(self, parts: Sequence[tuple[Roll, int]], meaning: Callable[..., T]) -> None:
        self.parts, self.meaning = tuple(parts), meaning

    def outcome(self, hands: Hands) -> T:
        return self.meaning(*map(sum, hands))

    def spread(self, known: Hands) -> Mapping[T, int]:
        each = [
            Total(roll, Amount(0, count)).spread((faces,)).items()
            for (roll, count), faces in zip(self.parts, known, strict=True)
        ]
        ways: Counter[T] = Counter()
        for totals in product(*each):
            ways[self.meaning(*[total for total, _ in totals])] += prod([count for _, count in totals])
        return ways

    def work(self, known: Hands) -> float:
        return prod(roll.sides * count for roll, count in self.parts)

    def examples(self) -> Mapping[T, Hands]:
        hands = [
            [_adding_to(total, count) for total in range(count, count * roll.sides + 1)] for roll, count in self.parts
        ]
        return self._first_of_each(product(*hands))


def _adding_to(total: int, dice: int) -> tuple[int, ...]:
    return tuple((total + at) // dice for at in range(dice))
