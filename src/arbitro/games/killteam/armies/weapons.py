"""A weapon profile, with its own abilities and those of its bearer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from arbitro.armies.tree import Profile
from arbitro.chance import Amount, parse_amount
from arbitro.core import ArbitroError
from arbitro.games.killteam.armies.reading.abilities import Fields, abilities_of, keywords, merged
from arbitro.games.killteam.armies.reading.clauses import Clause
from arbitro.games.killteam.armies.reading.fields import concerns, fit_weapon, plus
from arbitro.games.killteam.armies.reading.profiles import Named, read_profile
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import MOST_DAMAGE, Strength, parse_ap, parse_strength, parse_type
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import read

Trouble = Literal["harmless", "unreadable"]
_BLANK = ("", "-", "*")
# Clauses that are dealt with when the profile is read.
_IN_THE_PROFILE = ("written", "counted_already", "harmless", "shots_are_attacks", "supercharge")
# What a weapon's text does for its bearer, whatever weapon that uses.
_FOR_THE_BEARER = ("invulnerable", "or_better_invulnerable", "otherwise_invulnerable", "last_stand")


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
    abilities: list[Ability] = field(default_factory=list)

    def fit(self, name: str, clause: Clause) -> bool:
        """Applies a clause if it concerns this weapon: to its fields, or as an ability. Otherwise it is unapplied."""
        if self.trouble or not concerns(clause, self.fields) or fits(self.fields, clause):
            return True
        found = _affliction(name, clause) if clause.kind in ("afflicts", "stunned") else abilities_of(name, clause)
        if clause.kind in ("afflicts", "stunned") and found:
            self.fields["afflicts"] = merged([*filter(None, [self.fields.get("afflicts")]), *found])[0]
        else:
            self.abilities += found
        self.unapplied += [] if found else [name]
        return bool(found)

    def weapon(self) -> Weapon | None:
        if self.trouble is None:
            try:
                lists = {"unapplied": list(dict.fromkeys(self.unapplied)), "abilities": merged(self.abilities)}
                return read(Weapon, {**self.fields, "name": self.name or None, **lists})
            except ArbitroError:
                self.trouble = "unreadable"
        return None


def fits(weapon: Fields, clause: Clause) -> bool:
    try:
        return fit_weapon(weapon, clause)
    except (ArbitroError, ValueError):
        return False


def _affliction(name: str, clause: Clause) -> list[Ability]:
    """What a hit leaves on a model that has the keyword."""
    left = clause._replace(kind="hit_modifier", value=f"-{clause.value}") if clause.kind == "afflicts" else clause
    scope = {"lasts": clause.when["lasts"], "keywords": tuple(keywords(clause.when["enemy"]))}
    return [each.model_copy(update=scope) for each in abilities_of(name, left.without("lasts", "enemy"))]


def is_for_the_bearer(clause: Clause) -> bool:
    return clause.kind in _FOR_THE_BEARER


def is_header(profile: Profile) -> bool:
    """A row that only introduces a weapon's profiles."""
    return all(profile.get(each) in ("", "-") for each in ("type", "s", "d"))


def range_of(profile: Profile) -> int | None:
    inches = re.match(r"[0-9]{1,3}(?![0-9-])", profile.get("range"))
    return int(inches[0]) if inches else None


def settled(clauses: Sequence[Clause], wielder: Wielder) -> list[Clause]:
    """Without the conditions that the bearer's gear settles, nor the clauses that it rules out."""
    counted = not wielder.optional and any(each.kind == "counted_already" for each in clauses)
    kept = []
    for clause in clauses:
        lacks_pair = "pair" in clause.when and wielder.copies < 2
        banned = "without" in clause.when and any(clause.when["without"] in name for name in wielder.gear)
        if not (lacks_pair or banned or (counted and clause.kind == "attacks") or clause.kind in _IN_THE_PROFILE):
            kept.append(clause.without("pair", "without") if clause.when else clause)
    return kept


def read_arms(profile: Profile, shared: Sequence[Named], wielder: Wielder) -> list[Arm]:
    """The profile, and its supercharged twin if its text describes one. `shared` holds for all of a weapon's profiles.

    Clauses about the bearer itself are left for the model.
    """
    own = read_profile(profile)
    values = {clause.kind: clause.value for clause in own.meaning.clauses}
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
        for name, meaning, _ in (own, *shared):
            each.unapplied += [] if meaning.whole else [name]
            for clause in settled(meaning.clauses, wielder):
                if clause.kind == "attacks":
                    # Attacks that a weapon grants are made with it.
                    each.fit(name, clause._replace(kind="extra_attacks"))
                elif (clause.kind, clause.value) == ("both", "1"):
                    each.fit(name, clause._replace(kind="combi", value=wielder.part_of))
                elif not is_for_the_bearer(clause):
                    each.fit(name, clause)
    return arms


def _bare_arm(profile: Profile, effects: Collection[str], wielder: Wielder) -> Arm:
    kind, strength, ap, damage = map(profile.get, ("type", "s", "ap", "d"))
    if "markerlight" in effects or "afflicts" in effects:
        strength, ap, damage = "1", "0", "1"
    elif "harmless" in effects or (strength, damage) == ("-", "-"):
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
            "ap": parse_ap(ap or 0),
            "damage": parse_amount(damage, 1, MOST_DAMAGE),
        }
    except ArbitroError:
        return Arm(profile.name, trouble="unreadable")
    return Arm(profile.name, fields)
