"""WP-4: near the leader, and in one chain."""

from collections.abc import Iterator, Sequence

import numpy as np

from arbitro.core.language import Text
from arbitro.games.warpath.rules.faults import Fault, inches
from arbitro.games.warpath.state.units import model_label
from arbitro.geometry.bodies import Body
from arbitro.geometry.places import spacing
from arbitro.geometry.points import Lengths, Mask, as_points
from arbitro.geometry.shapes import TOLERANCE, Point, spot

LINK = 1.0
FROM_LEADER = 5.0


def chained(gaps: Lengths, among: Mask) -> Mask:
    """Those models, and all that a chain of links joins to them. `gaps` is between each pair."""
    linked = gaps <= LINK + TOLERANCE
    while (wider := among | linked[among].any(axis=0)).sum() > among.sum():
        among = wider
    return among


def formation_faults(shape: Body, centres: Sequence[Point]) -> Iterator[Fault]:
    if len(centres) < 2:
        return
    points = as_points(centres)
    gaps = spacing(shape, points[:, None] - points)

    def fault(rule: str, why: str, model: int, other: int, limit: float) -> Fault:
        gap = float(gaps[model, other])
        names = {"model": model_label(model), "other": model_label(other), "place": spot(centres[model])}
        text = Text(f"warpath.fault.{why}", gap=inches(gap, limit), **names)
        return Fault(rule, text, model, centres[model], gap, centres[other])

    overlaps = np.tril(gaps < -TOLERANCE, -1)
    for model in np.flatnonzero(overlaps.any(axis=1)).tolist():
        yield fault("WP-5", "on_a_mate", model, int(overlaps[model].argmax()), 0)
    for model in np.flatnonzero(gaps[0] > FROM_LEADER + TOLERANCE).tolist():
        yield fault("WP-4", "far_from_leader", model, 0, FROM_LEADER)
    # Each break in the chain is told once, at its narrowest.
    joined = chained(gaps, np.arange(len(points)) == 0)
    while not joined.all():
        model, other = divmod(int(np.where(~joined[:, None] & joined, gaps, np.inf).argmin()), len(points))
        yield fault("WP-4", "broken_link", model, other, LINK)
        joined[model] = True
        joined = chained(gaps, joined)
