"""Finds an army's BattleScribe files: a roster, a catalogue with those that it links to, or a folder of catalogues."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.armies.building import build_army
from arbitro.games.killteam.armies.documents import (
    EDITION,
    LARGEST_DOCUMENT,
    MOST_ZIPPED,
    Document,
    Shelf,
    tidy_name,
    unpack,
)
from arbitro.inputs.files import decode, example, file_trouble, read_bytes
from arbitro.inputs.names import printable

EXAMPLES = {"example": "red.ros", "example-red": "red.ros", "example-blue": "blue.ros"}
EXAMPLES |= {"ejemplo": "red.ros", "ejemplo-rojo": "red.ros", "ejemplo-azul": "blue.ros"}
_CATALOGUE_ENDINGS = (".cat", ".catz", ".gst", ".gstz")


def load_army(path: str | Path) -> Army:
    """A catalogue finds its libraries and its game system in its own folder."""
    return build_army(*load_documents(path))


def parse_army(data: bytes, name: str, beside: Mapping[str, bytes] | None = None) -> Army:
    """From a file's content. A catalogue's libraries and game system come in the same zip, or by name in `beside`."""
    name = tidy_name(name) or "?"
    own, *others = Shelf(name).open([(name, data), *((tidy_name(file), each) for file, each in (beside or {}).items())])
    return build_army(name, own, list(chain(*others)))


def army_among(files: Sequence[tuple[str, bytes]]) -> Army:
    """From files' names and contents, in any order. The army is the first that is no library or game system."""
    opened = zip((name for name, _ in files), Shelf(files[0][0]).open(files), strict=True)
    (name, own), *others = sorted(opened, key=lambda file: all(each.shared for each in file[1]))
    return build_army(name, own, [each for _, documents in others for each in documents])


def load_documents(path: str | Path) -> tuple[str, list[Document], list[Document]]:
    """The name of what was asked for, its documents, and those that they link to."""
    place = example("killteam", EXAMPLES[str(path)]) if str(path) in EXAMPLES else Path(path)
    shelf = Shelf(printable(str(path)))
    if _is_folder(place):
        files = _catalogue_files(place.expanduser())
        if not files:
            raise ArbitroError(shelf.name, Text("killteam-armies.no_catalogues"))
        return shelf.name, list(chain(*shelf.open(_contents(files)))), []
    [documents] = shelf.open([(shelf.name, read_bytes("-" if path == "-" else place, LARGEST_DOCUMENT))])
    return shelf.name, documents, _linked(documents, place, shelf)


def _is_folder(place: Path) -> bool:
    # Whatever is wrong with the path is put into words when it is read as a file.
    with suppress(OSError, ValueError, RuntimeError):
        return place.expanduser().is_dir()
    return False


def _contents(files: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    return ((tidy_name(file.name), read_bytes(file, LARGEST_DOCUMENT)) for file in files)


def _catalogue_files(folder: Path) -> list[Path]:
    try:
        files = sorted(each for each in folder.iterdir() if each.suffix.lower() in _CATALOGUE_ENDINGS)
        files = [each for each in files if not each.name.startswith(".") and each.is_file()]
    except OSError as failure:
        raise ArbitroError(printable(str(folder)), file_trouble(failure)) from None
    if len(files) > MOST_ZIPPED:
        raise ArbitroError(printable(str(folder)), Text("killteam-armies.too_many_files", most=MOST_ZIPPED))
    return files


def _linked(documents: Sequence[Document], place: Path, shelf: Shelf) -> list[Document]:
    """Opens only the neighbours that the catalogues need, so that an unrelated file can do no harm."""
    found = list(documents)
    neighbours: dict[str, Path] | None = None
    for document in found:
        if document.root.tag != "catalogue":
            continue
        if neighbours is None:
            neighbours = {_id_of(file): file for file in _catalogue_files(place.expanduser().parent)}
        for id in (EDITION, *(link.get("targetId", "?") for link in document.root.iter("catalogueLink"))):
            if id in neighbours and all(each.root.get("id") != id for each in found):
                found += shelf.open(_contents([neighbours.pop(id)]))[0]
    return found[len(documents) :]


def _id_of(file: Path) -> str:
    with suppress(ArbitroError):
        start = unpack(read_bytes(file, LARGEST_DOCUMENT), "")[0][1][:8000]
        # A cut may fall inside a character, and an id is plain ASCII.
        text = decode(bytes(byte for byte in start if 0 < byte < 128), "")
        if match := re.search(r"""<(?:catalogue|gameSystem)\b[^<]*?\sid\s*=\s*["']([^"']+)""", text):
            return match[1]
    return ""
