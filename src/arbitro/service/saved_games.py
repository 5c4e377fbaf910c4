"""The routes of saved games."""

import json

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Name, field_name, parse_whole, read
from arbitro.inputs.documents import parse_document
from arbitro.inputs.files import decode
from arbitro.saves.database import id_of
from arbitro.saves.sending import LAST_REVISION, Change
from arbitro.service.calls import Call, Data


class Renaming(Change):
    name: Name


def list_games(call: Call) -> Data:
    """Every saved game, the latest played first."""
    return {"games": call.saves.games(lang=call.lang)}


def new_game(call: Call) -> Data:
    """Starts a game from a setup, which can name no file."""
    # The body is a player's file. With no ending to its name, it may be JSON, TOML or YAML.
    game = call.saves.new(parse_document(decode(call.body, "body"), "body"))
    notices = [{"rule": rule, "text": text.render(call.lang)} for rule, text in game.notices]
    return {"id": game.id, "game": game.game} | ({"notices": notices} if notices else {})


def import_game(call: Call) -> Data:
    """Makes a new saved game from an export, or from a game's own file."""
    game = call.saves.import_file(call.body, "body")
    return {"id": game.id, "game": game.game}


def show(call: Call, id: str) -> Data:
    """The game as it stands: its `revision`, `state`, `view` and `sheets`, and any action `waiting` for dice."""
    return call.saves.open(id).show(lang=call.lang)


def rename(call: Call, id: str) -> Data:
    """Renames the game."""
    return call.saves.open(id).rename(**dict(read(Renaming, call.json())), lang=call.lang)


def delete(call: Call, id: str) -> Data:
    """Moves the game to the folder of deleted games."""
    return {"deleted": id_of(call.saves.delete(id))}


def list_deleted(call: Call) -> Data:
    """Every deleted game, the latest played first."""
    return {"games": call.saves.deleted(lang=call.lang)}


def restore(call: Call, id: str) -> Data:
    """Brings back a deleted game."""
    game = call.saves.restore(id)
    return {"id": game.id, "game": game.game}


def act(call: Call, id: str) -> Data:
    """Plays an action, and answers once it is stored. Without `do`, adds dice or choices to the one that waits."""
    action = {field: value for field, value in call.json().items() if value or field_name(field) != "key"}
    return call.saves.open(id).do(action, lang=call.lang)


def odds(call: Call, id: str) -> Data:
    """The odds of an action, or its answer if it takes no dice. Nothing is stored."""
    return call.saves.open(id).odds(call.json(), lang=call.lang)


def ask_about(call: Call, id: str) -> Data:
    """Answers a question that takes a `state`, about the game as it stands."""
    return call.saves.open(id).ask(call.json(), lang=call.lang)


def undo(call: Call, id: str) -> Data:
    """Takes back the last action, or the last dice of the one that waits."""
    return call.saves.open(id).undo(**_change(call), lang=call.lang)


def redo(call: Call, id: str) -> Data:
    """Reverses the last undo."""
    return call.saves.open(id).redo(**_change(call), lang=call.lang)


def cancel(call: Call, id: str) -> Data:
    """Drops the action that waits for dice."""
    return call.saves.open(id).cancel(**_change(call), lang=call.lang)


def log(call: Call, id: str, after: str | None = None, before: str | None = None, limit: str = "100") -> Data:
    """The latest `limit` entries between the revisions `after` and `before`, oldest first."""
    page: Data = {"after": after, "before": before, "limit": limit}
    return {"entries": call.saves.open(id).log(**page, lang=call.lang)}


def revision(call: Call, id: str, after: str | None = None) -> Data:
    """The game's revision. With `after`, waits up to five seconds for it to be another."""
    # The waiting is left to the transport.
    seen_revision(after)
    return {"revision": call.saves.open(id).revision()}


def export(call: Call, id: str) -> str:
    """The whole game as one document, with all that was undone."""
    # In ASCII, so that nothing on its way back can tidy an odd space and break the checksum.
    return json.dumps(call.saves.open(id).export(), separators=(",", ":"))


def report(call: Call, id: str) -> str:
    """The battle report: one HTML page that needs no other file."""
    return call.saves.open(id).report(lang=call.lang)


def picture(call: Call, id: str) -> str:
    """The table as SVG, for games that have one."""
    svg = call.saves.open(id).picture(lang=call.lang)
    if svg is None:
        raise ArbitroError("id", Text("web.no_picture"))
    return svg


def seen_revision(after: str | None) -> int | None:
    try:
        return None if after is None else parse_whole(after, -1, LAST_REVISION)
    except ArbitroError as error:
        raise error.within("after") from None


def _change(call: Call) -> Data:
    return dict(read(Change, call.json() if call.body else {}))
