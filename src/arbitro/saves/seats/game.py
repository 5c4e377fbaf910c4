"""A saved game from one seat: what its players may see and do, and nothing else."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from arbitro.chance.tray import joined
from arbitro.core import Answer, ArbitroError, Illegal, Lang, Text, in_words
from arbitro.core.budget import allowing
from arbitro.core.language import to_stored
from arbitro.engine import registry
from arbitro.engine.seats import Forbidden, Seat, Sight, Witnessed
from arbitro.inputs import pick, read, unknown
from arbitro.referee import read_language
from arbitro.saves import log, report
from arbitro.saves.database import Database, transaction
from arbitro.saves.errors import Stale
from arbitro.saves.journal import Entry
from arbitro.saves.saved_game import Page, SavedGame, append, position_of, speaking, spelt
from arbitro.saves.seats.journal import SeatJournal, seat_journal
from arbitro.saves.sending import Change, admit, open_envelope, tidy_fields
from arbitro.saves.states import load_state, pack_state, store_answer

Data = dict[str, Any]

EXPORT_FORMAT = "arbitro-seat"
_THROWN = ("dice", "choices", "seed")


def find_seat(game: SavedGame, name: str, only: Sequence[str] = ()) -> Seat:
    """A seat of the game as it stands, from names as people type them."""
    if not (seats := game.seats()):
        raise ArbitroError("seat", Text("seats.none"))
    name = pick(name, {each: each for each in seats}, "seat", partial=True)
    members = {each: each for each in seats[name]}
    return Seat(name, tuple(dict.fromkeys(pick(each, members, "only", partial=True) for each in only)))


class SeatedGame:
    """Its methods are those of `SavedGame`. Revisions and actions are counted as the seat knows them.

    What the seat may not see or do raises Forbidden.
    """

    def __init__(self, game: SavedGame, seat: Seat) -> None:
        self.id, self.game, self.seat, self._path = game.id, game.game, seat, game.path
        self._play = registry.game(game.game).play
        if self._play.seating is None:
            raise ArbitroError("seat", Text("seats.none"))
        self._seating = self._play.seating

    def revision(self) -> int:
        """A number that grows with every change that the seat can notice."""
        with transaction(self._path) as database:
            return self._journal(database).last.revision

    def summary(self) -> Data:
        """The game's row in a list of games."""
        with transaction(self._path) as database:
            journal = self._journal(database)
            dates = {"created": journal.entries[0].at, "updated": journal.last.at}
            return self._heading(database, journal) | {"waiting": bool(journal.waiting), **dates}

    def show(self, *, lang: Lang | None = None) -> Data:
        """`waiting` has `needs` only if they are the seat's to meet."""
        with speaking(lang) as lang, transaction(self._path) as database:
            journal = self._journal(database)
            sight, waiting = self._sight(journal.last), journal.waiting
            return self._heading(database, journal) | {
                "seat": {"name": self.seat.name, "only": list(self.seat.only)},
                "state": sight.data(),
                "waiting": waiting and {"action": waiting.action, "answer": waiting.answer.to_data(lang)},
                "can_undo": False,
                "can_redo": False,
                "can_cancel": _can_cancel(database, waiting),
                "view": in_words(sight.view(), lang),
                "now": sight.now(),
                "sheets": spelt(sight.sheets(), lang),
            }

    def picture(self, *, lang: Lang | None = None) -> str | None:
        with speaking(lang) as lang:
            return self._present().picture(lang)

    def log(
        self, *, after: int | None = None, before: int | None = None, limit: int = 100, lang: Lang | None = None
    ) -> list[Data]:
        with speaking(lang) as lang, transaction(self._path) as database:
            page = read(Page, {"after": after, "before": before, "limit": limit})
            after = -1 if page.after is None else page.after
            return log.page(self._journal(database), after, page.before, page.limit, lang)

    def report(self, *, lang: Lang | None = None) -> str:
        with speaking(lang) as lang, transaction(self._path) as database:
            journal = self._journal(database)
            told = log.page(journal, -1, journal.length(), journal.length(), lang)
            return report.page(self.game, database.name, journal.entries, told, lang, self._sight)

    def export(self, *, lang: Lang | None = None) -> Data:
        """The seat's own record, in words. No game can be imported from it."""
        with speaking(lang) as lang, transaction(self._path) as database:
            journal = self._journal(database)
            sight = self._sight(journal.last)
            return {
                "format": EXPORT_FORMAT,
                "game": self.game,
                "name": database.name,
                "seat": self.seat.name,
                "state": sight.data(),
                "sheets": spelt(sight.sheets(), lang),
                "log": log.page(journal, -1, journal.length(), journal.length(), lang),
            }

    def odds(self, action: Mapping[str, Any], *, lang: Lang | None = None) -> Data:
        """An action's odds before any die, if the seat knows all that they rest on."""
        with speaking(lang) as lang:
            sent, _ = open_envelope(action, None, None)
            lang = read_language(sent.pop("lang", lang))
            return self._worked_out(lambda: self._present().odds(_bare(sent))).to_data(lang)

    def ask(self, question: Mapping[str, Any], *, lang: Lang | None = None) -> Data:
        with speaking(lang) as lang:
            sent = tidy_fields(question)
            lang = read_language(sent.pop("lang", lang))
            return self._worked_out(lambda: self._present().ask(sent)).to_data(lang)

    def do(
        self,
        action: Mapping[str, Any],
        *,
        revision: int | None = None,
        key: str | None = None,
        lang: Lang | None = None,
    ) -> Data:
        """Takes the dice of one roll, or one choice, at a time. A `seed` rolls only the seat's own dice."""
        with speaking(lang) as lang:
            sent, guard = open_envelope(action, revision, key)
            lang = read_language(sent.pop("lang", lang))
            with transaction(self._path, writing=True) as database:
                journal, earlier = self._admitted(database, guard, sent)
                if earlier:
                    seen = journal.witnessed(database, earlier)
                    answer = seen.answer if seen else Answer(result={})
                else:
                    answer = self._worked_out(lambda: self._act(database, journal, sent, guard))
                answered = answer.to_data(lang) | {"revision": self._journal(database).last.revision}
            return answered | {"repeated": True} if earlier else answered

    def cancel(self, *, revision: int | None = None, key: str | None = None, lang: Lang | None = None) -> Data:
        """Drops the seat's own action, until a die has been rolled for it."""
        with speaking(lang) as lang:
            guard, sent = read(Change, {"revision": revision, "key": key}), dict[str, Any](cancel={})
            with transaction(self._path, writing=True) as database:
                journal, earlier = self._admitted(database, guard, sent)
                if not earlier:
                    if not _can_cancel(database, journal.waiting):
                        raise Forbidden("cancel", Text("seats.gm_takes_back"))
                    append(database, "cancel", {}, guard, sent)
            return self.show(lang=lang)

    # A seat can take back no more than that.
    undo = cancel

    def _journal(self, database: Database) -> SeatJournal:
        return seat_journal(self._path, database, self.seat)

    def _sight(self, entry: Entry) -> Sight:
        return self._seating.sight(load_state(self.game, entry.packed_state), self.seat)

    def _present(self) -> Sight:
        with transaction(self._path) as database:
            return self._seating.sight(position_of(database).state, self.seat)

    def _heading(self, database: Database, journal: SeatJournal) -> Data:
        counts = {"revision": journal.last.revision, "actions": journal.last.place.actions}
        return {"id": self.id, "game": self.game, "name": database.name, **counts}

    def _worked_out(self, answer: Callable[[], Answer]) -> Answer:
        try:
            with allowing(self._play.seconds):
                return answer()
        except Illegal as refusal:
            return refusal.answer

    def _admitted(self, database: Database, guard: Change, sent: Data) -> tuple[SeatJournal, Entry | None]:
        journal, earlier = self._journal(database), admit(database, Change(key=guard.key), sent)
        if not earlier and guard.revision not in (None, current := journal.last.revision):
            raise Stale("revision", Text("saves.stale", seen=guard.revision, current=current))
        return journal, earlier

    def _act(self, database: Database, journal: SeatJournal, sent: Data, guard: Change) -> Answer:
        position, seating = position_of(database), self._seating
        state, waiting = position.state, position.waiting
        if _bare(sent):
            action = seating.admit(state, self.seat, _bare(sent))
            if waiting:
                return seating.not_yet
        elif waiting and journal.waiting and journal.waiting.answer.needs:
            action = waiting[0]
        else:
            raise Forbidden("dice", Text("seats.not_your_dice"))
        given = self._play.read_action({"do": action["do"]} | _bare(action) | _thrown(sent))
        more = {"dice": given.dice or {}, "choices": given.choices or {}}
        rng = None if given.seed is None else random.Random(given.seed)
        while True:
            after, answer = self._played(state, action)
            seen = seating.witness(state, after, self.seat, action, answer)
            needs = seen.answer.needs if seen else None
            if any(more.values()):
                _require_asked(needs, more)
            elif needs and "roll" in needs and rng:
                more["dice"] = _rolled(needs, rng)
            elif answer.needs and seating.rolls_unseen(answer.needs):
                more["dice"] = _rolled(answer.needs, random.SystemRandom())
            else:
                break
            so_far = self._play.read_action(action)
            action = action | {kind: joined(getattr(so_far, kind) or {}, each) for kind, each in more.items() if each}
            more = {"dice": {}, "choices": {}}
        details = {"action": to_stored(action), "answer": store_answer(answer)}
        if not answer.needs:
            append(database, "action", details, guard, sent, pack_state(self.game, after, read_back=True))
        elif not (waiting and details["action"] == waiting[0]):
            append(database, "wait", details, guard, sent)
        return seen.answer if seen else Answer(result={})

    def _played(self, state: Any, action: Data) -> tuple[Any, Answer]:
        """The seat knew of nothing against its action, so the real reason for a refusal or an error is kept back."""
        try:
            after, answer = self._play.act(state, action)
        except ArbitroError as error:
            if error.field.startswith("dice."):
                raise
            answer = None
        if answer and answer.legal:
            return after, answer
        raise Illegal(*self._seating.refusal(answer).steps)


def _bare(action: Data) -> Data:
    return {field: value for field, value in action.items() if field not in _THROWN}


def _thrown(action: Data) -> Data:
    return {field: action[field] for field in _THROWN if field in action}


def _rolled(needs: Mapping[str, Any], rng: random.Random) -> Data:
    return {needs["roll"]: [[int(rng.random() * needs["sides"]) + 1 for _ in range(needs["count"])]]}


def _require_asked(needs: Mapping[str, Any] | None, more: Mapping[str, Mapping[str, list[Any]]]) -> None:
    """A list of dice runs on into the next roll of its name, which may be another player's."""
    needs = needs or {}
    for roll, thrown in more["dice"].items():
        faces = [face for each in thrown for face in (each if isinstance(each, list) else [each])]
        if roll != needs.get("roll") or len(faces) > needs["count"]:
            raise Forbidden(f"dice.{roll}", Text("seats.not_your_dice"))
        if any(isinstance(face, str) for face in faces) and not needs.keys() & {"outcomes", "counts"}:
            raise ArbitroError(f"dice.{roll}", Text("seats.faces_needed"))
    for choice, chosen in more["choices"].items():
        if choice != needs.get("choice") or len(chosen) > 1:
            raise Forbidden(f"choices.{choice}", Text("seats.not_your_dice"))
        values = [option["value"] for option in needs["options"]]
        if chosen and chosen[0] not in values:
            raise ArbitroError(f"choices.{choice}", unknown(chosen[0], map(str, values)))


def _can_cancel(database: Database, waiting: Witnessed | None) -> bool:
    real = position_of(database).waiting
    return bool(real and waiting and waiting.own and not any(_thrown(real[0]).values()))
