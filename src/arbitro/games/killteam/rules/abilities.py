"""KT-19: the abilities, as data, by the roll that they bear on. The rules and the page's editor both read this list."""

from collections.abc import Callable, Mapping
from itertools import compress
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from arbitro.games.killteam.rules.conditions import Standpoint, holds, switched_on
from arbitro.games.killteam.state.abilities import Occasion
from arbitro.games.killteam.state.profiles import Attacker, Body, Situation, Target, Weapon

Owner = Literal["attacker", "weapon", "target"]


class Matchup(NamedTuple):
    attacker: Attacker
    weapon: Weapon
    target: Target
    situation: Situation


def _within_half_range(matchup: Matchup) -> bool:
    return not matchup.situation.long_range


def _obscured(matchup: Matchup) -> bool:
    return matchup.situation.obscured and not matchup.weapon.melee


def _stationary(matchup: Matchup) -> bool:
    situation = matchup.situation
    return not (situation.moved or situation.advanced or situation.overwatch)


def _aimed_or_allowed(matchup: Matchup) -> bool:
    return not matchup.situation.overwatch or matchup.weapon.overwatch_rerolls


def _well_armoured(matchup: Matchup) -> bool:
    against = matchup.weapon.against_armour
    return against is not None and matchup.target.save <= against.save


class Ability(NamedTuple):
    """A field of a profile, or one `part` of it. `when` its condition holds, its value has an `effect` on a roll.

    One with no effect holds whatever the matchup, and its rule reads it from the profile.
    """

    owner: Owner
    field: str
    effect: str | None = None
    when: Callable[[Matchup], bool] | None = None
    part: str | None = None


# Of two abilities that replace the same value, the later one prevails.
ABILITIES: Mapping[str, tuple[Ability, ...]] = {
    "attacks": (
        Ability("weapon", "extra_attacks"),
        Ability("weapon", "most_attacks"),
        Ability("weapon", "hit_rolls"),
        Ability("weapon", "stationary_only"),
        Ability("weapon", "combi"),
    ),
    "hit": (
        Ability("weapon", "auto_hit", "automatic"),
        Ability("weapon", "hit_modifier", "modifier"),
        Ability("target", "hit_modifier", "modifier"),
        Ability("weapon", "obscured_modifier", "obscured_modifier"),
        Ability("target", "obscured_modifier", "obscured_modifier"),
        Ability("weapon", "reroll_hits", "reroll", _aimed_or_allowed),
        Ability("weapon", "overwatch_rerolls"),
        Ability("weapon", "extra_hits", "extra_hits"),
        Ability("weapon", "auto_wound", "auto_wound"),
        Ability("weapon", "overheats", "overheats"),
        Ability("attacker", "transhuman", "ignores_a_flesh_wound"),
        Ability("attacker", "ignores_flesh_wounds", "ignores_flesh_wounds"),
        Ability("weapon", "ignores_long_range", "ignores_long_range"),
        Ability("weapon", "ignores_obscured", "ignores_obscured"),
        Ability("weapon", "ignores_moved", "ignores_moved"),
        Ability("weapon", "ignores_advanced", "ignores_advanced"),
        Ability("weapon", "ignores_intervening_terrain", "ignores_intervening_terrain"),
    ),
    "wound": (
        Ability("weapon", "half_range", "extra_strength", _within_half_range, "extra_strength"),
        Ability("weapon", "against_weaker", "against_weaker"),
        Ability("weapon", "wounds_on", "wounds_on"),
        Ability("weapon", "wound_modifier", "modifier"),
        Ability("target", "wound_modifier", "modifier"),
        Ability("weapon", "obscured_wound_modifier", "modifier", _obscured),
        Ability("weapon", "reroll_wounds", "reroll"),
        Ability("weapon", "mortals", "mortals"),
        Ability("weapon", "critical", "critical"),
    ),
    "save": (
        Ability("weapon", "half_range", "extra_ap", _within_half_range, "extra_ap"),
        Ability("target", "armour_modifier", "modifier"),
        Ability("target", "all_is_dust", "dust"),
        Ability("target", "ignores_light_ap", "ignores_light_ap"),
        Ability("target", "invulnerable", "invulnerable"),
        Ability("weapon", "ignores_invulnerable", "ignores_invulnerable"),
    ),
    "damage": (
        Ability("weapon", "half_range", "damage", _within_half_range, "damage"),
        Ability("weapon", "half_range", "best_of_two", _within_half_range, "best_of_two"),
        Ability("weapon", "stationary_damage", "damage", _stationary),
        Ability("weapon", "against_armour", "damage", _well_armoured, "damage"),
        Ability("target", "ignore_wounds"),
    ),
    "injury": (
        Ability("target", "injury_modifier"),
        Ability("target", "reanimation"),
        Ability("weapon", "ignores_cover"),
    ),
    "any": (
        Ability("target", "when_shot"),
        Ability("target", "when_fought"),
        Ability("target", "drone"),
    ),
}


class Effects(dict[str, list[tuple[Any, Any]]]):
    """What bears on one roll: for each effect, the values given to it, and by whom."""

    def value(self, effect: str) -> Any:
        return self[effect][-1][0] if effect in self else None

    def total(self, effect: str) -> int:
        return sum([value for value, _ in self[effect]]) if effect in self else 0


_VALUES = {roll: attrgetter(*(f"{each.owner}.{each.field}" for each in listed)) for roll, listed in ABILITIES.items()}


def bearing_on(roll: str, matchup: Matchup) -> Effects:
    effects, values = Effects(), _VALUES[roll](matchup)
    for ability, whole in compress(zip(ABILITIES[roll], values, strict=True), values):
        value = getattr(whole, ability.part) if ability.part else whole
        if value and ability.effect and (ability.when is None or ability.when(matchup)):
            effects.setdefault(ability.effect, []).append((value, ability.owner))
    return effects


def bearing_on_model(model: Body, situation: Situation, occasion: Occasion | None = None) -> Effects:
    """Outside an attack: what bears on a model's own move, charge, psychic test or nerve, by the name of each change."""
    it, effects = Standpoint(model, True, situation, occasion), Effects()
    for ability, named in switched_on(it):
        for effect in ability.effects:
            if (verdict := holds(effect.when, it)) or (verdict is None and named):
                for name, value in effect.changes.items():
                    effects.setdefault(name, []).append((value, ability))
    return effects
