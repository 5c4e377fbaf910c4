"""Follows the best play of a sequence of parts from its start, and tallies on the way what is only reported."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import repeat
from math import prod
from typing import Any, NamedTuple

from arbitro.chance.odds.apart import BITS, Plan, mask_of
from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.columns import best_of
from arbitro.chance.odds.sequences import Chain
from arbitro.chance.odds.trees import Key
from arbitro.chance.table import Gone, Local
from arbitro.chance.work import WORK, arithmetic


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
        self.explorer = Explorer(sharing=True, marking=True) if milestones else plan.explorer
        self.width = prod(plan.totals).bit_length()
        # Slot 0 is the weight itself. The others are the shares of it in which a part has some report so far, or a
        # milestone is yet to be passed. A part with nothing to report has whatever is left.
        self.slots: dict[tuple[int | str, Hashable], int] = {(each, None): n + 1 for n, each in enumerate(milestones)}
        # The weights of the parts that are forgotten, by how they ended.
        self.settled: dict[tuple[int, int], int] = defaultdict(int)
        self.ends: dict[int, Hashable] = {}

    def tallies(self) -> Tallies:
        plan, weight = self.plan, sum(1 << slot * self.width for slot in range(len(self.slots) + 1))
        weights = self._forget(
            0, {frozenset(): {plan.code(plan.first, plan.first): weight}}, {frozenset(): frozenset(plan.first)}
        )
        for turn, total in enumerate(plan.totals):
            self.settled = defaultdict(int, {key: each * total for key, each in self.settled.items()})
            following: dict[Gone, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for gone, states in weights.items():
                moved = self._turn(turn, gone, states)
                for after, kept in self._forget(
                    turn + 1, moved, dict.fromkeys(moved, plan.touched[turn, gone])
                ).items():
                    for code, each in kept.items():
                        following[after][code] += each
            weights = following
        return self._added_up({gone: states[0] for gone, states in weights.items()})

    def _turn(self, turn: int, gone: Gone, states: Mapping[int, int]) -> dict[Gone, dict[int, int]]:
        plan, step = self.plan, self.plan.steps[turn][gone]
        own = (*step.local.parts, plan.tokens)
        keys, mask = {plan.code(parts, own): key for key, parts in step.entries.items()}, mask_of(own)
        met: dict[int, dict[Key, int]] = defaultdict(dict)
        for code, weight in states.items():
            met[code & ~mask][keys[code & mask]] = weight
        chain = self.explorer.chain_from({key: None for each in met.values() for key in each}, step.local.stages)
        endings, finer = plan.endings(step, gone, chain.outcomes), plan.totals[turn]
        reached: dict[Key, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for choices, alike in self._policies(chain, plan.after(turn, endings, list(met)), list(met)).items():
            leads = _leads(chain, choices, finer)
            for others in alike:
                for entry, weight in met[others].items():
                    for key, ways in leads(entry):
                        reached[key][others] += weight * ways
        moved: dict[Gone, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for key, weights in reached.items():
            code, report, into = (
                plan.code(endings[key].parts, own),
                self._reporter(step.local, key),
                moved[endings[key].gone],
            )
            WORK.spend(arithmetic(20 * len(weights), self.width * len(self.slots)))
            for others, weight in weights.items():
                into[others + code] += report(weight)
        return moved

    def _policies(
        self, chain: Chain, after: Mapping[Key, Any], others: Sequence[int]
    ) -> dict[tuple[int, ...], list[int]]:
        """The ways in which the other parts stand, grouped by the options that the players then take."""
        taken: list[list[int]] = []

        def prefer(player: str, options: Sequence[Any]) -> Any:
            return best_of(options, highest=player == self.plan.aim.player, taken=taken)

        chain.entering(after, prefer)
        alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for choices, each in zip(zip(*taken, strict=True) if taken else repeat(()), others, strict=False):
            alike[choices].append(each)
        WORK.spend(chain.size * (len(alike) / 2 + arithmetic(len(others), self.plan.bits) / 8))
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

    def _forget(
        self, turn: int, weights: Mapping[Gone, Mapping[int, int]], known: Mapping[Gone, frozenset[int]]
    ) -> dict[Gone, dict[int, int]]:
        """Settles the parts that no turn from this one on can touch."""
        left: dict[Gone, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for gone, states in weights.items():
            kept = self.plan.touched[turn, gone]
            mask, settled, into = mask_of(kept), known[gone] - kept - {self.plan.tokens}, left[gone]
            for code, weight in states.items():
                into[code & mask] += weight
                for at in settled:
                    self.settled[at, code >> at * BITS & (1 << BITS) - 1] += weight
        return left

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


def _leads(chain: Chain, choices: Iterable[int], total: int) -> Callable[[Key], list[tuple[Key, int]]]:
    """Where each entry leads when these options are taken, with weights over `total`."""
    width, taken = chain.total.bit_length(), iter(choices)
    outcomes = list(chain.outcomes)
    packed = chain.entering(
        {key: 1 << at * width for at, key in enumerate(outcomes)}, lambda _, each: each[next(taken)]
    )

    @cache
    def leads(entry: Key) -> list[tuple[Key, int]]:
        weights = [(key, packed[entry] >> at * width & (1 << width) - 1) for at, key in enumerate(outcomes)]
        return [(key, weight * total // chain.total) for key, weight in weights if weight]

    return leads
