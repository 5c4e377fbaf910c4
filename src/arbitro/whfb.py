"""Warhammer Fantasy's typed API. Build a question with `read(MoveQuestion, {...})` or by keywords; see docs/whfb.md.

A move that the rules refuse is an answer like any other, whose `legal` is false.
"""

from arbitro.games.whfb.armies.army import Army
from arbitro.games.whfb.armies.files import load_army, parse_army
from arbitro.games.whfb.questions import advice, charges, dice, movement
from arbitro.games.whfb.questions.advice import FrontageQuestion, ResponseQuestion, RoundsQuestion, WeaponQuestion
from arbitro.games.whfb.questions.charges import ChargeQuestion, Enemy, Tape
from arbitro.games.whfb.questions.dice import (
    CombatQuestion,
    FightQuestion,
    LeadershipQuestion,
    PursuitQuestion,
    ShootQuestion,
)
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
from arbitro.games.whfb.state.troops import Troop
from arbitro.inputs import read

check_charge = charges.check_charge.or_refusal
check_move = movement.check_move.or_refusal
check_table = movement.check_table.or_refusal
compare_ways = movement.compare_ways.or_refusal
map_reach = movement.map_reach.or_refusal
plan_move = movement.plan_move.or_refusal
shoot = dice.shoot.or_refusal
fight = dice.fight.or_refusal
fight_several = dice.fight_several.or_refusal
take_test = dice.take_test.or_refusal
pursue = dice.pursue.or_refusal
over_rounds = advice.over_rounds.or_refusal
choose_response = advice.choose_response.or_refusal
choose_weapon = advice.choose_weapon.or_refusal
choose_frontage = advice.choose_frontage.or_refusal

__all__ = [
    "Army",
    "ChargeQuestion",
    "CombatQuestion",
    "CompareQuestion",
    "Enemy",
    "FightQuestion",
    "FrontageQuestion",
    "Goal",
    "LeadershipQuestion",
    "MoveQuestion",
    "Order",
    "OtherUnit",
    "PlanQuestion",
    "PursuitQuestion",
    "ReachQuestion",
    "Readings",
    "ResponseQuestion",
    "RoundsQuestion",
    "ShootQuestion",
    "Table",
    "TableQuestion",
    "Tape",
    "Terrain",
    "Troop",
    "Unit",
    "WeaponQuestion",
    "check_charge",
    "check_move",
    "check_table",
    "choose_frontage",
    "choose_response",
    "choose_weapon",
    "compare_ways",
    "fight",
    "fight_several",
    "load_army",
    "map_reach",
    "over_rounds",
    "parse_army",
    "plan_move",
    "pursue",
    "read",
    "shoot",
    "take_test",
]
