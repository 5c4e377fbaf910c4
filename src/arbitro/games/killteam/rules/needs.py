"""KT-2 to KT-5 with the abilities of KT-19: what each roll of an attack needs, and why.

A roll depends on a few numbers and is never changed, so each is built once and shared.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

from arbitro.chance.notation import Amount
from arbitro.chance.throws import Roll
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.killteam.rules.injury import signed
from arbitro.games.killteam.rules.rerolls import FACES, Check
from arbitro.games.killteam.rules.scene import ATTACKER, DEFENDER
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.profiles import (
    ONE,
    Attacker,
    Critical,
    ExtraHits,
    Mortals,
    Situation,
    Target,
    Trigger,
    Weapon,
)

T = TypeVar("T")
# A roll, and the steps that explain it.
Explained = tuple[T, tuple[Step, ...]]

_shared = lru_cache(maxsize=1024)


class Matchup(NamedTuple):
    attacker: Attacker
    weapon: Weapon
    target: Target
    situation: Situation


class Hit(NamedTuple):
    success: bool
    overheats: bool = False
    extra_hits: int = 0
    wounds: bool = False


class Wound(NamedTuple):
    success: bool
    mortals: bool = False
    critical: bool = False


class Save(NamedTuple):
    success: bool


HIT, WOUND = Hit(True), Wound(True)


def _natural(need: int) -> int:
    """A natural 1 fails and a natural 6 succeeds."""
    return 2 if need < 2 else 6 if need > 6 else need


def _rerolled(which: str | None, need: int) -> int:
    """The highest face that the weapon re-rolls. A failure is judged before modifiers."""
    return 0 if which is None else 1 if which == "ones" else _natural(need) - 1


def _fires(trigger: Trigger | None, face: int, modifier: int) -> bool:
    return trigger is not None and trigger.fires(face, modifier)


def _when(trigger: Trigger) -> Text:
    return Text("killteam.on_unmodified" if trigger.unmodified else "killteam.on_modified", on=trigger.on)


def hit_modifiers(matchup: Matchup, flesh_wounds: int) -> Iterator[tuple[int, str]]:
    """KT-2: each modifier with its cause."""
    attacker, weapon, target, situation = matchup
    if flesh_wounds:
        yield -flesh_wounds, "flesh_wounds"
        if attacker.ignores_flesh_wounds:
            yield flesh_wounds, "ignores_flesh_wounds"
        else:
            yield int(attacker.transhuman), "transhuman"
    yield -attacker.broken, "broken"
    yield weapon.hit_modifier, "weapon"
    yield target.hit_modifier, "target"
    yield situation.hit_modifier, "other"
    kind = weapon.type.kind
    if kind == "melee":
        yield -(situation.intervening_terrain and not weapon.ignores_intervening_terrain), "intervening_terrain"
        return
    if situation.long_range and kind != "grenade" and not weapon.ignores_long_range:
        yield -1, "long_range"
    if situation.obscured:
        yield 0 if weapon.ignores_obscured else -1, "obscured"
        yield weapon.obscured_modifier, "weapon_obscured"
        yield target.obscured_modifier, "target_obscured"
    if kind == "heavy" and situation.moved and not weapon.ignores_moved:
        yield -1, "moved"
    if kind == "assault" and situation.advanced and not weapon.ignores_advanced:
        yield -1, "advanced"


def hit_roll(matchup: Matchup, flesh_wounds: int, handful: Hashable) -> Explained[Check[Hit]]:
    weapon = matchup.weapon
    skill = None if matchup.situation.overwatch else matchup.attacker.skill
    modifiers = tuple(hit_modifiers(matchup, flesh_wounds))
    rerolls = weapon.reroll_hits if skill or weapon.overwatch_rerolls else None
    return _hit_roll(skill, modifiers, rerolls, weapon.extra_hits, weapon.auto_wound, weapon.overheats, handful)


@_shared
def _hit_roll(
    skill: int | None,
    modifiers: tuple[tuple[int, str], ...],
    rerolls: str | None,
    extra: ExtraHits | None,
    auto_wound: Trigger | None,
    overheats: str | None,
    handful: Hashable,
) -> Explained[Check[Hit]]:
    """KT-2. Overwatch has no `skill`."""
    modifier = sum(value for value, _ in modifiers)
    need = 6 if skill is None else _natural(skill - modifier)

    def verdict(face: int) -> Hit:
        if face < need:
            return Hit(False, overheats=face == 1 and overheats is not None)
        count = extra.count if extra and extra.fires(face, modifier) else 0
        return Hit(True, extra_hits=count, wounds=_fires(auto_wound, face, modifier))

    if skill is None:
        steps = [Step("KT-2", Text("killteam.overwatch"))]
    elif causes := signed(modifiers):
        steps = [Step("KT-2", Text("killteam.hit_modified", skill=skill, modifiers=causes, need=need))]
    else:
        steps = [Step("KT-2", Text("killteam.hit_plain", need=need))]
    if rerolls:
        steps.append(Step("KT-19", Text(f"killteam.rerolls_hits.{rerolls}")))
    if extra:
        steps.append(Step("KT-19", Text("killteam.has_extra_hits", when=_when(extra), count=extra.count)))
    if auto_wound:
        steps.append(Step("KT-19", Text("killteam.has_auto_wound", when=_when(auto_wound))))
    if overheats:
        steps.append(Step("KT-19", Text(f"killteam.overheats.{overheats}")))
    roll = Roll("hit", ATTACKER, "KT-2", Text("killteam.roll.hit"), handful=handful)
    return Check(roll, [verdict(face) for face in FACES], need, _rerolled(rerolls, skill or 6)), tuple(steps)


def to_wound(strength: int, toughness: int) -> int:
    """KT-3."""
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def wound_roll(matchup: Matchup, plus: int, handful: Hashable) -> Explained[Check[Wound]]:
    """`plus` is the weapon's own Strength, or what it adds to the bearer's, once rolled."""
    attacker, weapon, target, situation = matchup
    bonus = weapon.half_range.extra_strength if weapon.half_range and not situation.long_range else 0
    strength = max(1, weapon.strength.times * (attacker.strength or 0) + plus + bonus)
    modifier = weapon.wound_modifier + target.wound_modifier + situation.wound_modifier
    if situation.obscured and not weapon.melee:
        modifier += weapon.obscured_wound_modifier
    abilities = weapon.wounds_on, weapon.reroll_wounds, weapon.mortals, weapon.critical
    toughness = target.toughness or 1
    if not weapon.against_weaker:
        return _wound_roll(strength, toughness, modifier, *abilities, handful)
    roll, steps = _wound_roll(strength, min(toughness, target.strength or toughness), modifier, *abilities, handful)
    said = "killteam.against_weaker" if target.strength else "killteam.against_weaker_unknown"
    return roll, (*steps, Step("KT-19", Text(said, strength=target.strength, toughness=toughness)))


@_shared
def _wound_roll(
    strength: int,
    toughness: int,
    modifier: int,
    wounds_on: int | None,
    rerolls: str | None,
    mortals: Mortals | None,
    critical: Critical | None,
    handful: Hashable,
) -> Explained[Check[Wound]]:
    unmodified = wounds_on or to_wound(strength, toughness)
    need = _natural(unmodified - modifier)

    def verdict(face: int) -> Wound:
        if face < need:
            return Wound(False)
        return Wound(True, _fires(mortals, face, modifier), _fires(critical, face, modifier))

    if wounds_on:
        steps = [Step("KT-19", Text("killteam.wound_fixed", need=wounds_on))]
    else:
        steps = [Step("KT-3", Text("killteam.wound_plain", strength=strength, toughness=toughness, need=unmodified))]
    if modifier:
        steps.append(Step("KT-3", Text("killteam.wound_modified", modifier=f"{modifier:+}")))
    if rerolls:
        steps.append(Step("KT-19", Text(f"killteam.rerolls_wounds.{rerolls}")))
    if mortals:
        said = "killteam.has_mortals_instead" if mortals.instead else "killteam.has_mortals"
        steps.append(Step("KT-6", Text(said, when=_when(mortals), count=mortals.count.to_data())))
    if critical:
        gains = [Text("killteam.ap", ap=ap_data(critical.ap))] if critical.ap else []
        gains += [Text("killteam.damage", damage=str(critical.damage))] if critical.damage else []
        steps.append(Step("KT-19", Text("killteam.has_critical", when=_when(critical), gains=gains)))
    roll = Roll("wound", ATTACKER, "KT-3", Text("killteam.roll.wound"), handful=handful)
    return Check(roll, [verdict(face) for face in FACES], need, _rerolled(rerolls, unmodified)), tuple(steps)


class Blow(NamedTuple):
    """A wounding attack: the save against it, if there is one, and its Damage."""

    save: Check[Save] | None
    damage: Amount
    best_of_two: bool


def blow(matchup: Matchup, ap: int, handful: Hashable, *, critical: bool = False) -> Explained[Blow]:
    """`ap` is the weapon's, once rolled."""
    _, weapon, target, situation = matchup
    damage, half_range = weapon.damage, None if situation.long_range else weapon.half_range
    if half_range:
        ap, damage = ap + half_range.extra_ap, half_range.damage or damage
    if weapon.stationary_damage and not (situation.moved or situation.advanced or situation.overwatch):
        damage = weapon.stationary_damage
    if weapon.against_armour and target.save <= weapon.against_armour.save:
        damage = weapon.against_armour.damage
    if critical and weapon.critical:
        ap, damage = weapon.critical.ap.plus if weapon.critical.ap else ap, weapon.critical.damage or damage
    dust = target.all_is_dust and damage == ONE
    armour = target.save, target.armour_modifier, target.ignores_light_ap
    save, saving = _save(*armour, ap, dust, target.invulnerable, weapon.ignores_invulnerable, handful)
    best_of_two = bool(half_range and half_range.best_of_two and damage.dice)
    return Blow(save, damage, best_of_two), saving + _damage_steps(damage, best_of_two)


@_shared
def _save(
    save: int,
    modifier: int,
    ignores_light_ap: bool,
    ap: int,
    dust: bool,
    invulnerable: int | None,
    denied: bool,
    handful: Hashable,
) -> Explained[Check[Save] | None]:
    """KT-4."""
    steps = [Step("KT-19", Text("killteam.dust"))] if dust else []
    if modifier:
        steps.append(Step("KT-19", Text("killteam.armour_modified", modifier=f"{modifier:+}")))
    if ignores_light_ap and ap == 1:
        steps.append(Step("KT-19", Text("killteam.light_ap_ignored")))
        ap = 0
    if invulnerable and denied:
        steps.append(Step("KT-19", Text("killteam.no_invulnerable")))
    worsened = save + ap - dust - modifier
    best = min(worsened, invulnerable) if invulnerable and not denied else worsened
    armour = Text("killteam.armour", save=save, ap=-ap) if save < 7 else Text("killteam.no_armour")
    if best > 6:
        return None, (*steps, Step("KT-4", Text("killteam.save_none", armour=armour)))
    # A natural 1 fails.
    need = max(2, best)
    said = "killteam.save_invulnerable" if best < worsened else "killteam.save_armour"
    roll = Roll("save", DEFENDER, "KT-4", Text("killteam.roll.save"), handful=handful, quiet=6)
    check = Check(roll, [Save(face >= need) for face in FACES], need)
    return check, (*steps, Step("KT-4", Text(said, armour=armour, need=need)))


@_shared
def _damage_steps(damage: Amount, best_of_two: bool) -> tuple[Step, ...]:
    does = Step("KT-5", Text("killteam.does_damage", damage=str(damage)))
    return (does, Step("KT-19", Text("killteam.has_best_of_two"))) if best_of_two else (does,)
