"""Rewrites New Recruit's JSON and BattleScribe's format 1 as the elements of format 2, which the rest reads."""

import json
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from arbitro.core import ArbitroError, Text

_RENAMED = {
    "entries": "selectionEntries",
    "entry": "selectionEntry",
    "entryGroups": "selectionEntryGroups",
    "entryGroup": "selectionEntryGroup",
    "sharedEntries": "sharedSelectionEntries",
    "sharedEntryGroups": "sharedSelectionEntryGroups",
}
_RENAMED_ATTRIBUTES = {
    "characteristicId": "typeId",
    "profileTypeId": "typeId",
    "defaultEntryId": "defaultSelectionEntryId",
}


def from_json(text: str, file: str) -> Element:
    """Attributes are keys, each list of elements is a list, and an element's text is `$text`."""
    try:
        # Numbers stay as they are spelt, since an id may look like one.
        data = json.loads(text, parse_int=str, parse_float=str)
        if not isinstance(data, dict) or not isinstance(data.get("roster"), dict):
            raise ArbitroError(file, Text("armies.not_an_army"))
        return _element("roster", data["roster"])
    except json.JSONDecodeError as fault:
        raise ArbitroError(file, Text("armies.bad_json", line=fault.lineno)) from None
    except RecursionError:
        raise ArbitroError(file, Text("armies.too_tangled")) from None


def _element(tag: str, fields: Mapping[str, Any]) -> Element:
    element = Element(tag)
    for key, value in fields.items():
        if isinstance(value, list):
            item = key.removesuffix("ies") + "y" if key.endswith("ies") else key.removesuffix("s")
            SubElement(element, key).extend([_element(item, each) for each in value if isinstance(each, dict)])
        elif isinstance(value, str | bool):
            text = value if isinstance(value, str) else str(value).lower()
            if key == "$text":
                element.text = text
            elif key == "description":
                SubElement(element, key).text = text
            else:
                element.set(key, text)
    return element


def from_format_1(root: Element) -> None:
    """It has one kind of link, and keeps limits, points and the category in attributes."""
    for element in list(root.iter()):
        element.tag = _RENAMED.get(element.tag, element.tag)
        element.attrib = {_RENAMED_ATTRIBUTES.get(name, name): value for name, value in element.items()}
        for link in element.findall("links/link"):
            link.tag = "infoLink" if link.get("linkType") in ("profile", "rule") else "entryLink"
            SubElement(element, f"{link.tag}s").append(link)
        for kind in ("min", "max"):
            if limit := element.get(f"{kind}Selections"):
                _add(element, "constraints", "constraint", type=kind, value=limit, scope="parent", field="selections")
        if points := element.get("points"):
            _add(element, "costs", "cost", name="pts", typeId="points", value=points)
        if category := element.get("categoryId"):
            _add(element, "categoryLinks", "categoryLink", targetId=category)
        if element.tag == "modifier" and element.get("repeat") == "true":
            _add(
                element,
                "conditions",
                "condition",
                type="atLeast",
                value="1",
                childId=element.get("incrementChildId", ""),
            )
        # A roster's selections sit in their category, rather than name it.
        for holder in element.findall("categories/category") if element.tag == "force" else ():
            for selection in holder.findall("selections/selection"):
                _add(selection, "categories", "category", name=holder.get("name", ""))
                SubElement(element, "selections").append(selection)
            holder.clear()


def _add(parent: Element, holder: str, tag: str, **attributes: str) -> None:
    SubElement(SubElement(parent, holder), tag, attributes)
