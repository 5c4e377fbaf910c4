"""Pieces of terrain."""

import math
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.geometry import regions
from arbitro.geometry.bodies import Body
from arbitro.geometry.shapes import TOLERANCE, Outline, Point, PointField, parse_point, parse_points, points, spot
from arbitro.inputs import Flag, Form, Parsed, field_name, read, real, whole, word
from arbitro.inputs.fields import to_roll

MOST_FLOORS = 50
# WP-18
DEFENCES = {"hut": 7, "cabin": 8, "brick": 9, "concrete": 10, "bunker": 11}
_SQUARE_INCHES_A_MODEL = 6 * 6 / 10
# How far from its wall an opening may be written.
_OFF_THE_WALL = 0.25

Kind = Literal["impassable", "obstacle", "decorative", "difficult", "ruin", "building"]
_KINDS = word(
    *get_args(Kind),
    impasable="impassable",
    obstáculo="obstacle",
    decorativo="decorative",
    difícil="difficult",
    ruina="ruin",
    edificio="building",
)
_MATERIALS = word(*DEFENCES, choza="hut", cabaña="cabin", ladrillo="brick", hormigón="concrete", búnker="bunker")
_ONLY_FOR = dict.fromkeys(("floors", "difficult"), "ruin") | dict.fromkeys(
    ("openings", "material", "defence", "capacity"), "building"
)


def _parse_opening(value: object) -> Point | tuple[Point, ...]:
    if isinstance(value, list | tuple) and len(value) == 2 and isinstance(value[0], list | tuple):
        return parse_points(value, 2)
    return parse_point(value)


Opening = Annotated[
    PointField | tuple[Point, ...], Parsed(_parse_opening, {"anyOf": [points(2).schema["items"], points(2).schema]})
]


_Length = Annotated[float, real(0.01, 2000)]


class _Rectangle(Form):
    at: PointField
    size: tuple[_Length, _Length]


class Piece(Outline):
    """A ruin's `floors` are the heights of its upper floors. A building with `openings` can be entered.

    A rectangle may be given as its `size`, across and deep, and the point that its centre is `at`.
    """

    kind: Annotated[Kind, _KINDS]
    floors: Annotated[tuple[Annotated[float, real(0.1, 500)], ...], Field(max_length=MOST_FLOORS)] = ()
    difficult: Flag = True
    openings: Annotated[tuple[Opening, ...], Field(max_length=100)] = ()
    material: Annotated[str, _MATERIALS] | None = None
    defence: Annotated[int, to_roll(1, 200)] | None = None
    capacity: Annotated[int, whole(1, 2000)] | None = None
    at: PointField | None = Field(None, exclude=True)
    size: tuple[_Length, _Length] | None = Field(None, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _as_an_outline(cls, data: Any) -> Any:
        fields = {field_name(key): value for key, value in data.items()} if isinstance(data, dict) else {}
        if not (given := {key: value for key in ("at", "size") if (value := fields.pop(key, None)) is not None}):
            return data
        if fields.get("polygon") or fields.get("circle"):
            raise ArbitroError(next(iter(given)), Text("warpath-orders.size_or_outline"))
        placed = read(_Rectangle, given)
        (x, y), (across, deep) = placed.at, placed.size
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return fields | {"polygon": [(x + right * across / 2, y + up * deep / 2) for right, up in corners]}

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for field in _ONLY_FOR.keys() & self.model_fields_set:
            if self.kind != _ONLY_FOR[field] and getattr(self, field) != Piece.model_fields[field].default:
                raise ArbitroError(field, Text("warpath.only_for", kind=Text(f"warpath.value.{_ONLY_FOR[field]}")))
        if any(upper <= lower for lower, upper in pairwise(self.floors)):
            raise ArbitroError("floors", Text("warpath.floors_rise"))
        if self.openings and not self.name:
            raise ArbitroError("name", Text("warpath.name_the_building"))
        for at, opening in enumerate(self.ways_in if self.openings else ()):
            if any(self._from_the_wall(end) > _OFF_THE_WALL for end in opening.corners):
                fault = Text("warpath.opening_off_wall", name=self.name, place=spot(opening.corners[0]))
                raise ArbitroError(f"openings.{at}", fault)
        return self

    def _from_the_wall(self, point: Point) -> float:
        wall = self.body.core if self.circle else self.body.core.edge
        return abs(wall.distance(regions.shape([point])) - self.radius)

    @cached_property
    def body(self) -> Body:
        return Body(self.corners, self.radius)

    @property
    def ways_in(self) -> list[Body]:
        """Each opening as a point or a segment."""
        ends = [each if isinstance(each[0], tuple) else (each,) for each in self.openings]
        return [Body(tuple(dict.fromkeys(each))) for each in ends]

    @property
    def is_solid(self) -> bool:
        return self.kind in ("impassable", "building")

    @property
    def is_difficult(self) -> bool:
        return self.kind == "difficult" or (self.kind == "ruin" and self.difficult)

    @property
    def toughness(self) -> int:
        """A building's Defence: as agreed, or as suggested for its material."""
        return self.defence or DEFENCES[self.material or "brick"]

    @property
    def room(self) -> int:
        """A building's capacity: as agreed, or as suggested for its plan."""
        area = self.body.core.area + math.pi * self.radius**2
        return self.capacity or max(math.floor(area / _SQUARE_INCHES_A_MODEL + 100 * TOLERANCE), 1)

    def height(self, floor: int) -> float:
        return self.floors[floor - 1] if floor else 0.0

    def holds(self, point: Point) -> bool:
        return self.body.gap(Body((point,))) <= TOLERANCE

    @property
    def label(self) -> Text:
        """What to call it in a sentence."""
        if self.name:
            return Text("warpath.named", name=self.name)
        return Text(f"warpath.piece.{self.kind}", place=spot(self.body.core.inner_point))


class Hull(Piece):
    """WP-23: a transport's outline, all of which is a way in."""

    @property
    def ways_in(self) -> list[Body]:
        return [self.body]
