"""The Morale phase of a team."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.chance import Procedure, Table, played
from arbitro.core import ArbitroError, Text, refuse
from arbitro.engine import Action
from arbitro.games.killteam.actions.tactics import Names, pay
from arbitro.games.killteam.rules.dice import MORALE_DECISIONS, MORALE_ROLLS, SPANISH
from arbitro.games.killteam.rules.phases.morale import Member, Spirits, morale_procedure
from arbitro.games.killteam.rules.phases.rolls import OWNER
from arbitro.games.killteam.state.characteristics import Modifier
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.games.killteam.state.profiles import MOST_MODELS
from arbitro.inputs import Flag, Name

MOST_NEAR = 4000


class Morale(Action):
    """`near` gives a model's friends within 2". Those in `order` test first, and the `fearless` always pass."""

    rolls: ClassVar = MORALE_ROLLS
    decisions: ClassVar = MORALE_DECISIONS
    spanish: ClassVar = SPANISH

    team: Name
    near: Annotated[Mapping[Name, Names], Field(max_length=MOST_MODELS)] = {}
    order: Names = ()
    fearless: Names = ()
    modifiers: Annotated[Mapping[Name, Modifier], Field(max_length=MOST_MODELS)] = {}
    rerolls: Flag = True


def morale_phase(
    table: Table, match: Match, action: Morale, play: Callable[[Table, Procedure[Spirits]], Spirits] = played
) -> Match:
    number = match.team_number(action.team)
    team = match.teams[number]
    if team.morale_tested:
        refuse("KT-18", Text("killteam-match.illegal.tested", team=team.name))
    table.say("KT-18", Text("killteam-match.morale", team=team.name))
    table.summarise(Text("killteam-match.summary.morale", team=team.name))
    order, members = _members(match, number, action)
    procedure = morale_procedure(members, broken=team.broken, reroll=action.rerolls and team.may_reroll)
    names = [member.name for member in members]
    spirits = play(table, replace(procedure, extra={"models": names}, opened_by_action=False))
    for place, at in enumerate(order):
        match = match.with_model(Seat(number, at), shaken=place in spirits.shaken)
    if table.has_used(OWNER):
        match = pay(table, match, number)
    return match.with_team(number, broken=spirits.broken, morale_tested=True)


def _members(match: Match, number: int, action: Morale) -> tuple[list[int], list[Member]]:
    """The team's places in the order of testing, and its models in that order."""
    models = match.teams[number].models

    def find(name: str, field: str) -> int:
        return match.seat(name, field, number).at

    order = list(dict.fromkeys([*(find(name, "order") for name in action.order), *range(len(models))]))
    fields: list[dict[str, Any]] = [{"near": ()} for _ in models]
    if sum(map(len, action.near.values())) > MOST_NEAR:
        raise ArbitroError("near", Text("rulings.too_long", most=MOST_NEAR))
    for name, friends in action.near.items():
        at = find(name, "near")
        fields[at]["near"] += tuple({models[each].name for friend in friends if (each := find(friend, "near")) != at})
    for name, modifier in action.modifiers.items():
        fields[find(name, "modifiers")]["nerve_modifier"] = modifier
    for name in action.fearless:
        fields[find(name, "fearless")]["fearless"] = True
    for own, model in zip(fields, models, strict=True):
        if not model.datasheet.leadership:
            raise ArbitroError("team", Text("killteam-match.leadership_missing", model=model.name))
        own.update(name=model.name, leadership=model.datasheet.leadership, flesh_wounds=model.flesh_wounds)
        own.update(shaken=model.shaken, out_of_action=model.out_of_action)
    return order, [Member.model_construct(**fields[at]) for at in order]
