"""WP-11: where the chargers end, with as many in contact as can be.

Packing bases round a target is a hard problem. This tries many orders of packing, and stops as soon as every model
that can reach the target is touching it.
"""

import heapq
import math
import random
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from arbitro.games.warpath import routing
from arbitro.games.warpath.bars import Bar
from arbitro.games.warpath.formation import FROM_LEADER, LINK, spacing
from arbitro.games.warpath.mover import Mover
from arbitro.games.warpath.placing import Seating, best, places_round
from arbitro.games.warpath.scene import Target
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import HAIR, Lengths, Mask, Points, as_points, direction, from_nearest
from arbitro.geometry.rims import nearest_places, spaced_places
from arbitro.geometry.shapes import TOLERANCE, Point
from arbitro.geometry.walls import Walls

_PLACES_PER_BASE = 24
_PACKINGS = 80
_PATIENCE = 60
# The rows that are kept at each length, times the unit's size.
_ROW_EFFORT = 400
_ROWS_TRIED = 3


class Approach:
    """A charging unit and the rim of its target, on the floor where the chargers will end."""

    def __init__(self, mover: Mover, target: Target, floor: int) -> None:
        self.mover, self.target, self.floor = mover, target, floor
        self.starts = as_points(mover.unit.centres)
        self._bars = [Bar("WP-8", "", target.thing, body, 2 * TOLERANCE) for body in target.bodies]
        self._rim = Walls.round(mover.barred([bar._replace(gap=0) for bar in self._bars]), mover.scene.work)

    def touching(self, centres: Points) -> Mask:
        """Which bases touch the target, or stand under or over it."""
        found = np.zeros(len(centres), bool)
        found[self.mover.clashes(self.mover.cores(centres), self._bars)[0]] = True
        return found

    def nearest(self, most: float) -> tuple[Points, Lengths]:
        """The places where a shortest route to the target could end, and what each model pays to get to each."""
        places, stops = [self.starts], self.mover.no_stopping(self.floor)
        for party in routing.parties(self.mover, self.mover.unit.centres[0], self.floor):
            starts, arcs = as_points(party.starts), party.field.pivots
            arcs = arcs.take(from_nearest(arcs.centre, starts) - arcs.radius <= most)
            pivots = Pivots.join(Pivots.points(starts), arcs)
            places.append(nearest_places(self._rim, pivots, party.field.limits + stops + self._rim))
        found = self._in_contact(np.concatenate(places), most)
        return found, routing.costs(self.mover, found, self.floor, most)

    def _in_contact(self, places: Points, most: float) -> Points:
        places = places[np.sort(np.unique(places.round(8), return_index=True)[1])]
        self.mover.scene.work.spend(50 * len(places) * len(self.starts))
        places = places[from_nearest(places, self.starts) <= most + TOLERANCE]
        return np.asarray(places[self.touching(places)])

    def ends(self, first: int, place: complex, nearest: Points) -> tuple[list[Point], int] | None:
        """Where each model ends once the `first` is at its place, and how many could reach the target on their own."""
        mover = self.mover
        if len(self.starts) == 1 and self.target.floor == self.floor:
            return [(place.real, place.imag)], 1
        seats = [np.array([place]), nearest, spaced_places(self._rim, place, mover.unit.width, _PLACES_PER_BASE)]
        centres = as_points(body.core.centroid.coords[0] for body in self.target.bodies)
        if self.target.floor != self.floor:
            seats += [centres, places_round(mover, centres.mean(), float(np.abs(centres - centres.mean()).max()) + 2)]
        contact = self._in_contact(np.concatenate(seats), mover.allowance)
        costs = routing.costs(mover, contact, self.floor, mover.allowance)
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
            if ends := _Packer(front, self._behind(front, first, radius), dislike, centres.mean()).ends():
                return ends, int(front.can.any(axis=1).sum())
        return None

    def _behind(self, front: Seating, first: int, radius: float) -> Seating:
        """An empty seating with the front's places and then those where the others could close up."""
        mover, place = self.mover, front.places[front.taken[0]]
        heading = direction(place - self.starts)
        flat_out = self.starts + heading * np.minimum(np.abs(place - self.starts), mover.allowance)
        around = places_round(mover, place, radius, heading[first])
        places = np.concatenate([self.starts + place - self.starts[first], self.starts, flat_out, around])
        can = np.isfinite(routing.costs(mover, places, self.floor, mover.allowance, any_will_do=True))
        useful = can.any(axis=0)
        return Seating(mover, np.concatenate([front.places, places[useful]]), np.hstack([front.can, can[:, useful]]))


class _Attempt(NamedTuple):
    """Places in contact, besides the first model's, and where the leader is. The fullest sorts first."""

    missing: int
    order: int
    seats: tuple[int, ...]
    leader: int


class _Packer:
    def __init__(self, front: Seating, whole: Seating, dislike: Lengths, middle: complex) -> None:
        self.front, self.whole, self.dislike = front, whole, dislike
        self.first, self.place = int(front.pinned.argmax()), front.taken[0]
        self.able = int(front.can.any(axis=1).sum())
        self.sweep = np.angle((front.places - middle) * (front.places[self.place] - middle).conjugate()) % math.tau
        self._order = count()

    def ends(self) -> list[Point] | None:
        waiting: list[_Attempt] = []
        seen: set[object] = set()
        for attempt in self._attempts():
            if not attempt.missing and (ends := self._completed(attempt)):
                return ends
            heapq.heappush(waiting, attempt)
        for tried in count():
            if not waiting:
                break
            attempt = heapq.heappop(waiting)
            if ends := self._completed(attempt):
                return ends
            # Keeping the formation may take a model out of contact. After many failures, give up more at a time.
            kept = len(attempt.seats) - 1 if tried < _PATIENCE else 0
            if attempt.seats and (kept, attempt.leader, *attempt.seats[:kept]) not in seen:
                seen.add((kept, attempt.leader, *attempt.seats[:kept]))
                missing = attempt.missing + len(attempt.seats) - kept
                heapq.heappush(waiting, _Attempt(missing, next(self._order), attempt.seats[:kept], attempt.leader))
        return None

    def _attempts(self) -> Iterator[_Attempt]:
        seen = set()
        for order in self._orders():
            seats = _pack(self.front.copy(), order)
            if frozenset(seats) not in seen:
                seen.add(frozenset(seats))
                yield from self._with_leader(seats, order)
        order = next(self._orders())
        for way_round in (self.sweep, -self.sweep % math.tau):
            for row in _fullest_rows(self.front, way_round):
                seats = [self.place, *row.values()]
                yield from self._with_leader(seats, order)
                if 0 in row and self.whole.gaps_from(self.place)[row[0]] <= FROM_LEADER + HAIR:
                    yield self._around(row[0], seats, order)

    def _orders(self) -> Iterator[Callable[[Seating], Lengths]]:
        """Ways to pick the next place in contact: the most natural first, then the tightest, then mixtures."""
        places, can, sweep = self.front.places, self.front.can, self.sweep
        from_first = np.abs(places - places[self.place])
        reach = can.sum(axis=1)

        def scarcity(seating: Seating) -> Lengths:
            """The places open to the model with the fewest come first."""
            left = (can & seating.open).sum(axis=1) * (seating.place_of < 0)
            return np.where(can[np.where(left > 0, reach, len(places) + 1).argmin()], 0.0, 1.0)

        yield lambda seating: self.dislike
        for bias in (from_first, self.dislike, sweep, -sweep):
            yield _mixture(scarcity, 0, 1, 0.02 * bias)
            yield _mixture(scarcity, 100, 1, 0.02 * bias)
        dice = random.Random(0)
        for _ in range(_PACKINGS):
            anchor = places[np.argsort(sweep.round(6), kind="stable")[dice.randrange(len(places))]]
            bias = dice.choice([np.abs(places - anchor), self.dislike + dice.random() * np.abs(places - anchor)])
            yield _mixture(scarcity, dice.choice([0, 100]), dice.choice([0, 1, 5, 30]), bias)

    def _with_leader(self, seats: list[int], order: Callable[[Seating], Lengths]) -> Iterator[_Attempt]:
        """The packing with each of a few good places for the leader, less the seats too far from it."""
        if self.first == 0:
            yield _Attempt(self.able - len(seats), next(self._order), tuple(seats[1:]), self.place)
            return
        whole = self.whole
        options = np.flatnonzero(whole.can[0] & (whole.gaps_from(self.place) <= FROM_LEADER + HAIR))
        whole.mover.scene.work.spend(30 * len(options) * len(seats))
        gaps = spacing(whole.mover.shape, whole.places[options, None] - whole.places[seats])
        seated, in_contact = np.isin(options, seats[1:]), options < len(self.front.places)
        lost = (gaps > FROM_LEADER + HAIR).sum(axis=1) + (gaps < -HAIR).sum(axis=1) * ~seated
        dislike = lost + 0.3 * np.maximum(gaps.min(axis=1) - LINK, 0) + 0.01 * gaps.max(axis=1)
        for kind in (seated, in_contact & ~seated, ~in_contact, ~in_contact & (gaps.min(axis=1) > LINK)):
            if (kind := kind & (gaps[:, 0] >= -HAIR)).any():
                yield self._around(int(options[best(kind, dislike)]), seats, order)

    def _around(self, leader: int, seats: list[int], order: Callable[[Seating], Lengths]) -> _Attempt:
        front = self.front.copy()
        if leader < len(front.places):
            front.pin(0, leader)
        else:
            front.stand_aside(self.whole.places[leader])
        front.take_all(seats[1:])
        taken = _pack(front, order)
        rest = tuple(seat for seat in taken[1:] if seat != leader)
        return _Attempt(self.able - len(taken), next(self._order), rest, leader)

    def _completed(self, attempt: _Attempt) -> list[Point] | None:
        seating = self.whole.copy()
        seating.pin(self.first, self.place)
        if self.first:
            seating.pin(0, attempt.leader)
        seating.take_all(attempt.seats)
        dislike = seating.gap + 0.25 * np.abs(seating.places - seating.places[self.place])
        return seating.ends() if seating.form_up(dislike) else None


def _mixture(
    scarcity: Callable[[Seating], Lengths], scarce: float, tight: float, bias: Lengths
) -> Callable[[Seating], Lengths]:
    return lambda seating: bias + tight * seating.gap + (scarce * scarcity(seating) if scarce else 0)


def _pack(seating: Seating, order: Callable[[Seating], Lengths]) -> list[int]:
    while (options := seating.available()).any():
        linked = options & seating.linked()
        seating.take(best(linked if linked.any() else options, order(seating)))
    return seating.taken


def _fullest_rows(front: Seating, way_round: Lengths) -> list[dict[int, int]]:
    """Each model's place in the fullest rows that go one way round the target from the first model.

    Who comes next matters when some can only just get there, so each is tried, in the first place that it can reach.
    Of the rows with the same models, the one that has used least of the rim is kept.
    """
    along = np.argsort(way_round.round(6), kind="stable")
    places, can = front.places[along], front.can[:, along] & ~front.pinned[:, None]
    rows: list[tuple[dict[int, int], Mask]] = [({}, front.open[along])]
    while True:
        front.mover.scene.work.spend(len(rows) * (50_000 + can.size + 30 * len(places)))
        longer: dict[frozenset[int], tuple[int, dict[int, int], Mask]] = {}
        for row, free in rows:
            options = can & free
            for model in np.flatnonzero(options.any(axis=1)).tolist():
                place, models = int(options[model].argmax()), frozenset([*row, model])
                if model not in row and (models not in longer or place < longer[models][0]):
                    longer[models] = place, row | {model: place}, free
        if not longer:
            return [{model: int(along[place]) for model, place in row.items()} for row, _ in rows[:_ROWS_TRIED]]
        rows = []
        for place, row, free in sorted(longer.values(), key=lambda each: each[0])[: math.ceil(_ROW_EFFORT / len(can))]:
            beyond = (np.arange(len(places)) > place) & (spacing(front.mover.shape, places - places[place]) >= -HAIR)
            rows.append((row, free & beyond))
