"""The values of a profile, such as a weapon's Type, Strength and AP, as written in Spanish or English."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from arbitro.chance import Amount, parse_amount
from arbitro.chance.notation import amount
from arbitro.core import ArbitroError, Text
from arbitro.inputs import Name, Parsed, fold, parse_number, parse_whole, real, shown, whole, word
from arbitro.inputs.fields import Several, to_roll

MOST_ATTACKS = 200
MOST_STRENGTH = 200
MOST_AP = 60
MOST_DAMAGE = 120
MOST_POINTS = 10_000
MOST_NAMES = 200

ONE = Amount(1)

Damage = Annotated[Amount, amount(1, MOST_DAMAGE)]
Modifier = Annotated[int, whole(-60, 60)]
# 7+ is a roll that cannot be made.
Need = Annotated[int, to_roll(1, 7)]
Inches = Annotated[float, real(0, 1000)]
Names = Several[Name]

Specialism = Literal[
    "leader", "combat", "comms", "demolitions", "heavy", "medic", "scout", "sniper", "veteran", "zealot"
]
SPECIALISMS: tuple[Specialism, ...] = get_args(Specialism)
# A Commander's.
COMMANDING = (
    "ferocity",
    "fortitude",
    "leadership",
    "logistics",
    "melee",
    "psyker",
    "shooting",
    "stealth",
    "strategist",
    "strength",
    "legendary_hunter",
)
_IN_SPANISH = (
    "líder",
    "combate",
    "comunicaciones",
    "demoliciones",
    "pesado",
    "médico",
    "explorador",
    "francotirador",
    "veterano",
    "fanático",
)
SpecialismField = Annotated[str, word(*SPECIALISMS, *COMMANDING, **dict(zip(_IN_SPANISH, SPECIALISMS, strict=True)))]

Kind = Literal["rapid_fire", "assault", "heavy", "pistol", "grenade", "melee"]

_SPELLINGS: dict[Kind, tuple[str, ...]] = {
    "rapid_fire": ("rapid fire", "rapid-fire", "rapid_fire", "rapidfire", "fuego rapido"),
    "assault": ("assault", "asalto"),
    "heavy": ("heavy", "pesada", "pesado"),
    "pistol": ("pistola", "pistol"),
    "grenade": ("grenade", "granada"),
    "melee": ("melee", "mele", "combate", "cuerpo a cuerpo"),
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings}
KIND_PATTERN = "|".join(_KINDS)
_TYPE = re.compile(f"({KIND_PATTERN}) ?(.*)")
_USER = ("user", "usuario", "portador", "port.")


class WeaponType(NamedTuple):
    kind: Kind
    shots: Amount

    def __str__(self) -> str:
        return "Melee" if self.kind == "melee" else f"{self.kind.replace('_', ' ').title()} {self.shots}"

    @property
    def text(self) -> Text:
        return Text(f"killteam.type.{self.kind}", shots=str(self.shots))


def parse_type(value: object) -> WeaponType:
    if isinstance(value, WeaponType):
        return value
    if not isinstance(value, str) or len(value) > 60:
        raise ArbitroError("", Text("killteam.not_a_type", value=shown(value)))
    return _spelt_type(value)


@lru_cache
def _spelt_type(value: str) -> WeaponType:
    match = _TYPE.fullmatch(fold(value))
    if not match or (_KINDS[match[1]] == "melee" and match[2]):
        raise ArbitroError("", Text("killteam.not_a_type", value=shown(value)))
    shots = int(match[2]) if match[2].isdecimal() else match[2] or 1
    return WeaponType(_KINDS[match[1]], parse_amount(shots, 1, MOST_ATTACKS))


class Strength(NamedTuple):
    """`times` the bearer's Strength, and `plus`."""

    times: int
    plus: Amount

    def to_data(self) -> int | str:
        if not self.times:
            return self.plus.to_data()
        return f"x{self.times}" if self.times > 1 else f"{self.plus.plus:+}" if self.plus.plus else "User"


def parse_strength(value: object) -> Strength:
    if isinstance(value, Strength):
        return value
    if not isinstance(value, str):
        return Strength(0, Amount(parse_whole(value, 1, MOST_STRENGTH)))
    text = fold(value[:60]).replace(" ", "")
    if text in _USER:
        return Strength(1, Amount(0))
    text = re.sub(r"^(user|usuario|portador|[sf])(?=[-+x*])", "", text)
    if re.fullmatch(r"[+-]\d+", text):
        return Strength(1, Amount(parse_whole(text, -MOST_STRENGTH, MOST_STRENGTH)))
    if re.fullmatch(r"[x*]\d+|\d+x", text):
        return Strength(parse_whole(text.strip("x*"), 1, 30), Amount(0))
    if not re.fullmatch(r"[\dd][\dd+.,-]*", text):
        raise ArbitroError("", Text("killteam.not_a_strength", value=shown(value)))
    return Strength(0, parse_amount(text, 1, MOST_STRENGTH))


def parse_ap(value: object) -> Amount:
    """By how much the save is worsened: 2 for AP -2."""
    if isinstance(value, Amount):
        return value
    if isinstance(value, str):
        text = fold(value[:60]).replace(" ", "")
        if text == "-":
            return Amount(0)
        if text.startswith("-") and "d" in text:
            return parse_amount(text[1:], 1, MOST_AP)
    if parse_number(value) > 0:
        raise ArbitroError("", Text("killteam.positive_ap", value=shown(value)))
    return Amount(-parse_whole(value, -MOST_AP, 0))


def ap_data(ap: Amount) -> int | str:
    return f"-{ap}" if ap.dice else -ap.plus


TypeField = Annotated[WeaponType, Parsed(parse_type, {"type": "string", "examples": ["Rapid Fire 1", "Melee"]}, str)]
StrengthField = Annotated[
    Strength,
    Parsed(parse_strength, {"type": ["integer", "string"], "examples": [4, "User", "+1", "x2"]}, Strength.to_data),
]
ApField = Annotated[
    Amount, Parsed(parse_ap, {"type": ["integer", "string"], "minimum": -MOST_AP, "maximum": 0}, ap_data)
]
