"""DS-11, DS-12 and DS-14: why a model cannot act now."""

from arbitro.core import Text, refuse
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.rules.orders import Order
from arbitro.games.dungeonsaga.state.quest import Quest


def check_going(quest: Quest, *, for_overlord: bool = False) -> None:
    """A quest stops at its end, and the heroes wait for an interrupt that is due."""
    if not quest.is_skirmish and (ending := quest.ending):
        refuse("DS-12", Text("dungeonsaga.is_over", ending=ending.text))
    if quest.interrupting and not for_overlord:
        refuse("DS-12", Text("dungeonsaga.interrupt_is_due"))


def check_turn(quest: Quest, model: Model, *, moving: bool) -> None:
    check_going(quest)
    if model.side != quest.turn:
        refuse("DS-11", Text("dungeonsaga.not_its_turn", who=model.label))
    if model.mark != quest.active:
        if model.mark in quest.done:
            refuse("DS-11", Text("dungeonsaga.has_acted", who=model.label))
        check_command(quest)
    elif moving:
        refuse("DS-11", Text("dungeonsaga.has_moved", who=model.label))


def check_command(quest: Quest) -> None:
    if quest.is_out_of_commands:
        refuse("DS-11", Text("dungeonsaga.no_commands"))


def check_action(quest: Quest, model: Model, order: Order) -> None:
    who, spell = model.label, order.spell_of(model)
    if spell and spell.name in quest.resting.get(model.mark, ()):
        refuse("DS-14", Text("dungeonsaga.not_ready", who=who, spell=spell.name))
    if not (spell and quest.may(model, "cast", spell.name)):
        check_no_spell_cast(quest, model)
    if order.deed == "fight" and not quest.may(model, "fight"):
        refuse("DS-1", Text("dungeonsaga.no_right", who=who))


def check_no_spell_cast(quest: Quest, model: Model) -> None:
    if model.mark == quest.active and model.mark in quest.cast:
        refuse("DS-14", Text("dungeonsaga.only_another_minor", who=model.label))


def check_card(quest: Quest) -> None:
    if not quest.has_card:
        refuse("DS-12", Text("dungeonsaga.card.played" if quest.card_played else "dungeonsaga.card.none"))
