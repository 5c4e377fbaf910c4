"""Catalogues as one web of entries: follows links across files and applies their modifiers."""

import operator
from collections.abc import Collection, Iterator, Sequence
from xml.etree.ElementTree import Element

from arbitro.armies.documents import Document, children, name_of, tidy_name, type_id, value_of
from arbitro.armies.tree import READING, Profile
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text

_COMPARISONS = {
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
    "atLeast": operator.ge,
    "atMost": operator.le,
}


def number(text: str | None) -> float:
    try:
        return float(text or 0)
    except ValueError:
        return 0


class Links:
    """The entries that one catalogue can reach: its own, its libraries' and the game system's."""

    def __init__(self, catalogue: Document, documents: Sequence[Document]) -> None:
        self.catalogue = catalogue
        self.libraries = self._libraries(documents)
        self.systems = [each for each in documents if each.root.tag == "gameSystem"]
        self.targets: dict[str | None, Element] = {}
        for document in (*self.systems, *self.libraries, catalogue):
            READING.spend(len(document.by_id) / 10)
            self.targets |= document.by_id

    def _libraries(self, documents: Sequence[Document]) -> list[Document]:
        by_id = {each.root.get("id"): each for each in documents}
        found = [self.catalogue]
        for document in found:
            for link in children(document.root, "catalogueLinks"):
                library = by_id.get(link.get("targetId"))
                if library is None:
                    raise ArbitroError(document.file, Text("killteam-armies.no_library", name=name_of(link)))
                if library not in found:
                    found.append(library)
        return found[1:]

    def follow(self, item: Element) -> Element | None:
        """What a link points to, or the item itself if it is no link."""
        return self.targets.get(item.get("targetId")) if item.tag.endswith("Link") else item

    def dangling(self) -> list[tuple[str, str]]:
        """Each link in the catalogue that leads nowhere: its name, and that of the entry that holds it."""
        return [
            (name_of(link) or name_of(link, "targetId") or "?", name_of(holder) or "?")
            for holder in self.catalogue.root.iter()
            for links in holder
            if links.tag in ("entryLinks", "infoLinks")
            for link in links
            if self.follow(link) is None
        ]

    def profiles(self, entry: Element, taken: Collection[str | None], depth: int = 0) -> Iterator[Profile | str]:
        """An entry's profiles and rules, given the ids of what its model has taken. A dangling link gives its name."""
        for item in children(entry, "profiles", "rules", "infoLinks", "infoGroups", depth=depth):
            target = self.follow(item)
            if target is None:
                yield name_of(item) or "?"
                continue
            changes = self.changes(item, target, taken)
            if changes["hidden"] == "true":
                continue
            if target.tag == "infoGroup":
                yield from self.profiles(target, taken, depth + 1)
            elif target.tag in ("profile", "rule"):
                yield self.catalogue.profile(target, changes)

    def changes(self, item: Element, target: Element, taken: Collection[str | None]) -> dict[str, str]:
        """The target's fields after its own modifiers and those of the link to it."""
        fields = {type_id(each): value_of(each) for each in children(target, "characteristics")}
        fields["name"] = name_of(target)
        fields["hidden"] = "true" if "true" in (item.get("hidden"), target.get("hidden")) else "false"
        for owner in (target,) if item is target else (target, item):
            for modifier in self._modifiers(owner, taken, 0):
                field = modifier.get("field", "")
                if field in fields or field == "description":
                    fields[field] = _modified(fields.get(field, ""), modifier)
        fields["name"] = tidy_name(fields["name"])
        return fields

    def _modifiers(self, owner: Element, taken: Collection[str | None], depth: int) -> Iterator[Element]:
        for each in children(owner, "modifiers", "modifierGroups", depth=depth):
            if not children(each, "repeats") and self._holds(each, taken, depth):
                yield from self._modifiers(each, taken, depth + 1) if each.tag == "modifierGroup" else (each,)

    def _holds(self, test: Element, taken: Collection[str | None], depth: int) -> bool:
        if test.tag != "condition":
            inner = children(test, "conditions", "conditionGroups", depth=depth)
            parts = (self._holds(each, taken, depth + 1) for each in inner)
            return any(parts) if test.tag == "conditionGroup" and test.get("type") == "or" else all(parts)
        kind, child = test.get("type", ""), test.get("childId")
        if test.get("scope") == "primary-catalogue":
            # A library read on its own serves no catalogue in particular, so its profiles stay as written.
            return not self.catalogue.shared and (child == self.catalogue.root.get("id")) == (kind == "instanceOf")
        if kind in _COMPARISONS:
            return bool(_COMPARISONS[kind](int(child in taken), number(test.get("value"))))
        return (child in taken) == (kind == "instanceOf")


def _modified(old: str, modifier: Element) -> str:
    kind, value = modifier.get("type"), modifier.get("value", "")
    if kind == "append":
        return f"{old} {value}"
    if kind not in ("increment", "decrement"):
        return value if kind == "set" else old
    digits = old.strip().rstrip('+"')
    change = number(value) * (1 if kind == "increment" else -1)
    return f"{number(digits) + change:g}{old.strip()[len(digits) :]}" if digits.lstrip("-").isdigit() else old
