"""Units, tables and orders as users give them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, WrapSerializer, WrapValidator, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.advice import goals
from arbitro.games.whfb.rulebook import CHARGE_WHEEL, LONG_BASES, WHEEL
from arbitro.games.whfb.rules import orders
from arbitro.games.whfb.rules.blocks import Block, Troops, bearing
from arbitro.games.whfb.rules.ground import BERTH, SOLID, TERRAIN, USUAL_COVER, Surroundings, TablePiece
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state.notation import LONGEST, SIDE_WORDS, parse_orders
from arbitro.geometry.shapes import ANGLE, FARTHEST, MM_PER_INCH, Angle, Outline, PointField
from arbitro.geometry.sweeps import Shape
from arbitro.inputs import Flag, Form, Name, Parsed, read, reading, real, shown, whole, word

MOST_MODELS = 10_000
MOST_ORDERS = 200
MOST_PIECES = 300
MOST_UNITS = 400
# The largest base of a man-sized model on foot, in millimetres.
MAN_SIZED = 25
MM_PER_UNIT = {"cm": 10.0, "in": MM_PER_INCH}
USUAL_SIZE = {"cm": (180.0, 120.0), "in": (72.0, 48.0)}

_SIDE = word(*orders.SIDES, media_vuelta="about", **SIDE_WORDS)


def _pair(each: Parsed) -> Parsed:
    def parse(value: object) -> tuple[float, float]:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise ArbitroError("", Text("whfb.not_a_size", value=shown(value)))
        return each.parse(value[0]), each.parse(value[1])

    return Parsed(parse, {"type": "array", "items": dict(each.schema), "minItems": 2, "maxItems": 2})


def _parse_turn(value: object) -> str | float:
    is_word = isinstance(value, str) and not any(letter.isdigit() for letter in value[:100])
    turn: str | float = _SIDE.parse(value) if is_word else ANGLE.parse(value)
    return turn


def degrees(side: str | float) -> float:
    return orders.SIDES[side] if isinstance(side, str) else side


UNITS = word("cm", "in", pulgadas="in", inches="in", inch="in")
Units = Annotated[Literal["cm", "in"], UNITS]
Count = Annotated[int, whole(1, MOST_MODELS)]
Some = Annotated[int, whole(0, MOST_MODELS)]
Movement = Annotated[float, real(0.1, 1000)]
Base = Annotated[tuple[float, float], _pair(real(1, 2000))]
Size = Annotated[tuple[float, float], _pair(real(1, FARTHEST))]
Side = Annotated[str | float, Parsed(_parse_turn, {"anyOf": [dict(_SIDE.schema), dict(ANGLE.schema)]})]


class Readings(Form):
    round_down: Flag = False
    wheel: Annotated[Literal["arc", "chord"], reading(WHEEL)] = "arc"
    long_bases: Annotated[Literal["centre", "back"], reading(LONG_BASES)] = "centre"
    charge_wheel: Annotated[Literal["anywhere", "start"], reading(CHARGE_WHEEL)] = "anywhere"


def check_frontage(frontage: int | None, models: int, field: str) -> None:
    if frontage is not None and frontage > models:
        raise ArbitroError(field, Text("whfb.too_wide", frontage=frontage, count=models))


class Unit(Form):
    name: Name | None = None
    models: Count
    frontage: Count
    move: Movement
    base: Base = (20.0, 20.0)
    at: PointField = (0.0, 0.0)
    facing: Angle = 0.0
    lance: Flag = False
    command: Some = 0
    characters: Some = 0
    fast_cavalry: Flag = False
    chariot: Flag = False
    marches_near_enemies: Flag = False
    skirmishers: Flag = False

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        # In a saved game, a unit with no models left keeps its last frontage.
        check_frontage(self.frontage, self.models or MOST_MODELS, "frontage")
        if self.command + self.characters > self.models:
            field = "command" if self.command > self.models else "characters"
            leaders = self.command + self.characters
            raise ArbitroError(field, Text("whfb.too_many_leaders", leaders=leaders, count=self.models))
        return self

    @property
    def is_man_on_foot(self) -> bool:
        return max(self.base) <= MAN_SIZED and not (self.fast_cavalry or self.chariot)

    def block(self, units: str) -> Block:
        width, depth = (side / MM_PER_UNIT[units] for side in self.base)
        alone_on_foot = self.models == 1 and self.is_man_on_foot
        rules = self.fast_cavalry, self.lance, self.chariot, self.marches_near_enemies or alone_on_foot
        troops = Troops(self.models, self.move, width, depth, self.command, self.characters, *rules)
        troops = troops._replace(alone_on_foot=alone_on_foot, skirmishers=self.skirmishers)
        # A saved game with no map has no positions.
        return Block(troops, self.frontage, complex(*self.at or ()), bearing(self.facing))

    def piece(self, kind: str, number: int, units: str) -> TablePiece:
        """The unit as something in another's way."""
        name = Text("whfb.piece.unit_named", name=self.name) if self.name else Text("whfb.piece.unit", number=number)
        return TablePiece(kind, name, (), label=self.name).at(self.block(units))


class OtherUnit(Unit):
    """A unit that stays where it is."""

    move: Movement = 10.0
    at: PointField
    side: Annotated[Literal["enemy", "friend"], word("enemy", "friend", enemigo="enemy", amigo="friend")] = "enemy"


class Terrain(Outline):
    """Without `cover`, an obstacle gives hard cover and difficult ground soft."""

    kind: Annotated[
        str,
        word(*TERRAIN, impasable="impassable", difícil="difficult", muy_difícil="very_difficult", obstáculo="obstacle"),
    ]
    blocks_sight: Flag = False
    cover: Annotated[str, word("none", "soft", "hard", ninguna="none", ligera="soft", pesada="hard")] | None = None

    def piece(self, number: int) -> TablePiece:
        which = Text("whfb.quoted", name=self.name) if self.name else Text("whfb.numbered", number=number)
        shape = Shape.of((complex(*corner) for corner in self.corners), self.radius)
        name, cover = Text(f"whfb.piece.{self.kind}", which=which), self.cover or USUAL_COVER[self.kind]
        return TablePiece(self.kind, name, (shape,), label=self.name, blocks_sight=self.blocks_sight, cover=cover)


class Landscape(Form):
    """A table without its units. It runs from the origin to `size`."""

    size: Size | None = None
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MOST_PIECES)] = ()

    def ground(self, units: str, others: Sequence[TablePiece]) -> Surroundings:
        terrain = [each.piece(number) for number, each in enumerate(self.terrain, 1)]
        return Surroundings(self.size or USUAL_SIZE[units], [*terrain, *others], BERTH[units])


class Tabletop(Landscape):
    units: Annotated[tuple[OtherUnit, ...], Field(max_length=MOST_UNITS)] = ()


def make_world(units: str, readings: Readings, ground: Surroundings | None) -> World:
    chosen = readings.round_down, readings.wheel == "chord", readings.long_bases == "centre"
    return World(units, *chosen, ground, wheels_first=readings.charge_wheel == "start")


def misplaced(block: Block, world: World) -> Text | None:
    """Why a unit cannot stand where it is."""
    for piece in world.ground.under(block) if world.ground else ():
        if piece.kind == "edge":
            far = piece.shapes[0].corners[2]
            return Text("whfb.starts_off", width=world.length(far.real), depth=world.length(far.imag))
        if piece.kind in SOLID and piece.block is not block:
            return Text("whfb.starts_inside", piece=piece.name)
    return None


class NewFormation(Form):
    frontage: Count | None = None
    facing: Angle | None = None


class WrittenOrder(Form):
    """Exactly one of the five. `frontage` goes with `ranks`."""

    advance: Annotated[float, real(-FARTHEST, FARTHEST)] | None = None
    turn: Side | None = None
    wheel: Angle | None = None
    ranks: Annotated[int, whole(-MOST_MODELS, MOST_MODELS)] | None = None
    frontage: Count | None = None
    reform: NewFormation | None = None

    @model_validator(mode="after")
    def _is_one_order(self) -> Self:
        if self.frontage is not None and self.ranks is None:
            raise ArbitroError("frontage", Text("whfb.frontage_alone"))
        if [self.advance, self.turn, self.wheel, self.ranks, self.reform].count(None) != 4:
            raise ArbitroError("", Text("whfb.one_order"))
        return self

    def order(self) -> orders.Order:
        if self.advance is not None:
            return orders.Advance(self.advance)
        if self.turn is not None:
            return orders.SpotTurn(degrees(self.turn))
        if self.wheel is not None:
            return orders.Wheel(self.wheel)
        if self.ranks is not None:
            return orders.Ranks(self.ranks, self.frontage)
        assert self.reform
        return orders.Reform(self.reform.frontage, self.reform.facing)


class _Listed(Form):
    orders: Annotated[tuple[WrittenOrder, ...], Field(max_length=MOST_ORDERS)]


def _keep_text(given: object, as_list: Callable[[Any], Any]) -> Any:
    return given if isinstance(given, str) else as_list(given)


def _list_or_text(schema: dict[str, Any]) -> None:
    as_list = {key: schema.pop(key) for key in ("type", "items", "maxItems") if key in schema}
    schema["anyOf"] = [as_list, {"type": "string", "maxLength": LONGEST}]


# A list of orders, or the same as text, which is read once the units of length are known.
if TYPE_CHECKING:
    Orders = Sequence[WrittenOrder] | str
else:
    Orders = Annotated[
        tuple[WrittenOrder, ...],
        Field(max_length=MOST_ORDERS, json_schema_extra=_list_or_text),
        WrapValidator(_keep_text),
        WrapSerializer(_keep_text),
    ]


def orders_for(given: Orders, models: int, units: str) -> list[orders.Order]:
    if isinstance(given, str):
        try:
            listed = parse_orders(given, units)
        except ArbitroError as error:
            raise error.within("orders") from None
        given = read(_Listed, {"orders": listed}).orders
    for at, each in enumerate(given):
        check_frontage(each.frontage, models, f"orders.{at}.frontage")
        check_frontage(each.reform.frontage if each.reform else None, models, f"orders.{at}.reform.frontage")
    return [each.order() for each in given]


class Goal(NewFormation):
    """Any mix of the three."""

    at: PointField | None = None

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if self.at is None and self.facing is None and self.frontage is None:
            raise ArbitroError("", Text("whfb.empty_goal"))
        return self

    def goal(self) -> goals.Destination:
        at = None if self.at is None else complex(*self.at)
        return goals.Destination(at, None if self.facing is None else bearing(self.facing), self.frontage)
