"""The best play in a long sequence whose state is made of parts, of which each turn touches only a few.

A turn is explored on its own parts alone, and a part that no later turn can touch is forgotten. The parts are still
tied by the players' choices, so each turn is valued for every way in which the others may stand, as one column.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, product
from math import lcm, prod
from operator import mul
from typing import Any, NamedTuple

from arbitro.chance.odds.branching import Explorer, trail
from arbitro.chance.odds.sequences import Chain
from arbitro.chance.odds.sheets import Column, Sheet
from arbitro.chance.odds.trees import Key
from arbitro.chance.table import Aim, Apart, Gone, Local
from arbitro.chance.tray import EMPTY, Tray
from arbitro.chance.work import WORK, arithmetic, hold

# A state is one integer, in which each part's number has so many bits. The trail comes last, as one more part.
BITS = 24
# The least work that a step takes, and a state.
_LEAST_STEP, _LEAST_STATE = 1500, 3
_NONE: frozenset[Any] = frozenset()


class _Ending(NamedTuple):
    """How a turn ends for its own parts: those that are gone by then, how they stand, and what it scores."""

    gone: Gone
    code: int
    score: int


# The ways in which each part that is still remembered may stand.
_Box = dict[int, dict[Any, None]]
# For each set of parts that are gone, some ways in which the parts that are not a turn's own stand.
Others = Mapping[Gone, Collection[int]]


class Step(NamedTuple):
    """One turn, from all the states in which it touches the same parts."""

    local: Local
    boxes: Mapping[Gone, _Box]
    entries: Collection[Key]
    chain: Chain


class Plan:
    """Every turn explored, and what each state between turns is worth with each player choosing as well as possible."""

    def __init__(self, apart: Apart, aim: Aim[Any], tray: Tray = EMPTY) -> None:
        self.apart, self.aim, self.explorer = apart, aim, Explorer(tray, sharing=True)
        self.trail = len(apart.start)
        self.numbers: dict[Hashable, int] = {}
        self.touched, self.scores, self.parts = self._foresee(), cache(self._scores), cache(self._parts)
        self.ending, self.sheet = cache(self._ending), cache(Sheet)
        self.first = dict(enumerate([*map(apart.steering, apart.start), self.explorer.start]))
        self.steps = list(self._explore())
        self.totals = [lcm(*(step.chain.total for step in steps)) for steps in self.steps]
        self.scales = [*accumulate(reversed(self.totals), mul, initial=1)][::-1]
        self._pack_scores()
        # No choice depends on what states are worth before the first one.
        choosing = (turn for turn, steps in enumerate(self.steps) if any(step.chain.has_choices for step in steps))
        valued = range(next(choosing, apart.turns) + 1, apart.turns)
        WORK.spend(sum(self._work(step) for turn in valued for step in self.steps[turn]))
        self.worths: dict[int, dict[Gone, dict[int, int]]] = {apart.turns: defaultdict(lambda: {0: 0})}
        for turn in reversed(valued):
            self.worths[turn] = dict(each for step in self.steps[turn] for each in self._value(turn, step))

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
            own = frozenset([*apart.turn(turn, gone).parts, self.trail])
            touched[turn, gone] = own.union(*(touched[turn + 1, each] for each in later))
        return touched

    def code(self, parts: Mapping[int, Hashable], kept: Collection[int]) -> int:
        numbers = self.numbers
        return sum([numbers.setdefault(parts[at], len(numbers)) << at * BITS for at in parts if at in kept])

    def _explore(self) -> Iterator[list[Step]]:
        boxes: dict[Gone, _Box] = {_NONE: {at: {self.first[at]: None} for at in self.touched[0, _NONE]}}
        chains, states = cache(self.explorer.chain_from), 0
        for turn in WORK.through(range(self.apart.turns)):
            WORK.spend(_LEAST_STEP * len(boxes))
            alike = defaultdict[tuple[Local, Gone], dict[Gone, _Box]](dict)
            for gone, box in boxes.items():
                local = self.apart.turn(turn, gone)
                alike[local, gone.intersection(local.parts)][gone] = box
            steps = []
            for (local, _), each in alike.items():
                own = (*local.parts, self.trail)
                starts = {start: None for box in each.values() for start in product(*(box[at] for at in own))}
                entries = tuple((local.state(start[:-1]), start[-1]) for start in starts)
                steps.append(Step(local, each, entries, chains(entries, local.stages)))
            # Each state is yet to be valued.
            states += sum(prod(map(len, box.values())) for box in boxes.values())
            WORK.require(_LEAST_STATE * states)
            yield steps
            boxes = self._following(turn, steps)

    def _following(self, turn: int, steps: Iterable[Step]) -> dict[Gone, _Box]:
        following: dict[Gone, _Box] = {}
        for step in steps:
            ends = defaultdict[Gone, _Box](lambda: defaultdict(dict))
            for parts in (self.parts(step.local, key) for key in step.chain.outcomes):
                own = ends[self._gone(parts)]
                for at, part in parts.items():
                    own[at][part] = None
            for (gone, box), (fallen, own) in product(step.boxes.items(), ends.items()):
                into = following.setdefault(gone | fallen, defaultdict(dict))
                for at in self.touched[turn + 1, gone | fallen]:
                    into[at] |= own[at] if at in own else box[at]
        return following

    def _parts(self, local: Local, key: Key) -> dict[int, Hashable]:
        steering = map(self.apart.steering, local.parts_of(key[0]))
        return dict(zip(local.parts, steering, strict=True)) | {self.trail: self._onward(key[1])}

    def _onward(self, behind: Any) -> Hashable:
        """What a turn leaves for the next. No handful of dice goes on from one to another."""
        return behind and trail(self.explorer.tray.past_handfuls(behind.place), behind.tokens)

    def _gone(self, parts: Mapping[int, Hashable]) -> Gone:
        return frozenset(at for at in parts if at < self.apart.watched and self.apart.is_gone(parts[at]))

    def _scores(self, at: int, part: Hashable) -> Sequence[int]:
        """What a part adds to the scores, beside how it began."""
        start = self.apart.start
        now, then = (self.aim.scores(self.apart.state(each)) for each in ((*start[:at], part, *start[at + 1 :]), start))
        return [new - old for new, old in zip(now, then, strict=True)]

    def _pack_scores(self) -> None:
        """As in `Packing`: the scores that ever change are slots of one integer, the first one highest."""
        ends = (self.parts(step.local, key) for steps in self.steps for step in steps for key in step.chain.outcomes)
        rows = [self.scores(*each) for each in {(at, parts[at]) for parts in ends for at in parts if at != self.trail}]
        most = [max(map(abs, column)) for column in zip(*rows, strict=True)]
        self.units, self.bits = list[int](), 0
        for each in reversed(most):
            self.units.insert(0, 1 << self.bits)
            self.bits += (4 * each * len(self.apart.start) * self.scales[0]).bit_length()

    def score(self, parts: Mapping[int, Hashable]) -> int:
        return sum([sum(map(mul, self.scores(at, parts[at]), self.units)) for at in parts if at != self.trail])

    def _ending(self, local: Local, key: Key) -> _Ending:
        parts = self.parts(local, key)
        return _Ending(self._gone(parts), self.code(parts, parts), self.score(parts))

    def after(self, turn: int, local: Local, others: Others) -> Callable[[Key], Column]:
        """What an outcome is worth, for each way in which the other parts stand."""

        @cache
        def column(fallen: Gone, own: int, score: int) -> Column:
            values, gain = [], score * self.scales[turn + 1]
            for gone, codes in others.items():
                worths, mask = self.worths[turn + 1][gone | fallen], mask_of(self.touched[turn + 1, gone | fallen])
                values += [worths[own + each & mask] + gain for each in codes]
            return values

        return lambda key: column(*self.ending(local, key))

    def best(self, player: str, ones: Column, others: Column) -> Column:
        pairs = zip(ones, others, strict=True)
        if player == self.aim.player:
            return [one if one >= other else other for one, other in pairs]
        return [one if one <= other else other for one, other in pairs]

    def _work(self, step: Step) -> float:
        states = sum(prod(map(len, box.values())) for box in step.boxes.values())
        return _LEAST_STATE * states + step.chain.size * (1 + arithmetic(states / len(step.entries), self.bits) / 8)

    def _value(self, turn: int, step: Step) -> Iterator[tuple[Gone, dict[int, int]]]:
        others = {gone: self._others(box, step.local) for gone, box in step.boxes.items()}
        hold(sum(map(len, others.values())) * (2 * step.chain.breadth + len(step.entries)), self.bits + 400)
        sheet, after = self.sheet(step.chain), self.after(turn, step.local, others)
        columns = sheet.worths(step.entries, after, lambda _, *choice: self.best(*choice))
        worths, finer = {gone: dict[int, int]() for gone in others}, self.totals[turn] // sheet.total
        for key in step.entries:
            (_, own, score), (cell, factor) = self.ending(step.local, key), sheet.entries[key]
            values, factor, had = iter(columns[cell]), factor * finer, score * self.scales[turn]
            for gone, codes in others.items():
                worths[gone] |= {own + code: value * factor - had for code, value in zip(codes, values, strict=False)}
        yield from worths.items()

    def _others(self, box: _Box, local: Local) -> list[int]:
        others = [0]
        for at in box.keys() - {*local.parts, self.trail}:
            codes = [self.code({at: part}, (at,)) for part in box[at]]
            others = [each + code for each in others for code in codes]
        return others

    def worth(self, turn: int, key: Key) -> int:
        """Of a whole state as a turn begins, after one with a choice."""
        parts: dict[int, Hashable] = dict(enumerate(map(self.apart.steering, self.apart.parts_of(key[0]))))
        gone, parts = self._gone(parts), parts | {self.trail: self._onward(key[1])}
        to_come = self.worths[turn][gone][self.code(parts, self.touched[turn, gone])]
        return to_come + self.score(parts) * self.scales[turn]


@lru_cache(maxsize=1024)
def mask_of(parts: frozenset[int]) -> int:
    return sum([(1 << BITS) - 1 << at * BITS for at in parts])
