"""Warhammer as a saved game."""

from arbitro.engine import Action, Does, Play
from arbitro.games.whfb.actions import units
from arbitro.games.whfb.actions.corrections import Correct, correct
from arbitro.games.whfb.actions.ideas import ideas
from arbitro.games.whfb.actions.turn import TURN, end_turn
from arbitro.games.whfb.rulebook import GAME
from arbitro.games.whfb.state.battle import Battle, upgrade
from arbitro.games.whfb.views import pictures, sheets
from arbitro.inputs import read

PLAY = Play(
    state=Battle,
    rules=GAME.rules,
    turn=TURN,
    does={
        "move": Does(units.MoveRegiment, units.move_unit, by=lambda battle: battle.free_of(battle.cannot_move)),
        "shoot": Does(units.ShootWith, units.shoot, by=lambda battle: battle.free_of(battle.cannot_shoot)),
        "casualties": Does(units.TakeCasualties, units.take_casualties),
        "end_turn": Does(Action, end_turn),
        "correct": Does(Correct, correct),
    },
    start=lambda setup, _: read(Battle, dict(setup)).checked(),
    titles="whfb-battle.action",
    sheets=sheets.sheets,
    view=sheets.view,
    picture=pictures.battle_picture,
    ideas=ideas,
    version=2,
    upgrade=upgrade,
)
