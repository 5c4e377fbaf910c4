"""One file's elements, and how to read its lists, names and profiles in any format."""

import math
import re
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError, ParserCreate, XMLParserType

from arbitro.armies.formats import from_format_1, from_json
from arbitro.armies.tree import READING, Costs, Profile
from arbitro.core import ArbitroError, Text
from arbitro.inputs import fold, printable
from arbitro.inputs.files import decode

DEEPEST = 60
# An editor that saves a file again leaves its declaration as it was, so the parser is told. It knows UTF-16 by itself.
_ENCODINGS = ("utf-8", "windows-1252")
_LIKE_XML = re.compile(rb"[^\w<]*+<(?!html|!doctype html)", re.IGNORECASE)
_LIKE_JSON = re.compile(rb"[^\w<{]*+\{")


class GameSystem(NamedTuple):
    """What a game tells the reader about its files."""

    # A word in the name of any of its editions.
    name: str
    # The ids of its game systems, and what to say of a document with another.
    ids: Set[str]
    refusal: Callable[["Document"], Text]
    # The characteristics that mark each kind of profile, since a file may leave the type's name out. One is "model".
    kinds: Mapping[str, Set[str]]
    # A characteristic of models alone, as files spell it, by which they are counted before any XML is parsed.
    model_mark: str
    # A catalogue's option is listed only if it leads to a profile of one of these kinds.
    options: Set[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Document:
    file: str
    root: Element
    system: GameSystem

    @cached_property
    def by_id(self) -> dict[str | None, Element]:
        return {id: each for each in self.root.iter() if (id := each.get("id"))}

    @cached_property
    def profiles(self) -> list[Profile]:
        """All that it defines, as written, except those marked hidden."""
        return [self.profile(each) for each in self.root.iter("profile") if not marked_hidden(each)]

    @property
    def name(self) -> str:
        return name_of(self.root) or tidy_name(self.file) or "?"

    @property
    def system_id(self) -> str:
        return _system_id(self.root)

    @property
    def system_name(self) -> str:
        return name_of(self.root, "name" if self.root.tag == "gameSystem" else "gameSystemName")

    @property
    def shared(self) -> bool:
        """Whether it is a library or the game system, rather than a faction's own."""
        return self.root.tag == "gameSystem" or self.root.get("library") == "true"

    def profile(self, element: Element, changes: Mapping[str, str] | None = None) -> Profile:
        """A `profile` or `rule` element. `changes` are new values by field: `name`, `description` or a type's id."""
        changes = changes or {}
        if element.tag == "rule":
            kind, written = "rule", [("description", changes.get("description") or element.findtext("description", ""))]
        else:
            kind = fold(element.get("typeName") or element.get("profileTypeName") or "")
            cells = children(element, "characteristics")
            written = [(fold(each.get("name", "")), changes.get(type_id(each), value_of(each))) for each in cells]
        READING.spend(sum([len(name) + len(text) for name, text in written]) / 40)
        names = {name for name, _ in written}
        kind = next((each for each, marks in self.system.kinds.items() if marks <= names), kind)
        values = tuple([(name, " ".join(text.split())) for name, text in written])
        return Profile(changes.get("name") or name_of(element) or "?", kind, values)


def children(parent: Element, *lists: str, depth: int = 0) -> list[Element]:
    """The items of the parent's lists with these tags. Every walk goes through here, and pays for it."""
    if depth > DEEPEST:
        raise READING.refusal()
    items = [item for each in parent if each.tag in lists for item in each]
    READING.spend(3 + len(parent) / 10 + 2 * len(items))
    return items


def marked_hidden(*elements: Element) -> bool:
    return any(each.get("hidden") == "true" for each in elements)


def name_of(element: Element, attribute: str = "name") -> str:
    return tidy_name(element.get(attribute, ""))


def tidy_name(text: str) -> str:
    """On one line, and short enough to leave room for a number or a faction after it."""
    return " ".join(printable(text[:1000]).split())[:120].strip()


def type_id(characteristic: Element) -> str:
    return characteristic.get("typeId") or characteristic.get("characteristicTypeId") or name_of(characteristic)


def value_of(characteristic: Element) -> str:
    return characteristic.get("value") or characteristic.text or ""


def number(text: str | None) -> float:
    try:
        value = float(text or 0)
    except ValueError:
        return 0
    return value if math.isfinite(value) else 0


def costs_of(element: Element) -> Costs:
    costs = ((fold(name_of(each)), number(each.get("value"))) for each in children(element, "costs"))
    return tuple((name, cost) for name, cost in costs if cost)


def _system_id(root: Element) -> str:
    return root.get("id" if root.tag == "gameSystem" else "gameSystemId", "").strip().lower()


def parse(data: bytes, file: str, systems: Sequence[GameSystem]) -> Document:
    """A document of one of these games. Any other is refused by the game that it is named after, or by the first."""
    if not data.strip():
        raise ArbitroError(file, Text("rulings.file_empty"))
    if _LIKE_JSON.match(data):
        root: Element | None = from_json(decode(data, file), file)
    else:
        root = _root(data, file) if _LIKE_XML.match(data) else None
    if root is None or root.tag not in ("roster", "catalogue", "gameSystem"):
        raise ArbitroError(file, Text("armies.not_an_army"))
    if root.get("battleScribeVersion", "").startswith("1."):
        from_format_1(root)
    system = next((each for each in systems if _system_id(root) in each.ids), None)
    if system is None:
        other = Document(file, root, systems[0])
        nearest = next((each for each in systems if each.name in fold(other.system_name)), other.system)
        raise ArbitroError(file, nearest.refusal(other))
    return Document(file, root, system)


def id_of(data: bytes) -> str:
    """A document's id, from its start alone."""
    ids = []
    # An id is plain ASCII, and in this encoding no byte is an error.
    parser = _parser("iso-8859-1", "")
    parser.StartElementHandler = lambda _, attributes: ids.append(attributes.get("id", ""))
    with suppress(ExpatError):
        parser.Parse(data[:8000], False)
    return ids[0] if ids else ""


def _root(data: bytes, file: str) -> Element:
    line, models = 0, []
    for encoding in _ENCODINGS:
        parser, builder = _parser(encoding, file), TreeBuilder()
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.buffer_text = builder.data, True
        try:
            parser.Parse(data, True)
            return builder.close()
        except ExpatError as fault:
            if fault.lineno > line:
                line, begun = fault.lineno, builder.close()
                models = (
                    [] if begun is None else [name_of(each) for each in begun.iter() if each.get("type") == "model"]
                )
    if models and models[-1]:
        raise ArbitroError(file, Text("armies.bad_xml_by_model", line=line, model=models[-1]))
    raise ArbitroError(file, Text("armies.bad_xml", line=line))


def _parser(encoding: str, file: str) -> XMLParserType:
    """Unlike ElementTree's, it leaves namespaces out of the tags and stops at once when a handler raises."""

    def refuse(*_: object) -> None:
        # Entities, and so every XML bomb and outside reference, need a DOCTYPE. BattleScribe never writes one.
        raise ArbitroError(file, Text("armies.doctype"))

    parser = ParserCreate(encoding)
    parser.StartDoctypeDeclHandler = refuse
    return parser
