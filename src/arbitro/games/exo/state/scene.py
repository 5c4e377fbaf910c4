"""The scene that a GM writes, and the encounter that starts from it."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.games.exo.state.conditions import Conditions
from arbitro.games.exo.state.encounter import (
    MOST_PEOPLE,
    Encounter,
    Forbidden,
    ShipPosition,
    enemy_pairs,
    post_place,
    side_named,
)
from arbitro.games.exo.state.fields import Distance, SkillLevel, each_named_once, one_of
from arbitro.games.exo.state.people import Character, Person
from arbitro.games.exo.state.ships import MOST_SHIPS, Ship
from arbitro.games.exo.state.tables import STAND_INS, GmTables, Readings
from arbitro.inputs import Flag, Form, Name, read


class Crewed(Ship):
    crew: Annotated[tuple[Character, ...], Field(max_length=MOST_PEOPLE)] = ()


class Scene(Form):
    """What a GM writes. `game` and `name` are there so that a saved game's setup is a scene too."""

    game: Annotated[str, one_of("exo")] = "exo"
    name: Name | None = None
    ships: Annotated[tuple[Crewed, ...], Field(min_length=2, max_length=MOST_SHIPS)]
    distance: Distance = "medium"
    positions: Annotated[tuple[ShipPosition, ...], Field(max_length=MOST_SHIPS**2 // 2)] = ()
    approach: Flag = False
    conditions: Conditions = ()
    forbidden: Forbidden = ()
    untrained: SkillLevel | None = None
    tables: GmTables = STAND_INS
    readings: Readings = Readings()

    def encounter(self) -> Encounter:
        each_named_once([ship.name for ship in self.ships], "ships")
        if sum(len(ship.crew) for ship in self.ships) > MOST_PEOPLE:
            raise ArbitroError("crew", Text("rulings.too_long", most=MOST_PEOPLE))
        ships = {}
        for each in self.ships:
            sheet = {field: getattr(each, field) for field in Ship.model_fields}
            ships[each.name] = read(Ship, sheet | {"side": side_named(each.side, self.ships)})
        pairs = enemy_pairs(ships.values(), self.distance, {})
        for at, position in enumerate(self.positions):
            try:
                pairs |= position.moved(pairs, ships)
            except ArbitroError as error:
                raise error.within("positions", at) from None
        fields = {
            "phase": "approach" if self.approach else "declare",
            "ships": list(ships.values()),
            "crew": [embarked(character, ship, self.ships) for ship in self.ships for character in ship.crew],
            "pairs": list(pairs.values()),
        }
        shared = {
            field: getattr(self, field) for field in ("conditions", "forbidden", "untrained", "tables", "readings")
        }
        return read(Encounter, fields | shared)


def embarked(character: Character, ship: Ship, ships: Iterable[Ship]) -> Person:
    field = f"crew.{character.name}"
    at = character.at or (post_place(ship, character.post, f"{field}.post") if character.post else None)
    if at is None:
        raise ArbitroError(f"{field}.at", Text("exo.bad.nowhere"))
    return read(
        Person, vars(character) | {"ship": ship.name, "side": side_named(character.side or ship.side, ships), "at": at}
    )
