"""The questions: check a move, plan one, compare the ways to face, map a unit's reach, and check a table."""

from typing import Annotated

from pydantic import Field

from arbitro.core.answers import Answer, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text, locale_language
from arbitro.engine.registry import asks
from arbitro.games.whfb.advice.comparison import ways_to_face
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.conditions import Scene
from arbitro.games.whfb.rules.moves import Move
from arbitro.games.whfb.rules.orders import SIDES
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.views import answers, frames, pictures, wording
from arbitro.games.whfb.views.drawing import Drawing
from arbitro.inputs.fields import Flag
from arbitro.inputs.questions import Question


class _Drawn(Question):
    units: forms.Units = "cm"
    readings: Annotated[forms.Readings, Field(default_factory=forms.Readings)]
    picture: Flag = False

    @property
    def language(self) -> Lang:
        return self.lang or locale_language()

    def scene(self, table: forms.Table | None) -> Scene:
        if table is None:
            return forms.make_scene(self.units, self.readings, None)
        others = [each.piece(each.side, at, self.units) for at, each in enumerate(table.units, 1)]
        return forms.make_scene(self.units, self.readings, table.ground(self.units, others))


class TableQuestion(_Drawn):
    table: forms.Table
    places: Flag = False


class UnitQuestion(_Drawn):
    unit: forms.Unit
    table: forms.Table | None = None

    def set_out(self) -> tuple[Block, Scene]:
        block, scene = self.unit.block(self.units), self.scene(self.table)
        if why := forms.misplaced(block, scene):
            raise ArbitroError("unit.at", why)
        return block, scene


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
    move = Move.begin(*question.set_out(), question.march).then(*orders)
    answer = answers.rule_on(move, question.unit.lance)
    if question.places:
        answer.extra["frames"] = frames.frames([move])
    if question.picture:
        title = Text("whfb.picture.move" if move.legal else "whfb.picture.refused")
        answer.extra["svg"] = pictures.move_picture(move, question.language, title)
    return answer


@asks(PlanQuestion)
def plan_move(question: PlanQuestion) -> Answer:
    start, scene = question.set_out()
    found, answer = answers.plan_for(start, question.goal, scene, question.march, question.unit.lance)
    moves = found.turns or [found.closest or Move.begin(start, scene)]
    if question.places:
        answer.extra["frames"] = frames.frames(moves)
    if question.picture:
        at, verdict = question.goal.goal().at, answer.steps[-1].text
        short = None if len(found.turns) == 1 else found.closest
        answer.extra["svg"] = pictures.plan_picture(moves, at, short, question.language, verdict)
    return answer


@asks(CompareQuestion)
def compare_ways(question: CompareQuestion) -> Answer:
    start, scene = question.set_out()
    moves = ways_to_face(start, SIDES[question.face] if isinstance(question.face, str) else question.face, scene)
    answer = answers.compare(moves, question.unit.lance)
    if question.picture:
        answer.extra["svg"] = pictures.comparison_picture(moves, question.language)
    return answer


@asks(ReachQuestion)
def map_reach(question: ReachQuestion) -> Answer:
    from arbitro.games.whfb.advice.reach import area

    begun = Move.begin(*question.set_out(), question.march)
    if reasons := wording.reasons(begun):
        return Answer(reasons, broken=[rule for rule, _ in reasons])
    rings = frames.rings(area(begun))
    text = Text("whfb.reach", allowance=begun.scene.length(begun.allowance))
    answer = Answer([Step("WH-8" if question.march else "WH-1", text)], {"allowance": begun.allowance})
    answer.extra["area"] = rings
    if question.picture:
        answer.extra["svg"] = pictures.reach_picture(begun, rings, question.language, text)
    return answer


@asks(TableQuestion)
def check_table(question: TableQuestion) -> Answer:
    scene = question.scene(question.table)
    assert scene.ground
    units = [(piece.name, piece.block) for piece in scene.ground.pieces if piece.block]
    faults = {at: why for at, (_, block) in enumerate(units) if (why := forms.misplaced(block, scene))}
    steps = [Step("WH-11", Text("whfb.misplaced", unit=units[at][0], why=why)) for at, why in faults.items()]
    answer = Answer(steps, broken=["WH-11"]) if steps else Answer([Step("WH-11", Text("whfb.all_placed"))], {})
    answer.extra |= {"size": scene.ground.size, "misplaced": list(faults)}
    if question.places:
        answer.extra["figures"] = frames.figures([block for _, block in units])
    if question.picture:
        view = 0, 0, *scene.ground.size
        answer.extra["svg"] = Drawing(Text("whfb.picture.table"), view, scene, question.language, 900).svg()
    return answer
