"""What the commands of the games that move on a table share: points, asking, and naming the files written."""

import re

from arbitro.cli.common import asking, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.core import ArbitroError, Text
from arbitro.inputs import fold, printable, shown


def point(text: str | None, option: str, most_parts: int = 2) -> list[str] | None:
    """`12,30.5`, or with decimal commas `12 30,5` or `12;30,5`."""
    if text is None:
        return None
    inner = fold(text).strip("()[] ")
    for separator in (r" ?; ?", r",? ", ","):
        if 2 <= len(parts := re.split(separator, inner)) <= most_parts:
            return parts
    raise ArbitroError(option, Text("cli-tabletop.not_a_point", value=shown(text)))


def ask(given: Given, question: Data, typed_as: asking.TypedAs) -> Data:
    """For people, an error names what they typed. For programs, it names the question's field."""
    return asking.ask(given, question | given.common(), str if given["json"] else typed_as)


def say_written(*files: str | None) -> None:
    for file in files:
        if file and file != "-":
            terminal.say(Text("cli-tabletop.written", file=printable(file)), style="dim")
