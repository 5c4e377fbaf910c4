"""Kill Team as a saved game."""

from collections.abc import Callable
from typing import Any

from arbitro.chance import Table
from arbitro.engine import Action, Does, Play
from arbitro.games.killteam.actions import attacks, charges, hazards, morale, moves, psychic, setup, tactics, turn
from arbitro.games.killteam.actions.corrections import Correct, correct
from arbitro.games.killteam.actions.ideas import ideas
from arbitro.games.killteam.rulebook import RULES
from arbitro.games.killteam.rules.attacks.procedures import SECONDS
from arbitro.games.killteam.rules.phases.standing import names
from arbitro.games.killteam.state.match import Match
from arbitro.games.killteam.views import guide, picture, sheets


def _in_its_phase(
    name: str, form: type[Action], rule: Callable[[Table, Match, Any], Match], by: Callable[[Match], list[str]] | None
) -> dict[str, Does[Match]]:
    return {name: Does(form, rule, phases=(turn.PHASE_OF[name][0],), by=by)}


def _who_may(name: str) -> Callable[[Match], list[str]]:
    return lambda match: names(match, guide.who_may(match, name))


def _for_models(name: str, form: type[Action], rule: Callable[[Table, Match, Any], Match]) -> dict[str, Does[Match]]:
    return _in_its_phase(name, form, rule, _who_may(name))


PLAY = Play(
    state=Match,
    rules=RULES,
    turn=turn.TURN,
    does={
        **_in_its_phase("initiative", turn.Initiative, turn.initiative, None),
        **_for_models("move", moves.MoveModels, moves.move),
        **_for_models("advance", moves.Advance, moves.advance),
        **_for_models("fall_back", moves.Moving, moves.fall_back),
        **_for_models("ready", moves.Moving, moves.ready),
        **_for_models("charge", charges.DeclareCharge, charges.charge),
        **_for_models("overwatch", attacks.AttackAction, attacks.attack),
        **_for_models("retreat", charges.Retreat, charges.retreat),
        **_for_models("roll_charge", charges.RollCharge, charges.roll_charge),
        **_for_models("psychic", psychic.Psychic, psychic.psychic),
        **_in_its_phase("mortals", hazards.MortalsAction, hazards.mortals, Match.able),
        **_for_models("shoot", attacks.AttackAction, attacks.attack),
        **_for_models("fight", attacks.AttackAction, attacks.attack),
        **_in_its_phase("morale", morale.Morale, morale.morale_phase, lambda match: match.morale_due),
        "pass": Does(turn.Pass, turn.pass_turn, by=_who_may("pass")),
        "fall": Does(hazards.Fall, hazards.fall),
        "dangerous": Does(hazards.Dangerous, hazards.dangerous),
        "blast": Does(hazards.Blast, hazards.blast, by=lambda match: [match.blast] if match.blast else []),
        "use": Does(tactics.UseAbility, tactics.use),
        "score": Does(turn.Score, turn.score),
        "finish": Does(Action, turn.finish),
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
