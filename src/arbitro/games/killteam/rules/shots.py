"""KT-2 to KT-5 and KT-9: what each roll of an attack needs. A blow is a shot too."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from arbitro.chance import Amount, Roll, shared
from arbitro.core import Text
from arbitro.games.killteam.rules.abilities import Effects, Matchup, bearing_on
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, FACES, DieTest, Rerolls
from arbitro.games.killteam.state.characteristics import ONE
from arbitro.games.killteam.state.effects import Critical, ExtraHits, Mortals, Trigger
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS, Body, Readings

# Each with its cause.
Modifiers = tuple[tuple[int, str], ...]

_OUT_OF_ACTION_ON = 4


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


def _natural(need: int) -> int:
    """A natural 1 fails and a natural 6 succeeds."""
    return 2 if need < 2 else 6 if need > 6 else need


def _rerolled(which: str | None, need: int) -> int:
    """The highest face that the weapon re-rolls. A failure is judged before modifiers."""
    return 0 if which is None else 1 if which == "ones" else _natural(need) - 1


def _fires(trigger: Trigger | None, face: int, modifier: int) -> bool:
    return trigger is not None and face + (0 if trigger.unmodified else modifier) >= trigger.on


def hit_modifiers(matchup: Matchup, flesh_wounds: int, abilities: Effects) -> Iterator[tuple[int, str]]:
    """KT-2: each modifier with its cause."""
    situation, kind = matchup.situation, matchup.weapon.type.kind
    if flesh_wounds:
        yield -flesh_wounds, "flesh_wounds"
        if "ignores_flesh_wounds" in abilities:
            yield flesh_wounds, "ignores_flesh_wounds"
        elif "ignores_a_flesh_wound" in abilities:
            yield 1, "transhuman"
    yield -matchup.attacker.broken, "broken"
    yield from abilities.get("modifier", ())
    yield situation.hit_modifier, "other"
    if kind == "melee":
        yield -(situation.intervening_terrain and "ignores_intervening_terrain" not in abilities), "intervening_terrain"
        return
    if situation.long_range and kind != "grenade" and "ignores_long_range" not in abilities:
        yield -1, "long_range"
    if situation.obscured:
        yield -("ignores_obscured" not in abilities), "obscured"
        yield from ((value, f"{owner}_obscured") for value, owner in abilities.get("obscured_modifier", ()))
    if kind == "heavy" and situation.moved and "ignores_moved" not in abilities:
        yield -1, "moved"
    if kind == "assault" and situation.advanced and "ignores_advanced" not in abilities:
        yield -1, "advanced"


class ToHit:
    """KT-2. Overwatch has no `skill`, and an automatic hit no `test`."""

    def __init__(self, matchup: Matchup, flesh_wounds: int, rerolls: Rerolls, handful: Hashable) -> None:
        self.abilities = abilities = bearing_on("hit", matchup)
        self.skill = None if matchup.situation.overwatch else matchup.attacker.skill
        self.modifiers = tuple(hit_modifiers(matchup, flesh_wounds, abilities))
        modifier = sum([value for value, _ in self.modifiers])
        self.need = 6 if self.skill is None else _natural(self.skill - modifier)
        again = _rerolled(abilities.value("reroll"), self.skill or 6)
        triggers = abilities.value("extra_hits"), abilities.value("auto_wound"), "overheats" in abilities
        automatic = "automatic" in abilities
        self.test = None if automatic else _hit_test(self.need, modifier, again, *triggers, rerolls, handful)


@shared
def _hit_test(
    need: int,
    modifier: int,
    again: int,
    extra: ExtraHits | None,
    auto_wound: Trigger | None,
    overheats: bool,
    rerolls: Rerolls,
    handful: Hashable,
) -> DieTest[Hit]:
    def meaning(face: int) -> Hit:
        if face < need:
            return Hit(False, overheats=overheats and face == 1)
        extra_hits = extra.count if extra and _fires(extra, face, modifier) else 0
        return Hit(True, extra_hits=extra_hits, wounds=_fires(auto_wound, face, modifier))

    roll = Roll("hit", ATTACKER, "KT-2", Text("killteam.roll.hit"), handful=handful)
    return DieTest(roll, list(map(meaning, FACES)), need, rerolls, again)


def to_wound(strength: int, toughness: int) -> int:
    """KT-3."""
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


class ToWound:
    """KT-3. `plus` is the weapon's own Strength, or what it adds to the bearer's, once rolled."""

    def __init__(self, matchup: Matchup, plus: int, rerolls: Rerolls, handful: Hashable) -> None:
        self.abilities = abilities = bearing_on("wound", matchup)
        bearer = matchup.weapon.strength.times * (matchup.attacker.strength or 0)
        self.strength = max(1, bearer + plus + abilities.total("extra_strength"))
        self.toughness = matchup.target.toughness or 1
        if "against_weaker" in abilities:
            self.toughness = min(self.toughness, matchup.target.strength or self.toughness)
        self.unmodified: int = abilities.value("wounds_on") or to_wound(self.strength, self.toughness)
        self.modifier = modifier = abilities.total("modifier") + matchup.situation.wound_modifier
        need, again = _natural(self.unmodified - modifier), _rerolled(abilities.value("reroll"), self.unmodified)
        triggers = abilities.value("mortals"), abilities.value("critical")
        self.test = _wound_test(need, modifier, again, *triggers, rerolls, handful)


@shared
def _wound_test(
    need: int,
    modifier: int,
    again: int,
    mortals: Mortals | None,
    critical: Critical | None,
    rerolls: Rerolls,
    handful: Hashable,
) -> DieTest[Wound]:
    def meaning(face: int) -> Wound:
        if face < need:
            return Wound(False)
        return Wound(True, mortals=_fires(mortals, face, modifier), critical=_fires(critical, face, modifier))

    roll = Roll("wound", ATTACKER, "KT-3", Text("killteam.roll.wound"), handful=handful)
    return DieTest(roll, list(map(meaning, FACES)), need, rerolls, again)


class Harm(NamedTuple):
    """The save against a wounding attack, if there is one, and its Damage."""

    save: DieTest[Save] | None
    damage: Amount
    best_of_two: bool


class ToSave:
    """KT-4, and the Damage of KT-5. `ap` is as rolled."""

    def __init__(
        self, matchup: Matchup, ap: int, rerolls: Rerolls, handful: Hashable, critical: Critical | None = None
    ) -> None:
        self.abilities, damaging = bearing_on("save", matchup), bearing_on("damage", matchup)
        abilities = self.abilities
        damage = (critical and critical.damage) or damaging.value("damage") or matchup.weapon.damage

        ap = critical.ap.plus if critical and critical.ap else ap + abilities.total("extra_ap")
        self.shrugged_off = ap == 1 and "ignores_light_ap" in abilities
        self.ap = 0 if self.shrugged_off else ap
        self.dust = "dust" in abilities and damage == ONE
        self.armour = matchup.target.save + self.ap - self.dust - abilities.total("modifier")
        invulnerable = None if "ignores_invulnerable" in abilities else abilities.value("invulnerable")
        self.best = min(self.armour, invulnerable or self.armour)
        # A natural 1 fails.
        save = _save_test(max(2, self.best), rerolls, handful) if self.best <= 6 else None
        self.harm = Harm(save, damage, "best_of_two" in damaging and damage.dice > 0)


@shared
def _save_test(need: int, rerolls: Rerolls, handful: Hashable) -> DieTest[Save]:
    roll = Roll("save", DEFENDER, "KT-4", Text("killteam.roll.save"), handful=handful, quiet=6)
    return DieTest(roll, [Save(face >= need) for face in FACES], need, rerolls)


class Victim(NamedTuple):
    """A model that can lose wounds. `injury` is its injury roll, which is its player's `own` or the enemy's (KT-14)."""

    name: str | Text
    injury: Roll
    own: bool
    rerolls: Rerolls
    cover: bool = False
    modifier: int = 0
    reanimation: bool = False
    # KT-7: the roll with which it ignores wounds, and what that needs.
    ignoring: tuple[Roll, int] | None = None

    def injury_modifiers(self, flesh_wounds: int) -> Modifiers:
        """KT-9."""
        return (flesh_wounds, "flesh_wounds"), (-self.cover, "cover"), (self.modifier, "other")

    def out_on(self, flesh_wounds: int) -> int:
        """The face that takes it out of action."""
        if flesh_wounds == MOST_FLESH_WOUNDS:
            return 1
        return max(1, _OUT_OF_ACTION_ON - sum([value for value, _ in self.injury_modifiers(flesh_wounds)]))

    def is_doomed(self, flesh_wounds: int) -> bool:
        """KT-10: a fourth flesh wound takes it out of action, so there is nothing to roll for."""
        return flesh_wounds == MOST_FLESH_WOUNDS and not self.reanimation


def victim(
    name: str | Text,
    model: Body,
    rerolls: Rerolls,
    *,
    rolled_by: str,
    owner: str = DEFENDER,
    lists: str = "",
    cover: bool = False,
    modifier: int = 0,
) -> Victim:
    """`lists` goes before the names of its lists of dice, as in `attacker_injury`."""
    injury, ignore = _its_rolls(name, rolled_by, owner, lists)
    ignoring = (ignore, model.ignore_wounds) if model.ignore_wounds and model.ignore_wounds in FACES else None
    own, modifier = rolled_by == owner, modifier + model.injury_modifier
    return Victim(name, injury, own, rerolls, cover, modifier, model.reanimation, ignoring)


@shared
def _its_rolls(name: str | Text, rolled_by: str, owner: str, lists: str) -> tuple[Roll, Roll]:
    injury = Roll(f"{lists}injury", rolled_by, "KT-8", Text("killteam.roll.injury", model=name))
    return injury, Roll(f"{lists}ignore", owner, "KT-7", Text("killteam.roll.ignore"), quiet=6)


class Shot(NamedTuple):
    """All that the rule of an attack reads. `weapon` and `target` are their places in the sequence."""

    weapon: int
    target: int
    to_hit: DieTest[Hit] | None
    to_wound: DieTest[Wound]
    mortals: Mortals | None
    harm: Harm
    critical_harm: Harm
    victim: Victim
    # The readings in force. `shield` is None for a target without drones.
    order: str
    shield: str | None
    rolls_lost_shots: bool


class Aimed:
    """One weapon against one target: its `shot`, and the sums that lead to it."""

    def __init__(
        self,
        matchup: Matchup,
        victim: Victim,
        readings: Readings,
        *,
        weapon: int,
        target: int,
        flesh_wounds: int,
        strength: int,
        ap: int,
        handful: Hashable,
    ) -> None:
        profile, rerolls, shield = matchup.weapon, victim.rerolls, readings.shield if matchup.target.drones else None
        rolls_lost_shots = bool(profile.overheats) and not profile.auto_hit and readings.lost_shots == "rolled"
        # A die that might not count must not be thrown, if a 1 on it would matter.
        hits = None if profile.overheats and not rolls_lost_shots else handful
        # Saves are thrown together only if they are alike, and no decision comes between them.
        saves = None if profile.critical or shield else handful

        self.matchup, self.to_hit = matchup, ToHit(matchup, flesh_wounds, rerolls, hits)
        self.to_wound, self.to_save = ToWound(matchup, strength, rerolls, handful), ToSave(matchup, ap, rerolls, saves)
        critical = self.to_wound.abilities.value("critical")
        self.shot = Shot(
            weapon=weapon,
            target=target,
            to_hit=self.to_hit.test,
            to_wound=self.to_wound.test,
            mortals=self.to_wound.abilities.value("mortals"),
            harm=self.to_save.harm,
            critical_harm=(ToSave(matchup, ap, rerolls, saves, critical) if critical else self.to_save).harm,
            victim=victim,
            order=readings.order,
            shield=shield,
            rolls_lost_shots=rolls_lost_shots,
        )
