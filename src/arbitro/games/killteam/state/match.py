"""How a match stands: the round and phase, each team's command points, and each model's wounds and marks."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import Field, field_serializer, model_validator

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.killteam.state.abilities import Abilities, PhaseName, Span
from arbitro.games.killteam.state.characteristics import Inches, Modifier, Names
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import MOST_MODELS, MOST_WOUNDS, FleshWounds, Readings
from arbitro.inputs import Flag, Form, Name, fold, pick, whole, word

F = TypeVar("F", bound=Form)

MOST_TEAMS = 40
MOST_IN_MATCH = 800
MOST_WEAPONS_AND_ABILITIES = 20_000
MOST_ROUNDS = 1000
MOST_COMMAND_POINTS = 1000
MOST_VICTORY_POINTS = 10_000
MOST_COUNTERS = 1000
_MOST_CHOSEN = 5000

PHASES: tuple[PhaseName, ...] = get_args(PhaseName)
_SPANISH = ("iniciativa", "movimiento", "psiquica", "disparo", "combate", "moral")

PhaseField = Annotated[PhaseName, word(*PHASES, **dict(zip(_SPANISH, PHASES, strict=True)))]
Round = Annotated[int, whole(1, MOST_ROUNDS)]
CommandPoints = Annotated[int, whole(0, MOST_COMMAND_POINTS)]
WoundsLeft = Annotated[int, whole(0, MOST_WOUNDS)]
VictoryPoints = Annotated[int, whole(0, MOST_VICTORY_POINTS)]
Counters = Annotated[int, whole(0, MOST_COUNTERS)]
Place = Annotated[int, whole(0, MOST_TEAMS)]

# What goes back to its default when a phase or a round ends: in the match, in each team and in each model.
_UNTIL_THE_END_OF = {
    "phase": (
        ("last_to_act", "next_up", "charge", "blast", "martyr"),
        ("reroll_used", "grenade_thrown"),
        ("acted", "tries", "denials", "injured", "killed", "markerlights"),
    ),
    "round": (
        (),
        ("initiative", "morale_tested"),
        ("moved", "advanced", "readied", "fell_back", "retreated", "tried_charge", "charged", "was_charged"),
    ),
}


def _outlasting(kept: Sequence[F], field: str, span: str) -> tuple[F, ...]:
    """What lasts until the end of the next round has one round less to go."""
    left = [each for each in kept if getattr(each, field) != span]
    ageing = [span == "round" and getattr(each, field) == "next_round" for each in left]
    return tuple(
        each.model_copy(update={field: span}) if ages else each for each, ages in zip(left, ageing, strict=True)
    )


def phase_name(phase: str) -> Text:
    return Text(f"killteam-match.phase.{phase}")


class Fighter(Form):
    """A model on the table. With no wounds left it is out of action."""

    name: Name
    wounds_left: WoundsLeft
    flesh_wounds: FleshWounds = 0
    shaken: Flag = False
    # The enemies within 1", as far as the game has been told.
    engaged: Names = ()

    # In this round. `charged` holds the targets of a charge that succeeded.
    moved: Flag = False
    advanced: Flag = False
    readied: Flag = False
    fell_back: Flag = False
    retreated: Flag = False
    tried_charge: Flag = False
    charged: Names = ()
    was_charged: Flag = False

    # In this phase: whether it has had its turn, its attacks or powers so far, and the powers that it tried to deny.
    acted: Flag = False
    tries: Counters = 0
    denials: Counters = 0
    # Whether it has been down to 0 wounds, and whether it has taken an enemy out of action.
    injured: Flag = False
    killed: Flag = False
    markerlights: Counters = 0

    # What others' powers and weapons have laid on it, each for as long as it lasts.
    under: Abilities = ()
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

    @field_serializer("under")
    def _each_briefly(self, under: Abilities) -> list[dict[str, Any]]:
        return [each.model_dump(mode="json", exclude_defaults=True) for each in under]

    @property
    def out_of_action(self) -> bool:
        return not self.wounds_left

    @property
    def able(self) -> bool:
        return not (self.out_of_action or self.shaken)

    def require_standing(self) -> None:
        if self.out_of_action:
            refuse("KT-8", Text("killteam-match.illegal.out_of_action", model=self.name))

    def require_able(self) -> None:
        self.require_standing()
        if self.shaken:
            refuse("KT-18", Text("killteam-match.illegal.shaken", model=self.name))


class Chosen(Form):
    """A Tactic or an ability, for one `model` or for the whole team, `until` the end of a phase, a round or the battle.

    It may be on only `against` one enemy model, or the models of one datasheet.
    """

    name: Name
    model: Name | None = None
    against: Name | None = None
    until: Span = "phase"


class Team(Form):
    """`income` is the command points that it gains at the start of each later round, without its Leader's.

    Its `initiative` is 1 if it goes first, and 0 until that is rolled.
    """

    name: Name
    command_points: CommandPoints = 1
    # Those among them that are lost when the round ends. They are the first to be spent.
    lapsing_points: CommandPoints = 0
    income: CommandPoints = 1
    victory_points: VictoryPoints = 0
    initiative: Place = 0
    broken: Flag = False
    reroll_used: Flag = False
    grenade_thrown: Flag = False
    morale_tested: Flag = False
    # What is on, and what cannot be chosen again yet.
    using: Annotated[tuple[Chosen, ...], Field(max_length=_MOST_CHOSEN)] = ()
    spent: Annotated[tuple[Chosen, ...], Field(max_length=_MOST_CHOSEN)] = ()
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


class Charging(Form):
    """A charge that has been declared and not yet rolled. Its distances are to the nearest of its `targets`."""

    model: Name
    targets: Names
    distance: Inches
    route: Inches
    modifier: Modifier = 0
    using: Names = ()
    reacted: Names = ()


class Match(Form):
    round: Round = 1
    phase: PhaseField = "initiative"
    # The players have ended it, to count victory points.
    finished: Flag = False
    # The place in `teams` of the one that took the last turn, and the models that a Tactic puts before all others.
    last_to_act: Place | None = None
    next_up: Names = ()
    # What is half done: a charge, the blast of a psyker lost to Perils, and a Martyr's last attack.
    charge: Charging | None = None
    blast: Name | None = None
    martyr: Name | None = None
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
        return self.finished or sum(bool(team.standing) for team in self.teams) < 2

    @property
    def morale_due(self) -> list[str]:
        """The teams that have yet to go through this round's Morale phase, and have something at stake in it."""
        return [
            team.name
            for team in sorted(self.teams, key=lambda team: team.initiative)
            if team.standing
            and not team.morale_tested
            and (team.broken or any(each.flesh_wounds or each.shaken or each.out_of_action for each in team.models))
        ]

    def able(self) -> list[str]:
        return [model.name for team in self.teams for model in team.standing if not model.shaken]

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

    def with_fields(self, **fields: Any) -> "Match":
        return self.model_copy(update=fields)

    def standing_among(self, names: Collection[str]) -> list[Seat]:
        """The models with these very names that are still in play."""
        return [seat for seat, model in self.everyone() if model.name in names and model.wounds_left] if names else []

    def with_spent(self, number: int, *used: Chosen) -> "Match":
        return self.with_team(number, spent=tuple(dict.fromkeys((*self.teams[number].spent, *used))))

    def with_engaged(self, seat: Seat, enemies: Collection[str]) -> "Match":
        """With just these enemies within 1" of a model, and it of them."""
        name, before = self.model(seat).name, self.model(seat).engaged
        match = self.with_model(seat, engaged=tuple(dict.fromkeys(enemies)))
        for other, model in self.everyone():
            if (model.name in enemies) != (model.name in before):
                rest = tuple(each for each in model.engaged if each != name)
                match = match.with_model(other, engaged=(*rest, name) if model.name in enemies else rest)
        return match

    def ended(self, span: Literal["phase", "round"]) -> "Match":
        """Without all that lasts until the end of a phase, or of a round."""
        forms: tuple[type[Form], ...] = Match, Team, Fighter
        of_match, of_teams, of_models = map(_defaults, forms, _UNTIL_THE_END_OF[span])
        match = self.with_fields(**of_match)
        for number, team in enumerate(self.teams):
            models = tuple(
                model.model_copy(update=of_models | {"under": _outlasting(model.under, "lasts", span)})
                for model in team.models
            )
            using, spent = (_outlasting(kept, "until", span) for kept in (team.using, team.spent))
            match = match.with_team(number, models=models, using=using, spent=spent, **of_teams)
        return match

    def renaming(self, old: str, new: str | None) -> "Match":
        """With every mention of a model changed to its new name, or dropped if it has left the game."""

        def renamed(record: F, *fields: str) -> F:
            changed: dict[str, Any] = {}
            for field in fields:
                if isinstance(names := getattr(record, field), tuple) and old in names:
                    changed[field] = tuple(filter(None, (new if each == old else each for each in names)))
                elif names == old:
                    changed[field] = new
            return record.model_copy(update=changed) if changed else record

        def kept(chosen: Sequence[Chosen]) -> tuple[Chosen, ...]:
            return tuple(
                renamed(each, "model", "against") for each in chosen if new or old not in (each.model, each.against)
            )

        charge = self.charge and renamed(self.charge, "model", "targets", "reacted")
        match = renamed(self, "next_up", "blast", "martyr")
        match = match.with_fields(charge=charge if charge and charge.model and charge.targets else None)
        for number, team in enumerate(self.teams):
            models = tuple(renamed(model, "engaged", "charged") for model in team.models)
            match = match.with_team(number, models=models, using=kept(team.using), spent=kept(team.spent))
        return match


def _defaults(form: type[Form], fields: Sequence[str]) -> dict[str, Any]:
    return {field: form.model_fields[field].default for field in fields}
