"""The entries of a saved game, as players read them."""

from itertools import chain
from typing import Any, Protocol

from arbitro.core import Lang, Text, is_message
from arbitro.engine import registry
from arbitro.saves.journal import Entry
from arbitro.saves.states import load_answer


class Journal(Protocol):
    """A game's own entries, or those that a seat knows of."""

    game: str

    def length(self) -> int: ...
    def sound(self, revision: int) -> Entry | None: ...
    def is_undone(self, revision: int) -> bool: ...


def page(journal: Journal, after: int, before: int, limit: int, lang: Lang) -> list[dict[str, Any]]:
    """The latest entries between two revisions, oldest first, without those of actions half done."""
    told: list[dict[str, Any]] = []
    for revision in range(min(before, journal.length()) - 1, after, -1):
        entry = journal.sound(revision)
        if not entry or entry.kind != "wait":
            told.append(_describe(journal, entry, lang) if entry else _gap(journal, revision, lang))
        if len(told) == limit:
            break
    return told[::-1]


def _gap(journal: Journal, revision: int, lang: Lang) -> dict[str, Any]:
    around = chain(range(revision, -1, -1), range(revision, journal.length()))
    at = next(filter(None, map(journal.sound, around))).at
    return {"revision": revision, "kind": "damaged", "at": at, "text": Text("saves.log.damaged").render(lang)}


def _describe(journal: Journal, entry: Entry, lang: Lang) -> dict[str, Any]:
    described = {"revision": entry.revision, "kind": entry.kind, "at": entry.at}
    about = journal.sound(entry.place.subject) if entry.place.subject else entry
    if about is None:
        return _gap(journal, entry.revision, lang)
    number = about.place.actions + (about.kind == "wait")
    details = about.details
    if lost := details.get("lost"):
        salvaged = Text("saves.log.salvaged", name=details["name"], count=lost)
        return described | {"text": salvaged.render(lang), "lost": lost}
    if entry.kind in ("start", "rename"):
        return described | {"text": Text(f"saves.log.{entry.kind}", name=details["name"]).render(lang)}
    wording = f"{entry.kind}_dice" if about.kind == "wait" and entry.kind != "cancel" else entry.kind
    text = Text(f"saves.log.{wording}", number=number)
    answer = load_answer(details["answer"])
    if summary := answer.extra.get("summary"):
        text = Text("saves.log.titled", entry=text, title=summary)
    elif is_message(title := f"{registry.game(journal.game).play.titles}.{details['action']['do']}"):
        text = Text("saves.log.titled", entry=text, title=Text(title))
    described |= {"text": text.render(lang), "number": number}
    if entry.kind in ("undo", "redo"):
        return described | {"of": about.revision}
    return described | {
        "action": details["action"],
        "answer": answer.to_data(lang),
        "undone": entry.kind == "cancel" or journal.is_undone(entry.revision),
    }
