"""What the names and the figures in Warpath's army files mean. A name is known only whole."""

import re
from typing import Any

from arbitro.armies.tree import Profile
from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.state.troops import Weapon
from arbitro.inputs import fold, read

UNIT_RULES = {
    "fast": "fast",
    "lumbering": "lumbering",
    "immobile": "immobile",
    "jump troops": "jump_troops",
    "hoverer": "hoverer",
    "bulky": "bulky",
    "open top": "open_top",
    "stealthy": "stealthy",
    "elite": "elite",
    "vicious": "vicious",
}
# Their text says more than the referee applies, so they are named too.
IN_PART = {"open top", "hoverer", "frenzied"}
# They are read with another entry, or only say how an army is chosen.
NOTHING_NEW = re.compile(r"allies|puny|melee specialists|pistol|master|exterminator|melee arm")
MELEE_WEAPONS: dict[str, dict[str, Any]] = {
    "energy gauntlet": {"crushing": 5},
    "heat hammer": {"crushing": 6},
    "ripper talon": {"crushing": 5, "vicious": True},
    "combat drill": {"crushing": 1, "vicious": True},
}
WITH_A_NUMBER = re.compile(r"(crushing strength|tough|transport|zap!?) ?\(? ?(\d{1,2}) ?\)?")
FIELDS = {"crushing strength": "crushing", "tough": "tough", "transport": "capacity"}
ZAP = {"range": 24, "piercing": 1, "rules": ["saturation"]}

_WEAPON_RULES = {"saturation": "saturation", "sniper": "sniper", "reload!": "reload", "reload": "reload"}
_BLAST = re.compile(r"bl+ast ?\(? ?(\d?d[36](?:\+\d)?|\d{1,2}) ?\)?")


def figure(profile: Profile, name: str) -> str | None:
    """A characteristic without its marks, or None for a blank or a dash."""
    return profile.get(name).strip(' -–—"”″+') or None


def specials(profile: Profile) -> list[str]:
    return [name for each in re.split("[,;]", profile.get("special")) if (name := each.strip(" -–—."))]


def is_pistol(profile: Profile) -> bool:
    return "pistol" in map(fold, specials(profile))


def is_of_a_weapon(rule: str) -> bool:
    return fold(rule) in _WEAPON_RULES or bool(_BLAST.fullmatch(fold(rule)))


def weapon_of(profile: Profile, rules: list[str]) -> Weapon:
    """`rules` are those that its entry has besides."""
    fields: dict[str, Any] = {"name": profile.name, "range": figure(profile, "ran"), "rules": [], "unapplied": []}
    fields |= {name: figure(profile, name) for name in ("fire", "piercing")}
    for name in dict.fromkeys([*specials(profile), *rules]):
        if blast := _BLAST.fullmatch(fold(name)):
            fields["blast"] = blast[1]
        elif fold(name) in _WEAPON_RULES:
            fields["rules"].append(_WEAPON_RULES[fold(name)])
        elif fold(name) != "pistol":
            fields["unapplied"].append(name[:120])
    try:
        return read(Weapon, fields)
    except ArbitroError as error:
        raise ArbitroError(profile.name, Text("warpath-armies.in_file", file=error.field, fault=error.text)) from None


def singular(name: str) -> str:
    """`3 Light laser cannons [R]` as `light laser cannon`."""
    return re.sub(r"^\d+x? |\[.*", "", fold(name)).strip().removesuffix("s").replace("flame weapon", "flame unit")


def copies(name: str) -> int | None:
    """One entry may stand for several weapons, as in `2 Cannons` and `Cannons [R] & [L]`."""
    said = re.match(r"([1-9])x? ", name)
    return int(said[1]) if said else len(re.findall(r"\[[A-Z]\]", name)) or None
