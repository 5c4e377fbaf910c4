"""Cheapest routes for a unit's models, on the ground and between the floors of ruins (WP-17)."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arbitro.games.warpath.rules.faults import Path, Waypoint
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.state.terrain import Piece
from arbitro.geometry.bodies import gaps
from arbitro.geometry.places import lattice
from arbitro.geometry.points import Lengths, Mask, Points, as_pairs, as_points, bounds
from arbitro.geometry.routes import paths
from arbitro.geometry.routes.field import Field
from arbitro.geometry.shapes import TOLERANCE, Point

_STAIRS_TRIED = 100


class Level(NamedTuple):
    floor: int
    ruin: Piece | None


_GROUND = Level(0, None)


def levels(mover: Mover, model: int, goal: Point, floor: int) -> list[Level]:
    """The floors that a model moves along to reach a goal. From one ruin to another it goes by the ground."""
    table = mover.scene.table
    first = Level(mover.unit.floor, table.ruin_at(mover.unit.centres[model], mover.unit.floor))
    last = Level(floor, table.ruin_at(goal, floor))
    if first.ruin is last.ruin and first.floor == last.floor:
        return [first]
    return [first, last] if first.ruin is last.ruin or not first.floor or not last.floor else [first, _GROUND, last]


def with_floor(mover: Mover, model: int, path: Path, floor: int | None) -> Path:
    """A path that ends on a floor. Unless it says where it climbs, it comes down at once and goes up at its end."""
    if floor is None or any(len(waypoint) == 3 for waypoint in path):
        return path
    start = mover.unit.centres[model]
    end = (path[-1][0], path[-1][1]) if path else start
    way = levels(mover, model, end, floor)
    down: list[Waypoint] = [(*start, 0)] if way[0].floor and _GROUND in way else []
    return [*down, *path[:-1], (*end, floor)] if floor and len(way) > 1 else [*down, *path]


def route(mover: Mover, model: int, goal: Point, floor: int) -> Path | None:
    """The cheapest path to a place where the model may stand, or None if there is no way."""
    way = levels(mover, model, goal, floor)
    ways = [way, [way[0], _GROUND, way[-1]]] if _GROUND not in way else [way]
    best: tuple[float, Path | None] = math.inf, None
    for each in ways:
        if _climbing(mover, each) < best[0] and (found := _follow(mover, model, each, goal)) and found[0] < best[0]:
            best = found
    return best[1]


def _shaft(one: Level, other: Level) -> Piece:
    ruin = one.ruin or other.ruin
    assert ruin
    return ruin


def _climbing(mover: Mover, way: Sequence[Level]) -> float:
    shafts = [(_shaft(one, other), one.floor, other.floor) for one, other in pairwise(way)]
    return sum(abs(ruin.height(low) - ruin.height(high)) * mover.rate(ruin) for ruin, low, high in shafts)


def _may_climb(mover: Mover, model: int, one: Level, other: Level, places: Points) -> Mask:
    low, high = sorted((one.floor, other.floor))
    in_the_way = [barrier for floor in range(low, high + 1) for barrier in mover.barriers(model, floor)]
    clear = _shaft(one, other).body.holds(places) & mover.on_the_table(places)
    clear[mover.clashes(mover.shape.cores_at(places), in_the_way)[0]] = False
    return np.asarray(clear)


def _follow(mover: Mover, model: int, way: Sequence[Level], goal: Point) -> tuple[float, Path] | None:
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


def _stairs(mover: Mover, model: int, way: Sequence[Level], goal: Point) -> list[Point] | None:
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


def _places_to_climb(mover: Mover, model: int, one: Level, other: Level, preferred: Points) -> Points:
    left, bottom, right, top = bounds(_shaft(one, other).body.outline().corners)
    radius = math.hypot(right - left, top - bottom) / 2
    spread = lattice(complex(left + right, bottom + top) / 2, radius, radius * math.sqrt(3.6 / _STAIRS_TRIED))
    places = np.concatenate([preferred, spread])
    return np.asarray(places[_may_climb(mover, model, one, other, places)])


def _alike(mover: Mover, model: int, one: Level, other: Level) -> bool:
    """Whether nothing is in the way within a ruin, on any floor from one to the other."""
    ruin, (low, high) = _shaft(one, other), sorted((one.floor, other.floor))
    near = [barrier for floor in range(low, high + 1) for barrier in mover.barriers(model, floor)]
    apart = gaps(ruin.body.core, ruin.radius, [barrier.body for barrier in near]) - [barrier.gap for barrier in near]
    return not (apart < mover.shape.radius).any()


def costs(mover: Mover, goals: Points, floor: int, most: float, *, any_will_do: bool = False) -> Lengths:
    """What each model pays to stand at each goal, or infinity. A model comes down first, and goes up at the goal."""
    found = np.full((mover.unit.size, len(goals)), math.inf)
    allowed = mover.may_stop(goals, floor)
    for ruin in mover.scene.ruins_with(floor):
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


class Party(NamedTuple):
    """Models that go the same way. They cross `field` from `starts` at `rate` an inch, and pay `climb` for the rest."""

    field: Field
    way: list[Level]
    climb: float
    rate: float
    models: list[int]
    starts: list[Point]


def parties(mover: Mover, goal: Point, floor: int) -> list[Party]:
    """How the models get to the floor that a goal is on. One with no way down is left out."""
    found: dict[tuple[int, int, float], Party] = {}
    for model, start in enumerate(mover.unit.centres):
        way = levels(mover, model, goal, floor)
        place, walk = _way_down(mover, model, way[0]) if way[0].floor and _GROUND in way else (start, 0.0)
        if walk < math.inf:
            level = _GROUND if _GROUND in way else way[0]
            new = Party(mover.field(model, *level), way, walk + _climbing(mover, way), mover.rate(level.ruin), [], [])
            party = found.setdefault((id(new.field), id(way[0].ruin), walk), new)
            party.models.append(model)
            party.starts.append(place)
    return list(found.values())


def _way_down(mover: Mover, model: int, level: Level) -> tuple[Point, float]:
    """The nearest place with nothing in the way below it, and what it costs to walk there."""
    start = mover.unit.centres[model]
    here = as_points([start])
    if _may_climb(mover, model, level, _GROUND, here)[0]:
        return start, 0.0
    places = np.concatenate([here, _places_to_climb(mover, model, level, _GROUND, here)])
    walks = paths.costs(mover.field(model, *level), here, places, mover.allowance)[0] * mover.rate(level.ruin)
    walks[0] = math.inf
    return as_pairs(places)[walks.argmin()], float(walks.min())
