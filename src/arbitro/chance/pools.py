"""Two pools of dice, sorted and paired off."""

from collections.abc import Mapping
from itertools import zip_longest
from operator import add
from typing import NamedTuple

from arbitro.chance.throws import Hands, Roll, Throw
from arbitro.chance.work import arithmetic


class Pair(NamedTuple):
    """The dice of one rank. A pool that has run out has None."""

    first: int | None
    second: int | None
    won: bool


class PairsWon(Throw[int]):
    """How many dice of the first pool show `need` or more and beat their partner, or have none.

    Both pools are sorted from high to low. Their dice have the same number of sides.
    """

    need: int

    def __init__(self, first: tuple[Roll, int], second: tuple[Roll, int], need: int = 1) -> None:
        self.parts, self.need, self.sides = (first, second), need, first[0].sides

    def pairs(self, hands: Hands) -> list[Pair]:
        return [
            Pair(first, second, first is not None and first >= self.need and first > (second or 0))
            for first, second in zip_longest(*(sorted(hand, reverse=True) for hand in hands))
        ]

    def outcome(self, hands: Hands) -> int:
        return sum(pair.won for pair in self.pairs(hands))

    def spread(self, known: Hands) -> Mapping[int, int]:
        """Deals the unknown dice out face by face, from the highest down.

        `ways[theirs][ours]` counts the ways in which that many unknown dice of each pool have a face so far. It is
        one long integer with a slot for each number of pairs won, so a win is a shift.
        """
        ours, theirs, slot = self._unknown(known)
        our_steps, their_steps = _pascal(ours), _pascal(theirs)
        ways = [[0] * (ours + 1) for _ in range(theirs + 1)]
        ways[0][0] = 1
        our_known = their_known = 0
        for face in range(self.sides, self.need - 1, -1):
            above, our_known = our_known, our_known + known[0].count(face)
            their_known += known[1].count(face)
            for at in their_steps:
                ways[at] = list(map(add, ways[at], ways[at - 1]))
            for rivals, row in enumerate(ways, their_known):
                # Our dice ranked past the `rivals` that show this face or more all win. Those with a higher face have
                # been counted, so take them off, deal this face, and count them all again.
                for at in range(max(rivals - above + 1, 0), ours + 1):
                    row[at] >>= slot * (at + above - rivals)
                for at in our_steps:
                    row[at] += row[at - 1]
                for at in range(max(rivals - our_known + 1, 0), ours + 1):
                    row[at] <<= slot * (at + our_known - rivals)
        # The dice still without a face show any of the low ones, and win nothing.
        low, packed = min(self.need - 1, self.sides), 0
        for row in ways:
            within = 0
            for count in row:
                within = within * low + count
            packed = packed * low + within
        mask = (1 << slot) - 1
        return {won: count for won in range(self.parts[0][1] + 1) if (count := packed >> slot * won & mask)}

    def work(self, known: Hands) -> float:
        ours, theirs, slot = self._unknown(known)
        additions = max(self.sides - self.need + 1, 0) * (ours + 1) * (theirs + 1) * (ours + theirs + 4) // 2
        # The integers are half full on average, and an addition costs a third of a multiplication.
        return arithmetic(additions // 3, slot * self.parts[0][1] // 2)

    def _unknown(self, known: Hands) -> tuple[int, int, int]:
        """How many dice of each pool are still to be rolled, and how many bits hold a count of their rolls."""
        ours, theirs = self.parts[0][1] - len(known[0]), self.parts[1][1] - len(known[1])
        return ours, theirs, int(self.sides ** (ours + theirs)).bit_length()


def _pascal(dice: int) -> list[int]:
    """Adding to each of these places the one before it gives one face to any of the dice that have none yet.

    It is Pascal's triangle, which multiplies by the binomial coefficients with additions alone.
    """
    return [at for last in range(dice, 0, -1) for at in range(1, last + 1)]
