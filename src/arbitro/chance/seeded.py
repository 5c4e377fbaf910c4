"""Makes the choices of a seeded ruling: each player takes the best option."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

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
        self.plan: tuple[Packing, _Worths] | None = None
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
        try:
            # A later choice is less work than the first, so each has a budget of its own.
            with aside_from_budget():
                if self.lap and not table.place:
                    return self._by_plan(self.lap, table, choice)
                so_far = self.tray.plus(_since(table.rolled, self.rolled), _since(table.decided, self.decided))
                return self.adviser.weigh(so_far, choice)[0]
        except TooMuchWork:
            raise TooMuchWork("effort", Text("chance.too_much_to_choose")) from None

    def _by_plan(self, lap: _Lap, table: Playing, choice: Choice[Any]) -> Any:
        """With no given dice still to come, the rest of a sequence is valued once, and serves for every choice."""
        stage, explorer = self.stages[lap.stage], self.explorer
        packing, seen = self.plan = self.plan or self._plan(lap)
        after = seen[len(self.stages) - 1 - lap.stage, lap.left]
        so_far = Tray(_since(table.dice, lap.dice), _since(table.choices, lap.choices))

        def worth(option: Any) -> Fraction:
            explorer.change_tray(so_far.plus({}, {choice.name: [option]}), lap.tokens)
            move = explorer.explore(stage.rule, (lap.state,), explorer.start)
            return Fraction(move.worth(after, packing.prefer), move.total)

        return (max if choice.by == self.aim.player else min)(choice.options, key=worth)

    def _plan(self, lap: _Lap) -> tuple[Packing, _Worths]:
        stage, *later = self.stages[lap.stage :]
        chain = self.explorer.chain(lap.state, (stage._replace(times=lap.left + 1), *later), trail((), lap.tokens))
        packing = Packing(chain, lambda _: (), self.aim)
        hold(sum(map(len, chain.layers)), packing.bits)
        seen: _Worths = {}
        chain.worth(packing.values, packing.prefer, lambda later, left, after, _: seen.setdefault((later, left), after))
        return packing, seen


def _lengths(lists: Mapping[str, Sequence[Any]]) -> dict[str, int]:
    return {name: len(each) for name, each in lists.items()}


def _since(lists: Mapping[str, Sequence[Any]], lengths: Mapping[str, int]) -> dict[str, Sequence[Any]]:
    return {name: each[lengths.get(name, 0) :] for name, each in lists.items()}
