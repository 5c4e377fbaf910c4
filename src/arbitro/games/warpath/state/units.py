"""Units and their bases."""

import math
from heapq import nsmallest
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.state.terrain import MOST_FLOORS, Hull
from arbitro.games.warpath.state.troops import MOST_MODELS, Profile
from arbitro.geometry.bodies import Body, rectangle
from arbitro.geometry.shapes import MM_PER_INCH, Angle, Point, PointField, parse_points, points, tidy
from arbitro.inputs import Flag, Name, Parsed, parse_whole, read, real, whole

MOST_MARKERS = 1000

_MILLIMETRES = real(0.1, 3000)
# Between the bases of a unit that is put down at a point.
_GAP = 0.4


def _parse_base(value: object) -> float | tuple[float, float]:
    if isinstance(value, list | tuple) and len(value) == 2:
        return _MILLIMETRES.parse(value[0]), _MILLIMETRES.parse(value[1])
    diameter: float = _MILLIMETRES.parse(value.strip().removesuffix("mm") if isinstance(value, str) else value)
    return diameter


def _parse_models(value: object) -> tuple[Point, ...] | int:
    if type(value) is int:
        return parse_whole(value, 1, MOST_MODELS)
    if centres := parse_points(value, MOST_MODELS):
        return centres
    raise ArbitroError("", Text("rulings.too_short", count=1))


_SIZES = {"type": "array", "items": _MILLIMETRES.schema, "minItems": 2, "maxItems": 2}
_MODELS = {"anyOf": [points(MOST_MODELS).schema, whole(1, MOST_MODELS).schema]}
Floor = Annotated[int, whole(0, MOST_FLOORS)]
Markers = Annotated[int, whole(0, MOST_MARKERS)]


class Unit(Profile):
    """`models` are the centres, leader first. With no map, or `inside` something, their number is enough.

    A number of them `at` a point stand in formation round it.
    """

    name: Name
    side: Name
    models: Annotated[tuple[Point, ...] | int, Parsed(_parse_models, _MODELS)]
    at: PointField | None = Field(None, exclude=True)
    base: Annotated[float | tuple[float, float], Parsed(_parse_base, {"anyOf": [_MILLIMETRES.schema, _SIZES]})] = 25.0
    suppression: Markers = 0
    facing: Angle = 0.0
    arc: Annotated[float, real(1, 360)] = 360.0
    floor: Floor = 0
    inside: Name | None = None
    nerve_due: Flag = False

    @model_validator(mode="after")
    def _put_down(self) -> Self:
        if self.at is None:
            return self
        if not isinstance(self.models, int):
            raise ArbitroError("at", Text("warpath-orders.at_needs_a_number"))
        pitch, span = 2 * self.shape.girth + _GAP, range(-self.models // 2, self.models // 2 + 2)
        nearest = nsmallest(self.models, product(span, span), key=lambda cell: math.hypot(*cell))
        centres = tuple((tidy(self.at[0] + pitch * x), tidy(self.at[1] + pitch * y)) for y, x in nearest)
        # A form is frozen, and pydantic ignores a copy that is returned to its constructor.
        vars(self).update(models=centres, at=None)
        return self

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if isinstance(self.base, tuple) and self.kind != "armour":
            raise ArbitroError("base", Text("warpath.rectangle_for_armour", unit=self.name))
        if self.floor and (self.inside or not self.climbs):
            raise ArbitroError("floor", Text("warpath.cannot_be_upstairs", unit=self.name))
        return self

    @property
    def size(self) -> int:
        return self.models if isinstance(self.models, int) else len(self.models)

    @property
    def centres(self) -> tuple[Point, ...]:
        """Where its models stand: nowhere, if they are inside something or there is no map."""
        return () if self.inside or isinstance(self.models, int) else self.models

    @property
    def climbs(self) -> bool:
        return self.kind in ("infantry", "hero")

    @property
    def rides(self) -> bool:
        """WP-23: whether a transport may carry it."""
        return self.kind != "armour" and "bulky" not in self.rules

    @property
    def room(self) -> int:
        return self.capacity

    @property
    def shape(self) -> Body:
        """A base, round the origin."""
        if isinstance(self.base, tuple):
            return rectangle(self.base[0] / MM_PER_INCH, self.base[1] / MM_PER_INCH, self.facing)
        return Body(((0.0, 0.0),), self.base / MM_PER_INCH / 2)

    @property
    def width(self) -> float:
        """A base at its narrowest, in inches."""
        return (min(self.base) if isinstance(self.base, tuple) else self.base) / MM_PER_INCH

    @property
    def hull(self) -> Hull:
        """A transport on the table, as something to go into and come out of."""
        body = self.shape.at(self.centres[0])
        outline = {"polygon": body.corners} if len(body.corners) > 1 else {"circle": (*body.corners[0], body.radius)}
        return read(Hull, {"name": self.name, "kind": "building", **outline})

    def changed(self, **changes: Any) -> "Unit":
        return self.model_copy(update=changes)


def model_label(model: int) -> Text:
    return Text("warpath.model", number=model) if model else Text("warpath.leader")
