"""One model's attack on another with its best weapons, for advice that strings several attacks together."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from arbitro.chance.odds.cases import in_order
from arbitro.chance.odds.sums import chances
from arbitro.games.killteam.advice.fighters import Fighter
from arbitro.games.killteam.advice.weapons import Option, WeaponsQuestion, best_option
from arbitro.games.killteam.rules.attacks.engagement import Engagement, best_play
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.profiles import Readings, Situation


class Pair(NamedTuple):
    """How the one who attacks and its enemy stand: wounds left, and flesh wounds."""

    attacker: tuple[int, int]
    target: tuple[int, int]

    def turned(self) -> "Pair":
        return Pair(self.target, self.attacker)


Chances = defaultdict[Pair, Fraction]


def standing(model: Fighter | Health) -> tuple[int, int]:
    return (model.wounds_left or model.wounds if isinstance(model, Fighter) else model.wounds_left), model.flesh_wounds


def _as(model: Fighter, wounds_left: int, flesh_wounds: int) -> Fighter:
    return model.model_copy(update={"wounds_left": wounds_left, "flesh_wounds": flesh_wounds})


class Exchange:
    """Its `option` is the best as the two stand at first, or None if the model has nothing to attack with."""

    def __init__(
        self, attacker: Fighter, target: Fighter, situation: Situation, readings: Readings, melee: bool
    ) -> None:
        self.attacker, self.target, self.situation, self.readings = attacker, target, situation, readings
        sides: dict[str, Any] = {"attacker": attacker, "target": target, "situation": situation, "readings": readings}
        self.option: Option | None = best_option(WeaponsQuestion.model_construct(**sides), melee)

    @property
    def chance(self) -> Fraction:
        return self.option.chance if self.option else Fraction()

    def after(self, before: Chances) -> Chances:
        """The chance of each way in which the two can stand after it, from that of each way before it."""
        after = Chances(Fraction)
        for pair, chance in in_order(list(before.items())):
            for outcome, share in self._outcomes(pair).items():
                after[outcome] += chance * share
        return after

    def _outcomes(self, pair: Pair) -> Chances:
        if not (self.option and pair.attacker[0] and pair.target[0]):
            return Chances(Fraction, {pair: Fraction(1)})
        melee, outcomes = self.option.melee, Chances(Fraction)
        attacker, target = _as(self.attacker, *pair.attacker), _as(self.target, *pair.target)
        attack = Attack(attacker=attacker.attacker(melee), weapons=self.option.loadout, situation=self.situation)
        engagement = Engagement([attack], [target.target(melee)], self.readings)
        for end, chance in chances(engagement.play, best_play(engagement.start)).items():
            bearer = end.attackers[0]
            outcomes[Pair(standing(bearer) if bearer else pair.attacker, standing(end.targets[0]))] += chance
        return outcomes
