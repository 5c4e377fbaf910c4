"""What changes while attacks are resolved. It is kept small, because odds merge equal states."""

from collections.abc import Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple, TypeVar

from arbitro.chance import Amount
from arbitro.games.killteam.state.profiles import Body, Target

T = TypeVar("T")


def drones_of(target: Target) -> Sequence[Body]:
    """KT-17: those that can shield it, in order. Drones that are only counted have one wound each."""
    counted = islice(chain([target.drone_flesh_wounds], target.later_drones, repeat(0)), target.drones)
    return target.shields or [Body.model_construct(flesh_wounds=each) for each in counted]


class Drones(NamedTuple):
    """Those that can still shield a model: how many, and how the first stands."""

    left: int
    flesh_wounds: int
    wounds_left: int

    @classmethod
    def of(cls, drones: Sequence[Body]) -> "Drones | None":
        return cls(len(drones), drones[0].flesh_wounds, drones[0].wounds_left or drones[0].wounds) if drones else None


class Health(NamedTuple):
    wounds_left: int
    flesh_wounds: int
    # The Damage of the attack that took the last wound, until the injury roll is made.
    last_damage: int = 0
    injuries: int = 0
    injury_dice: int = 0
    drones: Drones | None = None
    # What hits that do no damage have left on it.
    markerlights: int = 0
    afflicted: bool = False

    @classmethod
    def of(cls, model: Body) -> "Health":
        drones = Drones.of(drones_of(model)) if isinstance(model, Target) and model.is_shielded else None
        return cls(model.wounds_left or model.wounds, model.flesh_wounds, drones=drones)

    @property
    def drones_left(self) -> int:
        return self.drones.left if self.drones else 0

    @property
    def out_of_action(self) -> bool:
        return not self.wounds_left and not self.last_damage


class Declared(NamedTuple):
    """What was settled for a weapon before any attack: how many go to each target, and its Strength and AP."""

    attacks: tuple[int, ...]
    strength: int
    ap: int


class Pending(NamedTuple):
    """What is remembered until the end of a sequence."""

    declared: tuple[Declared, ...] = ()
    overheated: bool = False
    # Under the reading `mortals_together`, the wounding attacks still to be resolved: the mortal wounds that they
    # owe, and the weapon of those that owe damage, with how many criticals.
    mortals_due: tuple[tuple[Amount, ...], ...] = ()
    damage_due: tuple[tuple[int, int], ...] = ()


class Skirmish(NamedTuple):
    targets: tuple[Health, ...]
    # Only for attackers whose own weapons can hurt them.
    attackers: tuple[Health | None, ...] = ()
    pending: Pending = Pending()

    def noting(self, **changes: Any) -> "Skirmish":
        return self._replace(pending=self.pending._replace(**changes))

    def with_target(self, at: int, health: Health) -> "Skirmish":
        return Skirmish(replaced(self.targets, at, health), self.attackers, self.pending)


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])
