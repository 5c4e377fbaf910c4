"""Warpath's typed API: `charge(ChargeQuestion(table=table, unit="A", target="B"))`. See docs/warpath.md.

Each function returns an `Answer`, also when the rules refuse the act. `read(Table, data)` checks plain data.
"""

from arbitro.games.warpath import questions
from arbitro.games.warpath.orders import Readings
from arbitro.games.warpath.questions import (
    CasualtiesQuestion,
    ChargeQuestion,
    CollapseQuestion,
    EnterQuestion,
    LeaveQuestion,
    MoveQuestion,
    PlanQuestion,
    ReachQuestion,
    RouteQuestion,
    SightQuestion,
    TableQuestion,
    TargetsQuestion,
)
from arbitro.games.warpath.table import Table
from arbitro.games.warpath.terrain import Piece
from arbitro.games.warpath.units import Unit
from arbitro.inputs.forms import read

route = questions.ROUTE.answer
move = questions.MOVE.answer
plan = questions.PLAN.answer
charge = questions.CHARGE.answer
targets = questions.TARGETS.answer
reach = questions.REACH.answer
sight = questions.SIGHT.answer
enter = questions.ENTER.answer
leave = questions.LEAVE.answer
collapse = questions.COLLAPSE.answer
casualties = questions.CASUALTIES.answer
survey = questions.TABLE.answer

__all__ = [
    "CasualtiesQuestion",
    "ChargeQuestion",
    "CollapseQuestion",
    "EnterQuestion",
    "LeaveQuestion",
    "MoveQuestion",
    "Piece",
    "PlanQuestion",
    "ReachQuestion",
    "Readings",
    "RouteQuestion",
    "SightQuestion",
    "Table",
    "TableQuestion",
    "TargetsQuestion",
    "Unit",
    "casualties",
    "charge",
    "collapse",
    "enter",
    "leave",
    "move",
    "plan",
    "reach",
    "read",
    "route",
    "sight",
    "survey",
    "targets",
]
