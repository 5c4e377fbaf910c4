"""`arbitro ask`: answers the questions in a file."""

from typing import Annotated, Any

import typer

from arbitro import referee
from arbitro.cli.common import answers, terminal
from arbitro.cli.common.options import JSON, Commands, Given
from arbitro.core import ArbitroError, Lang, Text
from arbitro.inputs import field_name
from arbitro.inputs.documents import read_each

app = Commands("cli")


@app.add(JSON)
def ask(given: Given, file: Annotated[str, app.argument("FILE", "ask.file")]) -> None:
    lang = terminal.language()
    questions = [each for document in read_each(file) for each in listed_documents(document, "ask")]
    failed = False
    for number, question in enumerate(questions, 1):
        if len(questions) > 1 and not given["json"]:
            terminal.say(Text("cli.ask.number", number=number), style="bold underline")
        failed |= not _answer(given, question, lang)
    if failed:
        raise typer.Exit(2)


def listed_documents(document: Any, naming_field: str) -> list[Any]:
    """TOML has no list at the top, so many questions or actions are an array of tables, such as `[[question]]`."""
    if isinstance(document, dict) and len(document) == 1:
        [(name, value)] = document.items()
        if field_name(name) != naming_field and isinstance(value, list) and value and isinstance(value[0], dict):
            return value
    return [document]


def _answer(given: Given, question: Any, lang: Lang) -> bool:
    try:
        if isinstance(question, ArbitroError):
            raise question
        answer = referee.ask(question, lang=lang)
    except ArbitroError as error:
        if not given.printed(error.to_data(error.lang or lang)):
            terminal.show_error(error)
        return False
    if given.printed(answer):
        return True
    fields = {field_name(key): value for key, value in question.items()}
    terminal.use_language(referee.read_language(fields.get("lang") or lang))
    answers.show_answer(answer, field_name(fields["ask"]).partition(".")[0])
    terminal.use_language(lang)
    return True
