"""What players declare. A question and a saved game's action take the same fields."""

from typing import Annotated, Literal

from pydantic import Field

from arbitro.games.warpath.rulebook import CHARGE_OBSTACLES
from arbitro.games.warpath.rules.faults import Waypoint
from arbitro.games.warpath.state.terrain import MOST_FLOORS
from arbitro.games.warpath.state.units import MOST_MARKERS, MOST_MODELS, Floor
from arbitro.geometry.shapes import Angle, Point, PointField, parse_point, points
from arbitro.inputs.fields import Flag, Name, Parsed, parse_whole, reading, whole, word
from arbitro.inputs.forms import Form

MOST_WAYPOINTS = 2000


def _parse_waypoint(value: object) -> Waypoint:
    if isinstance(value, list | tuple) and len(value) == 3:
        return *parse_point(value[:2]), parse_whole(value[2], 0, MOST_FLOORS)
    return parse_point(value)


_Waypoint = Annotated[Waypoint, Parsed(_parse_waypoint, {**points(1).schema["items"], "maxItems": 3})]
_Path = Annotated[tuple[_Waypoint, ...], Field(max_length=MOST_WAYPOINTS)]
Paths = Annotated[tuple[_Path, ...], Field(max_length=MOST_MODELS)]
Model = Annotated[int, whole(0, MOST_MODELS - 1)]
Pace = Annotated[Literal["move", "double"], word("move", "double", moverse="move", mover="move", doblar="double")]
_ORDERS = word("halt", "move", "double", alto="halt", moverse="move", mover="move", doblar="double")
_Opening = Annotated[int, whole(0, 99)]


class Readings(Form):
    charge_obstacles: Annotated[Literal["block", "cross"], reading(CHARGE_OBSTACLES)] = "block"


class OfUnit(Form):
    unit: Name


class Route(OfUnit):
    order: Pace
    to: PointField
    model: Model = 0
    floor: Floor | None = None
    facing: Angle | None = None


class Move(OfUnit):
    order: Annotated[Literal["halt", "move", "double"], _ORDERS]
    paths: Paths | None = None
    floor: Floor | None = None
    facing: Angle | None = None


class Plan(OfUnit):
    """The leader goes to `to`. With `closest`, a unit that cannot get there goes as far as it can."""

    order: Pace
    to: PointField
    floor: Floor | None = None
    facing: Angle | None = None
    closest: Flag = False


class Aim(OfUnit):
    target: Name


class Charge(Aim):
    paths: Paths | None = None


class Reach(OfUnit):
    model: Model | None = None
    floor: Floor | None = None


class Enter(OfUnit):
    building: Name
    order: Pace = "move"
    opening: _Opening | None = None
    paths: Paths | None = None


class Leave(OfUnit):
    """The models stand at `models`, or else as near as they can to `to`."""

    opening: _Opening | None = None
    to: PointField | None = None
    models: Annotated[tuple[Point, ...], points(MOST_MODELS)] | None = None


class Collapse(Form):
    building: Name
    casualties: Annotated[dict[Name, Annotated[int, whole(0, MOST_MODELS)]], Field(max_length=300)] = Field({})


class Casualties(OfUnit):
    """What the players' dice did to a unit: `count` models of the referee's choice, or those in `models`."""

    count: Annotated[int, whole(0, MOST_MODELS)] = 0
    models: Annotated[tuple[Model, ...], Field(max_length=MOST_MODELS)] = ()
    suppression: Annotated[int, whole(-MOST_MARKERS, MOST_MARKERS)] = 0
    charged_by: Name | None = None
