"""Moving, fighting, shooting, casting, interrupting and raising bones."""

from typing import Annotated

from arbitro.chance import Table
from arbitro.core import Text, refuse
from arbitro.engine import Action
from arbitro.games.dungeonsaga.actions import limits
from arbitro.games.dungeonsaga.rules.activation import right_to_fight
from arbitro.games.dungeonsaga.rules.board import Model, Spell
from arbitro.games.dungeonsaga.rules.grid import FacingField
from arbitro.games.dungeonsaga.rules.orders import Order, activation, carry_out, interrupting, standing
from arbitro.games.dungeonsaga.rules.shots import Deed
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.inputs import Name, word

_MINOR_SPELLS = 2


class Move(Order, Action):
    """A model's move, and its fight too if it has a `target`."""


class Attack(Move):
    target: Name


class Shoot(Attack):
    """A shot, after any move given here."""

    action: Annotated[Deed, word("shoot")] = "shoot"


class Cast(Move):
    """A spell, after any move given here. A second minor spell is a second `cast`."""

    action: Annotated[Deed, word("cast")] = "cast"


class Interrupt(Order, Action):
    """A whole turn for a model of the side that is waiting. The other side's turn goes on where it was."""


class Raise(Action):
    model: Name
    facing: FacingField | None = None


def take_turn(table: Table, quest: Quest, order: Order, *, among_others: bool = False) -> Quest:
    """A model's move, its action, or both."""
    start = standing(quest.now.find(order.model, "model"))
    limits.check_turn(quest, start, moving=order.moves or not order.deed)
    limits.check_action(quest, start, order)
    turn = activation(quest.now, order, entitled=start.mark == quest.active)
    board = carry_out(table, quest.now, turn, among_others=among_others)
    end, spell = board.models[start.mark], order.spell_of(start)
    after = quest.with_models(board, done=with_mark(quest.done, end.mark), active=None, no_fight=False)
    if not end.is_standing:
        return after
    if spell:
        after = _having_cast(table, after, end, spell).having(active=end.mark)
        has_another = not spell.major and len(after.cast[end.mark]) < _MINOR_SPELLS and after.may(end, "cast")
        return after if has_another else after.having(active=None)
    if order.deed:
        return after
    may_fight = bool(board.targets(end) and right_to_fight(quest.now, start, end))
    if may_fight:
        enemies = [each.label for each in board.targets(end)]
        table.say("DS-1", Text("dungeonsaga.survey.may_fight", who=end.label, enemies=enemies))
    elif board.targets(end):
        table.say("DS-1", Text("dungeonsaga.no_right", who=end.label))
    at_a_door = any(board.ground.is_beside(end.base, door) for door in board.ground.doors())
    has_action = may_fight or at_a_door or end.shoot or end.magic
    return after.having(active=end.mark, no_fight=not may_fight) if has_action else after


def _having_cast(table: Table, quest: Quest, model: Model, spell: Spell) -> Quest:
    if not spell.attack:
        table.summarise(Text("dungeonsaga.row.spell_by_hand", who=model.label, spell=spell.name))
    if spell.major:
        table.say("DS-14", Text("dungeonsaga.major", spell=spell.name))
    return quest.having(cast=quest.cast | {model.mark: with_mark(quest.cast.get(model.mark, ()), spell.name)})


def interrupt(table: Table, quest: Quest, order: Order, *, among_others: bool = False) -> Quest:
    limits.check_going(quest, for_overlord=True)
    model = standing(quest.now.find(order.model, "model"))
    if model.side == quest.turn:
        refuse("DS-2", Text("dungeonsaga.own_turn", who=model.label))
    if quest.deck is not None:
        if not quest.is_between_heroes:
            refuse("DS-12", Text("dungeonsaga.card.not_between_heroes"))
        limits.check_card(quest)
        table.say("DS-12", Text("dungeonsaga.card.interrupt", count=quest.hand - 1))
        if quest.active:
            table.say("DS-12", Text("dungeonsaga.card.ends_turn", who=quest.now.models[quest.active].label))
        quest = quest.having(hand=quest.hand - 1, card_played=True, active=None)
    limits.check_action(quest, model, order)
    table.headline(Text("dungeonsaga.news.interrupt", who=model.label))
    turn = activation(quest.now, order, opening=(interrupting(model),))
    after = quest.with_models(carry_out(table, quest.now, turn, among_others=among_others), interrupting=False)
    spell = order.spell_of(model)
    return _having_cast(table, after, model, spell) if spell else after


def raise_bones(table: Table, quest: Quest, action: Raise) -> Quest:
    pile = quest.now.find(action.model, "model")
    pile = pile._replace(facing=action.facing or pile.facing)
    after = raised(table, quest, pile)
    table.report({"at": str(pile.base.at), "facing": pile.facing})
    return after


def raised(table: Table, quest: Quest, pile: Model) -> Quest:
    limits.check_going(quest)
    who, at = pile.label, str(pile.base.at)
    if pile.status != "bones":
        refuse("DS-9", Text("dungeonsaga.not_bones", who=who))
    if other := quest.now.in_the_way(pile):
        refuse("DS-9", Text("dungeonsaga.stood_on", who=who, at=at, other=other.label))
    if not quest.is_skirmish:
        if quest.turn != "overlord":
            refuse("DS-11", Text("dungeonsaga.raised_by_command"))
        limits.check_command(quest)
        quest = quest.having(active=None)
    table.say("DS-9", Text("dungeonsaga.raised", who=who, at=at, facing=Text(f"dungeonsaga.value.{pile.facing}")))
    table.summarise(Text("dungeonsaga.row.raise", who=who, at=at))
    board = quest.now.changed([pile._replace(state="standing")])
    if quest.is_skirmish:
        return quest.with_models(
            board, done=with_mark(quest.done, pile.mark) if pile.side == quest.turn else quest.done
        )
    # One that fell in its own activation is listed twice, for the two commands that it took.
    return quest.with_models(board, done=(*quest.done, pile.mark))


def with_mark(marks: tuple[str, ...], mark: str) -> tuple[str, ...]:
    return marks if mark in marks else (*marks, mark)
