"""The start of a match: teams from rosters, picked from a catalogue, or typed in."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.army import Army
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
from arbitro.games.killteam.state.profiles import MOST_MODELS, Readings
from arbitro.inputs import Form, Name, read, whole
from arbitro.inputs.fields import line


class _Typed(Model):
    count: Annotated[int, whole(1, MOST_MODELS)] = 1


class _TeamSetup(Form):
    """Each of `models` is a datasheet, or the name of one in `roster`. Without them, the whole roster plays."""

    name: Name | None = None
    roster: Annotated[str, line(4000)] | None = None
    models: Annotated[tuple[Any, ...], Field(max_length=MOST_MODELS)] = ()
    command_points: CommandPoints = 1
    income: CommandPoints = 1


class _Setup(Form):
    teams: Annotated[tuple[_TeamSetup, ...], Field(min_length=2, max_length=MOST_TEAMS)]
    round: Round = 1
    phase: PhaseField = "initiative"
    readings: Readings = Field(default_factory=Readings)


def start(fields: Mapping[str, Any], folder: Path | None) -> Match:
    setup = read(_Setup, dict(fields))
    armies = []
    for number, team in enumerate(setup.teams):
        try:
            armies.append(_army(team, folder))
        except ArbitroError as error:
            raise error.within("teams", number) from None
    everyone = [model for army in armies for model in army.models]
    check_size(everyone)
    names = iter(_labels(everyone))
    team_names = _labels([army.models[0].model_copy(update={"name": army.name}) for army in armies])
    teams = [
        Team(
            name=name,
            command_points=team.command_points,
            income=team.income,
            models=tuple(fresh(model, next(names)) for model in army.models),
        )
        for name, team, army in zip(team_names, setup.teams, armies, strict=True)
    ]
    return read(Match, {"round": setup.round, "phase": setup.phase, "readings": setup.readings, "teams": teams})


def fresh(datasheet: Model, name: str) -> Fighter:
    return Fighter(name=name, wounds_left=datasheet.wounds, datasheet=datasheet)


def _labels(models: Sequence[Model]) -> list[str]:
    """Actions name a model without its team, so namesakes are numbered across the whole match."""
    return Army.model_construct(name="", models=tuple(models)).labels()


def _army(team: _TeamSetup, folder: Path | None) -> Army:
    roster = _roster(team.roster, folder) if team.roster else None
    models: list[Model] = []
    for at, given in enumerate(team.models):
        try:
            models += [roster.model(given, "")] if roster and isinstance(given, str) else _typed(given)
        except ArbitroError as error:
            raise error.within("models", at) from None
    if not models and (roster is None or roster.catalogue):
        raise ArbitroError("models", Text("killteam-match.pick_models" if roster else "killteam-match.no_models"))
    if roster and not models:
        models = list(roster.models)
        if lost := [note for note in roster.notes if note.problem == "unreadable_model"]:
            raise ArbitroError("roster", Text("killteam-match.model_left_out", why=lost[0].text))
    if len(models) > MOST_MODELS:
        raise ArbitroError("models", Text("rulings.too_long", most=MOST_MODELS))
    return read(Army, {"name": team.name or (roster or models[0]).name, "models": models})


def _typed(given: object) -> list[Model]:
    typed = read(_Typed, given)
    return [Model.model_construct(**{name: value for name, value in typed if name != "count"})] * typed.count


def _roster(name: str, folder: Path | None) -> Army:
    from arbitro.games.killteam.armies.files import EXAMPLES, load_army

    if name not in EXAMPLES and folder is None:
        raise ArbitroError("roster", Text("killteam-match.no_files"))
    try:
        return load_army(name if name in EXAMPLES or not folder or name.startswith("~") else folder / name)
    except ArbitroError as error:
        raise ArbitroError("roster", Text("killteam-match.in_file", file=error.field, fault=error.text)) from None
