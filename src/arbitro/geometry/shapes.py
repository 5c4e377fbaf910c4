"""Points, polygons and circles as people write them, and the one tolerance by which they touch."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, field_validator, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.geometry import regions
from arbitro.inputs import Form, Name, Parsed, real, shown
from arbitro.inputs.forms import explain

# Lengths that differ by less than this are equal: things this close touch, and do not overlap.
TOLERANCE = 1e-5
FARTHEST = 10_000
MOST_CORNERS = 500
MM_PER_INCH = 25.4
# Decimals of the lengths in an answer.
PLACES = 6

Point = regions.Point

_COORDINATE = real(-FARTHEST, FARTHEST)
_RADIUS = real(0.01, FARTHEST)


def parse_point(value: object) -> Point:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ArbitroError("", Text("geometry.not_a_point", value=shown(value)))
    x, y = value
    if type(x) in (float, int) and type(y) in (float, int) and abs(x) <= FARTHEST and abs(y) <= FARTHEST:
        return float(x), float(y)
    return _COORDINATE.parse(x), _COORDINATE.parse(y)


def parse_points(value: object, most: int) -> tuple[Point, ...]:
    if not isinstance(value, list | tuple):
        raise ArbitroError("", Text("geometry.not_points", value=shown(value)))
    if len(value) > most:
        raise ArbitroError("", Text("rulings.too_long", most=most))
    points = []
    for at, each in enumerate(value):
        try:
            points.append(parse_point(each))
        except ArbitroError as error:
            raise error.within(at) from None
    return tuple(points)


def parse_polygon(value: object) -> tuple[Point, ...]:
    """A simple polygon's corners, anticlockwise and each once, however it was wound or closed."""
    given = parse_points(value, MOST_CORNERS + 1)
    corners = [corner for corner, following in zip(given, given[1:] + given[:1], strict=True) if corner != following]
    if len(corners) > MOST_CORNERS:
        raise ArbitroError("", Text("rulings.too_long", most=MOST_CORNERS))
    if len(corners) < 3:
        raise ArbitroError("", Text("geometry.flat"))
    area = signed_area(corners)
    crossing = None if is_plainly_convex(corners) else regions.crossing(corners)
    if crossing or abs(area) <= TOLERANCE**2:
        if regions.hulls([corners])[0].area <= TOLERANCE**2:
            raise ArbitroError("", Text("geometry.flat"))
        raise ArbitroError("", Text("geometry.crosses_itself", place=spot(crossing or corners[0])))
    return tuple(corners if area > 0 else [corners[0], *corners[:0:-1]])


def is_plainly_convex(corners: Sequence[Point]) -> bool:
    """It bends one way at every corner, and goes round once. Most outlines do, and need no slower test."""
    (x0, y0), (x1, y1) = corners[-2:]
    dx0, dy0, left, right, reversals = x1 - x0, y1 - y0, True, True, 0
    for x, y in corners:
        dx, dy = x - x1, y - y1
        bend = dx0 * dy - dy0 * dx
        left, right = left and bend > TOLERANCE, right and bend < -TOLERANCE
        reversals += (dx > 0) != (dx0 > 0)
        x1, y1, dx0, dy0 = x, y, dx, dy
    return (left or right) and reversals == 2


def signed_area(corners: Sequence[Point]) -> float:
    """It is negative if the corners run clockwise."""
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True)) / 2


def parse_circle(value: object) -> tuple[float, float, float]:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise ArbitroError("", Text("geometry.not_a_circle", value=shown(value)))
    try:
        radius = _RADIUS.parse(value[2])
    except ArbitroError as error:
        raise error.within(2) from None
    return *parse_point(value[:2]), radius


def tidy(length: float) -> float:
    """A length for an answer, without the noise of arithmetic."""
    return round(length, PLACES) + 0.0


def spot(point: Sequence[float]) -> Text:
    """A point as a player reads it: `(12.5, 3)` or `(12,5; 3)`."""
    return Text("geometry.spot", x=float(point[0]), y=float(point[1]))


_POINT = {"type": "array", "items": dict(_COORDINATE.schema), "minItems": 2, "maxItems": 2}


def points(most: int) -> Parsed:
    """A list of up to `most` points."""
    return Parsed(lambda value: parse_points(value, most), {"type": "array", "items": _POINT, "maxItems": most})


ANGLE = real(-3600, 3600)
Angle = Annotated[float, ANGLE]
PointField = Annotated[Point, Parsed(parse_point, _POINT)]
PolygonField = Annotated[tuple[Point, ...], Parsed(parse_polygon, {**points(MOST_CORNERS + 1).schema, "minItems": 3})]
CircleField = Annotated[tuple[float, float, float], Parsed(parse_circle, {**_POINT, "minItems": 3, "maxItems": 3})]


class Outline(Form):
    """A piece of terrain's name and shape. It covers exactly the points within `radius` of its `corners`."""

    name: Name | None = None
    polygon: PolygonField | None = None
    circle: CircleField | None = None

    @field_validator("polygon", "circle", mode="wrap")
    @classmethod
    def _name_the_piece(cls, value: Any, parse: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        try:
            return parse(value)
        except ValidationError as invalid:
            if not (name := info.data.get("name")):
                raise
            error = explain(invalid)
            raise ArbitroError(error.field, Text("geometry.in_piece", name=name, fault=error.text)) from None

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.polygon is None) == (self.circle is None):
            raise ArbitroError("polygon", Text("geometry.one_shape"))
        return self

    @property
    def corners(self) -> tuple[Point, ...]:
        """A polygon's corners, or a circle's centre."""
        return (self.circle[:2],) if self.circle else self.polygon or ()

    @property
    def radius(self) -> float:
        return self.circle[2] if self.circle else 0.0
