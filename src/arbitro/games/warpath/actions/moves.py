"""Halt, Move and At the Double (WP-1 to WP-3): along the paths that the players took, or to a point."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import model_validator

from arbitro.chance import Table
from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action
from arbitro.games.warpath.actions.orders import (
    Moving,
    OfUnit,
    Pace,
    Paths,
    check_fields,
    check_one_each,
    check_outdoors,
    moved,
    ready,
)
from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.formations import formation_at, short_of
from arbitro.games.warpath.rules.faults import Fault, Foul, Waypoints, inches, sketch, warn
from arbitro.games.warpath.rules.layout import DIFFICULT_RATE, Layout
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.pace import Gait, announce, check_reach
from arbitro.games.warpath.rules.paths import check_move, check_path, in_the_way, too_far
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.troops import Inches
from arbitro.games.warpath.state.units import Floor, Unit, model_label
from arbitro.geometry.shapes import TOLERANCE, Angle, Point, PointField, spot
from arbitro.inputs import Flag, word

_ORDERS = word("halt", "move", "double", alto="halt", moverse="move", mover="move", doblar="double")


class MoveOrder(Moving):
    order: Annotated[Literal["halt", "move", "double"], _ORDERS]
    paths: Paths | None = None
    floor: Floor | None = None
    facing: Angle | None = None


class HaltAction(OfUnit, Action):
    pass


class MoveAction(MoveOrder, Action):
    """To a point, or along the `paths` that the players took.

    With no map, they may have a `distance` checked, of which some is `difficult`, and which may cross an `obstacle`.
    """

    order: Pace = "move"
    distance: Inches | None = None
    difficult: Inches = 0.0
    obstacle: Flag = False
    to: PointField | None = None
    closest: Flag = False

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        if self.to and self.paths:
            raise ArbitroError("to", Text("warpath-game.to_or_paths"))
        return self


def halt(table: Table, battle: Battle, action: HaltAction) -> Battle:
    return move_along(table, battle, MoveOrder(unit=action.unit, order="halt"))


def move(table: Table, battle: Battle, action: MoveAction) -> Battle:
    """The leader goes to `to`. With `closest`, it goes as far as it can, but never to another floor than `floor`."""
    check_fields(battle, action, on_a_map=("to", "paths", "floor"), without=("distance", "difficult", "obstacle"))
    if not battle.table.map:
        return _by_the_tape(table, battle, action)
    if action.to is None:
        return move_along(table, battle, action)
    mover = Mover(Layout(battle), ready(table, battle, action.unit), action.order, action.facing, jump=action.jump)
    floor = set_out(table, mover, action.to, action.floor)
    track, faults = routes.cheapest_track(mover, 0, action.to, floor)
    faults += too_far(mover, track) if track else []
    if floor == mover.unit.floor and (track or action.closest):
        warn(table, in_the_way(mover, 0, action.to))
    if not faults and (ends := formation_at(mover, action.to, floor)):
        return _go(table, mover, routes.routes_to(mover, ends, floor))
    for goal, level in short_of(mover, track, action.to, floor) if action.closest else ():
        if action.floor in (None, level) and (ends := formation_at(mover, goal, level)):
            warn(table, [Step(mover.rule, Text("warpath.stops_short", goal=spot(action.to), place=spot(goal)))])
            table.show(stops_short=True)
            table.headline(Text("warpath-game.news.stops_short", unit=mover.unit.name))
            return _go(table, mover, routes.routes_to(mover, ends, level))
    faults = faults or [Fault("WP-4", Text("warpath.no_formation", place=spot(action.to)), 0, action.to)]
    raise Foul(table, *faults, tried=[track] if track else [])


def _by_the_tape(table: Table, battle: Battle, action: MoveAction) -> Battle:
    unit = ready(table, battle, action.unit)
    gait = Gait(unit, action.order, action.jump)
    check_outdoors(table, unit)
    announce(table, gait)
    if action.obstacle and action.order == "double" and not gait.flies:
        raise Foul(table, Fault("WP-14", Text("warpath-orders.obstacle_bars", unit=unit.name)))
    if action.difficult > (action.distance or 0):
        raise ArbitroError("difficult", Text("warpath-orders.part_of_the_distance"))
    if action.distance is not None:
        cost = action.distance + (0 if gait.flies else action.difficult * (DIFFICULT_RATE - 1))
        if cost > action.distance:
            table.say("WP-16", Text("warpath-orders.slowed", length=inches(action.difficult), cost=inches(cost)))
        check_reach(table, gait, cost)
    table.summarise(Text(f"warpath-orders.row.{action.order}", unit=unit.name, allowance=inches(gait.allowance)))
    table.report({"allowance": gait.allowance, "may_shoot": action.order == "move"})
    return battle.ordered(unit, action.order)


def set_out(table: Table, mover: Mover, goal: Point, floor: int | None) -> int:
    """The floor that it heads for. Unless told, it keeps to its own, or to the ground where there is no such floor."""
    check_outdoors(table, mover.unit)
    announce(table, mover.gait)
    if floor is not None:
        return floor
    return mover.unit.floor if mover.battlefield.ruin_at(goal, mover.unit.floor) else 0


def move_along(table: Table, battle: Battle, order: MoveOrder) -> Battle:
    unit, halts = ready(table, battle, order.unit), order.order == "halt"
    given: Sequence[Waypoints] = [()] * unit.size if order.paths is None or (halts and not order.paths) else order.paths
    check_one_each(unit, given, "paths")
    if not halts or any(given):
        check_outdoors(table, unit)
    mover = Mover(Layout(battle), unit, order.order, order.facing, jump=order.jump)
    announce(table, mover.gait)
    given = routes.with_floors(mover, given, order.floor) if unit.centres else given
    return _stay(table, mover, unit, given) if halts else _go(table, mover, given)


def _go(table: Table, mover: Mover, given: Sequence[Waypoints]) -> Battle:
    tracks, faults = check_move(table, mover, given)
    if faults:
        raise Foul(table, *faults, tried=tracks)
    cost = inches(max(track.cost for track in tracks))
    table.summarise(Text(f"warpath-game.row.{mover.order}", unit=mover.unit.name, cost=cost))
    return moved(table, mover, tracks).ordered(mover.unit, mover.order)


def _stay(table: Table, mover: Mover, unit: Unit, given: Sequence[Waypoints]) -> Battle:
    tracks, faults = [check_path(mover, model, path)[0] for model, path in enumerate(given) if path], []
    for track in tracks:
        if track.cost > TOLERANCE:
            text = Text("warpath.fault.halted", model=model_label(track.model), cost=inches(track.cost, 0))
            faults.append(Fault("WP-1", text, track.model, track.end, track.cost))
    if mover.unit.facing % 360 != unit.facing % 360:
        faults.append(Fault("WP-1", Text("warpath.halted_turning")))
    if faults:
        raise Foul(table, *faults, tried=tracks)
    sketch(table, tracks=tracks)
    table.summarise(Text("warpath-game.row.halt", unit=unit.name))
    table.report({"costs": [0.0] * unit.size, "allowance": 0.0, "may_shoot": True})
    table.report({"models": unit.centres, "floor": unit.floor})
    return mover.layout.battle.ordered(unit, "halt")
