"""The models in catalogues, each with its standard gear and the options that it may take."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from arbitro.armies.documents import Document, children, name_of, number
from arbitro.armies.links import Fixed, Links, owners_of
from arbitro.armies.tree import MOST_IN_ARMY, Force, Gear, Profile, Selection, own_stats, weigh
from arbitro.core import ArbitroError, Text

_MOST_COPIES = 100
ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups")


def read_catalogues(name: str, documents: Sequence[Document], linked: Sequence[Document]) -> list[Force]:
    """Libraries and the game system come last, and add only the models that no faction offers."""
    forces: list[Force] = []
    offered: set[str] = set()
    for document in sorted(documents, key=lambda each: each.shared):
        links = Links(document, [*linked, *documents])
        models = [each for each in _Catalogue(links).models() if not document.shared or each.name not in offered]
        offered.update(each.name for each in models)
        rules = [document.profile(each) for each in children(document.root, "rules") if not links.is_hidden([each])]
        weigh(models, [Gear("", tuple(rules))])
        dangling = links.dangling() if links.systems else None
        forces.append(Force(document.file, document.name, models, rules, dangling=dangling))
        if sum(len(force.selections) for force in forces) > MOST_IN_ARMY:
            raise ArbitroError(name, Text("armies.too_many_models", most=MOST_IN_ARMY))
    return forces


class Choice(NamedTuple):
    """An entry, the link that led to it (or itself), and how many of it a model has as standard."""

    item: Element
    entry: Element
    standard: int = 1

    @property
    def owners(self) -> tuple[Element, ...]:
        return owners_of(self.item, self.entry)

    @property
    def is_group(self) -> bool:
        return self.entry.tag == "selectionEntryGroup"

    def limits(self, kind: str) -> list[int]:
        """Each `min` or `max` on how many of it are taken."""
        limits = [each for owner in self.owners for each in children(owner, "constraints")]
        values = [
            number(each.get("value")) for each in limits if (each.get("type"), each.get("scope")) == (kind, "parent")
        ]
        return [int(each) for each in values if 0 <= each <= _MOST_COPIES]


class _Catalogue:
    def __init__(self, links: Links) -> None:
        self.links, self.document = links, links.catalogue
        # Many links lead to the same entry.
        self.kinds, self.is_option = cache(self._kinds), cache(self._is_option)

    def models(self) -> list[Selection]:
        """Those that the catalogue offers, then any other that it defines."""
        items = [item for each in (self.document, *self.links.libraries) for item in children(each.root, *ENTRIES)]
        reached = self._reached([*items, *children(self.document.root, *_SHARED)], set(), 0)
        entries = [each for each in reached if "model" in self.kinds(each.entry)]
        offers = defaultdict(list)
        for item in items:
            offers[self.links.follow(item)].append(self.links.fixed_categories([item]))
        models = [model for each in entries for model in self._models(each, _in_common(offers[each.entry]))]
        linked = (self.links.follow(item) for each in entries for item in children(each.entry, "profiles", "infoLinks"))
        named = {each.stats.name for each in models if each.stats} | {name_of(e) for e in linked if e is not None}
        others = [each for each in self.document.profiles if each.kind == "model" and each.name not in named]
        return [*models, *(Selection(each.name, each) for each in others)]

    def _reached(self, items: Iterable[Element], seen: set[Element], depth: int) -> Iterator[Choice]:
        """Each entry that the items lead to, once."""
        for item in items:
            if (entry := self.links.follow(item)) is not None and entry not in seen:
                seen.add(entry)
                yield Choice(item, entry)
                yield from self._reached(children(entry, *ENTRIES, depth=depth), seen, depth + 1)

    def _kinds(self, entry: Element) -> set[str]:
        return {each.kind for each in self.links.profiles(entry, None) if isinstance(each, Profile)}

    def _is_option(self, entry: Element) -> bool:
        return any(self.kinds(each.entry) & self.document.system.options for each in self._reached([entry], set(), 0))

    def _models(self, model: Choice, categories: Fixed) -> Iterator[Selection]:
        lost: list[str] = []
        itself = Choice(model.entry, model.entry)
        choices = list(self._choices(itself, categories, set(), lost, 0))
        standard = [each for each in (itself, *choices) if each.standard]
        taken = Counter[str | None]()
        for choice in standard:
            taken.update({each.get("id"): choice.standard for each in choice.owners})
        for choice in standard:
            taken.update(dict.fromkeys(self.links.categories(choice.owners, taken), choice.standard))
        # The offer may be the entry itself, or repeat its categories.
        taken.update({model.item.get("id"), *(id for id, has in categories.items() if has)} - taken.keys())
        gear = []
        for choice in (model, *choices):
            found = [each for owner in choice.owners for each in self.links.profiles(owner, taken)]
            lost += [each for each in found if isinstance(each, str)]
            profiles = tuple(each for each in found if isinstance(each, Profile))
            costs, kinds = self.links.costs(choice.owners, taken), self.links.category_names(choice.owners, taken)
            gear.append(
                Gear(name_of(choice.entry), profiles, max(1, choice.standard), choice.standard > 0, costs, kinds)
            )
        if stats := own_stats(gear[0].name, gear[0].profiles):
            yield Selection(gear[0].name or stats.name, stats, gear, lost=lost)
        # What the model turns into keeps its rules, but none of its gear, and is not paid for.
        for other in gear[0].profiles:
            if other.kind == "model" and other != stats:
                yield Selection(other.name, other, [gear[0]._replace(costs=())])

    def _choices(
        self, parent: Choice, categories: Fixed, seen: set[tuple[Element, bool]], lost: list[str], depth: int
    ) -> Iterator[Choice]:
        """All the gear within an entry or a group, standard or not."""
        # Links may meet again, or go round in a loop.
        owners = [each for each in parent.owners if (each, parent.standard > 0) not in seen]
        seen.update((each, parent.standard > 0) for each in owners)
        categories = ChainMap(self.links.fixed_categories(parent.owners), categories)
        items, offered = [each for owner in owners for each in children(owner, *ENTRIES, depth=depth)], []
        for item in items:
            entry = self.links.follow(item)
            if entry is None:
                # Without the game system, its options are all missing: one note says so.
                lost += [name_of(item) or "?"] if self.links.systems else []
            elif "model" not in self.kinds(entry) and not self.links.is_hidden(owners_of(item, entry), categories):
                offered.append(Choice(item, entry))
        for choice, least in zip(offered, required(parent, offered, len(items) == 1), strict=True):
            choice = choice._replace(standard=min(_MOST_COPIES, parent.standard * (1 if choice.is_group else least)))
            if choice.standard or self.is_option(choice.entry):
                yield from () if choice.is_group else (choice,)
                yield from self._choices(choice, categories, seen, lost, depth + 1)


def _in_common(offers: Sequence[Fixed]) -> Fixed:
    """A model may be offered in several roles, such as leader or not. It is sure only of the categories of them all."""
    sure = Counter(id for offer in offers for id, has in offer.items() if has)
    return {id: sure[id] == len(offers) or None for offer in offers for id in offer}


def required(parent: Choice, offered: Sequence[Choice], alone: bool) -> Iterator[int]:
    """How many of each must be taken. A group's default, or its only entry, makes up the group's minimum."""
    counts = [max(each.limits("min"), default=0) for each in offered]
    wanted = max(parent.limits("min"), default=0) if parent.is_group else 0
    default, others = parent.entry.get("defaultSelectionEntryId") or "?", sum(counts)
    for choice, least in zip(offered, counts, strict=True):
        if wanted and (alone or any(each.get("id") == default for each in choice.owners)):
            yield max(least, min([max(1, wanted - others + least), *choice.limits("max")]))
        else:
            yield least
