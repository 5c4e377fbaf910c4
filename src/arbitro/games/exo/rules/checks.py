"""Checks and opposed checks (EX-1 to EX-3)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from arbitro.chance import Faces, Procedure, Roll, Table
from arbitro.chance.judged import Judged, OpposedRoll, WinnersDice, chance_of
from arbitro.core import Step, Text
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import named

T = TypeVar("T")

MOST_HELP = 2
DICE, SIDES = 3, 10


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


class Judgement(NamedTuple):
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

    @property
    def throw(self) -> Judged[Judgement]:
        return Judged(self.roll, DICE, judge, self.limit)

    @property
    def chance(self) -> Fraction:
        return chance_of(self.throw, lambda verdict: verdict.success)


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
    about = Text("exo.check.roll", who=who, limit=skill - points)
    check = Check(Roll(roll, by, "EX-1", about, SIDES), who, skill, points, counted)
    table.tell(_added_up(check))
    return check


def _added_up(check: Check) -> Iterator[Step]:
    _, who, skill, points, modifiers = check
    for each in modifiers:
        yield Step(each.rule, Text("exo.check.modifier", who=who, modifier=each.text))
    modified = Text("exo.check.limit", who=who, skill=skill, points=f"{points:+}", limit=check.limit)
    unmodified = Text("exo.check.cancel_out" if modifiers else "exo.check.plain", who=who, skill=skill)
    yield Step("EX-1", modified if points else unmodified)


def capped_help(table: Table, gd: int) -> Modifier:
    """The captain's and the navigator's help on one check."""
    capped = max(-MOST_HELP, min(MOST_HELP, gd))
    if capped != gd:
        table.say("EX-21", Text("exo.help.capped", gd=f"{gd:+}", capped=f"{capped:+}"))
    return Modifier("EX-21", Text("exo.why.help"), capped)


def judge(limit: int, faces: tuple[int, ...]) -> Judgement:
    total, triple = sum(faces), faces[0] == faces[1] == faces[2]
    if total <= limit:
        return Judgement(Grade.CRITICAL if triple else Grade.SUCCESS, limit - total)
    return Judgement(Grade.FUMBLE if triple else Grade.FAILURE, total - limit)


def _read(faces: tuple[int, ...]) -> Dice:
    return Dice(faces[0], max(faces[1:]), min(faces[1:]))


def _judge_and_read(limit: int, faces: tuple[int, ...]) -> tuple[Judgement, Dice]:
    return judge(limit, faces), _read(faces)


def roll_check(table: Table, check: Check) -> tuple[Judgement, Dice]:
    """The dice of a check may go on to give something else, such as damage."""
    return table.roll(Faces(check.roll, DICE, partial(_judge_and_read, check.limit)), partial(_rolled, check))


def _rolled(check: Check, faces: tuple[int, ...], outcome: tuple[Judgement, Dice]) -> Iterator[Step]:
    verdict, who = outcome[0], check.who
    grade = named("success" if verdict.success else "failure")
    yield Step("EX-1", Text("exo.check.rolled", who=who, faces=faces, total=sum(faces), limit=check.limit, grade=grade))
    if verdict.grade in (Grade.CRITICAL, Grade.FUMBLE):
        yield Step("EX-2", Text("exo.check.triple", grade=named(verdict.grade.word)))


def check_result(verdict: Judgement) -> dict[str, Any]:
    return {"success": verdict.success, "grade": verdict.grade.word}


def compare(a: Judgement | None, b: Judgement | None) -> Contest:
    """The outcome of an opposed check. None is a side that did not roll."""
    grade_a, grade_b = a.grade if a else Grade.FAILURE, b.grade if b else Grade.FAILURE
    lead = grade_a - grade_b
    if not lead:
        lead = b.gap - a.gap if a and b else bool(a) - bool(b)
    winner = "a" if lead > 0 and a else "b" if lead < 0 and b else "none"
    return Contest(winner, 0 if winner == "none" else abs(grade_a - grade_b), grade_a, grade_b)


def opposed(a: Check | None, b: Check | None) -> OpposedRoll[Contest]:
    return OpposedRoll(a.throw if a else None, b.throw if b else None, compare)


def contest_step(contest: Contest, a: str | Text, b: str | Text, *, both_rolled: bool) -> Step:
    winner = a if contest.winner == "a" else b
    if contest.winner == "none":
        return Step("EX-3", Text("exo.contest.nobody"))
    if contest.grades:
        return Step("EX-3", Text("exo.contest.won", who=winner, count=contest.grades))
    return Step("EX-3", Text("exo.contest.nearer" if both_rolled else "exo.contest.narrowly", who=winner))


# The fields of a result that follow from an opposed check.
Meaning = Callable[[Contest], dict[str, Any]]
# The fields that also follow from the winner's dice, which are None if nobody wins.
Sequel = Callable[[Table, Contest, Dice | None], dict[str, Any]]


@dataclass(slots=True, kw_only=True)
class Checking(Procedure[T]):
    """A procedure that starts with a check, or with two opposed ones that have a `meaning`."""

    checks: tuple[Check | None, ...]
    meaning: Meaning | None = None
    cites: str = "EX-1"
    closing: tuple[Step, ...] = (Step("EX-1", Text("exo.check.odds")),)

    @property
    def chance(self) -> Fraction:
        """The chance of success, before any die is rolled."""
        if meaning := self.meaning:
            return chance_of(opposed(*self.checks), lambda contest: meaning(contest)["success"])
        return self.checks[0].chance if self.checks[0] else Fraction(0)


def checking(check: Check) -> Checking[tuple[Judgement, Dice]]:
    return Checking(partial(roll_check, check=check), lambda rolled: check_result(rolled[0]), checks=(check,))


def contesting(
    a: Check | None,
    b: Check | None,
    meaning: Meaning,
    told: Callable[[Contest], Iterable[Step]],
    sequel: Sequel | None = None,
) -> Checking[tuple[Contest, Dice | None]]:
    """An opposed check, and the winner's dice."""

    def one_by_one(table: Table) -> tuple[Contest, Dice | None]:
        verdicts, dice = zip(*[roll_check(table, check) if check else (None, None) for check in (a, b)], strict=True)
        contest = compare(*verdicts)
        table.tell(told(contest))
        return contest, None if (side := _winning_side(contest)) is None else dice[side]

    def at_once(table: Table) -> tuple[tuple[str, Any], ...]:
        if sequel is None:
            return tuple(meaning(table.roll(opposed(a, b))).items())
        contest, dice = table.roll(WinnersDice(opposed(a, b), _winning_side, _read))
        return tuple((meaning(contest) | sequel(table, contest, dice)).items())

    lighter = Procedure(at_once, dict, "EX-3")
    return Checking(one_by_one, lambda won: meaning(won[0]), lighter=lighter, checks=(a, b), meaning=meaning)


def _winning_side(contest: Contest) -> int | None:
    return {"a": 0, "b": 1}.get(contest.winner)
