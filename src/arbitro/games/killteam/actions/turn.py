"""The battle round: its phases, and what begins and ends with each."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Annotated, ClassVar

from arbitro.chance import Amount, Roll, Table
from arbitro.chance.previews import takes_dice
from arbitro.core import ArbitroError, Illegal, Step, Text, refuse
from arbitro.engine import Action, Phase, Turn
from arbitro.games.killteam.actions.acting import Names, PhaseAction, heed, seats_of
from arbitro.games.killteam.actions.morale import Morale, morale_phase
from arbitro.games.killteam.rules.dice import measure
from arbitro.games.killteam.rules.phases import order, standing
from arbitro.games.killteam.rules.phases.bars import warning
from arbitro.games.killteam.rules.phases.command import leaders_points
from arbitro.games.killteam.rules.phases.rolls import OWNER, ROUND_SPANISH, lists
from arbitro.games.killteam.rules.tactics import title
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.match import (
    MOST_COMMAND_POINTS,
    MOST_ROUNDS,
    MOST_VICTORY_POINTS,
    PHASES,
    Match,
    PhaseField,
    Seat,
    phase_name,
)
from arbitro.inputs import Name, whole

# The phase that each action belongs to, and the rule that says so.
PHASE_OF = {
    "initiative": ("initiative", "KT-20"),
    "move": ("movement", "KT-2"),
    "advance": ("movement", "KT-21"),
    "fall_back": ("movement", "KT-21"),
    "ready": ("movement", "KT-21"),
    "charge": ("movement", "KT-22"),
    "roll_charge": ("movement", "KT-22"),
    "retreat": ("movement", "KT-23"),
    "overwatch": ("movement", "KT-12"),
    "psychic": ("psychic", "KT-25"),
    "mortals": ("psychic", "KT-6"),
    "shoot": ("shooting", "KT-12"),
    "fight": ("fight", "KT-13"),
    "morale": ("morale", "KT-18"),
}


class NextPhase(Action):
    """`to` skips ahead to that phase: in the next round, if this one's has begun."""

    to: PhaseField | None = None


class Initiative(PhaseAction):
    """`order` names the teams from the winner down, if the players have rolled. The last may be left out."""

    rolls: ClassVar = lists("initiative")
    spanish: ClassVar = ROUND_SPANISH

    order: Names = ()


class Pass(Action):
    """Some `models` do nothing in this phase, or all of a `team` that could act now: by default, whose turn it is."""

    team: Name | None = None
    models: Names = ()


class Score(Action):
    team: Name
    points: Annotated[int, whole(-MOST_VICTORY_POINTS, MOST_VICTORY_POINTS)] = 1
    note: Name | None = None


def initiative(table: Table, match: Match, action: Initiative) -> Match:
    if any(team.initiative for team in match.teams):
        heed(table, [warning("KT-20", "rolled_already")])
    told = list(dict.fromkeys(match.team_number(name, f"order.{at}") for at, name in enumerate(action.order)))
    rest = [number for number, team in enumerate(match.teams) if number not in told and team.standing]
    places = [*told, *roll_off(table, match, rest, "initiative", 2)]
    for number in range(len(match.teams)):
        match = match.with_team(number, initiative=places.index(number) + 1 if number in places else len(match.teams))
    teams = [match.teams[number].name for number in places]
    table.say("KT-20", Text("killteam-round.initiative.order", teams=teams))
    table.summarise(Text("killteam-match.action.initiative"))
    if teams:
        table.headline(Text("killteam-round.headline.initiative", team=teams[0]))
    return TURN.go_on(table, match) if match.phase == "initiative" else match


def roll_off(table: Table, match: Match, numbers: Sequence[int], name: str, dice: int) -> list[int]:
    """KT-20: these teams from the highest roll down. Those that tie roll again."""
    rule, places = "KT-20" if name == "initiative" else "KT-29", [list(numbers)]

    def total_of(number: int) -> int:
        about = Text(f"killteam-round.roll.{name}", team=match.teams[number].name)
        return measure(table, Roll(name, OWNER, rule, about), Amount(0, dice))

    while tied := next((each for each in places if len(each) > 1), None):
        totals, at = {number: total_of(number) for number in tied}, places.index(tied)
        ranked = [
            [each for each in tied if totals[each] == total] for total in sorted(set(totals.values()), reverse=True)
        ]
        places[at : at + 1] = ranked
        if len(ranked) < len(tied):
            table.say(rule, Text("killteam-round.initiative.tie"))
    return [number for each in places for number in each]


def pass_turn(table: Table, match: Match, action: Pass) -> Match:
    number = match.team_number(action.team) if action.team else None
    seats = seats_of(match, action.models, "models", number)
    if not seats:
        now = order.who_is_next(match)
        due = now.models if number in (None, now.team) else order.yet_to_act(match)
        seats = [seat for seat in due if number in (None, seat.team)]
    if match.martyr:
        seats, match = [match.seat(match.martyr, "")], match.with_fields(martyr=None)
    elif not seats:
        refuse("KT-20", Text("killteam-round.illegal.nobody_to_pass"))
    else:
        passed = reduce(lambda after, seat: after.with_model(seat, acted=True), seats, match)
        match = order.turn_taken(match, passed, *seats)
    how = "stays" if match.phase == "movement" else "passes"
    said = Text(f"killteam-round.summary.{how}", models=standing.names(match, seats), count=len(seats))
    table.say("KT-20", Text("killteam-round.sentence", words=said))
    table.summarise(said)
    return match


def score(table: Table, match: Match, action: Score) -> Match:
    number = match.team_number(action.team)
    team = match.teams[number]
    points = min(max(0, team.victory_points + action.points), MOST_VICTORY_POINTS)
    said = Text("killteam-round.scores", team=team.name, points=f"{points - team.victory_points:+}", count=points)
    table.summarise(said)
    table.say("KT-20", Text("killteam-round.sentence", words=said))
    if action.note:
        table.say("KT-20", Text("killteam-match.note", note=action.note))
    return match.with_team(number, victory_points=points)


def finish(table: Table, match: Match, action: Action) -> Match:
    match = match.with_fields(finished=True)
    table.summarise(Text("killteam-match.action.finish"))
    table.say("KT-20", Text("killteam-round.sentence", words=outcome(match)))
    table.headline(outcome(match))
    return match


def outcome(match: Match) -> Text:
    """How a match that is over ended. Which of the two decides it is for the mission to say."""
    left, most = [team.name for team in match.teams if team.standing], max(team.victory_points for team in match.teams)
    ahead = [team.name for team in match.teams if team.victory_points == most]
    points = Text(
        "killteam-round.over.ahead" if len(ahead) == 1 else "killteam-round.over.level", teams=ahead, count=most
    )
    if len(left) > 1:
        return points
    alone = Text("killteam-round.over.last_standing", team=left[0]) if left else Text("killteam-round.over.nobody_left")
    return Text("killteam-round.over.both", first=alone, second=points) if most else alone


def next_phase(table: Table, match: Match, action: NextPhase) -> Match:
    match = TURN.go_to(table, match, action.to) if action.to else TURN.go_on(table, match)
    table.summarise(Text("killteam-match.heading", round=match.round, phase=phase_name(match.phase)))
    return match


def next_round(table: Table, match: Match, action: Action) -> Match:
    return next_phase(table, match, NextPhase(do=action.do, to=PHASES[0]))


def _catch_up(table: Table, match: Match, action: str) -> Match:
    """An action of a later phase takes the game there. One whose phase has gone by is refused."""
    phase, rule = PHASE_OF[action]
    if match.martyr and action in ("shoot", "fight"):
        return match
    if not TURN.is_ahead(match, phase):
        refuse(rule, Text("killteam-match.illegal.phase_over", phase=phase_name(phase), now=phase_name(match.phase)))
    return TURN.go_to(table, match, phase)


def _begin_phase(table: Table, match: Match) -> Match:
    if match.charge:
        heed(table, [warning("KT-22", "charge_dropped", model=match.charge.model)])
    table.say("KT-20", Text("killteam-match.new_phase", round=match.round, phase=phase_name(match.phase)))
    return match.ended("phase")


def _begin_round(table: Table, match: Match) -> Match:
    match = _begin_phase(table, match)
    for number, team in enumerate(match.teams):
        if not team.standing:
            continue
        earned = [(team.income, Text("killteam-round.points.round")), *leaders_points(match, number)]
        for points, why in earned:
            match = gain(table, match, number, points, why)
        if total := sum(points for points, _ in earned):
            table.headline(Text("killteam-match.headline.income", team=team.name, count=total))
    for seat, model in match.everyone():
        hurt = 0 < model.wounds_left < model.datasheet.wounds
        for wounds, ability in standing.effects(match, seat).by_ability("recovers") if hurt else ():
            match = match if wounds.dice else recover(table, match, seat, wounds, ability)
    return match


def gain(table: Table, match: Match, number: int, points: int, why: str | Text) -> Match:
    team = match.teams[number]
    has = min(max(0, team.command_points + points), MOST_COMMAND_POINTS)
    if points:
        table.say("KT-28", Text("killteam-round.gains", team=team.name, count=points, why=why, has=has))
    return match.with_team(number, command_points=has)


def recover(table: Table, match: Match, seat: Seat, wounds: Amount, ability: Ability) -> Match:
    """KT-31: it gets back wounds that it has lost."""
    model = match.model(seat)
    if not (lost := model.datasheet.wounds - model.wounds_left):
        return match
    count = min(lost, measure(table, Roll("recover", OWNER, "KT-31", Text("killteam-round.roll.recover")), wounds))
    said = Text("killteam-round.recovers", model=model.name, count=count, ability=title(ability))
    table.say("KT-31", Text("killteam-round.sentence", words=said))
    table.headline(said)
    return match.with_model(seat, wounds_left=model.wounds_left + count)


def _end_round(table: Table, match: Match) -> Match:
    """A Morale phase that takes no dice runs by itself; one that takes dice cannot be skipped."""
    tests = [Morale(do="morale", team=name) for name in match.morale_due]
    if owing := [test.team for test in tests if takes_dice(partial(morale_phase, match=match, action=test))]:
        raise Illegal(*(Step("KT-18", Text("killteam-match.illegal.morale_first", team=name)) for name in owing))
    if tests and match.phase != "morale":
        match = TURN.go_to(table, match, "morale")
    for test in tests:
        match = _morale_by_itself(table, match, test)
    if match.round == MOST_ROUNDS:
        raise ArbitroError("do", Text("killteam-match.last_round", most=MOST_ROUNDS))
    for number, team in enumerate(match.teams):
        if lost := min(team.lapsing_points, team.command_points):
            table.say("KT-31", Text("killteam-round.points_lapse", team=team.name, count=lost))
        match = match.with_team(number, command_points=team.command_points - lost, lapsing_points=0)
    return match.ended("round").with_fields(round=match.round + 1)


def _morale_by_itself(table: Table, match: Match, test: Morale) -> Match:
    after, number = (
        morale_phase(table, match, test, lambda table, phase: phase.rule(table)),
        match.team_number(test.team),
    )
    was, now = match.teams[number], after.teams[number]
    if now.broken and not was.broken:
        table.headline(Text("killteam-match.headline.broken", team=now.name))
    if calm := [model.name for model in was.models if model.shaken]:
        table.headline(Text("killteam-match.headline.recovered", models=calm, count=len(calm)))
    return after


TURN: Turn[Match] = Turn(
    phases=(Phase(PHASES[0], _begin_round), *(Phase(name, _begin_phase) for name in PHASES[1:])),
    field="phase",
    new_round=_end_round,
    who_acts=order.whose_turn,
    is_over=lambda match: match.over,
    out_of_phase=_catch_up,
)
