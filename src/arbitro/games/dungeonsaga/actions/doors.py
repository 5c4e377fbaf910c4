"""DS-15: opening a door, and what it shows."""

from arbitro.chance import Table, played
from arbitro.core import ArbitroError, Text, refuse
from arbitro.engine import Action
from arbitro.games.dungeonsaga.actions import limits
from arbitro.games.dungeonsaga.actions.models import take_turn, with_mark
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.rules.doors import check_opener, find_door, forcing, gives_way, is_able
from arbitro.games.dungeonsaga.rules.grid import Door, FacingField, SquareField
from arbitro.games.dungeonsaga.rules.orders import Order, Walk, activation, standing
from arbitro.games.dungeonsaga.state.quest import Quest
from arbitro.inputs import Name


class Opening(Walk):
    """Opens the door that fills the square `at`, or that runs along one `side` of it, after any move given here.

    Without a `model`, one that is beside the door does it.
    """

    at: SquareField
    side: FacingField | None = None
    model: Name | None = None


class Open(Opening, Action):
    __doc__ = Opening.__doc__


def open_door(table: Table, quest: Quest, action: Opening) -> Quest:
    limits.check_going(quest)
    door = find_door(quest.now.ground, action.at, action.side)
    at, lock = str(action.at), quest.now.locks.get(door)
    if action.moves and not action.model:
        raise ArbitroError("model", Text("rulings.missing"))
    model = standing(quest.now.find(action.model, "model")) if action.model else _whoever_is_beside(quest, door)
    if model is None:
        if lock or not quest.is_skirmish:
            refuse("DS-15", Text("dungeonsaga.door.nobody", at=at))
        table.say("DS-15", Text("dungeonsaga.door.by_hand", at=at))
        table.summarise(Text("dungeonsaga.row.open", at=at))
        table.report({"at": at, "opened": True})
        return _opened(table, quest, door)
    limits.check_turn(quest, model, moving=action.moves)
    if action.moves:
        order = Order(model=model.mark, to=action.to, path=action.path, facing=action.facing)
        path = activation(quest.now, order).path
        check_opener(quest.now, model.placed(path[-1], model.facing) if path else model, door)
        quest = take_turn(table, quest, order, among_others=True)
        model = quest.now.models[model.mark]
    table.summarise(Text(f"dungeonsaga.row.door.{lock.lock if lock else 'plain'}", who=model.label, at=at))
    table.report({"at": at, "opened": model.is_standing})
    if not model.is_standing:
        return quest
    check_opener(quest.now, model, door)
    if not lock:
        return _opened(table, quest if quest.active == model.mark else quest.having(active=None), door)
    limits.check_no_spell_cast(quest, model)
    gave_way = gives_way(played(table, forcing(quest.now, model, lock)))
    quest = quest.having(done=with_mark(quest.done, model.mark), active=None)
    if gave_way:
        return _opened(table, quest, door)
    table.headline(Text("dungeonsaga.door.holds", at=at))
    return quest


def _whoever_is_beside(quest: Quest, door: Door) -> Model | None:
    board = quest.now
    beside = [each for each in board.standing if quest.can_act(each) and board.ground.is_beside(each.base, door)]
    return max(beside, key=lambda each: (is_able(each, board.locks.get(door)), each.mark == quest.active), default=None)


def _opened(table: Table, quest: Quest, door: Door) -> Quest:
    after = quest.with_board(quest.whole.opened(door))
    table.say("DS-15", Text("dungeonsaga.opened", at=str(door.at)))
    table.headline(Text("dungeonsaga.row.open", at=str(door.at)))
    if found := [each.label for each in after.now.models.values() if each.mark not in quest.now.models]:
        news = Text("dungeonsaga.door.shows", models=found)
        table.say("DS-15", news)
        table.headline(news)
    return after
