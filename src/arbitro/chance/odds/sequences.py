"""Explored sequences. Each state of a stage is explored once, however many times the stage repeats."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from math import comb, lcm, prod
from typing import Any

from arbitro.chance.odds.trees import Key, Mix, Prefer, Tree, mixed, reduced
from arbitro.chance.table import AnyStage
from arbitro.chance.work import WORK, arithmetic
from arbitro.core.budget import budget

# Explores a rule from a state.
Explore = Callable[[Callable[..., Any], tuple[Any, ...], Any], Mix]
# Numbers of repeats, from the fewest up, each with its weight.
Counts = tuple[tuple[int, int], ...]
# Is shown, and may change, what each state is worth with so many stages and repeats still to go. Last comes the total.
Visit = Callable[[int, int, Mapping[Key, int], int], Mapping[Key, int]]

# The stages from which the pace of a long sequence is taken.
_LATEST = 8
# The values in a state.
_USUAL_BULK = 300


class Repeats:
    """One stage, from every state in which it can be entered."""

    def __init__(self, stage: AnyStage, entries: Collection[Key], explore: Explore) -> None:
        rule, times, until = stage[:3]
        # For each number of repeats: the entries that lead to it, the states that they start in, and their weights.
        self.rolled: dict[int, list[tuple[Key, Key, int]]] = {}
        self.entries, self.counts_total = entries, 1
        if isinstance(times, int):
            self.most, reached = times, list(entries)
        else:
            self._roll_counts(times, until, explore)
            self.most, reached = max(self.rolled), []
        self.moves: dict[Key, Mix] = {}
        moves, rolled, scale, self.has_choices = self.moves, self.rolled, 1, False
        size = 0
        # Breadth first, so that each state is met when it has the most repeats still to go.
        for left in range(self.most, 0, -1):
            if rolled:
                reached += [start for _, start, _ in rolled.get(left, ())]
            elif not reached:
                break
            waiting, reached = reached, []
            for key in waiting:
                if key not in moves and not (until and until(key[0])):
                    move = moves[key] = explore(rule, (key[0],), key[1])
                    reached += move.outcomes
                    scale = lcm(scale, move.total)
                    if move.subtrees:
                        self.has_choices, size = True, size + move.size
            # With choices, the states met so far will be valued again for each repeat still to go.
            if size:
                WORK.require(arithmetic(size * left, left * scale.bit_length()))
        self.scale = scale
        self.total: int = self.counts_total * scale**self.most

    def _roll_counts(self, rule: Callable[..., int], until: Callable[[Any], bool] | None, explore: Explore) -> None:
        counts = {
            key: Mix({(0, key[1]): 1}, 1) if until and until(key[0]) else explore(rule, (key[0],), key[1])
            for key in self.entries
        }
        self.counts_total = lcm(*[count.total for count in counts.values()])
        for key, count in counts.items():
            for (times, behind), weight in count.weights.items():
                entry = key, (key[0], behind), weight * (self.counts_total // count.total)
                self.rolled.setdefault(times, []).append(entry)

    def entering(self, left: int) -> Sequence[tuple[Key, Key, int]]:
        """The entries that start with so many repeats to go, as in `rolled`."""
        if self.rolled or left < self.most:
            return self.rolled.get(left, ())
        return [(key, key, 1) for key in self.entries]

    def forward(self, before: Mix) -> Mix:
        """The outcomes after this stage, which has no choices.

        Most repeats change nothing. The chance of that is taken out, and only the repeats that do something are
        followed: they soon run out of states, and how many of them there are is binomial.
        """
        scale, total = self.scale, before.total * self.total
        steps, idle = self._steps()
        # Two long weights take longer to multiply than their lengths together would.
        cost = 0.5 + total.bit_length() / 4000 + before.total.bit_length() * self.total.bit_length() / 4e6
        after: dict[Key, int] = {}
        for counts, current, at_least in self._alike(before):
            for done in range(counts[-1][0] + 1):
                # The weights of exactly `done` repeats doing something, and of at least so many.
                exactly = 0
                for times, weight in counts:
                    if times >= done:
                        exactly += weight * comb(times, done) * idle ** (times - done)
                following: dict[Key, int] = {}
                work = len(counts)
                for key, weight in current.items():
                    step = steps.get(key)
                    if step is None:
                        after[key] = after.get(key, 0) + weight * at_least
                        continue
                    if exactly:
                        after[key] = after.get(key, 0) + weight * exactly
                    others, factor, stay = step
                    if stay > idle:
                        following[key] = following.get(key, 0) + weight * (stay - idle)
                    for outcome, ways in others.items():
                        following[outcome] = following.get(outcome, 0) + weight * factor * ways
                    work += 2 + len(others)
                if not following:
                    break
                WORK.spend(work * cost)
                current, at_least = following, (at_least - exactly) // (scale - idle)
        return Mix(after, total)

    def _steps(self) -> tuple[dict[Key, tuple[dict[Key, int], int, int]], int]:
        """For each state: the others that it leads to, what brings their weights to scale, and its weight of staying.

        Then the least weight of staying.
        """
        steps, idle = {}, self.scale
        for key, move in self.moves.items():
            others, factor = move.weights.copy(), self.scale // move.total
            stay = others.pop(key, 0) * factor
            steps[key] = others, factor, stay
            if stay < idle:
                idle = stay
        return steps, idle

    def _alike(self, before: Mix) -> list[tuple[Counts, dict[Key, int], int]]:
        """The starting states with their weights, grouped by their chances of each number of repeats, and its total."""
        if not self.rolled:
            return [(((self.most, 1),), before.weights, self.total)]
        counts: dict[tuple[Key, Key], list[tuple[int, int]]] = {}
        for times in sorted(self.rolled):
            for key, start, weight in self.rolled[times]:
                counts.setdefault((key, start), []).append((times, weight))
        groups: dict[Counts, dict[Key, int]] = {}
        for (key, start), each in counts.items():
            group = groups.setdefault(tuple(each), {})
            group[start] = group.get(start, 0) + before.weights[key]
        scale, most = self.scale, self.most
        return [
            (
                tuple((times, weight * scale ** (most - times)) for times, weight in each),
                group,
                sum(weight for _, weight in each) * scale**most,
            )
            for each, group in groups.items()
        ]

    def layers(self) -> list[Collection[Key]]:
        """The states that can be met with no repeats to go, with one, and so on."""
        layers: list[Collection[Key]] = []
        layer: dict[Key, None] = {}
        for left in range(self.most, -1, -1):
            layer.update(dict.fromkeys(start for _, start, _ in self.entering(left)))
            # A layer equal to the one before it leads to itself again.
            settled = bool(layers) and left not in self.rolled and layer.keys() == layers[-1]
            layers.append(layer.keys())
            if settled:
                layer = layer.copy()
            elif left:
                reached = [
                    key for state in layer for key in (self.moves[state].outcomes if state in self.moves else (state,))
                ]
                WORK.spend(len(reached) / 4)
                layer = dict.fromkeys(reached)
        return layers[::-1]


class Chain(Tree):
    """A sequence from its first choice on."""

    def __init__(self, head: Mix, stages: Sequence[tuple[Repeats, Sequence[Collection[Key]]]]) -> None:
        self.head, self.stages = head, stages
        self.layers = [layer for _, layers in stages for layer in layers]
        self.outcomes = dict.fromkeys(stages[-1][1][0])
        self.has_choices = any(stage.has_choices for stage, _ in stages)
        self.total = head.total * prod(stage.total for stage, _ in stages)

    @cached_property
    def size(self) -> int:
        size = self.head.size
        for stage, layers in self.stages:
            size += sum(move.size if (move := stage.moves.get(key)) else 1 for layer in layers[1:] for key in layer)
        return size

    @property
    def breadth(self) -> int:
        return max(map(len, self.layers))

    def worth(self, after: Mapping[Key, int], prefer: Prefer, visit: Visit | None = None) -> int:
        return self.head.worth(self.entering(after, prefer, visit), prefer)

    def entering(self, after: Mapping[Key, int], prefer: Prefer, visit: Visit | None = None) -> Mapping[Key, int]:
        """The worth of each state in which its first stage can be entered."""
        total = 1
        for later, (stage, layers) in enumerate(reversed(self.stages)):
            before: dict[Key, int] = {}
            for left, layer in enumerate(layers):
                if left:
                    after = {
                        key: move.worth(after, prefer) * (stage.scale // move.total)
                        if (move := stage.moves.get(key))
                        else after[key] * stage.scale
                        for key in layer
                    }
                if visit:
                    after = visit(later, left, after, total * stage.scale**left)
                factor = stage.scale ** (stage.most - left)
                for key, start, weight in stage.entering(left):
                    before[key] = before.get(key, 0) + weight * factor * after[start]
            after, total = before, total * stage.total
        return after


def _once(stage: AnyStage, before: Mix, explore: Explore) -> Mix | None:
    """The outcomes after a stage that does not repeat, or None if it has choices."""
    rule, until = stage.rule, stage.until
    moves: list[tuple[Key, int, Mix | None]] = []
    scale = 1
    for key, weight in WORK.through(list(before.weights.items())) if stage.alike else before.weights.items():
        move = None
        if not (until and until(key[0])):
            move = explore(rule, (key[0],), key[1])
            if move.subtrees:
                return None
            scale = lcm(scale, move.total)
        moves.append((key, weight, move))
    after: dict[Key, int] = {}
    for key, weight, move in moves:
        if move is None:
            after[key] = after.get(key, 0) + weight * scale
            continue
        share = weight * (scale // move.total)
        for outcome, ways in move.weights.items():
            after[outcome] = after.get(outcome, 0) + share * ways
    return Mix(after, before.total * scale)


def _bulk(state: object) -> int:
    return sum(map(_bulk, state)) if isinstance(state, tuple) else 1


def _paced(stages: Sequence[AnyStage], start: Key) -> Iterator[AnyStage]:
    """States pile up along a sequence, so it is refused once the rest cannot be afforded at the latest pace."""
    if len(stages) < 2 * _LATEST:
        yield from stages
        return
    account, used = budget(), deque[float](maxlen=_LATEST + 1)
    # A run is charged for a state of the usual bulk. A larger one takes longer to copy and to compare.
    surcharge = max(0, _bulk(start) / _USUAL_BULK - 1)
    for done, stage in enumerate(stages):
        if used:
            WORK.spend((account.used - used[-1]) * surcharge)
        used.append(account.used)
        WORK.require((used[-1] - used[0]) / _LATEST * (len(stages) - done))
        yield stage


def explore_chain(starts: Collection[Key], stages: Sequence[AnyStage], explore: Explore) -> Chain:
    """A sequence of one stage or more, to be valued from the end even where it has no choices."""
    return _chain(Mix(dict.fromkeys(starts, 1), 1), Repeats(stages[0], starts, explore), stages[1:], explore)


def _chain(head: Mix, first: Repeats, later: Sequence[AnyStage], explore: Explore) -> Chain:
    explored = [(first, first.layers())]
    for stage in _paced(later, next(iter(head.weights))):
        reached = explored[-1][1][0]
        WORK.spend(2 * len(reached))
        repeats = Repeats(stage, reached, explore)
        explored.append((repeats, repeats.layers()))
    return Chain(head, explored)


def explore_sequence(start: Key, stages: Sequence[AnyStage], explore: Explore) -> Mix:
    head = Mix({start: 1}, 1)
    stages = [stage for stage in stages if stage.times]
    for at, stage in enumerate(_paced(stages, start)):
        # Long sequences would otherwise carry ever larger common factors.
        if head.total.bit_length() > 200:
            WORK.spend(head.total.bit_length() ** 2 / 1e6)
            head = reduced(head.weights, head.total)
        WORK.spend(2 * len(head.weights))
        if stage.times == 1 and (after := _once(stage, head, explore)):
            head = after
            continue
        repeats = Repeats(stage, head.weights, explore)
        if repeats.has_choices:
            chain = _chain(head, repeats, stages[at + 1 :], explore)
            return mixed({}, chain.total, [(chain, 1)])
        head = repeats.forward(head)
    return head
