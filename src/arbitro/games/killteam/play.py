"""Kill Team's saved game."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from arbitro.core.answers import Answer
from arbitro.core.language import Lang
from arbitro.engine.actions import Action
from arbitro.engine.old_play import Handler, Play, forms
from arbitro.engine.play import Sheet
from arbitro.games.killteam.actions import attacks, corrections, morale, rounds
from arbitro.games.killteam.actions import ideas as suggestions
from arbitro.games.killteam.state import setup
from arbitro.games.killteam.state.match import Match
from arbitro.games.killteam.views import picture, sheets

_ACTIONS = {
    "move": Handler(rounds.Move, rounds.move),
    "overwatch": Handler(attacks.Attack, attacks.attack),
    "mortals": Handler(attacks.Mortals, attacks.mortals),
    "shoot": Handler(attacks.Attack, attacks.attack),
    "fight": Handler(attacks.Attack, attacks.attack),
    "morale": Handler(morale.Morale, morale.morale),
    "next_phase": Handler(morale.NextPhase, morale.next_phase),
    "next_round": Handler(Action, morale.next_round),
    "spend": Handler(rounds.Spend, rounds.spend),
    "correct": Handler(corrections.Correct, corrections.correct),
}


class KillTeam(Play[Match]):
    state = Match
    actions: ClassVar = forms(_ACTIONS)
    titles = "killteam-match.action"

    def start(self, fields: Mapping[str, Any], folder: Path | None) -> Match:
        return setup.start(fields, folder)

    def apply(self, state: Match, action: Any) -> tuple[Match, Answer]:
        return _ACTIONS[action.do].rule(state, action)

    def sheets(self, state: Match) -> Sequence[Sheet]:
        return list(sheets.sheets(state))

    def suggest(self, state: Match, rng: random.Random) -> dict[str, Any] | None:
        return suggestions.suggest(state, rng)

    def picture(self, state: Match, lang: Lang) -> str:
        return picture.picture(state, lang)

    def view(self, state: Match) -> dict[str, Any]:
        return sheets.view(state)


PLAY = KillTeam()
