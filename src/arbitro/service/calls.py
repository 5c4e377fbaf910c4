"""A call to the service, and its reply."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from arbitro.core import ArbitroError, Lang, Text
from arbitro.inputs.documents import parse_json
from arbitro.referee import read_language
from arbitro.saves import Forbidden, NoSuchGame, Saves, Stale, StorageError
from arbitro.saves.seats.links import Link
from arbitro.service.wording import for_players

Data = dict[str, Any]

JSON = "application/json"

_STATUSES = {Forbidden: 403, NoSuchGame: 404, Stale: 409, StorageError: 507}


class Call(NamedTuple):
    """`path` and `query` come unquoted. `spoken` is the caller's language, and `home` holds the saved games."""

    method: str
    path: str
    query: Mapping[str, str] = {}
    body: bytes = b""
    spoken: Lang = "en"
    home: Path | None = None
    # The seat's link that the caller came in by, and where other phones reach this server, if they can.
    link: Link | None = None
    address: str | None = None

    @property
    def is_seated(self) -> bool:
        """With `?seat=`, the GM's own device is answered as that seat's would be."""
        return self.link is not None or "seat" in self.query

    @property
    def lang(self) -> Lang:
        """`?lang=`, or else the caller's."""
        return read_language(self.query.get("lang") or self.spoken)

    @property
    def error_lang(self) -> Lang:
        """The same for wording an error, which may be that `?lang=` is wrong."""
        try:
            return self.lang
        except ArbitroError:
            return self.spoken

    @property
    def saves(self) -> Saves:
        return Saves(self.home)

    def json(self) -> Data:
        return parse_json(self.body, "body")


class Reply(NamedTuple):
    status: int
    content_type: str
    body: bytes


class Refusal(ArbitroError):
    """An error with a status of its own."""

    def __init__(self, status: int, field: str, text: Text) -> None:
        super().__init__(field, text)
        self.status = status


def json_reply(data: Any, status: int = 200) -> Reply:
    # A lone surrogate from a user's JSON cannot be UTF-8, so it goes back as it came: escaped.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Reply(status, JSON, text.encode(errors="backslashreplace"))


def error_reply(error: ArbitroError, call: Call) -> Reply:
    status = error.status if isinstance(error, Refusal) else _STATUSES.get(type(error), 422)
    worded = ArbitroError(error.field, for_players(error)) if call.query.get("errors") == "players" else error
    return json_reply(worded.to_data(error.lang or call.error_lang), status)
