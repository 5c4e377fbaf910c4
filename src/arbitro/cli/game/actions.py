"""`arbitro game do`: reads actions, plays them one by one, and asks a player at the keyboard for dice."""

import itertools
import json
import random
import secrets
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from arbitro.cli.ask import listed_documents
from arbitro.cli.common import answers, prompts, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, read
from arbitro.inputs.documents import parse_documents, parse_line, read_documents
from arbitro.inputs.files import LARGEST_FILE, MEGABYTE, decode, or_example
from arbitro.inputs.questions import Seed
from arbitro.saves import NoSuchGame, SavedGame, SeatedGame, Stale, StorageError


class _Seeded(Form):
    seed: Seed | None = None


def read_actions(source: str | None, game: str) -> Iterable[Any]:
    """The actions in a file, in the bundled example, or in the text itself. With no source, an empty one."""
    if source is None:
        return [{}]
    documents: Iterable[Any]
    if source == "-":
        documents = _piped()
    elif source.lstrip().startswith("{"):
        # YAML reads JSON too, and needs no quotes.
        try:
            documents = parse_documents(source, ".yaml")
        except ArbitroError as error:
            raise ArbitroError("FILE", error.text) from None
    else:
        documents = read_documents(or_example(source, game, "actions.jsonl"))
    return (action for document in documents for action in listed_documents(document, "do"))


def _piped() -> Iterator[Any]:
    """JSON Lines are played as they come, so that a program can wait for each answer."""
    stream = sys.stdin.buffer
    line = stream.readline(LARGEST_FILE + 1)
    try:
        line_by_line = isinstance(json.loads(line.decode("utf-8-sig")), dict)
    except (ValueError, RecursionError):
        line_by_line = False
    if not line_by_line:
        yield from parse_documents(_text(line + stream.read(LARGEST_FILE + 1)), "-")
        return
    for number in itertools.count(1):
        yield from parse_line(_text(line), number, "-")
        if not (line := stream.readline(LARGEST_FILE + 1)):
            return


def _text(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise ArbitroError("-", Text("rulings.file_too_large", megabytes=LARGEST_FILE // MEGABYTE))
    return decode(data, "-")


@dataclass
class Player:
    game: SavedGame | SeatedGame
    given: Given

    def play_all(self, actions: Iterable[Any]) -> bool:
        """Whether every action was understood. The command line's dice and choices go to the first."""
        thrown, revision, key = self.given.thrown(), self.given["revision"], self.given["key"]
        seed = read(_Seeded, {"seed": self.given["seed"]}).seed
        seeds = random.Random(secrets.randbits(64) if seed is None else seed)
        understood = True
        for number, action in enumerate(actions):
            if isinstance(action, dict):
                # Each action gets a seed of its own, or they would all roll the same dice.
                rolled = {"seed": int(seeds.random() * 2**32)} if self.given["roll"] or seed is not None else {}
                action = rolled | action | ({} if number else thrown)
            if number and not self.given["json"]:
                terminal.say()
            try:
                answer = self._play(action, revision, key and (f"{key}/{number}" if number else key))
            except (Stale, StorageError, NoSuchGame):
                raise
            except ArbitroError as error:
                understood = False
                if not self.given.printed(error.to_data()):
                    terminal.show_error(error.within(f"#{number + 1}") if number else error)
            else:
                revision = None if revision is None else answer.get("revision")
        return understood

    def _play(self, action: Any, revision: Any, key: str | None) -> Data:
        lang, odds = terminal.language(), self.given["odds"]
        answer = (
            self.game.odds(action, lang=lang) if odds else self.game.do(action, revision=revision, key=key, lang=lang)
        )
        if self.given.printed(answer):
            return answer
        if answer.get("repeated"):
            terminal.say(Text("cli-game.repeated"), style="yellow")
        elif "needs" in answer and not odds and prompts.at_keyboard():
            if (settled := self._ask_on(answer)) is None:
                terminal.say(Text("cli.dropped"), style="yellow")
                return {"revision": self.game.show()["revision"]}
            answer = settled | {"steps": []}
        answers.show_answer(answer, self.game.game)
        if "needs" in answer and not odds:
            self._say_waiting()
        return answer

    def _ask_on(self, answer: Data) -> Data | None:
        try:
            return prompts.play_saved(self.game, answer, lambda needs: prompts.ask_for(needs, self.game.game))
        except KeyboardInterrupt:
            terminal.say()
            self._say_waiting()
            raise

    def _say_waiting(self) -> None:
        terminal.say(Text("cli-game.waiting", id=self.game.id), style="yellow")
