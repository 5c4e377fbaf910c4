"""The models on the ground: their arcs (DS-9), their wounds (DS-8), and who has whom at a disadvantage (DS-3)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from arbitro.core import Text
from arbitro.games.dungeonsaga.rules.damage import KINDS, MOST_WOUNDS, Damage, Kind
from arbitro.games.dungeonsaga.rules.fight import Readings
from arbitro.games.dungeonsaga.rules.grid import Base, Facing, Ground, Spot, Square
from arbitro.inputs import pick

Side = Literal["heroes", "overlord"]
# How damage other than wounds has left a model.
State = Literal["standing", "bones", "destroyed"]

_INJURED_AT = 3
_CRIPPLED_AT = 5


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
        """Whether its wounds are measured against our thresholds rather than its own."""
        return self.wounds > 0 and None in (self.injured_at, self.crippled_at)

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

    def find(self, name: str, field: str) -> Model:
        """A model by its mark or, failing that, by its name."""
        if name in self.models:
            return self.models[name]
        names = [model.name for model in self.models.values()]
        named = {model.name: model for model in self.models.values() if model.name and names.count(model.name) == 1}
        return pick(name, {**named, **self.models}, field)

    def changed(self, models: Iterable[Model]) -> "Board":
        return replace(self, models={**self.models, **{model.mark: model for model in models}})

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
        return len({each.mark for each in (*self.threats(model), by) if each}) >= 2

    def is_behind(self, attacker: Model, defender: Model) -> bool:
        squares = set(attacker.base.spots())
        return self.front_arc(defender).isdisjoint(squares) and not self.rear_arc(defender).isdisjoint(squares)


def _enemies(model: Model, others: Iterable[Model]) -> list[Model]:
    found = {other.mark: other for other in others if other.side != model.side}
    return [found[mark] for mark in sorted(found)]
