"""A unit under an order: the ground as each of its models finds it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arbitro.games.warpath import barriers
from arbitro.games.warpath.barriers import Barrier, Order
from arbitro.games.warpath.rules.layout import DIFFICULT_RATE, Scene
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.bodies import SKIN, Body, clashes, cores_of, gaps
from arbitro.geometry.points import HAIR, Indices, Mask, Points
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.field import Field
from arbitro.geometry.routes.rough import Rough
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.walls import Walls


class Mover:
    """Armour with a rectangular base turns to `facing` before it moves."""

    def __init__(self, scene: Scene, unit: Unit, order: Order, facing: float | None = None) -> None:
        self.scene, self.order = scene, order
        self.unit = unit if facing is None else unit.changed(facing=facing)
        self.shape = self.unit.shape
        self.allowance = order.allowance(unit)
        self.box = scene.table.box_for(self.shape)
        self._started = scene.bases(unit)
        self._barriers: dict[int, list[Barrier]] = {}
        self._stopping_barriers: dict[int, list[Barrier]] = {}
        self._midsts: dict[int, list[tuple[Unit, Region]]] = {}
        self._eased: dict[int, dict[int, float | None]] = {}
        self._fields: dict[Any, Field] = {}

    def barriers(self, model: int | None, floor: int) -> list[Barrier]:
        """What is in a model's way on a floor. Without a model, what is in the way of one that has not started."""
        if floor not in self._barriers:
            self._barriers[floor] = list(barriers.on_the_way(self.scene, self.unit, self.order, floor))
        found, eased = self._barriers[floor], self._easing(model, floor)
        if not eased:
            return found
        needed = [eased.get(at, barrier.gap) for at, barrier in enumerate(found)]
        return [barrier._replace(gap=gap) for barrier, gap in zip(found, needed, strict=True) if gap is not None]

    def stopping_barriers(self, floor: int) -> list[Barrier]:
        """What its models may pass through on a floor, but not stop on."""
        if floor not in self._stopping_barriers:
            self._stopping_barriers[floor] = list(barriers.at_the_end(self.scene, self.unit, floor))
        return self._stopping_barriers[floor]

    def _easing(self, model: int | None, floor: int) -> dict[int, float | None]:
        """The barriers that a model starts too close to, with the gap that it starts at, or None if it is on top."""
        if model is None or floor != self.unit.floor or not self._started:
            return {}
        if model not in self._eased:
            base = self._started[model]
            soft = [(at, barrier) for at, barrier in enumerate(self.barriers(None, floor)) if barrier.yields]
            apart = gaps(base.core, base.radius, [barrier.body for _, barrier in soft]).tolist()
            self._eased[model] = {
                at: gap if gap + base.radius + barrier.body.radius > SKIN else None
                for (at, barrier), gap in zip(soft, apart, strict=True)
                if gap < barrier.gap - HAIR
            }
        return self._eased[model]

    def ground(self, ruin: Piece | None) -> Rough:
        """What slows it on the ground, or on an upper floor of a ruin, where `rate` is the same everywhere."""
        return self.scene.open_ground if ruin or self.order.kind == "charge" else self.scene.difficult

    def rate(self, ruin: Piece | None) -> float:
        """What an inch up, down or along an upper floor costs."""
        return DIFFICULT_RATE if ruin and ruin.difficult and self.order.kind != "charge" else 1.0

    def field(self, model: int, floor: int, ruin: Piece | None = None) -> Field:
        """Models that find the same things in their way share a field."""
        key = floor, id(ruin), *self._easing(model, floor).items()
        if key not in self._fields:
            widest: dict[int, Barrier] = {}
            for barrier in self.barriers(model, floor):
                if barrier.gap >= widest.get(id(barrier.body), barrier).gap:
                    widest[id(barrier.body)] = barrier
            barred = self.barred(list(widest.values()))
            if ruin:
                edge = ruin.body.core.grown(ruin.radius + SKIN, 32, sharp=True)
                barred += [Body(ring[::-1], SKIN) for ring in edge.rings()]
            self._fields[key] = Field(self.box, barred, self.ground(ruin))
        return self._fields[key]

    def barred(self, some: Sequence[Barrier]) -> list[Body]:
        """Where those barriers keep the centre of a base out of."""
        return [body for barrier in some for body in barrier.body.barred_to(self.shape, barrier.gap)]

    def clashes(self, cores: Sequence[Region], some: Sequence[Barrier]) -> tuple[Indices, Indices]:
        """Which of some bases' cores breaks which barrier."""
        apart = np.array([self.shape.radius + barrier.body.radius + barrier.gap for barrier in some])
        return clashes(cores, cores_of([barrier.body for barrier in some]), apart)

    def midsts(self, floor: int) -> list[tuple[Unit, Region]]:
        """WP-5: the inside of each other unit, where no centre may stop."""
        if floor not in self._midsts:
            others = [other for other in self.scene.others(self.unit, floor) if other.size > 2]
            self._midsts[floor] = [(other, midst) for other in others if (midst := self.scene.midst(other))]
        return self._midsts[floor]

    def no_stopping(self, floor: int) -> Walls:
        """The edges of the places where a centre may pass but not stop."""
        hulls = [Body(ring) for _, midst in self.midsts(floor) for ring in midst.grown(TOLERANCE, 1).rings()]
        return Walls.round([*self.barred(self.stopping_barriers(floor)), *hulls])

    def on_the_table(self, centres: Points) -> Mask:
        return Field(self.box, [], self.scene.open_ground).boxed(centres)

    def may_stop(self, centres: Points, floor: int) -> Mask:
        """Where any of its models could stand. Whether it can get there is another matter."""
        firm = [barrier for barrier in self.barriers(None, floor) if not (barrier.yields and self._started)]
        allowed = self.on_the_table(centres)
        allowed[self.clashes(self.shape.cores_at(centres), [*firm, *self.stopping_barriers(floor)])[0]] = False
        for _, midst in self.midsts(floor):
            allowed &= ~midst.holds(centres)
        return allowed
