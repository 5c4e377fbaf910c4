"""Warhammer Fantasy's typed API. Build a question with `read(MoveQuestion, {...})` or by keywords; see docs/whfb.md.

A move that the rules refuse is an answer like any other, whose `legal` is false.
"""

from arbitro.games.whfb.questions.movement import (
    CompareQuestion,
    MoveQuestion,
    PlanQuestion,
    ReachQuestion,
    TableQuestion,
    check_move,
    check_table,
    compare_ways,
    map_reach,
    plan_move,
)
from arbitro.games.whfb.state.forms import Goal, Order, OtherUnit, Readings, Table, Terrain, Unit
from arbitro.inputs.forms import read

__all__ = [
    "CompareQuestion",
    "Goal",
    "MoveQuestion",
    "Order",
    "OtherUnit",
    "PlanQuestion",
    "ReachQuestion",
    "Readings",
    "Table",
    "TableQuestion",
    "Terrain",
    "Unit",
    "check_move",
    "check_table",
    "compare_ways",
    "map_reach",
    "plan_move",
    "read",
]
