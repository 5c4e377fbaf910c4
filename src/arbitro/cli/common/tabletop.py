"""What the commands of the games that move on a table share: points, table files, and asking."""

import re
from collections.abc import Callable
from typing import Any

from arbitro import referee
from arbitro.cli.common import terminal
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example, is_example
from arbitro.inputs.names import fold, printable, shown


def point(text: str | None, option: str, most_parts: int = 2) -> list[str] | None:
    """`12,30.5`, or with decimal commas `12 30,5` or `12;30,5`."""
    if text is None:
        return None
    inner = fold(text).strip("()[] ")
    for separator in (r" ?; ?", r",? ", ","):
        if 2 <= len(parts := re.split(separator, inner)) <= most_parts:
            return parts
    raise ArbitroError(option, Text("cli-tabletop.not_a_point", value=shown(text)))


def table_file(game: str, file: str) -> dict[str, Any]:
    return read_document(example(game, "table.toml") if is_example(file) else file)


def ask(question: dict[str, Any], svg: str | None, as_json: bool, typed_as: Callable[[str], str]) -> dict[str, Any]:
    """The answer, with its picture written to `svg`. For people, an error names what they typed, and not its field."""
    try:
        answer = referee.ask(question | {"picture": bool(svg)}, lang=terminal.language())
    except ArbitroError as error:
        raise (error if as_json else ArbitroError(typed_as(error.field), error.text)) from None
    if svg and "svg" in answer:
        terminal.write_file(svg, answer.pop("svg"))
    return answer


def say_written(*files: str | None) -> None:
    for file in files:
        if file and file != "-":
            terminal.say(Text("cli-tabletop.written", file=printable(file)), style="dim")
