"""The `arbitro` command. Each command's module is imported only when it is used, to keep start-up short."""

import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import Any

import typer
from typer.models import CommandInfo

from arbitro.cli.common import terminal, usage
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text, locale_language
from arbitro.engine import registry
from arbitro.inputs.names import unknown
from arbitro.referee import read_language

# Each command's module has a Typer `app`, summed up by the message `cli.command.NAME`.
COMMANDS = {name: f"{name}.commands" for name in (*registry.NAMES, "game")} | {
    "serve": "serve",
    "roster": "killteam.roster",
    "rules": "rules",
    "ask": "ask",
}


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
    app: typer.Typer = import_module(f"arbitro.cli.{COMMANDS[name]}").app
    path, commands = f"arbitro {name}", _commands(app)
    if len(commands) > 1:
        if not arguments or arguments[0] in usage.HELP:
            summaries = {each: Text(command.help or "") for each, command in commands.items()}
            usage.show_commands(path, Text(f"cli.command.{name}"), summaries)
            return 0
        name, *arguments = arguments
        if name not in commands:
            raise ArbitroError(path, unknown(name, commands))
        # Typer builds every command of an app, so it is given only the one that was typed.
        app, path = usage.new_app(), f"{path} {name}"
        app.registered_commands.append(commands[name])
    command = typer.main.get_command(app)
    if usage.HELP & set(arguments):
        usage.show_options(path, command)
        return 0
    return _invoke(command, path, arguments)


def _commands(app: typer.Typer) -> dict[str, CommandInfo]:
    found = {each.name or each.callback.__name__: each for each in app.registered_commands if each.callback}
    for group in app.registered_groups:
        found |= _commands(group.typer_instance) if group.typer_instance else {}
    return found


def _as_value(argument: str) -> str:
    """The parser takes a lone `-1` for an option, and our fields read a real minus sign."""
    return f"−{argument[1:]}" if re.fullmatch(r"-\d+([.,]\d+)?", argument) else argument


def _invoke(command: Any, path: str, arguments: list[str]) -> int:
    try:
        context = command.make_context(path, [_as_value(each) for each in arguments])
    except typer.TyperException as fault:
        raise usage.explain(fault, path, command) from None
    for option in usage.repeated(command, arguments):
        terminal.show_notice(Text("cli.given_twice", option=option))
    with context, terminal.keeping_the_pipe() if context.params.get("svg") == "-" else nullcontext():
        try:
            command.invoke(context)
        except typer.Exit as stop:
            return stop.exit_code
    return 0
