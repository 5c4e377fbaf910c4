"""The fields that every question shares."""

from typing import Annotated, Literal

from arbitro.core import Lang
from arbitro.inputs.fields import whole, word
from arbitro.inputs.forms import Form

LanguageField = word("es", "en", espanol="es", castellano="es", spanish="es", english="en", ingles="en")
Seed = Annotated[int, whole(-(2**64), 2**64)]


class Question(Form):
    """A question without dice. It takes a seed all the same, so that one seed can be put on a whole file."""

    ask: str = ""
    lang: Annotated[Lang, LanguageField] | None = None
    mode: Annotated[Literal["resolve", "odds"], word("resolve")] = "resolve"
    seed: Seed | None = None
