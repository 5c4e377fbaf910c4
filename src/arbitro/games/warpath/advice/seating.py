"""Finds each model of a unit a place, among many that it could reach, so that the unit stands in formation."""

import copy
from collections.abc import Sequence

import numpy as np

from arbitro.games.warpath.rules.formation import FROM_LEADER, LINK, chained
from arbitro.games.warpath.rules.mover import Mover
from arbitro.geometry.graphs import Claims, cheapest_pairing
from arbitro.geometry.places import lattice, spacing
from arbitro.geometry.points import HAIR, Lengths, Mask, Points, as_pairs, as_points, direction
from arbitro.geometry.shapes import Point

_MOST_PLACES = 4000
_LEADERS_TRIED = 12


def places_round(mover: Mover, centre: complex, radius: float, heading: complex = 1) -> Points:
    """Enough places round a centre for bases to pack closely."""
    pitch = mover.unit.width / 4
    while 3.63 * (radius / pitch) ** 2 > _MOST_PLACES:
        pitch *= 2 if pitch < mover.unit.width else 1.2
    return lattice(centre, radius, pitch, heading)


def places_to_close_up(mover: Mover, model: int, place: complex, radius: float) -> Points:
    """Where the rest could go when one model goes to a place: in the same shape, nowhere, flat out, or round it."""
    starts = as_points(mover.unit.centres)
    heading = direction(place - starts)
    flat_out = starts + heading * np.minimum(np.abs(place - starts), mover.allowance)
    around = places_round(mover, place, radius, heading[model])
    return np.concatenate([starts + place - starts[model], starts, flat_out, around])


class Seating(Claims):
    """A unit's models as they take `places` one by one, with no base on another."""

    def __init__(self, mover: Mover, places: Points, can: Mask) -> None:
        super().__init__(can)
        self.mover, self.places = mover, places
        self.taken: list[int] = []
        self.open = np.ones(len(places), bool)
        # From each place to the nearest that is taken.
        self.gap = np.full(len(places), np.inf)

    def copy(self) -> "Seating":
        twin = copy.copy(self)
        twin.taken, twin.place_of, twin.pinned = self.taken.copy(), self.place_of.copy(), self.pinned.copy()
        return twin

    def available(self) -> Mask:
        return self.open & self.claimable()

    def linked(self) -> Mask:
        return self.gap <= LINK + HAIR

    def gaps_from(self, place: int) -> Lengths:
        return spacing(self.mover.shape, self.places - self.places[place])

    def take(self, place: int) -> None:
        """Takes an available place."""
        self.claim(place)
        self._mark(place)

    def pin(self, model: int, place: int) -> None:
        """Gives an open place to a model without one, for good. The leader's rules out every place too far from it."""
        self.place_of[model], self.pinned[model] = place, True
        self._mark(place)
        if model == 0:
            self.open = self.open & (self.gaps_from(place) <= FROM_LEADER + HAIR)

    def stand_aside(self, leader: complex) -> None:
        """Puts the leader somewhere that is none of these places."""
        gaps = spacing(self.mover.shape, self.places - leader)
        self.place_of[0], self.pinned[0] = 0, True
        self.open = self.open & (gaps >= -HAIR) & (gaps <= FROM_LEADER + HAIR)

    def _mark(self, place: int) -> None:
        self.taken.append(place)
        self.gap = np.minimum(self.gap, self.gaps_from(place))
        self.open = self.open & (self.gap >= -HAIR)

    def take_all(self, places: Sequence[int]) -> None:
        """Takes those of some places that are available."""
        for place in places:
            if self.open[place] and self.can_claim(place):
                self.take(place)

    def form_up(self, dislike: Lengths) -> bool:
        """Once the leader is pinned, seats all the rest in one chain, where `dislike` is least. False if it cannot."""
        joined = np.ones(1, bool)
        while True:
            taken = self.places[self.taken]
            known = np.concatenate([joined, np.zeros(len(taken) - len(joined), bool)])
            joined = chained(spacing(self.mover.shape, taken[:, None] - taken), known)
            if len(taken) == len(self.can):
                return bool(joined.all())
            if not joined.all():
                gaps = spacing(self.mover.shape, taken[:, None] - self.places)
                # Bridge the break.
                options = self.available() & (gaps[joined].min(axis=0) <= LINK + HAIR)
                order = np.maximum(gaps[~joined].min(axis=0), LINK) + 1e-3 * dislike
            elif (straggler := self._straggler()) is not None:
                options, order = self.can[straggler] & self.open, self.gap
            else:
                options, order = self.available() & self.linked(), dislike
            if not options.any():
                return False
            self.take(best(options, order))

    def _straggler(self) -> int | None:
        """A model that cannot get near enough to the others, who must therefore stretch back to it."""
        useful = self.open & self.linked()
        useful[self.place_of[(self.place_of >= 0) & ~self.pinned]] = True
        stragglers = np.flatnonzero((self.place_of < 0) & ~(self.can & useful).any(axis=1)).tolist()
        return max(stragglers, key=lambda model: self.gap[self.can[model]].min(initial=np.inf), default=None)

    def ends(self) -> list[Point]:
        """Who goes where, with the least travel, so that paths do not cross for nothing."""
        starts, places = as_points(self.mover.unit.centres), self.places[self.place_of]
        if not len(starts):
            return as_pairs(places)
        allowed = np.where(self.pinned[:, None], np.eye(len(starts), dtype=bool), self.can[:, self.place_of])
        travel = np.round(100 * np.abs(starts[:, None] - places) ** 2).astype(int)
        return as_pairs(places[cheapest_pairing(travel, allowed)])


def best(options: Mask, dislike: Lengths) -> int:
    """The least disliked option. Near ties go to the first, so that turning the table changes nothing."""
    return int(np.where(options, dislike.round(6), np.inf).argmin())


def gather(mover: Mover, places: Points, can: Mask, dislike: Lengths) -> list[Point] | None:
    """A formation anywhere among some places, as well liked as can be found."""
    # No two centres fit in one of these squares.
    if len(np.unique((places[can.any(axis=0)] / (0.7 * mover.unit.width)).round())) < len(can):
        return None
    untried = can[0].copy()
    for _ in range(_LEADERS_TRIED):
        if not untried.any():
            break
        seating = Seating(mover, places, can)
        seating.pin(0, best(untried, dislike))
        untried &= seating.gap > -mover.unit.width / 3
        # Packing shoulder to shoulder leaves room for more, if need be.
        for order in (dislike, np.abs(places - places[seating.taken[0]])):
            if (attempt := seating.copy()).form_up(order):
                return attempt.ends()
    return None


def stand(mover: Mover, places: Points, dislike: Lengths, floor: int = 0) -> list[Point] | None:
    """A formation for a unit that is put on the table without moving there."""
    free = mover.may_stop(places, floor)
    return gather(mover, places[free], np.ones((mover.unit.size, free.sum()), bool), dislike[free])
