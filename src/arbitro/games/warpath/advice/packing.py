"""WP-11: as many chargers in contact as can be, with the rest in formation behind them.

Packing bases round a target is a hard problem. This tries the nearest places first, then the tightest, then rows
round the target, and stops as soon as every model that can reach the target is touching it.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from arbitro.core.budget import budget
from arbitro.games.warpath.advice.seating import Seating, best
from arbitro.games.warpath.rules.formation import FROM_LEADER, LINK
from arbitro.geometry.places import spacing
from arbitro.geometry.points import HAIR, Indices, Lengths, Mask
from arbitro.geometry.shapes import Point

# The share of the work still left that goes on keeping the formation of the fullest packings.
_SHARE = 1 / 6
# The rows that are kept at each length, times the unit's size.
_ROW_EFFORT = 400
_ROWS_TRIED = 3
# How much each inch of gap counts against a place, when packing tightly.
_TIGHT = 50
# A unit of more models may not fit round a leader who stands close to the target.
_CROWD = 30
_SPARE_ROOM = (1, 1.1, 1.2, 1.35, 2)


class _Attempt(NamedTuple):
    """Places in contact, besides the first model's, and where the leader is. The fullest sorts first."""

    missing: int
    order: int
    seats: tuple[int, ...]
    leader: int


class Packer:
    """`front` has the places in contact, with the first model at its own. `whole` adds the places behind them."""

    def __init__(self, front: Seating, whole: Seating, dislike: Lengths, middle: complex) -> None:
        self.front, self.whole, self.dislike = front, whole, dislike
        self.first, self.place = int(front.pinned.argmax()), front.taken[0]
        self.able = int(front.can.any(axis=1).sum())
        self.sweep = np.angle((front.places - middle) * (front.places[self.place] - middle).conjugate()) % math.tau
        self._order = count()
        self._work = budget()
        self._stop_insisting = self._work.used + _SHARE * self._work.left

    def ends(self) -> list[Point] | None:
        waiting: list[_Attempt] = []
        for attempt in self._attempts():
            if not attempt.missing and (ends := self._completed(attempt)):
                return ends
            heapq.heappush(waiting, attempt)
        return self._settled_for(waiting)

    def _settled_for(self, waiting: list[_Attempt]) -> list[Point] | None:
        """The fullest attempt that ends in formation, if need be with fewer in contact."""
        seen, least_room = set(), 0.0
        while waiting:
            missing, _, seats, leader = attempt = heapq.heappop(waiting)
            if (leader, seats) in seen or (self.first and self._room[leader] < least_room):
                continue
            seen.add((leader, seats))
            if ends := self._completed(attempt):
                return ends
            kept = len(seats) - 1
            if self._work.used > self._stop_insisting:
                # Give up more at a time, and with a crowd, every place for the leader that is as cramped as this one.
                kept, least_room = len(seats) // 2, min(self._room[leader] + 1, 0.97 * self._room.max())
            if seats:
                heapq.heappush(waiting, _Attempt(missing + len(seats) - kept, next(self._order), seats[:kept], leader))
        return None

    def _attempts(self) -> Iterator[_Attempt]:
        for tight in (0, _TIGHT):
            yield from self._with_leader(self._pack(self.front.copy(), tight), tight)
        for way_round in (self.sweep, -self.sweep % math.tau):
            for row in _fullest_rows(self.front, way_round):
                seats = [self.place, *row.values()]
                yield from self._with_leader(seats)
                if row.get(0) in self._leader_places:
                    yield self._around(row[0], seats)

    @cached_property
    def _leader_places(self) -> Indices:
        return np.flatnonzero(self.whole.can[0] & (self.whole.gaps_from(self.place) <= FROM_LEADER + HAIR))

    @cached_property
    def _room(self) -> Lengths:
        """Roughly how many bases fit in range of each of the leader's places; 0 unless the unit is a crowd."""
        places, mover, room = self.whole.places, self.whole.mover, np.zeros(len(self.whole.places))
        if mover.unit.size > _CROWD:
            squares = np.unique((places / mover.unit.width).round()) * mover.unit.width
            gaps = spacing(mover.shape, places[self._leader_places, None] - squares)
            room[self._leader_places] = (gaps <= FROM_LEADER).sum(axis=1)
        return room

    def _with_leader(self, seats: list[int], tight: float = 0) -> Iterator[_Attempt]:
        """The packing with each of a few good places for the leader, less the seats too far from it."""
        if self.first == 0:
            yield _Attempt(self.able - len(seats), next(self._order), tuple(seats[1:]), self.place)
            return
        whole, options = self.whole, self._leader_places
        gaps = spacing(whole.mover.shape, whole.places[options, None] - whole.places[seats])
        seated, in_contact = np.isin(options, seats[1:]), options < len(self.front.places)
        lost = (gaps > FROM_LEADER + HAIR).sum(axis=1) + (gaps < -HAIR).sum(axis=1) * ~seated
        dislike = lost + 0.3 * np.maximum(gaps.min(axis=1) - LINK, 0) + 0.01 * gaps.max(axis=1)
        kinds = [seated, in_contact & ~seated, ~in_contact, ~in_contact & (gaps.min(axis=1) > LINK)]
        if most := self._room.max():
            kinds += [~in_contact & (self._room[options] >= min(spare * len(whole.can), most)) for spare in _SPARE_ROOM]
        for kind in kinds:
            if (kind := kind & (gaps[:, 0] >= -HAIR)).any():
                yield self._around(int(options[best(kind, dislike)]), seats, tight)

    def _around(self, leader: int, seats: list[int], tight: float = 0) -> _Attempt:
        front = self.front.copy()
        if leader < len(front.places):
            front.pin(0, leader)
        else:
            front.stand_aside(self.whole.places[leader])
        front.take_all(seats[1:])
        taken = self._pack(front, tight)
        rest = tuple(seat for seat in taken[1:] if seat != leader)
        return _Attempt(self.able - len(taken), next(self._order), rest, leader)

    def _pack(self, seating: Seating, tight: float) -> list[int]:
        """Takes places in contact until none is left."""
        while (options := seating.available()).any():
            linked = options & seating.linked()
            seating.take(best(linked if linked.any() else options, self.dislike + tight * seating.gap))
        return seating.taken

    def _completed(self, attempt: _Attempt) -> list[Point] | None:
        seating = self.whole.copy()
        seating.pin(self.first, self.place)
        if self.first:
            seating.pin(0, attempt.leader)
        seating.take_all(attempt.seats)
        dislike = seating.gap + 0.25 * np.abs(seating.places - seating.places[self.place])
        return seating.ends() if seating.form_up(dislike) else None


def _fullest_rows(front: Seating, way_round: Lengths) -> list[dict[int, int]]:
    """Each model's place in the fullest rows that go one way round the target from the first model.

    Who comes next matters when some can only just get there, so each is tried, in the first place that it can reach.
    Of the rows with the same models, the one that has used least of the rim is kept. Of those that have used as much,
    the best leave out the models that can go furthest round.
    """
    along = np.argsort(way_round.round(6), kind="stable")
    places, can = front.places[along], front.can[:, along] & ~front.pinned[:, None]
    beyond_each = can[:, ::-1].cumsum(axis=1)[:, ::-1]
    rows: list[tuple[dict[int, int], Mask]] = [({}, front.open[along])]
    while True:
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
        for place, row, free in sorted(
            longer.values(), key=lambda each: (each[0], beyond_each[list(each[1]), each[0]].sum())
        )[: math.ceil(_ROW_EFFORT / len(can))]:
            beyond = (np.arange(len(places)) > place) & (spacing(front.mover.shape, places - places[place]) >= -HAIR)
            rows.append((row, free & beyond))
