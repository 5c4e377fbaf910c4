"""Reads users' files, however they were saved, and writes ours without losing theirs."""

import errno
import math
import os
import sys
from pathlib import Path

from arbitro.core import ArbitroError, Text
from arbitro.core.catalogues import PACKAGE
from arbitro.inputs.names import printable

MEGABYTE = 1024 * 1024
LARGEST_FILE = 16 * MEGABYTE

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def is_example(source: object) -> bool:
    """Whether a player asked for the bundled example in place of a file."""
    return source in ("example", "ejemplo")


def example(game: str, *parts: str) -> Path:
    """A bundled example: in the game's own folder, or with the others, which a checkout keeps at its root."""
    folders = PACKAGE / "games" / game / "examples", PACKAGE / "examples" / game
    return next(filter(Path.is_dir, folders), PACKAGE.parent.parent / "examples" / game).joinpath(*parts)


def or_example(source: str, game: str, file: str) -> str | Path:
    return example(game, file) if is_example(source) else source


def read_bytes(path: str | Path, limit: int = LARGEST_FILE) -> bytes:
    """A file's content, or standard input's for `-`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as failure:
        raise ArbitroError(printable(str(path)), file_trouble(failure)) from None
    if len(data) > limit:
        raise ArbitroError(printable(str(path)), Text("rulings.file_too_large", megabytes=limit / MEGABYTE))
    return data


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path), printable(str(path)))


def decode(data: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a BOM, and with `\\n` ending its lines."""
    from charset_normalizer import from_bytes

    # Our files are mostly punctuation, which the usual threshold would refuse as noise.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not (texts := [each for each in matches if "\x00" not in str(each)]):
        raise ArbitroError(name, Text("rulings.file_not_text"))
    # Left to itself, it takes a short UTF-8 file with `−1` in it for Windows-1252.
    text = str(min(texts, key=lambda each: (each.encoding != "utf_8", each.encoding != "cp1252")))
    # Joined files keep a BOM at each seam, and DOS editors end with Ctrl-Z.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def write_text(path: str | Path, text: str, encoding: str = "utf-8") -> None:
    """Writes the whole file or leaves it as it was."""
    target = Path(path).expanduser()
    scratch = target.parent / f".arbitro-{os.getpid()}.tmp"
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device cannot be replaced.
            target.write_text(text, encoding=encoding)
            return
        try:
            scratch.write_text(text, encoding=encoding, newline="")
            scratch.replace(target.resolve())
        finally:
            scratch.unlink(missing_ok=True)
    except (OSError, ValueError) as failure:
        raise ArbitroError(printable(str(path)), file_trouble(failure)) from None


def file_trouble(failure: Exception) -> Text:
    """What the system said about a file, in the player's language."""
    number = getattr(failure, "errno", None) or 0
    known = {
        errno.ENOENT: "rulings.file_missing",
        errno.ENOTDIR: "rulings.file_missing",
        errno.EISDIR: "rulings.file_is_folder",
        errno.EACCES: "rulings.file_forbidden",
        errno.EPERM: "rulings.file_forbidden",
        errno.EROFS: "rulings.file_forbidden",
        errno.ENOSPC: "rulings.disk_full",
    }
    return Text(known.get(number, "rulings.file_failed"), code=errno.errorcode.get(number, "EINVAL"))
