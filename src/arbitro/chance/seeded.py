"""Makes the choices of a seeded ruling: each player takes the best option."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from arbitro.chance.odds.apart import Plan
from arbitro.chance.odds.branching import Explorer, trail
from arbitro.chance.odds.forecasts import Adviser
from arbitro.chance.odds.sums import Packing
from arbitro.chance.odds.trees import Key
from arbitro.chance.playing import Playing
from arbitro.chance.table import Aim, AnyStage, Choice, Procedure, Ruling, Sequenced
from arbitro.chance.tray import Tray
from arbitro.chance.work import hold
from arbitro.core import Text, TooMuchWork
from arbitro.core.budget import aside_from_budget

# For each number of stages and of repeats still to go: what each state is worth.
_Worths = dict[tuple[int, int], Mapping[Key, int]]


class _Lap(NamedTuple):
    """One repeat of a stage as it began: the stage's place, the repeats after it, and how much had been used."""

    stage: int
    left: int
    state: Any
    dice: Mapping[str, int]
    choices: Mapping[str, int]
    tokens: frozenset[Hashable]


class Player:
    """Play `rule` on the table, and let it decide with `decide`."""

    def __init__(self, procedure: Procedure[Any], aim: Aim[Any], table: Playing) -> None:
        weighed = procedure.lighter or procedure
        self.aim, self.explorer = aim, Explorer(sharing=True)
        self.adviser = Adviser(replace(weighed, result=lambda _: {}), aim, self.explorer)
        self.tray = table.tray.after(table.place)
        self.rolled, self.decided = _lengths(table.rolled), _lengths(table.decided)
        self.rule: Ruling[Any] = procedure.rule
        self.lap: _Lap | None = None
        self.apart = procedure.apart
        self.plan: Plan | None = None
        # What states are worth as far as the end of some stage.
        self.ahead: tuple[int, _Worths] | None = None
        self.gave_up = False
        self.stages: tuple[AnyStage, ...] = ()
        # A plan is made of the rule that is played, so it must be the one that is weighed.
        if isinstance(procedure.rule, Sequenced) and weighed is procedure:
            self.stages = procedure.rule.stages
            watched = [stage._replace(rule=partial(self._begin, at)) for at, stage in enumerate(self.stages)]
            self.rule = Sequenced(procedure.rule.start, tuple(watched))

    def _begin(self, at: int, table: Playing, state: Any) -> Any:
        left = table.lap[1] - table.lap[0]
        self.lap = _Lap(at, left, state, _lengths(table.dice), _lengths(table.choices), table.tokens)
        return self.stages[at].rule(table, state)

    def decide(self, table: Playing, choice: Choice[Any]) -> Any:
        """A roll is never refused: once the best option is too costly to find, each offer is simply taken."""
        if not self.gave_up:
            with suppress(TooMuchWork), aside_from_budget():
                if self.lap and not table.place:
                    return self._by_plan(self.lap, table, choice)
                so_far = self.tray.plus(_since(table.rolled, self.rolled), _since(table.decided, self.decided))
                return self.adviser.weigh(so_far, choice)[0]
            self.gave_up = True
            table.say(choice.rule, Text("chance.plain_choices"))
        return list(choice.options)[-1]

    def _by_plan(self, lap: _Lap, table: Playing, choice: Choice[Any]) -> Any:
        """With no given dice still to come, the rest of a sequence is valued once, and serves for every choice."""
        stage, explorer = self.stages[lap.stage], self.explorer
        if not self.ahead or lap.stage >= self.ahead[0]:
            self.ahead = self._look_ahead(lap)
        end, seen = self.ahead
        after = seen[end - 1 - lap.stage, lap.left]
        so_far = Tray(_since(table.dice, lap.dice), _since(table.choices, lap.choices))

        def worth(option: Any) -> Fraction:
            explorer.change_tray(so_far.plus({}, {choice.name: [option]}), lap.tokens)
            move = explorer.explore(stage.rule, (lap.state,), explorer.start)
            return Fraction(move.worth(after, self._prefer), move.total)

        return (max if choice.by == self.aim.player else min)(choice.options, key=worth)

    def _look_ahead(self, lap: _Lap) -> tuple[int, _Worths]:
        """To the end of the sequence or, if it can be seen apart, of the turn."""
        ends = list(map(self.apart.ends, range(self.apart.turns))) if self.apart else [len(self.stages)]
        turn, end = next((turn, end) for turn, end in enumerate(ends) if end > lap.stage)
        stage, *later = self.stages[lap.stage : end]
        chain = self.explorer.chain(lap.state, (stage._replace(times=lap.left + 1), *later), trail((), lap.tokens))
        if self.apart:
            plan = self.plan = self.plan or Plan(self.apart, self.aim)
            values, bits = {key: plan.worth(turn + 1, key) for key in chain.outcomes}, plan.bits
        else:
            packing = Packing(chain, lambda _: (), self.aim)
            values, bits = packing.values, packing.bits
        hold(sum(map(len, chain.layers)), bits)
        seen: _Worths = {}
        chain.worth(values, self._prefer, lambda later, left, after, _: seen.setdefault((later, left), after))
        return end, seen

    def _prefer(self, player: str, options: Sequence[int]) -> int:
        return max(options) if player == self.aim.player else min(options)


def _lengths(lists: Mapping[str, Sequence[Any]]) -> dict[str, int]:
    return {name: len(each) for name, each in lists.items()}


def _since(lists: Mapping[str, Sequence[Any]], lengths: Mapping[str, int]) -> dict[str, Sequence[Any]]:
    return {name: each[lengths.get(name, 0) :] for name, each in lists.items()}
