"""The `arbitro` command. Each command's module is imported only when it is used, to keep start-up short."""

import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer

from arbitro.cli import terminal, usage
from arbitro.games import registry
from arbitro.referee import read_language
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.language import Text, locale_language
from arbitro.rulings.names import unknown

# Each is a module of this package with a Typer `app`, summed up by the message `cli.command.NAME`.
COMMANDS = (*registry.NAMES, "game", "serve", "roster", "rules", "ask")


def main() -> None:
    # Start-up makes many objects and little garbage, so the collector is asked to look less often.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        # A file or a pipe gets UTF-8 on Windows too; a terminal keeps its own encoding and loses only odd symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    # Nor need it walk them all again on the way out.
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Runs a command and returns its exit status: 0 for an answer, even "illegal", and 2 for bad input."""
    terminal.use_language(locale_language())
    try:
        return _dispatch(_take_language(list(arguments)))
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


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] in usage.HELP:
        usage.show_commands("arbitro", Text("cli.about"), {name: Text(f"cli.command.{name}") for name in COMMANDS})
        return 0
    if arguments[0] == "--version":
        from importlib.metadata import version

        print("arbitro", version("arbitro"))
        return 0
    name, *arguments = arguments
    if name not in COMMANDS:
        raise ArbitroError("arbitro", unknown(name, COMMANDS))
    command: Any = typer.main.get_command(import_module(f"arbitro.cli.{name}").app)
    path, about = f"arbitro {name}", Text(f"cli.command.{name}")
    while hasattr(command, "commands"):
        if not arguments or arguments[0] in usage.HELP:
            usage.show_commands(path, about, {each: Text(sub.help) for each, sub in command.commands.items()})
            return 0
        name, *arguments = arguments
        if name not in command.commands:
            raise ArbitroError(path, unknown(name, command.commands))
        command, path = command.commands[name], f"{path} {name}"
        about = Text(command.help)
    if usage.HELP & set(arguments):
        usage.show_options(path, command)
        return 0
    return _invoke(command, path, arguments)


def _as_value(argument: str) -> str:
    """The parser takes a lone `-1` for an option, and our fields read a real minus sign."""
    return f"−{argument[1:]}" if re.fullmatch(r"-\d+([.,]\d+)?", argument) else argument


def _invoke(command: Any, path: str, arguments: list[str]) -> int:
    try:
        context = command.make_context(path, [_as_value(each) for each in arguments])
    except typer.TyperException as fault:
        raise usage.explain(fault, path, command) from None
    with context:
        try:
            command.invoke(context)
        except typer.Exit as stop:
            return stop.exit_code
    return 0
