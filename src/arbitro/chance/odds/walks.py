"""Follows the best play of a sequence of parts from its start, and tallies on the way what is only reported."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import compress
from math import prod
from operator import ne
from typing import Any, NamedTuple

from arbitro.chance.odds.apart import BITS, Plan, Step, mask_of
from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.sequences import Chain
from arbitro.chance.odds.sheets import Column
from arbitro.chance.odds.trees import Key
from arbitro.chance.table import Gone, Local
from arbitro.chance.work import WORK, arithmetic

# The weight of each state, by the parts that are gone in it.
_Weights = dict[Gone, dict[int, int]]
# The same as a turn begins, with its own parts apart from the others.
_Met = dict[Gone, dict[int, dict[Key, int]]]


def _weights() -> _Weights:
    return defaultdict(lambda: defaultdict(int))


class Tallies(NamedTuple):
    """The weights of each way in which each part ends, of which parts are gone, and of each milestone."""

    parts: Sequence[Mapping[Hashable, int]]
    gone: Mapping[Gone, int]
    milestones: Mapping[str, int]
    total: int


class Walk:
    """A state's weight is one integer, with a slot for each thing that is only reported."""

    def __init__(self, plan: Plan, milestones: Sequence[str]) -> None:
        self.plan, self.apart, self.milestones = plan, plan.apart, milestones
        self.explorer = Explorer(plan.explorer.tray, sharing=True, marking=True) if milestones else plan.explorer
        self.width = prod(plan.totals).bit_length()
        # Slot 0 is the weight itself. The others are the shares of it in which a part has some report so far, or a
        # milestone is yet to be passed. A part with nothing to report has whatever is left.
        self.slots: dict[tuple[int | str, Hashable], int] = {(each, None): n + 1 for n, each in enumerate(milestones)}
        # The weights of the parts that are forgotten, by how they ended.
        self.settled: dict[tuple[int, int], int] = defaultdict(int)
        self.ends: dict[int, Hashable] = {}

    def tallies(self) -> Tallies:
        plan, weight = self.plan, sum(1 << slot * self.width for slot in range(len(self.slots) + 1))
        weights = _weights()
        self._forget(0, {frozenset(): {plan.code(plan.first, plan.first): weight}}, frozenset(plan.first), weights)
        for turn, total in enumerate(plan.totals):
            self.settled = defaultdict(int, {key: each * total for key, each in self.settled.items()})
            following = _weights()
            for step in plan.steps[turn]:
                for gone, moved in self._turn(turn, step, weights).items():
                    self._forget(turn + 1, moved, plan.touched[turn, gone], following)
            weights = following
        return self._added_up({gone: states[0] for gone, states in weights.items()})

    def _turn(self, turn: int, step: Step, weights: _Weights) -> dict[Gone, _Weights]:
        """The weights after a step, by the parts that were gone before it."""
        plan, local = self.plan, step.local
        keys = {plan.ending(local, key).code: key for key in step.entries}
        mask = mask_of(frozenset([*local.parts, plan.trail]))
        met: _Met = {gone: {} for gone in step.boxes if gone in weights}
        for gone, into in met.items():
            for code, weight in weights[gone].items():
                into.setdefault(code & ~mask, {})[keys[code & mask]] = weight
        if not any(met.values()):
            return {}
        chain = step.chain
        if self.milestones:
            entries = _entries(starts for each in met.values() for starts in each.values())
            chain = self.explorer.chain_from(entries, local.stages)
        reached: dict[Key, _Weights] = defaultdict(_weights)
        for second, alike in self._policies(turn, local, chain, met).items():
            entries = _entries(met[gone][others] for gone, others in alike)
            leads = plan.sheet(chain).leads(entries, second, plan.totals[turn])
            for gone, others in alike:
                for entry, weight in met[gone][others].items():
                    for key, ways in leads[entry]:
                        reached[key][gone][others] += weight * ways
        moved: dict[Gone, _Weights] = defaultdict(_weights)
        for key, by_gone in reached.items():
            (fallen, code, _), report = plan.ending(local, key), self._reporter(local, key)
            WORK.spend(arithmetic(20 * sum(map(len, by_gone.values())), self.width * len(self.slots)))
            for gone, states in by_gone.items():
                after = moved[gone][gone | fallen]
                for others, weight in states.items():
                    after[others + code] += report(weight)
        return moved

    def _policies(
        self, turn: int, local: Local, chain: Chain, met: _Met
    ) -> dict[frozenset[int], list[tuple[Gone, int]]]:
        """The ways in which the other parts stand, grouped by the cells in which a player takes the second option."""
        plan, ways = self.plan, [(gone, code) for gone, codes in met.items() for code in codes]
        if not chain.has_choices:
            return {frozenset(): ways}
        seconds: list[list[int]] = [[] for _ in ways]

        def choose(cell: int, player: str, ones: Column, others: Column) -> Column:
            best = plan.best(player, ones, others)
            for second in compress(seconds, map(ne, best, ones)):
                second.append(cell)
            return best

        entries = _entries(met[gone][code] for gone, code in ways)
        plan.sheet(chain).worths(entries, plan.after(turn, local, met), choose)
        alike = defaultdict[frozenset[int], list[tuple[Gone, int]]](list)
        for second, each in zip(seconds, ways, strict=True):
            alike[frozenset(second)].append(each)
        WORK.spend(chain.size * (len(alike) / 2 + arithmetic(len(ways), plan.bits) / 8))
        return alike

    def _reporter(self, local: Local, key: Key) -> Callable[[int], int]:
        """Moves a weight's shares to the slots that they belong in after this ending."""
        slots, width, full = self.slots, self.width, (1 << self.width) - 1
        behind: Any = key[1]
        passed = [slots[each, None] * width for each in self.milestones if behind and each in behind.milestones]
        reports = zip(local.parts, map(self.apart.report, local.parts_of(key[0])), strict=True)
        moves = [
            (at, report, [(earlier, slot * width) for (whose, earlier), slot in slots.items() if whose == at])
            for at, report in reports
            if report is not None
        ]

        def reporter(weight: int) -> int:
            for place in passed:
                weight &= ~(full << place)
            for at, report, had in moves:
                rest, moved = weight & full, 0
                for earlier, place in had:
                    if share := weight >> place & full:
                        rest -= share
                        moved += (share << self._place(at, self.apart.reported(earlier, report))) - (share << place)
                weight += moved + (rest << self._place(at, report))
            return weight

        return reporter

    def _place(self, at: int, report: Hashable) -> int:
        return self.slots.setdefault((at, report), len(self.slots) + 1) * self.width

    def _forget(self, turn: int, weights: _Weights, known: frozenset[int], left: _Weights) -> None:
        """Settles the `known` parts that no turn from this one on can touch, and adds what is `left`."""
        for gone, states in weights.items():
            kept = self.plan.touched[turn, gone]
            mask, settled, into = mask_of(kept), known - kept - {self.plan.trail}, left[gone]
            for code, weight in states.items():
                into[code & mask] += weight
                for at in settled:
                    self.settled[at, code >> at * BITS & (1 << BITS) - 1] += weight

    def _added_up(self, by_gone: Mapping[Gone, int]) -> Tallies:
        def share(weight: int, slot: int = 0) -> int:
            return weight >> slot * self.width & (1 << self.width) - 1

        numbered, parts = list(self.plan.numbers), [defaultdict[Hashable, int](int) for _ in self.apart.start]
        for (at, number), weight in self.settled.items():
            shares = {report: share(weight, slot) for (whose, report), slot in self.slots.items() if whose == at}
            for report, each in (shares | {None: share(weight) - sum(shares.values())}).items():
                if each:
                    parts[at][self.apart.with_report(numbered[number], report)] += each
        whole = sum(by_gone.values())
        passed = {each: share(whole) - share(whole, self.slots[each, None]) for each in self.milestones}
        return Tallies(parts, {gone: share(each) for gone, each in by_gone.items()}, passed, share(whole))


def _entries(starts: Iterable[Iterable[Key]]) -> list[Key]:
    return list({key: None for each in starts for key in each})
