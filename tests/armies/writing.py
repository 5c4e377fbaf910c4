"""Writes small BattleScribe files."""

import io
import json
import re
import zipfile
from xml.etree.ElementTree import Element, SubElement, fromstring, indent, tostring

from arbitro.games.killteam.armies.files import EDITION, parse_army

LISTS = {"category": "categories", "selectionEntry": "selectionEntries", "categoryEntry": "categoryEntries"}


def node(tag, /, *parts, **attributes):
    """An element, with each part in the list for its kind."""
    element = Element(tag, {name: str(value) for name, value in attributes.items()})
    for part in parts:
        kind = LISTS.get(part.tag, f"{part.tag}s")
        kind = f"shared{kind[0].upper()}{kind[1:]}" if part.get("shared") and part.tag != "condition" else kind
        holder = element.find(kind)
        (SubElement(element, kind) if holder is None else holder).append(part)
    return element


def profile(name, kind, values, *parts, **attributes):
    cells = [node("characteristic", name=key, typeId=f"type-{key}") for key in values]
    for cell, value in zip(cells, values.values(), strict=True):
        cell.text = value
    return node("profile", *parts, *cells, name=name, typeName=kind, **attributes)


def stats(name, line='6" 3+ 3+ 4 4 1 1 7 3+', *parts, **attributes):
    values = dict(zip(["M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv"], line.split(), strict=True))
    return profile(name, "Model", values, *parts, **attributes)


def weapon(name, line='24"|Rapid Fire 1|4|0|1', text="-", *parts, **attributes):
    values = dict(zip(["Range", "Type", "S", "AP", "D"], line.split("|"), strict=True))
    return profile(name, "Weapon", values | {"Abilities": text}, *parts, **attributes)


def ability(name, text, *parts, kind="Ability", **attributes):
    return profile(name, kind, {"Description": text}, *parts, **attributes)


def rule(name, text, **attributes):
    element = node("rule", name=name, **attributes)
    SubElement(element, "description").text = text
    return element


def selection(name, *parts, type="upgrade", number=1, **attributes):
    return node("selection", *parts, name=name, type=type, number=number, **attributes)


def gear(name, line='24"|Rapid Fire 1|4|0|1', text="-", number=1):
    return selection(name, weapon(name, line, text), number=number)


def model(name, *parts, line='6" 3+ 3+ 4 4 1 1 7 3+', **attributes):
    return selection(name, stats(name, line), *parts, **{"type": "model", **attributes})


def document(root):
    root.set("xmlns", f"http://www.battlescribe.net/schema/{root.tag}Schema")
    indent(root, " ")
    return tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def roster(*parts, name="Test team", faction="Testers", **attributes):
    force = node("force", *parts, name="Kill Team List", catalogueName=faction)
    return document(
        node("roster", force, **{"name": name, "battleScribeVersion": "2.03", "gameSystemId": EDITION, **attributes})
    )


def catalogue(name, *parts, **attributes):
    return document(node("catalogue", *parts, id=f"id-{name}", name=name, gameSystemId=EDITION, **attributes))


def game_system(*parts):
    return document(node("gameSystem", *parts, id=EDITION, name="The system"))


def entry(name, *parts, type="upgrade", **attributes):
    return node("selectionEntry", *parts, **{"id": f"id-{name}", "name": name, "type": type, **attributes})


def link(name, *parts, tag="entryLink"):
    return node(tag, *parts, id=f"link-{name}", name=name, targetId=f"id-{name}")


def required(count=1, type="min"):
    return node("constraint", type=type, value=f"{count}.0", scope="parent", field="selections")


def in_older_format(data):
    """The same file as format 2.01 writes it."""
    root = fromstring(data.replace(b"typeName=", b"profileTypeName=").replace(b"typeId=", b"characteristicTypeId="))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.tag == "characteristic":
            element.set("value", element.text or "")
            element.text = None
    return document(root)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def only_model(*parts, **attributes):
    [found] = parse_army(roster(model("Scout", *parts, **attributes)), "test.ros").models
    return found


def as_json(data):
    """The same roster as New Recruit exports it."""

    def fields(element):
        found = {
            name: json.loads(text) if re.fullmatch(r"true|false|\d+(\.\d+)?", text) else text
            for name, text in element.items()
        }
        for part in element:
            tag = part.tag.rpartition("}")[2]
            found[tag] = part.text if tag == "description" else [fields(each) for each in part]
        return found | ({"$text": element.text} if element.text and not len(element) else {})

    return json.dumps({"roster": fields(fromstring(data))}, ensure_ascii=False).encode()
