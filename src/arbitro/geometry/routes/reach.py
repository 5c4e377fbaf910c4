"""The area within a given cost of some starts: everything that can be seen, and afforded, from a reachable pivot."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arbitro.geometry import regions
from arbitro.geometry.points import Lengths, Points, Rays
from arbitro.geometry.regions import Region
from arbitro.geometry.routes.field import Field
from arbitro.geometry.routes.network import Network
from arbitro.geometry.routes.paths import spread_from
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.work import WORK

# The ends of neighbouring rays are at most this share of the allowance apart.
_SPACING = 0.035


class _Fan(NamedTuple):
    """Rays in order, each with what is left to spend along it. They leave one point, or roll along an arc."""

    origin: Points
    heading: Points
    left: Lengths


def reachable(field: Field, starts: Points, allowance: float) -> Region:
    if allowance <= TOLERANCE:
        return regions.union([])
    network = spread_from(field, starts, allowance, starts[:0])
    left = allowance - network.costs(len(starts)).min(axis=0)
    fans = [*_from_points(network, left, allowance), *_from_arcs(network, left)]
    origin, heading, budget = map(np.concatenate, zip(*fans, strict=True))
    WORK.spend(20 * len(origin))
    batches = Rays(origin, heading, budget).batches(len(field.walls) + len(field.rough.border))
    tips = np.concatenate([_tips(field, rays) for rays in WORK.through(batches)])

    outlines = []
    for fan, rim in zip(fans, np.split(tips, np.cumsum([len(fan.left) for fan in fans])), strict=False):
        ring = rim if fan.origin[0] == fan.origin[-1] else np.concatenate([rim, fan.origin[::-1]])
        outlines.append(regions.shape(np.column_stack([ring.real, ring.imag])).repaired())
    # Neighbouring fans leave hairline cracks between them.
    seam = allowance / 500
    return regions.union(outlines).grown(seam, 2).grown(-seam, 2) & regions.box(*field.box)


def _tips(field: Field, rays: Rays) -> Points:
    """Where each ray stops: at a wall, or once it has cost its length."""
    clear, walls = rays.length.copy(), field.walls.spans(rays, -TOLERANCE)
    np.minimum.at(clear, walls.ray, np.maximum(walls.enter, 0))
    return rays.origin + rays.heading * field.rough.affordable(rays._replace(length=clear), rays.length)


def _from_points(network: Network, left: Lengths, allowance: float) -> Iterator[_Fan]:
    pivots = network.pivots
    points = np.flatnonzero((pivots.radius == 0) & (left[: len(pivots.radius)] > allowance / 200))
    arcs = np.flatnonzero(pivots.radius > 0)
    WORK.spend(3 * len(points) * len(arcs))
    source, _, start, touch = pivots.tangents(points.repeat(len(arcs)), np.tile(arcs, len(points)))
    for point in points:
        # A ray on each side of every edge that casts a shadow keeps the shadow sharp.
        grazing = (touch - start)[source == point]
        edges = np.angle(grazing[np.abs(grazing) < left[point]])
        count = max(math.ceil(math.tau * left[point] / (_SPACING * allowance)), 24)
        angles = np.sort(np.concatenate([np.arange(count) * math.tau / count, edges - 1e-3, edges + 1e-3]) % math.tau)
        yield _Fan(np.full(len(angles), pivots.centre[point]), np.exp(1j * angles), np.full(len(angles), left[point]))


def _from_arcs(network: Network, left: Lengths) -> Iterator[_Fan]:
    pivots = network.pivots
    has_length = pivots.radius * pivots.spread > TOLERANCE
    for arc in np.unique(network.pivot[(left > 0) & has_length[network.pivot]]):
        nodes = np.flatnonzero((network.pivot == arc) & (left > 0))
        spread, per_radian = pivots.spread[arc], pivots.radius[arc] * pivots.rate[arc]
        # Rays that roll through more than a quarter turn could cross one another.
        for first, last in _quarters(float(spread)):
            angles = np.linspace(first, last, math.ceil((last - first) / _SPACING) + 1)
            swept = np.abs(angles[:, None] - network.angle[nodes])
            if spread == math.pi:
                swept = np.minimum(swept, math.tau - swept)
            budget = (left[nodes] - per_radian * swept).max(axis=1)
            origin, sideways = pivots.point(int(arc), angles), 1j * pivots.facing[arc] * np.exp(1j * angles)
            for run in np.split(np.arange(len(angles)), np.flatnonzero(np.diff(budget > 0)) + 1):
                if len(run) > 1 and budget[run[0]] > 0:
                    falls = np.diff(budget[run])
                    yield from (
                        _Fan(origin[run], way * sideways[run], budget[run])
                        for way in (1, -1)
                        if (way * falls < 0).any()
                    )


def _quarters(spread: float) -> Iterator[tuple[float, float]]:
    ends = np.linspace(-spread, spread, math.ceil(4 * spread / math.pi) + 1).tolist()
    return pairwise(ends)
