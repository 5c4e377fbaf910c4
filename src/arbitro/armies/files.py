"""Opens an army's files, zipped or not: a roster, a catalogue with those that it links to, or a folder of them."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import tostring

from arbitro.armies.catalogues import read_catalogues
from arbitro.armies.documents import Document, GameSystem, id_of, parse, tidy_name
from arbitro.armies.offers import read_offers
from arbitro.armies.rosters import read_entries, read_roster
from arbitro.armies.tree import MOST_IN_ARMY, Entry, Force
from arbitro.core import ArbitroError, Text, TooMuchWork
from arbitro.core.budget import allowing
from arbitro.inputs import printable
from arbitro.inputs.files import MEGABYTE, file_trouble, read_bytes

LARGEST_DOCUMENT, LARGEST_IN_ALL = 12 * MEGABYTE, 64 * MEGABYTE
MOST_TAGS, MOST_TAGS_IN_ALL = 400_000, 1_000_000
MOST_FILES = 300
# Seconds of work. Each is several times what the largest real roster, catalogue or set of catalogues takes.
_FOR_A_ROSTER, _FOR_A_CATALOGUE, _FOR_ANY_ARMY = 0.8, 2.5, 12.5
_CATALOGUE_ENDINGS = (".cat", ".catz", ".gst", ".gstz")
_ENDINGS = (".ros", ".rosz", *_CATALOGUE_ENDINGS)


class ArmyFiles(NamedTuple):
    """The `name` of what was asked for, its `own` documents, and those that they may link to."""

    name: str
    own: Sequence[Document]
    linked: Sequence[Document] = ()

    @property
    def roster(self) -> Document | None:
        rosters = [each for each in self.own if each.root.tag == "roster"]
        if len(rosters) > 1:
            raise ArbitroError(self.name, Text("armies.several_rosters"))
        return rosters[0] if rosters else None

    @property
    def title(self) -> str:
        """The name of the roster, or of the only faction, or else of the folder."""
        roster, factions = self.roster, [each for each in self.own if not each.shared]
        first, *others = [roster] if roster else factions or self.own
        return (tidy_name(Path(self.name).name) if others else "") or first.name

    @property
    def system(self) -> GameSystem:
        return self.own[0].system

    def packed(self) -> list[tuple[str, bytes]]:
        """Small files that open as the same army: a zip of its own documents, and one of any that they link to."""
        groups = ((Path(self.name).name, self.own), ("linked.zip", () if self.roster else self.linked))
        return [(name or "?", _zipped(documents)) for name, documents in groups if documents]

    def forces(self) -> list[Force]:
        """Model by model."""
        with self.reading():
            return read_roster(self.roster) if self.roster else read_catalogues(self.name, self.own, self.linked)

    def entries(self) -> list[Entry]:
        """As written: each force of the roster, or what each faction's catalogue offers."""
        with self.reading():
            if self.roster:
                return list(read_entries(self.roster))
            factions = [each for each in self.own if not each.shared] or self.own
            return [read_offers(each, [*self.linked, *self.own]) for each in factions]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with allowing(_FOR_A_ROSTER if self.roster else min(_FOR_ANY_ARMY, _FOR_A_CATALOGUE * len(self.own))):
                yield
        except TooMuchWork as error:
            raise error.in_file(self.name) from None


def open_contents(files: Sequence[tuple[str, bytes]], *systems: GameSystem, in_order: bool) -> ArmyFiles:
    """From files' names and contents. The army is the first; or, in any order, the first that is a faction's own."""
    opened = list(zip((name for name, _ in files), _Opener(files[0][0], systems).open(files), strict=True))
    (name, own), *others = opened if in_order else sorted(opened, key=lambda file: all(each.shared for each in file[1]))
    return ArmyFiles(name, own, [each for _, documents in others for each in documents])


def open_path(path: str | Path, name: str, *systems: GameSystem) -> ArmyFiles:
    """A catalogue finds its libraries and its game system in its own folder."""
    opener = _Opener(name, systems)
    if _is_folder(Path(path)):
        if not (files := _catalogues_in(Path(path))):
            raise ArbitroError(name, Text("armies.no_catalogues"))
        return ArmyFiles(name, list(chain(*opener.open(_contents(files)))))
    [own] = opener.open([(name, read_bytes(path if path == "-" else Path(path), LARGEST_DOCUMENT))])
    return ArmyFiles(name, own, _linked(own, Path(path).parent, opener))


class _Opener:
    """The limits hold for all the files of an army together, and are checked before any XML is parsed."""

    def __init__(self, name: str, systems: Sequence[GameSystem]) -> None:
        self.name, self.systems, self._bytes, self._tags, self._models = name, systems, 0, 0, 0

    def open(self, files: Iterable[tuple[str, bytes]]) -> list[list[Document]]:
        """For each file's name and content: its document, or each of those in a zip."""
        unpacked = [[self._counted(*each) for each in _unpack(data, file)] for file, data in files]
        return [[self._parse(name, content) for name, content in each] for each in unpacked]

    def _parse(self, name: str, content: bytes) -> Document:
        document = parse(content, name, self.systems)
        # The first file settles the game.
        self.systems = [document.system]
        return document

    def _counted(self, name: str, content: bytes) -> tuple[str, bytes]:
        self._bytes += len(content)
        self._tags += _tags(content)
        self._models += max(content.count(f'name="{each.model_mark}"'.encode()) for each in self.systems)
        if self._bytes > LARGEST_IN_ALL:
            raise ArbitroError(self.name, Text("armies.folder_too_large", megabytes=LARGEST_IN_ALL // MEGABYTE))
        if self._tags > MOST_TAGS_IN_ALL:
            raise ArbitroError(self.name, Text("armies.too_many_tags", most=MOST_TAGS_IN_ALL))
        if self._models > MOST_IN_ARMY:
            raise ArbitroError(self.name, Text("armies.too_many_models", most=MOST_IN_ARMY))
        if content.startswith(b"PK"):
            raise ArbitroError(name, Text("armies.zip_in_zip"))
        return name, content


def _unpack(data: bytes, file: str) -> list[tuple[str, bytes]]:
    if len(data) > LARGEST_DOCUMENT:
        raise ArbitroError(file, Text("rulings.file_too_large", megabytes=LARGEST_DOCUMENT // MEGABYTE))
    contents = _unzip(data, file) if data.startswith(b"PK") else [(file, data)]
    if not contents:
        raise ArbitroError(file, Text("armies.not_an_army"))
    tags = sum(_tags(content) for _, content in contents)
    if tags > MOST_TAGS or any(content.count(b"=") > 2 * MOST_TAGS for _, content in contents):
        raise ArbitroError(file, Text("armies.too_many_tags", most=MOST_TAGS))
    return contents


def _tags(content: bytes) -> int:
    """In XML or in JSON."""
    return content.count(b"<") + content.count(b"{") + content.count(b"[")


def _unzip(data: bytes, file: str) -> list[tuple[str, bytes]]:
    """A zip may hold zipped army files, such as a .rosz, but those hold no more zips."""
    contents: list[tuple[str, bytes]] = []
    for name, content in _members(data, file, LARGEST_DOCUMENT):
        room = LARGEST_DOCUMENT - sum(len(each) for _, each in contents)
        contents += _members(content, name, room) if content.startswith(b"PK") else [(name, content)]
        if len(contents) > MOST_FILES:
            raise ArbitroError(file, Text("armies.too_many_files", most=MOST_FILES))
    return contents


def _members(data: bytes, file: str, room: int) -> list[tuple[str, bytes]]:
    import zipfile
    import zlib

    # Counted before the index is read, which would take long for very many members.
    if data.count(b"PK\x01\x02") > MOST_FILES:
        raise ArbitroError(file, Text("armies.too_many_files", most=MOST_FILES))
    contents = []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not re.search(r"__MACOSX|(^|/)\.[_D]|/$", each.filename)]
            armies = [each for each in members if each.filename.lower().endswith(_ENDINGS)]
            members = armies or [each for each in members if each.filename.lower().endswith(".json")] or members[:1]
            for member in members:
                # Only these two methods can be unpacked a bounded amount at a time.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(member) as packed:
                    content = packed.read(room + 1)
                room -= len(content)
                if room < 0:
                    raise ArbitroError(file, Text("armies.bomb", megabytes=LARGEST_DOCUMENT // MEGABYTE))
                contents.append((file if len(members) == 1 else tidy_name(member.filename), content))
    except ArbitroError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise ArbitroError(file, Text("armies.bad_zip")) from None
    return contents


def _zipped(documents: Sequence[Document]) -> bytes:
    import zipfile

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for at, document in enumerate(documents):
            member = zipfile.ZipInfo(f"{at + 1}. {Path(document.file).stem}.cat")
            archive.writestr(member, tostring(document.root, "utf-8"), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _is_folder(place: Path) -> bool:
    # Whatever is wrong with the path is put into words when it is read as a file.
    with suppress(OSError, ValueError, RuntimeError):
        return place.expanduser().is_dir()
    return False


def _contents(files: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    return ((tidy_name(file.name), read_bytes(file, LARGEST_DOCUMENT)) for file in files)


def _catalogues_in(folder: Path) -> list[Path]:
    try:
        files = sorted(each for each in folder.expanduser().iterdir() if each.suffix.lower() in _CATALOGUE_ENDINGS)
        files = [each for each in files if not each.name.startswith(".") and each.is_file()]
    except OSError as failure:
        raise ArbitroError(printable(str(folder)), file_trouble(failure)) from None
    if len(files) > MOST_FILES:
        raise ArbitroError(printable(str(folder)), Text("armies.too_many_files", most=MOST_FILES))
    return files


def _linked(documents: Sequence[Document], folder: Path, opener: _Opener) -> list[Document]:
    """Opens only the neighbours that the catalogues need, so that an unrelated file can do no harm."""
    found = [each for each in documents if each.root.tag == "catalogue"]
    neighbours = {_id_of(file): file for file in _catalogues_in(folder)} if found else {}
    for document in found:
        for id in (document.system_id, *(link.get("targetId", "?") for link in document.root.iter("catalogueLink"))):
            if id in neighbours and all(each.root.get("id") != id for each in (*documents, *found)):
                found += opener.open(_contents([neighbours.pop(id)]))[0]
    return [each for each in found if each not in documents]


def _id_of(file: Path) -> str:
    with suppress(ArbitroError):
        return id_of(_unpack(read_bytes(file, LARGEST_DOCUMENT), "")[0][1])
    return ""
