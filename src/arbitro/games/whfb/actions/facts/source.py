"""The questions that rules put to the table, and the moves that they make on it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.games.whfb.state.affairs import Declared, Engagement
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.combats import Situation
from arbitro.games.whfb.state.regiments import Regiment


class Facts(ABC):
    """About one state of the battle. A move gives the next state."""

    def __init__(self, table: Table, battle: Battle) -> None:
        self.table, self.battle = table, battle

    def units_of(self, charge: Declared) -> tuple[Regiment, Regiment]:
        return self.battle.unit(charge.unit), self.battle.unit(charge.target)

    @abstractmethod
    def is_near(self, office: str, unit: Regiment, other: Regiment) -> bool:
        """Whether a unit is within reach of the `general` or the `battle_standard`, which is with the other."""

    def nearest(self, unit: Regiment, others: Sequence[Regiment]) -> Regiment | None:
        """If that is known."""
        return None

    def within_reach(self, unit: Regiment) -> list[str]:
        """The enemies that it is known to reach with a charge."""
        return []

    @abstractmethod
    def in_sight(self, unit: Regiment) -> list[Regiment]:
        """The enemies that it may be able to see."""

    @abstractmethod
    def declare(self, charge: Declared) -> Declared:
        """The charge with all that is settled as it is declared. It is refused if the unit cannot see its target."""

    @abstractmethod
    def reach(self, charge: Declared, *, exactly: bool = False) -> str:
        """`reaches` or `short`; or, to say it `exactly`, `close` if it leaves no time to shoot."""

    @abstractmethod
    def zone(self, charge: Declared) -> str:
        """The side of the target that it hits."""

    @abstractmethod
    def arrive(self, charge: Declared, zone: str) -> tuple[Battle, Engagement]:
        """A charge that reaches."""

    @abstractmethod
    def fall_short(self, charge: Declared) -> Battle:
        """A charge that does not."""

    @abstractmethod
    def catches(self, charge: Declared) -> bool:
        """Whether it still reaches a target that has fled."""

    @abstractmethod
    def run_down(self, charge: Declared) -> Battle:
        """The charger's move through a target that it catches."""

    @abstractmethod
    def uncovered(self, charge: Declared, before: Battle) -> list[Regiment]:
        """The enemies that its target's flight may have left open to it."""

    @abstractmethod
    def situations(self, unit: Regiment, target: Regiment, given: dict[str, Any]) -> list[Situation]:
        """How a unit's models stand to shoot, nearest first, with what is `given`. Empty if none of them can."""

    @abstractmethod
    def pursue(self, unit: Regiment, quarry: Regiment | None, distance: int | None) -> tuple[Battle, Engagement | None]:
        """After a `quarry`, where it stood, or else straight ahead. It may run into a fresh enemy."""

    @abstractmethod
    def _run(self, unit: Regiment, enemy: Regiment | None, distance: int) -> Battle:
        """Moves a fleeing unit."""

    def run(self, unit: Regiment, enemy: Regiment | None, distance: int | None) -> Battle:
        """A flight from that enemy. It has no `distance` if the players have measured it themselves."""
        battle = self.battle if distance is None else self._run(unit, enemy, distance)
        return battle.with_unit(unit, fleeing=True, fled=True).tidied()

    def lose_off_the_table(self, unit: Regiment) -> Battle:
        self.table.say("WH-17", Text("whfb-turn.off_table", unit=unit.name))
        self.table.headline(Text("whfb-turn.news.off_table", unit=unit.name))
        return self.battle.without(unit)

    def fighting(self, engagement: Engagement) -> tuple[int | None, int | None]:
        """The models of each unit that touch the other, if more is known than their frontages."""
        return engagement.fighting, engagement.enemy_fighting

    def close_up(self) -> Battle:
        """Keeps engaged units in contact as their rear ranks go."""
        return self.battle
