"""Typer's help and usage errors, in the player's language. Every `help=` and `epilog=` is a message id."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from arbitro.cli.common import terminal
from arbitro.core import ArbitroError, Text, is_message
from arbitro.engine import registry
from arbitro.inputs import shown, unknown
from arbitro.inputs.names import nearest

HELP = ["--help", "-h"]

_TYPERS_WORDS = re.compile(r"^(Usage|Arguments|Options|Commands)(?=:)|(?<=\[)required(?=\])", re.MULTILINE)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        _translate(self, ctx)
        return _in_our_words(super().get_help(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # The parser takes a lone `-1` for an option, and our fields read a real minus sign.
        typed = [re.sub(r"^-(?=\d+([.,]\d+)?$)", "−", each) for each in args]
        with _explaining(ctx):
            rest = super().parse_args(ctx, HELP[:1] if set(HELP) & set(args) else typed)
        names = [each.partition("=")[0] for each in args]
        for each in self.params:
            takes_one = each.param_type_name == "option" and not (each.multiple or getattr(each, "is_flag", False))
            if takes_one and sum(map(names.count, each.opts)) > 1:
                terminal.show_notice(Text("cli.given_twice", option=each.opts[0]))
        return rest

    def invoke(self, ctx: Any) -> Any:
        with terminal.keeping_the_pipe() if ctx.params.get("svg") == "-" else nullcontext():
            return super().invoke(ctx)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        _translate(self, ctx)
        self.subcommand_metavar = terminal.placeholders("COMMAND")
        for each in self.commands.values():
            each.short_help = _said(each.help)
        return _in_our_words(super().get_help(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args == ["--"]:
            raise ArbitroError(ctx.command_path, unknown("--", self.commands))
        with _explaining(ctx):
            return super().parse_args(ctx, args or HELP[:1])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            raise ArbitroError(ctx.command_path, unknown(args[0], self.commands))
        return super().resolve_command(ctx, args)


def _said(help: str | None) -> str:
    said = Text(help).render(terminal.language()) if help and is_message(help) else help or ""
    # Not a blank like any other, because examples have braces of their own.
    return said.replace("{games}", ", ".join(registry.NAMES))


def _translate(command: Any, context: Any) -> None:
    command.help, command.options_metavar = _said(command.help), f"[{terminal.placeholders('OPTIONS')}]"
    # A paragraph that starts with \b keeps its lines.
    examples = f"\b\n{_said(command.epilog)}\n\n" if command.epilog and is_message(command.epilog) else ""
    command.epilog = f"{examples}--lang es|en: {_said('cli.option.lang')}"
    for each in command.params:
        each.help, each.show_default = _said(each.help), False
        each.metavar = each.metavar and terminal.placeholders(each.metavar)
    context.terminal_width = min(terminal.console().width, 100)
    command.get_help_option(context).help = _said("cli.option.help")


def _in_our_words(help: str) -> str:
    # Every argument is text, so its Python type tells a player nothing.
    help = help.replace("<str>", " " * 5)
    return _TYPERS_WORDS.sub(lambda word: _said(f"cli.help.{word[0].lower()}"), help)


@contextmanager
def _explaining(context: Any) -> Iterator[None]:
    """Turns the parser's complaint into our own error."""
    path = context.command_path
    try:
        yield
    except typer.BadParameter as fault:
        # Values are taken as text, so one can only be missing.
        missing: Any = fault.param
        name = missing.opts[0] if missing.param_type_name == "option" else missing.metavar
        raise ArbitroError(name, Text("cli.missing", path=path)) from None
    except typer.TyperException as fault:
        if not (option := getattr(fault, "option_name", None)):
            raise ArbitroError(path, Text("cli.extra_words", path=path)) from None
        known = [name for each in context.command.params for name in each.opts if name.startswith("-")]
        if option in (*known, *HELP):
            raise ArbitroError(option, Text("cli.option_value", path=path)) from None
        near = nearest(option, known)
        cure = Text("cli.no_such_option_near", near=near) if near else Text("cli.no_such_option", path=path)
        raise ArbitroError(str(shown(option)), cure) from None
