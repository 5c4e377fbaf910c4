"""A saved game is a list of entries that only grows. The last one says where the game stands.

Undo and redo are entries too: they point at a stored state, and nothing is ever played again.
"""

import json
import zlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from arbitro.core import ArbitroError, Text

# `wait` is an action that still needs dice or a decision.
Kind = Literal["start", "action", "wait", "cancel", "undo", "redo", "rename"]


class Place(NamedTuple):
    """Where a game stands. All but `actions` are revisions of entries."""

    head: int = 0  # Holds the state in force.
    actions: int = 0
    waiting: int | None = None
    redo: int | None = None  # The undo that a redo would reverse.
    subject: int | None = None  # What has just been undone, redone or cancelled.


class Entry(NamedTuple):
    revision: int
    kind: Kind
    at: str
    key: str | None
    place: Place
    packed_details: bytes
    packed_state: bytes

    @property
    def details(self) -> dict[str, Any]:
        """Any of: the `action` and its `answer`, a `name`, a digest of what was `sent`, and entries `lost`."""
        details: dict[str, Any] = unpack(self.packed_details)
        return details


Look = Callable[[int], Entry]


def pack(data: Any) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":"), allow_nan=False).encode())


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def place_after(kind: Kind, last: Entry, look: Look) -> Place:
    """Where one more entry of this kind leaves the game."""
    place, revision = last.place._replace(subject=None), last.revision + 1
    if kind == "action":
        return Place(revision, place.actions + 1)
    if kind == "wait":
        return Place(place.head, place.actions, revision)
    if kind == "undo":
        return _undone(place, revision, look)
    if kind == "redo":
        return _redone(place, look)
    return _cancelled(place, look) if kind == "cancel" else place


def _undone(place: Place, revision: int, look: Look) -> Place:
    # A waiting action goes back by one handful of dice, and a finished one goes back whole.
    subject = place.waiting or place.head
    if not subject:
        raise ArbitroError("undo", Text("saves.nothing_to_undo"))
    before = look(subject - 1).place
    return Place(before.head, before.actions, before.waiting if place.waiting else None, revision, subject)


def _redone(place: Place, look: Look) -> Place:
    subject = look(place.redo).place.subject if place.redo else None
    if not (place.redo and subject):
        raise ArbitroError("redo", Text("saves.nothing_to_redo"))
    return look(subject).place._replace(redo=look(place.redo - 1).place.redo, subject=subject)


def _cancelled(place: Place, look: Look) -> Place:
    if not place.waiting:
        raise ArbitroError("cancel", Text("saves.nothing_waiting"))
    # Back to before the action was begun, so that what could be redone then still can be.
    before = place
    while before.waiting:
        before = look(before.waiting - 1).place
    return before._replace(subject=place.waiting)


def in_force(entries: Sequence[Entry | None]) -> list[Entry]:
    """The start and the actions that led to where the game stands, but for those that are damaged (None)."""
    heads: list[Place] = []
    for entry in filter(None, entries):
        while heads and heads[-1].actions >= entry.place.actions:
            heads.pop()
        heads.append(entry.place)
    return [head for place in heads if (head := entries[place.head])]


def salvaged(name: str, entries: Sequence[Entry | None]) -> list[Entry]:
    """A journal with no gaps. Undos might point into a gap, so a damaged one keeps only the actions in force."""
    sound = list(filter(None, entries))
    if len(sound) == len(entries):
        return sound
    first, *actions = in_force(entries)
    details = pack({"name": name, "lost": len(entries) - len(sound)})
    start = Entry(0, "start", first.at, None, Place(), details, first.packed_state)
    last = entries[-1]
    waiting = last and last.place.waiting and entries[last.place.head] and entries[last.place.waiting]
    return [start, *actions, *([waiting] if waiting else [])]
