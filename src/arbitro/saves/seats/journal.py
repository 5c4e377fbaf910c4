"""A game's journal as one seat knows it: an entry for each change that the seat can notice, numbered anew.

The game's own revisions would count what is hidden, such as the declarations of an unknown crew.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any

from arbitro.engine import registry
from arbitro.engine.seats import Seat, Seating, Sight, Witnessed
from arbitro.saves.database import Database
from arbitro.saves.journal import Entry, Kind, Place, pack
from arbitro.saves.states import load_answer, load_state, store_answer


class SeatJournal:
    """Its entries hold the real state, for the seat's sight to be taken from. One with nothing to tell is a `wait`."""

    def __init__(self, game: str, seat: Seat) -> None:
        seating = registry.game(game).play.seating
        assert seating
        self.seating: Seating[Any] = seating
        self.game, self.seat = game, seat
        self.entries: list[Entry] = []
        self.sight: Sight | None = None
        self.waiting: Witnessed | None = None
        # The last of the game's entries that was read, the place here of each action told, and those undone.
        self.read: Entry | None = None
        self._told: dict[int, int] = {}
        self._undone: set[int] = set()

    def copy(self) -> "SeatJournal":
        copy = SeatJournal(self.game, self.seat)
        copy.entries, copy._told, copy._undone = [*self.entries], {**self._told}, {*self._undone}
        copy.sight, copy.waiting, copy.read = self.sight, self.waiting, self.read
        return copy

    @property
    def last(self) -> Entry:
        return self.entries[-1]

    def length(self) -> int:
        return len(self.entries)

    def sound(self, revision: int) -> Entry:
        return self.entries[revision]

    def is_undone(self, revision: int) -> bool:
        return revision in self._undone

    def witnessed(self, database: Database, entry: Entry) -> Witnessed | None:
        """An action of the game's own journal, whole or waiting."""
        earlier = database.sound(entry.revision - 1)
        if not (earlier and (head := database.sound(earlier.place.head))):
            return None
        before, after = (load_state(self.game, each.packed_state or head.packed_state) for each in (head, entry))
        details = entry.details
        return self.seating.witness(before, after, self.seat, details["action"], load_answer(details["answer"]))

    def add(self, database: Database, entry: Entry) -> None:
        self.read, place = entry, entry.place
        if not (head := database.sound(place.head)):
            return
        sight = self.seating.sight(load_state(self.game, head.packed_state), self.seat)
        waits = database.sound(place.waiting) if place.waiting else None
        waiting = self.witnessed(database, waits) if waits else None
        revision, actions = len(self.entries), self.last.place.actions if self.entries else 0
        kind: Kind = "wait"
        details: dict[str, Any] = {}
        subject = self._told.get(place.subject) if place.subject else None
        if entry.kind in ("start", "rename") or not self.entries:
            kind, details = "rename" if self.entries else "start", {"name": entry.details.get("name", database.name)}
        elif entry.kind == "action" and (seen := self.witnessed(database, entry)):
            kind, details = "action", {"action": seen.action, "answer": store_answer(seen.answer)}
            self._told[entry.revision] = revision
            actions += 1
        elif subject:
            kind = entry.kind
            self._undone ^= {subject}
            actions += -1 if kind == "undo" else 1
        elif (sight, waiting) == (self.sight, self.waiting):
            return
        self.sight, self.waiting = sight, waiting
        here = Place(revision, actions, revision if waiting else None, None, subject)
        self.entries.append(Entry(revision, kind, entry.at, None, here, pack(details), head.packed_state))


# A job may be broken off at any moment, so a journal is kept only between steps, and is never changed once kept.
_STEP = 10


@lru_cache(maxsize=16)
def _kept(path: Path, seat: Seat) -> list[SeatJournal]:
    return []


def seat_journal(path: Path, database: Database, seat: Seat) -> SeatJournal:
    """Each process reads only the entries that are new to it."""
    kept = _kept(path, seat)
    journal = kept[0] if kept else None
    length, read = database.length(), journal.read if journal else None
    # The file may have been put back to a copy.
    if not (journal and read and read.revision < length and database.sound(read.revision) == read):
        journal = SeatJournal(database.game, seat)
    for start in range(journal.read.revision + 1 if journal.read else 0, length, _STEP):
        journal = journal.copy()
        for entry in filter(None, map(database.sound, range(start, min(start + _STEP, length)))):
            journal.add(database, entry)
        kept[:] = [journal]
    return journal
