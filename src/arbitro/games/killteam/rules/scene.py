"""What changes while attacks are resolved. It is kept small, because odds merge equal scenes."""

from typing import Any, NamedTuple, TypeVar

from arbitro.games.killteam.rules.queues import Queue
from arbitro.games.killteam.state.profiles import Body, Target

ATTACKER, DEFENDER = "attacker", "defender"

T = TypeVar("T")

# The players who still have a Tactical Re-roll.
Rerolls = frozenset[str]


# `_replace` takes several times longer, and the odds make thousands of scenes.
remade = tuple.__new__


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
    def of(cls, model: Body, drones: Drones | None = None) -> "Health":
        return remade(cls, (model.wounds_left or model.wounds, model.flesh_wounds, 0, 0, 0, drones))

    @classmethod
    def of_target(cls, model: Target) -> "Health":
        return cls.of(
            model, Drones(model.drones, model.drone_flesh_wounds, model.later_drones) if model.drones else None
        )

    @property
    def drones_left(self) -> int:
        return self.drones.left if self.drones else 0

    @property
    def drone_flesh_wounds(self) -> int:
        return self.drones.flesh_wounds if self.drones else 0

    @property
    def out_of_action(self) -> bool:
        return not self.wounds_left and not self.last_damage


class Underway(NamedTuple):
    """What is remembered until the end of a sequence."""

    # For each weapon: its attacks on each target, and its Strength and AP if rolled.
    assigned: tuple[tuple[int, ...], ...] = ()
    rolled: tuple[tuple[int, int], ...] = ()
    overheated: bool = False
    # Under the reading `mortals_together`, the wounding attacks whose mortal wounds or damage are still to come.
    mortals_due: Queue = ()
    damage_due: Queue = ()


_NOTHING = Underway()


class Scene(NamedTuple):
    targets: tuple[Health, ...]
    # Only for attackers whose own weapons can hurt them.
    attackers: tuple[Health | None, ...] = ()
    rerolls: Rerolls = frozenset()
    # None while there is nothing to remember, as in most attacks.
    noted: Underway | None = None

    @property
    def underway(self) -> Underway:
        return self.noted or _NOTHING

    def noting(self, **changes: Any) -> "Scene":
        noted = self.underway._replace(**changes)
        return remade(Scene, (*self[:3], noted if any(noted) else None))

    def with_target(self, at: int, health: Health, rerolls: Rerolls) -> "Scene":
        targets, attackers, _, noted = self
        return remade(
            Scene, ((health,) if len(targets) == 1 else replaced(targets, at, health), attackers, rerolls, noted)
        )

    def with_rerolls(self, rerolls: Rerolls) -> "Scene":
        return remade(Scene, (self.targets, self.attackers, rerolls, self.noted))

    def between_sequences(self) -> "Scene":
        return Scene(self.targets, self.attackers, self.rerolls)


def replaced(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])
