"""Where a whole unit can stand: at a point, at a doorway, in rubble, or in the place of a fallen enemy."""

import math
from collections.abc import Iterator

import numpy as np

from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.seating import Seating, gather, places_round, places_to_close_up, stand
from arbitro.games.warpath.rules.faults import Track
from arbitro.games.warpath.rules.formation import FROM_LEADER, FROM_OPENING, formation_faults
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.bodies import Body, gaps
from arbitro.geometry.places import lattice, spaced_places
from arbitro.geometry.points import Lengths, Points, along, as_pairs, as_points, from_nearest
from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.walls import Walls

_SHORTER_TRIES = 12


def short_of(mover: Mover, track: Track | None, goal: Point, floor: int) -> Iterator[tuple[Point, int]]:
    """Places that the leader can afford, the best first: along its route, or with none, those nearest to the goal."""
    start = mover.unit.centres[0]
    line = as_points([start, *(track.path if track else [goal])])
    places = along(line, np.linspace(min(np.abs(np.diff(line)).sum(), mover.allowance), 0, 101))
    if track is None and mover.allowance:
        places = np.concatenate([places, lattice(complex(*start), mover.allowance, mover.allowance / 12)])
        places = places[np.argsort(np.abs(places - complex(*goal)), kind="stable")]
    for each in dict.fromkeys([floor if mover.unit.climbs else 0, 0, mover.unit.floor]):
        affordable = places[routes.can_reach(mover, places, each)[0]]
        picked = np.unique((np.linspace(0, 1, _SHORTER_TRIES) ** 2 * (len(affordable) - 1)).astype(int))
        yield from ((place, each) for place in (as_pairs(affordable[picked]) if len(affordable) else ()))


def formation_at(mover: Mover, goal: Point, floor: int) -> list[Point] | None:
    """Places for a unit whose leader can reach a goal. It keeps its shape as far as the ground allows."""
    starts, leader = as_points(mover.unit.centres), complex(*goal)
    same_shape = starts + leader - starts[0]
    can = routes.can_reach(mover, same_shape, floor)
    ends = [goal, *as_pairs(same_shape[1:])]
    if can.diagonal()[1:].all() and not any(formation_faults(mover.shape, ends)):
        return ends

    places = places_to_close_up(mover, 0, leader, FROM_LEADER + 2 * mover.shape.girth)
    can = routes.can_reach(mover, places, floor)
    from_shape = from_nearest(places, same_shape)
    for kept, dislike in ((range(1, len(starts)), from_shape), ((), from_shape), ((), np.abs(places - leader))):
        seating = Seating(mover, places, can)
        seating.pin(0, 0)
        seating.take_all(kept)
        if seating.form_up(dislike):
            return [goal, *seating.ends()[1:]]
    return None


def _doorstep(mover: Mover, building: Piece, opening: Body) -> tuple[Points, Lengths]:
    """Places within reach of an opening, with how far each is from it."""
    middle, width = complex(*opening.core.centre), mover.unit.width
    reach = FROM_OPENING + mover.shape.radius + opening.radius
    wall = Walls.round(building.body.barred_to(mover.shape))
    edge = Walls.round([Body(opening.corners, reach)])
    around = places_round(mover, middle, reach + max(abs(complex(*corner) - middle) for corner in opening.corners))
    places = np.concatenate([spaced_places(wall, middle, width, 4), spaced_places(edge, middle, width, 4), around])
    apart = opening.core.distances(mover.shape.cores_at(places))
    return places[apart <= reach + TOLERANCE / 2], apart[apart <= reach + TOLERANCE / 2]


def before_the_door(mover: Mover, building: Piece, opening: Body) -> list[Point] | None:
    if (
        gaps(opening.core, opening.radius, mover.layout.bases(mover.unit)).max()
        > mover.allowance + FROM_OPENING + TOLERANCE
    ):
        return None
    places, apart = _doorstep(mover, building, opening)
    can = routes.can_reach(mover, places, 0)
    return gather(mover, places, can, apart) or gather(mover, places, can, -apart)


def out_of_the_door(mover: Mover, building: Piece, opening: Body, towards: Point | None) -> list[Point] | None:
    places, apart = _doorstep(mover, building, opening)
    dislike = np.abs(places - complex(*towards)) if towards else apart
    return stand(mover, places, dislike) or stand(mover, places, -apart)


def in_the_rubble(mover: Mover, rubble: Piece, occupants: list[Unit]) -> list[Point] | None:
    """Survivors stand within the rubble if they fit, and otherwise as near to it as they can."""
    inner = rubble.body.core.inner_point
    corners = as_points(rubble.corners)
    radius = float(np.abs(corners - complex(*inner)).max()) + rubble.radius + FROM_LEADER / 2 + 2 * mover.shape.girth
    places = places_round(mover, complex(*inner), radius + math.sqrt(sum(unit.size for unit in occupants)) / 2)
    outside = np.maximum(rubble.body.core.distances(mover.shape.cores_at(places)) - rubble.radius, 0)
    # Units that share the rubble start from its edge, to leave room for one another.
    anchor = complex(*inner) if len(occupants) == 1 else corners[0] + rubble.radius
    return stand(mover, places, 1000 * (outside > 0) + 100 * outside + np.abs(places - anchor))


def in_place_of(mover: Mover, fallen: Unit) -> list[Point] | None:
    held = as_points(fallen.centres)
    places = np.concatenate([held, places_round(mover, held[0], FROM_LEADER + 2 * mover.shape.girth)])
    if ruin := mover.battlefield.ruin_at(fallen.centres[0], fallen.floor):
        places = places[ruin.body.holds(places)]
    return stand(mover, places, from_nearest(places, held), fallen.floor)
