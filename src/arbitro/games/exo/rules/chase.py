"""A chase, as a game between two pilots in which the runner wins by escaping.

Each turn one pilot declares, the other answers, they roll for position, and the winner spends the levels. The runner
may then dive for a planet that it has reached, unless it took a stance.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from arbitro.chance import Choice, Roll, Table, onward
from arbitro.chance.odds.rounds import Extent, NextRound, Onward, chances_within
from arbitro.core import Text
from arbitro.games.exo.rules import checks, flying, order
from arbitro.games.exo.rules.checks import Check, Modifier
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.fields import NAME, Gd, Manoeuvre, Points, SkillLevel, keyed
from arbitro.games.exo.state.people import Coordination
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import BEST_ADVANTAGE, DISTANCES, named
from arbitro.inputs import Flag, Form, whole

USUAL_TURNS = 5
RUNNER, CHASER = 0, 1
_SIDES = ("runner", "chaser")
_IN_CONTACT = len(DISTANCES) - 1
_WHETHER_TO_DIVE = Choice("dive", "runner", "EX-7", flying.DIVE.why, dict.fromkeys((False, True), flying.DIVE.why))


class Flier(Form):
    """`stopped` is the turns for which the ship cannot roll, and `progress` its levels towards each way out."""

    skill: SkillLevel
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

    @property
    def text(self) -> Text:
        return self.stance.text if self.rolls else Text("exo.stance.hold")


_HOLD = Tactic(rolls=False)


class Spot(NamedTuple):
    """The distance; and for each side, the levels `to_go` for its ways out and the turns that it is still stopped."""

    distance: str
    to_go: tuple[tuple[int, ...], ...]
    stopped: tuple[int, ...]


class Chase:
    """Each side has a flier, the conditions that it is in, and those of them that are `ways` worth its levels."""

    def __init__(
        self, tables: Tables, fliers: Sequence[Flier], conditions: Sequence[Sequence[Condition]], first: int
    ) -> None:
        self.tables, self.fliers, self.conditions, self.first = tables, fliers, conditions, first
        self.ways = (
            [each for each in conditions[RUNNER] if _eases(each) or _is_haven(each, fliers[CHASER])],
            [each for each in conditions[CHASER] if _eases(each) and not each.escape],
        )
        self.to_go = tuple(
            tuple(way.levels_to_go(flier.progress) for way in ways)
            for flier, ways in zip(fliers, self.ways, strict=True)
        )
        self.has_planet = any(way.atmosphere for way in self.ways[RUNNER])
        # The most levels that each could have a use for.
        self.reach = _IN_CONTACT + sum(self.to_go[RUNNER]), _IN_CONTACT - 1 + sum(self.to_go[CHASER])

    @classmethod
    def between(cls, draft: Draft, *ships: Ship) -> Self:
        """That of an encounter's runner and chaser."""
        speeds = [order.speed(draft, pilot) if (pilot := draft.at_post(ship, "pilot")) else () for ship in ships]
        fliers, conditions = [_flier(draft, ship) for ship in ships], [*map(draft.conditions, ships)]
        return cls(draft.tables, fliers, conditions, first=speeds.index(min(speeds)))

    def start(self, distance: str) -> Spot:
        return Spot(distance, self.to_go, tuple(flier.stopped for flier in self.fliers))

    def chances(self, table: Table, turns: int, starts: Sequence[Onward]) -> list[list[Fraction]]:
        """The chance of escape from each start: within one turn, within two, and so on."""
        extent = Extent(
            states=_IN_CONTACT * prod(levels + 1 for side in self.to_go for levels in side),
            declarations=len(self.tactics(RUNNER)) * len(self.tactics(CHASER)),
            ways=checks.SIDES ** (checks.DICE * (2 + self.has_planet)),
            unusual=max(flier.stopped for flier in self.fliers),
        )
        return chances_within(table, turns, starts, "runner", extent)

    def tactics(self, side: int, stopped: int = 0) -> list[Tactic]:
        if stopped or not self.fliers[side].rolls:
            return [_HOLD]
        # Past the GD that turn one grade into every level of use, more of them only make the check harder.
        offensive = [Tactic(flying.Stance(offensive=gd)) for gd in range(1, (self.reach[side] - 1).bit_length() + 1)]
        return [Tactic(), *offensive, Tactic(flying.Stance(defensive=True)), _HOLD]

    # A turn, in order.

    def turn(self, table: Table, spot: Spot) -> Onward:
        return onward(self._answer, spot, self._declare(table, spot, self.first))

    def _answer(self, table: Table, spot: Spot, first: Tactic) -> Onward:
        second = self._declare(table, spot, 1 - self.first)
        return onward(self.declared, spot, (first, second) if self.first == RUNNER else (second, first))

    def declared(self, table: Table, spot: Spot, tactics: tuple[Tactic, Tactic]) -> Onward:
        ours = tactics[RUNNER]
        # Diving after a position check is a second action.
        actions = 1 + ours.rolls if self.may_dive(spot) and not ours.stance.taken else 0
        limits = [table.work_out(self._position_limit, table, side, spot.to_go[side], tactics[side]) for side in (0, 1)]
        return onward(self._roll, spot, actions, tuple(limits), tactics)

    def _roll(
        self, table: Table, spot: Spot, actions: int, limits: tuple[int | None, ...], tactics: tuple[Tactic, Tactic]
    ) -> Onward:
        return onward(self.spend, spot, actions, table.call(self._levels_won, limits, tactics))

    def spend(self, table: Table, spot: Spot, actions: int, levels: int) -> Onward:
        """The chaser's `levels` are negative. `actions` is the runner's if it dives, or 0 if it may not."""
        if table.work_out(self._has_escaped, spot):
            return True
        if levels:
            side, one = (RUNNER, 1) if levels > 0 else (CHASER, -1)
            after = table.choose(table.work_out(self._shifts, spot, side))
            return onward(self.spend, after, actions, 0 if after == spot else levels - one)
        reached = (way.atmosphere and not left for way, left in zip(self.ways[RUNNER], spot.to_go[RUNNER], strict=True))
        if actions and any(reached) and table.choose(_WHETHER_TO_DIVE):
            return onward(self._dive, spot, actions)
        return self._end_turn(spot)

    def _dive(self, table: Table, spot: Spot, actions: int) -> Onward:
        combined = flying.combined_actions(table, self.tables, self.fliers[RUNNER].coordination, actions)
        if table.call(_passes, self._limit(table, RUNNER, spot.to_go[RUNNER], flying.DIVE, combined)):
            return True
        return self._end_turn(spot._replace(distance=flying.after_failed_dive(spot.distance)))

    def _end_turn(self, spot: Spot) -> Onward:
        return NextRound(onward(self.turn, spot._replace(stopped=tuple(max(0, each - 1) for each in spot.stopped))))

    # Its parts.

    def _declare(self, table: Table, spot: Spot, side: int) -> Tactic:
        return table.choose(table.work_out(self._declarations, side, spot.stopped[side]))

    def _declarations(self, side: int, stopped: int) -> Choice[Tactic]:
        options = {tactic: tactic.text for tactic in self.tactics(side, stopped)}
        return Choice("stance", _SIDES[side], "EX-12", named(_SIDES[side]), options)

    def _position_limit(self, table: Table, side: int, to_go: tuple[int, ...], tactic: Tactic) -> int | None:
        modifiers = flying.position_modifiers(
            self.fliers[side].manoeuvre, self.fliers[1 - side].manoeuvre, tactic.stance
        )
        return self._limit(table, side, to_go, *modifiers) if tactic.rolls else None

    def _limit(self, table: Table, side: int, to_go: tuple[int, ...], *modifiers: Modifier) -> int:
        flier = self.fliers[side]
        left = [way.name for way, levels in zip(self.ways[side], to_go, strict=True) if way.is_left(levels)]
        scene = sum(each.modifiers.get("pilot", 0) for each in self.conditions[side] if each.name not in left)
        given = Modifier("EX-7", named("scene"), scene), Modifier("EX-1", named("gm"), flier.gd, flier.modifier)
        return checks.prepare(table, self.tables, "check", "", "", flier.skill, (*modifiers, *given)).limit

    def _levels_won(self, table: Table, limits: tuple[int | None, ...], tactics: tuple[Tactic, Tactic]) -> int:
        contest = table.roll(checks.opposed(*[None if limit is None else _check(limit) for limit in limits]))
        levels = flying.levels_won(contest, tactics[RUNNER].stance, tactics[CHASER].stance)
        return self.of_use(levels if contest.winner == "a" else -levels)

    def of_use(self, levels: int) -> int:
        return max(-self.reach[CHASER], min(levels, self.reach[RUNNER]))

    def _shifts(self, spot: Spot, side: int) -> Choice[Spot]:
        # The situation does nothing for an escape, so it is taken to be at its best already.
        shifts = flying.shifts(flying.Footing(spot.distance, BEST_ADVANTAGE, spot.to_go[side]), self.ways[side])
        options = {
            Spot(distance, (*spot.to_go[:side], to_go, *spot.to_go[side + 1 :]), spot.stopped): named(distance)
            for distance, _, to_go in shifts.values()
        }
        return Choice("shift", _SIDES[side], "EX-11", named(_SIDES[side]), options)

    def may_dive(self, spot: Spot) -> bool:
        return self.has_planet and self.fliers[RUNNER].rolls and not spot.stopped[RUNNER]

    def _has_escaped(self, spot: Spot) -> bool:
        ways = zip(self.ways[RUNNER], spot.to_go[RUNNER], strict=True)
        return spot.distance == "very_long" or any(way.escape and way.is_left(levels) for way, levels in ways)


def _check(limit: int) -> Check:
    return Check(Roll("check", "", "EX-1", named("check"), checks.SIDES), "", limit)


def _passes(table: Table, limit: int) -> bool:
    return table.roll(_check(limit).throw).success


def _eases(condition: Condition) -> bool:
    """Whether levels can get a ship out of a penalty to Pilot."""
    return condition.levels > 0 and not condition.atmosphere and condition.modifiers.get("pilot", 0) > 0


def _is_haven(condition: Condition, chaser: Flier) -> bool:
    return condition.shakes_off(chaser.atmospheric) and (condition.atmosphere or condition.levels > 0)


def _flier(draft: Draft, ship: Ship) -> Flier:
    pilot = draft.at_post(ship, "pilot")
    skill = draft.skill(pilot, "pilot") if pilot else None
    return Flier(
        skill=skill[1] if skill else 0,
        manoeuvre=min(100, draft.manoeuvre(ship)),
        modifier=draft.air(ship),
        rolls=skill is not None and not draft.grounded(ship.model_copy(update={"stopped_until": 0})),
        stopped=max(0, ship.stopped_until - draft.turn + 1),
        coordination=pilot.coordination if pilot else 0,
        atmospheric=ship.atmospheric,
        progress=ship.progress,
    )
