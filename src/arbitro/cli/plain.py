"""The commands of a game that has none of its own: one for each of its questions."""

from functools import partial
from typing import Annotated, Any

from arbitro.cli.common import answers, asking, terminal
from arbitro.cli.common.options import (
    CHOICES,
    DICE,
    EFFORT,
    JSON,
    ODDS,
    READINGS,
    SEED,
    SVG,
    Commands,
    Data,
    Given,
    pairs,
)
from arbitro.core import Text
from arbitro.engine import registry
from arbitro.inputs import field_name
from arbitro.inputs.documents import parse_document, read_document

# The options for a question that has each of these fields.
_OPTIONS = {
    "dice": ODDS | DICE,
    "choices": CHOICES,
    "seed": SEED,
    "readings": READINGS,
    "effort": EFFORT,
    "picture": SVG,
}
_Words = Annotated[list[str] | None, Commands("cli").argument("FILE NAME=VALUE", "plain.words")]


def commands(game: str) -> Commands:
    app = Commands("cli")
    # Without a callback, Typer would take a lone question for the whole command.
    app.callback()(lambda: None)
    for name in registry.game(game).questions:
        fields = registry.game(game).question(name).form.model_fields
        own = [each for each in fields if each not in (*_OPTIONS, "ask", "lang", "mode")]
        about = terminal.words(Text("cli.plain.about", question=f"{game}.{name}", fields=own or "-"))
        options = [each for field, each in _OPTIONS.items() if field in fields]
        app.add(*options, JSON, name=name, help=about)(partial(_answer, game, name))
    return app


def _answer(game: str, name: str, given: Given, words: _Words = None) -> None:
    question: Data = {}
    if words and "=" not in words[0]:
        question = {field_name(key): value for key, value in read_document(words.pop(0)).items()}
    for path, value in pairs(words, "NAME=VALUE").items():
        # Brackets hold a list or fields, as in YAML.
        written = parse_document(f"value: {value}", f"{path}.yaml")["value"] if value[:1] in ("[", "{") else value
        question = _with(question, field_name(path).split("."), written)
    if answer := asking.settle(given, question | given.common() | {"ask": f"{game}.{name}"}):
        answers.show_answer(answer, game)


def _with(fields: Any, path: list[str], value: Any) -> Any:
    """`target.armour=3` reaches inside `target`."""
    if not path:
        return value
    fields = fields if isinstance(fields, dict) else {}
    return fields | {path[0]: _with(fields.get(path[0]), path[1:], value)}
