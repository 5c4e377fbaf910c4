"""The battle round: its phases, and what begins and ends with each."""

from functools import partial

from arbitro.chance import Table
from arbitro.chance.previews import takes_dice
from arbitro.core import ArbitroError, Illegal, Step, Text, refuse
from arbitro.engine import Action, Phase, Turn
from arbitro.games.killteam.actions.morale import Morale, morale_phase
from arbitro.games.killteam.state.match import MOST_COMMAND_POINTS, MOST_ROUNDS, PHASES, Match, PhaseField, phase_name

# The phase that each action belongs to, and the rule that says so.
PHASE_OF = {
    "move": ("movement", "KT-2"),
    "overwatch": ("movement", "KT-12"),
    "mortals": ("psychic", "KT-6"),
    "shoot": ("shooting", "KT-12"),
    "fight": ("fight", "KT-13"),
    "morale": ("morale", "KT-18"),
}


class NextPhase(Action):
    """`to` skips ahead to that phase: in the next round, if this one's has begun."""

    to: PhaseField | None = None


def next_phase(table: Table, match: Match, action: NextPhase) -> Match:
    match = TURN.go_to(table, match, action.to) if action.to else TURN.go_on(table, match)
    table.summarise(Text("killteam-match.heading", round=match.round, phase=phase_name(match.phase)))
    return match


def next_round(table: Table, match: Match, action: Action) -> Match:
    return next_phase(table, match, NextPhase(do=action.do, to=PHASES[0]))


def _catch_up(table: Table, match: Match, action: str) -> Match:
    """An action of a later phase takes the game there. One whose phase has gone by is refused."""
    phase, rule = PHASE_OF[action]
    if not TURN.is_ahead(match, phase):
        refuse(rule, Text("killteam-match.illegal.phase_over", phase=phase_name(phase), now=phase_name(match.phase)))
    return TURN.go_to(table, match, phase)


def _begin_phase(table: Table, match: Match) -> Match:
    table.say("KT-15", Text("killteam-match.new_phase", round=match.round, phase=phase_name(match.phase)))
    return match.cleared(of_teams=["reroll_used"], of_models=["acted"])


def _begin_round(table: Table, match: Match) -> Match:
    match = _begin_phase(table, match)
    for number, team in enumerate(match.teams):
        if team.income and team.standing:
            points = min(team.command_points + team.income, MOST_COMMAND_POINTS)
            table.say("KT-15", Text("killteam-match.income", team=team.name, count=team.income, has=points))
            table.headline(Text("killteam-match.headline.income", team=team.name, count=team.income))
            match = match.with_team(number, command_points=points)
    return match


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
    match = match.cleared(of_teams=["morale_tested"], of_models=["moved", "advanced"])
    return match.model_copy(update={"round": match.round + 1})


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
    is_over=lambda match: match.over,
    out_of_phase=_catch_up,
)
