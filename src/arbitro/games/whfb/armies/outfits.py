"""What some entries give a model: the equipment and rules that are known, and the names of the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from arbitro.armies.tree import Entry, Profile
from arbitro.games.whfb.armies import words
from arbitro.games.whfb.armies.topics import topics_of
from arbitro.games.whfb.state.troops import MOST_UNAPPLIED, NO_SAVE, TOPICS, Fighter
from arbitro.inputs import fold

# A model with a choice takes up the first of these that it has.
_WEAPONS = ("lance", "great", "halberd", "flail", "morning_star", "spear", "two_hands", "pistol", "hand")
_NO_LONGER_FAST = re.compile(r"(no longer|lose|pierde).{0,20}(fast cavalry|caballeria rapida)")
_ONLY_MISSILES = re.compile(r"dart|javelin|arrow|blowpipe|dardo|jabalina|flecha")
_BARDED = re.compile(r"barded|con barda")


@dataclass
class Outfit:
    fields: dict[str, Any] = field(default_factory=dict)
    weapons: list[str] = field(default_factory=list)
    missiles: dict[str, str] = field(default_factory=dict)
    # By name, what each could change.
    unapplied: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # The name that each field was read from.
    sources: dict[str, str] = field(default_factory=dict)

    def leave_out(self, name: str, topics: Sequence[str] = TOPICS) -> None:
        name = name.strip(" :") or "?"
        name = next((each for each in self.unapplied if fold(each) == fold(name)), name)
        self.unapplied[name] = tuple(each for each in TOPICS if each in (*topics, *self.unapplied.get(name, ())))

    def take(self, name: str, profiles: Sequence[Profile]) -> bool:
        """Applies a name, if it is known."""
        meanings = words.meaning(name)
        for each in meanings or ():
            if "poison" in each and any(_ONLY_MISSILES.search(fold(one.prose)) for one in profiles):
                self.leave_out(name, ["shooting"])
                continue
            for key, value in each.items():
                self._set(key, value, name, profiles)
        return meanings is not None

    def _set(self, key: str, value: Any, name: str, profiles: Sequence[Profile]) -> None:
        if key == "in_part":
            self.leave_out(name, topics_of(name, profiles))
        elif key == "weapon":
            self.weapons.append(value)
        elif key == "missile":
            self.missiles.setdefault(value, name)
        elif key in ("skin", "save", "ward"):
            self.fields[key] = min(value, self.fields.get(key, value))
        elif key != "armour" or self.fields.get(key) != "heavy":
            self.fields[key] = value
        self.sources.setdefault(key, name)

    def has(self, other: "Outfit", key: str) -> bool:
        """Whether it already has what another has of this kind."""
        if key == "weapon":
            return set(other.weapons) <= {"hand", *self.weapons}
        if key == "missile":
            return other.missiles.keys() <= self.missiles.keys()
        return self.fields.get(key) == other.fields.get(key)

    def fitted(self, form: type[Fighter], body: dict[str, Any]) -> dict[str, Any]:
        """The fields of a model with this outfit."""
        found, mounted = self.fields, "mount" in body
        fields = {"armour": "none", **{key: value for key, value in found.items() if key in form.model_fields}, **body}
        weapons = [each for each in _WEAPONS if each in ("hand", *self.weapons) and (each != "lance" or mounted)]
        fields |= {"weapon": weapons[0], "weapons": weapons if len(weapons) > 1 else ()}
        missiles = sorted(self.missiles, key=lambda each: each == "pistol")
        fields |= {"missile": next(iter(missiles), None), "barding": mounted and "barding" in found}
        for spare in missiles[1:]:
            self.leave_out(self.missiles[spare], ["shooting"])
        hide = NO_SAVE - found.get("skin", NO_SAVE) + (mounted and "thick_skinned" in found)
        if (better := hide + ("plate" in found)) and "save" not in fields:
            fields["modifiers"] = {"save": better}
        named = dict(list(self.unapplied.items())[:MOST_UNAPPLIED])
        narrowed = {name: topics for name, topics in named.items() if topics != TOPICS}
        return fields | {"unapplied": list(named), "bears_on": narrowed}


def outfit_of(entries: Iterable[Entry], bodies: Sequence[Entry]) -> Outfit:
    """`bodies` are the entries that are models, whose names are not equipment."""
    outfit, entries = Outfit(), list(entries)
    for entry in entries:
        # A mount may have an armour profile of its own name, for the bonus that any mount gives.
        mounts = {(fold(each.name), "armour") for each in entry.profiles if each.kind == "model"}
        texts = [each for each in entry.profiles if each.kind != "model" and (fold(each.name), each.kind) not in mounts]
        is_body = entry.type in ("model", "unit") or any(entry is each for each in bodies) or words.roles(entry.name)
        if is_body:
            _take_each(outfit, texts)
            if any(_BARDED.search(fold(each)) for each in (entry.name, *(one.name for one in entry.profiles))):
                outfit.fields["barding"] = True
        else:
            _take_item(outfit, entry, texts)
        for name in entry.lost:
            if not outfit.take(name, ()):
                outfit.leave_out(name)
    said = [fold(text) for entry in entries for text in (entry.name, *(each.prose[:60] for each in entry.profiles))]
    if any(map(_NO_LONGER_FAST.search, said)):
        outfit.fields.pop("fast_cavalry", None)
    _settle_stakes(outfit, entries)
    return outfit


def _take_each(outfit: Outfit, texts: Sequence[Profile]) -> None:
    for each in texts:
        if not outfit.take(each.name, [each]):
            outfit.leave_out(each.name, topics_of(each.name, [each]))


def _take_item(outfit: Outfit, entry: Entry, texts: Sequence[Profile]) -> None:
    if outfit.take(entry.name, texts):
        # Its own profile says no more than its name, and is at times another item's.
        rules = [
            each for each in texts if each.kind == "rule" and words.meaning(each.name) != words.meaning(entry.name)
        ]
        _take_each(outfit, rules)
    elif texts and all(each.kind == "rule" and words.meaning(each.name) is not None for each in texts):
        _take_each(outfit, texts)
    elif texts or not entry.parts or entry.costs:
        # A magic item is applied whole or not at all, so that players who enter its effect count nothing twice.
        outfit.leave_out(entry.name, topics_of(entry.name, texts))


def _settle_stakes(outfit: Outfit, entries: Sequence[Entry]) -> None:
    """Bowmen who may swap their stakes for skirmishing are listed with both rules, whichever they chose."""
    stakes = next((name for name in outfit.unapplied if fold(name) == "defensive stakes"), None)
    if stakes:
        swap = next((each.name for each in entries if "skirmish" in fold(each.name)), None)
        outfit.fields["skirmishers"] = bool(swap)
        for name in (stakes, swap) if swap else ():
            outfit.unapplied.pop(name, None)
