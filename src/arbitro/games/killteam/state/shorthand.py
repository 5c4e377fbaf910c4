"""Profiles typed on one line: `Rapid Fire 1 S6 AP-4 D1D3`, `T4 W4 Sv5+`, or in Spanish `R4 H4 S5+`.

Any other field can follow as `name`, `name=value` or `name.part=value`. The values are checked by the forms.
"""

import re
from collections.abc import Mapping
from typing import Any

from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.state.characteristics import KIND_PATTERN
from arbitro.inputs import fold, shown

LONGEST = 1000

_AMOUNT = r"(?:\d*d\d+(?:\+\d+)?|\d+)"
_WEAPON = {
    "type": rf"((?:{KIND_PATTERN})(?: ?{_AMOUNT})?)",
    "strength": rf"(?:strength|fuerza|s|f) ?:? ?({_AMOUNT}|[-+x*]\d+|user|usuario|portador)",
    "ap": rf"(?:ap|fp) ?:? ?([-+]?{_AMOUNT}|-)",
    "damage": rf"(?:(?:damage|dano|dmg|d) ?:? ?|(?=\d+d))({_AMOUNT})",
}
_MODEL = {
    "toughness": r"(?:toughness|resistencia|t|r) ?:? ?(\d+)",
    "wounds": r"(?:wounds|heridas|w|h) ?:? ?(\d+)",
    "ignore_wounds": r"(?:fnp ?:? ?|(?=\d\+\+\+))(\d)\+*",
    "invulnerable": r"(?:(?:invulnerable|inv) ?:? ?|(?=\d\+\+))(\d)\+*",
    "save": r"(?:(?:save|salvacion|salv|sv) ?:? ?|(?:s ?:? ?)?(?=\d+\+))(\d+)\+?",
}
_MEMBER = {
    "leadership": r"(?:leadership|liderazgo|ld|l) ?:? ?(\d+)",
    "flesh_wounds": r"(?:fw|hs) ?:? ?(\d+)",
    "shaken": r"(shaken|acobardad[ao])",
    "out_of_action": r"(out|fuera)",
    "near": r"(?:near|cerca)=(\S+)",
}
_FIELD = r"([a-z][a-z_-]+)(?:\.([a-z_]+))?(?:=(\S+))?"
_MARKS = ("shaken", "acobardada", "acobardado", "out", "fuera")
_END = r"(?= |$)"


def parse_weapon(text: str) -> dict[str, Any]:
    return _fields(text, _WEAPON, "killteam.not_a_weapon")


def parse_model(text: str) -> dict[str, Any]:
    return _fields(text, _MODEL, "killteam.not_a_model")


def parse_member(text: str) -> dict[str, Any]:
    """A model in the Morale phase: `Ld7 FW1 shaken near=2+3`, or `L7 HS1 acobardada cerca=2+3`."""
    fields = _fields(text, _MEMBER, "killteam.not_a_member")
    fields.update({flag: True for flag in ("shaken", "out_of_action") if fields.get(flag, "") in _MARKS})
    return fields | {"near": fields["near"].split("+")} if isinstance(fields.get("near"), str) else fields


def addition(text: str) -> tuple[str, str]:
    """The name and the fields in `Rifle + hit_modifier=1`. With no field after it, a plus is part of the name."""
    name, _, more = text.rpartition(" + ")
    return (
        (name, more)
        if name and re.search(r"[=_]|^(markerlight|mortals)$|^(s|f|ap|fp|d) ?[-+]?\d", fold(more))
        else (text, "")
    )


def looks_like_weapon(text: str) -> bool:
    """Whether this is a profile rather than a weapon's name, which may well start with `Heavy` too."""
    words = fold(re.sub(r"[,;/|]", " ", text[:LONGEST]))
    return all(re.search(f"(?:^| ){_WEAPON[field]}{_END}", words) for field in ("type", "strength"))


def damage_looks_random(text: str) -> str | None:
    """`D3` is Damage 3, as `D2` is Damage 2, but a player may have meant the die."""
    match = re.search(r"(?<![\w:])(?<!damage )(?<!dano )(?<!dmg )(?<!\bd )d([36])(?![\w+])", _without_type(text))
    return match[1] if match else None


def _without_type(text: str) -> str:
    return re.sub(_WEAPON["type"], "", fold(text[:LONGEST]))


def _fields(text: str, patterns: Mapping[str, str], complaint: str) -> dict[str, Any]:
    if len(text) > LONGEST:
        raise ArbitroError("", Text("rulings.text_length", longest=LONGEST))
    fields: dict[str, Any] = {}
    rest = fold(re.sub(r"[,;/|]", " ", text))
    while rest:
        found = next(((name, m) for name, p in patterns.items() if (m := re.match(p + _END, rest))), None)
        if found:
            name, match = found
            _put(fields, name, match[1])
        elif other := re.match(_FIELD + _END, rest):
            match = other
            holder = fields.setdefault(match[1], {}) if match[2] else fields
            _put(holder, match[2] or match[1], match[3] or True)
        else:
            raise ArbitroError("", Text(complaint, word=shown(rest.split()[0])))
        rest = rest[match.end() :].lstrip()
    return fields


def _put(fields: object, name: str, value: object) -> None:
    if not isinstance(fields, dict) or name in fields:
        raise ArbitroError(name, Text("rulings.field_twice"))
    fields[name] = value
