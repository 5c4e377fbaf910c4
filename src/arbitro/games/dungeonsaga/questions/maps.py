"""The questions about a dungeon: how things stand, one model's turn, and its best attacks."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from arbitro.chance import MOST_EFFORT, DiceQuestion, settle
from arbitro.chance.rulings import rule_on
from arbitro.core import Answer, Step, Text, locale_language, percent
from arbitro.engine import asks
from arbitro.games.dungeonsaga.advice import Option, Tactician
from arbitro.games.dungeonsaga.rules.fight import SECONDS
from arbitro.games.dungeonsaga.rules.orders import Order, activation, carry_out, interrupting, standing
from arbitro.games.dungeonsaga.state.dungeon import Dungeon
from arbitro.games.dungeonsaga.views import picture, survey
from arbitro.inputs import Flag, Name, Question, listed, whole


class MapQuestion(Dungeon, Question):
    picture: Flag = False


class TurnQuestion(Dungeon, Order, DiceQuestion):
    interrupt: Flag = False
    picture: Flag = False


class AdviceQuestion(MapQuestion):
    model: Name
    target: Name | None = None
    moved: Flag = False
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1


@asks(MapQuestion)
def read_board(question: MapQuestion) -> Answer:
    """Who may fight, who is outnumbered and who would strike from the rear."""
    board = question.board()
    result = {"models": [survey.situation(board, model) for model in board.models.values()]}
    answer = Answer(list(survey.remarks(board)), result, assumed=survey.stand_ins(board))
    answer.extra["board"] = survey.layout(board)
    if question.picture:
        answer.extra["svg"] = picture.draw(board, question.lang or locale_language())
    return answer


@asks(TurnQuestion, SECONDS)
def take_turn(question: TurnQuestion) -> Answer:
    """One model's move and fight, with the free strikes that it suffers. The answer's `board` is the one after it."""
    board = question.board()
    mover = board.find(question.model, "model")
    turn = activation(board, question, opening=(interrupting(mover),) if question.interrupt else ())
    if question.mode == "odds":
        answer = settle(turn.procedure(), question)
        if turn.strikes and not any((question.dice or {}).values()):
            # The working would stop at the first free strike's dice.
            answer.steps = [*turn.outline(), answer.steps[-1]]
    else:
        after, answer = rule_on(partial(carry_out, board=board, turn=turn), question)
        board = after or board
    answer.extra["board"] = survey.layout(board)
    if question.picture:
        answer.extra["svg"] = picture.draw(board, question.lang or locale_language(), turn)
    return answer


@asks(AdviceQuestion, SECONDS)
def advise(question: AdviceQuestion) -> Answer:
    """Every square from which a model can attack this turn, from best to worst."""
    board = question.board()
    model = board.find(question.model, "model")
    only = standing(board.find(question.target, "target")) if question.target else None
    tactician = Tactician(board, standing(model), moved=question.moved)
    ranked = tactician.ranked(only)
    options = [_option(rank, option) for rank, option in ranked]
    result: dict[str, Any] = {"model": model.mark, "attacks": len(options)}
    if options:
        result["best"] = {name: options[0][name] for name in ("at", "facing", "target", "path", "free_strikes")}
    reach = {str(at): [each.mark for each in tactician.walker.strikers(path)] for at, path in tactician.routes.items()}
    answer = Answer(list(_reasons(tactician, ranked)), result, assumed=list(tactician.explorer.assumed))
    answer.extra |= {"options": options, "reach": reach, "board": survey.layout(board)}
    if question.picture:
        answer.extra["svg"] = picture.draw_advice(tactician, ranked, question.lang or locale_language())
    return answer


def _option(rank: int, option: Option) -> dict[str, Any]:
    turn, attack = option.turn, option.attack
    return {
        "rank": rank,
        "at": str(option.at),
        "target": attack.enemy.mark,
        "facing": turn.facing,
        "facings": option.facings,
        "path": [str(square) for square in turn.path],
        "free_strikes": [strike.enemy.mark for strike in turn.strikes],
        "outnumbered": attack.attacker_outnumbered,
        "target_outnumbered": attack.defender_outnumbered,
        "from_rear": attack.from_rear,
        "enemies_behind": option.enemies_behind,
        "odds": option.chances._asdict(),
    }


def _reasons(tactician: Tactician, ranked: Sequence[tuple[int, Option]]) -> Iterator[Step]:
    who = tactician.model.label
    if not tactician.moved:
        yield Step("DS-9", Text("dungeonsaga.advice.reach", who=who, count=len(tactician.routes) - 1))
    if tactician.barred:
        yield Step("DS-1", Text("dungeonsaga.advice.barred", squares=listed(survey.names(tactician.barred))))
    if not ranked:
        yield Step("DS-1", Text("dungeonsaga.advice.none", who=who))
        return
    best = ranked[0][1]
    chances, facing = best.chances, Text(f"dungeonsaga.value.{best.turn.facing}")
    where = {"at": str(best.at), "facing": facing, "target": best.attack.enemy.label}
    yield Step("DS-7", Text("dungeonsaga.advice.best", harm=percent(chances.harm), out=percent(chances.out), **where))
    if enemies := [strike.enemy.label for strike in best.turn.strikes]:
        risk = percent(chances.own_harm)
        yield Step("DS-10", Text("dungeonsaga.advice.strikes", count=len(enemies), enemies=enemies, risk=risk))
