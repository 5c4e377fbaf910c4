"""Makes a troop of an entry. No file says how many models a unit has or who carries what, so guesses are noted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from arbitro.armies.tree import Entry, Profile
from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.armies import words
from arbitro.games.warpath.state.troops import MOST_UNAPPLIED, Troop, Weapon
from arbitro.inputs import fold, read

_CATEGORIES = {"armour": "armour", "aircraft": "armour", "ordnance": "ordnance", "heroes": "hero"}
_USUAL_SIZES = {"team": 5, "section": 10, "platoon": 20}
_FEW, _MANY = 3, 10


@dataclass(frozen=True)
class ListedUnit:
    """`notes` say what was guessed. A weapon that a catalogue only offers is listed with no models."""

    name: str
    troop: Troop
    points: float
    notes: tuple[Text, ...]


class Faction(NamedTuple):
    """The `rules` of all its units, its `guns` by their singular name, and the kind of unit that each profile is of."""

    rules: Sequence[str]
    guns: Mapping[str, Profile]
    kinds: Mapping[str, str]


class _Item(NamedTuple):
    """An entry of a unit's. One that is `nested` belongs to a single model, such as its leader."""

    entry: Entry
    nested: bool
    gun: Profile | None

    @property
    def rules(self) -> list[str]:
        return [each.name for each in self.entry.profiles if each.kind not in ("model", "weapon")]

    @property
    def copies(self) -> int:
        return self.entry.number * (words.copies(self.entry.name) or 1)

    @property
    def may_be_everyones(self) -> bool:
        return self.entry.number == 1 and not self.nested and not words.copies(self.entry.name)


class UnitReader:
    """`options` are the entries that it could also take."""

    def __init__(self, entry: Entry, options: Sequence[Entry], faction: Faction) -> None:
        stats = next((each for part in entry.within() for each in part.profiles if each.kind == "model"), None)
        if stats is None:
            raise ArbitroError("", Text("warpath-armies.no_profile"))
        self.entry, self.stats, self.guns, self.notes = entry, stats, faction.guns, list[Text]()
        self.items = [*self._items(entry, nested=False), *(self._item(each, nested=True) for each in options)]
        self.own = [*self._item(entry, nested=False).rules, *faction.rules]
        listed_as = [kind for word, kind in _CATEGORIES.items() if word in fold(" ".join(entry.categories))]
        self.kind = listed_as[0] if listed_as else faction.kinds.get(stats.name, "infantry")
        self.models = self._models()
        self.common = self._common()
        self.fields: dict[str, Any] = {"rules": [], "unapplied": []}
        self.weapons: dict[str, Weapon] = {}
        self.melee: dict[str, dict[str, Any]] = {}

    def _item(self, entry: Entry, *, nested: bool) -> _Item:
        gun = next((each for each in entry.profiles if each.kind == "weapon"), None)
        bare = not entry.profiles and not entry.parts
        return _Item(entry, nested, self.guns.get(words.singular(entry.name)) if bare else gun)

    def _items(self, holder: Entry, *, nested: bool) -> Iterator[_Item]:
        for part in holder.parts:
            yield self._item(part, nested=nested)
            yield from self._items(part, nested=part.type != "model")

    def _note(self, id: str, **values: object) -> None:
        self.notes.append(Text(f"warpath-armies.note.{id}", **values))

    def _models(self) -> int:
        name = fold(self.entry.name)
        if said := re.search(r"\((\d{1,3})\)$", name):
            return int(said[1])
        if counted := sum(each.number for each in self.entry.parts if each.type == "model"):
            return counted
        if self.kind != "infantry":
            return 1
        few = "bulky" in map(fold, self.own) or name.startswith("heavy weapon")
        guess = _FEW if few else next((size for word, size in _USUAL_SIZES.items() if word in name), _MANY)
        self._note("size", count=guess)
        return guess

    def _common(self) -> _Item | None:
        """The gun of the rank and file: a free one before a paid one, and any other before a pistol."""
        guns = [(item, item.gun) for item in self.items if item.gun and item.may_be_everyones]

        def rarity(item: _Item, gun: Profile) -> tuple[object, ...]:
            return bool(item.entry.costs), bool(item.entry.group), "pistol" in fold(gun.name), gun.get("piercing")

        return min(guns, key=lambda each: rarity(*each))[0] if guns else None

    def _carriers(self, item: _Item) -> int | None:
        """None is all who carry nothing else."""
        if not item.entry.number or self.kind == "armour":
            return item.copies
        if self.models == 1 or item is self.common:
            return None
        everyones = not item.gun and item.may_be_everyones and not item.entry.costs and not item.entry.group
        return None if everyones else item.copies

    def unit(self) -> ListedUnit:
        for name in self.own:
            self._take(name, None)
        for item in sorted(self.items, key=lambda each: each.gun is not None and words.is_pistol(each.gun)):
            self._equip(item)
        self._army_rules()
        name = self.entry.custom_name or self.entry.name or self.stats.name
        figures = {"speed": "spd", "hit": "hit", "attacks": "att", "defence": "def"}
        fields: dict[str, Any] = {field: words.figure(self.stats, short) or 0 for field, short in figures.items()}
        fields |= self.fields
        fields |= {"name": name, "kind": self.kind, "models": self.models, "hit": fields["hit"] or None}
        fields |= {"nerve": self.stats.get("ner")[:20] or None, "rules": list(dict.fromkeys(fields["rules"]))}
        carried = [each for each in self.weapons.values() if each.models != 0]
        named = [*fields["unapplied"], *(name for each in carried for name in each.unapplied), *self._lost()]
        fields |= {"weapons": list(self.weapons.values()), "melee": list(self.melee.values())}
        troop = read(Troop, fields | {"unapplied": list(dict.fromkeys(named))[:MOST_UNAPPLIED]})
        self._note_the_weapons(troop)
        points = sum(cost for each in self.entry.within() for _, cost in each.costs)
        return ListedUnit(name, troop, points, tuple(self.notes))

    def _lost(self) -> list[str]:
        return [name for each in self.entry.within() for name in each.lost]

    def _note_the_weapons(self, troop: Troop) -> None:
        if self.models > 1 and len(troop.carried) + sum(each.models != 0 for each in troop.melee) > 1:
            self._note("carriers")
        if troop.weapons and not troop.carried:
            self._note("choose")
        if any("[" in each.name for each in troop.weapons):
            self._note("arcs")
        others = [item for item in self.items if not item.entry.number and not item.gun and not self._arms(item)]
        if others:
            self._note("options", names=list(dict.fromkeys(item.entry.name for item in others)))

    def _arms(self, item: _Item) -> bool:
        """Whether it is a melee weapon."""
        return any(fold(each) in words.MELEE_WEAPONS or fold(each).startswith("crushing") for each in item.rules)

    def _equip(self, item: _Item) -> None:
        count = self._carriers(item)
        if item.gun:
            weapon = words.weapon_of(item.gun, [each for each in item.rules if words.is_of_a_weapon(each)])
            arcs = re.findall(r"\[[A-Z]\]", f"{item.entry.name} {item.entry.group}")
            name = " ".join([weapon.name, *dict.fromkeys(arcs)])
            earlier = self.weapons.get(fold(name))
            models = _together(count, earlier.models) if earlier else count
            self.weapons[fold(name)] = weapon.model_copy(update={"name": name, "models": models})
            # A close combat weapon that comes with a pistol is used instead of it.
            if words.is_pistol(item.gun) and not self._arms(item):
                self._arm(weapon.name, count, extra=1, crushing=weapon.piercing)
        elif item.entry.number and not item.entry.profiles and not item.entry.parts and item.entry.type != "model":
            self._take(item.entry.name or "?", item)
        for name in item.rules:
            if not (item.gun and words.is_of_a_weapon(name)):
                self._take(name, item)

    def _arm(self, name: str, count: int | None, **fields: Any) -> None:
        earlier = self.melee.get(fold(name))
        models = _together(count, earlier["models"]) if earlier else count
        self.melee[fold(name)] = {"name": name, "models": models, **fields}

    def _take(self, name: str, item: _Item | None) -> None:
        """A rule of the unit's own, or of one of its items."""
        key, count = fold(name), self._carriers(item) if item else None
        numbered = words.WITH_A_NUMBER.fullmatch(key)
        if key in words.MELEE_WEAPONS:
            self._arm(name, count, **words.MELEE_WEAPONS[key])
        elif item and numbered and numbered[1] == "crushing strength":
            self._arm(re.sub(r"^\dx ", "", item.entry.name) or name, count, crushing=numbered[2])
        elif count == 0 or words.NOTHING_NEW.fullmatch(key):
            return
        elif numbered and numbered[1] in words.FIELDS and (numbered[1] != "transport" or self.kind == "armour"):
            self.fields[words.FIELDS[numbered[1]]] = numbered[2]
        elif numbered and numbered[1].startswith("zap"):
            self.weapons[key] = read(Weapon, {"name": name, "fire": numbered[2], **words.ZAP})
        else:
            self.fields["rules"] += [words.UNIT_RULES[key]] if key in words.UNIT_RULES else []
            self.fields["unapplied"] += [name] if key in words.IN_PART or key not in words.UNIT_RULES else []

    def _army_rules(self) -> None:
        rules = {fold(name): name for name in self.own}
        if "melee specialists" in rules and "puny" not in rules:
            self.fields.setdefault("crushing", 1)
        if "frenzied" in rules:
            if all(each["models"] is not None for each in self.melee.values()):
                self._arm(rules["frenzied"], None)
            self.melee = {key: each | {"vicious": True} for key, each in self.melee.items()}


def _together(one: int | None, other: int | None) -> int | None:
    return None if one is None or other is None else one + other
