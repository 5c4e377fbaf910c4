"""Exact odds of a rule, with each player choosing as well as possible."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.trees import Key, Mix, Tree
from arbitro.chance.table import Aim, Ruling, Sequenced
from arbitro.chance.tray import EMPTY, Tray
from arbitro.chance.work import WORK, arithmetic, hold

T = TypeVar("T", bound=Hashable)
# What an outcome counts towards.
Labels = Callable[[Key], Iterable[Hashable]]


class Tally(NamedTuple):
    """The weight of each label, and the weighted sum of each score, all over `total`."""

    weights: Mapping[Any, int]
    scores: Sequence[int]
    total: int


def chances(rule: Ruling[T], aim: Aim[T] | None = None, *, tray: Tray = EMPTY) -> dict[T, Fraction]:
    """The chance of each outcome that can happen. A rule with choices needs an `aim`."""
    weights, _, total = tally(Explorer(tray).whole(rule), lambda key: (key[0],), aim)
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items()}


def chance_that(happens: Callable[[T], bool], rule: Ruling[T], aim: Aim[T], explorer: Explorer) -> Fraction:
    """The chance of one event. The aim is consulted only if the rule has choices."""
    tree = explorer.whole(rule)
    weights, _, total = tally(tree, lambda key: (happens(key[0]),), aim if tree.subtrees else None)
    return Fraction(weights.get(True, 0), total)


def means(rule: Ruling[T], aim: Aim[T], explorer: Explorer | None = None) -> list[Fraction]:
    """The mean of each of the aim's scores. An explorer that serves several rules shares their sub-rules."""
    _, scores, total = tally((explorer or Explorer()).whole(rule), lambda _: (), aim)
    return [Fraction(score, total) for score in scores]


def means_along(rule: Sequenced[T], count: Callable[[T], int], aim: Aim[T], tray: Tray) -> list[Fraction]:
    """The mean of a count of the state after each stage. Each stage runs once, and adds at most 1 to the count."""
    explorer = Explorer(tray)
    chain = explorer.chain(rule.start, rule.stages, explorer.start)
    stages = range(len(rule.stages))
    packing = Packing(chain, lambda _: (), aim, spare=len(stages))

    def add(later: int, left: int, after: Mapping[Key, int], total: int) -> Mapping[Key, int]:
        unit = 0 if left else total << stages[-1 - later] * packing.width
        return {key: value + count(key[0]) * unit for key, value in after.items()} if unit else after

    sums = packing.unpack(chain.worth(packing.values, packing.prefer, add), chain.total).weights
    return [Fraction(sums.get(at, 0), chain.total) for at in stages]


def tally(tree: Mix, labels: Labels, aim: Aim[Any] | None) -> Tally:
    """Adds each outcome's weight to each of its labels."""
    if tree.subtrees:
        if aim is None:
            raise TypeError("a rule with choices needs an aim")
        packing = Packing(tree, labels, aim)
        return packing.unpack(tree.worth(packing.values, packing.prefer), tree.total)
    weights: dict[Hashable, int] = {}
    for key, weight in tree.weights.items():
        for label in labels(key):
            weights[label] = weights.get(label, 0) + weight
    rows = [[score * weight for score in aim.scores(key[0])] for key, weight in tree.weights.items()] if aim else []
    return Tally(weights, [sum(column) for column in zip(*rows, strict=True)], tree.total)


class Packing:
    """Every sum that we want is a slot of one long integer, with the scores in the top slots, the first one highest.

    One pass over a tree then adds them all, and comparing the tops of two integers compares their scores in order.
    The first `spare` slots are labelled with their numbers, and have room for counts up to `spare`.
    """

    def __init__(self, tree: Tree, labels: Labels, aim: Aim[Any], spare: int = 0) -> None:
        self.player = aim.player
        self.slots: dict[Hashable, int] = {at: at for at in range(spare)}
        slots = self.slots
        labelled = {key: [slots.setdefault(label, len(slots)) for label in labels(key)] for key in tree.outcomes}
        scored = {key: aim.scores(key[0]) for key in tree.outcomes}
        self.scores = len(next(iter(scored.values())))
        most = max(1, spare, *(score for each in scored.values() for score in each))
        self.width = width = (tree.total * most).bit_length()
        self.top = top = len(slots) * width
        self.bits = top + self.scores * width
        # The sums of the outcomes, and of two layers of states.
        hold(len(labelled) + 2 * tree.breadth, self.bits)
        WORK.spend(arithmetic(tree.size + len(labelled) * 10, self.bits))
        self.values = {
            key: sum(1 << slot * width for slot in labelled[key])
            + sum(score << top + at * width for at, score in enumerate(reversed(scored[key])))
            for key in tree.outcomes
        }

    def prefer(self, player: str, options: Sequence[int]) -> int:
        best, top, maximises = options[0], self.top, player == self.player
        for value in options[1:]:
            if (value >> top > best >> top) if maximises else (value >> top < best >> top):
                best = value
        return best

    def unpack(self, packed: int, total: int) -> Tally:
        labels, width = len(self.slots), self.width
        sums = [packed >> slot * width & (1 << width) - 1 for slot in range(labels + self.scores)]
        return Tally(
            {label: sums[slot] for label, slot in self.slots.items() if sums[slot]}, sums[labels:][::-1], total
        )
