"""What the workers do. Each takes the request's language first, and a body as the bytes that were sent."""

import gc
import json
from pathlib import Path
from typing import Any

from arbitro import referee
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text
from arbitro.engine import registry
from arbitro.inputs.documents import parse_document, read_document, read_documents
from arbitro.inputs.fields import Name
from arbitro.inputs.files import decode, example
from arbitro.inputs.forms import field_name, read
from arbitro.saves import Saves
from arbitro.saves.sending import Change
from arbitro.web.replies import Reply, json_reply

Data = dict[str, Any]


class Renaming(Change):
    name: Name


def document(body: bytes, name: str = "body.json") -> Data:
    try:
        return parse_document(decode(body, name), name)
    except ArbitroError as error:
        raise ArbitroError("body", error.text) from None


def warm_up(_: Lang, game: str) -> None:
    """Loads a game, so that its first question is as quick as the rest."""
    found = registry.game(game)
    for form in (*(found.question(name).form for name in found.questions), *found.play.actions.values()):
        form.model_rebuild()
    # Playing the example, in memory, loads what a game imports only when it needs it.
    setup = read_document(example(game, "setup.toml"))
    state = found.play.start({field: setup[field] for field in setup if field not in ("game", "name")}, None)
    for action in read_documents(example(game, "actions.jsonl")):
        state, _answer = found.play.act(state, action)
    # Otherwise the collector now and then walks all that is loaded, and one answer takes a tenth of a second more.
    gc.collect()
    gc.freeze()


def ask(lang: Lang, body: bytes) -> Data:
    return referee.ask(document(body), lang=lang)


def list_games(lang: Lang, home: Path) -> Data:
    return {"games": Saves(home).games(lang=lang)}


def new_game(_: Lang, home: Path, body: bytes) -> Reply:
    # With no folder, a setup can name no file. With no ending to its name, it may be JSON, TOML or YAML.
    game = Saves(home).new(document(body, "body"))
    return json_reply({"id": game.id, "game": game.game}, 201)


def import_game(_: Lang, home: Path, body: bytes) -> Reply:
    game = Saves(home).import_game(document(body))
    return json_reply({"id": game.id, "game": game.game}, 201)


def show(lang: Lang, home: Path, id: str) -> Data:
    return Saves(home).open(id).show(lang=lang)


def act(lang: Lang, home: Path, id: str, body: bytes, key: str) -> Data:
    action = {field: value for field, value in document(body).items() if value or field_name(field) != "key"}
    return Saves(home).open(id).do(action, key=key, lang=lang)


def odds(lang: Lang, home: Path, id: str, body: bytes) -> Data:
    return Saves(home).open(id).odds(document(body), lang=lang)


def step(lang: Lang, home: Path, id: str, kind: str, body: bytes, key: str) -> Data:
    game, change = Saves(home).open(id), read(Change, document(body or b"{}"))
    method = {"undo": game.undo, "redo": game.redo, "cancel": game.cancel}[kind]
    return method(revision=change.revision, key=change.key or key, lang=lang)


def rename(lang: Lang, home: Path, id: str, body: bytes, key: str) -> Data:
    change = read(Renaming, document(body))
    return Saves(home).open(id).rename(change.name, revision=change.revision, key=change.key or key, lang=lang)


def delete(_: Lang, home: Path, id: str) -> Data:
    return {"deleted": Saves(home).delete(id).stem}


def log(lang: Lang, home: Path, id: str, page: Data) -> Data:
    return {"entries": Saves(home).open(id).log(**page, lang=lang)}


def export(_: Lang, home: Path, id: str) -> Reply:
    # In ASCII, because reading a file tidies its odd spaces, which would break the checksum.
    return Reply(json.dumps(Saves(home).open(id).export(), separators=(",", ":")).encode())


def report(lang: Lang, home: Path, id: str) -> Reply:
    return Reply(Saves(home).open(id).report(lang=lang).encode(), kind="text/html")


def picture(lang: Lang, home: Path, id: str) -> Reply:
    svg = Saves(home).open(id).picture(lang=lang)
    if svg is None:
        raise ArbitroError("id", Text("web.no_picture"))
    return Reply(svg.encode(), kind="image/svg+xml")
