"""A unit under an order: what its models must keep off. The checker and every search read these same lists."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from arbitro.games.warpath.rules.layout import DIFFICULT_RATE, OPEN_GROUND, Layout, Targeted
from arbitro.games.warpath.rules.pace import Gait
from arbitro.games.warpath.state.battle import Given
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.bodies import SKIN, Body, clashes, cores_of, gaps
from arbitro.geometry.points import HAIR, Indices, Mask, Points
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.field import Field
from arbitro.geometry.routes.rough import Rough
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.walls import Walls

# WP-7
_KEEP_AWAY = 1.0
# A charger passes this far from an enemy that it may not touch.
_NOT_TOUCHING = 0.001

# The barriers that a model starts too close to, each with the gap that it starts at, or None if it is on top.
_Easing = tuple[tuple[int, float | None], ...]


class Barrier(NamedTuple):
    """No base comes within `gap` of `body`, which is all or part of `thing`. `why` names the message that says so.

    If it `yields`, a model that starts closer need only get no closer.
    """

    rule: str
    why: str
    thing: Unit | Piece
    body: Body
    gap: float = 0.0
    yields: bool = False


class Mover:
    """Armour with a rectangular base turns to `facing` before it moves. A charger has a `target`."""

    def __init__(
        self,
        layout: Layout,
        unit: Unit,
        order: Given,
        facing: float | None = None,
        target: Targeted | None = None,
        *,
        jump: bool = False,
    ) -> None:
        self.layout, self.battlefield, self.order, self.target = layout, layout.battlefield, order, target
        self.unit = unit if facing is None else unit.changed(facing=facing)
        self.gait = Gait(unit, order, jump)
        self.rule, self.allowance, self.flies = self.gait.rule, self.gait.allowance, self.gait.flies
        self.crosses_obstacles = order == "charge" and layout.battle.readings.charge_obstacles == "cross"
        self.shape = self.unit.shape
        self.box = self.battlefield.box_for(self.shape)
        self._started = layout.bases(unit)
        # A search asks these thousands of times.
        self._in_the_way = cache(lambda floor: [] if self.flies else list(self._on_the_way(floor)))
        self.stopping_barriers = cache(lambda floor: list(self._at_the_end(floor)))
        self.midsts, self._easing, self._field = cache(self._midsts), cache(self._too_close), cache(self._new_field)

    def _on_the_way(self, floor: int) -> Iterator[Barrier]:
        for piece in self.battlefield.terrain:
            if piece.is_solid:
                yield Barrier("WP-13" if piece.kind == "impassable" else "WP-18", "solid", piece, piece.body)
            # An occupied building is an enemy vehicle.
            if piece.openings and any(are_enemies(self.unit, other) for other in self.battlefield.occupants(piece)):
                yield from self._keep_away(piece, [piece.body])
        if self.order in ("double", "charge") and not (self.crosses_obstacles or self.flies or floor):
            yield from self.obstacles()
        for other in self.layout.others(self.unit, floor):
            enemy = are_enemies(self.unit, other)
            if enemy or "armour" in (self.unit.kind, other.kind):
                yield from (Barrier("WP-6", "blocked", other, base) for base in self.layout.bases(other))
            if enemy:
                yield from self._keep_away(other, self.layout.bases(other))

    def obstacles(self) -> list[Barrier]:
        pieces = [piece for piece in self.battlefield.terrain if piece.kind == "obstacle"]
        return [Barrier("WP-14", "obstacle", piece, piece.body, yields=True) for piece in pieces]

    def _keep_away(self, enemy: Unit | Piece, bodies: list[Body]) -> Iterator[Barrier]:
        if self.target is None or self.target.name != enemy.name:
            why, gap = ("touches", _NOT_TOUCHING) if self.order == "charge" else ("too_close", _KEEP_AWAY)
            yield from (Barrier("WP-7", why, enemy, body, gap, yields=True) for body in bodies)

    def _at_the_end(self, floor: int) -> Iterator[Barrier]:
        """What a model may pass through but not stop on."""
        if self.flies:
            yield from self._on_the_way(floor)
        for piece in self.battlefield.terrain:
            if piece.kind == "decorative" and not floor:
                yield Barrier("WP-15", "decorative", piece, piece.body)
        for other in self.layout.others(self.unit, floor):
            yield from (Barrier("WP-5", "on_a_base", other, base) for base in self.layout.bases(other))
            if self.gait.jump and not (self.target and self.target.name == other.name):
                yield from (
                    Barrier("WP-22", "lands_close", other, base, _KEEP_AWAY) for base in self.layout.bases(other)
                )

    def _midsts(self, floor: int) -> list[tuple[Unit, Region]]:
        """WP-5: the inside of each other unit, where no centre may stop."""
        others = [other for other in self.layout.others(self.unit, floor) if other.size > 2]
        return [(other, midst) for other in others if (midst := self.layout.midst(other))]

    def barriers(self, model: int, floor: int) -> list[Barrier]:
        """What is in a model's way on a floor."""
        return self._eased(floor, self._easing(model, floor))

    def _eased(self, floor: int, easing: _Easing) -> list[Barrier]:
        found, eased = self._in_the_way(floor), dict(easing)
        if not eased:
            return found
        needed = [eased.get(at, barrier.gap) for at, barrier in enumerate(found)]
        return [barrier._replace(gap=gap) for barrier, gap in zip(found, needed, strict=True) if gap is not None]

    def _too_close(self, model: int, floor: int) -> _Easing:
        if floor != self.unit.floor or not self._started:
            return ()
        base = self._started[model]
        soft = [(at, barrier) for at, barrier in enumerate(self._in_the_way(floor)) if barrier.yields]
        apart = gaps(base.core, base.radius, [barrier.body for _, barrier in soft]).tolist()
        return tuple(
            (at, gap if gap + base.radius + barrier.body.radius > SKIN else None)
            for (at, barrier), gap in zip(soft, apart, strict=True)
            if gap < barrier.gap - HAIR
        )

    def ground(self, ruin: Piece | None) -> Rough:
        """What slows it on the ground, or on an upper floor of a ruin, where `rate` is the same everywhere."""
        return OPEN_GROUND if ruin or self.order == "charge" or self.flies else self.layout.difficult

    def rate(self, ruin: Piece | None) -> float:
        """What an inch up, down or along an upper floor costs."""
        return DIFFICULT_RATE if ruin and ruin.difficult and self.order != "charge" and not self.flies else 1.0

    def field(self, model: int, floor: int, ruin: Piece | None = None) -> Field:
        """Models that find the same things in their way share a field."""
        return self._field(floor, ruin, self._easing(model, floor))

    def _new_field(self, floor: int, ruin: Piece | None, easing: _Easing) -> Field:
        widest: dict[int, Barrier] = {}
        for barrier in self._eased(floor, easing):
            if barrier.gap >= widest.get(id(barrier.body), barrier).gap:
                widest[id(barrier.body)] = barrier
        barred = self.barred(list(widest.values()))
        if ruin:
            edge = ruin.body.core.grown(ruin.radius + SKIN, 32, sharp=True)
            barred += [Body(ring[::-1], SKIN) for ring in edge.rings()]
        return Field(self.box, barred, self.ground(ruin))

    def barred(self, some: Sequence[Barrier]) -> list[Body]:
        """Where those barriers keep the centre of a base out of."""
        return [body for barrier in some for body in barrier.body.barred_to(self.shape, barrier.gap)]

    def clashes(self, cores: Sequence[Region], some: Sequence[Barrier]) -> tuple[Indices, Indices]:
        """Which of some bases' cores breaks which barrier."""
        apart = np.array([self.shape.radius + barrier.body.radius + barrier.gap for barrier in some])
        return clashes(cores, cores_of([barrier.body for barrier in some]), apart)

    def no_stopping(self, floor: int) -> Walls:
        """The edges of the places where a centre may pass but not stop."""
        hulls = [Body(ring) for _, midst in self.midsts(floor) for ring in midst.grown(TOLERANCE, 1).rings()]
        return Walls.round([*self.barred(self.stopping_barriers(floor)), *hulls])

    def on_the_table(self, centres: Points) -> Mask:
        return Field(self.box, [], OPEN_GROUND).boxed(centres)

    def meets(self, centres: Points, some: Sequence[Barrier]) -> Mask:
        """At which of some places a base breaks any of those barriers."""
        found = np.zeros(len(centres), bool)
        found[self.clashes(self.shape.cores_at(centres), some)[0]] = True
        return found

    def may_stop(self, centres: Points, floor: int) -> Mask:
        """Where any of its models could stand. Whether it can get there is another matter."""
        firm = [barrier for barrier in self._in_the_way(floor) if not (barrier.yields and self._started)]
        allowed = self.on_the_table(centres) & ~self.meets(centres, [*firm, *self.stopping_barriers(floor)])
        for _, midst in self.midsts(floor):
            allowed &= ~midst.holds(centres)
        return allowed
