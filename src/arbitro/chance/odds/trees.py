"""Explored rules. Without choices a rule is a `Mix` of weighted outcomes; with them, a tree of these nodes.

Weights are integers over each node's `total`. A player's best option depends on what follows, so a tree is valued
from the end: `worth` takes the value of each outcome and returns the node's expected value times its total.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from math import gcd, lcm
from typing import Any

# An outcome, with how far the given dice have been used.
Key = tuple[Any, Hashable]
# Picks the value that a player prefers.
Prefer = Callable[[str, Sequence[int]], int]


class Tree(ABC):
    total: int
    # A dict keeps the order, and so the answer, the same from run to run. Its values mean nothing.
    outcomes: dict[Key, Any]
    # How many multiplications `worth` takes, besides one for each weight.
    work: int = 0

    @property
    def size(self) -> int:
        return self.work

    @property
    def breadth(self) -> int:
        """Roughly how many values `worth` holds at once."""
        return len(self.outcomes)

    @abstractmethod
    def worth(self, after: Mapping[Key, int], prefer: Prefer) -> int: ...


class Mix(Tree):
    """Chance: outcomes, each with a weight."""

    subtrees: Sequence[tuple[Tree, int]] = ()

    def __init__(self, weights: dict[Any, int], total: int) -> None:
        self.weights = self.outcomes = weights
        self.total = total

    @property
    def size(self) -> int:
        return len(self.weights) + self.work

    @property
    def breadth(self) -> int:
        return max([len(self.weights), *(tree.breadth for tree, _ in self.subtrees)])

    def shared(self) -> "Shared":
        return Shared(self)

    def add(self, key: Any, weight: int, total: int) -> None:
        """Adds the chance `weight / total` to an outcome."""
        weights = self.weights
        if self.total % total:
            self.refine(lcm(self.total, total))
        weights[key] = weights.get(key, 0) + weight * (self.total // total)

    def refine(self, total: int) -> None:
        """Puts the same chances over a multiple of their total."""
        finer, self.total = total // self.total, total
        weights = self.weights
        for key in weights:
            weights[key] *= finer
        if self.subtrees:
            self.subtrees = [(tree, weight * finer) for tree, weight in self.subtrees]

    def worth(self, after: Mapping[Key, int], prefer: Prefer) -> int:
        value = 0
        for key, weight in self.weights.items():
            value += weight * after[key]
        for tree, weight in self.subtrees:
            value += weight * tree.worth(after, prefer)
        return value


class Shared(Tree):
    """A tree that several paths lead to. Its value is kept beside those of the outcomes."""

    def __init__(self, tree: Mix) -> None:
        self.tree, self.total, self.outcomes = tree, tree.total, tree.outcomes
        # Those that share it share the work, roughly.
        self.work = tree.size // 2

    @property
    def breadth(self) -> int:
        return self.tree.breadth

    def worth(self, after: Any, prefer: Prefer) -> int:
        value: int | None = after.get(self.tree)
        if value is None:
            value = after[self.tree] = self.tree.worth(after, prefer)
        return value


def mixed(weights: dict[Key, int], total: int, subtrees: Sequence[tuple[Tree, int]]) -> Mix:
    """Chance that also leads to trees with choices in them."""
    mix = Mix(weights, total)
    mix.subtrees, mix.outcomes = subtrees, weights.copy()
    for tree, _ in subtrees:
        mix.outcomes |= tree.outcomes
        mix.work += tree.size + 5
    return mix


def reduced(weights: dict[Key, int], total: int) -> Mix:
    common = gcd(*weights.values())
    if common > 1:
        return Mix({key: weight // common for key, weight in weights.items()}, total // common)
    return Mix(weights, total)


class _Branches(Tree):
    def _lead_to(self, mixes: Collection[Mix]) -> None:
        """Puts them over one total."""
        self.total, self.outcomes = lcm(*[mix.total for mix in mixes]), {}
        for mix in mixes:
            if mix.total != self.total:
                mix.refine(self.total)
            self.outcomes |= mix.outcomes
            self.work += mix.size + 5


class Decision(_Branches):
    """A player's choice between subtrees."""

    def __init__(self, by: str, options: Collection[Mix]) -> None:
        self.by, self.options = by, options
        self._lead_to(options)

    def worth(self, after: Mapping[Key, int], prefer: Prefer) -> int:
        return prefer(self.by, [option.worth(after, prefer) for option in self.options])


class Then(_Branches):
    """A tree with choices in it, and what follows each of its outcomes."""

    def __init__(self, first: Tree, following: Mapping[Key, Mix]) -> None:
        self.first, self.following = first, following
        self._lead_to(following.values())
        self.total, self.work = first.total * self.total, first.size + self.work

    @property
    def breadth(self) -> int:
        return max(self.first.breadth, len(self.outcomes))

    def worth(self, after: Mapping[Key, int], prefer: Prefer) -> int:
        return self.first.worth({key: tree.worth(after, prefer) for key, tree in self.following.items()}, prefer)
