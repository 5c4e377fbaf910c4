"""A weapon profile, with its own abilities and those of its bearer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from arbitro.armies.tree import Profile
from arbitro.chance import Amount, parse_amount
from arbitro.core import ArbitroError
from arbitro.games.killteam.armies.abilities import Effect, Meaning, meaning_of
from arbitro.games.killteam.armies.effects import Fields, concerns, fit_weapon, is_of_the_body, plus
from arbitro.games.killteam.state.characteristics import MOST_DAMAGE, Strength, parse_ap, parse_strength, parse_type
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import read

Trouble = Literal["harmless", "unreadable"]
_BLANK = ("", "-", "*")
# Effects that are dealt with when the profile is read.
_IN_THE_PROFILE = ("written", "counted", "harmless", "shots_are_attacks", "supercharge")


class NamedMeaning(NamedTuple):
    name: str
    meaning: Meaning


class Wielder(NamedTuple):
    """What a weapon's text may ask about its bearer: how many of the weapon it has, its Attacks, and its other gear."""

    copies: int = 1
    attacks: Amount = Amount(1)
    gear: Collection[str] = ()
    # The name of the gear that the weapon comes in.
    part_of: str = "?"
    # A catalogue's option is not yet counted in the model's profile.
    optional: bool = False


@dataclass
class Arm:
    """A weapon being put together. It has no `fields` if it has a `trouble`."""

    name: str
    fields: Fields = field(default_factory=dict)
    trouble: Trouble | None = None
    unapplied: list[str] = field(default_factory=list)

    def fit(self, name: str, effect: Effect) -> bool:
        """Applies an ability's effect if it concerns this weapon, or else records it as unapplied."""
        try:
            fitted = bool(self.trouble) or not concerns(effect, self.fields) or fit_weapon(self.fields, effect)
        except ArbitroError:
            fitted = False
        self.unapplied += [] if fitted else [name]
        return fitted

    def weapon(self) -> Weapon | None:
        if self.trouble is None:
            try:
                unapplied = list(dict.fromkeys(self.unapplied))
                return read(Weapon, {**self.fields, "name": self.name or None, "unapplied": unapplied})
            except ArbitroError:
                self.trouble = "unreadable"
        return None


def is_header(profile: Profile) -> bool:
    """A row that only introduces a weapon's profiles."""
    return all(profile.get(each) in ("", "-") for each in ("type", "s", "d"))


def own_ability(profile: Profile) -> NamedMeaning:
    return NamedMeaning(profile.name, meaning_of(profile.get("abilities"), [profile.name]))


def range_of(profile: Profile) -> int | None:
    inches = re.match(r"[0-9]{1,3}(?![0-9-])", profile.get("range"))
    return int(inches[0]) if inches else None


def settled(effects: Sequence[Effect], wielder: Wielder) -> list[Effect]:
    """Without the conditions that the bearer's gear settles, nor the effects that it rules out."""
    kinds = {effect.kind for effect in effects}
    kept = []
    for effect in effects:
        when = dict(effect.when)
        lacks_pair = when.pop("pair", None) is not None and wielder.copies < 2
        banned = any(each in name for each in when.pop("without", ()) for name in wielder.gear)
        counted = effect.kind == "more_attacks" and "counted" in kinds and not wielder.optional
        if not (lacks_pair or banned or counted or effect.kind in _IN_THE_PROFILE):
            kept.append(effect._replace(when=when))
    return kept


def read_arms(profile: Profile, shared: Sequence[NamedMeaning], wielder: Wielder) -> list[Arm]:
    """The profile, and its supercharged twin if its text describes one. `shared` holds for all of a weapon's profiles.

    Effects on the bearer itself are left for the model.
    """
    own = own_ability(profile)
    values = {effect.kind: effect.value for effect in own.meaning.effects}
    arm = _bare_arm(profile, values, wielder)
    arms = [arm]
    if "supercharge" in values and not arm.trouble and arm.fields["strength"].times > 1:
        # No Strength is both a multiple and a sum.
        arm.unapplied.append(profile.name)
    elif "supercharge" in values and not arm.trouble:
        strength, more = arm.fields["strength"], values["supercharge"]
        changes = {
            "strength": strength._replace(plus=plus(strength.plus, more)),
            "damage": plus(arm.fields["damage"], more),
            "overheats": "out_of_action",
        }
        arms.append(Arm(f"{profile.name} - Supercharge", arm.fields | changes))
    for each in arms:
        for name, meaning in (own, *shared):
            each.unapplied += [] if meaning.whole else [name]
            for effect in settled(meaning.effects, wielder):
                if effect.kind == "more_attacks":
                    # Attacks that a weapon grants are made with it.
                    each.fit(name, effect._replace(kind="extra_attacks"))
                elif (effect.kind, effect.value) == ("both", "1"):
                    each.fit(name, effect._replace(kind="combi", value=wielder.part_of))
                elif not is_of_the_body(effect):
                    each.fit(name, effect)
    return arms


def _bare_arm(profile: Profile, effects: Collection[str], wielder: Wielder) -> Arm:
    kind, strength, damage = profile.get("type"), profile.get("s"), profile.get("d")
    if "harmless" in effects or (strength, damage) == ("-", "-"):
        return Arm(profile.name, trouble="harmless")
    if "shots_are_attacks" in effects:
        kind = kind.replace("*", str(wielder.attacks))
    try:
        fields = {
            "type": parse_type(kind),
            # A weapon that wounds on a fixed number has no Strength, and needs none.
            "strength": Strength(1, Amount(0))
            if strength in _BLANK and "wounds_on" in effects
            else parse_strength(strength),
            "ap": parse_ap(profile.get("ap") or 0),
            "damage": parse_amount(damage, 1, MOST_DAMAGE),
        }
    except ArbitroError:
        return Arm(profile.name, trouble="unreadable")
    return Arm(profile.name, fields)
