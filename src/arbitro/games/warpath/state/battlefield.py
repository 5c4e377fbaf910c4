"""The table: its terrain and its units, checked to be something that could stand on a real one."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit, model_label
from arbitro.geometry.bodies import Body, clashes, cores_of
from arbitro.geometry.shapes import TOLERANCE, Point, spot
from arbitro.inputs import Flag, Form, Name, fold, pick, real

MOST_PIECES = 1000
MOST_CORNERS = 10_000
MOST_UNITS = 300
MOST_BASES = 3000

_Length = Annotated[float, real(1, 2000)]
Size = tuple[_Length, _Length]
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_UNITS)]


class Battlefield(Form):
    """`sides` take their colours in that order, and then any others in the order of their units.

    With no `map`, units have a number of models and no places, and the players give the distances.
    """

    size: Size = (72.0, 48.0)
    terrain: Annotated[tuple[Piece, ...], Field(max_length=MOST_PIECES)] = ()
    units: Annotated[tuple[Unit, ...], Field(max_length=MOST_UNITS)]
    sides: Names = ()
    map: Flag = True

    @field_validator("terrain", mode="before")
    @classmethod
    def _not_far_too_many_corners(cls, given: Any) -> Any:
        """Checking outlines is slow, so a table that is far past the limit is refused first."""
        pieces = given[:MOST_PIECES] if isinstance(given, list) else ()
        polygons = [piece.get("polygon") for piece in pieces if isinstance(piece, dict)]
        if sum(len(each) for each in polygons if isinstance(each, list)) > 2 * MOST_CORNERS:
            raise ArbitroError("", Text("warpath.too_many_corners", most=MOST_CORNERS))
        return given

    @model_validator(mode="after")
    def _could_be_real(self) -> Self:
        if sum(len(piece.corners) for piece in self.terrain) > MOST_CORNERS:
            raise ArbitroError("terrain", Text("warpath.too_many_corners", most=MOST_CORNERS))
        if sum(unit.size for unit in self.units) > MOST_BASES:
            raise ArbitroError("units", Text("warpath.too_many_models", most=MOST_BASES))
        if self.terrain and not self.map:
            raise ArbitroError("terrain", Text("warpath-orders.no_map"))
        self._check_names()
        for at, unit in enumerate(self.units):
            try:
                self._check_inside(unit) if unit.inside else self._check_standing(unit)
            except ArbitroError as error:
                raise error.within("units", at) from None
        for floor in {unit.floor for unit in self.units}:
            self._check_overlaps(floor)
        return self

    def _check_names(self) -> None:
        seen = set()
        for field, things in (("terrain", self.terrain), ("units", self.units)):
            for at, name in enumerate(thing.name for thing in things):
                if name and fold(name) in seen:
                    raise ArbitroError(f"{field}.{at}.name", Text("warpath.name_twice", name=name))
                seen.add(fold(name or ""))

    def _check_inside(self, unit: Unit) -> None:
        holder = self.holder(unit.inside or "", "inside")
        occupants, carrier = self.inside(holder.name or ""), [holder] if isinstance(holder, Unit) else []
        values = {"unit": unit.name, "building": holder.name}
        if isinstance(holder, Unit) and not unit.rides:
            raise ArbitroError("inside", Text("warpath-orders.cannot_ride", unit=unit.name))
        if isinstance(holder, Piece) and (not holder.openings or unit.kind == "armour"):
            raise ArbitroError("inside", Text("warpath.cannot_be_inside", **values))
        if any(are_enemies(unit, other) for other in (*occupants, *carrier)):
            raise ArbitroError("inside", Text("warpath.shared_with_enemy", **values))
        if sum(other.size for other in occupants) > holder.room:
            raise ArbitroError("inside", Text("warpath.over_capacity", room=holder.room, **values))

    def _check_standing(self, unit: Unit) -> None:
        if self.map and not unit.centres:
            raise ArbitroError("models", Text("warpath.give_centres", unit=unit.name))
        if not self.map and (unit.centres or unit.floor):
            raise ArbitroError("models" if unit.centres else "floor", Text("warpath-orders.no_map"))
        left, bottom, right, top = self.box_for(unit.shape)
        for model, (x, y) in enumerate(unit.centres):
            if max(left - x, x - right, bottom - y, y - top) > TOLERANCE:
                fault = Text("warpath.starts_off_table", width=self.size[0], depth=self.size[1], **_who(unit, model))
                raise ArbitroError(f"models.{model}", fault)
            if unit.floor and not self.ruin_at((x, y), unit.floor):
                fault = Text("warpath.starts_in_the_air", floor=unit.floor, **_who(unit, model))
                raise ArbitroError(f"models.{model}", fault)

    def _check_overlaps(self, floor: int) -> None:
        solids = [piece for piece in self.terrain if piece.is_solid]
        bodies, owners = [piece.body for piece in solids], list[tuple[Unit, int]]()
        here = [(at, unit) for at, unit in enumerate(self.units) if unit.floor == floor and unit.centres]
        for _, unit in here:
            bodies += map(unit.shape.at, unit.centres)
            owners += [(unit, model) for model in range(unit.size)]
        cores, radii = cores_of(bodies), np.array([body.radius for body in bodies])
        first = len(solids)
        for at, unit in here:
            last = first + unit.size
            for model, other in zip(
                *clashes(cores[first:last], cores[:last], radii[:last] + radii[first]), strict=True
            ):
                if other < first + model:
                    what = solids[other].label if other < len(solids) else _base(*owners[other - len(solids)])
                    fault = Text("warpath.starts_overlapping", other=what, **_who(unit, int(model)))
                    raise ArbitroError(f"units.{at}.models.{model}", fault)
            first = last

    def box_for(self, shape: Body) -> tuple[float, float, float, float]:
        """Where the centre of a base can be without the base leaving the table."""
        x, y = (max(corner[axis] for corner in shape.corners) + shape.radius for axis in (0, 1))
        return x, y, self.size[0] - x, self.size[1] - y

    def unit(self, name: str, field: str = "unit") -> Unit:
        return pick(name, {unit.name: unit for unit in self.units}, field)

    @property
    def buildings(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.terrain if piece.kind == "building" and piece.name}

    def building(self, name: str, field: str = "building") -> Piece:
        return pick(name, self.buildings, field)

    @property
    def holders(self) -> dict[str, Piece | Unit]:
        """The buildings and the transports."""
        return {**self.buildings, **{unit.name: unit for unit in self.units if unit.capacity}}

    def holder(self, name: str, field: str = "building") -> Piece | Unit:
        return pick(name, self.holders, field)

    def carrier(self, unit: Unit) -> Unit | None:
        """The transport that a unit is in."""
        holder = self.holder(unit.inside) if unit.inside else None
        return holder if isinstance(holder, Unit) else None

    def shelter(self, name: str) -> Piece:
        """A building, or a transport's hull."""
        holder = self.holder(name)
        return holder.hull if isinstance(holder, Unit) else holder

    def inside(self, name: str) -> list[Unit]:
        return [unit for unit in self.units if unit.inside and fold(unit.inside) == fold(name)]

    def occupants(self, building: Piece) -> list[Unit]:
        return self.inside(building.name or "")

    def ruin_at(self, point: Point, floor: int) -> Piece | None:
        """The ruin that has that upper floor at a point."""
        return next((piece for piece in self.terrain if len(piece.floors) >= floor > 0 and piece.holds(point)), None)

    def to_data(self) -> dict[str, Any]:
        """The table as a person would write it: without the fields that have their default."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def with_units(self, changed: Iterable[Unit] = (), gone: Iterable[Unit] = ()) -> "Battlefield":
        new, lost = {unit.name: unit for unit in changed}, {unit.name for unit in gone}
        units = tuple(new.get(unit.name, unit) for unit in self.units if unit.name not in lost)
        after = self.model_copy(update={"units": units})
        return after.coloured_as(self) if lost else after

    @property
    def side_numbers(self) -> dict[str, int]:
        """Each side's place in the order of colours, by its folded name."""
        return {side: at for at, side in enumerate(self._side_names)}

    @property
    def _side_names(self) -> dict[str, str]:
        return {fold(side): side for side in (*self.sides, *(unit.side for unit in self.units))}

    def coloured_as(self, before: "Battlefield") -> "Battlefield":
        """With the earlier order of sides written down, if one of them would otherwise change colour."""
        was = before.side_numbers
        if all(was.get(side, at) == at for side, at in self.side_numbers.items()):
            return self
        return self.model_copy(update={"sides": tuple(before._side_names.values())[:MOST_UNITS]})


def are_enemies(unit: Unit, other: Unit) -> bool:
    return fold(unit.side) != fold(other.side)


def _who(unit: Unit, model: int) -> dict[str, object]:
    return {"unit": unit.name, "model": model_label(model), "place": spot(unit.centres[model])}


def _base(unit: Unit, model: int) -> Text:
    return Text("warpath.base_of", unit=unit.name, model=model_label(model))
