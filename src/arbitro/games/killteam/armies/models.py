"""From a model as a file writes it to its datasheet, with each ability applied, set aside or named as unapplied."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from arbitro.armies.tree import Gear, Profile
from arbitro.chance import Amount, parse_amount
from arbitro.core import ArbitroError
from arbitro.games.killteam.armies import phrases
from arbitro.games.killteam.armies.abilities import Effect, Meaning, meaning_of
from arbitro.games.killteam.armies.effects import Fields, fit_model, is_of_the_body, settle_guards
from arbitro.games.killteam.armies.teams import WrittenModel
from arbitro.games.killteam.armies.weapons import (
    Arm,
    NamedMeaning,
    Wielder,
    is_header,
    own_ability,
    range_of,
    read_arms,
    settled,
)
from arbitro.games.killteam.state.characteristics import MOST_ATTACKS
from arbitro.games.killteam.state.datasheets import Carried, Model
from arbitro.games.killteam.state.profiles import Weapon, unarmed
from arbitro.inputs import fold, read

_DESCRIBED = ("keywords", "specialism", "level", "points", "sub_faction")
_STATS = {
    "m": "move",
    "ws": "weapon_skill",
    "bs": "ballistic_skill",
    "s": "strength",
    "t": "toughness",
    "w": "wounds",
    "ld": "leadership",
    "sv": "save",
    "max": "max",
}
# Profiles of other types, such as ammunition, orders and psychic powers, hold only when a player picks them.
_ALWAYS_ON = ("ability", "abilities", "wargear", "rule", "")
# Effects that set a value go before those that change it, and those that depend on the outcome go last.
_ORDER = {"attacks": -1, "save": -1, "better_invulnerable": 1, "or_better_invulnerable": 2}


def read_model(sheet: WrittenModel) -> Model:
    """Raises ArbitroError if the model's own characteristics cannot be read."""
    return _Draft(sheet).model()


class _Draft:
    def __init__(self, sheet: WrittenModel) -> None:
        self.sheet = sheet
        self.fields = _stats(sheet.stats)
        self.taken = frozenset(fold(gear.name) for gear in sheet.gear if gear.taken)
        self.applied: list[str] = []
        self.unapplied: list[str] = list(sheet.lost)
        self.no_bearing: list[str] = []

    def model(self) -> Model:
        sheet = self.sheet
        effects = sorted(self._effects(), key=lambda each: (_ORDER.get(each[1].kind, 0), "wound_6" in each[1].when))
        self._fit_body([each for each in effects if is_of_the_body(each[1])])
        weapons, carried = self._arms([each for each in effects if not is_of_the_body(each[1])])
        names = {
            "applied": self.applied,
            "unapplied": self.unapplied,
            "no_bearing": self.no_bearing,
            "auras": sheet.auras,
        }
        identity: Fields = {"name": sheet.name, "faction": sheet.faction or None}
        identity |= {name: getattr(sheet, name) for name in _DESCRIBED}
        identity["datasheet"] = next(
            (each for each in (sheet.kind, sheet.stats.name) if each not in ("", sheet.name)), None
        )
        lists = {field: list(dict.fromkeys(each)) for field, each in names.items()}
        return read(Model, {**self.fields, **identity, **lists, "weapons": weapons, "carried": carried})

    def _ability(self, profile: Profile) -> NamedMeaning:
        sheet = self.sheet
        if profile.kind == "psyker":
            return NamedMeaning(profile.name, Meaning((), True))
        if profile.kind == "psychic power":
            # The mortal wounds that a power inflicts are a question of their own.
            prose = re.sub(r"mortal wounds?", "", fold(profile.prose[:5000]))
            return NamedMeaning(profile.name, Meaning((), not re.search(phrases.BEARING, prose)))
        meaning = meaning_of(profile.prose or "?", [profile.name], [sheet.kind, sheet.stats.name])
        if profile.kind not in _ALWAYS_ON and meaning.effects:
            meaning = Meaning((), False)
        return NamedMeaning(profile.name, meaning)

    def _abilities_of(self, gear: Gear) -> tuple[list[NamedMeaning], list[NamedMeaning]]:
        """Those of the gear's weapons, and those of its bearer."""
        armed = any(each.kind == "weapon" for each in gear.profiles)
        of_weapons = [own_ability(each) for each in gear.profiles if each.kind == "weapon" and is_header(each)]
        of_bearer: list[NamedMeaning] = []
        for profile in gear.profiles:
            if profile.kind not in ("weapon", "model"):
                ability = self._ability(profile)
                about_weapon = any(effect.subject == "WEAPON" for effect in ability.meaning.effects)
                (of_weapons if armed and about_weapon else of_bearer).append(ability)
        return of_weapons, of_bearer

    def _effects(self) -> Iterator[tuple[str, Effect]]:
        """The effects of the model's own abilities, and those of its weapons on the model itself."""
        taken = [gear for gear in self.sheet.gear if gear.taken]
        abilities = {(each.name, repr(each.meaning)): each for gear in taken for each in self._abilities_of(gear)[1]}
        limits = [fold(each.prose) for gear in taken for each in gear.profiles if each.kind in _ALWAYS_ON]
        limits = [text for text in limits if " only " in text or " loses " in text]
        for name, meaning in abilities.values():
            # One ability may limit another, or take it away.
            limited = meaning.effects and any(f" {fold(name)} ability" in text for text in limits)
            effects = settled(meaning.effects, Wielder(gear=self.taken))
            # An effect on attacks must say that they are this model's.
            if limited or any(each.subject != "BEARER" and not is_of_the_body(each) for each in effects):
                self.unapplied.append(name)
                continue
            self.unapplied += [] if meaning.whole else [name]
            self.no_bearing += [name] if meaning.whole and not meaning.effects else []
            self.applied += [name] if meaning.effects and not effects else []
            yield from ((name, effect) for effect in effects)
        for name, meaning in map(self._ability, self.sheet.doubtful):
            (self.no_bearing if meaning == ((), True) else self.unapplied).append(name)
        for profile in dict.fromkeys(each for gear in taken for each in gear.profiles if each.kind == "weapon"):
            for effect in settled(own_ability(profile).meaning.effects, Wielder(gear=self.taken)):
                if is_of_the_body(effect) and effect.kind != "more_attacks":
                    yield profile.name, effect

    def _fit_body(self, effects: list[tuple[str, Effect]]) -> None:
        # Two ways of ignoring wounds give the better of them and a re-roll of 1s, which is not modelled.
        ignoring = [name for name, effect in effects if effect.kind == "ignore_wounds"]
        for name, effect in effects:
            fitted = len(ignoring) < 2 if effect.kind == "stacks" else fit_model(self.fields, effect)
            (self.applied if fitted else self.unapplied).append(name)
        settle_guards(self.fields)
        if "attacks" not in self.fields:
            # The datasheet's Attacks depend on a rule that is not understood, so the model has no odds in a fight.
            self.fields["attacks"] = Amount(0)

    def _arms(self, effects: list[tuple[str, Effect]]) -> tuple[list[Weapon], list[Carried]]:
        arms = list(self._own_arms())
        fists = Arm("", {name: value for name, value in unarmed() if name in ("type", "strength", "ap", "damage")})
        barehanded = not any(arm.fields and arm.fields["type"].kind == "melee" for arm, _ in arms)
        every = [arm for arm, _ in arms] + ([fists] if barehanded else [])
        for name, effect in effects:
            fitted = [arm.fit(name, effect) for arm in every]
            self.applied += [name] if all(fitted) else []
        weapons: dict[str, Weapon | None] = {}
        carried = []
        for arm, how in arms:
            weapon = arm.weapon()
            if weapons.get(arm.name, weapon) != weapon:
                # A namesake with other characteristics is told apart by the gear that it comes in.
                arm.name = f"{arm.name} ({how['part_of'] or len(weapons)})"[:200]
                weapon = arm.weapon()
            if arm.name not in weapons or not how["optional"]:
                weapons[arm.name] = weapon
                carried.append(read(Carried, {**how, "name": arm.name, "trouble": arm.trouble}))
                self.unapplied += arm.unapplied if arm.trouble and not how["optional"] else []
        bare = fists.weapon() if barehanded else None
        return [each for each in (*weapons.values(), None if bare == unarmed() else bare) if each], carried

    def _own_arms(self) -> Iterator[tuple[Arm, Fields]]:
        """Each weapon profile with how it is carried, standard gear first."""
        copies = Counter[tuple[str, tuple[Profile, ...]]]()
        gears: dict[tuple[str, tuple[Profile, ...]], Gear] = {}
        for gear in sorted(self.sheet.gear, key=lambda gear: not gear.taken):
            first = gears.setdefault(key := (gear.name, gear.profiles), gear)
            copies[key] += gear.copies if gear.taken or first is gear else 0
        for key, gear in gears.items():
            profiles = [each for each in gear.profiles if each.kind == "weapon" and not is_header(each)]
            shared = self._abilities_of(gear)[0] if profiles else []
            wielder = Wielder(copies[key], self.fields["attacks"], self.taken, gear.name or "?", not gear.taken)
            for profile in profiles:
                arms = read_arms(profile, shared, wielder)
                whole = _whole(gear, profile, profiles, len(arms))
                how = {"part_of": whole, "copies": min(50, copies[key]), "range": range_of(profile)}
                paired = any("pair" in effect.when for effect in own_ability(profile).meaning.effects)
                yield from ((arm, how | {"optional": not gear.taken, "paired": paired}) for arm in arms)


def _whole(gear: Gear, profile: Profile, profiles: list[Profile], modes: int) -> str | None:
    """The name of the weapon of which this is one profile among others. Gear such as "X and Y" is two weapons."""
    if len(profiles) > 1 and not re.search(r" (?:and|&|\+|w/|with) ?|, ", gear.name):
        return gear.name or None
    stem = re.split(r" +[-(]", profile.name)[0]
    return stem if modes > 1 or sum(re.split(r" +[-(]", each.name)[0] == stem for each in profiles) > 1 else None


def _stats(profile: Profile) -> Fields:
    """A characteristic is the number that it starts with, and is left out if it has none."""
    fields: Fields = {}
    for short, name in _STATS.items():
        if number := re.match(r"[0-9]{1,4}(?![0-9dD])", profile.get(short)):
            fields[name] = int(number[0])
    if profile.get("sv") not in ("", "-"):
        # No save is one thing and an unreadable save another, which the form refuses.
        fields.setdefault("save", profile.get("sv"))
    with suppress(ArbitroError):
        fields["attacks"] = parse_amount(profile.get("a"), 0, MOST_ATTACKS)
    return fields
