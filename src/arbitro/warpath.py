"""Warpath's typed API: `charge(ChargeQuestion(table=table, unit="A", target="B"))`. See docs/warpath.md.

Each function returns an `Answer`, also when the rules refuse the act. `read(Table, data)` checks plain data.
"""

from arbitro.games.warpath.armies.files import Army, load_army
from arbitro.games.warpath.questions import dice
from arbitro.games.warpath.questions import table as questions
from arbitro.games.warpath.questions.dice import FightQuestion, ShootQuestion
from arbitro.games.warpath.questions.table import (
    CasualtiesQuestion,
    ChargeQuestion,
    CollapseQuestion,
    EnterQuestion,
    LeaveQuestion,
    MeasureQuestion,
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
from arbitro.games.warpath.state.troops import MeleeWeapon, Tables, Troop, Weapon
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
measure = questions.MEASURE.or_refusal
shoot = dice.shoot.or_refusal
fight = dice.fight.or_refusal

__all__ = [
    "Army",
    "CasualtiesQuestion",
    "ChargeQuestion",
    "CollapseQuestion",
    "EnterQuestion",
    "FightQuestion",
    "LeaveQuestion",
    "MeasureQuestion",
    "MeleeWeapon",
    "MoveQuestion",
    "Piece",
    "PlanQuestion",
    "ReachQuestion",
    "Readings",
    "RouteQuestion",
    "ShootQuestion",
    "SightQuestion",
    "Table",
    "TableQuestion",
    "Tables",
    "TargetsQuestion",
    "Troop",
    "Unit",
    "Weapon",
    "casualties",
    "charge",
    "collapse",
    "enter",
    "fight",
    "leave",
    "load_army",
    "measure",
    "move",
    "plan",
    "reach",
    "read",
    "route",
    "shoot",
    "sight",
    "survey",
    "targets",
]
