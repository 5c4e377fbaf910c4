"""Follows the best play of a sequence of parts from its start, and tallies on the way what is only reported."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

from arbitro.chance.odds.apart import BITS, Plan, Step, mask_of
from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.sequences import Chain
from arbitro.chance.odds.sheets import Column
from arbitro.chance.odds.trees import Key
from arbitro.chance.table import Gone, Local
from arbitro.chance.work import WORK, arithmetic

# What is only reported: a part and its report so far, or a milestone and whether it has been passed.
_Fact = tuple[int | str, Hashable]
# A state's weight, as the share of it in which each fact holds. Facts go by their numbers, and the first always holds.
_Shares = dict[int, int]
_ALWAYS = 0
# Those of each state, by the parts that are gone in it.
_Weights = dict[Gone, dict[int, _Shares]]
# The same as a turn begins, with its own parts apart from the others.
_Met = dict[Gone, dict[int, dict[Key, _Shares]]]


def _weights() -> _Weights:
    return defaultdict(lambda: defaultdict(lambda: defaultdict(int)))


class Tallies(NamedTuple):
    """The weights of each way in which each part ends, of which parts are gone, and of each milestone."""

    parts: Sequence[Mapping[Hashable, int]]
    gone: Mapping[Gone, int]
    milestones: Mapping[str, int]
    total: int


class Walk:
    def __init__(self, plan: Plan, milestones: Sequence[str]) -> None:
        self.plan, self.apart, self.milestones = plan, plan.apart, milestones
        self.explorer = Explorer(plan.explorer.tray, sharing=True, marking=True) if milestones else plan.explorer
        self.facts: list[_Fact] = [("", None)]
        self.number = cache(self._number)
        # The weights of the parts that are forgotten: by the fact about each, and the number of how it stood.
        self.settled: dict[tuple[int, int], int] = defaultdict(int)

    def _number(self, fact: _Fact) -> int:
        self.facts.append(fact)
        return len(self.facts) - 1

    def tallies(self) -> Tallies:
        plan, weights = self.plan, _weights()
        subjects = *range(len(self.apart.start)), *self.milestones
        shares = dict.fromkeys([_ALWAYS, *(self.number((each, None)) for each in subjects)], 1)
        self._forget(0, {frozenset(): {plan.code(plan.first, plan.first): shares}}, frozenset(plan.first), weights)
        for turn in WORK.through(range(self.apart.turns)):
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
        facts: set[int] = set()
        for gone, into in met.items():
            for code, shares in weights.pop(gone).items():
                into.setdefault(code & ~mask, {})[keys[code & mask]] = shares
                facts.update(shares)
        if not any(met.values()):
            return {}
        chain = step.chain
        if self.milestones:
            entries = _entries(starts for each in met.values() for starts in each.values())
            chain = self.explorer.chain_from(entries, local.stages)
        ending = cache(lambda key: (*plan.ending(local, key)[:2], self._news(local, key, facts)))
        moved: dict[Gone, _Weights] = defaultdict(_weights)
        bits, work = (plan.scales[0] // plan.scales[turn + 1]).bit_length(), 0
        for second, alike in self._policies(turn, local, chain, met).items():
            entries = _entries(met[gone][others] for gone, others in alike)
            leads = plan.sheet(chain).leads(entries, second, plan.totals[turn])
            for gone, others in alike:
                for entry, shares in met[gone].pop(others).items():
                    for key, ways in leads[entry]:
                        fallen, code, news = ending(key)
                        after = moved[gone][gone | fallen][others + code]
                        for fact, weight in shares.items():
                            after[news.get(fact, fact)] += weight * ways
                    work += len(leads[entry]) * len(shares)
        WORK.spend(arithmetic(2 * work, bits))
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

    def _news(self, local: Local, key: Key, facts: Iterable[int]) -> dict[int, int]:
        """The facts that this ending changes, with what they become."""
        behind: Any = key[1]
        own = map(self.apart.report, local.parts_of(key[0]))
        reports: dict[int | str, Any] = dict(zip(local.parts, own, strict=True))
        news = {self.number((each, None)): self.number((each, True)) for each in (behind.milestones if behind else ())}
        for number in facts:
            at, earlier = self.facts[number]
            if (report := reports.get(at)) is not None:
                news[number] = self.number((at, report if earlier is None else self.apart.reported(earlier, report)))
        return news

    def _forget(self, turn: int, weights: _Weights, known: frozenset[int], left: _Weights) -> None:
        """Settles the `known` parts that no turn from this one on can touch, and adds what is `left`."""
        for gone, states in weights.items():
            kept = self.plan.touched[turn, gone]
            mask, forgotten, into = mask_of(kept), known - kept, left[gone]
            ending = [(number, at * BITS) for number, (at, _) in enumerate(self.facts) if at in forgotten]
            for code, shares in states.items():
                for fact, place in ending:
                    if fact in shares:
                        self.settled[fact, code >> place & (1 << BITS) - 1] += shares.pop(fact) * self.plan.scales[turn]
                if (had := into.setdefault(code & mask, shares)) is not shares:
                    for fact, weight in shares.items():
                        had[fact] = had.get(fact, 0) + weight

    def _added_up(self, by_gone: Mapping[Gone, _Shares]) -> Tallies:
        numbered = list(self.plan.numbers)
        parts: dict[int | str, dict[Hashable, int]] = {at: defaultdict(int) for at in range(len(self.apart.start))}
        for (fact, number), weight in self.settled.items():
            at, report = self.facts[fact]
            parts[at][self.apart.with_report(numbered[number], report)] += weight
        facts = {each: self.number((each, True)) for each in self.milestones}
        passed = {each: sum(shares.get(fact, 0) for shares in by_gone.values()) for each, fact in facts.items()}
        gone = {gone: shares[_ALWAYS] for gone, shares in by_gone.items()}
        return Tallies(list(parts.values()), gone, passed, self.plan.scales[0])


def _entries(starts: Iterable[Iterable[Key]]) -> list[Key]:
    return list({key: None for each in starts for key in each})
