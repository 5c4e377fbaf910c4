"""One game's SQLite file. Each use opens its own connection, so threads and processes need share nothing."""

import contextlib
import errno
import os
import re
import secrets
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from arbitro.core import ArbitroError, Text
from arbitro.engine import registry
from arbitro.inputs import fold, printable
from arbitro.inputs.files import file_trouble
from arbitro.saves.errors import NoSuchGame, StorageError
from arbitro.saves.journal import Entry, Place, in_force

FORMAT = 1
ENDING = ".sqlite"
SIGNATURE = b"SQLite format 3\0"
SECONDS_OF_PATIENCE = 30
# Set just before a change becomes final. Until then, the work that leads to it can be broken off and done again.
COMMITTING = threading.Event()

_ID = re.compile(r"\w[\w ()-]{0,99}", re.ASCII)
_CAUSES = {
    sqlite3.SQLITE_FULL: "saves.disk_full",
    sqlite3.SQLITE_IOERR: "saves.disk_failed",
    sqlite3.SQLITE_BUSY: "saves.busy",
    sqlite3.SQLITE_READONLY: "saves.read_only",
    sqlite3.SQLITE_CANTOPEN: "saves.read_only",
    sqlite3.SQLITE_PERM: "saves.read_only",
}
_APPLICATION = int.from_bytes(b"Arbi")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (kind TEXT NOT NULL, name TEXT NOT NULL);
CREATE TABLE entries (
    revision INTEGER PRIMARY KEY, kind TEXT NOT NULL, at TEXT NOT NULL, key TEXT,
    head INTEGER NOT NULL, actions INTEGER NOT NULL, waiting INTEGER, redo INTEGER, subject INTEGER,
    checksum INTEGER NOT NULL, details BLOB NOT NULL, state BLOB NOT NULL
);
CREATE UNIQUE INDEX entries_by_key ON entries (key) WHERE key IS NOT NULL;
CREATE INDEX entries_by_subject ON entries (subject) WHERE subject IS NOT NULL;
"""


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def id_of(path: Path) -> str:
    """The file's name or, if that is not safe in every path and link, its plain words and a number of its own."""
    if path.suffix == ENDING and is_id(path.stem):
        return path.stem
    words = re.findall(r"[a-z0-9]+", fold(path.stem)[:80])
    return "-".join([*words, f"{zlib.crc32(os.fsencode(path.name)):08x}"])


class Database:
    """A game's file, within one transaction."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path
        # A spoilt letter is then caught by its own entry's checksum, and does not end a search.
        connection.text_factory = lambda text: text.decode(errors="replace")
        [(application,)] = connection.execute("PRAGMA application_id")
        [(version,)] = connection.execute("PRAGMA user_version")
        if application != _APPLICATION or version < 1:
            raise damaged(path)
        if version > FORMAT:
            raise StorageError(printable(str(path)), Text("saves.newer", found=version, known=FORMAT))
        rows = connection.execute("SELECT kind, name FROM game").fetchall()
        if len(rows) != 1 or rows[0][0] not in registry.NAMES or not isinstance(rows[0][1], str):
            raise damaged(path)
        self.game: str = rows[0][0]
        self.name: str = rows[0][1]

    def last(self) -> Entry:
        return self._one("ORDER BY revision DESC LIMIT 1")

    def look(self, revision: int) -> Entry:
        entry = self._one("WHERE revision = ?", revision)
        if entry.revision != revision:
            raise damaged(self._path)
        return entry

    def keyed(self, key: str) -> Entry | None:
        return next(iter(self._select("WHERE key = ?", key)), None)

    def is_whole(self) -> bool:
        """Reads every entry, and has SQLite check all else."""
        with _despite_damage():
            rows = self._connection.execute("SELECT * FROM entries ORDER BY revision")
            in_order = all(self._entry(row).revision == at for at, row in enumerate(rows))
            return in_order and self._connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        return False

    def length(self) -> int:
        with _despite_damage():
            return self.last().revision + 1
        return max(self._remains) + 2

    def sound(self, revision: int) -> Entry | None:
        """An entry, unless it is damaged."""
        with _despite_damage():
            return self.look(revision)
        return self._remains.get(revision)

    def all(self) -> list[Entry | None]:
        """Each entry in its place, with None for a damaged one."""
        length = max(self.length(), max(self._remains) + 1)
        entries = [self._remains.get(revision) or self.sound(revision) for revision in range(length)]
        if not in_force(entries):
            raise damaged(self._path)
        return entries

    def is_undone(self, revision: int) -> bool:
        try:
            latest = self._select("WHERE subject = ? ORDER BY revision DESC LIMIT 1", revision)
        except (StorageError, sqlite3.Error):
            latest = [entry for entry in self._remains.values() if entry.place.subject == revision][-1:]
        return any(entry.kind == "undo" for entry in latest)

    @cached_property
    def _remains(self) -> dict[int, Entry]:
        """The sound entries. A search stops at a broken page of the file, so what lies beyond is read backwards."""
        found = {}
        for order in ("ASC", "DESC"):
            with _despite_damage():
                for row in self._connection.execute(f"SELECT * FROM entries ORDER BY revision {order}"):
                    with contextlib.suppress(StorageError):
                        entry = self._entry(row)
                        found[entry.revision] = entry
                break
        if not found:
            raise damaged(self._path)
        return dict(sorted(found.items()))

    def append(self, entry: Entry) -> None:
        row = (*entry[:4], *entry.place, _checksum(entry), entry.packed_details, entry.packed_state)
        self._connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def rename(self, name: str) -> None:
        self._connection.execute("UPDATE game SET name = ?", (name,))
        self.name = name

    def _one(self, clause: str, *values: object) -> Entry:
        found = self._select(clause, *values)
        if not found:
            raise damaged(self._path)
        return found[0]

    def _select(self, clause: str, *values: object) -> list[Entry]:
        return [self._entry(row) for row in self._connection.execute(f"SELECT * FROM entries {clause}", values)]

    def _entry(self, row: Sequence[Any]) -> Entry:
        # SQLite checks its own structure, but would hand back a changed byte within a row.
        with contextlib.suppress(TypeError, ValueError):
            revision, kind, at, key, *place, checksum, details, state = row
            entry = Entry(revision, kind, at, key, Place(*place), details, state)
            if checksum == _checksum(entry):
                return entry
        raise damaged(self._path)


def _checksum(entry: Entry) -> int:
    fields = "|".join(map(str, (*entry[:4], *entry.place))).encode()
    return zlib.crc32(entry.packed_state, zlib.crc32(entry.packed_details, zlib.crc32(fields)))


@contextlib.contextmanager
def transaction(path: Path, *, writing: bool = False) -> Iterator[Database]:
    """What is written within it is on the disk when it ends, or not written at all."""
    try:
        with contextlib.closing(connect(path, "rw")) as connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield Database(connection, path)
            if writing:
                COMMITTING.set()
                connection.execute("COMMIT")
    except (sqlite3.Error, UnicodeDecodeError) as failure:
        if path.parent.is_dir() and os.access(path.parent, os.X_OK) and not path.exists():
            raise NoSuchGame("id", Text("saves.gone", id=id_of(path))) from None
        raise trouble(path, failure) from None


@contextlib.contextmanager
def in_memory(content: bytes, name: str) -> Iterator[Database]:
    """A game's file that has been sent to us."""
    try:
        with contextlib.closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(content)
            connection.execute("PRAGMA cell_size_check = ON")
            yield Database(connection, Path(name))
    except (sqlite3.Error, UnicodeDecodeError):
        raise damaged(Path(name)) from None


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # Not `as_uri`, which makes a host of a Windows network folder's server. SQLite refuses every host.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    connection = sqlite3.connect(uri, timeout=SECONDS_OF_PATIENCE, uri=True, isolation_level=None)
    try:
        # A rollback journal leaves one plain file at rest, which can be copied, and read from a read-only folder.
        # EXTRA also syncs the journal's removal, which is the commit.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA cell_size_check = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def create(path: Path, game: str, name: str, entries: Iterable[Entry]) -> None:
    """Writes a whole game. It appears under its name only once it is complete."""
    scratch = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with contextlib.closing(connect(scratch, "rwc")) as connection:
                connection.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {_SCHEMA}")
                connection.execute("INSERT INTO game VALUES (?, ?)", (game, name))
                database = Database(connection, path)
                for entry in entries:
                    database.append(entry)
                connection.execute("COMMIT")
            COMMITTING.set()
            scratch.rename(path)
        finally:
            with contextlib.suppress(OSError):
                scratch.unlink()
    except (OSError, sqlite3.Error) as failure:
        raise trouble(path.parent, failure) from None
    _sync_folder(path.parent)
    _sync_folder(path.parent.parent)


def move(path: Path, folder: Path) -> Path:
    """Moves a game's file to another folder, even a damaged one. If its name is taken there, it gets a number."""
    # Opening it first rolls back any half-written action, whose journal would stay behind.
    with contextlib.suppress(StorageError), transaction(path):
        pass
    try:
        folder.mkdir(exist_ok=True)
        moved, copy = folder / path.name, 1
        while moved.exists():
            copy += 1
            moved = folder / f"{path.stem}-{copy}{path.suffix}"
        COMMITTING.set()
        return path.rename(moved)
    except OSError as failure:
        raise trouble(path, failure) from None


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and has no need to.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def damaged(path: Path) -> StorageError:
    return StorageError(printable(str(path)), Text("saves.damaged"))


def trouble(path: Path, failure: Exception) -> ArbitroError:
    if isinstance(failure, OSError):
        forbidden = failure.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
        return StorageError(printable(str(path)), Text("saves.read_only") if forbidden else file_trouble(failure))
    cause = _cause(failure)
    return StorageError(printable(str(path)), Text(cause)) if cause else damaged(path)


def _cause(failure: Exception) -> str | None:
    """What went wrong, unless the file is damaged."""
    return _CAUSES.get(getattr(failure, "sqlite_errorcode", 0) & 0xFF)


@contextlib.contextmanager
def _despite_damage() -> Iterator[None]:
    try:
        yield
    except (StorageError, sqlite3.Error) as failure:
        if _cause(failure):
            raise
