"""What bears on a roll: the profiles' own traits (KT-19), and the abilities and Tactics that are on (KT-29, KT-31)."""

from collections.abc import Collection
from typing import Any, NamedTuple

from arbitro.games.killteam.rules.conditions import Standpoint, holds, occasion_of, switched_on
from arbitro.games.killteam.rules.traits import Profiles, traits_of
from arbitro.games.killteam.state.abilities import Ability, Occasion
from arbitro.games.killteam.state.effects import ELSEWHERE, FACING, MAKING
from arbitro.games.killteam.state.profiles import Attacker, Body, Situation, Target, Weapon

# An ability, or whose trait it is.
Cause = Ability | str


class Effects(dict[str, list[tuple[Any, Cause]]]):
    """For each change, the values given to it, and by what."""

    applied: tuple[Ability, ...] = ()
    # Those that might bear too, for all that the players have said.
    unsure: tuple[Ability, ...] = ()

    def each(self, change: str) -> list[Any]:
        return [value for value, _ in self[change]] if change in self else []

    def value(self, change: str) -> Any:
        return self[change][-1][0] if change in self else None

    def total(self, change: str) -> int:
        return sum(self.each(change)) if change in self else 0

    def by_ability(self, change: str) -> list[tuple[Any, Ability]]:
        return [(value, cause) for value, cause in self.get(change, ()) if isinstance(cause, Ability)]

    def easiest(self, change: str) -> Any:
        """Of rolls to make."""
        return min(self.each(change)) if change in self else None

    def gather(self, it: Standpoint, wanted: Collection[str]) -> None:
        for ability, named in switched_on(it):
            for effect in ability.effects:
                changes = {name: value for name, value in effect.changes.items() if name in wanted}
                verdict = holds(effect.when, it) if changes else False
                if verdict or (verdict is None and named):
                    self.applied += (ability,)
                    for name, value in changes.items():
                        self.setdefault(name, []).append((value, ability))
                elif verdict is None:
                    self.unsure += (ability,)


class Matchup(NamedTuple):
    """One weapon against one target, as the abilities leave them. `reach` is its range, if that is known."""

    attacker: Attacker
    weapon: Weapon
    target: Target
    situation: Situation
    effects: Effects
    reach: int | None


def meet(attacker: Attacker, weapon: Weapon, target: Target, situation: Situation) -> Matchup:
    effects = _bearing_on(Profiles(attacker, weapon, target, situation))
    reach = weapon.range + effects.total("extra_range") if weapon.range and not weapon.melee else None
    reach = effects.value("launches_to") or reach
    # KT-2: long range is over half the weapon's.
    far = situation.long_range if situation.distance is None or reach is None else 2 * situation.distance > reach
    hidden = situation.obscured or "counts_as_obscured" in effects or "seen_as_obscured" in effects
    obscured = hidden and not ("unobscured" in effects or "never_obscured" in effects)
    if (far, obscured) != (situation.long_range, situation.obscured):
        situation = situation.model_copy(update={"long_range": far, "obscured": obscured})
        effects = _bearing_on(Profiles(attacker, weapon, target, situation))
    if situation.advanced and "as_assault" in effects and not weapon.melee:
        weapon = weapon.model_copy(update={"type": weapon.type._replace(kind="assault")})
    if far and situation.distance is None and weapon.type.kind == "rapid_fire":
        effects.unsure += tuple(by for _, by in effects.get("rapid_fire_within", ()) if isinstance(by, Ability))
    return Matchup(attacker, weapon, target, situation, effects, reach)


def _bearing_on(profiles: Profiles) -> Effects:
    attacker, weapon, target, situation = profiles
    effects = Effects()
    for change, value, owner in traits_of(profiles):
        effects.setdefault(change, []).append((value, owner))
    named = situation.using or attacker.using or target.using or situation.markerlights
    if named or attacker.abilities or weapon.abilities or target.abilities:
        occasion = occasion_of(weapon.melee, situation)
        effects.gather(Standpoint(attacker, True, situation, occasion, target, weapon), MAKING)
        effects.gather(Standpoint(target, False, situation, occasion, attacker, weapon), FACING)
    return effects


def bearing_on_victim(model: Body, situation: Situation, occasion: Occasion | None) -> Effects:
    """What bears on the wounds that a model loses to no attack."""
    effects = Effects()
    for change, value in ("ignore_wounds", model.ignore_wounds), ("to_be_injured", model.injury_modifier):
        if value:
            effects[change] = [(value, "target")]
    effects.gather(Standpoint(model, False, situation, occasion), FACING)
    return effects


def bearing_on_model(
    model: Body, situation: Situation, occasion: Occasion | None = None, enemy: Body | None = None
) -> Effects:
    """What bears on a model's own move, charge, psychic test or nerve."""
    effects = Effects()
    effects.gather(Standpoint(model, True, situation, occasion, enemy), MAKING | FACING | ELSEWHERE)
    return effects
