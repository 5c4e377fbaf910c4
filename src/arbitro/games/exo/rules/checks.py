"""Checks and opposed checks (EX-1 to EX-3)."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from arbitro.chance import Procedure, Roll, Table
from arbitro.chance.judged import FacesBehind, Judged, OpposedRoll, Tellable, WinnersDice, chance_of
from arbitro.core import Step, Text
from arbitro.games.exo.state.tables import Tables
from arbitro.games.exo.state.words import named

T = TypeVar("T")

MOST_HELP = 2
HIGHEST_LOW = 4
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
    """A check's grade, how far its modified total fell from the skill, and its dice if they are read.

    Players may tell the grade alone. A success or a failure is `low` only under the reading `low_grades`.
    """

    grade: Grade
    gap: int | None = None
    dice: Dice | None = None
    low: bool = False

    @property
    def success(self) -> bool:
        return self.grade >= Grade.SUCCESS


def any_grade(verdict: Judgement) -> Judgement:
    """What players tell of a check whose four grades all differ."""
    return Judgement(verdict.grade)


def success_or_failure(verdict: Judgement) -> Judgement:
    return Judgement(Grade.SUCCESS if verdict.success else Grade.FAILURE)


def short_of_a_fumble(verdict: Judgement) -> Judgement:
    return Judgement(max(verdict.grade, Grade.FAILURE))


Gist = Callable[[Judgement], Judgement]
# The highest sum that succeeds, and the reading `low_grades`.
Terms = tuple[int, bool]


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
    """A check that is ready to roll. `points` is what its modifiers add up to.

    An automatic crew has `rolled` already, so that the players who oppose it know what they have to beat.
    """

    roll: Roll
    who: str | Text
    skill: int
    points: int = 0
    modifiers: tuple[Modifier, ...] = ()
    low_grades: bool = False
    rolled: Judgement | None = None

    @property
    def limit(self) -> int:
        """The highest sum of the dice that succeeds."""
        return self.skill - self.points

    @property
    def terms(self) -> Terms:
        return self.limit, self.low_grades

    @property
    def throw(self) -> Judged[Judgement]:
        return Judged(self.roll, DICE, judge, self.terms)

    @property
    def chance(self) -> Fraction:
        return chance_of(self.throw, lambda verdict: verdict.success)


class Contest(NamedTuple):
    """Who won an opposed check (`a`, `b` or `none`) and by how many grades, and the grade of each.

    Equal grades that were told without their faces have no known winner. `by_low` says that a low roll parted them.
    """

    winner: str | None
    grades: int
    a: Grade
    b: Grade
    by_low: bool = False


def prepare(
    table: Table,
    tables: Tables,
    roll: str,
    by: str,
    who: str | Text,
    skill: int,
    modifiers: Iterable[Modifier],
    low_grades: bool = False,
) -> Check:
    """Adds up a check's modifiers. `roll` names its list of dice, `by` the player, and `who` the check in words."""
    counted = tuple([each for each in modifiers if each.gd or each.points])
    points = sum(
        [each.points + (each.gd and each.gd * tables.look_up(table, "check", "gd_points")) for each in counted]
    )
    about = Text("exo.check.roll", who=who, limit=skill - points)
    check = Check(Roll(roll, by, "EX-1", about, SIDES), who, skill, points, counted, low_grades)
    table.tell(_added_up(check))
    return check


def _added_up(check: Check) -> Iterator[Step]:
    who, skill, points, modifiers = check.who, check.skill, check.points, check.modifiers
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


def judge(terms: Terms, faces: tuple[int, ...]) -> Judgement:
    limit, low_grades = terms
    total, triple = sum(faces), faces[0] == faces[1] == faces[2]
    low = low_grades and not triple and faces[1] + faces[2] <= HIGHEST_LOW
    if total <= limit:
        return Judgement(Grade.CRITICAL if triple else Grade.SUCCESS, limit - total, low=low)
    return Judgement(Grade.FUMBLE if triple else Grade.FAILURE, total - limit, low=low)


def _read(faces: tuple[int, ...]) -> Dice:
    return Dice(faces[0], max(faces[1:]), min(faces[1:]))


def judge_and_read(terms: Terms, faces: tuple[int, ...]) -> Judgement:
    grade, gap, _, low = judge(terms, faces)
    return Judgement(grade, gap, _read(faces), low)


def _in_words(verdict: Judgement) -> Text:
    return named(verdict.grade.word)


class Needs(NamedTuple):
    """What a rule needs of a check: the `gist` that players may tell, and the grades after which it reads the dice."""

    gist: Gist
    dice_after: Container[Grade] = ()


GRADE, SUCCESS = Needs(any_grade), Needs(success_or_failure)
DICE_OF_A_SUCCESS = Needs(success_or_failure, (Grade.SUCCESS, Grade.CRITICAL))


def _throw(check: Check, needs: Needs) -> Tellable[Judgement]:
    judged = judge_and_read if needs.dice_after else judge
    return Tellable(check.roll, DICE, judged, check.terms).told_as(needs.gist, _in_words)


def roll_check(table: Table, check: Check, needs: Needs) -> Judgement:
    """The dice of a check may go on to give something else, such as damage."""
    if check.rolled:
        return check.rolled
    verdict = table.roll(_throw(check, needs), partial(_rolled, check))
    return _with_faces(table, check, needs, verdict) if verdict.grade in needs.dice_after else verdict


def roll_faces(table: Table, check: Check) -> Judgement:
    """A check whose grade alone will not do."""
    return check.rolled or table.roll(Judged(check.roll, DICE, judge_and_read, check.terms), partial(_rolled, check))


def _with_faces(table: Table, check: Check, needs: Needs, verdict: Judgement) -> Judgement:
    if verdict.gap is not None:
        return verdict
    about = Text("exo.check.faces", who=check.who, grade=_in_words(verdict))
    return table.roll(FacesBehind(_throw(check, needs), verdict, about), partial(_rolled, check))


def _rolled(check: Check, faces: tuple[int, ...], verdict: Judgement) -> Iterator[Step]:
    who, grade = check.who, named("success" if verdict.success else "failure")
    yield Step("EX-1", Text("exo.check.rolled", who=who, faces=faces, total=sum(faces), limit=check.limit, grade=grade))
    if verdict.grade in (Grade.CRITICAL, Grade.FUMBLE):
        yield Step("EX-2", Text("exo.check.triple", grade=_in_words(verdict)))


def check_result(verdict: Judgement) -> dict[str, Any]:
    return {"success": verdict.success, "grade": verdict.grade.word}


def compare(a: Judgement | None, b: Judgement | None) -> Contest:
    """The outcome of an opposed check. None is a side that did not roll."""
    grade_a, grade_b = a.grade if a else Grade.FAILURE, b.grade if b else Grade.FAILURE
    lead = grade_a - grade_b
    if not lead and a and b:
        if a.gap is None or b.gap is None:
            return Contest(None, 0, grade_a, grade_b)
        if a.low != b.low:
            # A low success is a poor one, and a low failure a mild one.
            return Contest("b" if a.low == a.success else "a", 0, grade_a, grade_b, by_low=True)
        lead = b.gap - a.gap
    elif not lead:
        lead = bool(a) - bool(b)
    winner = "a" if lead > 0 and a else "b" if lead < 0 and b else "none"
    return Contest(winner, 0 if winner == "none" else abs(grade_a - grade_b), grade_a, grade_b)


def opposed(a: Check | None, b: Check | None) -> OpposedRoll[Contest]:
    return OpposedRoll(a.throw if a else None, b.throw if b else None, compare)


def contest_step(contest: Contest, a: str | Text, b: str | Text, *, both_rolled: bool) -> Step:
    winner = a if contest.winner == "a" else b
    if contest.winner is None:
        return Step("EX-3", Text("exo.contest.equal"))
    if contest.winner == "none":
        return Step("EX-3", Text("exo.contest.nobody"))
    if contest.by_low:
        return Step("EX-2", Text(f"exo.contest.low_{contest.a.word}", who=winner))
    if contest.grades:
        return Step("EX-3", Text("exo.contest.won", who=winner, count=contest.grades))
    return Step("EX-3", Text("exo.contest.nearer" if both_rolled else "exo.contest.narrowly", who=winner))


def account(names: tuple[str, str], b: Check | None, contest: Contest) -> Iterator[Step]:
    """How an opposed check went between two that have these names."""
    if b is None:
        yield Step("EX-3", Text("exo.contest.no_roll", who=names[1]))
    yield contest_step(contest, *names, both_rolled=b is not None)


# The fields of a result that follow from an opposed check.
Meaning = Callable[[Contest], dict[str, Any]]
Account = Callable[[Contest], Iterable[Step]]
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


def checking(check: Check, needs: Needs) -> Checking[Judgement]:
    return Checking(partial(roll_check, check=check, needs=needs), check_result, checks=(check,))


def contesting(
    a: Check | None, b: Check | None, meaning: Meaning, told: Account, *, ties_matter: bool = True
) -> Checking[Contest]:
    """An opposed check. Its faces are needed only to part equal grades."""

    def rule(table: Table) -> Contest:
        own, other = [roll_check(table, check, GRADE) if check else None for check in (a, b)]
        if ties_matter and a and b and own and other and own.grade == other.grade:
            own, other = _with_faces(table, a, GRADE, own), _with_faces(table, b, GRADE, other)
        contest = compare(own, other)
        table.tell(told(contest))
        return contest

    return Checking(rule, meaning, checks=(a, b), meaning=meaning)


def contesting_for_dice(
    a: Check, b: Check | None, meaning: Meaning, told: Account, sequel: Sequel | None = None
) -> Checking[tuple[Contest, Dice | None]]:
    """An opposed check whose winner's dice are read, so that all its faces are needed."""

    def one_by_one(table: Table) -> tuple[Contest, Dice | None]:
        verdicts = [roll_faces(table, check) if check else None for check in (a, b)]
        contest = compare(*verdicts)
        table.tell(told(contest))
        winner = None if (side := _winning_side(contest)) is None else verdicts[side]
        return contest, winner.dice if winner else None

    def at_once(table: Table) -> tuple[tuple[str, Any], ...]:
        if sequel is None:
            return tuple(meaning(table.roll(opposed(a, b))).items())
        contest, dice = table.roll(WinnersDice(opposed(a, b), _winning_side, _read))
        return tuple((meaning(contest) | sequel(table, contest, dice)).items())

    lighter = None if a.rolled or (b and b.rolled) else Procedure(at_once, dict, "EX-3")
    return Checking(one_by_one, lambda won: meaning(won[0]), lighter=lighter, checks=(a, b), meaning=meaning)


def _winning_side(contest: Contest) -> int | None:
    return 0 if contest.winner == "a" else 1 if contest.winner == "b" else None
