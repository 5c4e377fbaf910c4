"""Points, lines and polygons that can be grown, joined and measured. This is all that we ask of Shapely.

The site has `geos` in its place, so call only its functions, never a shape's own methods, and add any new one there.
"""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

if sys.platform == "emscripten":
    from arbitro.geometry import geos as shapely
else:
    import shapely

Point = tuple[float, float]
Ring = tuple[Point, ...]
# Pairs of x and y.
Corners = Sequence[Sequence[float]] | NDArray[np.float64]

_POLYGON = 3


class Region:
    """Any set of points on the table. It is false if it is empty."""

    __slots__ = ("_shape",)

    def __init__(self, shape: Any) -> None:
        self._shape = shape

    def __bool__(self) -> bool:
        return not shapely.is_empty(self._shape)

    def __and__(self, other: "Region") -> "Region":
        return Region(shapely.intersection(self._shape, other._shape))

    def __sub__(self, other: "Region") -> "Region":
        return Region(shapely.difference(self._shape, other._shape))

    def grown(self, by: float, quarter: int = 16, *, sharp: bool = False) -> "Region":
        """Corners become arcs of `quarter` sides to a quarter turn, unless they stay `sharp`."""
        return Region(shapely.buffer(self._shape, by, quad_segs=quarter, join_style="mitre" if sharp else "round"))

    def simplified(self, by: float) -> "Region":
        return Region(shapely.simplify(self._shape, by))

    def repaired(self, *, keep_lines: bool = False) -> "Region":
        """A polygon that may cross itself, as sound ones."""
        method: Any = "linework" if keep_lines else "structure"
        return Region(shapely.make_valid(self._shape, method=method, keep_collapsed=keep_lines))

    @property
    def edge(self) -> "Region":
        return Region(shapely.boundary(self._shape))

    @property
    def polygons(self) -> list["Region"]:
        parts = shapely.get_parts(self._shape)
        return [Region(part) for part in parts if shapely.get_type_id(part) == _POLYGON and not shapely.is_empty(part)]

    def rings(self, *, clockwise: bool = False) -> list[Ring]:
        """The corners of each outline, and of each hole, which runs the other way."""
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self._shape, exterior_cw=clockwise)))
        return [tuple(Region(ring).corners[:-1]) for ring in rings]

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x, y in shapely.get_coordinates(self._shape).tolist()]

    @property
    def area(self) -> float:
        return float(shapely.area(self._shape))

    @property
    def centre(self) -> Point:
        return Region(shapely.centroid(self._shape)).corners[0]

    @property
    def inner_point(self) -> Point:
        """A point that is within it, which its centre need not be."""
        return Region(shapely.point_on_surface(self._shape)).corners[0]

    @property
    def thickness(self) -> float:
        """The width of the largest circle that fits in a polygon."""
        return float(2 * shapely.length(shapely.maximum_inscribed_circle(self._shape)))

    def distance(self, other: "Region") -> float:
        return float(shapely.distance(self._shape, other._shape))

    def distances(self, others: Sequence["Region"]) -> NDArray[np.float64]:
        return np.asarray(shapely.distance(self._shape, _shapes(others)))

    def nearest_to(self, other: "Region") -> Point:
        return Region(shapely.shortest_line(self._shape, other._shape)).corners[0]

    def holds(self, points: NDArray[np.complex128]) -> NDArray[np.bool_]:
        """Which of some points are within it, and not on its edge."""
        shapely.prepare(self._shape)
        return np.asarray(shapely.contains_xy(self._shape, points.real, points.imag))


def shape(corners: Corners) -> Region:
    """A point, a segment or a polygon."""
    if len(corners) == 1:
        return Region(shapely.points(corners[0]))
    return line(corners) if len(corners) == 2 else Region(shapely.polygons(np.asarray(corners)))


def shapes(corners: NDArray[np.float64]) -> list[Region]:
    """Many at once, each with as many corners as the rest."""
    count = corners.shape[1]
    make: Any = shapely.points if count == 1 else shapely.linestrings if count == 2 else shapely.polygons
    return list(map(Region, make(corners[:, 0] if count == 1 else corners)))


def line(points: Corners) -> Region:
    return Region(shapely.linestrings(points))


def box(left: float, bottom: float, right: float, top: float) -> Region:
    return shape([(right, bottom), (right, top), (left, top), (left, bottom)])


def hulls(groups: Sequence[Corners] | NDArray[np.float64]) -> list[Region]:
    """The convex hull of each group of two or more points. The groups are all of one size."""
    # As lines, because a multipoint makes an object of each point.
    return list(map(Region, np.asarray(shapely.convex_hull(shapely.linestrings(np.asarray(groups))))))


def union(regions: Iterable[Region]) -> Region:
    return Region(shapely.union_all(_shapes(regions)))


def near(some: Sequence[Region], others: Sequence[Region], apart: Any) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Which of some, and which of the others, for each pair within `apart`: one distance, or one for each other."""
    if not some or not others:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    if len(some) == 1:
        shapely.prepare(some[0]._shape)
        other = np.flatnonzero(shapely.dwithin(some[0]._shape, _shapes(others), apart))
        return np.zeros_like(other), other
    other, one = shapely.STRtree(_shapes(some)).query(_shapes(others), "dwithin", apart)
    # A tree's own order depends on how it was built.
    order = np.lexsort((one, other))
    return one[order], other[order]


def crossing(corners: Sequence[Point]) -> Point | None:
    """Where a closed outline crosses or touches itself, if it does."""
    if shapely.is_simple(shapely.linearrings(corners)):
        return None
    # GEOS words it as "Self-intersection[12.5 3]".
    place = str(shapely.is_valid_reason(shape(corners)._shape)).partition("[")[2].rstrip("]").split()
    return (float(place[0]), float(place[1])) if place else corners[0]


def _shapes(regions: Iterable[Region]) -> NDArray[Any]:
    return np.fromiter([region._shape for region in regions], object)
