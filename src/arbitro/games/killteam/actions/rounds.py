"""Rounds and phases, moving, and command points."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from arbitro.chance.questions import Rolled
from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.actions import Action
from arbitro.games.killteam.state.match import (
    MOST_COMMAND_POINTS,
    MOST_IN_MATCH,
    MOST_ROUNDS,
    PHASES,
    Match,
    PhaseName,
)
from arbitro.inputs.fields import Flag, Name, whole

# A lone item will do for a list of one.
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_IN_MATCH), OneOrMore]


class PhaseAction(Action):
    """It belongs to one phase, unless a Tactic or an ability allows it `out_of_phase`."""

    out_of_phase: Flag = False


class Move(PhaseAction):
    models: Annotated[Names, Field(min_length=1)]
    advance: Flag = False


class Spend(Action):
    """Command points for a Tactic that the players apply themselves, or for a `reroll` made at the table."""

    team: Name
    points: Annotated[int, whole(1, MOST_COMMAND_POINTS)] = 1
    tactic: Name | None = None
    reroll: Flag = False


def rolled(action: Action) -> dict[str, Any]:
    """An action's dice, choices and seed, for the question that it asks."""
    return {field: getattr(action, field) for field in Rolled.model_fields}


def phase_name(phase: str) -> Text:
    return Text(f"killteam-match.phase.{phase}")


def enter(match: Match, phase: PhaseName, rule: str, steps: list[Step]) -> Match:
    """The match in that phase of this round. A phase that has gone by is refused under `rule`."""
    if phase == match.phase:
        return match
    if PHASES.index(phase) < PHASES.index(match.phase):
        said = Text("killteam-match.illegal.phase_over", phase=phase_name(phase), now=phase_name(match.phase))
        raise Illegal(Step(rule, said))
    steps.append(Step("KT-15", Text("killteam-match.new_phase", round=match.round, phase=phase_name(phase))))
    return _cleared(match, {"reroll_used": False}, {"acted": False}).model_copy(update={"phase": phase})


def begin_round(match: Match, steps: list[Step]) -> Match:
    if match.round == MOST_ROUNDS:
        raise ArbitroError("do", Text("killteam-match.last_round", most=MOST_ROUNDS))
    marks = dict.fromkeys(("acted", "moved", "advanced"), False)
    match = _cleared(match, {"reroll_used": False, "morale_tested": False}, marks)
    match = match.model_copy(update={"round": match.round + 1, "phase": PHASES[0]})
    steps.append(Step("KT-15", Text("killteam-match.new_phase", round=match.round, phase=phase_name(match.phase))))
    for number, team in enumerate(match.teams):
        if team.income and team.standing:
            points = min(team.command_points + team.income, MOST_COMMAND_POINTS)
            steps.append(Step("KT-15", Text("killteam-match.income", team=team.name, count=team.income, has=points)))
            match = match.with_team(number, command_points=points)
    return match


def _cleared(match: Match, of_teams: dict[str, bool], of_models: dict[str, bool]) -> Match:
    for number, team in enumerate(match.teams):
        models = tuple(model.model_copy(update=of_models) for model in team.models)
        match = match.with_team(number, models=models, **of_teams)
    return match


def move(match: Match, action: Move) -> tuple[Match, Answer]:
    """Only the mark is kept, for KT-2: the players measure the move."""
    seats = list(dict.fromkeys(match.seat(name, f"models.{at}") for at, name in enumerate(action.models)))
    steps: list[Step] = []
    if not action.out_of_phase:
        match = enter(match, "movement", "KT-2", steps)
    for seat in seats:
        model = match.model(seat)
        model.require_able()
        match = match.with_model(seat, moved=True, advanced=action.advance or model.advanced, acted=True)
    names = [match.model(seat).name for seat in seats]
    said = "killteam-match.advances" if action.advance else "killteam-match.moves"
    steps.append(Step("KT-2", Text(said, models=names, count=len(names))))
    return match, Answer(steps, result={})


def spend(match: Match, action: Spend) -> tuple[Match, Answer]:
    number = match.team_number(action.team)
    team = match.teams[number]
    if action.points > team.command_points:
        raise Illegal(Step("KT-15", Text("killteam-match.illegal.points", team=team.name, count=team.command_points)))
    if action.reroll and team.reroll_used:
        raise Illegal(Step("KT-15", Text("killteam-match.illegal.reroll_used", team=team.name)))
    steps: list[Step] = []
    tactic = action.tactic or Text("killteam-match.a_tactic")
    match = pay(match, number, steps, action.points, None if action.reroll else tactic)
    return match, Answer(steps, result={})


def pay(match: Match, number: int, steps: list[Step], points: int = 1, tactic: str | Text | None = None) -> Match:
    """A team pays for a Tactic: with none named, for its Tactical Re-roll of this phase."""
    team = match.teams[number]
    left, bought = team.command_points - points, tactic or Text("killteam-match.the_reroll")
    steps.append(Step("KT-15", Text("killteam-match.spends", team=team.name, count=points, tactic=bought, left=left)))
    return match.with_team(number, command_points=left, reroll_used=team.reroll_used or tactic is None)
