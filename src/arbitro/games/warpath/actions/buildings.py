"""Solid buildings: going in and out (WP-18, WP-19), and their collapse (WP-21)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from arbitro.chance import Table
from arbitro.core import ArbitroError, Text
from arbitro.engine import Action
from arbitro.games.warpath.actions.orders import OfUnit, Pace, Paths, check_one_each, check_outdoors, destroyed, ready
from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.formations import before_the_door, in_the_rubble, out_of_the_door
from arbitro.games.warpath.rules.faults import Fault, Foul, Track, inches
from arbitro.games.warpath.rules.formation import formation_faults, opening_faults
from arbitro.games.warpath.rules.layout import Layout
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.paths import check_move, standing_faults
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import MOST_MARKERS, MOST_MODELS, Unit
from arbitro.geometry.bodies import Body
from arbitro.geometry.shapes import Point, PointField, points
from arbitro.geometry.work import WORK
from arbitro.inputs import Form, Name, pick, whole

_Opening = Annotated[int, whole(0, 99)]


class EnterOrder(OfUnit):
    building: Name
    order: Pace = "move"
    opening: _Opening | None = None
    paths: Paths | None = None


class LeaveOrder(OfUnit):
    """The models stand at `models`, or else as near as they can to `to`."""

    opening: _Opening | None = None
    to: PointField | None = None
    models: Annotated[tuple[Point, ...], points(MOST_MODELS)] | None = None


class Collapse(Form):
    building: Name
    casualties: Annotated[dict[Name, Annotated[int, whole(0, MOST_MODELS)]], Field(max_length=300)] = Field({})


class EnterAction(EnterOrder, Action):
    pass


class LeaveAction(LeaveOrder, Action):
    pass


class CollapseAction(Collapse, Action):
    pass


def _openings(building: Piece, chosen: int | None, near: Sequence[Point]) -> list[int]:
    """The opening chosen, or all of them, starting with the one that some points are all nearest to."""
    ways, spots = building.ways_in, [Body((point,)) for point in near]
    if chosen is None:
        return sorted(range(len(ways)), key=lambda at: max(map(ways[at].gap, spots), default=0))
    if chosen >= len(ways):
        raise ArbitroError("opening", Text("warpath.no_such_opening", building=building.name, last=len(ways) - 1))
    return [chosen]


def _check_is_a_building(table: Table, building: Piece) -> None:
    if not building.openings:
        raise Foul(table, Fault("WP-18", Text("warpath.only_terrain", building=building.name)))


def enter(table: Table, battle: Battle, order: EnterOrder) -> Battle:
    unit, building = ready(table, battle, order.unit), battle.table.building(order.building)
    check_outdoors(table, unit)
    mover = Mover(Layout(battle), unit, order.order)
    table.say(mover.rule, Text("warpath.approaches", unit=unit.name, allowance=inches(mover.allowance)))
    inside = _check_room(table, battle.table.occupants(building), unit, building)
    tracks, faults = _approach(table, mover, building, order)
    if tracks and tracks[0].floor:
        faults.append(Fault("WP-19", Text("warpath.enter_from_ground")))
    ends = [track.end for track in tracks] or unit.centres
    opening = _openings(building, order.opening, ends)[0]
    if faults := faults + opening_faults(mover.shape, ends, building, opening):
        raise Foul(table, *faults, tried=tracks)
    table.say("WP-19", Text("warpath.enters", unit=unit.name, building=building.name, opening=opening))
    table.summarise(Text("warpath-game.row.enter", unit=unit.name, building=building.name))
    table.report({"opening": opening, "occupants": inside, "capacity": building.room, "defence": building.toughness})
    table.report({"may_shoot": False, "paths": [track.path for track in tracks] or [()] * unit.size})
    return battle.with_units(unit.changed(inside=building.name, models=unit.size, floor=0)).ordered(unit, "enter")


def _check_room(table: Table, occupants: list[Unit], unit: Unit, building: Piece) -> int:
    """How many would be inside."""
    _check_is_a_building(table, building)
    if unit.kind == "armour":
        raise Foul(table, Fault("WP-18", Text("warpath.no_armour_inside")))
    if any(are_enemies(unit, other) for other in occupants):
        raise Foul(table, Fault("WP-19", Text("warpath.held_by_enemy", building=building.name)))
    inside = unit.size + sum(other.size for other in occupants)
    values = {"building": building.name, "room": building.room, "inside": inside}
    if inside > building.room:
        others = Fault("WP-19", Text("warpath.already_inside", units=[other.name for other in occupants]))
        raise Foul(table, Fault("WP-18", Text("warpath.no_room", **values)), *([others] if occupants else []))
    table.say("WP-18", Text("warpath.has_room", defence=building.toughness, **values))
    return inside


def _approach(table: Table, mover: Mover, building: Piece, order: EnterOrder) -> tuple[list[Track], list[Fault]]:
    """The move up to an opening. A unit that is already there makes none."""
    unit, openings = mover.unit, _openings(building, order.opening, mover.unit.centres)
    check_one_each(unit, order.paths, "paths")
    if order.paths is not None:
        return check_move(table, mover, routes.with_floors(mover, order.paths, 0))
    if not unit.floor and not opening_faults(mover.shape, unit.centres, building, openings[0]):
        return [], []
    for opening in openings:
        if ends := before_the_door(mover, building, building.ways_in[opening]):
            return check_move(table, mover, routes.routes_to(mover, ends, 0))
    return [], [Fault("WP-19", Text("warpath.cannot_gather", building=building.name))]


def leave(table: Table, battle: Battle, order: LeaveOrder) -> Battle:
    unit = ready(table, battle, order.unit)
    if not unit.inside:
        raise Foul(table, Fault("WP-19", Text("warpath.not_inside", unit=unit.name)))
    building, mover = battle.table.building(unit.inside), Mover(Layout(battle), unit, "move")
    check_one_each(unit, order.models, "models")
    ends: Sequence[Point] | None = order.models
    for opening in _openings(building, order.opening, [order.to] if order.to else []):
        ends = ends or out_of_the_door(mover, building, building.ways_in[opening], order.to)
    if ends is None:
        raise Foul(table, Fault("WP-19", Text("warpath.no_room_outside", unit=unit.name, building=building.name)))
    opening = _openings(building, order.opening, ends)[0]
    standing = dict.fromkeys(fault for at, end in enumerate(ends) for fault in standing_faults(mover, at, end, 0))
    if faults := [
        *standing,
        *formation_faults(mover.shape, ends),
        *opening_faults(mover.shape, ends, building, opening),
    ]:
        raise Foul(table, *faults)
    table.say("WP-19", Text("warpath.leaves", unit=unit.name, building=building.name, opening=opening))
    table.say("WP-20", Text("warpath.leaving_is_all"))
    table.summarise(Text("warpath-game.row.leave", unit=unit.name, building=building.name))
    table.report({"opening": opening, "models": ends, "may_shoot": False})
    return battle.with_units(unit.changed(inside=None, models=tuple(ends))).ordered(unit, "leave")


def collapse(table: Table, battle: Battle, order: Collapse) -> Battle:
    building = battle.table.building(order.building)
    _check_is_a_building(table, building)
    occupants, survivors = battle.table.occupants(building), []
    lost = _casualties(order, occupants)
    table.say("WP-21", Text("warpath.collapses", building=building.name))
    table.summarise(Text("warpath-game.row.collapse", building=building.name))
    table.headline(Text("warpath-game.news.rubble", building=building.name))
    rubble = Piece(name=building.name, kind="difficult", polygon=building.polygon, circle=building.circle)
    terrain = tuple(rubble if piece is building else piece for piece in battle.table.terrain)
    battle = battle.changed(table=battle.table.model_copy(update={"terrain": terrain}))
    for unit in WORK.through(occupants):
        left = unit.size - lost.get(unit.name, 0)
        if not left:
            table.say("WP-21", Text("warpath.none_survive", unit=unit.name))
            battle = destroyed(table, battle, unit)
            continue
        ends = in_the_rubble(Mover(Layout(battle), unit.changed(models=left), "move"), rubble, occupants)
        if ends is None:
            raise Foul(table, Fault("WP-4", Text("warpath.no_room_outside", unit=unit.name, building=building.name)))
        markers = min(unit.suppression + 1, MOST_MARKERS)
        battle = battle.with_units(unit.changed(inside=None, models=tuple(ends), suppression=markers))
        table.say("WP-21", Text("warpath.survive", unit=unit.name, count=left, markers=markers))
        table.headline(Text("warpath-game.news.survivors", unit=unit.name, count=left))
        survivors.append({"unit": unit.name, "models": ends, "suppression": markers})
    table.report({"survivors": survivors})
    return battle


def _casualties(order: Collapse, occupants: list[Unit]) -> dict[str, int]:
    lost = {}
    for name, count in order.casualties.items():
        unit = pick(name, {each.name: each for each in occupants}, f"casualties.{name}")
        if count > unit.size:
            raise ArbitroError(
                f"casualties.{name}", Text("warpath.too_many_casualties", unit=unit.name, count=unit.size)
            )
        lost[unit.name] = count
    return lost
