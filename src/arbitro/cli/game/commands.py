"""`arbitro game`: saved games."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from arbitro.cli.common import terminal
from arbitro.cli.common.options import CHOICES, DICE, JSON, SEED, SVG, Commands, Given
from arbitro.cli.game.actions import Player, read_actions
from arbitro.cli.game.output import read_log, show_game, show_list, show_log
from arbitro.core import ArbitroError, Text
from arbitro.engine import registry
from arbitro.inputs import field_name, pick, printable
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example, is_example, read_bytes
from arbitro.saves import SavedGame, Saves, SeatedGame, StorageError
from arbitro.saves.database import id_of
from arbitro.saves.exports import LARGEST_EXPORT

app = Commands("cli-game")

Id = Annotated[str, app.argument("ID", "option.id")]
GUARDS = app.values("revision", key="TEXT")
SEAT = app.values(seat="NAME")
Output = Annotated[str | None, app.option("output", "FILE", "-o")]


@app.add(app.values(name="NAME"), JSON)
def new(
    given: Given,
    setup: Annotated[str, app.argument("SETUP", "new.setup")],
    game: Annotated[str | None, app.argument("GAME", "new.game")] = None,
) -> None:
    if setup in registry.NAMES and not game and not Path(setup).is_file():
        raise ArbitroError("SETUP", Text("cli-game.new.not_a_setup", game=setup))
    if is_example(setup):
        known = {each: each for each in registry.NAMES}
        setup = str(example(pick(game or "killteam", known, "GAME"), "setup.toml"))
    elif game:
        raise ArbitroError("arbitro game new", Text("cli.extra_words", path="arbitro game new"))
    fields = read_document(setup)
    if (name := given["name"]) is not None:
        fields = {key: value for key, value in fields.items() if field_name(key) != "name"} | {"name": name}
    try:
        started = Saves().new(fields, folder=Path(setup).expanduser().parent)
    except ArbitroError as error:
        raise error if given["json"] or isinstance(error, StorageError) else error.in_file(setup) from None
    for rule, text in started.notices:
        terminal.show_notice(f"{rule} {terminal.words(text)}")
    _announce(given, started)


@app.add(DICE, CHOICES, SEED, app.switches("roll", "odds"), GUARDS, SEAT, JSON)
def do(given: Given, id: Id, file: Annotated[str | None, app.argument("FILE", "do.file")] = None) -> None:
    game = _seen(given, id)
    if not Player(game, given).play_all(read_actions(file, game.game)):
        raise typer.Exit(2)


@app.add(SVG, app.switches("full"), SEAT, JSON)
def show(given: Given, id: Id) -> None:
    game, lang = _seen(given, id), terminal.language()
    if given["svg"]:
        picture = game.picture(lang=lang)
        if picture is None:
            raise ArbitroError("--svg", Text("cli-game.no_picture"))
        terminal.write_file(given["svg"], picture)
    if given["full"]:
        terminal.show_json(game.show(lang=lang))
    else:
        show_game(given, game.show(lang=lang))


def _step(verb: str, given: Given, id: Id) -> None:
    game, lang = _open(id), terminal.language()
    shown = getattr(game, verb)(**given.among(GUARDS), lang=lang)
    if not given["json"]:
        show_log(game.log(before=shown["revision"] + 1, limit=1, lang=lang), steps=False)
        terminal.say()
    show_game(given, shown)


for _verb in ("undo", "redo", "cancel"):
    app.add(GUARDS, JSON, name=_verb)(partial(_step, _verb))


@app.add(app.values("last"), SEAT, JSON)
def log(given: Given, id: Id) -> None:
    if not given.printed(entries := read_log(_seen(given, id), given["last"])):
        show_log(entries, steps=True)


@app.add(SEAT)
def report(given: Given, id: Id, output: Output = None) -> None:
    _write(given, _seen(given, id).report(lang=terminal.language()), output)


@app.add(JSON, name="list")
def list_games(given: Given) -> None:
    saves = Saves()
    if not given.printed(games := saves.games(lang=terminal.language())):
        show_list(games, saves.home, Text("cli-game.no_games"))


@app.add(JSON)
def rename(given: Given, id: Id, name: Annotated[str, app.argument("NAME", "option.name")]) -> None:
    shown = _open(id).rename(name, lang=terminal.language())
    if not given.printed({"id": shown["id"], "name": shown["name"]}):
        terminal.say_lines(Text("saves.log.rename", name=shown["name"]))


@app.add(JSON)
def delete(given: Given, id: Id) -> None:
    path = Saves().delete(id)
    if not given.printed({"id": id_of(path), "moved_to": str(path)}):
        terminal.say_lines(Text("cli-game.deleted", path=str(path), id=id_of(path)))


@app.add(JSON)
def restore(given: Given, id: Annotated[str | None, app.argument("ID", "option.id")] = None) -> None:
    saves = Saves()
    if id is not None:
        _announce(given, saves.restore(id))
    elif not given.printed(games := saves.deleted(lang=terminal.language())):
        show_list(games, saves.home / "deleted", Text("cli-game.none_deleted"))


@app.add(SEAT, JSON)
def export(given: Given, id: Id, output: Output = None) -> None:
    _write(given, json.dumps(_seen(given, id).export()) + "\n", output)


@app.add(JSON, name="import", examples="cli-game.export.examples")
def import_game(given: Given, file: Annotated[str, app.argument("FILE", "import.file")]) -> None:
    game = Saves().import_file(read_bytes(file, LARGEST_EXPORT), printable(file))
    [start] = game.log(before=1, lang=terminal.language())
    if "lost" in start:
        terminal.show_notice(start["text"])
    _announce(given, game)


def _open(id: str) -> SavedGame:
    game = Saves().open(id)
    if warning := game.warning(lang=terminal.language()):
        terminal.show_notice(warning)
    return game


def _seen(given: Given, id: str) -> SavedGame | SeatedGame:
    if given["seat"] is None:
        return _open(id)
    try:
        return Saves().open(id).seat(given["seat"])
    except ArbitroError as error:
        raise ArbitroError("--seat", error.text) if error.field == "seat" else error from None


def _announce(given: Given, game: SavedGame) -> None:
    if not given.printed({"id": game.id}):
        terminal.say_lines(Text("cli-game.saved", id=game.id, name=game.position().name))


def _write(given: Given, text: str, output: str | None) -> None:
    terminal.write_file(output or "-", text)
    if output and output != "-" and not given["json"]:
        terminal.say(Text("cli-game.written", path=output))
