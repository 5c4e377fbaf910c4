"""DS-11 and DS-12: the heroes take their turn and then the Overlord, who draws a card each round and may play one."""

from arbitro.chance import Table
from arbitro.core import Text, refuse
from arbitro.engine import Action, Phase, Turn
from arbitro.games.dungeonsaga.actions import limits
from arbitro.games.dungeonsaga.rules.tables import MOST_COMMANDS, Commands, note
from arbitro.games.dungeonsaga.state.quest import LAST_ROUND, MOST_CARDS, Quest


class Card(Action):
    """The Overlord plays a card for so many more `commands`. With 0, the players enter what else it does."""

    commands: Commands | None = None


def _new_round(table: Table, quest: Quest) -> Quest:
    if quest.deck:
        table.say("DS-12", Text("dungeonsaga.card.drawn", count=quest.deck - 1))
        quest = quest.having(deck=quest.deck - 1, hand=min(quest.hand + 1, MOST_CARDS))
    return quest if quest.deck == 0 else quest.having(round=min(quest.round + 1, LAST_ROUND))


def _begin(table: Table, quest: Quest) -> Quest:
    if quest.deck != 0:
        whose = Text(f"dungeonsaga.turn_of.{quest.turn}", round=quest.round)
        table.say("DS-11", whose)
        table.headline(whose)
    table.report({"round": quest.round, "turn": quest.turn})
    return quest.having(resting=_resting(quest), **NEW_TURN)


NEW_TURN: dict[str, object] = {
    "done": (),
    "active": None,
    "no_fight": False,
    "cast": {},
    "card_played": False,
    "extra_commands": 0,
    "interrupting": False,
}


def _resting(quest: Quest) -> dict[str, tuple[str, ...]]:
    """DS-14: a major spell is not ready in its wizard's next turn. The side that waits has just had one."""
    resting = {}
    for mark, model in quest.whole.models.items():
        had_a_turn = model.side == quest.waiting or mark in quest.cast
        spent = (quest.cast if had_a_turn else quest.resting).get(mark, ())
        if majors := tuple(spell.name for spell in model.spells if spell.major and spell.name in spent):
            resting[mark] = majors
    return resting


TURN = Turn[Quest](
    phases=(Phase("heroes", _begin), Phase("overlord", _begin)),
    field="turn",
    new_round=_new_round,
    who_acts=lambda quest: "overlord" if quest.interrupting else quest.turn,
    is_over=lambda quest: quest.winner is not None,
)


def end_turn(table: Table, quest: Quest, action: Action) -> Quest:
    limits.check_going(quest)
    table.summarise(Text(f"dungeonsaga.row.end_turn.{quest.turn}"))
    return TURN.go_on(table, quest)


def play_card(table: Table, quest: Quest, action: Card) -> Quest:
    limits.check_going(quest)
    limits.check_card(quest)
    if quest.turn != "overlord" and action.commands != 0:
        refuse("DS-12", Text("dungeonsaga.card.not_its_turn"))
    commands, assumed = quest.tables.look_up("card_commands", action.commands)
    played = Text("dungeonsaga.card.commands" if commands else "dungeonsaga.card.by_hand", count=commands)
    table.say("DS-12", Text("dungeonsaga.sentence", text=played))
    table.summarise(played)
    note(table, assumed)
    extra = min(quest.extra_commands + commands, MOST_COMMANDS)
    return quest.having(hand=quest.hand - 1, card_played=True, extra_commands=extra)
