"""Checks paths as they were made, with exact distances. Every path that a search finds comes through here too."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from arbitro.chance import Table
from arbitro.core import Step, Text
from arbitro.games.warpath.rules.faults import Fault, Track, Waypoints, inches, sketch
from arbitro.games.warpath.rules.formation import formation_faults
from arbitro.games.warpath.rules.layout import OPEN_GROUND
from arbitro.games.warpath.rules.mover import Barrier, Mover
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit, model_label
from arbitro.geometry import regions
from arbitro.geometry.bodies import trail
from arbitro.geometry.points import as_points
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import TOLERANCE, Point, spot
from arbitro.geometry.work import WORK

_MOST_NAMED = 3


class _Leg(NamedTuple):
    """The part of a path on one floor. A floor that is only climbed past has a leg of one point."""

    floor: int
    points: list[Point]


def legs(start: Point, floor: int, path: Waypoints) -> list[_Leg]:
    found = [_Leg(floor, [start])]
    for x, y, *climb in path:
        found[-1].points.append((x, y))
        while climb and found[-1].floor != climb[0]:
            found.append(_Leg(found[-1].floor + (1 if climb[0] > found[-1].floor else -1), [(x, y)]))
    return found


def check_move(table: Table, mover: Mover, paths: Sequence[Waypoints]) -> tuple[list[Track], list[Fault]]:
    """Every model's path, and then the formation."""
    tracks, faults = [], []
    for model, path in WORK.through(list(enumerate(paths))):
        track, broken = check_path(mover, model, path)
        tracks.append(track)
        faults += [*broken, *too_far(mover, track)]
    for track in tracks:
        if track.floor != tracks[0].floor:
            faults.append(_fault("WP-17", "other_floor", track.model, track.end, floor=track.floor))
    faults = [*dict.fromkeys(faults), *formation_faults(mover.shape, [track.end for track in tracks])]
    sketch(table, tracks=tracks)
    longest = max(tracks, key=lambda track: track.cost)
    over = {fault.model for fault in faults if fault.rule == mover.rule}
    for track in tracks:
        if track is longest or track.model in over:
            say_ground(table, mover, track)
    if not faults:
        values = {"cost": inches(longest.cost), "allowance": inches(mover.allowance)}
        table.say(mover.rule, Text("warpath.longest", model=model_label(longest.model), **values))
        if len(tracks) > 1:
            table.say("WP-4", Text("warpath.in_formation"))
    return tracks, faults


def say_ground(table: Table, mover: Mover, track: Track) -> None:
    model = model_label(track.model)
    if track.rough > 100 * TOLERANCE and mover.order != "charge":
        table.say("WP-16", Text("warpath.in_difficult", model=model, length=inches(track.rough, 0)))
    if track.climb:
        table.say("WP-17", Text("warpath.climbs", model=model, height=inches(track.climb), floor=track.floor))


def too_far(mover: Mover, track: Track) -> list[Fault]:
    if track.cost <= mover.allowance + TOLERANCE:
        return []
    values = {
        "cost": inches(track.cost, mover.allowance),
        "allowance": inches(mover.allowance),
        "over": inches(track.cost - mover.allowance, 0),
    }
    return [_fault(mover.rule, "too_far", track.model, track.end, track.cost, **values)]


def check_path(mover: Mover, model: int, path: Waypoints) -> tuple[Track, list[Fault]]:
    """One model's path, whatever its cost."""
    parts = legs(mover.unit.centres[model], mover.unit.floor, path)
    faults: list[Fault] = []
    cost = rough = climb = 0.0
    for floor, points in parts:
        ruin = mover.battlefield.ruin_at(points[0], floor)
        if floor and (off := _off_the_floor(ruin, points)):
            faults.append(_fault("WP-17", "no_floor", model, off, floor=floor))
        length, inside = (OPEN_GROUND if floor or mover.flies else mover.layout.difficult).measure(points)
        cost += (length + inside * (mover.ground(ruin).rate - 1)) * mover.rate(ruin)
        rough += length if ruin and ruin.difficult and not mover.flies else inside
        faults += _off_the_table(mover, model, points)
        faults += _clashes(mover, model, points, mover.barriers(model, floor))
    for one, other in pairwise(parts):
        if ruin := mover.battlefield.ruin_at(other.points[0], max(one.floor, other.floor)):
            height = abs(ruin.height(one.floor) - ruin.height(other.floor))
            cost, climb = cost + height * mover.rate(ruin), climb + height
    if len(parts) > 1 and not mover.unit.climbs:
        faults.append(_fault("WP-17", "cannot_climb", model, parts[1].points[0]))
    floor, end = parts[-1].floor, parts[-1].points[-1]
    faults += stopping_faults(mover, model, end, floor)
    return Track(model, path, end, floor, cost, rough, climb), list(dict.fromkeys(faults))


def in_the_way(mover: Mover, model: int, goal: Point) -> list[Step]:
    """What keeps a model from going straight to a point on its floor. Its target does not count."""
    start, target = mover.unit.centres[model], mover.target and mover.target.thing
    some = [barrier for barrier in mover.barriers(model, mover.unit.floor) if barrier.thing is not target]
    met = [some[at] for at in mover.clashes(mover.shape.swept([start, goal]), some)[1].tolist()] if some else []
    things: dict[int, Barrier] = {}
    for barrier in sorted(met, key=lambda barrier: math.dist(start, barrier.body.corners[0])):
        things.setdefault(id(barrier.thing), barrier)
    return [
        Step(rule, Text("warpath.obstacle_ahead" if why == "obstacle" else "warpath.in_the_way", thing=_label(thing)))
        for rule, why, thing, *_ in islice(things.values(), _MOST_NAMED)
    ]


def standing_faults(mover: Mover, model: int, place: Point, floor: int) -> list[Fault]:
    """Why a model cannot be at a place, however it gets there."""
    if floor and not mover.unit.climbs:
        return [_fault("WP-17", "cannot_climb", model, place)]
    if floor and not mover.battlefield.ruin_at(place, floor):
        return [_fault("WP-17", "no_floor", model, place, floor=floor)]
    return [
        *_off_the_table(mover, model, [place]),
        *_clashes(mover, model, [place], mover.barriers(model, floor)),
        *stopping_faults(mover, model, place, floor),
    ]


def stopping_faults(mover: Mover, model: int, end: Point, floor: int) -> Iterator[Fault]:
    yield from _clashes(mover, model, [end], mover.stopping_barriers(floor))
    for other, midst in mover.midsts(floor):
        if midst.holds(as_points([end]))[0]:
            depth = midst.edge.distance(regions.shape([end])) + TOLERANCE
            yield _fault("WP-5", "in_the_midst", model, end, depth, thing=_label(other), depth=inches(depth, 0))


def _off_the_floor(ruin: Piece | None, points: list[Point]) -> Point | None:
    if ruin is None:
        return points[0]
    if outside := [point for point in points if not ruin.holds(point)]:
        return outside[0]
    if ruin.circle or len(set(points)) == 1:
        return None
    in_the_air = regions.line(points) - ruin.body.core.grown(2 * TOLERANCE, sharp=True)
    return _rounded(in_the_air.corners[0]) if in_the_air else None


def _off_the_table(mover: Mover, model: int, points: list[Point]) -> list[Fault]:
    left, bottom, right, top = mover.box
    over, place = max((max(left - x, x - right, bottom - y, y - top), (x, y)) for x, y in points)
    return [_fault("WP-13", "off_table", model, place, over, over=inches(over, 0))] if over > TOLERANCE else []


def _clashes(mover: Mover, model: int, points: list[Point], some: Sequence[Barrier]) -> Iterator[Fault]:
    """Each rule is told once for each thing, where the model comes closest to it."""
    if not some:
        return
    swept = mover.shape.swept(points)
    worst: dict[tuple[str, int], tuple[float, Barrier]] = {}
    for at in sorted(set(mover.clashes(swept, some)[1].tolist())):
        barrier = some[at]
        gap = mover.shape.gap_along(points, swept, barrier.body)
        key = barrier.rule, id(barrier.thing)
        if key not in worst or gap < worst[key][0]:
            worst[key] = gap, barrier
    for gap, barrier in worst.values():
        place = _rounded(trail(points).nearest_to(barrier.body.core))
        gap = max(gap, 0) if barrier.gap > 0 else min(gap, -_overlap(mover, swept, barrier))
        values = {"thing": _label(barrier.thing), "gap": inches(gap, barrier.gap), "needed": inches(barrier.gap)}
        yield _fault(barrier.rule, barrier.why, model, place, gap, **values)
        if barrier.rule == "WP-18":
            yield Fault("WP-13", Text("warpath.building_is_impassable"))


def _overlap(mover: Mover, swept: list[Region], barrier: Barrier) -> float:
    """How thick the overlap of a rectangular base is. Distance cannot tell, because such a base is all core."""
    if len(mover.shape.corners) == 1:
        return 0.0
    shared = (regions.union(swept) & barrier.body.outline()).polygons
    return shared[0].thickness if len(shared) == 1 else 0.0


def _rounded(point: Point) -> Point:
    x, y = np.round(point, 6).tolist()
    return x, y


def _label(thing: Unit | Piece) -> Text:
    return thing.label if isinstance(thing, Piece) else Text("warpath.named", name=thing.name)


def _fault(rule: str, why: str, model: int, at: Point, distance: float | None = None, **values: object) -> Fault:
    return Fault(
        rule, Text(f"warpath.fault.{why}", model=model_label(model), place=spot(at), **values), model, at, distance
    )
