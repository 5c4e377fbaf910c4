"""Asks the players for each handful of dice and each decision that a ruling needs."""

import random
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any

from arbitro import referee
from arbitro.chance.questions import parse_faces
from arbitro.chance.tray import joined
from arbitro.cli import answers, terminal
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.fields import parse_flag
from arbitro.rulings.forms import read
from arbitro.rulings.language import Text
from arbitro.rulings.names import fold, unknown

Data = dict[str, Any]


def play_out(answer_to: Callable[[Data], Data], question: Data, game: str) -> Data:
    """Adds dice and choices to a question until it is settled, showing the steps as they come."""

    def go_on(_: Data, more: Data) -> Data:
        nonlocal question
        # What was given may be text, or under another spelling of its name.
        given = read(referee.find_question(question["ask"]).form, question)
        question = question | {kind: joined(getattr(given, kind) or {}, lists) for kind, lists in more.items()}
        return answer_to(question)

    return ask_on(answer_to(question), go_on, game)


def ask_on(answer: Data, go_on: Callable[[Data, Data], Data], game: str) -> Data:
    """Shows each answer's new steps and asks for what it needs. From both, `go_on` gets the next answer."""
    told: list[Any] = []
    while True:
        same = next((at for at, step in enumerate(told) if answer["steps"][at : at + 1] != [step]), len(told))
        answers.show_steps(answer["steps"][same:])
        if "needs" not in answer:
            return answer
        told, answer = answer["steps"], go_on(answer, ask_for(answer["needs"], game))


def ask_for(needs: Mapping[str, Any], game: str) -> Data:
    """What the player enters, as the `dice` or `choices` to add. A slip is explained and asked again."""
    terminal.say()
    answers.show_needs(needs, game)
    while True:
        try:
            if "roll" in needs:
                return {"dice": {needs["roll"]: [_handful(needs, read_line(Text("cli.prompt.dice")))]}}
            prompt = Text("cli.prompt.choice" if "best" in needs else "cli.prompt.first")
            return {"choices": {needs["choice"]: [_option(needs, read_line(prompt))]}}
        except ArbitroError as error:
            terminal.show_error(error)
        except EOFError:
            terminal.say()
            raise ArbitroError("dice" if "roll" in needs else "choices", Text("cli.input_ended")) from None


def read_line(prompt: Text) -> str:
    """Raises EOFError when the input ends."""
    try:
        reply = input(f"{terminal.words(prompt)} > ")
    except UnicodeDecodeError:
        reply = "?"
    if not sys.stdin.isatty():
        print(terminal.words(reply))
    return reply.strip()


def _handful(needs: Mapping[str, Any], reply: str) -> list[int]:
    if not reply:
        faces = [random.randint(1, needs["sides"]) for _ in range(needs["handful"])]
        terminal.say(Text("cli.rolled", faces=faces))
        return faces
    # With one-digit faces, `456` is three dice.
    faces = parse_faces(list(reply) if needs["sides"] < 10 and re.fullmatch(r"\d+", reply) else reply, needs["sides"])
    if not 0 < len(faces) <= needs["handful"]:
        raise ArbitroError("", Text("cli.handful_size", count=needs["handful"], given=len(faces)))
    return faces


def _option(needs: Mapping[str, Any], reply: str) -> Any:
    values = [option["value"] for option in needs["options"]]
    if not reply:
        return needs.get("best", values[0])
    numbered = {str(number): value for number, value in enumerate(values, 1)}
    named = {fold(str(value)): value for value in values} | {fold(o["text"]): o["value"] for o in needs["options"]}
    if fold(reply) in named | numbered:
        return (named | numbered)[fold(reply)]
    if all(isinstance(value, bool) for value in values):
        return parse_flag(reply)
    raise ArbitroError("", unknown(reply, numbered))
