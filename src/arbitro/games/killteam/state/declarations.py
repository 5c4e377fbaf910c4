"""An attack as it is declared: who makes it, with which weapons, and how each target stands."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.state.profiles import MOST_TARGETS, PLAIN, AnyWeapon, Attacker, Situation, Target
from arbitro.inputs import Form

MOST_WEAPONS = 50


class Attack(Form):
    """One model's attack, with its weapons in the order in which they are used."""

    attacker: Attacker
    weapons: Annotated[tuple[AnyWeapon, ...], Field(min_length=1, max_length=MOST_WEAPONS)]
    situation: Situation = PLAIN

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.attacker.skill is None:
            raise ArbitroError("attacker.skill", Text("killteam.skill_missing"))
        for at, weapon in enumerate(self.weapons):
            if weapon.strength.times and self.attacker.strength is None:
                raise ArbitroError("attacker.strength", Text("killteam.strength_missing"))
            if weapon.attacks is not None and not weapon.melee:
                raise ArbitroError(f"weapons.{at}.attacks", Text("killteam.attacks_are_melee"))
            if weapon.attacks == 0 and not weapon.extra_attacks:
                raise ArbitroError(f"weapons.{at}.attacks", Text("killteam.no_attacks"))
            if weapon.critical and weapon.critical.ap and weapon.critical.ap.dice:
                raise ArbitroError(
                    f"weapons.{at}.critical.ap", Text("rulings.not_whole", value=f"-{weapon.critical.ap}")
                )
        return self

    def situations_among(self, targets: int) -> Sequence[Situation]:
        return [self.situation] * targets


class SituatedAttack(Attack):
    """An attack among several targets. `situations` has one per target, where they differ."""

    situations: Annotated[tuple[Situation, ...], Field(max_length=MOST_TARGETS)] = ()

    def situations_among(self, targets: int) -> Sequence[Situation]:
        if self.situations and len(self.situations) != targets:
            raise ArbitroError("situations", Text("killteam.one_per_target", count=targets))
        return self.situations or super().situations_among(targets)


def check_toughness(target: Target, field: str) -> None:
    if target.toughness is None:
        raise ArbitroError(f"{field}.toughness", Text("killteam.toughness_missing"))
