"""Kill Team as a saved game."""

from collections.abc import Callable
from typing import Any

from arbitro.chance import Table
from arbitro.engine import Action, Does, Play
from arbitro.games.killteam.actions import attacks, morale, setup, tactics, turn
from arbitro.games.killteam.actions.corrections import Correct, correct
from arbitro.games.killteam.actions.ideas import ideas
from arbitro.games.killteam.rulebook import RULES
from arbitro.games.killteam.rules.procedures import SECONDS
from arbitro.games.killteam.state.match import Match
from arbitro.games.killteam.views import picture, sheets


def _in_its_phase(
    name: str, form: type[Action], rule: Callable[[Table, Match, Any], Match], by: Callable[[Match], list[str]]
) -> dict[str, Does[Match]]:
    return {name: Does(form, rule, phases=(turn.PHASE_OF[name][0],), by=by)}


PLAY = Play(
    state=Match,
    rules=RULES,
    turn=turn.TURN,
    does={
        **_in_its_phase("move", tactics.MoveModels, tactics.move, Match.yet_to_act),
        **_in_its_phase("overwatch", attacks.AttackAction, attacks.attack, Match.able),
        **_in_its_phase("mortals", attacks.MortalsAction, attacks.mortals, Match.yet_to_act),
        **_in_its_phase("shoot", attacks.AttackAction, attacks.attack, Match.yet_to_act),
        **_in_its_phase("fight", attacks.AttackAction, attacks.attack, Match.yet_to_act),
        **_in_its_phase("morale", morale.Morale, morale.morale_phase, lambda match: match.morale_due),
        "next_phase": Does(turn.NextPhase, turn.next_phase),
        "next_round": Does(Action, turn.next_round),
        "spend": Does(tactics.Spend, tactics.spend, by=lambda match: [t.name for t in match.teams if t.command_points]),
        "correct": Does(Correct, correct),
    },
    start=setup.start,
    begin=setup.begin,
    titles="killteam-match.action",
    sheets=lambda match: list(sheets.sheets(match)),
    view=sheets.view,
    picture=picture.picture,
    ideas=ideas,
    seconds=SECONDS,
)
