"""A generous estimate of the work of an engagement's odds, so that a long but finite calculation is not refused."""

from math import inf, prod

from arbitro.chance.budget import arithmetic
from arbitro.games.killteam.engagement import Engagement
from arbitro.games.killteam.profiles import MOST_FLESH_WOUNDS, ONE, Target, Weapon

_FLESH_STATES = MOST_FLESH_WOUNDS + 1
_BRANCH = 3
# Past any budget. An estimate can grow too large for a float, so it stops here.
_HOPELESS = 10**15


def workload(engagement: Engagement) -> float:
    """The scenes that can arise, times the branches from each, for each weapon. In the units of a Budget."""
    targets, start = engagement.targets, engagement.start
    choices = len(start.rerolls) + any(health.drones_left for health in start.targets)
    exploring, operations, bits, damage, fates = 0, 0, 0, 1, 1
    for injuries, sequence in enumerate(engagement.sequences):
        weapons = [declared.weapon for declared in sequence.weapons]
        damage = max(damage, *map(_most_damage, weapons))
        healths = [
            # Standing with some wounds, down awaiting its roll, or after each earlier roll.
            (health.wounds_left + damage + damage * _histories(target, injuries))
            * (_FLESH_STATES * health.drones_left + 1)
            for target, health in zip(targets, start.targets, strict=True)
        ]
        fates *= _FLESH_STATES if sequence.overheats else 1
        rolled = prod(weapon.strength.plus.most - weapon.strength.plus.least + 1 for weapon in weapons)
        rolled *= prod(weapon.ap.most - weapon.ap.least + 1 for weapon in weapons)
        attacks = sum(declared.bounds([0])[1] * _most_hits(declared.weapon) for declared in sequence.weapons)
        scenes = 2 ** len(start.rerolls) * prod(healths) * fates * rolled
        if sequence.readings.order == "mortals_together":
            scenes *= prod(_pools(weapon, attacks) for weapon in weapons)
        ignoring = any(target.ignore_wounds for target in targets)
        branches = 10 + damage * ((damage + 3) // 2 if ignoring else 1)
        if any(weapon.mortals for weapon in weapons):
            branches += max(weapon.mortals.count.most for weapon in weapons if weapon.mortals) * (2 + choices) * 5
        edges = scenes * len(weapons) * len(targets) * branches
        if edges > _HOPELESS:
            return inf
        exploring += edges * _BRANCH * (1 + choices)
        operations += edges * attacks * (1 + choices)
        bits += attacks * (12 + 3 * choices + 2 * damage * ignoring) + 3 * damage * len(targets)
    # With choices, every value of every field is added up in one long integer.
    values = sum(health.wounds_left + health.drones_left + damage + 15 for health in start.targets) if choices else 1
    return exploring + arithmetic(operations, bits * values)


def bulk(engagement: Engagement) -> float:
    """A scene of many models is slow to copy and to compare."""
    return max(1, len(engagement.targets) / 12 + len(engagement.attacks) / 24)


def _histories(target: Target, injuries: int) -> int:
    """In how many ways earlier injury rolls can have left a model. Only one that reanimates takes any number."""
    return injuries * _FLESH_STATES if target.reanimation else min(injuries, _FLESH_STATES) * 2


def _most_damage(weapon: Weapon) -> int:
    others = [each.damage for each in (weapon.critical, weapon.half_range, weapon.against_armour) if each]
    return max(damage.most for damage in (weapon.damage, weapon.stationary_damage, *others) if damage)


def _most_hits(weapon: Weapon) -> int:
    return (1 + (weapon.extra_hits.count if weapon.extra_hits else 0)) * (weapon.hit_rolls or ONE).most


def _pools(weapon: Weapon, attacks: int) -> int:
    """In how many ways a weapon's wounding attacks can be waiting."""
    blows: int = 2 ** (attacks + 1) if weapon.critical else attacks + 1
    return blows * (attacks + 2) // 2 if weapon.mortals else blows
