"""A chain's sums and choices, noted once as the cells of a sheet. Each cell then takes a whole column of values."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from math import gcd
from typing import Any

from arbitro.chance.odds.sequences import Chain
from arbitro.chance.odds.trees import Key

Column = Sequence[int]
# Two earlier cells, each with its factor. They are added, or a player chooses between them.
_Formula = tuple[str | None, int, int, int, int]
# The column that a player chooses in a cell, from those of its two options.
Chooser = Callable[[int, str, Column, Column], Column]


class _Term:
    """A cell times a factor. The factor is put off: most multiplications only bring a total to scale."""

    __slots__ = ("cell", "factor", "sheet")

    def __init__(self, sheet: "Sheet", cell: int, factor: int) -> None:
        self.sheet, self.cell, self.factor = sheet, cell, factor

    def __mul__(self, weight: int) -> "_Term":
        return self if weight == 1 else _Term(self.sheet, self.cell, self.factor * weight)

    def __add__(self, other: "_Term | int") -> "_Term":
        """The only number that is added is the 0 that a sum begins with."""
        if isinstance(other, int):
            return self
        if other.cell == self.cell:
            return _Term(self.sheet, self.cell, self.factor + other.factor)
        return self.joined(other, None) if self.cell < other.cell else other.joined(self, None)

    __rmul__, __radd__ = __mul__, __add__

    def joined(self, other: "_Term", player: str | None) -> "_Term":
        common, cells = gcd(self.factor, other.factor), self.sheet.cells
        formula = player, self.cell, self.factor // common, other.cell, other.factor // common
        return _Term(self.sheet, cells.setdefault(formula, len(cells)), common)


def _choice(player: str, options: Sequence[Any]) -> Any:
    return reduce(lambda one, other: one if one.cell == other.cell else one.joined(other, player), options)


def times(column: Column, factor: int) -> Column:
    return column if factor == 1 else [each * factor for each in column]


class Sheet:
    """The chain's outcomes are the cells numbered below 0. Equal formulas share a cell."""

    def __init__(self, chain: Chain) -> None:
        self.outcomes, self.total = list(chain.outcomes), chain.total
        self.cells: dict[_Formula, int] = {}
        ends: dict[Key, Any] = {key: _Term(self, ~at, 1) for at, key in enumerate(self.outcomes)}
        terms: Mapping[Key, Any] = chain.entering(ends, _choice)
        self.entries: dict[Key, tuple[int, int]] = {key: (term.cell, term.factor) for key, term in terms.items()}
        self.formulas = list(self.cells)

    def worths(self, entries: Collection[Key], after: Callable[[Key], Column], choose: Chooser) -> dict[int, Column]:
        """The columns of these entries' cells, given what each outcome is worth."""
        # Only the cells that they need are filled, and each is dropped after its last use.
        last_use: dict[int, int | None] = {self.entries[key][0]: None for key in entries}
        for cell in reversed(range(len(self.formulas))):
            if cell in last_use:
                _, one, _, other, _ = self.formulas[cell]
                last_use.setdefault(one, cell)
                last_use.setdefault(other, cell)
        columns: dict[int, Column] = {}
        for cell in sorted(last_use):
            if cell < 0:
                columns[cell] = after(self.outcomes[~cell])
                continue
            player, one, mine, other, theirs = self.formulas[cell]
            ones = columns.pop(one) if last_use[one] == cell else columns[one]
            others = columns.pop(other) if last_use[other] == cell else columns[other]
            if player:
                columns[cell] = choose(cell, player, times(ones, mine), times(others, theirs))
            else:
                columns[cell] = _added(ones, mine, others, theirs)
        return columns

    def leads(self, entries: Sequence[Key], second: Collection[int], total: int) -> dict[Key, list[tuple[Key, int]]]:
        """Where each entry leads, with weights over `total`, if the second option is taken in these cells alone."""
        # Each entry's weight is a slot of one integer, which flows from its cell down to the outcomes.
        width, flow = self.total.bit_length(), defaultdict[int, int](int)
        for at, key in enumerate(entries):
            cell, factor = self.entries[key]
            flow[cell] += factor << at * width
        for cell in reversed(range(max(flow) + 1)):
            if weight := flow.pop(cell, 0):
                player, one, mine, other, theirs = self.formulas[cell]
                if cell not in second:
                    flow[one] += weight * mine
                if cell in second or not player:
                    flow[other] += weight * theirs
        leads: list[list[tuple[Key, int]]] = [[] for _ in entries]
        for cell, packed in flow.items():
            while packed:
                at = (packed.bit_length() - 1) // width
                leads[at].append((self.outcomes[~cell], (packed >> at * width) * total // self.total))
                packed &= (1 << at * width) - 1
        return dict(zip(entries, leads, strict=True))


def _added(ones: Column, mine: int, others: Column, theirs: int) -> Column:
    pairs = zip(ones, others, strict=True)
    if mine == theirs:
        return [one + other for one, other in pairs]
    if mine == 1:
        return [one + other * theirs for one, other in pairs]
    if theirs == 1:
        return [one * mine + other for one, other in pairs]
    return [one * mine + other * theirs for one, other in pairs]
