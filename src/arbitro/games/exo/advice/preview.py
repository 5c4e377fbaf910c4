"""Looks ahead at an action: plays it as far as its next check, and gives that check's modifiers and odds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from arbitro.chance.forecasts import forecast
from arbitro.chance.odds import chances
from arbitro.chance.playing import DiceNeeded, Playing
from arbitro.chance.table import Procedure
from arbitro.chance.tray import EMPTY, Tray
from arbitro.games.exo.rules.checks import (
    WAYS_TO_ROLL,
    Check,
    Contest,
    Dice,
    Verdict,
    check_result,
    compare,
    contest_chances,
    roll_check,
    roll_contest,
    roll_keeping_dice,
    success_chance,
)
from arbitro.games.exo.rules.draft import Books, Meaning, Sequel
from arbitro.games.exo.rules.shots import Hit, Shot, shot_result, take_shot
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.ships import Ship


class Foreseen(Exception):
    """The check that an action has come to. `tray` has the dice already given for it."""

    def __init__(
        self, checks: Sequence[Check | None], procedure: Procedure[Any], tray: Tray, sequel: Sequel | None
    ) -> None:
        self.checks, self.procedure, self.tray, self.sequel = checks, procedure, tray, sequel

    def chance(self) -> Fraction:
        """The chance of success before any die is rolled."""
        limits = [check.limit if check else None for check in self.checks]
        if len(limits) == 1:
            return success_chance(limits[0])
        outcomes = contest_chances(*limits).items()
        return sum((chance for each, chance in outcomes if self.procedure.result(each)["success"]), Fraction(0))

    def odds(self) -> tuple[dict[str, Any], Sequence[str]]:
        """The odds of each field of the result, and the stand-ins that they rest on."""
        odds, _, _, assumed = forecast(self.procedure, self.tray)
        if self.sequel is None:
            return odds, assumed
        table, fields = Playing(telling=False), defaultdict[str, Counter[Any]](Counter)
        for contest, dice, ways in self._winning_dice():
            for field, value in self.sequel(table, contest, dice).items():
                fields[field][value] += ways
        for field, values in fields.items():
            odds[field] = {str(value): str(Fraction(values[value], values.total())) for value in sorted(values)}
        return odds, (*assumed, *table.assumed)

    def _winning_dice(self) -> Iterator[tuple[Contest, Dice | None, int]]:
        """Each outcome of an opposed check with its winner's dice, and in how many ways out of two rolls'.

        Only the verdicts decide it, so the loser's dice need not be told apart.
        """
        a, b = map(self._rolls, self.checks)
        found = Counter[tuple[Contest, Dice | None]]()
        for (verdict_a, dice_a), (verdict_b, dice_b) in product(a.items(), b.items()):
            contest = compare(verdict_a, verdict_b)
            winners = {"a": dice_a, "b": dice_b}.get(contest.winner, Counter([None]))
            for dice, ways in winners.items():
                found[contest, dice] += ways * dice_a.total() * dice_b.total() // winners.total()
        return ((contest, dice, ways) for (contest, dice), ways in found.items())

    def _rolls(self, check: Check | None) -> Mapping[Verdict | None, Counter[Dice | None]]:
        """The ways to roll each set of dice, by the verdict that they give."""
        if check is None:
            return {None: Counter([None])}
        rolls = defaultdict[Verdict | None, Counter[Dice | None]](Counter)
        for (verdict, dice), chance in chances(lambda table: roll_keeping_dice(table, check), tray=self.tray).items():
            rolls[verdict][dice] = int(chance * WAYS_TO_ROLL)
        return rolls


class Preview(Books):
    table: Playing

    def __init__(self, state: Encounter, tray: Tray = EMPTY) -> None:
        super().__init__(state, Playing(tray))

    @contextmanager
    def _watching(
        self, procedure: Procedure[Any], *checks: Check | None, sequel: Sequel | None = None
    ) -> Iterator[None]:
        used = {name: len(faces) for name, faces in self.table.dice.items()}
        try:
            yield
        except DiceNeeded:
            unused = {name: faces[used.get(name, 0) :] for name, faces in self.table.tray.faces.items()}
            raise Foreseen(checks, procedure, Tray(unused, {}), sequel) from None

    def roll(self, check: Check) -> tuple[Verdict, Dice]:
        with self._watching(Procedure(lambda table: roll_check(table, check).grade, check_result, "EX-1"), check):
            return super().roll(check)

    def shoot(self, check: Check, shot: Shot, target: Ship) -> Hit | None:
        rule = partial(take_shot, tables=self.tables, check=check, shot=shot, hull=self.hull(target))
        with self._watching(Procedure(rule, lambda hit: shot_result(hit, target.armour_left), "EX-29"), check):
            return super().shoot(check, shot, target)

    def oppose(
        self, a: Check, b: Check | None, names: tuple[str, str], meaning: Meaning, sequel: Sequel | None = None
    ) -> tuple[Contest, dict[str, Dice]]:
        with self._watching(Procedure(lambda table: roll_contest(table, a, b), meaning, "EX-3"), a, b, sequel=sequel):
            return super().oppose(a, b, names, meaning)
