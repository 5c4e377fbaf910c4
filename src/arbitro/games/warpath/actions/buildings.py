"""Solid buildings and transports: going in and out (WP-18, WP-19, WP-23), and a building's collapse (WP-21)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from arbitro.chance import Table
from arbitro.core import ArbitroError, Text
from arbitro.engine import Action
from arbitro.games.warpath.actions.losses import destroyed
from arbitro.games.warpath.actions.orders import (
    OfUnit,
    Pace,
    Paths,
    check_fields,
    check_one_each,
    check_outdoors,
    measured,
    ready,
)
from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.formations import before_the_door, in_the_rubble, out_of_the_door
from arbitro.games.warpath.rules.faults import Fault, Foul, Track, inches
from arbitro.games.warpath.rules.formation import FROM_OPENING, formation_faults, opening_faults
from arbitro.games.warpath.rules.layout import Layout
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.pace import Gait, check_gait, check_reach
from arbitro.games.warpath.rules.paths import check_move, standing_faults
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.terrain import Hull, Piece
from arbitro.games.warpath.state.troops import MOST_MODELS, Inches
from arbitro.games.warpath.state.units import MOST_MARKERS, Unit
from arbitro.geometry.bodies import Body
from arbitro.geometry.shapes import Point, PointField, points
from arbitro.geometry.work import WORK
from arbitro.inputs import Form, Name, pick, whole

_Opening = Annotated[int, whole(0, 99)]


class EnterOrder(OfUnit):
    """`building` may also be a transport."""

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
    """With no map: the `distance` from the hull of the model that is furthest from it."""

    distance: Inches | None = None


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


def go_in(table: Table, battle: Battle, action: EnterAction) -> Battle:
    check_fields(battle, action, on_a_map=("opening", "paths"), without=("distance",))
    if battle.table.map:
        return enter(table, battle, action)
    gait, transport = _admit(table, battle, action)
    asking = Text("warpath-orders.hull_distance", unit=gait.unit.name, transport=transport.name)
    check_reach(table, gait, max(measured(action.distance, asking) - FROM_OPENING, 0))
    return _gone_in(table, battle, gait.unit, transport, 0)


def _admit(table: Table, battle: Battle, order: EnterOrder) -> tuple[Gait, Piece | Unit]:
    """All that going in asks for, but getting there."""
    unit, holder = ready(table, battle, order.unit), battle.table.holder(order.building)
    check_outdoors(table, unit)
    check_gait(table, gait := Gait(unit, order.order))
    table.say(gait.rule, Text("warpath.approaches", unit=unit.name, allowance=inches(gait.allowance)))
    occupants = battle.table.inside(holder.name or "")
    if isinstance(holder, Unit):
        inside = _check_seats(table, occupants, unit, holder)
    else:
        inside = _check_room(table, occupants, unit, holder)
    defence = holder.defence if isinstance(holder, Unit) else holder.toughness
    table.report({"occupants": inside, "capacity": holder.room, "defence": defence, "may_shoot": False})
    return gait, holder


def _gone_in(table: Table, battle: Battle, unit: Unit, holder: Piece | Unit, opening: int) -> Battle:
    if isinstance(holder, Unit):
        table.say("WP-23", Text("warpath-orders.embarks", unit=unit.name, transport=holder.name))
    else:
        table.say("WP-19", Text("warpath.enters", unit=unit.name, building=holder.name, opening=opening))
    table.summarise(Text("warpath-game.row.enter", unit=unit.name, building=holder.name))
    return battle.with_units(unit.changed(inside=holder.name, models=unit.size, floor=0)).ordered(unit, "enter")


def _check_seats(table: Table, passengers: list[Unit], unit: Unit, transport: Unit) -> int:
    """WP-23: how many would be aboard."""
    aboard = unit.size + sum(other.size for other in passengers)
    values = {"transport": transport.name, "room": transport.room, "aboard": aboard}
    if are_enemies(unit, transport):
        raise Foul(table, Fault("WP-23", Text("warpath-orders.enemy_transport", transport=transport.name)))
    if not unit.rides:
        raise Foul(table, Fault("WP-23", Text("warpath-orders.cannot_ride", unit=unit.name)))
    if aboard > transport.room:
        raise Foul(table, Fault("WP-23", Text("warpath-orders.no_seats", **values)))
    table.say("WP-23", Text("warpath-orders.has_seats", **values))
    return aboard


def enter(table: Table, battle: Battle, order: EnterOrder) -> Battle:
    (unit, *_), holder = _admit(table, battle, order)
    mover, building = Mover(Layout(battle), unit, order.order), battle.table.shelter(order.building)
    tracks, faults = _approach(table, mover, building, order)
    if tracks and tracks[0].floor:
        faults.append(Fault("WP-19", Text("warpath.enter_from_ground")))
    ends = [track.end for track in tracks] or unit.centres
    opening = _openings(building, order.opening, ends)[0]
    if faults := faults + opening_faults(mover.shape, ends, building, opening):
        raise Foul(table, *faults, tried=tracks)
    table.report({"opening": opening, "paths": [track.path for track in tracks] or [()] * unit.size})
    return _gone_in(table, battle, unit, holder, opening)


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
    if isinstance(building, Hull):
        return [], [Fault("WP-23", Text("warpath-orders.cannot_board", transport=building.name))]
    return [], [Fault("WP-19", Text("warpath.cannot_gather", building=building.name))]


def leave(table: Table, battle: Battle, order: LeaveOrder) -> Battle:
    unit = ready(table, battle, order.unit)
    if not unit.inside:
        raise Foul(table, Fault("WP-19", Text("warpath.not_inside", unit=unit.name)))
    check_fields(battle, order, on_a_map=("opening", "to", "models"), without=())
    check_gait(table, Gait(unit, "move"))
    out = _place_outside(table, battle, unit, order) if battle.table.map else unit
    holder = battle.table.holder(unit.inside)
    if isinstance(holder, Unit):
        table.say("WP-23", Text("warpath-orders.disembarks", unit=unit.name, transport=holder.name))
    table.say("WP-20", Text("warpath.leaving_is_all"))
    table.summarise(Text("warpath-game.row.leave", unit=unit.name, building=holder.name))
    table.report({"may_shoot": False})
    return battle.with_units(out.changed(inside=None)).ordered(unit, "leave")


def _place_outside(table: Table, battle: Battle, unit: Unit, order: LeaveOrder) -> Unit:
    building, mover = battle.table.shelter(unit.inside or ""), Mover(Layout(battle), unit, "move")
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
    if building.openings:
        table.say("WP-19", Text("warpath.leaves", unit=unit.name, building=building.name, opening=opening))
    table.report({"opening": opening, "models": ends})
    return unit.changed(models=tuple(ends))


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
