"""The entries of a saved game, as players read them."""

from typing import Any

from arbitro.core import Lang, Text, is_message
from arbitro.engine import registry
from arbitro.saves.database import Database
from arbitro.saves.journal import Entry
from arbitro.saves.states import load_answer


def describe(database: Database, entry: Entry, lang: Lang) -> dict[str, Any]:
    described = {"revision": entry.revision, "kind": entry.kind, "at": entry.at}
    about = database.look(entry.place.subject) if entry.place.subject else entry
    number = about.place.actions + (about.kind == "wait")
    details = about.details
    if entry.kind in ("start", "rename"):
        return described | {"text": Text(f"saves.log.{entry.kind}", name=details["name"]).render(lang)}
    wording = f"{entry.kind}_dice" if about.kind == "wait" and entry.kind != "cancel" else entry.kind
    text = Text(f"saves.log.{wording}", number=number)
    answer = load_answer(details["answer"])
    if summary := answer.extra.get("summary"):
        text = Text("saves.log.titled", entry=text, title=summary)
    elif is_message(title := f"{registry.game(database.game).play.titles}.{details['action']['do']}"):
        text = Text("saves.log.titled", entry=text, title=Text(title))
    described |= {"text": text.render(lang), "number": number}
    if entry.kind in ("undo", "redo"):
        return described | {"of": about.revision}
    return described | {
        "action": details["action"],
        "answer": answer.to_data(lang),
        "undone": entry.kind == "cancel" or database.is_undone(entry.revision),
    }
