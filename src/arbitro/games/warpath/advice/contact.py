"""A charging unit and its target: where the two can touch (WP-9), and where every charger ends (WP-11)."""

import math
from collections.abc import Iterable

import numpy as np

from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.packing import Packer
from arbitro.games.warpath.advice.seating import Seating, best, places_round, places_to_close_up
from arbitro.games.warpath.rules.formation import FROM_LEADER, LINK
from arbitro.games.warpath.rules.layout import Targeted
from arbitro.games.warpath.rules.mover import Barrier, Mover
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.places import nearest_places, spaced_places
from arbitro.geometry.points import Lengths, Mask, Points, Rays, as_points, from_nearest
from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.walls import Walls

# Places along the rim for each base's width: as fine as the unit's size allows, within these bounds.
_FEWEST_PLACES, _MOST_PLACES = 24, 96
_PLACES_TIMES_MODELS = 1000


class Approach:
    """A charging unit and the rim of its target, on the floor where the chargers will end."""

    def __init__(self, mover: Mover, target: Targeted, floor: int) -> None:
        self.mover, self.target, self.floor = mover, target, floor
        self.starts = as_points(mover.unit.centres)
        self._barriers = [Barrier("WP-8", "", target.thing, body, 2 * TOLERANCE) for body in target.bodies]
        self._rim = Walls.round(mover.barred([barrier._replace(gap=0) for barrier in self._barriers]))

    def touching(self, centres: Points) -> Mask:
        """Which bases touch the target, or stand under or over it."""
        return self.mover.meets(centres, self._barriers)

    def nearest(self, most: float) -> tuple[Points, Lengths]:
        """The places where a shortest route to the target could end, and what each model pays to get to each."""
        places, stops = [self.starts], self.mover.no_stopping(self.floor)
        for party in routes.parties(self.mover, self.mover.unit.centres[0], self.floor):
            starts, arcs = as_points(party.starts), party.field.pivots
            arcs = arcs.take(from_nearest(arcs.centre, starts) - arcs.radius <= most)
            pivots = Pivots.join(Pivots.points(starts), arcs)
            places.append(nearest_places(self._rim, pivots, party.field.limits + stops + self._rim))
        found = self._in_contact(np.concatenate(places), most)
        return found, routes.costs(self.mover, found, self.floor, most)

    def count_touching(self, ends: Iterable[Point]) -> int:
        return int(self.touching(as_points(ends)).sum())

    def _in_contact(self, places: Points, most: float) -> Points:
        places = places[np.sort(np.unique(places.round(8), return_index=True)[1])]
        # Most of the rim of a close-packed unit is buried in it.
        places = places[~self._rim.block(Rays.at(places))] if self.target.floor == self.floor else places
        places = places[from_nearest(places, self.starts) <= most + TOLERANCE]
        return np.asarray(places[self.touching(places)])

    def ends(self, first: int, place: complex, nearest: Points) -> list[Point] | None:
        """Where each model ends once the `first` is at its place."""
        mover = self.mover
        if len(self.starts) == 1 and self.target.floor == self.floor:
            return [(place.real, place.imag)]
        fineness = min(max(_PLACES_TIMES_MODELS // len(self.starts), _FEWEST_PLACES), _MOST_PLACES)
        seats = [np.array([place]), nearest, spaced_places(self._rim, place, mover.unit.width, fineness)]
        centres = as_points(body.core.centre for body in self.target.bodies)
        if self.target.floor != self.floor:
            seats += [centres, places_round(mover, centres.mean(), float(np.abs(centres - centres.mean()).max()) + 2)]
        contact = self._in_contact(np.concatenate(seats), mover.allowance)
        costs = routes.costs(mover, contact, self.floor, mover.allowance)
        useful = np.isfinite(costs).any(axis=0)
        contact, costs = contact[useful], costs[:, useful]
        dislike = costs.min(axis=0)
        at = int(np.abs(contact - place).argmin())
        if self.target.floor != self.floor:
            dislike = from_nearest(contact, centres)
            at = best(np.isfinite(costs[first]), dislike + 1e-3 * np.minimum(costs[first], mover.allowance))

        front = Seating(mover, contact, np.isfinite(costs))
        front.pin(first, at)
        close = 2 * mover.shape.girth * (1 + math.sqrt(len(self.starts))) + LINK
        for radius in (min(close, 2 * FROM_LEADER), 2 * FROM_LEADER + 4 * mover.shape.girth):
            if ends := Packer(front, self._behind(front, first, radius), dislike, centres.mean()).ends():
                return ends
        return None

    def _behind(self, front: Seating, first: int, radius: float) -> Seating:
        """An empty seating with the front's places and then those where the others could close up."""
        mover, place = self.mover, front.places[front.taken[0]]
        places = places_to_close_up(mover, first, place, radius)
        can = routes.can_reach(mover, places, self.floor)
        useful = can.any(axis=0)
        return Seating(mover, np.concatenate([front.places, places[useful]]), np.hstack([front.can, can[:, useful]]))
