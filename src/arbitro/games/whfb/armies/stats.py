"""A model's profile, in English or Spanish, as numbers."""

import re
from dataclasses import dataclass
from typing import Self

from arbitro.armies.tree import Profile
from arbitro.games.whfb.state.troops import HEADINGS
from arbitro.inputs import fold

# Each characteristic, and its names in the files.
_NAMES = {
    "move": ("m", "mv"),
    **HEADINGS,
    "save": ("sv", "tsa"),
    "ward": ("sv+", "tse"),
    "unit_strength": ("us", "potencia"),
    "base": ("base", "peana"),
    "kind": ("tipo",),
}
CHARACTERISTICS = tuple(HEADINGS)
_DICE = re.compile(r"(\d?)d([36])(?: ?\+ ?(\d))?")
_BASE = re.compile(r"([1-9]\d{1,2}) ?(?:mm)? ?[x×] ?([1-9]\d{1,2})")


@dataclass(frozen=True)
class Stats:
    name: str
    written: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, profile: Profile) -> Self:
        found = ((field, next(filter(None, map(profile.get, names)), "")) for field, names in _NAMES.items())
        return cls(profile.name, tuple((field, text[:60]) for field, text in found if text.strip("-–— ")))

    def text(self, field: str) -> str:
        return dict(self.written).get(field, "")

    def __getitem__(self, field: str) -> int | None:
        """Of `4(5)`, the 4. Of dice, their mean, rounded down."""
        text = fold(self.text(field))
        if dice := _DICE.match(text):
            return int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0)
        digits = re.match(r"\(?(\d{1,2})(?!\d)", text)
        return int(digits[1]) if digits else None

    def is_plain(self, field: str) -> bool:
        return re.fullmatch(r'(\d{1,2} ?(?:"|cm)?)?', self.text(field)) is not None

    def roll(self, field: str) -> int | None:
        """A save, if the file gives one and no more. It writes none as 7 or 11, and a mount's bonus as `+1`."""
        need = re.fullmatch(r"([1-6])\+?", self.text(field))
        return int(need[1]) if need else None

    @property
    def bases(self) -> list[tuple[int, int]]:
        return [(int(width), int(depth)) for width, depth in _BASE.findall(fold(self.text("base")))]

    @property
    def kind(self) -> str:
        return fold(self.text("kind"))

    @property
    def is_hull(self) -> bool:
        """A chariot or a war machine, which can be hurt but does not fight."""
        return bool(self["toughness"] and not self["weapon_skill"] and not self["initiative"])

    @property
    def is_beast(self) -> bool:
        return bool(self["weapon_skill"] and self["move"] and not self["ballistic_skill"])
