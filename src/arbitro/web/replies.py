"""What the server sends back, in a form that can cross from a worker process."""

import json
from typing import Any, NamedTuple

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text
from arbitro.saves import NoSuchGame, Stale, StorageError


class Reply(NamedTuple):
    body: bytes
    status: int = 200
    kind: str = "application/json"


class Refusal(Exception):
    """A request that the server will not serve, whatever it asks."""

    def __init__(self, status: int, field: str, text: Text) -> None:
        super().__init__(status, field, text)
        self.status, self.error = status, ArbitroError(field, text)


def json_reply(data: Any, status: int = 200) -> Reply:
    # A lone surrogate from a user's JSON cannot be UTF-8, so it goes back as it came: escaped.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Reply(text.encode(errors="backslashreplace"), status)


def error_reply(error: ArbitroError | Refusal, lang: Lang) -> Reply:
    if isinstance(error, Refusal):
        return json_reply(error.error.to_data(lang), error.status)
    statuses = {NoSuchGame: 404, Stale: 409, StorageError: 507}
    status = next((status for kind, status in statuses.items() if isinstance(error, kind)), 422)
    return json_reply(error.to_data(error.lang or lang), status)
