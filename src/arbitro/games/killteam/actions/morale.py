"""The Morale phase of a team."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.chance import Procedure, Table
from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.killteam.actions import acting
from arbitro.games.killteam.actions.acting import Names, Rolling
from arbitro.games.killteam.rules.choosing import clash
from arbitro.games.killteam.rules.phases import standing
from arbitro.games.killteam.rules.phases.choices import Pick, is_on, limit, rivals
from arbitro.games.killteam.rules.phases.morale import (
    NERVE,
    NERVE_TACTICS,
    Member,
    Spirits,
    Tested,
    morale_procedure,
    switches,
)
from arbitro.games.killteam.rules.phases.rolls import OWNER, lists
from arbitro.games.killteam.rules.tactics import find_tactic, spelling, title, unknown_ability
from arbitro.games.killteam.state.characteristics import Modifier
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.games.killteam.state.profiles import MOST_MODELS, Body
from arbitro.inputs import Name

MOST_NEAR = 4000


_ByModel = Annotated[Mapping[Name, Names], Field(max_length=MOST_MODELS)]


class Morale(Rolling):
    """`near` gives a model's friends within 2". Those in `order` test first, and the `fearless` always pass.

    What is in `using` is on for every model that has it; `using_for` says so model by model.
    """

    rolls: ClassVar = lists("break", "nerve")

    team: Name
    near: _ByModel = Field(default_factory=dict)
    order: Names = ()
    fearless: Names = ()
    modifiers: Annotated[Mapping[Name, Modifier], Field(max_length=MOST_MODELS)] = {}
    using: Names = ()
    using_for: _ByModel = Field(default_factory=dict)


def nerves_of(match: Match, seat: Seat, using: Sequence[str] = ()) -> Body:
    """A model as its nerve test takes it: with the enemy's auras that could reach it among its own abilities."""
    body = standing.body(match, seat, "nerve", using=using)
    return body.model_copy(update={"abilities": (*body.abilities, *standing.enemy_auras(match, seat, NERVE))})


def morale_phase(
    table: Table, match: Match, action: Morale, play: Callable[[Table, Procedure[Spirits]], Spirits] = acting.play
) -> Match:
    number = match.team_number(action.team)
    team = match.teams[number]
    if team.morale_tested:
        refuse("KT-18", Text("killteam-match.illegal.tested", team=team.name))
    table.say("KT-18", Text("killteam-match.morale", team=team.name))
    table.summarise(Text("killteam-match.summary.morale", team=team.name))
    match, using = _switched_on(table, match, number, action)
    return _test(table, match, number, action, using, play).with_team(number, morale_tested=True)


def terrify(table: Table, match: Match, seats: Sequence[Seat], *, rerolls: bool) -> Match:
    """KT-29: these models test their nerve, outside the Morale phase."""
    for number in dict.fromkeys(seat.team for seat in seats):
        test = Morale(do="morale", team=match.teams[number].name, rerolls=rerolls)
        match = _test(table, match, number, test, {}, acting.play, [seat.at for seat in seats if seat.team == number])
    return match


def _test(
    table: Table,
    match: Match,
    number: int,
    action: Morale,
    using: Mapping[int, Sequence[str]],
    play: Callable[[Table, Procedure[Spirits]], Spirits],
    only: Sequence[int] = (),
) -> Match:
    team, (order, members) = match.teams[number], _members(match, number, action)
    seats = [Seat(number, at) for at in order]
    tested = [
        Tested(member, nerves_of(match, seat, using.get(seat.at, ())), standing.situation(match, seat))
        for member, seat in zip(members, seats, strict=True)
    ]
    procedure = morale_procedure(tested, broken=team.broken, reroll=action.rerolls and team.may_reroll, only=only)
    extra = {**procedure.extra, "models": standing.names(match, seats)}
    spirits = play(table, replace(procedure, extra=extra, opened_by_action=False))
    for place, seat in enumerate(seats):
        match = match.with_model(seat, shaken=place in spirits.shaken)
    return acting.pay_for_rerolls(table, match, {OWNER: number}).with_team(number, broken=spirits.broken)


def _switched_on(table: Table, match: Match, number: int, action: Morale) -> tuple[Match, dict[int, list[str]]]:
    """Pays for what the team uses, and says what each of its places is using."""
    if len(action.using) + sum(map(len, action.using_for.values())) > MOST_NEAR:
        raise ArbitroError("using_for", Text("rulings.too_long", most=MOST_NEAR))
    seats = [Seat(number, at) for at, model in enumerate(match.teams[number].models) if model.wounds_left]
    asked = [(name, "using", seats) for name in dict.fromkeys(action.using)]
    for model, names in action.using_for.items():
        asked += [(name, "using_for", [match.seat(model, "using_for", number)]) for name in names]
    offered = {
        at: switches(nerves_of(match, Seat(number, at))) for at in range(len(match.teams[number].models) * bool(asked))
    }
    using: dict[int, list[str]] = {}
    for name, field, candidates in asked:
        picks = [
            Pick(each, seat)
            for seat in candidates
            for each in offered[seat.at]
            if spelling(each.name) == spelling(name)
        ]
        if (tactic := find_tactic(name)) and tactic in NERVE_TACTICS:
            picks = [Pick(tactic, seat) for seat in candidates]
        if not picks:
            known = [each for seat in candidates for each in offered[seat.at]]
            raise ArbitroError(field, unknown_ability(name, known, NERVE_TACTICS))
        if picks[0].ability.cost and not picks[0].ability.whole_team and len({pick.on for pick in picks}) > 1:
            raise ArbitroError(field, Text("killteam-round.for_one_model", ability=title(picks[0].ability)))
        for pick in picks:
            using.setdefault(pick.on.at, []).append(pick.ability.name)
            if (limit(match, pick) or rivals(match, pick)) and not is_on(match, pick):
                match = acting.take_up(table, match, pick)
    for at, on in using.items():
        if pair := clash(each for each in offered[at] if each.name in on):
            refuse("KT-31", Text("killteam.illegal.clash", one=title(pair[0]), other=title(pair[1])))
    return match, using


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
