"""Warhammer Fantasy's typed API. Build a question with `read(MoveQuestion, {...})` or by keywords; see docs/whfb.md.

A move that the rules refuse is an answer like any other, whose `legal` is false.
"""

from arbitro.games.whfb.armies.army import Army
from arbitro.games.whfb.armies.files import load_army, parse_army
from arbitro.games.whfb.questions import charges, movement
from arbitro.games.whfb.questions.charges import ChargeQuestion, Enemy, Tape
from arbitro.games.whfb.questions.movement import (
    CompareQuestion,
    MoveQuestion,
    PlanQuestion,
    ReachQuestion,
    TableQuestion,
)
from arbitro.games.whfb.state.forms import Goal, OtherUnit, Readings, Terrain, Unit
from arbitro.games.whfb.state.forms import Tabletop as Table
from arbitro.games.whfb.state.forms import WrittenOrder as Order
from arbitro.inputs import read

check_charge = charges.check_charge.or_refusal
check_move = movement.check_move.or_refusal
check_table = movement.check_table.or_refusal
compare_ways = movement.compare_ways.or_refusal
map_reach = movement.map_reach.or_refusal
plan_move = movement.plan_move.or_refusal

__all__ = [
    "Army",
    "ChargeQuestion",
    "CompareQuestion",
    "Enemy",
    "Goal",
    "MoveQuestion",
    "Order",
    "OtherUnit",
    "PlanQuestion",
    "ReachQuestion",
    "Readings",
    "Table",
    "TableQuestion",
    "Tape",
    "Terrain",
    "Unit",
    "check_charge",
    "check_move",
    "check_table",
    "compare_ways",
    "load_army",
    "map_reach",
    "parse_army",
    "plan_move",
    "read",
]
