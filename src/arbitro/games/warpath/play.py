"""Warpath as a saved game."""

from functools import partial

from arbitro.engine import Action, Does, Play
from arbitro.games.warpath.actions import attacks, buildings, charges, corrections, losses, moves, nerve
from arbitro.games.warpath.actions.ideas import ideas
from arbitro.games.warpath.actions.orders import TURN, end_turn
from arbitro.games.warpath.armies.setups import Setup, begin
from arbitro.games.warpath.rulebook import GAME
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.views import sheets
from arbitro.games.warpath.views.picture import draw


def _ready(battle: Battle, *, inside: bool | None = None) -> list[str]:
    """The units with no order yet: those in buildings, those outside, or all."""
    units = [unit for unit in battle.table.units if inside in (None, bool(unit.inside))]
    return [unit.name for unit in units if unit.name not in battle.activated]


def _shooters(battle: Battle) -> list[str]:
    return [unit.name for unit in battle.table.units if not battle.cannot_shoot(unit)]


def _fighters(battle: Battle) -> list[str]:
    return [unit.name for unit in battle.table.units if unit.hit and battle.foe_of(unit)]


def _suppressed(battle: Battle) -> list[str]:
    return [name for name in _ready(battle) if battle.table.unit(name).suppression]


PLAY = Play(
    state=Battle,
    rules=GAME.rules,
    turn=TURN,
    does={
        "halt": Does(moves.HaltAction, moves.halt, by=_ready),
        "move": Does(moves.MoveAction, moves.move, by=partial(_ready, inside=False)),
        "charge": Does(charges.ChargeAction, charges.declare, by=partial(_ready, inside=False)),
        "enter": Does(buildings.EnterAction, buildings.go_in, by=partial(_ready, inside=False)),
        "leave": Does(buildings.LeaveAction, buildings.leave, by=partial(_ready, inside=True)),
        "shoot": Does(attacks.ShootAction, attacks.shoot, by=_shooters),
        "fight": Does(attacks.FightAction, attacks.fight, by=_fighters),
        "activate": Does(nerve.RollAction, nerve.activate, by=_ready),
        "recover": Does(nerve.RollAction, nerve.recover, by=_suppressed),
        "nerve": Does(nerve.NerveAction, nerve.nerve),
        "casualties": Does(losses.CasualtiesAction, losses.casualties),
        "collapse": Does(buildings.CollapseAction, buildings.collapse),
        "end_turn": Does(Action, end_turn),
        "correct": corrections.CORRECT,
    },
    start=lambda setup, folder: begin(setup, folder)[0],
    begin=begin,
    setup=Setup,
    titles="warpath-game.action",
    sheets=sheets.sheets,
    view=sheets.view,
    picture=lambda battle, lang: draw(battle.table, lang) if battle.table.map else None,
    ideas=ideas,
)
