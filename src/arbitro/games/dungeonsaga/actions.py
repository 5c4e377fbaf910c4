"""What the players can do in a saved game."""

from abc import abstractmethod

from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.play import Action
from arbitro.games.dungeonsaga.board import Board
from arbitro.games.dungeonsaga.grid import HEADINGS, FacingField, SquareField
from arbitro.games.dungeonsaga.orders import Order, carry_out, interrupting, plan, standing
from arbitro.games.dungeonsaga.quest import LAST_ROUND, Quest
from arbitro.games.dungeonsaga.turns import right_to_fight
from arbitro.inputs.fields import Name


class QuestAction(Action):
    @abstractmethod
    def apply(self, quest: Quest) -> tuple[Quest, Answer]: ...


class Move(Order, QuestAction):
    """A model's move, and its fight too if it has a `target`."""

    def apply(self, quest: Quest) -> tuple[Quest, Answer]:
        start = standing(quest.now.find(self.model, "model"))
        quest.check_turn(start, moving=self.moves or not self.target)
        turn = plan(quest.now, self, entitled=start.mark == quest.active)
        board, answer = carry_out(quest.now, turn, self)
        if answer.needs:
            return quest, answer
        end, active = board.models[start.mark], None
        if not self.target and end.is_standing and (targets := board.targets(end)):
            if right_to_fight(quest.now, start, end):
                active, enemies = end.mark, [each.label for each in targets]
                news = Text("dungeonsaga.survey.may_fight", who=end.label, enemies=enemies)
            else:
                news = Text("dungeonsaga.no_right", who=end.label)
            answer.steps = [*answer.steps, Step("DS-1", news)]
        return quest.with_board(board, done=_with(quest.done, end.mark), active=active), answer


class Attack(Move):
    target: Name


class Interrupt(Order, QuestAction):
    """A whole turn for a model of the side that is waiting. The other side's turn goes on where it was."""

    def apply(self, quest: Quest) -> tuple[Quest, Answer]:
        model = standing(quest.now.find(self.model, "model"))
        if not quest.can_interrupt(model):
            raise Illegal(Step("DS-2", Text("dungeonsaga.own_turn", who=model.label)))
        board, answer = carry_out(quest.now, plan(quest.now, self, opening=(interrupting(model),)), self)
        return quest if answer.needs else quest.with_board(board), answer


class Raise(QuestAction):
    model: Name
    facing: FacingField | None = None

    def apply(self, quest: Quest) -> tuple[Quest, Answer]:
        pile = quest.now.find(self.model, "model")
        who, at, facing = pile.label, str(pile.base.at), self.facing or pile.facing
        if pile.status != "bones":
            raise Illegal(Step("DS-9", Text("dungeonsaga.not_bones", who=who)))
        if other := quest.now.in_the_way(pile):
            raise Illegal(Step("DS-9", Text("dungeonsaga.stood_on", who=who, at=at, other=other.label)))
        board = quest.now.changed([pile._replace(state="standing", facing=facing)])
        step = Step("DS-9", Text("dungeonsaga.raised", who=who, at=at, facing=Text(f"dungeonsaga.value.{facing}")))
        done = _with(quest.done, pile.mark) if pile.side == quest.turn else quest.done
        return quest.with_board(board, done=done), Answer([step], {"at": at, "facing": facing})


class Open(QuestAction):
    """Opens the door that fills the square `at`, or that runs along one `side` of it."""

    at: SquareField
    side: FacingField | None = None

    def apply(self, quest: Quest) -> tuple[Quest, Answer]:
        board, ground = quest.now, quest.now.ground
        doors = [side for side in (None, *HEADINGS) if ground.has_door(self.at, side) and self.side in (None, side)]
        if not doors:
            raise Illegal(Step("DS-9", Text("dungeonsaga.no_door", at=str(self.at))))
        if len(doors) > 1 and doors[0] is not None:
            raise ArbitroError("side", Text("dungeonsaga.which_door", sides=doors))
        opened = Board(ground.opened(self.at, doors[0]), board.models, board.readings)
        step = Step("DS-9", Text("dungeonsaga.opened", at=str(self.at)))
        return quest.with_board(opened), Answer([step], {"at": str(self.at)})


class EndTurn(QuestAction):
    def apply(self, quest: Quest) -> tuple[Quest, Answer]:
        result = {"round": min(quest.round + (quest.waiting == "heroes"), LAST_ROUND), "turn": quest.waiting}
        step = Step("DS-2", Text(f"dungeonsaga.turn_of.{quest.waiting}", round=result["round"]))
        return quest.with_board(quest.now, done=(), active=None, **result), Answer([step], result)


def _with(marks: tuple[str, ...], mark: str) -> tuple[str, ...]:
    return marks if mark in marks else (*marks, mark)
