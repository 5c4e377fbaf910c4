"""Solid buildings: going in and out (WP-18, WP-19), and their collapse (WP-21)."""

import math
from collections.abc import Sequence

import numpy as np

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.warpath.actions import moves
from arbitro.games.warpath.actions.orders import Collapse, Enter, Leave
from arbitro.games.warpath.advice import routes as routing
from arbitro.games.warpath.advice.seating import gather, places_round, stand
from arbitro.games.warpath.barriers import Order
from arbitro.games.warpath.rules.faults import Fault, Outcome, inches
from arbitro.games.warpath.rules.formation import FROM_LEADER, formation_faults
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.paths import standing_faults
from arbitro.games.warpath.state.battlefield import Table, are_enemies
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import MOST_MARKERS, Unit, model_label
from arbitro.geometry.bodies import Body, gaps
from arbitro.geometry.places import spaced_places
from arbitro.geometry.points import Lengths, Points, as_points
from arbitro.geometry.shapes import TOLERANCE, Point, spot
from arbitro.geometry.walls import Walls
from arbitro.geometry.work import WORK
from arbitro.inputs.names import pick

# WP-19
_FROM_OPENING = 2.0


def _openings(building: Piece, chosen: int | None, near: Sequence[Point]) -> list[tuple[int, Body]]:
    """The opening chosen, or all of them, starting with the one that some points are all nearest to."""
    found = list(enumerate(building.ways_in))
    if chosen is not None and chosen >= len(found):
        raise ArbitroError("opening", Text("warpath.no_such_opening", building=building.name, last=len(found) - 1))
    if chosen is not None:
        return [found[chosen]]
    return sorted(found, key=lambda each: max((each[1].gap(Body((point,))) for point in near), default=0))


def _strays(mover: Mover, centres: Sequence[Point], opening: tuple[int, Body]) -> list[Fault]:
    faults = []
    for model, gap in enumerate(gaps(opening[1].core, 0, list(map(mover.shape.at, centres))).tolist()):
        if gap > _FROM_OPENING + TOLERANCE:
            values = {"model": model_label(model), "place": spot(centres[model]), "gap": inches(gap, _FROM_OPENING)}
            text = Text("warpath.fault.far_from_opening", opening=opening[0], **values)
            faults.append(Fault("WP-19", text, model, centres[model], gap))
    return faults


def _doorstep(mover: Mover, building: Piece, opening: Body) -> tuple[Points, Lengths]:
    """Places within reach of an opening, with how far each is from it."""
    middle, width = complex(*opening.core.centre), mover.unit.width
    reach = _FROM_OPENING + mover.shape.radius
    wall = Walls.round(building.body.barred_to(mover.shape))
    edge = Walls.round([Body(opening.corners, reach)])
    around = places_round(mover, middle, reach + math.dist(opening.corners[0], opening.corners[-1]) / 2)
    places = np.concatenate([spaced_places(wall, middle, width, 4), spaced_places(edge, middle, width, 4), around])
    apart = opening.core.distances(mover.shape.cores_at(places))
    return places[apart <= reach + TOLERANCE / 2], apart[apart <= reach + TOLERANCE / 2]


def enter(scene: Scene, asked: Enter) -> Outcome:
    unit, building = scene.table.unit(asked.unit), scene.table.building(asked.building)
    if unit.inside:
        return moves.stuck_inside(unit)
    mover = Mover(scene, unit, Order(asked.order))
    outcome = Outcome(unit)
    outcome.say(mover.order.rule, Text("warpath.approaches", unit=unit.name, allowance=inches(mover.allowance)))
    inside = _check_room(outcome, scene.table, unit, building)
    if outcome.faults:
        return outcome
    openings = _openings(building, asked.opening, unit.centres)
    ends = list(unit.centres)
    if asked.paths is not None:
        moves.one_each(unit, asked.paths, "paths")
        moves.judge(outcome, mover, [routing.with_floor(mover, at, path, 0) for at, path in enumerate(asked.paths)])
    elif (unit.floor or _strays(mover, ends, openings[0])) and (found := _way_in(mover, building, openings)):
        moves.send(outcome, mover, found, 0)
    elif unit.floor or _strays(mover, ends, openings[0]):
        outcome.refuse("WP-19", Text("warpath.cannot_gather", building=building.name))
    if outcome.tracks and outcome.tracks[0].floor:
        outcome.refuse("WP-19", Text("warpath.enter_from_ground"))
    ends = [track.end for track in outcome.tracks] or ends
    opening = _openings(building, asked.opening, ends)[0]
    outcome.faults += _strays(mover, ends, opening)
    if not outcome.faults:
        outcome.say("WP-19", Text("warpath.enters", unit=unit.name, building=building.name, opening=opening[0]))
        paths = [track.path for track in outcome.tracks] or [()] * unit.size
        outcome.result = {"opening": opening[0], "occupants": inside, "capacity": building.room}
        outcome.result |= {"defence": building.toughness, "may_shoot": False, "paths": paths}
        outcome.after = scene.table.with_units([unit.changed(inside=building.name, models=unit.size, floor=0)])
    return outcome


def _check_room(outcome: Outcome, table: Table, unit: Unit, building: Piece) -> int:
    """How many would be inside."""
    occupants = table.occupants(building)
    inside = unit.size + sum(other.size for other in occupants)
    values = {"building": building.name, "room": building.room, "inside": inside}
    if not building.openings:
        outcome.refuse("WP-18", Text("warpath.only_terrain", building=building.name))
    elif unit.kind == "armour":
        outcome.refuse("WP-18", Text("warpath.no_armour_inside"))
    elif any(are_enemies(unit, other) for other in occupants):
        outcome.refuse("WP-19", Text("warpath.held_by_enemy", building=building.name))
    elif inside > building.room:
        outcome.refuse("WP-18", Text("warpath.no_room", **values))
        if occupants:
            outcome.refuse("WP-19", Text("warpath.already_inside", units=[other.name for other in occupants]))
    else:
        outcome.say("WP-18", Text("warpath.has_room", defence=building.toughness, **values))
    return inside


def _way_in(mover: Mover, building: Piece, openings: list[tuple[int, Body]]) -> list[Point] | None:
    for _, opening in openings:
        if gaps(opening.core, 0, mover.scene.bases(mover.unit)).max() <= mover.allowance + _FROM_OPENING + TOLERANCE:
            places, apart = _doorstep(mover, building, opening)
            can = np.isfinite(routing.costs(mover, places, 0, mover.allowance, any_will_do=True))
            if ends := gather(mover, places, can, apart) or gather(mover, places, can, -apart):
                return ends
    return None


def leave(scene: Scene, asked: Leave) -> Outcome:
    unit = scene.table.unit(asked.unit)
    outcome = Outcome(unit)
    if not unit.inside:
        return outcome.refuse("WP-19", Text("warpath.not_inside", unit=unit.name))
    building, mover = scene.table.building(unit.inside), Mover(scene, unit, Order("move"))
    ends: Sequence[Point] | None = asked.models
    if ends is not None:
        moves.one_each(unit, ends, "models")
    for _, way in _openings(building, asked.opening, [asked.to] if asked.to else []):
        if ends is None:
            places, apart = _doorstep(mover, building, way)
            liked = np.abs(places - complex(*asked.to)) if asked.to else apart
            ends = stand(mover, places, liked) or stand(mover, places, -apart)
    if ends is None:
        return outcome.refuse("WP-19", Text("warpath.no_room_outside", unit=unit.name, building=building.name))
    opening = _openings(building, asked.opening, ends)[0]
    outcome.faults += dict.fromkeys(
        fault for at, end in enumerate(ends) for fault in standing_faults(mover, at, end, 0)
    )
    outcome.faults += [*formation_faults(mover.shape, ends), *_strays(mover, ends, opening)]
    if not outcome.faults:
        outcome.say("WP-19", Text("warpath.leaves", unit=unit.name, building=building.name, opening=opening[0]))
        outcome.say("WP-20", Text("warpath.leaving_is_all"))
        outcome.result = {"opening": opening[0], "models": ends, "may_shoot": False}
        outcome.after = scene.table.with_units([unit.changed(inside=None, models=tuple(ends))])
    return outcome


def collapse(scene: Scene, asked: Collapse) -> Outcome:
    building, outcome = scene.table.building(asked.building), Outcome()
    if not building.openings:
        return outcome.refuse("WP-18", Text("warpath.only_terrain", building=building.name))
    occupants = scene.table.occupants(building)
    lost = _casualties(asked, occupants)
    rubble = Piece(name=building.name, kind="difficult", polygon=building.polygon, circle=building.circle)
    terrain = tuple(rubble if piece is building else piece for piece in scene.table.terrain)
    table = scene.table.model_copy(update={"terrain": terrain})
    outcome.say("WP-21", Text("warpath.collapses", building=building.name))
    survivors = []
    for unit in WORK.through(occupants):
        left = unit.size - lost.get(unit.name, 0)
        if not left:
            outcome.say("WP-21", Text("warpath.none_survive", unit=unit.name))
            table = table.with_units(gone=[unit])
            continue
        ends = _in_the_rubble(Mover(Scene(table), unit.changed(models=left), Order("move")), rubble, occupants)
        if ends is None:
            return outcome.refuse("WP-4", Text("warpath.no_room_outside", unit=unit.name, building=building.name))
        markers = min(unit.suppression + 1, MOST_MARKERS)
        table = table.with_units([unit.changed(inside=None, models=tuple(ends), suppression=markers)])
        outcome.say("WP-21", Text("warpath.survive", unit=unit.name, count=left, markers=markers))
        survivors.append({"unit": unit.name, "models": ends, "suppression": markers})
    outcome.result, outcome.after = {"survivors": survivors}, table
    return outcome


def _casualties(asked: Collapse, occupants: list[Unit]) -> dict[str, int]:
    lost = {}
    for name, count in asked.casualties.items():
        unit = pick(name, {each.name: each for each in occupants}, f"casualties.{name}")
        if count > unit.size:
            raise ArbitroError(
                f"casualties.{name}", Text("warpath.too_many_casualties", unit=unit.name, count=unit.size)
            )
        lost[unit.name] = count
    return lost


def _in_the_rubble(mover: Mover, rubble: Piece, occupants: list[Unit]) -> list[Point] | None:
    """Survivors stand within the rubble if they fit, and otherwise as near to it as they can."""
    inner = rubble.body.core.inner_point
    corners = as_points(rubble.corners)
    radius = float(np.abs(corners - complex(*inner)).max()) + rubble.radius + FROM_LEADER / 2 + 2 * mover.shape.girth
    places = places_round(mover, complex(*inner), radius + math.sqrt(sum(unit.size for unit in occupants)) / 2)
    outside = np.maximum(rubble.body.core.distances(mover.shape.cores_at(places)) - rubble.radius, 0)
    # Units that share the rubble start from its edge, to leave room for one another.
    anchor = complex(*inner) if len(occupants) == 1 else corners[0] + rubble.radius
    return stand(mover, places, 1000 * (outside > 0) + 100 * outside + np.abs(places - anchor))
