"""Cheapest routes for a unit's models, on the ground and between the floors of ruins (WP-17)."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arbitro.core import Text
from arbitro.games.warpath.rules.faults import Fault, Track, Waypoint, Waypoints
from arbitro.games.warpath.rules.mover import Barrier, Mover
from arbitro.games.warpath.rules.paths import check_path, standing_faults
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import model_label
from arbitro.geometry.bodies import gaps
from arbitro.geometry.places import lattice
from arbitro.geometry.points import Lengths, Mask, Points, as_pairs, as_points, bounds
from arbitro.geometry.routes import paths
from arbitro.geometry.routes.field import Field
from arbitro.geometry.shapes import TOLERANCE, Point, spot

_STAIRS_TRIED = 100


class _Level(NamedTuple):
    floor: int
    ruin: Piece | None


_GROUND = _Level(0, None)


def _levels(mover: Mover, model: int, goal: Point, floor: int) -> list[_Level]:
    """The floors that a model moves along to reach a goal. From one ruin to another it goes by the ground."""
    first = _Level(mover.unit.floor, mover.battlefield.ruin_at(mover.unit.centres[model], mover.unit.floor))
    last = _Level(floor, mover.battlefield.ruin_at(goal, floor))
    if first.ruin is last.ruin and first.floor == last.floor:
        return [first]
    return [first, last] if first.ruin is last.ruin or not first.floor or not last.floor else [first, _GROUND, last]


def with_floor(mover: Mover, model: int, path: Waypoints, floor: int | None) -> Waypoints:
    """A path that ends on a floor. Unless it says where it climbs, it comes down at once and goes up at its end."""
    if floor is None or any(len(waypoint) == 3 for waypoint in path):
        return path
    start = mover.unit.centres[model]
    end = (path[-1][0], path[-1][1]) if path else start
    way = _levels(mover, model, end, floor)
    down: list[Waypoint] = [(*start, 0)] if way[0].floor and _GROUND in way else []
    return [*down, *path[:-1], (*end, floor)] if floor and len(way) > 1 else [*down, *path]


def with_floors(mover: Mover, given: Sequence[Waypoints], floor: int | None) -> list[Waypoints]:
    return [with_floor(mover, model, path, floor) for model, path in enumerate(given)]


def route(mover: Mover, model: int, goal: Point, floor: int) -> Waypoints | None:
    """The cheapest path to a place where the model may stand, or None if there is no way."""
    way = _levels(mover, model, goal, floor)
    ways = [way, [way[0], _GROUND, way[-1]]] if _GROUND not in way else [way]
    best: tuple[float, Waypoints | None] = math.inf, None
    for each in ways:
        if _climbing(mover, each) < best[0] and (found := _follow(mover, model, each, goal)) and found[0] < best[0]:
            best = found
    return best[1]


def routes_to(mover: Mover, ends: Sequence[Point], floor: int) -> list[Waypoints]:
    """Each model's cheapest route to its place."""
    found = []
    for model, end in enumerate(ends):
        stays = floor == mover.unit.floor and math.dist(end, mover.unit.centres[model]) < 1e-9
        path = () if stays else route(mover, model, end, floor)
        # With no route, the checker says what stops the straight line.
        found.append(with_floor(mover, model, [end], floor) if path is None else path)
    return found


def cheapest_track(mover: Mover, model: int, goal: Point, floor: int) -> tuple[Track | None, list[Fault]]:
    """A model's cheapest route at any cost, or why it has none."""
    faults = standing_faults(mover, model, goal, floor)
    if mover.shape != mover.battlefield.unit(mover.unit.name).shape:
        faults += [each for each in check_path(mover, model, ())[1] if each.rule not in ("WP-5", "WP-15")]
    if faults:
        return None, faults
    path = route(mover, model, goal, floor)
    if path is not None:
        return check_path(mover, model, path)
    # What stops the straight line is at least part of the reason.
    text = Text("warpath.no_way", model=model_label(model), place=spot(goal))
    in_the_way = check_path(mover, model, with_floor(mover, model, [goal], floor))[1]
    return None, [Fault(in_the_way[0].rule if in_the_way else "WP-13", text, model, goal), *in_the_way[:1]]


def _shaft(one: _Level, other: _Level) -> Piece:
    ruin = one.ruin or other.ruin
    assert ruin
    return ruin


def _climbing(mover: Mover, way: Sequence[_Level]) -> float:
    shafts = [(_shaft(one, other), one.floor, other.floor) for one, other in pairwise(way)]
    return sum(abs(ruin.height(low) - ruin.height(high)) * mover.rate(ruin) for ruin, low, high in shafts)


def _in_the_shaft(mover: Mover, model: int, one: _Level, other: _Level) -> list[Barrier]:
    """What is in the way on any floor from one level to the other."""
    low, high = sorted((one.floor, other.floor))
    return [barrier for floor in range(low, high + 1) for barrier in mover.barriers(model, floor)]


def _may_climb(mover: Mover, model: int, one: _Level, other: _Level, places: Points) -> Mask:
    blocked = mover.meets(places, _in_the_shaft(mover, model, one, other))
    return _shaft(one, other).body.holds(places) & mover.on_the_table(places) & ~blocked


def _follow(mover: Mover, model: int, way: Sequence[_Level], goal: Point) -> tuple[float, Waypoints] | None:
    stops = _stairs(mover, model, way, goal)
    if stops is None:
        return None
    cost, path = _climbing(mover, way), list[Waypoint]()
    for at, (start, end) in enumerate(pairwise(stops)):
        field, rate = mover.field(model, *way[at]), mover.rate(way[at].ruin)
        leg = paths.cheapest(field, start, end, (mover.allowance - cost) / rate)
        if leg is None:
            return None
        if _GROUND not in way or len(way) > 1:
            cost += paths.cost(field, as_points([start, *leg])) * rate
        if at + 1 < len(way):
            path += [*leg[:-1], (*end, way[at + 1].floor)]
        elif start != end or not path:
            path += leg
    return cost, path


def _stairs(mover: Mover, model: int, way: Sequence[_Level], goal: Point) -> list[Point] | None:
    """The start, the place of each climb, and the goal."""
    start = mover.unit.centres[model]
    usual = [start if other == _GROUND else goal for _, other in pairwise(way)]
    if all(_alike(mover, model, one, other) for one, other in pairwise(way)):
        return [start, *usual, goal]
    # The floors differ in what stands on them, so it matters where the model climbs.
    layers = [as_points([start])]
    for one, other in pairwise(way):
        layers.append(_places_to_climb(mover, model, one, other, as_points([goal, start])))
    layers.append(as_points([goal]))
    if not all(map(len, layers)):
        return None
    most = 3 * math.dist(start, goal) + 2 * max(float(np.abs(layer - complex(*start)).max()) for layer in layers) + 6
    spent, came_from = np.zeros(1), []
    for level, (here, there) in zip(way, pairwise(layers), strict=True):
        totals = spent[:, None] + paths.costs(mover.field(model, *level), here, there, most) * mover.rate(level.ruin)
        came_from.append(totals.round(6).argmin(axis=0))
        spent = totals.min(axis=0)
    chosen = [0]
    for previous in came_from[::-1]:
        chosen.insert(0, int(previous[chosen[0]]))
    climbs = as_pairs(np.array([layer[at] for layer, at in zip(layers, chosen, strict=True)]))[1:-1]
    return [start, *climbs, goal] if spent[0] < math.inf else None


def _places_to_climb(mover: Mover, model: int, one: _Level, other: _Level, preferred: Points) -> Points:
    left, bottom, right, top = bounds(_shaft(one, other).body.outline().corners)
    radius = math.hypot(right - left, top - bottom) / 2
    spread = lattice(complex(left + right, bottom + top) / 2, radius, radius * math.sqrt(3.6 / _STAIRS_TRIED))
    places = np.concatenate([preferred, spread])
    return np.asarray(places[_may_climb(mover, model, one, other, places)])


def _alike(mover: Mover, model: int, one: _Level, other: _Level) -> bool:
    """Whether nothing is in the way within a ruin, on any floor from one to the other."""
    ruin, near = _shaft(one, other), _in_the_shaft(mover, model, one, other)
    apart = gaps(ruin.body.core, ruin.radius, [barrier.body for barrier in near]) - [barrier.gap for barrier in near]
    return not (apart < mover.shape.radius).any()


def costs(mover: Mover, goals: Points, floor: int, most: float, *, any_will_do: bool = False) -> Lengths:
    """What each model pays to stand at each goal, or infinity. A model comes down first, and goes up at the goal."""
    found = np.full((mover.unit.size, len(goals)), math.inf)
    allowed = mover.may_stop(goals, floor)
    for ruin in mover.layout.ruins_with(floor):
        there = np.flatnonzero(allowed & ruin.body.holds(goals) if ruin else allowed)
        if not len(there):
            continue
        allowed[there] = False
        for field, way, climb, rate, models, starts in parties(mover, as_pairs(goals[there[:1]])[0], floor):
            open_to = (
                there[_may_climb(mover, models[0], way[-2], way[-1], goals[there])] if floor and way[1:] else there
            )
            if climb <= most + TOLERANCE:
                left = (most - climb) / rate
                flat = paths.costs(field, as_points(starts), goals[open_to], left, any_will_do=any_will_do)
                found[np.ix_(np.array(models), open_to)] = climb + flat * rate
    return found


def can_reach(mover: Mover, goals: Points, floor: int) -> Mask:
    """Which model can afford which goal."""
    return np.isfinite(costs(mover, goals, floor, mover.allowance, any_will_do=True))


class _Party(NamedTuple):
    """Models that go the same way. They cross `field` from `starts` at `rate` an inch, and pay `climb` for the rest."""

    field: Field
    way: list[_Level]
    climb: float
    rate: float
    models: list[int]
    starts: list[Point]


def parties(mover: Mover, goal: Point, floor: int) -> list[_Party]:
    """How the models get to the floor that a goal is on. One with no way down is left out."""
    found: dict[tuple[int, int, float], _Party] = {}
    for model, start in enumerate(mover.unit.centres):
        way = _levels(mover, model, goal, floor)
        place, walk = _way_down(mover, model, way[0]) if way[0].floor and _GROUND in way else (start, 0.0)
        if walk < math.inf:
            level = _GROUND if _GROUND in way else way[0]
            new = _Party(mover.field(model, *level), way, walk + _climbing(mover, way), mover.rate(level.ruin), [], [])
            party = found.setdefault((id(new.field), id(way[0].ruin), walk), new)
            party.models.append(model)
            party.starts.append(place)
    return list(found.values())


def _way_down(mover: Mover, model: int, level: _Level) -> tuple[Point, float]:
    """The nearest place with nothing in the way below it, and what it costs to walk there."""
    start = mover.unit.centres[model]
    here = as_points([start])
    if _may_climb(mover, model, level, _GROUND, here)[0]:
        return start, 0.0
    places = np.concatenate([here, _places_to_climb(mover, model, level, _GROUND, here)])
    walks = paths.costs(mover.field(model, *level), here, places, mover.allowance)[0] * mover.rate(level.ruin)
    walks[0] = math.inf
    return as_pairs(places)[walks.argmin()], float(walks.min())
