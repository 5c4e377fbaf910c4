"""Warpath's typed API: `charge(ChargeQuestion(table=table, unit="A", target="B"))`. See docs/warpath.md.

Each function returns an `Answer`, also when the rules refuse the act. `read(Table, data)` checks plain data.
"""

from arbitro.games.warpath import questions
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
from arbitro.games.warpath.state.battle import Readings
from arbitro.games.warpath.state.battlefield import Battlefield
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.inputs import read

Table = Battlefield

route = questions.ROUTE.or_refusal
move = questions.MOVE.or_refusal
plan = questions.PLAN.or_refusal
charge = questions.CHARGE.or_refusal
targets = questions.TARGETS.or_refusal
reach = questions.REACH.or_refusal
sight = questions.SIGHT.or_refusal
enter = questions.ENTER.or_refusal
leave = questions.LEAVE.or_refusal
collapse = questions.COLLAPSE.or_refusal
casualties = questions.CASUALTIES.or_refusal
survey = questions.TABLE.or_refusal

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
