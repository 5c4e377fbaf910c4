"""From a model as a file writes it to its datasheet, with each ability applied, set aside or named as unapplied."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from arbitro.armies.tree import Gear, Profile
from arbitro.chance import Amount, parse_amount
from arbitro.core import ArbitroError
from arbitro.games.killteam.armies.ammunition import is_ammunition, load
from arbitro.games.killteam.armies.reading.abilities import Fields, abilities_of, keywords, merged, unapplied
from arbitro.games.killteam.armies.reading.clauses import Clause
from arbitro.games.killteam.armies.reading.fields import fit_model, settle_guards
from arbitro.games.killteam.armies.reading.holders import AMENDING, for_friends, for_itself, same_title
from arbitro.games.killteam.armies.reading.meanings import FIRM
from arbitro.games.killteam.armies.reading.profiles import Named, read_profile
from arbitro.games.killteam.armies.teams import WrittenModel
from arbitro.games.killteam.armies.weapons import (
    Arm,
    Wielder,
    fits,
    is_for_the_bearer,
    is_header,
    range_of,
    read_arms,
    settled,
)
from arbitro.games.killteam.state.abilities import Ability, Role
from arbitro.games.killteam.state.characteristics import MOST_ATTACKS
from arbitro.games.killteam.state.datasheets import MOST_REMNANTS, Carried, Model, Remnant
from arbitro.games.killteam.state.profiles import Weapon, unarmed
from arbitro.inputs import fold, read

_DESCRIBED = ("specialism", "level", "points", "sub_faction")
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
# Clauses that set a value go before those that change it, and those that depend on the outcome go last.
_ORDER = {
    "attacks_are": -1,
    "save": -1,
    "move_is": -1,
    "invulnerable_modifier": 1,
    "or_better_invulnerable": 2,
    "otherwise_invulnerable": 3,
}
# Clauses about other abilities, or about weapons that have their own text.
_ABOUT_OTHERS = (*AMENDING, "loses", "ammunition", "markerlight")
_BARE = ("type", "strength", "ap", "damage")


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
        self.abilities: list[Ability] = []
        self.holder = sheet.holder()

    def model(self) -> Model:
        sheet = self.sheet
        clauses = sorted(self._clauses(), key=lambda each: (_ORDER.get(each[1].kind, 0), "wound_6" in each[1].when))
        weapons, carried = self._arms(self._fit_body(clauses))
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
        lists["keywords"] = list(dict.fromkeys([*sheet.keywords, *self.fields.pop("keywords", ())]))
        parts = {"weapons": weapons, "carried": carried, "abilities": (*merged(self.abilities), *sheet.given)}
        return read(Model, {**self.fields, **identity, **lists, **parts})

    def _shared(self, gear: Gear) -> list[Named]:
        """The abilities that come with some gear and are about its weapons."""
        if not any(each.kind == "weapon" for each in gear.profiles):
            return []
        found = [read_profile(each) for each in gear.profiles if each.kind == "weapon" and is_header(each)]
        others = (read_profile(each) for each in gear.profiles if each.kind not in ("weapon", "model"))
        return found + [each for each in others if _is_about_weapons(each) and not is_ammunition(each)]

    def _clauses(self) -> Iterator[tuple[Named, Clause]]:
        """What the model's own abilities do for it, and what its weapons do for the model itself."""
        holder = self.holder
        shared = [each for gear in holder.gear for each in self._shared(gear)]
        for ability in holder.abilities:
            if holder.loses(ability.name) and not any(each.kind == "loses" for each in ability.meaning.clauses):
                self.no_bearing.append(ability.name)
            elif ability not in shared and not is_ammunition(ability):
                yield from ((ability, each) for each in self._own(ability))
        for ability in map(read_profile, self.sheet.doubtful):
            # The players know whether it holds.
            yield from ((ability, each.given(other="", lasts="battle")) for each in self._own(ability))
        for profile in dict.fromkeys(each for gear in holder.gear for each in gear.profiles if each.kind == "weapon"):
            ability = read_profile(profile)
            yield from ((ability, each) for each in ability.meaning.clauses if is_for_the_bearer(each))

    def _own(self, ability: Named) -> list[Clause]:
        """Its clauses that are on this model. It is filed as applied if it has others, such as those for friends."""
        (name, meaning, _), holder = ability, self.holder
        if not meaning.whole:
            self._leave(name, meaning.may_change)
        elif not meaning.clauses:
            self.no_bearing.append(name)
        clauses = settled(meaning.clauses, Wielder(gear=self.taken))
        # A clause must say that it is about this model, or come from it.
        strange = any(each.subject not in ("BEARER", "OTHERS") or not holder.gives(each) for each in clauses)
        # One of a pair may carry a text about the other's weapon.
        named = all(each.subject == "BEARER" and "named" in each.when and "weapon" not in each.when for each in clauses)
        nobodys = clauses and named and not any(map(holder.is_meant, clauses))
        unsaid = any((given := for_friends(each)) and not abilities_of(name, given) for each in clauses)
        if strange or nobodys or unsaid:
            self._leave(name, ability.unread().may_change)
            return [each for each in clauses if each.kind in FIRM]
        own = [holder.amended(name, each) for clause in clauses for each in for_itself(clause, holder)]
        own = [each for each in own if each.kind not in (*_ABOUT_OTHERS, "splits")]
        if splitting := next(
            (each for each in clauses if each.kind == "splits" and holder.is_called(each.when["from"])), None
        ):
            own += self._splitting(ability, splitting)
        self.applied += [name] if meaning.clauses and not own else []
        return own

    def _splitting(self, ability: Named, clause: Clause) -> list[Clause]:
        """The profile of what it splits into comes with its own, and that model has the same rules."""
        first, left = self.sheet.gear[0], self.sheet.stats
        kinds = [each for each in first.profiles if each.kind == "model" and each != left][:MOST_REMNANTS]
        others = (*kinds, *(each for each in first.profiles if each.kind != "model"))
        into = next((each for each in kinds if same_title(each.name, clause.when["into"])), None)
        if into is None:
            self._leave(ability.name, ("command",))
            return []
        model = read_model(WrittenModel(into.name, into, gear=[first._replace(profiles=others)]))
        fields = {name: value for name, value in model if name in Remnant.model_fields}
        self.fields["remnants"] = [fields | {"count": clause.value}, *model.remnants]
        return [clause.without("from", "into").given(once="battle")]

    def _leave(self, name: str, roles: tuple[Role, ...]) -> None:
        self.unapplied.append(name)
        self.abilities.append(unapplied(name, roles))

    def _fit_body(self, clauses: list[tuple[Named, Clause]]) -> list[tuple[str, Clause]]:
        """Gives back the clauses that go into each weapon's fields."""
        for_weapons = []
        for ability, clause in clauses:
            found: Sequence[Ability] = ()
            if fit_model(self.fields, clause):
                self.fields["keywords"] = [*self.fields.get("keywords", ()), *keywords(clause.when.get("gains", ""))]
            elif _is_plain_for_weapons(clause):
                for_weapons.append((ability.name, clause))
                continue
            elif not (found := abilities_of(ability.name, clause)):
                self._leave(ability.name, ability.unread().may_change)
                continue
            self.abilities += found
            self.applied.append(ability.name)
        settle_guards(self.fields)
        if "attacks" not in self.fields:
            # The datasheet's Attacks depend on a rule that is not understood, so the model has no odds in a fight.
            self.fields["attacks"] = Amount(0)
        return for_weapons

    def _load(self, arms: Sequence[Arm]) -> None:
        for ability, usable in load(arms, self.sheet.gear):
            if ability in self.holder.abilities and usable:
                self.applied.append(ability.name)
            elif ability in self.holder.abilities:
                self._leave(ability.name, ("shooting",))

    def _arms(self, clauses: list[tuple[str, Clause]]) -> tuple[list[Weapon], list[Carried]]:
        arms = list(self._own_arms())
        fists = Arm("", _bare_hands())
        barehanded = not any(arm.fields and arm.fields["type"].kind == "melee" for arm, _ in arms)
        every = [arm for arm, _ in arms] + ([fists] if barehanded else [])
        for name, clause in clauses:
            fitted = [arm.fit(name, clause) for arm in every]
            self.applied += [name] if all(fitted) else []
        self._load([arm for arm, _ in arms])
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
            shared = self._shared(gear)
            wielder = Wielder(copies[key], self.fields["attacks"], self.taken, gear.name or "?", not gear.taken)
            for profile in profiles:
                arms = read_arms(profile, shared, wielder)
                whole = _whole(gear, profile, profiles, len(arms))
                how = {"part_of": whole, "copies": min(50, copies[key]), "range": range_of(profile)}
                paired = any("pair" in clause.when for clause in read_profile(profile).meaning.clauses)
                yield from ((arm, how | {"optional": not gear.taken, "paired": paired}) for arm in arms)


def _bare_hands() -> Fields:
    return {name: value for name, value in unarmed() if name in _BARE}


@lru_cache(maxsize=1024)
def _is_plain_for_weapons(clause: Clause) -> bool:
    return fits(_bare_hands(), clause)


def _is_about_weapons(ability: Named) -> bool:
    return any(clause.subject == "WEAPON" for clause in ability.meaning.clauses)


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
    # No attack needs these two, so a slip in them does not cost the model.
    fields = {name: value for name, value in fields.items() if name not in ("move", "max") or 0 < value <= 200}
    if profile.get("sv") not in ("", "-"):
        # No save is one thing and an unreadable save another, which the form refuses.
        fields.setdefault("save", profile.get("sv"))
    with suppress(ArbitroError):
        fields["attacks"] = parse_amount(profile.get("a"), 0, MOST_ATTACKS)
    return fields
