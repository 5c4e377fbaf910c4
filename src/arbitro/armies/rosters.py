"""A roster's forces, with the models wherever they sit and the gear chosen for each."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from arbitro.armies.documents import Document, children, marked_hidden, name_of
from arbitro.armies.tree import Force, Gear, Profile, Selection, count_models, own_stats, weigh
from arbitro.core import ArbitroError, Text

MOST_IN_ROSTER = 500


class _Written(NamedTuple):
    """A `selection` element, which may be a unit, a model or gear. It is `manned` if it is or holds a model."""

    element: Element
    profiles: list[Profile]
    parts: list["_Written"]
    manned: bool

    def within(self) -> Iterator["_Written"]:
        yield self
        for part in self.parts:
            yield from part.within()


def read_roster(document: Document) -> list[Force]:
    forces, models = [], 0
    for element in document.root.iter("force"):
        force = _written(element, document, 0)
        selections = [_selection(part) for part in force.parts if part.manned]
        loose = [profile for each in _unmanned(force) for profile in each.profiles]
        if (models := models + count_models(selections)) > MOST_IN_ROSTER:
            raise ArbitroError(document.file, Text("armies.too_many_models", most=MOST_IN_ROSTER))
        weigh(selections, [Gear("", (*dict.fromkeys(force.profiles), *loose))])
        forces.append(Force(document.file, name_of(element, "catalogueName"), selections, force.profiles, loose))
    return forces


def _written(element: Element, document: Document, depth: int) -> _Written:
    listed = (*children(element, "profiles"), *children(element, "rules"))
    profiles = [document.profile(each) for each in listed if not marked_hidden(each)]
    # What a player has taken off the list may stay in the file, with a number of 0.
    chosen = filter(_number, children(element, "selections", depth=depth - 1))
    parts = [_written(each, document, depth + 1) for each in chosen]
    is_model = element.get("type") == "model" or any(each.kind == "model" for each in profiles)
    return _Written(element, profiles, parts, is_model or any(part.manned for part in parts))


def _unmanned(holder: _Written) -> list[_Written]:
    return [each for part in holder.parts if not part.manned for each in part.within()]


def _selection(written: _Written) -> Selection:
    element = written.element
    name, number = name_of(element), _number(element)
    members, inside = [part for part in written.parts if part.manned], _unmanned(written)
    stats = own_stats(name, written.profiles)
    if stats is None and element.get("type") == "model":
        # A model may get its profile from one of its options.
        option = next((part for part in members if part.element.get("type") != "model"), None)
        if option and (stats := own_stats(name, option.profiles)):
            members.remove(option)
            inside += option.within()
        elif not members:
            stats = Profile(name, "model", ())
    gear = [_gear(each, number if stats else 1) for each in (written, *inside)]
    return Selection(name, stats, gear, list(map(_selection, members)), number, name_of(element, "customName"))


def _gear(written: _Written, models: int) -> Gear:
    # A selection of several models counts the gear of them all.
    copies = max(1, _number(written.element) // models)
    return Gear(name_of(written.element), tuple(each for each in written.profiles if each.kind != "model"), copies)


def _number(selection: Element) -> int:
    digits = selection.get("number", "1").strip()
    return int(digits) if re.fullmatch(r"[0-9]{1,9}", digits) else 1
