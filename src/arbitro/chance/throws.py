"""What a rule can ask the table to roll. Each throw asks only for what matters, so that it has few outcomes."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import comb, gcd, prod
from typing import Generic, NamedTuple, Self, TypeVar

from arbitro.chance.notation import Amount
from arbitro.chance.work import WORK
from arbitro.core import Text

T = TypeVar("T", bound=Hashable)

# The faces of each of a throw's parts.
Hands = tuple[tuple[int, ...], ...]


_MOST_TRIED = 1000

# Marks a function that builds a throw from a few numbers. The same numbers then give the same throw, counted once.
shared = lru_cache(maxsize=2048)


class Roll(NamedTuple):
    """A kind of roll. `name` is its list in a question's `dice`, and `about` tells the player what to roll.

    Rolls with the same name and the same `handful` may be thrown together. `quiet` is a face that leads to no
    further roll: with it, the table can count how many dice the handful has.
    """

    name: str
    by: str
    rule: str
    about: Text
    sides: int = 6
    handful: Hashable = None
    quiet: int = 1

    def again(self) -> "Roll":
        """The re-roll of this roll, which has its own list."""
        return self._replace(name=f"{self.name}_reroll", about=Text("chance.reroll", roll=self.about), handful=None)


class Throw(ABC, Generic[T]):
    """Some dice and what they mean. `need` is the face for the first part to reach, if there is one to tell.

    With `words` for its outcomes, players may tell the outcome instead of entering the faces.
    """

    parts: tuple[tuple[Roll, int], ...]
    need: int | None = None
    words: Callable[[T], Text | str] | None = None
    # How many outcomes are still quicker to tell than the faces are to enter.
    most_told = 12
    # The spread when no face is known, in lowest terms, and its total: kept by `count_ways`.
    ways: tuple[list[tuple[T, int]], int] | None = None

    @abstractmethod
    def outcome(self, hands: Hands) -> T:
        """What these faces mean."""

    def spread(self, known: Hands) -> Mapping[T, int]:
        """In how many ways each outcome can come, given the first faces of each part."""
        hands = [
            [(*faces, *rest) for rest in product(range(1, roll.sides + 1), repeat=count - len(faces))]
            for (roll, count), faces in zip(self.parts, known, strict=True)
        ]
        return Counter(map(self.outcome, product(*hands)))

    def worded(self, words: Callable[[T], Text | str]) -> Self:
        self.words = words
        return self

    def examples(self) -> Mapping[T, Hands]:
        """A roll that gives each outcome, from the lowest roll up. Empty if there are too many rolls to try."""
        if prod(roll.sides**count for roll, count in self.parts) > _MOST_TRIED:
            return {}
        hands = [product(range(1, roll.sides + 1), repeat=count) for roll, count in self.parts]
        return self._first_of_each(product(*hands))

    def _first_of_each(self, rolls: Iterable[Hands]) -> Mapping[T, Hands]:
        found: dict[T, Hands] = {}
        for hands in rolls:
            found.setdefault(self.outcome(hands), hands)
        return found

    def faces_for(self, outcome: T) -> list[int]:
        """The faces that give an outcome, if one die decides it."""
        roll, count = self.parts[0]
        lone = count == len(self.parts) == 1
        return [face for face in range(1, roll.sides + 1) if self.outcome(((face,),)) == outcome] if lone else []

    def count_ways(self) -> tuple[list[tuple[T, int]], int]:
        unknown = ((),) * len(self.parts)
        WORK.spend(self.work(unknown))
        spread = self.spread(unknown)
        common = gcd(*spread.values())
        self.ways = [(each, count // common) for each, count in spread.items()], sum(spread.values()) // common
        return self.ways

    def work(self, known: Hands) -> float:
        """The work of `spread`, if that can be much."""
        return 1


class Faces(Throw[T]):
    """A few dice, read in order by `meaning`. Every combination is tried, so keep them few."""

    def __init__(self, roll: Roll, count: int, meaning: Callable[[tuple[int, ...]], T], need: int | None = None):
        self.parts, self.meaning, self.need = ((roll, count),), meaning, need

    def outcome(self, hands: Hands) -> T:
        return self.meaning(hands[0])

    def work(self, known: Hands) -> float:
        roll, count = self.parts[0]
        return int(roll.sides**count)


class Highest(Throw[T]):
    """The highest of `count` dice. `meanings` says what each face means, from 1 up."""

    def __init__(self, roll: Roll, count: int, meanings: Sequence[T], need: int | None = None) -> None:
        self.parts, self.meanings, self.need = ((roll, count),), meanings, need

    def outcome(self, hands: Hands) -> T:
        return self.meanings[max(hands[0]) - 1]

    def examples(self) -> Mapping[T, Hands]:
        return self._first_of_each(((face,) * self.parts[0][1],) for face in range(1, len(self.meanings) + 1))

    def faces_for(self, outcome: T) -> list[int]:
        return [face for face, meaning in enumerate(self.meanings, 1) if meaning == outcome]

    def spread(self, known: Hands) -> Mapping[T, int]:
        unknown, floor = self.parts[0][1] - len(known[0]), max(known[0]) if known[0] else 1
        ways: dict[T, int] = {}
        below = 0
        for face, meaning in enumerate(self.meanings[floor - 1 :], floor):
            at_most = face**unknown
            if at_most > below:
                ways[meaning] = ways.get(meaning, 0) + at_most - below
            below = at_most
        return ways


class Lowest(Highest[T]):
    """The lowest die is the highest of the faces underneath."""

    def outcome(self, hands: Hands) -> T:
        return self.meanings[min(hands[0]) - 1]

    def spread(self, known: Hands) -> Mapping[T, int]:
        underneath = tuple(len(self.meanings) + 1 - face for face in known[0])
        return Highest(*self.parts[0], self.meanings[::-1]).spread((underneath,))


def die(roll: Roll, meanings: Sequence[T], need: int | None = None) -> Throw[T]:
    """One die. `meanings` says what each face means, from 1 up."""
    return Highest(roll, 1, meanings, need)


class Successes(Throw[int]):
    """How many of `count` dice show `need` or more."""

    need: int

    def __init__(self, roll: Roll, count: int, need: int) -> None:
        self.parts, self.need = ((roll, count),), need

    def outcome(self, hands: Hands) -> int:
        return sum(face >= self.need for face in hands[0])

    def examples(self) -> Mapping[int, Hands]:
        roll, count = self.parts[0]
        return self._first_of_each(((roll.sides,) * passed + (1,) * (count - passed),) for passed in range(count + 1))

    def spread(self, known: Hands) -> Mapping[int, int]:
        roll, count = self.parts[0]
        unknown, so_far = count - len(known[0]), self.outcome(known) if known[0] else 0
        bad = min(max(self.need - 1, 0), roll.sides)
        good = roll.sides - bad
        return {
            so_far + more: ways
            for more in range(unknown + 1)
            if (ways := comb(unknown, more) * good**more * bad ** (unknown - more))
        }


class Total(Throw[int]):
    """An amount, rolled. The player enters a D3 as the face of a D6."""

    def __init__(self, roll: Roll, amount: Amount) -> None:
        self.parts, self.plus = ((roll, amount.dice),), amount.plus
        self.values = [-(-face * amount.sides // roll.sides) for face in range(1, roll.sides + 1)]

    def outcome(self, hands: Hands) -> int:
        return self.plus + sum([self.values[face - 1] for face in hands[0]])

    def spread(self, known: Hands) -> Mapping[int, int]:
        ways = {self.outcome(known): 1}
        for _ in range(self.parts[0][1] - len(known[0])):
            before, ways = ways, {}
            for total, count in before.items():
                for value in self.values:
                    ways[total + value] = ways.get(total + value, 0) + count
        return ways

    def work(self, known: Hands) -> float:
        return 2 * self.parts[0][1] ** 2
