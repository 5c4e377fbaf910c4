"""`arbitro game`: saved games."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from arbitro.cli.common import terminal, usage
from arbitro.cli.common.terminal import say, show_json
from arbitro.cli.game import actions as game_actions
from arbitro.cli.game import output as game_output
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine import registry
from arbitro.inputs.documents import parse_json, read_document
from arbitro.inputs.files import example, is_example, read_bytes
from arbitro.inputs.forms import field_name
from arbitro.inputs.names import pick, printable
from arbitro.saves import SavedGame, Saves, StorageError
from arbitro.saves.exports import LARGEST_EXPORT

app = usage.new_app()

Id = Annotated[str, typer.Argument(metavar="ID", help="cli-game.option.id")]
Revision = Annotated[str | None, typer.Option("--revision", metavar="N", help="cli-game.option.revision")]
Key = Annotated[str | None, typer.Option("--key", metavar="TEXT", help="cli-game.option.key")]
Output = Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help="cli-game.option.output")]


@app.command(help="cli-game.new", epilog="cli-game.new.examples")
def new(
    setup: Annotated[str, typer.Argument(metavar="SETUP", help="cli-game.new.setup")],
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="cli-game.new.game")] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="cli-game.new.name")] = None,
    as_json: usage.AsJson = False,
) -> None:
    if setup in registry.NAMES and not game and not Path(setup).is_file():
        raise ArbitroError("SETUP", Text("cli-game.new.not_a_setup", game=setup))
    if is_example(setup):
        known = {each: each for each in registry.NAMES}
        setup = str(example(pick(game or "killteam", known, "GAME"), "setup.toml"))
    elif game:
        raise ArbitroError("arbitro game new", Text("cli.extra_words", path="arbitro game new"))
    fields = read_document(setup)
    if name is not None:
        fields = {key: value for key, value in fields.items() if field_name(key) != "name"} | {"name": name}
    try:
        started = Saves().new(fields, folder=Path(setup).expanduser().parent)
    except ArbitroError as error:
        raise error if as_json or isinstance(error, StorageError) else error.in_file(setup) from None
    _announce(started, as_json)


@app.command(help="cli-game.do", epilog="cli-game.do.examples")
def do(
    id: Id,
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="cli-game.do.file")] = None,
    dice: usage.Dice = None,
    choice: usage.Choices = None,
    seed: usage.Seed = None,
    roll: Annotated[bool, typer.Option("--roll", help="cli-game.do.roll")] = False,
    odds: Annotated[bool, typer.Option("--odds", help="cli-game.do.odds")] = False,
    revision: Revision = None,
    key: Key = None,
    as_json: usage.AsJson = False,
) -> None:
    game = Saves().open(id)
    player = game_actions.Player(game, usage.thrown(dice, choice), seed, roll, odds, as_json)
    if not player.play_all(game_actions.read_actions(file, game.game), revision, key):
        raise typer.Exit(2)


@app.command(help="cli-game.show")
def show(
    id: Id,
    svg: usage.SvgFile = None,
    full: Annotated[bool, typer.Option("--full", help="cli-game.show.full")] = False,
    as_json: usage.AsJson = False,
) -> None:
    game, lang = Saves().open(id), terminal.language()
    if svg:
        picture = game.picture(lang=lang)
        if picture is None:
            raise ArbitroError("--svg", Text("cli-game.no_picture"))
        terminal.write_file(svg, picture)
    if full:
        show_json(game.show(lang=lang))
    else:
        game_output.show_game(game.show(lang=lang), as_json)


def _step(verb: str, id: str, revision: str | None, key: str | None, as_json: bool) -> None:
    game, lang = Saves().open(id), terminal.language()
    shown = getattr(game, verb)(revision=revision, key=key, lang=lang)
    if not as_json:
        game_output.show_log(game.log(before=shown["revision"] + 1, limit=1, lang=lang), steps=False)
        say()
    game_output.show_game(shown, as_json)


@app.command(help="cli-game.undo")
def undo(id: Id, revision: Revision = None, key: Key = None, as_json: usage.AsJson = False) -> None:
    _step("undo", id, revision, key, as_json)


@app.command(help="cli-game.redo")
def redo(id: Id, revision: Revision = None, key: Key = None, as_json: usage.AsJson = False) -> None:
    _step("redo", id, revision, key, as_json)


@app.command(help="cli-game.cancel")
def cancel(id: Id, revision: Revision = None, key: Key = None, as_json: usage.AsJson = False) -> None:
    _step("cancel", id, revision, key, as_json)


@app.command(help="cli-game.log")
def log(
    id: Id,
    last: Annotated[str | None, typer.Option("--last", metavar="N", help="cli-game.log.last")] = None,
    as_json: usage.AsJson = False,
) -> None:
    entries = game_output.read_log(Saves().open(id), last)
    if as_json:
        show_json(entries)
    else:
        game_output.show_log(entries, steps=True)


@app.command(help="cli-game.report", epilog="cli-game.report.examples")
def report(id: Id, output: Output = None) -> None:
    _write(Saves().open(id).report(lang=terminal.language()), output)


@app.command(name="list", help="cli-game.list")
def list_games(as_json: usage.AsJson = False) -> None:
    saves = Saves()
    games = saves.games(lang=terminal.language())
    if as_json:
        show_json(games)
    else:
        game_output.show_list(games, saves.home)


@app.command(help="cli-game.rename")
def rename(
    id: Id,
    name: Annotated[str, typer.Argument(metavar="NAME", help="cli-game.new.name")],
    as_json: usage.AsJson = False,
) -> None:
    shown = Saves().open(id).rename(name, lang=terminal.language())
    _tell({"id": shown["id"], "name": shown["name"]}, Text("saves.log.rename", name=shown["name"]), as_json)


@app.command(help="cli-game.delete")
def delete(id: Id, as_json: usage.AsJson = False) -> None:
    path = Saves().delete(id)
    _tell({"id": path.stem, "moved_to": str(path)}, Text("cli-game.deleted", path=str(path)), as_json)


@app.command(help="cli-game.export", epilog="cli-game.export.examples")
def export(id: Id, output: Output = None, as_json: usage.AsJson = False) -> None:
    _write(json.dumps(Saves().open(id).export()) + "\n", output, quiet=as_json)


@app.command(name="import", help="cli-game.import", epilog="cli-game.export.examples")
def import_game(
    file: Annotated[str, typer.Argument(metavar="FILE", help="cli-game.import.file")], as_json: usage.AsJson = False
) -> None:
    _announce(Saves().import_game(parse_json(read_bytes(file, LARGEST_EXPORT), printable(file))), as_json)


def _announce(game: SavedGame, as_json: bool) -> None:
    _tell({"id": game.id}, Text("cli-game.saved", id=game.id, name=game.position().name), as_json)


def _tell(data: dict[str, Any], text: Text, as_json: bool) -> None:
    if as_json:
        show_json(data)
    else:
        terminal.say_lines(text)


def _write(text: str, output: str | None, *, quiet: bool = False) -> None:
    terminal.write_file(output or "-", text)
    if output and output != "-" and not quiet:
        say(Text("cli-game.written", path=output))
