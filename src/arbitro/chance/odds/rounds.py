"""The exact chance that one player wins within some rounds, when both choose as well as they can.

A round is written as small rules. Each asks the table for one thing at most, and returns what comes next: True for a
win, `onward(rule, ...)`, or `NextRound(onward(rule, ...))`. Each is explored once for the same arguments, however many
rounds and starts lead to it, and the rounds are then valued from the last one back.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from fractions import Fraction
from math import inf, lcm
from operator import itemgetter, mul
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from arbitro.chance.odds.branching import Explorer
from arbitro.chance.playing import Playing
from arbitro.chance.table import Choice, Table, Telling
from arbitro.chance.throws import Throw
from arbitro.chance.work import WORK, arithmetic
from arbitro.core.budget import allowing

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
Args = TypeVarTuple("Args")

Onward = tuple[Any, ...] | bool

# The operations that a round takes for each state and pair of declarations, and the rounds that exploring is worth.
_OPERATIONS, _EXPLORING = 20, 15


def onward(rule: Callable[[Table, *Args], Onward], *args: *Args) -> Onward:
    """Play goes on with `rule(table, *args)`."""
    return (rule, *args)


class NextRound(NamedTuple):
    first: Onward


class Extent(NamedTuple):
    """How large a round is, at most, so that too much work is refused before any is done.

    It starts in one of so many `states`, the players have so many pairs of `declarations`, and its dice fall in so
    many `ways`. The first `unusual` rounds each differ from those that follow.
    """

    states: int
    declarations: int
    ways: int
    unusual: int = 0


def chances_within(
    table: Table, rounds: int, starts: Sequence[Onward], player: str, extent: Extent
) -> list[list[Fraction]]:
    """The chance of a win from each start: within the round that it is in, within two rounds, and so on.

    `player` wants it and everyone else does not. The table learns of the stand-ins that are looked up.
    """
    layers = rounds * (1 + min(rounds, extent.unusual)) + _EXPLORING
    operations = layers * extent.states * extent.declarations * _OPERATIONS
    WORK.spend(arithmetic(operations, rounds * extent.ways.bit_length()))
    # It is all paid for.
    with allowing(inf):
        graph = _Graph(starts, rounds, player)
    for rule in graph.table.explorer.assumed:
        table.assume(rule)
    return graph.chances(starts)


class _Forking(Playing):
    """Runs a rule once for each answer to the one thing that it asks."""

    def __init__(self) -> None:
        super().__init__(telling=False)
        self.explorer = Explorer()
        self.assumed = self.explorer.assumed
        self.worked_out: dict[Hashable, Any] = {}
        self.script: list[Any] = []

    def fork(self, rule: Callable[..., Onward], *args: Any) -> list[Onward]:
        """Where each answer leads. `by` is then who chooses, or None if the answers have `weights`."""
        self.answers: list[Any] = []
        ends = [rule(self, *args)]
        for answer in self.answers[1:]:
            self.script = [answer]
            ends.append(rule(self, *args))
        return ends

    def _ask(self, answers: Collection[Any], by: str | None = None, weights: Collection[int] = ()) -> Any:
        if self.answers:
            raise TypeError("a rule of a round asks for one thing at most")
        self.answers, self.by, self.weights = list(answers), by, tuple(weights)
        return self.answers[0]

    def roll(self, throw: Throw[T], telling: Telling[T] | None = None) -> T:
        if self.script:
            answer: T = self.script.pop()
        else:
            ways = dict((throw.ways or throw.count_ways())[0])
            answer = self._ask(ways, weights=ways.values())
        return answer

    def choose(self, choice: Choice[T]) -> T:
        answer: T = self.script.pop() if self.script else self._ask(choice.options, choice.by)
        return answer

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        if self.script:
            answer: T = self.script.pop()
        elif (mix := self.explorer.recall(rule, args, None)).subtrees:
            raise TypeError("a rule that a round calls has dice but no choices")
        else:
            answer = self._ask([outcome for outcome, _ in mix.weights], weights=mix.weights.values())
        return answer

    def work_out(self, function: Callable[[*Args], R], *args: *Args) -> R:
        found: R | None = self.worked_out.get((function, args))
        if found is None:
            found = self.worked_out[function, args] = function(*args)
        return found


class _Node(NamedTuple):
    """A choice, which has `prefer`; dice, which have `weights`; or else the way into the round that begins `later`."""

    following: Any = None
    prefer: Any = None
    weights: tuple[int, ...] = ()
    total: int = 1
    later: Onward = False


class _Graph:
    """Every rule that play can come to, each after all those of its own round that it leads to."""

    def __init__(self, starts: Sequence[Onward], rounds: int, player: str) -> None:
        self.table, self.player = _Forking(), player
        self.places: dict[Onward, int] = {False: 0, True: 1}
        # For each place, a denominator of its chances within the round. The first two have no node.
        self.totals = [1, 1]
        self.nodes: list[_Node] = []
        # How many of the nodes can be met in the first round, in the first two, and so on.
        self.met: list[int] = []
        self.waiting = list(starts)
        for _ in range(rounds):
            entries, self.waiting = self.waiting, []
            for entry in entries:
                self._place(entry)
            self.met.append(len(self.nodes))

    def _place(self, step: Any) -> int:
        place = self.places.get(step)
        if place is None:
            place = self.places[step] = self._explore(step)
        return place

    def _explore(self, step: Any) -> int:
        if type(step) is NextRound:
            self.waiting.append(step.first)
            return self._add(_Node(later=step.first), 1)
        ends = self.table.fork(*step)
        if len(ends) == 1:
            return self._place(ends[0])
        by, weights = self.table.by, self.table.weights
        following = [*map(self._place, ends)]
        total = lcm(*[self.totals[place] for place in following])
        if by is None:
            return self._add(_Node(itemgetter(*following), None, weights, sum(weights)), total * sum(weights))
        return self._add(_Node(itemgetter(*following), max if by == self.player else min), total)

    def _add(self, node: _Node, total: int) -> int:
        self.nodes.append(node)
        self.totals.append(total)
        return len(self.totals) - 1

    def chances(self, starts: Sequence[Onward]) -> list[list[Fraction]]:
        """A chance is an integer over `scale ** rounds`, so every division is exact."""
        scale, found = lcm(*self.totals), []
        values: list[int] = []
        for rounds, met in enumerate(reversed(self.met), 1):
            before, values = values, [0, scale**rounds]
            for following, prefer, weights, total, later in self.nodes[:met]:
                if prefer:
                    values.append(prefer(following(values)))
                elif weights:
                    values.append(sum(map(mul, weights, following(values))) // total)
                else:
                    values.append(before[self.places[later]] * scale if before else 0)
            found.append([Fraction(values[self.places[start]], values[1]) for start in starts])
        return found
