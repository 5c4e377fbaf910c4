"""Input that cannot be understood. What the rules forbid is not an error: see `answers.Illegal`."""

from arbitro.core.language import Lang, Text, locale_language


class ArbitroError(ValueError):
    """Bad input. `field` names the place, such as `target.wounds`, and `message` gives the cure.

    Raised inside a form's validator, `field` is relative to the thing being validated, and may be empty.
    """

    def __init__(self, field: str, text: Text, lang: Lang | None = None) -> None:
        super().__init__(field, text)
        self.field = field
        self.text = text
        self.lang = lang

    @property
    def message(self) -> str:
        return self.text.render(self.lang or locale_language())

    def within(self, *place: str | int) -> "ArbitroError":
        """The same error, seen from the form that holds the faulty one."""
        return type(self)(".".join(str(part) for part in (*place, self.field) if part != ""), self.text, self.lang)

    def in_file(self, path: object) -> "ArbitroError":
        """The same error, with the file named before the field."""
        return type(self)(": ".join(filter(None, (str(path), self.field))), self.text, self.lang)

    def to_data(self, lang: Lang | None = None) -> dict[str, dict[str, str]]:
        return {"error": {"field": self.field, "message": self.text.render(lang) if lang else self.message}}

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class TooMuchWork(ArbitroError):
    """A calculation past its work budget."""
