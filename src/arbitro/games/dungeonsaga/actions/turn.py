"""DS-2: the heroes take their turn, and then the Overlord."""

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.engine import Action, Phase, Turn
from arbitro.games.dungeonsaga.state.quest import LAST_ROUND, Quest


def _new_round(table: Table, quest: Quest) -> Quest:
    return quest.model_copy(update={"round": min(quest.round + 1, LAST_ROUND)})


def _begin(table: Table, quest: Quest) -> Quest:
    whose = Text(f"dungeonsaga.turn_of.{quest.turn}", round=quest.round)
    table.say("DS-2", whose)
    table.headline(whose)
    table.report({"round": quest.round, "turn": quest.turn})
    return quest.with_board(quest.now, done=(), active=None)


TURN = Turn[Quest](
    phases=(Phase("heroes", _begin), Phase("overlord", _begin)),
    field="turn",
    new_round=_new_round,
    who_acts=lambda quest: quest.turn,
    is_over=lambda quest: quest.winner is not None,
)


def end_turn(table: Table, quest: Quest, action: Action) -> Quest:
    table.summarise(Text(f"dungeonsaga.row.end_turn.{quest.turn}"))
    return TURN.go_on(table, quest)
