"""Moving, fighting, interrupting, raising bones and opening doors."""

from arbitro.chance import Table
from arbitro.core import ArbitroError, Text, refuse
from arbitro.engine import Action
from arbitro.games.dungeonsaga.rules.activation import right_to_fight
from arbitro.games.dungeonsaga.rules.board import Board
from arbitro.games.dungeonsaga.rules.grid import HEADINGS, FacingField, SquareField
from arbitro.games.dungeonsaga.rules.orders import Order, activation, carry_out, interrupting, standing
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.inputs import Name


class Move(Order, Action):
    """A model's move, and its fight too if it has a `target`."""


class Attack(Move):
    target: Name


class Interrupt(Order, Action):
    """A whole turn for a model of the side that is waiting. The other side's turn goes on where it was."""


class Raise(Action):
    model: Name
    facing: FacingField | None = None


class Open(Action):
    """Opens the door that fills the square `at`, or that runs along one `side` of it."""

    at: SquareField
    side: FacingField | None = None


def move(table: Table, quest: Quest, action: Move) -> Quest:
    start = standing(quest.now.find(action.model, "model"))
    quest.check_turn(start, moving=action.moves or not action.target)
    board = carry_out(table, quest.now, activation(quest.now, action, entitled=start.mark == quest.active))
    end, active = board.models[start.mark], None
    if not action.target and end.is_standing and (targets := board.targets(end)):
        if right_to_fight(quest.now, start, end):
            active, enemies = end.mark, [each.label for each in targets]
            table.say("DS-1", Text("dungeonsaga.survey.may_fight", who=end.label, enemies=enemies))
        else:
            table.say("DS-1", Text("dungeonsaga.no_right", who=end.label))
    return _announced(table, quest, quest.with_board(board, done=_with(quest.done, end.mark), active=active))


def interrupt(table: Table, quest: Quest, action: Interrupt) -> Quest:
    model = standing(quest.now.find(action.model, "model"))
    if not quest.can_interrupt(model):
        refuse("DS-2", Text("dungeonsaga.own_turn", who=model.label))
    table.headline(Text("dungeonsaga.news.interrupt", who=model.label))
    board = carry_out(table, quest.now, activation(quest.now, action, opening=(interrupting(model),)))
    return _announced(table, quest, quest.with_board(board))


def _announced(table: Table, before: Quest, after: Quest) -> Quest:
    if after.winner and not before.winner:
        table.headline(Text(f"dungeonsaga.last_standing.{after.winner}", round=after.round))
    return after


def raise_bones(table: Table, quest: Quest, action: Raise) -> Quest:
    pile = quest.now.find(action.model, "model")
    who, at, facing = pile.label, str(pile.base.at), action.facing or pile.facing
    if pile.status != "bones":
        refuse("DS-9", Text("dungeonsaga.not_bones", who=who))
    if other := quest.now.in_the_way(pile):
        refuse("DS-9", Text("dungeonsaga.stood_on", who=who, at=at, other=other.label))
    table.say("DS-9", Text("dungeonsaga.raised", who=who, at=at, facing=Text(f"dungeonsaga.value.{facing}")))
    table.summarise(Text("dungeonsaga.row.raise", who=who, at=at))
    table.report({"at": at, "facing": facing})
    board = quest.now.changed([pile._replace(state="standing", facing=facing)])
    return quest.with_board(board, done=_with(quest.done, pile.mark) if pile.side == quest.turn else quest.done)


def open_door(table: Table, quest: Quest, action: Open) -> Quest:
    board, ground = quest.now, quest.now.ground
    doors = [side for side in (None, *HEADINGS) if ground.has_door(action.at, side) and action.side in (None, side)]
    if not doors:
        refuse("DS-9", Text("dungeonsaga.no_door", at=str(action.at)))
    if len(doors) > 1 and doors[0] is not None:
        raise ArbitroError("side", Text("dungeonsaga.which_door", sides=doors))
    table.say("DS-9", Text("dungeonsaga.opened", at=str(action.at)))
    table.summarise(Text("dungeonsaga.row.open", at=str(action.at)))
    table.report({"at": str(action.at)})
    return quest.with_board(Board(ground.opened(action.at, doors[0]), board.models, board.readings))


def _with(marks: tuple[str, ...], mark: str) -> tuple[str, ...]:
    return marks if mark in marks else (*marks, mark)
