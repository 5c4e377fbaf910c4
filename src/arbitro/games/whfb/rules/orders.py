"""What a unit can be told to do. An order may well be illegal: the rules judge that."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from arbitro.geometry.shapes import PLACES

SIDES = {"right": 90.0, "about": 180.0, "left": 270.0}
_SIDE_AT = {angle - turned: side for side, angle in SIDES.items() for turned in (0, 360)}


@dataclass(frozen=True, slots=True)
class Advance:
    distance: float


@dataclass(frozen=True, slots=True)
class SpotTurn:
    """Clockwise, in degrees."""

    angle: float

    @property
    def side(self) -> str | None:
        """`right`, `about` or `left`, if the angle is one of those."""
        return _SIDE_AT.get(self.angle)


@dataclass(frozen=True, slots=True)
class Wheel:
    """Clockwise, in degrees."""

    angle: float


@dataclass(frozen=True, slots=True)
class Pivot(Wheel):
    """What a single model makes of a charge's wheel (WH-15): round its centre, and for nothing."""


@dataclass(frozen=True, slots=True)
class Ranks:
    change: int
    frontage: int | None = None


@dataclass(frozen=True, slots=True)
class Reform:
    """What is left out stays as it is."""

    frontage: int | None = None
    facing: float | None = None


Order = Advance | SpotTurn | Wheel | Ranks | Reform
TURNS = tuple(SpotTurn(angle) for angle in SIDES.values())


def to_data(order: Order) -> dict[str, Any]:
    match order:
        case Advance(distance):
            return {"advance": distance}
        case SpotTurn(angle):
            return {"turn": order.side or angle}
        case Pivot(angle):
            return {"pivot": angle}
        case Wheel(angle):
            return {"wheel": angle}
        case Ranks(change, frontage):
            return {"ranks": change} if frontage is None else {"ranks": change, "frontage": frontage}
        case Reform(frontage, facing):
            given = {"frontage": frontage, "facing": facing}
            return {"reform": {name: value for name, value in given.items() if value is not None}}


def split(order: Advance | Wheel, fraction: float) -> tuple[Advance | Wheel, Advance | Wheel]:
    """A first part that can be written down, never more than that fraction, and the rest."""
    amount = order.distance if isinstance(order, Advance) else order.angle
    first = math.trunc(round(amount * fraction * 10**PLACES, 4)) / 10**PLACES
    return type(order)(first), type(order)(round(amount - first, PLACES))


def rounded(order: Order) -> Order:
    """A reform's facing is left exact: a hair askew, one that stretches all it may would stretch too far."""
    match order:
        case Advance(distance):
            return Advance(round(distance, PLACES))
        case Wheel(angle):
            return type(order)(round(angle, PLACES))
    return order


def merged(orders: Iterable[Order], widest_wheel: float) -> list[Order]:
    """The same path with no empty order, and with advances or wheels that continue each other made one."""
    path: list[Order] = []
    for order in orders:
        match path[-1] if path else None, order:
            case _, (Advance(amount) | Wheel(amount)) if abs(amount) < 5e-7:
                pass
            case Advance(first), Advance(second):
                path[-1] = Advance(first + second)
            case Wheel(first), Wheel(second) if first * second > 0 and abs(first + second) <= widest_wheel:
                path[-1] = Wheel(first + second)
            case _:
                path.append(order)
    return [rounded(order) for order in path]
