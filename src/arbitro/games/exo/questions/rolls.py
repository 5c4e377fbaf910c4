"""Quick rulings and their odds: a check, an opposed check, the position and a shot."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.chance import DiceQuestion, Procedure, settle
from arbitro.chance.playing import Playing
from arbitro.core import Answer, Step, Text
from arbitro.engine import asks
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.checks import GRADE, Check, Contest, Modifier, checking, contest_step, contesting, prepare
from arbitro.games.exo.rules.shots import Hull, ShipShot, shooting, shot_modifiers
from arbitro.games.exo.state.fields import (
    LOCATION,
    Armour,
    Distance,
    Gd,
    Location,
    Manoeuvre,
    Offensive,
    Points,
    Situation,
    SkillLevel,
    WeaponKind,
    keyed,
    one_of,
)
from arbitro.games.exo.state.tables import STAND_INS, GmTables, Readings
from arbitro.games.exo.state.words import MOST_POINTS, SPANISH_LISTS, in_book_order, named
from arbitro.inputs import Flag, Form, whole

_Power = Annotated[str, one_of("normal", "raised", "lowered", "stopped")]
Result = Mapping[str, Any]


class _Ruled(DiceQuestion):
    tables: GmTables = STAND_INS
    readings: Readings = Readings()


def _given(gd: int, points: int = 0) -> list[Modifier]:
    return [Modifier("EX-1", Text("exo.why.gm"), gd), Modifier("EX-1", Text("exo.why.gm"), points=points)]


def _answer(
    question: _Ruled, before: Playing, procedure: Procedure[Any], cites: str, headlines: Callable[[Result], list[Text]]
) -> Answer:
    """Settles a procedure. `before` has the working that led up to its dice."""
    answer = settle(replace(procedure, steps=before.steps, cites=cites, closing=()), question)
    answer.assumed = in_book_order((*before.assumed, *answer.assumed))
    if answer.result:
        answer.extra["headlines"] = headlines(answer.result)
    return answer


class CheckQuestion(_Ruled):
    rolls: ClassVar = {"check": 10}
    spanish: ClassVar = SPANISH_LISTS

    skill: SkillLevel
    gd: Gd = 0
    modifier: Points = 0


@asks(CheckQuestion)
def check(question: CheckQuestion) -> Answer:
    before, modifiers = Playing(), _given(question.gd, question.modifier)
    prepared = prepare(before, question.tables, "check", "player", named("check"), question.skill, modifiers)
    return _answer(question, before, checking(prepared, GRADE), "EX-1", lambda result: [named(result["grade"])])


class Contender(Form):
    skill: SkillLevel
    gd: Gd = 0
    modifier: Points = 0
    rolls: Flag = True


class Pilot(Contender):
    manoeuvre: Manoeuvre = 1
    defensive: Flag = False
    offensive: Offensive = 0


class ContestQuestion(_Ruled):
    rolls: ClassVar = {"a": 10, "b": 10}

    a: Contender
    b: Contender


class PositionQuestion(_Ruled):
    rolls: ClassVar = {"a": 10, "b": 10}

    a: Pilot
    b: Pilot


def _side(before: Playing, question: _Ruled, name: str, side: Contender, modifiers: list[Modifier]) -> Check | None:
    if not side.rolls:
        before.say("EX-3", Text("exo.contest.no_roll", who=named(name)))
        return None
    modifiers = [*modifiers, *_given(side.gd, side.modifier)]
    return prepare(
        before, question.tables, name, name, named(name), side.skill, modifiers, question.readings.low_grades
    )


def _contest_step(outcome: Contest, a: Check | None, b: Check | None) -> Step:
    return contest_step(outcome, named("a"), named("b"), both_rolled=bool(a and b))


@asks(ContestQuestion)
def contest(question: ContestQuestion) -> Answer:
    before = Playing()
    a, b = _side(before, question, "a", question.a, []), _side(before, question, "b", question.b, [])

    def meaning(outcome: Contest) -> dict[str, Any]:
        return {"winner": outcome.winner, "grades": outcome.grades, "a": outcome.a.word, "b": outcome.b.word}

    def told(outcome: Contest) -> Iterator[Step]:
        yield _contest_step(outcome, a, b)

    return _answer(question, before, contesting(a, b, meaning, told), "EX-3", _who_won)


def _who_won(result: Result) -> list[Text]:
    if result["winner"] == "none":
        return [Text("exo.contest.nobody")]
    return [Text("exo.contest.won", who=named(result["winner"]), count=result["grades"])]


@asks(PositionQuestion)
def position(question: PositionQuestion) -> Answer:
    before, one, other = Playing(), question.a, question.b
    stances = [flying.take_stance(pilot.defensive, pilot.offensive) for pilot in (one, other)]
    a = _side(before, question, "a", one, flying.position_modifiers(one.manoeuvre, other.manoeuvre, stances[0]))
    b = _side(before, question, "b", other, flying.position_modifiers(other.manoeuvre, one.manoeuvre, stances[1]))

    def meaning(outcome: Contest) -> dict[str, Any]:
        levels = flying.levels_won(outcome, *stances)
        return {"gains": outcome.winner if levels else "none", "levels": levels, "winner": outcome.winner}

    def told(outcome: Contest) -> Iterator[Step]:
        yield _contest_step(outcome, a, b)
        result = meaning(outcome)
        yield flying.levels_step(named(result["gains"]), outcome, result["levels"])

    return _answer(question, before, contesting(a, b, meaning, told, ties_matter=False), "EX-11", _who_gains)


def _who_gains(result: Result) -> list[Text]:
    return [flying.levels_headline(named(result["gains"]), result["levels"])]


class TargetShip(Form):
    armour: Armour
    manoeuvre: Manoeuvre = 1
    defensive: Flag = False
    power: _Power = "normal"
    points: Annotated[dict[str, int], keyed(LOCATION, whole(0, MOST_POINTS))] = Field(default_factory=dict)


class ShotQuestion(_Ruled):
    rolls: ClassVar = {"check": 10}
    spanish: ClassVar = SPANISH_LISTS

    skill: SkillLevel
    weapon: WeaponKind
    target: TargetShip
    situation: Situation = "even"
    distance: Distance = "medium"
    aimed: Flag = False
    location: Location | None = None
    help: Gd = 0
    gd: Gd = 0
    modifier: Points = 0
    power: _Power = "normal"


@asks(ShotQuestion)
def shot(question: ShotQuestion) -> Answer:
    before, tables, target = Playing(), question.tables, question.target
    fired = ShipShot(
        weapon=question.weapon,
        power=question.power,
        situation=question.situation,
        distance=question.distance,
        manoeuvre=target.manoeuvre,
        defensive=target.defensive,
        aimed=question.aimed,
        location=question.location,
        help=question.help,
    )
    modifiers = [*shot_modifiers(before, tables, fired), *_given(question.gd, question.modifier)]
    prepared = prepare(before, tables, "check", "gunner", named("gunner"), question.skill, modifiers)
    hull = Hull(target.armour, target.power, target.points, question.readings.spill)
    return _answer(question, before, shooting(tables, prepared, fired, hull), "EX-29", _harm_done)


def _harm_done(result: Result) -> list[Text]:
    if not result["hit"]:
        return [Text("exo.shot.miss")]
    headlines = [Text("exo.news.damage", damage=result["damage"], armour=result["armour_left"])]
    if result["internal"]:
        locations = [*map(named, result["locations"].split("+"))]
        headlines.append(Text("exo.news.inside", count=result["internal"], locations=locations))
    return headlines
