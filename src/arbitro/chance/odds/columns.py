"""A value for each of many states, which a tree adds and multiplies as if it were one."""

from collections.abc import Sequence
from math import gcd


class Column:
    """Each of `values`, times `factor`. The factor is put off: most multiplications only bring a total to scale."""

    __slots__ = ("factor", "values")

    def __init__(self, values: Sequence[int], factor: int = 1) -> None:
        self.values, self.factor = values, factor

    def __mul__(self, weight: int) -> "Column":
        return Column(self.values, self.factor * weight)

    def __add__(self, other: "Column | int") -> "Column":
        """The only number that is added is the 0 that a sum begins with."""
        if isinstance(other, int):
            return self
        if other.values is self.values:
            return Column(self.values, self.factor + other.factor)
        common = gcd(self.factor, other.factor)
        mine, theirs, pairs = self.factor // common, other.factor // common, zip(self.values, other.values, strict=True)
        if mine == 1:
            return Column([one + two * theirs for one, two in pairs], common)
        if theirs == 1:
            return Column([one * mine + two for one, two in pairs], common)
        return Column([one * mine + two * theirs for one, two in pairs], common)

    __rmul__, __radd__ = __mul__, __add__

    def over(self, factor: int) -> Sequence[int]:
        """The values with all but this part of the factor put in."""
        times = self.factor // factor
        return self.values if times == 1 else [each * times for each in self.values]


def best_of(options: Sequence[Column], *, highest: bool, taken: list[list[int]] | None = None) -> Column:
    """State by state. To `taken` it adds which option that is in each, the first on a tie."""
    common = gcd(*[each.factor for each in options])
    values = [each.over(common) for each in options]
    best = list(map(max if highest else min, *values))
    if taken is not None:
        taken.append(list(map(tuple.index, zip(*values, strict=True), best)))
    # One option is often the best in all of them, and its numbers may be smaller.
    return next((option for option, each in zip(options, values, strict=True) if each == best), Column(best, common))
