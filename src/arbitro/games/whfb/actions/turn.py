"""The sides take whole turns, in order, until the last."""

from arbitro.chance import Table
from arbitro.core import Text, refuse
from arbitro.engine import Action, Phase, Turn
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.views.sheets import heading
from arbitro.inputs import fold

_FRESH = {"moved": False, "marched": False, "may_shoot": True, "shot": False, "held_back": False}


def _next_side(table: Table, battle: Battle) -> Battle:
    rounds, side = divmod([*map(fold, battle.sides)].index(fold(battle.playing)) + 1, len(battle.sides))
    battle = battle.with_units([unit.model_copy(update=_FRESH) for unit in battle.table.units])
    if battle.turn + rounds > battle.last_turn:
        table.say("WH-1", Text("whfb-battle.ends", turn=battle.turn))
        return battle.model_copy(update={"over": True})
    table.say("WH-1", Text("whfb-battle.begins", turn=battle.turn + rounds, side=battle.sides[side]))
    return battle.model_copy(update={"turn": battle.turn + rounds, "side": battle.sides[side]})


TURN = Turn[Battle](
    phases=(Phase("turn"),),
    new_round=_next_side,
    who_acts=lambda battle: battle.playing,
    is_over=lambda battle: battle.over,
)


def end_turn(table: Table, battle: Battle, action: Action) -> Battle:
    if battle.over:
        refuse("WH-1", Text("whfb-battle.no.over"))
    table.summarise(Text("whfb-battle.did.end_turn", side=battle.playing, turn=battle.turn))
    after = TURN.go_on(table, battle)
    table.headline(heading(after))
    table.report({"game_turn": after.turn, "side": after.playing, "over": after.over})
    return after
