"""Places where a base could stand: touching some walls, or packed among others like it."""

import math

import numpy as np

from arbitro.geometry.bodies import Body
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import Lengths, Points, as_points, direction
from arbitro.geometry.walls import Walls
from arbitro.geometry.work import WORK


def nearest_places(rim: Walls, pivots: Pivots, others: Walls) -> Points:
    """Every place where a shortest path to the rim can end: square on from a pivot, or where `others` cut the rim."""
    corners, faces = Pivots.corners(rim), rim.faces()
    count, turns = len(corners.centre), len(pivots.centre)
    WORK.spend(2 * len(rim) * turns)
    both = Pivots.join(Pivots.points(corners.centre), pivots)
    corner, _, centre, touch = both.tangents(np.arange(count).repeat(turns), count + np.tile(np.arange(turns), count))
    on_corners = centre + corners.radius[corner] * direction(touch - centre)
    along = ((pivots.centre[:, None] - faces.origin) * faces.heading.conj()).real
    along = np.clip(np.concatenate([along - pivots.radius[:, None], along + pivots.radius[:, None]]), 0, faces.length)
    return np.concatenate([on_corners, (faces.origin + faces.heading * along).ravel(), rim.meet(others)])


def spaced_places(rim: Walls, first: complex, width: float, per_width: int) -> Points:
    """Places all along the rim, spaced so that bases of a `width` can stand shoulder to shoulder from `first`."""
    corners, faces = Pivots.corners(rim), rim.faces()
    WORK.spend(2 * per_width * float(faces.length.sum() + math.tau * corners.radius.sum()) / width)
    places = [np.empty(0, complex)]
    for at, (centre, radius, facing, spread, _) in enumerate(zip(*corners, strict=True)):
        step = 2 * math.asin(min(width / (2 * radius), 1)) / per_width
        steps = math.ceil(math.pi / step)
        angles = np.angle((first - centre) / facing) + step * np.arange(-steps, steps + 1)
        places.append(corners.point(at, angles[np.cos(angles) >= math.cos(spread)]))
    for origin, heading, length in zip(*faces, strict=True):
        step = width / per_width
        places.append(origin + heading * np.arange(((first - origin) / heading).real % step, length, step))
    return np.concatenate(places)


def lattice(centre: complex, radius: float, pitch: float, heading: complex = 1) -> Points:
    """A honeycomb of places that fills a disc, with its rows across `heading`."""
    steps = np.arange(-math.ceil(1.16 * radius / pitch), math.ceil(1.16 * radius / pitch) + 1)
    offsets = (steps[:, None] + steps * np.exp(1j * math.pi / 3)).ravel() * pitch
    return np.asarray(centre + offsets[np.abs(offsets) <= radius] * 1j * heading)


def spacing(shape: Body, offsets: Points) -> Lengths:
    """The gap between two bases of one shape whose centres are that far apart."""
    WORK.spend(20 + 0.025 * offsets.size)
    if len(shape.corners) == 1:
        return np.abs(offsets) - 2 * shape.radius
    first, second, third, _ = as_points(shape.corners)
    width, length = abs(second - first), abs(third - second)
    square = offsets * width / (second - first)
    across, along = np.maximum(np.abs(square.real) - width, 0), np.maximum(np.abs(square.imag) - length, 0)
    return np.asarray(np.hypot(across, along) - 2 * shape.radius)
