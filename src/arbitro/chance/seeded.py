"""Makes the choices of a seeded ruling: each player takes the best option."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from arbitro.chance.branching import Explorer
from arbitro.chance.budget import Budget
from arbitro.chance.forecasts import Adviser, Procedure
from arbitro.chance.odds import Aim, Packing
from arbitro.chance.playing import Playing
from arbitro.chance.sequences import Chain, Seen
from arbitro.chance.table import AnyStage, Choice, Ruling, Sequenced
from arbitro.chance.tray import EMPTY, Tray

# A seeded ruling weighs every choice on its way. If one budget did for the first, the rest get this many.
_LATER_CHOICES = 4


class _Lap(NamedTuple):
    """One repeat of a stage as it began: the stages from it on, the repeats after it, and how much had been used."""

    stages: tuple[AnyStage, ...]
    left: int
    state: Any
    dice: Mapping[str, int]
    choices: Mapping[str, int]


class Player:
    """Play `rule` on a table that decides with `decide`."""

    def __init__(self, procedure: Procedure[Any], aim: Aim[Any], effort: int) -> None:
        weighed = procedure.lighter or procedure
        self.aim, self.effort, self.foresee = aim, effort, weighed.foresee
        self.explorer = Explorer(EMPTY, Budget(effort, self.foresee), sharing=True)
        self.adviser = Adviser(replace(weighed, result=lambda _: {}), aim, self.explorer)
        self.rule: Ruling[Any] = procedure.rule
        self.lap: _Lap | None = None
        self.plan: tuple[Packing, Seen] | None = None
        if isinstance(procedure.rule, Sequenced):
            stages = procedure.rule.stages
            watched = [stage._replace(rule=partial(self._begin, stages[at:])) for at, stage in enumerate(stages)]
            self.rule = Sequenced(procedure.rule.start, tuple(watched))

    def _begin(self, stages: tuple[AnyStage, ...], table: Playing, state: Any) -> Any:
        self.lap = _Lap(stages, table.lap[1] - table.lap[0], state, _lengths(table.dice), _lengths(table.choices))
        return stages[0].rule(table, state)

    def decide(self, table: Playing, choice: Choice[Any]) -> Any:
        if self.lap and not table.place:
            best = self._by_plan(self.lap, table, choice)
        else:
            best, _ = self.adviser.weigh(table.tray.plus(table.rolled, table.decided), choice)
        if not table.decided:
            self.explorer.budget = Budget(self.effort * _LATER_CHOICES, self.foresee)
        return best

    def _by_plan(self, lap: _Lap, table: Playing, choice: Choice[Any]) -> Any:
        """With no given dice still to come, the rest of a sequence is valued once, and serves for every choice."""
        stage, explorer = lap.stages[0], self.explorer
        packing, seen = self.plan = self.plan or self._plan(lap)
        so_far = Tray(_since(table.dice, lap.dice), _since(table.choices, lap.choices))

        def worth(option: Any) -> Fraction:
            explorer.change_tray(so_far.plus({}, {choice.name: [option]}))
            move = explorer.explore(stage.rule, (lap.state,), explorer.start)
            return Fraction(move.worth(seen[len(lap.stages) - 1, lap.left], packing.prefer), move.total)

        return (max if choice.by == self.aim.player else min)(choice.options, key=worth)

    def _plan(self, lap: _Lap) -> tuple[Packing, Seen]:
        stage, *later = lap.stages
        [(chain, _)] = self.explorer.sequence(lap.state, (stage._replace(times=lap.left + 1), *later), None).subtrees
        assert isinstance(chain, Chain)
        packing = Packing(chain, lambda _: (), self.aim, self.explorer.budget)
        seen: Seen = {}
        chain.worth(packing.values, packing.prefer, seen)
        return packing, seen


def _lengths(lists: Mapping[str, Sequence[Any]]) -> dict[str, int]:
    return {name: len(each) for name, each in lists.items()}


def _since(lists: Mapping[str, Sequence[Any]], lengths: Mapping[str, int]) -> dict[str, Sequence[Any]]:
    return {name: each[lengths.get(name, 0) :] for name, each in lists.items()}
