"""The start of a match: teams from rosters, picked from a catalogue, or typed in."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.armies.picking import PickedTeam, TeamList, muster
from arbitro.games.killteam.rules.phases.command import first_points
from arbitro.games.killteam.rules.teams import USUAL_POINTS
from arbitro.games.killteam.state.characteristics import MOST_POINTS
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.match import (
    MOST_TEAMS,
    CommandPoints,
    Fighter,
    Match,
    PhaseField,
    Round,
    Team,
    check_size,
)
from arbitro.games.killteam.state.profiles import Readings
from arbitro.inputs import Form, read, whole


class _TeamSetup(TeamList):
    command_points: CommandPoints | None = None
    income: CommandPoints = 1


class _Setup(Form):
    teams: Annotated[tuple[_TeamSetup, ...], Field(min_length=2, max_length=MOST_TEAMS)]
    points: Annotated[int, whole(1, MOST_POINTS)] = USUAL_POINTS
    round: Round = 1
    phase: PhaseField = "initiative"
    readings: Readings = Field(default_factory=Readings)


def start(fields: Mapping[str, Any], folder: Path | None) -> Match:
    return begin(fields, folder)[0]


def begin(fields: Mapping[str, Any], folder: Path | None) -> tuple[Match, list[Step]]:
    """A team that breaks KT-32 gets a notice, and plays."""
    setup = read(_Setup, dict(fields))
    armies, everyone = [], list[Model]()
    for number, team in enumerate(setup.teams):
        try:
            armies.append(_picked(team, folder, setup.points))
        except ArbitroError as error:
            raise error.within("teams", number) from None
        everyone += armies[-1].models
        check_size(everyone)
    names = iter(_labels(everyone))
    team_names = _labels([army.models[0].model_copy(update={"name": army.name}) for army in armies])
    teams = [
        Team(
            name=name,
            command_points=team.command_points or 0,
            income=team.income,
            models=tuple(fresh(model, next(names)) for model in army.models),
        )
        for name, team, army in zip(team_names, setup.teams, armies, strict=True)
    ]
    notices = [
        Step(rule, Text("killteam-teams.of", name=name, fault=text))
        for name, army in zip(team_names, armies, strict=True)
        for rule, text in (*army.notes, *army.objections)
    ]
    match = read(Match, {"round": setup.round, "phase": setup.phase, "readings": setup.readings, "teams": teams})
    for number, team in enumerate(setup.teams):
        if team.command_points is None:
            match = match.with_team(number, command_points=first_points(match, number))
    return match, notices


def fresh(datasheet: Model, name: str) -> Fighter:
    return Fighter(name=name, wounds_left=datasheet.wounds, datasheet=datasheet)


def _labels(models: Sequence[Model]) -> list[str]:
    """Actions name a model without its team, so namesakes are numbered across the whole match."""
    return Army.model_construct(name="", models=tuple(models)).labels()


def _picked(given: TeamList, folder: Path | None, agreed: int) -> PickedTeam:
    source = given.source(folder)
    team = muster(given, source, agreed)
    if not team.models:
        raise ArbitroError("models", Text("killteam-match.pick_models" if source else "killteam-match.no_models"))
    return team
