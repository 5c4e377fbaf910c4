"""A chase as a game between two pilots, solved exactly from its last turn back.

Each turn one pilot declares, the other answers, they roll for position, and the winner spends the levels. The runner
may then dive for a planet that it has reached, unless it took a stance. Chances are integers over `scale ** turns`.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from arbitro.chance.budget import Budget
from arbitro.chance.table import Table
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.checks import WAYS_TO_ROLL, Modifier, contest_chances, prepare, success_chance
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.fields import NAME, Gd, Level, Manoeuvre, Points, keyed
from arbitro.games.exo.state.people import Coordination
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import DISTANCES, named
from arbitro.inputs.fields import Flag, whole
from arbitro.inputs.forms import Form

_GONE = len(DISTANCES) - 1

N = TypeVar("N", int, Fraction)


class Flier(Form):
    """`stopped` is the turns for which the ship cannot roll, and `progress` its levels towards each way out."""

    skill: Level
    manoeuvre: Manoeuvre = 1
    gd: Gd = 0
    modifier: Points = 0
    rolls: Flag = True
    stopped: Annotated[int, whole(0, 1_000_000)] = 0
    coordination: Coordination = 0
    atmospheric: Flag = False
    progress: Annotated[Mapping[str, int], keyed(NAME, whole(0, 50))] = Field(default_factory=dict)


class Tactic(NamedTuple):
    """What a pilot declares for a turn."""

    stance: flying.Stance = flying.NO_STANCE
    rolls: bool = True


HOLD = Tactic(rolls=False)


class Spot(NamedTuple):
    """The distance, and how many levels each ship still needs for each of its ways out."""

    distance: int
    runner: tuple[int, ...]
    chaser: tuple[int, ...]


class Party(NamedTuple):
    """A pilot, the conditions that it is in, and those of them that are worth leaving."""

    flier: Flier
    conditions: Sequence[Condition]
    ways: Sequence[Condition]

    @property
    def needs(self) -> tuple[int, ...]:
        return tuple(max(0, way.levels - self.flier.progress.get(way.name, 0)) for way in self.ways)


class Chase:
    def __init__(
        self,
        table: Table,
        tables: Tables,
        fliers: tuple[Flier, Flier],
        conditions: tuple[Sequence[Condition], Sequence[Condition]],
        runner_first: bool,
    ) -> None:
        self.table, self.tables, self.runner_first = table, tables, runner_first
        ours = [each for each in conditions[0] if _eases(each) or self._haven(each, fliers[1])]
        self.runner = Party(fliers[0], conditions[0], ours)
        self.chaser = Party(
            fliers[1], conditions[1], [each for each in conditions[1] if _eases(each) and not each.escape]
        )
        self.has_planet = any(way.atmosphere for way in ours)
        self.scale: int = WAYS_TO_ROLL ** (3 if self.has_planet else 2)
        self.layer, self.contest, self.limit = cache(self._layer), cache(self._contest), cache(self._limit)

    @staticmethod
    def _haven(condition: Condition, chaser: Flier) -> bool:
        if condition.atmosphere:
            return condition.escape or not chaser.atmospheric
        return condition.escape and condition.levels > 0

    def start(self, distance: str) -> Spot:
        return Spot(DISTANCES.index(distance), self.runner.needs, self.chaser.needs)

    def charge(self, budget: Budget, turns: int) -> None:
        """Raises TooMuchWork, before any is done, if the chase is past the budget."""
        spots = _GONE * prod(need + 1 for party in (self.runner, self.chaser) for need in party.needs)
        layers = turns * (1 + min(turns, max(self.runner.flier.stopped, self.chaser.flier.stopped)))
        tactics = len(self.tactics(self.runner, 0)) * len(self.tactics(self.chaser, 0))
        # A layer costs some 20 operations for each case, and working out its contest as much as 15 layers.
        budget.compute((layers + 15) * spots * tactics * 20, turns * self.scale.bit_length())

    def _reach(self, party: Party) -> int:
        """The most levels that a pilot could have a use for."""
        return _GONE - (party is self.chaser) + sum(party.needs)

    def _of_use(self, levels: int) -> int:
        return max(-self._reach(self.chaser), min(levels, self._reach(self.runner)))

    def tactics(self, party: Party, stopped: int) -> list[Tactic]:
        if stopped or not party.flier.rolls:
            return [HOLD]
        # Past the GD that turn one grade into every level of use, more of them only make the check harder.
        offensive = [Tactic(flying.Stance(offensive=gd)) for gd in range(1, (self._reach(party) - 1).bit_length() + 1)]
        return [Tactic(), *offensive, Tactic(flying.Stance(defensive=True)), HOLD]

    def _limit(self, runs: bool, needs: tuple[int, ...], *modifiers: Modifier) -> int:
        party = self.runner if runs else self.chaser
        left = [way.name for way, need in zip(party.ways, needs, strict=True) if not need and not way.atmosphere]
        scene = sum(each.modifiers.get("pilot", 0) for each in party.conditions if each.name not in left)
        given = [
            Modifier("EX-7", named("scene"), scene),
            Modifier("EX-1", named("gm"), party.flier.gd, party.flier.modifier),
        ]
        limit = prepare(self.table, self.tables, "check", "", "", party.flier.skill, (*modifiers, *given)).limit
        # Only the grades win levels, and they are the same for any limit that three dice cannot reach.
        return max(2, min(30, limit))

    def _contest(self, ours: tuple[int, ...], theirs: tuple[int, ...], a: Tactic, b: Tactic) -> list[tuple[int, int]]:
        """The levels won, the chaser's as negative, and in how many ways out of two rolls'."""
        speeds = self.runner.flier.manoeuvre, self.chaser.flier.manoeuvre
        limit_a = self.limit(True, ours, *flying.position_modifiers(*speeds, a.stance)) if a.rolls else None
        limit_b = (
            self.limit(False, theirs, *flying.position_modifiers(speeds[1], speeds[0], b.stance)) if b.rolls else None
        )
        ways: dict[int, int] = {}
        for contest, chance in contest_chances(limit_a, limit_b).items():
            won = flying.levels_won(contest, a.stance, b.stance)
            levels = self._of_use(won if contest.winner == "a" else -won)
            ways[levels] = ways.get(levels, 0) + chance.numerator * WAYS_TO_ROLL**2 // chance.denominator
        return list(ways.items())

    def _layer(self, turns: int, stopped: tuple[int, int]) -> dict[Spot, int]:
        """The chance of escape from every spot, with so many turns to go."""
        ours, theirs = (product(*(range(need + 1) for need in party.needs)) for party in (self.runner, self.chaser))
        spots = [Spot(*each) for each in product(range(_GONE), ours, theirs)]
        if not turns:
            return dict.fromkeys(spots, 0)
        turn = _Turn(self, turns, stopped)
        return {spot: self.settle(turn.payoffs(spot))[0] for spot in spots}

    def settle(self, payoffs: Sequence[Sequence[N]]) -> tuple[N, int, int]:
        """The value of a turn, and the runner's and the chaser's tactic. The second to declare knows the first's."""
        if self.runner_first:
            row = max(payoffs, key=min)
            return min(row), payoffs.index(row), row.index(min(row))
        columns = list(zip(*payoffs, strict=True))
        column = min(columns, key=max)
        return max(column), column.index(max(column)), columns.index(column)

    def payoffs(self, spot: Spot, turns: int) -> list[list[Fraction]]:
        """The chance of escape after each pair of tactics in the first turn."""
        turn = _Turn(self, turns, (self.runner.flier.stopped, self.chaser.flier.stopped))
        return [[Fraction(value, self.scale**turns) for value in row] for row in turn.payoffs(spot)]

    def spending(self, spot: Spot, turns: int, levels: int, actions: int) -> Fraction:
        """The chance of escape once the first turn is rolled and has left these levels, the chaser's as negative."""
        turn = _Turn(self, turns, (self.runner.flier.stopped, self.chaser.flier.stopped))
        return Fraction(turn.spend(spot, actions * turn.may_dive, self._of_use(levels)), turn.sure * turn.dive_scale)


def _eases(condition: Condition) -> bool:
    """Whether levels can get a ship out of a penalty to Pilot."""
    return condition.levels > 0 and not condition.atmosphere and condition.modifiers.get("pilot", 0) > 0


class _Turn:
    """One turn of a chase, given the chances in the next."""

    def __init__(self, chase: Chase, turns: int, stopped: tuple[int, int]) -> None:
        self.chase = chase
        self.may_dive = chase.has_planet and chase.runner.flier.rolls and not stopped[0]
        self.tactics = chase.tactics(chase.runner, stopped[0]), chase.tactics(chase.chaser, stopped[1])
        self.next = chase.layer(
            turns - 1, (min(turns - 1, max(0, stopped[0] - 1)), min(turns - 1, max(0, stopped[1] - 1)))
        )
        self.sure: int = chase.scale ** (turns - 1)
        self.dive_scale: int = chase.scale // WAYS_TO_ROLL**2
        self.spend = cache(self._spend)

    def payoffs(self, spot: Spot) -> list[list[int]]:
        """The chance of escape after each tactic of the runner's, against each of the chaser's."""
        rows = []
        for ours in self.tactics[0]:
            # Diving after a position check is a second action.
            actions = 1 + ours.rolls if self.may_dive and not ours.stance.taken else 0
            worth = cache(partial(self.spend, spot, actions))
            contests = (self.chase.contest(spot.runner, spot.chaser, ours, theirs) for theirs in self.tactics[1])
            rows.append([sum([ways * worth(levels) for levels, ways in contest]) for contest in contests])
        return rows

    def _spend(self, spot: Spot, actions: int, levels: int) -> int:
        """The chance of escape once the levels are best spent. `actions` counts a dive, and is 0 if none is allowed."""
        ways = self.chase.runner.ways
        slipped = any(
            way.escape and not way.atmosphere and not need for way, need in zip(ways, spot.runner, strict=True)
        )
        if spot.distance == _GONE or slipped:
            return self.sure * self.dive_scale
        if levels > 0:
            moves = [
                spot._replace(distance=spot.distance + 1),
                *(spot._replace(runner=each) for each in _nearer(spot.runner)),
            ]
            return max(self.spend(move, actions, levels - 1) for move in moves)
        if levels < 0:
            moves = [_closer(spot), *(spot._replace(chaser=each) for each in _nearer(spot.chaser))]
            return min(self.spend(move, actions, levels + 1) for move in moves)
        waits = self.next[spot] * self.dive_scale
        if actions and any(way.atmosphere and not need for way, need in zip(ways, spot.runner, strict=True)):
            return max(waits, self._dive(spot, actions))
        return waits

    def _dive(self, spot: Spot, actions: int) -> int:
        chase = self.chase
        gd_points = chase.tables.look_up(chase.table, "check", "gd_points")
        combined = flying.combined_actions(gd_points, chase.runner.flier.coordination, actions)
        ways = int(success_chance(chase.limit(True, spot.runner, flying.DIVE, combined)) * WAYS_TO_ROLL)
        return ways * self.sure + (WAYS_TO_ROLL - ways) * self.next[_closer(spot)]


def _closer(spot: Spot) -> Spot:
    return spot._replace(distance=max(0, spot.distance - 1))


def _nearer(needs: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [(*needs[:at], need - 1, *needs[at + 1 :]) for at, need in enumerate(needs) if need]
