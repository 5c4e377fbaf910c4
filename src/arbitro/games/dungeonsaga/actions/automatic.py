"""The automatic Overlord's turn and its interrupts, by the same rules as a player's."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from arbitro.chance import Table, quiet_table
from arbitro.core import Text
from arbitro.engine import Action
from arbitro.games.dungeonsaga.actions import limits
from arbitro.games.dungeonsaga.actions.models import interrupt, raised, take_turn
from arbitro.games.dungeonsaga.actions.turn import TURN, Card, play_card
from arbitro.games.dungeonsaga.advice.overlord import Command, Overlord
from arbitro.games.dungeonsaga.rules.fight import ROLLS, SPANISH
from arbitro.games.dungeonsaga.rules.orders import activation, harm, summary
from arbitro.games.dungeonsaga.state.quest import Quest

Rule = Callable[[Table, Quest, Any], Quest]


class Auto(Action):
    """The Overlord plays by itself: the interrupt that is due, or else its whole turn, which ends the heroes' first."""

    rolls: ClassVar[Mapping[str, int]] = ROLLS
    spanish: ClassVar[Mapping[str, str]] = SPANISH


def play_overlord(table: Table, quest: Quest, action: Auto) -> Quest:
    limits.check_going(quest, for_overlord=True)
    overlord = Overlord()
    table.show(account=[])
    after = _interrupt(table, quest, overlord) if quest.interrupting else _whole_turn(table, quest, overlord)
    for rule in overlord.explorer.assumed:
        table.assume(rule)
    table.summarise(Text("dungeonsaga.row.auto_interrupt" if quest.interrupting else "dungeonsaga.row.auto"))
    hurt = [harm(hero, now) for hero in quest.heroes if (now := after.whole.models[hero.mark]) != hero]
    for text in hurt or [Text("dungeonsaga.news.no_hero_hurt")]:
        table.headline(text)
    if not quest.interrupting and not after.winner:
        after = TURN.go_on(table, after)
    return after


def _interrupt(table: Table, quest: Quest, overlord: Overlord) -> Quest:
    command = overlord.interruption(quest)
    if not (command and command.order):
        return quest.having(interrupting=False)
    _explain(table, quest, command)
    return interrupt(table, quest, command.order, among_others=True)


def _whole_turn(table: Table, quest: Quest, overlord: Overlord) -> Quest:
    if quest.turn == "heroes":
        # The turn is over before anyone reads that it began.
        quest = TURN.go_on(quiet_table(), quest)
    quest = _finish_action(table, quest, overlord)
    while not quest.winner and (quest.has_card or not quest.is_out_of_commands):
        if not (command := overlord.best(quest)):
            _say(table, "DS-11", Text("dungeonsaga.why.nothing"), Text("dungeonsaga.why.nothing_useful"))
            break
        if quest.is_out_of_commands:
            if not (command.is_attack or quest.hand > 1) or not quest.tables.look_up("card_commands").value:
                break
            why = Text("dungeonsaga.why.card_to_attack" if command.is_attack else "dungeonsaga.why.card_to_spare")
            _say(table, "DS-12", Text("dungeonsaga.why.card"), why)
            quest = play_card(table, quest, Card(do="card"))
        quest = _finish_action(table, _obey(table, quest, command), overlord)
    return quest


def _finish_action(table: Table, quest: Quest, overlord: Overlord) -> Quest:
    """A model that has moved, or has cast one minor spell, attacks if it still can."""
    command = overlord.attack(quest, quest.now.models[quest.active]) if quest.active and not quest.winner else None
    return (_obey(table, quest, command) if command else quest).having(active=None)


def _obey(table: Table, quest: Quest, command: Command) -> Quest:
    _explain(table, quest, command)
    if command.order:
        return take_turn(table, quest, command.order, among_others=True)
    return raised(table, quest, command.model)


def _explain(table: Table, quest: Quest, command: Command) -> None:
    model, order = command.model, command.order
    if not order:
        _say(table, "DS-11", Text("dungeonsaga.row.raise", who=model.label, at=str(model.base.at)), command.reason)
        return
    turn = activation(quest.now, order, entitled=True)
    squares = [str(at) for at in (model.base.at, *turn.path)]
    _say(table, "DS-11", summary(turn), command.reason, model=model.mark, squares=squares, target=order.target)


def _say(table: Table, rule: str, what: Text, why: Text, **shown: Any) -> None:
    table.say(rule, Text("dungeonsaga.why.step", what=what, why=why))
    table.show(account=[{"command": what, "reason": why, **shown}])


def watched(rule: Rule) -> Rule:
    """An action, and then the end of the game or the interrupt that it brings about."""

    def then(table: Table, before: Quest, action: Any) -> Quest:
        after = rule(table, before, action)
        if ending := after.ending:
            if not before.ending:
                table.say("DS-12", Text("dungeonsaga.sentence", text=ending.text))
                table.headline(ending.text)
            return after
        a_hero_has_finished = after.active is None and (after.done, None) != (before.done, before.active)
        if after.automatic and after.deck and a_hero_has_finished and Overlord().interruption(after):
            table.say("DS-12", Text("dungeonsaga.interrupt_is_due"))
            table.headline(Text("dungeonsaga.news.interrupt_is_due"))
            return after.having(interrupting=True)
        return after

    return then
