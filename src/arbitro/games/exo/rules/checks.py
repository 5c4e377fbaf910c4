"""Checks and opposed checks (EX-1 to EX-3)."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from arbitro.chance.odds import chances
from arbitro.chance.table import Table
from arbitro.chance.throws import Faces, Hands, Roll
from arbitro.core.language import Text
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import named

MOST_HELP = 2
WAYS_TO_ROLL = 1000


class Grade(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL = 3

    @property
    def word(self) -> str:
        return self.name.lower()


class Dice(NamedTuple):
    """dE, d+ and d-."""

    odd: int
    high: int
    low: int


class Verdict(NamedTuple):
    """A check's grade, and how far its modified total fell from the skill."""

    grade: Grade
    gap: int

    @property
    def success(self) -> bool:
        return self.grade >= Grade.SUCCESS


class Modifier(NamedTuple):
    rule: str
    why: Text
    gd: int = 0
    points: int = 0

    @property
    def text(self) -> Text:
        if self.gd:
            return Text("exo.modifier.gd", why=self.why, amount=f"{self.gd:+}")
        return Text("exo.modifier.points", why=self.why, amount=f"{self.points:+}", count=abs(self.points))


class Check(NamedTuple):
    """A check that is ready to roll. `points` is what its modifiers add up to."""

    roll: Roll
    who: str | Text
    skill: int
    points: int = 0
    modifiers: tuple[Modifier, ...] = ()

    @property
    def limit(self) -> int:
        """The highest sum of the dice that succeeds."""
        return self.skill - self.points


class Contest(NamedTuple):
    """Who won an opposed check (`a`, `b` or `none`) and by how many grades, and the grade of each."""

    winner: str
    grades: int
    a: Grade
    b: Grade


def prepare(
    table: Table, tables: Tables, roll: str, by: str, who: str | Text, skill: int, modifiers: Iterable[Modifier]
) -> Check:
    """Adds up a check's modifiers. `roll` names its list of dice, `by` the player, and `who` the check in words."""
    counted = tuple([each for each in modifiers if each.gd or each.points])
    points = sum(
        [each.points + (each.gd and each.gd * tables.look_up(table, "check", "gd_points")) for each in counted]
    )
    if table.telling:
        for each in counted:
            table.say(each.rule, Text("exo.check.modifier", who=who, modifier=each.text))
        modified = Text("exo.check.limit", who=who, skill=skill, points=f"{points:+}", limit=skill - points)
        unmodified = Text("exo.check.cancel_out" if counted else "exo.check.plain", who=who, skill=skill)
        table.say("EX-1", modified if points else unmodified)
    about = Text("exo.check.roll", who=who, limit=skill - points)
    return Check(Roll(roll, by, "EX-1", about, sides=10), who, skill, points, counted)


def capped_help(table: Table, gd: int) -> Modifier:
    """The captain's and the navigator's help on one check."""
    capped = max(-MOST_HELP, min(MOST_HELP, gd))
    if capped != gd:
        table.say("EX-21", Text("exo.help.capped", gd=f"{gd:+}", capped=f"{capped:+}"))
    return Modifier("EX-21", Text("exo.why.help"), capped)


def _verdict(limit: int, faces: tuple[int, ...]) -> Verdict:
    total, triple = sum(faces), faces[0] == faces[1] == faces[2]
    if total <= limit:
        return Verdict(Grade.CRITICAL if triple else Grade.SUCCESS, limit - total)
    return Verdict(Grade.FUMBLE if triple else Grade.FAILURE, total - limit)


def _verdict_and_dice(limit: int, faces: tuple[int, ...]) -> tuple[Verdict, Dice]:
    return _verdict(limit, faces), Dice(faces[0], max(faces[1:]), min(faces[1:]))


def check_result(grade: Grade) -> dict[str, Any]:
    return {"success": grade >= Grade.SUCCESS, "grade": grade.word}


@cache
def _rolls_alike() -> list[tuple[tuple[int, ...], int]]:
    """One roll of each kind that a verdict tells apart, by its total and whether it is a triple, and its ways."""
    kinds: dict[tuple[int, bool], list[tuple[int, ...]]] = {}
    for faces in product(range(1, 11), repeat=3):
        kinds.setdefault((sum(faces), len(set(faces)) == 1), []).append(faces)
    return [(rolls[0], len(rolls)) for rolls in kinds.values()]


class _ForVerdict(Faces[Verdict]):
    def spread(self, known: Hands) -> Mapping[Verdict, int]:
        return super().spread(known) if any(known) else {self.meaning(faces): ways for faces, ways in _rolls_alike()}


def roll_check(table: Table, check: Check) -> Verdict:
    verdict = table.roll(_ForVerdict(check.roll, 3, partial(_verdict, check.limit)))
    _tell(table, check, verdict)
    return verdict


def roll_keeping_dice(table: Table, check: Check) -> tuple[Verdict, Dice]:
    """A check whose dice go on to give something else, such as damage."""
    verdict, dice = table.roll(Faces(check.roll, 3, partial(_verdict_and_dice, check.limit)))
    _tell(table, check, verdict)
    return verdict, dice


def _tell(table: Table, check: Check, verdict: Verdict) -> None:
    if table.telling:
        faces, grade = table.faces, named(verdict.grade.word)
        outcome = named("success" if verdict.success else "failure")
        table.say(
            "EX-1",
            Text("exo.check.rolled", who=check.who, faces=faces, total=sum(faces), limit=check.limit, grade=outcome),
        )
        if verdict.grade in (Grade.CRITICAL, Grade.FUMBLE):
            table.say("EX-2", Text("exo.check.triple", grade=grade))


def compare(a: Verdict | None, b: Verdict | None) -> Contest:
    """The outcome of an opposed check. None is a side that did not roll."""
    grade_a, grade_b = a.grade if a else Grade.FAILURE, b.grade if b else Grade.FAILURE
    lead = grade_a - grade_b
    if not lead:
        lead = b.gap - a.gap if a and b else bool(a) - bool(b)
    winner = "a" if lead > 0 and a else "b" if lead < 0 and b else "none"
    return Contest(winner, 0 if winner == "none" else abs(grade_a - grade_b), grade_a, grade_b)


def tell_contest(table: Table, contest: Contest, a: str | Text, b: str | Text, *, both_rolled: bool) -> None:
    winner = a if contest.winner == "a" else b
    if contest.winner == "none":
        table.say("EX-3", Text("exo.contest.nobody"))
    elif contest.grades:
        table.say("EX-3", Text("exo.contest.won", who=winner, count=contest.grades))
    else:
        table.say("EX-3", Text("exo.contest.nearer" if both_rolled else "exo.contest.narrowly", who=winner))


def roll_contest(table: Table, a: Check | None, b: Check | None) -> Contest:
    return compare(table.call(roll_check, a) if a else None, table.call(roll_check, b) if b else None)


def _bare(limit: int) -> Check:
    return Check(Roll("check", "", "EX-1", named("check"), sides=10), "", limit)


@lru_cache(maxsize=256)
def success_chance(limit: int) -> Fraction:
    return chances(lambda table: roll_check(table, _bare(limit)).success).get(True, Fraction(0))


@lru_cache(maxsize=1024)
def contest_chances(a: int | None, b: int | None) -> Mapping[Contest, Fraction]:
    """The chance of each outcome between two checks with these limits."""
    checks = [None if limit is None else _bare(limit) for limit in (a, b)]
    return chances(lambda table: roll_contest(table, *checks))
