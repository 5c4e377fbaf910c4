"""The ground that a unit can reach by Move and at the double, and that its charge threatens."""

from typing import Any

from arbitro.core.language import Text
from arbitro.games.warpath.actions import moves
from arbitro.games.warpath.actions.orders import Reach, Readings
from arbitro.games.warpath.advice import routes as routing
from arbitro.games.warpath.barriers import Barrier, Order
from arbitro.games.warpath.rules.faults import Outcome, inches
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.rules.mover import Mover
from arbitro.geometry import regions
from arbitro.geometry.bodies import cores_of
from arbitro.geometry.points import as_points
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.reach import reachable
from arbitro.geometry.shapes import signed_area
from arbitro.geometry.work import WORK

# Outlines are simplified by this much, and smaller scraps than its square are dropped.
_DETAIL = 0.01


def reach(scene: Scene, asked: Reach, readings: Readings) -> Outcome:
    """Where the centre of a model can stop, and what the edge of a charging base can touch."""
    unit = scene.table.unit(asked.unit)
    moves.check_model(unit, asked.model or 0)
    if unit.inside:
        return moves.stuck_inside(unit)
    outcome, floor = Outcome(unit), asked.floor or 0
    if floor and not unit.climbs:
        return outcome.refuse("WP-17", Text("warpath.stays_down", unit=unit.name))
    areas: dict[str, Region] = {}
    for order in (Order("move"), Order("double"), Order("charge", None, readings.charge_obstacles == "cross")):
        mover = Mover(scene, unit, order)
        area = _stops(mover, asked.model, floor)
        if order.kind == "charge":
            area = _touched(mover, area)
        areas[order.kind] = area.simplified(_DETAIL)
        values = {"allowance": inches(mover.allowance), "area": round(area.area)}
        outcome.say(order.rule, Text(f"warpath.reach.{order.kind}", **values))
    outcome.areas = areas
    outcome.result = {kind: _to_data(area) for kind, area in areas.items()}
    return outcome


def _stops(mover: Mover, model: int | None, floor: int) -> Region:
    parts = []
    for ruin in WORK.through(mover.scene.ruins_with(floor)):
        goal = ruin.body.core.inner_point if ruin else (0.0, 0.0)
        for field, _, climb, rate, models, starts in routing.parties(mover, goal, floor):
            if chosen := [start for each, start in zip(models, starts, strict=True) if model in (None, each)]:
                part = reachable(field, as_points(chosen), (mover.allowance - climb) / rate)
                part = part & ruin.body.outline() if ruin else part
                parts.append(
                    _clear_of(mover, part, [*mover.barriers(models[0], floor), *mover.stopping_barriers(floor)])
                )
    midsts = [midst for _, midst in mover.midsts(floor)]
    return regions.union(parts) - regions.union(midsts)


def _clear_of(mover: Mover, area: Region, some: list[Barrier]) -> Region:
    apart = [barrier.body.radius + barrier.gap + mover.shape.girth for barrier in some]
    near = [some[at] for at in regions.near([area], cores_of([barrier.body for barrier in some]), apart)[1]]
    outlines = [body.outline() for body in mover.barred(near) if not body.is_hole]
    return area - regions.union(outlines) if outlines else area


def _touched(mover: Mover, area: Region) -> Region:
    area = area.simplified(_DETAIL / 2)
    if len(mover.shape.corners) > 1:
        area = regions.union([area, *(part for ring in area.rings() for part in mover.shape.swept([*ring, ring[0]]))])
    return area.grown(mover.shape.radius + _DETAIL / 2) & regions.box(0, 0, *mover.scene.table.size)


def _to_data(area: Region) -> dict[str, Any]:
    kept = [ring for ring in area.rings() if abs(signed_area(ring)) > _DETAIL]
    return {"area": round(area.area, 2), "rings": [[(round(x, 3), round(y, 3)) for x, y in ring] for ring in kept]}
