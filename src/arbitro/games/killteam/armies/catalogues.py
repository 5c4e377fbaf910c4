"""The models in a catalogue, each with its standard gear and every weapon that it may take."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from arbitro.games.killteam.armies.datasheets import Datasheet, Gear, Profile, own_stats, read_profile
from arbitro.games.killteam.armies.documents import Document, name_of
from arbitro.games.killteam.armies.links import Links, children, number
from arbitro.games.killteam.armies.rosters import copies_in
from arbitro.games.killteam.armies.weapons import Setting, is_header, read_arms
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Weapon

_ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups")


class _Part(NamedTuple):
    """An entry within a model, the link that led to it, and how many of it the model has as standard."""

    item: Element
    entry: Element
    standard: int


class CatalogueReader:
    def __init__(self, links: Links) -> None:
        self.links = links
        self.faction = links.catalogue.name
        self._is_model: dict[Element, bool] = {}
        self._armed: dict[Element, bool] = {}

    def datasheets(self) -> list[Datasheet]:
        """The models that the catalogue offers, then any other that it defines."""
        root = self.links.catalogue.root
        offered = children(root, *_ENTRIES)
        for library in self.links.libraries:
            offered += children(library.root, *_ENTRIES)
        seen: set[Element] = set()
        found = [each for item in (*offered, *children(root, *_SHARED)) for each in self._models(item, seen, 0)]
        sheets = [sheet for item, entry in found for sheet in self._datasheets(item, entry)]
        named = {sheet.stats.name for sheet in sheets} | {name_of(each) for each in self._linked_profiles(found)}
        for element in root.iter("profile"):
            if name_of(element) not in named and (stats := read_profile(element)).kind == "model":
                sheets.append(Datasheet(stats.name, stats, stats.name, self.faction))
        # A faction's rule depends on how the team is mustered. Those named after a clan are options.
        rules = [read_profile(each) for each in children(root, "rules") if not name_of(each).endswith(")")]
        self.links.allowance.spend(len(sheets) * len(rules))
        for sheet in sheets:
            sheet.doubtful += rules
        return sheets

    def _linked_profiles(self, models: list[tuple[Element, Element]]) -> Iterator[Element]:
        for _, entry in models:
            for item in children(entry, "profiles", "infoLinks"):
                if (target := self.links.follow(item)) is not None:
                    yield target

    def _holds_stats(self, entry: Element) -> bool:
        if entry not in self._is_model:
            self._is_model[entry] = any(each.kind == "model" for each in self._profiles(entry, frozenset()))
        return self._is_model[entry]

    def _profiles(self, entry: Element, taken: frozenset[str | None]) -> list[Profile]:
        return [each for each in self.links.profiles(entry, taken) if isinstance(each, Profile)]

    def _models(self, item: Element, seen: set[Element], depth: int) -> Iterator[tuple[Element, Element]]:
        self.links.step(depth)
        entry = self.links.follow(item)
        if entry is None or entry in seen:
            return
        seen.add(entry)
        if self._holds_stats(entry):
            yield item, entry
        for inner in children(entry, *_ENTRIES):
            yield from self._models(inner, seen, depth + 1)

    def _datasheets(self, item: Element, entry: Element) -> Iterator[Datasheet]:
        lost: list[str] = []
        parts = [_Part(item, entry, 1), *self._parts(entry, 1, set(), lost, 0)]
        taken = frozenset(each.get("id") for part in parts if part.standard for each in part[:2])
        gear = []
        for part in parts:
            owners = dict.fromkeys((part.entry, part.item))
            found = [each for owner in owners for each in self.links.profiles(owner, taken)]
            lost += [each for each in found if isinstance(each, str)]
            profiles = tuple(each for each in found if isinstance(each, Profile))
            name = name_of(part.entry)
            gear.append(Gear(name, profiles, max(1, part.standard) * copies_in(name, profiles), part.standard > 0))
        name, own = name_of(entry), gear[0].profiles
        stats = own_stats(name, own)
        if stats:
            yield Datasheet(name or stats.name, stats, name, self.faction, gear, lost=lost)
        # What the model turns into keeps its rules, but none of its gear.
        for other in own:
            self.links.step(0)
            if other.kind == "model" and other != stats:
                yield Datasheet(other.name, other, other.name, self.faction, gear[:1])

    def _parts(
        self, parent: Element, standard: int, seen: set[tuple[Element, bool]], lost: list[str], depth: int
    ) -> list[_Part]:
        """`standard` is how many of `parent` the model has; for a group, how many it must pick."""
        parts = []
        items = children(parent, *_ENTRIES)
        group = parent.tag == "selectionEntryGroup"
        for item in items:
            entry = self.links.follow(item)
            self.links.step(depth, item, item if entry is None else entry)
            if entry is None:
                # Without the game system, its options (the specialisms) are all missing: one note says so.
                lost += [name_of(item) or "?"] if self.links.systems else []
                continue
            if self._holds_stats(entry):
                continue
            least = _least(item, entry)
            if group and not least and _least(parent, parent) and parent.get("defaultSelectionEntryId") in _ids(item):
                least = 1
            inner = entry.tag == "selectionEntryGroup"
            count = standard if inner else least * standard
            if not (count or self._has_weapons(entry, depth)) or self._hidden(item, entry):
                continue
            parts += [] if inner else [_Part(item, entry, count)]
            for owner in dict.fromkeys((entry, item)):
                # Links may meet again, or go round in a loop.
                if (owner, count > 0) not in seen:
                    seen.add((owner, count > 0))
                    parts += self._parts(owner, min(count, 1), seen, lost, depth + 1)
        return parts

    def _hidden(self, item: Element, entry: Element) -> bool:
        """Whether the entry is kept from this faction. What other choices would hide or show stays on offer."""
        tests = [test for owner in (item, entry) for each in children(owner, "modifiers") for test in each.iter()]
        self.links.allowance.spend(len(tests) // 20)
        scopes = {test.get("scope") for test in tests if test.tag == "condition"}
        by_faction = scopes == {"primary-catalogue"} and not self.links.catalogue.shared
        return by_faction and self.links.changes(item, entry, ())["hidden"] == "true"

    def _has_weapons(self, entry: Element, depth: int) -> bool:
        if entry not in self._armed:
            self.links.step(depth)
            self._armed[entry] = False
            inner = [self.links.follow(item) for item in children(entry, *_ENTRIES)]
            own = self.links.profiles(entry, ())
            self._armed[entry] = any(isinstance(each, Profile) and each.kind == "weapon" for each in own) or any(
                each is not None and self._has_weapons(each, depth + 1) for each in inner
            )
        return self._armed[entry]


def _ids(item: Element) -> set[str]:
    return {id for id in (item.get("id"), item.get("targetId")) if id}


def _least(item: Element, entry: Element) -> int:
    limits = [each for owner in (item, entry) for each in children(owner, "constraints")]
    least = [number(each.get("value")) for each in limits if (each.get("type"), each.get("scope")) == ("min", "parent")]
    return int(max((each for each in least if 0 <= each <= 100), default=0))


def dangling(links: Links, document: Document) -> Iterator[tuple[str, str]]:
    """Each link in the document that leads nowhere: its name, and that of the entry that holds it."""
    for holder in document.root.iter():
        for link in children(holder, "entryLinks", "infoLinks"):
            if links.follow(link) is None:
                yield name_of(link) or name_of(link, "targetId") or "?", name_of(holder) or "?"


def spare_weapons(documents: Sequence[Document], models: Sequence[Model]) -> list[Weapon]:
    """The weapon profiles that none of the models may take."""
    carried = {each.name for model in models for each in model.carried}
    elements = (each for document in documents for each in document.root.iter("profile"))
    profiles = dict.fromkeys(read_profile(each) for each in elements if name_of(each) not in carried)
    arms = [
        arm
        for each in profiles
        if each.kind == "weapon" and not is_header(each)
        for arm in read_arms(each, (), Setting())
    ]
    return [weapon for arm in arms if (weapon := arm.weapon())]
