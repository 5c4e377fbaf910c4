"""BattleScribe's XML documents, zipped or not, checked to be of this edition."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element, ParseError, fromstring

from arbitro.core.errors import ArbitroError, TooMuchWork
from arbitro.core.language import Text
from arbitro.games.killteam.armies.army import MOST_IN_ARMY
from arbitro.inputs.files import MEGABYTE, decode
from arbitro.inputs.names import printable, shown

LARGEST_DOCUMENT = 12 * MEGABYTE
MOST_TAGS = 400_000
LARGEST_SHELF = 64 * MEGABYTE
MOST_TAGS_ON_SHELF = 1_000_000
MOST_ZIPPED = 300
DEEPEST = 60
ENDINGS = (".ros", ".rosz", ".cat", ".catz", ".gst", ".gstz")

EDITION = "a467-5f42-d24c-6e5b"
_OTHER_EDITIONS = {"3b7e-7dab-f79f-2e74": "Kill Team (2021)", "28ec-711c-d87f-3aeb": "Warhammer 40,000 (8)"}
# Without the default namespace the tags are plain. A long prefixed one goes too, or it would be copied into each tag.
_NAMESPACE = re.compile(
    r"""\sxmlns(?::[^\s=<]{1,99}+(?=\s*+=\s*+(?:"[^"]{200}|'[^']{200})))?\s*+=\s*+("[^"<]*+"|'[^'<]*+')"""
)
_KINDS = ("roster", "catalogue", "gameSystem")


class Allowance:
    """The work that reading one army may take. Links and shared rules let a small file stand for a huge one."""

    def __init__(self, file: str, steps: int) -> None:
        self.file, self.steps = file, steps

    def spend(self, steps: int = 1, depth: int = 0) -> None:
        self.steps -= steps
        if self.steps < 0 or depth > DEEPEST:
            raise TooMuchWork(self.file, Text("killteam-armies.too_tangled"))


@dataclass(frozen=True, eq=False)
class Document:
    file: str
    root: Element

    @cached_property
    def by_id(self) -> dict[str | None, Element]:
        return {id: each for each in self.root.iter() if (id := each.get("id"))}

    @property
    def name(self) -> str:
        return name_of(self.root) or tidy_name(self.file) or "?"

    @property
    def shared(self) -> bool:
        """Whether it is a library or the game system, rather than a faction's own."""
        return self.root.tag == "gameSystem" or self.root.get("library") == "true"


def name_of(element: Element, attribute: str = "name") -> str:
    return tidy_name(element.get(attribute, ""))


def tidy_name(text: str) -> str:
    """On one line, and short enough to leave room for a number or a faction after it."""
    return " ".join(printable(text[:1000]).split())[:120].strip()


class Shelf:
    """The files of one army. Their limits hold for all together, and are checked before any XML is parsed."""

    def __init__(self, name: str) -> None:
        self.name, self._bytes, self._tags, self._models = name, 0, 0, 0

    def open(self, files: Iterable[tuple[str, bytes]]) -> list[list[Document]]:
        """For each file's name and content: its document, or each of those in a zip."""
        unpacked = [[self._counted(*each) for each in unpack(data, file)] for file, data in files]
        return [[Document(name, _parse(content, name)) for name, content in each] for each in unpacked]

    def _counted(self, name: str, content: bytes) -> tuple[str, bytes]:
        self._bytes += len(content)
        self._tags += content.count(b"<")
        self._models += content.count(b'name="Sv"')
        if self._bytes > LARGEST_SHELF:
            raise ArbitroError(self.name, Text("killteam-armies.folder_too_large", megabytes=LARGEST_SHELF // MEGABYTE))
        if self._tags > MOST_TAGS_ON_SHELF:
            raise ArbitroError(self.name, Text("killteam-armies.too_many_tags", most=MOST_TAGS_ON_SHELF))
        if self._models > MOST_IN_ARMY:
            raise ArbitroError(self.name, Text("killteam-armies.too_many_models", most=MOST_IN_ARMY))
        return name, content


def unpack(data: bytes, file: str) -> list[tuple[str, bytes]]:
    if len(data) > LARGEST_DOCUMENT:
        raise ArbitroError(file, Text("rulings.file_too_large", megabytes=LARGEST_DOCUMENT // MEGABYTE))
    return _unzip(data, file) if data.startswith(b"PK") else [(file, data)]


def _unzip(data: bytes, file: str) -> list[tuple[str, bytes]]:
    import zipfile
    import zlib

    # Counted before the index is read, which would take long for very many members.
    if data.count(b"PK\x01\x02") > MOST_ZIPPED:
        raise ArbitroError(file, Text("killteam-armies.too_many_files", most=MOST_ZIPPED))
    contents, room = [], LARGEST_DOCUMENT
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not re.search(r"__MACOSX|(^|/)\.[_D]|/$", each.filename)]
            members = [each for each in members if each.filename.lower().endswith(ENDINGS)] or members[:1]
            for member in members:
                # Only these two methods can be unpacked a bounded amount at a time.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(member) as packed:
                    content = packed.read(room + 1)
                room -= len(content)
                if room < 0:
                    raise ArbitroError(file, Text("killteam-armies.bomb", megabytes=LARGEST_DOCUMENT // MEGABYTE))
                contents.append((file if len(members) == 1 else tidy_name(member.filename), content))
    except ArbitroError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise ArbitroError(file, Text("killteam-armies.bad_zip")) from None
    if not contents:
        raise ArbitroError(file, Text("killteam-armies.not_an_army"))
    if sum(content.count(b"<") for _, content in contents) > MOST_TAGS:
        raise ArbitroError(file, Text("killteam-armies.too_many_tags", most=MOST_TAGS))
    return contents


def _parse(data: bytes, file: str) -> Element:
    if data.startswith(b"PK"):
        raise ArbitroError(file, Text("killteam-armies.zip_in_zip"))
    # Text copied from a web page brings no-break spaces.
    whole = decode(data, file).replace("\xa0", " ")
    text = whole.lstrip()
    if not text:
        raise ArbitroError(file, Text("rulings.file_empty"))
    if not text.startswith("<") or text[:200].lower().startswith(("<!doctype html", "<html")):
        raise ArbitroError(file, Text("killteam-armies.not_an_army"))
    # Entities, and so every XML bomb and outside reference, need a DOCTYPE. BattleScribe never writes one.
    if "<!DOCTYPE" in text:
        raise ArbitroError(file, Text("killteam-armies.doctype"))
    if text.count("<") > MOST_TAGS or text.count("=") > 2 * MOST_TAGS:
        raise ArbitroError(file, Text("killteam-armies.too_many_tags", most=MOST_TAGS))
    try:
        root = fromstring(_NAMESPACE.sub("", text))
    except ParseError as fault:
        line = fault.position[0] + whole.count("\n", 0, len(whole) - len(text))
        raise ArbitroError(file, Text("killteam-armies.bad_xml", line=line)) from None
    if root.tag not in _KINDS:
        raise ArbitroError(file, Text("killteam-armies.not_an_army"))
    _check_edition(root, file)
    return root


def _check_edition(root: Element, file: str) -> None:
    system = root.tag == "gameSystem"
    id = root.get("id" if system else "gameSystemId", "").strip().lower()
    if id != EDITION:
        name = name_of(root, "name" if system else "gameSystemName")
        if not name or "2018" in name:
            name = _OTHER_EDITIONS.get(id) or f"{name} [{shown(id) or '?'}]".strip()
        raise ArbitroError(file, Text("killteam-armies.other_edition", edition=name))
