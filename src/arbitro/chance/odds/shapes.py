"""Sequences that differ only in the chances of a few dice. One is explored with those left blank, and weighed for each.

A path notes how each blank came out by using a token, so its chance is a number times a product of theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import count
from math import gcd, prod
from typing import Generic, TypeVar

from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.sequences import Repeats, explore_chain
from arbitro.chance.odds.trees import Key, Mix
from arbitro.chance.table import AnyStage, Table
from arbitro.chance.throws import Roll, die
from arbitro.chance.work import WORK, arithmetic

T = TypeVar("T", bound=Hashable)

# For each blank in order, the weight of each of its outcomes.
Filling = tuple[tuple[int, ...], ...]
# How the blanks came out along a path: each one's number, and that of its outcome.
_Path = tuple[tuple[int, int], ...]


class Blank(Generic[T]):
    """A die whose outcomes are known, but not their chances. `number` is its place in a filling."""

    def __init__(self, number: int, roll: Roll, outcomes: Sequence[T]) -> None:
        self.number, self.outcomes = number, outcomes
        self.throw = die(roll._replace(sides=len(outcomes)), range(len(outcomes)))

    def take(self, table: Table) -> T:
        at = table.roll(self.throw)
        tokens = ((self, at, time) for time in count())
        table.use(next(each for each in tokens if not table.has_used(each)))
        return self.outcomes[at]


class HasChoices(Exception):
    """The best option may depend on what fills the blanks."""


class _Move(Mix):
    """Where a rule leads from one state, with the weight of each path to each."""

    def __init__(self, tree: Mix) -> None:
        if tree.subtrees:
            raise HasChoices
        super().__init__({}, tree.total)
        self.paths: list[tuple[Key, _Path, int]] = []
        for (state, behind), weight in tree.weights.items():
            taken, key = behind.tokens if behind else (), (state, None)
            self.weights[key] = self.weights.get(key, 0) + weight
            # Each was explored as a fair die, which is undone here.
            sides = prod([len(blank.outcomes) for blank, _, _ in taken])
            self.paths.append((key, tuple(sorted([(blank.number, at) for blank, at, _ in taken])), weight * sides))


class _Stage:
    """A stage with its states numbered, to be valued from the end many times."""

    def __init__(self, stage: Repeats, layers: Sequence[Collection[Key]]) -> None:
        # Those in which it can end come first.
        numbers = {key: at for at, key in enumerate({key: None for layer in layers for key in layer})}
        entries = {key: at for at, key in enumerate(stage.entries)}
        self.unknown, self.entries = [0] * (len(numbers) - len(layers[0])), len(entries)
        self.scale, self.counts_total = stage.scale, stage.counts_total
        self.entering = [
            [(entries[key], numbers[start], weight) for key, start, weight in stage.entering(left)]
            for left in range(stage.most + 1)
        ]
        # A path that changes nothing is left out: it has whatever chance the others leave.
        paths: dict[_Path, list[tuple[int, int, int]]] = defaultdict(list)
        for key, move in stage.moves.items():
            assert isinstance(move, _Move)
            at, finer = numbers[key], stage.scale // move.total
            for outcome, path, weight in move.paths:
                if outcome != key:
                    paths[path].append((at, numbers[outcome], weight * finer))
        # Paths that do the same are weighed as one.
        alike: dict[tuple[tuple[int, int, int], ...], list[_Path]] = defaultdict(list)
        for path, steps in paths.items():
            alike[tuple(steps)].append(path)
        self.steps, self.paths = list(alike), tuple(map(tuple, alike.values()))
        self.has_blanks = any(paths)
        self.size = (sum(map(len, alike)) + len(numbers) + len(entries)) * (stage.most + 1)

    def before(self, after: list[int], total: int, weights: Sequence[int]) -> tuple[list[int], int]:
        """The event's chance from each entry, given that from each end. The paths' `weights` follow their total."""
        whole, values, before = weights[0] * self.scale, after + self.unknown, [0] * self.entries
        steps = [
            (at, to, ways * weight)
            for each, weight in zip(self.steps, weights[1:], strict=True)
            for at, to, ways in each
        ]
        most = len(self.entering) - 1
        WORK.spend(arithmetic(2 * self.size, total.bit_length() + most * whole.bit_length()))
        for left, entering in enumerate(self.entering):
            if left:
                later, values = values, [each * whole for each in values]
                for at, to, weight in steps:
                    values[at] += weight * (later[to] - later[at])
            for entry, at, weight in entering:
                before[entry] += weight * values[at] * whole ** (most - left)
        return before, total * self.counts_total * whole**most


def _weigh(groups: Sequence[Sequence[_Path]], filling: Filling) -> tuple[int, ...]:
    """A total, and over it the weight of each group of paths."""
    totals, most = [sum(each) for each in filling], Counter[int]()
    for path in (path for group in groups for path in group):
        most |= Counter(blank for blank, _ in path)
    total = prod([totals[blank] for blank in most.elements()])

    def weight(path: _Path) -> int:
        return total // prod([totals[blank] for blank, _ in path]) * prod([filling[blank][at] for blank, at in path])

    WORK.spend(10 * sum(map(len, groups)))
    weights = [total, *(sum(map(weight, group)) for group in groups)]
    common = gcd(*weights)
    return tuple([each // common for each in weights])


class Shapes:
    """Explores shapes. Those with a rule in common share its moves, and those with the same paths their weights."""

    def __init__(self) -> None:
        explorer = Explorer()
        self.move = cache(lambda rule, args, behind: _Move(explorer.explore(rule, args, behind)))
        self.weigher = cache(lambda groups: cache(partial(_weigh, groups)))


class Shape(Generic[T]):
    """The chance that something `happens` after some stages, from each of several starts. Raises HasChoices."""

    def __init__(
        self, starts: Sequence[T], stages: Sequence[AnyStage], happens: Callable[[T], bool], shapes: Shapes
    ) -> None:
        chain = explore_chain([(each, None) for each in starts], [each for each in stages if each.times], shapes.move)
        # From the last back. Those that no blank follows are valued now.
        self.stages = [_Stage(*each) for each in reversed(chain.stages)]
        self.end = [int(happens(state)) for state, _ in chain.outcomes], 1
        while self.stages and not self.stages[0].has_blanks:
            last = self.stages.pop(0)
            self.end = last.before(*self.end, (1,) * (1 + len(last.paths)))
        self.weighers = [shapes.weigher(stage.paths) for stage in self.stages]
        self.known: dict[Hashable, list[Fraction]] = {}

    def chances(self, filling: Filling) -> list[Fraction]:
        weights = tuple([weigh(filling) for weigh in self.weighers])
        found = self.known.get(weights)
        if found is None:
            values, total = self.end
            for stage, each in zip(self.stages, weights, strict=True):
                values, total = stage.before(values, total, each)
            WORK.spend(len(values) * (2 + total.bit_length() ** 2 / 1e5))
            found = self.known[weights] = [Fraction(each, total) for each in values]
        return found
