"""The kinds of field that forms are made of. Each takes a value as people really write it.

Use them in `Annotated`: `wounds: Annotated[int, whole(1, 100)]`.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from arbitro.core import ArbitroError, Reading, Text
from arbitro.inputs.names import fold, printable, shown, unknown_word

_NUMBER = re.compile(r"([+-]?) ?(\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})", re.ASCII)
_FLAGS = dict.fromkeys(("true", "yes", "y", "si", "s", "verdadero", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "falso", "0"), False
)
LONGEST_NAME = 200


@dataclass(frozen=True, eq=False)
class Parsed:
    """A field read by `parse`, which raises ArbitroError, and published with the JSON Schema `schema`.

    `dump` turns the value back into data that `parse` reads, when it is not plain data already.
    """

    parse: Callable[[Any], Any]
    schema: Mapping[str, Any]
    dump: Callable[[Any], Any] | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        dump = core_schema.plain_serializer_function_ser_schema(self.dump) if self.dump else None
        return core_schema.no_info_plain_validator_function(self.parse, serialization=dump)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return dict(self.schema)


def parse_number(value: object) -> int | float:
    """A finite number, also from text with a Unicode minus or a decimal comma."""
    if isinstance(value, str) and len(value) < 80 and (match := _NUMBER.fullmatch(fold(value))):
        digits = match[1] + match[2].replace(",", ".")
        return float(digits) if "." in digits else int(digits)
    if isinstance(value, bool) or not (isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))):
        raise ArbitroError("", Text("rulings.not_a_number", value=shown(value)))
    return value


def _within(number: int | float, low: float, high: float) -> None:
    if not low <= number <= high:
        raise ArbitroError("", Text("rulings.out_of_range", value=shown(number), low=low, high=high))


def parse_whole(value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    try:
        number = parse_number(value)
    except ArbitroError:
        number = None
    if number is None or number != int(number):
        raise ArbitroError("", Text("rulings.not_whole", value=shown(value)))
    _within(number, low, high)
    return int(number)


def whole(low: int, high: int) -> Parsed:
    """A whole number from `low` to `high`."""

    def parse(value: object) -> int:
        return value if type(value) is int and low <= value <= high else parse_whole(value, low, high)

    return Parsed(parse, {"type": "integer", "minimum": low, "maximum": high})


def to_roll(low: int, high: int) -> Parsed:
    """A number to reach on a die, written `4`, `4+` or `4++`."""

    def parse(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        return parse_whole(value.strip().rstrip("+") if isinstance(value, str) else value, low, high)

    return Parsed(parse, {"type": ["integer", "string"], "minimum": low, "maximum": high})


def real(low: float, high: float) -> Parsed:
    """A finite number from `low` to `high`."""

    def parse(value: object) -> float:
        number = parse_number(value)
        _within(number, low, high)
        return float(number)

    return Parsed(parse, {"type": "number", "minimum": low, "maximum": high})


def word(*words: str, **synonyms: str) -> Parsed:
    """One of `words`, in any case, with spaces or hyphens for underscores. `derecha="right"` adds a synonym."""
    meanings = {fold(each): each for each in words} | {fold(each): means for each, means in synonyms.items()}

    def parse(value: object) -> str:
        if isinstance(value, str):
            meaning = meanings.get(value) or meanings.get(fold(value[:100]).replace(" ", "_").replace("-", "_"))
            if meaning:
                return meaning
        raise ArbitroError("", unknown_word(value, words, synonyms))

    return Parsed(parse, {"type": "string", "enum": list(words)})


def reading(of: Reading) -> Parsed:
    """One of a reading's options."""
    options = list(map(str, of.options))
    return word(*options, **dict(zip(of.spanish, options, strict=True)))


def parse_flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    flag = _FLAGS.get(fold(str(shown(value))))
    if flag is None:
        raise ArbitroError("", Text("rulings.not_a_flag", value=shown(value)))
    return flag


def line(longest: int) -> Parsed:
    """One line of the user's own text, never empty."""

    def parse(value: object) -> str:
        if type(value) is int and abs(value) < 10**30:
            value = str(value)
        if not isinstance(value, str):
            raise ArbitroError("", Text("rulings.not_text", value=shown(value)))
        text = " ".join(printable(value[: longest * 10]).split())
        if not 0 < len(text) <= longest:
            raise ArbitroError("", Text("rulings.text_length", longest=longest))
        return text

    return Parsed(parse, {"type": "string", "minLength": 1, "maxLength": longest})


Flag = Annotated[bool, Parsed(parse_flag, {"type": "boolean"})]
Name = Annotated[str, line(LONGEST_NAME)]

_T = TypeVar("_T")
# A short list, for which a lone item will do.
Several = Annotated[
    tuple[_T, ...],
    Field(max_length=200),
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value]),
]
