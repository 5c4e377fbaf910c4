"""The best play in a long sequence whose state is made of parts, of which each turn touches only a few.

A turn is explored on its own parts alone, and a part that no later turn can touch is forgotten. The parts are still
tied by the players' choices, so each turn is valued for every way in which the others may stand, as one column.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations, product
from math import lcm, prod
from operator import mul
from typing import Any, NamedTuple

from arbitro.chance.odds.branching import Explorer, trail
from arbitro.chance.odds.columns import Column, best_of
from arbitro.chance.odds.sequences import Chain
from arbitro.chance.odds.trees import Key
from arbitro.chance.table import Aim, Apart, Gone, Local
from arbitro.chance.work import WORK, arithmetic, hold

# A state is one integer, in which each part's number has so many bits. The tokens used come last, as one more part.
BITS = 24
# The least work that a step takes, and a state.
_LEAST_STEP, _LEAST_STATE = 1500, 3
_NONE: frozenset[Any] = frozenset()


class _Ending(NamedTuple):
    """How a turn ends for its own parts: those that are gone by then, how they stand, and what it scores."""

    gone: Gone
    parts: Mapping[int, Hashable]
    score: int


# The ways in which each part that is still remembered may stand.
_Box = dict[int, dict[Hashable, None]]


class _Step(NamedTuple):
    """One turn, from all the states in which the same parts are gone."""

    local: Local
    box: _Box
    entries: dict[Key, dict[int, Hashable]]
    chain: Chain


class Plan:
    """Every turn explored, and what each state between turns is worth with each player choosing as well as possible."""

    def __init__(self, apart: Apart, aim: Aim[Any]) -> None:
        self.apart, self.aim, self.explorer = apart, aim, Explorer(sharing=True)
        self.tokens = len(apart.start)
        self.numbers: dict[Hashable, int] = {}
        self.touched, self.scores, self.parts = self._foresee(), cache(self._scores), cache(self._parts)
        self.first = {at: apart.steering(part) for at, part in enumerate(apart.start)} | {self.tokens: _NONE}
        self.steps = list(self._explore())
        self.totals = [lcm(*(step.chain.total for step in steps.values())) for steps in self.steps]
        self.scales = [*accumulate(reversed(self.totals), mul, initial=1)][::-1]
        self._pack_scores()
        WORK.spend(sum(self._work(step) for steps in self.steps for step in steps.values()))
        self.worths: list[dict[Gone, dict[int, int]]] = [defaultdict(lambda: {0: 0})]
        for turn in reversed(range(len(self.steps))):
            self.worths.insert(0, {gone: self._value(turn, gone) for gone in self.steps[turn]})

    def _foresee(self) -> dict[tuple[int, Gone], frozenset[int]]:
        """For each turn, and each set of parts gone by then: the parts that it or a later one may touch."""
        apart, ways = self.apart, dict[tuple[int, Gone], list[Gone]]()
        layer: Collection[Gone] = [_NONE]
        for turn in range(apart.turns):
            # There are never fewer ways later on, and each is a step to explore.
            WORK.require(_LEAST_STEP * (len(ways) + len(layer) * (apart.turns - turn)))
            for gone in layer:
                falling = [at for at in apart.turn(turn, gone).parts if at < apart.watched and at not in gone]
                WORK.require(_LEAST_STEP * 2 ** len(falling))
                fallen = (each for count in range(len(falling) + 1) for each in combinations(falling, count))
                ways[turn, gone] = list(map(gone.union, fallen))
            layer = {after: None for gone in layer for after in ways[turn, gone]}
        touched = {(apart.turns, gone): _NONE for gone in layer}
        for (turn, gone), later in reversed(ways.items()):
            own = frozenset([*apart.turn(turn, gone).parts, self.tokens])
            touched[turn, gone] = own.union(*(touched[turn + 1, each] for each in later))
        return touched

    def code(self, parts: Mapping[int, Hashable], kept: Collection[int]) -> int:
        numbers = self.numbers
        return sum([numbers.setdefault(parts[at], len(numbers)) << at * BITS for at in parts if at in kept])

    def _explore(self) -> Iterator[dict[Gone, _Step]]:
        boxes: dict[Gone, _Box] = {_NONE: {at: {self.first[at]: None} for at in self.touched[0, _NONE]}}
        chains, states = cache(self.explorer.chain_from), 0
        for turn in WORK.through(range(self.apart.turns)):
            steps, following = {}, defaultdict[Gone, _Box](lambda: defaultdict(dict))
            for gone, box in boxes.items():
                local = self.apart.turn(turn, gone)
                own = (*local.parts, self.tokens)
                WORK.spend(_LEAST_STEP)
                starts = [dict(zip(own, each, strict=True)) for each in product(*(box[at] for at in own))]
                entries = {self._key(local, each): each for each in starts}
                step = steps[gone] = _Step(local, box, entries, chains(tuple(entries), local.stages))
                ends = [self.parts(local, key) for key in step.chain.outcomes]
                for after, parts in [(self._gone(gone, each), each) for each in ends]:
                    for at in self.touched[turn + 1, after]:
                        following[after][at] |= {parts[at]: None} if at in parts else box[at]
                    following.setdefault(after, {})
            # Each state is yet to be valued.
            states += sum(prod(map(len, box.values())) for box in boxes.values())
            WORK.require(_LEAST_STATE * states)
            yield steps
            boxes = following

    def _key(self, local: Local, parts: Mapping[int, Any]) -> Key:
        return local.state([parts[at] for at in local.parts]), trail((), parts[self.tokens])

    def _parts(self, local: Local, key: Key) -> dict[int, Hashable]:
        behind: Any = key[1]
        steering = map(self.apart.steering, local.parts_of(key[0]))
        return dict(zip(local.parts, steering, strict=True)) | {self.tokens: behind.tokens if behind else _NONE}

    def _gone(self, gone: Gone, parts: Mapping[int, Hashable]) -> Gone:
        return gone.union(at for at in parts if at < self.apart.watched and self.apart.is_gone(parts[at]))

    def _scores(self, at: int, part: Hashable) -> Sequence[int]:
        """What a part adds to the scores, beside how it began."""
        start = self.apart.start
        now, then = (self.aim.scores(self.apart.state(each)) for each in ((*start[:at], part, *start[at + 1 :]), start))
        return [new - old for new, old in zip(now, then, strict=True)]

    def _pack_scores(self) -> None:
        """As in `Packing`: the scores that ever change are slots of one integer, the first one highest."""
        ends = [
            self.parts(step.local, key)
            for steps in self.steps
            for step in steps.values()
            for key in step.chain.outcomes
        ]
        rows = [self.scores(at, parts[at]) for parts in ends for at in parts if at != self.tokens]
        most = [max(map(abs, column)) for column in zip(*rows, strict=True)]
        self.units, self.bits = list[int](), 0
        for each in reversed(most):
            self.units.insert(0, 1 << self.bits)
            self.bits += (4 * each * self.tokens * self.scales[0]).bit_length()

    def score(self, parts: Mapping[int, Hashable]) -> int:
        return sum([sum(map(mul, self.scores(at, parts[at]), self.units)) for at in parts if at != self.tokens])

    def endings(self, step: _Step, gone: Gone, outcomes: Iterable[Key]) -> dict[Key, _Ending]:
        ends = {key: self.parts(step.local, key) for key in outcomes}
        return {key: _Ending(self._gone(gone, parts), parts, self.score(parts)) for key, parts in ends.items()}

    def after(self, turn: int, endings: Mapping[Key, _Ending], others: Sequence[int]) -> dict[Key, Any]:
        """What each ending is worth, for each way in which the other parts stand."""
        scale, columns, kept_of = self.scales[turn + 1], {}, {}
        for key, (gone, parts, score) in endings.items():
            kept, worths = self.touched[turn + 1, gone], self.worths[turn + 1 - len(self.steps) - 1][gone]
            if gone not in kept_of:
                mask = mask_of(kept)
                kept_of[gone] = [each & mask for each in others]
            own, gain = self.code(parts, kept), score * scale
            columns[key] = Column([worths[own + each] + gain for each in kept_of[gone]])
        return columns

    def _work(self, step: _Step) -> float:
        states = prod(map(len, step.box.values()))
        return _LEAST_STATE * states + step.chain.size * (1 + arithmetic(states / len(step.entries), self.bits) / 8)

    def _value(self, turn: int, gone: Gone) -> dict[int, int]:
        step = self.steps[turn][gone]
        own, others = (*step.local.parts, self.tokens), [0]
        for at in step.box.keys() - own:
            codes = [self.code({at: part}, (at,)) for part in step.box[at]]
            others = [each + code for each in others for code in codes]
        hold(len(others) * (2 * step.chain.breadth + len(step.entries)), self.bits + 400)

        def prefer(player: str, options: Sequence[Any]) -> Any:
            return best_of(options, highest=player == self.aim.player)

        after = self.after(turn, self.endings(step, gone, step.chain.outcomes), others)
        columns: Mapping[Key, Any] = step.chain.entering(after, prefer)
        worths, finer, scale = dict[int, int](), self.totals[turn] // step.chain.total, self.scales[turn]
        for key, parts in step.entries.items():
            code, had = self.code(parts, own), self.score(parts) * scale
            worths.update(
                zip(
                    [code + each for each in others],
                    [each - had for each in (columns[key] * finer).over(1)],
                    strict=True,
                )
            )
        return worths

    def worth(self, turn: int, key: Key) -> int:
        """Of a whole state as a turn begins."""
        behind: Any = key[1]
        parts: dict[int, Hashable] = dict(enumerate(map(self.apart.steering, self.apart.parts_of(key[0]))))
        gone, parts = self._gone(_NONE, parts), parts | {self.tokens: behind.tokens if behind else _NONE}
        to_come = self.worths[turn][gone][self.code(parts, self.touched[turn, gone])]
        return to_come + self.score(parts) * self.scales[turn]


def mask_of(parts: Iterable[int]) -> int:
    return sum([(1 << BITS) - 1 << at * BITS for at in parts])
