"""A chase, as a game in which the runner wins by breaking contact with every chaser, and the chasers fly as one.

Each turn the pilots declare, choose their rivals and roll for position, and each winner spends its levels. The runner
may then dive for a planet that it has reached, unless it took a stance.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, NamedTuple, Self, TypeVar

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

T = TypeVar("T", bound=Hashable)
_ToGo = tuple[int, ...]
_Stances = tuple[flying.Stance, flying.Stance]

USUAL_TURNS = 5
RUNNER, CHASER = 0, 1
_LOST = DISTANCES[-1]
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
    """For each ship: its distance from the runner, the levels `to_go` for its ways out, and its turns `stopped`.

    `entered` is the atmosphere that the runner is in, with chasers that could follow it there.
    """

    distances: tuple[str, ...]
    to_go: tuple[tuple[int, ...], ...]
    stopped: tuple[int, ...]
    entered: str | None = None

    @property
    def chasers(self) -> list[int]:
        """Those still in contact."""
        return [ship for ship, distance in enumerate(self.distances) if ship != RUNNER and distance != _LOST]

    def moved(self, chaser: int, distance: str) -> Self:
        spot = self._replace(distances=_with(self.distances, chaser, distance))
        return spot._replace(to_go=_with(self.to_go, chaser, ())) if distance == _LOST else spot


class Rest(NamedTuple):
    """What is left of a turn: the pilots who may yet choose a rival, fastest first, and what each has declared.

    The runner has rolled so many `checks`.
    """

    choosers: tuple[int, ...]
    tactics: tuple[Tactic, ...]
    checks: int = 0


class Chase:
    """Each ship has a flier, the conditions that it is in, and those of them that are `ways` worth its levels.

    The runner is the first ship, and `declaring` lists them all from the slowest pilot to the fastest.
    """

    def __init__(
        self,
        tables: Tables,
        fliers: Sequence[Flier],
        conditions: Sequence[Sequence[Condition]],
        declaring: Sequence[int],
    ) -> None:
        self.tables, self.fliers, self.conditions, self.declaring = tables, fliers, conditions, declaring
        self.ways = (
            [each for each in conditions[RUNNER] if _eases(each) or _is_haven(each, fliers[CHASER:])],
            *([each for each in theirs if _eases(each) and not each.escape] for theirs in conditions[CHASER:]),
        )
        self.to_go = tuple(
            tuple(way.levels_to_go(flier.progress) for way in ways)
            for flier, ways in zip(fliers, self.ways, strict=True)
        )
        self.has_planet = any(way.atmosphere for way in self.ways[RUNNER])

    @classmethod
    def between(cls, draft: Draft, *ships: Ship) -> Self:
        """That of an encounter's runner and its chasers."""
        speeds = [order.speed(draft, pilot) if (pilot := draft.at_post(ship, "pilot")) else () for ship in ships]
        fliers, conditions = [_flier(draft, ship) for ship in ships], [*map(draft.conditions, ships)]
        return cls(draft.tables, fliers, conditions, sorted(range(len(ships)), key=speeds.__getitem__))

    def start(self, *distances: str) -> Spot:
        """With each chaser at its distance."""
        return Spot(("zero", *distances), self.to_go, tuple(flier.stopped for flier in self.fliers))

    @property
    def extent(self) -> Extent:
        chasers = range(CHASER, len(self.fliers))
        # A chaser is at some distance, where it has some tactics, or else it has lost contact.
        spots = [self.start(*[distance] * len(chasers)) for distance in DISTANCES[:_IN_CONTACT]]
        each = [sum(len(self.tactics(spot, ship)) for spot in spots) + 1 for ship in chasers]
        return Extent(
            states=prod(levels + 1 for ship in self.to_go for levels in ship),
            declarations=len(self.all_tactics(spots[0])) * prod(each),
            ways=checks.SIDES ** (checks.DICE * (2 * len(chasers) + self.has_planet)),
            unusual=max(flier.stopped for flier in self.fliers),
        )

    def chances(self, table: Table, turns: int, starts: Sequence[Onward]) -> list[list[Fraction]]:
        """The chance of escape from each start: within one turn, within two, and so on."""
        return chances_within(table, turns, starts, "runner", self.extent)

    def tactics(self, spot: Spot, ship: int) -> list[Tactic]:
        """Those worth weighing. A defensive stance only makes the check harder, since nobody shoots."""
        if spot.distances[ship] == _LOST or spot.stopped[ship] or not self.fliers[ship].rolls:
            return [_HOLD]
        return [Tactic(), *_offensives(self._reach(spot, ship)), _HOLD]

    def all_tactics(self, spot: Spot) -> list[Tactic]:
        """Those that the runner is told about."""
        if self.tactics(spot, RUNNER) == [_HOLD]:
            return [_HOLD]
        offensives = _offensives(_IN_CONTACT + sum(spot.to_go[RUNNER]))
        return [Tactic(), *offensives, Tactic(flying.Stance(defensive=True)), _HOLD]

    # A turn, in order.

    def turn(self, table: Table, spot: Spot, so_far: tuple[Tactic, ...]) -> Onward:
        """The pilots declare, each knowing what the slower ones have."""
        if len(so_far) == len(self.declaring):
            return self.declared(spot, so_far)
        ship = self.declaring[len(so_far)]
        return onward(self.turn, spot, (*so_far, table.choose(table.work_out(self._declarations, spot, ship))))

    def declared(self, spot: Spot, in_order: Sequence[Tactic]) -> Onward:
        tactics = tuple(tactic for _, tactic in sorted(zip(self.declaring, in_order, strict=True)))
        return onward(
            self._pair, spot, Rest(tuple(ship for ship in self.declaring[::-1] if tactics[ship].rolls), tactics)
        )

    def _pair(self, table: Table, spot: Spot, rest: Rest) -> Onward:
        """The next pilot chooses a rival, and neither chooses again. A chaser may pass (EX-13)."""
        if not rest.choosers:
            # Diving after position checks is one more action, which a stance rules out.
            may_dive = self.may_dive(spot) and not rest.tactics[RUNNER].stance.taken
            return onward(self._whether_to_dive, spot, may_dive * (rest.checks + 1))
        ship = rest.choosers[0]
        rivals = (ship, None) if ship != RUNNER else tuple(spot.chasers)
        chaser = table.choose(table.work_out(_rivals, ship, rivals))
        if chaser is None:
            return onward(self._pair, spot, Rest(rest.choosers[1:], _with(rest.tactics, ship, _HOLD), rest.checks))
        ours, theirs = rest.tactics[RUNNER], rest.tactics[chaser]
        rolled = rest.checks + ours.rolls
        limits = (
            table.work_out(self._position_limit, table, RUNNER, chaser, spot.to_go[RUNNER], spot.entered, ours, rolled),
            table.work_out(self._position_limit, table, chaser, RUNNER, spot.to_go[chaser], None, theirs, 1),
        )
        choosers = tuple(each for each in rest.choosers if each not in (RUNNER, chaser))
        after = Rest(choosers, _with(rest.tactics, chaser, _HOLD), rolled)
        return onward(self._roll, spot, after, chaser, limits, (ours.stance, theirs.stance))

    def _roll(
        self, table: Table, spot: Spot, rest: Rest, chaser: int, limits: tuple[int | None, ...], stances: _Stances
    ) -> Onward:
        levels = table.call(_levels_won, limits, stances)
        reach = table.work_out(self._reach, spot, RUNNER if levels > 0 else chaser)
        return self._spending(spot, rest, chaser, max(-reach, min(levels, reach)))

    def _spending(self, spot: Spot, rest: Rest, chaser: int, levels: int) -> Onward:
        """The chaser's `levels` are negative."""
        if not levels:
            return onward(self._pair, spot, rest)
        return onward(self._spend, spot, rest, chaser, levels)

    def _spend(self, table: Table, spot: Spot, rest: Rest, chaser: int, levels: int) -> Onward:
        ship, one = (RUNNER, 1) if levels > 0 else (chaser, -1)
        after = table.choose(table.work_out(self._shifts, spot, ship, chaser))
        if table.work_out(self._has_escaped, after):
            return True
        return self._spending(
            after, rest, chaser, 0 if after == spot or after.distances[chaser] == _LOST else levels - one
        )

    def mid_turn(self, spot: Spot, levels: int, actions: int) -> Onward:
        """Against one chaser, with `levels` still to spend. The runner has `actions` if it may dive, or else 0."""
        ours = Tactic() if actions else Tactic(flying.Stance(defensive=True))
        return self._spending(spot, Rest((), (ours, _HOLD), max(0, actions - 1)), CHASER, levels)

    def _whether_to_dive(self, table: Table, spot: Spot, actions: int) -> Onward:
        reached = [
            way
            for way, to_go in zip(self.ways[RUNNER], spot.to_go[RUNNER], strict=True)
            if way.atmosphere and not to_go
        ]
        if actions and reached and table.choose(_WHETHER_TO_DIVE):
            return onward(self._dive, spot, actions, reached[0].name)
        return self._end_turn(spot)

    def _dive(self, table: Table, spot: Spot, actions: int, planet: str) -> Onward:
        combined = flying.combined_actions(table, self.tables, self.fliers[RUNNER].coordination, actions)
        passed = table.call(_passes, self._limit(table, RUNNER, spot.to_go[RUNNER], None, flying.DIVE, combined))
        for chaser in spot.chasers:
            if not passed:
                spot = spot.moved(chaser, flying.after_failed_dive(spot.distances[chaser]))
            elif self._shakes_off(planet, chaser):
                spot = spot.moved(chaser, _LOST)
        return not spot.chasers or self._end_turn(spot._replace(entered=planet if passed else None))

    def _end_turn(self, spot: Spot) -> Onward:
        return NextRound(onward(self.turn, spot._replace(stopped=tuple(max(0, each - 1) for each in spot.stopped)), ()))

    # Its parts.

    def _declarations(self, spot: Spot, ship: int) -> Choice[Tactic]:
        return _choice(ship, "stance", "EX-12", self.tactics(spot, ship))

    def _reach(self, spot: Spot, ship: int) -> int:
        """The most levels that a ship has a use for."""
        if ship != RUNNER:
            return DISTANCES.index(spot.distances[ship]) + sum(spot.to_go[ship])
        nearest = min(DISTANCES.index(spot.distances[chaser]) for chaser in spot.chasers)
        return _IN_CONTACT - nearest + sum(spot.to_go[RUNNER])

    def _position_limit(
        self, table: Table, ship: int, rival: int, to_go: _ToGo, entered: str | None, tactic: Tactic, actions: int
    ) -> int | None:
        if not tactic.rolls:
            return None
        flier = self.fliers[ship]
        modifiers = flying.position_modifiers(flier.manoeuvre, self.fliers[rival].manoeuvre, tactic.stance)
        if actions > 1:
            modifiers.append(flying.combined_actions(table, self.tables, flier.coordination, actions))
        return self._limit(table, ship, to_go, entered, *modifiers)

    def _limit(self, table: Table, ship: int, to_go: _ToGo, entered: str | None, *modifiers: Modifier) -> int:
        flier = self.fliers[ship]
        left = [entered, *(way.name for way, levels in zip(self.ways[ship], to_go, strict=True) if way.is_left(levels))]
        scene = sum(each.modifiers.get("pilot", 0) for each in self.conditions[ship] if each.name not in left)
        given = Modifier("EX-7", named("scene"), scene), Modifier("EX-1", named("gm"), flier.gd, flier.modifier)
        return checks.prepare(table, self.tables, "check", "", "", flier.skill, (*modifiers, *given)).limit

    def _shifts(self, spot: Spot, ship: int, chaser: int) -> Choice[Spot]:
        # The situation does nothing for an escape, so it is taken to be at its best already.
        shifts = flying.shifts(
            flying.Footing(spot.distances[chaser], BEST_ADVANTAGE, spot.to_go[ship]), self.ways[ship]
        )
        shifts.pop("closer" if ship == RUNNER else "farther", None)
        after = [
            spot._replace(to_go=_with(spot.to_go, ship, to_go)).moved(chaser, distance)
            for distance, _, to_go in shifts.values()
        ]
        return _choice(ship, "shift", "EX-11", after)

    def may_dive(self, spot: Spot) -> bool:
        return self.has_planet and self.fliers[RUNNER].rolls and not (spot.stopped[RUNNER] or spot.entered)

    def _shakes_off(self, planet: str, chaser: int) -> bool:
        return any(way.name == planet and way.shakes_off(self.fliers[chaser].atmospheric) for way in self.ways[RUNNER])

    def _has_escaped(self, spot: Spot) -> bool:
        ways = zip(self.ways[RUNNER], spot.to_go[RUNNER], strict=True)
        return not spot.chasers or any(way.escape and way.is_left(levels) for way, levels in ways)


def _with(each: tuple[T, ...], ship: int, value: T) -> tuple[T, ...]:
    return (*each[:ship], value, *each[ship + 1 :])


def _choice(ship: int, name: str, rule: str, options: Iterable[T]) -> Choice[T]:
    side = "runner" if ship == RUNNER else "chaser"
    return Choice(name, side, rule, named(side), dict.fromkeys(options, named(side)))


def _rivals(ship: int, chasers: tuple[int | None, ...]) -> Choice[int | None]:
    return _choice(ship, "rival", "EX-13", chasers)


def _offensives(levels: int) -> list[Tactic]:
    """Past the GD that turn one grade into every level of use, more of them only make the check harder."""
    return [Tactic(flying.Stance(offensive=gd)) for gd in range(1, max(0, levels - 1).bit_length() + 1)]


def _levels_won(table: Table, limits: tuple[int | None, ...], stances: _Stances) -> int:
    contest = table.roll(checks.opposed(*[None if limit is None else _check(limit) for limit in limits]))
    levels = flying.levels_won(contest, *stances)
    return levels if contest.winner == "a" else -levels


def _check(limit: int) -> Check:
    return Check(Roll("check", "", "EX-1", named("check"), checks.SIDES), "", limit)


def _passes(table: Table, limit: int) -> bool:
    return table.roll(_check(limit).throw).success


def _eases(condition: Condition) -> bool:
    """Whether levels can get a ship out of a penalty to Pilot."""
    return condition.levels > 0 and not condition.atmosphere and condition.modifiers.get("pilot", 0) > 0


def _is_haven(condition: Condition, chasers: Sequence[Flier]) -> bool:
    shakes_off = any(condition.shakes_off(each.atmospheric) for each in chasers)
    return shakes_off and (condition.atmosphere or condition.levels > 0)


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
