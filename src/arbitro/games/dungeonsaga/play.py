"""Dungeon Saga as a saved game."""

from functools import partial

from arbitro.engine import Action, Does, Play
from arbitro.games.dungeonsaga.actions import corrections, models
from arbitro.games.dungeonsaga.actions.ideas import ideas
from arbitro.games.dungeonsaga.actions.turn import TURN, end_turn
from arbitro.games.dungeonsaga.rulebook import GAME
from arbitro.games.dungeonsaga.rules.fight import SECONDS
from arbitro.games.dungeonsaga.state.quest import Quest, start
from arbitro.games.dungeonsaga.views import picture, sheets

PLAY = Play(
    state=Quest,
    rules=GAME.rules,
    turn=TURN,
    does={
        "move": Does(models.Move, models.move, by=partial(Quest.those_that, can=Quest.can_move)),
        "fight": Does(models.Attack, models.move, by=partial(Quest.those_that, can=Quest.can_fight)),
        "interrupt": Does(models.Interrupt, models.interrupt, by=partial(Quest.those_that, can=Quest.can_interrupt)),
        "raise": Does(models.Raise, models.raise_bones, by=partial(Quest.those_that, can=Quest.can_rise)),
        "open": Does(models.Open, models.open_door),
        "end_turn": Does(Action, end_turn),
        "correct": corrections.CORRECT,
    },
    start=start,
    titles="dungeonsaga.action",
    sheets=sheets.sheets,
    view=sheets.view,
    picture=lambda quest, lang: picture.draw(quest.now, lang),
    ideas=ideas,
    seconds=SECONDS,
)
