"""The questions: check a move, plan one, compare the ways to face, map a unit's reach, and check a table."""

from typing import Annotated, Any

from pydantic import Field

from arbitro.core import Answer, ArbitroError, Illegal, Lang, Step, Text, locale_language
from arbitro.engine import asks
from arbitro.games.whfb.advice.comparison import ways_to_face
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.views import answers, frames, pictures, wording
from arbitro.inputs import Flag, Question


class _Drawn(Question):
    units: forms.Units = "cm"
    readings: Annotated[forms.Readings, Field(default_factory=forms.Readings)]
    picture: Flag = False

    @property
    def language(self) -> Lang:
        return self.lang or locale_language()

    def world(self, table: forms.Tabletop | None) -> World:
        if table is None:
            return forms.make_world(self.units, self.readings, None)
        others = [each.piece(each.side, at, self.units) for at, each in enumerate(table.units, 1)]
        return forms.make_world(self.units, self.readings, table.ground(self.units, others))


class TableQuestion(_Drawn):
    table: forms.Tabletop
    places: Flag = False


class UnitQuestion(_Drawn):
    unit: forms.Unit
    table: forms.Tabletop | None = None

    def begin(self, march: bool = False) -> UnitMove:
        block, world = self.unit.block(self.units), self.world(self.table)
        if why := forms.misplaced(block, world):
            raise ArbitroError("unit.at", why)
        return UnitMove.begin(block, world, march)


class MoveQuestion(UnitQuestion):
    orders: forms.Orders
    march: Flag = False
    places: Flag = False


class PlanQuestion(UnitQuestion):
    goal: forms.Goal
    march: Flag = False
    places: Flag = False


class CompareQuestion(UnitQuestion):
    face: forms.Side = "right"


class ReachQuestion(UnitQuestion):
    march: Flag = False


@asks(MoveQuestion)
def check_move(question: MoveQuestion) -> Answer:
    orders = forms.orders_for(question.orders, question.unit.models, question.units)
    move = question.begin(question.march).then(*orders)
    extra: dict[str, Any] = {"frames": frames.frames([move])} if question.places else {}
    if question.places and move.legal:
        extra["onward"] = answers.onward(move)
    if question.picture:
        title = Text("whfb.picture.move" if move.legal else "whfb.picture.refused")
        extra["svg"] = pictures.move_picture(move, question.language, title)
    return answers.rule_on(move, **extra)


@asks(PlanQuestion)
def plan_move(question: PlanQuestion) -> Answer:
    found, answer = answers.plan_for(question.begin(question.march), question.goal)
    moves = found.turns or [found.closest or question.begin()]
    if question.places:
        answer.extra["frames"] = frames.frames(moves)
    if question.picture:
        at, verdict = found.goal.at, answer.steps[-1].text
        short = None if len(found.turns) == 1 else found.closest
        answer.extra["svg"] = pictures.plan_picture(moves, at, short, question.language, verdict)
    return answer


@asks(CompareQuestion)
def compare_ways(question: CompareQuestion) -> Answer:
    moves = ways_to_face(question.begin(), forms.degrees(question.face))
    answer = answers.compare(moves)
    if question.picture:
        answer.extra["svg"] = pictures.comparison_picture(moves, question.language)
    return answer


@asks(ReachQuestion)
def map_reach(question: ReachQuestion) -> Answer:
    from arbitro.games.whfb.advice.reach import area

    begun = question.begin(question.march)
    if reasons := wording.reasons(begun):
        raise Illegal(*reasons)
    rings = frames.rings(area(begun))
    text = Text("whfb.reach", allowance=begun.world.length(begun.allowance))
    answer = Answer([Step("WH-8" if question.march else "WH-1", text)], {"allowance": begun.allowance})
    answer.extra["area"] = rings
    if question.picture:
        answer.extra["svg"] = pictures.reach_picture(begun, rings, question.language, text)
    return answer


@asks(TableQuestion)
def check_table(question: TableQuestion) -> Answer:
    world = question.world(question.table)
    assert world.ground
    units = [(piece.name, piece.block) for piece in world.ground.pieces if piece.block]
    faults = {at: why for at, (_, block) in enumerate(units) if (why := forms.misplaced(block, world))}
    steps = [Step("WH-11", Text("whfb.misplaced", unit=units[at][0], why=why)) for at, why in faults.items()]
    extra: dict[str, Any] = {"size": world.ground.size, "misplaced": list(faults)}
    if question.places:
        extra["figures"] = frames.figures([block for _, block in units])
    if question.picture:
        extra["svg"] = pictures.whole_table(world, question.language, Text("whfb.picture.table")).svg()
    if steps:
        raise Illegal(*steps, **extra)
    return Answer([Step("WH-11", Text("whfb.all_placed"))], {}, extra=extra)
