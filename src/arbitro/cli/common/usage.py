"""Help and usage errors in the player's language. In this package, every `help=` and `epilog=` is a message id."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from arbitro.cli.common import terminal
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.inputs.fields import parse_whole
from arbitro.inputs.names import nearest, shown

HELP = frozenset(("--help", "-h"))

# Options that many commands share. Values are taken as text, so that a form checks them and words the error.
AsJson = Annotated[bool, typer.Option("--json", help="cli.option.json")]
Seed = Annotated[str | None, typer.Option("--seed", metavar="N", help="cli.option.seed")]
Dice = Annotated[list[str] | None, typer.Option("--dice", metavar="ROLL=4,5", help="cli.option.dice")]
Choices = Annotated[list[str] | None, typer.Option("--choice", metavar="NAME=yes", help="cli.option.choice")]
Readings = Annotated[list[str] | None, typer.Option("--reading", metavar="NAME=VALUE", help="cli.option.reading")]
Effort = Annotated[str | None, typer.Option("--effort", metavar="N", help="cli.option.effort")]
SvgFile = Annotated[str | None, typer.Option("--svg", metavar="FILE", help="cli.option.svg")]


def new_app() -> typer.Typer:
    return typer.Typer(add_completion=False, rich_markup_mode=None)


def pairs(values: list[str] | None, option: str) -> dict[str, str]:
    """Repeated `--option name=value`. A name given twice has its values joined with a comma."""
    found: dict[str, str] = {}
    for each in values or ():
        name, equals, value = each.partition("=")
        if not equals:
            raise ArbitroError(option, Text("cli.not_a_pair", value=shown(each)))
        found[name] = f"{found[name]},{value}" if name in found else value
    return found


def thrown(dice: list[str] | None, choices: list[str] | None, between: str = ",") -> dict[str, Any]:
    """`--dice` and `--choice`, as the fields of a question or an action. The pattern `between` parts the choices."""
    decisions = {name: re.split(between, each.strip()) for name, each in pairs(choices, "--choice").items()}
    return {field: lists for field, lists in (("dice", pairs(dice, "--dice")), ("choices", decisions)) if lists}


def whole_option(option: str, value: object, low: int, high: int) -> int:
    try:
        return parse_whole(value, low, high)
    except ArbitroError as error:
        raise error.within(option) from None


def show_commands(path: str, about: Text, commands: Mapping[str, Text]) -> None:
    terminal.say(about)
    terminal.say()
    terminal.say(Text("cli.usage_of_group", path=path), style="bold")
    terminal.show_grid([(terminal.styled(name, "cyan"), summary) for name, summary in commands.items()])
    terminal.say()
    terminal.say(Text("cli.more_help", path=path), style="dim")


def show_options(path: str, command: Any) -> None:
    words, rows = [path], []
    for parameter in command.params:
        value = terminal.placeholders(parameter.metavar or parameter.name.upper())
        if parameter.param_type_name == "argument":
            name = value + ("..." if parameter.nargs == -1 else "")
            words.append(name if parameter.required else f"[{name}]")
        else:
            name = ", ".join([*parameter.opts, *parameter.secondary_opts]) + ("" if parameter.is_flag else f" {value}")
            words += [name] if parameter.required else []
        if not parameter.hidden:
            rows.append((terminal.styled(name, "cyan"), Text(parameter.help) if parameter.help else ""))
    terminal.say(Text(command.help))
    terminal.say()
    terminal.say(Text("cli.usage", line=" ".join(words)), style="bold")
    terminal.show_grid([*rows, (terminal.styled("--lang es|en", "cyan"), Text("cli.option.lang"))])
    if command.epilog:
        terminal.say()
        terminal.say_lines(Text(command.epilog))


def repeated(command: Any, arguments: list[str]) -> list[str]:
    """The options that take one value and were given several. The parser keeps the last."""
    typed = [each.partition("=")[0] for each in arguments]
    return [
        each.opts[0]
        for each in command.params
        if each.param_type_name == "option" and not (each.multiple or each.is_flag)
        if sum(map(typed.count, each.opts)) > 1
    ]


def explain(fault: Exception, path: str, command: Any) -> ArbitroError:
    """The parser's complaint as our own error."""
    parameter, option = getattr(fault, "param", None), getattr(fault, "option_name", None)
    if option and hasattr(fault, "possibilities"):
        near = nearest(option, [name for each in command.params for name in each.opts if name.startswith("-")])
        cure = Text("cli.no_such_option_near", near=near) if near else Text("cli.no_such_option", path=path)
        return ArbitroError(str(shown(option)), cure)
    if option:
        return ArbitroError(str(shown(option)), Text("cli.option_value", path=path))
    if parameter is not None:
        name = (
            parameter.opts[0] if parameter.param_type_name == "option" else parameter.metavar or parameter.name.upper()
        )
        missing = type(fault).__name__ == "MissingParameter"
        return ArbitroError(name, Text("cli.missing" if missing else "cli.option_value", path=path))
    return ArbitroError(path, Text("cli.extra_words", path=path))
