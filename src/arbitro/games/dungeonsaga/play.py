"""Dungeon Saga as a saved game."""

from collections.abc import Callable
from functools import partial

from arbitro.engine import Action, Does, Play
from arbitro.games.dungeonsaga.actions import corrections, doors, models
from arbitro.games.dungeonsaga.actions.automatic import Auto, play_overlord, watched
from arbitro.games.dungeonsaga.actions.ideas import ideas
from arbitro.games.dungeonsaga.actions.turn import TURN, Card, end_turn, play_card
from arbitro.games.dungeonsaga.rulebook import GAME
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.rules.fight import SECONDS
from arbitro.games.dungeonsaga.state.quest import Quest, start
from arbitro.games.dungeonsaga.views import picture, sheets


def _by(can: Callable[[Quest, Model], bool]) -> Callable[[Quest], list[str]]:
    return partial(Quest.those_that, can=can)


PLAY = Play(
    state=Quest,
    rules=GAME.rules,
    turn=TURN,
    does={
        "move": Does(models.Move, watched(models.take_turn), by=_by(Quest.can_move)),
        "fight": Does(models.Attack, watched(models.take_turn), by=_by(partial(Quest.can, deed="fight"))),
        "shoot": Does(models.Shoot, watched(models.take_turn), by=_by(partial(Quest.can, deed="shoot"))),
        "cast": Does(models.Cast, watched(models.take_turn), by=_by(partial(Quest.can, deed="cast"))),
        "interrupt": Does(models.Interrupt, watched(models.interrupt), by=_by(Quest.can_interrupt)),
        "raise": Does(models.Raise, models.raise_bones, by=_by(Quest.can_rise)),
        "open": Does(doors.Open, watched(doors.open_door)),
        "card": Does(Card, play_card, by=lambda quest: ["overlord"] if quest.has_card else []),
        "auto": Does(Auto, watched(play_overlord)),
        "end_turn": Does(Action, watched(end_turn)),
        "correct": corrections.CORRECT,
    },
    start=start,
    titles="dungeonsaga.action",
    sheets=sheets.sheets,
    view=sheets.view,
    picture=lambda quest, lang: picture.draw(quest.now, lang, goal=quest.goal.reach if quest.goal else ()),
    ideas=ideas,
    seconds=SECONDS,
)
