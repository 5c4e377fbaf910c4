"""A whole unit to a point: the leader goes there, and a place in formation is found for each of the rest."""

from collections.abc import Iterator

import numpy as np

from arbitro.core.language import Text
from arbitro.games.warpath.actions import moves
from arbitro.games.warpath.actions.orders import Plan
from arbitro.games.warpath.advice import routes as routing
from arbitro.games.warpath.advice.seating import Seating, places_round
from arbitro.games.warpath.barriers import Order
from arbitro.games.warpath.rules.faults import Fault, Outcome, Track
from arbitro.games.warpath.rules.formation import FROM_LEADER, formation_faults
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.paths import too_far
from arbitro.geometry.places import lattice
from arbitro.geometry.points import along, as_pairs, as_points, direction, from_nearest
from arbitro.geometry.shapes import Point, spot

_SHORTER_TRIES = 12


def plan(scene: Scene, asked: Plan) -> Outcome:
    unit = scene.table.unit(asked.unit)
    if unit.inside:
        return moves.stuck_inside(unit)
    mover = Mover(scene, unit, Order(asked.order), asked.facing)
    outcome, floor = moves.begin(mover), moves.floor_at(mover, asked.to, asked.floor)
    track, faults = moves.cheapest_track(mover, 0, asked.to, floor)
    faults += too_far(mover, track) if track else []
    ends = None if faults else _formation_at(mover, asked.to, floor)
    if ends is None and asked.closest:
        for goal, level in _short_of(mover, track, asked.to, floor):
            if ends := _formation_at(mover, goal, level):
                floor = level
                outcome.say(mover.order.rule, Text("warpath.stops_short", goal=spot(asked.to), place=spot(goal)))
                break
    if ends is None:
        outcome.tracks = [track] if track else []
        outcome.faults = faults or [Fault("WP-4", Text("warpath.no_formation", place=spot(asked.to)), 0, asked.to)]
        return outcome
    moves.send(outcome, mover, ends, floor)
    return outcome


def _short_of(mover: Mover, track: Track | None, goal: Point, floor: int) -> Iterator[tuple[Point, int]]:
    """Places that the leader can afford, the best first: along its route, or with none, those nearest to the goal."""
    start = mover.unit.centres[0]
    line = as_points([start, *(track.path if track else [goal])])
    places = along(line, np.linspace(min(np.abs(np.diff(line)).sum(), mover.allowance), 0, 101))
    if track is None and mover.allowance:
        places = np.concatenate([places, lattice(complex(*start), mover.allowance, mover.allowance / 12)])
        places = places[np.argsort(np.abs(places - complex(*goal)), kind="stable")]
    for each in dict.fromkeys([floor if mover.unit.climbs else 0, 0, mover.unit.floor]):
        affordable = places[np.isfinite(routing.costs(mover, places, each, mover.allowance, any_will_do=True)[0])]
        picked = np.unique((np.linspace(0, 1, _SHORTER_TRIES) ** 2 * (len(affordable) - 1)).astype(int))
        yield from ((place, each) for place in (as_pairs(affordable[picked]) if len(affordable) else ()))


def _formation_at(mover: Mover, goal: Point, floor: int) -> list[Point] | None:
    """Places for a unit whose leader can reach a goal. It keeps its shape as far as the ground allows."""
    starts, leader = as_points(mover.unit.centres), complex(*goal)
    same_shape = starts + leader - starts[0]
    can = np.isfinite(routing.costs(mover, same_shape, floor, mover.allowance, any_will_do=True))
    ends = [goal, *as_pairs(same_shape[1:])]
    if can.diagonal()[1:].all() and not any(formation_faults(mover.shape, ends)):
        return ends

    heading = direction(leader - starts)
    flat_out = starts + heading * np.minimum(np.abs(leader - starts), mover.allowance)
    around = places_round(mover, leader, FROM_LEADER + 2 * mover.shape.girth, heading[0])
    places = np.concatenate([same_shape, starts, flat_out, around])
    can = np.isfinite(routing.costs(mover, places, floor, mover.allowance, any_will_do=True))
    from_shape = from_nearest(places, same_shape)
    for kept, dislike in ((range(1, len(starts)), from_shape), ((), from_shape), ((), np.abs(places - leader))):
        seating = Seating(mover, places, can)
        seating.pin(0, 0)
        seating.take_all(kept)
        if seating.form_up(dislike):
            return [goal, *seating.ends()[1:]]
    return None
