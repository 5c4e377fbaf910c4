"""The functions of Shapely that `regions` calls, for the site, where GEOS is geos-wasm and there is no Shapely.

Each takes only what `regions` gives it. `geos_wasm` is the page's `site/geos.js`.
"""

from collections.abc import Iterable
from typing import Any

import geos_wasm
import numpy as np
from numpy.typing import NDArray

_POINT, _LINE, _RING, _POLYGON = range(4)
_ROUND = 1
_JOINS = {"round": _ROUND, "mitre": 2}
_METHODS = {"linework": 0, "structure": 1}
_MITRE_LIMIT = 5
_FREED_AT_ONCE = 500

_unused: list[int] = []


class Geometry:
    __slots__ = ("pointer",)

    def __init__(self, pointer: int) -> None:
        self.pointer = pointer

    def __del__(self) -> None:
        _unused.append(self.pointer)
        if len(_unused) >= _FREED_AT_ONCE:
            pointers = np.array(_unused, np.int32)
            _unused.clear()
            geos_wasm.free(pointers)


Geometries = NDArray[np.object_]


def _made(name: str, shape: Geometry, *given: float) -> Geometry:
    return Geometry(geos_wasm.call(name, shape.pointer, *map(float, given)))


def _owned(pointers: Iterable[int]) -> Geometries:
    return np.fromiter(map(Geometry, pointers), object)


def _pointers(shapes: Iterable[Geometry]) -> NDArray[np.int32]:
    return np.array([shape.pointer for shape in shapes], np.int32)


def _flat(numbers: Any) -> NDArray[np.float64]:
    return np.array(numbers, float).ravel()


def _built(kind: int, coordinates: Any) -> Any:
    """One shape, or one for each row if the coordinates have a dimension more."""
    numbers = np.asarray(coordinates, float)
    many = numbers.ndim > (1 if kind == _POINT else 2)
    shapes = _owned(geos_wasm.build(kind, _flat(numbers), len(numbers) if many else 1))
    return shapes if many else shapes[0]


def points(coordinates: Any) -> Any:
    return _built(_POINT, coordinates)


def linestrings(coordinates: Any) -> Any:
    return _built(_LINE, coordinates)


def linearrings(coordinates: Any) -> Any:
    return _built(_RING, coordinates)


def polygons(coordinates: Any) -> Any:
    return _built(_POLYGON, coordinates)


def get_coordinates(shape: Geometry) -> NDArray[np.float64]:
    return _flat(geos_wasm.coordinates(shape.pointer)).reshape(-1, 2)


def get_parts(shape: Geometry) -> Geometries:
    return _owned(geos_wasm.parts(shape.pointer))


def get_rings(shapes: Geometries) -> Geometries:
    return _owned(geos_wasm.rings(_pointers(shapes)))


def get_type_id(shape: Geometry) -> int:
    return int(geos_wasm.call("GeomTypeId", shape.pointer))


def is_empty(shape: Geometry) -> bool:
    return bool(geos_wasm.call("isEmpty", shape.pointer))


def is_simple(shape: Geometry) -> bool:
    return bool(geos_wasm.call("isSimple", shape.pointer))


def is_valid_reason(shape: Geometry) -> str:
    return str(geos_wasm.invalidity(shape.pointer))


def area(shape: Geometry) -> float:
    return float(geos_wasm.measure("Area", shape.pointer))


def length(shape: Geometry) -> float:
    return float(geos_wasm.measure("Length", shape.pointer))


def intersection(one: Geometry, other: Geometry) -> Geometry:
    return _made("Intersection", one, other.pointer)


def difference(one: Geometry, other: Geometry) -> Geometry:
    return _made("Difference", one, other.pointer)


def union_all(shapes: Geometries) -> Geometry:
    return Geometry(geos_wasm.union(_pointers(shapes)))


def buffer(shape: Geometry, distance: float, quad_segs: int, join_style: str) -> Geometry:
    return _made("BufferWithStyle", shape, distance, quad_segs, _ROUND, _JOINS[join_style], _MITRE_LIMIT)


def simplify(shape: Geometry, tolerance: float) -> Geometry:
    return _made("TopologyPreserveSimplify", shape, tolerance)


def make_valid(shape: Geometry, method: str, keep_collapsed: bool) -> Geometry:
    settings = geos_wasm.call("MakeValidParams_create")
    try:
        geos_wasm.call("MakeValidParams_setMethod", settings, _METHODS[method])
        geos_wasm.call("MakeValidParams_setKeepCollapsed", settings, int(keep_collapsed))
        return _made("MakeValidWithParams", shape, settings)
    finally:
        geos_wasm.call("MakeValidParams_destroy", settings)


def orient_polygons(shape: Geometry, exterior_cw: bool) -> Geometry:
    oriented = _made("Geom_clone", shape)
    geos_wasm.call("OrientPolygons", oriented.pointer, int(exterior_cw))
    return oriented


def boundary(shape: Geometry) -> Geometry:
    return _made("Boundary", shape)


def centroid(shape: Geometry) -> Geometry:
    return _made("GetCentroid", shape)


def point_on_surface(shape: Geometry) -> Geometry:
    return _made("PointOnSurface", shape)


def convex_hull(shapes: Geometries) -> Geometries:
    return _owned(geos_wasm.each("ConvexHull", _pointers(shapes)))


def maximum_inscribed_circle(shape: Geometry) -> Geometry:
    left, bottom, right, top = geos_wasm.extent(shape.pointer)
    # Shapely's GEOS is newer, and needs a less fine search to come as close.
    return _made("MaximumInscribedCircle", shape, max(right - left, top - bottom) / 1e6)


def shortest_line(one: Geometry, other: Geometry) -> Geometry:
    return Geometry(
        geos_wasm.call("Geom_createLineString", geos_wasm.call("NearestPoints", one.pointer, other.pointer))
    )


def distance(one: Geometry, others: Geometry | Geometries) -> Any:
    if isinstance(others, Geometry):
        return geos_wasm.distance(one.pointer, others.pointer)
    return _flat(geos_wasm.distances(one.pointer, _pointers(others)))


def prepare(shape: Geometry) -> None:
    geos_wasm.prepared(shape.pointer)


def contains_xy(shape: Geometry, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.array(geos_wasm.holds(shape.pointer, _flat(x), _flat(y)), bool).reshape(np.shape(x))


def dwithin(one: Geometry, others: Geometries, apart: Any) -> NDArray[np.bool_]:
    return np.array(geos_wasm.within(one.pointer, _pointers(others), _flat(np.broadcast_to(apart, len(others)))), bool)


class STRtree:
    """A table holds few enough shapes to compare the boxes of every pair."""

    def __init__(self, shapes: Geometries) -> None:
        self._shapes = shapes

    def query(self, shapes: Geometries, predicate: str, apart: Any) -> NDArray[np.intp]:
        if predicate != "dwithin":
            raise NotImplementedError(predicate)
        pairs = geos_wasm.pairs(_pointers(shapes), _pointers(self._shapes), _flat(np.broadcast_to(apart, len(shapes))))
        return np.array(pairs, np.intp).reshape(-1, 2).T
