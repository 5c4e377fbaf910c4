"""The fields of a question with dice."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal

from pydantic import field_validator

from arbitro.chance.tray import EMPTY, Tray
from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, Parsed, Question, field_name, parse_number, shown, whole, word
from arbitro.inputs.names import unknown_word
from arbitro.inputs.questions import Seed

LONGEST_LIST = 5000
MOST_EFFORT = 100


def parse_faces(value: object, sides: int) -> list[int]:
    """Faces from a list, from a lone face, or from text such as `4 5 6` or `4,5,6`."""
    return [_face(each, sides) for each in _faces(value)]


def _faces(value: object) -> list[Any]:
    return _items(re.findall(r"[^\s,;]+", value[: 10 * LONGEST_LIST]) if isinstance(value, str) else value)


def _items(value: object) -> list[Any]:
    items = list(value) if isinstance(value, list | tuple) else [value]
    if len(items) > LONGEST_LIST:
        raise ArbitroError("", Text("rulings.too_long", most=LONGEST_LIST))
    return items


def _face(value: object, sides: int) -> int:
    with suppress(ArbitroError):
        if (face := parse_number(value)) in range(1, sides + 1):
            return int(face)
    raise ArbitroError("", Text("chance.no_such_face", value=shown(value), sides=sides))


def _entry(value: object, sides: int) -> int | str:
    """A face, or a told die."""
    return f"~{_face(value[1:], sides)}" if isinstance(value, str) and value[:1] == "~" else _face(value, sides)


def _thrown(value: object, sides: int) -> list[int | str | list[int | str]]:
    thrown: list[int | str | list[int | str]] = []
    count = 0
    for each in _faces(value):
        handful = [_entry(face, sides) for face in _items(each)] if isinstance(each, list | tuple) else None
        thrown.append(_entry(each, sides) if handful is None else handful)
        count += len(handful or "1")
        if count > LONGEST_LIST:
            raise ArbitroError("", Text("rulings.too_long", most=LONGEST_LIST))
    return thrown


def _mapping(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise ArbitroError("", Text("rulings.not_a_form", value=shown(value)))
    return value


def _lists(
    given: Mapping[Any, Any], known: Mapping[str, Any], spanish: Mapping[str, str], parse: Callable[[Any, Any], Any]
) -> dict[str, Any]:
    lists = {}
    for key, value in given.items():
        name = field_name(key)
        if name not in known:
            name = next((means for each, means in spanish.items() if field_name(each) == name), name)
        if name not in known:
            raise ArbitroError(str(shown(key)), unknown_word(key, known, spanish))
        if name in lists:
            raise ArbitroError(name, Text("rulings.field_twice"))
        try:
            lists[name] = parse([] if value is None else value, known[name])
        except ArbitroError as error:
            raise error.within(name) from None
    return lists


_Lists = Annotated[
    Mapping[str, list[Any]] | None, Parsed(_mapping, {"type": "object", "additionalProperties": {"type": "array"}})
]


class Rolled(Form):
    """Dice and decisions. A subclass lists its `rolls` with their dice's sides, and its `decisions` with a parser.

    Players may call each by its name in `spanish`.
    """

    rolls: ClassVar[Mapping[str, int]] = {}
    decisions: ClassVar[Mapping[str, Callable[[object], Any]]] = {}
    spanish: ClassVar[Mapping[str, str]] = {}

    dice: _Lists = None
    choices: _Lists = None
    seed: Seed | None = None
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1

    @field_validator("dice")
    @classmethod
    def _read_dice(cls, dice: Mapping[Any, Any]) -> dict[str, Any]:
        return _lists(dice, cls.rolls, cls.spanish, _thrown)

    @field_validator("choices")
    @classmethod
    def _read_choices(cls, choices: Mapping[Any, Any]) -> dict[str, Any]:
        return _lists(choices, cls.decisions, cls.spanish, lambda value, parse: [parse(each) for each in _items(value)])

    @property
    def tray(self) -> Tray:
        return Tray(self.dice or {}, self.choices or {}) if self.dice or self.choices else EMPTY


class DiceQuestion(Rolled, Question):
    mode: Annotated[Literal["resolve", "odds"], word("resolve", "odds", resolver="resolve", probabilidades="odds")] = (
        "resolve"
    )
