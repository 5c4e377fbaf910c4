"""The `arbitro` command. Each command's module is imported only when it is used, to keep start-up short."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from arbitro.cli.common import terminal, usage
from arbitro.core import ArbitroError, Text, is_message, locale_language
from arbitro.engine import registry
from arbitro.inputs.files import file_trouble
from arbitro.referee import read_language

# The modules of the commands that are not a game's. Each has a Typer `app`.
_OTHERS = {"game": "game.commands", "serve": "serve", "roster": "roster", "rules": "rules", "ask": "ask"}


def names() -> list[str]:
    return [*registry.NAMES, *_OTHERS]


def load(name: str) -> Any:
    if name in _OTHERS or find_spec(f"arbitro.cli.{name}"):
        app = import_module(f"arbitro.cli.{_OTHERS.get(name, f'{name}.commands')}").app
    else:
        app = import_module("arbitro.cli.plain").commands(name)
    command = typer.main.get_command(app)
    command.help = _summary(name)
    return command


def _summary(name: str) -> str:
    id = f"cli.command.{name}"
    return id if is_message(id) else registry.game(name).title.id


class _Arbitro(usage.Group):
    """Lists its commands by their summaries, and loads only the one that is typed."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        self.commands = {name: usage.Command(name, help=_summary(name)) for name in names()}
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load(name), rest


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("arbitro", version("arbitro"))
        raise typer.Exit


app = typer.Typer(cls=_Arbitro, help="cli.about", add_completion=False, rich_markup_mode=None)


@app.callback(context_settings={"help_option_names": usage.HELP})
def _arbitro(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="cli.option.version")] = False,
) -> None:
    pass


def main() -> None:
    # Start-up makes many objects and little garbage, so the collector is asked to look less often.
    gc.set_threshold(50_000)
    # pydantic would look through every installed package for plugins, and we use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    for stream in (sys.stdout, sys.stderr):
        # A file or a pipe gets UTF-8 on Windows too; a terminal keeps its own encoding and loses only odd symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as failure:
        status = _output_failed(failure)
    # Nor need it walk them all again on the way out.
    gc.freeze()
    sys.exit(status)


def _output_failed(failure: OSError) -> int:
    """Every other file words its own troubles. A closed pipe is none: its reader has had enough."""
    closed = failure.errno == errno.EPIPE or (failure.errno == errno.EINVAL and sys.platform == "win32")
    if failure.filename or not (closed or failure.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)):
        raise failure
    # Python would try again on its way out to write what is left.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    if not closed:
        with suppress(OSError):
            terminal.show_error(ArbitroError("", Text("cli.output_failed", why=file_trouble(failure))))
    os.dup2(nowhere, sys.stderr.fileno())
    return 1 if closed else 2


def run(arguments: Sequence[str]) -> int:
    """Runs a command and returns its exit status: 0 for an answer, even "illegal", and 2 for bad input."""
    terminal.use_language(locale_language())
    try:
        return typer.main.get_command(app).main(_take_language(list(arguments)), "arbitro", standalone_mode=False) or 0
    except ArbitroError as error:
        fault = error
    except MemoryError:
        fault = ArbitroError("", Text("web.out_of_memory"))
    except (KeyboardInterrupt, typer.Abort):
        return 130
    if "--json" in arguments:
        # A program finds the error where it expects the answer, and a person where errors go.
        terminal.show_json(fault.to_data(fault.lang or terminal.language()))
    terminal.show_error(fault)
    return 2


def _take_language(arguments: list[str]) -> list[str]:
    """`--lang` may stand anywhere, and must be known before any help or error is worded."""
    rest = []
    while arguments and arguments[0] != "--":
        argument = arguments.pop(0)
        name, equals, value = argument.partition("=")
        if name != "--lang":
            rest.append(argument)
            continue
        try:
            terminal.use_language(read_language(value if equals or not arguments else arguments.pop(0)))
        except ArbitroError as error:
            raise ArbitroError("--lang", error.text) from None
    return rest + arguments
