"""Amounts that may be random: 2, D3, 2D6+1."""

import re
from functools import lru_cache
from typing import NamedTuple

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Parsed, fold, parse_whole, shown

_DICE = re.compile(r"(?:(\d{1,9})\+)?(\d{0,9})d(\d{1,9})([+-]\d{1,9})?", re.ASCII)


class Amount(NamedTuple):
    """`dice` dice of `sides` sides, and `plus`. A D3 is a D6 halved and rounded up."""

    plus: int
    dice: int = 0
    sides: int = 6

    @property
    def least(self) -> int:
        return self.plus + self.dice

    @property
    def most(self) -> int:
        return self.plus + self.dice * self.sides

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    def to_data(self) -> int | str:
        return str(self) if self.dice else self.plus


def parse_amount(value: object, low: int, high: int) -> Amount:
    """An amount that always falls from `low` to `high`."""
    if isinstance(value, Amount):
        value = value.to_data()
    if isinstance(value, str) and (amount := _dice(value[:40])):
        if amount.least < low or amount.most > high or amount.dice > high:
            raise ArbitroError("", Text("chance.amount_out_of_range", value=str(amount), low=low, high=high))
        return amount
    return Amount(parse_whole(value, low, high))


@lru_cache
def _dice(text: str) -> Amount | None:
    """The dice that a text spells, or None if it has no letter."""
    if not any(letter.isalpha() for letter in text):
        return None
    match = _DICE.fullmatch(fold(text).replace(" ", ""))
    if not match or int(match[3]) not in (3, 6) or not int(match[2] or 1):
        raise ArbitroError("", Text("chance.not_an_amount", value=shown(text)))
    return Amount(int(match[1] or 0) + int(match[4] or 0), int(match[2] or 1), int(match[3]))


def amount(low: int, high: int) -> Parsed:
    """A form's field for an Amount."""
    return Parsed(
        lambda value: Amount(value) if type(value) is int and low <= value <= high else parse_amount(value, low, high),
        {"type": ["integer", "string"], "minimum": low, "maximum": high, "examples": [2, "D3", "2D6"]},
        Amount.to_data,
    )
