"""What a player reads: a message id and its numbers, put into words only when shown."""

import os
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, Self

from arbitro.core.catalogues import catalogue

Lang = Literal["es", "en"]
LANGUAGES: tuple[Lang, ...] = ("es", "en")


def locale_language() -> Lang:
    """Whichever of Spanish and English the user's locale names first, and otherwise English."""
    for variable in ("ARBITRO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        # LANGUAGE lists what the user would like, so the choice goes on past a language that we lack.
        for value in os.environ.get(variable, "").lower().split(":"):
            if value.startswith(("es", "spanish")):
                return "es"
            if value.startswith("en") or (value and variable != "LANGUAGE"):
                return "en"
    if sys.platform == "win32":
        import ctypes

        spanish = 0x0A
        return "es" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == spanish else "en"
    return "en"


class Text:
    """A message, such as `Text("killteam.injury_dice", count=3)`.

    The id starts with its catalogue's domain. `count` picks the plural form. A value is a string, a number, another
    Text, or a list of these, which is joined with commas.
    """

    __slots__ = ("_said", "id", "values")

    def __init__(self, id: str, /, **values: Any) -> None:
        self.id = id
        self.values = values
        self._said: tuple[Lang, str] | None = None

    def render(self, lang: Lang) -> str:
        said = self._said
        if said is None or said[0] != lang:
            said = self._said = lang, self._worded(lang)
        return said[1]

    def _worded(self, lang: Lang) -> str:
        values = self.values
        singular, plural = _templates(self.id, lang)
        if not values:
            return singular
        template = singular if values.get("count") == 1 else plural
        blanks = _Blanks(values)
        for name, value in values.items():
            if type(value) is not int:
                blanks[name] = spell(value, lang)
        return template.format_map(blanks)

    def to_data(self) -> dict[str, Any]:
        """Plain data in no language, for storing."""
        return {"id": self.id, "values": {name: to_stored(value) for name, value in self.values.items()}}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["id"], **{name: from_stored(value) for name, value in data["values"].items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.id, self.values) == (other.id, other.values)

    def __hash__(self) -> int:
        # Models without a name differ only in their number, and there may be hundreds.
        return hash((self.id, self.values.get("number")))

    def __repr__(self) -> str:
        return f"Text({self.id!r}, **{self.values!r})"


class Bilingual(Text):
    """A message whose values differ with the language, such as the words that a field takes."""

    __slots__ = ("spanish",)

    def __init__(self, english: Text, spanish: Text) -> None:
        super().__init__(english.id, **english.values)
        self.spanish = spanish

    def _worded(self, lang: Lang) -> str:
        return self.spanish.render(lang) if lang == "es" else super()._worded(lang)


class _Blanks(dict[str, Any]):
    # A message stored by an older version may lack a value that today's wording uses.
    def __missing__(self, name: str) -> str:
        return "?"


@lru_cache(maxsize=8192)
def _templates(id: str, lang: Lang) -> tuple[str, str]:
    messages = catalogue(id.partition(".")[0], lang)
    # In early Python 3.11, such as Debian 12's, `gettext` does not find a message that has a plural.
    if (singular := messages.ngettext(id, id, 1)) == id:
        singular = messages.gettext(id)
    return singular, messages.ngettext(id, singular, 2)


def is_message(id: str) -> bool:
    return _templates(id, "en")[0] != id


def spell(value: object, lang: Lang) -> str:
    """Any value of a message, as a player reads it."""
    if isinstance(value, str):
        return value
    if isinstance(value, Text):
        return value.render(lang)
    if isinstance(value, bool):
        return Text("rulings.yes" if value else "rulings.no").render(lang)
    if isinstance(value, float):
        return decimal(value, lang)
    if isinstance(value, list | tuple):
        # A decimal comma would be lost among the list's commas.
        separator = "; " if lang == "es" and any(isinstance(item, float) for item in value) else ", "
        return separator.join([spell(item, lang) for item in value])
    return str(value)


def decimal(value: float, lang: Lang, places: int = 2) -> str:
    """22.5 as `22.5` or `22,5`, with no trailing zeros."""
    digits = f"{round(value, places) + 0.0:.{places}f}"
    if places:
        digits = digits.rstrip("0").rstrip(".")
    return digits.replace(".", ",") if lang == "es" else digits


def percent(chance: Fraction | float) -> Text:
    """A chance as a percentage that never rounds the possible to 0 or the uncertain to 100."""
    tenths = round(chance * 1000)
    if tenths == 0 and chance > 0:
        return Text("rulings.percent_under")
    if tenths == 1000 and chance < 1:
        return Text("rulings.percent_over")
    return Text("rulings.percent", whole=tenths // 10, tenth=tenths % 10)


def in_words(data: Any, lang: Lang) -> Any:
    """Plain data with every Text in it rendered."""
    if isinstance(data, Text):
        return data.render(lang)
    if isinstance(data, (list, tuple)):
        return [in_words(value, lang) for value in data]
    if isinstance(data, (dict, Mapping)):
        return {key: in_words(value, lang) for key, value in data.items()}
    return fraction(data.numerator, data.denominator) if isinstance(data, Fraction) else data


def fraction(numerator: int, denominator: int) -> str:
    """One that is in lowest terms, as an answer spells it."""
    try:
        return str(numerator) if denominator == 1 else f"{numerator}/{denominator}"
    except ValueError:
        from arbitro.core.errors import TooMuchWork

        # Python refuses to spell, or to read back, an integer of more than 4,300 digits.
        raise TooMuchWork("mode", Text("chance.fraction_too_long")) from None


def to_stored(data: Any) -> Any:
    """Plain data with every Text in it kept as `{"$text": ...}`, in no language."""
    if isinstance(data, Text):
        return {"$text": data.to_data()}
    if isinstance(data, Mapping):
        return {key: to_stored(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [to_stored(value) for value in data]
    return data if data is None or isinstance(data, str | int | float) else str(data)


def from_stored(data: Any) -> Any:
    """The reverse of `to_stored`."""
    if isinstance(data, Mapping):
        if isinstance(data.get("$text"), Mapping):
            return Text.from_data(data["$text"])
        return {key: from_stored(value) for key, value in data.items()}
    if isinstance(data, list):
        return [from_stored(value) for value in data]
    return data
