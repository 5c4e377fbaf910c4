"""The questions about a dungeon: how things stand, what a model sees, its turn, and its best attacks."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from arbitro.chance import MOST_EFFORT, DiceQuestion, settle
from arbitro.chance.rulings import rule_on
from arbitro.core import Answer, Step, Text, locale_language, percent
from arbitro.engine import asks
from arbitro.games.dungeonsaga.advice.attacks import Option, Tactician
from arbitro.games.dungeonsaga.rules.activation import shooting
from arbitro.games.dungeonsaga.rules.fight import SECONDS
from arbitro.games.dungeonsaga.rules.grid import LONGEST_SIDE
from arbitro.games.dungeonsaga.rules.orders import DeedField, Order, activation, carry_out, interrupting, standing
from arbitro.games.dungeonsaga.rules.shots import Deed, sight_step
from arbitro.games.dungeonsaga.rules.sight import in_sight, sight
from arbitro.games.dungeonsaga.rules.tables import Range, stand_in_step
from arbitro.games.dungeonsaga.state.dungeon import Dungeon
from arbitro.games.dungeonsaga.views import picture, survey
from arbitro.inputs import Flag, Name, Question, listed, pick, whole
from arbitro.inputs.fields import Several


class MapQuestion(Dungeon, Question):
    picture: Flag = False


class TurnQuestion(Dungeon, Order, DiceQuestion):
    interrupt: Flag = False
    picture: Flag = False


class SightQuestion(MapQuestion):
    """The answer's `squares` are those in sight `within` so many of the model."""

    model: Name
    within: Range = LONGEST_SIDE
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1


class AdviceQuestion(MapQuestion):
    """`actions` and `spells` keep the advice to those that the model has left."""

    model: Name
    target: Name | None = None
    moved: Flag = False
    actions: Several[DeedField] | None = None
    spells: Several[Name] | None = None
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


@asks(SightQuestion, SECONDS)
def look(question: SightQuestion) -> Answer:
    """Which enemies a model sees, how far they are and which have cover, and the squares in its sight."""
    board = question.board()
    model = standing(board.find(question.model, "model"))
    enemies = [(each, sight(board, model, each.base)) for each in board.standing if each.side != model.side]
    rows = [{"model": each.mark, "sight": seen, "distance": model.base.distance(each.base)} for each, seen in enemies]
    squares = in_sight(board, model, question.within)
    steps = [Step("DS-13", Text("dungeonsaga.sight.squares", who=model.label, count=len(squares)))]
    answer = Answer(steps + [sight_step(model, *each) for each in enemies], {"model": model.mark, "enemies": rows})
    answer.extra |= {"squares": {str(at): seen for at, seen in squares.items()}, "board": survey.layout(board)}
    if question.picture:
        answer.extra["svg"] = picture.draw_sight(board, model, squares, question.lang or locale_language())
    return answer


@asks(TurnQuestion, SECONDS)
def take_turn(question: TurnQuestion) -> Answer:
    """One model's move and attack, with the free strikes that it suffers. The answer's `board` is the one after it."""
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
    known = {spell.name: spell.name for spell in model.spells}
    spells = known if question.spells is None else [pick(name, known, "spells") for name in question.spells]

    def may(deed: Deed, spell: str | None) -> bool:
        return (question.actions is None or deed in question.actions) and (spell is None or spell in spells)

    tactician = Tactician(board, standing(model), moved=question.moved, may=may)
    ranked = tactician.ranked(only)
    options = [_option(rank, option) for rank, option in ranked]
    result: dict[str, Any] = {"model": model.mark, "attacks": len(options)}
    if options:
        result["best"] = {
            name: options[0][name] for name in ("at", "facing", "target", "action", "path", "free_strikes")
        }
        result["best"] |= {"spell": options[0]["spell"]} if options[0]["spell"] else {}
    doors = [
        {"at": str(door.at), "side": door.side, "to": str(at), "chance": chance}
        for door, at, chance in tactician.openings()
    ]
    reach = {str(at): [each.mark for each in tactician.walker.strikers(path)] for at, path in tactician.routes.items()}
    answer = Answer(list(_reasons(tactician, ranked)), result, assumed=_assumed(tactician))
    answer.extra |= {"options": options, "doors": doors, "reach": reach, "board": survey.layout(board)}
    if question.picture:
        answer.extra["svg"] = picture.draw_advice(tactician, ranked, question.lang or locale_language())
    return answer


def _stand_ins(tactician: Tactician) -> list[Step]:
    """A range bears on the advice even when it leaves no shot."""
    names = [name for each in tactician.missiles for name in each.range.assumed]
    return [stand_in_step(name) for name in dict.fromkeys(names)]


def _assumed(tactician: Tactician) -> list[str]:
    return list(dict.fromkeys((*tactician.explorer.assumed, *(step.rule for step in _stand_ins(tactician)))))


def _option(rank: int, option: Option) -> dict[str, Any]:
    turn, attack = option.turn, option.attack
    return {
        "rank": rank,
        "at": str(option.at),
        "target": attack.enemy.mark,
        "action": attack.deed,
        "spell": attack.spell,
        "cover": bool(attack.shot and attack.shot.cover),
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
    yield from _stand_ins(tactician)
    if not ranked:
        yield Step("DS-1", Text("dungeonsaga.advice.none", who=who))
        return
    best = ranked[0][1]
    chances, facing = best.chances, Text(f"dungeonsaga.value.{best.turn.facing}")
    where = {"at": str(best.at), "facing": facing, "target": best.attack.enemy.label}
    yield Step("DS-7", Text("dungeonsaga.advice.best", harm=percent(chances.harm), out=percent(chances.out), **where))
    if best.attack.shot:
        yield Step("DS-14", Text("dungeonsaga.sentence", text=shooting(tactician.model, best.attack)))
    if enemies := [strike.enemy.label for strike in best.turn.strikes]:
        risk = percent(chances.own_harm)
        yield Step("DS-10", Text("dungeonsaga.advice.strikes", count=len(enemies), enemies=enemies, risk=risk))
