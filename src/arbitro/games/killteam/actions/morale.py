"""The Morale phase of each team, and the end of the round, which waits for it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.chance.settle import resolve
from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.actions import Action
from arbitro.games.killteam.actions.rounds import Names, begin_round, enter, pay, rolled
from arbitro.games.killteam.rules.morale import MOST_MODELS, Member, MoraleQuestion, answer_morale, morale_procedure
from arbitro.games.killteam.rules.rolls import MORALE_DECISIONS, MORALE_ROLLS, SPANISH
from arbitro.games.killteam.state.match import PHASES, Match, Phase, Seat
from arbitro.games.killteam.state.profiles import Modifier
from arbitro.inputs.fields import Flag, Name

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


class NextPhase(Action):
    """`to` skips ahead to that phase: in the next round, if this one's has begun."""

    to: Phase | None = None


def morale(match: Match, action: Morale) -> tuple[Match, Answer]:
    number, steps = match.team_number(action.team), list[Step]()
    if match.teams[number].morale_tested:
        raise Illegal(Step("KT-18", Text("killteam-match.illegal.tested", team=match.teams[number].name)))
    match = enter(match, "morale", "KT-18", steps)
    team = match.teams[number]
    steps.append(Step("KT-18", Text("killteam-match.morale", team=team.name)))
    order, members = _members(match, number, action)
    reroll = action.rerolls and team.may_reroll
    spirits, answer = resolve(morale_procedure(members, broken=team.broken, reroll=reroll), action)
    steps += answer.steps
    answer.steps, answer.extra["models"] = steps, [member.name for member in members]

    def outlook() -> Answer:
        question = MoraleQuestion(mode="odds", models=tuple(members), broken=team.broken, reroll=reroll)
        odds = answer_morale(question.model_copy(update=rolled(action)))
        odds.extra["models"] = answer.extra["models"]
        return odds

    if spirits is None:
        answer.outlook = outlook
        return match, answer
    for place, at in enumerate(order):
        match = match.with_model(Seat(number, at), shaken=place in spirits.shaken)
    if reroll and not spirits.may_reroll:
        match = pay(match, number, steps)
    return match.with_team(number, broken=spirits.broken, morale_tested=True), answer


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


def morale_due(match: Match) -> list[str]:
    """The teams that have yet to go through this round's Morale phase, and have something at stake in it."""
    return [
        team.name
        for team in match.teams
        if team.standing
        and not team.morale_tested
        and (team.broken or any(model.flesh_wounds or model.shaken or model.out_of_action for model in team.models))
    ]


def next_phase(match: Match, action: NextPhase) -> tuple[Match, Answer]:
    now, steps = PHASES.index(match.phase), list[Step]()
    phase = action.to or PHASES[(now + 1) % len(PHASES)]
    if PHASES.index(phase) <= now:
        match = begin_round(_end_round(match, steps), steps)
    return enter(match, phase, "KT-15", steps), Answer(steps, result={})


def next_round(match: Match, action: Action) -> tuple[Match, Answer]:
    return next_phase(match, NextPhase(do=action.do, to=PHASES[0]))


def _end_round(match: Match, steps: list[Step]) -> Match:
    """A Morale phase that takes no dice runs by itself; one that takes dice cannot be skipped."""
    owing = []
    for name in morale_due(match):
        after, answer = morale(match, Morale(do="morale", team=name))
        if answer.needs:
            owing.append(Step("KT-18", Text("killteam-match.illegal.morale_first", team=name)))
        else:
            match = after
            steps += answer.steps
    if owing:
        raise Illegal(*owing)
    return match
