"""A ship's sheet, and what has happened to it so far."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.state.fields import (
    LOCATION,
    NAME,
    PLACE,
    POST,
    SHIP_DAMAGE_TYPE,
    SYSTEM,
    Armour,
    Count,
    Location,
    Manoeuvre,
    TurnNumber,
    WeaponKind,
    each_named_once,
    keyed,
    one_of,
    parse_place,
    some,
)
from arbitro.games.exo.state.words import GOALS, LOCATIONS, MOST_POINTS, POSTS, ShipPlace, named
from arbitro.inputs import Flag, Form, Name, Parsed, field_name, whole

MOST_SHIPS = 60

_POINTS = whole(0, MOST_POINTS)
_POST_PLACE = Parsed(
    lambda value: None if field_name(value) in ("none", "null", "false", "no") else parse_place(value),
    PLACE.schema,
    lambda place: str(place) if place else "none",
)


class ShipWeapon(Form):
    name: Name
    kind: WeaponKind
    forward: Flag = False


class Patch(Form):
    """A repaired point, which is lost again when turn `until` ends."""

    location: Location
    kind: Annotated[int, SHIP_DAMAGE_TYPE]
    until: TurnNumber


class Power(Form):
    """`reactor` counts the systems that it feeds, and `since` is the turn in which the power stopped being normal."""

    raised: Annotated[tuple[str, ...], some(SYSTEM, 4)] = ()
    lowered: Annotated[tuple[str, ...], some(SYSTEM, 4)] = ()
    reactor: Annotated[int, whole(0, 4)] = 0
    since: TurnNumber = 0

    @property
    def changed(self) -> bool:
        return bool(self.raised or self.lowered)


class Ship(Form):
    name: Name
    side: Name
    model: Name | None = None
    load: Name | None = None
    goal: Annotated[str, one_of(*GOALS)] = "fight"
    automatic: Flag = False
    armour: Armour
    manoeuvre: Manoeuvre
    points: Annotated[Mapping[str, int], keyed(LOCATION, _POINTS)]
    weapons: Annotated[tuple[ShipWeapon, ...], Field(max_length=MOST_POINTS)] = ()
    posts: Annotated[Mapping[str, ShipPlace | None], keyed(POST, _POST_PLACE)] = Field(default_factory=dict)
    adjacent: Annotated[Mapping[str, tuple[str, ...]], keyed(LOCATION, some(LOCATION, 5))] = Field(default_factory=dict)
    airlocks: Annotated[tuple[str, ...], some(LOCATION, 5)] = ()
    boarding_lock: Flag = False
    atmospheric: Flag = False
    lifeboat_seats: Count = 0

    armour_left: Annotated[int, whole(-1, 10_000)] = -1
    left: Annotated[Mapping[str, int], keyed(LOCATION, _POINTS)] = Field(default_factory=dict)
    # The damage type of each lost point, the latest last.
    causes: Annotated[Mapping[str, tuple[int, ...]], keyed(LOCATION, some(SHIP_DAMAGE_TYPE, MOST_POINTS))] = Field(
        default_factory=dict
    )
    patches: Annotated[tuple[Patch, ...], Field(max_length=5 * MOST_POINTS)] = ()
    power: Power = Power()
    broken: Annotated[tuple[str, ...], some(SYSTEM, 4)] = ()
    stopped_until: TurnNumber = 0
    sealed: Annotated[Mapping[str, str], keyed(NAME, one_of("sealed", "vented"))] = Field(default_factory=dict)
    doors_shut: Annotated[Mapping[str, tuple[str, ...]], keyed(LOCATION, some(LOCATION, 5))] = Field(
        default_factory=dict
    )
    breached: Annotated[tuple[str, ...], some(LOCATION, 5)] = ()
    # Levels or jumps towards each condition's way out, and the conditions left behind.
    progress: Annotated[Mapping[str, int], keyed(NAME, whole(0, 50))] = Field(default_factory=dict)
    clear_of: Annotated[tuple[str, ...], some(NAME, 100)] = ()
    # How many of the six items each side has learnt about this ship.
    known_to: Annotated[Mapping[str, int], keyed(NAME, whole(0, 6))] = Field(default_factory=dict)
    out: Annotated[str, one_of("boarded", "surrendered", "gone")] | None = None

    # This turn only.
    fired: Annotated[tuple[str, ...], some(NAME, 2 * MOST_POINTS)] = ()
    rivals: Annotated[tuple[str, ...], some(NAME, MOST_SHIPS)] = ()
    diving: Flag = False

    @field_validator("weapons", mode="before")
    @classmethod
    def _name_weapons(cls, weapons: Any) -> Any:
        """A weapon may be written as its kind alone, and is then named by its number."""
        if not isinstance(weapons, list):
            return weapons
        if len(weapons) > MOST_POINTS:
            raise ArbitroError("", Text("rulings.too_long", most=MOST_POINTS))
        sheets = [{"kind": each} if isinstance(each, str) else each for each in weapons]
        return [
            {"name": f"#{number}", **each} if isinstance(each, dict) and "name" not in map(field_name, each) else each
            for number, each in enumerate(sheets, 1)
        ]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        each_named_once([weapon.name for weapon in self.weapons], "weapons")
        for location in ("cabin", "structure"):
            if not self.points.get(location):
                raise ArbitroError(f"points.{location}", Text("exo.bad.needs_a_point"))
        if self.points.get("weapons", len(self.weapons)) != len(self.weapons):
            raise ArbitroError("points.weapons", Text("exo.bad.weapon_points", count=len(self.weapons)))
        points = {location: self.points.get(location, 0) for location in LOCATIONS} | {"weapons": len(self.weapons)}
        for location, left in self.left.items():
            _at_most(f"left.{location}", left, points[location])
        _at_most("armour_left", self.armour_left, self.armour)
        armour_left = self.armour if self.armour_left < 0 else self.armour_left
        # The form is frozen, and these complete what was given.
        vars(self).update(points=points, left=points | dict(self.left), armour_left=armour_left)
        for post, place in self.posts.items():
            self.require_place(place, f"posts.{post}")
        for location in self.airlocks:
            self.require_place(ShipPlace(location), "airlocks")
        vars(self).update(posts=self._all_posts())
        return self

    def _all_posts(self) -> dict[str, ShipPlace | None]:
        """The posts that the sheet does not place take the free cabin points in order (EX-18)."""
        placed = {"quarters": None} | dict(self.posts)
        if placed["quarters"] == placed.get("pilot", ShipPlace("cabin")) == ShipPlace("cabin"):
            # `quarters = "cabin"` puts them at their usual point, after the pilot's.
            del placed["quarters"]
        cabin = (ShipPlace("cabin", point) for point in range(1, self.points["cabin"] + 1))
        free = (place for place in cabin if place not in placed.values())
        return {post: placed[post] if post in placed else next(free, None) for post in POSTS}

    def require_place(self, place: ShipPlace | None, field: str) -> None:
        if place and place.point > self.points[place.location]:
            points = self.points[place.location]
            raise ArbitroError(
                field, Text("exo.bad.no_place", ship=self.name, location=named(place.location), count=points)
            )

    @property
    def wrecked(self) -> bool:
        return not self.left["structure"]

    @property
    def working_weapons(self) -> tuple[ShipWeapon, ...]:
        return self.weapons[: self.left["weapons"]]

    def has_post(self, post: str) -> bool:
        """A location loses its last points first, and the posts with them."""
        place = self.posts[post]
        return place is not None and place.point <= self.left[place.location]

    def power_of(self, system: str) -> str:
        """How a system works: `normal`, `raised`, `lowered` or `stopped` (EX-26, EX-27)."""
        if system in self.broken:
            return "stopped" if system in self.power.lowered else "lowered"
        return "raised" if system in self.power.raised else "lowered" if system in self.power.lowered else "normal"

    def areas_beside(self, location: str) -> tuple[str, ...]:
        """Unless the sheet says otherwise, the structure's corridors join the other locations."""
        others = tuple(each for each in LOCATIONS if each != location and self.points[each])
        return self.adjacent.get(location) or (others if location == "structure" else ("structure",))


def _at_most(field: str, value: int, most: int) -> None:
    if value > most:
        raise ArbitroError(field, Text("rulings.out_of_range", value=value, low=0, high=most))
