"""Asks the players for each handful of dice and each decision that a ruling needs."""

import random
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from arbitro import referee
from arbitro.chance.questions import parse_faces
from arbitro.chance.tray import joined
from arbitro.cli.common import answers, terminal
from arbitro.cli.common.options import Data
from arbitro.core import ArbitroError, Text
from arbitro.inputs import fold, parse_flag, parse_whole, read, unknown

if TYPE_CHECKING:
    from arbitro.saves import SavedGame, SeatedGame

# Gets the dice or the choice that an answer needs.
Asker = Callable[[Data], Data]

_UNDO = ("undo", "deshacer")


class InputEnded(ArbitroError):
    """There is nothing more to read, and the ruling is not settled."""


class _Undo(Exception):
    """The player takes back the last thing entered."""


def at_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def play_out(answer_to: Callable[[Data], Data], question: Data) -> Data:
    """Adds dice and choices to a question until it is settled, showing the steps as they come."""
    asked, game = [question], question["ask"].partition(".")[0]

    def go_on(_: Data, more: Data) -> Data:
        # What was given may be text, or under another spelling of its name.
        given = read(referee.find_question(question["ask"]).form, asked[-1])
        asked.append(asked[-1] | {kind: joined(getattr(given, kind) or {}, lists) for kind, lists in more.items()})
        return answer_to(asked[-1])

    def go_back(answer: Data) -> Data:
        if len(asked) == 1:
            terminal.say(Text("cli.nothing_to_take_back"), style="yellow")
            return answer
        asked.pop()
        terminal.say(Text("cli.taken_back"), style="yellow")
        return answer_to(asked[-1])

    return _ask_on(answer_to(question), go_on, go_back, lambda needs: ask_for(needs, game))


def waiting_answer(shown: Data) -> Data:
    """The answer of the action that a shown game waits on, as `do` gave it."""
    return {**shown["waiting"]["answer"], "revision": shown["revision"]}


def play_saved(game: "SavedGame | SeatedGame", answer: Data, ask: Asker) -> Data | None:
    """Settles a saved game's action, storing each handful as it is typed. None if the player takes it all back."""
    lang = terminal.language()

    def go_on(answer: Data, more: Data) -> Data:
        return game.do(more, revision=answer["revision"], lang=lang)

    def go_back(answer: Data) -> Data:
        shown = game.undo(revision=answer["revision"], lang=lang)
        if not shown["waiting"]:
            raise _Undo
        terminal.say(Text("cli.taken_back"), style="yellow")
        return waiting_answer(shown)

    try:
        return _ask_on(answer, go_on, go_back, ask)
    except _Undo:
        return None


def _ask_on(answer: Data, go_on: Callable[[Data, Data], Data], go_back: Callable[[Data], Data], ask: Asker) -> Data:
    """Shows each answer's new steps and asks for what it needs, until one needs nothing."""
    told: list[Any] = []
    while True:
        same = next((at for at, step in enumerate(told) if answer["steps"][at : at + 1] != [step]), len(told))
        answers.show_steps(answer["steps"][same:])
        if "needs" not in answer:
            return answer
        told = answer["steps"]
        try:
            more = ask(answer["needs"])
        except _Undo:
            answer = go_back(answer)
        else:
            answer = go_on(answer, more)


def ask_for(needs: Mapping[str, Any], game: str) -> Data:
    """What the player enters, as the `dice` or `choices` to add. A slip is explained and asked again."""
    terminal.say()
    answers.show_needs(needs, game)
    while True:
        try:
            if "roll" in needs:
                reply = _reply(_how_to_count(needs) if "counts" in needs else Text("cli.prompt.dice"))
                counted = "counts" in needs and reply.startswith("=")
                return {"dice": {needs["roll"]: [_counted(needs, reply[1:]) if counted else _handful(needs, reply)]}}
            prompt = Text("cli.prompt.choice" if "best" in needs else "cli.prompt.first")
            return {"choices": {needs["choice"]: [_option(needs, _reply(prompt))]}}
        except ArbitroError as error:
            terminal.show_error(error)
        except EOFError:
            terminal.say()
            raise InputEnded("dice" if "roll" in needs else "choices", Text("cli.input_ended")) from None


def _reply(prompt: Text) -> str:
    reply = read_line(prompt)
    if fold(reply) in _UNDO:
        raise _Undo
    return reply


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


def _how_to_count(needs: Mapping[str, Any]) -> Text:
    questions = " ".join(each["text"] for each in needs["counts"])
    return Text("cli.prompt.counts", questions=questions, example=",".join("N" * len(needs["counts"])))


def _counted(needs: Mapping[str, Any], reply: str) -> list[str]:
    """Told dice, from the answer to each question. Each counts among the dice of the one before it."""
    numbers = reply.replace(",", " ").split()
    if len(numbers) != len(needs["counts"]) and numbers != ["0"]:
        raise ArbitroError("", Text("cli.counts_wanted", count=len(needs["counts"])))
    dice, among = ["~1"] * needs["count"], needs["count"]
    for number, asked in zip(numbers, needs["counts"], strict=False):
        among = parse_whole(number, 0, among)
        dice[:among] = [asked["die"]] * among
    return dice


def _option(needs: Mapping[str, Any], reply: str) -> Any:
    values = [option["value"] for option in needs["options"]]
    if not reply:
        return needs.get("best", values[0])
    numbered = dict(zip(answers.option_keys(needs["options"]), values, strict=True))
    named = {fold(str(value)): value for value in values} | {fold(o["text"]): o["value"] for o in needs["options"]}
    if fold(reply) in named | numbered:
        return (named | numbered)[fold(reply)]
    if all(isinstance(value, bool) for value in values):
        with suppress(ArbitroError):
            return parse_flag(reply)
    raise ArbitroError("", unknown(reply, numbered))
