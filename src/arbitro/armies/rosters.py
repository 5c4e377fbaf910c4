"""A roster's forces: as they are written, or by model, wherever each sits, with the gear chosen for it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from arbitro.armies.documents import Document, children, costs_of, marked_hidden, name_of
from arbitro.armies.tree import Entry, Force, Gear, Profile, Selection, count_models, own_stats, weigh
from arbitro.core import ArbitroError, Text

MOST_IN_ROSTER = 500


def read_entries(document: Document) -> Iterator[Entry]:
    """Each force, by the name of its catalogue."""
    for element in document.root.iter("force"):
        yield _entry(element, document, 0)._replace(name=name_of(element, "catalogueName"), type="force")


def _entry(element: Element, document: Document, depth: int) -> Entry:
    listed = (*children(element, "profiles"), *children(element, "rules"))
    # What a player has taken off the list may stay in the file, with a number of 0.
    chosen = filter(_number, children(element, "selections", depth=depth - 1))
    return Entry(
        name_of(element),
        element.get("type", ""),
        _number(element),
        [document.profile(each) for each in listed if not marked_hidden(each)],
        [_entry(each, document, depth + 1) for each in chosen],
        costs_of(element),
        tuple(map(name_of, children(element, "categories"))),
        name_of(element, "customName"),
        name_of(element, "group"),
    )


def _number(selection: Element) -> int:
    digits = re.fullmatch(r"([0-9]{1,9})(\.0*)?", selection.get("number", "1").strip())
    return int(digits[1]) if digits else 1


def read_roster(document: Document) -> list[Force]:
    forces, models = [], 0
    for force in read_entries(document):
        selections = [_selection(part) for part in force.parts if _is_manned(part)]
        loose = [profile for each in _unmanned(force) for profile in each.profiles]
        if (models := models + count_models(selections)) > MOST_IN_ROSTER:
            raise ArbitroError(document.file, Text("armies.too_many_models", most=MOST_IN_ROSTER))
        weigh(selections, [Gear("", (*dict.fromkeys(force.profiles), *loose))])
        forces.append(Force(document.file, force.name, selections, force.profiles, loose))
    return forces


def _is_manned(entry: Entry) -> bool:
    return any(each.type == "model" or any(one.kind == "model" for one in each.profiles) for each in entry.within())


def _unmanned(holder: Entry) -> list[Entry]:
    return [each for part in holder.parts if not _is_manned(part) for each in part.within()]


def _selection(entry: Entry) -> Selection:
    name, number = entry.name, entry.number
    members, inside = [part for part in entry.parts if _is_manned(part)], _unmanned(entry)
    stats = own_stats(name, entry.profiles)
    if stats is None and entry.type == "model":
        # A model may get its profile from one of its options.
        option = next((part for part in members if part.type != "model"), None)
        if option and (stats := own_stats(name, option.profiles)):
            members.remove(option)
            inside += option.within()
        elif not members:
            stats = Profile(name, "model", ())
    gear = [_gear(each, number if stats else 1) for each in (entry, *inside)]
    return Selection(name, stats, gear, list(map(_selection, members)), number, entry.custom_name)


def _gear(entry: Entry, models: int) -> Gear:
    # A selection of several models counts the gear of them all.
    copies = max(1, entry.number // models)
    costs = tuple((name, cost / max(1, entry.number)) for name, cost in entry.costs)
    return Gear(entry.name, tuple(entry.profiles), copies, costs=costs, categories=entry.categories)
