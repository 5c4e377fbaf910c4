"""Named sheets in an SQLite file of their own. Every version stays, so that any change can be undone."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from arbitro.core import Text
from arbitro.inputs import fold, printable
from arbitro.saves import database
from arbitro.saves.errors import StorageError
from arbitro.saves.journal import pack, unpack

FORMAT = 1
Sheet = dict[str, Any]

_APPLICATION = int.from_bytes(b"ArbL")
# A sheet that is null was removed by that change.
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE versions (key TEXT NOT NULL, change INTEGER NOT NULL, sheet BLOB, PRIMARY KEY (key, change))",
)


class Shelf:
    """The file, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def sheets(self) -> dict[str, Sheet]:
        latest = self._connection.execute("SELECT sheet, max(change) FROM versions GROUP BY key ORDER BY key")
        return {sheet["name"]: sheet for sheet in (unpack(packed) for packed, _ in latest if packed is not None)}

    def changes(self) -> int:
        return int(self._connection.execute("SELECT coalesce(max(change), 0) FROM versions").fetchone()[0])

    def put(self, sheets: Mapping[str, Sheet | None]) -> None:
        """One change, in which None removes a sheet. What is the same as before is no change."""
        change, before = self.changes() + 1, self.sheets()
        rows = [(fold(name), change, each and pack(each)) for name, each in sheets.items() if each != before.get(name)]
        self._connection.executemany("INSERT INTO versions VALUES (?, ?, ?)", rows)

    def undo(self) -> None:
        self._connection.execute("DELETE FROM versions WHERE change = ?", (self.changes(),))


@contextmanager
def opened(path: Path, *, writing: bool = False) -> Iterator[Shelf]:
    """What is written within it is on the disk when it ends, or not written at all. Reading makes no file."""
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        stored = writing or (path.exists() and path.stat().st_size > 0)
        connection = database.connect(path, "rwc") if stored else sqlite3.connect(":memory:", isolation_level=None)
        with closing(connection):
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _require_ours(connection, path)
            yield Shelf(connection)
            if writing:
                database.COMMITTING.set()
                connection.execute("COMMIT")
    except (OSError, sqlite3.Error, zlib.error) as failure:
        error = database.trouble(path, failure)
        raise _damaged(path) if error.text.id == "saves.damaged" else error from None


def _require_ours(connection: sqlite3.Connection, path: Path) -> None:
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        for statement in _SCHEMA:
            connection.execute(statement)
    if connection.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
        raise _damaged(path)
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise StorageError(printable(str(path)), Text("library.newer", found=version, known=FORMAT))


def _damaged(path: Path) -> StorageError:
    return StorageError(printable(str(path)), Text("library.damaged"))
