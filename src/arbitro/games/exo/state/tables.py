"""The GM's tables: our stand-ins from `tables.toml`, under whatever the GM has replaced, and their readings."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from arbitro.chance import Table
from arbitro.core import ArbitroError, Lang, Text
from arbitro.games.exo.state.fields import GD, LOCATION, damage_type, keyed, one_of
from arbitro.games.exo.state.words import BODY
from arbitro.inputs import Flag, Form, Parsed, fold, parse_flag, shown, whole

_TERM = re.compile(r"([+-])(?:(\d{1,2})?[*x]?(de|d\+|d-)|(\d{1,3}))", re.ASCII)
_DICE = ("dE", "d+", "d-")

Key = tuple[str, str]


class Readings(Form):
    spill: Flag = True
    low_grades: Flag = False


class Formula(NamedTuple):
    """So many times dE, d+ and d-, and a number."""

    odd: int
    high: int
    low: int
    plus: int

    def of(self, odd: int, high: int, low: int) -> int:
        return max(0, self.odd * odd + self.high * high + self.low * low + self.plus)

    def __str__(self) -> str:
        terms = [
            f"{'-' if times < 0 else '+'} {abs(times) if abs(times) > 1 or not die else ''}{die}"
            for times, die in zip(self, (*_DICE, ""), strict=True)
            if times
        ]
        return " ".join(terms).removeprefix("+ ") or "0"


def parse_formula(value: object) -> Formula:
    text = fold(str(shown(value))).replace(" ", "")
    text = text if text.startswith(("+", "-")) else f"+{text}"
    times = dict.fromkeys(("de", "d+", "d-", ""), 0)
    for sign, count, die, number in _TERM.findall(text):
        times[die] += int(sign + (count or number or "1"))
    if _TERM.sub("", text) or max(map(abs, times.values())) > 99:
        raise ArbitroError("", Text("exo.bad.formula", value=shown(value)))
    return Formula(*times.values())


class Section(NamedTuple):
    rule: str
    value: Parsed


SECTIONS = {
    "check": Section("EX-1", whole(1, 50)),
    "situation": Section("EX-6", GD),
    "distance": Section("EX-6", GD),
    "synergy": Section("EX-19", whole(-50, 50)),
    "help": Section("EX-20", GD),
    "power": Section("EX-26", whole(-50, 50)),
    "damage": Section("EX-30", Parsed(parse_formula, {"type": "string", "examples": ["2d+ + d- + 1"]})),
    "locations": Section("EX-32", LOCATION),
    "crew_damage": Section("EX-33", damage_type(4)),
    "body": Section("EX-33", one_of(*BODY)),
}
# The game's own values, which share a table with stand-ins.
_BASE = frozenset(("body", face) for face in "12367")


@cache
def _source() -> str:
    return Path(__file__).with_name("tables.toml").read_text(encoding="utf-8")


def commented_file(lang: Lang) -> str:
    """The stand-ins' file, with its comments in one language."""
    return re.sub(r"(?m)^#\w\w .*\n", "", _source().replace(f"#{lang} ", "# "))


@cache
def _stand_ins() -> dict[Key, Any]:
    written = tomllib.loads(_source())
    return {
        (name, key): each.value.parse(value) for name, each in SECTIONS.items() for key, value in written[name].items()
    }


def _plain(value: object) -> object:
    return str(value) if isinstance(value, Formula) else value


@dataclass(frozen=True)
class Tables:
    own: Mapping[Key, Any] = field(default_factory=dict)

    def __hash__(self) -> int:
        return len(self.own)

    def look_up(self, table: Table, section: str, key: str | int) -> Any:
        """A value. The table learns of it if it is a stand-in."""
        entry = section, str(key)
        if entry in self.own:
            return self.own[entry]
        if entry not in _BASE:
            table.assume(SECTIONS[section].rule)
        return _stand_ins()[entry]

    def to_data(self) -> dict[str, dict[str, Any]]:
        data: dict[str, dict[str, Any]] = {}
        for (section, key), value in self.own.items():
            data.setdefault(section, {})[key] = _plain(value)
        return data

    def entries(self) -> Iterator[dict[str, Any]]:
        """Every value in force, and where it comes from."""
        for (section, key), stand_in in _stand_ins().items():
            source = "gm" if (section, key) in self.own else "base" if (section, key) in _BASE else "stand_in"
            value = _plain(self.own.get((section, key), stand_in))
            yield {"table": section, "key": key, "value": value, "default": _plain(stand_in), "source": source}


@cache
def _section_reader(name: str) -> Parsed:
    keys = one_of(*(key for section, key in _stand_ins() if section == name))
    # YAML reads a face as a number.
    return keyed(Parsed(lambda key: keys.parse(str(shown(key))), {}), SECTIONS[name].value)


_FILE = keyed(one_of("draft", *SECTIONS), Parsed(lambda value: value, {}))


def parse_tables(value: object) -> Tables:
    if isinstance(value, Tables):
        return value
    own: dict[Key, Any] = {}
    draft = False
    for name, written in _FILE.parse(value).items():
        try:
            if name == "draft":
                draft = parse_flag(written)
            else:
                own |= {(name, key): each for key, each in _section_reader(name).parse(written).items()}
        except ArbitroError as error:
            raise error.within(name) from None
    return Tables({key: each for key, each in own.items() if not draft or each != _stand_ins()[key]})


STAND_INS = Tables()
_SCHEMA = {
    "type": "object",
    "properties": {"draft": {"type": "boolean"}}
    | {name: {"type": "object", "additionalProperties": each.value.schema} for name, each in SECTIONS.items()},
}
GmTables = Annotated[Tables, Parsed(parse_tables, _SCHEMA, Tables.to_data)]
