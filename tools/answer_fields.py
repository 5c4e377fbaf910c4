"""The fields of real answers: to the sample questions, and to the playthroughs' actions and saved games."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from arbitro import ArbitroError
from arbitro.saves import SavedGame, Saves
from tests import samples
from tests.playthroughs import record
from tools.outline import Name

# These are alike in every answer, and are listed once, under `answer *`.
COMMON = ("steps", "needs", "advice", "used")
# In a saved game's calls, these are listed elsewhere (actions, answers, states), or are stored data that has a version.
ELSEWHERE = ("action", "answer", "state", "view", "can", "changes")


def answer_fields() -> Iterator[Name]:
    for ask, answer in samples.answers():
        yield from _answer(answer, ask)
    with tempfile.TemporaryDirectory() as home:
        saves = Saves(home)
        for name in record.GAMES:
            yield from _played(saves, name)


def _answer(answer: dict[str, Any], *to: str) -> Iterator[Name]:
    # A JSON Schema has its own standard.
    yield from _fields(("answer", *to), answer, (*COMMON, "schema") if to == ("killteam.abilities",) else COMMON)
    yield from _fields(("answer", "*"), {field: answer[field] for field in COMMON if field in answer}, ("odds",))


def _fields(path: Name, data: Any, unopened: tuple[str, ...] = ()) -> Iterator[Name]:
    yield path
    if isinstance(data, list | tuple):
        for item in data:
            yield from _fields(path, item, unopened)
    elif isinstance(data, dict) and path[-1] not in unopened and not _is_distribution(path, data):
        for key, value in data.items():
            yield from _fields((*path, "*" if _is_a_name(path, key, value) else key), value, unopened)


def _is_a_name(path: Name, key: str, value: Any) -> bool:
    """Whether a key is the players' own, such as a unit's name, or the mark of a model on a map."""
    on_a_map = path[-1] == "models" and isinstance(value, dict) and "at" in value
    return on_a_map or not re.fullmatch("[a-z_][a-z_0-9]*", key)


def _is_distribution(path: Name, data: dict[str, Any]) -> bool:
    return "odds" in path and all(isinstance(chance, str) for chance in data.values())


def _played(saves: Saves, name: str) -> Iterator[Name]:
    lines = [line for line in record.script(name) if isinstance(line, dict)]
    game, doing = saves.new(lines[0]), ""
    for number, line in enumerate(lines[1:]):
        if "game" in line:
            yield from _calls(saves, game)
            game = saves.new(line)
        elif "call" in line:
            yield from _fields(("saved", line["call"]), getattr(game, line["call"])(), ELSEWHERE)
        else:
            with suppress(ArbitroError):
                answer = game.do(line)
                doing = line.get("do", doing)
                yield from _answer(answer, name, "do", doing)
                if "needs" in answer:
                    yield from _answer(game.odds({}), name, "do", doing)
        if number % 10 == 0:
            shown = game.show()
            yield from _fields(("saved", "show"), shown, ELSEWHERE)
            yield from _fields(("saved", name), {part: shown[part] for part in ("state", "view")})
    yield from _calls(saves, game)


def _calls(saves: Saves, game: SavedGame) -> Iterator[Name]:
    answers = {"rename": game.rename("Otra"), "log": game.log(), "export": game.export(), "games": saves.games()}
    for call, answer in answers.items():
        yield from _fields(("saved", call), answer, ELSEWHERE)
