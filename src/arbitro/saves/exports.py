"""A whole game as one JSON document. Importing it checks every part, and plays nothing again."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Annotated, Any, get_args

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.core.language import LANGUAGES
from arbitro.engine import registry
from arbitro.inputs import Form, Name, read, whole, word
from arbitro.inputs.files import MEGABYTE
from arbitro.saves.changes import change, changes, value_at
from arbitro.saves.journal import Entry, Kind, Place, pack, place_after, salvaged, unpack
from arbitro.saves.states import load_answer, load_state, read_state

FORMAT = "arbitro-game"
VERSION = 1
LARGEST_EXPORT = 256 * MEGABYTE
MOST_ENTRIES = 500_000
# A few bytes of changes stand for a whole state, so the states have a limit of their own.
LARGEST_STATES = 1024 * MEGABYTE

GameField = word(*registry.NAMES, kill_team="killteam", dungeon_saga="dungeonsaga", warhammer="whfb")

_TIME = re.compile(r"2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)
_Version = Annotated[int, whole(1, 2**31)]
_Data = dict[str, Any]
_FAULTS = LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, OSError
# What each kind of entry holds, besides its kind, its time, and perhaps a key.
_HOLDS: Mapping[Kind, set[str]] = {
    "start": {"name", "version", "state"},
    "action": {"action", "answer", "version", "changes"},
    "wait": {"action", "answer"},
    "rename": {"name"},
}


class _Step(Form):
    rule: Annotated[str, Field(max_length=40)]
    text: _Data


class _Answer(Form):
    steps: list[_Step]
    result: _Data | None
    needs: _Data | None
    assumed: list[Name]
    extra: _Data

    def suits(self, kind: Kind) -> bool:
        """Only a waiting action needs something, and no field of its own may stand in for a common one."""
        waits = self.needs is not None and {"by", "rule", "text"} <= self.needs.keys()
        common = self.extra.keys() & {"legal", "broken", "result", "odds", "needs"}
        return not common and (waits if kind == "wait" else self.needs is None)


class _Entry(Form):
    kind: Annotated[Kind, word(*get_args(Kind))]
    at: Name
    key: Name | None = None
    sent: Name | None = None
    name: Name | None = None
    lost: Annotated[int, whole(1, 2**31)] | None = None
    action: _Data | None = None
    answer: _Answer | None = None
    version: _Version = 1
    state: _Data | None = None
    changes: tuple[tuple[list[Any], Any], ...] = ()


class _Export(Form):
    format: str
    version: _Version
    game: Annotated[str, GameField]
    name: Name
    entries: Annotated[list[Any], Field(min_length=1, max_length=MOST_ENTRIES)]
    checksum: Name


def export(game: str, name: str, entries: Sequence[Entry | None]) -> _Data:
    written = []
    latest: Any = None
    for entry in salvaged(name, entries):
        fields = {"kind": entry.kind, "at": entry.at, **({"key": entry.key} if entry.key else {}), **entry.details}
        if entry.packed_state:
            stored = unpack(entry.packed_state)
            fields["version"], state = stored["version"], stored["state"]
            fields |= {"state": state} if latest is None else {"changes": list(changes(latest, state))}
            latest = state
        written.append(fields)
    heading = {"format": FORMAT, "version": VERSION, "game": game, "name": name}
    return heading | {"entries": written, "checksum": _checksum(written)}


def read_export(document: object) -> tuple[str, str, list[Entry]]:
    """The kind of game, its name and its entries."""
    if not isinstance(document, Mapping) or document.get("format") != FORMAT:
        raise ArbitroError("format", Text("saves.not_an_export"))
    # A newer export may have fields that we lack, and its version is the fault to report.
    if type(version := document.get("version")) is int and VERSION < version < 2**31:
        raise ArbitroError("version", Text("saves.newer", found=version, known=VERSION))
    export = read(_Export, dict(document))
    with _checking("entries"):
        if _checksum(export.entries) != export.checksum:
            raise ArbitroError("", Text("saves.export_changed"))
    _check_size(export.entries)
    reader = _Reader(export.game)
    for revision, fields in enumerate(export.entries):
        with _checking("entries", revision):
            reader.add(fields)
    with _checking("entries"):
        reader.try_showing()
    return export.game, export.name, reader.entries


def _check_size(entries: Sequence[Any]) -> None:
    """Adds up the states from their changes, so that too much is refused before any is checked."""
    state: Any = None
    size = total = 0
    for revision, fields in enumerate(entries):
        # What is unsound counts for nothing here: the reader stops at it, and names it.
        with suppress(*_FAULTS):
            for path, value in [((), fields["state"])] if fields.get("state") else fields["changes"]:
                size += len(_written(value)) - len(_written(value_at(state, path)))
                state = change(state, path, _copy(value))
            total += size
        if total > LARGEST_STATES:
            too_large = Text("saves.export_too_large", megabytes=LARGEST_STATES // MEGABYTE)
            raise ArbitroError(f"entries.{revision}", too_large)


class _Reader:
    def __init__(self, game: str) -> None:
        self.game = game
        self.entries: list[Entry] = []
        self._keys: set[str] = set()
        self._state: Any = None

    def add(self, fields: Any) -> None:
        entry = read(_Entry, fields)
        self._check(entry, fields)
        place = place_after(entry.kind, self.entries[-1], self.entries.__getitem__) if self.entries else Place()
        details = {field: fields[field] for field in fields if field in ("name", "lost", "action", "answer", "sent")}
        state = self._next_state(entry) if "version" in fields else b""
        self.entries.append(Entry(len(self.entries), entry.kind, entry.at, entry.key, place, pack(details), state))

    def _check(self, entry: _Entry, fields: _Data) -> None:
        expected = {"kind", "at", *_HOLDS.get(entry.kind, ()), *(("key", "sent") if entry.key else ())}
        if entry.kind == "start" and entry.lost:
            expected.add("lost")
        sound = {
            "kind": (entry.kind == "start") != bool(self.entries),
            "at": _TIME.fullmatch(entry.at) and datetime.fromisoformat(entry.at),
            "key": entry.key not in self._keys,
            "action": entry.action is None or isinstance(entry.action.get("do"), str),
            "answer": entry.answer is None or entry.answer.suits(entry.kind),
        }
        faults = [field for field, is_sound in sound.items() if not is_sound]
        faults += sorted(expected ^ fields.keys()) + [field for field, value in fields.items() if value is None]
        if faults:
            raise ArbitroError(faults[0], Text("saves.export_damaged"))
        if entry.key:
            self._keys.add(entry.key)
        for lang in LANGUAGES if entry.answer else ():
            load_answer(fields["answer"]).to_data(lang)

    def _next_state(self, entry: _Entry) -> bytes:
        state = self._state if entry.state is None else entry.state
        for path, value in entry.changes:
            state = change(state, path, _copy(value))
        text = _written({"version": entry.version, "state": state})
        self._state = state if entry.state is None else _copy(state)
        read_state(self.game, json.loads(text)["state"], entry.version)
        return zlib.compress(text.encode())

    def try_showing(self) -> None:
        play = registry.game(self.game).play
        state = load_state(self.game, self.entries[self.entries[-1].place.head].packed_state)
        play.sheets(state)
        play.view(state)


@contextmanager
def _checking(*place: str | int) -> Iterator[None]:
    try:
        yield
    except ArbitroError as error:
        raise ArbitroError(error.within(*place).field, error.text) from None
    except _FAULTS:
        # Stored messages and changes have no form of their own: they are checked by using them.
        raise ArbitroError("", Text("saves.export_damaged")).within(*place) from None


def _written(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def _copy(data: Any) -> Any:
    return json.loads(json.dumps(data))


def _checksum(entries: Sequence[Any]) -> str:
    digest = hashlib.sha256()
    for entry in entries:
        # Every number counts as a float, so that a trip through JavaScript or a formatter changes nothing.
        numbers_alike = json.loads(json.dumps(entry), parse_int=_plain_float, parse_float=_plain_float)
        digest.update(json.dumps(numbers_alike, sort_keys=True).encode())
    return digest.hexdigest()


def _plain_float(digits: str) -> float:
    return float(digits) + 0.0
