"""The ground that a unit can reach by Move and at the double, and that its charge threatens."""

from typing import Any

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.rules.faults import inches, sketch
from arbitro.games.warpath.rules.layout import Layout
from arbitro.games.warpath.rules.mover import Barrier, Mover
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry import regions
from arbitro.geometry.bodies import cores_of
from arbitro.geometry.points import as_points
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.reach import reachable
from arbitro.geometry.shapes import signed_area
from arbitro.geometry.work import WORK

# Outlines are simplified by this much, and smaller scraps than its square are dropped.
_DETAIL = 0.01


def reach(table: Table, layout: Layout, unit: Unit, model: int | None, floor: int, *, jump: bool) -> None:
    """Reports where the centre of a model can stop, and what the edge of a charging base can touch."""
    areas: dict[str, Region] = {}
    for order in ("move", "double", "charge"):
        mover = Mover(layout, unit, order, jump=jump)
        area = _stops(mover, model, floor)
        if order == "charge":
            area = _touched(mover, area)
        areas[order] = area.simplified(_DETAIL)
        table.say(mover.rule, Text(f"warpath.reach.{order}", allowance=inches(mover.allowance), area=round(area.area)))
        table.report({order: _to_data(areas[order])})
    sketch(table, areas=areas)


def _stops(mover: Mover, model: int | None, floor: int) -> Region:
    parts = []
    for ruin in WORK.through(mover.layout.ruins_with(floor)):
        goal = ruin.body.core.inner_point if ruin else (0.0, 0.0)
        for field, _, climb, rate, models, starts in routes.parties(mover, goal, floor):
            if chosen := [start for each, start in zip(models, starts, strict=True) if model in (None, each)]:
                part = reachable(field, as_points(chosen), (mover.allowance - climb) / rate)
                part = part & ruin.body.outline() if ruin else part
                parts.append(_clear_of(mover, part, mover.barriers(models[0], floor) + mover.stopping_barriers(floor)))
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
    return area.grown(mover.shape.radius + _DETAIL / 2) & regions.box(0, 0, *mover.battlefield.size)


def _to_data(area: Region) -> dict[str, Any]:
    kept = [ring for ring in area.rings() if abs(signed_area(ring)) > _DETAIL]
    return {"area": round(area.area, 2), "rings": [[(round(x, 3), round(y, 3)) for x, y in ring] for ring in kept]}
