"""A change as it is sent: the revision that its sender saw, and the key that makes it happen only once."""

import hashlib
import json
from collections.abc import Mapping
from typing import Annotated, Any

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, Name, field_name, read, shown, whole
from arbitro.saves.database import Database
from arbitro.saves.errors import Stale
from arbitro.saves.journal import Entry

LAST_REVISION = 2**53

Data = dict[str, Any]
Revision = Annotated[int, whole(0, LAST_REVISION)]


class Change(Form):
    """`revision` refuses the change if the game has moved on. `key` makes it happen once, however often it is sent."""

    revision: Revision | None = None
    key: Name | None = None


def tidy_fields(data: object) -> Data:
    """Named fields with their names as forms spell them."""
    if not isinstance(data, Mapping):
        raise ArbitroError("", Text("rulings.not_a_form", value=shown(data)))
    fields: Data = {}
    for key, value in data.items():
        if (name := field_name(key)) in fields:
            raise ArbitroError(name, Text("rulings.field_twice"))
        fields[name] = value
    return fields


def open_envelope(action: object, revision: int | None, key: str | None) -> tuple[Data, Change]:
    sent = tidy_fields(action)
    return sent, read(Change, {"revision": sent.pop("revision", revision), "key": sent.pop("key", key)})


def admit(database: Database, guard: Change, sent: Data) -> Entry | None:
    """The entry that an earlier sending made, if there was one. Refuses a change against a stale revision."""
    if guard.key and (earlier := database.keyed(guard.key)):
        if earlier.details.get("sent") != digest(sent):
            raise ArbitroError("key", Text("saves.key_taken", key=shown(guard.key)))
        return earlier
    if guard.revision is not None and guard.revision != (current := database.last().revision):
        raise Stale("revision", Text("saves.stale", seen=guard.revision, current=current))
    return None


def digest(sent: Data) -> str:
    # Whoever asks again to have the dice rolled may well pick another seed.
    sent = {field: value for field, value in sent.items() if field != "seed"}
    try:
        text = json.dumps(sent, sort_keys=True, default=str)
    except (TypeError, ValueError, RecursionError):
        raise ArbitroError("", Text("rulings.invalid", value=shown(sent))) from None
    return hashlib.sha256(text.encode()).hexdigest()[:16]
