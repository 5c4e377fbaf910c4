"""The models in catalogues, each with its standard gear and the options that it may take."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from arbitro.armies.documents import Document, children, name_of
from arbitro.armies.links import Links, number
from arbitro.armies.tree import MOST_IN_ARMY, Force, Gear, Profile, Selection, own_stats, weigh
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text

_ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups")


def read_catalogues(name: str, documents: Sequence[Document], linked: Sequence[Document]) -> list[Force]:
    """Libraries and the game system come last, and add only the models that no faction offers."""
    forces: list[Force] = []
    offered: set[str] = set()
    for document in sorted(documents, key=lambda each: each.shared):
        links = Links(document, [*linked, *documents])
        models = [each for each in _Catalogue(links).models() if not document.shared or each.name not in offered]
        offered.update(each.name for each in models)
        rules = [document.profile(each) for each in children(document.root, "rules")]
        weigh(models, [Gear("", tuple(rules))])
        dangling = links.dangling() if links.systems else None
        forces.append(Force(document.file, document.name, models, rules, dangling=dangling))
        if sum(len(force.selections) for force in forces) > MOST_IN_ARMY:
            raise ArbitroError(name, Text("killteam-armies.too_many_models", most=MOST_IN_ARMY))
    return forces


class _Choice(NamedTuple):
    """An entry, the link that led to it (or itself), and how many of it a model has as standard."""

    item: Element
    entry: Element
    standard: int = 1


class _Catalogue:
    def __init__(self, links: Links) -> None:
        self.links, self.document = links, links.catalogue
        # Many links lead to the same entry.
        self.kinds, self.is_option, self.scopes = cache(self._kinds), cache(self._is_option), cache(_scopes)

    def models(self) -> list[Selection]:
        """Those that the catalogue offers, then any other that it defines."""
        items = [item for each in (self.document, *self.links.libraries) for item in children(each.root, *_ENTRIES)]
        reached = self._reached([*items, *children(self.document.root, *_SHARED)], set(), 0)
        entries = [each for each in reached if "model" in self.kinds(each.entry)]
        models = [model for each in entries for model in self._models(each)]
        linked = (self.links.follow(item) for each in entries for item in children(each.entry, "profiles", "infoLinks"))
        named = {each.stats.name for each in models if each.stats} | {name_of(e) for e in linked if e is not None}
        others = [each for each in self.document.profiles if each.kind == "model" and each.name not in named]
        return [*models, *(Selection(each.name, each) for each in others)]

    def _reached(self, items: Iterable[Element], seen: set[Element], depth: int) -> Iterator[_Choice]:
        """Each entry that the items lead to, once."""
        for item in items:
            if (entry := self.links.follow(item)) is not None and entry not in seen:
                seen.add(entry)
                yield _Choice(item, entry)
                yield from self._reached(children(entry, *_ENTRIES, depth=depth), seen, depth + 1)

    def _kinds(self, entry: Element) -> set[str]:
        return {each.kind for each in self.links.profiles(entry, ()) if isinstance(each, Profile)}

    def _is_option(self, entry: Element) -> bool:
        return any(self.kinds(each.entry) & self.document.system.options for each in self._reached([entry], set(), 0))

    def _models(self, model: _Choice) -> Iterator[Selection]:
        lost: list[str] = []
        choices = [model, *self._choices(model.entry, 1, set(), lost, 0)]
        taken = {each.get("id") for choice in choices if choice.standard for each in choice[:2]}
        gear = []
        for item, entry, standard in choices:
            found = [each for owner in dict.fromkeys((entry, item)) for each in self.links.profiles(owner, taken)]
            lost += [each for each in found if isinstance(each, str)]
            profiles = tuple(each for each in found if isinstance(each, Profile))
            gear.append(Gear(name_of(entry), profiles, max(1, standard), standard > 0))
        if stats := own_stats(gear[0].name, gear[0].profiles):
            yield Selection(gear[0].name or stats.name, stats, gear, lost=lost)
        # What the model turns into keeps its rules, but none of its gear.
        for other in gear[0].profiles:
            if other.kind == "model" and other != stats:
                yield Selection(other.name, other, gear[:1])

    def _choices(
        self, parent: Element, standard: int, seen: set[tuple[Element, bool]], lost: list[str], depth: int
    ) -> Iterator[_Choice]:
        """`standard` is 1 if the model has `parent` as standard, and 0 if it is an option."""
        group = parent.tag == "selectionEntryGroup"
        for item in children(parent, *_ENTRIES, depth=depth):
            entry = self.links.follow(item)
            if entry is None:
                # Without the game system, its options are all missing: one note says so.
                lost += [name_of(item) or "?"] if self.links.systems else []
                continue
            if "model" in self.kinds(entry):
                continue
            least = _least(item, entry)
            if group and not least and _least(parent) and parent.get("defaultSelectionEntryId") in _ids(item):
                least = 1
            inner = entry.tag == "selectionEntryGroup"
            count = standard if inner else least * standard
            if not (count or self.is_option(entry)) or self._hidden(item, entry):
                continue
            if not inner:
                yield _Choice(item, entry, count)
            for owner in dict.fromkeys((entry, item)):
                # Links may meet again, or go round in a loop.
                if (owner, count > 0) not in seen:
                    seen.add((owner, count > 0))
                    yield from self._choices(owner, min(count, 1), seen, lost, depth + 1)

    def _hidden(self, item: Element, entry: Element) -> bool:
        """Whether the entry is kept from this faction. What other choices would hide or show stays on offer."""
        by_faction = self.scopes(item) | self.scopes(entry) == {"primary-catalogue"} and not self.document.shared
        return by_faction and self.links.changes(item, entry, ())["hidden"] == "true"


def _scopes(owner: Element) -> set[str | None]:
    return {test.get("scope") for each in children(owner, "modifiers") for test in each.iter("condition")}


def _ids(item: Element) -> set[str]:
    return {id for id in (item.get("id"), item.get("targetId")) if id}


def _least(*owners: Element) -> int:
    limits = [each for owner in owners for each in children(owner, "constraints")]
    least = [number(each.get("value")) for each in limits if (each.get("type"), each.get("scope")) == ("min", "parent")]
    return int(max((each for each in least if 0 <= each <= 100), default=0))
