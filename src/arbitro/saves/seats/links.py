"""The links that let a phone into one seat of one game. Each is a file, named by its key, in the folder `seats`."""

import contextlib
import json
import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from arbitro.core import Text
from arbitro.engine.seats import Seat
from arbitro.inputs import printable
from arbitro.inputs.files import file_trouble
from arbitro.saves.errors import NoSuchGame, StorageError

_KEY = re.compile(r"[0-9a-f]{32}")


class Link(NamedTuple):
    key: str
    id: str
    game: str
    seat: Seat


class Links:
    def __init__(self, home: Path) -> None:
        self._folder = home / "seats"

    def find(self, key: str) -> Link | None:
        """A link that cannot be read lets nobody in."""
        if _KEY.fullmatch(key):
            with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
                kept = json.loads((self._folder / key).read_bytes())
                return Link(key, kept["id"], kept["game"], Seat(kept["seat"], tuple(kept["only"])))
        return None

    def of(self, id: str) -> list[Link]:
        links = filter(None, (self.find(path.name) for path in self._folder.glob("*")))
        return sorted((link for link in links if link.id == id), key=lambda link: (link.seat, link.key))

    def add(self, id: str, game: str, seat: Seat) -> Link:
        link = Link(secrets.token_hex(16), id, game, seat)
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with (self._folder / link.key).open("x", encoding="ascii") as file:
                json.dump({"id": id, "game": game, "seat": seat.name, "only": seat.only}, file)
                file.flush()
                os.fsync(file.fileno())
        except OSError as failure:
            raise StorageError(printable(str(self._folder)), file_trouble(failure)) from None
        return link

    def revoke(self, id: str, key: str) -> None:
        link = self.find(key)
        if link is None or link.id != id:
            raise NoSuchGame("key", Text("seats.no_such_link"))
        try:
            (self._folder / key).unlink(missing_ok=True)
        except OSError as failure:
            raise StorageError(printable(str(self._folder)), file_trouble(failure)) from None
