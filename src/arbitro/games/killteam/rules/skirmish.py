"""What changes while attacks are resolved. It is kept small, because odds merge equal states."""

from typing import Any, NamedTuple, TypeVar

from arbitro.games.killteam.state.profiles import Body, Target

T = TypeVar("T")


class Drones(NamedTuple):
    """Those that can shield a model: how many, the flesh wounds of the first, and those of the ones after it."""

    left: int
    flesh_wounds: int = 0
    later: tuple[int, ...] = ()

    def without_first(self) -> "Drones | None":
        return Drones(self.left - 1, self.later[0] if self.later else 0, self.later[1:]) if self.left > 1 else None


class Health(NamedTuple):
    wounds_left: int
    flesh_wounds: int
    # The Damage of the attack that took the last wound, until the injury roll is made.
    last_damage: int = 0
    injuries: int = 0
    injury_dice: int = 0
    drones: Drones | None = None

    @classmethod
    def of(cls, model: Body) -> "Health":
        drones = None
        if isinstance(model, Target) and model.drones:
            drones = Drones(model.drones, model.drone_flesh_wounds, model.later_drones)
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
    # Under the reading `mortals_together`, the wounding attacks still to be resolved: the weapon of those that owe
    # mortal wounds, and of those that owe damage, with whether it is critical.
    mortals_due: tuple[int, ...] = ()
    damage_due: tuple[tuple[int, bool], ...] = ()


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
