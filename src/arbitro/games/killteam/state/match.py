"""How a match stands: the round and phase, each team's command points, and each model's wounds and marks."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import Field, field_serializer, model_validator

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import MOST_MODELS, MOST_WOUNDS, FleshWounds, Readings
from arbitro.inputs import Flag, Form, Name, fold, pick, whole, word

MOST_TEAMS = 40
MOST_IN_MATCH = 800
MOST_WEAPONS_AND_ABILITIES = 20_000
MOST_ROUNDS = 1000
MOST_COMMAND_POINTS = 1000

PhaseName = Literal["initiative", "movement", "psychic", "shooting", "fight", "morale"]
PHASES: tuple[PhaseName, ...] = get_args(PhaseName)
_SPANISH = ("iniciativa", "movimiento", "psiquica", "disparo", "combate", "moral")

PhaseField = Annotated[PhaseName, word(*PHASES, **dict(zip(_SPANISH, PHASES, strict=True)))]
Round = Annotated[int, whole(1, MOST_ROUNDS)]
CommandPoints = Annotated[int, whole(0, MOST_COMMAND_POINTS)]
WoundsLeft = Annotated[int, whole(0, MOST_WOUNDS)]


def phase_name(phase: str) -> Text:
    return Text(f"killteam-match.phase.{phase}")


class Fighter(Form):
    """A model on the table. With no wounds left it is out of action. `acted` is a reminder, and forbids nothing."""

    name: Name
    wounds_left: WoundsLeft
    flesh_wounds: FleshWounds = 0
    shaken: Flag = False
    moved: Flag = False
    advanced: Flag = False
    acted: Flag = False
    datasheet: Model

    @model_validator(mode="after")
    def _within_its_wounds(self) -> Self:
        if self.wounds_left > self.datasheet.wounds:
            raise ArbitroError("wounds_left", Text("killteam.more_than_wounds", wounds=self.datasheet.wounds))
        return self

    @field_serializer("datasheet")
    def _briefly(self, datasheet: Model) -> dict[str, Any]:
        # A weapon has thirty abilities to lack, and the state is stored after every action.
        return datasheet.model_dump(mode="json", exclude_defaults=True)

    @property
    def out_of_action(self) -> bool:
        return not self.wounds_left

    def require_standing(self) -> None:
        if self.out_of_action:
            refuse("KT-8", Text("killteam-match.illegal.out_of_action", model=self.name))

    def require_able(self) -> None:
        self.require_standing()
        if self.shaken:
            refuse("KT-18", Text("killteam-match.illegal.shaken", model=self.name))


class Team(Form):
    """`income` is the command points that it gains at the start of each later round."""

    name: Name
    command_points: CommandPoints = 1
    income: CommandPoints = 1
    broken: Flag = False
    reroll_used: Flag = False
    morale_tested: Flag = False
    models: Annotated[tuple[Fighter, ...], Field(min_length=1, max_length=MOST_MODELS)]

    @property
    def may_reroll(self) -> bool:
        """KT-15: once per phase, for a command point."""
        return self.command_points > 0 and not self.reroll_used

    @property
    def standing(self) -> list[Fighter]:
        return [model for model in self.models if not model.out_of_action]


def check_size(sheets: Sequence[Model]) -> None:
    if len(sheets) > MOST_IN_MATCH:
        raise ArbitroError("teams", Text("killteam-match.too_many_models", most=MOST_IN_MATCH))
    count = 0
    for sheet in sheets:
        count += max(len(sheet.weapons), len(sheet.carried)) + len(sheet.applied + sheet.unapplied + sheet.no_bearing)
        count += len(sheet.auras) + sum(len(weapon.unapplied) for weapon in sheet.weapons)
    if count > MOST_WEAPONS_AND_ABILITIES:
        raise ArbitroError("teams", Text("killteam-match.too_much_gear", most=MOST_WEAPONS_AND_ABILITIES))


class Seat(NamedTuple):
    """A model's team, and its place in it."""

    team: int
    at: int


class Match(Form):
    round: Round = 1
    phase: PhaseField = "initiative"
    readings: Readings = Field(default_factory=Readings)
    teams: Annotated[tuple[Team, ...], Field(min_length=2, max_length=MOST_TEAMS)]

    @model_validator(mode="after")
    def _told_apart(self) -> Self:
        models = [model.name for _, model in self.everyone()]
        check_size([model.datasheet for _, model in self.everyone()])
        for names in ([team.name for team in self.teams], models):
            seen: set[str] = set()
            for name in names:
                if fold(name) in seen:
                    raise ArbitroError("name", Text("killteam-match.name_taken", name=name))
                seen.add(fold(name))
        return self

    @property
    def over(self) -> bool:
        return sum(bool(team.standing) for team in self.teams) < 2

    @property
    def morale_due(self) -> list[str]:
        """The teams that have yet to go through this round's Morale phase, and have something at stake in it."""
        return [
            team.name
            for team in self.teams
            if team.standing
            and not team.morale_tested
            and (team.broken or any(each.flesh_wounds or each.shaken or each.out_of_action for each in team.models))
        ]

    def able(self) -> list[str]:
        return [model.name for team in self.teams for model in team.standing if not model.shaken]

    def yet_to_act(self) -> list[str]:
        return [model.name for team in self.teams for model in team.standing if not (model.shaken or model.acted)]

    def everyone(self) -> Iterator[tuple[Seat, Fighter]]:
        for number, team in enumerate(self.teams):
            for at, model in enumerate(team.models):
                yield Seat(number, at), model

    def seat(self, name: str, field: str, team: int | None = None) -> Seat:
        """The model with that name, or with some of its words: in the match, or in one team."""
        seats = {model.name: seat for seat, model in self.everyone() if team in (None, seat.team)}
        return pick(name, seats, field, partial=True)

    def team_number(self, name: str, field: str = "team") -> int:
        return pick(name, {team.name: number for number, team in enumerate(self.teams)}, field, partial=True)

    def model(self, seat: Seat) -> Fighter:
        return self.teams[seat.team].models[seat.at]

    def with_team(self, number: int, **fields: Any) -> "Match":
        team = self.teams[number].model_copy(update=fields)
        return self.model_copy(update={"teams": (*self.teams[:number], team, *self.teams[number + 1 :])})

    def with_model(self, seat: Seat, **fields: Any) -> "Match":
        models = list(self.teams[seat.team].models)
        models[seat.at] = models[seat.at].model_copy(update=fields)
        return self.with_team(seat.team, models=tuple(models))

    def cleared(self, *, of_teams: Sequence[str], of_models: Sequence[str]) -> "Match":
        """With these marks taken off every team and every model."""
        match, unmarked = self, dict.fromkeys(of_models, False)
        for number, team in enumerate(self.teams):
            models = tuple(model.model_copy(update=unmarked) for model in team.models)
            match = match.with_team(number, models=models, **dict.fromkeys(of_teams, False))
        return match
