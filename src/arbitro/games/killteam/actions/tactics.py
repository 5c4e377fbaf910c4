"""Moving, and command points."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from arbitro.chance import Table
from arbitro.core import Text, refuse
from arbitro.engine import Action
from arbitro.games.killteam.state.match import MOST_COMMAND_POINTS, MOST_IN_MATCH, Match
from arbitro.inputs import Flag, Name, whole

# A lone item will do for a list of one.
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_IN_MATCH), OneOrMore]


class PhaseAction(Action):
    """It belongs to one phase, unless a Tactic or an ability allows it `out_of_phase`."""

    out_of_phase: Flag = False

    @property
    def keeps_to_its_phase(self) -> bool:
        return not self.out_of_phase


class MoveModels(PhaseAction):
    models: Annotated[Names, Field(min_length=1)]
    advance: Flag = False


class Spend(Action):
    """Command points for a Tactic that the players apply themselves, or for a `reroll` made at the table."""

    team: Name
    points: Annotated[int, whole(1, MOST_COMMAND_POINTS)] = 1
    tactic: Name | None = None
    reroll: Flag = False


def move(table: Table, match: Match, action: MoveModels) -> Match:
    """Only the mark is kept, for KT-2: the players measure the move."""
    seats = list(dict.fromkeys(match.seat(name, f"models.{at}") for at, name in enumerate(action.models)))
    for seat in seats:
        model = match.model(seat)
        model.require_able()
        match = match.with_model(seat, moved=True, advanced=action.advance or model.advanced, acted=True)
    names = [match.model(seat).name for seat in seats]
    how = "advances" if action.advance else "moves"
    table.say("KT-2", Text(f"killteam-match.{how}", models=names, count=len(names)))
    table.summarise(Text(f"killteam-match.summary.{how}", models=names, count=len(names)))
    return match


def spend(table: Table, match: Match, action: Spend) -> Match:
    number = match.team_number(action.team)
    team = match.teams[number]
    if action.points > team.command_points:
        refuse("KT-15", Text("killteam-match.illegal.points", team=team.name, count=team.command_points))
    if action.reroll and team.reroll_used:
        refuse("KT-15", Text("killteam-match.illegal.reroll_used", team=team.name))
    tactic = action.tactic or Text("killteam-match.a_tactic")
    bought = Text("killteam-match.the_reroll") if action.reroll else tactic
    table.summarise(Text("killteam-match.summary.spends", team=team.name, tactic=bought))
    return pay(table, match, number, action.points, None if action.reroll else tactic)


def pay(table: Table, match: Match, number: int, points: int = 1, tactic: str | Text | None = None) -> Match:
    """A team pays for a Tactic: with none named, for its Tactical Re-roll of this phase."""
    team = match.teams[number]
    left, bought = team.command_points - points, tactic or Text("killteam-match.the_reroll")
    table.say("KT-15", Text("killteam-match.spends", team=team.name, count=points, tactic=bought, left=left))
    return match.with_team(number, command_points=left, reroll_used=team.reroll_used or tactic is None)
