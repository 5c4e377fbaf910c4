"""Puts a command's question to the referee."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arbitro import referee
from arbitro.cli.common import answers, prompts, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.core import ArbitroError

# From a question's field to the argument or option that filled it.
TypedAs = Callable[[str], str]


@contextmanager
def naming(typed_as: TypedAs) -> Iterator[None]:
    """An error names what was typed, and not its field."""
    try:
        yield
    except ArbitroError as error:
        raise ArbitroError(typed_as(error.field), error.text) from None


def ask(given: Given, question: Data, typed_as: TypedAs = str) -> Data:
    """The answer. Its picture goes to `--svg`."""
    with naming(typed_as):
        answer = referee.ask(question | ({"picture": True} if given["svg"] else {}), lang=terminal.language())
    if given["svg"] and "svg" in answer and "needs" not in answer:
        terminal.write_file(given["svg"], answer.pop("svg"))
    return answer


def settle(given: Given, question: Data, typed_as: TypedAs = str, *, prompt: bool = True) -> Data | None:
    """Shows the steps, asking the players for dice on the way. The rest of the answer, or None after JSON."""
    if given["json"]:
        terminal.show_json(ask(given, question, typed_as))
        return None
    if prompt and question.get("mode") != "odds":
        answer = prompts.play_out(lambda asked: ask(given, asked, typed_as), question)
    else:
        answer = ask(given, question, typed_as)
        answers.show_steps(answer["steps"])
    return answer | {"steps": []}
