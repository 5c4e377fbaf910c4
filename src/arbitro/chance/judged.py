"""Throws that a plain function judges, alone or against each other. Their odds come from trying every roll."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, Generic, NamedTuple, Self, TypeVar

from arbitro.chance.outcomes import Told
from arbitro.chance.throws import Hands, Roll, Throw
from arbitro.core import ArbitroError, Text

T = TypeVar("T", bound=Hashable)
K = TypeVar("K", bound=Hashable)


class _Hand(NamedTuple):
    """All that a spread depends on. `known` is the first faces."""

    sides: int
    dice: int
    judge: Callable[[Any, tuple[int, ...]], Any]
    terms: Hashable
    known: tuple[int, ...]

    def rolls(self) -> Iterator[tuple[Any, tuple[int, ...]]]:
        """Each way to roll the rest: its verdict, and all the faces."""
        for rest in product(range(1, self.sides + 1), repeat=self.dice - len(self.known)):
            yield self.judge(self.terms, faces := self.known + rest), faces


@lru_cache(maxsize=1024)
def _verdicts(hand: _Hand | None) -> Counter[Any]:
    return Counter(verdict for verdict, _ in hand.rolls()) if hand else Counter([None])


@lru_cache(maxsize=1024)
def _compared(a: _Hand | None, b: _Hand | None, compare: Callable[[Any, Any], Any]) -> Counter[Any]:
    ways = Counter[Any]()
    for (ours, our_ways), (theirs, their_ways) in product(_verdicts(a).items(), _verdicts(b).items()):
        ways[compare(ours, theirs)] += our_ways * their_ways
    return ways


class Judged(Throw[T]):
    """A few dice, whose verdict is `judge(terms, faces)`. It must depend on nothing else, as its spread is kept."""

    def __init__(self, roll: Roll, count: int, judge: Callable[[K, tuple[int, ...]], T], terms: K) -> None:
        self.parts, self.judge, self.terms = ((roll, count),), judge, terms

    def hand(self, known: tuple[int, ...]) -> _Hand:
        roll, count = self.parts[0]
        return _Hand(roll.sides, count, self.judge, self.terms, known)

    def outcome(self, hands: Hands) -> T:
        return self.judge(self.terms, hands[0])

    def spread(self, known: Hands) -> Mapping[T, int]:
        return _verdicts(self.hand(known[0]))

    def work(self, known: Hands) -> float:
        roll, count = self.parts[0]
        return int(roll.sides**count)


class Tellable(Judged[T]):
    """Players may tell the `gist` of its verdict, in `words`. The outcome is then the gist and no more."""

    gist: Callable[[T], T]

    def told_as(self, gist: Callable[[T], T], words: Callable[[T], Text]) -> Self:
        self.gist, self.words = gist, words
        return self

    def outcome(self, hands: Hands) -> T:
        verdict = self.judge(self.terms, hands[0])
        return self.gist(verdict) if isinstance(hands[0][0], Told) else verdict

    def spread(self, known: Hands) -> Mapping[T, int]:
        return {self.outcome(known): 1} if len(known[0]) == self.parts[0][1] else super().spread(known)

    def examples(self) -> Mapping[T, Hands]:
        lowest: dict[T, Hands] = {}
        for verdict, faces in self.hand(()).rolls():
            lowest.setdefault(self.gist(verdict), (faces,))
        return lowest


class FacesBehind(Judged[T]):
    """The faces of a roll whose gist was `told`, once a rule needs them after all. They must bear it out."""

    def __init__(self, throw: Tellable[T], told: T, about: Text) -> None:
        roll, count = throw.parts[0]
        super().__init__(roll._replace(about=about), count, throw.judge, throw.terms)
        self.gist, self.told = throw.gist, told

    def outcome(self, hands: Hands) -> T:
        return next(iter(self.spread(hands)))

    def spread(self, known: Hands) -> Mapping[T, int]:
        ways = {each: count for each, count in super().spread(known).items() if self.gist(each) == self.told}
        if not ways:
            roll = self.parts[0][0]
            raise ArbitroError(f"dice.{roll.name}", Text("chance.not_as_told", about=roll.about))
        return ways


class OpposedRoll(Throw[T]):
    """What `compare` makes of two verdicts. A side that is None does not roll, and its verdict is None."""

    def __init__(self, a: Judged[Any] | None, b: Judged[Any] | None, compare: Callable[[Any, Any], T]) -> None:
        self.sides, self.compare = (a, b), compare
        self.parts = tuple(side.parts[0] for side in self.sides if side)

    def hands(self, known: Hands) -> list[_Hand | None]:
        faces = iter(known)
        return [side.hand(next(faces)) if side else None for side in self.sides]

    def outcome(self, hands: Hands) -> T:
        return self.compare(*[hand.judge(hand.terms, hand.known) if hand else None for hand in self.hands(hands)])

    def spread(self, known: Hands) -> Mapping[T, int]:
        return _compared(*self.hands(known), self.compare)

    def work(self, known: Hands) -> float:
        return sum(side.work(known) for side in self.sides if side)


class WinnersDice(Throw[tuple[T, K | None]], Generic[T, K]):
    """An opposed roll's outcome, and what `read` makes of the winner's faces. The loser's are not told apart.

    `winner` gives 0 or 1 for a side that rolled, or None if no dice are kept.
    """

    def __init__(
        self, opposed: OpposedRoll[T], winner: Callable[[T], int | None], read: Callable[[tuple[int, ...]], K]
    ) -> None:
        self.parts, self.opposed, self.winner, self.read = opposed.parts, opposed, winner, read

    def outcome(self, hands: Hands) -> tuple[T, K | None]:
        outcome = self.opposed.outcome(hands)
        hand = None if (side := self.winner(outcome)) is None else self.opposed.hands(hands)[side]
        return outcome, self.read(hand.known) if hand else None

    def spread(self, known: Hands) -> Mapping[tuple[T, K | None], int]:
        hands = self.opposed.hands(known)
        a, b = map(_verdicts, hands)
        ways = Counter[tuple[T, K | None]]()
        # For each side and verdict: the outcomes that it wins, and in how many of the other side's rolls.
        wins: list[dict[Any, Counter[T]]] = [{verdict: Counter() for verdict in side} for side in (a, b)]
        for verdicts in product(a, b):
            outcome, counts = self.opposed.compare(*verdicts), (a[verdicts[0]], b[verdicts[1]])
            if (side := self.winner(outcome)) is None:
                ways[outcome, None] += counts[0] * counts[1]
            else:
                wins[side][verdicts[side]][outcome] += counts[1 - side]
        for hand, won in zip(hands, wins, strict=True):
            for verdict, faces in hand.rolls() if hand else ():
                for outcome, count in won[verdict].items():
                    ways[outcome, self.read(faces)] += count
        return ways

    def work(self, known: Hands) -> float:
        return 5 * self.opposed.work(known)


def chance_of(throw: Throw[T], holds: Callable[[T], bool]) -> Fraction:
    """The chance of an event, before any die is rolled."""
    ways, total = throw.ways or throw.count_ways()
    return Fraction(sum(count for outcome, count in ways if holds(outcome)), total)
