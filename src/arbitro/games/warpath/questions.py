"""Warpath's questions: each is an order and the table that it is given on."""

from collections.abc import Callable
from typing import Any, TypeVar

from arbitro.core.answers import Answer
from arbitro.engine.registry import Ask
from arbitro.games.warpath.actions import buildings, charges, moves, orders
from arbitro.games.warpath.actions import shooting as losses
from arbitro.games.warpath.actions.orders import Readings
from arbitro.games.warpath.advice import formations as plans
from arbitro.games.warpath.advice import reach as areas
from arbitro.games.warpath.rules import sight as seeing
from arbitro.games.warpath.rules.faults import Outcome
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.state.battlefield import Table
from arbitro.games.warpath.views import sheets as survey
from arbitro.games.warpath.views.picture import draw
from arbitro.inputs.fields import Flag
from arbitro.inputs.questions import Question


class OnTable(Question):
    """With `picture` the answer has an `svg`. With `after` it has the `table` as the order leaves it."""

    table: Table
    readings: Readings | None = None
    picture: Flag = False
    after: Flag = False


class TableQuestion(OnTable):
    """The table as it stands."""


class RouteQuestion(orders.Route, OnTable):
    """One model's cheapest path to a point."""


class MoveQuestion(orders.Move, OnTable):
    """A unit's move as the players made it."""


class PlanQuestion(orders.Plan, OnTable):
    """A whole unit's move to a point."""


class ChargeQuestion(orders.Charge, OnTable):
    """A charge, worked out or as the players made it."""


class TargetsQuestion(orders.OfUnit, OnTable):
    """What a unit can charge, and why not the rest."""


class ReachQuestion(orders.Reach, OnTable):
    """The areas that a unit can reach and threaten."""


class SightQuestion(orders.Aim, OnTable):
    """Which models or openings see a target."""


class EnterQuestion(orders.Enter, OnTable):
    """A unit's way into a building."""


class LeaveQuestion(orders.Leave, OnTable):
    """A unit's way out of a building."""


class CollapseQuestion(orders.Collapse, OnTable):
    """What a destroyed building leaves."""


class CasualtiesQuestion(orders.Casualties, OnTable):
    """The table once a unit has lost models, or gained or lost suppression markers."""


Q = TypeVar("Q", bound=OnTable)


def _ask(form: type[Q], rule: Callable[[Scene, Q], Outcome]) -> Ask[Q]:
    def answer(question: Q) -> Answer:
        scene = Scene(question.table)
        outcome = rule(scene, question)
        answer = outcome.answer()
        if question.picture:
            answer.extra["svg"] = draw(question.table, question.lang or "en", outcome)
        if question.after and answer.legal:
            answer.extra["table"] = (outcome.after or question.table).to_data()
        return answer

    return Ask(form, answer)


def _read(rule: Callable[[Scene, Any, Readings], Outcome]) -> Callable[[Scene, OnTable], Outcome]:
    return lambda scene, question: rule(scene, question, question.readings or Readings())


ROUTE = _ask(RouteQuestion, moves.route)
MOVE = _ask(MoveQuestion, moves.move)
PLAN = _ask(PlanQuestion, plans.plan)
CHARGE = _ask(ChargeQuestion, _read(charges.charge))
TARGETS = _ask(TargetsQuestion, _read(charges.targets))
REACH = _ask(ReachQuestion, _read(areas.reach))
SIGHT = _ask(SightQuestion, seeing.sight)
ENTER = _ask(EnterQuestion, buildings.enter)
LEAVE = _ask(LeaveQuestion, buildings.leave)
COLLAPSE = _ask(CollapseQuestion, buildings.collapse)
CASUALTIES = _ask(CasualtiesQuestion, losses.casualties)
TABLE = _ask(TableQuestion, lambda scene, _: survey.survey(scene.table))
