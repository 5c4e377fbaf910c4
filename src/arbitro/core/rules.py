"""The rule book: each rule's id, how well it is sourced, and the readings that can be switched."""

from dataclasses import dataclass, field
from typing import Any, Literal

from arbitro.core.language import Text, spell

Label = Literal["sourced", "base", "reading", "stand_in"]


@dataclass(frozen=True)
class Reading:
    """A point where the sources allow several readings. The first option is the default.

    Options that are words can also be given in `spanish`, in the same order.
    """

    name: str
    options: tuple[str | bool, ...]
    spanish: tuple[str, ...] = ()

    def in_spanish(self, option: str | bool) -> str:
        return spell(option, "es") if isinstance(option, bool) else self.spanish[self.options.index(option)]


@dataclass(frozen=True)
class Rule:
    """A rule, worded in the catalogue `GAME-rules` under `ID.title` and `ID.text`.

    `notes` are the clauses whose label differs from the rule's, each worded under `ID.NOTE`. Each option of a reading
    is worded under `ID.READING.OPTION`.
    """

    id: str
    label: Label = "sourced"
    notes: dict[str, Label] = field(default_factory=dict)
    readings: tuple[Reading, ...] = ()

    def explain(self, game: str) -> dict[str, Any]:
        def worded(*parts: str | bool) -> Text:
            return Text(".".join([f"{game}-rules", self.id, *(str(part).lower() for part in parts)]))

        return {
            "id": self.id,
            "game": game,
            "label": self.label,
            "title": worded("title"),
            "text": worded("text"),
            "notes": [{"label": label, "text": worded(name)} for name, label in self.notes.items()],
            "readings": [
                {
                    "name": reading.name,
                    "default": reading.options[0],
                    "options": [
                        {"value": option, "spanish": reading.in_spanish(option), "text": worded(reading.name, option)}
                        for option in reading.options
                    ],
                }
                for reading in self.readings
            ],
        }
