"""Catalogues as one web of entries: follows links across files and applies their modifiers."""

import operator
from collections.abc import Callable, Container, Iterator, Mapping, MutableMapping, Sequence
from functools import partial
from xml.etree.ElementTree import Element

from arbitro.armies.documents import Document, children, marked_hidden, name_of, number, tidy_name, type_id, value_of
from arbitro.armies.tree import READING, Costs, Profile
from arbitro.core import ArbitroError, Text
from arbitro.inputs import fold

# How many a model has of each entry and category, by id.
Taken = Mapping[str | None, int]
# By id, True for a category that a model has whatever it chooses, and None for one that depends on a choice.
Fixed = MutableMapping[str | None, bool | None]

_COMPARISONS = {
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
    "atLeast": operator.ge,
    "atMost": operator.le,
}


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
                    raise ArbitroError(document.file, Text("armies.no_library", name=name_of(link)))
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

    def profiles(self, entry: Element, taken: Taken | None, depth: int = 0) -> Iterator[Profile | str]:
        """An entry's profiles and rules, given what its model has taken; with None, all that any model may see.

        A dangling link gives its name.
        """
        for item in children(entry, "profiles", "rules", "infoLinks", "infoGroups", depth=depth):
            target = self.follow(item)
            if target is None:
                yield name_of(item) or "?"
                continue
            owners = owners_of(item, target)
            changes = {} if taken is None else self._changes(owners, taken)
            if self.is_hidden(owners) if taken is None else changes["hidden"] == "true":
                continue
            if target.tag == "infoGroup":
                yield from self.profiles(target, taken, depth + 1)
            elif target.tag in ("profile", "rule"):
                yield self.catalogue.profile(target, changes)

    def _changes(self, owners: Sequence[Element], taken: Taken) -> dict[str, str]:
        """A target's fields after its own modifiers and those of the link to it."""
        fields = {type_id(each): value_of(each) for each in children(owners[0], "characteristics")}
        fields |= {"name": name_of(owners[0]), "description": "", "hidden": str(marked_hidden(*owners)).lower()}
        fields = self.modified(owners, fields, taken)
        return fields | {"name": tidy_name(fields["name"])}

    def modified(self, owners: Sequence[Element], written: Mapping[str, str], taken: Taken) -> dict[str, str]:
        fields = dict(written)
        for modifier in self._in_force(owners, fields, taken):
            field = modifier.attrib["field"]
            fields[field] = _modified(fields[field], modifier)
        return fields

    def categories(self, owners: Sequence[Element], taken: Taken) -> set[str | None]:
        """The ids of the categories of an entry and the link to it, given what its model has taken."""
        found = {link.get("targetId") for each in owners for link in children(each, "categoryLinks")}
        for modifier in self._in_force(owners, ["category"], taken):
            (found.discard if modifier.get("type") == "remove" else found.add)(modifier.get("value"))
        return found

    def category_names(self, owners: Sequence[Element], taken: Taken) -> tuple[str, ...]:
        return tuple(sorted(name_of(self.targets[id]) for id in self.categories(owners, taken) if id in self.targets))

    def costs(self, owners: Sequence[Element], taken: Taken) -> Costs:
        """Those of one copy of an entry. A link's cost stands in for its target's."""
        written = [each for owner in owners for each in children(owner, "costs")]
        names = {each.get("typeId") or each.get("costTypeId", ""): fold(name_of(each)) for each in written}
        values = {each.get("typeId") or each.get("costTypeId", ""): each.get("value", "") for each in written}
        values = self.modified(owners, {id: f"{number(value):g}" for id, value in values.items()}, taken)
        return tuple((names[id], number(value)) for id, value in values.items() if number(value))

    def fixed_categories(self, owners: Sequence[Element]) -> Fixed:
        fixed: Fixed = {link.get("targetId"): True for each in owners for link in children(each, "categoryLinks")}
        for modifier, tests in _modifiers(owners):
            if modifier.get("field") == "category":
                fixed[modifier.get("value")] = None if any(map(len, tests)) else modifier.get("type") != "remove"
        return fixed

    def is_hidden(self, owners: Sequence[Element], categories: Fixed | None = None, *, usually: bool = False) -> bool:
        """Whether an entry is kept from this faction or kind of model, whatever else is chosen; or, `usually`, when
        nothing else is."""
        hidden = marked_hidden(*owners)
        for modifier, tests in _modifiers(owners):
            hides = modifier.get("value") == "true"
            if modifier.get("field") == "hidden" and hides != hidden:
                # What depends on a choice is settled in favour of showing it.
                settle = partial(self._is_met, {}) if usually else partial(self._settled, categories, not hides)
                hidden = hides if all(_holds(each, settle) for each in tests) else hidden
        return hidden

    def _settled(self, categories: Fixed | None, otherwise: bool, condition: Element) -> bool:
        child, scope = condition.get("childId"), condition.get("scope")
        if scope == "primary-catalogue" and not self.catalogue.shared:
            return self._is_met({}, condition)
        # A count of a category depends on the rest of the list. Being of one does not.
        asks_kind = scope in ("ancestor", "parent") and condition.get("type") not in _COMPARISONS
        of_category = child in self.targets and self.targets[child].tag == "categoryEntry"
        has = categories.get(child, False) if categories is not None and asks_kind and of_category else None
        return otherwise if has is None else self._is_met({child: has}, condition)

    def _in_force(self, owners: Sequence[Element], fields: Container[str], taken: Taken) -> Iterator[Element]:
        is_met = partial(self._is_met, taken)
        for modifier, tests in _modifiers(owners):
            held = (_holds(each, is_met) and not children(each, "repeats") for each in tests)
            if modifier.get("field") in fields and all(held):
                yield modifier

    def _is_met(self, taken: Taken, condition: Element) -> bool:
        kind, child = condition.get("type", ""), condition.get("childId")
        if condition.get("scope") == "primary-catalogue":
            # A library read on its own serves no catalogue in particular, so its profiles stay as written.
            return not self.catalogue.shared and (child == self.catalogue.root.get("id")) == (kind == "instanceOf")
        if kind in _COMPARISONS:
            return bool(_COMPARISONS[kind](taken.get(child, 0), number(condition.get("value"))))
        return bool(taken.get(child)) == (kind == "instanceOf")


def owners_of(item: Element, target: Element) -> tuple[Element, ...]:
    """A link may add to what its target has."""
    return (target,) if item is target else (target, item)


def _modifiers(
    owners: Sequence[Element], groups: tuple[Element, ...] = ()
) -> Iterator[tuple[Element, tuple[Element, ...]]]:
    """Each modifier, with all whose conditions it needs: itself and the groups that it is in."""
    for owner in owners:
        for each in children(owner, "modifiers", "modifierGroups", depth=len(groups)):
            tests = (*groups, each)
            yield from _modifiers([each], tests) if each.tag == "modifierGroup" else [(each, tests)]


def _holds(test: Element, is_met: Callable[[Element], bool], depth: int = 0) -> bool:
    if test.tag == "condition":
        return is_met(test)
    parts = (_holds(each, is_met, depth + 1) for each in children(test, "conditions", "conditionGroups", depth=depth))
    return any(parts) if test.tag == "conditionGroup" and test.get("type") == "or" else all(parts)


def _modified(old: str, modifier: Element) -> str:
    kind, value = modifier.get("type"), modifier.get("value", "")
    if kind == "append":
        return f"{old} {value}"
    if kind not in ("increment", "decrement"):
        return value if kind == "set" else old
    digits = old.strip().rstrip('+"')
    change = number(value) * (1 if kind == "increment" else -1)
    return f"{number(digits) + change:g}{old.strip()[len(digits) :]}" if digits.lstrip("-").isdigit() else old
