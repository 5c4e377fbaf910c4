"""How a unit must stand: near its leader and in one chain (WP-4), and near the opening that it uses (WP-19)."""

from collections.abc import Iterator, Sequence

import numpy as np

from arbitro.core import Text
from arbitro.games.warpath.rules.faults import Fault, inches
from arbitro.games.warpath.state.terrain import Hull, Piece
from arbitro.games.warpath.state.units import Unit, model_label
from arbitro.geometry.bodies import Body, gaps
from arbitro.geometry.places import spacing
from arbitro.geometry.points import Lengths, Mask, as_points
from arbitro.geometry.shapes import TOLERANCE, Point, spot

LINK = 1.0
FROM_LEADER = 5.0
FROM_OPENING = 2.0


def chained(apart: Lengths, among: Mask) -> Mask:
    """Those models, and all that a chain of links joins to them. `apart` is between each pair."""
    linked = apart <= LINK + TOLERANCE
    while (wider := among | linked[among].any(axis=0)).sum() > among.sum():
        among = wider
    return among


def formation_faults(shape: Body, centres: Sequence[Point]) -> Iterator[Fault]:
    if len(centres) < 2:
        return
    points = as_points(centres)
    apart = spacing(shape, points[:, None] - points)

    def fault(rule: str, why: str, model: int, other: int, limit: float) -> Fault:
        gap = float(apart[model, other])
        names = {"model": model_label(model), "other": model_label(other), "place": spot(centres[model])}
        text = Text(f"warpath.fault.{why}", gap=inches(gap, limit), **names)
        return Fault(rule, text, model, centres[model], gap, centres[other])

    overlaps = np.tril(apart < -TOLERANCE, -1)
    for model in np.flatnonzero(overlaps.any(axis=1)).tolist():
        yield fault("WP-5", "on_a_mate", model, int(overlaps[model].argmax()), 0)
    for model in np.flatnonzero(apart[0] > FROM_LEADER + TOLERANCE).tolist():
        yield fault("WP-4", "far_from_leader", model, 0, FROM_LEADER)
    # Each break in the chain is told once, at its narrowest.
    joined = chained(apart, np.arange(len(points)) == 0)
    while not joined.all():
        model, other = divmod(int(np.where(~joined[:, None] & joined, apart, np.inf).argmin()), len(points))
        yield fault("WP-4", "broken_link", model, other, LINK)
        joined[model] = True
        joined = chained(apart, joined)


def broken_links(unit: Unit) -> list[Fault]:
    return list(formation_faults(unit.shape, unit.centres))


def opening_faults(shape: Body, centres: Sequence[Point], building: Piece, opening: int) -> list[Fault]:
    faults, way = [], building.ways_in[opening]
    rule, why = ("WP-23", "far_from_hull") if isinstance(building, Hull) else ("WP-19", "far_from_opening")
    for model, gap in enumerate(gaps(way.core, way.radius, list(map(shape.at, centres))).tolist()):
        if gap > FROM_OPENING + TOLERANCE:
            values = {"model": model_label(model), "place": spot(centres[model]), "gap": inches(gap, FROM_OPENING)}
            text = Text(f"warpath.fault.{why}", opening=opening, **values)
            faults.append(Fault(rule, text, model, centres[model], gap))
    return faults
