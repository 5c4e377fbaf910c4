"""One saved game: look at it, act, undo and redo."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from arbitro.core import Answer, ArbitroError, Lang, Step, Text, in_words, locale_language, spell
from arbitro.core.language import to_stored
from arbitro.engine import Sheet, registry
from arbitro.inputs import Form, Name, read, whole
from arbitro.referee import ask, read_language
from arbitro.saves import exports, log, report
from arbitro.saves.database import Database, id_of, transaction
from arbitro.saves.journal import Entry, Kind, now, pack, place_after
from arbitro.saves.sending import LAST_REVISION, Change, Revision, admit, digest, open_envelope, tidy_fields
from arbitro.saves.states import load_answer, load_state, pack_state, store_answer
from arbitro.saves.waiting import require_the_same, whole_action

if TYPE_CHECKING:
    from arbitro.saves.seats.game import SeatedGame

LONGEST_PAGE = 10_000

Data = dict[str, Any]

# Reading a long game whole is slow, so one that was found whole is trusted for a while.
_SECONDS_OF_TRUST = 60
_trusted_until: dict[Path, float] = {}


class Position(NamedTuple):
    """A game at one revision. `state` is its `Play`'s own; `waiting` is an action and its answer so far."""

    name: str
    revision: int
    actions: int
    state: Any
    waiting: tuple[Data, Answer] | None
    can_undo: bool
    can_redo: bool


class Page(Form):
    after: Revision | None = None
    before: Revision = LAST_REVISION
    limit: Annotated[int, whole(1, LONGEST_PAGE)] = 100


class _Naming(Form):
    name: Name


class SavedGame:
    """A handle that holds nothing open, so any number of threads and processes may use the game at once.

    A change given the `revision` that the caller last saw raises Stale if the game has moved on. A change given a
    `key` is made once, however often it is sent.
    """

    # For a game that has just been started: what its rules have to say about the setup.
    notices: Sequence[Step] = ()

    def __init__(self, path: Path) -> None:
        self.path, self.id = path, id_of(path)
        with transaction(path) as database:
            self.game = database.game
        self._rules = registry.game(self.game)

    def revision(self) -> int:
        """A number that grows with every change, whoever made it. Cheap enough to poll."""
        with transaction(self.path) as database:
            return database.last().revision

    def position(self) -> Position:
        with transaction(self.path) as database:
            return position_of(database)

    def show(self, *, lang: Lang | None = None) -> Data:
        """The game as plain data, with all that a screen needs but its picture."""
        with speaking(lang) as lang:
            return self._shown(self.position(), lang)

    def warning(self, *, lang: Lang | None = None) -> str | None:
        """What to tell the players if part of the file is damaged, which play alone might never come upon."""
        if time.monotonic() < _trusted_until.get(self.path, 0):
            return None
        # Set first, or a quick worker that gives up on a very long game would give up every time.
        _trusted_until[self.path] = time.monotonic() + _SECONDS_OF_TRUST
        with speaking(lang) as lang, transaction(self.path) as database:
            if database.is_whole():
                return None
        _trusted_until[self.path] = 0
        return Text("saves.partly_damaged").render(lang)

    def picture(self, *, lang: Lang | None = None) -> str | None:
        with speaking(lang) as lang:
            return self._rules.play.picture(self.position().state, lang)

    def do(
        self,
        action: Mapping[str, Any],
        *,
        revision: int | None = None,
        key: str | None = None,
        lang: Lang | None = None,
    ) -> Data:
        """Plays an action, and answers once it is on the disk. With no `do`, goes on with the one that waits."""
        with speaking(lang) as lang:
            sent, guard = open_envelope(action, revision, key)
            lang = read_language(sent.pop("lang", lang))
            with transaction(self.path, writing=True) as database:
                earlier = admit(database, guard, sent)
                if earlier:
                    answer, revision = load_answer(earlier.details["answer"]), earlier.revision
                else:
                    answer, revision = self._play(database, sent, guard), database.last().revision
                answered = answer.to_data(lang) | {"revision": revision}
            return answered | {"repeated": True} if earlier else answered

    def odds(self, action: Mapping[str, Any], *, lang: Lang | None = None) -> Data:
        """The odds of an action in the current state, or its answer if it takes no dice. Nothing is stored."""
        with speaking(lang) as lang:
            sent, _ = open_envelope(action, None, None)
            lang = read_language(sent.pop("lang", lang))
            position, play = self.position(), self._rules.play
            waiting = position.waiting[0] if position.waiting else None
            return play.odds(position.state, whole_action(play, sent, waiting)).to_data(lang)

    def ask(self, question: Mapping[str, Any], *, lang: Lang | None = None) -> Data:
        """A question that takes a `state`, about the game as it stands."""
        return ask(tidy_fields(question) | {"state": self.position().state.model_dump(mode="json")}, lang=lang)

    def seats(self) -> dict[str, list[str]]:
        """The members of each seat, in a game whose players see only part of it."""
        seating = self._rules.play.seating
        return {name: list(each) for name, each in seating.seats(self.position().state).items()} if seating else {}

    def seat(self, name: str, only: Sequence[str] = ()) -> "SeatedGame":
        """The game as one seat's players see it. They act for all of its members, or `only` for some."""
        from arbitro.saves.seats.game import SeatedGame, find_seat

        return SeatedGame(self, find_seat(self, name, only))

    def undo(self, *, revision: int | None = None, key: str | None = None, lang: Lang | None = None) -> Data:
        """Takes back the last action, or the last dice of one that waits. Answers as `show` does."""
        return self._change("undo", {}, revision, key, lang)

    def redo(self, *, revision: int | None = None, key: str | None = None, lang: Lang | None = None) -> Data:
        return self._change("redo", {}, revision, key, lang)

    def cancel(self, *, revision: int | None = None, key: str | None = None, lang: Lang | None = None) -> Data:
        """Drops the action that waits for dice."""
        return self._change("cancel", {}, revision, key, lang)

    def rename(
        self, name: str, *, revision: int | None = None, key: str | None = None, lang: Lang | None = None
    ) -> Data:
        with speaking(lang):
            return self._change("rename", {"name": read(_Naming, {"name": name}).name}, revision, key, lang)

    def log(
        self, *, after: int | None = None, before: int | None = None, limit: int = 100, lang: Lang | None = None
    ) -> list[Data]:
        """The latest `limit` entries between two revisions, oldest first."""
        with speaking(lang) as lang, transaction(self.path) as database:
            page = read(Page, {"after": after, "before": before, "limit": limit})
            return log.page(database, -1 if page.after is None else page.after, page.before, page.limit, lang)

    def export(self) -> Data:
        """The whole game as plain data in no language, with all that was undone. Of a damaged one, what is sound."""
        with transaction(self.path) as database:
            name, entries = database.name, database.all()
        return exports.export(self.game, name, entries)

    def report(self, *, lang: Lang | None = None) -> str:
        """The battle report: one HTML page that needs no other file."""
        with speaking(lang) as lang:
            with transaction(self.path) as database:
                name, entries = database.name, database.all()
                told = log.page(database, -1, len(entries), len(entries), lang)
            return report.page(self.game, name, entries, told, lang)

    def _play(self, database: Database, sent: Data, guard: Change) -> Answer:
        position, play = position_of(database), self._rules.play
        waiting = position.waiting[0] if position.waiting else None
        action = whole_action(play, sent, waiting)
        name = play.read_action(action).do
        if waiting:
            require_the_same(play, action, waiting)
        state, answer = play.act(position.state, action)
        action = to_stored(action | {"do": name})
        if answer.legal and not (answer.needs and action == waiting):
            details = {"action": action, "answer": store_answer(answer)}
            if answer.needs:
                append(database, "wait", details, guard, sent)
            else:
                append(database, "action", details, guard, sent, pack_state(self.game, state, read_back=True))
        return answer

    def _change(self, kind: Kind, details: Data, revision: int | None, key: str | None, lang: Lang | None) -> Data:
        with speaking(lang) as lang:
            guard, sent = read(Change, {"revision": revision, "key": key}), {str(kind): details}
            with transaction(self.path, writing=True) as database:
                if not admit(database, guard, sent):
                    append(database, kind, details, guard, sent)
                    if kind == "rename":
                        database.rename(details["name"])
                position = position_of(database)
            return self._shown(position, lang)

    def _shown(self, position: Position, lang: Lang) -> Data:
        play, state, waiting = self._rules.play, position.state, position.waiting
        return {
            "id": self.id,
            "game": self.game,
            **position._asdict(),
            "state": state.model_dump(mode="json"),
            "waiting": waiting and {"action": waiting[0], "answer": waiting[1].to_data(lang)},
            "view": in_words(play.view(state), lang),
            "now": play.now(state),
            "sheets": spelt(play.sheets(state), lang),
            **({"warning": warning} if (warning := self.warning(lang=lang)) else {}),
        }


def spelt(sheets: Sequence[Sheet], lang: Lang) -> list[Data]:
    return [
        {
            "title": spell(title, lang),
            "columns": [spell(column, lang) for column in columns],
            "rows": [[spell(cell, lang) for cell in row] for row in rows],
        }
        for title, columns, rows in sheets
    ]


@contextmanager
def speaking(lang: Lang | None) -> Iterator[Lang]:
    chosen = read_language(lang or locale_language())
    try:
        yield chosen
    except ArbitroError as error:
        error.lang = chosen
        raise


def position_of(database: Database) -> Position:
    last = database.last()
    place = last.place
    details = database.look(place.waiting).details if place.waiting else None
    return Position(
        database.name,
        last.revision,
        place.actions,
        load_state(database.game, database.look(place.head).packed_state),
        (details["action"], load_answer(details["answer"])) if details else None,
        can_undo=bool(place.head or place.waiting),
        can_redo=bool(place.redo),
    )


def append(database: Database, kind: Kind, details: Data, guard: Change, sent: Data, state: bytes = b"") -> None:
    last = database.last()
    place = place_after(kind, last, database.look)
    packed = pack(details | {"sent": digest(sent)} if guard.key else details)
    database.append(Entry(last.revision + 1, kind, now(), guard.key, place, packed, state))
