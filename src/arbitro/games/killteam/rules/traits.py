"""KT-19: the abilities that are plain fields of a profile, by the roll that they bear on."""

from collections.abc import Callable, Iterator, Mapping
from itertools import compress
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from arbitro.games.killteam.state.profiles import Attacker, Situation, Target, Weapon

Owner = Literal["attacker", "weapon", "target"]


class Profiles(NamedTuple):
    attacker: Attacker
    weapon: Weapon
    target: Target
    situation: Situation


def _within_half_range(matchup: Profiles) -> bool:
    return not matchup.situation.long_range


def _obscured(matchup: Profiles) -> bool:
    return matchup.situation.obscured and not matchup.weapon.melee


def _stationary(matchup: Profiles) -> bool:
    situation = matchup.situation
    return not (situation.moved or situation.advanced or situation.overwatch)


def _aimed_or_allowed(matchup: Profiles) -> bool:
    return not matchup.situation.overwatch or matchup.weapon.overwatch_rerolls


def _well_armoured(matchup: Profiles) -> bool:
    against = matchup.weapon.against_armour
    return against is not None and matchup.target.save <= against.save


class Trait(NamedTuple):
    """A field of a profile, or one `part` of it. `when` its condition holds, its value is that of a `change`.

    One with no change holds whatever the matchup, and its rule reads it from the profile.
    """

    owner: Owner
    field: str
    change: str | None = None
    when: Callable[[Profiles], bool] | None = None
    part: str | None = None


# Of two that replace the same value, the later one prevails.
TRAITS: Mapping[str, tuple[Trait, ...]] = {
    "attacks": (
        Trait("weapon", "extra_attacks"),
        Trait("weapon", "most_attacks"),
        Trait("weapon", "hit_rolls"),
        Trait("weapon", "stationary_only"),
        Trait("weapon", "combi"),
        Trait("weapon", "markerlight"),
    ),
    "hit": (
        Trait("weapon", "auto_hit", "auto_hit"),
        Trait("weapon", "hit_modifier", "hit_modifier"),
        Trait("target", "hit_modifier", "to_be_hit"),
        Trait("weapon", "obscured_modifier", "obscured_modifier"),
        Trait("target", "obscured_modifier", "obscured_modifier"),
        Trait("weapon", "reroll_hits", "reroll_hits", _aimed_or_allowed),
        Trait("weapon", "overwatch_rerolls"),
        Trait("weapon", "extra_hits", "extra_hits"),
        Trait("weapon", "auto_wound", "auto_wound"),
        Trait("weapon", "overheats", "overheats"),
        Trait("attacker", "transhuman", "ignores_a_flesh_wound"),
        Trait("attacker", "ignores_flesh_wounds", "ignores_flesh_wounds"),
        Trait("weapon", "ignores_long_range", "ignores_long_range"),
        Trait("weapon", "ignores_obscured", "ignores_obscured"),
        Trait("weapon", "ignores_moved", "ignores_moved"),
        Trait("weapon", "ignores_advanced", "ignores_advanced"),
        Trait("weapon", "ignores_intervening_terrain", "ignores_intervening_terrain"),
    ),
    "wound": (
        Trait("weapon", "half_range", "extra_strength", _within_half_range, "extra_strength"),
        Trait("weapon", "against_weaker", "against_weaker"),
        Trait("weapon", "wounds_on", "wounds_on"),
        Trait("weapon", "wound_modifier", "wound_modifier"),
        Trait("target", "wound_modifier", "to_be_wounded"),
        Trait("weapon", "obscured_wound_modifier", "wound_modifier", _obscured),
        Trait("weapon", "reroll_wounds", "reroll_wounds"),
        Trait("weapon", "mortals", "mortals"),
        Trait("weapon", "critical", "critical"),
    ),
    "save": (
        Trait("weapon", "half_range", "extra_ap", _within_half_range, "extra_ap"),
        Trait("target", "armour_modifier", "armour_modifier"),
        Trait("target", "all_is_dust", "dust"),
        Trait("target", "ignores_light_ap", "ignores_light_ap"),
        Trait("target", "invulnerable", "invulnerable"),
        Trait("weapon", "ignores_invulnerable", "ignores_invulnerable"),
    ),
    "damage": (
        Trait("weapon", "half_range", "damage", _within_half_range, "damage"),
        Trait("weapon", "half_range", "best_of_two", _within_half_range, "best_of_two"),
        Trait("weapon", "stationary_damage", "damage", _stationary),
        Trait("weapon", "against_armour", "damage", _well_armoured, "damage"),
        Trait("target", "ignore_wounds", "ignore_wounds"),
    ),
    "injury": (
        Trait("target", "injury_modifier", "to_be_injured"),
        Trait("target", "reanimation"),
        Trait("weapon", "ignores_cover", "ignores_cover"),
    ),
    "any": (
        Trait("target", "when_shot"),
        Trait("target", "when_fought"),
        Trait("target", "drone"),
    ),
}


_CHANGING = [each for listed in TRAITS.values() for each in listed if each.change]
_VALUES = attrgetter(*(f"{each.owner}.{each.field}" for each in _CHANGING))


def traits_of(profiles: Profiles) -> Iterator[tuple[str, Any, Owner]]:
    """Each change that these profiles make, with its value and whose it is."""
    values = _VALUES(profiles)
    for trait, whole in compress(zip(_CHANGING, values, strict=True), values):
        value = getattr(whole, trait.part) if trait.part else whole
        if value and trait.change and (trait.when is None or trait.when(profiles)):
            yield trait.change, value, trait.owner
