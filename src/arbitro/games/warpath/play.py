"""Warpath as a saved game."""

from functools import partial

from arbitro.engine import Action, Does, Play
from arbitro.games.warpath.actions import buildings, charges, corrections, moves, shooting
from arbitro.games.warpath.actions.ideas import ideas
from arbitro.games.warpath.actions.orders import TURN, end_turn
from arbitro.games.warpath.rulebook import GAME
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.views import sheets
from arbitro.games.warpath.views.picture import draw
from arbitro.inputs import read


def _ready(battle: Battle, *, inside: bool | None = None) -> list[str]:
    """The units with no order yet: those in buildings, those outside, or all."""
    units = [unit for unit in battle.table.units if inside in (None, bool(unit.inside))]
    return [unit.name for unit in units if unit.name not in battle.activated]


def _shooters(battle: Battle) -> list[str]:
    return [unit.name for unit in battle.table.units if not battle.cannot_shoot(unit)]


PLAY = Play(
    state=Battle,
    rules=GAME.rules,
    turn=TURN,
    does={
        "halt": Does(moves.HaltAction, moves.halt, by=_ready),
        "move": Does(moves.MoveAction, moves.move, by=partial(_ready, inside=False)),
        "charge": Does(charges.ChargeAction, charges.charge, by=partial(_ready, inside=False)),
        "enter": Does(buildings.EnterAction, buildings.enter, by=partial(_ready, inside=False)),
        "leave": Does(buildings.LeaveAction, buildings.leave, by=partial(_ready, inside=True)),
        "shoot": Does(shooting.ShootAction, shooting.shoot, by=_shooters),
        "casualties": Does(shooting.CasualtiesAction, shooting.casualties),
        "collapse": Does(buildings.CollapseAction, buildings.collapse),
        "end_turn": Does(Action, end_turn),
        "correct": corrections.CORRECT,
    },
    start=lambda setup, _: read(Battle, dict(setup)),
    titles="warpath-game.action",
    sheets=sheets.sheets,
    view=sheets.view,
    picture=lambda battle, lang: draw(battle.table, lang),
    ideas=ideas,
)
