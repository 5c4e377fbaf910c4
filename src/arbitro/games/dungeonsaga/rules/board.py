"""The models on the ground: their arcs (DS-9), their wounds (DS-8), and who has whom at a disadvantage (DS-3)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Annotated, Literal, NamedTuple

from arbitro.core import Text
from arbitro.games.dungeonsaga.rules.damage import KINDS, MOST_WOUNDS, Damage, Kind
from arbitro.games.dungeonsaga.rules.fight import Armour, CombatValue, Readings
from arbitro.games.dungeonsaga.rules.grid import (
    Base,
    Door,
    Facing,
    FacingField,
    Ground,
    Spot,
    Square,
    SquareField,
    door_at,
)
from arbitro.games.dungeonsaga.rules.tables import Range, Tables
from arbitro.inputs import Flag, Form, Name, pick, word

Side = Literal["heroes", "overlord"]
# How damage other than wounds has left a model.
State = Literal["standing", "bones", "destroyed"]

_INJURED_AT = 3
_CRIPPLED_AT = 5


class Spell(Form):
    """An `attack` rolls its own `dice`, or else the wizard's. What any other spell does is entered by the players."""

    name: Name
    major: Flag = False
    attack: Flag = True
    dice: CombatValue | None = None
    range: Range | None = None


class Lock(Form):
    """What holds the door that fills the square `at`, or that runs along one `side` of it."""

    at: SquareField
    side: FacingField | None = None
    lock: Annotated[Literal["locked", "warded"], word("locked", "warded", cerrada="locked", sellada="warded")] = (
        "locked"
    )
    dice: CombatValue | None = None
    armour: Armour | None = None

    @property
    def door(self) -> Door:
        return door_at(self.at, self.side)


class Model(NamedTuple):
    mark: str
    name: str | None
    side: Side
    dice: int
    armour: int
    move: int
    kind: Kind
    injured_at: int | None
    crippled_at: int | None
    base: Base
    facing: Facing
    wounds: int = 0
    state: State = "standing"
    shoot: int | None = None
    range: int | None = None
    magic: int | None = None
    spells: tuple[Spell, ...] = ()

    @property
    def label(self) -> Text | str:
        if self.name:
            return f"{self.name} ({self.mark})"
        if self.kind.name in KINDS:
            return Text(f"dungeonsaga.unnamed.{self.kind.name}", mark=self.mark)
        return f"{self.kind.name} ({self.mark})"

    @property
    def is_injured(self) -> bool:
        return self.wounds >= (self.injured_at or _INJURED_AT)

    @property
    def limit(self) -> int:
        """The wounds that cripple it."""
        return self.crippled_at or _CRIPPLED_AT

    @property
    def status(self) -> str:
        return "crippled" if self.state == "standing" and self.wounds >= self.limit else self.state

    @property
    def is_standing(self) -> bool:
        return self.status == "standing"

    @property
    def uses_stand_in(self) -> bool:
        """Whether its wounds are measured against our threshold for Injured rather than its own."""
        return self.wounds > 0 and self.injured_at is None

    @property
    def anonymous(self) -> "Model":
        """Its profile and its wounds, without its name and its place."""
        return self._replace(mark="", name=None, base=Base(Square(0, 0)), facing="north")

    def placed(self, at: Square, facing: Facing) -> "Model":
        return self._replace(base=Base(at, self.base.size), facing=facing)

    def after(self, damage: Damage) -> "Model":
        if damage.effect == "bones" or damage.effect == "destroyed":
            return self._replace(state=damage.effect)
        return self._replace(wounds=min(self.wounds + damage.wounds, MOST_WOUNDS))


@dataclass(frozen=True)
class Board:
    """A method that takes a Model also takes one placed somewhere else, to see how things would be there."""

    ground: Ground
    models: Mapping[str, Model]
    readings: Readings
    tables: Tables = field(default_factory=Tables)
    locks: Mapping[Door, Lock] = field(default_factory=dict)

    def find(self, name: str, field: str) -> Model:
        """A model by its mark or, failing that, by its name."""
        if name in self.models:
            return self.models[name]
        names = [model.name for model in self.models.values()]
        named = {model.name: model for model in self.models.values() if model.name and names.count(model.name) == 1}
        return pick(name, {**named, **self.models}, field)

    def changed(self, models: Iterable[Model]) -> "Board":
        return replace(self, models={**self.models, **{model.mark: model for model in models}})

    def opened(self, door: Door) -> "Board":
        locks = {each: lock for each, lock in self.locks.items() if each != door}
        return replace(self, ground=self.ground.opened(*door), locks=locks)

    def explored(self) -> "Board":
        """DS-15: the board without the rooms that are shut off from every hero, nor anything in them."""
        ground = self.ground.known_from(each.base.at for each in self.models.values() if each.side == "heroes")
        models = {mark: each for mark, each in self.models.items() if ground.terrain(each.base.at) != "hidden"}
        locks = {door: lock for door, lock in self.locks.items() if ground.has_door(*door)}
        return replace(self, ground=ground, models=models, locks=locks)

    @cached_property
    def standing(self) -> list[Model]:
        return [model for model in self.models.values() if model.is_standing]

    @cached_property
    def occupants(self) -> dict[Spot, Model]:
        return {spot: model for model in self.standing for spot in model.base.spots()}

    @cached_property
    def _watchers(self) -> dict[Spot, list[Model]]:
        watchers: dict[Spot, list[Model]] = {}
        for model in self.standing:
            for square in self.front_arc(model):
                watchers.setdefault(square, []).append(model)
        return watchers

    def front_arc(self, model: Model) -> frozenset[Square]:
        return self.ground.around(model.base) - self.rear_arc(model)

    def rear_arc(self, model: Model) -> frozenset[Square]:
        return frozenset(each for each in self.ground.around(model.base) if model.base.is_behind(each, model.facing))

    def in_the_way(self, model: Model) -> Model | None:
        """Another model that stands on this one's squares."""
        others = filter(None, map(self.occupants.get, model.base.spots()))
        return next((other for other in others if other.mark != model.mark), None)

    def enemies_in(self, squares: Iterable[Square], model: Model) -> list[Model]:
        return _enemies(model, filter(None, map(self.occupants.get, squares)))

    def targets(self, model: Model) -> list[Model]:
        """The enemies in its front arc."""
        return self.enemies_in(self.front_arc(model), model)

    def threats(self, model: Model) -> list[Model]:
        """The enemies in whose front arc it stands."""
        return _enemies(model, chain.from_iterable(filter(None, map(self._watchers.get, model.base.spots()))))

    def is_outnumbered(self, model: Model, by: Model | None = None) -> bool:
        """`by` is an enemy with this model in its front arc, wherever the board has that enemy now."""
        sizes = {each.mark: each.base.size for each in (*self.threats(model), by) if each}
        dwarfed = self.readings.large_outnumbers and max(sizes.values(), default=0) > model.base.size
        return len(sizes) >= 2 or dwarfed

    def is_behind(self, attacker: Model, defender: Model) -> bool:
        squares = set(attacker.base.spots())
        return self.front_arc(defender).isdisjoint(squares) and not self.rear_arc(defender).isdisjoint(squares)


def _enemies(model: Model, others: Iterable[Model]) -> list[Model]:
    found = {other.mark: other for other in others if other.side != model.side}
    return [found[mark] for mark in sorted(found)]
