"""Warhammer as a saved game."""

from collections.abc import Callable

from arbitro.engine import Action, Does, Play
from arbitro.games.whfb.actions import charges, combat, leaders, nerves, setup, shooting, turn, units
from arbitro.games.whfb.actions.corrections import Correct, correct
from arbitro.games.whfb.actions.ideas import ideas
from arbitro.games.whfb.rulebook import GAME
from arbitro.games.whfb.state.battle import Battle, upgrade
from arbitro.games.whfb.state.duties import duties
from arbitro.games.whfb.views import pictures, sheets


def _does(form: type[Action], rule: turn.Rule, by: Callable[[Battle], list[str]] | None = None) -> Does[Battle]:
    return Does(form, turn.leading_on(rule), by=by)


def _duty(name: str, form: type[Action], rule: turn.Rule) -> dict[str, Does[Battle]]:
    def owing(battle: Battle) -> list[str]:
        return list(dict.fromkeys(unit.name for duty in duties(battle) if duty.do == name for unit in duty.units))

    return {name: _does(form, rule, owing)}


PLAY = Play(
    state=Battle,
    rules=GAME.rules,
    turn=turn.TURN,
    does={
        **_duty("test", nerves.TakeTest, nerves.take_test),
        "charge": _does(charges.DeclareCharge, charges.declare, lambda battle: battle.free_of(battle.cannot_charge)),
        **_duty("respond", charges.Respond, charges.respond),
        **_duty("rally", nerves.UnitAction, nerves.rally),
        **_duty("flee", nerves.Flee, nerves.flee),
        **_duty("move_charger", charges.MoveCharger, charges.move_charger),
        "move": _does(units.MoveRegiment, units.move_unit, lambda battle: battle.free_of(battle.cannot_move)),
        "join": _does(leaders.Join, leaders.join),
        "leave": _does(leaders.Leave, leaders.leave),
        "magic": _does(shooting.Magic, shooting.magic),
        "shoot": _does(shooting.ShootWith, shooting.shoot, lambda battle: battle.free_of(battle.cannot_shoot)),
        **_duty("fight", combat.Fight, combat.fight),
        **_duty("engage", charges.Engage, charges.engage),
        "casualties": _does(units.TakeCasualties, units.take_casualties),
        "skip": _does(turn.Skip, turn.skip),
        "next_phase": _does(turn.NextPhase, turn.next_phase),
        "end_turn": _does(Action, turn.end_turn),
        "correct": Does(Correct, correct),
    },
    start=setup.start,
    setup=setup.Setup,
    titles="whfb-battle.action",
    sheets=sheets.sheets,
    view=sheets.view,
    picture=pictures.battle_picture,
    ideas=ideas,
    version=3,
    upgrade=upgrade,
)
