"""Units and their bases."""

from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.state.terrain import MOST_FLOORS
from arbitro.geometry.bodies import Body, rectangle
from arbitro.geometry.shapes import MM_PER_INCH, Angle, Point, parse_points, points
from arbitro.inputs import Form, Name, Parsed, parse_whole, real, whole, word
from arbitro.inputs.fields import to_roll

MOST_MODELS = 300
MOST_MARKERS = 1000

_MILLIMETRES = real(0.1, 3000)
_KINDS = word(
    "infantry",
    "hero",
    "ordnance",
    "armour",
    infantería="infantry",
    héroe="hero",
    artillería="ordnance",
    blindado="armour",
    armor="armour",
)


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


class Unit(Form):
    """`models` are the centres, leader first. For a unit `inside` a building, their number is enough."""

    name: Name
    side: Name
    models: Annotated[tuple[Point, ...] | int, Parsed(_parse_models, _MODELS)]
    speed: Annotated[float, real(0, 200)] = 5.0
    kind: Annotated[Literal["infantry", "hero", "ordnance", "armour"], _KINDS] = "infantry"
    base: Annotated[float | tuple[float, float], Parsed(_parse_base, {"anyOf": [_MILLIMETRES.schema, _SIZES]})] = 25.0
    defence: Annotated[int, to_roll(1, 200)] = 4
    crushing: Annotated[int, whole(0, 200)] = 0
    suppression: Markers = 0
    facing: Angle = 0.0
    arc: Annotated[float, real(1, 360)] = 360.0
    floor: Floor = 0
    inside: Name | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if isinstance(self.base, tuple) and self.kind != "armour":
            raise ArbitroError("base", Text("warpath.rectangle_for_armour", unit=self.name))
        if isinstance(self.models, int) and not self.inside:
            raise ArbitroError("models", Text("warpath.give_centres", unit=self.name))
        if self.floor and (self.inside or not self.climbs):
            raise ArbitroError("floor", Text("warpath.cannot_be_upstairs", unit=self.name))
        return self

    @property
    def size(self) -> int:
        return self.models if isinstance(self.models, int) else len(self.models)

    @property
    def centres(self) -> tuple[Point, ...]:
        """Where its models stand: nowhere, if they are in a building."""
        return () if self.inside or isinstance(self.models, int) else self.models

    @property
    def climbs(self) -> bool:
        return self.kind in ("infantry", "hero")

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

    def changed(self, **changes: Any) -> "Unit":
        return self.model_copy(update=changes)


def model_label(model: int) -> Text:
    return Text("warpath.model", number=model) if model else Text("warpath.leader")
