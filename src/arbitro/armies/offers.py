"""What a catalogue offers, as a roster would hold it: each entry at its least size, with its standard options."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from arbitro.armies.catalogues import ENTRIES, Choice, required
from arbitro.armies.documents import Document, children, name_of
from arbitro.armies.links import Links, Taken, owners_of
from arbitro.armies.tree import Entry, Profile


class _Chosen(NamedTuple):
    choice: Choice
    group: str
    parts: Sequence["_Chosen"]
    lost: Sequence[str]

    def within(self) -> Iterator["_Chosen"]:
        yield self
        for part in self.parts:
            yield from part.within()


def read_offers(document: Document, documents: Sequence[Document]) -> Entry:
    """As one force. A library offers all that it shares."""
    links = Links(document, documents)
    items = children(document.root, *ENTRIES)
    if document.shared and not items:
        items = children(document.root, "sharedSelectionEntries")
    entries, lost = [], []
    for item in items:
        if (entry := links.follow(item)) is None:
            lost.append(name_of(item) or "?")
        else:
            chosen = _chosen(links, Choice(item, entry), "", 0)
            taken = Counter[str | None]()
            for each in chosen.within():
                taken.update({owner.get("id"): each.choice.standard for owner in each.choice.owners})
            for each in chosen.within():
                taken.update(dict.fromkeys(links.categories(each.choice.owners, taken), 1))
            entries.append(_entry(links, chosen, taken))
    return Entry(document.name, "force", parts=entries, lost=lost)


def _chosen(links: Links, choice: Choice, group: str, depth: int) -> _Chosen:
    lost: list[str] = []
    return _Chosen(choice, group, list(_standard(links, choice, group="", lost=lost, depth=depth)), lost)


def _standard(links: Links, parent: Choice, group: str, lost: list[str], depth: int) -> Iterator[_Chosen]:
    items, offered = [each for owner in parent.owners for each in children(owner, *ENTRIES, depth=depth)], []
    for item in items:
        if (entry := links.follow(item)) is None:
            lost += [name_of(item) or "?"] * bool(Choice(item, item).limits("min"))
        elif not links.is_hidden(owners_of(item, entry), usually=True):
            offered.append(Choice(item, entry))
    counts = list(required(parent, offered, len(offered) == 1))
    if parent.is_group and len(offered) > 1 and parent.limits("max") == [1] and not any(parent.limits("min")):
        # One of several may be taken, or none. An option's own minimum is for where it is offered alone.
        counts = [0] * len(offered)
    elif depth == 0 and not any(_is_model(links, each) for each in (parent, *compress(offered, counts))):
        # A unit may set no least number of its models.
        counts = [least or int(_is_model(links, each)) for each, least in zip(offered, counts, strict=True)]
    for choice, least in zip(offered, counts, strict=True):
        if choice.is_group:
            inner = "::".join(filter(None, (group, name_of(choice.entry))))
            yield from _standard(links, choice._replace(standard=parent.standard), inner, lost, depth + 1)
        elif least:
            yield _chosen(links, choice._replace(standard=parent.standard * least), group, depth + 1)


def _is_model(links: Links, choice: Choice) -> bool:
    found = (each for owner in choice.owners for each in links.profiles(owner, None))
    return any(isinstance(each, Profile) and each.kind == "model" for each in found)


def _entry(links: Links, chosen: _Chosen, taken: Taken) -> Entry:
    choice = chosen.choice
    found = [each for owner in choice.owners for each in links.profiles(owner, taken)]
    return Entry(
        name_of(choice.entry),
        choice.entry.get("type", ""),
        choice.standard,
        [each for each in found if isinstance(each, Profile)],
        [_entry(links, part, taken) for part in chosen.parts],
        tuple((name, cost * choice.standard) for name, cost in links.costs(choice.owners, taken)),
        links.category_names(choice.owners, taken),
        group=chosen.group,
        lost=[*chosen.lost, *(each for each in found if isinstance(each, str))],
    )
